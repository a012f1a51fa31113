//! From flags and the scene's own defaults to a checked plan, before any work is done.

use std::path::{Path, PathBuf};

use anyhow::Result;
use num_bigint::BigUint;
use shell::Exit;

use super::RenderArgs;
use crate::args::check_step;
use crate::film::{FRAME_RATE, PictureFormat, Plan};
use crate::{Pacing, Script, brief};

pub fn checked(script: &Script, args: &RenderArgs) -> Result<Plan> {
    let mut plan = Plan::new(script, range(script, args)?, args.playback.speed);
    plan.is_kept_small = plan.pacing == Pacing::Smooth
        && (args.to.is_none() && args.at.is_none() && args.playback.speed.is_none())
        && (args.size.is_none() && args.scale.is_none());
    let frames = match plan.pacing {
        _ if !args.output.1.is_film() => 1.0,
        Pacing::Smooth => {
            let (tour, Plan { from, to, speed, .. }) = (script.tour.as_deref(), &plan);
            let pauses = tour.map_or(0.0, |tour| tour.pauses(from, to));
            if pauses * f64::from(FRAME_RATE) > args.max_frames as f64 {
                return Err(Exit::Limit.because(format!(
                    "the film's pauses alone would take more than {}; raise --max-frames",
                    text::plural(args.max_frames, "frame")
                )));
            }
            let seconds = match tour.filter(|_| plan.keeps_to_tour) {
                Some(tour) => tour.seconds(from, to, *speed),
                None => plan.steps() / speed,
            };
            (seconds + pauses) * f64::from(FRAME_RATE)
        }
        _ => plan.steps() / plan.stride(),
    };
    if frames > args.max_frames as f64 { Err(too_many_frames(args.max_frames)) } else { Ok(plan) }
}

/// Reads the name of a picture.
pub fn output(text: &str) -> Result<(PathBuf, PictureFormat), &'static str> {
    let path = Path::new(text);
    let is_video = text == "-" || path.extension().is_some_and(|it| it.eq_ignore_ascii_case("y4m"));
    let format = PictureFormat::of(path).or(is_video.then_some(PictureFormat::Video)).ok_or(
        "the name must end in .gif, .png or .svg; for a video, pipe `-o -` to `ffmpeg -i - film.mp4`",
    )?;
    Ok((text.into(), format))
}

pub fn too_many_frames(most: u64) -> anyhow::Error {
    Exit::Limit.because(format!(
        "the film would have more than {}; raise --speed or --max-frames, or lower --to",
        text::plural(most, "frame")
    ))
}

/// The first and last steps. `--from` alone moves the highlight, and `--to` alone means all up to it.
pub fn range(script: &Script, args: &RenderArgs) -> Result<(BigUint, BigUint)> {
    let (from, to) = (args.playback.from.clone(), args.at.as_ref().or(args.to.as_ref()).cloned());
    let to_flag = if args.at.is_some() { "--at" } else { "--to" };
    check_step("--from", from.as_ref(), script)?;
    check_step(to_flag, to.as_ref(), script)?;
    let (start, end) = script.highlight.clone().into_inner();
    Ok(match (from, to) {
        (Some(from), Some(to)) if from > to => {
            let message = format!("--from {} is after {to_flag} {}", brief(from), brief(to));
            return Err(Exit::Usage.because(message));
        }
        (from, to) if !args.output.1.is_film() => {
            let step = to.or(from).unwrap_or_else(|| script.poster.clone());
            (step.clone(), step)
        }
        (Some(from), Some(to)) => (from, to),
        (Some(from), None) => (from.clone(), script.clamp(from + (end - start))),
        (None, Some(to)) => (script.first.clone(), to),
        (None, None) => (start, end),
    })
}

//! From flags and the scene's own advice to a checked plan, before any work is done.

use std::path::PathBuf;

use anyhow::Result;
use num_bigint::BigUint;
use num_traits::ToPrimitive;
use shell::Exit;
use text::grouped;

use super::{FRAME_RATE, RenderArgs};
use crate::args::check_step;
use crate::camera::fitting_scale;
use crate::playback::MAX_SPEED;
use crate::{Scene, Script, brief};

/// The longest side that a GIF can state.
const MAX_GIF_SIDE: u64 = u16::MAX as u64;
/// The most pixels in a picture: as many as 16,384 × 16,384.
const MAX_PIXELS: u64 = 1 << 28;
/// Unless a speed is given, a long range is played fast enough to take about this many seconds.
const LONGEST_SECONDS: f64 = 30.0;
/// The space around a fixed subject, in pixels.
const MARGIN: f64 = 8.0;
/// The least width at which a caption has room.
const CAPTION_WIDTH: f64 = 320.0;
const CAPTION_HEIGHT: u64 = 28;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Gif,
    Png,
}

pub struct Plan {
    pub from: BigUint,
    pub to: BigUint,
    pub speed: f64,
    pub max_frames: u64,
    pub scale: Option<f64>,
    /// The width and height of the scene.
    pub size: [usize; 2],
    /// The height of the caption under it, or 0.
    pub caption: usize,
}

impl Plan {
    pub fn new(scene: &dyn Scene, args: &RenderArgs) -> Result<Self> {
        let script = scene.script();
        let (from, to) = range(&script, args)?;
        let caption = if args.no_caption { 0 } else { CAPTION_HEIGHT };
        let (size, scale) = match args.size {
            Some((width, height)) => ([width, height], args.scale),
            None => natural_size(scene, args, caption),
        };
        check_size(size, args.output.1)?;
        // A picture too low for both is better without its caption.
        let caption = if size[1] > caption { caption } else { 0 };
        let mut plan = Self {
            from,
            to,
            speed: script.speed,
            max_frames: args.max_frames,
            scale,
            size: [size[0] as usize, (size[1] - caption) as usize],
            caption: caption as usize,
        };
        let brisk = (plan.steps() / LONGEST_SECONDS).clamp(script.speed, MAX_SPEED);
        plan.speed = args.showing.speed.unwrap_or(brisk);
        if plan.steps() / plan.speed * f64::from(FRAME_RATE) > plan.max_frames as f64 {
            return Err(too_many_frames(plan.max_frames));
        }
        Ok(plan)
    }

    pub fn steps(&self) -> f64 {
        (&self.to - &self.from).to_f64().unwrap_or(f64::INFINITY)
    }
}

/// Reads the name of a picture.
pub fn output(text: &str) -> Result<(PathBuf, Format), &'static str> {
    let path = PathBuf::from(text);
    match path.extension().map(std::ffi::OsStr::to_ascii_lowercase) {
        Some(ending) if ending == "gif" => Ok((path, Format::Gif)),
        Some(ending) if ending == "png" => Ok((path, Format::Png)),
        _ => Err("the name must end in .gif or .png"),
    }
}

pub fn too_many_frames(most: u64) -> anyhow::Error {
    Exit::Limit.because(format!(
        "the film would have more than {}; raise --speed or --max-frames, or lower --to",
        text::plural(most, "frame")
    ))
}

/// The first and last steps. `--from` alone moves the highlight, and `--to` alone means all up to it.
fn range(script: &Script, args: &RenderArgs) -> Result<(BigUint, BigUint)> {
    let (from, to) = (args.showing.from.clone(), args.to.clone());
    check_step("--from", from.as_ref(), script)?;
    check_step("--to", to.as_ref(), script)?;
    let (start, end) = script.highlight.clone().into_inner();
    Ok(match (from, to) {
        (Some(from), Some(to)) if from > to => {
            let message = format!("--from {} is after --to {}", brief(from), brief(to));
            return Err(Exit::Usage.because(message));
        }
        (from, to) if args.output.1 == Format::Png => {
            let step = to.or(from).unwrap_or_else(|| script.poster.clone());
            (step.clone(), step)
        }
        (Some(from), Some(to)) => (from, to),
        (Some(from), None) => (from.clone(), script.clamp(from + (end - start))),
        (None, Some(to)) => (script.first.clone(), to),
        (None, None) => (start, end),
    })
}

/// The whole picture's size where none is given, and the scale that goes with it.
fn natural_size(scene: &dyn Scene, args: &RenderArgs, caption: u64) -> ([u64; 2], Option<f64>) {
    let advised = scene.script().size.map(|side| side as f64);
    let ([width, height], scale) = match scene.subject() {
        Some(subject) if subject.roams => (advised, args.scale),
        Some(subject) => {
            let scale = args.scale.unwrap_or_else(|| fitting_scale(&subject, advised));
            (subject.size.map(|cells| cells * scale + 2.0 * MARGIN), Some(scale))
        }
        None => (advised.map(|side| side * args.scale.unwrap_or(1.0)), None),
    };
    let width = if caption > 0 { width.max(CAPTION_WIDTH) } else { width };
    ([width.ceil() as u64, (height.ceil() as u64).saturating_add(caption)], scale)
}

fn check_size([width, height]: [u64; 2], format: Format) -> Result<()> {
    let limit = if format == Format::Gif && width.max(height) > MAX_GIF_SIDE {
        format!("a GIF may have at most {} a side", grouped(MAX_GIF_SIDE))
    } else if width.saturating_mul(height) > MAX_PIXELS {
        format!("it may have at most {} in all", grouped(MAX_PIXELS))
    } else {
        return Ok(());
    };
    let (width, height) = (grouped(width), grouped(height));
    Err(Exit::Limit.because(format!(
        "the picture would be {width}x{height} pixels, and {limit}; lower --size or --scale"
    )))
}

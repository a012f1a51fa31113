//! A scene as a file: a looping GIF, a video, or one frame as a PNG or an SVG.

mod axis;
mod chart;
mod plan;
mod size;
mod still;
mod svg;

use std::io::{self, IsTerminal, Write};
use std::ops::RangeInclusive;
use std::path::PathBuf;

use anyhow::Result;
use num_bigint::BigUint;
use shell::{Exit, Progress};

pub use self::chart::Chart;
use crate::args::{PlaybackFlags, failure, number};
use crate::camera::MIN_SCALE;
use crate::film::{FRAME_RATE, Film, Framing, Picture, PictureFormat, Plan, lead_in};
use crate::{Playback, Scene, Script, Seek, Theme, Work, brief};

/// About 50 ms of work.
const BUDGET: Work = 50_000_000;
/// The most pixels to a cell: positions are no finer than this.
const MAX_SCALE: f64 = 65_536.0;

/// The flags of `render`.
#[derive(clap::Args, Clone, Debug)]
#[command(about = None, long_about = None, next_help_heading = "Picture")]
pub struct RenderArgs {
    /// Write FILE.gif (a film), FILE.png or FILE.svg (one frame), or FILE.y4m (a video); - pipes the video to ffmpeg
    #[arg(short, long, value_name = "FILE", value_parser = plan::output)]
    output: (PathBuf, PictureFormat),

    /// Show this step in a PNG or an SVG
    #[arg(long, value_name = "STEP", value_parser = text::count, conflicts_with = "to")]
    at: Option<BigUint>,

    /// End the film at this step
    #[arg(long, value_name = "STEP", value_parser = text::count)]
    to: Option<BigUint>,

    #[command(flatten)]
    playback: PlaybackFlags,

    /// The picture's size in pixels
    #[arg(long, value_name = "WxH", value_parser = shell::size)]
    size: Option<(u64, u64)>,

    /// Pixels to a cell, such as 8, 1.5 or 1/3 [default: whatever fits]
    #[arg(long, value_name = "N", value_parser = scale)]
    scale: Option<f64>,

    /// Leave out the line that gives the step and the counts
    #[arg(long)]
    no_caption: bool,

    /// Refuse a film of more frames than this
    #[arg(long, value_name = "N", value_parser = shell::count, default_value = "15,000")]
    max_frames: u64,
}

impl RenderArgs {
    /// The steps that are shown of a scene with this script.
    ///
    /// # Errors
    /// If the flags name a step that it does not have.
    pub fn steps(&self, script: &Script) -> Result<RangeInclusive<BigUint>> {
        plan::range(script, self).map(|(from, to)| from..=to)
    }

    /// The kind of file that is to be written.
    pub fn format(&self) -> PictureFormat {
        self.output.1
    }

    /// Takes out `--from` and `--to`, for a picture that sums up a range of steps.
    pub fn take_range(&mut self) -> (Option<BigUint>, Option<BigUint>) {
        (self.playback.from.take(), self.to.take())
    }

    /// The defaults for a picture that has no file of its own.
    fn new(format: PictureFormat, theme: Theme) -> Self {
        Self {
            output: (PathBuf::new(), format),
            playback: PlaybackFlags { from: None, speed: None, theme },
            to: None,
            at: None,
            size: None,
            scale: None,
            no_caption: false,
            max_frames: u64::MAX,
        }
    }
}

/// Writes a scene to the file that `args` names.
///
/// # Errors
/// If the picture is past a limit, the scene fails, or the file cannot be written. An old file is
/// then as it was.
pub fn render(
    scene: impl Scene + 'static,
    args: &RenderArgs,
    common: &shell::Common,
) -> Result<()> {
    let mut stopwatch = shell::Stopwatch::start(common);
    let (path, plan) = (&args.output.0, plan::checked(&scene.script(), args)?);
    if path == "-" && io::stdout().is_terminal() {
        return Err(
            Exit::Usage.because("-o - writes a video: pipe it, as to `ffmpeg -i - film.mp4`")
        );
    }
    // What is too large already is refused before any work.
    framing(&scene, args)?;
    let playback = &mut Playback::new(scene, FRAME_RATE.into());
    shell::check_not_input("-o", path)?;
    shell::write_file(path, |out| write(playback, &plan, args, out))?;
    stopwatch.lap("render");
    Ok(())
}

/// A scene's own choice of a picture, without a caption, at so many pixels to a cell or to fit.
///
/// # Errors
/// If the picture is past a limit, or the scene fails.
pub fn encode(
    scene: impl Scene + 'static,
    format: PictureFormat,
    scale: Option<f64>,
    theme: Theme,
) -> Result<Vec<u8>> {
    let args = RenderArgs { scale, no_caption: true, ..RenderArgs::new(format, theme) };
    let (plan, mut bytes) = (plan::checked(&scene.script(), &args)?, Vec::new());
    write(&mut Playback::new(scene, FRAME_RATE.into()), &plan, &args, &mut bytes)?;
    Ok(bytes)
}

/// Writes the whole of the moment that a playback is at, and leaves its camera as it was.
#[cfg(feature = "watch")]
pub fn write_moment(
    playback: &mut Playback<dyn Scene>,
    format: PictureFormat,
    theme: Theme,
    out: &mut dyn Write,
) -> Result<()> {
    let (camera, args) = (playback.camera().clone(), RenderArgs::new(format, theme));
    let palette = theme.palette_with(playback.scene().colours());
    let written = framing(playback.scene(), &args).and_then(|framing| {
        still::write(&Picture::new(&framing, playback).draw(playback), &palette, out)
    });
    *playback.camera_mut() = camera;
    written
}

fn write(
    playback: &mut Playback<dyn Scene>,
    plan: &Plan,
    args: &RenderArgs,
    out: &mut dyn Write,
) -> Result<()> {
    let palette = args.playback.theme.palette_with(playback.scene().colours());
    let mut progress = Progress::start();
    for step in lead_in(playback, plan) {
        playback.go_to(step);
        while let Seek::Underway(done) = playback.work(BUDGET).map_err(failure)? {
            progress.update(done, || format!("going to {}", brief(&plan.from)));
        }
    }
    let mut picture = Picture::new(&framing(playback.scene(), args)?, playback);
    if !args.output.1.is_film() {
        return still::write(&picture.draw(playback), &palette, out);
    }
    let mut film = Film::start(playback, plan, picture, &palette, (args.output.1, out))?;
    for frames in 2.. {
        let Some(done) = film.next_frame(playback, plan) else { break };
        // Some steps last longer than others, which the plan could not know.
        if frames > args.max_frames {
            return Err(plan::too_many_frames(args.max_frames));
        }
        loop {
            progress
                .update(done, || format!("frame {frames}, at {}", brief(playback.scene().step())));
            if !playback.work(BUDGET).map_err(failure)?.is_underway() {
                break;
            }
        }
        film.add(playback, plan)?;
    }
    film.finish()?;
    Ok(())
}

fn framing(scene: &dyn Scene, args: &RenderArgs) -> Result<Framing> {
    let asked = (args.size.map(Into::into), args.scale);
    let framing = Framing::new(scene, args.output.1, asked, !args.no_caption);
    size::check_size(framing.size, framing.format, framing.is_resampled).map(|()| framing)
}

fn scale(text: &str) -> Result<f64, String> {
    number(text).filter(|scale| (MIN_SCALE..=MAX_SCALE).contains(scale)).ok_or_else(|| {
        format!(
            "expected a number from 1/2^960 up to {}, such as 8, 1.5 or 1/3",
            text::grouped(MAX_SCALE)
        )
    })
}

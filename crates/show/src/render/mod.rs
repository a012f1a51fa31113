//! A scene as a file: a looping GIF, or one frame as a PNG.
//!
//! The playback is the player's own, on a clock that ticks one frame at a time and waits for every
//! step, so the same input gives the same bytes.

mod animation;
mod framing;
mod picture;
mod plan;

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use grid::{Grid, Work};
use num_bigint::BigUint;
use shell::Progress;

use self::animation::Animation;
use self::framing::Framing;
use self::picture::Picture;
use self::plan::{Format, Plan};
use crate::args::{PlaybackFlags, failure, number};
use crate::camera::{MAX_SCALE, even_scale};
use crate::{Palette, Playback, Scene, Seek, approximate, brief};

/// A GIF's delays are in hundredths of a second, so this divides 100.
const FRAME_RATE: u16 = 25;
/// How long a GIF pauses on its first and last frames, so that the loop can be seen.
const PAUSES: [u16; 2] = [FRAME_RATE / 2, FRAME_RATE * 3 / 2];
/// How many steps before the first frame are taken one by one, to leave their trails in it.
const TRAIL_STEPS: u8 = 8;
/// About 50 ms of work.
const BUDGET: Work = 50_000_000;

/// The flags of `render`.
#[derive(clap::Args, Clone, Debug)]
#[command(about = None, long_about = None, next_help_heading = "Picture")]
pub struct RenderArgs {
    /// Write a looping FILE.gif, or one frame as FILE.png
    #[arg(short, long, value_name = "FILE", value_parser = plan::output)]
    output: (PathBuf, Format),

    #[command(flatten)]
    playback: PlaybackFlags,

    /// End at this step
    #[arg(long, value_name = "STEP", value_parser = text::count)]
    to: Option<BigUint>,

    /// The same as --to: the step that a PNG shows
    #[arg(long, value_name = "STEP", value_parser = text::count, conflicts_with = "to")]
    at: Option<BigUint>,

    /// The picture's size in pixels
    #[arg(long, value_name = "WxH", value_parser = shell::size)]
    size: Option<(u64, u64)>,

    /// Pixels to a cell, such as 8 or 1/4 [default: whatever fits]
    #[arg(long, value_name = "N", value_parser = scale)]
    scale: Option<f64>,

    /// Leave out the line that gives the step and the counts
    #[arg(long)]
    no_caption: bool,

    /// Refuse a film of more frames than this; there are 25 to a second
    #[arg(long, value_name = "N", value_parser = shell::count, default_value = "15,000")]
    max_frames: u64,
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
    let plan = Plan::new(&scene.script(), args)?;
    // What is too large already is refused before any work.
    Framing::new(&scene, args)?;
    let playback: &mut Playback<dyn Scene> = &mut Playback::new(scene, FRAME_RATE.into());
    let (path, format) = &args.output;
    shell::check_not_input("-o", path)?;
    let palette = args.playback.theme.palette_with(playback.scene().colours());
    shell::write_file(path, |out| {
        let mut progress = Progress::start();
        go_to_start(playback, &plan, &mut progress)?;
        let framing = Framing::new(playback.scene(), args)?;
        if let Some(scale) = framing.scale {
            playback.camera_mut().follow_at(scale);
        }
        let mut picture = Picture::new(&framing);
        match format {
            Format::Gif => write_gif(playback, &plan, picture, &palette, &mut progress, out),
            Format::Png => write_png(&picture.draw(playback), &palette, out),
        }
    })?;
    stopwatch.lap("render");
    Ok(())
}

/// Sets the playback up, at the first frame.
fn go_to_start(
    playback: &mut Playback<dyn Scene>,
    plan: &Plan,
    progress: &mut Progress,
) -> Result<()> {
    playback.set_speed(plan.speed);
    playback.end_at(plan.to.clone());
    for steps_before in (0..=TRAIL_STEPS).rev() {
        playback.go_to(plan.from.clone().max(steps_before.into()) - steps_before);
        while let Seek::Underway(done) = playback.work(BUDGET).map_err(failure)? {
            progress.update(done, || format!("going to {}", brief(&plan.from)));
        }
    }
    Ok(())
}

fn write_gif(
    playback: &mut Playback<dyn Scene>,
    plan: &Plan,
    mut picture: Picture,
    palette: &Palette,
    progress: &mut Progress,
    out: &mut dyn Write,
) -> Result<()> {
    let mut gif = Animation::start(out, palette, picture.draw(playback))?;
    gif.hold(PAUSES[0]);
    let mut frames = 1;
    while !playback.is_still() {
        // Some steps last longer than others, which the plan could not know.
        frames += 1;
        if frames > plan.max_frames {
            return Err(plan::too_many_frames(plan.max_frames));
        }
        let step = playback.scene().step();
        let done = approximate(&(&step - &plan.from)) / plan.steps();
        playback.advance(1.0 / f64::from(FRAME_RATE));
        loop {
            progress.update(done, || format!("frame {frames}, at {}", brief(&step)));
            if !playback.work(BUDGET).map_err(failure)?.is_underway() {
                break;
            }
        }
        gif.add(picture.draw(playback))?;
    }
    gif.hold(PAUSES[1]);
    gif.finish()
}

fn write_png(picture: &Grid<u8>, palette: &Palette, out: &mut dyn Write) -> Result<()> {
    let mut encoder = png::Encoder::new(out, picture.width() as u32, picture.height() as u32);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(palette.as_flattened());
    // Filters subtract neighbours, which means nothing for indices.
    encoder.set_filter(png::Filter::NoFilter);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(picture.cells())?;
    Ok(writer.finish()?)
}

fn scale(text: &str) -> Result<f64, String> {
    number(text).filter(|&scale| even_scale(scale).total_cmp(&scale).is_eq()).ok_or_else(|| {
        format!("expected a whole number up to {MAX_SCALE}, or 1/2, 1/4, 1/8 and so on")
    })
}

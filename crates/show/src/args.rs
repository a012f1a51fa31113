//! The flags that `watch` and `render` share, and the exit codes of their errors.

use anyhow::Result;
use num_bigint::BigUint;
use shell::Exit;

use crate::playback::{MAX_SPEED, MIN_SPEED};
use crate::{Script, Theme, brief};

#[derive(clap::Args, Clone, Debug)]
#[command(about = None, long_about = None)]
pub struct PlaybackFlags {
    /// Start at this step
    #[arg(long, value_name = "STEP", value_parser = text::count)]
    pub from: Option<BigUint>,

    /// Steps a second, such as 0.5, 30 or 2^20
    #[arg(long, value_name = "N", value_parser = speed)]
    pub speed: Option<f64>,

    /// The colours
    #[arg(long, value_enum, default_value_t)]
    pub theme: Theme,
}

/// Refuses a step that the scene does not have.
pub fn check_step(flag: &str, step: Option<&BigUint>, script: &Script) -> Result<()> {
    let Some(step) = step else { return Ok(()) };
    let nearest = script.clamp(step.clone());
    if nearest == *step {
        return Ok(());
    }
    let side = if nearest > *step { "before the start" } else { "past the end" };
    Err(Exit::Usage.because(format!("{flag} {} is {side}, at {}", brief(step), brief(nearest))))
}

/// A scene's error, with its exit code.
pub fn failure(error: text::Error) -> anyhow::Error {
    Exit::Input.for_fault(error, |error| error.to_string())
}

/// Reads a count, a decimal or a fraction such as `1/8`.
pub fn number(text: &str) -> Option<f64> {
    let plain = |text: &str| {
        text::count(text).map_or_else(|_| text.parse(), |count| count.to_string().parse()).ok()
    };
    let (above, below) = text.split_once('/').unwrap_or((text, "1"));
    plain(above).zip(plain(below)).map(|(above, below): (f64, f64)| above / below)
}

fn speed(text: &str) -> Result<f64, String> {
    number(text)
        .filter(|speed| (MIN_SPEED..=MAX_SPEED).contains(speed))
        .ok_or_else(|| format!("expected a number from {MIN_SPEED} to {MAX_SPEED:e}"))
}

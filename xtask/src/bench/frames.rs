//! The time to draw and send one frame, in the real player on a pseudo-terminal of 200×50.

use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use super::race::{Cost, Race, process};
use super::row::Row;
use crate::cargo::program;
use crate::pty::{self, Terminal};

const FRAMES: usize = 300;
const FRAME_TIME: Duration = Duration::from_millis(16);
/// Seven million cells, from Debian's `golly` package.
const GALAXY: &str = "/usr/share/golly/Patterns/HashLife/metapixel-galaxy.mc.gz";

pub fn rows() -> Vec<Row> {
    let baseline = "60 frames a second";
    vec![
        Row::new("frame of a 4096×4096 torus, 95th percentile", baseline, 1.0, |scratch| {
            let soup = scratch.join("soup.rle");
            let generate = ["generate", "4096x4096", "--seed", "1", "-o"].map(Path::new);
            process(program("life")?, generate.into_iter().chain([&*soup]))?;
            watch(&soup)
        }),
        Row::new("frame of metapixel-galaxy, 95th percentile", baseline, 1.0, |_| {
            ensure!(Path::new(GALAXY).exists(), "{GALAXY} is missing: `apt install golly`");
            watch(Path::new(GALAXY))
        }),
    ]
}

/// Plays in full colour, and asks for a new generation in every frame.
fn watch(pattern: &Path) -> Result<Race> {
    let command = pty::command(program("life")?).env("COLORTERM", "truecolor");
    let command = command.args(["watch", "--speed", "60", "--time"]).arg(pattern);
    let mut terminal = Terminal::start(command, 200, 50)?;
    let mut frames = 0;
    terminal.wait_for(|_| {
        frames += 1;
        frames == FRAMES
    })?;
    let status = terminal.screen().rows(0, 200).last().unwrap_or_default();
    let generation: usize = word_after("generation ", &status)?.parse()?;
    ensure!(generation > FRAMES / 10, "too few frames were new: {status}");

    terminal.press("q")?;
    ensure!(terminal.finish()?.success(), "the player failed");
    let report = terminal.screen().contents();
    let milliseconds: f64 = word_after("95% ", &report)?.parse()?;
    let [ours, baseline] = [Duration::from_secs_f64(milliseconds / 1e3), FRAME_TIME]
        .map(|time| Cost { time, peak: None });
    Ok(Race { ours, baseline, memory_limit: None })
}

fn word_after<'a>(label: &str, text: &'a str) -> Result<&'a str> {
    let rest = text.split_once(label).with_context(|| format!("no `{label}` in `{text}`"))?.1;
    Ok(rest.split(' ').next().unwrap_or(rest))
}

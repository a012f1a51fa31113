//! `life replay`.

use std::path::PathBuf;

use anyhow::Result;
use life::BigUint;
use shell::{Common, Exit, Input, Progress, Stopwatch};

use crate::memory;
use crate::output::{Output, OutputFlags};

#[derive(Debug, clap::Args)]
pub struct Replay {
    /// The log, or - for standard input
    log: PathBuf,

    /// The generation to show [default: the last]
    #[arg(long, value_name = "G", value_parser = text::count)]
    at: Option<BigUint>,

    #[command(flatten)]
    output: OutputFlags,

    /// Use at most this much memory, such as 500M [default: half of what is available]
    #[arg(long, value_name = "SIZE", value_parser = shell::bytes, help_heading = "Resources")]
    max_memory: Option<u64>,
}

pub fn run(args: &Replay, common: &Common) -> Result<()> {
    let mut stopwatch = Stopwatch::start(common);
    let output = Output::new(&args.output, args.output.output.as_deref(), None)?;
    let mut input = Input::open(&args.log, common)?;
    args.output.output.iter().try_for_each(|path| shell::check_not_input("-o", path))?;
    let max_memory = args.max_memory.unwrap_or_else(memory::default_limit);
    let mut replay = life::Replay::within(max_memory);
    let is_early =
        |now: Option<&BigUint>| now.zip(args.at.as_ref()).is_none_or(|(now, at)| now < at);
    let feed = |line: &str| replay.feed(line).map(|()| is_early(replay.generation()));
    Progress::during("replaying", || input.stream(feed))?;
    let (pattern, warning) = replay.pattern(max_memory).map_err(|error| input.locate(&error))?;
    drop(replay);
    input.tell(&warning);
    if let Some(at) = args.at.as_ref().filter(|&at| *at != pattern.generation) {
        let edge = if *at < pattern.generation { "starts" } else { "ends" };
        let message = format!("--at {at}: the log {edge} at generation {}", pattern.generation);
        return Err(Exit::Usage.because(message));
    }
    output.check_turns(&pattern)?;
    stopwatch.lap("replay");
    output.write(pattern.into())
}

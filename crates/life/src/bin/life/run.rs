//! The verbs whose result is a pattern: a run, a replay and a soup.

use std::sync::atomic::Ordering;

use anyhow::{Context, Result};
use life::{BigUint, Pattern, Universe};
use shell::{Common, Exit, Input, Progress, Stopwatch};
use show::approximate;
use text::grouped;

use crate::args::{Generate, Replay, Run};
use crate::delivery::Delivery;
use crate::load::bad_flag;
use crate::logs::Logs;
use crate::machine;
use crate::save::Destination;

/// How long the built-in example runs without `-g`.
const EXAMPLE_GENERATIONS: u32 = 120;

pub fn run(args: &Run, common: &Common) -> Result<()> {
    let mut stopwatch = Stopwatch::start(common);
    let delivery = Delivery::new(&args.output)?;
    Logs::check(args)?;
    let settings = machine::settings(&args.source, common);
    let pattern = args.source.load(&settings, common)?;
    stopwatch.lap("read");

    let default = if args.source.is_example() { EXAMPLE_GENERATIONS } else { 0 };
    let start = pattern.generation.clone();
    let target = &start + args.generations.clone().unwrap_or(default.into());
    let mut universe = Universe::new(pattern, settings)?;
    let logs = Logs::open(args, &universe)?;
    let ran = advance(&mut universe, &target, logs);
    stopwatch.lap("run");
    if let Err(error) = ran {
        let outgrew = matches!(error.downcast_ref(), Some(life::Error::Memory(_)));
        if outgrew && *universe.generation() > start {
            delivery.salvage(universe);
        }
        return Err(error);
    }

    let reached = universe.generation().clone();
    delivery.of_run(universe)?;
    stopwatch.lap("write");
    if reached < target {
        let (left, reached) = (grouped(target - &reached), grouped(reached));
        let message = format!("interrupted at generation {reached}, with {left} to go");
        return Err(Exit::Interrupted.because(message));
    }
    Ok(())
}

/// Runs until the generation `target`, or Ctrl-C.
fn advance(universe: &mut Universe, target: &BigUint, mut logs: Option<Logs>) -> Result<()> {
    let generations = target - universe.generation();
    let interruption = machine::interruption()?;
    let mut progress = Progress::start();
    while universe.generation() < target && !interruption.load(Ordering::Relaxed) {
        let advanced = match &mut logs {
            Some(logs) => logs.advance(universe),
            None => universe.advance_to(target, machine::SLICE).map(drop).map_err(Into::into),
        };
        let now = universe.generation();
        advanced.with_context(|| format!("at generation {}", grouped(now)))?;
        let left = approximate(&((target - now) * 1000u32 / &generations)) / 1000.0;
        progress.update(1.0 - left, || format!("{}, at {}", universe.engine(), grouped(now)));
    }
    logs.as_mut().map_or(Ok(()), Logs::flush)
}

pub fn replay(args: &Replay, common: &Common) -> Result<()> {
    let mut stopwatch = Stopwatch::start(common);
    let delivery = Delivery::new(&args.output)?;
    let mut input = Input::open(&args.log, common)?;
    let mut replay = life::Replay::default();
    let is_early =
        |now: Option<&BigUint>| now.zip(args.at.as_ref()).is_none_or(|(now, at)| now < at);
    let feed = |line: &str| replay.feed(line).map(|()| is_early(replay.generation()));
    Progress::during("replaying", || input.stream(feed))?;
    let (pattern, warning) =
        replay.pattern(machine::default_memory()).map_err(|error| input.locate(&error))?;
    input.tell(&warning);
    if let Some(at) = args.at.as_ref().filter(|&at| *at != pattern.generation) {
        let edge = if *at < pattern.generation { "starts" } else { "ends" };
        let message = format!("--at {at}: the log {edge} at generation {}", pattern.generation);
        return Err(Exit::Usage.because(message));
    }
    stopwatch.lap("replay");
    delivery.of(&pattern, "replay")
}

pub fn generate(args: &Generate, common: &Common) -> Result<()> {
    let mut stopwatch = Stopwatch::start(common);
    let destination = Destination::new(&args.flags.output)?;
    let (width, height) = args.size;
    let soup = Pattern::soup(width, height, args.density, args.flags.seed);
    destination.save(&soup.map_err(|error| bad_flag("generate", &error))?)?;
    stopwatch.lap("generate");
    Ok(())
}

//! The verbs whose result is a pattern: a run, a replay and a soup.

use std::path::Path;
use std::sync::atomic::Ordering;

use anyhow::{Context, Result};
use life::{BigUint, Pattern, Universe};
use num_traits::ToPrimitive;
use shell::{Common, Exit, Input, Progress, Stopwatch};
use text::grouped;

use crate::args::{Generate, Output, Replay, Run};
use crate::load::bad_flag;
use crate::logs::Logs;
use crate::save::Destination;
use crate::{machine, report};

/// How long the built-in example runs without `-g`.
const EXAMPLE_GENERATIONS: u32 = 120;

pub fn run(args: &Run, common: &Common) -> Result<()> {
    let mut stopwatch = Stopwatch::start(common);
    let destination = args.output.destination()?;
    Logs::check(args)?;
    let settings = machine::settings(&args.source, common);
    let pattern = args.source.load(&settings, common)?;
    stopwatch.lap("read");

    let default = if args.source.is_example() { EXAMPLE_GENERATIONS } else { 0 };
    let generations = args.generations.clone().unwrap_or(default.into());
    let target = &pattern.generation + &generations;
    let mut universe = Universe::new(pattern, settings)?;
    let mut logs = Logs::open(args, &universe)?;
    let interruption = machine::interruption()?;
    let mut progress = Progress::start();
    while *universe.generation() < target && !interruption.load(Ordering::Relaxed) {
        let advanced = match &mut logs {
            Some(logs) => logs.advance(&mut universe),
            None => universe.advance_to(&target, machine::SLICE).map(drop).map_err(Into::into),
        };
        advanced.with_context(|| format!("at generation {}", grouped(universe.generation())))?;
        let left = (&target - universe.generation()) * 1000u32 / &generations;
        progress.update(1.0 - left.to_f64().unwrap_or(0.0) / 1000.0, || {
            format!("{}, at {}", universe.engine(), grouped(universe.generation()))
        });
    }
    drop(progress);
    logs.as_mut().map_or(Ok(()), Logs::flush)?;
    stopwatch.lap("run");

    let (result, engine) = (universe.pattern(), universe.engine());
    drop(universe);
    deliver(&result, &engine.to_string(), destination, &args.output)?;
    stopwatch.lap("write");
    if result.generation < target {
        let (reached, left) = (grouped(&result.generation), grouped(target - &result.generation));
        return Err(Exit::Interrupted
            .because(format!("interrupted at generation {reached}, with {left} to go")));
    }
    Ok(())
}

pub fn replay(args: &Replay, common: &Common) -> Result<()> {
    let mut stopwatch = Stopwatch::start(common);
    let destination = args.output.destination()?;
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
        return Err(Exit::Usage
            .because(format!("--at {at}: the log {edge} at generation {}", pattern.generation)));
    }
    stopwatch.lap("replay");
    deliver(&pattern, "replay", destination, &args.output)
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

impl Output {
    fn destination(&self) -> Result<Option<Destination<'_>>> {
        if self.json && self.takes_stdout() {
            return Err(
                Exit::Usage.because("-o - prints the pattern alone, and so excludes --json")
            );
        }
        self.output.as_deref().map(Destination::new).transpose()
    }

    fn takes_stdout(&self) -> bool {
        self.output.as_deref() == Some(Path::new("-"))
    }
}

/// Saves a result, and then reports it.
fn deliver(
    pattern: &Pattern,
    engine: &str,
    destination: Option<Destination<'_>>,
    output: &Output,
) -> Result<()> {
    if let Some(destination) = destination {
        destination.save(pattern)?;
    }
    shell::print(|out, in_colour| match (output.takes_stdout(), output.json) {
        (true, _) => Ok(()),
        (_, true) => report::json(pattern, engine, out),
        _ => report::words(pattern, in_colour, out),
    })
}

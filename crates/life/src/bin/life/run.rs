//! `life` without a verb: running a pattern.

use anyhow::{Context, Result};
use life::{BigUint, Universe};
use shell::{Common, Exit, Progress, Stopwatch, signals};
use show::approximate;
use text::grouped;

use crate::args::Run;
use crate::logs::{LogFiles, Logs};
use crate::output::Output;
use crate::{clashes, machine};

/// How long the built-in example runs without `-g`.
const EXAMPLE_GENERATIONS: u32 = 120;

pub fn run(args: &Run, common: &Common) -> Result<()> {
    let mut stopwatch = Stopwatch::start(common);
    let output = Output::new(&args.output)?;
    clashes::check_run(args)?;
    let log_files = LogFiles::reserve(args)?;
    let settings = machine::settings(&args.source, common);
    let loaded = args.source.load(&settings, common);
    log_files.check_not_inputs()?;
    let pattern = loaded?;
    stopwatch.lap("read");

    let default = if args.source.is_example() { EXAMPLE_GENERATIONS } else { 0 };
    let start = pattern.generation.clone();
    let target = &start + args.generations.clone().unwrap_or(default.into());
    // Marks are shown only in a file, and the living cells alone run far faster.
    let (rule, needs_marks) =
        (pattern.rule, args.output.output.is_some() || args.history.is_some());
    let pattern = if needs_marks { None } else { pattern.without_marks() }.unwrap_or(pattern);
    let mut universe = Universe::new(pattern, settings)?;
    let logs = log_files.begin(&universe)?;
    let ran = advance(&mut universe, &target, logs);
    stopwatch.lap("run");
    if let Err(error) = ran {
        if *universe.generation() > start {
            output.write_failed_run(universe, rule);
        }
        return Err(error);
    }

    let reached = universe.generation().clone();
    output.write_run(universe, rule)?;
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
    signals::catch_interrupt()?;
    let mut progress = Progress::start();
    while universe.generation() < target && !signals::was_caught() {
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

//! `life` without a verb: running a pattern.

use std::path::PathBuf;

use anyhow::{Context, Result};
use life::{BigUint, Error, Outcome, Pattern, Replay, Rewind, Run, Settings};
use shell::{Common, Exit, Stopwatch, signals};
use text::{grouped, plural};

use crate::drive::{SLICE, drive, finish};
use crate::logs::Log;
use crate::output::{EDITING, Output, OutputFlags};
use crate::source::Source;
use crate::testing::{self, TestFlags};
use crate::{batch, check, clashes};

/// How long the built-in example runs without `-g`.
const EXAMPLE_GENERATIONS: u32 = 120;

const LOGS: &str = "Logs";

#[derive(Debug, clap::Args)]
pub struct RunFlags {
    /// Run N generations, such as 1000, 1e12 or 2^100
    #[arg(short, long, value_name = "N", value_parser = text::count)]
    generations: Option<BigUint>,

    #[command(flatten)]
    output: OutputFlags,

    /// Move separate objects back along their paths by N generations; see also `life search parent`
    #[arg(long, value_name = "N", value_parser = text::count, conflicts_with_all = ["generations", "history", "stats", "check"], help_heading = EDITING)]
    rewind: Option<BigUint>,

    /// Save each result in this folder, under its input's name
    #[arg(long, value_name = "DIR", requires = "input", conflicts_with_all = ["output", "history", "stats"], group = "destination", help_heading = EDITING)]
    out_dir: Option<PathBuf>,

    /// Replace a file even though something in it would be lost
    #[arg(long, help_heading = EDITING)]
    force: bool,

    /// Find the first wrong cell in what your own program printed, and name the mistake; needs -g
    #[arg(long, value_name = "FILE", requires = "generations", conflicts_with_all = ["destination", "history", "stats", "transform", "crop", "more"], help_heading = shell::DEBUGGING)]
    check: Option<PathBuf>,

    #[command(flatten)]
    test: TestFlags,

    /// Log every birth and death to this file, as JSON Lines
    #[arg(long, value_name = "FILE", help_heading = LOGS)]
    history: Option<PathBuf>,

    /// Log each generation's population, births and deaths to this file, as CSV; - prints it
    #[arg(long, value_name = "FILE", help_heading = LOGS)]
    stats: Option<PathBuf>,

    /// Give --stats a row for every N-th generation only, and leap between them
    #[arg(long, value_name = "N", value_parser = stride, requires = "stats", conflicts_with = "history", help_heading = LOGS)]
    every: Option<BigUint>,

    #[command(flatten)]
    source: Source,

    /// More files, each run on its own
    #[arg(value_name = "MORE", conflicts_with_all = ["output", "history", "stats"])]
    more: Vec<PathBuf>,
}

pub fn run(args: &RunFlags, common: &Common) -> Result<()> {
    let (flags, source) = (&args.output, &args.source);
    if args.test.program.is_asked() {
        return testing::run(&args.test, source, flags, args.force);
    }
    if let Some((path, generations)) = args.check.as_ref().zip(args.generations.as_ref()) {
        return check::run(source, generations, path, flags.json, common);
    }
    let Some(folder) = &args.out_dir else {
        let takes_one = flags.output.is_some() || args.history.is_some() || args.stats.is_some();
        return batch::for_all(source, &args.more, takes_one, common, |source, name| {
            run_one(args, source, Output::new(flags, flags.output.as_deref(), name)?, common)
        });
    };
    let (inputs, ending) =
        (batch::inputs(source, &args.more), flags.format.clone().unwrap_or_default().to_string());
    let outputs = || batch::outputs(source, &inputs, folder, &ending, args.force);
    // A refusal makes no folder. But a name such as `new/..` shows where it leads only once it is made.
    if !folder.exists() {
        outputs()?;
    }
    std::fs::create_dir_all(folder).with_context(|| shell::cannot_write(folder))?;
    let paths = outputs()?;
    let mut replaced = 0usize;
    let inputs = inputs.into_iter().map(|input| (input, None)).collect();
    let done = batch::each(source, inputs, true, |index, source, name| {
        let is_taken = disk::would_replace(&paths[index]);
        run_one(args, source, Output::new(flags, Some(&paths[index]), Some(name))?, common)
            .inspect(|()| replaced += usize::from(is_taken))
    });
    if replaced > 0 {
        shell::note(&format!("--out-dir: replaced {}", plural(replaced, "file")));
    }
    done
}

fn run_one(args: &RunFlags, source: &Source, mut output: Output, common: &Common) -> Result<()> {
    let mut stopwatch = Stopwatch::start(common);
    let logs = [("--history", args.history.as_deref()), ("--stats", args.stats.as_deref())];
    clashes::check([("-o", args.output.output.as_deref()), logs[0], logs[1]])?;
    let history =
        args.history.as_deref().map(|path| Log::reserve("--history", path)).transpose()?;
    let stats = match args.stats.as_deref() {
        Some(path) if path == "-" => {
            output.give_way_to("--stats -")?;
            Some(Log::printed("--stats", output.saves() || history.is_some()))
        }
        path => path.map(|path| Log::reserve("--stats", path)).transpose()?,
    };
    let settings = source.settings(common);
    let loaded = source.load(&settings, common);
    history.iter().try_for_each(|log| log.check(|start| args.force || Replay::is_log(start)))?;
    stats.iter().try_for_each(|log| log.check(|start| args.force || Run::is_stats(start)))?;
    let pattern = loaded?;
    output.check_turns(&pattern)?;
    if !args.force {
        output.check_no_loss(&pattern, &source.open_options(common), settings.max_memory)?;
    }
    stopwatch.lap("read");
    if let Some(generations) = &args.rewind {
        return output.write(rewind(pattern, generations, settings)?);
    }

    let default = if source.is_example() { EXAMPLE_GENERATIONS } else { 0 };
    let generations = args.generations.clone().unwrap_or(default.into());
    let (start, target) = (pattern.generation.clone(), &pattern.generation + &generations);
    let run = Run::new(pattern, generations, settings);
    // Marks are shown only in a file.
    let run = match history {
        Some(log) => run.with_history(log),
        None if output.saves() => run,
        None => run.without_marks(),
    };
    let mut run = match (stats, &args.every) {
        (Some(log), Some(every)) => run.with_stats_every(log, every.clone()),
        (Some(log), None) => run.with_stats(log),
        (None, _) => run,
    };
    signals::catch_interrupt()?;
    let ended = drive(&mut run, SLICE, |_| Ok(!signals::was_caught()));
    stopwatch.lap("run");

    let reached = run.generation().clone();
    let (outcome, failure) = match ended {
        Ok(Some(outcome)) => (outcome, None),
        stopped => (run.outcome(), stopped.err()),
    };
    // Saving may need the engine's memory.
    drop(run);
    if let Some(error) = failure {
        if reached > start {
            output.write_failed(outcome);
        }
        return Err(match error.downcast_ref() {
            _ if shell::is_closed_pipe(&error) => error,
            Some(Error::Io(cause)) => Exit::Input.because(cause),
            Some(Error::States(_)) => error,
            _ => error.context(format!("at generation {}", show::brief(reached))),
        });
    }
    output.write(outcome)?;
    stopwatch.lap("write");
    if reached < target {
        let (left, reached) = (grouped(target - &reached), grouped(reached));
        let message = format!("interrupted at generation {reached}, with {left} to go");
        return Err(Exit::Interrupted.because(message));
    }
    Ok(())
}

fn rewind(pattern: Pattern, generations: &BigUint, settings: Settings) -> Result<Outcome> {
    let rewound =
        Rewind::new(pattern, generations.clone(), settings).map_err(Into::into).and_then(finish);
    rewound.map_err(|error| match error.downcast_ref() {
        Some(Error::Input(cause)) => Exit::Input.because(format!(
            "--rewind: {cause}; `life search parent` looks for any pattern that becomes this one"
        )),
        _ => error,
    })
}

fn stride(text: &str) -> Result<BigUint, String> {
    let count = text::count(text).map_err(|error| error.to_string())?;
    if count == BigUint::ZERO { Err("the least is 1".into()) } else { Ok(count) }
}

//! `life analyze`.

use anyhow::Result;
use life::{Analysis, Fate};
use serde::Serialize;
use shell::{Common, Exit, Progress, Stopwatch};
use text::{grouped, plural};

use crate::args::Analyze;
use crate::machine;
use crate::report::Exact;

/// The usual example is a gun, which has no fate to find.
const EXAMPLE: &str = "copperhead";

#[derive(Serialize)]
struct Json<'a> {
    kind: &'a str,
    start: Option<Exact<'a>>,
    period: Option<u64>,
    dx: Option<i64>,
    dy: Option<i64>,
    held: Option<u64>,
}

pub fn run(args: &Analyze, common: &Common) -> Result<()> {
    let mut stopwatch = Stopwatch::start(common);
    let settings = machine::settings(&args.source, common);
    let pattern = args.source.load_or(EXAMPLE, &settings, common)?;
    let mut analysis = Analysis::new(pattern, settings, args.max_generations)?;
    stopwatch.lap("read");

    let mut progress = Progress::start();
    let fate = loop {
        if let Some(fate) = analysis.advance(machine::SLICE)? {
            break fate;
        }
        let now = analysis.generations();
        let done = now as f64 / args.max_generations as f64;
        progress.update(done, || format!("generation {}", grouped(now)));
    };
    drop(progress);
    stopwatch.lap("analyze");

    shell::print(|out, _| {
        let line = if args.json { serde_json::to_string(&json(&fate))? } else { fate.to_string() };
        Ok(writeln!(out, "{line}")?)
    })?;
    if let Fate::Unknown { generations } = fate {
        let limit = plural(generations, "generation");
        let message = format!("reached the limit of {limit}; --max-generations raises it");
        return Err(Exit::Limit.because(message));
    }
    Ok(())
}

fn json(fate: &Fate) -> Json<'_> {
    let (start, period, shift, held) = match *fate {
        Fate::Dies { ref start } => (Some(start), None, None, None),
        Fate::Recurs { ref start, period, dx, dy } => {
            (Some(start), Some(period), Some((dx, dy)), None)
        }
        Fate::Settles { ref start, period, held } => (Some(start), Some(period), None, Some(held)),
        _ => (None, None, None, None),
    };
    let (dx, dy) = shift.unzip();
    Json { kind: fate.kind(), start: start.map(|start| Exact(start)), period, dx, dy, held }
}

//! `life analyze`.

use anyhow::Result;
use life::{Analysis, Fate};
use serde::Serialize;
use shell::{Common, Exit, Progress, Stopwatch};
use text::grouped;

use crate::args::Analyze;
use crate::machine;
use crate::report::Exact;

/// The usual example is a gun, which has no fate to find.
const EXAMPLE: &str = "copperhead";

#[derive(Default, Serialize)]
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
    let mut analysis = Analysis::new(
        args.source.load_or(EXAMPLE, &settings, common)?,
        settings,
        args.max_generations,
    )?;
    stopwatch.lap("read");

    let mut progress = Progress::start();
    let fate = loop {
        if let Some(fate) = analysis.advance(machine::SLICE)? {
            break fate;
        }
        let done = analysis.generations();
        progress.update(done as f64 / args.max_generations as f64, || {
            format!("generation {}", grouped(done))
        });
    };
    drop(progress);
    stopwatch.lap("analyze");

    shell::print(|out, _| {
        let line = if args.json { serde_json::to_string(&json(&fate))? } else { fate.to_string() };
        Ok(writeln!(out, "{line}")?)
    })?;
    if let Fate::Unknown { generations } = fate {
        return Err(Exit::Limit.because(format!(
            "reached the limit of {}; --max-generations raises it",
            text::plural(generations, "generation")
        )));
    }
    Ok(())
}

fn json(fate: &Fate) -> Json<'_> {
    let json = Json { kind: fate.kind(), ..Json::default() };
    match *fate {
        Fate::Dies { ref start } => Json { start: Some(Exact(start)), ..json },
        Fate::Recurs { ref start, period, dx, dy } => Json {
            start: Some(Exact(start)),
            period: Some(period),
            dx: Some(dx),
            dy: Some(dy),
            ..json
        },
        Fate::Settles { ref start, period, held } => {
            Json { start: Some(Exact(start)), period: Some(period), held: Some(held), ..json }
        }
        _ => json,
    }
}

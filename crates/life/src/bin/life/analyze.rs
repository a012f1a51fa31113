//! `life analyze`.

use std::path::PathBuf;

use anyhow::Result;
use life::{Analysis, Fate, Findings, Pattern, Settings};
use shell::{Common, Exit, Stopwatch};
use text::plural;

use crate::drive::{SLICE, drive, finish};
use crate::source::Source;
use crate::{batch, report};

/// The built-in pattern that is analysed when none is named.
const EXAMPLE: &str = "copperhead";

#[derive(Debug, clap::Args)]
pub struct Analyze {
    /// Give up after N generations [default: after about twenty seconds' work]
    #[arg(long, value_name = "N", value_parser = shell::capped_count)]
    max_generations: Option<u64>,

    /// Print one JSON object
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    source: Source,

    /// More files, each analysed on its own
    #[arg(value_name = "MORE")]
    more: Vec<PathBuf>,
}

pub fn run(args: &Analyze, common: &Common) -> Result<()> {
    batch::for_all(&args.source, &args.more, false, common, |source, name| {
        run_one(args, source, name, common)
    })
}

fn run_one(args: &Analyze, source: &Source, file: Option<&str>, common: &Common) -> Result<()> {
    let mut stopwatch = Stopwatch::start(common);
    let settings = source.settings(common);
    let pattern = source.load_or(EXAMPLE, &settings, common)?;
    stopwatch.lap("read");
    let findings = analyse(pattern, settings, args.max_generations)?;
    stopwatch.lap("analyze");

    let Findings { fate, facts, .. } = &findings;
    let summary = fate.summary(facts);
    shell::print(|out, _| match file.map(text::printable) {
        _ if args.json => report::json(&findings, file, out),
        Some(file) => Ok(writeln!(out, "{file}: {summary}\n{facts}")?),
        None => Ok(write!(out, "{summary}\n{facts}")?),
    })?;
    match (fate, args.max_generations) {
        _ if facts.is_out_of_memory => Err(life::Error::Memory(settings.max_memory).into()),
        (Fate::Unknown { .. }, Some(limit)) => Err(Exit::Limit.because(format!(
            "reached the limit of {}; --max-generations raises it",
            plural(limit, "generation")
        ))),
        (Fate::Unknown { .. }, None) => {
            Err(Exit::Limit.because("reached the limit of work; --max-generations replaces it"))
        }
        _ => Ok(()),
    }
}

/// Analyses within `--max-generations`, or without that flag within the default work. If that takes
/// long, a note says early what the population seems to do.
pub fn analyse(
    pattern: Pattern,
    settings: Settings,
    max_generations: Option<u64>,
) -> Result<Findings> {
    let mut analysis = match max_generations {
        Some(limit) => Analysis::new(pattern, settings, limit),
        None => Analysis::with_max_work(pattern, settings, Analysis::DEFAULT_WORK),
    }?;
    let found = drive(&mut analysis, SLICE, |analysis| Ok(analysis.apparent().is_none()))?;
    if let (None, Some(apparent)) = (found, analysis.apparent()) {
        shell::note(&format!(
            "no proof yet, but the population seems to {apparent}; the search goes on"
        ));
    }
    finish(analysis)
}

//! `life find`.

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use life::{BigUint, Finder, Match, Matches, Position, Turn};
use shell::{Common, Exit, Progress, Stopwatch};
use text::grouped;

use super::{ResultFlags, load, load_in, load_or_nothing};
use crate::drive::finish;
use crate::source::Source;
use crate::{batch, report};

#[derive(Debug, clap::Args)]
#[command(mut_arg("output", |arg| arg.requires("replace")))]
pub struct FindFlags {
    /// What to look for: a file, a name, an apgcode or RLE
    #[arg(value_name = "P")]
    sought: String,

    /// Run N generations first
    #[arg(short, long, value_name = "N", value_parser = text::count)]
    generations: Option<BigUint>,

    /// Match P only in its given orientation and phase
    #[arg(long)]
    exact: bool,

    /// Replace each match with this pattern, or with `nothing`; P and Q are lined up at their top left corners
    #[arg(long, value_name = "Q", requires = "output")]
    replace: Option<String>,

    /// Print only how many there are
    #[arg(long, conflicts_with = "json")]
    count: bool,

    #[command(flatten)]
    result: ResultFlags,

    #[command(flatten)]
    source: Source,

    /// More files, each searched on its own
    #[arg(value_name = "MORE", conflicts_with = "output")]
    more: Vec<PathBuf>,
}

pub fn run(args: &FindFlags, common: &Common) -> Result<()> {
    let takes_one = args.result.output.is_some();
    batch::for_all(&args.source, &args.more, takes_one, common, |source, name| {
        run_one(args, source, name, common)
    })
}

fn run_one(args: &FindFlags, source: &Source, file: Option<&str>, common: &Common) -> Result<()> {
    let (mut stopwatch, destination) = (Stopwatch::start(common), args.result.destination()?);
    let pattern = load(source, args.generations.as_ref(), source.settings(common), common)?;
    let sought = load_in(pattern.rule, "find", &args.sought, source, common)?;
    let new = args
        .replace
        .as_ref()
        .map(|name| load_or_nothing(pattern.rule, "--replace", name, source, common));
    let new = new.transpose()?;
    stopwatch.lap("read and run");

    let search = if args.exact { Finder::exact } else { Finder::new };
    let matches = finish(search(&sought, &pattern)?)?;
    stopwatch.lap("find");
    if let Some((new, destination)) = new.as_ref().zip(destination) {
        let replaced = Progress::during("replacing", || matches.replace(new))?;
        stopwatch.lap("replace");
        args.result.save(&destination, replaced, source, common)?;
    }
    let list = || {
        matches
            .list()
            .map_err(|error| Exit::Limit.because(format!("{error}; --count counts any number")))
    };
    shell::print(|out, _| match () {
        () if args.result.is_silent() => Ok(()),
        () if args.count => report::count(matches.count(), file, out),
        () if args.result.json => list()?.try_for_each(|it| report::json(&it, file, out)),
        () if new.is_some() => Ok(writeln!(out, "Replaced {}", counted(&matches))?),
        () => {
            table(list()?, file, out)?;
            Ok(writeln!(out, "{}", counted(&matches))?)
        }
    })
}

fn counted(matches: &Matches) -> String {
    let count = matches.count();
    format!("{} {}", grouped(&count), if count == 1u8.into() { "match" } else { "matches" })
}

fn table(
    matches: impl Iterator<Item = Match>,
    file: Option<&str>,
    out: &mut dyn Write,
) -> Result<()> {
    report::heading(file, out)?;
    for (index, Match { corner: Position { x, y }, phase, turns, .. }) in matches.enumerate() {
        if index == 0 {
            writeln!(out, "{:>8} {:>8}  phase  turn", "x", "y")?;
        }
        writeln!(
            out,
            "{x:>8} {y:>8}  {phase:>5}  {}",
            Turn::joined(turns).as_deref().unwrap_or("none")
        )?;
    }
    Ok(())
}

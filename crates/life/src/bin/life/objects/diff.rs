//! `life diff`.

use anyhow::Result;
use life::Pattern;
use shell::{Common, Progress};

use super::{ResultFlags, RuleFlags};
use crate::report;

#[derive(Debug, clap::Args)]
pub struct DiffFlags {
    /// A file, a name, an apgcode or RLE
    #[arg(value_name = "A")]
    first: String,

    /// The pattern to compare it with
    #[arg(value_name = "B")]
    second: String,

    #[command(flatten)]
    result: ResultFlags,

    #[command(flatten)]
    rule: RuleFlags,
}

pub fn run(args: &DiffFlags, common: &Common) -> Result<()> {
    let (source, destination) = (args.rule.source(), args.result.destination()?);
    let read = |name| source.read_named("diff", name, None, &source.settings(common), common);
    let (first, second) = (read(&args.first)?, read(&args.second)?);
    if first.rule != second.rule {
        shell::note(&format!("the first is in {}, and the second in {}", first.rule, second.rule));
    }
    if first.world != second.world {
        shell::note(&format!("their worlds differ: {} and {}", first.world, second.world));
    }
    let difference = Progress::during("comparing", || life::diff(&first, &second))?;
    if let Some(destination) = destination {
        let mut pattern = Pattern::from(difference.cells()?);
        pattern.rule =
            if first.rule.states() < second.rule.states() { second.rule } else { first.rule };
        pattern.add_labels(first.labels());
        if first.world == second.world {
            pattern.world = first.world;
        }
        args.result.save(&destination, pattern, &source, common)?;
    }
    shell::print(|out, _| match () {
        () if args.result.is_silent() => Ok(()),
        () if args.result.json => report::json(&difference, None, out),
        () => Ok(write!(out, "{difference}")?),
    })
}

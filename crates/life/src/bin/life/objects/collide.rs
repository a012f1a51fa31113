//! `life collide`.

use anyhow::Result;
use life::{CollideOptions, Collider, Collision, Pattern, Rule};
use shell::{Common, Exit, Stopwatch, signals};
use text::{grouped, plural};

use super::{ResultFlags, RuleFlags, load_or_nothing};
use crate::drive::{ROUND, drive};
use crate::report;
use crate::source::Source;

/// The most collisions that `-o` saves.
const MAX_SAVED: usize = 100_000;

#[derive(Debug, clap::Args)]
pub struct CollideFlags {
    /// A still life, an oscillator or a ship: a file, a name, an apgcode or RLE
    #[arg(value_name = "A")]
    one: String,

    /// A second object
    #[arg(value_name = "B")]
    other: String,

    /// A third object
    #[arg(value_name = "C")]
    third: Option<String>,

    /// Keep only collisions that leave exactly this pattern, or `nothing`
    #[arg(long, value_name = "P")]
    makes: Option<String>,

    /// Stop at the first result
    #[arg(long)]
    first: bool,

    /// Let a third object be up to N cells from the two that collide first
    #[arg(long, value_name = "N", default_value_t = CollideOptions::default().max_gap)]
    max_gap: u32,

    /// Search only the I-th of N equal parts, counted from 1
    #[arg(long, value_name = "I/N", value_parser = crate::census::shard)]
    shard: Option<[u64; 2]>,

    /// Print only how many there are
    #[arg(long, conflicts_with = "json")]
    count: bool,

    #[command(flatten)]
    result: ResultFlags,

    #[command(flatten)]
    rule: RuleFlags,
}

pub fn run(args: &CollideFlags, common: &Common) -> Result<()> {
    let (mut stopwatch, destination) = (Stopwatch::start(common), args.result.destination()?);
    let source = args.rule.source();
    if source.rule.as_ref().is_some_and(|rule| rule.contains(':')) {
        return Err(
            Exit::Usage.because("--rule: objects collide on the plane, so leave out the grid")
        );
    }
    let names: Vec<_> = [&args.one, &args.other].into_iter().chain(&args.third).collect();
    let objects = read_objects(&names, &source, common)?;
    destination
        .iter()
        .try_for_each(|it| args.result.check(it, &Pattern::default(), &source, common))?;
    let makes = args
        .makes
        .as_ref()
        .map(|name| load_or_nothing(objects[0].rule, "--makes", name, &source, common));
    let mut options = CollideOptions::default();
    (options.makes, options.stops_at_first, options.max_gap) =
        (makes.transpose()?, args.first, args.max_gap);
    options.shard = args.shard.unwrap_or(options.shard);
    let mut collider = Collider::new(&objects, &options, source.settings(common))?;
    stopwatch.lap("plan");

    let is_listed = !args.count && !args.result.is_silent();
    let (mut count, mut saved) = (0, Vec::new());
    let mut report = |found: Vec<Collision>| -> Result<()> {
        let printed = shell::print(|out, _| {
            found.iter().filter(|_| is_listed).try_for_each(|it| match () {
                () if args.result.json => report::json(it, None, out),
                () => Ok(writeln!(out, "{it}")?),
            })
        });
        count += found.len();
        if destination.is_some() {
            saved.extend(found.into_iter().take(MAX_SAVED - saved.len()));
        }
        // The file is still wanted after nobody reads the list any more.
        printed.or_else(|error| {
            if destination.is_some() && shell::is_closed_pipe(&error) { Ok(()) } else { Err(error) }
        })
    };
    signals::catch_interrupt()?;
    let last =
        drive(&mut collider, ROUND, |it| report(it.take_found()).map(|()| !signals::was_caught()))?;
    let is_whole = last.map(report).transpose()?.is_some();
    stopwatch.lap("search");

    if let Some(destination) = destination.filter(|_| count > 0) {
        args.result.save(&destination, Collision::in_rows(&saved), &source, common)?;
        if count > MAX_SAVED {
            shell::warn(&format!(
                "-o: saved only the first {}; --makes and --shard choose others",
                grouped(MAX_SAVED)
            ));
        }
    } else if args.result.output.is_some() {
        shell::note("-o: there is no collision to save");
    }
    if !is_whole {
        return Err(
            Exit::Interrupted.because(format!("interrupted after {}", plural(count, "collision")))
        );
    }
    if objects.len() == 3 && (count == 0 || !args.first) {
        let gap = plural(args.max_gap, "cell");
        shell::note(&format!(
            "the third object was up to {gap} from the first two; --max-gap raises that"
        ));
    }
    shell::print(|out, _| match () {
        () if args.result.is_silent() || args.result.json => Ok(()),
        () if args.count => report::count(count, None, out),
        () => Ok(writeln!(out, "{}", plural(count, "collision"))?),
    })
}

/// The objects, all in one rule: that of the first which is not in Life.
fn read_objects(names: &[&String], source: &Source, common: &Common) -> Result<Vec<Pattern>> {
    let read = |name: &&String| source.read_part("collide", name, &source.settings(common), common);
    let objects = names.iter().map(read).collect::<Result<Vec<_>>>()?;
    let rule = objects.iter().map(|it| super::unmarked(it.rule)).find(|&rule| rule != Rule::LIFE);
    let in_rule = |(name, object): (&&String, Pattern)| {
        super::put_in(rule.unwrap_or(Rule::LIFE), "collide", name, object)
    };
    names.iter().zip(objects).map(in_rule).collect()
}

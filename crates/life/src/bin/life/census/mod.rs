//! `life census`: of a pattern, of one soup, of many, or of hauls that are added up.

mod file;
mod flags;
mod table;

use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::Result;
use life::census::{self, Census, Haul, Leftovers, Report};
use life::{RuleFiles, World};
use shell::{Common, Exit, Input, Stopwatch, signals};
use text::grouped;

use self::file::HaulFile;
pub use self::flags::{CensusFlags, shard};
use crate::drive::{ROUND, drive, finish};
use crate::exit::bad_flag;
use crate::report;

/// The built-in pattern that is counted when nothing is named.
const EXAMPLE: &str = "r-pentomino";
const SAVE_EVERY: Duration = Duration::from_secs(5);

pub fn run(args: &CensusFlags, common: &Common) -> Result<()> {
    match args.soups {
        Some(soups) => search(args, soups, common),
        None if args.merge.is_empty() => of_one(args, common),
        None => merge(args, common),
    }
}

fn of_one(args: &CensusFlags, common: &Common) -> Result<()> {
    let (source, settings) = (&args.source, args.source.settings(common));
    let pattern = source.load_or(EXAMPLE, &settings, common)?;
    census::check_world(&pattern.world)
        .map_err(|error| Exit::Usage.because(format!("census: {error}; add --world plane")))?;
    let job = match &source.soup {
        Some(seed) => Leftovers::of_soup(pattern, seed, source.symmetry, settings),
        None => Leftovers::new(pattern, settings),
    };
    print(&finish(job.map_err(|error| bad_flag("census", &error))?)?, args)
}

fn search(args: &CensusFlags, soups: u64, common: &Common) -> Result<()> {
    let mut stopwatch = Stopwatch::start(common);
    let rule = args.source.rule.as_deref().unwrap_or("Life");
    let (rule, grid) = World::parse_with_rule(rule, &RuleFiles::default())
        .map_err(|error| bad_flag("--rule", &error))?;
    let haul =
        Haul::new(rule, args.source.symmetry, args.seed.as_deref().unwrap_or_default(), soups);
    let mut census = census::check_world(&grid.unwrap_or_default())
        .and_then(|()| Census::new(haul, args.source.settings(common)))
        .map_err(|error| bad_flag("census", &error))?;
    census.choose(args.share(soups));
    let mut file = HaulFile::claim(args)?;
    if let Some(mut input) = file.stored(common)? {
        let stored = input.parse(Haul::read)?;
        census.check_share(&stored).map_err(|error| bad_flag("--resume", &error))?;
        census.go_on_from(&stored).map_err(|error| input.locate(&error))?;
    }
    signals::catch_all()?;
    file.save(census.haul())?;

    let (mut saved, mut has_warned) = (Instant::now(), false);
    let mut warn_once = |haul: &Haul| {
        if !has_warned && let Some(warning) = haul.warning() {
            shell::warn(&warning);
            has_warned = true;
        }
    };
    drive(&mut census, ROUND, |census| {
        warn_once(census.haul());
        if saved.elapsed() >= SAVE_EVERY {
            file.save(census.haul())?;
            saved = Instant::now();
        }
        Ok(!signals::was_caught())
    })?;
    warn_once(census.haul());
    stopwatch.lap("search");

    let saved = file.save(census.haul());
    print(&census.haul().report(), args).and(saved)?;
    match census.left() {
        0 => Ok(()),
        left => {
            Err(Exit::Interrupted.because(format!("interrupted, with {} to go", grouped(left))))
        }
    }
}

fn merge(args: &CensusFlags, common: &Common) -> Result<()> {
    let mut haul = read(&args.merge[0], common)?.0;
    for path in &args.merge[1..] {
        let (other, input) = read(path, common)?;
        haul.merge(&other).map_err(|error| input.locate(&error))?;
    }
    let mut file = HaulFile::claim(args)?;
    for gap in haul.missing(0..haul.planned) {
        shell::warn(&format!(
            "soups {} to {} are missing",
            grouped(gap.start),
            grouped(gap.end - 1)
        ));
    }
    let saved = file.save(&haul);
    print(&haul.report(), args).and(saved)
}

/// Whether an input is a haul. It can still be read afterwards.
pub fn is_haul(input: &mut Input) -> Result<bool> {
    let start = input.peek()?;
    if !start.trim_start().starts_with('{') {
        return Ok(Haul::is_haul(&start));
    }
    // A tool that rewrites JSON may have put the field that names the format last.
    let whole = input.parse(|text| Ok(text.to_owned()))?;
    let is_haul = Haul::is_haul(whole.trim_start());
    *input = Input::built_in(input.name(), whole);
    Ok(is_haul)
}

fn read(path: &Path, common: &Common) -> Result<(Haul, Input)> {
    let mut input = Input::open(path, common)?;
    Ok((input.parse(Haul::read)?, input))
}

fn print(report: &Report, args: &CensusFlags) -> Result<()> {
    shell::print(|out, _| {
        if args.json {
            return report::json(report, None, out);
        }
        Ok(table::write(report, args.soups.is_some() || !args.merge.is_empty(), out)?)
    })
}

//! `life search`.

mod flags;

use std::time::Instant;

use anyhow::Result;
use life::search::{self, Answer, Goal, Options, Region, Search, Velocity, Verdict};
use life::{Error, Format, OpenOptions, Pattern, Rule, Settings, World};
use shell::{Common, Exit, Input, Progress, Stopwatch, signals};

pub use self::flags::Wanted;
use self::flags::{RegionFlags, SearchFlags};
use crate::drive::{SLICE, drive};
use crate::exit::{bad_flag, with_code};
use crate::report;
use crate::save::Destination;

/// The built-in pattern whose parent is sought when none is named.
const EXAMPLE: &str = "glider";

pub fn run(wanted: &Wanted, common: &Common) -> Result<()> {
    match *wanted {
        Wanted::Parent { generations, margin, ref flags, ref source } => {
            let settings = source.settings(common);
            let child = source.load_or(EXAMPLE, &settings, common)?;
            search(flags, settings, common, |options| {
                Search::parent(&child, generations, margin, options)
            })
        }
        Wanted::Still { ref region } => periodic(region, common, Search::still),
        Wanted::Oscillator { period, ref region } => {
            periodic(region, common, |region, rule, options| {
                Search::oscillator(region, period, rule, options)
            })
        }
        Wanted::Ship { period, step, speed, ref region } => {
            let velocity = match (speed, period.zip(step)) {
                (_, Some((period, (dx, dy)))) => Some(Velocity { period, dx, dy }),
                _ => period.map_or(speed, |period| speed?.with_period(period)),
            };
            let velocity = velocity.ok_or_else(|| {
                Exit::Usage.because(
                    "at that --speed, the move in that --period is no whole number of cells",
                )
            })?;
            periodic(region, common, |region, rule, options| {
                Search::ship(region, velocity, rule, options)
            })
        }
    }
}

fn periodic(
    args: &RegionFlags,
    common: &Common,
    start: impl FnOnce(&Region, Rule, &Options) -> Result<Search, Error>,
) -> Result<()> {
    let region = match (&args.template, args.size.unwrap_or_default()) {
        (Some(path), _) => Input::open(path, common)?.parse(search::template)?,
        (None, (width, height)) => Region::Box(width, height),
    };
    let source = args.rule.source();
    let (name, files) =
        (source.rule.as_deref().unwrap_or("Life"), source.open_options(common).rule_files());
    let (rule, world) =
        World::parse_with_rule(name, &files).map_err(|error| bad_flag("--rule", &error))?;
    if world.is_some() {
        return Err(
            Exit::Usage.because("--rule: this search is on the plane, so leave out the grid")
        );
    }
    search(&args.flags, source.settings(common), common, |options| start(&region, rule, options))
}

fn search(
    flags: &SearchFlags,
    settings: Settings,
    common: &Common,
    start: impl FnOnce(&Options) -> Result<Search, Error>,
) -> Result<()> {
    let (mut stopwatch, started) = (Stopwatch::start(common), Instant::now());
    let destination = flags.result.destination()?;
    destination.iter().try_for_each(|file| check(file, flags))?;
    let mut options = Options::default();
    (options.goal, options.symmetry) = (flags.goal(), flags.result_symmetry);
    (options.settings, options.solver) = (settings, flags.solver.clone());
    let mut search = Progress::during("stating the problem", || start(&options)).map_err(
        |error| match error {
            Error::Input(fault) => Exit::Usage.for_fault(fault, |fault| fault.to_string()),
            limit => limit.into(),
        },
    )?;

    signals::catch_all()?;
    let has_time = || flags.timeout.is_none_or(|timeout| started.elapsed() < timeout);
    let (answer, stop) = match drive(&mut search, SLICE, |_| {
        Ok(has_time() && !signals::was_caught())
    }) {
        Ok(Some(answer)) => (answer, None),
        // An external solver may have failed only because it got the signal too.
        _ if signals::was_caught() => {
            (search.answer()?, Some(Exit::Interrupted.because("interrupted")))
        }
        Ok(None) => (
            search.answer()?,
            Some(Exit::Limit.because("reached the limit of time; --timeout raises it")),
        ),
        Err(error) if matches!(error.downcast_ref(), Some(Error::Input(_))) => return Err(error),
        Err(limit) => (search.answer()?, Some(limit)),
    };
    drop(search);
    stopwatch.lap("search");

    let verdict = answer.verdict;
    let saved = destination.map_or(Ok(()), |file| save(&answer, &file));
    print(answer, flags).and(saved)?;
    match stop {
        Some(cause) if verdict == Verdict::Unknown => return Err(cause),
        Some(cause) => shell::note(&with_code(cause).to_string()),
        None => {}
    }
    Ok(())
}

/// Checks the file that `-o` names, before any work.
fn check(file: &Destination<'_>, flags: &SearchFlags) -> Result<()> {
    if flags.goal() == Goal::All && !file.is_plain_rle() {
        return Err(Exit::Usage
            .because("--all saves one RLE after another, so name a file that ends in .rle"));
    }
    if !flags.result.force {
        shell::check_not_input("-o", file.path)?;
        file.check_no_loss(&Pattern::default(), &OpenOptions::default(), 0)?;
    }
    Ok(())
}

fn save(answer: &Answer, file: &Destination<'_>) -> Result<()> {
    match &answer.patterns[..] {
        [] => Ok(()),
        [pattern] => file.save(pattern),
        patterns => shell::write_file(file.path, |out| {
            Ok(patterns.iter().try_for_each(|pattern| Format::Rle.write(pattern, out))?)
        }),
    }
}

fn print(answer: Answer, flags: &SearchFlags) -> Result<()> {
    // A bare number or pattern cannot say that it is missing, or that it holds only within a margin.
    let is_unknown = answer.verdict == Verdict::Unknown;
    if flags.goal() == Goal::Count && !flags.result.json {
        if is_unknown || answer.margin.is_some() {
            shell::note(&answer.to_string());
        }
        return if is_unknown {
            Ok(())
        } else {
            shell::print(|out, _| Ok(writeln!(out, "{}", answer.count)?))
        };
    }
    if flags.result.is_silent() {
        if answer.verdict != Verdict::Found {
            shell::note(&answer.to_string());
        }
        return Ok(());
    }
    shell::print(|out, in_colour| {
        if flags.result.json {
            return answer.lines().try_for_each(|line| report::json(&line, None, out));
        }
        writeln!(out, "{answer}.")?;
        // A list that has been saved is not printed too.
        let is_saved = flags.goal() == Goal::All && flags.result.output.is_some();
        answer.patterns.iter().filter(|_| !is_saved).try_for_each(|pattern| {
            writeln!(out)?;
            report::words(pattern, None, in_colour, out)
        })
    })
}

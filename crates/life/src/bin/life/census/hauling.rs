//! A search of many soups, on every core.

use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Result;
use life::{Pattern, Rule};
use life_study::census::{Haul, Search, Tally};
use shell::{Common, Exit, Progress, Stopwatch, signals};
use text::{grouped, plural};

use super::{Census, new_haul, print, read, save, search};
use crate::load::bad_flag;
use crate::machine;

/// The threads' tallies are added up this often, and the haul is saved this often.
const ROUND: Duration = Duration::from_millis(250);
const SAVE_EVERY: Duration = Duration::from_secs(5);

pub fn run(args: &Census, soups: u64, common: &Common) -> Result<()> {
    let mut stopwatch = Stopwatch::start(common);
    let (settings, mut empty) = (machine::settings(&args.source, common), Pattern::default());
    if let Some(rule) = &args.source.rule {
        let (rule, grid) =
            Rule::parse_with_world(rule).map_err(|error| bad_flag("--rule", &error))?;
        (empty.rule, empty.world) = (rule, grid.unwrap_or_default());
    }
    let mut searches =
        (0..settings.threads).map(|_| search(&empty, &settings)).collect::<Result<Vec<_>>>()?;
    let mut haul = new_haul(args, empty.rule, soups);
    if let Some(path) = args.output.as_ref().filter(|path| args.resume && path.exists()) {
        let (stored, input) = read(path, common)?;
        haul.merge(&stored).map_err(|error| input.locate(&error))?;
        check_within(&stored, args.share(soups))?;
    }

    signals::catch_all()?;
    let (share, mut progress) = (args.share(soups), Progress::start());
    let (mut saved, mut has_warned) = (Instant::now(), false);
    let left = |haul: &Haul| {
        haul.missing(share.clone()).iter().map(|gap| gap.end - gap.start).sum::<u64>()
    };
    while let Some(gap) = haul.missing(share.clone()).first().filter(|_| !signals::was_caught()) {
        round(&mut searches, gap.clone(), &mut haul)?;
        if !has_warned && let Some(warning) = haul.warning() {
            shell::warn(&warning);
            has_warned = true;
        }
        if saved.elapsed() >= SAVE_EVERY {
            save(&haul, args)?;
            saved = Instant::now();
        }
        progress.update(1.0 - left(&haul) as f64 / (share.end - share.start) as f64, || {
            plural(haul.soups(), "soup")
        });
    }
    drop(progress);
    stopwatch.lap("search");

    let saved = save(&haul, args);
    print(&haul, &haul.report(), args).and(saved)?;
    match left(&haul) {
        0 => Ok(()),
        left => {
            Err(Exit::Interrupted.because(format!("interrupted, with {} to go", grouped(left))))
        }
    }
}

/// Refuses to go on from a haul with soups outside this share, which another shard would count again.
fn check_within(stored: &Haul, share: Range<u64>) -> Result<()> {
    let Some(outside) =
        stored.done.iter().find(|done| done.start < share.start || done.end > share.end)
    else {
        return Ok(());
    };
    let span =
        |range: &Range<u64>| format!("{} up to {}", grouped(range.start), grouped(range.end));
    Err(Exit::Usage.because(format!(
        "--resume: the file has the soups from {}, but this run is of those from {}; \
         to extend a search in shards, keep their size and add more",
        span(outside),
        span(&share)
    )))
}

/// Searches soups from the start of a range, for one round. Each that is taken is finished, so those
/// that are done have no gap between them.
fn round(searches: &mut [Search], soups: Range<u64>, haul: &mut Haul) -> Result<()> {
    let (next, start) = (AtomicU64::new(soups.start), Instant::now());
    let take = || {
        next.fetch_update(Ordering::Relaxed, Ordering::Relaxed, |next| {
            (next < soups.end).then(|| next + 1)
        })
        .ok()
    };
    let work = |search: &mut Search| {
        let mut tally = haul.tally.sequel();
        let numbers = std::iter::from_fn(|| (start.elapsed() < ROUND).then(take).flatten());
        search.add_soups(&haul.root, numbers, haul.symmetry, &mut tally);
        tally
    };
    let mut sum = Tally::default();
    thread::scope(|scope| {
        let threads: Vec<_> =
            searches.iter_mut().map(|search| scope.spawn(|| work(search))).collect();
        for thread in threads {
            sum.merge(&thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        }
    });
    Ok(haul.add(std::slice::from_ref(&(soups.start..next.into_inner())), &sum)?)
}

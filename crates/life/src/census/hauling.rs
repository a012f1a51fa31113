//! A search of many soups, on every thread.

use std::fmt;
use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use life_study::census::{Haul, Search, Tally};
use text::{grouped, plural};

use crate::job::on_threads;
use crate::{Error, InputError, Job, Settings, Work};

/// The [`Job`] of searching the soups that a [`Haul`] still lacks.
pub struct Census {
    /// One for each thread.
    searches: Vec<Search>,
    haul: Haul,
    /// The numbers of the soups to search.
    soups: Range<u64>,
    /// Only the longest lifespans so far. A soup that cannot beat them need not be timed.
    records: Tally,
}

impl Census {
    /// A search of all the soups that the haul plans.
    ///
    /// # Errors
    /// Unless its rule is isotropic, has two states, lacks B0 and does not alternate.
    pub fn new(haul: Haul, settings: Settings) -> Result<Self, InputError> {
        let threads = if cfg!(feature = "threads") { settings.threads.max(1) } else { 1 };
        let searches = (0..threads).map(|_| super::search(haul.rule, settings, threads));
        Ok(Self {
            searches: searches.collect::<Result<_, _>>()?,
            soups: 0..haul.planned,
            records: haul.tally.sequel(),
            haul,
        })
    }

    /// Searches only the soups with these numbers, as one shard of a larger search does.
    pub fn choose(&mut self, soups: Range<u64>) {
        self.haul.planned = self.haul.planned.max(soups.end);
        self.soups = soups;
    }

    /// Goes on from a haul that was stored, whose soups are not searched again.
    ///
    /// # Errors
    /// If it is of another search, has soups that are done already, or fails [`Census::check_share`].
    /// Nothing has then changed.
    pub fn go_on_from(&mut self, stored: &Haul) -> Result<(), InputError> {
        self.check_share(stored)?;
        self.haul.merge(stored)?;
        self.records.merge(&stored.tally.sequel());
        Ok(())
    }

    /// Checks that a stored haul has only soups that were [chosen](Census::choose).
    ///
    /// # Errors
    /// If it has others, which another shard would count again.
    pub fn check_share(&self, stored: &Haul) -> Result<(), InputError> {
        let is_outside =
            |done: &&Range<u64>| done.start < self.soups.start || done.end > self.soups.end;
        let Some(outside) = stored.done.iter().find(is_outside) else { return Ok(()) };
        let span =
            |range: &Range<u64>| format!("{} up to {}", grouped(range.start), grouped(range.end));
        Err(InputError::new(format!(
            "the file has the soups from {}, but this run is of those from {}; \
             to extend a search in shards, keep their size and add more",
            span(outside),
            span(&self.soups)
        )))
    }

    /// Hands over what has been found, for another haul to [merge](Haul::merge), and has nothing to do
    /// until more soups are chosen. So a worker can search batch after batch, and keep what it has learnt of the rule.
    pub fn take_haul(&mut self) -> Haul {
        let Haul { rule, symmetry, ref root, planned, .. } = self.haul;
        let empty = Haul::new(rule, symmetry, root, planned);
        self.soups = 0..0;
        std::mem::replace(&mut self.haul, empty)
    }

    /// What has been found so far.
    pub fn haul(&self) -> &Haul {
        &self.haul
    }

    /// How many soups are still to be searched.
    pub fn left(&self) -> u64 {
        self.haul.missing(self.soups.clone()).iter().map(|gap| gap.end - gap.start).sum()
    }

    /// Searches soups from the start of a range, until the threads have spent a budget each. Every
    /// soup that is taken is finished, so those that are done have no gap between them.
    fn search(&mut self, soups: Range<u64>, budget: Work) -> Result<(), InputError> {
        let Self { searches, haul, records, .. } = self;
        let budget = budget.max(1).saturating_mul(searches.len() as u64);
        let (next, spent) = (AtomicU64::new(soups.start), AtomicU64::new(0));
        let take = |work: Work| {
            let has_time = spent.fetch_add(work, Relaxed) + work < budget;
            next.fetch_update(Relaxed, Relaxed, |next| {
                (has_time && next < soups.end).then(|| next + 1)
            })
            .ok()
        };
        let work = |search: &mut Search| {
            let mut tally = records.sequel();
            search.add_soups(&haul.root, take, haul.symmetry, &mut tally);
            tally
        };
        let mut tallies = on_threads(searches, work).into_iter();
        let mut sum = tallies.next().expect("there is at least one thread");
        tallies.for_each(|tally| sum.merge(&tally));
        let done = soups.start..next.into_inner();
        *records = sum.sequel();
        sum.longest.retain(|(_, soup)| done.contains(soup));
        haul.add(&[done], &sum)
    }
}

impl Job for Census {
    type Output = Haul;

    fn resume(&mut self, budget: Work) -> Result<Option<Haul>, Error> {
        if let Some(gap) = self.haul.missing(self.soups.clone()).first() {
            self.search(gap.clone(), budget)?;
        }
        Ok((self.left() == 0).then(|| self.haul.clone()))
    }

    fn done(&self) -> f64 {
        1.0 - self.left() as f64 / self.soups.end.saturating_sub(self.soups.start).max(1) as f64
    }

    fn status(&self) -> String {
        plural(self.haul.soups(), "soup")
    }
}

impl fmt::Debug for Census {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Census").field("soups", &self.soups).finish_non_exhaustive()
    }
}

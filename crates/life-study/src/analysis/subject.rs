//! The pattern that is being analysed, and the ways to get at its later generations.
//!
//! A *time* counts generations from the start of the analysis. An engine takes all the memory that is not
//! reserved, so only one [`Runner`] exists at a time. A generation that is wanted again is kept as a
//! [`Snapshot`].

use std::ops::Range;

use grid::Point;
use life_engine::recurrence::{Samples, Shifts};
use life_engine::{Settings, Universe, Work};
use life_pattern::{Cells, Error, Pattern, living};
use num_bigint::BigUint;

use super::meter::{Meter, Reservation};

/// An engine always gets one part in so many of the memory, since reservations are for the worst case.
const LEAST_SHARE: u64 = 16;

/// What every part of an analysis is given.
pub struct Subject<'a> {
    pub start: Pattern,
    pub settings: Settings,
    /// The moves that count as a recurrence.
    pub shifts: Shifts,
    /// The most generations from the start in which a fate counts.
    pub limit: u64,
    pub meter: &'a Meter,
}

/// The cells at one time, with any marks.
pub struct Snapshot<'a> {
    pub cells: Cells,
    pub time: u64,
    _memory: Reservation<'a>,
}

/// The subject in a universe, which only goes forwards.
pub struct Runner<'a> {
    subject: &'a Subject<'a>,
    universe: Universe,
    pub time: u64,
}

impl<'a> Subject<'a> {
    pub fn new(start: Pattern, settings: Settings, limit: u64, meter: &'a Meter) -> Self {
        let shifts = Shifts::new(start.rule, &start.world);
        // Marks are still there only if some are walls, and those do not move.
        let shifts = if start.rule.unmarked().is_some() { shifts.in_place() } else { shifts };
        Self { start, settings, shifts, limit, meter }
    }

    pub fn snapshot(&self, cells: Cells, time: u64) -> Snapshot<'a> {
        Snapshot { _memory: self.meter.reserve(cells.bytes()), cells, time }
    }

    /// The snapshot of time 0, whose memory is reserved already.
    pub fn beginning(&self) -> Snapshot<'a> {
        Snapshot { cells: self.start.cells.clone(), time: 0, _memory: self.meter.reserve(0) }
    }

    pub fn run_from(&'a self, from: &Snapshot<'_>) -> Result<Runner<'a>, Error> {
        let mut pattern = self.start.clone();
        (pattern.cells, pattern.generation) = (from.cells.clone(), self.generation(from.time));
        let universe = Universe::new(pattern, self.settings)?;
        Ok(Runner { subject: self, universe, time: from.time })
    }

    /// What a snapshot has become by a time that is not before it.
    pub async fn later(&'a self, from: &Snapshot<'_>, time: u64) -> Result<Snapshot<'a>, Error> {
        self.run_from(from)?.go_to(time).await
    }

    /// The number that the pattern's file would give this time.
    pub fn generation(&self, time: u64) -> BigUint {
        &self.start.generation + time
    }

    /// The first time from this one whose generation is even.
    pub fn even_from(&self, time: u64) -> u64 {
        time + u64::from(self.generation(time).bit(0))
    }

    /// Notes the population at a time, unless that is past the limit.
    pub fn observe(&self, time: u64, population: BigUint) {
        if time <= self.limit.next_multiple_of(self.shifts.time_unit()) {
            self.meter.trend().add(time, population);
        }
    }

    /// The cells that live, without those that are only marked.
    pub fn living(&self, snapshot: &Snapshot<'_>) -> Cells {
        living(&snapshot.cells, self.start.rule)
    }

    /// How far the first living cells must move to be the second, if their world lets them.
    pub fn shift(&self, from: &Snapshot<'_>, to: &Snapshot<'_>) -> Option<Point> {
        self.shifts.between(&self.living(from), &self.living(to))?.to_point()
    }

    /// The error for a part of the analysis that has outgrown its memory.
    pub fn out_of_memory(&self) -> Error {
        Error::Memory(self.settings.max_memory)
    }
}

impl<'a> Runner<'a> {
    /// Goes towards a time that is not past, for about so much work at most.
    pub async fn go_towards(&mut self, time: u64, work: Work) -> Result<(), Error> {
        let Subject { start, settings, meter, .. } = self.subject;
        let (target, end) = (self.subject.generation(time), self.work().saturating_add(work));
        while self.time < time && self.work() < end {
            let (before, most) = (self.work(), settings.max_memory);
            self.universe.set_aside(meter.reserved().min(most - most / LEAST_SHARE));
            let outcome = self.universe.advance_to(&target, meter.slice());
            self.time =
                u64::try_from(self.universe.generation() - &start.generation).unwrap_or(time);
            outcome?;
            meter.spend(self.work() - before).await;
        }
        Ok(())
    }

    /// Goes on to a time that is not past.
    pub async fn go_to(&mut self, time: u64) -> Result<Snapshot<'a>, Error> {
        self.go_towards(time, Work::MAX).await?;
        let now = self.snapshot();
        self.subject.meter.spend(Samples::work(&now.cells)).await;
        Ok(now)
    }

    pub fn snapshot(&self) -> Snapshot<'a> {
        self.subject.snapshot(self.universe.cells(), self.time)
    }

    /// Goes on for so many generations, and says whether the cells recur.
    pub async fn recurs_after(&mut self, generations: u64) -> Result<bool, Error> {
        let before = self.go_to(self.time).await?;
        let after = self.go_to(self.time + generations).await?;
        Ok(self.subject.shift(&before, &after).is_some())
    }

    /// The work that went into generations, and not into looking at them.
    pub fn work(&self) -> Work {
        self.universe.work()
    }
}

/// The time to try next in a binary search of the times that are `left`, of those from `first` on. The
/// answer is mostly near the first, so the steps begin short and double.
pub fn next_guess(first: u64, left: &Range<u64>) -> Option<u64> {
    (!left.is_empty()).then(|| left.start.midpoint(left.end).min(2 * left.start - first))
}

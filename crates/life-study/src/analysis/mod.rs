//! Runs a pattern until it is proved what becomes of it.
//!
//! Two searches take turns:
//!
//! | Search | Proves that the pattern | Works in |
//! |---|---|---|
//! | `recurrence` | Dies, or recurs as a whole | Every rule and world |
//! | `settling` | Settles into objects that part, grows steadily, or is a collection of oscillators and ships | Two states and range 1, on the plane |
//!
//! Both give proofs, so the fate is the same whichever finishes first. `race` runs them, `subject` gets them the
//! cells of any generation, and `meter` shares out the work and the memory. Where neither has a proof,
//! `trend` says what the population seems to do.

mod ash;
mod collection;
mod facts;
mod families;
mod fate;
mod lifespan;
mod meter;
mod parts;
mod paths;
mod populations;
mod primes;
mod proof;
mod race;
mod recurrence;
mod runs;
mod settling;
mod stretch;
mod subject;
mod trend;
mod verdict;

use std::fmt;
use std::pin::Pin;
use std::sync::Arc;
use std::task::Poll;

use life_engine::recurrence::Fingerprint;
use life_engine::{Settings, Universe, Work};
use life_pattern::{Cells, Error, Pattern};

pub use ash::{Objects, listed, merged};
pub use facts::{Extremes, Facts, Size};
pub use fate::Fate;
use meter::{Meter, poll};
use race::analyse;
use subject::Subject;
pub use trend::Apparent;

/// No search goes further, so that sums of times fit in 64 bits.
const MAX_GENERATIONS: u64 = 1 << 58;
/// The most work in one search's turn.
const TURN: Work = 2_000_000;
/// The work after which enough has been seen to say what the population seems to do: a second or so.
const FIRST_LOOK: Work = 750_000_000;

type Outcome = Result<(Fate, Facts), Error>;

/// The search for a pattern's [`Fate`].
pub struct Analysis {
    meter: Arc<Meter>,
    limit: u64,
    max_work: Work,
    state: State,
}

enum State {
    Running(Pin<Box<dyn Future<Output = Outcome> + Send + Sync>>),
    Ended(Box<(Fate, Facts)>),
    /// An error was returned.
    Failed,
}

impl Analysis {
    /// The work that the program allows a search, unless it is given a limit: about twenty seconds.
    pub const DEFAULT_WORK: Work = 20_000_000_000;

    /// A search of at most `max_generations`. In a History or a Super rule it is about the living
    /// cells, since a ship would leave a trail that never recurs.
    ///
    /// # Errors
    /// As for [`Universe::new`].
    pub fn new(pattern: Pattern, settings: Settings, max_generations: u64) -> Result<Self, Error> {
        Self::with_limits(pattern, settings, max_generations, Work::MAX, Cells::fingerprint)
    }

    /// A search that gives up after about `max_work`, however many generations it has leapt. It gives up after
    /// a second or so on a pattern that has long [grown quadratically](Apparent::Quadratic) on the plane.
    ///
    /// # Errors
    /// As for [`Universe::new`].
    pub fn with_max_work(
        pattern: Pattern,
        settings: Settings,
        max_work: Work,
    ) -> Result<Self, Error> {
        Self::with_limits(pattern, settings, u64::MAX, max_work, Cells::fingerprint)
    }

    fn with_limits(
        pattern: Pattern,
        settings: Settings,
        max_generations: u64,
        max_work: Work,
        fingerprint: Fingerprint,
    ) -> Result<Self, Error> {
        let start = Universe::new(pattern.without_marks().unwrap_or(pattern), settings)?.pattern();
        let (meter, limit) = (Arc::<Meter>::default(), max_generations.min(MAX_GENERATIONS));
        let shared = Arc::clone(&meter);
        let future = async move {
            analyse(&Subject::new(start, settings, limit, &shared), max_work, fingerprint).await
        };
        Ok(Self { meter, limit, max_work, state: State::Running(Box::pin(future)) })
    }

    /// How many generations have been run or leapt.
    pub fn generations(&self) -> u64 {
        self.meter.trend().latest.0.min(self.limit)
    }

    /// The work so far.
    pub fn work(&self) -> Work {
        self.meter.work()
    }

    /// How much of its limit the search has used, from 0 to 1.
    pub fn share_of_limit(&self) -> f64 {
        let share = |used: u64, limit: u64| used as f64 / limit.max(1) as f64;
        share(self.generations(), self.limit).max(share(self.work(), self.max_work)).min(1.0)
    }

    /// What the population seems to do, once the search has gone on for a second or so. It is no proof.
    pub fn apparent(&self) -> Option<Apparent> {
        self.meter.trend().apparent().filter(|_| self.work() >= FIRST_LOOK)
    }

    /// What else is known, once the fate is.
    pub fn facts(&self) -> Option<&Facts> {
        if let State::Ended(ended) = &self.state { Some(&ended.1) } else { None }
    }

    /// Searches for about `budget`, and returns the fate once the search is over. If the memory runs out
    /// the fate is [`Fate::Unknown`], and [`Facts::is_out_of_memory`] is set.
    ///
    /// # Errors
    /// If the pattern grows past a fixed limit of the engines. The fate is then unknown.
    pub fn advance(&mut self, budget: Work) -> Result<Option<Fate>, Error> {
        let end = self.work().saturating_add(budget.max(1));
        self.meter.set_slice(budget.min(TURN));
        loop {
            let future = match &mut self.state {
                State::Running(_) if self.meter.work() >= end => return Ok(None),
                State::Running(future) => future,
                State::Ended(ended) => return Ok(Some(ended.0.clone())),
                State::Failed => {
                    return Ok(Some(Fate::Unknown { generations: self.generations() }));
                }
            };
            if let Poll::Ready(outcome) = poll(future.as_mut()) {
                // The future has ended, and must not be polled again even after an error.
                self.state = State::Failed;
                self.state = State::Ended(Box::new(outcome?));
            }
        }
    }
}

impl fmt::Debug for Analysis {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Analysis").field("meter", &self.meter).finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_fate_is_right_even_if_all_fingerprints_collide() {
        for (cells, expected) in [
            ("bo$2bo$3o!", "spaceship, period 4, c/4 diagonal"),
            ("3o$bo!", "oscillator, period 2, from generation 9"),
            ("10o!", "oscillator, period 15, from generation 2"),
        ] {
            let pattern = cells.parse().unwrap();
            let mut analysis =
                Analysis::with_limits(pattern, Settings::default(), 99, Work::MAX, |_, _| 0)
                    .unwrap();
            assert_eq!(analysis.advance(Work::MAX).unwrap().unwrap().to_string(), expected);
        }
    }
}

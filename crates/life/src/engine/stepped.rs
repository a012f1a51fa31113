//! Drives an engine that goes a few generations at a time, and jumps ahead once it finds a cycle.
//!
//! The search is Brent's: mark a state, compare each later one with it, and move the mark after
//! waiting twice as long each time. It compares cells, not hashes, and mostly fails on the first.

use num_bigint::BigUint;

use crate::{Cells, Error};

/// An engine that goes a few generations at a time.
pub trait Stepper: Send + Sync {
    /// The most generations in a step.
    fn stride(&self) -> u64;

    /// Takes one step, and returns its work. After an error nothing has changed.
    fn step(&mut self, generations: u64) -> Result<u64, Error>;

    fn cells(&self) -> Cells;

    /// Remembers the present state, if there is memory for it.
    fn mark(&mut self);

    /// True only if the state recurs after as many whole strides as were taken since the mark.
    fn is_at_mark(&self) -> bool;
}

pub struct Stepped {
    engine: Box<dyn Stepper>,
    search: Search,
}

enum Search {
    Looking {
        is_marked: bool,
        waited: u64,
        patience: u64,
    },
    /// The state recurs after this many generations, and perhaps sooner.
    Found(u64),
}

/// A short run never pays for a mark.
const FRESH: Search = Search::Looking { is_marked: false, waited: 0, patience: 1024 };

impl Stepped {
    pub fn new(engine: impl Stepper + 'static) -> Self {
        Self { engine: Box::new(engine), search: FRESH }
    }

    pub fn cells(&self) -> Cells {
        self.engine.cells()
    }

    pub fn advance(
        &mut self,
        generation: &mut BigUint,
        target: &BigUint,
        budget: u64,
    ) -> Result<u64, Error> {
        if let Search::Found(period) = self.search {
            *generation = target - (target - &*generation) % period;
        }
        let (stride, mut work) = (self.engine.stride(), 0);
        // A short step wakes every tile, so it comes first, before the pattern has grown.
        if let Ok(short @ 1..) = u64::try_from((target - &*generation) % stride) {
            work += self.engine.step(short)?;
            *generation += short;
            if let Search::Looking { .. } = self.search {
                self.search = FRESH;
            }
        }
        // A whole stride follows whatever the budget, or the short step would pass for the pace.
        let mut left = u64::try_from(target - &*generation).unwrap_or(u64::MAX);
        while left > 0 {
            work += self.engine.step(stride)?;
            *generation += stride;
            left -= stride;
            if self.finds_cycle(left) || work >= budget {
                break;
            }
        }
        Ok(work)
    }

    fn finds_cycle(&mut self, left: u64) -> bool {
        let Search::Looking { is_marked, waited, patience } = &mut self.search else {
            return false;
        };
        *waited += self.engine.stride();
        if *is_marked && self.engine.is_at_mark() {
            self.search = Search::Found(*waited);
            return true;
        } else if *waited >= *patience && left > *patience {
            self.engine.mark();
            (*is_marked, *waited, *patience) = (true, 0, 2 * *patience);
        }
        false
    }
}

//! Drives an engine that goes a few generations at a time, and jumps ahead once it finds a cycle.
//!
//! The search for a cycle is Brent's algorithm: save a state, compare each later state with it, and
//! save a new one after waiting twice as long each time. It compares cells, not hashes, so it is
//! never wrong. A comparison is still cheap, because it nearly always fails on the first cells.

use grid::Work;
use life_pattern::Error;
use num_bigint::BigUint;

use crate::backend::Backend;

/// An engine that goes a few generations at a time.
pub trait Stepper: Backend {
    /// The most generations in a step.
    fn stride(&self) -> u64;

    /// Whether the steps from even and from odd generations differ.
    fn alternates(&self) -> bool;

    /// Takes one step from an odd or an even generation, and returns its work. After an error
    /// nothing has changed.
    fn step(&mut self, is_odd: bool, generations: u64) -> Result<Work, Error>;

    /// Remembers the present state, if there is memory for it.
    fn save_state(&mut self);

    /// True only if the cells recur after as many whole strides as were taken since they were saved.
    fn is_at_saved_state(&self) -> bool;

    /// Where [`advance`] keeps its search from one call to the next.
    fn cycle_search(&mut self) -> &mut CycleSearch;
}

#[derive(Clone, Copy)]
pub enum CycleSearch {
    Looking {
        has_saved: bool,
        /// The generations since the state was saved, and after how many to save it again.
        waited: u64,
        interval: u64,
    },
    /// The state recurs after this many generations, and perhaps sooner.
    Found(u64),
}

impl CycleSearch {
    /// The first state is saved only after a while, so that a short run never pays for a copy.
    pub const NEW: Self = Self::Looking { has_saved: false, waited: 0, interval: 1024 };
}

/// [`Backend::advance`] for an engine that steps.
pub fn advance(
    engine: &mut dyn Stepper,
    generation: &mut BigUint,
    target: &BigUint,
    budget: Work,
) -> Result<Work, Error> {
    if let CycleSearch::Found(period) = *engine.cycle_search() {
        *generation = target - (target - &*generation) % period;
    }
    let (stride, mut work) = (engine.stride(), 0);
    // A short step wakes every tile, so it comes first, before the pattern has grown.
    if let Ok(short @ 1..) = u64::try_from((target - &*generation) % stride) {
        work += engine.step(generation.bit(0), short)?;
        *generation += short;
        if let search @ CycleSearch::Looking { .. } = engine.cycle_search() {
            *search = CycleSearch::NEW;
        }
    }
    // One whole stride follows whatever the budget. Otherwise `auto` would estimate the cost of a
    // generation from the short step alone.
    let mut remaining = u64::try_from(target - &*generation).unwrap_or(u64::MAX);
    while remaining > 0 {
        work += engine.step(generation.bit(0), stride)?;
        *generation += stride;
        remaining -= stride;
        if finds_cycle(engine, remaining) || work >= budget {
            break;
        }
    }
    Ok(work)
}

/// Takes the search one stride further, and says whether that ended it.
fn finds_cycle(engine: &mut dyn Stepper, remaining: u64) -> bool {
    let CycleSearch::Looking { has_saved, waited, interval } = *engine.cycle_search() else {
        return false;
    };
    let waited = waited + engine.stride();
    // Under rules that take turns, the same cells have the same future only after an even time.
    let is_in_phase = waited.is_multiple_of(2) || !engine.alternates();
    let is_found = has_saved && is_in_phase && engine.is_at_saved_state();
    *engine.cycle_search() = if is_found {
        CycleSearch::Found(waited)
    } else if waited >= interval && remaining > interval {
        engine.save_state();
        CycleSearch::Looking { has_saved: true, waited: 0, interval: 2 * interval }
    } else {
        CycleSearch::Looking { has_saved, waited, interval }
    };
    is_found
}

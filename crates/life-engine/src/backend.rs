//! The traits through which the engines are driven.
//!
//! A `Universe` knows only [`Backend`]. HashLife and StreamLife implement that themselves.
//! The other engines implement the simpler [`Stepper`], which `stepping` turns into a backend.

use life_pattern::{Cells, Engine, Error};
use num_bigint::BigUint;

use crate::hashlife;
use crate::setup::{HAS_STREAMLIFE, Setup};
use crate::stepping::Stepping;

/// An amount of computation, in units of about a nanosecond on a current core.
///
/// Every long computation takes a budget of it, and returns when that is spent. Work is counted
/// and never timed, so on one thread, where a computation pauses does not depend on the machine.
pub type Work = u64;

/// An engine with a pattern in it.
///
/// It is loaded with [`Cells`] and gives [`Cells`] out, and between the two stores them as it likes. The
/// work that it counts follows from the pattern and the memory, and not from the clock or the SIMD
/// level. With threads it can differ from run to run.
pub trait Backend: Send + Sync {
    /// Moves `generation` towards `target`, which lies ahead, for about `budget` at most. Returns
    /// the work done. After an error the cells are still those of `generation`.
    fn advance(
        &mut self,
        generation: &mut BigUint,
        target: &BigUint,
        budget: Work,
    ) -> Result<Work, Error>;

    /// The engine that holds the cells, which is never [`Engine::Auto`].
    fn engine(&self) -> Engine;

    /// The live cells.
    fn cells(&self) -> Cells;

    /// How many cells live. This is cheaper than [`Backend::cells`], since it builds no tree.
    fn population(&self) -> BigUint;

    /// The memory in use.
    fn bytes(&self) -> u64;

    /// Changes the most memory that it may take from now on.
    fn limit_memory(&mut self, bytes: u64);
}

/// Puts cells into an engine, which is not [`Engine::Auto`].
pub fn load(engine: Engine, cells: &Cells, setup: &Setup) -> Result<Box<dyn Backend>, Error> {
    match engine {
        Engine::HashLife => hashlife::load(cells, setup),
        Engine::StreamLife if HAS_STREAMLIFE => hashlife::load_streamlife(cells, setup),
        _ => Ok(Box::new(Stepping::load(engine, cells, setup)?)),
    }
}

/// An engine that goes a few generations at a time.
pub trait Stepper: Send + Sync {
    /// The most generations in the next step.
    fn stride(&self) -> u64;

    /// Takes one step from an odd or an even generation, and returns its work. After an error
    /// nothing has changed.
    fn step(&mut self, is_odd: bool, generations: u64) -> Result<Work, Error>;

    /// Remembers the present state, if there is memory for it.
    fn save_state(&mut self);

    /// Whether the cells are back at the saved state. It may miss that, but is never wrongly true. An engine in
    /// which nothing changes any more may say so without comparing.
    fn is_at_saved_state(&self) -> bool;

    /// The live cells.
    fn cells(&self) -> Cells;

    /// How many cells live.
    fn population(&self) -> BigUint;

    /// The memory in use, with room for a copy of the cells.
    fn bytes(&self) -> u64;

    /// Changes the most memory that later steps may take.
    fn limit_memory(&mut self, bytes: u64);
}

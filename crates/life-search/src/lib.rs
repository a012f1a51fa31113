//! Searches for patterns: parents, still lifes, oscillators and ships. Users reach this crate through `life`.
//!
//! Every question becomes a series of *problems*. A problem is a set of cells in space and time, each known,
//! free or tied to another, with one constraint for each step of the rule. Two methods solve them:
//!
//! | Method | For | Its idea |
//! |---|---|---|
//! | `backtrack` | Boxes, and narrow problems | Fill in the rows in order, deduce what the rule forces, and remember the dead ends |
//! | `sat` | Parents and templates | Minimise the rule's clauses, and hand them to a SAT solver |
//!
//! [`Parents`] and [`Periodic`] are the questions, and a [`Search`] answers one, a budget at a time. This crate
//! knows a rule only as a table, and a world only as a function.

mod automaton;
mod backtrack;
mod parents;
mod periodic;
mod problem;
mod sat;
mod search;
mod symmetry;
#[cfg(test)]
mod tests;

pub use automaton::Automaton;
pub use parents::{Parents, Space};
pub use periodic::{Periodic, Region};
pub use sat::{Cnf, Reply, Solver};
pub use search::{Conclusion, Goal, Resources, Search};
pub use symmetry::Symmetry;

/// Counted effort. A unit is about a nanosecond.
pub type Work = u64;

/// Why a search cannot start, or cannot go on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Error {
    /// The question contradicts itself, for this reason.
    Question(String),
    /// The problem has more than [`MAX_CELLS`] cells.
    TooLarge,
    /// The search needs more than [`Resources::max_memory`].
    Memory,
    /// An external solver failed, for this reason.
    Solver(String),
}

/// The most cells in a problem, over all its generations.
pub const MAX_CELLS: u64 = 1 << 21;

/// Works on all the parts at once. The first is done on the caller's thread, so one part needs no threads.
fn in_parallel<T: Send>(parts: &mut [T], work: impl Fn(&mut T) + Sync) {
    let Some((own, others)) = parts.split_first_mut() else { return };
    std::thread::scope(|scope| {
        for part in others {
            scope.spawn(|| work(part));
        }
        work(own);
    });
}

//! Finding the bug in somebody's own solution, from its answer or from the grids that it prints.
//!
//! [`mistakes`] is the table of what people get wrong, and [`replay`] runs a grid as a solution
//! with such a mistake would. [`explain`] looks for the replays that end in a given answer, and
//! [`check`] for those that pass through given grids. [`testing`] has inputs to run a solution on.

mod check;
mod explain;
mod mistakes;
mod replay;
pub mod testing;

pub use check::{Check, Mismatch, check};
pub use explain::{Explanation, Question, explain};

use text::{Error, plural};

/// Within this many steps, a wrong answer or grid is recognised as the right one of another step.
const NEAR_STEPS: u64 = 1000;

fn out_of_steps(sought: &str, max_steps: u64) -> Error {
    Error::limit(format!(
        "{sought} was not found within the limit of {}",
        plural(max_steps, "step")
    ))
}

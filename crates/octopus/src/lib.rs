//! Dumbo Octopus (Advent of Code 2021, day 11), on a grid of any size.
//!
//! Each step adds 1 to every level. A level above 9 flashes, at most once a step, and adds 1 to its
//! eight neighbours, which may flash in turn. Those that flashed end the step at 0.
//!
//! ```
//! use octopus::Outcome;
//!
//! let cave = octopus::parse(octopus::EXAMPLE)?;
//! assert_eq!(octopus::part1(&cave, 100), Some(1656));
//! assert_eq!(octopus::part2(&cave), Outcome::Synchronised(195));
//!
//! let second = cave.steps().nth(1).unwrap();
//! assert_eq!(second.flashes, 35);
//! # Ok::<(), octopus::InputError>(())
//! ```
//!
//! A [`Cave`] is read by [`parse`], or made from a grid by [`Cave::new`].
//!
//! [`Cave::steps`] follows the rule to the letter, and shows every wave of flashes. A [`Solver`]
//! needs only to know who flashes, which it works out for whole vectors of cells at once. Every
//! grid repeats in the end, so it leaps over whole cycles, and can prove that the answer is "never".
//!
//! [`explain`] and [`check`] find the bug in another solution, from its answer or its grids.
//! [`testing`] has inputs on which to run one.
//!
//! The default feature `cli` builds the program. A library user turns it off.

mod cave;
mod diagnosis;
mod engine;
mod generate;
mod scene;
mod solver;
mod steps;

pub use grid::{Edges, Grid, Point, Rect};
pub use show;
pub use text::{Error as InputError, ErrorKind as InputErrorKind, Mistake, Note};

pub use cave::{Cave, MAX_CELLS, parse};
pub use diagnosis::{Check, Explanation, Mismatch, Question, check, explain, testing};
pub use generate::generate;
pub use scene::Scene;
pub use solver::{Answer, Cycle, Outcome, Solver};
pub use steps::{Step, Steps};

/// The puzzle's own example.
pub const EXAMPLE: &str = include_str!("example.txt");

/// The flashes in so many steps, unless that takes more than [`Cave::step_limit`] to find out.
pub fn part1(cave: &Cave, steps: u64) -> Option<u128> {
    Solver::new(cave).part1(steps).finish().flashes
}

/// The levels after so many steps, unless that takes more than [`Cave::step_limit`] to find out.
pub fn levels_after(cave: &Cave, steps: u64) -> Option<Grid<u8>> {
    let mut solver = Solver::new(cave).part1(steps);
    solver.run_to_end().flashes.map(|_| solver.levels())
}

/// Whether and when all flash together, as far as [`Cave::step_limit`] steps can tell.
pub fn part2(cave: &Cave) -> Outcome {
    Solver::new(cave).part2().finish().outcome
}

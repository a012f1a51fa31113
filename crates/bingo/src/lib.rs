//! Giant Squid bingo (Advent of Code 2021, day 4), with boards of any size and number.
//!
//! Numbers are drawn in order and marked on every board. A board wins once, with a full row or
//! column, and scores the sum of its unmarked numbers times the number just drawn.
//!
//! ```
//! let game = bingo::parse(bingo::EXAMPLE)?;
//! assert_eq!(bingo::part1(&game), Some(4512));
//! assert_eq!(bingo::part2(&game), Some(1924));
//!
//! let step = game.steps().find(|step| !step.wins.is_empty()).unwrap();
//! assert_eq!((step.turn, step.number, step.wins[0].board), (12, 24, 3));
//! # Ok::<(), bingo::InputError>(())
//! ```
//!
//! A [`Game`] is read by [`parse()`], or made from numbers by [`Game::new`].
//!
//! The game is never played. Replace each number by the turn that draws it: a line is full at its
//! greatest turn, and a board wins at the least of those. That leaves reading the numbers as most
//! of the work, and they are read a vector at a time.
//!
//! [`explain()`] finds the bug in another solution from its score. [`testing`] has inputs on which
//! to run one.
//!
//! Boards and turns count from 1, everywhere.
//!
//! The default feature `cli` builds the program. A library user turns it off.

mod explain;
mod game;
mod generate;
mod parse;
mod scene;
mod steps;
mod summary;
mod turns;

pub use grid::{Edges, Grid, Point, Rect};
pub use show;
pub use text::{Error as InputError, ErrorKind as InputErrorKind, Note};

pub use explain::{EXPLAIN_BUDGET, Explanation, Mistake, Part, explain, testing};
pub use game::{Board, Game, MAX_DRAWS, Win};
pub use generate::{MAX_GENERATED, MAX_GENERATED_BOARD, generate};
pub use parse::{parse, parse_with_progress, summarise};
pub use scene::Scene;
pub use steps::{Step, Steps};
pub use summary::Summary;

/// The puzzle's own example.
pub const EXAMPLE: &str = include_str!("example.txt");

/// The score of the first board to win, if any does.
pub fn part1(game: &Game) -> Option<u128> {
    game.first().map(Win::score)
}

/// The score of the last board to win, if any does.
pub fn part2(game: &Game) -> Option<u128> {
    game.last().map(Win::score)
}

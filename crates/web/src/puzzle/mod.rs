//! The puzzles: one tab that serves both, and what each brings to it.

mod bingo;
mod octopus;
mod solution;
mod tab;

pub use self::bingo::Bingo;
pub use self::octopus::Octopus;
pub use self::tab::PuzzleTab;

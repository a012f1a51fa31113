//! The rules of Life and its kin. Users reach this crate through `life`.
//!
//! A rule of two states and range 1 is a [`Table`] of 512 entries, one for each way to fill a cell
//! and its eight neighbours. A [`Rule`] is such a table, with the notation that it was read from. It
//! is [`Compiled`] once, to the simplest form that an engine can run. So engines know no notation,
//! and this crate knows no cells, worlds or SIMD.
//!
//! Each notation is a file in `notation`.

mod compiled;
mod names;
mod network;
mod notation;
mod rule;
mod table;

pub use compiled::{Compiled, Counts, Form};
pub use network::{Gate, Network};
pub use rule::{GridSuffix, Rule};
pub use table::Table;

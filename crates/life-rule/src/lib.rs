//! The rules of Life and its kin. Users reach this crate through `life`.
//!
//! A [`Rule`] is read from any of its notations, and is [`Compiled`] once to the form that an engine
//! runs. So engines know no notation, and this crate knows no cells, worlds or SIMD.

mod compiled;
mod rule;

pub use compiled::{Compiled, Counts};
pub use rule::{GridSuffix, Rule};

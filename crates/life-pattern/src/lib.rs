//! Cells, worlds and pattern files. Users reach this crate through `life`.
//!
//! A [`Pattern`] is [`Cells`] with a rule and a [`World`]. Nothing here runs a rule. The public
//! modules are what the layers above need besides, and are no part of `life`'s API.

pub mod bits;
pub mod cells;
mod engine_name;
mod error;
mod format;
mod pattern;
pub mod prefetch;
pub mod script;
mod soup;
pub mod table;
pub mod world;

use life_rule::Rule;
use text::Error as InputError;

pub use cells::{Bounds, Cells, Position, Turn};
pub use engine_name::Engine;
pub use error::Error;
pub use format::{Format, ReadOptions, read_rule};
pub use pattern::{Pattern, living};
pub use script::Label;
pub use world::{Shape, World, WorldChoice};

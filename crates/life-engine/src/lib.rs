//! The engines that run a pattern, and [`Universe`], which chooses between them. Users reach this
//! crate through `life`.
//!
//! The `kernel` turns a rule into a circuit of logic gates, which steps a whole SIMD vector of cells
//! at once. Three engines lay cells out for that circuit, each in the way that suits one kind of
//! pattern:
//!
//! | Engine | Keeps | Suits |
//! |---|---|---|
//! | `dense` | Every cell of a finite world, as a bitmap | A world that is busy everywhere |
//! | `tiles` | The occupied squares, of which it runs those that changed | Chaos, and vast worlds |
//! | `hashlife` | Each distinct square once, with its future | Patterns that repeat themselves |
//!
//! A rule of more states, or of a larger range, needs a byte for each cell. Its kernels are in `states`,
//! `byte_tiles` stands in for `tiles`, and `hashlife` has a second kind of leaf.
//!
//! Each implements a trait in `backend`, and `auto` picks the cheapest as a run goes on. `stepping` drives
//! those that go step by step, and skips whole periods once it has found a [`recurrence`]. To add an
//! engine, add its module, say in `setup` what it can run, and load it in `backend`.
//!
//! The [`Arena`] stands apart: it serves a census, which runs many small soups, and an analysis,
//! which needs the population of every generation. So does a [`Rack`], which runs a batch of small boards at once.

mod arena;
mod auto;
mod backend;
mod byte_tiles;
mod dense;
mod hashlife;
mod kernel;
mod lanes;
mod last_rule;
mod pool;
mod rack;
pub mod recurrence;
mod settings;
mod setup;
mod simd;
mod states;
mod stepping;
mod tile_index;
mod tiles;
mod universe;

pub use arena::{Arena, Trace};
pub use backend::Work;
pub use rack::{Rack, RackPlan};
pub use settings::Settings;
pub use simd::Simd;
pub use tiles::{Counter, Turnover};
pub use universe::Universe;

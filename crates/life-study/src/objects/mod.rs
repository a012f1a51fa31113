//! Still lifes, oscillators and ships: how to tell them apart, and what to call them.
//!
//! An object is small, and its name is worked out once and then remembered. So here cells are plain
//! sorted lists, which are stepped one cell at a time.

mod apgcode;
mod cycle;
mod envelope;
mod find;
mod input;
mod names;
mod object;
mod orientation;
mod pieces;
mod shapes;
mod split;
mod stepper;
mod survey;
mod track;
mod union_find;

pub use apgcode::apgcode;
pub use cycle::{Cycle, bounds};
pub use envelope::{Envelope, Reach, last_cell, live_cells};
pub use find::{Finder, Match, Matches};
pub use input::{small_cells, two_states};
pub use names::{name, named_objects};
pub use object::Object;
pub use pieces::Pieces;
pub use shapes::{Member, ShapeId, Shapes};
pub use stepper::{ListStepper, shift};
pub use survey::{Sighting, Survey};
pub use track::{Body, Track, cells_at, pairs, population_at};
pub use union_find::UnionFind;

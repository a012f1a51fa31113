//! Cells, and all that a file says about them.

mod convert;
mod edit;
mod marks;
mod place;

use num_bigint::BigUint;

use crate::script::Anchor;
use crate::{Cells, Rule, World};
pub use marks::living;
pub(crate) use place::Extent;

/// A state of Life: what a file holds, and what a `Universe` runs.
///
/// [`Pattern::read`] makes one from a file's text, and [`Format::write`](crate::Format::write)
/// saves one. The default is an empty plane.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Pattern {
    /// The cells that are not in state 0.
    pub cells: Cells,
    /// How they change.
    pub rule: Rule,
    /// Where they live.
    pub world: World,
    /// The number of this generation.
    pub generation: BigUint,
    /// The pattern's name. Like the author and the comments, it is the file's own text, unchecked.
    pub name: Option<String>,
    /// Who found it.
    pub author: Option<String>,
    /// The lines of comment. They may hold a LifeViewer script, with [labels](Pattern::labels).
    pub comments: Vec<String>,
    /// What the script's numbers count from, if that may no longer be the pattern as it is.
    pub(crate) anchor: Option<Box<Anchor>>,
}

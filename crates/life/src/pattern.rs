//! Cells, and all that a file says about them.

use num_bigint::BigUint;
use text::Note;

use crate::{Cells, InputError, Rule, World};

/// A state of Life: what a file holds, and what a [`Universe`](crate::Universe) runs.
///
/// [`Pattern::read`] makes one from a file's text, and [`Format::write`](crate::Format::write)
/// saves one. The default is an empty plane.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Pattern {
    /// The cells that live.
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
    /// The lines of comment.
    pub comments: Vec<String>,
}

impl Pattern {
    /// Puts the cells into another world: where they are if they fit there, or else in its middle.
    /// Cells outside a shape are dropped, and the note counts them.
    ///
    /// # Errors
    /// If they are too large for the world. Nothing has then changed.
    pub fn move_to(&mut self, world: World) -> Result<Option<Note>, InputError> {
        let fits = self.cells.bounds().is_none_or(|bounds| world.holds(&bounds));
        let mut cells = if fits { self.cells.clone() } else { world.centre(&self.cells, None)? };
        let note = world.confine(&mut cells)?;
        (self.cells, self.world) = (cells, world);
        Ok(note)
    }
}

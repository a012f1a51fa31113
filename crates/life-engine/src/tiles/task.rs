//! What a step is asked to do to one tile, and what it reports back.

use life_pattern::table::{EMPTY, Id};

use super::tile::{RowSets, Rows};

/// The rows of a tile that may change.
#[derive(Clone, Copy, Debug)]
pub struct Task {
    pub id: Id,
    pub top: u8,
    /// An even number.
    pub height: u8,
}

/// What a step did to a tile. It is stored only once every tile has read its neighbours' old cells.
#[derive(Clone)]
#[repr(C, align(64))]
pub struct Update {
    /// The new cells in the task's rows, from the first of them on.
    pub rows: Rows,
    /// The rows that were worked out, which may be more than were asked for.
    pub task: Task,
    /// Those of them that changed, and those that hold live cells.
    pub changed: RowSets,
    pub live: RowSets,
}

impl Update {
    pub const NONE: Self = Self {
        rows: [0; _],
        task: Task { id: EMPTY, top: 0, height: 0 },
        changed: [0; 3],
        live: [0; 3],
    };
}

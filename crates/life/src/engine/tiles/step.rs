//! One step of the tiles that are awake.

use fearless_simd::prelude::*;

use super::batch::Batch;
use super::map::Map;
use super::tile::{RowSets, Rows};
use crate::kernel::{Circuit, Job};
use crate::table::{EMPTY, Id};

/// The rows of a tile that may change.
#[derive(Clone, Copy, Debug)]
pub struct Task {
    pub id: Id,
    pub top: u8,
    /// An even number.
    pub height: u8,
}

/// What a step did to a tile, held back until every tile has seen its neighbours' old cells.
#[derive(Clone)]
#[repr(C, align(64))]
pub struct Change {
    /// The new cells in the task's rows, from the first of them on.
    pub rows: Rows,
    /// The rows that were worked out, which may be more than were asked for.
    pub task: Task,
    /// Those of them that changed, and those that hold live cells.
    pub changed: RowSets,
    pub live: RowSets,
}

impl Change {
    pub const NONE: Self = Self {
        rows: [0; _],
        task: Task { id: EMPTY, top: 0, height: 0 },
        changed: [0; 3],
        live: [0; 3],
    };
}

/// A step of the given tasks, which are sorted with the tallest first.
pub struct Step<'a> {
    pub map: &'a Map,
    pub tasks: &'a [Task],
    pub generations: usize,
    /// One for each task, to be filled in.
    pub changes: &'a mut [Change],
}

impl<S: Simd> Job<S> for Step<'_> {
    #[inline(always)]
    fn run(self, simd: S, circuit: impl Circuit<S::u64s>) {
        let Self { map, tasks, generations, changes } = self;
        let mut batch = Batch::new(simd, generations);
        for (tasks, changes) in tasks.chunks(S::u64s::LEN).zip(changes.chunks_mut(S::u64s::LEN)) {
            batch.load(tasks, map);
            batch.run(&circuit);
            batch.report(tasks, changes);
        }
    }
}

//! One step of the tiles that are awake.

use fearless_simd::prelude::*;

use super::batch::Batch;
use super::map::Map;
use super::tile::{RowSets, SIDE};
use crate::engine::lanes::MOST_LANES;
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
    /// The cells that were born or died, and room for a vector that starts at their last row.
    pub flips: [u64; SIDE + MOST_LANES],
    pub id: Id,
    pub changed: RowSets,
    /// The rows that were worked out, and which of them now hold live cells.
    pub worked: u64,
    pub live: RowSets,
}

impl Change {
    pub const NONE: Self =
        Self { flips: [0; _], id: EMPTY, changed: [0; 3], worked: 0, live: [0; 3] };
}

/// A step of the given tasks, which are sorted with the tallest first.
pub struct Step<'a> {
    pub map: &'a mut Map,
    pub tasks: &'a [Task],
    pub generations: usize,
    /// One for each task, to be filled in. Their flips are clear before and after.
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
        for Change { id, flips, .. } in changes {
            let rows = map.rows[*id as usize].chunks_exact_mut(S::u64s::LEN);
            for (rows, flips) in rows.zip(flips.chunks_exact_mut(S::u64s::LEN)) {
                (S::u64s::from_slice(simd, rows) ^ S::u64s::from_slice(simd, flips))
                    .store_slice(rows);
                S::u64s::splat(simd, 0).store_slice(flips);
            }
        }
    }
}

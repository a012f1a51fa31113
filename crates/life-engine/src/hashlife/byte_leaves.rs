//! The leaves for more than two states: 4×4 cells, with a byte for each, in reading order.
//!
//! Such cells are slow to compute, and machines are made of few kinds of part. So it pays to remember
//! far smaller squares than for two states.

use std::sync::Arc;

use fearless_simd::{Level, dispatch};
use life_pattern::table::Id;
use life_pattern::{Cells, Error, Position};

use super::leaves::{self, Leaves};
use super::store::{Notes, Store, pack, unpack};
use crate::Work;
use crate::states::{Lookup, Window};

type Leaf = [u64; 2];

/// The cells that are computed in a base case of two generations.
const BASE_CELLS: u64 = 80;
/// The work to fetch and store its leaves.
const FETCH_WORK: Work = 400;

pub struct ByteLeaves {
    pub lookup: Arc<Lookup>,
    pub level: Level,
}

impl Leaves for ByteLeaves {
    type Leaf = Leaf;
    const LEVEL: usize = 2;

    fn import(
        cells: &Cells,
        store: &mut Store<Leaf, impl Notes>,
        max_bytes: u64,
    ) -> Result<Id, Error> {
        let tree = cells.state_tree(cells.corner(), cells.tree().height())?;
        let add_block = |store: &mut Store<Leaf, _>, index: usize| {
            let block = tree.block(index as Id);
            let row = |x: usize, y: usize| u32::from_le_bytes(block[y].as_chunks().0[x]);
            let leaf = |x, y| pack(std::array::from_fn(|line| row(x, 4 * y + line)));
            leaves::assemble(store, Self::BLOCK_HEIGHT, (0, 0), &leaf)
        };
        let blocks = (Self::BLOCK_HEIGHT, tree.block_count());
        store.import(blocks, add_block, &tree.levels, tree.root, max_bytes)
    }

    fn export(store: &Store<Leaf, impl Notes>, corner: &Position, root: (usize, Id)) -> Cells {
        let block = |id| {
            let mut block = [[0; 64]; 64];
            leaves::visit(store, (Self::BLOCK_HEIGHT, id), (0, 0), &mut |leaf, x, y| {
                for (row, word) in block[4 * y..].iter_mut().zip(unpack(leaf)) {
                    row.as_chunks_mut().0[x] = word.to_le_bytes();
                }
            });
            block
        };
        let children = |height, id| store[height + Self::BLOCK_HEIGHT].children(id);
        Cells::describe_states(corner, root, usize::MAX, children, block).expect("it has no limit")
    }

    fn population(leaf: Leaf) -> u32 {
        leaf.into_iter().flat_map(u64::to_le_bytes).map(|state| u32::from(state != 0)).sum()
    }

    fn advance(&self, squares: &[[Leaf; 4]], _: bool, generations: u32, middles: &mut [Leaf]) {
        let mut window = Window::default();
        window.reset(8, 8);
        dispatch!(self.level, simd => for (leaves, middle) in squares.iter().zip(middles) {
            let leaves = leaves.map(unpack);
            for (index, half_row) in window.cells.as_chunks_mut().0[..16].iter_mut().enumerate() {
                *half_row = leaves[index / 8 * 2 + index % 2][index / 2 % 4].to_le_bytes();
            }
            self.lookup.run(simd, &mut window, generations as usize);
            let row = |y: usize| window.cells[8 * (y + 2) + 2..].first_chunk().copied();
            *middle = pack(std::array::from_fn(|y| u32::from_le_bytes(row(y).unwrap_or_default())));
        });
    }

    fn work(&self) -> Work {
        FETCH_WORK + self.lookup.work(BASE_CELLS)
    }
}

//! Counts and bounds. Each costs the tree's nodes, not its cells.

use num_bigint::BigUint;

use super::{Block, Bounds, Cells, Position, Tree};
use crate::table::EMPTY;

impl Cells {
    /// How many cells live.
    pub fn population(&self) -> BigUint {
        // Big numbers only where 128 bits might not do.
        if self.tree.height() < 58 {
            let sum = |_, parts: [&u128; 4]| parts.into_iter().sum();
            self.tree.fold(|block| count(block).into(), sum).into()
        } else {
            self.tree.fold(|block| count(block).into(), |_, parts| parts.into_iter().sum())
        }
    }

    /// The least rectangle around the live cells, if there are any.
    pub fn bounds(&self) -> Option<Bounds> {
        if self.is_empty() {
            return None;
        }
        let columns = |block: &Block| block.iter().fold(0, |any, row| any | row);
        let rows =
            |block: &Block| block.iter().rfold(0, |any, &row| any << 1 | u64::from(row != 0));
        let tree = self.tree();
        let left = margin(tree, [[0, 2], [1, 3]], |block| columns(block).trailing_zeros());
        let right = margin(tree, [[1, 3], [0, 2]], |block| columns(block).leading_zeros());
        let top = margin(tree, [[0, 1], [2, 3]], |block| rows(block).trailing_zeros());
        let bottom = margin(tree, [[2, 3], [0, 1]], |block| rows(block).leading_zeros());
        let side = BigUint::from(64u8) << tree.height();
        Some(Bounds {
            width: &side - &left - right,
            height: side - &top - bottom,
            corner: &self.corner + &Position { x: left.into(), y: top.into() },
        })
    }

    /// How many squares of 64×64 hold live cells, counting shared ones each time.
    #[doc(hidden)]
    pub fn block_count(&self) -> u64 {
        let sum = |_, parts: [&u64; 4]| parts.into_iter().copied().fold(0, u64::saturating_add);
        self.tree.fold(|block| u64::from(block.iter().any(|&row| row != 0)), sum)
    }
}

pub(super) fn count(block: &Block) -> u32 {
    block.iter().map(|row| row.count_ones()).sum()
}

/// The distance from one edge of a tree to its nearest cell. `halves` names the two children on
/// that edge, then the other two. Only the nodes nearest the edge are followed down.
fn margin(tree: &Tree, halves: [[usize; 2]; 2], in_block: impl Fn(&Block) -> u32) -> BigUint {
    let mut distance = BigUint::ZERO;
    let mut nearest = vec![tree.root];
    for height in (1..=tree.height()).rev() {
        let half = |sides: [usize; 2]| -> Vec<_> {
            let children =
                nearest.iter().flat_map(|&id| sides.map(|side| tree.children(height, id)[side]));
            children.filter(|&child| child != EMPTY).collect()
        };
        let mut below = half(halves[0]);
        if below.is_empty() {
            below = half(halves[1]);
            distance.set_bit(height as u64 + 5, true);
        }
        below.sort_unstable();
        below.dedup();
        nearest = below;
    }
    distance + nearest.iter().map(|&id| in_block(&tree.blocks[id as usize])).min().unwrap_or(0)
}

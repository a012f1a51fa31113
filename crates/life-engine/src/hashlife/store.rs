//! Every square that HashLife has met, each kept once.
//!
//! A leaf has height 0, and a node of height `h` has a side of `16 << h`. Each height has a table
//! of its own, so numbers stay small and garbage is collected one height at a time.

use std::ops::{Index, IndexMut};

use life_pattern::cells::{BLANK, Quad, Tree, side_by_side};
use life_pattern::table::{EMPTY, Id, Table};
use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use super::leaf::{self, Leaf};

/// The height of a node as large as a block of [`Tree`].
pub const BLOCK_HEIGHT: usize = 2;

/// A node's middle, a quarter of its side in generations later, once that has been worked out.
#[derive(Clone, Copy, Debug, Default)]
pub struct Future(u32);

impl Future {
    #[inline(always)]
    pub fn of(id: Id) -> Self {
        Self(id + 1)
    }

    #[inline(always)]
    pub fn get(self) -> Option<Id> {
        self.0.checked_sub(1)
    }
}

/// Indexed by height, from 1 up.
#[derive(Default)]
pub struct Store {
    pub leaves: Table<Leaf>,
    levels: Vec<Table<Quad, Future>>,
}

impl Store {
    /// Makes room for nodes up to this height.
    pub fn grow_to(&mut self, height: usize) {
        while self.levels.len() < height {
            let mut level = Table::default();
            level[EMPTY] = Future::of(EMPTY);
            self.levels.push(level);
        }
    }

    pub fn bytes(&self) -> u64 {
        self.leaves.bytes() + self.levels.iter().map(Table::bytes).sum::<u64>()
    }

    /// Whether a table is near the end of its 32-bit numbers.
    pub fn is_running_out_of_ids(&self) -> bool {
        self.levels.iter().map(Table::len).chain([self.leaves.len()]).any(|count| count > 1 << 30)
    }

    /// The sixteen grandchildren of a node with these children, row by row.
    #[inline(always)]
    pub fn grandchildren(&self, height: usize, [nw, ne, sw, se]: Quad) -> [[Id; 4]; 4] {
        let level = &self[height - 1];
        side_by_side([level.key(nw), level.key(ne), level.key(sw), level.key(se)])
    }

    /// Takes in a tree, and returns its root, of height `tree.height() + BLOCK_HEIGHT`.
    pub fn import(&mut self, tree: &Tree) -> Id {
        self.grow_to(tree.height() + BLOCK_HEIGHT);
        let mut ids: Vec<Id> = Vec::with_capacity(tree.blocks.len());
        for block in &tree.blocks {
            let quarters = [(0, 0), (2, 0), (0, 2), (2, 2)].map(|(x, y)| {
                let places = [(x, y), (x + 1, y), (x, y + 1), (x + 1, y + 1)];
                let leaves = places.map(|(x, y)| self.leaves.intern(leaf::from_block(block, x, y)));
                self[1].intern(leaves)
            });
            ids.push(self[BLOCK_HEIGHT].intern(quarters));
        }
        for (height, level) in (BLOCK_HEIGHT + 1..).zip(&tree.levels) {
            ids = level
                .iter()
                .map(|quad| self[height].intern(quad.map(|child| ids[child as usize])))
                .collect();
        }
        ids[tree.root as usize]
    }

    /// The tree under a node whose height is at least [`BLOCK_HEIGHT`].
    pub fn export(&self, height: usize, root: Id) -> Tree {
        let block = |id| {
            let mut block = BLANK;
            for (y, leaves) in
                self.grandchildren(BLOCK_HEIGHT, self[BLOCK_HEIGHT].key(id)).into_iter().enumerate()
            {
                for (x, id) in leaves.into_iter().enumerate().filter(|&(_, id)| id != EMPTY) {
                    leaf::add_to_block(self.leaves.key(id), &mut block, x, y);
                }
            }
            block
        };
        let children = |height, id| self[height + BLOCK_HEIGHT].key(id);
        Tree::describe((height - BLOCK_HEIGHT, root), usize::MAX, children, block)
            .expect("it has no limit")
    }

    /// How many cells live under a node. It goes down one height at a time, and counts how often
    /// each distinct node occurs.
    pub fn population(&self, height: usize, root: Id) -> BigUint {
        let mut occurrences = FxHashMap::from_iter([(root, BigUint::from(1u8))]);
        for height in (1..=height).rev() {
            for (node, count) in std::mem::take(&mut occurrences) {
                for child in self[height].key(node).into_iter().filter(|&child| child != EMPTY) {
                    *occurrences.entry(child).or_default() += &count;
                }
            }
        }
        let cells = |leaf| self.leaves.key(leaf).iter().map(|word| word.count_ones()).sum::<u32>();
        occurrences.into_iter().map(|(leaf, count)| count * cells(leaf)).sum()
    }

    /// Drops every node that is not under one of the `roots`, each a height and a number, and
    /// renumbers the roots. Futures count as children if `futures_wanted`.
    pub fn collect(&mut self, roots: &mut [(usize, &mut Id)], futures_wanted: bool) {
        let sizes = std::iter::once(self.leaves.len()).chain(self.levels.iter().map(Table::len));
        let mut kept: Vec<Vec<bool>> = sizes.map(|size| vec![false; size]).collect();
        for (height, id) in &*roots {
            kept[*height][**id as usize] = true;
        }
        for (height, level) in (1..kept.len()).zip(&self.levels).rev() {
            let (below, here) = kept.split_at_mut(height);
            for (id, quad) in (0..).zip(level.keys()).filter(|&(id, _)| here[0][id as usize]) {
                for child in quad.into_iter().chain(level[id].get().filter(|_| futures_wanted)) {
                    below[height - 1][child as usize] = true;
                }
            }
        }

        roots.sort_unstable_by_key(|&(height, _)| height);
        let mut roots = roots.iter_mut().peekable();
        let mut numbers = self.leaves.retain(&kept[0], |_, ()| {});
        for (height, kept) in kept.iter().enumerate() {
            if height > 0 {
                numbers = self[height].retain(kept, |quad, future| {
                    *quad = quad.map(|child| {
                        numbers[child as usize].expect("a kept node's children are kept")
                    });
                    *future = future
                        .get()
                        .and_then(|id| numbers[id as usize])
                        .map_or_else(Future::default, Future::of);
                });
            }
            while let Some((_, id)) = roots.next_if(|(own, _)| *own == height) {
                **id = numbers[**id as usize].expect("a root is kept");
            }
        }
    }
}

impl Index<usize> for Store {
    type Output = Table<Quad, Future>;

    #[inline(always)]
    fn index(&self, height: usize) -> &Self::Output {
        &self.levels[height - 1]
    }
}

impl IndexMut<usize> for Store {
    #[inline(always)]
    fn index_mut(&mut self, height: usize) -> &mut Self::Output {
        &mut self.levels[height - 1]
    }
}

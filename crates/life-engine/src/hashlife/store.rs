//! Every square that HashLife has met, each kept once.
//!
//! A leaf has height 0, and a node of height `h` is `2^h` leaves wide. Each height has a table
//! of its own, so numbers stay small and garbage is collected one height at a time.

use std::ops::{Index, IndexMut};
use std::sync::atomic::{AtomicU32, Ordering};

use life_pattern::Error;
use life_pattern::cells::{Quad, side_by_side};
use life_pattern::table::{EMPTY, Id};
use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use super::table::{Full, Key, Table};

/// While cells are taken in, the memory is checked after every so many blocks.
const BLOCKS_PER_CHECK: usize = 64;

/// Stands for a future that has not been worked out.
pub const UNKNOWN: Id = Id::MAX;
/// Stands for one that a thread is working out. Every real number is lower.
pub const CLAIMED: Id = UNKNOWN - 1;

/// The key of a node: the numbers of its upper two children in one word, and of its lower two in another.
pub type Children = [u64; 2];

#[inline(always)]
pub fn pack([nw, ne, sw, se]: Quad) -> Children {
    [u64::from(nw) | u64::from(ne) << 32, u64::from(sw) | u64::from(se) << 32]
}

#[inline(always)]
pub fn unpack([upper, lower]: Children) -> Quad {
    [upper as Id, (upper >> 32) as Id, lower as Id, (lower >> 32) as Id]
}

impl<N: Notes> Table<Children, N> {
    #[inline(always)]
    pub fn children(&self, id: Id) -> Quad {
        unpack(self.key(id))
    }

    /// The number of the node with these children.
    #[inline(always)]
    pub fn join(&mut self, children: Quad) -> Id {
        self.intern(pack(children))
    }
}

/// How far ahead a node's future lies.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stride {
    /// A quarter of its side, in generations.
    Full,
    /// The length of the present leap, if that is less.
    Short,
}

/// A node's future for each [`Stride`].
pub struct Futures([AtomicU32; 2]);

impl Futures {
    #[inline(always)]
    pub fn get(&self, stride: Stride) -> Id {
        self.0[stride as usize].load(Ordering::Acquire)
    }

    #[inline(always)]
    pub fn set(&self, stride: Stride, future: Id) {
        self.0[stride as usize].store(future, Ordering::Release);
    }
}

impl Default for Futures {
    fn default() -> Self {
        Self::with_future(UNKNOWN)
    }
}

/// What is stored with a node. That is at least its future after a full stride, which alone survives
/// garbage collection.
pub trait Notes: Default + Send + Sync {
    /// Those of an empty node.
    fn empty() -> Self;
    fn with_future(future: Id) -> Self;
    fn future(&self) -> Id;
}

impl Notes for Futures {
    fn empty() -> Self {
        Self([EMPTY; 2].map(AtomicU32::new))
    }

    fn with_future(future: Id) -> Self {
        Self([future, UNKNOWN].map(AtomicU32::new))
    }

    fn future(&self) -> Id {
        self.get(Stride::Full)
    }
}

/// The table for this height is full.
pub struct NoRoom {
    pub height: usize,
    pub full: Full,
}

/// Indexed by height, from 1 up.
pub struct Store<Leaf: Key, N = Futures> {
    pub leaves: Table<Leaf>,
    levels: Vec<Table<Children, N>>,
}

impl<Leaf: Key, N: Notes> Store<Leaf, N> {
    pub fn new() -> Self {
        Self { leaves: Table::default(), levels: Vec::new() }
    }

    /// Makes room for nodes up to this height.
    pub fn grow_to(&mut self, height: usize) {
        while self.levels.len() < height {
            let mut level = Table::default();
            level[EMPTY] = N::empty();
            self.levels.push(level);
        }
    }

    /// Grows a table that is full, and returns by how many bytes.
    pub fn make_room(&mut self, &NoRoom { height, full: Full(more) }: &NoRoom) -> u64 {
        if height == 0 { self.leaves.grow(more) } else { self[height].grow(more) }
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
        side_by_side([
            level.children(nw),
            level.children(ne),
            level.children(sw),
            level.children(se),
        ])
    }

    /// Takes in a tree, and returns its root. It has so many `blocks`, which `add_block` makes into nodes of this
    /// height, and these `levels` above them. It stops with an error once the store is over `max_bytes`.
    pub fn import(
        &mut self,
        (height, blocks): (usize, usize),
        add_block: impl Fn(&mut Self, usize) -> Id,
        levels: &[Vec<Quad>],
        root: Id,
        max_bytes: u64,
    ) -> Result<Id, Error> {
        let mut ids = Vec::with_capacity(blocks);
        for index in 0..blocks {
            if index % BLOCKS_PER_CHECK == 0 && self.bytes() > max_bytes {
                return Err(Error::Memory(max_bytes));
            }
            ids.push(add_block(self, index));
        }
        for (height, level) in (height + 1..).zip(levels) {
            let intern = |quad: &Quad| self[height].join(quad.map(|child| ids[child as usize]));
            ids = level.iter().map(intern).collect();
        }
        Ok(ids[root as usize])
    }

    /// How many cells live under a node of height 2 or more. It goes down one height at a time, and counts
    /// how often each distinct node occurs. Below height 2 the nodes are too many to keep a count for each.
    pub fn population(&self, height: usize, root: Id, in_leaf: fn(Leaf) -> u32) -> BigUint {
        let mut occurrences = FxHashMap::from_iter([(root, BigUint::from(1u8))]);
        for height in (3..=height).rev() {
            for (node, count) in std::mem::take(&mut occurrences) {
                for child in self[height].children(node).into_iter().filter(|&child| child != EMPTY)
                {
                    *occurrences.entry(child).or_default() += &count;
                }
            }
        }
        let in_node = |node: Id| -> u32 {
            let leaves = self.grandchildren(2, self[2].children(node));
            leaves.as_flattened().iter().map(|&leaf| in_leaf(self.leaves.key(leaf))).sum()
        };
        occurrences.into_iter().map(|(node, count)| count * in_node(node)).sum()
    }

    /// Drops every node that is not under a root, and renumbers the roots. `visit_roots` calls a function
    /// on each root of a given height. Futures count as children if `futures_wanted`.
    pub fn collect(
        &mut self,
        mut visit_roots: impl FnMut(usize, &mut dyn FnMut(&mut Id)),
        futures_wanted: bool,
    ) {
        let sizes = std::iter::once(self.leaves.len()).chain(self.levels.iter().map(Table::len));
        let mut kept: Vec<Vec<bool>> = sizes.map(|size| vec![false; size]).collect();
        for (height, kept) in kept.iter_mut().enumerate() {
            visit_roots(height, &mut |id| kept[*id as usize] = true);
        }
        for (height, level) in (1..kept.len()).zip(&self.levels).rev() {
            let (below, here) = kept.split_at_mut(height);
            for id in (0..level.len() as Id).filter(|&id| here[0][id as usize]) {
                let future = Some(level[id].future()).filter(|&id| futures_wanted && id < CLAIMED);
                for child in level.children(id).into_iter().chain(future) {
                    below[height - 1][child as usize] = true;
                }
            }
        }

        let mut numbers = self.leaves.retain(&kept[0], |leaf, ()| leaf);
        for (height, kept) in kept.iter().enumerate() {
            if height > 0 {
                numbers = self[height].retain(kept, |children, notes| {
                    let old = notes.future();
                    let future =
                        numbers.get(old as usize).filter(|&&new| new != EMPTY || old == EMPTY);
                    *notes = N::with_future(future.copied().unwrap_or(UNKNOWN));
                    pack(unpack(children).map(|child| numbers[child as usize]))
                });
            }
            visit_roots(height, &mut |id| *id = numbers[*id as usize]);
        }
    }
}

impl<Leaf: Key, N> Index<usize> for Store<Leaf, N> {
    type Output = Table<Children, N>;

    #[inline(always)]
    fn index(&self, height: usize) -> &Self::Output {
        &self.levels[height - 1]
    }
}

impl<Leaf: Key, N> IndexMut<usize> for Store<Leaf, N> {
    #[inline(always)]
    fn index_mut(&mut self, height: usize) -> &mut Self::Output {
        &mut self.levels[height - 1]
    }
}

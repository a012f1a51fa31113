//! What HashLife needs of the smallest squares, of which there are two kinds: `bit_leaves` for two
//! states, and `byte_leaves` for more.

use life_pattern::cells::Quad;
use life_pattern::table::Id;
use life_pattern::{Cells, Error, Position};

use super::store::{Notes, Store};
use super::table::Key;
use crate::Work;

/// A kind of leaf, and the rule that runs on it.
pub trait Leaves: Send + Sync + Sized {
    type Leaf: Key;
    /// A leaf's side is 2 to this power.
    const LEVEL: usize;
    /// The height of a node as large as a block of [`Cells`].
    const BLOCK_HEIGHT: usize = 6 - Self::LEVEL;

    /// Puts cells into the store, and returns the node for their tree's root. It fails if the store outgrows `max_bytes`.
    fn import(
        cells: &Cells,
        store: &mut Store<Self::Leaf, impl Notes>,
        max_bytes: u64,
    ) -> Result<Id, Error>;

    /// The cells in a square at `corner`. `root` has its height above the blocks, and its node.
    fn export(store: &Store<Self::Leaf, impl Notes>, corner: &Position, root: (usize, Id))
    -> Cells;

    fn population(leaf: Self::Leaf) -> u32;

    /// The base case. It finds the `middles` of `squares` of four leaves after `generations`, which are at most
    /// half a leaf's side, and the first of which is odd or even.
    fn advance(
        &self,
        squares: &[[Self::Leaf; 4]],
        is_odd: bool,
        generations: u32,
        middles: &mut [Self::Leaf],
    );

    /// The work for one of those squares.
    fn work(&self) -> Work;
}

/// Interns the node of this height whose leaves `leaf` gives, by their columns and rows from `(x, y)`.
pub fn assemble<L: Key>(
    store: &mut Store<L, impl Notes>,
    height: usize,
    (x, y): (usize, usize),
    leaf: &impl Fn(usize, usize) -> L,
) -> Id {
    let Some(below) = height.checked_sub(1) else { return store.leaves.intern(leaf(x, y)) };
    let quad: Quad = quarters(below, x, y).map(|corner| assemble(store, below, corner, leaf));
    store[height].join(quad)
}

/// Visits the leaves under a node that are not empty, with their columns and rows from `(x, y)`.
pub fn visit<L: Key>(
    store: &Store<L, impl Notes>,
    (height, id): (usize, Id),
    (x, y): (usize, usize),
    found: &mut impl FnMut(L, usize, usize),
) {
    let Some(below) = height.checked_sub(1) else { return found(store.leaves.key(id), x, y) };
    for (child, corner) in store[height].children(id).into_iter().zip(quarters(below, x, y)) {
        if child != life_pattern::table::EMPTY {
            visit(store, (below, child), corner, found);
        }
    }
}

fn quarters(height: usize, x: usize, y: usize) -> [(usize, usize); 4] {
    let half = 1 << height;
    [(x, y), (x + half, y), (x, y + half), (x + half, y + half)]
}

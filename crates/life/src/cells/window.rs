//! Cuts a new tree from old ones, along other lines.
//!
//! A square anywhere on a tree lies within four of the tree's own nodes of that size, and each of
//! its quarters lies within four of their children. So four nodes name a square, and a pattern
//! that repeats itself is cut only once for each way that it does.

use num_bigint::BigInt;
use num_traits::Signed;

use super::tree::square;
use super::{Block, Cells, Position, Quad, Tree};
use crate::Error;
use crate::table::{EMPTY, Id};

/// The column and row of each child in a [`Quad`].
const QUARTERS: [(usize, usize); 4] = [(0, 0), (1, 0), (0, 1), (1, 1)];

impl Cells {
    /// The cells that live here or in `other`.
    ///
    /// # Errors
    /// If the result would take over a gigabyte.
    pub fn with(&self, other: &Self) -> Result<Self, Error> {
        self.combined(other, |ours, theirs| ours | theirs)
    }

    /// The cells that live here and not in `other`.
    ///
    /// # Errors
    /// If the result would take over a gigabyte.
    pub fn without(&self, other: &Self) -> Result<Self, Error> {
        self.combined(other, |ours, theirs| ours & !theirs)
    }

    /// The cells in the square of this height whose top-left cell is `corner`.
    pub(crate) fn cut(&self, corner: &Position, height: usize) -> Result<Tree, Error> {
        let window = Window::new(self, corner);
        let children = |height, quad| window.children(height, quad);
        let block = |quad| window.block(quad);
        Tree::describe((height, window.root(height)), Tree::MAX_BLOCKS, children, block)
    }

    fn combined(&self, other: &Self, combine: fn(u64, u64) -> u64) -> Result<Self, Error> {
        // A square around both, whose lines fall on our own.
        let both = [self, other].into_iter().filter(|cells| !cells.is_empty());
        let reach = both.map(|cells| {
            let Position { x, y } = &cells.corner - &self.corner;
            (x.bits().max(y.bits()) as usize).max(cells.tree.height() + 6) + 1
        });
        let reach = reach.max().unwrap_or(6);
        let (corner, height) = (&self.corner - &Position::diagonal(reach), reach - 5);

        let (ours, theirs) = (Window::new(self, &corner), Window::new(other, &corner));
        let tree = Tree::describe(
            (height, [ours.root(height), theirs.root(height)]),
            Tree::MAX_BLOCKS,
            |height, [a, b]| {
                let (a, b) = (ours.children(height, a), theirs.children(height, b));
                std::array::from_fn(|index| [a[index], b[index]])
            },
            |[a, b]| {
                let (a, b) = (ours.block(a), theirs.block(b));
                std::array::from_fn(|y| combine(a[y], b[y]))
            },
        )?;
        Ok(Self::new(&corner, tree))
    }
}

/// A tree seen from another corner.
pub(super) struct Window<'a> {
    tree: &'a Tree,
    /// That corner, from the tree's own.
    pub offset: Position,
}

impl<'a> Window<'a> {
    pub fn new(cells: &'a Cells, corner: &Position) -> Self {
        Self { tree: &cells.tree, offset: corner - &cells.corner }
    }

    /// The four nodes of this height around the square at the corner.
    pub fn root(&self, height: usize) -> Quad {
        let (x, y) = (&self.offset.x >> (height + 6), &self.offset.y >> (height + 6));
        self.needed(height, QUARTERS.map(|(i, j)| self.node(height, &(&x + i), &(&y + j))))
    }

    fn children(&self, height: usize, quad: Quad) -> [Quad; 4] {
        let parts = self.tree.grandchildren(height + 1, quad);
        let half = |offset: &BigInt| usize::from(offset.bit(height as u64 + 5));
        let (x, y) = (half(&self.offset.x), half(&self.offset.y));
        QUARTERS.map(|(i, j)| self.needed(height - 1, square(&parts, x + i, y + j)))
    }

    fn block(&self, quad: Quad) -> Block {
        let x = low_bits(&self.offset.x, 0, 6) as u32;
        let y = low_bits(&self.offset.y, 0, 6) as usize;
        let blocks = quad.map(|id| &self.tree.blocks[id as usize]);
        std::array::from_fn(|row| {
            let (west, row) = (2 * ((y + row) / 64), (y + row) % 64);
            blocks[west][row] >> x | blocks[west + 1][row].unbounded_shl(64 - x)
        })
    }

    /// Forgets the nodes that a square does not reach, where it lies on the tree's own lines.
    fn needed(&self, height: usize, [nw, ne, sw, se]: Quad) -> Quad {
        let crosses = |offset: &BigInt| {
            offset.trailing_zeros().is_some_and(|zeros| zeros < height as u64 + 6)
        };
        let (east, south) = (crosses(&self.offset.x), crosses(&self.offset.y));
        let only = |reached: bool, id: Id| if reached { id } else { EMPTY };
        [nw, only(east, ne), only(south, sw), only(east && south, se)]
    }

    /// The node of this height in column `x` and row `y` of such nodes.
    fn node(&self, height: usize, x: &BigInt, y: &BigInt) -> Id {
        let depth = self.tree.height().saturating_sub(height);
        if x.is_negative() || y.is_negative() || x.bits().max(y.bits()) > depth as u64 {
            return EMPTY;
        }
        (0..depth).rfold(self.tree.root, |id, bit| {
            let index = 2 * usize::from(y.bit(bit as u64)) + usize::from(x.bit(bit as u64));
            self.tree.children(height + bit + 1, id)[index]
        })
    }
}

/// `count` bits of a number in two's complement, from bit `from` up.
pub(super) fn low_bits(number: &BigInt, from: usize, count: usize) -> i64 {
    (from..from + count).rfold(0, |bits, bit| bits << 1 | i64::from(number.bit(bit as u64)))
}

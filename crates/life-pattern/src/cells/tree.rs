//! The quadtree behind [`Cells`](super::Cells).
//!
//! Each height has its own vector of nodes. Whatever visits the whole tree goes one height at a
//! time, not by recursion, so a tree may be tens of thousands of levels deep.

use std::sync::OnceLock;

use num_bigint::BigInt;

use super::Position;
use crate::Error;
use crate::table::{EMPTY, Id, Key, NodeTable};

/// 64 rows of 64 cells: a node of height 0.
pub type Block = [u64; 64];
/// A node's children: north-west, north-east, south-west, south-east.
pub type Quad = [Id; 4];

/// A block in which nothing lives.
pub const BLANK: Block = [0; 64];

/// A square with a side of `64 << height`. At each height node 0, and no other, is empty.
#[derive(Clone, Debug)]
pub struct Tree {
    /// The nodes of height 0.
    pub blocks: Vec<Block>,
    /// The nodes of height 1, then of height 2, and so on.
    pub levels: Vec<Vec<Quad>>,
    /// The one node of the greatest height that counts.
    pub root: Id,
    /// The share of each node's cells that live, by height. Only pictures need it.
    pub(super) densities: OnceLock<Vec<Vec<f32>>>,
}

impl Default for Tree {
    fn default() -> Self {
        Self::new(vec![BLANK], Vec::new(), EMPTY)
    }
}

impl Tree {
    /// The most distinct blocks in a tree: a gigabyte of them.
    pub const MAX_BLOCKS: usize = 1 << 21;

    /// A tree of these parts.
    pub fn new(blocks: Vec<Block>, levels: Vec<Vec<Quad>>, root: Id) -> Self {
        Self { blocks, levels, root, densities: OnceLock::new() }
    }

    /// Builds a tree from a description of one, in which equal keys at one height stand for equal
    /// squares and the default key for an empty one. Each distinct key is visited once.
    ///
    /// # Errors
    /// If there are over `limit` distinct keys at some height.
    pub fn describe<K: Key>(
        root: (usize, K),
        limit: usize,
        children: impl Fn(usize, K) -> [K; 4],
        block: impl Fn(K) -> Block,
    ) -> Result<Self, Error> {
        let (outline, keys) = Outline::of(root, limit, children)?;
        let mut blocks = Vec::with_capacity(keys.len());
        blocks.push(BLANK);
        let mut numbers = vec![EMPTY];
        numbers.extend(keys.keys().skip(1).map(|key| push_unless_empty(&mut blocks, block(key))));
        Ok(outline.filled(blocks, numbers))
    }

    pub(crate) fn too_varied(limit: usize) -> Error {
        let limit = text::plural(limit, "different square");
        Error::TooLarge(format!("the pattern has over {limit} of 64×64 cells"))
    }

    /// The height of the root.
    pub fn height(&self) -> usize {
        self.levels.len()
    }

    /// Whether nothing lives.
    pub fn is_empty(&self) -> bool {
        self.root == EMPTY
    }

    /// The memory in use.
    pub fn bytes(&self) -> u64 {
        let nodes: usize = self.levels.iter().map(|level| size_of_val(&**level)).sum();
        (size_of_val(&*self.blocks) + nodes) as u64
    }

    /// A node's children. Above the root, the tree lies in the north-west of ever larger squares.
    pub fn children(&self, height: usize, id: Id) -> Quad {
        self.levels.get(height - 1).map_or([id, EMPTY, EMPTY, EMPTY], |level| level[id as usize])
    }

    /// The sixteen grandchildren of a would-be node with these children, row by row.
    pub fn grandchildren(&self, height: usize, quad: Quad) -> [[Id; 4]; 4] {
        side_by_side(quad.map(|child| self.children(height - 1, child)))
    }

    /// Works out a value for every node from its children's, and returns the root's.
    pub fn fold<T>(
        &self,
        block: impl FnMut(&Block) -> T,
        mut join: impl FnMut(usize, [&T; 4]) -> T,
    ) -> T {
        let mut values: Vec<T> = self.blocks.iter().map(block).collect();
        for (height, level) in (1..).zip(&self.levels) {
            let joined = |quad: &Quad| join(height, quad.map(|child| &values[child as usize]));
            values = level.iter().map(joined).collect();
        }
        values.swap_remove(self.root as usize)
    }

    /// Halves the root while its cells fit, and returns how far that moved its corner.
    pub(super) fn trim(&mut self) -> Position {
        let mut moved = Position::default();
        while let height @ 2.. = self.height() {
            let parts = self.grandchildren(height, self.children(height, self.root));
            // Whole children come first: they keep the cells' alignment, which HashLife prizes.
            let mut places = [0, 2, 1].into_iter().flat_map(|y| [0, 2, 1].map(|x| (x, y)));
            let Some((x, y)) = places.find(|&(x, y)| holds_all(&parts, x, y)) else {
                break;
            };
            self.levels.pop();
            self.root = push_unless_empty(&mut self.levels[height - 2], square(&parts, x, y));
            moved.x += BigInt::from(x) << (height + 4);
            moved.y += BigInt::from(y) << (height + 4);
        }
        moved
    }
}

/// A tree without its blocks. Nodes other than 0 may still turn out to be empty.
#[derive(Clone, Default)]
pub(super) struct Outline {
    pub levels: Vec<Vec<Quad>>,
    pub root: Id,
}

impl Outline {
    /// The outline of a description as [`Tree::describe`] takes it, and the keys of its blocks.
    pub fn of<K: Key>(
        (height, root): (usize, K),
        limit: usize,
        children: impl Fn(usize, K) -> [K; 4],
    ) -> Result<(Self, NodeTable<K>), Error> {
        let mut keys = NodeTable::<K>::default();
        let root = keys.intern(root);
        let mut levels = Vec::with_capacity(height);
        for height in (1..=height).rev() {
            let mut below = NodeTable::default();
            let split = |key| children(height, key).map(|child| below.intern(child));
            let quads = keys.keys().skip(1).map(split);
            levels.push(std::iter::once([EMPTY; 4]).chain(quads).collect());
            if below.len() - 1 > limit {
                return Err(Tree::too_varied(limit));
            }
            keys = below;
        }
        levels.reverse();
        Ok((Self { levels, root }, keys))
    }

    /// The tree with these blocks, where `numbers` has the block for each key.
    pub fn filled(self, blocks: Vec<Block>, numbers: Vec<Id>) -> Tree {
        let Self { levels, root } = self.renumbered(numbers);
        Tree::new(blocks, levels, root)
    }

    /// The outline with these `numbers` for its leaves, and without the nodes that are then empty.
    pub fn renumbered(mut self, mut numbers: Vec<Id>) -> Self {
        for level in &mut self.levels {
            let quads: Vec<Quad> = std::mem::replace(level, vec![[EMPTY; 4]]);
            let renumbered = quads.iter().map(|quad| quad.map(|child| numbers[child as usize]));
            numbers = renumbered.map(|quad| push_unless_empty(level, quad)).collect();
        }
        Self { levels: self.levels, root: numbers[self.root as usize] }
    }
}

/// Four quads as one 4×4, row by row.
#[inline(always)]
pub fn side_by_side([nw, ne, sw, se]: [Quad; 4]) -> [[Id; 4]; 4] {
    let row = |west: Quad, east: Quad, at: usize| [west[at], west[at + 1], east[at], east[at + 1]];
    [row(nw, ne, 0), row(nw, ne, 2), row(sw, se, 0), row(sw, se, 2)]
}

/// The 2×2 of a 4×4 that starts in column `x` and row `y`.
#[inline(always)]
pub fn square(parts: &[[Id; 4]; 4], x: usize, y: usize) -> Quad {
    [parts[y][x], parts[y][x + 1], parts[y + 1][x], parts[y + 1][x + 1]]
}

/// Whether a 4×4 is empty outside the 2×2 that starts in column `x` and row `y`.
pub fn holds_all(parts: &[[Id; 4]; 4], x: usize, y: usize) -> bool {
    let occupied = |ids: &[Id]| ids.iter().filter(|&&id| id != EMPTY).count();
    occupied(&square(parts, x, y)) == occupied(parts.as_flattened())
}

/// Appends a node and returns its number, unless it equals the empty first one.
pub(super) fn push_unless_empty<T: PartialEq>(nodes: &mut Vec<T>, node: T) -> Id {
    if node == nodes[0] {
        return EMPTY;
    }
    nodes.push(node);
    nodes.len() as Id - 1
}

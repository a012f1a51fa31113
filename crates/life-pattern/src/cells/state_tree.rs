//! Cells of many states as one quadtree with a byte for each cell, which is how engines and files
//! have them.

use grid::Point;

use super::tree::{Outline, push_unless_empty};
use super::{BLANK, Block, Cells, Position, Quad, Run, Tree, listing};
use crate::table::{EMPTY, Id, Key};
use crate::{Error, bits};

/// The states of 64 rows of 64 cells.
pub type StateBlock = [[u8; 64]; 64];

/// The main tree, and then the planes.
pub(super) const LAYERS: usize = 9;

/// A square with a side of `64 << levels.len()`. At each height node 0, and no other, is empty.
pub struct StateTree {
    /// The nodes of height 1, then of height 2, and so on.
    pub levels: Vec<Vec<Quad>>,
    /// The one node of the greatest height that counts.
    pub root: Id,
    /// For each node of height 0, its block in each layer.
    blocks: Vec<[Id; LAYERS]>,
    layers: Vec<Vec<Block>>,
}

impl Cells {
    /// The states in the square of this height whose top-left cell is `corner`.
    #[doc(hidden)]
    pub fn state_tree(&self, corner: &Position, height: usize) -> Result<StateTree, Error> {
        let layers =
            std::iter::once(self).chain(&self.planes).map(|layer| layer.cut(corner, height));
        let trees = layers.collect::<Result<Vec<Tree>, _>>()?;
        let root = std::array::from_fn(|layer| trees.get(layer).map_or(EMPTY, |tree| tree.root));
        let children = |height, ids: [Id; LAYERS]| {
            let mut children = [[EMPTY; LAYERS]; 4];
            for (layer, tree) in trees.iter().enumerate() {
                for (child, id) in children.iter_mut().zip(tree.children(height, ids[layer])) {
                    child[layer] = id;
                }
            }
            children
        };
        let (Outline { levels, root }, blocks) =
            Outline::of((height, root), Tree::MAX_BLOCKS, children)?;
        let layers = trees.into_iter().map(|tree| tree.blocks).collect();
        Ok(StateTree { levels, root, blocks: blocks.keys().collect(), layers })
    }

    /// Like [`Tree::describe`], for a square of states whose top-left cell is `corner`.
    #[doc(hidden)]
    pub fn describe_states<K: Key>(
        corner: &Position,
        root: (usize, K),
        limit: usize,
        children: impl Fn(usize, K) -> [K; 4],
        block: impl Fn(K) -> StateBlock,
    ) -> Result<Self, Error> {
        let (outline, keys) = Outline::of(root, limit, children)?;
        let mut layers = [(); LAYERS].map(|()| (vec![BLANK], vec![EMPTY]));
        for key in keys.keys().skip(1) {
            let mut packed = [BLANK; LAYERS];
            for (y, row) in block(key).iter().enumerate() {
                packed.iter_mut().zip(pack(row)).for_each(|(block, word)| block[y] = word);
            }
            for ((blocks, numbers), block) in layers.iter_mut().zip(packed) {
                numbers.push(push_unless_empty(blocks, block));
            }
        }
        let [all, planes @ ..] = layers.map(|(blocks, numbers)| match blocks.len() {
            1 => Self::default(),
            _ => Self::new(corner, outline.clone().filled(blocks, numbers)),
        });
        Ok(all.with_planes(planes.into()))
    }

    /// The states of every block that has any, and where the blocks' (0, 0) lies.
    #[doc(hidden)]
    pub fn state_listing(&self) -> Result<StateListing, Error> {
        self.check_listable()?;
        let tree = self.state_tree(&self.corner, self.tree.height())?;
        let blocks = listing::places(&tree.levels, tree.root);
        Ok(StateListing { origin: self.corner.clone(), tree, blocks })
    }

    /// Every cell that is not in state 0, with its state, in reading order.
    ///
    /// # Errors
    /// As for [`Cells::points`].
    pub fn states(&self) -> Result<impl Iterator<Item = (Point, u8)>, Error> {
        let runs = self.state_listing()?.near_origin()?.runs();
        Ok(runs.flat_map(|(run, state)| run.points().map(move |cell| (cell, state))))
    }
}

impl StateTree {
    /// How many nodes of height 0 there are.
    pub fn block_count(&self) -> usize {
        self.blocks.len()
    }

    /// The states in a node of height 0.
    pub fn block(&self, id: Id) -> StateBlock {
        std::array::from_fn(|y| self.row(id, y))
    }

    fn word(&self, layer: usize, id: Id, y: usize) -> u64 {
        self.layers[layer][self.blocks[id as usize][layer] as usize][y]
    }

    fn row(&self, id: Id, y: usize) -> [u8; 64] {
        let (mut row, all) = ([0; 64], self.word(0, id, y));
        for (at, bytes) in row.as_chunks_mut().0.iter_mut().enumerate().filter(|_| all != 0) {
            let layer = |layer| spread((self.word(layer, id, y) >> (8 * at)) as u8);
            let planes =
                (1..self.layers.len()).fold(0, |planes, next| planes | layer(next) << (next - 1));
            *bytes = (planes ^ layer(0)).to_le_bytes();
        }
        row
    }
}

/// Every block of a [`StateTree`] that is not empty, in reading order.
pub struct StateListing {
    /// Where the blocks' (0, 0) lies.
    pub origin: Position,
    /// The states.
    pub tree: StateTree,
    /// Each block's top-left cell, and its node.
    pub blocks: Vec<(Point, Id)>,
}

impl StateListing {
    /// The same blocks with their true coordinates.
    ///
    /// # Errors
    /// If they lie past 2^60.
    pub fn near_origin(mut self) -> Result<Self, Error> {
        listing::make_absolute(&mut self.origin, &mut self.blocks)?;
        Ok(self)
    }

    /// The longest runs of one state, in reading order.
    pub fn runs(self) -> impl Iterator<Item = (Run, u8)> {
        let Self { tree, blocks, .. } = self;
        listing::by_rows(blocks, move |band, y| {
            let mut runs: Vec<(Run, u8)> = Vec::new();
            for &(corner, id) in band.iter().filter(|&&(_, id)| tree.word(0, id, y) != 0) {
                let row = tree.row(id, y);
                for x in bits::set(tree.word(0, id, y)) {
                    let (start, state) = (corner + Point::new(x.into(), y as i64), row[x as usize]);
                    match runs.last_mut() {
                        Some((run, last)) if (run.end(), *last) == (start, state) => {
                            run.length += 1;
                        }
                        _ => runs.push((Run { start, length: 1 }, state)),
                    }
                }
            }
            runs
        })
    }
}

/// The low bit of each byte.
const LOW_BITS: u64 = 0x0101_0101_0101_0101;

/// Moves each bit of a byte to the low bit of a byte of its own.
fn spread(byte: u8) -> u64 {
    let alone = (u64::from(byte) * LOW_BITS) & 0x8040_2010_0804_0201;
    (alone + 0x7f * LOW_BITS) >> 7 & LOW_BITS
}

/// A row of states as a word for each layer.
pub(super) fn pack(row: &[u8; 64]) -> [u64; LAYERS] {
    let mut words = [0; LAYERS];
    for bit in bits::set(row.iter().fold(0, |any, state| any | state).into()) {
        // The product gathers the low bit of each byte in the top byte.
        let gather = |eight: &[u8; 8]| {
            (u64::from_le_bytes(*eight) >> bit & LOW_BITS).wrapping_mul(0x0102_0408_1020_4080) >> 56
        };
        let word = row.as_chunks().0.iter().rfold(0, |word, eight| word << 8 | gather(eight));
        (words[0], words[1 + bit as usize]) = (words[0] | word, word);
    }
    words[1] ^= words[0];
    words
}

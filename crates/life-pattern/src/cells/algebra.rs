//! Cells as sets. Each operation costs the distinct nodes that it meets, not the cells in them.

use num_bigint::BigUint;

use super::realign::{Overlay, Realigned, low_bits};
use super::{BLANK, Bounds, Cells, Position, Quad, Tree};
use crate::Error;
use crate::bits::ones;
use crate::table::Id;

impl Cells {
    /// Whether the cell at `position` lives.
    pub fn get(&self, position: &Position) -> bool {
        let seen = Realigned::new(self, position);
        let Position { x, y } = &seen.offset;
        let block = &self.tree.blocks[seen.node(0, &(x >> 6), &(y >> 6)) as usize];
        block[low_bits(y, 0, 6) as usize] >> low_bits(x, 0, 6) & 1 == 1
    }

    /// The union: the cells that live here or in `other`. One that does in both has the state that
    /// it has here.
    ///
    /// # Errors
    /// If the result would take over a gigabyte.
    pub fn with(&self, other: &Self) -> Result<Self, Error> {
        let all = self.combined(other, |ours, theirs| ours | theirs)?;
        let bits = 0..self.planes.len().max(other.planes.len());
        let planes = bits.map(|bit| self.plane(bit).with(&other.plane(bit).without(self)?));
        Ok(all.with_planes(planes.collect::<Result<_, _>>()?))
    }

    /// The union of two sets without states, however large it is.
    #[doc(hidden)]
    #[must_use]
    pub fn with_unlimited(&self, other: &Self) -> Self {
        self.combined_within(other, |ours, theirs| ours | theirs, usize::MAX)
            .expect("it has no limit")
    }

    /// The difference: the cells that live here and not in `other`.
    ///
    /// # Errors
    /// If the result would take over a gigabyte.
    pub fn without(&self, other: &Self) -> Result<Self, Error> {
        self.masked(other, |ours, theirs| ours & !theirs)
    }

    /// The intersection: the cells that live both here and in `other`.
    ///
    /// # Errors
    /// If the result would take over a gigabyte.
    pub fn within(&self, other: &Self) -> Result<Self, Error> {
        self.masked(other, |ours, theirs| ours & theirs)
    }

    /// The symmetric difference: the cells that live here or in `other`, but not in both.
    ///
    /// # Errors
    /// If the result would take over a gigabyte.
    pub fn either(&self, other: &Self) -> Result<Self, Error> {
        self.without(other)?.with(&other.without(self)?)
    }

    /// The cells that lie in a rectangle.
    ///
    /// # Errors
    /// If the result would take over a gigabyte.
    pub fn crop(&self, rectangle: &Bounds) -> Result<Self, Error> {
        self.within(&Self::filled(rectangle))
    }

    /// Those of our cells that `keep` leaves, with their states.
    fn masked(&self, other: &Self, keep: fn(u64, u64) -> u64) -> Result<Self, Error> {
        let planes = self.planes.iter().map(|plane| plane.combined(other, keep));
        Ok(self.combined(other, keep)?.with_planes(planes.collect::<Result<_, _>>()?))
    }

    /// Combines the main trees, word by word.
    pub(super) fn combined(
        &self,
        other: &Self,
        combine: fn(u64, u64) -> u64,
    ) -> Result<Self, Error> {
        self.combined_within(other, combine, Tree::MAX_BLOCKS)
    }

    pub(super) fn combined_within(
        &self,
        other: &Self,
        combine: fn(u64, u64) -> u64,
        max_blocks: usize,
    ) -> Result<Self, Error> {
        let overlay = Overlay::new(self, other);
        // A square is not entered if it must come out empty, however much one side has in it.
        let unless_empty = |pair: [Quad; 2]| {
            let [ours, theirs] = pair.map(|quad| if quad == Quad::default() { 0 } else { !0 });
            let may_live = combine(ours, theirs) | combine(ours, 0) | combine(0, theirs) != 0;
            if may_live { pair } else { Default::default() }
        };
        let tree = Tree::describe(
            (overlay.height, overlay.root()),
            max_blocks,
            |height, pair| overlay.children(height, pair).map(unless_empty),
            |pair| {
                let [ours, theirs] = overlay.blocks(pair);
                std::array::from_fn(|y| combine(ours[y], theirs[y]))
            },
        )?;
        Ok(Self::new(&overlay.corner, tree))
    }

    /// Every cell of a rectangle.
    ///
    /// At each height there are only four kinds of square in it: full, crossed by its right edge, crossed
    /// by its bottom edge, or crossed by both. A key says which, with a bit for each edge.
    pub(crate) fn filled(Bounds { corner, width, height }: &Bounds) -> Self {
        const INSIDE: Id = 4;
        const RIGHT_EDGE: Id = 1;
        const BOTTOM_EDGE: Id = 2;
        // Along one axis: the edges that cross the first and the second half, if any of it is inside.
        let halves = |level: usize, key: Id, edge: Id, side: &BigUint| match key & edge {
            0 => [Some(0), Some(0)],
            _ if side.bit(level as u64 + 5) => [Some(0), Some(edge)],
            _ => [Some(edge), None],
        };
        let children = |level, key| {
            let columns = halves(level, key, RIGHT_EDGE, width);
            let rows = halves(level, key, BOTTOM_EDGE, height);
            let child = |index: usize| Some(INSIDE | columns[index % 2]? | rows[index / 2]?);
            std::array::from_fn(|index| child(index).unwrap_or_default())
        };
        let block = |key: Id| {
            let length = |edge: Id, side: &BigUint| match key & edge {
                0 => 64,
                _ => side.iter_u32_digits().next().unwrap_or(0) % 64,
            };
            let mut block = BLANK;
            block[..length(BOTTOM_EDGE, height) as usize].fill(ones(length(RIGHT_EDGE, width)));
            block
        };
        let level = (width.max(height).bits() as usize).saturating_sub(6);
        let root = (level, INSIDE | RIGHT_EDGE | BOTTOM_EDGE);
        let tree = Tree::describe(root, usize::MAX, children, block).expect("it has no limit");
        Self::new(corner, tree)
    }
}

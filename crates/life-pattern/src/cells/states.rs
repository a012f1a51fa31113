//! Cells of more than two states.
//!
//! The main tree has every cell that is not in state 0, so whatever only counts or bounds cells need
//! not know of states. Beside it lie up to eight *planes*, each a set of cells of its own. Plane `i`
//! has the cells for which bit `i` of `state ^ 1` is set. So state 1 is in no plane, and a pattern of
//! two states has none.

use grid::Grid;

use super::{Cells, Position};
use crate::Error;

impl Cells {
    /// The state of the cell at `position`.
    pub fn state(&self, position: &Position) -> u8 {
        let bits =
            self.planes.iter().rfold(0, |bits, plane| bits << 1 | u8::from(plane.get(position)));
        if self.get(position) { bits ^ 1 } else { 0 }
    }

    /// The same cells, all in this state.
    #[must_use]
    pub fn with_state(&self, state: u8) -> Self {
        let plane =
            |bit: u8| if (state ^ 1) >> bit & 1 == 1 { self.flat() } else { Self::default() };
        if state == 0 {
            Self::default()
        } else {
            self.flat().with_planes((0..8).map(plane).collect())
        }
    }

    /// The cells that are in both, but in different states, as they are here.
    #[doc(hidden)]
    pub fn changed_from(&self, before: &Self) -> Result<Self, Error> {
        let mut differences = Self::default();
        for bit in 0..self.planes.len().max(before.planes.len()) {
            let difference =
                self.plane(bit).combined(&before.plane(bit), |now, then| now ^ then)?;
            differences = differences.with(&difference)?;
        }
        if differences.is_empty() {
            Ok(differences)
        } else {
            self.within(&differences.within(before)?)
        }
    }

    /// The same cells in other states. State 0 stays as it is.
    #[doc(hidden)]
    pub fn map_states(&self, new: impl Fn(u8) -> u8) -> Result<Self, Error> {
        let table: [u8; 256] =
            std::array::from_fn(|state| if state == 0 { 0 } else { new(state as u8) });
        let tree = self.state_tree(&self.corner, self.tree.height())?;
        Self::describe_states(
            &self.corner,
            (tree.levels.len(), tree.root),
            usize::MAX,
            |height, id| tree.levels[height - 1][id as usize],
            |id| tree.block(id).map(|row| row.map(|state| table[usize::from(state)])),
        )
    }

    /// A number that every state here is below.
    #[doc(hidden)]
    pub fn state_bound(&self) -> u16 {
        1 << self.planes.len().max(1)
    }

    /// A picture of the states, with the pixels of [`Cells::density`]. A pixel of many cells has the
    /// state of most of those that are not 0, if there is such a state, and otherwise any but 0.
    #[doc(hidden)]
    pub fn states_in_view(
        &self,
        corner: &Position,
        zoom: u32,
        width: usize,
        height: usize,
    ) -> Grid<u8> {
        let all = self.density(corner, zoom, width, height);
        let mut states = all.map(|&share| u8::from(share > 0.0));
        for (bit, plane) in self.planes.iter().enumerate() {
            let shares = plane.density(corner, zoom, width, height);
            for (state, (share, all)) in
                states.cells_mut().iter_mut().zip(shares.cells().iter().zip(all.cells()))
            {
                *state ^= u8::from(2.0 * share > *all) << bit;
            }
        }
        for (state, &share) in states.cells_mut().iter_mut().zip(all.cells()) {
            *state = if share > 0.0 { (*state).max(1) } else { 0 };
        }
        states
    }

    /// The memory in use.
    #[doc(hidden)]
    pub fn bytes(&self) -> u64 {
        self.tree.bytes() + self.planes.iter().map(Self::bytes).sum::<u64>()
    }

    /// Whether some cell is in a state past 1.
    pub fn has_states(&self) -> bool {
        !self.planes.is_empty()
    }

    /// The cells whose state is odd, all in state 1.
    pub(crate) fn odd(&self) -> Self {
        let odd = self.combined_within(&self.plane(0), |all, even| all & !even, usize::MAX);
        odd.expect("it has no limit")
    }

    /// The cells that are not in state 0, and then each plane. None of these has states.
    #[doc(hidden)]
    pub fn layers(&self) -> impl Iterator<Item = Self> {
        std::iter::once(self.flat()).chain(self.planes.iter().cloned())
    }

    pub(super) fn flat(&self) -> Self {
        Self { corner: self.corner.clone(), tree: self.tree.clone(), planes: Vec::new() }
    }

    pub(super) fn plane(&self, bit: usize) -> Self {
        self.planes.get(bit).cloned().unwrap_or_default()
    }

    /// These cells with other planes, whose cells are all among ours.
    #[doc(hidden)]
    #[must_use]
    pub fn with_planes(self, mut planes: Vec<Self>) -> Self {
        planes.truncate(
            planes.iter().rposition(|plane| !plane.is_empty()).map_or(0, |last| last + 1),
        );
        Self { planes, ..self }
    }
}

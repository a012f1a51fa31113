//! The node that holds the whole pattern. HashLife has one, and StreamLife one for each of its two layers.

use life_pattern::cells::{holds_all, square};
use life_pattern::table::{EMPTY, Id};
use life_pattern::{Cells, Error, Position};

use super::leaves::Leaves;
use super::store::{Notes, Store};

#[derive(Clone)]
pub struct Roots<const LAYERS: usize> {
    pub ids: [Id; LAYERS],
    pub height: usize,
    /// The cell just south-east of their middle. They grow and shrink around it.
    centre: Position,
}

impl<const LAYERS: usize> Roots<LAYERS> {
    /// Puts cells into the first layer.
    pub fn import<L: Leaves>(
        cells: &Cells,
        store: &mut Store<L::Leaf, impl Notes>,
        max_bytes: u64,
    ) -> Result<Self, Error> {
        // The square's side is 2 to one more than this power.
        let half_side = cells.tree().height() + 5;
        let centre = cells.corner() + &Position::diagonal(half_side);
        let (mut ids, height) = ([EMPTY; LAYERS], half_side + 1 - L::LEVEL);
        store.grow_to(height);
        ids[0] = L::import(cells, store, max_bytes)?;
        Ok(Self { ids, height, centre })
    }

    /// The roots for nodes that lie in the middle of these, as their futures do.
    pub fn middle(&self, ids: [Id; LAYERS]) -> Self {
        Self { ids, height: self.height - 1, centre: self.centre.clone() }
    }

    /// Visits their numbers, if they have this height.
    pub fn visit(&mut self, height: usize, visit: &mut dyn FnMut(&mut Id)) {
        if height == self.height {
            self.ids.iter_mut().for_each(visit);
        }
    }

    pub fn export<L: Leaves>(&self, store: &Store<L::Leaf, impl Notes>) -> [Cells; LAYERS] {
        let corner = &self.centre - &Position::diagonal(self.height + L::LEVEL - 1);
        self.ids.map(|id| L::export(store, &corner, (self.height - L::BLOCK_HEIGHT, id)))
    }

    /// Makes them four times as wide as the least square around their centre that holds the cells.
    pub fn fit<L: Leaves>(&mut self, store: &mut Store<L::Leaf, impl Notes>) {
        while self.height > L::BLOCK_HEIGHT {
            let grids = self
                .ids
                .map(|id| store.grandchildren(self.height, store[self.height].children(id)));
            if !grids.iter().all(|grid| holds_all(grid, 1, 1)) {
                break;
            }
            self.height -= 1;
            self.ids = grids.map(|grid| store[self.height].join(square(&grid, 1, 1)));
        }
        self.grow_to::<L>(store, self.height + 2);
    }

    /// Once they [fit](Roots::fit), makes them so large that nothing can leave their middle in `2^exponent` generations.
    pub fn widen_for<L: Leaves>(
        &mut self,
        store: &mut Store<L::Leaf, impl Notes>,
        exponent: usize,
    ) {
        self.grow_to::<L>(store, (exponent + 3).saturating_sub(L::LEVEL));
    }

    fn grow_to<L: Leaves>(&mut self, store: &mut Store<L::Leaf, impl Notes>, height: usize) {
        while self.height < height {
            store.grow_to(self.height + 1);
            self.ids = self.ids.map(|id| {
                let [nw, ne, sw, se] = store[self.height].children(id);
                let around = [[0, 0, 0, nw], [0, 0, ne, 0], [0, sw, 0, 0], [se, 0, 0, 0]];
                let children = around.map(|quad| store[self.height].join(quad));
                store[self.height + 1].join(children)
            });
            self.height += 1;
        }
    }
}

//! The engine around `streams`: its two roots, its leaps and its memory.

use life_pattern::{Cells, Engine, Error};
use num_bigint::BigUint;

use super::bit_leaves::{BitLeaves, Leaf};
use super::leaves::Leaves;
use super::roots::Roots;
use super::store::Store;
use super::streams::{Known, Memo, Walk};
use crate::Work;
use crate::backend::Backend;
use crate::setup::Setup;

/// The recursion is on the thread's stack, so a root may be only so high.
const MAX_HEIGHT: usize = 200;

pub struct StreamLife {
    leaves: BitLeaves,
    max_memory: u64,
    store: Store<Leaf, Known>,
    memo: Memo,
    roots: Roots<2>,
    /// The exponent of the longest leap allowed. It grows by one with each leap that fits in memory.
    longest: usize,
    /// Whether garbage has been collected since the last leap ended.
    has_collected: bool,
}

impl StreamLife {
    /// Takes in cells on the plane, in a rule whose background never lives.
    pub fn load(cells: &Cells, leaves: BitLeaves, setup: &Setup) -> Result<Self, Error> {
        let mut store = Store::new();
        let (memo, max_memory) = (Memo::new(), setup.settings.max_memory);
        let roots = Roots::import::<BitLeaves>(cells, &mut store, max_memory)?;
        Ok(Self { leaves, max_memory, store, memo, roots, longest: 3, has_collected: false })
    }

    fn next_exponent(&self, generation: &BigUint, target: &BigUint) -> usize {
        ((target - generation).trailing_zeros().unwrap_or(0) as usize).min(self.longest)
    }
}

impl Backend for StreamLife {
    fn advance(
        &mut self,
        generation: &mut BigUint,
        target: &BigUint,
        budget: Work,
    ) -> Result<Work, Error> {
        let exponent = self.next_exponent(generation, target);
        self.roots.fit::<BitLeaves>(&mut self.store);
        self.roots.widen_for::<BitLeaves>(&mut self.store, exponent);
        let height = self.roots.height;
        if height > MAX_HEIGHT {
            return Err(Error::TooLarge(
                "StreamLife takes patterns and leaps of up to 2^200".into(),
            ));
        }
        // The last quarter is for an index that doubles. A leap that does not fit is begun again, in halves.
        let limit = self.max_memory / 4 * 3;
        if self.bytes() > limit {
            self.memo = Memo::new();
            self.store.collect(|height, visit| self.roots.visit(height, visit), false);
            let is_too_long = std::mem::replace(&mut self.has_collected, true);
            if is_too_long && exponent == 0 || self.bytes() > limit / 2 {
                return Err(Error::Memory(self.max_memory));
            }
            self.longest = exponent - usize::from(is_too_long);
            return Ok(self.bytes());
        }
        // A unit of work makes at most two bytes of new nodes.
        let budget = budget.min((limit - self.bytes()) / 2).max(1);
        self.memo.prepare(exponent, height);
        let (store, memo) = (&mut self.store, &mut self.memo);
        let mut walk = Walk { store, memo, leaves: &self.leaves, work: 0, budget };
        let future = walk.future(height, self.roots.ids);
        let work = walk.work + 100 * height as Work;
        if let Some(future) = future {
            self.roots = self.roots.middle(future);
            if !std::mem::take(&mut self.has_collected) {
                self.longest = self.longest.max(exponent + 1);
            }
            *generation += BigUint::from(1u8) << exponent;
        }
        Ok(work)
    }

    fn engine(&self) -> Engine {
        Engine::StreamLife
    }

    fn cells(&self) -> Cells {
        let [south, north] = self.roots.export::<BitLeaves>(&self.store);
        south.with_unlimited(&north)
    }

    /// No cell is in both layers.
    fn population(&self) -> BigUint {
        self.roots
            .ids
            .iter()
            .map(|&id| self.store.population(self.roots.height, id, BitLeaves::population))
            .sum()
    }

    fn limit_memory(&mut self, bytes: u64) {
        self.max_memory = bytes;
    }

    fn bytes(&self) -> u64 {
        self.store.bytes() + self.memo.bytes()
    }
}

//! The engine for regular patterns on the plane: Gosper's HashLife, which never computes the same
//! square twice.
//!
//! The plane is a quadtree: a square *node* is four nodes of half its side, and so on down to leaves
//! of 16×16 cells, or of 4×4 in a rule of many states. Equal squares are stored once, wherever and
//! whenever they occur, so a node is just a number, and a pattern that repeats itself takes little room.
//!
//! Nothing travels faster than one cell in a generation. So the cells of a node with side `s` decide
//! what its middle will hold `s / 4` generations later, whatever surrounds it:
//!
//! ```text
//!     +---------------+
//!     |               |
//!     |   +-------+   |      The middle at that time is a node of side s / 2.
//!     |   |future |   |      It is called the node's future, and is stored with the node.
//!     |   +-------+   |
//!     |               |
//!     +---------------+
//! ```
//!
//! A future is put together from the futures of thirteen smaller nodes (`leap`), and most of those
//! are known already if the pattern is regular. The root's future is a *leap* of the whole pattern,
//! and a root that is twice as wide leaps twice as far. A glider gun therefore reaches generation
//! 2^100 in about a hundred leaps. In chaos few squares recur, and storing them is wasted work.
//!
//! `store` keeps the nodes, in a `table` for each height, and collects garbage. `batch` does each stage of the
//! recursion for many nodes at once, `crew` shares it among threads, and `leaves` runs the smallest nodes on a
//! kernel. `streams` is a variant for streams of gliders that pass each other.

mod batch;
mod bit_leaves;
mod byte_leaves;
mod crew;
mod leap;
mod leaves;
mod roots;
mod store;
mod streamlife;
mod streams;
mod table;
mod traffic;

use std::sync::Arc;

use life_pattern::table::Id;
use life_pattern::{Cells, Engine, Error};
use num_bigint::BigUint;

use crate::Work;
use crate::backend::Backend;
use crate::setup::{AnyKernel, Setup};
use crate::states::{ByteKernel, Lookup};
use batch::{LeapKind, NODE_WORK};
use bit_leaves::BitLeaves;
use byte_leaves::ByteLeaves;
use crew::Crew;
use leaves::Leaves;
use roots::Roots;
use store::Store;
use streamlife::StreamLife;

/// Puts cells on the plane into HashLife, with the kind of leaf that suits the rule.
pub fn load(cells: &Cells, setup: &Setup) -> Result<Box<dyn Backend>, Error> {
    Ok(match &setup.kernel {
        AnyKernel::Bits(kernel) => {
            Box::new(HashLife::load(cells, BitLeaves(kernel.clone()), setup)?)
        }
        AnyKernel::Bytes(kernel) => {
            let lookup = match kernel {
                ByteKernel::Lookup(lookup, _) => Arc::clone(lookup),
                _ => Arc::new(Lookup::new(&setup.source.diagram())),
            };
            let leaves = ByteLeaves { lookup, level: setup.settings.simd.level };
            Box::new(HashLife::load(cells, leaves, setup)?)
        }
    })
}

/// Puts cells on the plane into StreamLife.
pub fn load_streamlife(cells: &Cells, setup: &Setup) -> Result<Box<dyn Backend>, Error> {
    let kernel = setup.streamlife_kernel().ok_or_else(|| setup.wrong_rule(Engine::StreamLife))?;
    Ok(Box::new(StreamLife::load(cells, BitLeaves(kernel.clone()), setup)?))
}

/// The first leap may be 2 to this power.
const FIRST_EXPONENT: usize = 4;
/// Each later one may be 2 to this power times as long as the longest before it.
const GROWTH: usize = 2;
/// A leap of more than 2 to this power can end only by reusing futures. If the memory cannot hold those, they are worked
/// out again at each level, and the time doubles with the level. So such a leap fails after so many collections of garbage.
const VAST_EXPONENT: usize = 64;
const MAX_COLLECTIONS: u32 = 64;

struct HashLife<L: Leaves> {
    leaves: L,
    alternates: bool,
    max_memory: u64,
    store: Store<L::Leaf>,
    crew: Crew<L::Leaf>,
    /// The cells from which the next leap starts.
    roots: Roots<1>,
    /// The kind of leap that the last budget ran out in.
    leap: Option<LeapKind>,
    /// The exponent of the longest leap allowed. A longer one is first made in part, again and again from the
    /// same cells. Such a *partial* leap costs little, since its futures are kept, and it leaves a generation to stop at.
    longest: usize,
    /// What the latest partial leap led to, and its exponent. These are then the present cells.
    partial: Option<(Roots<1>, usize)>,
    /// Whether any future has been worked out since garbage was last collected.
    has_worked: bool,
    /// How often garbage has been collected in this leap, if it is a vast one.
    collections: u32,
}

impl<L: Leaves> Backend for HashLife<L> {
    fn advance(
        &mut self,
        generation: &mut BigUint,
        target: &BigUint,
        budget: Work,
    ) -> Result<Work, Error> {
        let length = |exponent: usize| BigUint::from(1u8) << exponent;
        let gained = self.partial.as_ref().map_or(BigUint::ZERO, |&(_, exponent)| length(exponent));
        let start = &*generation - gained;
        let whole = self.next_leap(&start, target);
        if let Some((roots, _)) = self.partial.take_if(|(_, exponent)| whole.exponent <= *exponent)
        {
            // The target has changed.
            (self.roots, self.leap) = (roots, None);
            return Ok(1);
        }
        let exponent =
            whole.exponent - whole.exponent.saturating_sub(self.longest).next_multiple_of(GROWTH);
        let (work, future) = self.leap(LeapKind { exponent, ..whole }, budget)?;
        self.has_worked |= work > 0 || future.is_some();
        if let Some(future) = future {
            (*generation, self.leap) = (start + length(exponent), None);
            self.longest = self.longest.max(exponent + GROWTH);
            let roots = self.roots.middle([future]);
            if exponent == whole.exponent {
                (self.roots, self.partial) = (roots, None);
            } else {
                self.partial = Some((roots, exponent));
            }
        }
        Ok(work + NODE_WORK + self.roots.height as u64)
    }

    fn engine(&self) -> Engine {
        Engine::HashLife
    }

    fn cells(&self) -> Cells {
        let [cells] = self.present().export::<L>(&self.store);
        cells
    }

    fn population(&self) -> BigUint {
        let Roots { ids: [root], height, .. } = *self.present();
        self.store.population(height, root, L::population)
    }

    fn bytes(&self) -> u64 {
        self.store.bytes() + self.crew.bytes()
    }

    fn limit_memory(&mut self, bytes: u64) {
        self.max_memory = bytes;
    }
}

impl<L: Leaves> HashLife<L> {
    fn load(cells: &Cells, leaves: L, Setup { rule, settings, .. }: &Setup) -> Result<Self, Error> {
        let mut store = Store::new();
        let roots = Roots::import::<L>(cells, &mut store, settings.max_memory / 2)?;
        Ok(Self {
            leaves,
            alternates: rule.alternates,
            max_memory: settings.max_memory,
            store,
            crew: Crew::new(settings.threads),
            roots,
            leap: None,
            longest: FIRST_EXPONENT,
            partial: None,
            has_worked: true,
            collections: 0,
        })
    }

    fn present(&self) -> &Roots<1> {
        self.partial.as_ref().map_or(&self.roots, |(roots, _)| roots)
    }

    /// The next leap from `generation` towards `target`, which lies ahead.
    fn next_leap(&self, generation: &BigUint, target: &BigUint) -> LeapKind {
        let is_odd = self.alternates && generation.bit(0);
        let mut remaining = target - generation;
        // If two rules take turns, the stored futures are those from even generations. So an odd
        // generation is left in a single step, and an odd target is reached in one.
        if self.alternates {
            remaining.set_bit(0, is_odd);
        }
        // Low bits first: a short leap is cheapest while the tree is still low.
        LeapKind { exponent: remaining.trailing_zeros().unwrap_or(0) as usize, is_odd }
    }

    /// Works for about `budget` on a leap. Returns the work, and the root's future if the leap has ended.
    fn leap(&mut self, kind: LeapKind, budget: Work) -> Result<(Work, Option<Id>), Error> {
        if self.leap != Some(kind) {
            if self.partial.is_none() {
                self.roots.fit::<L>(&mut self.store);
            }
            self.roots.widen_for::<L>(&mut self.store, kind.exponent);
            self.crew.begin(&self.store, kind);
            (self.leap, self.collections) = (Some(kind), 0);
        }
        // Half of the free memory is for the tables. A node may also add eight bytes to a list of short futures.
        let free = self.make_room()? / 2;
        let budget =
            budget.min((free / 8 / self.crew.size() as u64).max(1).saturating_mul(NODE_WORK));
        let root = (self.roots.height, self.roots.ids[0]);
        Ok(self.crew.resume(&mut self.store, &self.leaves, root, budget, free))
    }

    /// Collects garbage if memory is short, and returns how many bytes are free.
    fn make_room(&mut self) -> Result<u64, Error> {
        // The last quarter is for an index that doubles, and for the collector's own marks.
        let limit = self.max_memory / 4 * 3;
        let used = self.bytes();
        if used < limit && !self.store.is_running_out_of_ids() {
            return Ok((limit - used).min(1 << 30));
        }
        // A collection drops the room that tables have gained, so without work in between it would go round in circles.
        if !std::mem::take(&mut self.has_worked) {
            return Err(Error::Memory(self.max_memory));
        }
        self.collections += u32::from(self.leap.is_some_and(|leap| leap.exponent > VAST_EXPONENT));
        if self.collections > MAX_COLLECTIONS {
            self.collections = 0;
            return Err(Error::Memory(self.max_memory));
        }
        // The known futures are kept if there is room for them.
        for futures_wanted in [true, false] {
            let leap = self.crew.prepare_collection();
            let visit_roots = |height, visit: &mut dyn FnMut(&mut Id)| {
                self.roots.visit(height, visit);
                self.partial.iter_mut().for_each(|(roots, _)| roots.visit(height, visit));
                leap.visit(height, visit);
            };
            self.store.collect(visit_roots, futures_wanted);
            // If less than a third is free, collections would follow each other too closely to be worth it.
            if self.bytes() < limit / 3 * 2 && !self.store.is_running_out_of_ids() {
                return Ok((limit - self.bytes()).min(1 << 30));
            }
        }
        Err(Error::Memory(self.max_memory))
    }
}

#[cfg(all(test, feature = "threads"))]
mod tests {
    use life_pattern::{Pattern, World};

    use super::*;
    use crate::Settings;

    #[test]
    fn only_a_large_run_starts_threads() {
        for (side, threads) in [(30, 1), (900, 3)] {
            let mut soup = Pattern::soup(side, side, 0.5, 1).unwrap();
            soup.world = World::PLANE;
            let setup = Setup::new(&soup, Settings { threads: 3, ..Settings::default() });
            let leaves = BitLeaves(setup.streamlife_kernel().unwrap().clone());
            let (mut engine, mut now) =
                (HashLife::load(&soup.cells, leaves, &setup).unwrap(), BigUint::ZERO);
            while now < 256u32.into() {
                engine.advance(&mut now, &256u32.into(), Work::MAX).unwrap();
            }
            assert_eq!(engine.crew.size(), threads);
        }
    }
}

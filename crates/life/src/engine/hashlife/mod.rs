//! The plane alone, as a memoised quadtree: Gosper's HashLife.
//!
//! Each distinct square of cells is kept once, with its future. A pattern that repeats itself in
//! space or time meets few new squares, and so can leap ahead by ever larger powers of two.

mod batch;
mod leaf;
mod leap;
mod store;

use num_bigint::BigUint;

use crate::cells::{Cells, Position, holds_all, square};
use crate::table::Id;
use crate::{Error, Rule, Settings};
use batch::{NODE_WORK, Partials};
use leap::Leap;
use store::{BLOCK, Store};

pub struct HashLife {
    rule: Rule,
    settings: Settings,
    store: Store,
    partials: Partials,
    root: Id,
    height: usize,
    /// The cell just south-east of the root's middle. The root grows and shrinks around it.
    centre: Position,
    /// The leap that the last budget ran out in.
    leap: Option<Leap>,
    /// The exponent of the longest leap allowed. It grows by one with each leap of that length:
    /// the short leaps fill the memo for the long ones, and leave a recent generation to stop at.
    longest: usize,
}

impl HashLife {
    pub fn new(cells: &Cells, rule: Rule, settings: &Settings) -> Result<Self, Error> {
        let mut store = Store::default();
        let root = store.import(cells.tree());
        if store.bytes() > settings.max_memory / 2 {
            return Err(Error::Memory(settings.max_memory));
        }
        let height = cells.tree().height() + BLOCK;
        let centre = cells.corner() + &Position::diagonal(height + 3);
        Ok(Self {
            rule,
            settings: *settings,
            store,
            partials: Partials::default(),
            root,
            height,
            centre,
            leap: None,
            longest: 3,
        })
    }

    pub fn cells(&self) -> Cells {
        let tree = self.store.export(self.height, self.root);
        Cells::new(&(&self.centre - &Position::diagonal(self.height + 3)), tree)
    }

    /// The exponent of the next leap on a way of `remaining` generations, which are not 0.
    pub fn next_leap(&self, remaining: &BigUint) -> usize {
        // Low bits first: a short leap is cheapest while the tree is still low.
        (remaining.trailing_zeros().unwrap_or(0) as usize).min(self.longest)
    }

    /// Works for about `budget` on a leap of `2^exponent`. Returns the work, and whether it landed.
    pub fn leap(&mut self, exponent: usize, budget: u64) -> Result<(u64, bool), Error> {
        if self.leap.as_ref().is_none_or(|leap| leap.exponent != exponent) {
            self.frame(exponent);
            self.leap = Some(Leap::new(exponent, self.height, self.root));
        }
        // A node's future makes at most a kilobyte of new nodes.
        let budget = budget.min((self.make_room()? / 1024).max(1).saturating_mul(NODE_WORK));
        let leap = self.leap.as_mut().expect("a leap was begun above");
        let (work, future) =
            leap.resume(&mut self.store, &mut self.partials, self.rule, self.settings.simd, budget);
        if let Some(future) = future {
            (self.root, self.height, self.leap) = (future, self.height - 1, None);
            self.longest = self.longest.max(exponent + 1);
        }
        Ok((work + NODE_WORK + self.height as u64, future.is_some()))
    }

    /// Makes the root just so large that nothing can leave its middle in `2^exponent` generations.
    fn frame(&mut self, exponent: usize) {
        while self.height > BLOCK {
            let grid =
                self.store.grandchildren(self.height, self.store[self.height].key(self.root));
            if !holds_all(&grid, 1, 1) {
                break;
            }
            self.height -= 1;
            self.root = self.store[self.height].intern(square(&grid, 1, 1));
        }
        for _ in self.height..(self.height + 2).max(exponent.saturating_sub(1)) {
            let [nw, ne, sw, se] = self.store[self.height].key(self.root);
            let around = [[0, 0, 0, nw], [0, 0, ne, 0], [0, sw, 0, 0], [se, 0, 0, 0]];
            let children = around.map(|quad| self.store[self.height].intern(quad));
            self.height += 1;
            self.store.reach(self.height);
            self.root = self.store[self.height].intern(children);
        }
    }

    /// Collects garbage if memory is short, and returns how many bytes are free.
    fn make_room(&mut self) -> Result<u64, Error> {
        // The last quarter is for an index that doubles, and for the collector's own marks.
        let limit = self.settings.max_memory / 4 * 3;
        let used = self.store.bytes() + self.partials.bytes();
        if used < limit && !self.store.is_crowded() {
            return Ok((limit - used).min(1 << 30));
        }
        self.partials = Partials::default();
        for futures_wanted in [true, false] {
            let mut roots = vec![(self.height, &mut self.root)];
            roots.extend(self.leap.iter_mut().flat_map(Leap::roots));
            self.store.collect(&mut roots, futures_wanted);
            // With less than a third free, it would do little but collect.
            if self.store.bytes() < limit / 3 * 2 && !self.store.is_crowded() {
                return Ok((limit - self.store.bytes()).min(1 << 30));
            }
        }
        Err(Error::Memory(self.settings.max_memory))
    }
}

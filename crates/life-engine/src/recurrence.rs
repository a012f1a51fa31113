//! The search for a recurrence, in place or moved, by baby steps and giant steps.
//!
//! A [`Round`] takes `b` samples a stride apart, and then samples `b` strides apart. Every multiple of
//! the stride is the distance between some baby step and some giant step. So a period of a million needs
//! only a few thousand samples, and an engine may leap over the generations between them.
//!
//! ```text
//!     ||||||||       |       |       |       |       |
//!        '------------- one period ----------'
//! ```
//!
//! A sample is a fingerprint of the cells, taken from their own corner so that a ship's matches wherever
//! it is. A match proves nothing: the caller must run the pattern on for that distance, and then compare
//! the cells themselves with [`Shifts::between`].
//!
//! A run uses this to skip whole periods, and an analysis to name a fate. Each plans its own rounds.

use std::collections::BTreeSet;

use crate::Work;
use grid::Point;
use life_pattern::{Cells, Position, World};
use life_rule::{Range, Rule};
use num_bigint::BigInt;

/// The moves in space and time after which a pattern does just what it did before.
#[derive(Clone, Copy, Debug)]
pub struct Shifts {
    along_x: bool,
    along_y: bool,
    /// Among triangles, a step to a neighbour turns the lattice upside down, so x + y must be even.
    is_triangular: bool,
    time_unit: u64,
}

impl Shifts {
    /// The moves along each axis on which the world is endless.
    pub fn new(rule: Rule, world: &World) -> Self {
        Self {
            along_x: world.width().is_none(),
            along_y: world.height().is_none(),
            is_triangular: rule.range().is_some_and(Range::is_triangular),
            time_unit: 1 + u64::from(crate::last_rule::compiled(rule).alternates),
        }
    }

    /// These moves, and also those around the world if it is a torus or a tube.
    #[must_use]
    pub(crate) fn or_around(self, world: &World) -> Self {
        // Triangles fit together across an edge only if the way around is even.
        let is_even = |Point { x, y }| {
            let side = |side: Option<u64>| side.unwrap_or(0) as i64;
            (side(world.height()) + x) % 2 == 0 && (side(world.width()) + y) % 2 == 0
        };
        let wraps = world.torus_shift().is_some_and(|shift| !self.is_triangular || is_even(shift));
        Self { along_x: self.along_x || wraps, along_y: self.along_y || wraps, ..self }
    }

    /// Only the moves in time.
    #[must_use]
    pub fn in_place(self) -> Self {
        Self { along_x: false, along_y: false, ..self }
    }

    /// What every period is a multiple of: 2 under two rules that take turns, and otherwise 1.
    pub fn time_unit(self) -> u64 {
        self.time_unit
    }

    /// A point near the cells' corner that moves with them, if they make one of these moves.
    pub fn anchor(self, cells: &Cells) -> Position {
        let Position { x, y } = cells.bounds().unwrap_or_default().corner;
        let only = |is_free: bool, at: BigInt| if is_free { at } else { BigInt::ZERO };
        let mut anchor = Position { x: only(self.along_x, x), y: only(self.along_y, y) };
        if self.is_triangular && anchor.x.bit(0) != anchor.y.bit(0) {
            *if self.along_x { &mut anchor.x } else { &mut anchor.y } -= 1;
        }
        anchor
    }

    /// The move that makes the first cells the second, if there is one.
    pub fn between(self, from: &Cells, to: &Cells) -> Option<Position> {
        Some(&self.anchor(to) - &self.anchor(from)).filter(|shift| from.moved(shift) == *to)
    }
}

/// The times at which samples are taken.
#[derive(Clone, Copy, Debug)]
pub struct Round {
    /// The time of the first baby step.
    pub start: u64,
    /// The generations from one baby step to the next.
    pub stride: u64,
    /// How many baby steps there are, and so how many strides make a giant step.
    pub babies: u64,
}

impl Round {
    /// The time of the giant step with this number, counted from 1.
    pub fn giant_step(self, number: u64) -> u64 {
        self.stride.saturating_mul(self.babies * number).saturating_add(self.start)
    }

    /// The time of the sample that follows one at this time.
    pub fn next(self, time: u64) -> u64 {
        let strides = if time < self.giant_step(1) { 1 } else { self.babies };
        self.stride.saturating_mul(strides).saturating_add(time)
    }
}

/// A hash of cells as they are seen from a point.
pub type Fingerprint = fn(&Cells, &Position) -> u64;

/// The fingerprints of some generations.
#[derive(Debug)]
pub struct Samples {
    shifts: Shifts,
    fingerprint: Fingerprint,
    /// Each fingerprint with its time.
    seen: BTreeSet<(u64, u64)>,
}

impl Samples {
    /// None yet. Only a test needs another `fingerprint` than [`Cells::fingerprint`].
    pub fn new(shifts: Shifts, fingerprint: Fingerprint) -> Self {
        Self { shifts, fingerprint, seen: BTreeSet::new() }
    }

    /// The work to fetch these cells from an engine, and to take their fingerprint or compare them.
    pub fn work(cells: &Cells) -> Work {
        // Each level of each plane's tree has lists of its own, however few its nodes are.
        const LEVEL_WORK: Work = 600;
        let planes = u64::from((cells.state_bound() - 1).max(1).ilog2()) + 1;
        4000 + 3 * cells.bytes() + LEVEL_WORK * planes * cells.tree().height() as u64
    }

    /// The distances from this time to the kept samples that look like these cells. Each is probably a
    /// multiple of the period. The new sample joins them if it `is_kept`.
    pub fn take(&mut self, time: u64, cells: &Cells, is_kept: bool) -> Vec<u64> {
        let fingerprint = (self.fingerprint)(cells, &self.shifts.anchor(cells));
        let alike = self.seen.range((fingerprint, 0)..=(fingerprint, u64::MAX));
        let distances = alike.map(|&(_, other)| time.abs_diff(other));
        let is_period = |&distance: &u64| distance > 0 && distance % self.shifts.time_unit() == 0;
        let distances = distances.filter(is_period).collect();
        self.seen.extend(is_kept.then_some((fingerprint, time)));
        distances
    }

    /// The memory in use. The nodes of a B-tree may be half empty.
    pub fn bytes(&self) -> u64 {
        (2 * size_of::<(u64, u64)>() * self.seen.len()) as u64
    }
}

//! The choice on the plane: `tiles`, with trials of `hashlife`.
//!
//! HashLife may be a million times faster than tiles or ten times slower, and only running it can
//! tell which. A trial starts with a budget. The work that HashLife does is taken from the budget,
//! and the work that tiles would have spent on the same generations is added to it. So the budget
//! grows while HashLife is the faster, and when it runs out, tiles take over again.
//!
//! All the starting budgets together are a small share of what tiles would need to finish. A chaotic
//! pattern therefore loses little to the trials, and a long run of a regular one is recognised early.

use life_pattern::{Cells, Engine};

use super::rate::{MIN_INTERVAL, Tally, TileRate, approximate};
use crate::backend::Backend;

/// The most that the starting budgets may add up to.
struct Cap {
    /// As a share of the work that tiles have ahead of them.
    of_work_ahead: f64,
    /// As a multiple of the work that tiles have done.
    of_work_done: f64,
}

const CAP_IF_PROMISING: Cap = Cap { of_work_ahead: 1.0 / 5.0, of_work_done: 12.0 };
const CAP_AFTER_FAILURE: Cap = Cap { of_work_ahead: 1.0 / 12.0, of_work_done: 12.0 };
const CAP_OTHERWISE: Cap = Cap { of_work_ahead: 1.0 / 200.0, of_work_done: 3.0 };
/// Trials that have spent this much work, and saved under this share of it, have failed: chaos can grow too.
const FAIR_TRIAL: (f64, f64) = (2e7, 0.5);
/// A budget may grow to this multiple of all the work so far. Gains from long ago say little about
/// the pattern now.
const MAX_BUDGET: f64 = 3.0;

#[derive(Default)]
pub struct Trials {
    /// What is left of the present trial's budget.
    budget: f64,
    /// The sum of all starting budgets so far.
    granted: f64,
    /// The work that tiles did, and an estimate of what they would have done had they run throughout.
    tile_work: f64,
    tile_work_throughout: f64,
    /// The greatest population seen, and whether a later one was well below it.
    peak_population: f64,
    has_declined: bool,
}

/// HashLife starts a pattern that is mostly copies of a few blocks.
pub fn first_choice(cells: &Cells) -> Engine {
    let distinct = cells.tree().blocks.len() as u64;
    if cells.block_count() > 1000 + 8 * distinct { Engine::HashLife } else { Engine::Tiles }
}

impl Trials {
    pub fn new(cells: &Cells, tiles: &TileRate) -> Self {
        let peak_population = approximate(&cells.population());
        Self { budget: tiles.probe_work, peak_population, ..Self::default() }
    }

    pub fn record_tiles(&mut self, done: Tally) {
        self.tile_work += done.work;
        self.tile_work_throughout += done.work;
    }

    pub fn record_hashlife(&mut self, done: Tally, total: Tally, tiles: &TileRate) {
        let saved = tiles.work_per_generation * done.generations;
        self.tile_work_throughout += saved;
        let most = (MAX_BUDGET * total.work).max(self.budget);
        self.budget = (self.budget + saved - done.work).min(most);
    }

    /// What HashLife may still spend: its budget, and what its pending leap will add to that.
    pub fn credit(&self, pending_leap: f64, tiles: &TileRate) -> f64 {
        self.budget + tiles.work_per_generation * pending_leap
    }

    /// Notes whether the population has fallen, as a soup's does and a machine's does not.
    pub fn watch_population(&mut self, backend: &dyn Backend) {
        if !self.has_declined {
            let population = approximate(&backend.population());
            self.peak_population = self.peak_population.max(population);
            self.has_declined = population < 0.75 * self.peak_population;
        }
    }

    /// Starts a trial if one is worth its budget, with `remaining` generations to go.
    pub fn review_tiles(&mut self, remaining: f64, total: Tally, tiles: &TileRate) -> Engine {
        let (rate, elapsed) = (tiles.work_per_generation, total.generations);
        // Suppose that the work so far has grown as this power of time, and goes on so.
        let power = (rate * elapsed / self.tile_work_throughout).clamp(0.5, 3.0);
        let work_ahead = rate * elapsed * ((1.0 + remaining / elapsed).powf(power) - 1.0) / power;

        // A chaotic pattern declines, and its trials save next to nothing. A regular one keeps its
        // size, or grows, or has saved a fair part of what its earlier trials cost.
        let saved = self.tile_work_throughout - self.tile_work;
        let spent = total.work - self.tile_work;
        let has_failed = spent > FAIR_TRIAL.0 && saved < spent * FAIR_TRIAL.1;
        let is_promising = !self.has_declined || power > 1.3 || saved > spent / 8.0;
        let cap = match (is_promising, has_failed) {
            (true, false) => CAP_IF_PROMISING,
            (true, true) => CAP_AFTER_FAILURE,
            (false, _) => CAP_OTHERWISE,
        };
        let budget =
            (cap.of_work_ahead * work_ahead).min(cap.of_work_done * self.tile_work) - self.granted;

        // A trial no larger than the earlier ones would end as they did.
        if budget > self.granted.max(MIN_INTERVAL).max(50.0 * rate) {
            self.granted += budget;
            self.budget = budget;
            Engine::HashLife
        } else {
            Engine::Tiles
        }
    }

    /// Ends the trial if its budget has run out. The cost of the probe that has just been made is
    /// charged to the budget, so that a trial which barely gains still ends.
    pub fn review_hashlife(&mut self, pending_leap: f64, tiles: &TileRate) -> Engine {
        self.budget -= tiles.probe_work;
        if self.credit(pending_leap, tiles) > 0.0 { Engine::HashLife } else { Engine::Tiles }
    }
}

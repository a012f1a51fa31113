//! The choice in a finite world: `dense` or `tiles`, whichever spends less on a generation.

use life_pattern::{Cells, Engine, Error};
use num_bigint::BigUint;

use super::estimate::Estimate;
use crate::Work;
use crate::backend::Backend;
use crate::dense::Dense;
use crate::setup::{AnyKernel, Setup};
use crate::stepping::{Stepping, load_stepper};

/// A world always goes to `dense` if a generation takes that no more work than this. Tiles are slow at a
/// world's edge, and so small a world is nearly all edge.
const SMALL_WORLD: f64 = 1000.0;
/// `dense` gives way only if it costs this many times as much, so that a close contest does not
/// change engines in every round.
const HYSTERESIS: f64 = 1.5;
/// The least work in a round.
const LEAST_ROUND: f64 = 5e5;
/// A round of `dense` is at least this many times the work of trying tiles after it.
const PROBE_SPACING: f64 = 32.0;

pub struct Finite {
    setup: Setup,
    running: Stepping,
    /// The work that `dense` spends on a generation.
    dense: f64,
    /// All the work so far, and that at which this round ends.
    work: f64,
    round_end: f64,
}

/// The work that `dense` spends on a generation, if it can run the world within its memory.
pub fn dense_rate(setup: &Setup) -> Option<f64> {
    let rect = setup.world.rect().filter(|&rect| Dense::fits(rect, &setup.settings))?;
    let AnyKernel::Bits(kernel) = &setup.kernel else { return None };
    Some(Dense::rate(rect, kernel, setup) as f64)
}

pub fn first_choice(dense: f64, cells: &Cells, setup: &Setup) -> Engine {
    if dense < Estimate::of(cells, setup).rate + SMALL_WORLD {
        Engine::Dense
    } else {
        Engine::Tiles
    }
}

fn other_than(engine: Engine) -> Engine {
    if engine == Engine::Dense { Engine::Tiles } else { Engine::Dense }
}

impl Finite {
    pub fn load(dense: f64, cells: &Cells, setup: &Setup) -> Result<Self, Error> {
        let engine = first_choice(dense, cells, setup);
        let running = Stepping::load(engine, cells, setup)
            .or_else(|_| Stepping::load(other_than(engine), cells, setup))?;
        let probes = if running.engine() == Engine::Dense {
            PROBE_SPACING * Estimate::of(cells, setup).load
        } else {
            0.0
        };
        Ok(Self {
            setup: setup.clone(),
            running,
            dense,
            work: 0.0,
            round_end: LEAST_ROUND + probes,
        })
    }

    /// Ends a round, and changes the engine if the other would be cheaper and fits.
    fn review(&mut self, is_odd: bool) {
        self.round_end = self.work + LEAST_ROUND.max(self.work / 2.0);
        let cells = if self.running.engine() == Engine::Tiles {
            self.running
                .take_rate()
                .filter(|&tiles| self.dense < tiles)
                .map(|_| self.running.cells())
        } else {
            let cells = self.running.cells();
            let estimate = Estimate::of(&cells, &self.setup);
            self.round_end = self.work + self.work.max(PROBE_SPACING * estimate.load);
            let measured =
                (estimate.load < self.work / 4.0).then(|| self.measure_tiles(&cells, is_odd));
            let tiles = measured.flatten().unwrap_or(estimate.rate);
            (self.dense > HYSTERESIS * tiles + SMALL_WORLD).then_some(cells)
        };
        if let Some(other) = cells.and_then(|cells| self.load_other(&cells).ok()) {
            self.running = other;
            self.round_end = self.round_end.max(1.5 * self.work);
        }
    }

    fn load_other(&self, cells: &Cells) -> Result<Stepping, Error> {
        Stepping::load(other_than(self.running.engine()), cells, &self.setup)
    }

    /// The work that tiles spend on a generation of these cells, in the memory that `dense` leaves.
    fn measure_tiles(&self, cells: &Cells, is_odd: bool) -> Option<f64> {
        let setup = self.setup.less_memory(self.running.bytes());
        let mut tiles = load_stepper(Engine::Tiles, cells, &setup).ok()?;
        let stride = tiles.stride();
        // The first step does not count, because every tile is awake in it.
        tiles.step(is_odd, stride).ok()?;
        Some(tiles.step(is_odd ^ (stride % 2 == 1), stride).ok()? as f64 / stride as f64)
    }
}

impl Backend for Finite {
    fn advance(
        &mut self,
        generation: &mut BigUint,
        target: &BigUint,
        budget: Work,
    ) -> Result<Work, Error> {
        if self.work >= self.round_end && !self.running.has_cycle() {
            self.review(generation.bit(0));
        }
        let left = (self.round_end - self.work).max(LEAST_ROUND);
        let work = match self.running.advance(generation, target, budget.min(left as Work)) {
            Ok(work) => work,
            // Only tiles can outgrow their memory, and `dense` fits.
            Err(error) => {
                return self
                    .load_other(&self.running.cells())
                    .map(|dense| self.running = dense)
                    .map_or(Err(error), |()| Ok(1));
            }
        };
        self.work += work as f64;
        Ok(work)
    }

    fn engine(&self) -> Engine {
        self.running.engine()
    }

    fn cells(&self) -> Cells {
        self.running.cells()
    }

    fn population(&self) -> BigUint {
        self.running.population()
    }

    fn bytes(&self) -> u64 {
        self.running.bytes()
    }

    fn limit_memory(&mut self, bytes: u64) {
        self.setup.settings.max_memory = bytes;
        self.running.limit_memory(bytes);
    }
}

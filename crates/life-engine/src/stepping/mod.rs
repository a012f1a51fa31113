//! Drives an engine that goes a few generations at a time, and jumps ahead once it finds a cycle.
//!
//! There are two searches. [`brent`] costs next to nothing, and so always runs, but it sees only whole
//! strides and only cells that return to their place. [`sampling`] finds any recurrence at its own
//! period, and runs when the target is so far off that its cost cannot matter.

mod brent;
mod sampling;
mod translation;

use life_pattern::{Cells, Engine, Error, Position};
use num_bigint::{BigInt, BigUint};

use crate::Work;
use crate::backend::{Backend, Stepper};
use crate::byte_tiles::ByteTiles;
use crate::dense::Dense;
use crate::recurrence::{Samples, Shifts};
use crate::setup::{AnyKernel, Setup};
use crate::tiles::Tiles;
use brent::Brent;
use sampling::{Recurrence, Sampling};

/// Sampling runs only while the target is this many times as far ahead as the start is behind. A young run
/// counts as older by so many generations, so that a short one never samples.
const FAR: u64 = 256;
const HEAD_START: u64 = 1000;

/// Puts cells that all lie in the world into `dense`, or into the kind of `tiles` that suits the rule.
pub fn load_stepper(
    engine: Engine,
    cells: &Cells,
    setup: &Setup,
) -> Result<Box<dyn Stepper>, Error> {
    Ok(match (engine, &setup.kernel) {
        (Engine::Dense, AnyKernel::Bits(kernel)) => Box::new(Dense::load(cells, kernel, setup)?),
        (_, AnyKernel::Bits(kernel)) => Box::new(Tiles::load(cells, kernel, setup)?),
        (_, AnyKernel::Bytes(kernel)) => Box::new(ByteTiles::load(cells, kernel, setup)?),
    })
}

/// A [`Stepper`] with the searches for its cycle.
pub struct Stepping {
    engine: Engine,
    setup: Setup,
    stepper: Box<dyn Stepper>,
    /// The generations that have been stepped.
    clock: u64,
    /// The work and the generations of the whole strides since [`Stepping::take_rate`] was last called.
    recent_work: Work,
    recent_generations: u64,
    brent: Brent,
    sampling: Sampling,
    cycle: Option<Recurrence>,
}

impl Stepping {
    /// Puts cells into `dense` or `tiles`.
    pub fn load(engine: Engine, cells: &Cells, setup: &Setup) -> Result<Self, Error> {
        let stepper = load_stepper(engine, cells, setup)?;
        let shifts = Shifts::new(setup.source, &setup.world).or_around(&setup.world);
        let (setup, brent, sampling) = (setup.clone(), Brent::default(), Sampling::new(shifts));
        Ok(Self {
            engine,
            setup,
            stepper,
            clock: 0,
            recent_work: 0,
            recent_generations: 0,
            brent,
            sampling,
            cycle: None,
        })
    }

    /// Whether the cells are known to recur, so that no target is more than a period away.
    pub fn has_cycle(&self) -> bool {
        self.cycle.is_some()
    }

    /// The work for a generation since this was last asked. Short steps and samples do not count.
    pub fn take_rate(&mut self) -> Option<f64> {
        let (work, generations) =
            (std::mem::take(&mut self.recent_work), std::mem::take(&mut self.recent_generations));
        (generations > 0).then(|| work as f64 / generations as f64)
    }

    /// Skips all the whole periods before the target.
    fn jump(&mut self, generation: &mut BigUint, target: &BigUint) -> Result<(), Error> {
        let Some(Recurrence { period, shift }) = &self.cycle else { return Ok(()) };
        let periods = (target - &*generation) / *period;
        if periods.bits() > 0 && *shift != Position::default() {
            let times = BigInt::from(periods.clone());
            let way = Position { x: &shift.x * &times, y: &shift.y * times };
            let cells = translation::moved(&self.stepper.cells(), &way, &self.setup.world)?;
            self.stepper = load_stepper(self.engine, &cells, &self.setup)?;
        }
        *generation += periods * *period;
        Ok(())
    }

    /// Takes one step of this `length`, with so many generations `left` before it, and carries on both searches.
    fn step(&mut self, generation: &mut BigUint, length: u64, left: u64) -> Result<Work, Error> {
        let is_whole = length == self.stepper.stride();
        let mut work = self.stepper.step(generation.bit(0), length)?;
        *generation += length;
        self.clock += length;
        if is_whole {
            self.recent_work += work;
            self.recent_generations += length;
        }
        if self.cycle.is_none() {
            let stride = is_whole.then_some(length);
            let period = self.brent.after_step(
                &mut *self.stepper,
                stride,
                left - length,
                self.setup.rule.alternates,
            );
            self.cycle = period.map(|period| Recurrence { period, shift: Position::default() });
        }
        if self.cycle.is_none() {
            self.sampling.count(work, length);
            if self.is_far(left) && self.sampling.is_due(self.clock) {
                let cells = self.stepper.cells();
                work += Samples::work(&cells);
                self.cycle = self.sampling.sample(cells, self.clock, self.stepper.stride());
            }
        }
        Ok(work)
    }

    fn is_far(&self, left: u64) -> bool {
        left / FAR >= self.clock + HEAD_START
    }
}

impl Backend for Stepping {
    fn advance(
        &mut self,
        generation: &mut BigUint,
        target: &BigUint,
        budget: Work,
    ) -> Result<Work, Error> {
        self.jump(generation, target)?;
        let (had_cycle, mut work) = (self.has_cycle(), 0);
        // A distance that does not fit in 64 bits is capped. It stays far, and keeps its remainder by the
        // stride, which decides the length of the first step.
        let (whole, near) = (target - &*generation, (1 << 40) * self.stepper.stride());
        let mut left = u64::try_from(&whole)
            .unwrap_or_else(|_| near + u64::try_from(whole % near).unwrap_or(0));
        while left > 0 {
            let stride = self.stepper.stride();
            let stop = self
                .sampling
                .next_stop()
                .filter(|&stop| stop > self.clock && !had_cycle && self.is_far(left));
            let length = match (stop, left % stride) {
                (Some(stop), _) => stride.min(stop - self.clock),
                (None, 0) => stride,
                // A short step wakes every tile, so it comes first, before the pattern has grown.
                (None, short) => short,
            };
            work += self.step(generation, length, left)?;
            left -= length;
            // A short step says little of what a generation costs, so a whole one follows it.
            if self.has_cycle() != had_cycle
                || work >= budget && (length == stride || stop.is_some())
            {
                break;
            }
        }
        Ok(work)
    }

    fn engine(&self) -> Engine {
        self.engine
    }

    fn cells(&self) -> Cells {
        self.stepper.cells()
    }

    fn population(&self) -> BigUint {
        self.stepper.population()
    }

    fn bytes(&self) -> u64 {
        self.stepper.bytes()
    }

    fn limit_memory(&mut self, bytes: u64) {
        self.setup.settings.max_memory = bytes;
        self.stepper.limit_memory(bytes);
    }
}

//! A pattern in motion.

use std::fmt;

use num_bigint::BigUint;

use crate::engine::{Auto, Running};
use crate::{Cells, Engine, Error, Pattern, Simd};

/// How to run a pattern. None of this changes a result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Settings {
    /// The engine; by default it is chosen, and chosen again as the pattern changes.
    pub engine: Engine,
    /// The instruction set; by default the best.
    pub simd: Simd,
    /// The most threads; by default 1. Only large finite worlds use more, with the `threads` feature.
    pub threads: usize,
    /// The most bytes that the engine may hold; by default 1 GiB.
    pub max_memory: u64,
}

impl Default for Settings {
    fn default() -> Self {
        Self { engine: Engine::Auto, simd: Simd::default(), threads: 1, max_memory: 1 << 30 }
    }
}

/// Runs a pattern in its world.
pub struct Universe {
    /// While an engine runs, it has the cells and this has none.
    pattern: Pattern,
    settings: Settings,
    engine: Engine,
    running: Option<Running>,
    auto: Option<Auto>,
    work: u64,
}

impl Universe {
    /// A universe at the pattern's own generation. Cells outside its world are dropped.
    ///
    /// # Errors
    /// If the engine in `settings` cannot run the pattern's world.
    pub fn new(mut pattern: Pattern, settings: Settings) -> Result<Self, Error> {
        if !settings.engine.can_run(&pattern.world) {
            return Err(Error::Engine { engine: settings.engine, world: pattern.world });
        }
        pattern.cells = pattern.world.clip(&pattern.cells)?;
        let (auto, engine) = match settings.engine {
            Engine::Auto => {
                let (auto, engine) = Auto::new(&pattern, &settings);
                (Some(auto), engine)
            }
            engine => (None, engine),
        };
        Ok(Self { pattern, settings, engine, running: None, auto, work: 0 })
    }

    /// Runs exactly so many generations, however long that takes.
    ///
    /// # Errors
    /// As for [`Universe::advance_to`].
    pub fn run(&mut self, generations: impl Into<BigUint>) -> Result<(), Error> {
        let target = self.generation() + generations.into();
        while !self.advance_to(&target, u64::MAX)? {}
        Ok(())
    }

    /// Works towards the generation `target`, and says whether it has been reached or passed.
    ///
    /// It returns after about `budget` of work, a unit of which is near a nanosecond, and always at
    /// a whole generation. Call it again to go on. Each call makes progress, however small the budget.
    ///
    /// # Errors
    /// If the pattern outgrows the memory or the engine. The universe is then still whole.
    pub fn advance_to(&mut self, target: &BigUint, budget: u64) -> Result<bool, Error> {
        let end = self.work.saturating_add(budget.max(1));
        while self.generation() < target && self.work < end {
            if let Err(error) = self.advance_once(target, end - self.work) {
                let (engine, world) = (self.engine, &self.pattern.world);
                let other = self.auto.as_mut().and_then(|auto| auto.fall_back(engine, world));
                self.switch(other.ok_or(error)?);
            }
        }
        Ok(self.generation() >= target)
    }

    /// The present generation.
    pub fn generation(&self) -> &BigUint {
        &self.pattern.generation
    }

    /// The cells that live now.
    pub fn cells(&self) -> Cells {
        self.running.as_ref().map_or_else(|| self.pattern.cells.clone(), Running::cells)
    }

    /// The pattern as it is now, ready to save.
    pub fn pattern(&self) -> Pattern {
        Pattern { cells: self.cells(), ..self.pattern.clone() }
    }

    /// The engine in use, which is never [`Engine::Auto`].
    pub fn engine(&self) -> Engine {
        self.engine
    }

    /// All the work done so far.
    pub(crate) fn work(&self) -> u64 {
        self.work
    }

    /// Starts the engine, runs it, or reviews the choice of it.
    fn advance_once(&mut self, target: &BigUint, budget: u64) -> Result<(), Error> {
        let Some(running) = &mut self.running else {
            self.running = Some(Running::start(self.engine, &self.pattern, &self.settings)?);
            self.pattern.cells = Cells::default();
            return Ok(());
        };
        let Some(auto) = &mut self.auto else {
            self.work += running.advance(&mut self.pattern.generation, target, budget)?;
            return Ok(());
        };
        let before = self.pattern.generation.clone();
        let remaining = target - &before;
        match auto.allowance(self.engine, running, &remaining) {
            0 => {
                let choice =
                    auto.review(self.engine, running, &self.pattern, &self.settings, &remaining);
                self.switch(choice);
            }
            allowance => {
                let work =
                    running.advance(&mut self.pattern.generation, target, budget.min(allowance))?;
                auto.record(self.engine, work, &(&self.pattern.generation - before));
                self.work += work;
            }
        }
        Ok(())
    }

    fn switch(&mut self, engine: Engine) {
        if engine != self.engine {
            (self.pattern.cells, self.running, self.engine) = (self.cells(), None, engine);
        }
    }
}

impl fmt::Debug for Universe {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Universe")
            .field("generation", self.generation())
            .field("engine", &self.engine)
            .finish_non_exhaustive()
    }
}

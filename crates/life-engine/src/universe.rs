//! The one public type that runs a pattern.

use std::fmt;

use life_pattern::{Cells, Engine, Error, Pattern};
use num_bigint::BigUint;

use crate::backend::{self, Backend};
use crate::settings::Settings;
use crate::setup::Setup;
use crate::{Work, auto};

/// Runs a pattern in its world.
pub struct Universe {
    /// While an engine is loaded, it has the cells and this has none.
    pattern: Pattern,
    setup: Setup,
    backend: Option<Box<dyn Backend>>,
    work: Work,
    /// The limit that was given. The one in `setup` is lower by what has been set aside.
    max_memory: u64,
}

impl Universe {
    /// A universe at the pattern's own generation. Cells outside its world are dropped.
    ///
    /// # Errors
    /// If the engine in `settings` cannot run the pattern's rule or world, the rule cannot run in
    /// that world, or a cell is in a state that the rule lacks.
    pub fn new(mut pattern: Pattern, settings: Settings) -> Result<Self, Error> {
        let setup = Setup::new(&pattern, settings);
        setup.check(settings.engine)?;
        pattern.world.check_rule(pattern.rule)?;
        pattern.check_states()?;
        pattern.cells = pattern.world.clip(&pattern.cells)?;
        pattern.anchor_script();
        Ok(Self { pattern, setup, backend: None, work: 0, max_memory: settings.max_memory })
    }

    /// Runs exactly so many generations, however long that takes.
    ///
    /// # Errors
    /// As for [`Universe::advance_to`].
    pub fn run(&mut self, generations: impl Into<BigUint>) -> Result<(), Error> {
        let target = self.generation() + generations.into();
        while !self.advance_to(&target, Work::MAX)? {}
        Ok(())
    }

    /// Works towards the generation `target`, and says whether it has been reached or passed.
    ///
    /// It returns after about `budget` of work, a unit of which is near a nanosecond, and always at
    /// a whole generation. Call it again to go on. Each call makes progress, however small the budget.
    ///
    /// # Errors
    /// If the pattern outgrows the memory or the engine. The universe is then still whole.
    pub fn advance_to(&mut self, target: &BigUint, budget: Work) -> Result<bool, Error> {
        let end = self.work.saturating_add(budget.max(1));
        while self.generation() < target && self.work < end {
            // An engine may have had only a part of the memory.
            self.advance_once(target, end - self.work).map_err(|error| match error {
                Error::Memory(_) => Error::Memory(self.max_memory),
                other => other,
            })?;
        }
        Ok(self.generation() >= target)
    }

    /// The present generation.
    pub fn generation(&self) -> &BigUint {
        &self.pattern.generation
    }

    /// The cells as they are now.
    pub fn cells(&self) -> Cells {
        self.backend.as_deref().map_or_else(|| self.pattern.cells.clone(), Backend::cells)
    }

    /// How many cells are not in state 0. This builds no tree, as [`Universe::cells`] does.
    pub fn population(&self) -> BigUint {
        self.backend.as_deref().map_or_else(|| self.pattern.cells.population(), Backend::population)
    }

    /// The pattern as it is now, ready to save.
    pub fn pattern(&self) -> Pattern {
        let mut pattern = self.pattern.clone();
        pattern.cells = self.cells();
        pattern
    }

    /// The engine in use, which is never [`Engine::Auto`].
    pub fn engine(&self) -> Engine {
        match (&self.backend, self.setup.settings.engine) {
            (Some(backend), _) => backend.engine(),
            (None, Engine::Auto) => auto::first_choice(&self.pattern.cells, &self.setup),
            (None, engine) => engine,
        }
    }

    /// All the work done so far.
    pub fn work(&self) -> Work {
        self.work
    }

    /// From now on, leaves so many bytes of its memory to the caller.
    #[doc(hidden)]
    pub fn set_aside(&mut self, bytes: u64) {
        let left = self.max_memory.saturating_sub(bytes);
        self.setup.settings.max_memory = left;
        if let Some(backend) = &mut self.backend {
            backend.limit_memory(left);
        }
    }

    /// Loads the engine, or runs it.
    fn advance_once(&mut self, target: &BigUint, budget: Work) -> Result<(), Error> {
        let Self { pattern: Pattern { cells, generation, .. }, setup, .. } = self;
        if let Some(backend) = &mut self.backend {
            self.work += backend.advance(generation, target, budget)?;
        } else {
            self.backend = Some(match setup.settings.engine {
                Engine::Auto => auto::load(cells, generation, setup)?,
                engine => backend::load(engine, cells, setup)?,
            });
            *cells = Cells::default();
        }
        Ok(())
    }
}

impl fmt::Debug for Universe {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Universe")
            .field("generation", self.generation())
            .field("engine", &self.engine())
            .finish_non_exhaustive()
    }
}

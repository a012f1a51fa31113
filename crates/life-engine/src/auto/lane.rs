//! One engine in a race, with a copy of the pattern and a generation of its own.

use life_pattern::{Cells, Engine, Error};
use num_bigint::BigUint;

use super::estimate::approximate;
use super::shares::Pace;
use crate::Work;
use crate::backend::{self, Backend};
use crate::setup::Setup;

pub struct Lane {
    pub kind: Engine,
    /// There is none until it is first needed, or after it has had to give up its memory.
    pub engine: Option<Box<dyn Backend>>,
    pub generation: BigUint,
    pub pace: Pace,
    /// All its work, that of engines that were dropped included.
    pub spent: f64,
    /// It is not loaded before the race has done this much work.
    pub rests_until: f64,
}

impl Lane {
    pub fn new(kind: Engine) -> Self {
        Self {
            kind,
            engine: None,
            generation: BigUint::ZERO,
            pace: Pace::default(),
            spent: 0.0,
            rests_until: 0.0,
        }
    }

    pub fn load(
        &mut self,
        cells: &Cells,
        generation: &BigUint,
        setup: &Setup,
    ) -> Result<(), Error> {
        self.engine = Some(backend::load(self.kind, cells, setup)?);
        (self.generation, self.pace) = (generation.clone(), Pace::default());
        Ok(())
    }

    pub fn advance(&mut self, target: &BigUint, budget: Work, memory: u64) -> Result<Work, Error> {
        let (engine, before) =
            (self.engine.as_mut().expect("it is loaded"), self.generation.clone());
        engine.limit_memory(memory);
        let work = engine.advance(&mut self.generation, target, budget)?;
        self.pace.add(work as f64, approximate(&(&self.generation - before)));
        self.spent += work as f64;
        Ok(work)
    }

    pub fn bytes(&self) -> u64 {
        self.engine.as_ref().map_or(0, |engine| engine.bytes())
    }
}

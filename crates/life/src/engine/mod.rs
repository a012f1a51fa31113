//! The three engines, and the choice between them.
//!
//! An engine takes [`Cells`] in and gives [`Cells`] out, and between the two keeps them as it
//! likes. It counts its work in units of about a nanosecond on a current core. The count follows
//! from the pattern, the memory and the threads, and not from the clock or the SIMD level.

mod auto;
mod dense;
mod hashlife;
mod lanes;
mod stepped;
mod tiles;

use std::fmt;
use std::str::FromStr;

use num_bigint::BigUint;

use crate::{Cells, Error, Pattern, Settings, World};
pub(crate) use auto::Auto;
use dense::Dense;
use hashlife::HashLife;
use stepped::{Stepped, Stepper};
use tiles::Tiles;

/// A way to run a pattern. The choice never changes a result.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Engine {
    /// Whichever is doing best, by counted work. It may change during a run.
    #[default]
    Auto,
    /// Every cell of a finite world, as packed bits.
    Dense,
    /// Only the parts that change, in any world.
    Tiles,
    /// Ever longer leaps through a regular pattern, on the plane.
    HashLife,
}

impl Engine {
    pub(crate) fn can_run(self, world: &World) -> bool {
        match self {
            Self::Dense => world.rect().is_some(),
            Self::HashLife => *world == World::PLANE,
            Self::Auto | Self::Tiles => true,
        }
    }

    pub(crate) fn needs(self) -> &'static str {
        if self == Self::Dense { "a finite world" } else { "the plane" }
    }
}

impl fmt::Display for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Auto => "auto",
            Self::Dense => "dense",
            Self::Tiles => "tiles",
            Self::HashLife => "hashlife",
        })
    }
}

impl FromStr for Engine {
    type Err = text::Error;

    fn from_str(name: &str) -> Result<Self, text::Error> {
        let mut engines = [Self::Auto, Self::Dense, Self::Tiles, Self::HashLife].into_iter();
        let engine = engines.find(|engine| engine.to_string().eq_ignore_ascii_case(name));
        engine.ok_or_else(|| text::Error::new("the engines are auto, dense, tiles and hashlife"))
    }
}

/// An engine with a pattern in it.
pub(crate) enum Running {
    Stepping(Stepped),
    Leaping(Box<HashLife>),
}

impl Running {
    pub fn start(engine: Engine, pattern: &Pattern, settings: &Settings) -> Result<Self, Error> {
        let Pattern { cells, rule, world, .. } = pattern;
        Ok(match (engine, world.rect()) {
            (Engine::HashLife, _) => {
                Self::Leaping(Box::new(HashLife::new(cells, *rule, settings)?))
            }
            (Engine::Dense, Some(rect)) => {
                Self::Stepping(Stepped::new(Dense::new(cells, *rule, world, rect, settings)?))
            }
            _ => Self::Stepping(Stepped::new(Tiles::new(cells, *rule, world, settings)?)),
        })
    }

    /// Moves `generation` towards `target`, which lies ahead, for about `budget` at most. Returns
    /// the work done. After an error the cells are still those of `generation`.
    pub fn advance(
        &mut self,
        generation: &mut BigUint,
        target: &BigUint,
        budget: u64,
    ) -> Result<u64, Error> {
        match self {
            Self::Stepping(engine) => engine.advance(generation, target, budget),
            Self::Leaping(engine) => {
                let exponent = engine.next_leap(&(target - &*generation));
                let (work, landed) = engine.leap(exponent, budget)?;
                *generation += BigUint::from(landed) << exponent;
                Ok(work)
            }
        }
    }

    pub fn cells(&self) -> Cells {
        match self {
            Self::Stepping(engine) => engine.cells(),
            Self::Leaping(engine) => engine.cells(),
        }
    }
}

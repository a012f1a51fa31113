//! From an engine's name to its code.

use life_pattern::{Cells, Engine, Error};

use crate::backend::{Backend, Setup};
use crate::dense::Dense;
use crate::hashlife::HashLife;
use crate::tiles::Tiles;

/// Whether the engine can run this rule in this world.
pub fn supports(engine: Engine, Setup { rule, world, .. }: &Setup) -> bool {
    match engine {
        Engine::Dense => Dense::supports(rule, world),
        Engine::HashLife => HashLife::supports(rule, world),
        _ => Tiles::supports(rule, world),
    }
}

/// Puts the cells into an engine that supports the setup.
pub fn load(engine: Engine, cells: &Cells, setup: &Setup) -> Result<Box<dyn Backend>, Error> {
    Ok(match engine {
        Engine::Dense => Box::new(Dense::load(cells, setup)?),
        Engine::HashLife => Box::new(HashLife::load(cells, setup)?),
        _ => Box::new(Tiles::load(cells, setup)?),
    })
}

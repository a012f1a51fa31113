//! From an engine's name to its code.

use std::sync::Arc;

use life_pattern::{Cells, Engine, Error, World};

use crate::backend::{AnyKernel, Backend, Setup};
use crate::byte_tiles::ByteTiles;
use crate::dense::Dense;
use crate::hashlife::{BitLeaves, ByteLeaves, HashLife};
use crate::states::{ByteKernel, Lookup};
use crate::stepping::Stepper;
use crate::tiles::Tiles;

/// Refuses an engine that cannot run this rule in this world, however much memory it has.
pub fn check(engine: Engine, setup: &Setup) -> Result<(), Error> {
    let Setup { source, kernel, world, .. } = setup;
    let (runs_rule, runs_world) = match engine {
        Engine::Dense => (matches!(kernel, AnyKernel::Bits(_)), world.rect().is_some()),
        Engine::HashLife => (source.range().is_none(), *world == World::PLANE),
        Engine::Auto | Engine::Tiles => (true, true),
        _ => (false, true),
    };
    match (runs_rule, runs_world) {
        (true, true) => Ok(()),
        (_, false) => Err(Error::Engine { engine, world: world.clone() }),
        (false, _) => Err(Error::Rule { engine, rule: Box::new(*source) }),
    }
}

/// Puts cells that all lie in the world into an engine that has passed the [`check`].
pub fn load(engine: Engine, cells: &Cells, setup: &Setup) -> Result<Box<dyn Backend>, Error> {
    Ok(match (engine, &setup.kernel) {
        (Engine::Dense, AnyKernel::Bits(kernel)) => Box::new(Dense::load(cells, kernel, setup)?),
        (Engine::HashLife, AnyKernel::Bits(kernel)) => {
            Box::new(HashLife::load(cells, BitLeaves(kernel.clone()), setup)?)
        }
        (Engine::HashLife, AnyKernel::Bytes(kernel)) => {
            let lookup = match kernel {
                ByteKernel::Lookup(lookup, _) => Arc::clone(lookup),
                _ => Arc::new(Lookup::new(&setup.source.diagram())),
            };
            let leaves = ByteLeaves { lookup, level: setup.settings.simd.level };
            Box::new(HashLife::load(cells, leaves, setup)?)
        }
        _ => load_tiles(cells, setup)?,
    })
}

/// The same for the `tiles` that suit the rule.
pub fn load_tiles(cells: &Cells, setup: &Setup) -> Result<Box<dyn Stepper>, Error> {
    Ok(match &setup.kernel {
        AnyKernel::Bits(kernel) => Box::new(Tiles::load(cells, kernel, setup)?),
        AnyKernel::Bytes(kernel) => Box::new(ByteTiles::load(cells, kernel, setup)?),
    })
}

//! What `tiles` would spend on some cells.

use life_pattern::{Cells, Engine, World};
use num_bigint::BigUint;
use num_traits::ToPrimitive;

use crate::setup::{AnyKernel, Setup};
use crate::tiles::Tiles;

/// The work to load one block of 64×64 cells into tiles and to run it for two steps, with a bit
/// for each cell and with a byte.
const BIT_LOAD_WORK: f64 = 3000.0;
const BYTE_LOAD_WORK: f64 = 25_000.0;

#[derive(Clone, Copy)]
pub struct Estimate {
    /// The work to take them out of an engine and look at them.
    pub look: f64,
    /// The work for a generation, if no tile sleeps.
    pub rate: f64,
    /// The work to load the cells, and to run them until it shows which tiles sleep.
    pub load: f64,
}

impl Estimate {
    pub fn of(cells: &Cells, setup: &Setup) -> Self {
        let blocks = weighted_blocks(cells, &setup.world).max(1.0);
        let (rate, load) = match &setup.kernel {
            AnyKernel::Bits(kernel) => (Tiles::BLOCK_RATE * kernel.cost, BIT_LOAD_WORK),
            AnyKernel::Bytes(kernel) => (kernel.work(64 * 64) * 3 / 2, BYTE_LOAD_WORK),
        };
        Self { look: 4.0 * cells.bytes() as f64, rate: blocks * rate as f64, load: blocks * load }
    }

    /// The work to hand them to an engine.
    pub fn loading(&self, engine: Engine) -> f64 {
        self.look + if engine == Engine::Tiles { self.load / 2.0 } else { 0.0 }
    }
}

/// The width plus the height of some cells.
pub fn span(cells: &Cells) -> f64 {
    cells.bounds().map_or(0.0, |bounds| approximate(&(bounds.width + bounds.height)))
}

/// The blocks of 64×64 that tiles would have to run. In a thin world that wraps, a tile's window
/// holds many copies of the world, so each block counts for more.
fn weighted_blocks(cells: &Cells, world: &World) -> f64 {
    let thinnest = world.rect().filter(|_| world.wraps()).map(|rect| rect.width.min(rect.height));
    cells.block_count() as f64 * thinnest.map_or(1.0, |side| (128.0 / side as f64).max(1.0))
}

/// A count, capped so that sums and products of it stay finite.
pub fn approximate(count: &BigUint) -> f64 {
    count.to_f64().unwrap_or(f64::MAX).min(1e60)
}

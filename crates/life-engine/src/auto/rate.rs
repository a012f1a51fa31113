//! The work that `tiles` spends on a generation, or would if it were running.

use std::ops::AddAssign;

use life_pattern::{Cells, World};
use num_bigint::BigUint;
use num_traits::ToPrimitive;

use crate::backend::{AnyKernel, Setup};
use crate::registry;
use crate::tiles::Tiles;

/// The least work between two reviews.
pub const MIN_INTERVAL: f64 = 5e5;
/// The work to load one block of 64×64 cells into tiles and to run it for two steps, with a bit
/// for each cell and with a byte.
const PROBE_WORK_PER_BLOCK: (f64, f64) = (3000.0, 25_000.0);
/// Probes are so far apart that the work between them is at least this many times their own.
const PROBE_SPACING: f64 = 32.0;

/// Some work, and the generations that it covered.
#[derive(Clone, Copy, Default)]
pub struct Tally {
    pub work: f64,
    pub generations: f64,
}

impl AddAssign for Tally {
    fn add_assign(&mut self, other: Self) {
        self.work += other.work;
        self.generations += other.generations;
    }
}

pub struct TileRate {
    pub work_per_generation: f64,
    /// The work of the latest probe, or before the first an estimate of it.
    pub probe_work: f64,
    /// The run's total work at which the rate is out of date.
    pub next_probe: f64,
}

impl TileRate {
    /// A first estimate, which supposes that no tile sleeps.
    pub fn estimate(cells: &Cells, setup: &Setup) -> Self {
        let blocks = weighted_blocks(cells, &setup.world);
        let (block_rate, block_probe) = match &setup.kernel {
            AnyKernel::Bits(kernel) => (Tiles::BLOCK_RATE * kernel.cost, PROBE_WORK_PER_BLOCK.0),
            AnyKernel::Bytes(kernel) => (kernel.work(64 * 64) * 3 / 2, PROBE_WORK_PER_BLOCK.1),
        };
        let probe_work = blocks * block_probe;
        Self {
            work_per_generation: blocks * block_rate as f64,
            probe_work,
            next_probe: PROBE_SPACING * probe_work + MIN_INTERVAL,
        }
    }

    /// Takes the rate from what `tiles` has just done.
    pub fn observe(&mut self, recent: Tally, total: Tally) {
        self.work_per_generation = recent.work / recent.generations;
        self.next_probe = 3.0 * total.work;
    }

    /// Updates the rate while another engine is running: by running a copy of the cells on tiles
    /// for a moment if that is cheap enough, and otherwise by an estimate.
    pub fn probe(&mut self, cells: &Cells, is_odd: bool, setup: &Setup, total: Tally) {
        *self = Self::estimate(cells, setup);
        self.next_probe = total.work + (PROBE_SPACING * self.probe_work).max(total.work);
        if self.probe_work < total.work / 4.0
            && let Some(rate) = measure(cells, is_odd, setup)
        {
            self.work_per_generation = rate;
        }
    }
}

fn measure(cells: &Cells, is_odd: bool, setup: &Setup) -> Option<f64> {
    // The other engine keeps its memory meanwhile.
    let mut setup = setup.clone();
    setup.settings.max_memory /= 4;
    let mut tiles = registry::load_tiles(cells, &setup).ok()?;
    let stride = tiles.stride();
    // The first step does not count, because every tile is awake in it.
    tiles.step(is_odd, stride).ok()?;
    Some(tiles.step(is_odd ^ (stride % 2 == 1), stride).ok()? as f64 / stride as f64)
}

/// The blocks of 64×64 that tiles would have to run. In a thin world that wraps, a tile's window
/// holds many copies of the world, so each block counts for more.
fn weighted_blocks(cells: &Cells, world: &World) -> f64 {
    let thinnest = world.rect().filter(|_| world.wraps()).map(|rect| rect.width.min(rect.height));
    cells.block_count() as f64 * thinnest.map_or(1.0, |side| (128.0 / side as f64).max(1.0))
}

/// A count, capped so that sums and products of it stay finite.
pub fn approximate(count: &BigUint) -> f64 {
    count.to_f64().unwrap_or(f64::MAX).min(1e90)
}

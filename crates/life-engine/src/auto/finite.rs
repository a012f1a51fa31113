//! The choice in a finite world: `dense` or `tiles`, whichever spends less on a generation.

use life_pattern::Engine;

use super::rate::TileRate;
use crate::backend::{AnyKernel, Setup};
use crate::dense::Dense;

/// A world with at most this dense rate always goes to `dense`. Tiles are slow at a world's edge,
/// and so small a world is nearly all edge.
const SMALL_WORLD: f64 = 1000.0;
/// `dense` gives way only if it costs this many times as much, so that a close contest does not
/// change engines at every review.
const HYSTERESIS: f64 = 1.5;

/// The work that `dense` spends on a generation, if the world fits its memory.
pub fn dense_rate(setup: &Setup) -> Option<f64> {
    let rect = setup.world.rect().filter(|&rect| Dense::fits(rect, &setup.settings))?;
    let AnyKernel::Bits(kernel) = &setup.kernel else { return None };
    Some(Dense::rate(rect, kernel, setup) as f64)
}

pub fn first_choice(dense: f64, tiles: &TileRate) -> Engine {
    if dense < tiles.work_per_generation + SMALL_WORLD { Engine::Dense } else { Engine::Tiles }
}

pub fn review(engine: Engine, dense: f64, tiles: &TileRate) -> Engine {
    let tiles = tiles.work_per_generation;
    let dense_wins = match engine {
        Engine::Tiles => dense < tiles,
        _ => dense <= HYSTERESIS * tiles + SMALL_WORLD,
    };
    if dense_wins { Engine::Dense } else { Engine::Tiles }
}

//! Fast steps, for when only the count of flashes matters.
//!
//! The order of flashes makes no difference to a step. Those that flash are the least set in which
//!
//! ```text
//! a cell flashes  ⇔  its level + the flashes in the 3×3 square around it ≥ 9
//! ```
//!
//! so an engine starts with the nines and applies that test to whole vectors of cells until nothing
//! changes. The levels are only read until then, and no cell needs a mark that it has flashed.
//! Around the grid lie cells that are held at level 0, which eight neighbours cannot set off.

mod small;
mod tiled;

use fearless_simd::{Level, dispatch};
use grid::Grid;

use small::Small;
use tiled::Tiled;

/// A grid on its way through the steps.
#[derive(Clone, Debug)]
pub struct Engine {
    pub step: u64,
    /// The flashes in all steps so far.
    pub flashes: u128,
    pub cells: u64,
    levels: Levels,
    simd: Level,
}

#[derive(Clone, Debug, PartialEq)]
#[expect(clippy::large_enum_variant, reason = "a small grid is solved without allocating")]
enum Levels {
    Small(Small),
    Tiled(Tiled),
}

/// Why a walk ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    Arrived,
    Synchronised,
    AtLandmark,
}

/// The steps and flashes of one walk, and why it ended.
type Walk = (u64, u64, Stop);

impl Engine {
    pub fn new(grid: &Grid<u8>) -> Self {
        let levels = if Small::fits(grid) {
            Levels::Small(Small::new(grid))
        } else {
            Levels::Tiled(Tiled::new(grid))
        };
        Self { step: 0, flashes: 0, cells: grid.cells().len() as u64, levels, simd: Level::new() }
    }

    /// Takes so many steps. Given a landmark, it stops early if all flash or if it is back there.
    pub fn walk(&mut self, steps: u64, landmark: Option<&Self>) -> Stop {
        let landmark = landmark.map(|landmark| &landmark.levels);
        let (steps, flashes, stop) = match &mut self.levels {
            Levels::Small(small) => {
                let landmark = if let Some(Levels::Small(it)) = landmark { Some(it) } else { None };
                dispatch!(self.simd, simd => small.walk(simd, steps, landmark))
            }
            Levels::Tiled(tiled) => {
                let landmark = if let Some(Levels::Tiled(it)) = landmark { Some(it) } else { None };
                dispatch!(self.simd, simd => tiled.walk(simd, steps, landmark))
            }
        };
        self.step += steps;
        self.flashes += u128::from(flashes);
        stop
    }

    pub fn has_levels_of(&self, other: &Self) -> bool {
        self.levels == other.levels
    }
}

/// The cost of a step in cell updates, with the cells that pad the grid to whole vectors.
pub fn work_per_step(grid: &Grid<u8>) -> u64 {
    if Small::fits(grid) { 128 } else { Tiled::padded_cells(grid) }
}

//! Fast steps, for when only the count of flashes matters.
//!
//! The order of flashes makes no difference to a step. Those that flash are the least set in which
//!
//! ```text
//! a cell flashes  ⇔  its level + the flashes around it ≥ 9
//! ```
//!
//! so an engine starts with no flashes, and applies that test to whole vectors of cells until
//! nothing changes. The levels are only read until then, and no cell needs a mark that it is spent.

mod blocks;
mod sliced;
mod small;
mod sweeps;

use fearless_simd::{Level, dispatch};
use grid::Grid;

use blocks::{Cut, LANES};
use sliced::Sliced;
use small::Small;

/// The most steps in one walk, so that an engine can count its flashes in narrow lanes.
const LONGEST_WALK: u64 = 1 << 20;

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
    Sliced(Sliced),
}

/// A run of steps.
#[derive(Clone, Copy, Debug)]
pub struct Walk {
    pub steps: u64,
    pub flashes: u64,
    pub stop: Stop,
}

/// Why a walk ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    Arrived,
    Synchronised,
    AtLandmark,
}

impl Engine {
    pub fn new(grid: &Grid<u8>) -> Self {
        let levels = if Small::fits(grid) {
            Levels::Small(Small::new(grid))
        } else {
            Levels::Sliced(Sliced::new(grid))
        };
        Self { step: 0, flashes: 0, cells: grid.cells().len() as u64, levels, simd: Level::new() }
    }

    /// Takes up to so many steps. Given a landmark, it stops when all flash or it is back there.
    pub fn walk(&mut self, steps: u64, landmark: Option<&Self>) -> Walk {
        let (steps, landmark) = (steps.min(LONGEST_WALK), landmark.map(|engine| &engine.levels));
        let walk = match &mut self.levels {
            Levels::Small(small) => {
                let landmark = if let Some(Levels::Small(it)) = landmark { Some(it) } else { None };
                dispatch!(self.simd, simd => small.walk(simd, steps, landmark))
            }
            Levels::Sliced(sliced) => {
                let landmark =
                    if let Some(Levels::Sliced(it)) = landmark { Some(it) } else { None };
                dispatch!(self.simd, simd => sliced.walk(simd, steps, landmark))
            }
        };
        self.step += walk.steps;
        self.flashes += u128::from(walk.flashes);
        walk
    }

    pub fn has_levels_of(&self, other: &Self) -> bool {
        self.levels == other.levels
    }
}

/// The cost of a step in cell updates, with the padding and the rim.
pub fn work_per_step(grid: &Grid<u8>) -> u64 {
    if Small::fits(grid) {
        return 160;
    }
    let cut = Cut::new(grid);
    ((cut.places() + 4 * (cut.width + cut.height)) * LANES) as u64
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::Steps;

    fn check(grid: &Grid<u8>, steps: usize) {
        let model: Vec<_> = Steps::new(grid.clone()).take(steps).collect();
        let best = Level::new();
        let between: [Option<Level>; _] = [
            #[cfg(target_arch = "x86_64")]
            best.as_sse4_2().map(fearless_simd::Simd::level),
            #[cfg(target_arch = "x86_64")]
            best.as_avx2().map(fearless_simd::Simd::level),
        ];
        for simd in
            between.into_iter().flatten().chain([Level::fallback(), Level::baseline(), best])
        {
            let mut engine = Engine { simd, ..Engine::new(grid) };
            for step in &model {
                assert_eq!(
                    engine.walk(1, None).flashes,
                    step.flashes,
                    "{simd:?}, step {}",
                    step.number
                );
            }
            assert!(engine.has_levels_of(&Engine::new(&model[steps - 1].levels)), "{simd:?}");
        }
    }

    /// Grids of high levels cascade far, and across the seams of any layout.
    fn grids(
        width: std::ops::Range<usize>,
        height: std::ops::Range<usize>,
    ) -> impl Strategy<Value = Grid<u8>> {
        (width, height, 0..9u8).prop_flat_map(|(width, height, least)| {
            let cells = prop::collection::vec(least..10, width * height);
            cells.prop_map(move |cells| Grid::new(width, height, cells))
        })
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn small_grids_equal_the_model(grid in grids(1..19, 1..19)) {
            check(&grid, 25);
        }

        #[test]
        fn sliced_grids_equal_the_model(
            grid in prop_oneof![grids(1..90, 1..90), grids(1..5, 500..1200), grids(500..1200, 1..5)],
        ) {
            check(&grid, 12);
        }
    }

    #[test]
    fn blocks_of_the_greatest_width_equal_the_model() {
        for side in [767, 768] {
            let text: String = crate::generate(side, side, side).unwrap().collect();
            check(crate::parse(&text).unwrap().levels(), 4);
        }
    }

    #[test]
    fn one_flash_runs_along_a_winding_fuse() {
        let level = |point: grid::Point| match (point.x, point.y % 8) {
            _ if point == grid::Point::ORIGIN => 9,
            (_, 0 | 4) | (149, 1..4) | (0, 5..8) => 8,
            _ => 0,
        };
        check(&Grid::from_fn(150, 150, level), 2);
    }
}

//! Inputs that expose a bug in another solution, and the steps by which one is made simpler.
//!
//! All have the form of a real input, on which a solution may rely: see [`has_real_form`].

use std::ops::Range;

use grid::{Grid, Point};

use super::NEAR_STEPS;
pub use super::explain::explain_all;
use crate::{Cave, Outcome, Solver};

/// The side of the puzzle's grid.
const SIDE: usize = 10;

/// How many random caves follow those that are aimed at a corner case.
const RANDOM_CAVES: usize = 12;

/// Caves with a flash at each corner and edge, with many flashes around one cell and with long
/// chains of flashes, and then random ones.
pub fn caves() -> Vec<Cave> {
    let cave = |level: &dyn Fn(Point) -> u8| Cave::unchecked(Grid::from_fn(SIDE, SIDE, level));
    let mut caves = Vec::new();
    for spark in [0, 4, 9].into_iter().flat_map(|y| [0, 4, 9].map(|x| Point::new(x, y))) {
        caves.push(cave(&|at| if at == spark { 9 } else { 7 }));
    }
    // A flash at a corner sets off all the others, in one step.
    caves.push(cave(&|at| if at == Point::new(9, 9) { 9 } else { 8 }));
    // Each cell that is not at 9 has eight neighbours that flash together.
    caves.extend(
        [0, 1, 2].map(|level| cave(&|at| if at.x % 3 == 1 && at.y % 3 == 1 { level } else { 9 })),
    );
    // A chain of 8s winds through every other row, from either end, along the rows or the columns.
    for start in [Point::new(0, 0), Point::new(9, 8)] {
        let chain = |at: Point| match (at.y % 4, at.x) {
            _ if at == start => 9,
            (0 | 2, _) | (1, 9) | (3, 0) if at.y < 9 => 8,
            _ => 0,
        };
        caves.extend([cave(&chain), cave(&|at| chain(Point::new(at.y, at.x)))]);
    }
    caves.retain(has_real_form);

    let random = |seed| {
        let rows = crate::generate(SIDE as u64, SIDE as u64, seed).ok()?;
        crate::parse(&rows.collect::<String>()).ok().filter(has_real_form)
    };
    caves.extend((0..).filter_map(random).take(RANDOM_CAVES));
    caves
}

/// Whether a cave is 10×10, its levels are not all the same, and all flash together within 1,000 steps.
pub fn has_real_form(cave: &Cave) -> bool {
    let levels = cave.levels();
    let outcome = || Solver::new(cave).max_steps(NEAR_STEPS).part2().finish().outcome;
    (levels.width(), levels.height()) == (SIDE, SIDE)
        && levels.cells().iter().any(|&level| level != levels.cells()[0])
        && matches!(outcome(), Outcome::Synchronised(_))
}

/// How many levels are not 0.
pub fn parts(cave: &Cave) -> usize {
    cave.levels().cells().iter().filter(|&&level| level > 0).count()
}

/// The cave with these of its [`parts`] set to 0, if it then still has the real form.
pub fn without(cave: &Cave, parts: Range<usize>) -> Option<Cave> {
    let mut levels = cave.levels().clone();
    let above_zero = levels.cells_mut().iter_mut().filter(|level| **level > 0);
    above_zero.take(parts.end).skip(parts.start).for_each(|level| *level = 0);
    Some(Cave::unchecked(levels)).filter(has_real_form)
}

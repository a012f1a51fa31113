//! Short runs of a list of cells, which are of an even generation. The arena steps by two, so an odd
//! generation takes a step of the list.

use grid::Point;
use life_engine::Arena;

use crate::objects::ListStepper;

/// The cells after so many generations.
pub fn after(
    cells: &[Point],
    generations: u64,
    stepper: &ListStepper,
    arena: &mut Arena,
) -> Vec<Point> {
    arena.load(cells, false);
    arena.advance(generations & !1);
    if generations.is_multiple_of(2) { arena.cells() } else { stepper.step(&arena.cells(), 0) }
}

/// The population in each of the first so many generations.
pub fn populations(
    cells: &[Point],
    generations: usize,
    stepper: &ListStepper,
    arena: &mut Arena,
) -> Vec<u64> {
    let mut populations = vec![0; generations];
    for (parity, cells) in [(1, &*stepper.step(cells, 0)), (0, cells)] {
        arena.load(cells, parity == 1);
        for population in populations[parity..].iter_mut().step_by(2) {
            *population = arena.population();
            arena.advance(2);
        }
    }
    populations
}

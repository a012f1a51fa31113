//! Whether a pattern suits StreamLife.

use grid::Point;
use life_pattern::{Cells, Error};
use num_bigint::BigUint;
use rustc_hash::FxHashSet;

use crate::Work;
use crate::hashlife;
use crate::setup::Setup;

/// A glider that has flown so many cells is clear of where it was.
const FLIGHT: i64 = 8;
/// The least cells in the smaller of two streams.
const LEAST_STREAM: usize = 500;
/// The most cells of a stream that are looked at.
const MAX_CELLS: usize = 200_000;
/// Diagonals are grouped by dropping so many bits. Streams that are not in neighbouring groups share few of
/// HashLife's nodes, and so are no trouble to it.
const NEAR_BITS: u32 = 6;

/// Whether at least half of the cells are gliders that fly along one axis, and some of those fly the other
/// way on diagonals nearby.
pub fn has_two_way_traffic(cells: &Cells, setup: &Setup) -> Result<bool, Error> {
    let (mut later, mut now) = (hashlife::load(cells, setup)?, BigUint::ZERO);
    let then = BigUint::from(4 * FLIGHT as u64);
    while now < then {
        later.advance(&mut now, &then, Work::MAX)?;
    }
    let later = later.cells();
    for slope in [1, -1] {
        let flying = |way: i64| cells.within(&later.moved(&Point::new(way, slope * way).into()));
        // In an evenly spaced stream, a cell can seem to fly both ways.
        let [down, up] = [flying(FLIGHT)?, flying(-FLIGHT)?];
        let streams = [down.without(&up)?, up.without(&down)?];
        let [one, other] = streams.each_ref().map(Cells::population);
        if 2u8 * (&one + &other) < cells.population() {
            continue;
        }
        let [larger, smaller] =
            if one > other { [0, 1] } else { [1, 0] }.map(|index| &streams[index]);
        let diagonal = |cell: Point| (cell.x - slope * cell.y) >> NEAR_BITS;
        let taken: FxHashSet<i64> = larger.points()?.take(MAX_CELLS).map(diagonal).collect();
        let is_near = |own: &i64| (own - 1..=own + 1).any(|diagonal| taken.contains(&diagonal));
        let near = smaller.points()?.take(MAX_CELLS).map(diagonal).filter(is_near).count();
        return Ok(
            near >= LEAST_STREAM && BigUint::from(2 * near) >= one.min(other).min(MAX_CELLS.into())
        );
    }
    Ok(false)
}

//! Moving cells in a world that looks the same after the move.

use grid::Point;
use life_pattern::{Cells, Error, Position, World};
use num_bigint::BigInt;
use num_integer::Integer;

use crate::backend::Setup;

/// The point that moves with the cells, along each axis on which their world lets them move.
pub fn anchor(cells: &Cells, Setup { world, source, .. }: &Setup) -> Position {
    // Among triangles, a step to a neighbour turns the lattice upside down.
    let is_square = !source.range().is_some_and(life_rule::Range::is_triangular);
    let Position { x, y } = cells.bounds().filter(|_| is_square).unwrap_or_default().corner;
    let along = |side: Option<u64>, at| {
        if side.is_none() || world.torus_shift().is_some() { at } else { BigInt::ZERO }
    };
    Position { x: along(world.width(), x), y: along(world.height(), y) }
}

/// The cells after a move along such axes, where what crosses an edge comes in at the other.
pub fn moved(cells: &Cells, way: &Position, world: &World) -> Result<Cells, Error> {
    let Point { x: shift_x, y: shift_y } = world.torus_shift().unwrap_or_default();
    let mut all = Cells::default();
    let mut add = |x, y| -> Result<(), Error> {
        all = all.with(&world.clip(&cells.moved(&Position { x, y }))?)?;
        Ok(())
    };
    // Each crossing of one pair of edges may add a shift along them, so that axis comes first.
    if shift_y == 0 {
        for (crossings, y) in reduced(&way.y, world.height()) {
            for (_, x) in reduced(&(&way.x + crossings * shift_x), world.width()) {
                add(x, y.clone())?;
            }
        }
    } else {
        for (crossings, x) in reduced(&way.x, world.width()) {
            for (_, y) in reduced(&(&way.y + crossings * shift_y), world.height()) {
                add(x.clone(), y)?;
            }
        }
    }
    Ok(all)
}

/// The short ways that a long one comes to, each with how often it crosses the edge.
fn reduced(way: &BigInt, side: Option<u64>) -> Vec<(BigInt, BigInt)> {
    let Some(side) = side else { return vec![(BigInt::ZERO, way.clone())] };
    let (crossings, forwards) = way.div_mod_floor(&side.into());
    vec![(&crossings + 1, &forwards - side), (crossings, forwards)]
}

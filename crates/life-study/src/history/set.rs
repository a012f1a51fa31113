//! A set of cells that changes one cell at a time, at a bit for each cell.

use std::collections::hash_map::Entry;

use grid::Point;
use life_pattern::Cells;
use life_pattern::cells::{Builder, Position, touches_over};
use rustc_hash::FxHashMap;
use text::Error;

#[derive(Clone, Debug)]
pub struct CellSet {
    /// The rows of each square of 64×64 cells in which any live, by the square's top-left cell.
    squares: FxHashMap<Point, Box<[u64; 64]>>,
    max_squares: usize,
    population: u64,
}

impl CellSet {
    /// An empty set, which may hold as many squares as a pattern that is read.
    pub fn within(max_memory: u64) -> Self {
        let max_squares = Builder::within(max_memory).limit();
        Self { squares: FxHashMap::default(), max_squares, population: 0 }
    }

    pub fn population(&self) -> u64 {
        self.population
    }

    pub fn contains(&self, cell: Point) -> bool {
        let (corner, row, bit) = locate(cell);
        self.squares.get(&corner).is_some_and(|rows| rows[row] & bit != 0)
    }

    /// Returns whether the cell was dead.
    pub fn insert(&mut self, cell: Point) -> Result<bool, Error> {
        let (corner, row, bit) = locate(cell);
        let rows = self.squares.entry(corner).or_insert_with(|| Box::new([0; 64]));
        let was_dead = rows[row] & bit == 0;
        rows[row] |= bit;
        self.population += u64::from(was_dead);
        if self.squares.len() > self.max_squares {
            return Err(Error::past(
                text::Setting::MaxMemory,
                touches_over(self.max_squares as u64),
            ));
        }
        Ok(was_dead)
    }

    /// Returns whether the cell was alive.
    pub fn remove(&mut self, cell: Point) -> bool {
        let (corner, row, bit) = locate(cell);
        let Entry::Occupied(mut square) = self.squares.entry(corner) else { return false };
        let rows = square.get_mut();
        let was_alive = rows[row] & bit != 0;
        rows[row] &= !bit;
        self.population -= u64::from(was_alive);
        if rows[row] == 0 && **rows == [0; 64] {
            square.remove();
        }
        was_alive
    }

    pub fn to_cells(&self, max_memory: u64) -> Result<Cells, Error> {
        let mut builder = Builder::within(max_memory);
        for (&corner, rows) in &self.squares {
            for (y, &row) in (0..).zip(rows.iter()) {
                builder.add_word(corner + Point::new(0, y), row)?;
            }
        }
        Ok(builder.finish(&Position::default()))
    }
}

/// The corner of a cell's square, its row there, and its bit in that row.
fn locate(Point { x, y }: Point) -> (Point, usize, u64) {
    (Point::new(x & !63, y & !63), (y & 63) as usize, 1 << (x & 63))
}

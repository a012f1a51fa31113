//! Sets of cells that change one cell at a time, at a bit for each cell and each bit of its state.

use std::collections::hash_map::Entry;

use grid::Point;
use life_pattern::Cells;
use life_pattern::cells::{Builder, Position, touches_over};
use rustc_hash::FxHashMap;
use text::Error;

/// Cells with their states.
#[derive(Clone, Debug)]
pub struct StateSet {
    pub live: CellSet,
    /// For each bit, the live cells in which that bit of `state ^ 1` is set. State 1 is in none.
    planes: Vec<CellSet>,
}

impl StateSet {
    pub fn within(max_memory: u64) -> Self {
        Self { live: CellSet::within(max_memory), planes: Vec::new() }
    }

    /// Gives a live cell a state that is not 0. One that dies must be given state 1.
    pub fn set_state(&mut self, cell: Point, state: u8) -> Result<(), Error> {
        let bits = state ^ 1;
        let needed = self.planes.len().max(8 - bits.leading_zeros() as usize);
        // The planes share the room that the live cells have.
        let max_squares = self.live.max_squares / needed.max(1);
        self.planes.resize_with(needed, || CellSet::within(0));
        for (bit, plane) in self.planes.iter_mut().enumerate() {
            plane.max_squares = max_squares;
            if bits >> bit & 1 == 1 {
                plane.insert(cell)?
            } else {
                plane.remove(cell)
            };
        }
        Ok(())
    }

    pub fn to_cells(&self, max_memory: u64) -> Result<Cells, Error> {
        let planes = self.planes.iter().map(|plane| plane.to_cells(max_memory));
        Ok(self.live.to_cells(max_memory)?.with_planes(planes.collect::<Result<_, _>>()?))
    }
}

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

    fn to_cells(&self, max_memory: u64) -> Result<Cells, Error> {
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

//! The cells that a drag of the pen draws or erases.

use life::{Cells, Point, Position, World};

/// The longest line between two reports of the pointer, in cells.
const MAX_LINE: i64 = 1 << 16;

/// The latest straight piece of a stroke.
#[derive(Debug)]
pub struct Stroke {
    from: Position,
    to: Position,
    /// State 0 erases.
    state: u8,
}

impl Stroke {
    /// A stroke of one cell. It erases if the cell has that state already.
    pub fn new(cell: Position, state: u8, cells: &Cells) -> Self {
        let state = if cells.state(&cell) == state { 0 } else { state };
        Self { from: cell.clone(), to: cell, state }
    }

    /// Goes on to a cell, and says whether that is another one.
    pub fn extend(&mut self, to: Position) -> bool {
        self.from = std::mem::replace(&mut self.to, to);
        self.from != self.to
    }

    /// The cells after this piece, of which only what lies in the world counts.
    pub fn apply(&self, cells: &Cells, world: &World) -> Result<Cells, life::Error> {
        let length = |way: Point| way.x.abs().max(way.y.abs());
        let way = (&self.from - &self.to).to_point().filter(|&way| length(way) <= MAX_LINE);
        let way = way.unwrap_or(Point::ORIGIN);
        let steps = length(way).max(1);
        let along = |extent: i64, step: i64| (2 * extent * step + steps).div_euclid(2 * steps);
        let line = (0..=steps).map(|step| Point::new(along(way.x, step), along(way.y, step)));
        let is_in_world = |&offset: &Point| match self.to.to_point() {
            Some(end) => world.contains(end + offset),
            None => *world == World::PLANE,
        };
        let line = line.filter(is_in_world).collect::<Cells>().moved(&self.to);
        if self.state == 0 { cells.without(&line) } else { line.with_state(self.state).with(cells) }
    }
}

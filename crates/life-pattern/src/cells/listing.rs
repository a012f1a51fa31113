//! Cells spelled out in reading order, for the few users that need them so.

use std::ops::Range;

use grid::Point;

use super::{Block, Cells, Position, Tree, touches_over};
use crate::table::EMPTY;
use crate::{Error, bits};

/// The most squares of 64×64 that are listed.
const MAX_BLOCKS: u64 = 1 << 23;
/// The height of the tallest tree whose cells have 64-bit coordinates, with room to move.
const MAX_HEIGHT: usize = 54;

/// Cells side by side in one row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Run {
    /// The leftmost cell.
    pub start: Point,
    /// How many there are.
    pub length: i64,
}

impl Run {
    /// These columns of row `y`.
    pub fn new(y: i64, columns: Range<i64>) -> Self {
        Self { start: Point::new(columns.start, y), length: columns.end - columns.start }
    }

    /// The point just past the last cell.
    pub fn end(self) -> Point {
        Point::new(self.start.x + self.length, self.start.y)
    }
}

/// Every block that holds live cells, in reading order.
pub struct Listing<'a> {
    /// Where the blocks' (0, 0) lies.
    pub origin: Position,
    /// Each block, with its top-left cell.
    pub blocks: Vec<(Point, &'a Block)>,
}

impl Cells {
    /// Every live cell, in reading order.
    ///
    /// # Errors
    /// If they are spread over more than 2^23 squares of 64×64, or lie past 2^60.
    pub fn points(&self) -> Result<impl Iterator<Item = Point>, Error> {
        let runs = self.listing()?.near_origin()?.runs();
        Ok(runs.flat_map(|run| (run.start.x..run.end().x).map(move |x| Point::new(x, run.start.y))))
    }

    /// Every block that holds live cells.
    #[doc(hidden)]
    pub fn listing(&self) -> Result<Listing<'_>, Error> {
        let tree: &Tree = &self.tree;
        if tree.height() > MAX_HEIGHT {
            return Err(Error::TooLarge("the pattern is over 2^59 cells across".into()));
        }
        if self.block_count() > MAX_BLOCKS {
            return Err(Error::TooLarge(touches_over(MAX_BLOCKS)));
        }
        let mut blocks = Vec::new();
        let mut pending = vec![(tree.height(), tree.root, Point::ORIGIN)];
        while let Some((height, id, corner)) = pending.pop() {
            match height {
                _ if id == EMPTY => {}
                0 => blocks.push((corner, &tree.blocks[id as usize])),
                _ => pending.extend((0..).zip(tree.children(height, id)).map(|(index, child)| {
                    (height - 1, child, corner + Point::new(index % 2, index / 2) * (32 << height))
                })),
            }
        }
        blocks.sort_unstable_by_key(|&(corner, _)| corner);
        Ok(Listing { origin: self.corner.clone(), blocks })
    }
}

impl<'a> Listing<'a> {
    /// The same blocks with their true coordinates.
    ///
    /// # Errors
    /// If they lie past 2^60.
    pub fn near_origin(mut self) -> Result<Self, Error> {
        let origin = std::mem::take(&mut self.origin).to_point();
        let too_far = || Error::TooLarge("the pattern lies past 2^60".into());
        for (corner, _) in &mut self.blocks {
            *corner = *corner + origin.ok_or_else(too_far)?;
        }
        Ok(self)
    }

    /// The coordinates here of a point that is near the blocks.
    pub fn locate(&self, point: &Position) -> Point {
        (point - &self.origin).to_point().unwrap_or_default()
    }

    /// The longest runs, in reading order.
    pub fn runs(self) -> impl Iterator<Item = Run> + use<'a> {
        let Self { blocks, .. } = self;
        let (mut band, mut y) = (0..0, 64);
        let mut row = Vec::new();
        std::iter::from_fn(move || {
            while row.is_empty() {
                if y == 64 {
                    let top = blocks.get(band.end)?.0.y;
                    (band, y) =
                        (band.end..blocks.partition_point(|(corner, _)| corner.y <= top), 0);
                }
                row = runs_in_row(&blocks[band.clone()], y);
                row.reverse();
                y += 1;
            }
            row.pop()
        })
    }
}

fn runs_in_row(band: &[(Point, &Block)], y: usize) -> Vec<Run> {
    let mut runs: Vec<Run> = Vec::new();
    for (corner, block) in band {
        for columns in bits::runs(block[y]) {
            let start = *corner + Point::new(columns.start.into(), y as i64);
            let length = columns.len() as i64;
            match runs.last_mut() {
                Some(last) if last.end() == start => last.length += length,
                _ => runs.push(Run { start, length }),
            }
        }
    }
    runs
}

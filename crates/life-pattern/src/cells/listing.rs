//! Cells spelled out in reading order, for the few users that need them so.

use std::ops::Range;

use grid::Point;

use super::{Block, Cells, Position, Quad, touches_over};
use crate::table::{EMPTY, Id};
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

    /// Its cells, from the left.
    pub fn points(self) -> impl Iterator<Item = Point> {
        (self.start.x..self.end().x).map(move |x| Point::new(x, self.start.y))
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
        Ok(self.listing()?.near_origin()?.runs().flat_map(Run::points))
    }

    /// Every block that holds live cells.
    #[doc(hidden)]
    pub fn listing(&self) -> Result<Listing<'_>, Error> {
        self.check_listable()?;
        let blocks = places(&self.tree.levels, self.tree.root).into_iter();
        let blocks = blocks.map(|(corner, id)| (corner, &self.tree.blocks[id as usize])).collect();
        Ok(Listing { origin: self.corner.clone(), blocks })
    }

    pub(super) fn check_listable(&self) -> Result<(), Error> {
        if self.tree.height() > MAX_HEIGHT {
            return Err(Error::TooLarge("the pattern is over 2^59 cells across".into()));
        }
        if self.block_count() > MAX_BLOCKS {
            return Err(Error::TooLarge(touches_over(MAX_BLOCKS)));
        }
        Ok(())
    }
}

/// Each block under a root that is not empty, with its top-left cell, in reading order.
pub(super) fn places(levels: &[Vec<Quad>], root: Id) -> Vec<(Point, Id)> {
    let mut blocks = Vec::new();
    let mut pending = vec![(levels.len(), root, Point::ORIGIN)];
    while let Some((height, id, corner)) = pending.pop() {
        match height {
            _ if id == EMPTY => {}
            0 => blocks.push((corner, id)),
            _ => {
                pending.extend((0..).zip(levels[height - 1][id as usize]).map(|(index, child)| {
                    (height - 1, child, corner + Point::new(index % 2, index / 2) * (32 << height))
                }));
            }
        }
    }
    blocks.sort_unstable_by_key(|&(corner, _)| corner);
    blocks
}

/// Moves the origin of some blocks to (0, 0).
pub(super) fn make_absolute<B>(
    origin: &mut Position,
    blocks: &mut [(Point, B)],
) -> Result<(), Error> {
    let origin = std::mem::take(origin).to_point();
    for (corner, _) in blocks {
        *corner =
            *corner + origin.ok_or_else(|| Error::TooLarge("the pattern lies past 2^60".into()))?;
    }
    Ok(())
}

/// All that `in_row` finds in each row of each band of blocks, which are in reading order.
pub(super) fn by_rows<B, T>(
    blocks: Vec<(Point, B)>,
    in_row: impl Fn(&[(Point, B)], usize) -> Vec<T>,
) -> impl Iterator<Item = T> {
    let (mut band, mut y) = (0..0, 63);
    let next_row = move || {
        y = (y + 1) % 64;
        if y == 0 {
            let top = blocks.get(band.end)?.0.y;
            band = band.end..blocks.partition_point(|(corner, _)| corner.y <= top);
        }
        Some(in_row(&blocks[band.clone()], y))
    };
    std::iter::from_fn(next_row).flatten()
}

impl<'a> Listing<'a> {
    /// The same blocks with their true coordinates.
    ///
    /// # Errors
    /// If they lie past 2^60.
    pub fn near_origin(mut self) -> Result<Self, Error> {
        make_absolute(&mut self.origin, &mut self.blocks)?;
        Ok(self)
    }

    /// The coordinates here of a point that is near the blocks.
    pub fn locate(&self, point: &Position) -> Point {
        (point - &self.origin).to_point().unwrap_or_default()
    }

    /// The longest runs, in reading order.
    pub fn runs(self) -> impl Iterator<Item = Run> + use<'a> {
        by_rows(self.blocks, runs_in_row)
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

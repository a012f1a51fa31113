//! One tile of the arena.

use std::hash::BuildHasher;

use grid::Point;
use life_pattern::bits;
use rustc_hash::FxBuildHasher;

use super::Trace;
use crate::tile_index::Neighbours;

/// A tile's own columns and rows, and how far a window reaches past those that it gets right.
pub const WIDTH: u32 = 24;
pub const HEIGHT: i64 = 248;
pub const BORDER: u32 = 4;
/// A tile's own columns in a row of a window, and those that its neighbours on either side see.
pub const CORE: u32 = 0x0fff_fff0;
pub const WEST: u32 = 0x0000_00f0;
pub const EAST: u32 = 0x0f00_0000;
/// A bit for each of a tile's own lanes.
pub const OWN_LANES: u64 = u64::MAX >> 2 << 1;
/// The number of an empty tile, which stands for any that is missing.
pub const NONE: u32 = life_pattern::table::EMPTY;
/// The origin is this far into its tile, so that a soup starts in the middle of one.
const OFFSET: Point = Point::new(19, 116);

/// Row `y` is in list `y % 4`, and lane `y / 4`.
pub type Rows = [[u32; 64]; 4];
pub const EMPTY: Rows = [[0; 64]; 4];

#[repr(C, align(64))]
pub struct Tile {
    /// Only its own columns are set.
    pub rows: Rows,
    pub neighbours: Neighbours,
    /// The lanes that have ever been run. No other has a cell, unless it is awake.
    pub used: u64,
    pub place: Point,
}

/// The place of the tile that holds a cell, and the cell's column and row in [`Tile::rows`].
#[inline]
pub fn locate(cell: Point) -> (Point, u32, usize) {
    let (Point { x, y }, width) = (cell + OFFSET, i64::from(WIDTH));
    let place = Point::new(x.div_euclid(width), y.div_euclid(HEIGHT));
    (place, x.rem_euclid(width) as u32 + BORDER, (y.rem_euclid(HEIGHT) as u32 + BORDER) as usize)
}

/// Where column 0 of row 0 lies, in the tile at a place.
pub fn corner(place: Point) -> Point {
    let first = Point::new(place.x * i64::from(WIDTH), place.y * HEIGHT);
    first - OFFSET - Point::new(BORDER.into(), BORDER.into())
}

/// A bit for each of a tile's own lanes that has a cell in these columns.
#[inline(always)]
pub fn lanes_with([a, b, c, d]: &Rows, columns: u32) -> u64 {
    let mut bytes = [0; 64];
    for (i, byte) in bytes.iter_mut().enumerate() {
        *byte = u8::from((a[i] | b[i] | c[i] | d[i]) & columns != 0);
    }
    // The product gathers the lowest bits of eight bytes.
    let eight =
        |&bytes: &[u8; 8]| u64::from_le_bytes(bytes).wrapping_mul(0x0102_0408_1020_4080) >> 56;
    bytes.as_chunks().0.iter().rfold(0, |lanes, bytes| lanes << 8 | eight(bytes)) & OWN_LANES
}

/// The rows of four lanes, from the top.
#[inline(always)]
pub fn sixteen_rows(rows: &Rows, lane: usize) -> [u32; 16] {
    let mut sixteen = [0; 16];
    for (y, row) in rows.iter().enumerate() {
        for (lane, &word) in row[lane..][..4].iter().enumerate() {
            sixteen[4 * lane + y] = word;
        }
    }
    sixteen
}

/// The columns that have a cell, if there are some and they lie within eight.
#[inline(always)]
pub fn narrow_columns(rows: &[u32; 16]) -> Option<u32> {
    let columns = rows.iter().fold(0, |all, row| all | row);
    (1..256).contains(&columns.unbounded_shr(columns.trailing_zeros())).then_some(columns)
}

/// The cells of these rows, if they fit in 8×8: the corner of their box, and a byte for each row.
#[inline(always)]
pub fn packed(rows: &[u32; 16]) -> Option<(Point, u64)> {
    let (left, mut bytes) = (narrow_columns(rows)?.trailing_zeros(), [0; 16]);
    for (byte, row) in bytes.iter_mut().zip(rows) {
        *byte = (row >> left) as u8;
    }
    let cells = u128::from_le_bytes(bytes);
    let top = cells.trailing_zeros() / 8;
    Some((Point::new(left.into(), top.into()), (cells >> (8 * top)).try_into().ok()?))
}

/// A hash of some cells in one row of the tile at a place. It is the sum of the hashes of each cell.
pub fn hash_row(place: Point, y: usize, cells: u32) -> u64 {
    let key = FxBuildHasher.hash_one((place, y));
    (FxBuildHasher.hash_one(key ^ key >> 32) | 1).wrapping_mul(cells.into())
}

/// The rows of the lanes that have any cell.
fn occupied_rows(rows: &Rows) -> impl Iterator<Item = usize> {
    bits::set(lanes_with(rows, CORE)).flat_map(|lane| 4 * lane as usize..4 * lane as usize + 4)
}

impl Tile {
    pub fn new(place: Point) -> Self {
        Self { rows: EMPTY, neighbours: [NONE; 8], used: 0, place }
    }

    /// Where column 0 of row 0 lies.
    pub fn corner(&self) -> Point {
        corner(self.place)
    }

    pub fn hash(&self) -> u64 {
        let hash = |y: usize| hash_row(self.place, y, self.rows[y % 4][y / 4]);
        occupied_rows(&self.rows).map(hash).fold(0, u64::wrapping_add)
    }

    pub fn cells(&self) -> impl Iterator<Item = Point> {
        occupied_rows(&self.rows).flat_map(move |y| {
            let columns = bits::set(self.rows[y % 4][y / 4].into());
            columns.map(move |x| self.corner() + Point::new(x.into(), y as i64))
        })
    }

    /// How many cells live in these columns of the sixteen lanes from `lane` on, or of the last sixteen if fewer
    /// are left. A count above `most` need not be exact.
    #[inline(always)]
    pub fn count_from(&self, lane: usize, columns: u32, most: u32) -> u32 {
        let lane = lane.min(48);
        let mut any = 0;
        for row in &self.rows {
            any |= row[lane..][..16].iter().fold(0, |any, word| any | word);
        }
        let mut count = (any & columns).count_ones();
        if (1..=most).contains(&count) {
            count = 0;
            for word in self.rows.iter().flat_map(|row| &row[lane..][..16]) {
                count += (word & columns).count_ones();
            }
        }
        count
    }

    pub fn add_traces(&self, envelope: &Rows, traces: &mut Vec<Trace>) {
        let corner = self.corner();
        for y in occupied_rows(envelope) {
            for columns in bits::runs(envelope[y % 4][y / 4].into()) {
                let start = corner + Point::new(columns.start.into(), y as i64);
                let length = columns.len() as u32;
                let live = self.rows[y % 4][y / 4] >> columns.start & bits::ones(length) as u32;
                traces.push(Trace { start, length, live });
            }
        }
    }
}

//! Where each cell of each board lies in a rack.

use life_pattern::bits::ones;

use crate::kernel::STRIP;

/// The words in a line. Narrower vectors take a line in parts, so that all share one layout.
pub const LANES: usize = 8;
/// Two copies of this many lines fit the first level of the cache.
const CACHED_LINES: usize = 256;
/// The fewest rows in a band. With so many, the last band is never empty.
const LEAST_ROWS: usize = 8;

/// A word for each lane.
pub type Line = [u64; LANES];

/// A rack has `columns` of `stride` lines each, and after them one more column that stays empty.
#[derive(Clone, Copy)]
pub struct Layout {
    pub width: usize,
    pub height: usize,
    pub wraps: bool,
    /// The words in a row of a board.
    pub columns: usize,
    /// The boards side by side in a word.
    pub slots: usize,
    /// The lanes that one board takes: a power of two.
    pub bands: usize,
    /// The rows in each band but the last, which may have fewer.
    pub rows: usize,
    /// The lines in a column: the one above, the rows in whole strips, and the one below.
    pub stride: usize,
}

impl Layout {
    /// The layout for this many boards, or for as many of them as fit.
    pub fn new(width: usize, height: usize, wraps: bool, boards: usize) -> Self {
        let (columns, slots) = (width.div_ceil(64), (64 / width).max(1));
        let are_more_better = |bands: usize| {
            let has_spare_lanes = boards <= slots * LANES / (2 * bands);
            let is_too_large = columns * height > bands * CACHED_LINES;
            bands < LANES && height >= 2 * bands * LEAST_ROWS && (has_spare_lanes || is_too_large)
        };
        let mut bands = 1;
        while are_more_better(bands) {
            bands *= 2;
        }
        let rows = height.div_ceil(bands);
        let stride = rows.next_multiple_of(STRIP) + 2;
        Self { width, height, wraps, columns, slots, bands, rows, stride }
    }

    pub fn area(&self) -> usize {
        self.width * self.height
    }

    pub fn capacity(&self) -> usize {
        self.slots * LANES / self.bands
    }

    pub fn lines(&self) -> usize {
        (self.columns + 1) * self.stride
    }

    /// For each board in turn: the lane of its first band, and the bit of its first cell.
    #[inline(always)]
    pub fn places(&self) -> impl Iterator<Item = (usize, usize)> + use<> {
        let Self { width, slots, bands, .. } = *self;
        (0..slots)
            .flat_map(move |slot| (0..LANES).step_by(bands).map(move |lane| (lane, slot * width)))
    }

    /// The rows in a lane's band.
    #[inline(always)]
    pub fn rows_in(&self, lane: usize) -> usize {
        self.rows.min(self.height - (lane & (self.bands - 1)) * self.rows)
    }

    /// The cells of a board's row that are in this column.
    #[inline(always)]
    pub fn cells_in(&self, column: usize) -> u32 {
        (self.width - 64 * column).min(64) as u32
    }

    /// The bits of those cells, for a board that starts at bit 0.
    #[inline(always)]
    pub fn mask(&self, column: usize) -> u64 {
        ones(self.cells_in(column))
    }

    /// Fills the lines above and below each band, from the next band or from across the edge.
    // This is compiled once, and not for each instruction set and circuit.
    #[inline(never)]
    pub fn join_bands(&self, lines: &mut [Line]) {
        let Self { wraps, bands, rows, .. } = *self;
        for column in lines.chunks_exact_mut(self.stride).take(self.columns) {
            if bands == 1 {
                let across = |line: usize| if wraps { column[line] } else { Line::default() };
                (column[0], column[rows + 1]) = (across(rows), across(1));
                continue;
            }
            for upper in 0..LANES {
                let is_edge = (upper + 1) & (bands - 1) == 0;
                let lower = if is_edge { upper + 1 - bands } else { upper + 1 };
                let (last, open) = (self.rows_in(upper), if wraps || !is_edge { !0 } else { 0 });
                column[0][lower] = column[last][upper] & open;
                column[last + 1][upper] = column[1][lower] & open;
            }
        }
    }
}

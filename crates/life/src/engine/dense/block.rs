//! Runs one rectangle for many generations while it sits in the cache.
//!
//! The rectangle is cut into 64 bands, one for each bit, and into one strip for each lane of a
//! vector. All these pieces are then stacked, so that a vector holds the same place in each:
//!
//! ```text
//!              lane 0   lane 1   lane 2   lane 3
//!     bit 0  | x      | x      | x      | x      |
//!     bit 1  | x      | x      | x      | x      |      x: the cells of one vector
//!      ...
//!     bit 63 | x      | x      | x      | x      |
//! ```
//!
//! A cell's neighbours are now whole vectors, and the inner loop has no shifts. Only a piece's edge
//! needs one: the rows below it are the next bit's, and the columns to its left the last lane's.
//!
//! A generation overwrites the last one in place, each cell on its upper-right neighbour, which
//! nothing needs any more. So the picture drifts, and what is wrong for want of neighbours gathers
//! on the left and at the bottom, two cells a generation. The margin is there to be lost so.

use fearless_simd::prelude::*;

use super::bitmap;
use super::canvas::MARGIN;
use crate::kernel::Circuit;

/// The size of the pieces. `columns` is a multiple of 8 and at least 64; `rows` is at least 2.
#[derive(Clone, Copy, Debug)]
pub struct Piece {
    pub columns: usize,
    pub rows: usize,
}

/// Rows of a bitmap, from the byte at a block's top-left corner on.
#[derive(Clone, Copy)]
pub struct Source<'a> {
    pub bits: &'a [u8],
    pub stride: usize,
    /// How many rows there are. A block that hangs over the bottom repeats the last.
    pub rows: usize,
}

/// The widest piece.
pub const MAX_COLUMNS: usize = 1088;

/// The most bytes that a block has of a bitmap's row: four lanes of the widest piece.
const LINE: usize = 4 * MAX_COLUMNS / 8;
/// Those bytes, and room for a load that starts at the last.
type Line = [u8; LINE + 64];

impl Source<'_> {
    /// Fetches row `y` of every band, in a loop so tight that the cache misses overlap.
    #[inline(always)]
    fn copy_lines<S: Simd>(self, piece: Piece, y: usize, lines: &mut [Line]) {
        for (band, line) in lines.iter_mut().enumerate() {
            let start = (band * piece.rows + y).min(self.rows - 1) * self.stride;
            let chunks = (S::u64s::LEN * piece.columns / 8).div_ceil(64);
            let source = self.bits[start..][..64 * chunks].as_chunks::<64>().0;
            for (to, from) in line.as_chunks_mut::<64>().0.iter_mut().zip(source) {
                *to = *from;
            }
        }
    }
}

pub struct Block<S: Simd> {
    simd: S,
    piece: Piece,
    /// `rows + 2` rows of `columns + 2` vectors: two spare rows below, two spare columns before.
    cells: Vec<S::u64s>,
    /// Where cells may live, if there are walls: `rows` rows of `MARGIN + columns` vectors.
    open: Vec<S::u64s>,
    /// The 64 rows of the bitmap that one row of vectors holds.
    lines: Vec<Line>,
}

impl<S: Simd> Block<S> {
    #[inline(always)]
    pub fn new(simd: S, piece: Piece, has_walls: bool) -> Self {
        let Piece { columns, rows } = piece;
        let zero = S::u64s::splat(simd, 0);
        Self {
            simd,
            piece,
            cells: vec![zero; (rows + 2) * (columns + 2)],
            open: vec![zero; if has_walls { rows * (MARGIN + columns) } else { 0 }],
            lines: vec![[0; _]; 64],
        }
    }

    #[inline(always)]
    pub fn load(&mut self, cells: Source<'_>, open: Option<Source<'_>>) {
        let (simd, piece) = (self.simd, self.piece);
        for (y, row) in self.cells.chunks_exact_mut(piece.columns + 2).take(piece.rows).enumerate()
        {
            cells.copy_lines::<S>(piece, y, &mut self.lines);
            stack(simd, piece, &self.lines, &mut row[2..]);
        }
        let Some(open) = open else { return };
        for (y, row) in self.open.chunks_exact_mut(MARGIN + piece.columns).enumerate() {
            open.copy_lines::<S>(piece, y, &mut self.lines);
            stack(simd, piece, &self.lines, &mut row[MARGIN..]);
            continue_left::<S>(row, MARGIN);
        }
    }

    #[inline(always)]
    pub fn run(&mut self, circuit: &impl Circuit<S::u64s>, generations: usize) {
        let Piece { columns, rows } = self.piece;
        let width = columns + 2;
        for generation in 1..=generations {
            let (body, below) = self.cells.split_at_mut(rows * width);
            for row in body.chunks_exact_mut(width) {
                continue_left::<S>(row, 2);
            }
            for (spare, &word) in below.iter_mut().zip(&*body) {
                *spare = word >> 1;
            }
            // The walls must drift with the picture: their top row becomes the bottom one.
            let open_row = |y: usize| (y + generation) % rows * (MARGIN + columns);
            if !self.open.is_empty() {
                for word in &mut self.open[open_row(rows - 1)..][..MARGIN + columns] {
                    *word >>= 1;
                }
            }
            for y in 0..rows {
                let (above, rest) = self.cells[y * width..].split_at_mut(width);
                let (middle, below) = (&rest[..width], &rest[width..2 * width]);
                if self.open.is_empty() {
                    sweep::<S, false>(circuit, above, middle, below, &middle[2..]);
                } else {
                    let open = &self.open[open_row(y) + MARGIN - generation..][..columns];
                    sweep::<S, true>(circuit, above, middle, below, open);
                }
            }
        }
    }

    /// Writes the block, less its margin, to `count` bytes of each of the `rows`.
    #[inline(always)]
    pub fn store(
        &mut self,
        generations: usize,
        rows: &mut [&mut [u8]],
        start: usize,
        count: usize,
    ) {
        let piece = self.piece;
        // The core's corner, after the drift.
        let (left, top) = (MARGIN + generations, MARGIN - generations);
        for (y, row) in self.cells.chunks_exact(piece.columns + 2).take(piece.rows).enumerate() {
            unstack(self.simd, piece, &row[2..], &mut self.lines);
            for (band, line) in self.lines.iter().enumerate() {
                let Some(row) = rows.get_mut((band * piece.rows + y).wrapping_sub(top)) else {
                    continue;
                };
                if left % 8 == 0 {
                    row[start..][..count].copy_from_slice(&line[left / 8..][..count]);
                } else {
                    bitmap::fill(row, 8 * start, 8 * count, |done| bitmap::load(line, left + done));
                }
            }
        }
    }
}

/// The inner loop: the next generation of `middle` replaces `above`, one column to the right.
#[inline(always)]
fn sweep<S: Simd, const WALLS: bool>(
    circuit: &impl Circuit<S::u64s>,
    above: &mut [S::u64s],
    middle: &[S::u64s],
    below: &[S::u64s],
    open: &[S::u64s],
) {
    let mut a = circuit.sum(above[0], middle[0], below[0]);
    let mut b = circuit.sum(above[1], middle[1], below[1]);
    let mut cell = middle[1];
    // Four columns a turn, so that the sums end each turn in the registers that they began in.
    let columns = above[2..].as_chunks_mut::<4>().0.iter_mut();
    let columns = columns.zip(middle[2..].as_chunks::<4>().0).zip(below[2..].as_chunks::<4>().0);
    for (((above, middle), below), open) in columns.zip(open.as_chunks::<4>().0) {
        for x in [0, 2] {
            let c = circuit.sum(above[x], middle[x], below[x]);
            let d = circuit.sum(above[x + 1], middle[x + 1], below[x + 1]);
            let [first, second] = circuit.next([a, b, c, d], [cell, middle[x]]);
            above[x] = if WALLS { first & open[x] } else { first };
            above[x + 1] = if WALLS { second & open[x + 1] } else { second };
            (a, b, cell) = (c, d, middle[x + 1]);
        }
    }
}

/// Fills a row's first `spare` columns with the last columns of the strips to their left.
#[inline(always)]
fn continue_left<S: Simd>(row: &mut [S::u64s], spare: usize) {
    for x in 0..spare {
        row[x] = row[row.len() - spare + x].shift_elements_right::<1>(0);
    }
}

/// Where each square of 64 columns starts. The last one overlaps its neighbour.
#[inline(always)]
fn squares(piece: Piece) -> impl Iterator<Item = usize> {
    (0..piece.columns).step_by(64).map(move |x| x.min(piece.columns - 64))
}

/// Stacks 64 lines into a row of vectors.
#[inline(always)]
fn stack<S: Simd>(simd: S, piece: Piece, lines: &[Line], row: &mut [S::u64s]) {
    for x in squares(piece) {
        let square: &mut [S::u64s; 64] = row[x..].first_chunk_mut().expect("a square fits a piece");
        for (word, line) in square.iter_mut().zip(lines) {
            *word = S::u64s::from_fn(simd, |lane| {
                u64::from_le_bytes(
                    *line[byte(piece, lane, x)..].first_chunk().expect("lines are padded"),
                )
            });
        }
        transpose(simd, square);
    }
}

/// Spreads a row of vectors back over its 64 lines.
#[inline(always)]
fn unstack<S: Simd>(simd: S, piece: Piece, row: &[S::u64s], lines: &mut [Line]) {
    for x in squares(piece) {
        let mut square: [S::u64s; 64] = *row[x..].first_chunk().expect("a square fits a piece");
        transpose(simd, &mut square);
        for (word, line) in square.iter().zip(&mut *lines) {
            for (lane, bits) in word.as_slice().iter().enumerate() {
                line[byte(piece, lane, x)..][..8].copy_from_slice(&bits.to_le_bytes());
            }
        }
    }
}

/// Where column `x` of a lane's strip is in a line. The cap never bites, but spares a bounds check.
#[inline(always)]
fn byte(piece: Piece, lane: usize, x: usize) -> usize {
    ((lane * piece.columns + x) / 8).min(LINE)
}

/// Transposes the 64×64 bits in each lane, as two rounds of 8×8 that stay in registers. It is
/// long, so it is compiled once for each instruction set, and not at each use.
#[inline(never)]
fn transpose<S: Simd>(simd: S, square: &mut [S::u64s; 64]) {
    simd.vectorize(
        #[inline(always)]
        || {
            for first in 0..8 {
                transpose_eight::<S, 8>(square, first);
            }
            for first in 0..8 {
                transpose_eight::<S, 1>(square, 8 * first);
            }
        },
    );
}

/// Treats eight words, `UNIT` apart, as rows of groups of `UNIT` bits, and transposes each 8×8.
#[inline(always)]
fn transpose_eight<S: Simd, const UNIT: usize>(square: &mut [S::u64s; 64], first: usize) {
    let mut words = [square[first]; 8];
    for (index, word) in words.iter_mut().enumerate() {
        *word = square[first + UNIT * index];
    }
    for (distance, lows) in [(4, [0, 1, 2, 3]), (2, [0, 1, 4, 5]), (1, [0, 2, 4, 6])] {
        let shift = (distance * UNIT) as u32;
        let low_halves = u64::MAX / ((1 << shift) + 1);
        for low in lows {
            let swapped = ((words[low] >> shift) ^ words[low + distance]) & low_halves;
            words[low] ^= swapped << shift;
            words[low + distance] ^= swapped;
        }
    }
    for (index, word) in words.into_iter().enumerate() {
        square[first + UNIT * index] = word;
    }
}

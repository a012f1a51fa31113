//! Runs one rectangle for many generations while it sits in the cache.
//!
//! In a [`Stack`] the inner loop has no shifts. Only a piece's edge needs one: the rows below it are
//! the next bit's, and the columns to its left the last lane's.
//!
//! A generation overwrites the last one in place, each cell on its upper-right neighbour, which
//! nothing needs any more. So the picture drifts, and what is wrong for want of neighbours gathers
//! on the left and at the bottom, two cells a generation. The margin is there to be lost so.

use std::array;

use fearless_simd::prelude::*;

use super::canvas::MARGIN;
use super::stack::{Piece, Stack};
use crate::kernel::{Circuit, Sum, is_avx512};

pub struct Block<S: Simd> {
    piece: Piece,
    pub cells: Stack<S>,
    /// Where cells may live, if there are walls.
    pub open: Option<Stack<S>>,
}

impl<S: Simd> Block<S> {
    #[inline(always)]
    pub fn new(simd: S, piece: Piece, has_walls: bool) -> Self {
        Self {
            piece,
            // A sweep is handed four lines, even if it reads only three.
            cells: Stack::new(simd, piece, 2, 3),
            open: has_walls.then(|| Stack::new(simd, piece, MARGIN, 0)),
        }
    }

    /// Returns the column and row to which the corner of the block's core has drifted.
    #[inline(always)]
    pub fn run(&mut self, circuit: &impl Circuit<S::u64s>, generations: usize) -> (usize, usize) {
        let Piece { columns, rows } = self.piece;
        let (stride, width) = (self.cells.stride, columns + 2);
        if let Some(open) = &mut self.open {
            open.continue_left();
        }
        for generation in 1..=generations {
            self.cells.continue_left();
            let (body, below) = self.cells.vectors.split_at_mut(rows * stride);
            for start in [0, stride] {
                for (spare, &word) in below[start..][..width].iter_mut().zip(&body[start..]) {
                    *spare = word >> 1;
                }
            }
            // The walls must drift with the picture: their top row becomes the bottom one.
            if let Some(Stack { vectors, stride, .. }) = &mut self.open {
                for word in &mut vectors[(generation - 1) % rows * *stride..][..MARGIN + columns] {
                    *word >>= 1;
                }
            }
            // Two rows at once share loads and gates, but need the 32 registers of AVX-512.
            if const { is_avx512::<S>() } {
                self.step::<2>(circuit, generation);
            } else {
                self.step::<1>(circuit, generation);
            }
        }
        (MARGIN + generations, MARGIN - generations)
    }

    /// One generation, `ROWS` rows at a time.
    #[inline(always)]
    fn step<const ROWS: usize>(&mut self, circuit: &impl Circuit<S::u64s>, generation: usize) {
        let (Piece { columns, rows }, stride) = (self.piece, self.cells.stride);
        for y in (0..rows).step_by(ROWS) {
            let (first, rest) = self.cells.vectors[y * stride..].split_at_mut(stride);
            let (second, rest) = rest.split_at_mut(stride);
            let (third, fourth) = rest.split_at_mut(stride);
            let lines = [first, second, third, fourth];
            if let Some(Stack { vectors, stride, .. }) = &self.open {
                let start = |row| (y + row + generation) % rows * stride + MARGIN - generation;
                let open =
                    array::from_fn(|row| &vectors[start(row)..].as_chunks().0[..columns / 4]);
                sweep::<S, ROWS, true>(circuit, lines, columns, open);
            } else {
                sweep::<S, ROWS, false>(circuit, lines, columns, [&[]; ROWS]);
            }
        }
    }
}

/// The inner loop. The next generation of each of the `ROWS` inner lines replaces the line above
/// it, one column to the right.
#[inline(always)]
fn sweep<S: Simd, const ROWS: usize, const WALLS: bool>(
    circuit: &impl Circuit<S::u64s>,
    lines: [&mut [S::u64s]; 4],
    columns: usize,
    open: [&[[S::u64s; 4]]; ROWS],
) {
    // What is carried along: the sums of the last two columns, and the last one's cells.
    let column = |x: usize| [lines[0][x], lines[1][x], lines[2][x], lines[3][x]];
    let (mut a, mut b) = (sums::<S>(circuit, column(0)), sums::<S>(circuit, column(1)));
    let mut last = column(1);
    // Four columns a turn, so that the sums end each turn in the registers that they began in.
    let turns = columns / 4;
    let [first, second, third, fourth] = lines;
    let fours = |line| &mut <[S::u64s]>::as_chunks_mut::<4>(line).0[..turns];
    let (first, second, third, fourth) = (
        fours(&mut first[2..]),
        fours(&mut second[2..]),
        fours(&mut third[2..]),
        fours(&mut fourth[2..]),
    );
    for turn in 0..turns {
        let lines = [&mut first[turn], &mut second[turn], &mut third[turn], &mut fourth[turn]];
        for x in [0, 2] {
            let column = |x: usize| [lines[0][x], lines[1][x], lines[2][x], lines[3][x]];
            let (left, right) = (column(x), column(x + 1));
            let (c, d) = (sums::<S>(circuit, left), sums::<S>(circuit, right));
            for y in 0..ROWS {
                let [one, two] = circuit.next([a[y], b[y], c[y], d[y]], [last[y + 1], left[y + 1]]);
                lines[y][x] = if WALLS { one & open[y][turn][x] } else { one };
                lines[y][x + 1] = if WALLS { two & open[y][turn][x + 1] } else { two };
            }
            (a, b, last) = (c, d, right);
        }
    }
}

/// The sums around a column's two inner cells. Those go in first, so that they can share a gate.
#[inline(always)]
fn sums<S: Simd>(circuit: &impl Circuit<S::u64s>, column: [S::u64s; 4]) -> [Sum<S::u64s>; 2] {
    let [above, upper, lower, below] = column;
    [circuit.sum(upper, lower, above), circuit.sum(upper, lower, below)]
}

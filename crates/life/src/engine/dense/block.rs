//! Runs one torus for many generations.
//!
//! In a [`Stack`] the inner loop has no shifts. Only a piece's edge needs one: the rows below it are
//! the next bit's, and the columns to its left the last lane's.
//!
//! A generation overwrites the last one in place, each cell on its upper-right neighbour, which
//! nothing needs any more. So the picture drifts, and each generation can follow two rows behind
//! the one before. A torus that is too large for the cache is crossed by a *wave* of them at once.

use std::array;
use std::cell::Cell;

use fearless_simd::prelude::*;

use super::stack::{Cut, Stack};
use super::walls::Walls;
use crate::kernel::{Circuit, Sum, is_avx512};

/// The most vectors that are worked on at once. Up to AVX2 the last-level cache keeps pace with the
/// gates, but AVX-512 needs the second level.
pub const fn cached<S: Simd>(has_walls: bool) -> usize {
    // The walls take as much room as the cells.
    (if is_avx512::<S>() { 10_000 } else { 80_000 }) / (1 + has_walls as usize)
}

pub struct Block<S: Simd> {
    cut: Cut,
    last_band: (usize, usize),
    /// The generations in a wave. Each has two spare rows, for what lies below the bands.
    wave: usize,
    pub cells: Stack<S>,
    pub walls: Option<Walls<S>>,
}

impl<S: Simd> Block<S> {
    #[inline(always)]
    pub fn new(simd: S, cut: Cut, has_walls: bool) -> Self {
        let cached_rows = cached::<S>(has_walls) / cut.columns;
        let wave = if cut.rows <= cached_rows { 1 } else { (cached_rows / 3).clamp(1, 16) };
        Self {
            cut,
            last_band: cut.last_band(),
            wave,
            // A sweep is handed four lines, even if it reads only three.
            cells: Stack::new(simd, cut, 2, 2 * wave + 1),
            walls: has_walls.then(|| Walls::new(simd, cut)),
        }
    }

    /// The picture drifts right and up by a cell each generation.
    #[inline(always)]
    pub fn run(&mut self, circuit: &impl Circuit<S::u64s>, generations: usize) {
        let rows = self.cut.rows;
        for done in (0..generations).step_by(self.wave) {
            let wave = self.wave.min(generations - done);
            if let Some(walls) = &mut self.walls {
                walls.prepare(done..done + wave);
            }
            for front in (0..rows + 2 * wave).step_by(2) {
                for place in 0..wave {
                    let Some(y) = front.checked_sub(2 * place).filter(|&y| y < rows) else {
                        continue;
                    };
                    if let (0, Some(walls)) = (y, &mut self.walls) {
                        walls.turn(done + place);
                    }
                    for y in if y == 0 { 0..4 } else { y + 2..y + 4 } {
                        self.complete(y, place);
                    }
                    // Two rows at once share loads and gates, but need the 32 registers of AVX-512.
                    if const { is_avx512::<S>() } {
                        self.step::<2>(circuit, y, place, done + place);
                    } else {
                        for y in y..y + 2 {
                            self.step::<1>(circuit, y, place, done + place);
                        }
                    }
                }
            }
        }
    }

    /// Where row `y` is kept for the generation in this `place` of a wave.
    #[inline(always)]
    fn line(&self, y: usize, place: usize) -> usize {
        if y < self.cut.rows { y } else { y + 2 * place }
    }

    /// Joins row `y` to the pieces around it, just before a generation first reads it.
    #[inline(always)]
    fn complete(&mut self, y: usize, place: usize) {
        let (Cut { height, columns, rows, .. }, (bit, length)) = (self.cut, self.last_band);
        let (line, below, stride) = (self.line(y, place), rows + 2 * place, self.cells.stride);
        // Below a short last band comes the first, which waits in the top bit of the spare rows.
        if height < 64 * rows && (length..length + 2).contains(&y) {
            let vectors = Cell::from_mut(&mut self.cells.vectors[..]).as_slice_of_cells();
            let (to, from) = (&vectors[line * stride..], &vectors[(below + y - length) * stride..]);
            for (to, from) in to[..2 + columns].iter().zip(from) {
                to.set(to.get() ^ ((to.get() ^ (from.get() >> (63 - bit as u32))) & (1 << bit)));
            }
        }
        self.cells.continue_left(line);
        if y < 2 {
            let (body, spare) = self.cells.vectors.split_at_mut((below + y) * stride);
            for (spare, &word) in spare[..2 + columns].iter_mut().zip(&body[y * stride..]) {
                *spare = word >> 1 | word << 63;
            }
        }
    }

    /// Takes `ROWS` rows from `y` on past `generation`.
    #[inline(always)]
    fn step<const ROWS: usize>(
        &mut self,
        circuit: &impl Circuit<S::u64s>,
        y: usize,
        place: usize,
        generation: usize,
    ) {
        let start = |row: usize| self.line(y + row, place) * self.cells.stride;
        let [first, second, third, fourth] = [start(0), start(1), start(2), start(3)];
        let (rest, fourth) = self.cells.vectors.split_at_mut(fourth);
        let (rest, third) = rest.split_at_mut(third);
        let (rest, second) = rest.split_at_mut(second);
        let lines = [&mut rest[first..], second, third, fourth];
        if let Some(walls) = &self.walls {
            let open = array::from_fn(|row| walls.open(y + row, generation));
            sweep::<S, ROWS, true>(circuit, lines, self.cut.columns, open);
        } else {
            sweep::<S, ROWS, false>(circuit, lines, self.cut.columns, [&[]; ROWS]);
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

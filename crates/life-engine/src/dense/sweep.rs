//! The inner loop: one generation of a row or two of a [`Sliced`](super::sliced::Sliced), in place.

use fearless_simd::prelude::*;

use crate::kernel::{Circuit, STRIP, Strips, Sum};

/// The next generation of each of the `ROWS` inner rows replaces the row above it, one column to
/// the right.
#[inline(always)]
pub fn sweep<S: Simd, const ROWS: usize, const WALLS: bool>(
    circuit: impl Circuit<S::u64s>,
    rows: [&mut [S::u64s]; 4],
    columns: usize,
    open: [&[[S::u64s; 4]]; ROWS],
) {
    // What is carried along: the sums of the last two columns, and the last one's cells.
    let column = |x: usize| [rows[0][x], rows[1][x], rows[2][x], rows[3][x]];
    let (mut a, mut b) = (sums::<S>(circuit, column(0)), sums::<S>(circuit, column(1)));
    let mut last = column(1);
    // Four columns a turn, so that the sums end each turn in the registers that they began in.
    let turns = columns / 4;
    let [first, second, third, fourth] = rows;
    let fours = |line| &mut <[S::u64s]>::as_chunks_mut::<4>(line).0[..turns];
    let (first, second, third, fourth) = (
        fours(&mut first[2..]),
        fours(&mut second[2..]),
        fours(&mut third[2..]),
        fours(&mut fourth[2..]),
    );
    for turn in 0..turns {
        let rows = [&mut first[turn], &mut second[turn], &mut third[turn], &mut fourth[turn]];
        for x in [0, 2] {
            let column = |x: usize| [rows[0][x], rows[1][x], rows[2][x], rows[3][x]];
            let (left, right) = (column(x), column(x + 1));
            let (c, d) = (sums::<S>(circuit, left), sums::<S>(circuit, right));
            for y in 0..ROWS {
                let [one, two] = circuit.next([a[y], b[y], c[y], d[y]], [last[y + 1], left[y + 1]]);
                rows[y][x] = if WALLS { one & open[y][turn][x] } else { one };
                rows[y][x + 1] = if WALLS { two & open[y][turn][x + 1] } else { two };
            }
            (a, b, last) = (c, d, right);
        }
    }
}

/// The sums around a column's two inner cells. Those go in first, so that they can share a gate.
#[inline(always)]
fn sums<S: Simd>(circuit: impl Circuit<S::u64s>, column: [S::u64s; 4]) -> [Sum<S::u64s>; 2] {
    let [above, upper, lower, below] = column;
    [circuit.sum(upper, lower, above), circuit.sum(upper, lower, below)]
}

/// [`sweep`] for one row in a rule that is run from its table.
#[inline(always)]
pub fn sweep_strips<S: Simd>(
    strips: &mut Strips<S, S::u64s>,
    generation: usize,
    [above, row, below, _]: [&mut [S::u64s]; 4],
    columns: usize,
    open: Option<&[S::u64s]>,
) {
    // Each strip overwrites the two columns of `above` that the next one starts with.
    let mut carried = [above[0], above[1]];
    for start in (0..columns).step_by(STRIP) {
        let [first, middle, last] = strips.planes();
        let replaced = &mut above[start + 2..][..STRIP];
        for x in 0..STRIP + 2 {
            first[x] = if x < 2 { carried[x] } else { replaced[x - 2] };
            (middle[x], last[x]) = (row[start..][..STRIP + 2][x], below[start..][..STRIP + 2][x]);
        }
        carried = [first[STRIP], first[STRIP + 1]];
        for (x, &next) in strips.step::<STRIP>(generation).iter().enumerate() {
            replaced[x] = if let Some(open) = open { next & open[start + x] } else { next };
        }
    }
}

//! The inner loop: generations of a rack, one column at a time and from the top down.

use fearless_simd::prelude::*;

use super::layout::{LANES, Layout, Line};
use crate::kernel::{Circuit, Job, Lines, Method, STRIP, Strips, Sum};

/// Some generations of a rack. They are written to `spare` and to `lines` by turns.
pub struct Sweep<'a> {
    pub layout: &'a Layout,
    pub lines: &'a mut [Line],
    pub spare: &'a mut [Line],
    pub generations: u64,
}

impl Job for Sweep<'_> {
    type Word<S: Simd> = S::u64s;
    type Output = ();
    const LINES: Lines = Lines::Rows;

    #[inline(always)]
    fn run<S: Simd, C: Circuit<S::u64s>>(self, simd: S, mut method: Method<'_, C, S, S::u64s>) {
        let Self { layout, mut lines, mut spare, generations } = self;
        let firsts = (0..layout.slots).fold(0, |bits, slot| bits | 1 << (slot * layout.width));
        for parity in (0..generations).map(|generation| generation as usize % 2) {
            layout.join_bands(lines);
            for index in 0..layout.columns {
                let out = &mut spare[index * layout.stride + 1..][..layout.stride - 2];
                for lane in (0..LANES).step_by(S::u64s::LEN) {
                    let column = Column::new(simd, layout, lines, index, lane, firsts);
                    match &mut method {
                        Method::Circuits(circuits) => {
                            column.step(
                                circuits[parity],
                                &mut out[..layout.rows.next_multiple_of(2)],
                            );
                        }
                        Method::Strips(strips) => column.step_strips(strips, parity, out),
                    }
                }
            }
            std::mem::swap(&mut lines, &mut spare);
        }
    }
}

/// As many lanes of a column as a vector holds, with what lies on each side.
struct Column<'a, S: Simd> {
    simd: S,
    lane: usize,
    lines: &'a [Line],
    left: Side<'a, S>,
    right: Side<'a, S>,
}

/// Where the cells at one end of a word have their neighbours.
struct Side<'a, S: Simd> {
    /// The next column, which may be across the edge, or the empty one beyond a wall.
    lines: &'a [Line],
    /// The bits of the cells at this end.
    ends: S::u64s,
    /// How many bits those are from their neighbours.
    distance: u32,
}

impl<'a, S: Simd> Column<'a, S> {
    /// In `firsts`, the bit of each board's first cell is set.
    #[inline(always)]
    fn new(
        simd: S,
        layout: &Layout,
        lines: &'a [Line],
        index: usize,
        lane: usize,
        firsts: u64,
    ) -> Self {
        let Layout { columns, stride, wraps, .. } = *layout;
        let column = |index: usize| &lines[index * stride..][..stride];
        let across = |index: usize| if wraps { index } else { columns };
        let left = if index == 0 { across(columns - 1) } else { index - 1 };
        let right = if index == columns - 1 { across(0) } else { index + 1 };
        let length = layout.cells_in(index);
        Self {
            simd,
            lane,
            lines: column(index),
            left: Side {
                lines: column(left),
                ends: S::u64s::splat(simd, firsts),
                distance: layout.cells_in(left.min(columns - 1)) - 1,
            },
            right: Side {
                lines: column(right),
                ends: S::u64s::splat(simd, firsts << (length - 1)),
                distance: length - 1,
            },
        }
    }

    #[inline(always)]
    fn get(&self, line: &Line) -> S::u64s {
        S::u64s::from_slice(self.simd, &line[self.lane % LANES..][..S::u64s::LEN])
    }

    #[inline(always)]
    fn set(&self, line: &mut Line, cells: S::u64s) {
        cells.store_slice(&mut line[self.lane % LANES..][..S::u64s::LEN]);
    }

    /// A line's cells between their neighbours to the west and to the east.
    #[inline(always)]
    fn row(&self, y: usize) -> [S::u64s; 3] {
        let Self { lines, left, right, .. } = self;
        let cells = self.get(&lines[y]);
        let west = blend::<S>(left.ends, self.get(&left.lines[y]) >> left.distance, cells << 1);
        let east = blend::<S>(right.ends, self.get(&right.lines[y]) << right.distance, cells >> 1);
        [west, cells, east]
    }

    #[inline(always)]
    fn sum(&self, circuit: impl Circuit<S::u64s>, y: usize) -> Sum<S::u64s> {
        let [west, cells, east] = self.row(y);
        circuit.sum(west, east, cells)
    }

    /// Writes the next generation of an even number of rows.
    #[inline(always)]
    fn step(&self, circuit: impl Circuit<S::u64s>, out: &mut [Line]) {
        let mut above = [self.sum(circuit, 0), self.sum(circuit, 1)];
        for (pair, [upper, lower]) in out.as_chunks_mut().0.iter_mut().enumerate() {
            let y = 2 * pair + 1;
            let below = [self.sum(circuit, y + 1), self.sum(circuit, y + 2)];
            let cells = [self.get(&self.lines[y]), self.get(&self.lines[y + 1])];
            let next = circuit.next([above[0], above[1], below[0], below[1]], cells);
            self.set(upper, next[0]);
            self.set(lower, next[1]);
            above = below;
        }
    }

    /// Writes the next generation of whole strips, in a rule that is run from its table.
    #[inline(always)]
    fn step_strips(&self, strips: &mut Strips<S, S::u64s>, parity: usize, out: &mut [Line]) {
        for (strip, out) in out.as_chunks_mut::<STRIP>().0.iter_mut().enumerate() {
            let [west, middle, east] = strips.planes();
            for line in 0..STRIP + 2 {
                [west[line], middle[line], east[line]] = self.row(strip * STRIP + line);
            }
            for (line, &next) in out.iter_mut().zip(strips.step::<STRIP>(parity)) {
                self.set(line, next);
            }
        }
    }
}

/// The bits of `chosen` where `mask` is set, and elsewhere those of `other`.
#[inline(always)]
fn blend<S: Simd>(mask: S::u64s, chosen: S::u64s, other: S::u64s) -> S::u64s {
    (chosen & mask) | (other & !mask)
}

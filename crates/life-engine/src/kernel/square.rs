//! 32×32 cells in four vectors, in which the rows above and below a vector's are whole vectors:
//!
//! ```text
//!     vector 0:  rows 0  4   8  12  16  20  24  28
//!     vector 1:  rows 1  5   9  13  17  21  25  29
//!     vector 2:  rows 2  6  10  14  18  22  26  30
//!     vector 3:  rows 3  7  11  15  19  23  27  31      the next row is vector 0, a lane on
//! ```
//!
//! A vector of sixteen lanes holds two squares, each of which spoils only the other's edge.

use fearless_simd::prelude::*;

use super::{Circuit, Method, Strips, Sum, Vector};

/// This generation of a job. The cells at the edge come out wrong, and that spreads by a cell.
#[inline(always)]
pub fn step<S: Simd, W: Vector<S, Element = u32>>(
    method: &mut Method<'_, impl Circuit<W>, S, W>,
    generation: usize,
    rows: [W; 4],
) -> [W; 4] {
    match method {
        Method::Circuits(circuits) => step_circuit(circuits[generation % 2], rows),
        Method::Strips(strips) => step_strip(strips, generation, rows),
    }
}

#[inline(always)]
fn step_circuit<S: Simd, W: Vector<S, Element = u32>>(
    circuit: impl Circuit<W>,
    rows: [W; 4],
) -> [W; 4] {
    let [a, b, c, d] =
        [circuit.row(rows[0]), circuit.row(rows[1]), circuit.row(rows[2]), circuit.row(rows[3])];
    let above = Sum { ones: lane_before(d.ones), twos: lane_before(d.twos) };
    let below = Sum { ones: lane_after(a.ones), twos: lane_after(a.twos) };
    let [first, second] = circuit.next([above, a, b, c], [rows[0], rows[1]]);
    let [third, fourth] = circuit.next([b, c, d, below], [rows[2], rows[3]]);
    [first, second, third, fourth]
}

#[inline(always)]
fn step_strip<S: Simd, W: Vector<S, Element = u32>>(
    strips: &mut Strips<S, W>,
    generation: usize,
    rows: [W; 4],
) -> [W; 4] {
    strips.set_row(0, lane_before(rows[3]));
    for (line, &row) in (1..).zip(&rows) {
        strips.set_row(line, row);
    }
    strips.set_row(5, lane_after(rows[0]));
    *strips.step(generation)
}

/// Zeros are shifted in. A rotation would do too, but AVX2 takes twice as long for one.
#[inline(always)]
fn lane_before<S: Simd, W: Vector<S, Element = u32>>(rows: W) -> W {
    rows.shift_elements_right::<1>(0)
}

#[inline(always)]
fn lane_after<S: Simd, W: Vector<S, Element = u32>>(rows: W) -> W {
    rows.shift_elements_left::<1>(0)
}

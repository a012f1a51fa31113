//! HashLife's leaves, and its base case: 32×32 cells run in four vector registers.
//!
//! A leaf is 16×16 cells in four words. Word `i` holds rows `i`, `i + 4`, `i + 8` and `i + 12`, so
//! that when four leaves are put together the rows above and below a vector's are whole vectors:
//!
//! ```text
//!     vector 0:  rows 0  4   8  12  16  20  24  28
//!     vector 1:  rows 1  5   9  13  17  21  25  29
//!     vector 2:  rows 2  6  10  14  18  22  26  30
//!     vector 3:  rows 3  7  11  15  19  23  27  31      the next row is vector 0, a lane on
//! ```

use std::array;

use fearless_simd::prelude::*;
use fearless_simd::{u16x8, u32x4, u32x8, u64x2};
use life_pattern::cells::Block;

use crate::kernel::{Circuit, Method, Strips, Sum};

pub type Leaf = [u64; 4];

/// The leaf in column `x` and row `y` of a block's sixteen.
pub fn from_block(block: &Block, x: usize, y: usize) -> Leaf {
    array::from_fn(|word| {
        (0..4).rfold(0, |rows, lane| {
            rows << 16 | block[16 * y + 4 * lane + word] >> (16 * x) & 0xffff
        })
    })
}

/// Adds a leaf to a block, in column `x` and row `y` of its sixteen.
pub fn add_to_block(leaf: Leaf, block: &mut Block, x: usize, y: usize) {
    for (row, word) in block[16 * y..][..16].iter_mut().enumerate() {
        *word |= (leaf[row % 4] >> (16 * (row / 4)) & 0xffff) << (16 * x);
    }
}

/// The middle of four leaves after `generations`, which are at most 8.
#[inline(always)]
pub fn advance<S: Simd>(
    simd: S,
    method: &mut Method<'_, impl Circuit<u32x8<S>>, S, u32x8<S>>,
    [nw, ne, sw, se]: [Leaf; 4],
    generations: u32,
) -> Leaf {
    let mut rows = [u32x8::splat(simd, 0); 4];
    for (word, vector) in rows.iter_mut().enumerate() {
        let west: u16x8<S> = u64x2::simd_from(simd, [nw[word], sw[word]]).bitcast();
        let east: u16x8<S> = u64x2::simd_from(simd, [ne[word], se[word]]).bitcast();
        *vector = west.zip_low(east).combine(west.zip_high(east)).bitcast();
    }
    for generation in 0..generations as usize {
        rows = match method {
            Method::Circuits(circuits) => step(circuits[generation % 2], rows),
            Method::Strips(strips) => step_strip(strips, generation, rows),
        };
    }
    let mut leaf = [0; 4];
    for (word, vector) in leaf.iter_mut().zip(rows) {
        let (top, bottom) = (vector >> 8).split();
        let middle: u32x4<S> = top.slide::<2>(bottom);
        *word = middle.narrow(middle).bitcast::<u64x2<S>>()[0];
    }
    leaf
}

/// One generation. What comes round from the far edge is wrong, but cannot reach the middle in time.
#[inline(always)]
fn step<S: Simd>(circuit: impl Circuit<u32x8<S>>, rows: [u32x8<S>; 4]) -> [u32x8<S>; 4] {
    let [a, b, c, d] = [
        line(circuit, rows[0]),
        line(circuit, rows[1]),
        line(circuit, rows[2]),
        line(circuit, rows[3]),
    ];
    let above = Sum {
        ones: d.ones.rotate_elements_right::<1>(),
        twos: d.twos.rotate_elements_right::<1>(),
    };
    let below =
        Sum { ones: a.ones.rotate_elements_left::<1>(), twos: a.twos.rotate_elements_left::<1>() };
    let [first, second] = circuit.next([above, a, b, c], [rows[0], rows[1]]);
    let [third, fourth] = circuit.next([b, c, d, below], [rows[2], rows[3]]);
    [first, second, third, fourth]
}

/// [`step`] in a rule that is run from its table.
#[inline(always)]
fn step_strip<S: Simd>(
    strips: &mut Strips<S, u32x8<S>>,
    generation: usize,
    rows: [u32x8<S>; 4],
) -> [u32x8<S>; 4] {
    strips.set_row(0, rows[3].rotate_elements_right::<1>());
    for (line, &row) in (1..).zip(&rows) {
        strips.set_row(line, row);
    }
    strips.set_row(5, rows[0].rotate_elements_left::<1>());
    *strips.step(generation)
}

#[inline(always)]
fn line<S: Simd>(circuit: impl Circuit<u32x8<S>>, rows: u32x8<S>) -> Sum<u32x8<S>> {
    circuit.sum(rows << 1, rows >> 1, rows)
}

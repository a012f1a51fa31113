//! Looks a rule's table up with byte shuffles.
//!
//! A shuffle looks up a table of sixteen bytes for every byte of a vector at once. A rule's 512 bits
//! are four such tables, so each of a cell's nine inputs has one of three parts to play:
//!
//! ```text
//!     a  b  c         three lines
//!     k  s  s         four cells (s) are the shuffle's index
//!     k  s  t         two cells (t) choose among the four tables
//!     k  s  t         three cells (k) choose a bit of the byte that was found
//! ```
//!
//! A vector holds eight cells in each byte, but a shuffle serves only one. So each line is first
//! spread out, to give every cell half a byte of its own, and the results are packed together again.
//!
//! With AVX-512 a shuffle can look up 64 bytes, which is the whole table, so two whole lines are its index.

use fearless_simd::prelude::*;
use life_rule::TruthTable;

use super::strip::{Planes, STRIP};
use crate::kernel::vector::{Vector, bytes};

pub type Tables = [[u8; 16]; 4];

const SINGLE_BITS: [u8; 16] = [1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0, 0];

pub fn tables(table: &TruthTable) -> Tables {
    // Here the first cell of the first line is the lowest bit, and in a `TruthTable` it is the highest.
    let entry = |index: usize| u8::from(table.get((index as u16).reverse_bits() >> 7));
    let byte = |at: usize| (0..8).rfold(0, |byte, bit| byte << 1 | entry(8 * at + bit));
    std::array::from_fn(|part| std::array::from_fn(|at| byte(16 * part + at)))
}

#[inline(always)]
pub fn run<S: Simd, W: Vector<S>>(simd: S, tables: &Tables, planes: &Planes<W>, cells: &mut [W]) {
    let mut lines = [[bytes::<S, W>(simd, 0); 4]; STRIP + 2];
    for (index, line) in lines[..cells.len() + 2].iter_mut().enumerate() {
        *line = spread(simd, [planes[0][index], planes[1][index], planes[2][index]]);
    }
    if const { size_of::<W>() == size_of::<Tables>() } {
        return look_up_whole(simd, tables, &lines, cells);
    }
    let [t0, t1, t2, t3] = tables;
    let [t0, t1, t2, t3] = [
        repeated::<S, W>(simd, t0),
        repeated::<S, W>(simd, t1),
        repeated::<S, W>(simd, t2),
        repeated::<S, W>(simd, t3),
    ];
    let single_bits = repeated::<S, W>(simd, &SINGLE_BITS);
    for (cell, three) in cells.iter_mut().zip(lines.windows(3)) {
        // The cells in the low halves of the bytes, and those in the high halves.
        let mut halves = [W::Octets::splat(simd, 0); 2];
        for bit in (0..4).rev() {
            let [a, b, c] = [three[0][bit], three[1][bit], three[2][bit]];
            let indices = b | c << 3 & bytes::<S, W>(simd, 0x88);
            for (shift, half) in [0, 4].into_iter().zip(&mut halves) {
                let index = (indices >> shift).to_bytes() & 15;
                // A test of a byte's top bit costs nothing, so the two choices are moved there.
                let is_odd = (c << (6 - shift)).to_bytes().simd_ge(0x80);
                let is_high = (c << (5 - shift)).to_bytes().simd_ge(0x80);
                let low = is_odd.select(
                    t1.swizzle_dyn_within_blocks(index),
                    t0.swizzle_dyn_within_blocks(index),
                );
                let high = is_odd.select(
                    t3.swizzle_dyn_within_blocks(index),
                    t2.swizzle_dyn_within_blocks(index),
                );
                let wanted = single_bits.swizzle_dyn_within_blocks((a >> shift).to_bytes() & 15);
                *half = *half + *half + (is_high.select(high, low) & wanted).min(1);
            }
        }
        *cell = W::from_bytes(halves[0]) | W::from_bytes(halves[1]) << 4;
    }
}

/// The look-up for a vector that is as long as all four tables.
#[inline(always)]
fn look_up_whole<S: Simd, W: Vector<S>>(
    simd: S,
    tables: &Tables,
    lines: &[[W; 4]],
    cells: &mut [W],
) {
    let table = W::Octets::from_slice(simd, tables.as_flattened());
    let single_bits = repeated::<S, W>(simd, &SINGLE_BITS);
    for (cell, three) in cells.iter_mut().zip(lines.windows(3)) {
        let mut next = W::Octets::splat(simd, 0);
        for (bit, a) in three[0].into_iter().enumerate() {
            let [b, c] = [three[1][bit], three[2][bit]];
            for (place, [a, b, c]) in [(bit, [a, b, c << 3]), (bit + 4, [a >> 4, b >> 4, c >> 1])] {
                let index = (b.to_bytes() & 7 | c.to_bytes() & !7) & 63;
                let found = table.swizzle_dyn(index) & single_bits.swizzle_dyn(a.to_bytes() & 63);
                next = found.simd_eq(0).select(next, next + (1 << place));
            }
        }
        *cell = W::from_bytes(next);
    }
}

/// Transposes each 4×4 of bits, of which the fourth row is empty. In vector `i` of the result, the
/// low half of a byte has the line for bit `i` of that byte, and the high half that for bit `i + 4`.
#[inline(always)]
fn spread<S: Simd, W: Vector<S>>(simd: S, [first, middle, last]: [W; 3]) -> [W; 4] {
    let [even, odd] = exchange(simd, [first, middle], 1);
    let [last_even, last_odd] = exchange(simd, [last, bytes(simd, 0)], 1);
    let ([zero, two], [one, three]) =
        (exchange(simd, [even, last_even], 2), exchange(simd, [odd, last_odd], 2));
    [zero, one, two, three]
}

/// Exchanges every second group of `width` bits in `low` with the group below it in `high`.
#[inline(always)]
fn exchange<S: Simd, W: Vector<S>>(simd: S, [low, high]: [W; 2], width: u32) -> [W; 2] {
    let difference = (low >> width ^ high) & bytes::<S, W>(simd, u8::MAX / ((1 << width) + 1));
    [low ^ difference << width, high ^ difference]
}

/// A table in each sixteen bytes of a vector.
#[inline(always)]
fn repeated<S: Simd, W: Vector<S>>(simd: S, table: &[u8; 16]) -> W::Octets {
    W::Octets::block_splat(SimdBase::from_slice(simd, table))
}

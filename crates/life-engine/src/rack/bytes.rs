//! Between a rack and the arrays that a caller has: boards of a byte for each cell, and populations.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{mask8x64, u8x64};

use super::layout::{LANES, Layout, Line};

/// Packs boards into empty lines, and says whether every cell was 0 or 1.
///
/// It always reads 64 bytes. Those past the end of a row are masked off.
#[inline(always)]
pub fn load<S: Simd>(
    simd: S,
    layout: &Layout,
    boards: &[u8],
    is_inverted: bool,
    lines: &mut [Line],
) -> bool {
    let (mut any, dead) = (u8x64::splat(simd, 0), u8::from(is_inverted));
    let Layout { width, stride, .. } = *layout;
    for (board, (first, bit)) in layout.places().take(boards.len() / layout.area()).enumerate() {
        for lane in first..first + layout.bands {
            let top = board * layout.area() + (lane - first) * layout.rows * width;
            for rows in stripes(layout, lane) {
                for column in 0..layout.columns {
                    let (mask, mut at) =
                        (layout.mask(column), top + rows.start * width + 64 * column);
                    for line in &mut lines[column * stride + 1..][rows.clone()] {
                        let bytes = match boards.get(at..at + 64) {
                            Some(bytes) => u8x64::from_slice(simd, bytes),
                            None => u8x64::from_slice(simd, &padded(&boards[at..])),
                        };
                        line[lane % LANES] |= (!bytes.simd_eq(dead).to_bitmask() & mask) << bit;
                        (any, at) = (any | bytes, at + width);
                    }
                }
            }
        }
    }
    any.simd_gt(1).to_bitmask() == 0
}

/// Unpacks the boards.
///
/// It writes 64 bytes where there is room, so the last column of a row spills into the rows below.
/// That column is written first and from the top down, so that every spill is written over later.
#[inline(always)]
pub fn store<S: Simd>(
    simd: S,
    layout: &Layout,
    lines: &[Line],
    is_inverted: bool,
    boards: &mut [u8],
) {
    let (dead, alive) = (u8::from(is_inverted), u8::from(!is_inverted));
    let (dead, alive) = (u8x64::splat(simd, dead), u8x64::splat(simd, alive));
    let Layout { width, stride, .. } = *layout;
    for (board, (first, bit)) in layout.places().take(boards.len() / layout.area()).enumerate() {
        for lane in first..first + layout.bands {
            let top = board * layout.area() + (lane - first) * layout.rows * width;
            for rows in stripes(layout, lane) {
                for column in (0..layout.columns).rev() {
                    let mut at = top + rows.start * width + 64 * column;
                    for line in &lines[column * stride + 1..][rows.clone()] {
                        let cells = mask8x64::from_bitmask(simd, line[lane % LANES] >> bit);
                        let bytes = cells.select(alive, dead);
                        match boards.get_mut(at..at + 64) {
                            Some(whole) => bytes.store_slice(whole),
                            None => store_start(bytes.to_array(), &mut boards[at..]),
                        }
                        at += width;
                    }
                }
            }
        }
    }
}

/// Writes each board's population to every `stride`th place of `out`.
#[inline(always)]
pub fn count(
    layout: &Layout,
    lines: &mut [Line],
    is_inverted: bool,
    out: &mut [u64],
    stride: usize,
) {
    let Layout { columns, bands, rows, .. } = *layout;
    // The lines below a short last band hold no cells.
    for column in lines.chunks_exact_mut(layout.stride).take(columns) {
        for line in &mut column[1 + layout.rows_in(bands - 1)..=rows] {
            (bands - 1..LANES).step_by(bands).for_each(|lane| line[lane] = 0);
        }
    }
    let mut out = out.iter_mut().step_by(stride);
    for slot in 0..layout.slots {
        let mut sums = [0; LANES];
        for column in 0..columns {
            let mask = layout.mask(column) << (slot * layout.width);
            for line in &lines[column * layout.stride + 1..][..rows] {
                for (sum, word) in sums.iter_mut().zip(line) {
                    *sum += u64::from((word & mask).count_ones());
                }
            }
        }
        for sums in sums.chunks(bands) {
            let Some(population) = out.next() else { return };
            let sum: u64 = sums.iter().sum();
            *population = if is_inverted { layout.area() as u64 - sum } else { sum };
        }
    }
}

/// A band's rows, in parts that are each taken column by column. A part of a wide board has few rows,
/// so that its bytes are still met nearly in order.
#[inline(always)]
fn stripes(layout: &Layout, lane: usize) -> impl Iterator<Item = Range<usize>> {
    let (rows, length) = (layout.rows_in(lane), if layout.columns == 1 { layout.rows } else { 8 });
    (0..rows).step_by(length).map(move |start| start..rows.min(start + length))
}

#[cold]
fn padded(bytes: &[u8]) -> [u8; 64] {
    let mut padded = [0; 64];
    padded[..bytes.len()].copy_from_slice(bytes);
    padded
}

#[cold]
fn store_start(bytes: [u8; 64], out: &mut [u8]) {
    out.copy_from_slice(&bytes[..out.len()]);
}

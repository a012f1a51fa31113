//! Picks the small clusters out of an envelope. Nearly all ash is such, and to flood each within one
//! vector takes far less than to list its runs, sort them and join them.

use fearless_simd::prelude::*;
use fearless_simd::u32x16;
use life_pattern::bits;

use super::map::Map;
use super::tile::{BORDER, CORE, Rows, WIDTH, lanes_with, packed, sixteen_rows};

/// The cells of a patch of 24×16 that are within two of its edge, and so may be near others outside it.
const RIM: [u32; 16] = {
    let mut rim = [0x00c0_0003; 16];
    (rim[0], rim[1], rim[14], rim[15]) = (!0, !0, !0, !0);
    rim
};

/// Takes out of the `envelopes` most of the clusters whose live cells fit in 8×8, and adds those to `shapes`.
#[inline(always)]
pub fn take_small<S: Simd>(simd: S, map: &Map, envelopes: &mut [Rows], shapes: &mut Vec<u64>) {
    for id in 1..envelopes.len() {
        for lane in bits::set(lanes_with(&envelopes[id], CORE)).map(|lane| lane as usize) {
            // The cells of this lane whose clusters are too large.
            let mut left_over = [0; 4];
            loop {
                let row = |y: usize| u128::from(envelopes[id][y][lane] & !left_over[y]) << (32 * y);
                let untried = row(0) | row(1) | row(2) | row(3);
                if untried == 0 {
                    break;
                }
                let (x, y) =
                    (untried.trailing_zeros() % 32, untried.trailing_zeros() as usize / 32);
                let patch = Patch::around(map, id, x, lane);
                let above = 4 * (lane - patch.lane);
                let mut seed = [0; 16];
                seed[above + y] = 1 << (WIDTH / 2);
                let envelope = patch.read(simd, patch.ids.map(|id| &envelopes[id]));
                let cluster = flood(u32x16::from_slice(simd, &seed), envelope);
                let live = cluster & patch.read(simd, patch.ids.map(|id| &map.tiles[id].rows));
                let is_whole = (cluster & u32x16::from_slice(simd, &RIM)).simd_eq(0).all_true();
                if let Some((_, shape)) = packed(&live.into()).filter(|_| is_whole) {
                    shapes.push(shape);
                    patch.erase(cluster, envelopes);
                } else {
                    for (y, cells) in left_over.iter_mut().enumerate() {
                        *cells |= (u64::from(cluster[above + y]) << x >> (WIDTH / 2)) as u32;
                    }
                }
            }
        }
    }
}

/// The cells of an envelope that steps of up to a knight's move lead to from these.
#[inline(always)]
fn flood<S: Simd>(mut cells: u32x16<S>, envelope: u32x16<S>) -> u32x16<S> {
    loop {
        let mut before = cells;
        // Two rounds are mostly enough, and to ask after each would be mispredicted.
        for _ in 0..3 {
            let near = cells | cells << 1 | cells >> 1;
            let far = near | near << 1 | near >> 1;
            let above = far.shift_elements_left::<1>(0) | near.shift_elements_left::<2>(0);
            let below = far.shift_elements_right::<1>(0) | near.shift_elements_right::<2>(0);
            (before, cells) = (cells, (above | far | below) & envelope);
        }
        if cells.simd_eq(before).all_true() {
            return cells;
        }
    }
}

/// Where 24×16 cells lie: in two tiles side by side, from a column of the first and from a lane of both.
struct Patch {
    ids: [usize; 2],
    column: u32,
    lane: usize,
}

impl Patch {
    /// The one whose middle column is `x` of this tile, and which has this lane.
    #[inline(always)]
    fn around(map: &Map, id: usize, x: u32, lane: usize) -> Self {
        let ([west, east], half) = (map.beside(id), WIDTH / 2);
        let (ids, column) =
            if x >= BORDER + half { ([id, east], x - half) } else { ([west, id], x + half) };
        Self { ids, column, lane: (lane - 1).clamp(1, 59) }
    }

    #[inline(always)]
    fn read<S: Simd>(&self, simd: S, [west, east]: [&Rows; 2]) -> u32x16<S> {
        let west = u32x16::from_slice(simd, &sixteen_rows(west, self.lane));
        let east = u32x16::from_slice(simd, &sixteen_rows(east, self.lane));
        (west >> self.column | east >> BORDER << (BORDER + WIDTH - self.column)) & (CORE >> BORDER)
    }

    #[inline(always)]
    fn erase<S: Simd>(&self, cells: u32x16<S>, envelopes: &mut [Rows]) {
        let parts = [cells << self.column, cells >> (BORDER + WIDTH - self.column) << BORDER];
        for (id, part) in self.ids.into_iter().zip(parts) {
            for (y, row) in envelopes[id].iter_mut().enumerate() {
                for (lane, word) in row[self.lane..][..4].iter_mut().enumerate() {
                    *word &= !part[4 * lane + y];
                }
            }
        }
    }
}

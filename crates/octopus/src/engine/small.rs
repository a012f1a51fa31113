//! A grid of up to 16×16, which stays in vector registers from step to step.
//!
//! A cell is a byte, and a vector holds one row from each half of the grid. The rows above and
//! below are then whole vectors too, except across the fold:
//!
//! ```text
//!              nothing │ row 4        made from the last vector
//! vector 0       row 0 │ row 5
//! vector 1       row 1 │ row 6
//!   ⋮                  │
//! vector 4       row 4 │ row 9
//!                row 5 │ nothing      made from the first
//! ```

use std::array::from_fn;

use fearless_simd::{i8x32, prelude::*};
use grid::Grid;

use super::{Stop, Walk};

const SIDE: usize = 16;

#[derive(Clone, Debug, PartialEq)]
pub struct Small {
    levels: [[i8; 2 * SIDE]; SIDE / 2],
    /// −1 for the cells of the grid, and 0 for those that pad it.
    inside: [[i8; 2 * SIDE]; SIDE / 2],
    vectors: usize,
}

impl Small {
    pub fn fits(grid: &Grid<u8>) -> bool {
        grid.width() <= SIDE && grid.height() <= SIDE
    }

    pub fn new(grid: &Grid<u8>) -> Self {
        let vectors = if grid.height() <= 10 { 5 } else { 8 };
        let mut small = Self { levels: Default::default(), inside: Default::default(), vectors };
        for (y, row) in grid.rows().enumerate() {
            let (vector, start) = (y % vectors, y / vectors * SIDE);
            small.inside[vector][start..][..row.len()].fill(-1);
            for (cell, &level) in small.levels[vector][start..].iter_mut().zip(row) {
                *cell = level as i8;
            }
        }
        small
    }

    #[inline(always)]
    pub fn walk<S: Simd>(&mut self, simd: S, steps: u64, landmark: Option<&Self>) -> Walk {
        match self.vectors {
            5 => self.walk_in::<S, 5>(simd, steps, landmark),
            _ => self.walk_in::<S, 8>(simd, steps, landmark),
        }
    }

    #[inline(always)]
    fn walk_in<S: Simd, const N: usize>(
        &mut self,
        simd: S,
        steps: u64,
        landmark: Option<&Self>,
    ) -> Walk {
        let load = |rows: &[[i8; 32]; 8]| from_fn::<_, N, _>(|i| i8x32::load_array(simd, rows[i]));
        let (mut levels, inside) = (load(&self.levels), load(&self.inside));
        let landmark = landmark.map(|landmark| load(&landmark.levels));
        let zero = i8x32::splat(simd, 0);
        let (mut taken, mut flashes, mut stop) = (0, 0, Stop::Arrived);
        while taken < steps {
            let mut flashed = [zero; N];
            let mut light = [zero; N];
            let mut total = zero;
            loop {
                let before = total;
                total = zero;
                for i in 0..N {
                    flashed[i] = (levels[i] - 8).simd_gt(light[i]).to_vector();
                    total += flashed[i];
                }
                if total.simd_eq(before).all_true() {
                    break;
                }
                light = squares(flashed);
            }
            for i in 0..N {
                levels[i] = (levels[i] + 1 - light[i]) & inside[i] & !flashed[i];
            }
            taken += 1;
            let counts = (-total).cast_unsigned().pairwise_widening_add();
            flashes += u64::from(counts.reduce_sum());
            if let Some(landmark) = &landmark {
                let (mut lit, mut differs) = (zero, zero);
                for i in 0..N {
                    lit |= levels[i];
                    differs |= levels[i] ^ landmark[i];
                }
                if lit.simd_eq(zero).all_true() {
                    stop = Stop::Synchronised;
                    break;
                }
                if differs.simd_eq(zero).all_true() {
                    stop = Stop::AtLandmark;
                    break;
                }
            }
        }
        for i in 0..N {
            levels[i].store_array(&mut self.levels[i]);
        }
        (taken, flashes, stop)
    }
}

/// The sum of the 3×3 square around each cell.
#[inline(always)]
fn squares<S: Simd, const N: usize>(mut cells: [i8x32<S>; N]) -> [i8x32<S>; N] {
    let zero = i8x32::splat(cells[0].token(), 0);
    for row in &mut cells {
        *row = *row + row.slide_within_blocks::<1>(zero) + zero.slide_within_blocks::<15>(*row);
    }
    let mut sums = cells;
    for i in 0..N {
        let above = if i > 0 { cells[i - 1] } else { zero.slide::<SIDE>(cells[N - 1]) };
        let below = if i + 1 < N { cells[i + 1] } else { cells[0].slide::<SIDE>(zero) };
        sums[i] += above + below;
    }
    sums
}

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
//!
//! A comparison gives −1 for a flash, so the light that falls on a cell is negative. Levels are
//! stored less 8, which turns `level + flashes ≥ 9` into the one instruction `stored > light`.

use std::array::from_fn;

use fearless_simd::{i8x32, mask8x32, prelude::*, u32x8};
use grid::Grid;

use super::{Stop, Walk};

const SIDE: usize = 16;
/// How level 0 is stored.
const SPENT: i8 = -8;

type Rows = [[i8; 2 * SIDE]; SIDE / 2];

#[derive(Clone, Debug, PartialEq)]
pub struct Small {
    levels: Rows,
    /// What a step adds: 1 in the grid, and around it what keeps a cell at the very bottom.
    gains: Rows,
    vectors: usize,
}

impl Small {
    pub fn fits(grid: &Grid<u8>) -> bool {
        grid.width() <= SIDE && grid.height() <= SIDE
    }

    pub fn new(grid: &Grid<u8>) -> Self {
        let vectors = if grid.height() <= 10 { 5 } else { 8 };
        let (mut levels, mut gains) =
            ([[i8::MIN; 2 * SIDE]; SIDE / 2], [[i8::MIN; 2 * SIDE]; SIDE / 2]);
        for (y, row) in grid.rows().enumerate() {
            let (vector, start) = if y < vectors { (y, 0) } else { (y - vectors, SIDE) };
            for (x, &level) in (start..).zip(row) {
                (levels[vector][x], gains[vector][x]) = (SPENT + level as i8, 1);
            }
        }
        Self { levels, gains, vectors }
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
        let load = |rows: &Rows| from_fn::<_, N, _>(|i| i8x32::load_array(simd, rows[i]));
        let (mut levels, gains) = (load(&self.levels), load(&self.gains));
        let landmark = landmark.map(|landmark| load(&landmark.levels));
        let everyone = sum(from_fn::<_, N, _>(|i| gains[i].simd_eq(1).to_vector()));
        let mut counts = u32x8::splat(simd, 0);
        let (mut taken, mut stop) = (0, Stop::Arrived);
        while taken < steps {
            let lit = step(&mut levels, &gains);
            taken += 1;
            counts += (-lit).cast_unsigned().pairwise_widening_add().pairwise_widening_add();
            let Some(landmark) = &landmark else { continue };
            if lit.simd_eq(everyone).all_true() {
                stop = Stop::Synchronised;
                break;
            }
            if (0..N).all(|i| levels[i].simd_eq(landmark[i]).all_true()) {
                stop = Stop::AtLandmark;
                break;
            }
        }
        for (vector, stored) in levels.iter().zip(&mut self.levels) {
            vector.store_array(stored);
        }
        Walk { steps: taken, flashes: counts.reduce_sum().into(), stop }
    }
}

/// Takes a step, and returns the sum of its vectors of flashes.
#[inline(always)]
fn step<S: Simd, const N: usize>(levels: &mut [i8x32<S>; N], gains: &[i8x32<S>; N]) -> i8x32<S> {
    let zero = i8x32::splat(levels[0].token(), 0);
    let (mut lit, mut light, mut before) = ([zero; N], [zero; N], zero);
    loop {
        for i in 0..N {
            lit[i] = levels[i].simd_gt(light[i]).to_vector();
        }
        // Flashes are only ever added, so the same sum means the same flashes.
        if sum(lit).simd_eq(before).all_true() {
            break;
        }
        (before, light) = (sum(lit), squares(lit));
    }
    for i in 0..N {
        let raised = (levels[i] - light[i]).saturating_add(gains[i]);
        levels[i] = mask8x32::from_vector(lit[i]).select(zero + SPENT, raised);
    }
    before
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

#[inline(always)]
fn sum<S: Simd, const N: usize>(vectors: [i8x32<S>; N]) -> i8x32<S> {
    vectors[1..].iter().fold(vectors[0], |sum, &vector| sum + vector)
}

//! Where a block's cells may live, kept in step with its drifting picture.
//!
//! The walls are not copied each generation. They are read from a place that drifts instead: down
//! the rows, which are used as a ring, and back into a long lead.

use std::ops::Range;

use fearless_simd::prelude::*;

use super::stack::{Cut, Stack, up_a_band};

/// The columns that the walls can drift before they have to be moved.
const LEAD: usize = 64;

pub struct Walls<S: Simd> {
    cut: Cut,
    /// Set bits are open. Every strip in use is whole, and so are all 64 bands.
    pub stack: Stack<S>,
    /// The generation that the columns were last moved to.
    moved: usize,
}

impl<S: Simd> Walls<S> {
    #[inline(always)]
    pub fn new(simd: S, cut: Cut) -> Self {
        Self { cut, stack: Stack::new(simd, cut, LEAD, 0), moved: 0 }
    }

    /// Fills the lead, unless it will last for these generations.
    #[inline(always)]
    pub fn prepare(&mut self, generations: &Range<usize>) {
        if generations.start > 0 && generations.end - self.moved <= LEAD {
            return;
        }
        let drift = generations.start.saturating_sub(self.moved);
        for y in 0..self.cut.rows {
            if drift > 0 {
                self.stack.row(y).copy_within(LEAD - drift..LEAD - drift + self.cut.columns, LEAD);
            }
            self.stack.continue_left(y);
        }
        self.moved = generations.start;
    }

    /// Begins a generation: the top row of each band becomes the bottom one of the band above.
    #[inline(always)]
    pub fn turn(&mut self, generation: usize) {
        for word in self.stack.row(generation % self.cut.rows) {
            *word = up_a_band::<S>(*word);
        }
    }

    /// The open cells of row `y` in what follows `generation`.
    #[inline(always)]
    pub fn open(&self, y: usize, generation: usize) -> &[[S::u64s; 4]] {
        let row = (y + generation + 1) % self.cut.rows;
        let start = row * self.stack.stride + LEAD - (generation + 1 - self.moved);
        &self.stack.vectors[start..].as_chunks().0[..self.cut.columns / 4]
    }
}

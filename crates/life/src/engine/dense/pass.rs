//! One pass over a bitmap: each thread cuts its rows into blocks, and runs them one by one.

use fearless_simd::dispatch;
use fearless_simd::prelude::*;

use super::bitmap;
use super::block::{self, Block};
use super::canvas::{Canvas, MARGIN};
use super::crew::Crew;
use super::stack::Cut;
use crate::Rule;
use crate::kernel::{self, Circuit, Job};

/// The most words across a block that has margins, those included.
const WIDEST: usize = 68;

/// Some generations of a bitmap.
#[derive(Clone, Copy)]
pub struct Pass<'a> {
    pub rule: Rule,
    pub simd: crate::Simd,
    pub canvas: Canvas,
    pub bits: &'a [u8],
    /// Where cells may live, if there are walls.
    pub open: Option<&'a [u8]>,
    /// Whether the world is one block, which needs no margin.
    pub is_one_block: bool,
    pub generations: usize,
}

impl Pass<'_> {
    /// Writes the world's rows of the result to `out`.
    pub fn run(self, crew: &Crew, out: &mut [u8]) {
        let Canvas { world, stride } = self.canvas;
        let rows = &mut out[MARGIN * stride..][..world.height as usize * stride];
        let share = (world.height as usize).div_ceil(crew.size());
        crew.share(rows, share * stride, |index, out| {
            let part = Part { pass: self, top: index * share, out };
            dispatch!(self.simd.level, simd => kernel::run(simd, self.rule, part));
        });
    }
}

/// One thread's rows of a pass.
struct Part<'a> {
    pass: Pass<'a>,
    top: usize,
    out: &'a mut [u8],
}

impl Part<'_> {
    /// The size of the blocks, and the margin within that.
    fn blocks<S: Simd>(&self) -> (Cut, usize) {
        let Pass { canvas: Canvas { world, stride }, open, is_one_block, .. } = self.pass;
        let (width, height) = (world.width as usize, self.out.len() / stride);
        if !is_one_block {
            // Large blocks lose least to their margins.
            let width = 64 * even_cut(width, 64, WIDEST).max(S::u64s::LEN);
            let most_rows = block::cached::<S>(open.is_some()) * S::u64s::LEN / width;
            (Cut::new::<S>(width, 128 * even_cut(height, 128, most_rows / 2)), MARGIN)
        } else if open.is_some() {
            // One dead row and column keep the edges apart.
            (Cut::new::<S>((width + 1).next_multiple_of(64), (height + 1).next_multiple_of(128)), 0)
        } else {
            (Cut::new::<S>(width, height), 0)
        }
    }
}

impl<S: Simd> Job<S> for Part<'_> {
    #[inline(always)]
    fn run(self, simd: S, circuit: impl Circuit<S::u64s>) {
        let Pass { canvas: Canvas { world, stride }, bits, open, generations, .. } = self.pass;
        let (cut, margin) = self.blocks::<S>();
        // A block without a margin skips the bitmap's.
        let (width, skipped) = (world.width as usize, MARGIN - margin);
        let bytes = |cells: usize| 8 * cells.div_ceil(64);
        let (core_bytes, core_rows) = (bytes(cut.width - 2 * margin), cut.height - 2 * margin);
        // The picture drifts right and up, and on a torus up is the long way down.
        let down = cut.height - generations % cut.height;
        let drifted = ((margin + generations) % cut.width, (margin + down) % cut.height);

        let mut block = Block::new(simd, cut, open.is_some());
        let bands = self.out.chunks_mut(core_rows * stride);
        for (top, out) in (self.top..).step_by(core_rows).zip(bands) {
            for left in (0..bytes(width)).step_by(core_bytes) {
                let start = (top + skipped) * stride + left + skipped / 8;
                let height = out.len() / stride + 2 * margin;
                block.cells.load(&bits[start..], stride, height);
                if let (Some(walls), Some(open)) = (&mut block.walls, open) {
                    walls.stack.load(&open[start..], stride, height);
                }
                block.run(&circuit, generations);
                let core = MARGIN / 8 + left..MARGIN / 8 + bytes(width).min(left + core_bytes);
                block.cells.store(drifted, out, stride, core);
            }
            // What ran on past the world's edge would have a life of its own, and hide a cycle.
            if width % 64 != 0 {
                for row in out.chunks_exact_mut(stride) {
                    bitmap::store(row, MARGIN + width, 64 - width % 64, 0);
                }
            }
        }
    }
}

/// Cuts `length` cells into the fewest equal blocks that are at most `most` units long, margins
/// included, and returns their length in units.
fn even_cut(length: usize, unit: usize, most: usize) -> usize {
    let blocks = length.div_ceil(most * unit - 2 * MARGIN);
    (length.div_ceil(blocks) + 2 * MARGIN).div_ceil(unit)
}

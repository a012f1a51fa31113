//! Cuts a bitmap into blocks, and shares them among threads.

use fearless_simd::dispatch;
use fearless_simd::prelude::*;
use grid::Rect;

use super::bitmap;
use super::block::Block;
use super::canvas::{Canvas, MARGIN};
use super::stack::Piece;
use crate::Rule;
use crate::kernel::{self, Circuit, Job, is_avx512};

/// The most words across a block, margins included.
const WIDEST: usize = 68;

/// The most vectors in a block. Large blocks lose least to their margins. Up to
/// AVX2 the last-level cache keeps pace with the gates, but AVX-512 needs the second level.
const fn most_vectors<S: Simd>() -> usize {
    if is_avx512::<S>() { 10_000 } else { 80_000 }
}

/// Some generations of a whole bitmap, whose margin is filled.
#[derive(Clone, Copy)]
pub struct Pass<'a> {
    pub rule: Rule,
    pub simd: crate::Simd,
    pub canvas: Canvas,
    pub bits: &'a [u8],
    /// Where cells may live, if there are walls.
    pub open: Option<&'a [u8]>,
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

impl<S: Simd> Job<S> for Part<'_> {
    #[inline(always)]
    fn run(self, simd: S, circuit: impl Circuit<S::u64s>) {
        let Pass { canvas: Canvas { world, stride }, bits, open, generations, .. } = self.pass;
        let (width, height) = (world.width as usize, self.out.len() / stride);
        let words = even_cut(width, 64, WIDEST).max(S::u64s::LEN);
        // The walls take as much room as the cells.
        let most = most_vectors::<S>() / if open.is_some() { 2 } else { 1 };
        let columns = 64 * words / S::u64s::LEN;
        let piece = Piece { columns, rows: 2 * even_cut(height, 128, most / columns / 2) };
        let (core_bytes, core_rows) = (8 * words - 2 * MARGIN / 8, 64 * piece.rows - 2 * MARGIN);
        let width_bytes = 8 * width.div_ceil(64);

        let mut block = Block::new(simd, piece, open.is_some());
        let bands = self.out.chunks_mut(core_rows * stride);
        for (top, out) in (self.top..).step_by(core_rows).zip(bands) {
            for left in (0..width_bytes).step_by(core_bytes) {
                let (start, height) = (top * stride + left, out.len() / stride + 2 * MARGIN);
                block.cells.load(&bits[start..], stride, height);
                if let (Some(stack), Some(open)) = (&mut block.open, open) {
                    stack.load(&open[start..], stride, height);
                }
                let corner = block.run(&circuit, generations);
                let core = MARGIN / 8 + left..MARGIN / 8 + width_bytes.min(left + core_bytes);
                block.cells.store(corner, out, stride, core);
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

/// The threads that a world is worth. A small one starts none.
pub struct Crew {
    #[cfg(feature = "threads")]
    pool: Option<rayon::ThreadPool>,
}

#[cfg(feature = "threads")]
impl Crew {
    pub fn new(world: Rect, most: usize) -> Self {
        // Each thread gets a millisecond of work for each meeting, and far more rows than margin.
        let worth = (world.width * world.height / (1 << 20)).min(world.height / 256) as usize;
        let size = worth.min(most);
        Self {
            pool: (size > 1)
                .then(|| rayon::ThreadPoolBuilder::new().num_threads(size).build().ok())
                .flatten(),
        }
    }

    fn size(&self) -> usize {
        self.pool.as_ref().map_or(1, rayon::ThreadPool::current_num_threads)
    }

    fn share(&self, bytes: &mut [u8], each: usize, work: impl Fn(usize, &mut [u8]) + Sync) {
        use rayon::prelude::*;
        match &self.pool {
            Some(pool) => pool.install(|| {
                bytes.par_chunks_mut(each).enumerate().for_each(|(index, part)| work(index, part));
            }),
            None => work(0, bytes),
        }
    }
}

#[cfg(not(feature = "threads"))]
#[expect(clippy::unused_self, reason = "it stands in for the crew that has threads")]
impl Crew {
    pub fn new(_: Rect, _: usize) -> Self {
        Self {}
    }

    fn size(&self) -> usize {
        1
    }

    fn share(&self, bytes: &mut [u8], _: usize, work: impl Fn(usize, &mut [u8])) {
        work(0, bytes);
    }
}

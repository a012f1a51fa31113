//! Cuts a bitmap into blocks, and shares them among threads.

use fearless_simd::dispatch;
use fearless_simd::prelude::*;
use grid::Rect;

use super::block::{Block, MAX_COLUMNS, Piece, Source};
use super::canvas::{Canvas, MARGIN};
use crate::Rule;
use crate::kernel::{self, Circuit, Job};

/// The largest piece for vectors of so many lanes. Large blocks lose least to their margins. Up to
/// AVX2 the last-level cache keeps pace with the gates, so a block may be a few megabytes. AVX-512
/// needs three rows in the first level, and the block in the second.
const fn largest_piece(lanes: usize) -> Piece {
    if lanes < 8 {
        Piece { columns: MAX_COLUMNS, rows: 72 }
    } else {
        Piece { columns: 208, rows: 48 }
    }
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
        let mut rows: Vec<&mut [u8]> = self.out.chunks_exact_mut(stride).collect();
        let (lanes, largest) = (S::u64s::LEN, largest_piece(S::u64s::LEN));
        let piece = Piece {
            columns: 8 * even_cut(world.width as usize, 8 * lanes, largest.columns / 8).max(8),
            rows: even_cut(rows.len(), 64, largest.rows),
        };
        let (core_bytes, core_rows) =
            ((lanes * piece.columns - 2 * MARGIN) / 8, 64 * piece.rows - 2 * MARGIN);
        let width_bytes = (world.width as usize).div_ceil(8);

        let mut block = Block::new(simd, piece, open.is_some());
        for (top, rows) in (self.top..).step_by(core_rows).zip(rows.chunks_mut(core_rows)) {
            for left in (0..width_bytes).step_by(core_bytes) {
                let source = |bits| {
                    let bits: &[u8] = bits;
                    Source {
                        bits: &bits[top * stride + left..],
                        stride,
                        rows: rows.len() + 2 * MARGIN,
                    }
                };
                block.load(source(bits), open.map(source));
                block.run(&circuit, generations);
                block.store(
                    generations,
                    rows,
                    MARGIN / 8 + left,
                    core_bytes.min(width_bytes - left),
                );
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

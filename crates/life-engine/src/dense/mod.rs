//! The engine for a finite world that is busy everywhere: it computes every cell in every generation.
//!
//! The world is one bitmap, with a bit for each cell. The kernel can compute cells far faster than
//! main memory can supply them, so the aim is to do many generations for each trip to memory:
//!
//! ```text
//!     +-----------------------+
//!     |        margin         |      1. Fill the margin with copies of what lies across each edge.
//!     |   +-------+-------+   |      2. Cut the bitmap into chunks that fit the cache, each with
//!     |   | chunk | chunk |   |         64 cells of its surroundings on every side.
//!     |   +-------+-------+   |      3. Run each chunk alone for 64 generations. Its outermost cells
//!     |   | chunk | chunk |   |         go wrong at once, since their neighbours are missing, but an
//!     |   +-------+-------+   |         error spreads by only one cell in a generation.
//!     |                       |      4. Keep each chunk's core, which no error has reached.
//!     +-----------------------+
//! ```
//!
//! These four steps are a *pass*. Chunks do not depend on each other, so threads share them out and
//! wait for each other only once in a pass. Only the first step knows how the edges are joined, so
//! all worlds cost about the same.
//!
//! A chunk is run as a torus. So on one thread a plain torus of up to some megabytes is a single
//! chunk with no margin, and so is a walled world, with a dead row and column between its edges.
//!
//! `canvas` places the world in the bitmap, `pass` cuts it into chunks, `sliced` rearranges a
//! chunk's bits for the vector unit, `chunk` runs it, and `sweep` is the inner loop.

mod bitmap;
mod canvas;
mod chunk;
mod pass;
mod sliced;
mod sweep;
mod walls;

use grid::Rect;
use life_pattern::{Cells, Error, World};
use num_bigint::BigUint;

use crate::Work;
use crate::backend::Stepper;
use crate::kernel::Kernel;
use crate::lanes::MOST_LANES;
use crate::pool::Pool;
use crate::settings::Settings;
use crate::setup::Setup;
use canvas::{Canvas, MARGIN, Seam};
use pass::Pass;

/// A single chunk has no margin to limit a pass, which is then this many times as long. A cycle shows only between
/// passes, so it can take as many times longer to find.
const ONE_CHUNK_DEEPENING: usize = 4;
/// The widest chunk of which a few rows fit the cache.
const ONE_CHUNK_WIDTH: i64 = 8192;
/// The largest chunk that fits the last level of the cache.
const ONE_CHUNK_CELLS: i64 = 1 << 25;
/// Enough memory for the largest chunk, whose cells and walls come on top of the bitmaps.
const ONE_CHUNK_MEMORY: u64 = 128 << 20;
/// The bitmaps that may exist at once: a pass's input and output, the saved state, the world's outline, and a
/// copy of the cells.
const BITMAPS: u64 = 5;
/// Copying a pass into its chunks and out again costs as much as this many generations of B3/S23.
const COPYING_COST: Work = 12;

pub struct Dense {
    kernel: Kernel,
    canvas: Canvas,
    is_one_chunk: bool,
    /// The generations in a pass.
    depth: usize,
    bits: Vec<u8>,
    /// Where a pass writes.
    spare: Vec<u8>,
    seams: Vec<Seam>,
    /// A mask of the cells that exist. A rectangle that wraps needs none.
    outline: Option<Vec<u8>>,
    has_walls: bool,
    /// The bitmap that later ones are compared with, to find a cycle.
    saved: Vec<u8>,
    pool: Pool,
}

impl Dense {
    /// Takes in cells that all lie in the world, which is finite.
    pub fn load(cells: &Cells, kernel: &Kernel, setup: &Setup) -> Result<Self, Error> {
        let Setup { world, settings, .. } = setup;
        let rect = world.rect().expect("the world is finite");
        if !Self::fits(rect, settings) {
            return Err(Error::Memory(settings.max_memory));
        }
        let canvas = Canvas::new(rect);
        // Each thread must get about a millisecond of work in a pass, and far more rows than margin.
        let useful = (rect.width * rect.height / (1 << 20)).min(rect.height / 256) as usize;
        let pool = Pool::new(useful.min(settings.threads));
        let is_one_chunk = pool.size() == 1
            && settings.max_memory >= ONE_CHUNK_MEMORY
            && fits_one_chunk(world, rect);
        let thinnest = if world.wraps() { rect.width.min(rect.height) as usize } else { MARGIN };
        let depth = thinnest.min(MARGIN).min(setup.max_stride());
        let (margin, depth) =
            if is_one_chunk { (0, ONE_CHUNK_DEEPENING * depth) } else { (depth, depth) };
        // A ragged shape has seams all over its rectangle, and not only around it.
        let room = (settings.max_memory - BITMAPS * Canvas::bytes(rect)) / size_of::<Seam>() as u64;
        let mut all = canvas.seams(world, margin);
        let seams = all.by_ref().take(room.try_into().unwrap_or(usize::MAX)).collect();
        if all.next().is_some() {
            return Err(Error::Memory(settings.max_memory));
        }
        let has_outline = world.has_walls() || world.shape().is_some();
        Ok(Self {
            kernel: kernel.clone(),
            canvas,
            is_one_chunk,
            depth,
            bits: canvas.paint(&cells.listing()?.near_origin()?),
            spare: canvas.blank(),
            seams,
            outline: has_outline.then(|| canvas.outline(world)),
            has_walls: world.has_walls(),
            saved: Vec::new(),
            pool,
        })
    }

    /// Whether there is memory for a world in this rectangle: its bitmaps and seams.
    pub fn fits(rect: Rect, settings: &Settings) -> bool {
        let bytes = BITMAPS * Canvas::bytes(rect) + 160 * (rect.width + rect.height) as u64;
        // Bits are numbered in a `usize`, which may have 32 bits itself.
        bytes <= settings.max_memory.min(usize::MAX as u64 / 4)
    }

    /// The work for each generation of a world in this rectangle.
    pub fn rate(rect: Rect, kernel: &Kernel, setup: &Setup) -> Work {
        life_rate(rect) * (kernel.cost + COPYING_COST / setup.max_stride() as Work)
    }

    /// The bytes of the world's rows, with the margins at their sides. Those follow from recent passes, so they
    /// repeat once the world does.
    fn rows(&self) -> &[u8] {
        &self.bits[MARGIN * self.canvas.stride..]
            [..self.canvas.world.height as usize * self.canvas.stride]
    }
}

/// The work for one generation of B3/S23 in this rectangle.
fn life_rate(rect: Rect) -> Work {
    Canvas::bytes(rect) / 14
}

/// Whether the world can be run as a single chunk.
fn fits_one_chunk(world: &World, Rect { width, height, .. }: Rect) -> bool {
    let is_torus = World::torus(width as u64, height as u64).is_ok_and(|torus| torus == *world);
    // However narrow a chunk is, it takes a word in each lane.
    let stacked_width = width.max(64 * MOST_LANES as i64);
    (is_torus || world.has_walls())
        && width <= ONE_CHUNK_WIDTH
        && stacked_width * height <= ONE_CHUNK_CELLS
}

impl Stepper for Dense {
    fn stride(&self) -> u64 {
        self.depth as u64
    }

    fn step(&mut self, is_odd: bool, generations: u64) -> Result<Work, Error> {
        for seam in &self.seams {
            seam.copy(&mut self.bits);
        }
        let pass = Pass {
            kernel: &self.kernel,
            is_odd,
            canvas: self.canvas,
            bits: &self.bits,
            open: self.outline.as_deref().filter(|_| self.has_walls),
            is_one_chunk: self.is_one_chunk,
            generations: generations as usize,
        };
        pass.run(&self.pool, &mut self.spare);
        std::mem::swap(&mut self.bits, &mut self.spare);
        Ok(life_rate(self.canvas.world) * (generations * self.kernel.cost + COPYING_COST))
    }

    fn save_state(&mut self) {
        // The old copy is freed first, so that there are never two.
        self.saved = Vec::new();
        self.saved = self.rows().to_vec();
    }

    fn is_at_saved_state(&self) -> bool {
        self.saved == self.rows()
    }

    fn cells(&self) -> Cells {
        self.canvas.cells(&self.bits, self.outline.as_deref())
    }

    fn population(&self) -> BigUint {
        self.canvas.population(&self.bits, self.outline.as_deref()).into()
    }

    fn bytes(&self) -> u64 {
        BITMAPS * Canvas::bytes(self.canvas.world)
    }

    /// It takes all its memory when it is loaded.
    fn limit_memory(&mut self, _: u64) {}
}

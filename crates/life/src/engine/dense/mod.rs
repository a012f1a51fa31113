//! Any finite world that fits in memory, as packed bits.
//!
//! The kernel runs a torus. So on one thread a plain torus of up to some megabytes is run just as it
//! is, as one block, and so is a walled world, with a dead seam.
//!
//! For any other world a pass fills the bitmap's margin with what lies across the edges, cuts the
//! bitmap into overlapping blocks that fit the cache, and runs each alone for as many generations as
//! the margin is deep: what goes wrong at a block's edge has not reached its core by then. So memory
//! is crossed once in 64 generations, threads meet as seldom, and all surfaces cost about the same.

mod bitmap;
mod block;
mod canvas;
mod crew;
mod pass;
mod stack;
mod sweep;
mod walls;

use grid::Rect;

use super::Stepper;
use super::lanes::MOST_LANES;
use crate::cells::Cells;
use crate::{Error, Rule, Settings, World};
use canvas::{Canvas, MARGIN, Seam};
use crew::Crew;
use pass::Pass;

/// With no margin to wear out, a pass is this many times as deep. A cycle shows only between
/// passes, so it can take as many times longer to find.
const ONE_BLOCK_DEEPENING: usize = 4;
/// The widest block of which a few rows fit the cache.
const ONE_BLOCK_WIDTH: i64 = 8192;
/// The largest that fits the last level of it.
const ONE_BLOCK_CELLS: i64 = 1 << 25;
/// Ample for the largest, whose cells and walls come on top of the bitmaps.
const ONE_BLOCK_MEMORY: u64 = 128 << 20;

pub struct Dense {
    rule: Rule,
    simd: crate::Simd,
    canvas: Canvas,
    is_one_block: bool,
    /// The generations in a pass.
    depth: usize,
    bits: Vec<u8>,
    /// Where a pass writes.
    spare: Vec<u8>,
    seams: Vec<Seam>,
    /// The world's own cells, unless it is a rectangle that wraps.
    outline: Option<Vec<u8>>,
    has_walls: bool,
    /// The bitmap that later ones are compared with, to find a cycle.
    mark: Vec<u8>,
    crew: Crew,
}

impl Dense {
    /// Whether there is memory for a world in this rectangle: three bitmaps, a shape's, and seams.
    pub fn fits(rect: Rect, settings: &Settings) -> bool {
        let bytes = 4 * Canvas::bytes(rect) + 160 * (rect.width + rect.height) as u64;
        // Bits are numbered in a `usize`, which may have 32 bits itself.
        bytes <= settings.max_memory.min(usize::MAX as u64 / 4)
    }

    /// The work for each generation of a world in this rectangle.
    pub fn pace(rect: Rect) -> u64 {
        Canvas::bytes(rect) / 14
    }

    pub fn new(
        cells: &Cells,
        rule: Rule,
        world: &World,
        rect: Rect,
        settings: &Settings,
    ) -> Result<Self, Error> {
        if !Self::fits(rect, settings) {
            return Err(Error::Memory(settings.max_memory));
        }
        let canvas = Canvas::new(rect);
        let crew = Crew::new(rect, settings.threads);
        let is_one_block = crew.size() == 1
            && settings.max_memory >= ONE_BLOCK_MEMORY
            && fits_one_block(world, rect);
        let thinnest = if world.wraps() { rect.width.min(rect.height) as usize } else { MARGIN };
        let depth = thinnest.min(MARGIN);
        let (margin, depth) =
            if is_one_block { (0, ONE_BLOCK_DEEPENING * depth) } else { (depth, depth) };
        // A ragged shape has seams all over its rectangle, and not only around it.
        let room = (settings.max_memory - 4 * Canvas::bytes(rect)) / size_of::<Seam>() as u64;
        let mut all = canvas.seams(world, margin);
        let seams = all.by_ref().take(room.try_into().unwrap_or(usize::MAX)).collect();
        if all.next().is_some() {
            return Err(Error::Memory(settings.max_memory));
        }
        let has_outline = world.has_walls() || world.shape().is_some();
        Ok(Self {
            rule,
            simd: settings.simd,
            canvas,
            is_one_block,
            depth,
            bits: canvas.paint(&cells.listing()?.near_origin()?),
            spare: canvas.blank(),
            seams,
            outline: has_outline.then(|| canvas.outline(world)),
            has_walls: world.has_walls(),
            mark: Vec::new(),
            crew,
        })
    }

    /// The bytes of the world's rows. What they hold beside the world follows from recent passes.
    fn rows(&self) -> &[u8] {
        &self.bits[MARGIN * self.canvas.stride..]
            [..self.canvas.world.height as usize * self.canvas.stride]
    }
}

/// Whether the kernel's own torus can hold the world.
fn fits_one_block(world: &World, Rect { width, height, .. }: Rect) -> bool {
    let is_torus = World::torus(width as u64, height as u64).is_ok_and(|torus| torus == *world);
    // However narrow a block is, it takes a word in each lane.
    let stacked_width = width.max(64 * MOST_LANES as i64);
    (is_torus || world.has_walls())
        && width <= ONE_BLOCK_WIDTH
        && stacked_width * height <= ONE_BLOCK_CELLS
}

impl Stepper for Dense {
    fn stride(&self) -> u64 {
        self.depth as u64
    }

    fn step(&mut self, generations: u64) -> Result<u64, Error> {
        for seam in &self.seams {
            seam.copy(&mut self.bits);
        }
        let pass = Pass {
            rule: self.rule,
            simd: self.simd,
            canvas: self.canvas,
            bits: &self.bits,
            open: self.outline.as_deref().filter(|_| self.has_walls),
            is_one_block: self.is_one_block,
            generations: generations as usize,
        };
        pass.run(&self.crew, &mut self.spare);
        std::mem::swap(&mut self.bits, &mut self.spare);
        // Into the blocks and out again costs about twelve generations.
        Ok(Self::pace(self.canvas.world) * (generations + 12))
    }

    fn cells(&self) -> Cells {
        self.canvas.cells(&self.bits, self.outline.as_deref())
    }

    fn mark(&mut self) {
        self.mark = Vec::new();
        self.mark = self.rows().to_vec();
    }

    fn is_at_mark(&self) -> bool {
        self.mark == self.rows()
    }
}

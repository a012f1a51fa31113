//! Many boards of one size, run at once. Each is a torus or a box, in a rule of two states and range 1.
//!
//! The other engines take microseconds to load, which is longer than a small board takes to run. A
//! *rack* is loaded straight from bytes, 64 cells at a time, and fills a vector with different boards:
//!
//! ```text
//!                lane 0                lane 1                     lane 7
//!     line 0   | row 24    row 24    | row 24    row 24    |     |           a copy: the row above
//!     line 1   | row 0     row 0     | row 0     row 0     | ... |
//!      ...       board 0   board 1     board 2   board 3
//!     line 25  | row 24    row 24    | row 24    row 24    |     |
//!     line 26  | row 0     row 0     | row 0     row 0     |     |           a copy: the row below
//! ```
//!
//! A lane is a word of 64 bits, with a row of as many boards as fit in it. A wider board takes several
//! such *columns* of lines. If there are too few boards to fill the lanes, or they would not fit the
//! cache, each is cut into *bands* of rows that get a lane each.
//!
//! A cell's neighbours above and below are then in other lines, and those beside it are a shift away.
//! `layout` says where each cell is, `bytes` takes boards in and out, and `sweep` is the inner loop.

mod bytes;
mod layout;
mod sweep;

use life_pattern::{Error, World};
use life_rule::Rule;

use crate::kernel::Kernel;
use crate::setup::AnyKernel;
use crate::{Simd, Work, last_rule};
use layout::{LANES, Layout, Line};
use sweep::Sweep;

/// A rack may always take so many bytes. A larger one must be no larger than its boards.
const SMALL_RACK: usize = 4 << 20;
/// The work to start a generation and to join its edges.
const GENERATION_WORK: Work = 20;

/// What all the racks of a batch have in common.
#[derive(Clone)]
pub struct RackPlan {
    kernel: Kernel,
    simd: Simd,
    /// The layout of a full rack.
    layout: Layout,
    /// Whether empty space is alive in even and in odd generations. A rack then holds the dead cells.
    is_inverted: [bool; 2],
}

impl RackPlan {
    /// A plan for boards that each fill this world, if a rack can run them.
    pub fn new(rule: Rule, world: &World, simd: Simd) -> Option<Self> {
        let (width, height) = world.width().zip(world.height())?;
        let plain = if world.wraps() { World::torus } else { World::boxed };
        let AnyKernel::Bits(kernel) = last_rule::kernel(rule, simd) else { return None };
        let layout = Layout::new(width as usize, height as usize, world.wraps(), usize::MAX);
        let bytes = 2 * layout.lines() * size_of::<Line>();
        let fits = bytes <= SMALL_RACK.max(layout.capacity() * layout.area());
        let is_inverted = [false, true].map(|is_odd| rule.has_live_background(is_odd));
        (fits && plain(width, height).ok()? == *world).then_some(Self {
            kernel,
            simd,
            layout,
            is_inverted,
        })
    }

    /// The most boards in a rack.
    pub fn capacity(&self) -> usize {
        self.layout.capacity()
    }

    /// The work for a generation of a full rack.
    pub fn step_work(&self) -> Work {
        GENERATION_WORK + self.layout.lines() as Work * self.kernel.cost
    }

    /// The work to load a full rack and to store it again.
    pub fn load_work(&self) -> Work {
        2 * (self.capacity() * self.layout.height * self.layout.columns) as Work
    }

    /// A rack of one board or more, up to the capacity. They have a byte for each cell, row by row.
    ///
    /// # Errors
    /// If a cell is neither 0 nor 1.
    pub fn load(&self, boards: &[u8]) -> Result<Rack, Error> {
        let Layout { width, height, wraps, .. } = self.layout;
        let layout = Layout::new(width, height, wraps, boards.len() / self.layout.area());
        let words = vec![0; (2 * layout.lines() + 1) * LANES];
        let mut rack = Rack { plan: Self { layout, ..self.clone() }, words, is_odd: false };
        let (_, [lines, _]) = rack.parts();
        let is_binary = fearless_simd::dispatch!(self.simd.level, simd => {
            bytes::load(simd, &layout, boards, self.is_inverted[0], lines)
        });
        is_binary.then_some(rack).ok_or(Error::States(2))
    }
}

/// Some boards that are being run.
pub struct Rack {
    /// Its layout is that for as many boards as there are.
    plan: RackPlan,
    /// The lines of even generations and of odd ones, with room to align them. To ask the allocator
    /// for aligned memory takes longer than to step a small board.
    words: Vec<u64>,
    is_odd: bool,
}

impl Rack {
    /// Runs every board for so many generations.
    pub fn run(&mut self, generations: u64) {
        let is_odd = self.is_odd;
        let (RackPlan { kernel, layout, .. }, [lines, spare]) = self.parts();
        kernel.run(is_odd, Sweep { layout, lines, spare, generations });
        self.is_odd ^= generations % 2 == 1;
    }

    /// Writes the boards as they were loaded: a byte for each cell.
    pub fn store(&mut self, boards: &mut [u8]) {
        let (is_inverted, (plan, [lines, _])) = (self.is_inverted(), self.parts());
        fearless_simd::dispatch!(plan.simd.level, simd => {
            bytes::store(simd, &plan.layout, lines, is_inverted, boards);
        });
    }

    /// Writes each board's population, the first at the start of `out` and the others `stride` apart.
    pub fn count(&mut self, out: &mut [u64], stride: usize) {
        let (is_inverted, (plan, [lines, _])) = (self.is_inverted(), self.parts());
        fearless_simd::dispatch!(plan.simd.level, _ => {
            bytes::count(&plan.layout, lines, is_inverted, out, stride);
        });
    }

    /// The plan, and the lines of this generation and of the next.
    fn parts(&mut self) -> (&RackPlan, [&mut [Line]; 2]) {
        let start =
            self.words.as_ptr().addr().wrapping_neg() % size_of::<Line>() / size_of::<u64>();
        let (even, odd) =
            self.words[start..].as_chunks_mut().0.split_at_mut(self.plan.layout.lines());
        (&self.plan, if self.is_odd { [odd, even] } else { [even, odd] })
    }

    fn is_inverted(&self) -> bool {
        self.plan.is_inverted[usize::from(self.is_odd)]
    }
}

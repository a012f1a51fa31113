//! `tiles` for the rules that need a byte for each cell: it too computes only what may change.
//!
//! The world is cut into square tiles, and only those near live cells exist. Each has a *dirty*
//! rectangle, outside which the next step will leave it as it is. A step copies that rectangle into a
//! window, with a border of all that can reach it, and lets the kernel run the window. Then it
//! compares: whatever has changed makes all within its reach dirty for the next step.
//!
//! ```text
//!     +-----------+-----------+
//!     |     . . . | . . .     |      #   changed in the last step
//!     |     . + + | + + .     |      +   dirty, in two tiles
//!     |     . + # | # + .     |      .   the windows' borders
//!     |     . + + | + + .     |
//!     |     . . . | . . .     |
//!     +-----------+-----------+
//! ```
//!
//! So still lifes are free, and so are oscillators whose period divides the step. A single ant in a
//! vast field costs a few rows.
//!
//! `map` keeps the tiles, and `patch` says what a window shows across a world's edge.

mod map;
mod patch;

use grid::{Point, Rect};
use life_pattern::cells::StateBlock;
use life_pattern::{Cells, Error, Position, World};
use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use crate::Work;
use crate::backend::Stepper;
use crate::setup::Setup;
use crate::states::{ByteKernel, Window};
use map::Map;

/// The work to find, copy and compare a window, and more for each of its rows.
const WINDOW_WORK: Work = 250;
const ROW_WORK: Work = 15;

pub struct ByteTiles {
    kernel: ByteKernel,
    alternates: bool,
    stride: usize,
    /// The most planes of bits in a copy of the cells.
    planes: u64,
    max_memory: u64,
    /// Where the map's (0, 0) lies, and whether triangles there count as odd.
    origin: Position,
    is_origin_odd: bool,
    map: Map,
    /// The generations in the last step. A step of another length may change a tile that slept.
    last_step: u64,
    /// What later generations are compared with, to find a cycle.
    saved: Saved,
    // Kept from step to step only for their memory.
    window: Window,
    results: Vec<u8>,
}

/// The cells of all occupied tiles, and where each tile's start among them.
#[derive(Default)]
struct Saved {
    states: Vec<u8>,
    starts: FxHashMap<Point, usize>,
}

impl ByteTiles {
    /// Takes in cells that all lie in the world.
    pub fn load(cells: &Cells, kernel: &ByteKernel, setup: &Setup) -> Result<Self, Error> {
        let Setup { world, settings, .. } = setup;
        let too_large = Error::Memory(settings.max_memory);
        // Until the map is full, the cells and a listing of them are in memory too.
        let room = settings.max_memory.saturating_sub(2 * cells.bytes());
        if cells.block_count() > room / size_of::<StateBlock>() as u64 {
            return Err(too_large);
        }
        let listing = cells.state_listing()?;
        let listing = if *world == World::PLANE { listing } else { listing.near_origin()? };
        let stride = kernel.stride().min(setup.max_stride());
        let mut map = Map::new(world.clone(), kernel.side(), stride as i64 * kernel.reach());
        for &(corner, id) in &listing.blocks {
            map.add_block(corner, &listing.tree.block(id));
            // The first step wakes every tile. A map that could not take it is not worth filling.
            if map.bytes() > room || map.bytes() + map.awake_bytes() > settings.max_memory {
                return Err(too_large);
            }
        }
        // In a bounded grid, triangles are counted from its corner.
        let Point { x, y } = world.rect().unwrap_or_default().corner;
        Ok(Self {
            kernel: kernel.clone(),
            alternates: setup.rule.alternates,
            stride,
            planes: (setup.source.states().ilog2() + 2).into(),
            max_memory: settings.max_memory,
            is_origin_odd: (&listing.origin.x + &listing.origin.y + x + y).bit(0),
            origin: listing.origin,
            map,
            last_step: 0,
            saved: Saved::default(),
            window: Window::default(),
            results: Vec::new(),
        })
    }

    /// Whether another step of the same length would do just what the last one did.
    fn keeps_phase(&self) -> bool {
        !self.alternates || self.last_step.is_multiple_of(2)
    }

    /// Gives up the saved state if the next step might not fit in memory.
    fn make_room(&mut self) -> Result<(), Error> {
        if self.bytes() > self.max_memory {
            self.saved = Saved::default();
        }
        if self.bytes() > self.max_memory { Err(Error::Memory(self.max_memory)) } else { Ok(()) }
    }
}

impl Stepper for ByteTiles {
    fn stride(&self) -> u64 {
        self.stride as u64
    }

    fn step(&mut self, is_odd: bool, generations: u64) -> Result<Work, Error> {
        if generations != self.last_step || !self.keeps_phase() {
            self.map.wake_all();
        }
        self.last_step = generations;
        self.make_room()?;

        let Self { kernel, map, window, results, .. } = self;
        let border = generations as i64 * kernel.reach();
        let tasks = map.take_dirty();
        let mut work = 50;
        results.clear();
        for &(id, rect) in &tasks {
            let outer = rect.grown(border);
            map.fill(id, outer, window);
            window.starts_odd = self.is_origin_odd ^ ((outer.corner.x + outer.corner.y) & 1 == 1);
            kernel.run(window, is_odd, generations as usize);
            let inside = Rect::new(rect.corner - outer.corner, rect.width, rect.height);
            for y in inside.rows() {
                let start = (y * outer.width + inside.corner.x) as usize;
                results.extend_from_slice(&window.cells[start..][..rect.width as usize]);
            }
            work += WINDOW_WORK + ROW_WORK * outer.height as Work;
            work += kernel.work(generations * (outer.width * outer.height) as u64);
        }
        // No tile may change before every window has been filled.
        let mut rest = &results[..];
        for &(id, rect) in &tasks {
            let cells = rest.split_off(..(rect.width * rect.height) as usize);
            map.store(id, rect, cells.expect("each task has its result"));
        }
        for &(id, _) in &tasks {
            map.release(id);
        }
        Ok(work)
    }

    fn save_state(&mut self) {
        self.saved = Saved::default();
        if 3 * self.map.bytes() < self.max_memory {
            for (place, cells) in self.map.occupied() {
                self.saved.starts.insert(place, self.saved.states.len());
                self.saved.states.extend_from_slice(cells);
            }
        }
    }

    fn is_at_saved_state(&self) -> bool {
        let is_as_saved = |place, cells: &[u8]| match self.saved.starts.get(&place) {
            Some(&start) => self.saved.states[start..].starts_with(cells),
            None => map::is_blank(cells),
        };
        // With nothing dirty nothing will ever change, so any earlier time will do.
        self.map.is_asleep() && self.keeps_phase()
            || !self.saved.starts.is_empty()
                && self.map.dirty().all(|(place, cells)| is_as_saved(place, cells))
                && self.map.occupied().all(|(place, cells)| is_as_saved(place, cells))
                && self.map.occupied().count() == self.saved.starts.len()
    }

    fn cells(&self) -> Cells {
        self.map.cells(&self.origin)
    }

    fn population(&self) -> BigUint {
        let count = |cells: &[u8]| cells.iter().map(|&state| u32::from(state != 0)).sum::<u32>();
        self.map.occupied().map(|(_, cells)| u64::from(count(cells))).sum::<u64>().into()
    }

    /// The memory for the next step, and for a copy of the cells, which takes a bit for each bit of their states.
    fn bytes(&self) -> u64 {
        let window = Window::max_bytes(self.map.window_side());
        self.map.bytes()
            + self.map.dirty_bytes()
            + self.map.bytes() * self.planes / 8
            + window
            + self.saved.states.len() as u64
    }

    fn limit_memory(&mut self, bytes: u64) {
        self.max_memory = bytes;
    }
}

#[cfg(test)]
mod tests {
    use life_pattern::Pattern;

    use super::*;
    use crate::Settings;
    use crate::setup::AnyKernel;

    #[test]
    fn cells_are_loaded_only_if_there_is_memory_to_run_them() {
        let mut soup = Pattern::soup(900, 900, 0.5, 1).unwrap();
        (soup.world, soup.rule) = (World::PLANE, "/2/3".parse().unwrap());
        let load = |max_memory| {
            let setup = Setup::new(&soup, Settings { max_memory, ..Settings::default() });
            let AnyKernel::Bytes(kernel) = &setup.kernel else { panic!("it has three states") };
            ByteTiles::load(&soup.cells, kernel, &setup)
        };
        let mut tiles = load(u64::MAX).unwrap();
        tiles.map.wake_all();
        let needed = tiles.bytes();
        assert!(load(needed).unwrap().step(false, 1).is_ok());
        assert!(matches!(load(needed / 3 * 2), Err(Error::Memory(_))));
    }
}

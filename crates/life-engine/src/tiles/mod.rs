//! The engine for chaos and for vast worlds: it computes only the places where something is changing.
//!
//! Most of a typical pattern is empty space or debris that has settled. So the world is cut into
//! tiles of 48×48 cells, and only the tiles near live cells exist. Each is linked to its eight
//! neighbours, and a hash map finds a tile by its place.
//!
//! A *step* takes a tile eight generations ahead. Nothing travels faster than one cell in a
//! generation, so the result depends only on the tile and on a border of eight cells around it: a
//! window of 64×64 cells, or 64 words. The windows of several tiles are run side by side, one in each
//! lane of a vector.
//!
//! If a step leaves a window as it was, the next step would too. That tile then *sleeps*, and costs
//! nothing until a neighbour changes some cell in its border. So still lifes and oscillators of
//! period 2, 4 or 8 are free. Within a tile that is awake, the rows that changed are marked *dirty*,
//! and only rows that are near both a dirty row and a live cell are computed. Empty tiles are freed.
//!
//! A busy plane is cut into *bands*, each with a thread and a map of its own. They wait for each other
//! only after every four steps, to exchange the tiles along their edges.
//!
//! `tile` has the geometry, `map` keeps the tiles and wakes them, `halo` adds what lies across a
//! world's edge, `band` takes a step, and `batch` is the inner loop. `split` cuts the bands, and
//! `counter` counts each generation's births and deaths.

mod aligned;
mod band;
mod batch;
mod counter;
mod halo;
mod map;
mod split;
mod step;
mod task;
mod tile;

use life_pattern::cells::Builder;
use life_pattern::{Cells, Error, Position, World};
use num_bigint::BigUint;

use crate::Work;
use crate::backend::Stepper;
use crate::kernel::Kernel;
use crate::pool::Pool;
use crate::setup::Setup;
use band::{ALL_ROWS, Band, Copies};
pub use counter::{Counter, Turnover};
use map::Map;
use split::Splitter;
use tile::BORDER;

/// The generations between two exchanges among bands.
const BAND_STRIDE: u64 = 32;

pub struct Tiles {
    kernel: Kernel,
    /// The most generations in a step of one band.
    step_length: u64,
    max_memory: u64,
    /// Where the maps' (0, 0) lies.
    origin: Position,
    /// From top to bottom.
    bands: Vec<Band>,
    /// The edges that each band published after its last stride.
    edges: Vec<[Copies; 2]>,
    splitter: Splitter,
    pool: Pool,
}

impl Tiles {
    /// The work for one generation of B3/S23 in a block of 64×64 cells that never sleeps.
    pub const BLOCK_RATE: Work = 100;

    /// Takes in cells that all lie in the world.
    pub fn load(cells: &Cells, kernel: &Kernel, setup: &Setup) -> Result<Self, Error> {
        let (origin, map) = Map::load(cells, &setup.world, setup.settings.max_memory)?;
        let threads = if setup.world == World::PLANE { setup.settings.threads } else { 1 };
        Ok(Self {
            kernel: kernel.clone(),
            step_length: BORDER.min(setup.max_stride()) as u64,
            max_memory: setup.settings.max_memory,
            origin,
            bands: vec![Band::new(map, ALL_ROWS)],
            edges: Vec::new(),
            splitter: Splitter::new(threads),
            pool: Pool::default(),
        })
    }

    /// The memory in use, with room for the next step and for a copy of the cells.
    fn bytes_with(&self, updates: fn(&Map) -> usize) -> u64 {
        self.bands.iter().map(|band| band.bytes(updates(&band.map))).sum()
    }

    /// Gives up what can be spared if the next step might not fit in memory.
    fn make_room(&mut self) -> Result<(), Error> {
        // The awake tiles take a while to count, and mostly there is room for all.
        let awake = |map: &Map| map.awake().count();
        if self.bytes_with(|map| map.tiles.len()) > self.max_memory
            && self.bytes_with(awake) > self.max_memory
        {
            self.bands.iter_mut().for_each(Band::shrink);
            if self.bytes_with(awake) > self.max_memory {
                return Err(Error::Memory(self.max_memory));
            }
        }
        Ok(())
    }

    /// Steps all bands at once, and returns the most work that any did.
    fn step_bands(&mut self, is_odd: bool, generations: u64) -> Work {
        let Self { kernel, bands, edges, pool, .. } = self;
        edges.resize_with(bands.len(), Default::default);
        for (band, edges) in bands.iter_mut().zip(&mut *edges) {
            std::mem::swap(&mut band.edges, edges);
        }
        pool.for_each(bands.iter_mut().enumerate(), |(index, band)| {
            let edge =
                |index: usize, side: usize| edges.get(index).map_or(&[][..], |edges| &edges[side]);
            band.copy_edges([edge(index.wrapping_sub(1), 1), edge(index + 1, 0)]);
            let (mut done, mut work) = (0, 0);
            while done < generations {
                let length = first_step(generations - done);
                work += band.step(kernel, is_odd ^ (done % 2 == 1), length);
                done += length;
            }
            band.work = work;
            band.publish_edges();
        });
        bands.iter().map(|band| band.work).max().unwrap_or(0)
    }
}

/// The length of the first of the steps that make up so many generations. Any short one comes first.
fn first_step(generations: u64) -> u64 {
    (generations - 1) % BORDER as u64 + 1
}

impl Stepper for Tiles {
    fn stride(&self) -> u64 {
        if self.bands.len() == 1 { self.step_length } else { BAND_STRIDE }
    }

    fn step(&mut self, is_odd: bool, generations: u64) -> Result<Work, Error> {
        for band in &mut self.bands {
            band.prepare(&self.kernel, first_step(generations));
        }
        self.make_room()?;
        let work = if self.bands.len() == 1 || !cfg!(feature = "threads") {
            let band = &mut self.bands[0];
            band.work = band.step(&self.kernel, is_odd, generations);
            band.work
        } else {
            self.step_bands(is_odd, generations)
        };
        if cfg!(feature = "threads")
            && let Some(cuts) = self.splitter.review(&self.bands, generations)
            // For a while the tiles are in the old bands and in the new.
            && 3 * self.bytes() < 2 * self.max_memory
        {
            self.bands = split::recut(std::mem::take(&mut self.bands), &cuts);
            if self.pool.size() < self.bands.len() {
                self.pool = Pool::new(self.bands.len());
            }
        }
        Ok(work)
    }

    fn save_state(&mut self) {
        self.bands.iter_mut().for_each(|band| band.save_state(false));
        let has_room = 3 * self.bytes() < 2 * self.max_memory;
        self.pool.for_each(self.bands.iter_mut(), |band| band.save_state(has_room));
    }

    fn is_at_saved_state(&self) -> bool {
        // With nothing awake nothing will ever change, so any earlier time will do.
        self.bands.iter().all(|band| band.is_asleep(&self.kernel))
            || self.bands.iter().all(Band::is_as_saved)
    }

    fn cells(&self) -> Cells {
        let mut builder = Builder::default();
        self.bands.iter().for_each(|band| band.add_to(&mut builder));
        builder.finish(&self.origin)
    }

    fn population(&self) -> BigUint {
        let rows = self.bands.iter().flat_map(Band::occupied).flat_map(|(_, rows)| rows);
        rows.map(|row| u64::from(row.count_ones())).sum::<u64>().into()
    }

    fn bytes(&self) -> u64 {
        self.bytes_with(|_| 0)
    }

    fn limit_memory(&mut self, bytes: u64) {
        self.max_memory = bytes;
    }
}

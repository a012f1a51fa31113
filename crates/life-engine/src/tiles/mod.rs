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
//! `tile` has the geometry, `map` keeps the tiles and wakes them, `halo` adds what lies across a
//! world's edge, and `batch` is the inner loop.

mod aligned;
mod batch;
mod halo;
mod map;
mod step;
mod task;
mod tile;

use std::hint::select_unpredictable;

use grid::{Point, Work};
use life_pattern::table::Id;
use life_pattern::{Cells, Error, Position, World};
use num_bigint::BigUint;

use crate::backend::{Backend, Setup};
use crate::kernel::Kernel;
use crate::settings::Settings;
use crate::stepping::{self, CycleSearch, Stepper};
use halo::Halo;
use map::Map;
use step::Step;
use task::{Task, Update};
use tile::{BORDER, CORE, Rows, SIDE};

pub struct Tiles {
    kernel: Kernel,
    stride: usize,
    settings: Settings,
    /// Where the map's (0, 0) lies.
    origin: Position,
    map: Map,
    /// The generations in the last step. A step of another length may change a tile that slept.
    last_step: u64,
    /// What later generations are compared with, to find a cycle. Awake tiles come first.
    saved: Vec<(Point, Rows)>,
    cycle_search: CycleSearch,
    // Kept from step to step only for their memory.
    visited: Vec<Id>,
    by_height: [Vec<Task>; SIDE / 2],
    tasks: Vec<Task>,
    updates: Vec<Update>,
}

impl Backend for Tiles {
    fn advance(
        &mut self,
        generation: &mut BigUint,
        target: &BigUint,
        budget: Work,
    ) -> Result<Work, Error> {
        stepping::advance(self, generation, target, budget)
    }

    fn cells(&self) -> Cells {
        self.map.cells(&self.origin)
    }

    fn population(&self) -> BigUint {
        let rows = self.map.occupied().flat_map(|(_, rows)| rows);
        rows.map(|row| u64::from(row.count_ones())).sum::<u64>().into()
    }
}

impl Tiles {
    /// Takes in cells that all lie in the world.
    pub fn load(cells: &Cells, kernel: &Kernel, setup: &Setup) -> Result<Self, Error> {
        let Setup { world, settings, .. } = setup;
        let too_large = Error::Memory(settings.max_memory);
        if cells.block_count() > settings.max_memory / Map::TILE_BYTES {
            return Err(too_large);
        }
        let listing = if *world == World::PLANE {
            cells.listing()?
        } else {
            cells.listing()?.near_origin()?
        };
        let mut map = Map::new(world.clone());
        map.load(&listing, settings.max_memory).ok_or(too_large)?;
        Ok(Self {
            kernel: kernel.clone(),
            stride: BORDER.min(setup.max_stride()),
            settings: *settings,
            origin: listing.origin,
            map,
            last_step: 0,
            saved: Vec::new(),
            cycle_search: CycleSearch::NEW,
            visited: Vec::new(),
            by_height: Default::default(),
            tasks: Vec::new(),
            updates: Vec::new(),
        })
    }

    /// The work for one generation of B3/S23 in a block of 64×64 cells that never sleeps.
    pub const BLOCK_RATE: Work = 100;

    /// Whether another step of the same length would do just what the last one did. It would not if
    /// two rules take turns and the length is odd.
    fn keeps_phase(&self) -> bool {
        !self.kernel.alternates || self.last_step.is_multiple_of(2)
    }

    /// Wakes every tile that holds or can see a live cell.
    fn wake_all(&mut self) {
        for id in 0..self.map.tiles.len() {
            let live = self.map.tiles[id].live;
            if live[1] != 0 {
                self.map.wake_observers(id as Id, &live);
            }
        }
    }

    /// Turns the awake tiles into tasks, the tallest first, and returns the work in them.
    fn plan(&mut self, generations: u32) -> Work {
        self.visited.clear();
        self.map.awake().for_each(|id| self.visited.push(id));
        let mut work = 200 + self.map.tiles.len() as u64 / 128 + 60 * self.visited.len() as u64;
        for &id in &self.visited {
            let dirty = self.map.take_dirty(id);
            let tile = &self.map.tiles[id as usize];
            let around = Point::AROUND.into_iter().zip(tile.neighbours);
            let seen =
                around.map(|(step, id)| tile::seen_from(-step, &self.map.tiles[id as usize].live));
            let live = if tile.halo.is_some() {
                !0
            } else {
                seen.fold(tile.live[1], |all, rows| all | rows)
            };
            let rows = within(generations, dirty) & within(generations, live) & CORE;
            if rows != 0 {
                work += tile.halo.as_deref().map_or(0, Halo::work);
                let top = rows.trailing_zeros();
                let height = (64 - rows.leading_zeros() - top).next_multiple_of(2) as u8;
                self.by_height[usize::from(height / 2 - 1)].push(Task {
                    id,
                    top: top as u8 - BORDER as u8,
                    height,
                });
            }
        }
        self.tasks.clear();
        for tasks in self.by_height.iter_mut().rev() {
            self.tasks.append(tasks);
        }
        let rows: u64 =
            self.tasks.iter().map(|task| u64::from(task.height) + u64::from(generations)).sum();
        work + rows * (u64::from(generations) * self.kernel.cost + 3) * 2 / 3
    }

    /// Stores the updates, wakes the tiles that see them, and frees what is left empty.
    fn commit(&mut self) {
        for Update { rows, task, changed, live } in &self.updates[..self.tasks.len()] {
            self.map.store(task.id, task.top.into(), &rows[..task.height.into()], live);
            self.map.wake_observers(task.id, changed);
        }
        for &id in &self.visited {
            self.map.release(id);
        }
    }

    /// The memory in use, with room for so many updates.
    fn bytes(&self, updates: usize) -> u64 {
        let updates = updates.max(self.updates.len()) * size_of::<Update>();
        self.map.bytes() + (updates + size_of_val(&*self.saved)) as u64
    }

    /// Gives up what can be spared if the next step might not fit in memory.
    fn make_room(&mut self) -> Result<(), Error> {
        let limit = self.settings.max_memory;
        // The awake tiles take a while to count, and mostly there is room for all.
        if self.bytes(self.map.tiles.len()) <= limit
            || self.bytes(self.map.awake().count()) <= limit
        {
            return Ok(());
        }
        (self.saved, self.updates) = Default::default();
        if self.bytes(self.map.awake().count()) > limit {
            Err(Error::Memory(limit))
        } else {
            Ok(())
        }
    }
}

/// The rows from `distance` above the first of a set to `distance` below its last.
fn within(distance: u32, rows: u64) -> u64 {
    let (above, below) = (
        rows.trailing_zeros().saturating_sub(distance),
        rows.leading_zeros().saturating_sub(distance),
    );
    select_unpredictable(rows == 0, 0, !0 << (above % 64) & !0 >> (below % 64))
}

impl Stepper for Tiles {
    fn stride(&self) -> u64 {
        self.stride as u64
    }

    fn alternates(&self) -> bool {
        self.kernel.alternates
    }

    fn step(&mut self, is_odd: bool, generations: u64) -> Result<Work, Error> {
        let is_repeat = generations == self.last_step && self.keeps_phase();
        self.last_step = generations;
        if !is_repeat {
            self.wake_all();
        }
        self.make_room()?;
        let work = self.plan(generations as u32);
        if self.updates.len() < self.tasks.len() {
            // Freed first, because aligned memory cannot grow in place.
            self.updates = Vec::new();
            self.updates = vec![Update::NONE; self.tasks.len() * 9 / 8];
        }
        let step = Step {
            map: &self.map,
            tasks: &self.tasks,
            generations: generations as usize,
            updates: &mut self.updates[..self.tasks.len()],
        };
        self.kernel.run(is_odd, step);
        self.commit();
        Ok(work)
    }

    fn save_state(&mut self) {
        self.saved = Vec::new();
        if 2 * self.bytes(0) < self.settings.max_memory {
            let (awake, asleep) = (
                self.map.occupied().filter(|(tile, _)| tile.dirty != 0),
                self.map.occupied().filter(|(tile, _)| tile.dirty == 0),
            );
            self.saved = awake.chain(asleep).map(|(tile, rows)| (tile.place, *rows)).collect();
        }
    }

    fn is_at_saved_state(&self) -> bool {
        // With nothing awake nothing will ever change, so any earlier time will do.
        self.map.awake().next().is_none() && self.keeps_phase()
            || !self.saved.is_empty()
                && self.saved.iter().all(|(place, rows)| self.map.rows_at(*place) == rows)
                && self.saved.len() == self.map.occupied().count()
    }

    fn cycle_search(&mut self) -> &mut CycleSearch {
        &mut self.cycle_search
    }
}

//! The plane, tubes and vast worlds, as a hash map of tiles in which settled tiles sleep.
//!
//! A tile is run eight generations at a time. If it comes out as it went in, and so do the borders
//! that it sees, it would do so again, and it sleeps until a neighbour stirs it. So still lifes and
//! oscillators of period 2, 4 or 8 cost nothing. In a tile that is awake, only the rows within
//! reach of both a change and a live cell are worked out. Empty tiles are freed.

mod batch;
mod map;
mod rim;
mod shelf;
mod step;
mod tile;

use std::hint::select_unpredictable;

use fearless_simd::dispatch;
use grid::Point;

use super::Stepper;
use crate::cells::{Cells, Position};
use crate::table::Id;
use crate::{Error, Rule, Settings, World, kernel};
use map::Map;
use rim::Rim;
use step::{Change, Step, Task};
use tile::{BORDER, CORE, Rows, SIDE};

pub struct Tiles {
    rule: Rule,
    settings: Settings,
    /// Where the map's (0, 0) lies.
    origin: Position,
    map: Map,
    /// The generations in the last step. A tile that slept through it may not through another.
    last_step: u64,
    /// What later generations are compared with, to find a cycle. Awake tiles come first.
    mark: Vec<(Point, Rows)>,
    // Kept from step to step only for their memory.
    visited: Vec<Id>,
    by_height: [Vec<Task>; SIDE / 2],
    tasks: Vec<Task>,
    changes: Vec<Change>,
}

impl Tiles {
    /// The work for one generation of a square of 64×64 that never sleeps.
    pub const PACE: u64 = 100;

    pub fn new(
        cells: &Cells,
        rule: Rule,
        world: &World,
        settings: &Settings,
    ) -> Result<Self, Error> {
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
            rule,
            settings: *settings,
            origin: listing.origin,
            map,
            last_step: 0,
            mark: Vec::new(),
            visited: Vec::new(),
            by_height: Default::default(),
            tasks: Vec::new(),
            changes: Vec::new(),
        })
    }

    /// Wakes every tile that holds or can see a live cell.
    fn wake_all(&mut self) {
        for id in 0..self.map.tiles.len() {
            let live = self.map.tiles[id].live;
            if live[1] != 0 {
                self.map.announce(id as Id, &live);
            }
        }
    }

    /// Turns the awake tiles into tasks, the tallest first, and returns the work in them.
    fn plan(&mut self, generations: u32) -> u64 {
        self.visited.clear();
        self.map.awake().for_each(|id| self.visited.push(id));
        let mut work = 200 + self.map.tiles.len() as u64 / 128 + 60 * self.visited.len() as u64;
        for &id in &self.visited {
            let stirred = self.map.calm(id);
            let tile = &self.map.tiles[id as usize];
            let around = Point::AROUND.into_iter().zip(tile.neighbours);
            let seen =
                around.map(|(step, id)| tile::seen_from(-step, &self.map.tiles[id as usize].live));
            let live = if tile.rim.is_some() {
                !0
            } else {
                seen.fold(tile.live[1], |all, rows| all | rows)
            };
            let rows = within(generations, stirred) & within(generations, live) & CORE;
            if rows != 0 {
                work += tile.rim.as_deref().map_or(0, Rim::work);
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
        work + rows * u64::from(generations + 3) * 2 / 3
    }

    /// Stores the changes, wakes whoever sees them, and frees what is left empty.
    fn commit(&mut self) {
        for Change { rows, task, changed, live } in &self.changes[..self.tasks.len()] {
            self.map.store(task.id, task.top.into(), &rows[..task.height.into()], live);
            self.map.announce(task.id, changed);
        }
        for &id in &self.visited {
            self.map.release(id);
        }
    }

    /// The memory in use, with room for so many changes.
    fn bytes(&self, changes: usize) -> u64 {
        let changes = changes.max(self.changes.len()) * size_of::<Change>();
        self.map.bytes() + (changes + size_of_val(&*self.mark)) as u64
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
        (self.mark, self.changes) = Default::default();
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
        BORDER as u64
    }

    fn step(&mut self, generations: u64) -> Result<u64, Error> {
        let last = std::mem::replace(&mut self.last_step, generations);
        if last != generations {
            self.wake_all();
        }
        self.make_room()?;
        let work = self.plan(generations as u32);
        if self.changes.len() < self.tasks.len() {
            // Freed first, because aligned memory cannot grow in place.
            self.changes = Vec::new();
            self.changes = vec![Change::NONE; self.tasks.len() * 9 / 8];
        }
        let step = Step {
            map: &self.map,
            tasks: &self.tasks,
            generations: generations as usize,
            changes: &mut self.changes[..self.tasks.len()],
        };
        dispatch!(self.settings.simd.level, simd => kernel::run(simd, self.rule, step));
        self.commit();
        Ok(work)
    }

    fn cells(&self) -> Cells {
        self.map.cells(&self.origin)
    }

    fn mark(&mut self) {
        self.mark = Vec::new();
        if 2 * self.bytes(0) < self.settings.max_memory {
            let (awake, asleep) = (
                self.map.occupied().filter(|(tile, _)| tile.stirred != 0),
                self.map.occupied().filter(|(tile, _)| tile.stirred == 0),
            );
            self.mark = awake.chain(asleep).map(|(tile, rows)| (tile.place, *rows)).collect();
        }
    }

    fn is_at_mark(&self) -> bool {
        // With nothing awake nothing will ever change, so any earlier time will do.
        self.map.awake().next().is_none()
            || !self.mark.is_empty()
                && self.mark.iter().all(|(place, rows)| self.map.rows_at(*place) == rows)
                && self.mark.len() == self.map.occupied().count()
    }
}

//! The engine for a census or an analysis: it runs one small pattern after another, allocates nothing
//! in between, and always knows the population.
//!
//! A soup is a few dozen cells across, and is over in a hundred microseconds, so `tiles` would spend
//! most of that on lanes that are empty. Here the unit of work is a *window* of 32×32 cells, which
//! fills four vectors. It is run for four generations without leaving the registers, beside a second one
//! if there is AVX-512. Its middle 24×24 cells are then still right, and are stored.
//!
//! The plane is cut into tiles that are 24 cells wide and 248 tall. Four rows of a tile make a *lane*:
//!
//! ```text
//!     lane       0       1 . . . . . . . . . . . . . . 62       63
//!            from the              its own                   from the
//!             north          [ . w i n d o w . ]               south
//! ```
//!
//! A window is any eight lanes in a row, so windows are put just where something happens. A lane
//! sleeps if all within four cells of it is as it was two generations ago. Every step is an even number
//! of generations, so its stored cells then stay correct, even if they blink.

mod clusters;
mod map;
mod ships;
mod step;
mod tile;

use fearless_simd::{Level, dispatch};
use grid::Point;
use life_pattern::Error;
use life_rule::{Compiled, Form, Rule};

use crate::kernel::Kernel;
use crate::{Simd, Work};
use map::Map;
use ships::{INTERVAL, Ships};
use step::{Advance, Scratch};
use tile::{Rows, Tile};

/// While it traces, the arena checks its memory after every so many generations.
const CHECK_INTERVAL: u64 = 32;
/// The memory for a [`Trace`], with what its user keeps about it.
const TRACE_BYTES: u64 = 100;

/// Runs patterns on the plane, one after another, in a rule of two states and range 1.
pub struct Arena {
    kernel: Kernel,
    level: Level,
    /// Whether the cells are of an odd generation, which matters if the rule alternates.
    is_odd: bool,
    /// The generations since they were loaded.
    time: u64,
    map: Map,
    ships: Ships,
    scratch: Scratch,
    /// For each tile, every cell that has been alive since tracing began.
    envelopes: Vec<Rows>,
}

/// A run of cells in one row, each of which has been alive at some time during [`Arena::trace`].
#[derive(Clone, Copy, Debug)]
pub struct Trace {
    /// The leftmost.
    pub start: Point,
    /// How many there are: at most 24, so a longer stretch comes in pieces.
    pub length: u32,
    /// Those that live now, from the lowest bit.
    pub live: u32,
}

impl Arena {
    /// The work for one of its [steps](Self::steps).
    pub const STEP_WORK: Work = 40;

    /// An empty arena, if it can run this rule.
    pub fn new(rule: Rule, simd: Simd) -> Option<Self> {
        let Compiled { form: Form::Binary(form), alternates, .. } = rule.compile() else {
            return None;
        };
        let (kernel, map) = (Kernel::new(&form, alternates, simd), Map::new());
        let (ships, scratch, envelopes) = Default::default();
        Some(Self {
            kernel,
            level: simd.level,
            is_odd: false,
            time: 0,
            map,
            ships,
            scratch,
            envelopes,
        })
    }

    /// Replaces all that it holds with these cells, of an odd or an even generation.
    pub fn load(&mut self, cells: &[Point], is_odd: bool) {
        (self.is_odd, self.time) = (is_odd, 0);
        self.map.load(cells);
        self.scratch.count = 0;
        self.ships.clear();
    }

    /// Runs an even number of generations.
    pub fn advance(&mut self, generations: u64) {
        let end = self.time + generations;
        while self.time < end && !self.is_asleep() {
            let Self { kernel, level, is_odd, time, map, ships, scratch, .. } = self;
            let generations = (end - *time).min(INTERVAL - *time % INTERVAL);
            if !map.is_asleep() {
                Advance { map, scratch, envelopes: None, generations }.run(kernel, *is_odd);
            }
            *time += generations;
            if *time % INTERVAL == 0 {
                dispatch!(*level, _ => ships.review(map, *time, kernel));
            }
        }
        self.time = end;
    }

    /// Runs an even number of generations, and replaces `traces` with every cell that is alive at any
    /// time in them, unsorted.
    ///
    /// # Errors
    /// If the arena and the traces outgrow `max_bytes`. The arena must then be loaded again.
    pub fn trace(
        &mut self,
        generations: u64,
        max_bytes: u64,
        traces: &mut Vec<Trace>,
    ) -> Result<(), Error> {
        self.run_traced(generations, max_bytes)?;
        self.list_traces(max_bytes, traces)
    }

    /// Runs as [`Arena::trace`] does, but most small clusters replace `shapes` and are left out of the `traces`.
    /// A cluster is cells whose traces come within a knight's move of each other. Its shape is the cells that live
    /// now, moved to the origin, with a byte for each of eight rows.
    ///
    /// # Errors
    /// As for [`Arena::trace`].
    pub fn trace_clusters(
        &mut self,
        generations: u64,
        max_bytes: u64,
        shapes: &mut Vec<u64>,
        traces: &mut Vec<Trace>,
    ) -> Result<(), Error> {
        self.run_traced(generations, max_bytes)?;
        shapes.clear();
        self.envelopes.resize(self.map.tiles.len(), tile::EMPTY);
        dispatch!(self.level, simd => clusters::take_small(simd, &self.map, &mut self.envelopes, shapes));
        self.list_traces(max_bytes, traces)
    }

    fn run_traced(&mut self, generations: u64, max_bytes: u64) -> Result<(), Error> {
        self.ships.put_all_back(&mut self.map, self.time);
        self.time += generations;
        // What sleeps has a second phase too.
        dispatch!(self.level, _ => self.map.wake_all());
        self.envelopes.clear();
        self.envelopes.extend(self.map.tiles.iter().map(|tile| tile.rows));
        for done in (0..generations).step_by(CHECK_INTERVAL as usize) {
            let Self { kernel, is_odd, map, scratch, envelopes, .. } = self;
            let generations = (generations - done).min(CHECK_INTERVAL);
            Advance { map, scratch, envelopes: Some(envelopes), generations }.run(kernel, *is_odd);
            self.check_memory(0, max_bytes)?;
        }
        Ok(())
    }

    fn check_memory(&self, traces: usize, max_bytes: u64) -> Result<(), Error> {
        let more = size_of_val(&*self.envelopes) as u64 + TRACE_BYTES * traces as u64;
        if self.bytes() + more > max_bytes { Err(Error::Memory(max_bytes)) } else { Ok(()) }
    }

    fn list_traces(&self, max_bytes: u64, traces: &mut Vec<Trace>) -> Result<(), Error> {
        traces.clear();
        for (tile, envelope) in self.map.tiles.iter().zip(&self.envelopes).skip(1) {
            tile.add_traces(envelope, traces);
            self.check_memory(traces.len(), max_bytes)?;
        }
        Ok(())
    }

    /// The live cells, in reading order.
    pub fn cells(&self) -> Vec<Point> {
        let mut cells = Vec::with_capacity(self.population() as usize);
        let on_map = self.map.tiles[1..].iter().flat_map(Tile::cells);
        // Unlike `collect`, this compiles to plain nested loops. One number is compared without a branch.
        on_map.chain(self.ships.cells(self.time)).for_each(|cell| cells.push(cell));
        cells.sort_unstable_by_key(|cell| (i128::from(cell.y) << 64) + i128::from(cell.x));
        cells
    }

    /// How many cells live.
    pub fn population(&self) -> u64 {
        self.map.population.wrapping_add_signed(self.ships.growth(self.time))
    }

    /// Whether all is as it was two generations ago.
    pub fn is_asleep(&self) -> bool {
        self.map.is_asleep() && self.ships.is_empty()
    }

    /// Whether all is as it was two generations ago, apart from gliders that are far from all else.
    pub fn is_asleep_but_for_gliders(&self) -> bool {
        self.map.is_asleep() && self.ships.are_all_gliders()
    }

    /// The work since the cells were loaded, in units of running one window.
    pub fn steps(&self) -> u64 {
        self.map.steps
    }

    /// The memory in use, with room for it all to double.
    pub fn bytes(&self) -> u64 {
        2 * (self.map.bytes() + self.scratch.bytes()) as u64
    }

    /// A hash of the cells within about `reach` of the origin.
    pub fn hash(&self, reach: i64) -> u64 {
        let is_near = |Point { x, y }| x.abs().max(y.abs()) <= reach;
        let on_map = self.map.tiles.iter().filter(|tile| is_near(tile.corner())).map(Tile::hash);
        let in_ships = self.ships.cells(self.time).map(tile::locate);
        let in_ships = in_ships.filter(|&(place, ..)| is_near(tile::corner(place)));
        let in_ships = in_ships.map(|(place, x, y)| tile::hash_row(place, y, 1 << x));
        on_map.chain(in_ships).fold(0, u64::wrapping_add)
    }

    /// A hash of all cells but those of ships that are far from all else.
    pub fn hash_but_for_ships(&self) -> u64 {
        self.map.tiles.iter().map(Tile::hash).fold(0, u64::wrapping_add)
    }

    /// A number that grows whenever a ship gets far from all else, or comes near something again.
    pub fn ship_moves(&self) -> u64 {
        self.ships.moves
    }
}

//! Small ships in open space, which are taken off the map and cost almost nothing until they are put back.
//!
//! In Life gliders would otherwise be two fifths of a soup's work, and in a rule whose ships have a period
//! of five nearly all of it. Every few generations, each is put back if any cell has come so near that it
//! could reach the ship, at the speed of light, before the next review. Two that are off the map never meet,
//! since the second would not have been taken off.
//!
//! No ship is known beforehand. A small shape that lies alone is run once on a map of its own, to see if it flies.

use std::sync::Arc;

use grid::{Point, Rect};
use life_pattern::bits;
use rustc_hash::FxHashMap;

use super::map::{MOST_ROWS_CHECKED, Map};
use super::step::{Advance, Scratch};
use super::tile::Tile;
use crate::kernel::Kernel;

/// The generations between two reviews.
pub const INTERVAL: u64 = 16;
/// A shape is tried only if it has this many empty cells on each side.
const LEAST_CLEARANCE: i64 = 12;
/// The most cells in a ship. Larger ones are looked for only in a long run, since there are many
/// more shapes to try.
const MOST_CELLS: u32 = 5;
const MOST_CELLS_LATER: u32 = 24;
const LONG_RUN: u64 = 1024;
/// A ship is back within this many steps of two generations.
const MOST_PHASES: usize = 16;
/// Each new one is compared with all, so there is a limit.
const MAX_SHIPS: usize = 256;
/// Past this many shapes, all are forgotten.
const MAX_SHAPES: usize = 1 << 12;

/// How a shape flies. Places are from the corner of its box at the start.
struct Flight {
    /// Every other generation, until it has its first shape again.
    phases: Vec<Phase>,
    /// How far it has then moved.
    shift: Point,
    /// How far any cell ever lies, along an axis, from a point that moves with it at an even speed.
    radius: f64,
}

struct Phase {
    cells: Vec<Point>,
    /// Cells outside this cannot affect it before the next review.
    surroundings: Rect,
}

struct Ship {
    flight: Arc<Flight>,
    corner: Point,
    /// The time at which it was at that corner.
    time: u64,
}

#[derive(Default)]
pub struct Ships {
    /// How each shape that has been tried flies, if it does.
    flights: FxHashMap<u64, Option<Arc<Flight>>>,
    off_map: Vec<Ship>,
    /// Whether any that has been taken off is unlike a glider, which has five cells and a period of four.
    has_others: bool,
    /// How often one has been taken off or put back.
    pub moves: u64,
}

impl Flight {
    fn of(first: Vec<Point>, kernel: &Kernel) -> Option<Self> {
        let (mut map, mut scratch) = (Map::new(), Scratch::default());
        map.load(&first);
        let mut shapes = vec![first];
        let shift = loop {
            Advance { map: &mut map, scratch: &mut scratch, envelopes: None, generations: 2 }
                .run(kernel, false);
            if map.is_asleep() || map.population > (2 * MOST_CELLS_LATER).into() {
                return None;
            }
            let mut cells: Vec<Point> = map.tiles.iter().flat_map(Tile::cells).collect();
            cells.sort_unstable();
            let shift = *cells.first()? - shapes[0][0];
            if shapes[0].iter().map(|&cell| cell + shift).eq(cells.iter().copied()) {
                break shift;
            }
            (shapes.len() < MOST_PHASES).then(|| shapes.push(cells))?;
        };

        let count = shapes.len();
        let bounds = |phase: usize| {
            let cells =
                shapes[phase % count].iter().map(|&cell| cell + shift * (phase / count) as i64);
            cells.map(|cell| Rect::new(cell, 1, 1)).reduce(Rect::union).expect("no phase is empty")
        };
        // By the odd generation that follows, light has come `time + 1` cells, and the ship may have
        // grown by one. Cells affect each other across two more.
        let surroundings = |phase: usize| {
            let later = |time: u64| bounds(phase + time as usize / 2).grown(time as i64 + 4);
            (0..INTERVAL)
                .step_by(2)
                .map(later)
                .fold(bounds(phase).grown(LEAST_CLEARANCE), Rect::union)
        };
        let strays = |phase: usize| {
            let part = phase as f64 / count as f64;
            let offsets =
                shapes[phase].iter().flat_map(|cell| [(cell.x, shift.x), (cell.y, shift.y)]);
            offsets.map(|(at, shift)| (at as f64 - part * shift as f64).abs()).fold(0.0, f64::max)
        };
        // In an odd generation it may have grown by a cell, and the point may have moved by one.
        let radius = (0..count).map(strays).fold(0.0, f64::max) + 2.0;
        let phases: Vec<_> = (0..count)
            .map(|phase| Phase { cells: shapes[phase].clone(), surroundings: surroundings(phase) })
            .collect();
        let fits = phases.iter().all(|phase| phase.surroundings.height <= MOST_ROWS_CHECKED);
        (fits && shift != Point::ORIGIN).then_some(Self { phases, shift, radius })
    }

    fn is_like_a_glider(&self) -> bool {
        self.phases.iter().map(|phase| phase.cells.len()).eq([5, 5])
    }

    /// Cells a generation, along each axis.
    fn velocity(&self) -> [f64; 2] {
        [self.shift.x, self.shift.y].map(|shift| shift as f64 / (2 * self.phases.len()) as f64)
    }
}

impl Ship {
    /// Its phase at a later time, and the corner from which that is measured.
    #[inline(always)]
    fn at(&self, now: u64) -> (&Phase, Point) {
        let (steps, phases) = ((now - self.time) / 2, self.flight.phases.len() as u64);
        let corner = self.corner + self.flight.shift * (steps / phases) as i64;
        (&self.flight.phases[(steps % phases) as usize], corner)
    }

    fn cells(&self, now: u64) -> impl Iterator<Item = Point> + Clone {
        let (phase, corner) = self.at(now);
        phase.cells.iter().map(move |&cell| cell + corner)
    }

    /// Whether the map has at most so many cells around it.
    #[inline(always)]
    fn is_clear(&self, map: &Map, now: u64, own: u32) -> bool {
        let (&Phase { surroundings, .. }, corner) = self.at(now);
        map.is_clear(Rect { corner: surroundings.corner + corner, ..surroundings }, own)
    }

    /// How many more cells it has than when it was taken off.
    fn growth(&self, now: u64) -> i64 {
        self.at(now).0.cells.len() as i64 - self.flight.phases[0].cells.len() as i64
    }

    fn put_back(&self, map: &mut Map, now: u64) {
        map.population = map.population.wrapping_add_signed(self.growth(now));
        map.put_back(self.cells(now));
    }

    /// Whether it may ever meet one that was taken off earlier.
    fn may_meet(&self, earlier: &Self) -> bool {
        let (way, elapsed) = (earlier.corner - self.corner, (self.time - earlier.time) as f64);
        let (own, theirs) = (self.flight.velocity(), earlier.flight.velocity());
        let reach = self.flight.radius + earlier.flight.radius + 2.5;
        // The times at which they are within reach along every axis.
        let (mut first, mut last) = (0f64, f64::INFINITY);
        for (axis, way) in [way.x, way.y].into_iter().enumerate() {
            let (way, gain) = (way as f64 + elapsed * theirs[axis], own[axis] - theirs[axis]);
            if gain != 0.0 {
                let (middle, half) = (way / gain, reach / gain.abs());
                (first, last) = (first.max(middle - half), last.min(middle + half));
            } else if way.abs() > reach {
                return false;
            }
        }
        first <= last
    }
}

impl Ships {
    pub fn is_empty(&self) -> bool {
        self.off_map.is_empty()
    }

    pub fn are_all_gliders(&self) -> bool {
        !self.has_others || self.off_map.iter().all(|ship| ship.flight.is_like_a_glider())
    }

    pub fn clear(&mut self) {
        self.off_map.clear();
        self.has_others = false;
    }

    pub fn cells(&self, now: u64) -> impl Iterator<Item = Point> {
        self.off_map.iter().flat_map(move |ship| ship.cells(now))
    }

    /// How many more cells they have than when they were taken off.
    #[inline]
    pub fn growth(&self, now: u64) -> i64 {
        if self.has_others { self.off_map.iter().map(|ship| ship.growth(now)).sum() } else { 0 }
    }

    pub fn put_all_back(&mut self, map: &mut Map, now: u64) {
        self.moves += self.off_map.len() as u64;
        self.off_map.drain(..).for_each(|ship| ship.put_back(map, now));
    }

    /// Puts back on the map each ship that has come near other cells, and takes off each that is now clear.
    #[inline(always)]
    pub fn review(&mut self, map: &mut Map, now: u64, kernel: &Kernel) {
        for index in (0..self.off_map.len()).rev() {
            if !self.off_map[index].is_clear(map, now, 0) {
                self.off_map.swap_remove(index).put_back(map, now);
                self.moves += 1;
            }
        }
        // To look for new ones costs more, and is in no hurry.
        if !now.is_multiple_of(4 * INTERVAL) || map.is_asleep() || kernel.alternates {
            return;
        }
        let most_cells = if now < LONG_RUN { MOST_CELLS } else { MOST_CELLS_LATER };
        for id in 1..map.tiles.len() {
            for lanes in bits::runs(map.awake_lanes(id)) {
                if let Some((corner, shape)) = map.small_shape(id, lanes)
                    && shape.count_ones() <= most_cells
                    && self.off_map.len() < MAX_SHIPS
                    && let Some(flight) = self.flight(shape, corner, map, kernel)
                {
                    self.take_off(Ship { flight, corner, time: now }, shape.count_ones(), map);
                }
            }
        }
    }

    /// How the shape at this corner flies. One that is new is tried only if it lies alone.
    fn flight(
        &mut self,
        shape: u64,
        corner: Point,
        map: &Map,
        kernel: &Kernel,
    ) -> Option<Arc<Flight>> {
        if let Some(known) = self.flights.get(&shape) {
            return known.clone();
        }
        let cells = || bits::set(shape).map(|bit| Point::new((bit % 8).into(), (bit / 8).into()));
        let bounds = cells().map(|cell| Rect::new(corner + cell, 1, 1)).reduce(Rect::union)?;
        map.is_clear(bounds.grown(LEAST_CLEARANCE), shape.count_ones()).then_some(())?;
        if self.flights.len() >= MAX_SHAPES {
            self.flights.clear();
        }
        let flight = Flight::of(cells().collect(), kernel).map(Arc::new);
        self.flights.entry(shape).or_insert(flight).clone()
    }

    #[inline(always)]
    fn take_off(&mut self, ship: Ship, cells: u32, map: &mut Map) {
        if ship.is_clear(map, ship.time, cells)
            && !self.off_map.iter().any(|other| ship.may_meet(other))
        {
            map.toggle(ship.cells(ship.time));
            self.has_others |= !ship.flight.is_like_a_glider();
            self.off_map.push(ship);
            self.moves += 1;
        }
    }
}

//! Proves that a pattern grows in one piece, as a wickstretcher does.
//!
//! A period later, its near end must have moved by one shift and its far end by another, and the two must overlap:
//!
//! ```text
//!     now             NEAR~~~~~~~~~~~~FAR
//!     a period later  NEAR~~~~~~~~~~~~~~~~FAR
//! ```
//!
//! The overlap then repeats along its length, and has gained one *slice*. Now put more slices in at a *cut* in
//! its middle. For n generations no cell is affected from further away than n. So if the cells within n of the cut
//! repeat too, each sees just what some cell saw before, and the longer pattern does as the shorter one does. That
//! is checked every n generations through the period. The pattern then gains a slice in every period to come.

use grid::Point;
use life_engine::{Arena, Work};
use life_rule::Rule;

use super::ash::{self, Objects};
use super::meter::Meter;
use super::runs;
use crate::objects::{Cycle, ListStepper};

/// The most checks in a period. A shorter overlap would need more, and must first grow.
const MAX_CHECKS: u64 = 256;
/// The work to list and compare one cell.
const CELL_WORK: Work = 100;
/// A slice is cut in so many places at most, in search of one that leaves its objects whole.
const MAX_CUTS: i64 = 16;
/// Objects are named only in slices of at most so many cells, over all phases.
const MAX_NAMED: u64 = 100_000;

/// A pattern that gains a slice in every period.
pub struct Stretch {
    /// How far its ends move in a period.
    pub shifts: [Point; 2],
    /// A measure of how far along it a cell lies.
    along: fn(Point) -> i64,
    /// Where the overlap is cut, and how far it repeats on each side of that.
    cut: i64,
    room: i64,
}

impl Stretch {
    /// The proof, if the cells of an even generation are stretched in this period.
    pub async fn find(
        cells: &[Point],
        period: u64,
        stepper: &ListStepper,
        arena: &mut Arena,
        meter: &Meter,
    ) -> Option<Self> {
        let later = runs::after(cells, period, stepper, arena);
        meter.spend(Arena::STEP_WORK * arena.steps() + 4 * CELL_WORK * later.len() as u64).await;
        let axes: [fn(Point) -> i64; 2] = [|cell| cell.x, |cell| cell.y];
        let stretch = axes.into_iter().find_map(|along| Self::between(cells, &later, along))?;

        // The other half of the room is for the ends, which may reach into the overlap for a while.
        let reach = (stretch.room / 2) & !1;
        if reach as u64 * MAX_CHECKS < period || !period.is_multiple_of(stepper.phases() as u64) {
            return None;
        }
        let (Self { along, cut, .. }, step) = (&stretch, stretch.step());
        arena.load(cells, false);
        for time in (0..period).step_by(reach as usize) {
            let steps = arena.steps();
            arena.advance(time.min(reach as u64));
            let now = arena.cells();
            let near_cut = |moved: Point| {
                let cells = now.iter().map(move |&cell| cell - moved);
                cells.filter(|&cell| (cut - reach..cut + reach).contains(&along(cell)))
            };
            if !near_cut(Point::ORIGIN).eq(near_cut(step)) {
                return None;
            }
            meter
                .spend(Arena::STEP_WORK * (arena.steps() - steps) + CELL_WORK * now.len() as u64)
                .await;
        }
        Some(stretch)
    }

    /// How the cells of `now` must be stretched along an axis to be those of `later`, if they can.
    fn between(now: &[Point], later: &[Point], along: fn(Point) -> i64) -> Option<Self> {
        let [now, later] = [now, later].map(|cells| {
            let mut cells = cells.to_vec();
            cells.sort_by_key(|&cell| along(cell));
            cells
        });
        let (first, last) = (*now.first()?, *now.last()?);
        let (near, far) = (*later.first()? - first, *later.last()? - last);
        // Where the two first differ, as seen from each end. All is measured in the cells of `now`.
        let moved = |shift: Point| later.iter().map(move |&cell| cell - shift);
        let differ = |(&ours, theirs): (&Point, Point)| {
            (ours != theirs).then_some([ours, theirs].map(along))
        };
        let [a, b] = now.iter().zip(moved(near)).find_map(differ).unwrap_or([along(last); 2]);
        let [c, d] =
            now.iter().rev().zip(moved(far).rev()).find_map(differ).unwrap_or([along(first); 2]);
        // Each cell from `start` to `end` is the same as the one a slice further on.
        let (start, end) = (c.max(d) + 1, a.min(b) - along(far - near));
        let (cut, room) = (start.midpoint(end), (end - start) / 2);
        // In the next period the cut has moved with the near end, and must still be in the overlap.
        let is_stretched =
            later.len() > now.len() && along(far - near) > 0 && along(near).abs() < room;
        is_stretched.then_some(Self { shifts: [near, far], along, cut, room })
    }

    /// The step from one slice to the next.
    fn step(&self) -> Point {
        self.shifts[1] - self.shifts[0]
    }

    /// The objects in a slice of the same cells and their shift, if it is objects of one velocity. A wick is not.
    pub fn products(
        &self,
        cells: &[Point],
        period: u64,
        stepper: &ListStepper,
        rule: Rule,
    ) -> Option<(Vec<Objects>, Point)> {
        let (along, step) = (self.along, self.step());
        (self.cut..self.cut + along(step).min(MAX_CUTS).min(self.room)).find_map(|cut| {
            // Three slices in a row show whether they need each other.
            let slice =
                cells.iter().filter(|&&cell| (cut..cut + along(step)).contains(&along(cell)));
            let mut cells: Vec<Point> =
                slice.flat_map(|&cell| [cell, cell + step, cell - step]).collect();
            cells.sort_unstable();
            let is_small = cells.len() as u64 * period <= MAX_NAMED;
            let cycle = is_small.then(|| Cycle::find(&cells, stepper, 2 * period))??;
            let way = cycle.shift() * period as i64;
            let shift = Point::new(way.x / cycle.period() as i64, way.y / cycle.period() as i64);
            let mut products = ash::objects(vec![cells], cycle.period(), stepper, rule);
            let are_thrice = products.iter().all(|made| made.count % 3 == 0);
            for made in &mut products {
                made.count /= 3;
            }
            are_thrice.then_some((products, shift))
        })
    }
}

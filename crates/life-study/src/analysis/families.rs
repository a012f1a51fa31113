//! Guesses where the parts of one period will be in all later ones. `proof` then tests the guess.
//!
//! Each part founds a *family* of one member, which moves by the same shift in every period. That may be the
//! part's own shift, or that of an *engine*: a gun, a puffer, or a reaction at the far end of a stream. Seen from
//! a gun, each glider takes the place of the one ahead of it, so its family stands still.
//!
//! A stream grows, so some of its objects also found a family with two shifts, those of the stream's ends. That
//! starts empty, and gains a member in each period. Here a gun fires at a reaction that moves away:
//!
//! ```text
//!     period 0     gun  g  g  g  g  g  reaction
//!     period 1     gun  g  g  g  G  g  g  reaction
//!     period 2     gun  g  g  g  G  G  g  g  reaction
//! ```

use std::cell::Cell;
use std::cmp::Reverse;

use grid::Point;
use life_engine::Work;
use rustc_hash::FxHashMap;

use super::parts::{Part, Partition};
use crate::objects::shift;

/// The most engines of different velocities, and the most shifts that are compared for each.
const MAX_ENGINES: usize = 16;
const MAX_CANDIDATES: usize = 256;
/// The work to look for a cell among those at the end of a period.
const LOOK_WORK: Work = 30;
/// The search for the engines may take as much work as the period did, and at least this much.
const LEAST_WORK: Work = 3_000_000;

/// A part, and its copies in later periods.
pub struct Family<'a> {
    pub part: &'a Part,
    /// How far it moves in a period, at the end that is nearer its engine and at the other.
    pub shifts: [Point; 2],
    /// Whether an engine has just made it, so that it was no object in the period before.
    pub is_fresh: bool,
    /// Whether an engine is about to take it, so that it is no object in the period after.
    pub is_spent: bool,
}

impl Family<'_> {
    /// Whether it gains a member in each period.
    pub fn grows(&self) -> bool {
        self.shifts[0] != self.shifts[1]
    }

    /// Whether it is one object that goes its own way, and that no engine makes or takes.
    pub fn is_free(&self) -> bool {
        !self.is_fresh && !self.is_spent && self.shifts.map(Some) == [self.part.shift; 2]
    }

    /// How far a member moves during a period.
    pub fn own_shift(&self) -> Point {
        self.part.shift.unwrap_or(self.shifts[0])
    }

    /// How far each member is from the part, so many periods on.
    pub fn offsets(&self, periods: i64) -> impl Iterator<Item = Point> + use<> {
        let ([near, far], members) = (self.shifts, if self.grows() { 1..=periods } else { 0..=0 });
        members.map(move |member| near * periods + (far - near) * member)
    }
}

/// The families of a period. The active parts are first, and the largest is first of all.
pub fn guess(partition: &Partition) -> Option<Vec<Family<'_>>> {
    let mut families = of_active_parts(partition)?;
    let objects: Vec<(&Part, Point)> =
        partition.parts.iter().filter_map(|part| Some((part, part.shift?))).collect();
    let ends = Ends::new(&objects, &families);

    // A stream between two engines grows in its middle, which is furthest from both.
    let along = |part: &Part, step: Point| {
        i128::from(part.start[0].x) * i128::from(step.x)
            + i128::from(part.start[0].y) * i128::from(step.y)
    };
    let mut streams = FxHashMap::<[Point; 3], [i128; 2]>::default();
    for (&(part, own), end) in objects.iter().zip(&ends) {
        if let (Some(from), Some(to)) = (end.source, end.sink) {
            let place = along(part, to - from);
            let [least, most] = streams.entry([from, to, own]).or_insert([place; 2]);
            (*least, *most) = (place.min(*least), place.max(*most));
        }
    }

    for (&(part, own), end) in objects.iter().zip(&ends) {
        let shifts = match (end.source, end.sink) {
            (None, None) => [own; 2],
            // An engine is using up objects that nothing replaces.
            (None, Some(_)) => return None,
            (Some(from), None) => [from, if end.is_head { own } else { from }],
            (Some(from), Some(to)) => {
                let ([least, most], step) = (streams[&[from, to, own]], to - from);
                let gain = i128::from(step.x).pow(2) + i128::from(step.y).pow(2);
                match along(part, step) - (least + most - gain) / 2 {
                    ..0 => [from; 2],
                    past if past < gain => [from, to],
                    _ => [to; 2],
                }
            }
        };
        let Ends { is_fresh, is_spent, .. } = *end;
        families.push(Family { part, shifts: [shifts[0]; 2], is_fresh, is_spent });
        if shifts[0] != shifts[1] {
            families.push(Family { part, shifts, is_fresh: false, is_spent: false });
        }
    }
    Some(families)
}

/// The parts that are no objects, each with a shift at which its first cells are there again in the end.
///
/// In a large regular part, such as a spacefiller, thousands of shifts fit nearly every cell. So the search gives
/// up when its work is spent. Guns, puffers and rakes need a twentieth of that at most.
fn of_active_parts(partition: &Partition) -> Option<Vec<Family<'_>>> {
    let looks_left = Cell::new(partition.work.max(LEAST_WORK) / LOOK_WORK);
    let is_at_end = |cell: Point| {
        looks_left.replace(looks_left.get().saturating_sub(1)) > 0
            && partition.end.binary_search(&cell).is_ok()
    };
    let recurs = |part: &Part, shift: Point| part.start.iter().all(|&cell| is_at_end(cell + shift));
    let (mut left, mut families): (Vec<&Part>, _) = (partition.active().collect(), Vec::new());
    left.sort_by_key(|part| Reverse(part.start.len()));
    for _ in 0..MAX_ENGINES {
        let Some(largest) = left.first() else { break };
        let distance = |shift: Point| shift.x.unsigned_abs().max(shift.y.unsigned_abs());
        let shifts = partition.end.iter().map(|&cell| cell - largest.start[0]);
        let candidates = shifts
            .filter(|&shift| distance(shift) <= partition.period as u64 && recurs(largest, shift));
        let shift = candidates.take(MAX_CANDIDATES).max_by_key(|&shift| {
            let explained = left.iter().filter(|part| recurs(part, shift));
            (explained.map(|part| part.start.len()).sum::<usize>(), Reverse(distance(shift)))
        })?;
        let engine = left.extract_if(.., |part| recurs(part, shift));
        families.extend(engine.map(|part| Family {
            part,
            shifts: [shift; 2],
            is_fresh: true,
            is_spent: true,
        }));
    }
    left.is_empty().then_some(families)
}

/// The ends of the stream that an object is in, if any. An engine is known by its shift.
#[derive(Clone, Default)]
struct Ends {
    /// The engine that makes the stream.
    source: Option<Point>,
    /// The engine that takes it.
    sink: Option<Point>,
    is_fresh: bool,
    is_spent: bool,
    /// Whether the source made nothing ahead of it.
    is_head: bool,
}

impl Ends {
    /// The ends for each of these objects, which come with their own shifts.
    fn new(objects: &[(&Part, Point)], active: &[Family<'_>]) -> Vec<Self> {
        let mut all = vec![Self::default(); objects.len()];
        if active.is_empty() {
            return all;
        }
        // The engine that leaves each cell at the end of this period, and the one that has it in the next.
        let (mut made, mut taken) = (FxHashMap::default(), FxHashMap::default());
        for &Family { part, shifts: [engine, _], .. } in active {
            made.extend(part.end.iter().map(|&cell| (cell, engine)));
            taken.extend(part.start.iter().map(|&cell| (cell + engine, engine)));
        }
        let mut engines: Vec<Point> = active.iter().map(|family| family.shifts[0]).collect();
        engines.dedup();
        let by_first_cell: FxHashMap<Point, usize> =
            objects.iter().zip(0..).map(|((part, _), index)| (part.start[0], index)).collect();
        // An object and its copies, at equal steps and without a gap.
        let row = |first: usize, step: Point| {
            let by_first_cell = &by_first_cell;
            std::iter::successors(Some(first), move |&index| {
                let cells = &objects[index].0.start;
                let next = *by_first_cell.get(&(cells[0] + step))?;
                (next != index && shift(cells, &objects[next].0.start).is_some()).then_some(next)
            })
        };

        for (index, &(part, own)) in objects.iter().enumerate() {
            let makes_it = |engine: &&Point| {
                part.start.iter().any(|&cell| made.get(&(cell + **engine)) == Some(engine))
            };
            let Some(&engine) = engines.iter().find(makes_it) else { continue };
            taken.extend(part.start.iter().map(|&cell| (cell + engine, engine)));
            let head = row(index, own - engine).inspect(|&it| all[it].source = Some(engine)).last();
            (all[index].is_fresh, all[head.unwrap_or(index)].is_head) = (true, true);
        }
        for (index, &(part, own)) in objects.iter().enumerate() {
            let Some(&engine) = taken.get(&part.end[0]) else { continue };
            row(index, engine - own).for_each(|it| all[it].sink = Some(engine));
            all[index].is_spent = true;
        }
        all
    }
}

#[cfg(test)]
mod tests {
    use grid::Rect;

    use super::*;

    /// A solid square that gains a ring of cells in each of ten generations, as a spacefiller does.
    fn filler(side: i64) -> Partition {
        let square = Rect::new(Point::ORIGIN, side, side);
        let end: Vec<Point> = square.grown(10).points().collect();
        let part = Part { start: square.points().collect(), end: end.clone(), ..Part::default() };
        Partition { parts: vec![part], period: 10, end, work: 0 }
    }

    #[test]
    fn the_search_for_engines_gives_up_on_a_large_regular_part() {
        assert!(guess(&filler(5)).is_some());
        assert!(guess(&filler(200)).is_none());
    }
}

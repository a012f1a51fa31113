//! Proves that a pattern will consist of its [families](super::families) in every period to come. It *settles* if
//! no family grows, and otherwise it *grows*. The proof is by induction on the period, and needs two things.
//!
//! **The members of one period end as those of the next begin.** Take cells as terms of a polynomial, so that a
//! shift is a multiplication. The members of a family then follow a linear recurrence, whose roots are its shifts.
//! So does the difference between the two sides, and with r shifts in all it is always zero if it is for r periods.
//! Objects that are neither fresh nor spent are matched whole, and all else cell by cell.
//!
//! **No two members ever come near each other.** The first period was run, so it is true of that one. It stays
//! true of two families that have the same single shift. It also stays true of two objects of one velocity,
//! unless one is fresh, since they were placed alike in the period before. All other pairs go to `paths`.

use std::collections::{BTreeMap, BTreeSet};

use grid::Point;
use rustc_hash::FxHashMap;

use super::families::{self, Family};
use super::meter::Meter;
use super::parts::Partition;
use super::paths::Extent;

/// The work to compare two paths.
const PAIR_WORK: u64 = 25;

/// The families of a period, which follow on from each other for as long as no two members meet.
pub struct Arrangement<'a> {
    period: usize,
    pub families: Vec<Family<'a>>,
}

/// What decides how the members of a family move.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Motion {
    shifts: [Point; 2],
    own_shift: Point,
    is_fresh: bool,
}

impl<'a> Arrangement<'a> {
    /// The arrangement of a period, if its families can be guessed and do follow on.
    pub fn new(partition: &'a Partition) -> Option<Self> {
        let families = families::guess(partition)?;
        follow_on(&families).then_some(Self { period: partition.period, families })
    }

    /// Whether it is simply an oscillator or a ship.
    pub fn moves_as_one(&self) -> bool {
        let mut shifts = self.families.iter().flat_map(|family| family.shifts);
        shifts.next().is_none_or(|first| shifts.all(|shift| shift == first))
    }

    /// `None` if no two members will ever meet. Otherwise a number of periods in which they certainly do not,
    /// which is 0 unless all are free objects.
    pub async fn periods_until_meeting(&self, meter: &Meter) -> Option<u64> {
        let mut groups = BTreeMap::<Motion, Vec<Extent>>::new();
        for family @ &Family { part, shifts, is_fresh, .. } in &self.families {
            let own_shift = family.own_shift();
            let extents = groups.entry(Motion { shifts, own_shift, is_fresh }).or_default();
            extents.push(Extent::of(part, own_shift, self.period).moved(shifts[1] - shifts[0]));
        }
        let are_all_free = self.families.iter().all(Family::is_free);
        let mut soonest = None;
        for (index, (ours, these)) in groups.iter().enumerate() {
            for (theirs, those) in groups.iter().skip(index) {
                let ([a, b], [c, d]) = (ours.shifts, theirs.shifts);
                let (gains, drift) =
                    ([a - c, a - d, b - c, b - d], ours.own_shift - theirs.own_shift);
                let were_alike = drift == Point::ORIGIN && !ours.is_fresh && !theirs.is_fresh;
                if were_alike || gains == [Point::ORIGIN; 4] {
                    continue;
                }
                let (all_those, mut pairs) = (those.iter().copied().reduce(Extent::union)?, 0);
                for this in these.iter().filter(|this| !this.misses(all_those, drift, &gains)) {
                    for &that in those.iter().filter(|&&that| !this.misses(that, drift, &gains)) {
                        if !are_all_free {
                            return Some(0);
                        }
                        let periods = this.periods_until(that, drift);
                        soonest = Some(periods.min(soonest.unwrap_or(u64::MAX)));
                    }
                    pairs += those.len() as u64;
                    if PAIR_WORK * pairs > meter.slice() {
                        meter.spend(PAIR_WORK * std::mem::take(&mut pairs)).await;
                    }
                }
                meter.spend(PAIR_WORK * (pairs + these.len() as u64)).await;
            }
        }
        soonest
    }
}

/// Whether in every period the members end as those of the next begin. A free object does so by itself.
fn follow_on(families: &[Family<'_>]) -> bool {
    let mut shapes = FxHashMap::<Vec<Point>, usize>::default();
    let with_shape = |family| {
        let &Family { part, .. } = family;
        let (cells, next) = (part.start.iter().map(|&cell| cell - part.start[0]), shapes.len());
        (family, *shapes.entry(cells.collect()).or_insert(next))
    };
    let bound: Vec<_> = families.iter().filter(|it| !it.is_free()).map(with_shape).collect();
    // The cells at the end or the start of a period. A whole object is its first cell and its shape.
    let terms = |periods: i64, is_end: bool| {
        let mut terms = Vec::new();
        for &(family @ Family { part, .. }, shape) in &bound {
            let (cells, is_broken_up) =
                if is_end { (&part.end, family.is_spent) } else { (&part.start, family.is_fresh) };
            let (cells, shape) =
                if is_broken_up { (&cells[..], None) } else { (&cells[..1], Some(shape)) };
            for offset in family.offsets(periods) {
                terms.extend(cells.iter().map(|&cell| (cell + offset, shape)));
            }
        }
        terms.sort_unstable();
        terms
    };
    let roots: BTreeSet<Point> = bound.iter().flat_map(|(family, _)| family.shifts).collect();
    (0..roots.len() as i64).all(|periods| terms(periods, true) == terms(periods + 1, false))
}

//! From a proof, which may span several periods, to the fate as people would state it.

use std::collections::BTreeMap;

use grid::{Point, Rect};
use life_engine::Arena;
use life_pattern::{Bounds, Cells, Position};

use super::ash::{self, Objects};
use super::collection::Collection;
use super::facts::Facts;
use super::families::Family;
use super::fate::Fate;
use super::lifespan::{Group, Settled};
use super::parts::TimedBox;
use super::populations::Populations;
use super::proof::Arrangement;
use super::runs;
use super::stretch::Stretch;
use super::subject::Subject;
use crate::objects::ListStepper;

/// What `settling` has proved.
pub enum Verdict {
    /// It settles. The facts still lack the lifespan.
    Settles(Fate, Box<Facts>, Box<Settled>),
    Grows(Fate, Box<Facts>),
    /// It becomes this collection, whose members all have one velocity.
    Collection(Collection, Box<Settled>),
    /// It recurs after a short period, as `recurrence` will find.
    Recurs,
}

/// Cells whose parts will never meet.
pub struct Proved<'a> {
    pub subject: &'a Subject<'a>,
    pub stepper: &'a ListStepper,
    pub arena: &'a mut Arena,
    pub cells: &'a [Point],
    /// The populations before the cells.
    pub before: &'a Populations,
    /// The cells of some earlier times, the oldest first.
    pub recent: &'a [(Vec<Point>, u64)],
}

impl Proved<'_> {
    /// The verdict on an arrangement, given the populations of its first two periods.
    pub fn of_arrangement(self, arrangement: &Arrangement<'_>, after: &[u32]) -> Verdict {
        let (families, whole) = (&arrangement.families, after.len() / 2);
        let (first, second) = after.split_at(whole);
        let time = self.before.start_of([first, second]);
        if families.iter().any(Family::grows) {
            return self.grows(families, after, time);
        }
        let period = divisors(whole).find(|&period| after[period..][..whole] == *first);
        // An engine that makes nothing is one oscillator or ship, such as a loop of gliders, so it is named whole.
        let (mut clusters, mut engines) = (Vec::new(), BTreeMap::<Point, Vec<Point>>::new());
        for family in families {
            match engines.get_mut(&family.shifts[0]) {
                Some(cells) => cells.extend(&family.part.start),
                None if family.is_free() => clusters.push(family.part.start.clone()),
                None => drop(engines.insert(family.shifts[0], family.part.start.clone())),
            }
        }
        clusters.extend(engines.into_values().map(sorted));
        let parts = families.iter().map(|it| (whole as u64, it.shifts[0], &*it.part.start));
        let facts = Facts::of_ash(self.named(clusters, whole));
        self.settles(time, period.unwrap_or(whole) as u64, facts, self.settled(parts, time))
    }

    /// The verdict on a collection, unless its members part and have a common period past 64 bits.
    pub async fn of_collection(self, collection: Collection) -> Option<Verdict> {
        let parts = || collection.members.iter().map(|it| (it.even_period, it.shift, &*it.cells));
        if collection.moves_as_one() {
            let settled = Box::new(self.settled(parts(), 0));
            return Some(Verdict::Collection(collection, settled));
        }
        let multiple = collection.period().try_into().ok()?;
        let population = collection.population(self.stepper, self.arena);
        let now = i128::from(self.before.len());
        let expected = |time: u64| Some(population.at(i128::from(time) - now));
        let time = self.before.agrees_from(expected, population.order());
        let facts = Facts::of_ash(ash::of_members(self.subject, &collection.members).await);
        Some(self.settles(time, population.period(multiple), facts, self.settled(parts(), time)))
    }

    /// The verdict on what grows in one piece, given the populations of its first two periods.
    pub fn of_stretch(self, stretch: &Stretch, after: &[u32]) -> Verdict {
        let (first, second) = after.split_at(after.len() / 2);
        let (time, period) = (self.before.start_of([first, second]), first.len());
        let (products, shift) = stretch
            .products(self.cells, period as u64, self.stepper, self.subject.start.rule)
            .unwrap_or_default();
        // An end that only drifts with the products does no work.
        let engines = stretch.shifts.into_iter().filter(|&end| end != shift).collect();
        let facts = Facts { escaping: Some(Vec::new()), ..Facts::default() };
        Verdict::Grows(self.growth(time, period, after, products, engines), Box::new(facts))
    }

    fn settles(&self, time: u64, period: u64, facts: Facts, settled: Settled) -> Verdict {
        let (start, held) = (self.subject.generation(time), self.before.len() - time);
        Verdict::Settles(Fate::Settles { start, period, held }, Box::new(facts), Box::new(settled))
    }

    fn grows(mut self, families: &[Family<'_>], after: &[u32], time: u64) -> Verdict {
        let whole = after.len() / 2;
        let streams = || families.iter().filter(|family| family.grows());
        let mut products = self.named(streams().map(|it| it.part.start.clone()).collect(), whole);
        let active = families.iter().filter(|family| family.part.shift.is_none());
        let mut engines: Vec<Point> = active.map(|family| family.shifts[0]).collect();
        engines.dedup();
        engines.retain(|engine| streams().any(|stream| stream.shifts.contains(engine)));

        let has_left = |family: &&Family<'_>| {
            let shift = family.shifts[0];
            family.is_free() && shift != Point::ORIGIN && !engines.contains(&shift)
        };
        let ships = families.iter().filter(has_left).map(|it| it.part.start.clone()).collect();
        let now = self.subject.generation(self.before.len());
        let facts = Facts {
            escaping: Some(self.named(ships, whole)),
            source: self.source(families, engines[0], whole).map(|bounds| (now, bounds)),
            ..Facts::default()
        };

        let period = self.period_of_engines(families, &products, whole);
        let share = (whole / period) as i64;
        for objects in &mut products {
            objects.count /= share as u64;
        }
        let engines = engines.iter().map(|it| Point::new(it.x / share, it.y / share)).collect();
        Verdict::Grows(self.growth(time, period, after, products, engines), Box::new(facts))
    }

    fn growth(
        &self,
        time: u64,
        period: usize,
        after: &[u32],
        products: Vec<Objects>,
        engines: Vec<Point>,
    ) -> Fate {
        let gains = after[..after.len() / 2].iter().zip(&after[period..]);
        let growth = gains.map(|(&now, later)| later.saturating_sub(now)).min().unwrap_or(0).into();
        let (start, Point { x: dx, y: dy }) = (self.subject.generation(time), engines[0]);
        Fate::Grows { start, period: period as u64, dx, dy, growth, products, engines }
    }

    fn named(&self, clusters: Vec<Vec<Point>>, period: usize) -> Vec<Objects> {
        ash::objects(clusters, period, self.stepper, self.subject.start.rule)
    }

    /// Where the (0, 0) of the lists of cells lies in the pattern's file.
    fn origin(&self) -> Position {
        self.subject.start.cells.bounds().unwrap_or_default().corner
    }

    /// What it takes to find the lifespan, given the period, the shift and the cells of each part.
    fn settled<'p>(
        &self,
        parts: impl Iterator<Item = (u64, Point, &'p [Point])>,
        steady_from: u64,
    ) -> Settled {
        let origin = self.origin();
        let placed = |cells: &[Point]| cells.iter().copied().collect::<Cells>().moved(&origin);
        let mut groups = BTreeMap::<(u64, Point), Vec<Point>>::new();
        for (period, shift, cells) in parts {
            groups.entry((period, shift)).or_default().extend(cells);
        }
        let group = |((period, shift), cells): (_, Vec<Point>)| Group {
            cells: placed(&cells),
            period,
            shift,
        };
        let earlier = self.recent.iter().rfind(|(_, time)| *time <= steady_from);
        Settled {
            groups: groups.into_iter().map(group).collect(),
            time: self.before.len(),
            steady_from,
            earlier: earlier.map_or((self.subject.start.cells.clone(), 0), |(cells, time)| {
                (placed(cells), *time)
            }),
        }
    }

    /// A box that holds an engine's active parts for the first period, if it moves with them. For a gun it
    /// also holds the objects that stand beside it.
    fn source(&self, families: &[Family<'_>], engine: Point, whole: usize) -> Option<Bounds> {
        let is_shown = |family: &&Family<'_>| {
            let stands_by = engine == Point::ORIGIN && family.is_free();
            family.shifts == [engine; 2] && (family.part.shift.is_none() || stands_by)
        };
        let spans = families.iter().filter(is_shown).flat_map(|family| &family.part.spans);
        let at_rest = spans.map(|&TimedBox { times: [from, to], bounds }| {
            let (way, whole) = (engine * i64::from(from.midpoint(to)), whole as i64);
            Rect { corner: bounds.corner - Point::new(way.x / whole, way.y / whole), ..bounds }
        });
        let bounds = Bounds::from(at_rest.reduce(Rect::union)?);
        Some(Bounds { corner: &self.origin() + &bounds.corner, ..bounds })
    }

    /// The least divisor of the `whole` period that gives a whole number of each product, brings back
    /// the active parts and what they have just made, and is a period of the free objects' population.
    fn period_of_engines(
        &mut self,
        families: &[Family<'_>],
        products: &[Objects],
        whole: usize,
    ) -> usize {
        let Self { stepper, arena, cells, .. } = self;
        let free = families.iter().filter(|it| it.is_free()).flat_map(|it| it.part.start.clone());
        let bystanders = runs::populations(&sorted(free.collect()), whole, stepper, arena);
        let fresh = || families.iter().filter(|family| family.is_fresh);
        let suits = |&period: &usize| {
            let share = (whole / period) as i64;
            let step = |family: &Family<'_>| {
                let Point { x, y } = family.shifts[0];
                (x % share == 0 && y % share == 0).then(|| Point::new(x / share, y / share))
            };
            let may_suit = period % stepper.phases() == 0
                && bystanders[period..] == bystanders[..whole - period]
                && products.iter().all(|made| made.count as i64 % share == 0)
                && fresh().all(|family| step(family).is_some());
            may_suit && {
                let later = runs::after(cells, period as u64, stepper, arena);
                fresh().all(|family| {
                    let step = step(family).unwrap_or_default();
                    family.part.start.iter().all(|&it| later.binary_search(&(it + step)).is_ok())
                })
            }
        };
        divisors(whole).filter(|&period| period < whole).find(suits).unwrap_or(whole)
    }
}

fn divisors(number: usize) -> impl Iterator<Item = usize> {
    (1..=number).filter(move |&divisor| number.is_multiple_of(divisor))
}

fn sorted(mut cells: Vec<Point>) -> Vec<Point> {
    cells.sort_unstable();
    cells
}

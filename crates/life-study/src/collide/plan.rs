//! The objects that are to collide, and each way in which two of them can first come together.

use grid::{Point, Rect};
use life_pattern::{Error, Pattern};
use life_rule::Rule;
use rustc_hash::FxHashSet;

use crate::objects::{
    Body, Cycle, ListStepper, Track, bounds, cells_at, shift, small_cells, two_states,
};

/// The longest period and the longest side of an object.
const MAX_PERIOD: u64 = 1024;
const MAX_SIDE: u32 = 256;
/// The most cells in the boxes of all its phases. Each takes two bytes in each orientation.
const MAX_AREA: i64 = 1 << 22;
/// The most ways to put two objects next to each other that are tried. That takes a few seconds.
const MAX_PLACINGS: u64 = 100_000_000;
/// In so many rings, the third object can be close enough to affect the others at once.
const CLOSE_RINGS: u64 = 2;

/// A [`Track`] that has its body by number.
#[derive(Clone, Copy)]
pub struct Placing {
    pub body: usize,
    pub age: i64,
    pub offset: Point,
}

/// Two objects that have come from afar undisturbed, and now have a cell that is next to both.
pub struct Encounter {
    /// Their cells, in the orientation that puts them first in order, and with the first at (0, 0).
    pub cells: Vec<Point>,
    pub pair: [Placing; 2],
    /// Which object is left to join them, if any is.
    pub third: Option<usize>,
    /// Whether they now disturb each other. If not, a third that is close may still make them.
    pub collides: bool,
    /// Whether some turn or mirror leaves the cells as they are.
    pub is_symmetric: bool,
}

/// What a search for collisions goes through. Its threads share one.
pub struct Plan {
    pub(super) rule: Rule,
    pub(super) stepper: ListStepper,
    bodies: Vec<Body>,
    /// For each object that differs from those before it: each phase and orientation that has its own shape.
    pub(super) variants: Vec<Vec<Placing>>,
    /// Those that collide come first.
    encounters: Vec<Encounter>,
    colliding: usize,
}

impl Plan {
    /// The plan for two or three objects, in the rule of the first.
    ///
    /// # Errors
    /// If one is not periodic or is too large, if they can never meet, or if the rule is unfit.
    pub fn new(objects: &[Pattern]) -> Result<Self, Error> {
        if !(2..=3).contains(&objects.len()) {
            return Err(text::Error::new("a collision takes two objects or three").into());
        }
        let (first, stepper) = two_states(&objects[0])?;
        let (rule, stepper) = (first.rule, stepper.starting_at(&0u8.into()));
        let (bodies, variants, encounters) = Default::default();
        let mut plan = Self { rule, stepper, bodies, variants, encounters, colliding: 0 };
        let names = ["the first object", "the second object", "the third object"];
        let kinds = objects.iter().zip(names).map(|(object, name)| plan.add_object(object, name));
        let kinds: Vec<usize> = kinds.collect::<Result<_, _>>()?;
        if plan.bodies.iter().all(|body| body.keeps_pace_with(&plan.bodies[0])) {
            let cause = "these objects can never meet: none of them moves towards another";
            return Err(text::Error::new(cause).into());
        }
        let mut roles = match kinds[..] {
            [a, b, c] => vec![([a, b], Some(c)), ([a, c], Some(b)), ([b, c], Some(a))],
            _ => vec![([kinds[0], kinds[1]], None)],
        };
        roles.sort_unstable_by_key(|&(_, third)| third);
        roles.dedup_by_key(|&mut (_, third)| third);
        for (pair, third) in roles {
            plan.add_encounters(pair, third)?;
        }
        plan.encounters.sort_by_key(|encounter| !encounter.collides);
        plan.colliding = plan.encounters.partition_point(|encounter| encounter.collides);
        Ok(plan)
    }

    /// The rule of its objects.
    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// How many batches there are, if a third object may be up to `max_gap` empty cells from the others.
    pub fn batches(&self, max_gap: u32) -> u64 {
        let (rings, all) = (u64::from(max_gap) + 1, self.encounters.len() as u64);
        match self.encounters.first().and_then(|encounter| encounter.third) {
            Some(_) => {
                rings.min(CLOSE_RINGS) * all
                    + rings.saturating_sub(CLOSE_RINGS) * self.colliding as u64
            }
            None => all,
        }
    }

    /// The ring of a batch, and its encounter.
    pub(super) fn batch(&self, number: u64) -> (i64, &Encounter) {
        let (all, colliding) = (self.encounters.len() as u64, self.colliding as u64);
        let (ring, index) = match number.checked_sub(CLOSE_RINGS * all) {
            Some(far) => (CLOSE_RINGS + far / colliding, far % colliding),
            None => (number / all, number % all),
        };
        (ring as i64, &self.encounters[index as usize])
    }

    pub(super) fn track(&self, Placing { body, age, offset }: Placing) -> Track<'_> {
        Track { body: &self.bodies[body], age, offset }
    }

    /// Whether two can be in the same generation, which not all can if the rule alternates.
    pub(super) fn are_in_step(&self, a: Placing, b: Placing) -> bool {
        (a.age - b.age) % self.stepper.phases() as i64 == 0
    }

    /// The images of some cells in each of the rule's orientations, each moved so that its first is at (0, 0).
    /// With them comes what `more` cells then are.
    pub(super) fn images(
        &self,
        cells: &[Point],
        more: &[Point],
    ) -> impl Iterator<Item = [Vec<Point>; 2]> {
        self.stepper.symmetries.iter().map(move |orientation| {
            let mut images = [cells, more].map(|cells| orientation.image(cells));
            let first = images[0][0];
            images.iter_mut().flatten().for_each(|cell| *cell = *cell - first);
            images
        })
    }

    /// The live cells of a pattern, a generation later if the rule alternates and its own is odd. An error
    /// calls it by its `role`.
    pub(super) fn even_cells(
        &self,
        pattern: &Pattern,
        max_side: u32,
        role: &str,
    ) -> Result<Vec<Point>, Error> {
        let cells = small_cells(pattern, max_side, role)?;
        let is_odd = self.stepper.phases() == 2 && pattern.generation.bit(0);
        Ok(if is_odd { self.stepper.step(&cells, 1) } else { cells })
    }

    /// Adds an object unless it is like an earlier one, and returns its place in `variants`.
    fn add_object(&mut self, object: &Pattern, name: &str) -> Result<usize, Error> {
        let cells = self.even_cells(object, MAX_SIDE, name)?;
        if cells.is_empty() {
            return Err(text::Error::new(format!("{name} has no live cells")).into());
        }
        let Some(cycle) = Cycle::find(&cells, &self.stepper, MAX_PERIOD) else {
            return Err(text::Error::new(format!(
                "{name} is no still life, oscillator or ship in {}: it does not return to its shape within {} generations",
                self.rule,
                text::grouped(MAX_PERIOD)
            ))
            .into());
        };
        let boxes = cycle.phases.iter().filter_map(|phase| bounds(phase.iter().copied()));
        if boxes.map(|it| it.width * it.height).sum::<i64>() > MAX_AREA {
            let area = text::grouped(MAX_AREA);
            return Err(Error::TooLarge(format!(
                "{name} covers over {area} cells in all its phases"
            )));
        }
        let is_same = |placing: &Placing| {
            let known = cells_at(&[self.track(*placing)], 0);
            placing.age % self.stepper.phases() as i64 == 0 && shift(&known, &cells).is_some()
        };
        if let Some(kind) = self.variants.iter().position(|variants| variants.iter().any(is_same)) {
            return Ok(kind);
        }
        let (mut variants, mut seen) = (Vec::new(), FxHashSet::default());
        // What both of two rules treat alike can also arrive a generation later, and meet the other rule.
        let delayed = (self.stepper.takes_turns && cycle.ignores_parity(&self.stepper))
            .then(|| Cycle::find(&cycle.phases[1], &self.stepper, MAX_PERIOD));
        let cycles = [Some(cycle), delayed.flatten()];
        let images = cycles.iter().flatten().flat_map(|cycle| {
            self.stepper.symmetries.iter().map(|orientation| Cycle {
                phases: cycle.phases.iter().map(|it| orientation.image(it)).collect(),
            })
        });
        for turned in images {
            for (age, phase) in turned.phases[..turned.period()].iter().enumerate() {
                let shape: Vec<_> = phase.iter().map(|&cell| cell - phase[0]).collect();
                if seen.insert((shape, age % self.stepper.phases())) {
                    variants.push(Placing {
                        body: self.bodies.len(),
                        age: age as i64,
                        offset: Point::ORIGIN,
                    });
                }
            }
            self.bodies.push(Body::new(&turned, &self.stepper));
        }
        self.variants.push(variants);
        Ok(self.variants.len() - 1)
    }

    fn add_encounters(&mut self, kinds: [usize; 2], third: Option<usize>) -> Result<(), Error> {
        let [firsts, seconds] = kinds.map(|kind| &self.variants[kind]);
        let pairs = firsts.iter().flat_map(|&a| seconds.iter().map(move |&b| (a, b)));
        let pairs = pairs.filter(|&(a, b)| self.are_in_step(a, b));
        let places = |(a, b): (Placing, Placing)| {
            overlapping(self.track(a).frame(0), self.track(b).frame(0))
        };
        let mut placings = pairs.clone().map(places).scan(0, |sum, places| {
            *sum += (places.width * places.height) as u64;
            Some(*sum)
        });
        if placings.any(|sum| sum > MAX_PLACINGS) {
            return Err(Error::TooLarge(format!(
                "there are over {} ways to put two of these objects next to each other",
                text::grouped(MAX_PLACINGS)
            )));
        }
        let pairs = pairs.flat_map(|(a, b)| {
            places((a, b)).points().map(move |offset| [a, Placing { offset, ..b }])
        });
        let mut found: Vec<_> = pairs.filter_map(|pair| self.encounter(pair, third)).collect();
        let parity = |encounter: &Encounter| encounter.pair[0].age % self.stepper.phases() as i64;
        found.sort_by(|a, b| (&a.cells, parity(a)).cmp(&(&b.cells, parity(b))));
        found.dedup_by(|a, b| a.cells == b.cells && parity(a) == parity(b));
        self.encounters.extend(found);
        Ok(())
    }

    /// The encounter that two placings are, if they are one and are in its own orientation.
    fn encounter(&self, pair: [Placing; 2], third: Option<usize>) -> Option<Encounter> {
        let (tracks @ [a, b], stepper) = (pair.map(|placing| self.track(placing)), &self.stepper);
        let collides = a.disturbs(b, &tracks, 0, stepper);
        if !(collides || third.is_some() && a.is_near(b, 0)) || a.has_disturbed(b, &tracks, stepper)
        {
            return None;
        }
        let placed = cells_at(&tracks, 0);
        let mut images = self.images(&placed, &[]).map(|[image, _]| image);
        let (cells, others): (_, Vec<_>) = (images.next()?, images.collect());
        others.iter().all(|other| cells <= *other).then(|| Encounter {
            pair: pair.map(|placing| Placing { offset: placing.offset - placed[0], ..placing }),
            third,
            collides,
            is_symmetric: others.contains(&cells),
            cells,
        })
    }
}

/// The moves of one box that make it overlap a fixed one.
pub fn overlapping(fixed: Rect, moved: Rect) -> Rect {
    let corner = fixed.corner - moved.corner - Point::new(moved.width - 1, moved.height - 1);
    Rect::new(corner, fixed.width + moved.width - 1, fixed.height + moved.height - 1)
}

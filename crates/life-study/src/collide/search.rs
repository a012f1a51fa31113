//! From a batch to its collisions.

use grid::{Point, Rect};
use life_engine::{Simd, Work};

use super::ash::{Ash, Runner};
use super::plan::{Encounter, Placing, Plan, overlapping};
use super::reaction::Reaction;
use super::{Collision, Goal};
use crate::objects::{Track, bounds, cells_at, pairs};

/// The most shapes that are remembered from one batch to the next.
const MAX_SHAPES: usize = 50_000;
/// The work to try one place for the third object, and to set up and sum up one run.
const PLACE_WORK: Work = 500;
const RUN_WORK: Work = 3000;

/// One thread's share of a search for collisions. It keeps what it has learnt from batch to batch.
pub struct Search {
    runner: Runner,
}

impl Search {
    /// A search of this plan's batches.
    pub fn new(plan: &Plan, simd: Simd) -> Self {
        Self { runner: Runner::new(plan.rule, plan.stepper.clone(), simd) }
    }

    /// The collisions of a batch that meet the goal, if there is one, and the work that it took.
    pub fn batch(
        &mut self,
        plan: &Plan,
        number: u64,
        goal: Option<&Goal>,
    ) -> (Vec<Collision>, Work) {
        self.runner.shapes.limit(MAX_SHAPES);
        let (ring, encounter) = plan.batch(number);
        let (pair @ [a, b], mut found, mut work) =
            (encounter.pair.map(|it| plan.track(it)), Vec::new(), 0);
        let pair_lead = lead(&pair, plan);
        let pair_start = cells_at(&pair, -pair_lead);
        let Some(third) = encounter.third else {
            let ash = self.runner.settle(&pair_start);
            found.extend(self.judge(plan, pair_start, pair_lead, ash, goal));
            return (found, RUN_WORK + self.runner.take_work());
        };
        let reaction = encounter.collides.then(|| Reaction::new(&pair_start, &mut self.runner));
        let around = bounds(encounter.cells.iter().copied()).unwrap_or_default().grown(ring);
        for &variant in
            plan.variants[third].iter().filter(|&&it| plan.are_in_step(it, encounter.pair[0]))
        {
            // The third's frame has one cell more on each side than its box, so this leaves a gap of `ring`.
            for offset in ring_of(overlapping(around, plan.track(variant).frame(0)), ring == 0) {
                work += PLACE_WORK;
                let c = plan.track(Placing { offset, ..variant });
                let (all, early_c) = ([a, b, c], c.since(-pair_lead));
                if !is_collision(plan, encounter, all)
                    || !reaction.as_ref().is_none_or(|it| it.may_meet(early_c, &self.runner.shapes))
                    || !is_first_copy(plan, encounter, all)
                {
                    continue;
                }
                work += RUN_WORK;
                let lead = lead(&all, plan);
                let start = cells_at(&all, -lead);
                let (ash, shapes) = (self.runner.settle(&start), &self.runner.shapes);
                let is_bystander = reaction.as_ref().zip(ash.as_ref()).is_some_and(|(it, ash)| {
                    it.is_unchanged_by(early_c, ash, lead - pair_lead, shapes)
                });
                if !is_bystander {
                    found.extend(self.judge(plan, start, lead, ash, goal));
                }
            }
        }
        (found, work + self.runner.take_work())
    }

    /// The collision that has just been run, if it meets the goal.
    fn judge(
        &mut self,
        plan: &Plan,
        start: Vec<Point>,
        lead: i64,
        ash: Option<Ash>,
        goal: Option<&Goal>,
    ) -> Option<Collision> {
        let runner = &mut self.runner;
        if goal.is_some_and(|goal| {
            !ash.as_ref().is_some_and(|ash| goal.is_met_by(ash, &runner.shapes))
        }) {
            return None;
        }
        let outcome =
            ash.map(|ash| (runner.lifespan(&start, lead, &ash), ash.objects(&runner.shapes)));
        Some(Collision::new(start, plan.rule, outcome))
    }
}

/// The points on the edge of a rectangle, or all of them if it is to be filled.
fn ring_of(rect: Rect, is_filled: bool) -> impl Iterator<Item = Point> {
    rect.rows().flat_map(move |y| {
        let is_whole = is_filled || y == rect.corner.y || y == rect.rows().end - 1;
        let step = if is_whole { 1 } else { rect.width as usize - 1 };
        rect.columns().step_by(step).map(move |x| Point::new(x, y))
    })
}

/// Whether time 0 is the last at which the three are undisturbed. The first two are the encounter's.
fn is_collision(plan: &Plan, encounter: &Encounter, all @ [a, b, c]: [Track<'_>; 3]) -> bool {
    let stepper = &plan.stepper;
    let is_disturbed = if c.is_near(a, 0) || c.is_near(b, 0) {
        pairs(&all).any(|(one, other)| one.disturbs(other, &all, 0, stepper))
    } else {
        encounter.collides
    };
    is_disturbed
        && !a.has_disturbed(c, &[a, c], stepper)
        && !b.has_disturbed(c, &[b, c], stepper)
        && !a.has_disturbed(c, &all, stepper)
}

/// The same three objects can come up several times: in another orientation if the encounter is symmetric, or from
/// another encounter if the third is next to one of the others. This says whether this time is the one that
/// counts, which is the one whose pair and third come first in order. A pair that collides goes before any other.
fn is_first_copy(plan: &Plan, encounter: &Encounter, [a, b, c]: [Track<'_>; 3]) -> bool {
    if !(encounter.is_symmetric || a.is_near(c, 0) || b.is_near(c, 0)) {
        return true;
    }
    let own = (!encounter.collides, [encounter.cells.clone(), c.cells(0).collect()]);
    let roles = [[a, b, c], [a, c, b], [b, c, a]];
    roles.iter().filter(|[one, other, _]| one.is_near(*other, 0)).all(|&[one, other, third]| {
        let collides = one.disturbs(other, &[one, other], 0, &plan.stepper);
        let (pair, third) = (cells_at(&[one, other], 0), cells_at(&[third], 0));
        plan.images(&pair, &third).all(|image| own <= (!collides, image))
    })
}

/// How many generations before time 0 a collision is shown: the fewest that leave a gap of two cells between
/// objects that move differently, so that they can be told apart, and that make the generation even where that matters.
fn lead(tracks: &[Track<'_>], plan: &Plan) -> i64 {
    let are_apart = |time: i64| {
        pairs(tracks).all(|(a, b)| {
            a.body.keeps_pace_with(b.body) || a.frame(time).intersection(b.frame(time)).is_none()
        })
    };
    let is_even = |time: i64| (tracks[0].age + time) % plan.stepper.phases() as i64 == 0;
    (0..i64::MAX).find(|lead| is_even(-lead) && are_apart(-lead)).unwrap_or(0)
}

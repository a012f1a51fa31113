//! Working out from a program's cells what it does.
//!
//! Given a way to count neighbours, one generation spells out the rule: each cell shows what becomes
//! of its state and its count. If two cells with the same state and count go different ways, the
//! program does not count like that. So the rule is read off, and only the rest is searched: which
//! neighbours count, what happens at each edge, and when new states are committed. Where the
//! generations between two grids are not shown, the rule is searched too.
//!
//! The simplest method that gives every cell wins. Its cost is its number of departures from the
//! right one, with one for each transition of the rule. A few wrong cells can be explained in many
//! ways, so the cost must be small beside their number.

use grid::{Edges, Grid, Point};
use text::Mistake;

use super::method::{Cause, Method};
use super::mistakes::{Departure, other_rule};
use crate::{Rule, World};

/// The most cells, over all generations that are not shown, that one replay steps.
const MAX_CELLS: u64 = 2_000_000;

/// A search steps as many cells as this many replays do. That reaches every single departure, and
/// the pairs of the most common ones. A small grid gets the least budget, which reaches further.
const REPLAYS: u64 = 200;
const LEAST_BUDGET: u64 = 4_000_000;

/// The most cells of generations that are shown which add to the budget. They are tried one by one,
/// which is slow, but most methods fail within the first few.
const MOST_SHOWN: u64 = 500_000;

/// Several departures are named together only if each explains this many wrong cells.
const CELLS_TO_NAME: usize = 2;
/// A fit may be chance unless each of its departures explains this many wrong cells.
const CELLS_TO_BE_SURE: usize = 6;

/// How many of a step's wrong cells are tried before all others. They rule out most methods.
const TRIED_FIRST: usize = 16;

const MAX_ALTERNATIVES: usize = 3;

/// What a program does, as far as its cells show.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Diagnosis {
    /// The fewest mistakes that together give all the program's cells, or none.
    pub mistakes: Vec<Mistake>,
    /// Up to three other sets of as few mistakes, which the cells cannot tell from those.
    pub alternatives: Vec<Vec<Mistake>>,
    /// Whether so few cells are wrong that the mistakes may fit by chance.
    pub may_be_chance: bool,
    /// The birth and survival rule nearest the right one that gives the cells, with no other mistake.
    pub rule: Option<Rule>,
    /// Whether mistakes were tried. That takes a small torus or box, few generations, and a birth and
    /// survival rule without B0.
    pub is_replayed: bool,
}

/// Two grids of a program.
pub struct Step {
    pub before: Grid<u8>,
    pub after: Grid<u8>,
    pub generations: u64,
    /// Whether `before` is the input, from which the program may run too many generations or too few.
    pub is_first: bool,
}

/// The edges of a world, if the model can run this rule in it.
pub fn modelled_edges(rule: Rule, world: &World) -> Option<Edges> {
    let (width, height) = (world.width()?, world.height()?);
    let worlds =
        [(World::torus(width, height), Edges::Wrapped), (World::boxed(width, height), Edges::Dead)];
    let (_, edges) = worlds.into_iter().find(|(plain, _)| plain.as_ref() == Ok(world))?;
    let is_small = 2 * width * height <= MAX_CELLS;
    (is_small && is_birth_and_survival(rule) && !rule.next(false, 0)).then_some(edges)
}

pub fn is_birth_and_survival(rule: Rule) -> bool {
    rule.is_totalistic() && rule.states() == 2
}

/// Finds the simplest methods that take all these steps.
pub fn diagnose(rule: Rule, edges: Edges, steps: &[Step]) -> Diagnosis {
    let hidden = steps.iter().filter(|step| step.generations != 1);
    let hidden = hidden.map(Step::cells).fold(0, u64::saturating_add);
    if hidden > MAX_CELLS {
        return Diagnosis::default();
    }
    let right = Method::right(rule, edges);
    let (mut suspects, mut wrong_cells) = (Vec::new(), 0);
    for step in steps {
        let truth = right.run(&step.before, step.generations);
        let wrong = truth.rect().points().filter(|&cell| truth[cell] != step.after[cell]);
        let mut wrong: Vec<Point> = wrong.collect();
        wrong_cells += wrong.len();
        wrong.truncate(TRIED_FIRST);
        wrong.shrink_to_fit(); // A long trace keeps one of these for each grid.
        suspects.push((step, wrong));
    }
    suspects.sort_by_key(|(_, wrong)| wrong.is_empty());
    let shown = steps.iter().map(Step::cells).sum::<u64>() - hidden;
    let budget = (REPLAYS * (hidden + shown.min(MOST_SHOWN))).max(LEAST_BUDGET);
    let simplest = |departures: &[Departure], most| {
        Search { right, steps: &suspects, budget }.simplest(departures, most)
    };

    let shows_rule = steps.iter().any(|step| step.generations == 1);
    let transitions: Vec<_> = Departure::transitions().filter(|_| !shows_rule).collect();
    let rule = simplest(&transitions, usize::MAX).first().map(|fit| fit.method.rule());

    let mut departures = [Departure::all(), transitions].concat();
    departures.retain(|it| it.applied_to(right) != right);
    let fits = simplest(&departures, (wrong_cells / CELLS_TO_NAME).max(1));
    let may_be_chance = fits.first().is_some_and(|fit| wrong_cells < CELLS_TO_BE_SURE * fit.cost);
    let mut explanations = fits.iter().map(|fit| {
        let mistakes = fit.departures.iter().filter_map(|it| it.mistake(edges));
        other_rule(&fit.method, &right).into_iter().chain(mistakes).collect()
    });
    let mistakes = explanations.next().unwrap_or_default();
    let alternatives = explanations.take(MAX_ALTERNATIVES).collect();
    Diagnosis { mistakes, alternatives, may_be_chance, rule, is_replayed: true }
}

impl Step {
    /// The cells that a replay steps, if it runs a generation too many.
    fn cells(&self) -> u64 {
        self.generations.saturating_add(1).saturating_mul(self.before.cells().len() as u64)
    }
}

/// A method that takes all the steps.
struct Fit {
    departures: Vec<Departure>,
    method: Method,
    cost: usize,
}

struct Search<'a> {
    right: Method,
    /// Each with some of its wrong cells.
    steps: &'a [(&'a Step, Vec<Point>)],
    /// How many more cells may be stepped.
    budget: u64,
}

impl Search<'_> {
    /// The cheapest fits among all sets of up to three `departures`, if they cost at `most` so much.
    fn simplest(mut self, departures: &[Departure], mut most: usize) -> Vec<Fit> {
        let mut fits: Vec<Fit> = Vec::new();
        for chosen in small_sets(departures) {
            if chosen.len() > most || self.budget == 0 {
                break;
            }
            let method = chosen.iter().fold(self.right, |method, it| it.applied_to(method));
            let Some((method, changes)) = self.fit(method, most - chosen.len()) else { continue };
            most = chosen.len() + changes;
            fits.retain(|fit| fit.cost == most);
            if fits.iter().all(|fit| fit.method != method) {
                fits.push(Fit { departures: chosen, method, cost: most });
            }
        }
        fits
    }

    /// The method with the rule that makes it take all the steps, and how many transitions that
    /// changes. There may be at `most` so many.
    fn fit(&mut self, mut method: Method, most: usize) -> Option<(Method, usize)> {
        let extra = method.extra_generations;
        let generations = |step: &Step| {
            step.generations.saturating_add_signed(if step.is_first { extra } else { 0 })
        };
        let (mut is_seen, mut changes) = ([[false; 9]; 2], 0);
        for (Step { before, after, .. }, wrong) in
            self.steps.iter().filter(|it| generations(it.0) == 1)
        {
            for cell in wrong.iter().copied().chain(before.rect().points()) {
                self.budget = self.budget.checked_sub(1)?;
                let (state, lives) = (usize::from(before[cell]), after[cell] == 1);
                match method.cause(cell, before, after) {
                    Cause::Border(given) => (given == after[cell]).then_some(())?,
                    Cause::Count(9..) => (!lives).then_some(())?,
                    Cause::Count(count) => {
                        let was_seen = std::mem::replace(&mut is_seen[state][count], true);
                        if std::mem::replace(&mut method.table[state][count], lives) != lives {
                            changes += 1;
                            (!was_seen && changes <= most).then_some(())?;
                        }
                    }
                }
            }
        }
        for (step, _) in self.steps.iter().filter(|it| generations(it.0) != 1) {
            self.budget = self.budget.saturating_sub(step.cells());
            (method.run(&step.before, generations(step)) == step.after).then_some(())?;
        }
        Some((method, changes))
    }
}

/// Every set of up to three items. Smaller sets come first, and then those of earlier items.
fn small_sets<T: Copy>(items: &[T]) -> impl Iterator<Item = Vec<T>> {
    let pairs_before =
        move |end: usize| (0..end).flat_map(move |b| (0..b).map(move |a| [items[a], items[b]]));
    let triples =
        (0..items.len()).flat_map(move |c| pairs_before(c).map(move |[a, b]| vec![a, b, items[c]]));
    let singles = items.iter().map(|&item| vec![item]);
    [Vec::new()]
        .into_iter()
        .chain(singles)
        .chain(pairs_before(items.len()).map(Vec::from))
        .chain(triples)
}

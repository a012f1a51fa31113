//! Every place where one pattern lies in another, in any orientation and phase.

use std::mem;

use grid::Point;
use life_engine::Work;
use life_pattern::cells::{Occurrences, Scan, Template};
use life_pattern::{Cells, Error, Pattern, Position, Turn};
use num_bigint::{BigInt, BigUint};
use rustc_hash::FxHashSet;
use serde::{Serialize, Serializer};
use text::grouped;

use super::orientation::Orientation;
use super::{Cycle, ListStepper, bounds, small_cells, two_states};
use crate::json::Exact;

/// The longest period whose phases are looked for.
const MAX_PERIOD: u64 = 1024;
/// The longest side of a pattern that is looked for, or is put in its place.
const MAX_SIDE: u32 = 4000;
/// How far from a match's first cell its replacement may come to lie.
const MAX_REACH: i64 = 1 << 14;
/// The work to turn one cell, and put it in a template.
const TEMPLATE_WORK: Work = 200;

/// One place where a pattern lies. It serialises to a line of `life find --json`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Match {
    /// The top-left corner of the box around its cells.
    pub corner: Position,
    /// The width and the height of that box.
    pub size: (u64, u64),
    /// For how many generations the pattern was run to look like this.
    pub phase: u64,
    /// How it was then turned.
    pub turns: &'static [Turn],
}

impl Serialize for Match {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Json<'a> {
            x: Exact<&'a BigInt>,
            y: Exact<&'a BigInt>,
            turn: Option<String>,
            phase: u64,
        }
        let Self { corner: Position { x, y }, phase, turns, .. } = self;
        Json { x: Exact(x), y: Exact(y), turn: Turn::joined(turns), phase: *phase }
            .serialize(serializer)
    }
}

/// The pattern that is looked for, in one phase and orientation.
#[derive(Clone)]
struct Variant {
    phase: usize,
    orientation: Orientation,
    /// Where its first cell lies, if the pattern's corner was at (0, 0) before it was run and turned.
    first: Point,
    /// From that first cell.
    cells: Vec<Point>,
    size: (u64, u64),
}

impl Variant {
    /// There is none of a phase that has no cells.
    fn new(cells: &[Point], phase: usize, orientation: Orientation) -> Option<Self> {
        let image = orientation.image(cells);
        let (first, around) = (*image.first()?, bounds(image.iter().copied())?);
        let cells = image.iter().map(|&cell| cell - first).collect();
        let size = (around.width as u64, around.height as u64);
        Some(Self { phase, orientation, first, cells, size })
    }

    fn template(&self, pattern: &Pattern) -> Template {
        Template::new(&self.cells, pattern.rule.is_hexagonal())
    }
}

/// Every place where a pattern lies with no other live cell touching it. They are kept as a quadtree,
/// so there may be far more of them than could be listed.
#[derive(Clone)]
pub struct Matches {
    pattern: Pattern,
    stepper: ListStepper,
    is_exact: bool,
    variants: Vec<Variant>,
    occurrences: Occurrences,
}

impl Matches {
    /// The most matches that are [listed](Matches::list).
    pub const MAX_LISTED: u64 = 10_000_000;

    /// How many there are.
    pub fn count(&self) -> BigUint {
        self.occurrences.count()
    }

    /// Each of them, ordered by y and then x. They are worked out as they are asked for.
    ///
    /// # Errors
    /// If there are over [`Matches::MAX_LISTED`].
    pub fn list(&self) -> Result<impl Iterator<Item = Match>, Error> {
        let count = self.count();
        if count > Self::MAX_LISTED.into() {
            let (count, most) = (grouped(count), grouped(Self::MAX_LISTED));
            return Err(Error::TooLarge(format!(
                "there are {count} matches, and at most {most} are listed"
            )));
        }
        Ok(self.occurrences.in_order().map(|(corner, index)| {
            let Variant { phase, orientation, size, .. } = self.variants[index];
            Match { corner, size, phase: phase as u64, turns: orientation.turns }
        }))
    }

    /// The pattern with `new` in place of each match. `new` is laid over the pattern that was looked for,
    /// corner on corner, and is then run, turned and moved as each match is. It may be empty. Where the
    /// rule alternates, it is run one generation more if it would otherwise be out of step.
    ///
    /// # Errors
    /// If `new` is over 4,000 cells across or would lie outside the world, or the result is past a limit.
    pub fn replace(&self, new: &Pattern) -> Result<Pattern, Error> {
        let (mut phase, mut cells) = (0, small_cells(new, MAX_SIDE, "the replacement")?);
        let stepper = self.stepper.clone().starting_at(&new.generation);
        let lag = usize::from(stepper.starts_odd() != self.pattern.is_in_odd_phase());
        let is_free = self.is_exact
            || stepper.phases() == 1
            || Cycle::find(&cells, &stepper, MAX_PERIOD)
                .is_some_and(|it| it.ignores_parity(&stepper));
        let mut shapes = Vec::new();
        for variant in &self.variants {
            while phase < variant.phase || !is_free && phase % 2 != lag {
                (cells, phase) = (stepper.step(&cells, phase), phase + 1);
            }
            let placed = cells.iter().map(|&cell| variant.orientation.apply(cell) - variant.first);
            shapes.push(placed.collect::<Vec<_>>());
        }
        let around = bounds(shapes.iter().flatten().copied()).unwrap_or_default();
        let ends = [around.columns(), around.rows()].map(|axis| axis.end.max(-axis.start));
        let reach = ends[0].max(ends[1]);
        if reach > MAX_REACH {
            return Err(Error::TooLarge("the replacement grows too large as it is run".into()));
        }
        let templates = || self.variants.iter().map(|it| it.template(&self.pattern)).collect();
        let wider =
            (reach > self.occurrences.reach()).then(|| scan(&self.pattern, templates(), reach));
        let wider = wider.transpose()?.map(Scan::finish);
        let draw = |shapes: &[Vec<Point>]| -> Result<Cells, Error> {
            self.pattern.world.fold(wider.as_ref().unwrap_or(&self.occurrences).draw(shapes)?)
        };
        let old: Vec<_> = self.variants.iter().map(|variant| variant.cells.clone()).collect();
        let mut result = self.pattern.clone();
        result.cells = result.cells.without(&draw(&old)?)?;
        result.add(&draw(&shapes)?)?;
        Ok(result)
    }
}

impl std::fmt::Debug for Matches {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Matches").field("count", &self.count()).finish_non_exhaustive()
    }
}

/// The job of finding [`Matches`].
pub struct Finder {
    /// It has no occurrences until the search is over.
    matches: Matches,
    stage: Stage,
}

enum Stage {
    /// Each phase is made into a template in each orientation, unless that gives cells that have been `seen`.
    Turning {
        phases: Vec<Vec<Point>>,
        left: std::vec::IntoIter<(usize, Orientation)>,
        seen: FxHashSet<Vec<Point>>,
        templates: Vec<Template>,
    },
    Scanning(Box<Scan>),
    Over,
}

impl Finder {
    /// Looks for `sought` in every orientation that the pattern's rule has, and in every phase if it is
    /// periodic in that rule.
    ///
    /// # Errors
    /// If `sought` is empty or over 4,000 cells across. Also unless the rule has two states and range 1, and
    /// the world is a plain torus or has no edges that are joined.
    pub fn new(sought: &Pattern, pattern: &Pattern) -> Result<Self, Error> {
        Self::start(sought, pattern, false)
    }

    /// Looks for `sought` only as it is.
    ///
    /// # Errors
    /// As for [`Finder::new`].
    pub fn exact(sought: &Pattern, pattern: &Pattern) -> Result<Self, Error> {
        Self::start(sought, pattern, true)
    }

    fn start(sought: &Pattern, pattern: &Pattern, is_exact: bool) -> Result<Self, Error> {
        let now = two_states(pattern)?.1;
        if pattern.world.wraps() && pattern.world.plain_torus().is_none() {
            let world = &pattern.world;
            let cause =
                format!("a match cannot be followed across the edges of this world ({world})");
            return Err(text::Error::new(cause).into());
        }
        let cells = small_cells(sought, MAX_SIDE, "the pattern to find")?;
        if cells.is_empty() {
            return Err(text::Error::new("the pattern to find has no live cells").into());
        }
        let stepper = now.clone().starting_at(&sought.generation);
        let lag = usize::from(stepper.starts_odd() != now.starts_odd() && !is_exact);
        let cycle = (!is_exact).then(|| Cycle::find(&cells, &stepper, MAX_PERIOD)).flatten();
        // Where the rule alternates, only every other phase can be there, unless both rules treat it alike.
        let is_free = cycle.as_ref().is_some_and(|cycle| cycle.ignores_parity(&stepper));
        let is_possible = |phase: usize| is_free || phase % stepper.phases() == lag;
        let phases = match cycle {
            Some(cycle) => cycle.phases[..cycle.period()].to_vec(),
            None if lag == 1 => vec![Vec::new(), stepper.step(&cells, 0)],
            None => vec![cells],
        };
        let orientations =
            &stepper.symmetries[..if is_exact { 1 } else { stepper.symmetries.len() }];
        let turned = |phase| orientations.iter().map(move |&orientation| (phase, orientation));
        let all: Vec<_> =
            (0..phases.len()).filter(|&it| is_possible(it)).flat_map(turned).collect();
        let (variants, occurrences, seen, templates) = Default::default();
        Ok(Self {
            matches: Matches { pattern: pattern.clone(), stepper, is_exact, variants, occurrences },
            stage: Stage::Turning { phases, left: all.into_iter(), seen, templates },
        })
    }

    /// Works for about `budget`. Returns the matches once all are known.
    #[doc(hidden)]
    pub fn advance(&mut self, budget: Work) -> Result<Option<&Matches>, Error> {
        let Matches { pattern, variants, occurrences, .. } = &mut self.matches;
        match &mut self.stage {
            Stage::Turning { phases, left, seen, templates } => {
                let mut spent = 0;
                for (phase, orientation) in left {
                    let variant = Variant::new(&phases[phase], phase, orientation);
                    if let Some(variant) = variant.filter(|it| seen.insert(it.cells.clone())) {
                        templates.push(variant.template(pattern));
                        variants.push(variant);
                    }
                    spent += TEMPLATE_WORK * phases[phase].len() as Work;
                    if spent > budget {
                        return Ok(None);
                    }
                }
                self.stage = Stage::Scanning(scan(pattern, mem::take(templates), 0)?.into());
            }
            Stage::Scanning(scan) => {
                if scan.advance(budget)
                    && let Stage::Scanning(scan) = mem::replace(&mut self.stage, Stage::Over)
                {
                    *occurrences = scan.finish();
                }
            }
            Stage::Over => return Ok(Some(&self.matches)),
        }
        Ok(None)
    }

    /// The share of the pattern that has been searched.
    #[doc(hidden)]
    pub fn share_done(&self) -> f64 {
        match &self.stage {
            Stage::Turning { .. } => 0.0,
            Stage::Scanning(scan) => scan.done(),
            Stage::Over => 1.0,
        }
    }
}

impl std::fmt::Debug for Finder {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Finder").field("done", &self.share_done()).finish_non_exhaustive()
    }
}

fn scan(pattern: &Pattern, templates: Vec<Template>, reach: i64) -> Result<Scan, Error> {
    let (margin, cells) = (templates.iter().map(Template::reach).max(), pattern.living());
    Scan::new(pattern.world.with_copies(&cells, margin.unwrap_or(0))?, &cells, templates, reach)
}

//! Every place where one pattern lies in another, in any orientation and phase.

use grid::Point;
use life_pattern::cells::{Occurrences, Template};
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

    /// Looks for `sought` in every orientation that the pattern's rule has, and in every phase if it is
    /// periodic in that rule.
    ///
    /// # Errors
    /// If `sought` is empty or over 4,000 cells across. Also unless the rule has two states and range 1, and
    /// the world is a plain torus or has no edges that are joined.
    pub fn new(sought: &Pattern, pattern: &Pattern) -> Result<Self, Error> {
        Self::search(sought, pattern, false)
    }

    /// Looks for `sought` only as it is.
    ///
    /// # Errors
    /// As for [`Matches::new`].
    pub fn exact(sought: &Pattern, pattern: &Pattern) -> Result<Self, Error> {
        Self::search(sought, pattern, true)
    }

    fn search(sought: &Pattern, pattern: &Pattern, is_exact: bool) -> Result<Self, Error> {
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
        let (mut variants, mut seen) = (Vec::new(), FxHashSet::default());
        for (phase, cells) in phases.iter().enumerate().filter(|&(phase, _)| is_possible(phase)) {
            for &orientation in orientations {
                let image = orientation.image(cells);
                let Some(&first) = image.first() else { continue };
                let cells: Vec<_> = image.iter().map(|&cell| cell - first).collect();
                if seen.insert(cells.clone()) {
                    let around = bounds(cells.iter().copied()).unwrap_or_default();
                    let size = (around.width as u64, around.height as u64);
                    variants.push(Variant { phase, orientation, first, cells, size });
                }
            }
        }
        let occurrences = occurrences(pattern, &variants, 0)?;
        Ok(Self { pattern: pattern.clone(), stepper, is_exact, variants, occurrences })
    }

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
        let wider = (reach > self.occurrences.reach())
            .then(|| occurrences(&self.pattern, &self.variants, reach));
        let wider = wider.transpose()?;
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

fn occurrences(pattern: &Pattern, variants: &[Variant], reach: i64) -> Result<Occurrences, Error> {
    let template = |variant: &Variant| Template::new(&variant.cells, pattern.rule.is_hexagonal());
    let (templates, cells): (Vec<_>, _) =
        (variants.iter().map(template).collect(), pattern.living());
    let margin = templates.iter().map(Template::reach).max().unwrap_or(0);
    Occurrences::find(&pattern.world.with_copies(&cells, margin)?, &cells, &templates, reach)
}

//! Finding the bug in somebody's own Life program, from what it prints.
//!
//! ```
//! use life::{Pattern, check};
//!
//! // A matrix is a torus, and this blinker lies along its top edge.
//! let start: Pattern = "1110\n0000\n0000\n0000".parse()?;
//! let verdict = check::compare(&start, 1u8, ".#..\n.#..\n....\n.#..")?;
//! assert!(verdict.agrees);
//!
//! let verdict = check::compare(&start, 1u8, "0100\n0100\n0000\n0000")?;
//! assert_eq!(verdict.mismatch.unwrap().diagnosis.mistakes[0].name, "dead edges");
//! # Ok::<(), life::Error>(())
//! ```
//!
//! The output may be anything that [`Pattern::read`] takes, also among the prompts and remarks of a
//! terminal. In a finite world it may be a trace: one matrix or picture for each generation.
//! [`compare`] does all the work in one call, and a [`Check`] is that work as a [`Job`]. A [`Suite`] has
//! boards on which to run such a program.

mod diagnosis;
mod method;
mod mistakes;
mod output;
mod suite;
mod transcript;
mod wording;

use std::ops::RangeInclusive;

use serde::ser::{Serialize, SerializeStruct, Serializer};
pub use text::Mistake;

pub use self::diagnosis::Diagnosis;
use self::diagnosis::Step;
use self::output::Claim;
pub use self::suite::Suite;
use crate::job::share;
use crate::json::Exact;
use crate::{
    BigUint, Bounds, Cells, Error, Grid, InputError, Job, Note, Pattern, Point, Position, Rect,
    Rule, Settings, Universe, Work,
};

/// What a check found. It serialises to the field `check` of the program's JSON, and displays as a sentence.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Verdict {
    /// Whether every grid is right, and the last reaches the generation that was asked for.
    pub agrees: bool,
    /// The generation of the first wrong grid, or else of the last grid.
    pub generation: BigUint,
    /// How many grids the output holds.
    pub grids: usize,
    /// The birth and survival rule nearest the right one that gives all the grids, if there is one.
    pub rule: Option<Rule>,
    /// The first wrong grid, if there is one.
    pub mismatch: Option<Mismatch>,
    /// From the input's generation to the one that was asked for.
    asked: RangeInclusive<BigUint>,
}

/// A generation that is wrong.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Mismatch {
    /// The user's cells. On the plane they are moved to where they differ least from the right ones.
    pub found: Cells,
    /// The right cells. On the plane their corner is moved to the origin.
    pub expected: Cells,
    /// The finite world, or else the rectangle around both sets of cells.
    pub frame: Rect,
    /// The first wrong cell, in reading order.
    pub cell: Point,
    /// What the program does, as far as all its grids show.
    pub diagnosis: Diagnosis,
}

/// Compares a program's `output` with what `start` becomes in so many generations.
///
/// # Errors
/// If the output holds no result, or the run is past a limit.
pub fn compare(
    start: &Pattern,
    generations: impl Into<BigUint>,
    output: &str,
) -> Result<Verdict, Error> {
    Check::new(start, generations, output, Settings::default())?.finish()
}

/// The [`Job`] of comparing a program's output with the truth.
pub struct Check {
    start: Pattern,
    generations: BigUint,
    settings: Settings,
    /// There is at least one, and their generations rise.
    claims: Vec<Claim>,
    notes: Vec<Note>,
    /// The index of the claim that is compared next.
    next: usize,
    universe: Option<Universe>,
}

impl Check {
    /// Reads a program's `output`, which should be what `start` becomes in so many generations.
    ///
    /// # Errors
    /// If the output holds no result, or a grid of another size than the world's.
    pub fn new(
        start: &Pattern,
        generations: impl Into<BigUint>,
        output: &str,
        settings: Settings,
    ) -> Result<Self, InputError> {
        let (start, generations) = (start.clone(), generations.into());
        let (claims, notes) = output::read(output, &start, &generations, settings.max_memory)?;
        Ok(Self { start, generations, settings, claims, notes, next: 0, universe: None })
    }

    /// What the reader of the output passed over or had to decide.
    pub fn notes(&self) -> &[Note] {
        &self.notes
    }

    fn reached(&self) -> &BigUint {
        self.universe.as_ref().map_or(&self.start.generation, Universe::generation)
    }
}

impl Job for Check {
    type Output = Verdict;

    fn resume(&mut self, budget: Work) -> Result<Option<Verdict>, Error> {
        let universe = match &mut self.universe {
            Some(universe) => universe,
            none => none.insert(Universe::new(self.start.clone(), self.settings)?),
        };
        let (claim, grids) = (&self.claims[self.next], self.claims.len());
        let generation = &self.start.generation + &claim.generations;
        if !universe.advance_to(&generation, budget)? {
            return Ok(None);
        }
        let mismatch = mismatch(&self.start, &universe.pattern(), claim, &self.claims)?;
        if mismatch.is_none() && self.next + 1 < grids {
            self.next += 1;
            return Ok(None);
        }
        let agrees = mismatch.is_none() && claim.generations >= self.generations;
        let right = Some(self.start.rule).filter(|&rule| diagnosis::is_birth_and_survival(rule));
        let rule = mismatch.as_ref().map_or(right, |it| it.diagnosis.rule);
        let asked = self.start.generation.clone()..=&self.start.generation + &self.generations;
        Ok(Some(Verdict { agrees, generation, grids, rule, mismatch, asked }))
    }

    fn done(&self) -> f64 {
        let (start, last) = (&self.start.generation, &self.claims[self.claims.len() - 1]);
        share(start, self.reached(), &(start + &last.generations))
    }

    fn status(&self) -> String {
        format!("at {}", text::grouped(self.reached()))
    }
}

impl std::fmt::Debug for Check {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Check").field("start", &self.start).finish_non_exhaustive()
    }
}

impl Serialize for Verdict {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let place = self.mismatch.as_ref().map(|it| it.cell - it.frame.corner);
        let diagnosis = self.mismatch.as_ref().map(|it| it.diagnosis.clone()).unwrap_or_default();
        let names = |mistakes: &Vec<Mistake>| mistakes.iter().map(|it| it.name).collect::<Vec<_>>();
        let mut json = serializer.serialize_struct("Verdict", 8)?;
        json.serialize_field("agrees", &self.agrees)?;
        json.serialize_field("generation", &Exact(&self.generation))?;
        json.serialize_field("row", &place.map(|place| place.y + 1))?;
        json.serialize_field("column", &place.map(|place| place.x + 1))?;
        json.serialize_field("mistakes", &names(&diagnosis.mistakes))?;
        json.serialize_field(
            "alternatives",
            &diagnosis.alternatives.iter().map(names).collect::<Vec<_>>(),
        )?;
        json.serialize_field("may_be_chance", &diagnosis.may_be_chance)?;
        json.serialize_field("rule", &self.rule.map(|rule| rule.to_string()))?;
        json.end()
    }
}

/// Compares one claim with the truth. A mistake must explain `all` of them.
fn mismatch(
    start: &Pattern,
    truth: &Pattern,
    claim: &Claim,
    all: &[Claim],
) -> Result<Option<Mismatch>, Error> {
    let (mut found, mut expected) = (claim.cells.clone(), truth.cells.clone());
    if claim.is_grid && !found.has_states() {
        expected = as_matrix(truth)?;
    }
    if start.world.rect().is_none() {
        [found, expected] = aligned(&found, &expected)?;
    }
    if found == expected {
        return Ok(None);
    }
    let around = found.with(&expected)?.bounds().and_then(|bounds| bounds.to_rect());
    let too_far = || Error::TooLarge("the patterns differ, and are too wide to show where".into());
    let frame = start.world.rect().or(around).ok_or_else(too_far)?;
    let cell = first_cell(&differences(&found, &expected)?)?.ok_or_else(too_far)?;

    let mut diagnosis = diagnose(start, all).unwrap_or_default();
    // A file that is no grid may have lost its position, and is then not wrong in any other way.
    if !claim.is_grid
        && start.world.rect().is_some()
        && (diagnosis.mistakes.is_empty() || diagnosis.may_be_chance)
    {
        let [moved, right] = aligned(&found, &expected)?;
        let cause = "The cells are the right ones, but in another place.";
        let remedy = "print the whole grid, or count x and y from the middle of the world.";
        if moved == right {
            let mistakes = vec![Mistake::new("another place", cause, remedy)];
            diagnosis =
                Diagnosis { mistakes, alternatives: Vec::new(), may_be_chance: false, ..diagnosis };
        }
    }
    Ok(Some(Mismatch { found, expected, frame, cell, diagnosis }))
}

/// Works out what the program does from each of its grids to the next, if the model can run that.
fn diagnose(start: &Pattern, claims: &[Claim]) -> Option<Diagnosis> {
    let (edges, rect) = (diagnosis::modelled_edges(start.rule, &start.world)?, start.world.rect()?);
    let (mut before, mut reached, mut steps) = (matrix(&start.cells, rect), 0, Vec::new());
    for claim in claims {
        let (after, generation) =
            (matrix(&claim.cells, rect), u64::try_from(&claim.generations).ok()?);
        let before = std::mem::replace(&mut before, after.clone());
        // A trace may start with the input itself.
        if generation > 0 || before != after {
            steps.push(Step {
                before,
                after,
                generations: generation - reached,
                is_first: reached == 0,
            });
        }
        reached = generation;
    }
    Some(diagnosis::diagnose(start.rule, edges, &steps))
}

/// A rectangle of cells as 0 for dead and 1 for any other state.
fn matrix(cells: &Cells, Rect { corner, width, height }: Rect) -> Grid<u8> {
    let shares = cells.density(&corner.into(), 0, width as usize, height as usize);
    shares.map(|&share| u8::from(share > 0.0))
}

/// The cells that a matrix of 0 and 1 has as 1.
fn as_matrix(pattern: &Pattern) -> Result<Cells, Error> {
    let living = pattern.living().with_state(1);
    Ok(match pattern.world.rect().filter(|_| pattern.is_inverted()) {
        Some(world) => world
            .points()
            .filter(|&cell| pattern.world.contains(cell))
            .collect::<Cells>()
            .without(&living)?,
        None => living,
    })
}

fn differences(one: &Cells, other: &Cells) -> Result<Cells, Error> {
    one.without(other)?.with(&other.without(one)?)?.with(&one.changed_from(other)?)
}

/// The first cell in reading order.
fn first_cell(cells: &Cells) -> Result<Option<Point>, Error> {
    let Some(bounds) = cells.bounds() else { return Ok(None) };
    let top_row = cells.crop(&Bounds { height: 1u8.into(), ..bounds })?;
    Ok(top_row.bounds().and_then(|bounds| bounds.corner.to_point()))
}

/// Moves the truth to the origin, and lays the user's cells over it, because few files say where on
/// the plane they are. They go where they differ least: where they were relative to the truth, or
/// with one corner of their rectangle on the same corner of the truth's.
fn aligned(theirs: &Cells, truth: &Cells) -> Result<[Cells; 2], Error> {
    let [own, right] = [theirs, truth].map(|cells| cells.bounds().unwrap_or_default());
    let corner = |bounds: &Bounds, (x, y): (u8, u8)| {
        &bounds.corner + &Position { x: (&bounds.width * x).into(), y: (&bounds.height * y).into() }
    };
    let ways = [(0, 0), (1, 0), (0, 1), (1, 1)].map(|it| &corner(&right, it) - &corner(&own, it));
    let mut best = (differences(theirs, truth)?.population(), theirs.clone());
    for moved in ways.iter().map(|way| theirs.moved(way)) {
        let count = differences(&moved, truth)?.population();
        if count < best.0 || count == best.0 && best.1.within(truth)?.is_empty() {
            best = (count, moved);
        }
    }
    let to_origin = -&right.corner;
    Ok([best.1.moved(&to_origin), truth.moved(&to_origin)])
}

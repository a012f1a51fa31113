//! From the grids that a solution prints to its first wrong cell, and the mistakes that give it.

use grid::{Grid, Point};
use text::{Error, Mistake, PrintedGrid, grouped};

use super::mistakes::fitting;
use super::replay::FaultyCave;
use super::{NEAR_STEPS, out_of_steps};
use crate::engine::{Engine, work_per_step};
use crate::{Cave, Solver};

/// The steps between two looks at the limit.
const SLICE: u64 = 64;

/// What [`check`] found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Check {
    /// The step that each grid was taken for. The grid before any step is step 0.
    pub steps: Vec<u64>,
    /// The first grid that is wrong, if any is.
    pub mismatch: Option<Mismatch>,
}

/// A grid that is wrong.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mismatch {
    /// The step after which it was printed.
    pub step: u64,
    /// The line of its first row.
    pub line: usize,
    /// Its first wrong cell, counted from 0.
    pub cell: Point,
    /// The grid.
    pub found: Grid<i16>,
    /// What it should be.
    pub expected: Grid<u8>,
    /// The mistakes that give every one of the user's grids, each by itself.
    pub mistakes: Vec<Mistake>,
    /// The step of the user's last grid if there are such mistakes, and else this one.
    pub explained_to: u64,
    /// Whether every mistake was replayed to its end.
    pub is_complete: bool,
}

/// Compares the grids in a solution's output with the right ones. The work is that of about twice
/// `max_steps` steps, for which [`Cave::step_limit`] is a good value.
///
/// The grids follow each other step by step, from step 0 or 1, unless headings give their steps.
///
/// # Errors
/// If the trace has no grid or one of the wrong size, or its steps are not reached in `max_steps`.
pub fn check(cave: &Cave, trace: &str, max_steps: u64) -> Result<Check, Error> {
    let grids = text::printed_grids(trace, cave.levels().width(), cave.levels().height())?;
    let steps = steps_of(cave, &grids);
    let (mut expected, mut reached, mut steps_left) = (cave.levels().clone(), 0, max_steps);
    for (index, (grid, &step)) in grids.iter().zip(&steps).enumerate() {
        expected = advanced(expected, step - reached, &mut steps_left).ok_or_else(|| {
            out_of_steps(&format!("the grid of step {}", grouped(step)), max_steps)
        })?;
        reached = step;
        let Some(cell) = differences(&grid.cells, &expected).next() else { continue };

        let fits = fitting(&[cave], max_steps, &|_, replay| gives_grids(replay, &grids, &steps));
        let (mut mistakes, is_complete) = (fits.mistakes, fits.is_complete);
        if mistakes.is_empty() {
            mistakes.extend(misprinted(cave, &grids[index..], &steps[index..], max_steps));
        }
        let explained_to = if mistakes.is_empty() { step } else { steps[steps.len() - 1] };
        let (line, found) = (grid.line, grid.cells.clone());
        let mismatch =
            Mismatch { step, line, cell, found, expected, mistakes, explained_to, is_complete };
        return Ok(Check { steps, mismatch: Some(mismatch) });
    }
    Ok(Check { steps, mismatch: None })
}

/// The step of each grid. Headings may count from 0 or from 1, so the first grid settles which.
fn steps_of(cave: &Cave, grids: &[PrintedGrid]) -> Vec<u64> {
    let first = &grids[0];
    let distance = |levels| differences(&first.cells, levels).count();
    let is_nearer_to_start = || {
        let mut engine = Engine::new(cave.levels());
        engine.run(1, None);
        distance(cave.levels()) < differences(&first.cells, &engine.levels()).count()
    };
    let start = match first.step {
        Some(step @ 2..) => step,
        Some(1) => u64::from(distance(cave.levels()) > 0),
        _ => u64::from(!is_nearer_to_start()),
    };
    let origin = first.step.or((start == 0).then_some(0));
    let named: Option<Vec<u64>> =
        [origin].into_iter().chain(grids[1..].iter().map(|grid| grid.step)).collect();
    match named.filter(|named| named.is_sorted_by(|a, b| a < b)) {
        Some(named) => named.iter().map(|step| (step - named[0]).saturating_add(start)).collect(),
        None => (0..grids.len() as u64).map(|index| index.saturating_add(start)).collect(),
    }
}

/// The levels so many steps later, unless that takes more than `steps_left`.
fn advanced(levels: Grid<u8>, steps: u64, steps_left: &mut u64) -> Option<Grid<u8>> {
    let slice = SLICE * work_per_step(&levels);
    let mut solver = Solver::new(&Cave::unchecked(levels)).max_steps(u64::MAX).part1(steps);
    while solver.run(slice).is_none() {
        *steps_left = steps_left.checked_sub(SLICE)?;
    }
    Some(solver.levels())
}

fn differences(found: &Grid<i16>, expected: &Grid<u8>) -> impl Iterator<Item = Point> {
    found.rect().points().filter(|&cell| found[cell] != i16::from(expected[cell]))
}

/// Whether the replay gives all the grids.
fn gives_grids(replay: &mut FaultyCave, grids: &[PrintedGrid], steps: &[u64]) -> Option<bool> {
    // Solutions differ in how far above 9 they let a level climb.
    let is_alike = |(a, b): (&i16, &i16)| a == b || *a.min(b) > 9;
    for (grid, &step) in grids.iter().zip(steps) {
        while replay.step < step {
            replay.take_step()?;
        }
        if !grid.cells.cells().iter().zip(replay.levels.cells()).all(is_alike) {
            return Some(false);
        }
    }
    Some(true)
}

/// Whether the grids are all right ones, but of other steps or transposed.
fn misprinted(
    cave: &Cave,
    grids: &[PrintedGrid],
    steps: &[u64],
    max_steps: u64,
) -> Option<Mistake> {
    type Likeness = fn(&Grid<i16>, &Grid<u8>) -> bool;
    let is_equal: Likeness = |found, levels| differences(found, levels).next().is_none();
    let is_transposed: Likeness = |found, levels| {
        levels
            .rect()
            .points()
            .all(|at| found.get(Point::new(at.y, at.x)) == Some(&levels[at].into()))
    };
    let (step, mut steps_left) = (steps[0], max_steps / 4);
    let mut all_follow = |first: &Grid<u8>, is_like: Likeness| {
        let mut later = grids[1..].iter().zip(steps.windows(2));
        let follow = |levels, (grid, pair): (&PrintedGrid, &[u64])| {
            advanced(levels, pair[1] - pair[0], &mut steps_left)
                .filter(|it| is_like(&grid.cells, it))
        };
        is_like(&grids[0].cells, first) && later.try_fold(first.clone(), follow).is_some()
    };
    let mut engine = Engine::new(cave.levels());
    // Reading the levels out of an engine costs as much as dozens of steps.
    while engine.step <= NEAR_STEPS.min(max_steps / 200) {
        let levels = engine.levels();
        if all_follow(&levels, is_equal) {
            let cause = format!("That is the right grid for step {}, not {step}.", engine.step);
            let remedy = "count your steps again, or put \"After step N\" above each grid.";
            return Some(Mistake::new("step-count", cause, remedy));
        }
        if all_follow(&levels, is_transposed) {
            let cause = "Rows and columns are swapped, which changes neither answer.";
            return Some(Mistake::new("transposed", cause, "print one row to a line."));
        }
        engine.run(1, None);
    }
    (step == 0).then(|| {
        let cause = "The grid is wrong before any step.";
        Mistake::new("other-input", cause, "check that you read this input, and every digit of it.")
    })
}

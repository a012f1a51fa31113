//! From a wrong answer to the mistakes that give it.

use text::{Error, Mistake, plural};

use super::mistakes::fitting;
use super::replay::FaultyCave;
use super::{NEAR_STEPS, out_of_steps};
use crate::engine::Engine;
use crate::{Cave, EXAMPLE, Outcome, Solver};

/// The steps of part 1 in the puzzle.
const PUZZLE_STEPS: u64 = 100;

const STEP_COUNT: &str = "step-count";

/// What an answer is the answer to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Question {
    /// Part 1: the flashes in so many steps.
    Flashes(u64),
    /// Part 2: the first step in which all flash.
    Synchronisation,
}

/// What [`explain`] found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Explanation {
    /// The right answer, unless the octopuses never flash together.
    pub expected: Option<u128>,
    /// The mistakes that give the user's answer, each by itself. A right answer has none. One number
    /// can fit by chance: about one in fifteen does.
    pub mistakes: Vec<Mistake>,
    /// Whether every mistake was replayed to its end.
    pub is_complete: bool,
}

/// Replays the usual mistakes, and names those that give `answer`. The work is that of about twice
/// `max_steps` steps, for which [`Cave::step_limit`] is a good value.
///
/// ```
/// use octopus::Question;
///
/// let cave = octopus::parse(octopus::EXAMPLE)?;
/// let found = octopus::explain(&cave, Question::Synchronisation, 95, cave.step_limit())?;
/// assert_eq!((found.expected, found.mistakes[0].name), (Some(195), "grid-reused"));
/// # Ok::<(), octopus::InputError>(())
/// ```
///
/// # Errors
/// If the right answer is not found within `max_steps`.
pub fn explain(
    cave: &Cave,
    question: Question,
    answer: u128,
    max_steps: u64,
) -> Result<Explanation, Error> {
    let (expected, miscounts) = miscounted(cave, question, answer, max_steps)
        .ok_or_else(|| out_of_steps("the right answer", max_steps))?;
    if expected == Some(answer) {
        return Ok(Explanation { expected, mistakes: Vec::new(), is_complete: true });
    }
    let fits = fitting(&[cave], max_steps, &|_, replay| {
        Some(gives(replay, question, Some(answer))?.contains(&true))
    });
    let mistakes = [fits.mistakes, miscounts].concat();
    Ok(Explanation { expected, mistakes, is_complete: fits.is_complete })
}

/// The mistakes that each give a solution's result on every one of these caves: its answer, or
/// `None` where it gave none.
pub fn explain_all(question: Question, runs: &[(&Cave, Option<u128>)]) -> Vec<Mistake> {
    let Some(max_steps) = runs.first().map(|(cave, _)| cave.step_limit()) else {
        return Vec::new();
    };
    let mut each = runs.iter().map(|&(cave, answer)| {
        let found = answer.and_then(|answer| miscounted(cave, question, answer, max_steps));
        found.unwrap_or_default().1
    });
    let mut miscounts = each.next().unwrap_or_default();
    for others in each {
        miscounts.retain(|it| others.iter().any(|other| other.name == it.name));
    }
    // By itself, each run may fit another number of steps.
    miscounts.retain(|it| it.name != STEP_COUNT);
    if let Question::Flashes(steps) = question {
        miscounts.extend(steps_in_every_run(runs, steps).map(|run| step_count(run, steps)));
    }

    let caves: Vec<&Cave> = runs.iter().map(|&(cave, _)| cave).collect();
    let with_test = |test: usize| {
        fitting(&caves, max_steps, &|run, replay| Some(gives(replay, question, runs[run].1)?[test]))
    };
    let (by_count, mut by_levels) = (with_test(0).mistakes, with_test(1).mistakes);
    by_levels.retain(|it| !by_count.contains(it));
    [by_count, by_levels, miscounts].concat()
}

/// The number of steps, nearest to the right one but not that, whose flashes are every run's answer.
fn steps_in_every_run(runs: &[(&Cave, Option<u128>)], right: u64) -> Option<u64> {
    let mut fitting: Vec<u64> = (0..=NEAR_STEPS).collect();
    for &(cave, answer) in runs {
        let mut engine = Engine::new(cave.levels());
        fitting.retain(|&steps| {
            engine.run(steps - engine.step, None);
            Some(engine.flashes) == answer
        });
    }
    let nearest = fitting.into_iter().min_by_key(|steps| steps.abs_diff(right));
    nearest.filter(|&steps| steps != right && runs.iter().any(|run| run.1 != Some(0)))
}

fn step_count(run: u64, right: u64) -> Mistake {
    let cause = format!("That is the count after {}, not {right}.", plural(run, "step"));
    let remedy = "check where your loop starts, and whether it includes its end.";
    Mistake::new(STEP_COUNT, cause, remedy)
}

/// The right answer, and the mistakes that give the user's although every step is right.
type Miscount = (Option<u128>, Vec<Mistake>);

fn miscounted(cave: &Cave, question: Question, answer: u128, max_steps: u64) -> Option<Miscount> {
    let (expected, mistakes) = match question {
        Question::Flashes(steps) => miscounted_flashes(cave, steps, answer, max_steps),
        Question::Synchronisation => miscounted_steps(cave, answer, max_steps),
    }?;
    Some((expected, [mistakes, misplaced(cave, question, answer, max_steps)].concat()))
}

fn miscounted_flashes(cave: &Cave, steps: u64, answer: u128, max_steps: u64) -> Option<Miscount> {
    let mut solver = Solver::new(cave).max_steps(max_steps).part1(steps.saturating_sub(1));
    let before = solver.run_to_end().flashes?;
    let mut engine = Engine::new(&solver.levels());
    let last = u128::from(engine.run(steps.min(1), None).flashes);
    let (expected, next) = (before + last, u128::from(engine.run(1, None).flashes));

    let steps_run = if answer == before {
        steps.checked_sub(1)
    } else if answer == expected + next {
        steps.checked_add(1)
    } else {
        let mut engine = Engine::new(cave.levels());
        while engine.flashes < answer && engine.step < NEAR_STEPS.min(max_steps / 4) {
            engine.run(1, None);
        }
        (engine.flashes == answer && answer > 0).then_some(engine.step)
    };
    let step_count = steps_run.map(|run| step_count(run, steps));
    let last_only = (answer == last).then(|| {
        let cause = "That is the count of the last step alone.";
        Mistake::new("last-step-only", cause, "add each step's flashes to one total.")
    });
    Some((Some(expected), step_count.into_iter().chain(last_only).collect()))
}

fn miscounted_steps(cave: &Cave, answer: u128, max_steps: u64) -> Option<Miscount> {
    let first = match Solver::new(cave).max_steps(max_steps).part2().finish().outcome {
        Outcome::Synchronised(step) => step,
        Outcome::Never(_) => return Some((None, Vec::new())),
        Outcome::Undecided => return None,
    };
    // From then on, all flash in every tenth step.
    let after_part1 = first + 10 * (PUZZLE_STEPS + 1).saturating_sub(first).div_ceil(10);
    let table = [
        (
            first - 1,
            "counted-from-0",
            "The steps are counted from 0, which gives one too few.",
            "call the first step 1.",
        ),
        (
            first + 1,
            "counted-past",
            "The count is one too many.",
            "return the number of the step in which all flash, before you add 1 to it.",
        ),
        (
            after_part1 - PUZZLE_STEPS,
            "grid-reused",
            "Part 2 starts from the grid that part 1 left after 100 steps.",
            "read the input again, or give each part a deep copy of it.",
        ),
        (
            after_part1 - PUZZLE_STEPS - 1,
            "grid-reused-from-0",
            "Part 2 starts from the grid that part 1 left, and also counts its steps from 0.",
            "give each part a deep copy of the grid, and call the first step 1.",
        ),
        (
            after_part1,
            "searched-late",
            "The search starts only after the 100 steps of part 1, when all have flashed before.",
            "test every step from the first on.",
        ),
    ];
    let fitting = table.into_iter().filter(|&(step, ..)| u128::from(step) == answer);
    let mistakes = fitting.map(|(_, name, cause, remedy)| Mistake::new(name, cause, remedy));
    Some((Some(first.into()), mistakes.collect()))
}

/// Whether the answer is the right one to the other part, or for the example.
fn misplaced(cave: &Cave, question: Question, answer: u128, max_steps: u64) -> Vec<Mistake> {
    let is_answer = |cave, question| {
        let solver = Solver::new(cave).max_steps(NEAR_STEPS.min(max_steps / 4));
        match question {
            Question::Flashes(steps) => solver.part1(steps).finish().flashes == Some(answer),
            Question::Synchronisation => u64::try_from(answer)
                .is_ok_and(|step| solver.part2().finish().outcome == Outcome::Synchronised(step)),
        }
    };
    let other = match question {
        Question::Flashes(_) => Question::Synchronisation,
        Question::Synchronisation => Question::Flashes(PUZZLE_STEPS),
    };
    let example = crate::parse(EXAMPLE).expect("the example is well formed");
    let other_part = is_answer(cave, other).then(|| {
        Mistake::new(
            "other-part",
            "That is the answer to the other part.",
            "print the other number, or print it last.",
        )
    });
    let other_input = is_answer(&example, question).then(Mistake::example_input);
    other_part.into_iter().chain(other_input).collect()
}

/// Whether the replay ends in this answer, or like the solution in none, for each of the two tests
/// at which it [`stops`]. Part 1 has no such test, so both are the same there.
fn gives(replay: &mut FaultyCave, question: Question, answer: Option<u128>) -> Option<[bool; 2]> {
    Some(match (question, answer) {
        (Question::Flashes(steps), Some(answer)) => [counts(replay, steps, answer)?; 2],
        (Question::Flashes(_), None) => [false; 2],
        (Question::Synchronisation, answer) => {
            stops(replay, answer.unwrap_or(NEAR_STEPS.into()))?.map(|stop| stop == answer)
        }
    })
}

/// Whether the replay counts `answer` flashes in so many steps. It leaps over whole cycles.
fn counts(replay: &mut FaultyCave, steps: u64, answer: u128) -> Option<bool> {
    let mut checkpoint = replay.clone();
    while replay.step < steps && replay.total <= answer {
        let Some(is_cycle) = step_closes_cycle(replay, &mut checkpoint) else {
            // The step was not finished, but it may have passed the answer already.
            return (replay.total + u128::from(replay.flashes) > answer).then_some(false);
        };
        if is_cycle {
            let period = replay.step - checkpoint.step;
            let cycles = (steps - replay.step) / period;
            replay.total += u128::from(cycles) * (replay.total - checkpoint.total);
            replay.step += cycles * period;
        }
    }
    Some(replay.total == answer)
}

/// The steps up to `limit` at which the replay would stop. Solutions test either that the flashes are
/// as many as the cells, or that all levels are 0, and with a mistake those can differ.
fn stops(replay: &mut FaultyCave, limit: u128) -> Option<[Option<u128>; 2]> {
    let (mut checkpoint, mut stops) = (replay.clone(), [None; 2]);
    while u128::from(replay.step) < limit && stops.contains(&None) {
        let is_cycle = step_closes_cycle(replay, &mut checkpoint)?;
        let levels = replay.levels.cells();
        let tests = [replay.flashes == levels.len() as u64, levels.iter().all(|&level| level == 0)];
        for (stop, holds) in stops.iter_mut().zip(tests) {
            *stop = stop.or(holds.then_some(replay.step.into()));
        }
        if is_cycle {
            break;
        }
    }
    Some(stops)
}

/// Takes a step of Brent's search, as the solver does.
fn step_closes_cycle(replay: &mut FaultyCave, checkpoint: &mut FaultyCave) -> Option<bool> {
    if replay.step.is_power_of_two() {
        checkpoint.clone_from(replay);
    }
    replay.take_step()?;
    Some(replay.has_state_of(checkpoint))
}

//! Both parts in one walk, which can be paused.
//!
//! A grid has finitely many states, so it falls into a cycle. Brent's method finds that in constant
//! memory: leave a landmark at step 0, 16, 32, 64 and so on, and watch for the grid to return to it.
//! Flashing together is a cycle too, of ten steps, and is recognised at once. With the cycle known,
//! part 1 leaps over all whole laps, and part 2 is either answered or "never".

use crate::Cave;
use crate::engine::{Engine, Stop, work_per_step};

/// The step at which the landmark first moves. A corner needs seven steps, so no cycle is shorter.
const FIRST_MOVE: u64 = 16;

/// What a [`Solver`] found.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Answer {
    /// Part 1, if it was asked for and found within the limit.
    pub flashes: Option<u128>,
    /// Part 2, or undecided if it was not asked for.
    pub outcome: Outcome,
}

/// Whether all the octopuses ever flash in the same step.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// They first do in this step, counted from 1.
    Synchronised(u64),
    /// They fall into a cycle in which they do not.
    Never(Cycle),
    /// Neither was found within the limit.
    Undecided,
}

/// The least numbers for which the grid after `start` steps equals that after `start + period`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Cycle {
    /// The steps before the cycle.
    pub start: u64,
    /// The steps in one lap.
    pub period: u64,
}

/// Works out either part or both, all at once or a little at a time.
///
/// ```
/// use octopus::{Cycle, Outcome, Solver};
///
/// let cave = octopus::parse("05")?;
/// let answer = Solver::new(&cave).part1(9_000_000_000).part2().finish();
/// assert_eq!(answer.flashes, Some(2_000_000_000));
/// assert_eq!(answer.outcome, Outcome::Never(Cycle { start: 0, period: 9 }));
/// # Ok::<(), text::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Solver {
    /// The steps of part 1, for as long as that is open.
    part1: Option<u64>,
    part2: bool,
    max_steps: u64,
    /// Part 1 may walk this far without a cycle, even if the search is cut shorter.
    step_limit: u64,
    work_per_step: u64,
    origin: Engine,
    walker: Engine,
    landmark: Engine,
    stage: Stage,
    answer: Answer,
}

#[derive(Clone, Copy, Debug)]
enum Stage {
    /// Looking for a cycle.
    Search,
    /// Walking what is left of part 1. A cycle that is known to be "never" waits for its start.
    Count {
        never: Option<u64>,
    },
    /// Walker and landmark go from the origin, one period apart: they meet where the cycle starts.
    Locate {
        period: u64,
    },
    Done,
}

impl Solver {
    /// A solver that has not yet been asked anything.
    pub fn new(cave: &Cave) -> Self {
        let (origin, step_limit) = (Engine::new(cave.levels()), cave.step_limit());
        Self {
            part1: None,
            part2: false,
            max_steps: step_limit,
            step_limit,
            work_per_step: work_per_step(cave.levels()),
            walker: origin.clone(),
            landmark: origin.clone(),
            origin,
            stage: Stage::Search,
            answer: Answer { flashes: None, outcome: Outcome::Undecided },
        }
    }

    /// Asks for the flashes in so many steps.
    #[must_use]
    pub fn part1(self, steps: u64) -> Self {
        Self { part1: Some(steps), ..self }
    }

    /// Asks for the first step in which all flash.
    #[must_use]
    pub fn part2(self) -> Self {
        Self { part2: true, ..self }
    }

    /// Ends the search for that step or a cycle after so many steps, not at [`Cave::step_limit`].
    #[must_use]
    pub fn max_steps(self, max_steps: u64) -> Self {
        Self { max_steps, ..self }
    }

    /// Works until there is an answer.
    pub fn finish(mut self) -> Answer {
        loop {
            if let Some(answer) = self.run(u64::MAX) {
                return answer;
            }
        }
    }

    /// Does about `budget` cell updates, and at least one step. Returns the answer once there is
    /// one; until then, call it again.
    pub fn run(&mut self, budget: u64) -> Option<Answer> {
        let mut steps = (budget / self.work_per_step).max(1);
        while steps > 0 {
            if self.part1 == Some(self.walker.step) {
                (self.part1, self.answer.flashes) = (None, Some(self.walker.flashes));
            }
            steps -= match self.stage {
                Stage::Search => self.search(steps),
                Stage::Count { never } => self.count(steps, never),
                Stage::Locate { period } => self.locate(steps, period),
                Stage::Done => return Some(self.answer),
            };
        }
        None
    }

    /// The step that the work has reached, and the step at which it will stop at the latest.
    pub fn progress(&self) -> (u64, u64) {
        let end = match (self.stage, self.part1) {
            (Stage::Search, Some(steps)) if !self.part2 => steps.min(self.max_steps),
            (Stage::Count { .. }, Some(steps)) => steps,
            _ => self.max_steps,
        };
        (self.walker.step, end)
    }

    // Each stage takes at most `steps` steps, and returns how many it took.

    fn search(&mut self, steps: u64) -> u64 {
        let now = self.walker.step;
        if now >= self.max_steps || (self.part1.is_none() && !self.part2) {
            self.part1 = self.part1.filter(|&steps| steps <= self.step_limit);
            self.stage = Stage::Count { never: None };
            return 0;
        }
        if now >= FIRST_MOVE && now.is_power_of_two() {
            self.landmark.clone_from(&self.walker);
        }
        let end = (now + 1).next_power_of_two().max(FIRST_MOVE).min(self.max_steps);
        let end = self.part1.map_or(end, |steps| steps.min(end));
        let walk = self.walker.walk(steps.min(end - now), Some(&self.landmark));
        match walk.stop {
            Stop::Arrived => {}
            Stop::Synchronised => {
                if self.part2 {
                    self.answer.outcome = Outcome::Synchronised(self.walker.step);
                }
                self.leap(10, self.walker.cells.into());
                self.stage = Stage::Count { never: None };
            }
            Stop::AtLandmark => {
                let period = self.walker.step - self.landmark.step;
                self.leap(period, self.walker.flashes - self.landmark.flashes);
                self.stage = Stage::Count { never: self.part2.then_some(period) };
            }
        }
        walk.steps
    }

    /// Skips all the whole laps that part 1 has left.
    fn leap(&mut self, period: u64, flashes_per_lap: u128) {
        let laps = self.part1.map_or(0, |steps| (steps - self.walker.step) / period);
        self.walker.step += laps * period;
        self.walker.flashes += u128::from(laps) * flashes_per_lap;
    }

    fn count(&mut self, steps: u64, never: Option<u64>) -> u64 {
        match (self.part1, never) {
            (Some(end), _) => {
                return self.walker.walk(steps.min(end - self.walker.step), None).steps;
            }
            (None, Some(period)) => {
                self.walker.clone_from(&self.origin);
                self.landmark.clone_from(&self.origin);
                self.stage = Stage::Locate { period };
            }
            (None, None) => self.stage = Stage::Done,
        }
        0
    }

    fn locate(&mut self, steps: u64, period: u64) -> u64 {
        if self.walker.step < period {
            return self.walker.walk(steps.min(period - self.walker.step), None).steps;
        }
        if self.walker.has_levels_of(&self.landmark) {
            self.answer.outcome = Outcome::Never(Cycle { start: self.landmark.step, period });
            self.stage = Stage::Done;
            return 0;
        }
        self.walker.walk(1, None);
        self.landmark.walk(1, None);
        steps.min(2)
    }
}

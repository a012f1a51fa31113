//! Solving a question's problems one after another, and gathering the results.

use std::sync::Arc;

use grid::{Point, Rect};
use rustc_hash::FxHashSet;

use crate::backtrack::{Backtracker, Deductions, Rows};
use crate::problem::{Problem, Solution};
use crate::sat::{Encoding, Sat};
use crate::symmetry::Isometry;
use crate::{Error, Solver, Work};

/// A problem whose frontier has at most so many cells is quicker to backtrack through than to give to a SAT solver,
/// if all of it must be searched.
const NARROW: usize = 28;

/// Which of the patterns that answer a question are wanted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Goal {
    /// Any one.
    #[default]
    Any,
    /// One with the fewest live cells.
    Smallest,
    /// One with the most live cells.
    Largest,
    /// Every one.
    All,
    /// Only how many there are.
    Count,
}

impl Goal {
    /// Whether it is the smallest or the largest.
    pub fn is_optimum(self) -> bool {
        matches!(self, Self::Smallest | Self::Largest)
    }
}

/// What a search may use.
pub struct Resources {
    /// The most threads: at least 1.
    pub threads: usize,
    /// The most bytes.
    pub max_memory: u64,
    /// A solver for every problem, in place of our own choice.
    pub solver: Option<Box<dyn Solver>>,
}

/// What a search has established so far.
#[derive(Clone, Debug, Default)]
pub struct Conclusion {
    /// The live cells of each result. For an optimum there is only the best so far, and for a count there is none.
    pub results: Vec<Vec<Point>>,
    /// How many results have been found.
    pub count: u64,
    /// Whether the goal has been reached, or is known to be out of reach.
    pub is_complete: bool,
    /// The margin that this holds for, unless it holds for the whole world.
    pub margin: Option<u64>,
    /// Whether it is proved that nothing at all becomes the pattern in one generation.
    pub is_garden_of_eden: bool,
}

/// A problem, and how to treat it. One without phases only asks whether there is a solution.
pub(crate) struct Stage {
    pub problem: Problem,
    /// A word or two for the progress bar.
    pub label: String,
    /// The work after which to give up.
    pub max_work: Option<Work>,
    pub suits_backtracking: bool,
}

impl Stage {
    pub fn new(problem: Problem, label: String) -> Self {
        Self { problem, label, max_work: None, suits_backtracking: false }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Ending {
    Solved,
    Refuted,
    Undecided,
}

/// The problems that answer a question.
pub(crate) trait Plan: Send + Sync {
    /// The next problem, given how the last one ended and the work that it took.
    fn next(
        &mut self,
        ending: Ending,
        spent: Work,
        conclusion: &mut Conclusion,
    ) -> Result<Option<Stage>, Error>;
}

/// What a method did in one round of a few milliseconds.
#[derive(Default)]
pub(crate) struct Round {
    /// For an optimum, each is better than the one before.
    pub solutions: Vec<Solution>,
    pub work: Work,
    /// Whether there are no more solutions, or no better ones.
    pub is_exhausted: bool,
}

enum Method {
    Backtrack(Backtracker),
    Sat(Sat),
}

struct Attempt {
    stage: Stage,
    method: Method,
    spent: Work,
    is_solved: bool,
}

/// A search under way.
pub struct Search {
    plan: Box<dyn Plan>,
    goal: Goal,
    resources: Resources,
    attempt: Option<Attempt>,
    conclusion: Conclusion,
    failure: Option<Error>,
    /// What the two methods have worked out about the rule.
    deductions: Option<Arc<Deductions>>,
    encoding: Option<Encoding>,
    /// The turns under which two results are the same, if they also are in any place and phase.
    isometries: Vec<Isometry>,
    seen: FxHashSet<Box<[u64]>>,
    /// The bytes that the results take.
    held: u64,
    work: Work,
}

impl Search {
    pub(crate) fn new(
        plan: Box<dyn Plan>,
        goal: Goal,
        resources: Resources,
    ) -> Result<Self, Error> {
        let mut search = Self {
            plan,
            goal,
            resources,
            attempt: None,
            conclusion: Conclusion::default(),
            failure: None,
            deductions: None,
            encoding: None,
            isometries: Vec::new(),
            seen: FxHashSet::default(),
            held: 0,
            work: 0,
        };
        search.start_next(Ending::Undecided, 0)?;
        Ok(search)
    }

    pub(crate) fn counting_once(self, isometries: Vec<Isometry>) -> Self {
        Self { isometries, ..self }
    }

    /// Works for about `budget`, and says whether the search is over. It goes in whole rounds of a few
    /// milliseconds, so that the result does not depend on the budgets.
    ///
    /// # Errors
    /// If the search outgrows a limit, or an external solver fails. Later calls fail too.
    pub fn advance(&mut self, budget: Work) -> Result<bool, Error> {
        let mut spent = 0;
        while self.failure.is_none() && self.attempt.is_some() && spent <= budget {
            match self.round() {
                Ok(work) => spent += work.max(1),
                Err(error) => self.failure = Some(error),
            }
        }
        self.work += spent;
        self.failure.clone().map_or(Ok(self.attempt.is_none()), Err)
    }

    /// The work that has been done so far.
    pub fn work(&self) -> Work {
        self.work
    }

    /// What has been established so far.
    pub fn conclusion(&self) -> &Conclusion {
        &self.conclusion
    }

    /// A rough share of the present problem that has been searched. A SAT solver cannot tell, and gives 0.
    pub fn done(&self) -> f64 {
        self.attempt.as_ref().map_or(1.0, |attempt| match &attempt.method {
            Method::Backtrack(backtracker) => backtracker.done(),
            Method::Sat(_) => 0.0,
        })
    }

    /// A word or two on the present problem, and how many dead ends it has met.
    pub fn status(&self) -> (&str, u64) {
        self.attempt.as_ref().map_or(("done", 0), |Attempt { stage, method, .. }| match method {
            Method::Backtrack(backtracker) => (&stage.label, backtracker.dead_ends()),
            Method::Sat(sat) => (&stage.label, sat.dead_ends()),
        })
    }

    fn start_next(&mut self, ending: Ending, spent: Work) -> Result<(), Error> {
        let Some(stage) = self.plan.next(ending, spent, &mut self.conclusion)? else {
            return Ok(());
        };
        let (problem, Resources { threads, max_memory, solver }) =
            (&stage.problem, &self.resources);
        let goal = self.goal_of(problem);
        // A list of results gets half of the memory.
        let share = if matches!(goal, Goal::All | Goal::Count) { 2 } else { 1 };
        let memory = (max_memory / share).saturating_sub(problem.bytes());
        // Only narrower boxes come before a problem that has a result to beat, and then the cost is the population.
        let bound = self.conclusion.results.first().map_or(u32::MAX, |best| best.len() as u32);

        let may_backtrack = solver.is_none() && (stage.suits_backtracking || goal != Goal::Any);
        let rows = may_backtrack.then(|| Rows::new(problem));
        let method = if let Some(rows) =
            rows.filter(|it| stage.suits_backtracking || it.width() <= NARROW)
        {
            let deductions =
                self.deductions.get_or_insert_with(|| Deductions::new(&problem.automaton).into());
            Method::Backtrack(Backtracker::new(
                problem, rows, deductions, goal, bound, *threads, memory,
            ))
        } else {
            let encoding = self.encoding.get_or_insert_with(|| Encoding::new(&problem.automaton));
            Method::Sat(Sat::new(problem, encoding, goal, bound, *threads, memory)?)
        };
        self.attempt = Some(Attempt { stage, method, spent: 0, is_solved: false });
        Ok(())
    }

    fn goal_of(&self, problem: &Problem) -> Goal {
        if problem.phases.is_empty() { Goal::Any } else { self.goal }
    }

    fn round(&mut self) -> Result<Work, Error> {
        let Some(mut attempt) = self.attempt.take() else { return Ok(0) };
        let Stage { ref problem, max_work, .. } = attempt.stage;
        let round = match &mut attempt.method {
            Method::Backtrack(backtracker) => backtracker.round(),
            Method::Sat(sat) => sat.round(problem, self.resources.solver.as_deref_mut())?,
        };
        attempt.spent += round.work;
        attempt.is_solved |= !round.solutions.is_empty();
        if !problem.phases.is_empty() {
            round.solutions.iter().try_for_each(|solution| self.keep(problem, solution))?;
        }

        // An external solver is left to finish, since its work cannot be counted.
        let is_out_of_work =
            self.resources.solver.is_none() && max_work.is_some_and(|it| attempt.spent > it);
        let ending = match (attempt.is_solved, round.is_exhausted) {
            (true, true) => Ending::Solved,
            (true, _) if self.goal_of(problem) == Goal::Any => Ending::Solved,
            (_, true) => Ending::Refuted,
            _ if is_out_of_work => Ending::Undecided,
            _ => {
                self.attempt = Some(attempt);
                return Ok(round.work);
            }
        };
        let spent = attempt.spent;
        drop(attempt);
        match self.start_next(ending, spent) {
            // What follows a complete answer would only have added to it.
            Err(error) if !self.conclusion.is_complete => Err(error),
            _ => Ok(round.work),
        }
    }

    fn keep(&mut self, problem: &Problem, solution: &Solution) -> Result<(), Error> {
        /// What a list costs beside its items, with its slot in a table that has just doubled.
        const OVERHEAD: usize = 80;
        /// What the caller needs to make a pattern of a result.
        const PATTERN: usize = 2048;
        if !matches!(self.goal, Goal::All | Goal::Count) {
            (self.conclusion.results, self.conclusion.count) =
                (vec![problem.points(solution, 0)], 1);
            return Ok(());
        }
        if !self.isometries.is_empty() {
            let phases = problem.starts(solution).map(|phase| problem.points(solution, phase));
            let key = canonical(phases, &self.isometries);
            let bytes = size_of_val(&*key) + OVERHEAD;
            if !self.seen.insert(key) {
                return Ok(());
            }
            self.held += bytes as u64;
        }
        self.conclusion.count += 1;
        if self.goal == Goal::All {
            let points = problem.points(solution, 0);
            self.held += (points.capacity() * size_of::<Point>() + PATTERN) as u64;
            self.conclusion.results.push(points);
        }
        if self.held > self.resources.max_memory / 2 { Err(Error::Memory) } else { Ok(()) }
    }
}

/// A key that a pattern has in every place, phase and orientation: the least of its pictures, as a width and bits.
fn canonical(phases: impl Iterator<Item = Vec<Point>>, isometries: &[Isometry]) -> Box<[u64]> {
    let picture = |points: &[Point], turn: Isometry| -> Box<[u64]> {
        let turned = || points.iter().map(|&point| turn.of(point));
        let bounds = turned().map(|it| Rect::new(it, 1, 1)).reduce(Rect::union).unwrap_or_default();
        let mut words = vec![0; 1 + ((bounds.width * bounds.height) as usize).div_ceil(64)];
        words[0] = bounds.width as u64;
        for Point { x, y } in turned().map(|point| point - bounds.corner) {
            let bit = (y * bounds.width + x) as usize;
            words[1 + bit / 64] |= 1 << (bit % 64);
        }
        words.into()
    };
    let least = |points: Vec<Point>| isometries.iter().map(|&turn| picture(&points, turn)).min();
    phases.filter_map(least).min().unwrap_or_default()
}

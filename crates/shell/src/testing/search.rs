//! Finding an input on which the program fails, and shrinking it.
//!
//! Every input is run, also after a failure, because each answer is evidence for or against a
//! mistake. Shrinking is delta debugging: take away all parts of one kind, then each half of them,
//! each quarter and so on, and keep every removal after which the program fails in the same way.

use std::process::ExitStatus;
use std::time::{Duration, Instant};

use anyhow::Result;
use rustc_hash::FxHashSet;

use super::Problem;
use super::runner::{Ending, Execution, Runner};
use crate::Progress;

/// Shrinking ends after this many runs, or this much time.
const SHRINK_RUNS: usize = 300;
const SHRINK_TIME: Duration = Duration::from_mins(1);

/// The search ends once this many inputs have got no answer.
const MAX_UNANSWERED: usize = 6;

/// A program that gives one answer to at least this many inputs is taken to ignore them.
const SAME_ANSWERS: usize = 10;

/// A program that fails on the miniatures of this many inputs that it got right relies on their size.
const MINIATURES: usize = 3;

/// An input, and the program's answer if it gave one.
type Run<P> = (<P as Problem>::Input, Option<<P as Problem>::Answer>);

/// What a test found.
pub struct Findings<P: Problem> {
    pub(super) runs: Vec<Run<P>>,
    pub(super) failure: Option<Failure<P>>,
    pub(super) names_file: bool,
    pub(super) relies_on_size: bool,
}

pub(super) struct Failure<P: Problem> {
    pub input: P::Input,
    pub text: String,
    pub expected: P::Answer,
    pub found: Option<P::Answer>,
    pub kind: Kind,
    pub execution: Execution,
}

/// How a run failed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Wrong,
    /// The answer is wrong, and every input gets it.
    SameAnswer,
    /// The output holds no answer, for this reason.
    NoAnswer(String),
    Crash(ExitStatus),
    Timeout(Duration),
    Flood,
}

impl<P: Problem> Findings<P> {
    /// Whether the program was right on every input.
    pub fn agrees(&self) -> bool {
        self.failure.is_none()
    }

    /// Each input with the program's answer. There are none unless
    /// the failure is a wrong answer, which a mistake could explain.
    pub fn evidence(&self) -> &[Run<P>] {
        if self.failure.as_ref().is_some_and(|it| it.found.is_some()) { &self.runs } else { &[] }
    }
}

pub fn search<P: Problem>(
    problem: &P,
    inputs: Vec<P::Input>,
    runner: &Runner,
    timeout: Duration,
) -> Result<Findings<P>> {
    let mut search = Search {
        problem,
        runner,
        timeout,
        has_failed: false,
        slowest: None,
        runs: Vec::new(),
        tried: FxHashSet::default(),
        progress: Progress::start(),
    };
    let mut failure = search.survey(inputs)?;
    let mut relies_on_size = false;
    if let Some(failure) = &mut failure {
        match failure.kind {
            // Each step of shrinking these would take as long as their limit.
            Kind::Timeout(_) | Kind::Flood => {}
            _ if search.fails_when_small(failure)? => relies_on_size = true,
            _ => search.shrink(failure)?,
        }
        let is_same = search.runs.iter().all(|run| run.1 == failure.found);
        if failure.kind == Kind::Wrong && is_same && search.runs.len() >= SAME_ANSWERS {
            failure.kind = Kind::SameAnswer;
        }
    }
    Ok(Findings { runs: search.runs, failure, names_file: runner.names_file(), relies_on_size })
}

struct Search<'a, P: Problem> {
    problem: &'a P,
    runner: &'a Runner,
    timeout: Duration,
    has_failed: bool,
    /// The longest run that ended by itself.
    slowest: Option<Duration>,
    runs: Vec<Run<P>>,
    tried: FxHashSet<String>,
    progress: Progress,
}

impl<P: Problem> Search<'_, P> {
    /// Runs the inputs, and returns the first wrong answer, or else the first other failure.
    fn survey(&mut self, inputs: Vec<P::Input>) -> Result<Option<Failure<P>>> {
        let (count, mut unanswered, mut first) = (inputs.len(), 0, None::<Failure<P>>);
        for (index, input) in inputs.into_iter().enumerate() {
            self.progress.update(index as f64 / count as f64, || "testing".into());
            let Some(failure) = self.run(input)? else { continue };
            self.has_failed = true;
            unanswered += usize::from(failure.found.is_none());
            if first.as_ref().is_none_or(|first| first.found.is_none() && failure.found.is_some()) {
                first = Some(failure);
            }
            if unanswered == MAX_UNANSWERED || self.slowest.is_none() {
                break;
            }
        }
        Ok(first)
    }

    /// Whether the program fails in this way on the miniatures of inputs that it got right.
    fn fails_when_small(&mut self, failure: &Failure<P>) -> Result<bool> {
        let (problem, runs_before) = (self.problem, self.runs.len());
        let passed = self.runs.iter().filter(|(input, found)| *found == Some(problem.solve(input)));
        let small: Vec<_> =
            passed.filter_map(|run| problem.miniature(&run.0)).take(MINIATURES).collect();
        if small.is_empty() {
            return Ok(false);
        }
        for input in small {
            if !self.run(input)?.is_some_and(|it| it.is_like(failure)) {
                return Ok(false);
            }
        }
        // Those runs say nothing about the mistake.
        self.runs.truncate(runs_before);
        Ok(true)
    }

    fn shrink(&mut self, failure: &mut Failure<P>) -> Result<()> {
        let (start, tried_before) = (Instant::now(), self.tried.len());
        let problem = self.problem;
        loop {
            let before = failure.text.clone();
            for kind in 0..problem.parts(&failure.input).len() {
                let count = |failure: &Failure<P>| problem.parts(&failure.input)[kind];
                let mut chunk = count(failure);
                while chunk > 0 {
                    // From the end backwards, so that a removal moves no part that is yet to be tried.
                    for from in (0..count(failure)).step_by(chunk).rev() {
                        let runs = (self.tried.len() - tried_before) as f64 / SHRINK_RUNS as f64;
                        let spent = runs.max(start.elapsed().div_duration_f64(SHRINK_TIME));
                        if spent >= 1.0 {
                            return Ok(());
                        }
                        self.progress.update(spent, || "shrinking".into());
                        let parts = from..count(failure).min(from + chunk);
                        if let Some(smaller) = problem.without(&failure.input, kind, parts)
                            && let Some(next) = self.run(smaller)?.filter(|it| it.is_like(failure))
                        {
                            *failure = next;
                        }
                    }
                    chunk = if chunk == 1 { 0 } else { chunk.min(count(failure)).div_ceil(2) };
                }
            }
            if failure.text == before {
                return Ok(());
            }
        }
    }

    /// Runs an input that has not been tried, and returns the failure if there is one.
    fn run(&mut self, input: P::Input) -> Result<Option<Failure<P>>> {
        let text = self.problem.text(&input);
        if !self.tried.insert(text.clone()) {
            return Ok(None);
        }
        // Once a failure is known, a run may take only a few times as long as the slowest so far.
        // If it is stopped there, it is left out of the evidence.
        let patience = self
            .slowest
            .filter(|_| self.has_failed)
            .map(|slowest| (4 * slowest + Duration::from_millis(100)).min(self.timeout));
        let execution = self.runner.run(&text, patience.unwrap_or(self.timeout))?;
        let answer = match execution.ending {
            Ending::TimedOut(limit) => Err(Kind::Timeout(limit)),
            Ending::Flooded => Err(Kind::Flood),
            Ending::Exited(status) if !status.success() => Err(Kind::Crash(status)),
            Ending::Exited(_) => {
                self.problem.read(&input, &execution.stdout).map_err(Kind::NoAnswer)
            }
        };
        if matches!(execution.ending, Ending::Exited(_)) {
            self.slowest = self.slowest.max(Some(execution.time));
        }
        let (expected, found) = (self.problem.solve(&input), answer.clone().ok());
        if !matches!(answer, Err(Kind::Timeout(limit)) if limit < self.timeout) {
            self.runs.push((input.clone(), found.clone()));
        }
        let kind = answer.err().unwrap_or(Kind::Wrong);
        let is_right = found.as_ref() == Some(&expected);
        Ok((!is_right).then_some(Failure { input, text, expected, found, kind, execution }))
    }
}

impl<P: Problem> Failure<P> {
    /// Whether both are the same kind of failure. Crashes are told apart by their status, and by the
    /// first word of their last line, which is where Python names the exception.
    fn is_like(&self, other: &Self) -> bool {
        fn exception(execution: &Execution) -> Option<&str> {
            execution.stderr.trim_end().lines().next_back()?.split_whitespace().next()
        }
        match (&self.kind, &other.kind) {
            (Kind::NoAnswer(_), Kind::NoAnswer(_)) => true,
            (Kind::Crash(_), _) if exception(&self.execution) != exception(&other.execution) => {
                false
            }
            (one, other) => one == other,
        }
    }
}

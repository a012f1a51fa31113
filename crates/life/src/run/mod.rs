//! Running a pattern for so many generations, with or without logs.

mod logs;
mod outcome;
mod populations;

use std::fmt;
use std::io::Write;

use life_engine::Counter;
use text::grouped;

use self::logs::{Logs, Stats};
pub use self::outcome::Outcome;
pub use self::populations::{Populations, Sample};
use crate::job::{Budget, share};
use crate::{BigUint, Engine, Error, Job, Pattern, Rule, Settings, Universe, Work};

/// The pattern after so many generations.
///
/// # Errors
/// If it outgrows the default [`Settings`], which [`Run`] lets one choose.
pub fn run(pattern: Pattern, generations: impl Into<BigUint>) -> Result<Pattern, Error> {
    Ok(Run::new(pattern, generations, Settings::default()).finish()?.pattern)
}

/// The [`Job`] of running a pattern for so many generations. It can log them on the way.
///
/// ```
/// use life::{Job, Run, Settings};
///
/// let mut csv = Vec::new();
/// Run::new(life::pattern("blinker")?, 1u8, Settings::default()).with_stats(&mut csv).finish()?;
/// assert_eq!(csv, b"generation,population,born,died\n0,3,0,0\n1,3,2,2\n");
/// # Ok::<(), life::Error>(())
/// ```
pub struct Run<'a> {
    state: State,
    /// The pattern's own rule, which is not the one that runs if the marks are left out.
    rule: Rule,
    start: BigUint,
    target: BigUint,
    settings: Settings,
    logs: Logs<'a>,
}

enum State {
    Waiting(Box<Pattern>),
    Running(Box<Universe>),
    /// Only the counts of each generation are logged, and a counter gives those far faster.
    Counting(Box<Counter>),
}

impl<'a> Run<'a> {
    /// A run of so many generations past the pattern's own.
    pub fn new(pattern: Pattern, generations: impl Into<BigUint>, settings: Settings) -> Self {
        let (rule, start) = (pattern.rule, pattern.generation.clone());
        let target = &start + generations.into();
        Self {
            state: State::Waiting(pattern.into()),
            rule,
            start,
            target,
            settings,
            logs: Logs::default(),
        }
    }

    /// Lets a History or a Super pattern lose its marks, since the living cells alone run far faster.
    #[must_use]
    pub fn without_marks(mut self) -> Self {
        if let State::Waiting(pattern) = &mut self.state
            && let Some(living) = pattern.without_marks()
        {
            **pattern = living;
        }
        self
    }

    /// Logs every birth and death as JSON Lines, which a [`Replay`](crate::Replay) reads.
    ///
    /// # Panics
    /// If the run has begun. That is so for every log.
    #[must_use]
    pub fn with_history(mut self, out: impl Write + Send + 'a) -> Self {
        self.fresh_logs().history = Some(Box::new(out));
        self
    }

    /// Logs each generation's population, births and deaths as CSV.
    #[must_use]
    pub fn with_stats(mut self, out: impl Write + Send + 'a) -> Self {
        self.fresh_logs().stats = Some(Stats { out: Box::new(out), every: None });
        self
    }

    /// Logs only the population, of every so many generations, and leaps between them.
    #[must_use]
    pub fn with_stats_every(
        mut self,
        out: impl Write + Send + 'a,
        every: impl Into<BigUint>,
    ) -> Self {
        let every = Some(every.into().max(1u8.into()));
        self.fresh_logs().stats = Some(Stats { out: Box::new(out), every });
        self
    }

    /// Whether a text that starts so is a log that [`Run::with_stats`] wrote.
    pub fn is_stats(start: &str) -> bool {
        start.lines().next() == Some(logs::COLUMNS)
    }

    /// The generation that has been reached.
    pub fn generation(&self) -> &BigUint {
        match &self.state {
            State::Waiting(pattern) => &pattern.generation,
            State::Running(universe) => universe.generation(),
            State::Counting(counter) => counter.generation(),
        }
    }

    /// What has been reached. It is whole even after an error.
    pub fn outcome(&self) -> Outcome {
        let (mut pattern, engine) = match &self.state {
            State::Waiting(pattern) => ((**pattern).clone(), None),
            State::Running(universe) => (universe.pattern(), Some(universe.engine())),
            State::Counting(counter) => (counter.pattern(), Some(Engine::Tiles)),
        };
        pattern.rule = self.rule;
        Outcome { pattern, engine }
    }

    fn fresh_logs(&mut self) -> &mut Logs<'a> {
        assert!(
            matches!(self.state, State::Waiting(_)),
            "a log must be given before the run begins"
        );
        &mut self.logs
    }

    /// Checks the pattern against the settings, and only then touches the logs.
    fn begin(&mut self, pattern: Pattern) -> Result<State, Error> {
        let universe = Universe::new(pattern, self.settings)?;
        self.logs.begin(&universe)?;
        let counter =
            self.logs.needs_only_counts().then(|| Counter::new(&universe.pattern(), self.settings));
        Ok(match counter {
            Some(Ok(Some(counter))) => State::Counting(counter.into()),
            _ => State::Running(universe.into()),
        })
    }
}

impl Job for Run<'_> {
    type Output = Outcome;

    fn resume(&mut self, budget: Work) -> Result<Option<Outcome>, Error> {
        if let State::Waiting(pattern) = &self.state {
            self.state = self.begin((**pattern).clone())?;
        }
        let Self { state, logs, target, .. } = self;
        let advanced = match state {
            State::Running(universe) => logs.advance(universe, target, Budget::new(budget)),
            State::Counting(counter) => logs.count(counter, target, budget.max(1)),
            State::Waiting(_) => Ok(()),
        };
        advanced.and(logs.flush())?;
        Ok((*self.generation() == self.target).then(|| self.outcome()))
    }

    fn done(&self) -> f64 {
        share(&self.start, self.generation(), &self.target)
    }

    fn status(&self) -> String {
        let now = grouped(self.generation());
        match &self.state {
            State::Running(universe) => format!("{}, at {now}", universe.engine()),
            _ => format!("at {now}"),
        }
    }
}

impl fmt::Debug for Run<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Run").field("generation", self.generation()).finish_non_exhaustive()
    }
}

/// How many cells live, which in a rule with marks is not all of them.
pub(crate) fn population(universe: &Universe, rule: Rule) -> BigUint {
    if rule.unmarked().is_some() { universe.pattern().population() } else { universe.population() }
}

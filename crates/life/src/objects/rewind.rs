//! Going back in time, for a pattern that is only separate objects.
//!
//! Each object is traced back along its own path. The result is then run forward, and must give the pattern again.

use std::collections::BTreeMap;
use std::fmt;

use text::{grouped, plural};

use crate::{BigInt, BigUint, Error, InputError, Job, Outcome, Pattern, Point, Position};
use crate::{Run, Settings, Sighting, Survey, Work, World};

/// The pattern so many generations earlier.
///
/// ```
/// let glider = life::pattern("glider")?;
/// let earlier = life::rewind(glider.clone(), 40u8)?;
/// assert_eq!(life::run(earlier, 40u8)?.cells, glider.cells);
/// # Ok::<(), life::Error>(())
/// ```
///
/// # Errors
/// As for [`Rewind`].
pub fn rewind(pattern: Pattern, generations: impl Into<BigUint>) -> Result<Pattern, Error> {
    Ok(Rewind::new(pattern, generations, Settings::default())?.finish()?.pattern)
}

/// The [`Job`] of going back so many generations. The generation's number stops at 0, and any marks are dropped.
///
/// It fails with an [`Error::Input`] unless the pattern is only separate objects, which have not met in that time.
pub struct Rewind {
    pattern: Pattern,
    generations: BigUint,
    settings: Settings,
    survey: Survey,
    /// Once the survey is over: the earlier pattern, and the run that checks it.
    check: Option<(Pattern, Run<'static>)>,
}

impl Rewind {
    /// # Errors
    /// As for [`Survey::new`]. Also if the rule alternates, and generation 0 would be in its odd phase.
    pub fn new(
        mut pattern: Pattern,
        generations: impl Into<BigUint>,
        settings: Settings,
    ) -> Result<Self, Error> {
        let (generations, survey) = (generations.into(), Survey::new(&pattern, settings)?);
        if pattern.rule.alternates()
            && generations > pattern.generation
            && (&generations - &pattern.generation).bit(0)
        {
            let cause = "odd and even generations differ in this rule, so it can go back past generation 0 only in steps of two";
            return Err(InputError::new(cause).into());
        }
        pattern.cells = pattern.living();
        Ok(Self { pattern, generations, settings, survey, check: None })
    }

    /// Each object where it was, had it been alone.
    fn traced_back(&self) -> Result<Pattern, Error> {
        let Self { pattern, generations, survey, .. } = self;
        let mut groups = BTreeMap::<(u64, Point), Vec<&Sighting>>::new();
        for sighting in survey.found() {
            let Position { x, y } = &sighting.bounds.corner;
            let cause =
                || format!("the part at ({x}, {y}) is still changing, so it cannot be traced back");
            let period = sighting.period.ok_or_else(|| InputError::new(cause()))?;
            groups.entry((period, sighting.shift)).or_default().push(sighting);
        }
        let mut earlier = pattern.earlier(generations);
        for ((period, shift), sightings) in groups {
            // It is run on to the right phase, and then moved back by whole periods.
            let periods = (generations + period - 1u8) / period;
            let mut group = pattern.clone();
            group.world =
                pattern.world.plain_torus().map_or(World::PLANE, |_| pattern.world.clone());
            group.cells = Sighting::gather(sightings, &group.world)?;
            let group = crate::run(group, &periods * period - generations)?.living();
            let [mut x, mut y] =
                [shift.x, shift.y].map(|step| BigInt::from(periods.clone()) * -step);
            if let Some(torus) = pattern.world.plain_torus() {
                (x, y) = (x % torus.width, y % torus.height);
            }
            let group = pattern.world.fold(group.moved(&Position { x, y }))?;
            earlier
                .add(&group)
                .map_err(|error| InputError::new(format!("in that generation {error}")))?;
        }
        Ok(earlier)
    }
}

impl Job for Rewind {
    type Output = Outcome;

    fn resume(&mut self, budget: Work) -> Result<Option<Outcome>, Error> {
        let Some((earlier, run)) = &mut self.check else {
            if self.survey.advance(budget) {
                let earlier = self.traced_back()?;
                let run = Run::new(earlier.clone(), self.generations.clone(), self.settings);
                self.check = Some((earlier, run.without_marks()));
            }
            return Ok(None);
        };
        let Some(mut outcome) = run.resume(budget)? else { return Ok(None) };
        if outcome.pattern.living() != self.pattern.cells {
            let time = plural(&self.generations, "generation");
            return Err(
                InputError::new(format!("its objects would have met in the last {time}")).into()
            );
        }
        outcome.pattern = earlier.clone();
        Ok(Some(outcome))
    }

    fn done(&self) -> f64 {
        f64::midpoint(self.survey.done(), self.check.as_ref().map_or(0.0, |(_, run)| run.done()))
    }

    fn status(&self) -> String {
        match &self.check {
            Some((_, run)) => format!("checking, at {}", grouped(run.generation())),
            None => self.survey.status(),
        }
    }
}

impl fmt::Debug for Rewind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Rewind").field("generations", &self.generations).finish_non_exhaustive()
    }
}

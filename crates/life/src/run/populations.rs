//! The population at chosen generations, with leaps between them.

use std::fmt;

use life_engine::Counter;
use serde::Serialize;
use text::grouped;

use super::population;
use crate::job::Budget;
use crate::json::exact;
use crate::{BigUint, Error, Job, Pattern, Rule, Settings, Universe, Work};

/// A curve has at most about 2 to this power of samples.
const SAMPLE_BITS: u64 = 11;
/// The work to count the cells once.
const SAMPLE_WORK: Work = 100_000;

/// A counter keeps every block, so a pattern with more is left to an engine that may share them.
const MOST_COUNTED_BLOCKS: u64 = 1 << 14;

/// The population of one generation.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Sample {
    /// The generation.
    #[serde(serialize_with = "exact")]
    pub generation: BigUint,
    /// How many cells live in it.
    #[serde(serialize_with = "exact")]
    pub population: BigUint,
}

/// The [`Job`] of finding a pattern's population in many generations.
///
/// ```
/// use life::{Job, Populations, Settings};
///
/// let samples = Populations::at(life::pattern("r-pentomino")?, [0u32, 1103], Settings::default())?.finish()?;
/// assert_eq!(samples[1].population, 116u32.into());
/// # Ok::<(), life::Error>(())
/// ```
pub struct Populations {
    universe: Universe,
    /// If every generation is wanted, this runs them far faster, and the universe stays at the first.
    counter: Option<Counter>,
    rule: Rule,
    /// In ascending order.
    generations: Vec<BigUint>,
    samples: Vec<Sample>,
}

impl Populations {
    /// Samples these generations, in ascending order. Any before the pattern's own are left out.
    ///
    /// # Errors
    /// As for [`Universe::new`].
    pub fn at(
        pattern: Pattern,
        generations: impl IntoIterator<Item: Into<BigUint>>,
        settings: Settings,
    ) -> Result<Self, Error> {
        let pattern = pattern.without_marks().unwrap_or(pattern);
        let mut generations: Vec<BigUint> = generations.into_iter().map(Into::into).collect();
        generations.retain(|generation| *generation >= pattern.generation);
        generations.sort_unstable();
        let (rule, universe) = (pattern.rule, Universe::new(pattern, settings)?);
        let is_every_one =
            (0u64..).zip(&generations).all(|(time, it)| *it == universe.generation() + time);
        let start = universe.pattern();
        let suits_tiles =
            start.cells.block_count() <= MOST_COUNTED_BLOCKS && rule.unmarked().is_none();
        let counter = (is_every_one && suits_tiles).then(|| Counter::new(&start, settings));
        let counter = counter.and_then(|counter| counter.ok()?);
        Ok(Self { universe, counter, rule, generations, samples: Vec::new() })
    }

    /// Takes enough samples to draw a curve of the next so many generations: evenly, or if the
    /// curve `is_logarithmic` in time, evenly in each doubling.
    ///
    /// # Errors
    /// As for [`Universe::new`].
    pub fn curve(
        pattern: Pattern,
        generations: &BigUint,
        is_logarithmic: bool,
        settings: Settings,
    ) -> Result<Self, Error> {
        let start = pattern.generation.clone();
        Self::at(
            pattern,
            sample_times(generations, is_logarithmic).map(|time| time + &start),
            settings,
        )
    }

    /// The samples so far.
    pub fn samples(&self) -> &[Sample] {
        &self.samples
    }
}

impl Job for Populations {
    type Output = Vec<Sample>;

    fn resume(&mut self, work: Work) -> Result<Option<Vec<Sample>>, Error> {
        let mut budget = Budget::new(work);
        while let Some(generation) = self.generations.get(self.samples.len()) {
            if let Some(counter) = self.counter.as_mut().filter(|_| !self.samples.is_empty()) {
                let (mut list, later) = (Vec::new(), &self.generations[self.samples.len()..]);
                let advanced = counter.advance_to(&later[later.len() - 1], work.max(1), &mut list);
                self.samples.extend(later.iter().zip(list).map(|(generation, counts)| Sample {
                    generation: generation.clone(),
                    population: counts.population.into(),
                }));
                advanced?;
                return Ok(
                    (self.samples.len() == self.generations.len()).then(|| self.samples.clone())
                );
            }
            if !budget.reach(&mut self.universe, generation)? {
                return Ok(None);
            }
            let population = population(&self.universe, self.rule);
            self.samples.push(Sample { generation: generation.clone(), population });
            budget.spend(SAMPLE_WORK);
        }
        Ok(Some(self.samples.clone()))
    }

    fn done(&self) -> f64 {
        self.samples.len() as f64 / self.generations.len().max(1) as f64
    }

    fn status(&self) -> String {
        match &self.counter {
            Some(counter) => format!("at {}", grouped(counter.generation())),
            None => {
                format!("{}, at {}", self.universe.engine(), grouped(self.universe.generation()))
            }
        }
    }
}

impl fmt::Debug for Populations {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Populations").field("samples", &self.samples).finish_non_exhaustive()
    }
}

/// From 0 to the `end`: evenly, or evenly in each doubling. Each leap but the last is a power of two,
/// which is what HashLife takes in one step.
fn sample_times(end: &BigUint, is_logarithmic: bool) -> impl Iterator<Item = BigUint> {
    let bits_per_doubling = SAMPLE_BITS.saturating_sub(end.bits().max(1).ilog2().into()).max(2) - 1;
    std::iter::successors(Some(BigUint::ZERO), move |time| {
        let leap_bits = if is_logarithmic {
            time.bits().saturating_sub(bits_per_doubling)
        } else {
            end.bits().saturating_sub(SAMPLE_BITS)
        };
        (time < end).then(|| (time + (BigUint::from(1u8) << leap_bits)).min(end.clone()))
    })
}

#[test]
fn counting_every_generation_equals_sampling_some() {
    for (rule, start) in
        [("B3/S23", 0u32), ("B3/S23:T20,20", 7), ("B013568/S01", 1), ("LifeHistory", 0)]
    {
        let text = format!("#CXRLE Gen={start}\nx = 3, y = 3, rule = {rule}\nb2o$2o$bo!");
        let sample = |first: u32| {
            let pattern = text.parse().unwrap();
            let mut job = Populations::at(pattern, first..60, Settings::default()).unwrap();
            assert_eq!(job.counter.is_some(), first == start, "{rule}");
            std::iter::repeat_with(|| job.resume(1).unwrap()).flatten().next().unwrap()
        };
        assert_eq!(sample(start)[1..], sample(start + 1), "{rule}");
    }
}

#[test]
fn there_are_enough_samples_and_not_too_many() {
    for (end, is_logarithmic) in
        [700, 5000, 1 << 40, u128::MAX].into_iter().flat_map(|end| [(end, false), (end, true)])
    {
        let times: Vec<BigUint> = sample_times(&end.into(), is_logarithmic).collect();
        assert!((250..=2049).contains(&times.len()), "{end}: {}", times.len());
        assert!(times.is_sorted_by(|a, b| a < b) && times.last() == Some(&end.into()));
    }
}

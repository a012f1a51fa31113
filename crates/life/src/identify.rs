//! What a pattern is: an [`Analysis`] as a [`Job`], and its result.

use serde::{Serialize, Serializer};
use text::grouped;

use crate::json::Exact;
use crate::{Analysis, BigUint, Error, Facts, Fate, Job, Objects, Pattern, Settings, Work};

/// What a pattern is, as far as [`Analysis::DEFAULT_WORK`] can prove it.
///
/// # Errors
/// If a cell is in a state that the rule lacks.
pub fn identify(pattern: Pattern) -> Result<Findings, Error> {
    Analysis::with_max_work(pattern, Settings::default(), Analysis::DEFAULT_WORK)?.finish()
}

/// All that an [`Analysis`] has found. It serialises to what `life analyze --json` prints.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Findings {
    /// What becomes of the pattern.
    pub fate: Fate,
    /// What else is known of it.
    pub facts: Facts,
}

impl Job for Analysis {
    type Output = Findings;

    fn resume(&mut self, budget: Work) -> Result<Option<Findings>, Error> {
        let fate = self.advance(budget)?;
        Ok(fate.map(|fate| Findings { fate, facts: self.facts().cloned().unwrap_or_default() }))
    }

    fn done(&self) -> f64 {
        self.share_of_limit()
    }

    fn status(&self) -> String {
        format!("generation {}", grouped(self.generations()))
    }
}

#[derive(Serialize)]
struct Json<'a> {
    kind: &'a str,
    start: Option<Exact<&'a BigUint>>,
    period: Option<Exact<BigUint>>,
    dx: Option<i64>,
    dy: Option<i64>,
    held: Option<u64>,
    growth: Option<u64>,
    products: Option<&'a [Objects]>,
    engines: Option<Vec<Shift>>,
    #[serde(flatten)]
    facts: &'a Facts,
}

#[derive(Serialize)]
struct Shift {
    dx: i64,
    dy: i64,
}

impl Serialize for Findings {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self { fate, facts } = self;
        let (start, period, shift) = match *fate {
            Fate::Dies { ref start } => (Some(start), None, None),
            Fate::Settles { ref start, period, .. } => (Some(start), Some(period.into()), None),
            Fate::Oscillators { ref start, ref period, .. } => {
                (Some(start), Some(period.clone()), Some((0, 0)))
            }
            Fate::Recurs { ref start, period, dx, dy }
            | Fate::Grows { ref start, period, dx, dy, .. } => {
                (Some(start), Some(period.into()), Some((dx, dy)))
            }
            _ => (None, None, None),
        };
        let (held, growth, products) = match *fate {
            Fate::Settles { held, .. } => (Some(held), None, None),
            Fate::Grows { growth, ref products, .. } => (None, Some(growth), Some(&products[..])),
            _ => (None, None, None),
        };
        let engines = match fate {
            Fate::Grows { engines, .. } => {
                Some(engines.iter().map(|it| Shift { dx: it.x, dy: it.y }).collect())
            }
            _ => None,
        };
        let ((dx, dy), start, period) = (shift.unzip(), start.map(Exact), period.map(Exact));
        Json { kind: fate.kind(), start, period, dx, dy, held, growth, products, engines, facts }
            .serialize(serializer)
    }
}

//! The analysis of the timeline's start. A small pattern gets a short one without asking.

use life::{Analysis, Apparent, BigUint, Fate, Findings, Job, Pattern, Work, World};

use super::{kinds, worlds};
use crate::limits::{SLICE, settings};
use crate::protocol::{Event, Task, Verdict};

const MAX_WORK: Work = 10_000_000_000;
/// The most cells that are analysed unasked, and the most work for them.
const UNASKED: (u32, Work) = (1000, 500_000_000);
/// The most kinds of object that are listed.
const MAX_KINDS: usize = 200;

#[derive(Default)]
pub enum Identity {
    /// The timeline is new, and has not been looked at.
    #[default]
    Due,
    Unasked(Analysis),
    Asked(Analysis),
    /// The generation from which there are only objects, if that is known.
    Ended(Option<BigUint>),
}

impl Identity {
    pub fn ask(start: &Pattern) -> Result<Self, life::Error> {
        Analysis::with_max_work(start.clone(), settings(), MAX_WORK).map(Self::Asked)
    }

    pub fn cancel(&mut self) {
        if let Self::Asked(_) = self {
            *self = Self::Ended(None);
        }
    }

    /// Does a slice of an analysis that was asked for.
    pub fn work(
        &mut self,
        start: &Pattern,
        events: &mut Vec<Event>,
    ) -> Result<Option<Task>, life::Error> {
        let Self::Asked(analysis) = self else { return Ok(None) };
        match analysis.resume(SLICE) {
            Ok(None) => Ok(Some(Task::new(label(analysis.apparent()), analysis.done()))),
            Ok(Some(findings)) => {
                *self = Self::Ended(conclude(findings, start, events));
                Ok(None)
            }
            Err(error) => {
                *self = Self::Ended(None);
                Err(error)
            }
        }
    }

    /// Does a slice of one that was not, and says whether there is more. It tells only what it has proved.
    pub fn work_unasked(&mut self, start: &Pattern, events: &mut Vec<Event>) -> bool {
        *self = match self {
            Self::Due if start.cells.is_empty() || start.cells.population() > UNASKED.0.into() => {
                Self::Ended(None)
            }
            Self::Due => Analysis::with_max_work(start.clone(), settings(), UNASKED.1)
                .map_or(Self::Ended(None), Self::Unasked),
            Self::Unasked(analysis) => match analysis.resume(SLICE) {
                Ok(None) => return true,
                Ok(Some(Findings { fate: Fate::Unknown { .. }, .. })) | Err(_) => Self::Ended(None),
                Ok(Some(findings)) => Self::Ended(conclude(findings, start, events)),
            },
            Self::Asked(_) | Self::Ended(_) => return false,
        };
        matches!(self, Self::Unasked(_))
    }
}

/// The words on the progress bar, which say early what the population seems to do.
fn label(apparent: Option<Apparent>) -> &'static str {
    match apparent {
        Some(Apparent::Bounded) => "No proof yet: it seems bounded",
        Some(Apparent::Linear) => "No proof yet: it seems to grow linearly",
        Some(Apparent::Quadratic) => "No proof yet: it seems to grow quadratically",
        Some(_) => "No proof yet: it seems irregular",
        None => "Analysing",
    }
}

/// Tells the page, and returns the generation from which there are only objects.
fn conclude(
    Findings { fate, mut facts, .. }: Findings,
    start: &Pattern,
    events: &mut Vec<Event>,
) -> Option<BigUint> {
    let objects = facts.objects.take().unwrap_or_default();
    let ash = objects.iter().take(MAX_KINDS).map(|it| kinds::kind(&it.apgcode, it.name, it.count));
    let verdict = Verdict {
        fate: fate.summary(&facts),
        facts: facts.lines().map(|(label, value)| [label.into(), value]).collect(),
        ash: ash.collect(),
        world: (start.world != World::PLANE).then(|| worlds::name(&start.world)),
    };
    events.push(Event::Fate { verdict });
    facts.lifespan.filter(|_| !matches!(fate, Fate::Dies { .. }))
}

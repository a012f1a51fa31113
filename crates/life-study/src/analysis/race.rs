//! Runs the two searches by turns, and draws the conclusion.

use std::pin::pin;
use std::task::Poll;

use grid::Point;
use life_engine::Work;
use life_engine::recurrence::Fingerprint;
use life_pattern::{Error, World};
use num_bigint::BigUint;
use text::{grouped, plural};

use super::collection::Collection;
use super::facts::{Facts, by_kind};
use super::fate::Fate;
use super::lifespan::Settled;
use super::meter::poll;
use super::recurrence::{self, InCycle};
use super::subject::Subject;
use super::trend::Apparent;
use super::verdict::Verdict;
use super::{FIRST_LOOK, MAX_GENERATIONS, ash, settling};

/// A weight on the work of `recurrence` and of `settling`. The one with the lower weighted sum has the next
/// turn, so `settling`, which mostly has more to do, gets two thirds of the time.
const WEIGHTS: [Work; 2] = [2, 1];
/// The weights once `recurrence` has leapt past [`FAR`], and seen the population still grow.
const WEIGHTS_OF_GROWTH: [Work; 2] = [16, 1];
const FAR: u64 = 1 << 36;
/// No search can prove quadratic growth, and it soon puts all else out of their reach. So an analysis without a limit
/// in generations ends on seeing it, once the population is so many times that at the start. The time must be as
/// many times the width and the height, so that nothing that lay in its way is still to be reached.
const OUTGROWN: u64 = 64;

enum Finding<'a> {
    Recurrence(Box<InCycle<'a>>),
    Verdict(Verdict),
}

pub async fn analyse(
    subject: &Subject<'_>,
    max_work: Work,
    fingerprint: Fingerprint,
) -> Result<(Fate, Facts), Error> {
    let _start = subject.meter.reserve(subject.start.cells.bytes());
    subject.observe(0, subject.living(&subject.beginning()).population());
    let mut seen = None;
    let known = match race(subject, max_work, fingerprint, &mut seen).await {
        Ok(Some(finding)) => conclude(subject, finding).await,
        other => other.map(|_| None),
    };
    let is_out_of_memory = match known {
        Ok(Some(known)) => return Ok(known),
        Ok(None) => false,
        Err(Error::Memory(_)) => true,
        Err(error) => return Err(error),
    };
    let trend = subject.meter.trend();
    let (time, population) = &trend.latest;
    let seen = seen.or_else(|| {
        let generation = grouped(subject.generation(*time));
        Some(format!("{} in generation {generation}", plural(population, "cell")))
    });
    let facts = Facts { seen, apparent: trend.apparent(), is_out_of_memory, ..Facts::default() };
    Ok((Fate::Unknown { generations: subject.limit.min(*time) }, facts))
}

/// Whether a pattern on the plane, with this population at this time, is far past its size at the start.
fn has_outgrown_its_start(subject: &Subject<'_>, (time, population): &(u64, BigUint)) -> bool {
    let (cells, bounds) = (&subject.start.cells, subject.start.cells.bounds().unwrap_or_default());
    subject.start.world == World::PLANE
        && bounds.width.max(bounds.height) * OUTGROWN <= (*time).into()
        && cells.population() * OUTGROWN <= *population
}

/// What either search finds first. An error in one counts only if the other finds nothing.
async fn race<'a>(
    subject: &'a Subject<'a>,
    max_work: Work,
    fingerprint: Fingerprint,
    seen: &mut Option<String>,
) -> Result<Option<Finding<'a>>, Error> {
    let mut recurrence = pin!(recurrence::search(subject, fingerprint));
    let mut settling = pin!(settling::search(subject, seen));
    // The weighted work of each, or the most once it has ended.
    let (mut paid, mut outcome, meter) = ([0; 2], Ok(None), subject.meter);
    let (mut weights, mut next_look) = (WEIGHTS, FIRST_LOOK);
    while paid != [Work::MAX; 2] && meter.work() <= max_work {
        let (turn, before) = (usize::from(paid[1] < paid[0]), meter.work());
        let polled = match turn {
            0 => poll(recurrence.as_mut())
                .map_ok(|found| found.map(Box::new).map(Finding::Recurrence)),
            _ => poll(settling.as_mut()).map_ok(|found| found.map(Finding::Verdict)),
        };
        match polled {
            Poll::Pending => paid[turn] += weights[turn] * (meter.work() - before),
            Poll::Ready(Ok(None | Some(Finding::Verdict(Verdict::Recurs)))) => {
                paid[turn] = Work::MAX;
            }
            Poll::Ready(Err(error)) => (paid[turn], outcome) = (Work::MAX, Err(error)),
            Poll::Ready(found) => return found,
        }
        if meter.work() >= next_look {
            let trend = meter.trend();
            let apparent = trend.apparent();
            if apparent == Some(Apparent::Quadratic)
                && max_work < Work::MAX
                && has_outgrown_its_start(subject, &trend.latest)
            {
                break;
            }
            let has_grown_far = apparent == Some(Apparent::Linear) && trend.latest.0 > FAR;
            weights = if has_grown_far { WEIGHTS_OF_GROWTH } else { WEIGHTS };
            next_look = meter.work() + FIRST_LOOK / 4;
        }
        meter.spend(0).await;
    }
    outcome
}

/// The fate and the facts that follow from a finding, unless the fate lies past the limit.
async fn conclude<'a>(
    subject: &'a Subject<'a>,
    finding: Finding<'a>,
) -> Result<Option<(Fate, Facts)>, Error> {
    let mut known = match finding {
        Finding::Recurrence(recurrence) => match recurrence.conclude(subject).await? {
            Some((mut fate, in_cycle)) => {
                let facts = Facts::of_recurrence(subject, &in_cycle, &mut fate).await?;
                Some((fate, facts))
            }
            None => None,
        },
        Finding::Verdict(Verdict::Settles(fate, mut facts, settled)) => {
            facts.lifespan = Some(subject.generation(settled.lifespan(subject).await?));
            Some((fate, *facts))
        }
        Finding::Verdict(Verdict::Grows(fate, facts)) => Some((fate, *facts)),
        Finding::Verdict(Verdict::Collection(collection, settled)) => {
            of_collection(subject, &collection, &settled).await?
        }
        Finding::Verdict(Verdict::Recurs) => None,
    };
    if let Some((
        Fate::Dies { start } | Fate::Recurs { start, .. } | Fate::Oscillators { start, .. },
        facts,
    )) = &mut known
    {
        facts.lifespan = Some(start.clone());
    }
    Ok(known)
}

/// The fate of a collection that moves as one, unless it recurs only past a limit that the caller has set.
async fn of_collection<'a>(
    subject: &'a Subject<'a>,
    collection: &Collection,
    settled: &Settled,
) -> Result<Option<(Fate, Facts)>, Error> {
    let in_cycle = subject.snapshot(settled.traced_back(subject, 0).await?, 0);
    let copy = subject.snapshot(in_cycle.cells.clone(), 0);
    let (time, _) = recurrence::first_agreement(subject, copy, settled.time).await?;
    let (period, first) = (collection.period(), &collection.members[0]);
    let (start, is_within_limit) =
        (subject.generation(time), &period + time <= subject.limit.into());
    let (fate, mut facts) = if let (true, Ok(period)) = (is_within_limit, u64::try_from(&period)) {
        let [dx, dy] = [first.shift.x, first.shift.y].map(|way| {
            (i128::from(way) * i128::from(period) / i128::from(first.even_period)) as i64
        });
        let mut fate = Fate::Recurs { start, period, dx, dy };
        let facts = Facts::of_recurrence(subject, &in_cycle, &mut fate).await?;
        (fate, facts)
    } else if subject.limit == MAX_GENERATIONS && first.shift == Point::ORIGIN {
        (Fate::Oscillators { start, period }, Facts::default())
    } else {
        return Ok(None);
    };
    if facts.apgcode.is_none() {
        facts.objects = Some(by_kind(ash::of_members(subject, &collection.members).await));
    }
    Ok(Some((fate, facts)))
}

//! Finds whether the whole pattern recurs, in any rule and world, and looks at few generations to do so.
//!
//! This plans the rounds of the search by baby steps and giant steps in [`life_engine::recurrence`]. Each
//! round covers twice the distances of the one before, and the last covers all within the limit.

use grid::Point;
use life_engine::Work;
use life_engine::recurrence::{Fingerprint, Round, Samples};
use life_pattern::Error;

use super::fate::Fate;
use super::meter::Reservation;
use super::primes::prime_factors;
use super::subject::{Runner, Snapshot, Subject, next_guess};

/// A round spans at most one part in so many of the time that is left, so that later ones have room too.
const ROUNDS_AHEAD: u64 = 64;
/// Between rounds the pattern is run towards so many times its age. It may be long before the cycle
/// begins, and only a far target lets the engine leap.
const LEAP_FACTOR: u64 = 64;

/// A run that has entered its cycle, and a multiple of the period.
pub struct InCycle<'a> {
    runner: Runner<'a>,
    multiple: u64,
}

struct Sampler<'a> {
    subject: &'a Subject<'a>,
    runner: Runner<'a>,
    samples: Samples,
    memory: Reservation<'a>,
    /// About the work that the samples have taken.
    work: Work,
}

/// Finds any recurrence whose start and period add up to no more than the limit.
pub async fn search<'a>(
    subject: &'a Subject<'a>,
    fingerprint: Fingerprint,
) -> Result<Option<InCycle<'a>>, Error> {
    let mut sampler = Sampler {
        subject,
        runner: subject.run_from(&subject.beginning())?,
        samples: Samples::new(subject.shifts, fingerprint),
        memory: subject.meter.reserve(0),
        work: 0,
    };
    let found = sampler.find_multiple().await.inspect_err(|_| sampler.observe())?;
    Ok(found.map(|multiple| InCycle { runner: sampler.runner, multiple }))
}

impl Sampler<'_> {
    /// A multiple of the period, with the runner in the cycle.
    async fn find_multiple(&mut self) -> Result<Option<u64>, Error> {
        let (unit, limit) = (self.subject.shifts.time_unit(), self.subject.limit);
        let end = limit.next_multiple_of(unit);
        let (mut stride, mut babies, mut giants) = (unit, 4, 4);
        while self.runner.time < limit {
            let start = self.runner.time.next_multiple_of(unit);
            let left = limit.saturating_sub(start);
            while stride > unit && stride.saturating_mul(ROUNDS_AHEAD * babies * giants) > left {
                stride /= 2;
            }
            let (round, before) =
                (Round { start, stride, babies }, [self.work, self.runner.work()]);
            let times = std::iter::successors(Some(start), |&time| Some(round.next(time)));
            for time in times.take((babies + giants) as usize) {
                if let found @ Some(_) = self.sample(time.min(end)).await? {
                    return Ok(found);
                }
            }
            // A longer stride finds a multiple of the period in no more samples, and in fewer if the
            // period is even. It costs more generations, so it grows only while those are cheap.
            let (looking, running) =
                (self.work - before[0], self.runner.work().saturating_sub(before[1]));
            if looking > running {
                stride = stride.saturating_mul(4);
            } else if running > 4 * looking {
                stride = unit.max(stride / 2);
            }
            (babies, giants) = (giants, 2 * babies);
            let far = self.runner.time.saturating_mul(LEAP_FACTOR).min(limit / 2);
            self.runner.go_towards(far, looking + running).await?;
        }

        // The last round leaves nothing out: its baby steps are at the limit, and its giant steps before.
        let babies = (limit / unit).isqrt() + 1;
        for baby in 0..babies {
            if let found @ Some(_) = self.sample(end + baby * unit).await? {
                return Ok(found);
            }
        }
        self.runner = self.subject.run_from(&self.subject.beginning())?;
        for giant in 0..=babies {
            if let found @ Some(_) = self.sample(giant * babies * unit).await? {
                return Ok(found);
            }
        }
        Ok(None)
    }

    /// Takes a sample at a time that is not past. Returns a multiple of the period, if that shows one.
    async fn sample(&mut self, time: u64) -> Result<Option<u64>, Error> {
        let subject = self.subject;
        let now = self.runner.go_to(time).await?;
        let living = subject.living(&now);
        subject.observe(time, living.population());
        self.work += Samples::work(&now.cells);
        for distance in self.samples.take(time, &living, true) {
            // A new engine is quicker, since it looks for a cycle of its own while its run is young.
            self.runner = subject.run_from(&now)?;
            let later = self.runner.go_to(time + distance).await?;
            if subject.shift(&now, &later).is_some() {
                return Ok(Some(distance));
            }
            self.runner = subject.run_from(&now)?;
        }
        self.memory.resize(self.samples.bytes());
        if self.samples.bytes() > subject.settings.max_memory / 2 {
            return Err(subject.out_of_memory());
        }
        Ok(None)
    }

    fn observe(&self) {
        let (subject, now) = (self.subject, self.runner.snapshot());
        subject.observe(now.time, subject.living(&now).population());
    }
}

impl<'a> InCycle<'a> {
    /// The fate with its least period and its first generation, unless those are past the limit, and
    /// a generation in the cycle.
    pub async fn conclude(
        self,
        subject: &'a Subject<'a>,
    ) -> Result<Option<(Fate, Snapshot<'a>)>, Error> {
        let (Self { mut runner, multiple: mut period }, unit) = (self, subject.shifts.time_unit());
        for factor in prime_factors(period / unit) {
            while period % (unit * factor) == 0 && runner.recurs_after(period / factor).await? {
                period /= factor;
            }
        }
        let in_cycle = runner.snapshot();
        drop(runner);
        let later = subject.later(&subject.beginning(), period).await?;
        let (time, shift) = first_agreement(subject, later, in_cycle.time).await?;
        let start = subject.generation(time);
        let (fate, end) = if subject.living(&in_cycle).is_empty() {
            (Fate::Dies { start }, time)
        } else {
            (Fate::Recurs { start, period, dx: shift.x, dy: shift.y }, time + period)
        };
        Ok((end <= subject.limit).then_some((fate, in_cycle)))
    }
}

/// Runs the subject from its start and `other` from its own time, in step. Returns the first time at
/// which they have the same cells, and how far the other's are moved. They must agree at the time `known`.
pub async fn first_agreement<'a>(
    subject: &'a Subject<'a>,
    mut other: Snapshot<'a>,
    known: u64,
) -> Result<(u64, Point), Error> {
    let (mut ours, lead, mut shift) = (subject.beginning(), other.time, Point::ORIGIN);
    // The answer is in this range, and neither snapshot is past its start.
    let mut left = 0..known + 1;
    while let Some(time) = next_guess(0, &left) {
        let (first, second) =
            (subject.later(&ours, time).await?, subject.later(&other, time + lead).await?);
        match subject.shift(&first, &second) {
            None => (ours, other, left.start) = (first, second, time + 1),
            Some(found) => (shift, left.end) = (found, time),
        }
    }
    Ok((left.start, shift))
}

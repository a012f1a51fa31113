//! Finds whether a pattern on the plane settles or grows steadily, in a rule of two states and range 1.
//!
//! The population of each generation is cheap to count, and a period in it is a good sign. A proof costs
//! many times as much for each generation, so it is tried only then. If it shows that objects will meet
//! after a long flight, they are moved there at once.

use std::collections::VecDeque;

use grid::{Point, Rect};
use life_engine::{Arena, Work};
use life_pattern::{Error, World};
use num_bigint::BigUint;
use text::grouped;

use super::collection;
use super::meter::Reservation;
use super::parts::Partition;
use super::populations::Populations;
use super::proof::Arrangement;
use super::stretch::Stretch;
use super::subject::Subject;
use super::verdict::{Proved, Verdict};
use crate::objects::ListStepper;

/// The cells' period may be a multiple of the population's, since a blinker or a glider has a constant
/// population. These multiples are tried, up to a limit on the population times the period for each list.
const COMMON_MULTIPLES: [usize; 3] = [1, 2, 4];
const RARE_MULTIPLES: [usize; 5] = [12, 24, 60, 120, 840];
const MANY_CELLS: u64 = 1_000_000_000;
const FEW_CELLS: u64 = 3_000_000;
/// Past this limit on the population times the period, a proof takes longer strides.
const FINE_CELLS: u64 = 10_000_000;
/// Below that limit, the period of a proof may be so many times the time so far.
const PERIODS_AHEAD: u64 = 8;
/// From this period on it takes longer ones still, but not in every attempt: they join the ships of a dense stream.
const LONG_PERIOD: usize = 2048;
/// After an attempt that has taken more than this, and more than the run, the next waits until the run has doubled.
const CHEAP_ATTEMPT: Work = 50_000_000;
/// The memory that a proof needs for each live cell.
const CELL_BYTES: u64 = 1000;
/// A shorter leap, in periods, saves less than the next proof costs.
const LEAST_LEAP: u64 = 64;
/// While the population shows no period, one round in so many looks for a collection. While that finds nothing
/// new, it may take one part in so many of the work that has gone into the run.
const COLLECTION_ROUNDS: u32 = 3;
const COLLECTION_SHARE: Work = 12;
/// The work to load one cell into the arena, and to list it again.
const LOAD_WORK: Work = 200;
/// The cells are kept from the start of so many rounds. A pattern is mostly proved to have settled
/// within that many of doing so, and its lifespan can then be found without running it all again.
const KEPT_ROUNDS: usize = 4;

struct Watcher<'a> {
    subject: &'a Subject<'a>,
    stepper: ListStepper,
    arena: Arena,
    /// The cells of the present generation, which is even and is the first that `populations` lacks. Their
    /// (0, 0) is the corner of the pattern at the start.
    cells: Vec<Point>,
    populations: Populations,
    /// The cells and the time at the start of the latest rounds, the oldest first.
    recent: VecDeque<(Vec<Point>, u64)>,
    memory: Reservation<'a>,
    /// The work that has gone into counting populations.
    work: Work,
    attempts: u32,
    /// How many of the latest populations there must be for the next attempt.
    next_attempt: usize,
    /// What is known of it in words, if that is more than its population.
    seen: &'a mut Option<String>,
}

/// What is proved within the limit, if anything is.
pub async fn search(
    subject: &Subject<'_>,
    seen: &mut Option<String>,
) -> Result<Option<Verdict>, Error> {
    let Some(mut watcher) = Watcher::new(subject, seen) else { return Ok(None) };
    let end = subject.even_from(subject.limit);
    for round in 1.. {
        let left = end.saturating_sub(watcher.populations.len());
        if left == 0 {
            break;
        }
        // Each round is a quarter as long as all before it, and long enough to be worth loading.
        let length =
            (watcher.populations.since_leap().len() / 4).max(watcher.cells.len() / 32).max(32);
        let generations = (length as u64 & !1).min(left);
        let (populations, cells) = watcher.run(generations).await?;
        if cells.is_empty() {
            break;
        }
        if watcher.recent.len() == KEPT_ROUNDS {
            watcher.recent.pop_front();
        }
        let before = std::mem::replace(&mut watcher.cells, cells);
        watcher.recent.push_back((before, watcher.populations.len()));
        watcher.populations.latest.extend(populations);
        subject.observe(watcher.populations.len(), watcher.cells.len().into());
        *watcher.seen = None;

        let verdict = match watcher.populations.likely_period() {
            Some(likely) => watcher.attempt(likely).await?,
            None if round % COLLECTION_ROUNDS == 0 => watcher.as_collection().await,
            None => None,
        };
        if verdict.is_some() {
            return Ok(verdict);
        }
    }
    Ok(None)
}

impl<'a> Watcher<'a> {
    fn new(subject: &'a Subject<'a>, seen: &'a mut Option<String>) -> Option<Self> {
        let (start, mut populations) = (&subject.start, Populations::default());
        let fits = start.cells.population() * CELL_BYTES <= subject.settings.max_memory.into();
        let stepper =
            ListStepper::new(start.rule).filter(|_| fits && start.world == World::PLANE)?;
        let arena = Arena::new(start.rule, subject.settings.simd)?;
        let to_origin = -&start.cells.bounds()?.corner;
        let mut cells: Vec<Point> = start.cells.moved(&to_origin).points().ok()?.collect();
        if subject.even_from(0) == 1 {
            populations.latest.push(cells.len() as u32);
            cells = stepper.step(&cells, 1);
        }
        let (recent, memory) =
            (VecDeque::new(), subject.meter.reserve(CELL_BYTES * cells.len() as u64));
        Some(Self {
            subject,
            stepper,
            arena,
            cells,
            populations,
            recent,
            memory,
            work: 0,
            next_attempt: 0,
            attempts: 0,
            seen,
        })
    }

    /// The memory for the arena and a proof.
    fn room(&self) -> u64 {
        self.subject
            .settings
            .max_memory
            .saturating_sub(self.memory.others() + self.populations.bytes())
    }

    /// The population in each of an even number of generations, and the cells after those. The arena steps by
    /// two, so it runs once for the odd generations and once for the even.
    async fn run(&mut self, generations: u64) -> Result<(Vec<u32>, Vec<Point>), Error> {
        let (room, meter) = (self.room(), self.subject.meter);
        let arena = &mut self.arena;
        let mut populations = vec![0; generations as usize];
        for (parity, cells) in [(1, &self.stepper.step(&self.cells, 0)), (0, &self.cells)] {
            arena.load(cells, parity == 1);
            let mut work = LOAD_WORK * cells.len() as u64;
            for population in populations[parity..].iter_mut().step_by(2) {
                let steps = arena.steps();
                *population = u32::try_from(arena.population()).unwrap_or(u32::MAX);
                let bytes = arena.bytes() + CELL_BYTES * u64::from(*population);
                if bytes > room {
                    return Err(self.subject.out_of_memory());
                }
                arena.advance(2);
                work += 50 + Arena::STEP_WORK * (arena.steps() - steps);
                if work > meter.slice() {
                    self.memory.resize(bytes + self.populations.bytes());
                    meter.spend(std::mem::take(&mut work)).await;
                }
            }
            let bytes = arena.bytes() + CELL_BYTES * arena.population();
            self.memory.resize(bytes + self.populations.bytes());
            self.work += Arena::STEP_WORK * arena.steps() + 25 * generations;
            meter.spend(work).await;
        }
        Ok((populations, arena.cells()))
    }

    fn proved(&mut self) -> Proved<'_> {
        let Self { subject, stepper, arena, cells, populations: before, recent, .. } = self;
        Proved { subject, stepper, arena, cells, before, recent: recent.make_contiguous() }
    }

    async fn as_collection(&mut self) -> Option<Verdict> {
        let start = self.subject.start.cells.bounds()?;
        let search = collection::Search {
            max_bytes: self.room(),
            stepper: &self.stepper,
            arena: &mut self.arena,
            meter: self.subject.meter,
            patience: self.work / COLLECTION_SHARE,
            home: Rect::new(
                Point::ORIGIN,
                start.width.try_into().ok()?,
                start.height.try_into().ok()?,
            ),
        };
        let collection = search.find(&self.cells).await?;
        let are_at_rest = collection.members.iter().all(|member| member.shift == Point::ORIGIN);
        let (kinds, period) =
            (if are_at_rest { "oscillators" } else { "objects" }, collection.period());
        *self.seen = Some(format!("only {kinds}, with a common period of {}", grouped(period)));
        self.proved().of_collection(collection).await
    }

    /// Tries for a proof, given the `likely` period of the population.
    async fn attempt(&mut self, likely: usize) -> Result<Option<Verdict>, Error> {
        let is_last_chance = self.populations.len() >= self.subject.limit;
        if self.populations.latest.len() < self.next_attempt && !is_last_chance {
            return Ok(None);
        }
        self.attempts += 1;
        let (meter, room, population) = (self.subject.meter, self.room(), self.cells.len() as u64);
        let mut work = 0;
        for (multiples, most) in [(&COMMON_MULTIPLES[..], MANY_CELLS), (&RARE_MULTIPLES, FEW_CELLS)]
        {
            for period in multiples.iter().map(|multiple| multiple * likely) {
                // A costly proof waits, since a puffer shows all that it makes only after a whole period.
                let cells = population * period as u64;
                let ahead = if cells > FINE_CELLS { 1 } else { PERIODS_AHEAD };
                let is_early = period as u64 > self.populations.len().saturating_mul(ahead);
                if cells > most || period % 2 == 1 || is_early && !is_last_chance {
                    continue;
                }
                let stride = match cells {
                    ..=FINE_CELLS => 2,
                    _ if period >= LONG_PERIOD && !self.attempts.is_multiple_of(3) => 32,
                    _ => 8,
                };
                let next =
                    Partition::follow(&self.cells, [period, stride], &mut self.arena, room, meter)
                        .await?;
                work += next.work;
                if work > CHEAP_ATTEMPT.max(self.work) {
                    self.next_attempt = 2 * self.populations.latest.len();
                }
                if let Some(arrangement) = Arrangement::new(&next) {
                    return self.judge(&next, &arrangement).await;
                }
            }
            if most == MANY_CELLS
                && let found @ Some(_) = self.as_stretch(likely).await?
            {
                return Ok(found);
            }
        }
        Ok(None)
    }

    /// Tries to prove growth in one piece, if the population has grown in its `likely` period.
    async fn as_stretch(&mut self, likely: usize) -> Result<Option<Verdict>, Error> {
        let latest = &self.populations.latest;
        if self.cells.len() <= latest[latest.len() - likely] as usize {
            return Ok(None);
        }
        for period in COMMON_MULTIPLES.map(|multiple| (multiple * likely) as u64) {
            let Self { subject, stepper, arena, cells, .. } = self;
            if let Some(stretch) = Stretch::find(cells, period, stepper, arena, subject.meter).await
            {
                let populations = self.run(2 * period).await?.0;
                return Ok(Some(self.proved().of_stretch(&stretch, &populations)));
            }
        }
        Ok(None)
    }

    /// Gives a verdict if no two parts will ever meet, or leaps if they will meet only much later. The
    /// arrangement is that of the `next` period.
    async fn judge(
        &mut self,
        next: &Partition,
        arrangement: &Arrangement<'_>,
    ) -> Result<Option<Verdict>, Error> {
        let period = next.period as u64;
        if arrangement.moves_as_one() {
            return Ok(Some(Verdict::Recurs));
        }
        match arrangement.periods_until_meeting(self.subject.meter).await {
            None => {
                let populations = self.run(2 * period).await?.0;
                Ok(Some(self.proved().of_arrangement(arrangement, &populations)))
            }
            Some(periods @ LEAST_LEAP..) => self.leap(next, periods).await.map(|()| None),
            Some(_) => Ok(None),
        }
    }

    /// Moves the objects on by up to so many periods, in which none of them meet.
    async fn leap(&mut self, next: &Partition, periods: u64) -> Result<(), Error> {
        let (now, period) = (self.populations.len(), next.period as u64);
        let then = grouped(self.subject.generation(now) + BigUint::from(periods) * period);
        *self.seen = Some(format!(
            "only objects, of which two come near each other at about generation {then}"
        ));
        let periods = periods.min(self.subject.limit.saturating_sub(now).div_ceil(period));
        let populations = self.run(period).await?.0;
        self.populations.leap(populations, periods);
        self.next_attempt = 0;
        self.cells.clear();
        for part in &next.parts {
            let way = part.shift.unwrap_or_default() * periods as i64;
            self.cells.extend(part.start.iter().map(|&cell| cell + way));
        }
        self.cells.sort_unstable();
        Ok(())
    }
}

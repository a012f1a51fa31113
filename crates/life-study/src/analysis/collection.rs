//! Many oscillators and ships side by side. Their common period may be far too long to run, so each is timed alone.
//!
//! The cells that are still *open* are traced for a window of generations, and fall into groups that keep apart.
//! A group that returns to its shape becomes a *member*, and is set aside. The window then doubles, so a long
//! period costs only the cells that have it. A member is opened again if the others come near it.

use std::collections::BTreeMap;

use grid::{Point, Rect};
use life_engine::{Arena, Trace, Work};
use num_bigint::BigUint;
use num_integer::Integer;
use rustc_hash::FxHashSet;

use super::meter::Meter;
use super::parts::{Partition, TimedBox};
use super::paths::Extent;
use super::primes::prime_factors;
use super::runs;
use crate::objects::{Envelope, ListStepper, Reach, last_cell, shift};

const FIRST_WINDOW: u64 = 32;
const LAST_WINDOW: u64 = 1 << 24;
/// If members are opened so many times for one window, all are. A loop meets its reflectors only one by one.
const MAX_RETRIES: u32 = 2;
/// Any ash has periods up to this one, so they are no sign of a collection.
const COMMON_PERIOD: u64 = 6;
/// After it has found a longer period, the search may go on to so many times its work.
const PATIENCE_FACTOR: Work = 4;
/// A spark belongs to a ship that comes this near.
const SPARK_REACH: i64 = 12;
/// The work to load a group into the arena, and the work for each trace of a window.
const GROUP_WORK: Work = 2000;
const TRACE_WORK: Work = 100;

/// Oscillators and ships that never meet.
pub struct Collection {
    pub members: Vec<Member>,
}

/// Cells that return to their shape.
pub struct Member {
    /// They are of an even generation.
    pub cells: Vec<Point>,
    /// The least even period, and how far they move in it.
    pub even_period: u64,
    pub shift: Point,
    /// The least period.
    pub period: u64,
    /// The envelope, if it is an oscillator.
    traces: Vec<Trace>,
}

/// The search for a collection.
pub struct Search<'a> {
    pub stepper: &'a ListStepper,
    pub arena: &'a mut Arena,
    pub meter: &'a Meter,
    pub max_bytes: u64,
    /// It gives up after so much work, unless it keeps finding longer periods.
    pub patience: Work,
    /// A box around the oscillators. A ship in there may be a part of one, such as a glider in a loop.
    pub home: Rect,
}

impl Search<'_> {
    /// The cells of an even generation as a collection, if they are one.
    pub async fn find(mut self, cells: &[Point]) -> Option<Collection> {
        let (mut open, mut members) = (cells.to_vec(), Vec::<Member>::new());
        let (mut window, mut retries, mut longest, mut work) = (FIRST_WINDOW, 0, COMMON_PERIOD, 0);
        while !open.is_empty() {
            if window > LAST_WINDOW || work > self.patience {
                return None;
            }
            let mut envelope = Envelope::default();
            self.arena.load(&open, false);
            envelope.trace(self.arena, window, Reach::INFLUENCE, self.max_bytes).ok()?;
            let traces =
                envelope.traces.len() + members.iter().map(|it| it.traces.len()).sum::<usize>();
            work += self.spend(1, TRACE_WORK * traces as u64).await;

            let count = open.len();
            let is_touched = |member: &mut Member| come_near(&member.traces, &envelope.traces);
            open.extend(members.extract_if(.., is_touched).flat_map(|member| member.cells));
            if open.len() > count {
                retries += 1;
                if retries == MAX_RETRIES {
                    open.extend(members.drain(..).flat_map(|member| member.cells));
                }
            } else {
                for (cells, traces) in groups(std::mem::take(&mut open), envelope) {
                    let member = self.member(&cells, traces, window);
                    work += self.spend(3, GROUP_WORK).await;
                    match member {
                        Some(member) => {
                            if member.even_period > longest {
                                longest = member.even_period;
                                self.patience = self.patience.max(PATIENCE_FACTOR * work);
                            }
                            members.push(member);
                        }
                        None if work > self.patience => return None,
                        None => open.extend(cells),
                    }
                }
                (window, retries) = (2 * window, 0);
            }
            open.sort_unstable();
        }
        self.ships_miss_all(&members).await?.then_some(Collection { members })
    }

    /// Counts the arena's steps so many times over, and some `more` work. Returns the sum.
    async fn spend(&self, times: u64, more: Work) -> Work {
        let work = times * Arena::STEP_WORK * self.arena.steps() + more;
        self.meter.spend(work).await;
        work
    }

    /// A group as a member, if it returns within the window whose `traces` these are.
    fn member(&mut self, cells: &[Point], mut traces: Vec<Trace>, window: u64) -> Option<Member> {
        let Self { stepper, arena, home, .. } = self;
        arena.load(cells, false);
        let (even_period, moved) = (2..=window).step_by(2).find_map(|time| {
            arena.advance(2);
            let has_its_size = arena.population() == cells.len() as u64;
            Some((time, has_its_size.then(|| shift(cells, &arena.cells()))??))
        })?;
        if moved == Point::ORIGIN {
            *home = home.union(bounds(&traces)?);
        } else if home.contains(cells[0]) {
            return None;
        } else {
            traces.clear();
        }
        let half = even_period / 2;
        let is_odd = stepper.phases() == 1
            && half % 2 == 1
            && shift(cells, &runs::after(cells, half, stepper, arena)).is_some();
        let period = if is_odd { half } else { even_period };
        Some(Member { cells: cells.to_vec(), even_period, shift: moved, period, traces })
    }

    /// Whether the path of each ship is clear of all other members for ever.
    async fn ships_miss_all(&mut self, members: &[Member]) -> Option<bool> {
        let mut paths = Vec::new();
        for member in members {
            let (period, shift) = (member.even_period as usize, member.shift);
            let extent = if let Some(bounds) = bounds(&member.traces) {
                Extent::around(&[TimedBox { times: [0; 2], bounds }], shift, period)
            } else {
                let flight = Partition::follow(
                    &member.cells,
                    [period, 2],
                    self.arena,
                    self.max_bytes,
                    self.meter,
                );
                let parts = flight.await.ok()?.parts;
                parts.iter().map(|part| Extent::of(part, shift, period)).reduce(Extent::union)?
            };
            paths.push((extent, shift, member.even_period));
        }
        paths.sort_by_key(|&(_, shift, _)| shift == Point::ORIGIN);
        let ships = paths.iter().take_while(|&&(_, shift, _)| shift != Point::ORIGIN);
        for (index, &(ours, our_shift, our_period)) in ships.enumerate() {
            for &(theirs, their_shift, their_period) in &paths[index + 1..] {
                let gain = our_shift * their_period as i64 - their_shift * our_period as i64;
                if !ours.repeated(their_period).misses(theirs.repeated(our_period), gain, &[gain]) {
                    return Some(false);
                }
            }
            self.meter.spend(TRACE_WORK * paths.len() as u64).await;
        }
        Some(true)
    }
}

/// The index of the trace that holds a cell.
fn trace_of(cell: Point, traces: &[Trace]) -> usize {
    traces.partition_point(|trace| last_cell(trace) < cell)
}

/// A ship may start with a spark that is out of its reach, and dies alone. So each group of the envelope of these
/// cells that has died joins the nearest that has not.
fn adopt_sparks(cells: &[Point], Envelope { traces, groups }: &mut Envelope) {
    let alive = (0..traces.len()).filter(|&index| traces[index].live != 0);
    let living: FxHashSet<usize> = alive.map(|index| groups.find(index)).collect();
    let (lasting, sparks): (Vec<Point>, Vec<Point>) =
        cells.iter().partition(|&&cell| living.contains(&groups.find(trace_of(cell, traces))));
    for spark in sparks {
        let near = (-SPARK_REACH..=SPARK_REACH).flat_map(|down| {
            let index = |right| lasting.partition_point(|&it| it < spark + Point::new(right, down));
            &lasting[index(-SPARK_REACH)..index(SPARK_REACH + 1)]
        });
        let distance = |cell: &&Point| (cell.x - spark.x).pow(2) + (cell.y - spark.y).pow(2);
        if let Some(&nearest) = near.min_by_key(distance) {
            groups.join(trace_of(spark, traces), trace_of(nearest, traces));
        }
    }
}

/// The cells and the traces in each group of the envelope that grew from these cells.
fn groups(
    cells: Vec<Point>,
    mut envelope: Envelope,
) -> impl Iterator<Item = (Vec<Point>, Vec<Trace>)> {
    adopt_sparks(&cells, &mut envelope);
    let mut groups = BTreeMap::<usize, (Vec<Point>, Vec<Trace>)>::new();
    for cell in cells {
        groups
            .entry(envelope.groups.find(trace_of(cell, &envelope.traces)))
            .or_default()
            .0
            .push(cell);
    }
    for (index, &trace) in envelope.traces.iter().enumerate() {
        groups.entry(envelope.groups.find(index)).or_default().1.push(trace);
    }
    groups.into_values()
}

fn bounds(traces: &[Trace]) -> Option<Rect> {
    traces.iter().map(|trace| Rect::new(trace.start, trace.length.into(), 1)).reduce(Rect::union)
}

/// Whether a cell of one envelope is within two of a cell of the other.
fn come_near(ours: &[Trace], theirs: &[Trace]) -> bool {
    let is_near = |trace: &Trace, down: i64| {
        let first = theirs.partition_point(|it| last_cell(it) < trace.start + Point::new(-2, down));
        theirs.get(first).is_some_and(|it| it.start <= last_cell(trace) + Point::new(2, down))
    };
    ours.iter().any(|trace| (-2..=2).any(|down| is_near(trace, down)))
}

impl Collection {
    /// The generations after which every member has its shape again.
    pub fn period(&self) -> BigUint {
        self.members.iter().fold(1u8.into(), |common, member| common.lcm(&member.period.into()))
    }

    /// Whether all members have the same velocity.
    pub fn moves_as_one(&self) -> bool {
        self.members.windows(2).all(|pair| {
            pair[0].shift * pair[1].even_period as i64 == pair[1].shift * pair[0].even_period as i64
        })
    }

    /// The population of all members together.
    pub fn population(&self, stepper: &ListStepper, arena: &mut Arena) -> Population {
        let mut cycles = BTreeMap::<u64, Vec<u64>>::new();
        for Member { cells, even_period, .. } in &self.members {
            let own = runs::populations(cells, *even_period as usize, stepper, arena);
            let sums = cycles.entry(*even_period).or_insert_with(|| vec![0; own.len()]);
            sums.iter_mut().zip(own).for_each(|(sum, population)| *sum += population);
        }
        Population(cycles.into_values().collect())
    }
}

/// A population that is the sum of some cycles.
pub struct Population(Vec<Vec<u64>>);

impl Population {
    /// Its value so many generations after the members' cells, or before them.
    pub fn at(&self, time: i128) -> u64 {
        self.0.iter().map(|cycle| cycle[time.rem_euclid(cycle.len() as i128) as usize]).sum()
    }

    /// The order of a linear recurrence that it follows. So many values decide all others.
    pub fn order(&self) -> usize {
        self.0.iter().map(Vec::len).sum()
    }

    /// Its least period, given a `multiple` of that whose prime factors are those of the cycles.
    pub fn period(&self, multiple: u64) -> u64 {
        let repeats = |after: u64| {
            (0..self.order() as i128).all(|time| self.at(time) == self.at(time + i128::from(after)))
        };
        let mut period = multiple;
        for factor in self.0.iter().flat_map(|cycle| prime_factors(cycle.len() as u64)) {
            while period.is_multiple_of(factor) && repeats(period / factor) {
                period /= factor;
            }
        }
        period
    }
}

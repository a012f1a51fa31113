//! Runs a pattern until it is known what becomes of it.
//!
//! Each generation leaves a fingerprint of its cells, taken from their own corner so that a ship's
//! matches wherever it is. A fingerprint proves nothing. When one comes up again, the pattern is run
//! afresh to each earlier generation that had it, and the cells themselves are compared. If no cells
//! recur by the limit, the populations are searched for a period instead.

mod fate;
mod settling;

use std::collections::{BTreeSet, VecDeque};

use grid::Work;
use life_engine::{Settings, Universe};
use life_pattern::{Cells, Error, Pattern, Position, living};
use num_bigint::BigUint;

pub use fate::Fate;

/// The memory for each generation's fingerprint, and for a population of up to 64 bits.
const GENERATION_BYTES: u64 = 100;

/// The search for a pattern's [`Fate`].
#[derive(Debug)]
pub struct Analysis {
    start: Pattern,
    settings: Settings,
    limit: u64,
    /// 2 if the background flashes, since the same cells then mean the same only after an even time.
    phases: u64,
    universe: Universe,
    fingerprint: fn(&Cells, &Position) -> u64,
    /// The population of each generation so far.
    populations: Vec<BigUint>,
    /// Each generation's fingerprint, with its time from the start.
    seen: BTreeSet<(u64, u64)>,
    /// The memory that those two take.
    bytes: u64,
    rerun: Option<Rerun>,
}

/// A second run, to the earlier generations that had the present one's fingerprint.
#[derive(Debug)]
struct Rerun {
    universe: Universe,
    /// The times that it has still to visit, in order. There is at least one.
    times: VecDeque<u64>,
}

impl Analysis {
    /// A search of at most `max_generations`. In a History or a Super rule it is about the living
    /// cells, since a ship would leave a trail that never recurs.
    ///
    /// # Errors
    /// As for [`Universe::new`].
    pub fn new(pattern: Pattern, settings: Settings, max_generations: u64) -> Result<Self, Error> {
        let pattern = pattern.without_marks().unwrap_or(pattern);
        let phases = if pattern.rule.compile().alternates { 2 } else { 1 };
        let universe = Universe::new(pattern, settings)?;
        Ok(Self {
            phases,
            start: universe.pattern(),
            settings,
            limit: max_generations,
            universe,
            fingerprint: Cells::fingerprint,
            populations: Vec::new(),
            seen: BTreeSet::new(),
            bytes: 0,
            rerun: None,
        })
    }

    /// How many generations have been looked at.
    pub fn generations(&self) -> u64 {
        self.populations.len().saturating_sub(1) as u64
    }

    /// Searches for about `budget`, and returns the fate once it is known.
    ///
    /// # Errors
    /// If the pattern, or the record of its generations, outgrows the memory.
    pub fn advance(&mut self, budget: Work) -> Result<Option<Fate>, Error> {
        let mut work = 0;
        while work <= budget {
            let next = self.populations.len() as u64;
            if next > self.limit && self.rerun.is_none() {
                let unknown = Fate::Unknown { generations: self.limit };
                return Ok(Some(self.settling().unwrap_or(unknown)));
            }
            let (time, universe) = match &mut self.rerun {
                Some(Rerun { universe, times }) => (times[0], universe),
                None => (next, &mut self.universe),
            };
            let before = universe.work();
            let arrived = universe.advance_to(&(&self.start.generation + time), budget - work)?;
            work += universe.work() - before;
            if arrived {
                let cells = living(&universe.cells(), self.start.rule);
                work += 1000 + cells.bytes();
                let fate = if self.rerun.is_some() {
                    self.compare(time, &cells)
                } else {
                    self.record(time, &cells)?
                };
                if fate.is_some() {
                    return Ok(fate);
                }
            }
        }
        Ok(None)
    }

    fn record(&mut self, time: u64, cells: &Cells) -> Result<Option<Fate>, Error> {
        if cells.is_empty() {
            return Ok(Some(Fate::Dies { start: &self.start.generation + time }));
        }
        if self.bytes > self.settings.max_memory {
            return Err(Error::Memory(self.settings.max_memory));
        }
        let population = cells.population();
        self.bytes += GENERATION_BYTES + population.bits() / 64 * 8;
        self.populations.push(population);

        let fingerprint = (self.fingerprint)(cells, &self.anchor(cells));
        let earlier = self.seen.range((fingerprint, 0)..(fingerprint, time));
        let is_in_phase = |earlier: &u64| (time - earlier).is_multiple_of(self.phases);
        let times: VecDeque<u64> = earlier.map(|&(_, time)| time).filter(is_in_phase).collect();
        self.seen.insert((fingerprint, time));
        if !times.is_empty() {
            let universe = Universe::new(self.start.clone(), self.settings)?;
            self.rerun = Some(Rerun { universe, times });
        }
        Ok(None)
    }

    /// Compares the `earlier` cells, those of `time`, with the present ones.
    fn compare(&mut self, time: u64, earlier: &Cells) -> Option<Fate> {
        let now = living(&self.universe.cells(), self.start.rule);
        let moved = &self.anchor(&now) - &self.anchor(earlier);
        // Among triangles, a step to a neighbour turns the lattice upside down.
        let is_triangular = self.start.rule.range().is_some_and(life_rule::Range::is_triangular);
        let step = moved.to_point().filter(|step| !is_triangular || (step.x + step.y) % 2 == 0);
        let Some(step) = step.filter(|_| earlier.moved(&moved) == now) else {
            self.rerun.as_mut()?.times.pop_front();
            self.rerun.take_if(|rerun| rerun.times.is_empty());
            return None;
        };
        let (start, period) = (&self.start.generation + time, self.generations() - time);
        Some(Fate::Recurs { start, period, dx: step.x, dy: step.y })
    }

    /// A finite world never merely settles: its cells must recur in the end.
    fn settling(&self) -> Option<Fate> {
        let (held, period) = settling::periodic_tail(&self.populations)?;
        let (held, period) = (held as u64, period as u64);
        let start = &self.start.generation + (self.generations() - held);
        self.start.world.rect().is_none().then_some(Fate::Settles { start, period, held })
    }

    /// The point that moves with the cells along each axis on which their world is endless. If there
    /// are marks still, then some are walls, and those do not move.
    fn anchor(&self, cells: &Cells) -> Position {
        let Pattern { world, rule, .. } = &self.start;
        let bounds = cells.bounds().filter(|_| rule.unmarked().is_none());
        let Position { x, y } = bounds.unwrap_or_default().corner;
        Position {
            x: world.width().map_or(x, |_| 0.into()),
            y: world.height().map_or(y, |_| 0.into()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_fate_is_right_even_if_all_fingerprints_collide() {
        for (cells, expected) in [
            ("bo$2bo$3o!", "spaceship, period 4, c/4 diagonal"),
            ("3o$bo!", "oscillator, period 2, from generation 9"),
            ("10o!", "oscillator, period 15, from generation 2"),
        ] {
            let mut analysis =
                Analysis::new(cells.parse().unwrap(), Settings::default(), 99).unwrap();
            analysis.fingerprint = |_, _| 0;
            assert_eq!(analysis.advance(Work::MAX).unwrap().unwrap().to_string(), expected);
        }
    }
}

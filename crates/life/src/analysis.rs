//! What becomes of a pattern.
//!
//! Each generation leaves a fingerprint of its cells, taken from their own corner so that a ship's
//! matches wherever it is. When one comes up again, the earlier generation is run afresh and the
//! cells themselves are compared. If none does by the limit, the populations are searched for a
//! period instead.

use std::fmt;

use num_bigint::BigUint;
use num_integer::Integer;
use rustc_hash::FxHashMap;
use text::{grouped, plural};

use crate::cells::Position;
use crate::{Cells, Error, Pattern, Settings, Universe, World};

/// A population counts as settled once it has repeated for this many periods, this many
/// generations, and a tenth of the run.
const LEAST_PERIODS: usize = 5;
const LEAST_GENERATIONS: usize = 200;
/// The memory for each generation's fingerprint and population.
const GENERATION_BYTES: u64 = 100;

/// What becomes of a pattern. Generations are numbered as in the pattern's file.
///
/// It prints in the field's words, such as "spaceship, period 4, c/4 diagonal".
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Fate {
    /// Nothing lives from `start` on.
    Dies {
        /// The first empty generation.
        start: BigUint,
    },
    /// The same cells recur: a still life, an oscillator or a spaceship.
    Recurs {
        /// The first generation that recurs.
        start: BigUint,
        /// The least number of generations until it does.
        period: u64,
        /// How far right it has moved by then.
        dx: i64,
        /// How far down.
        dy: i64,
    },
    /// Only the population repeats, as when gliders escape. This is evidence, and not proof.
    Settles {
        /// The first generation of the repeating stretch.
        start: BigUint,
        /// The population's period.
        period: u64,
        /// For how many generations it held.
        held: u64,
    },
    /// None of these within the limit.
    Unknown {
        /// How many generations were run.
        generations: u64,
    },
}

impl Fate {
    /// `dies`, `still life`, `oscillator`, `spaceship`, `settles` or `unknown`.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Dies { .. } => "dies",
            Self::Recurs { period: 1, dx: 0, dy: 0, .. } => "still life",
            Self::Recurs { dx: 0, dy: 0, .. } => "oscillator",
            Self::Recurs { .. } => "spaceship",
            Self::Settles { .. } => "settles",
            Self::Unknown { .. } => "unknown",
        }
    }
}

impl fmt::Display for Fate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.kind())?;
        match self {
            Self::Dies { start } => write!(f, " at generation {}", grouped(start)),
            Self::Recurs { start, period, dx, dy } => {
                if self.kind() != "still life" {
                    write!(f, ", period {}", grouped(period))?;
                }
                if (*dx, *dy) != (0, 0) {
                    write!(f, ", {}", speed(dx.unsigned_abs(), dy.unsigned_abs(), *period))?;
                }
                if *start != BigUint::ZERO {
                    write!(f, ", from generation {}", grouped(start))?;
                }
                Ok(())
            }
            Self::Settles { start, period, held } => {
                let (period, held) = (grouped(period), plural(held, "generation"));
                write!(f, " at generation {}: ", grouped(start))?;
                write!(f, "its population had period {period} for the {held} that followed")
            }
            Self::Unknown { generations } => {
                write!(f, ": nothing repeats within {}", plural(generations, "generation"))
            }
        }
    }
}

/// A ship's speed, as a fraction of the speed of light.
fn speed(dx: u64, dy: u64, period: u64) -> String {
    let common = dx.gcd(&dy).gcd(&period);
    let (far, near, period) = (dx.max(dy) / common, dx.min(dy) / common, period / common);
    let over = if period == 1 { String::new() } else { format!("/{period}") };
    let cells = if far == 1 { String::new() } else { far.to_string() };
    match near {
        0 => format!("{cells}c{over} orthogonal"),
        _ if near == far => format!("{cells}c{over} diagonal"),
        _ => format!("({far},{near})c{over} oblique"),
    }
}

/// The search for a pattern's [`Fate`].
#[derive(Debug)]
pub struct Analysis {
    start: Pattern,
    settings: Settings,
    limit: u64,
    universe: Universe,
    /// The population of each generation so far, or its low bits.
    populations: Vec<u64>,
    /// When each fingerprint was last seen, counted from the start.
    seen: FxHashMap<u64, u64>,
    /// An earlier generation with the present one's fingerprint, and the run that is going there.
    suspect: Option<(u64, Universe)>,
}

impl Analysis {
    /// A search of at most `max_generations`.
    ///
    /// # Errors
    /// As for [`Universe::new`].
    pub fn new(pattern: Pattern, settings: Settings, max_generations: u64) -> Result<Self, Error> {
        let universe = Universe::new(pattern, settings)?;
        let (start, limit) = (universe.pattern(), max_generations);
        let (populations, seen) = Default::default();
        Ok(Self { start, settings, limit, universe, populations, seen, suspect: None })
    }

    /// How many generations have been looked at.
    pub fn generations(&self) -> u64 {
        self.populations.len().saturating_sub(1) as u64
    }

    /// Searches for about `budget`, and returns the fate once it is known.
    ///
    /// # Errors
    /// If the pattern, or the record of its generations, outgrows the memory.
    pub fn advance(&mut self, budget: u64) -> Result<Option<Fate>, Error> {
        let mut work = 0;
        while work <= budget {
            let next = self.populations.len() as u64;
            if next > self.limit && self.suspect.is_none() {
                let unknown = Fate::Unknown { generations: self.limit };
                return Ok(Some(self.settling().unwrap_or(unknown)));
            }
            let (time, universe) = match &mut self.suspect {
                Some((time, universe)) => (*time, universe),
                None => (next, &mut self.universe),
            };
            let before = universe.work();
            let arrived = universe.advance_to(&(&self.start.generation + time), budget - work)?;
            work += universe.work() - before;
            if arrived {
                let cells = universe.cells();
                work += 1000 + cells.tree().bytes();
                let fate = if self.suspect.is_some() {
                    self.confirm(time, &cells)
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
        if time > self.settings.max_memory / GENERATION_BYTES {
            return Err(Error::Memory(self.settings.max_memory));
        }
        self.populations.push(cells.population().iter_u64_digits().next().unwrap_or(0));
        let fingerprint = cells.fingerprint(&anchor(cells, &self.start.world));
        if let Some(earlier) = self.seen.insert(fingerprint, time) {
            self.suspect = Some((earlier, Universe::new(self.start.clone(), self.settings)?));
        }
        Ok(None)
    }

    /// Compares the `earlier` cells, those of `time`, with the present ones.
    fn confirm(&mut self, time: u64, earlier: &Cells) -> Option<Fate> {
        let now = self.universe.cells();
        let moved = &anchor(&now, &self.start.world) - &anchor(earlier, &self.start.world);
        let Some(step) = moved.to_point().filter(|_| earlier.moved(&moved) == now) else {
            self.suspect = None;
            return None;
        };
        let (start, period) = (&self.start.generation + time, self.generations() - time);
        Some(Fate::Recurs { start, period, dx: step.x, dy: step.y })
    }

    /// The longest repeating tail of the populations, if it is long enough. A finite world has no
    /// such fate: its cells must recur in the end.
    fn settling(&self) -> Option<Fate> {
        let backwards: Vec<u64> = self.populations.iter().rev().copied().collect();
        let least = LEAST_GENERATIONS.max(backwards.len() / 10);
        let mut tails = least_periods(&backwards).into_iter().enumerate();
        let (held, period) =
            tails.rfind(|&(held, period)| held >= least.max(LEAST_PERIODS * period))?;
        let (held, period) = (held as u64, period as u64);
        let start = &self.start.generation + (self.generations() - held);
        self.start.world.rect().is_none().then_some(Fate::Settles { start, period, held })
    }
}

/// The point that moves with the cells along each axis on which their world is endless.
fn anchor(cells: &Cells, world: &World) -> Position {
    let Position { x, y } = cells.bounds().unwrap_or_default().corner;
    Position { x: world.width().map_or(x, |_| 0.into()), y: world.height().map_or(y, |_| 0.into()) }
}

/// The least period of each prefix, from the prefix function of Knuth, Morris and Pratt.
fn least_periods(values: &[u64]) -> Vec<usize> {
    let mut borders = vec![0; values.len()];
    for end in 1..values.len() {
        let mut border = borders[end - 1];
        while border > 0 && values[border] != values[end] {
            border = borders[border - 1];
        }
        borders[end] = border + usize::from(values[border] == values[end]);
    }
    (1..).zip(borders).map(|(length, border)| length - border).collect()
}

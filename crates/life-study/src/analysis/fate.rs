//! What becomes of a pattern, and the words for it.

use std::fmt;

use grid::Point;
use num_bigint::BigUint;
use num_integer::Integer;
use text::{grouped, plural};

use super::ash::{Objects, direction, listed};
use super::facts::Facts;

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
    /// It is separate oscillators, whose common period is over 2^58.
    #[non_exhaustive]
    Oscillators {
        /// The first generation that recurs.
        start: BigUint,
        /// The least number of generations until it does.
        period: BigUint,
    },
    /// It is only objects that will never meet again, and some of them leave the others behind.
    Settles {
        /// The first generation from which the population repeats.
        start: BigUint,
        /// The population's period.
        period: u64,
        /// How many generations from `start` were run or leapt. The proof covers the rest.
        held: u64,
    },
    /// It makes the same objects again and again: a gun, a puffer, a rake, or several of those.
    #[non_exhaustive]
    Grows {
        /// The first generation from which the population gains the same in each period.
        start: BigUint,
        /// The generations until what makes them is as it was, and all beside it has its population again.
        period: u64,
        /// How far right that has moved by then. Of several `engines`, it is the first.
        dx: i64,
        /// How far down.
        dy: i64,
        /// The cells gained by then. If that depends on the phase, it is the least.
        growth: u64,
        /// What it has sent out or left behind by then. There is nothing here if that is in one piece, as a wick is.
        products: Vec<Objects>,
        /// How far each gun, puffer or reaction that makes or takes objects has moved by then, the largest
        /// first. Those of one velocity count as one.
        engines: Vec<Point>,
    },
    /// None of these within the limit.
    Unknown {
        /// How many generations were run.
        generations: u64,
    },
}

impl Fate {
    /// `dies`, `still life`, `oscillator`, `spaceship`, `settles`, `grows` or `unknown`.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Dies { .. } => "dies",
            Self::Recurs { period: 1, dx: 0, dy: 0, .. } => "still life",
            Self::Recurs { dx: 0, dy: 0, .. } | Self::Oscillators { .. } => "oscillator",
            Self::Recurs { .. } => "spaceship",
            Self::Settles { .. } => "settles",
            Self::Grows { .. } => "grows",
            Self::Unknown { .. } => "unknown",
        }
    }

    /// The speed of a spaceship or a puffer, such as `c/4 diagonal`.
    pub fn speed(&self) -> Option<String> {
        let (&Self::Recurs { period, dx, dy, .. } | &Self::Grows { period, dx, dy, .. }) = self
        else {
            return None;
        };
        ((dx, dy) != (0, 0)).then(|| speed(dx.unsigned_abs(), dy.unsigned_abs(), period))
    }

    /// The fate in one line, with the [lifespan](Facts::lifespan) of what settles.
    pub fn summary(&self, facts: &Facts) -> String {
        match (self, &facts.lifespan) {
            (Self::Settles { period, .. }, Some(lifespan)) => {
                let (lifespan, period) = (grouped(lifespan), grouped(period));
                format!("settles at generation {lifespan}, with a population of period {period}")
            }
            _ => self.to_string(),
        }
    }
}

impl fmt::Display for Fate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Grows { products, .. } if products.is_empty() => "grows in one piece",
            Self::Grows { engines, .. } if engines.len() > 1 => "grows",
            Self::Grows { dx: 0, dy: 0, .. } => "gun",
            Self::Grows { products, .. }
                if products.iter().all(|made| made.direction.is_some()) =>
            {
                "rake"
            }
            Self::Grows { .. } => "puffer",
            _ => self.kind(),
        })?;
        let from = |f: &mut fmt::Formatter<'_>, start: &BigUint| match start.bits() {
            0 => Ok(()),
            _ => write!(f, ", from generation {}", grouped(start)),
        };
        match self {
            Self::Dies { start } => write!(f, " at generation {}", grouped(start)),
            Self::Recurs { start, period, .. } => {
                if self.kind() != "still life" {
                    write!(f, ", period {}", grouped(period))?;
                }
                if let Some(speed) = self.speed() {
                    write!(f, ", {speed}")?;
                }
                from(f, start)
            }
            Self::Oscillators { start, period } => {
                write!(f, ", period {}", grouped(period))?;
                from(f, start)
            }
            Self::Settles { start, period, .. } => {
                let (start, period) = (grouped(start), grouped(period));
                write!(f, ", with a population of period {period} from generation {start}")
            }
            Self::Grows { start, period, growth, products, engines, .. } => {
                let motion = |&shift: &Point| {
                    let speed = speed(shift.x.unsigned_abs(), shift.y.unsigned_abs(), *period);
                    direction(shift).map_or("at rest".into(), |to| format!("{speed} to the {to}"))
                };
                let motions = engines.iter().map(motion).collect::<Vec<_>>().join(", ");
                let (made, count) = (listed(products), engines.len());
                write!(f, ", period {}, ", grouped(period))?;
                match engines[..] {
                    _ if products.is_empty() => {
                        write!(f, "{motions}, gaining {}", plural(growth, "cell"))
                    }
                    [Point::ORIGIN] => write!(f, "{made}"),
                    [_] => write!(f, "{motions}, leaving {made}"),
                    _ => write!(f, "with {count} engines ({motions}), gaining {made}"),
                }?;
                from(f, start)
            }
            Self::Unknown { generations } => {
                write!(f, ": nothing was proved within {}", plural(generations, "generation"))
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

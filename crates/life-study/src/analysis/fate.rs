//! What becomes of a pattern, and the words for it.

use std::fmt;

use num_bigint::BigUint;
use num_integer::Integer;
use text::{grouped, plural};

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

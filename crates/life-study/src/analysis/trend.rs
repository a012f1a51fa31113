//! What the population seems to do, judged from the generations that the searches looked at.

use std::collections::BTreeMap;
use std::fmt;

use num_bigint::BigUint;
use num_traits::ToPrimitive;
use serde::Serialize;

/// A sample is kept only if it is later than the one before by one part in so many of its time.
const SPACING: u64 = 64;
/// Nothing is said unless the samples that are compared begin at this time or later.
const LEAST_TIME: u64 = 8;
/// The share by which the gain up to a sample may differ from that of a smooth curve.
const TOLERANCE: f64 = 0.15;

/// What the population of a pattern was seen to do. It is no proof: the pattern may do anything later on.
///
/// It prints as words that follow "the population seems to".
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Apparent {
    /// It has stopped rising.
    Bounded,
    /// It rises in proportion to the time, as with a gun.
    Linear,
    /// It rises with the square of the time, as with a breeder or an explosion.
    Quadratic,
    /// It rises in some other way.
    Irregular,
}

impl fmt::Display for Apparent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Bounded => "stay bounded",
            Self::Linear => "grow linearly",
            Self::Quadratic => "grow quadratically, as a breeder's or an explosion's does",
            Self::Irregular => "change irregularly",
        })
    }
}

/// Populations by their time.
#[derive(Debug, Default)]
pub struct Trend {
    samples: BTreeMap<u64, f64>,
    /// The latest time, and its population.
    pub latest: (u64, BigUint),
}

impl Trend {
    pub fn add(&mut self, time: u64, population: BigUint) {
        if self.samples.range(time - time / SPACING..=time).next().is_none() {
            self.samples.insert(time, population.to_f64().unwrap_or(f64::MAX));
        }
        if time >= self.latest.0 {
            self.latest = (time, population);
        }
    }

    /// Compares the later half of the time, or more, with a stretch before it that spans a factor of four.
    pub fn apparent(&self) -> Option<Apparent> {
        let last_by = |time: u64| self.samples.range(..=time).next_back();
        let (&end, &last) = self.samples.last_key_value()?;
        let (&middle, _) = last_by(end / 2)?;
        let (&start, &first) = last_by(middle / 4).filter(|(time, _)| **time >= LEAST_TIME)?;

        let earlier = || self.samples.range(start..=middle).map(|(_, &population)| population);
        let (low, high) = (earlier().fold(first, f64::min), earlier().fold(first, f64::max));
        // Later samples of a bounded population may pass the earlier ones a little, by chance.
        let ceiling = high + (high - low) / 4.0;
        if self.samples.range(middle..).all(|(_, &population)| population <= ceiling) {
            return Some(Apparent::Bounded);
        }
        let fits = |power: i32| {
            let curve = |time: u64| (time as f64).powi(power) - (start as f64).powi(power);
            self.samples.range(middle..).all(|(&time, &population)| {
                let expected = (last - first) * curve(time) / curve(end);
                (population - first - expected).abs() <= TOLERANCE * expected
            })
        };
        let laws = [(1, Apparent::Linear), (2, Apparent::Quadratic)];
        Some(
            laws.into_iter().find(|&(power, _)| fits(power)).map_or(Apparent::Irregular, |it| it.1),
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_law_is_told_from_close_samples_and_from_far_ones() {
        type Law = fn(u64) -> u64;
        let laws: [(Law, _); 5] = [
            (|time| 500 + time % 37, Apparent::Bounded),
            (|time| 25_000 + time / 3 + time % 11, Apparent::Linear),
            (|time| 4000 + time + time * time / 400, Apparent::Quadratic),
            (|time| time * time.isqrt(), Apparent::Irregular),
            (|time| 100 * time.isqrt(), Apparent::Irregular),
        ];
        let close: Vec<u64> = (1..100_000).collect();
        let far: Vec<u64> =
            (1..6).flat_map(|leap| (0..40).map(move |at| (16 + at) << (5 * leap))).collect();
        for (law, expected) in laws {
            for times in [&close, &far] {
                let mut trend = Trend::default();
                for &time in times {
                    trend.add(time, law(time).into());
                }
                assert_eq!(trend.apparent(), Some(expected), "{}", times.len());
            }
        }
    }
}

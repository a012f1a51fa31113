//! Finds a period in the last populations of a run.

use num_bigint::BigUint;

/// A population counts as settled once it has repeated for this many periods, this many
/// generations, and a tenth of the run.
const LEAST_PERIODS: usize = 5;
const LEAST_GENERATIONS: usize = 200;

/// The generations in the longest periodic tail of the populations, and its period, if that tail is
/// long enough.
pub fn periodic_tail(populations: &[BigUint]) -> Option<(usize, usize)> {
    let backwards: Vec<&BigUint> = populations.iter().rev().collect();
    let least = LEAST_GENERATIONS.max(backwards.len() / 10);
    let mut tails = least_periods(&backwards).into_iter().enumerate();
    tails.rfind(|&(held, period)| held >= least.max(LEAST_PERIODS * period))
}

/// The least period of each prefix, from the prefix function of Knuth, Morris and Pratt.
fn least_periods(values: &[&BigUint]) -> Vec<usize> {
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

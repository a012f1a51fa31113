//! Numbers of any size, shortened for display.

use std::fmt::Display;

use num_bigint::BigUint;
use num_traits::ToPrimitive;

/// A whole number for a status line: "1,200", or past 15 digits its first three, as "1.26e30".
pub fn brief(number: impl Display) -> String {
    let digits = number.to_string();
    let (sign, size) = digits.split_at(digits.starts_with('-').into());
    match size.len() {
        ..=15 => text::grouped(digits),
        length => format!("{sign}{}.{}e{}", &size[..1], &size[1..3], length - 1),
    }
}

/// The nearest finite float.
pub fn approximate(number: &BigUint) -> f64 {
    number.to_f64().unwrap_or(f64::MAX).min(f64::MAX)
}

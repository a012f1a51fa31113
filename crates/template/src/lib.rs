//! A puzzle that sums its numbers, until it is given rules of its own.
//!
//! ```
//! let numbers = template::parse(template::EXAMPLE)?;
//! assert_eq!(template::part1(&numbers), 23);
//! assert_eq!(template::part2(&numbers), 9);
//! # Ok::<(), template::InputError>(())
//! ```

pub use text::Error as InputError;
use text::{Source, whole_number};

/// The puzzle's own example.
pub const EXAMPLE: &str = include_str!("example.txt");

/// Reads whole numbers, separated by commas, blanks or lines.
///
/// # Errors
/// If the text holds anything else.
pub fn parse(text: &str) -> Result<Vec<i64>, InputError> {
    let source = Source::new(text)?;
    let words = source.lines().flat_map(|line| line.split([',', ' ', '\t']));
    let number = |word| whole_number(word).ok_or_else(|| source.expected("a whole number", word));
    words.filter(|word| !word.is_empty()).map(number).collect()
}

/// The sum of the numbers.
pub fn part1(numbers: &[i64]) -> i128 {
    numbers.iter().copied().map(i128::from).sum()
}

/// The greatest number, or 0 if there is none.
pub fn part2(numbers: &[i64]) -> i128 {
    numbers.iter().copied().max().unwrap_or(0).into()
}

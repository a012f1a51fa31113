//! Birth and survival rules.

use std::fmt;
use std::str::FromStr;

use text::{Error, quoted};

use crate::compiled::{Compiled, Counts};

/// How many live neighbours bring a cell to life, and how many keep it so.
///
/// It reads every spelling that Golly does (`B36/S23`, `b36s23`, `23/36`, `Life`), and prints as
/// `B36/S23`. Rules with B0, in which empty space comes alive, are refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rule(Counts);

/// Reads the name of a bounded grid, which may follow a rule after a colon.
///
/// This crate knows no worlds. The crate that does implements this for [`Rule`], once, and so the
/// compiler infers `W` for every caller of [`Rule::parse_with_world`].
pub trait GridSuffix<W> {
    /// The world that `suffix` names.
    ///
    /// # Errors
    /// If it names none.
    fn world(suffix: &str) -> Result<W, Error>;
}

impl Rule {
    /// Conway's rule, B3/S23.
    pub const LIFE: Self = Self(Counts { birth: 1 << 3, survival: 1 << 2 | 1 << 3 });

    /// Whether a cell with this many live neighbours lives in the next generation.
    pub fn next(self, alive: bool, neighbours: u32) -> bool {
        self.0.next(alive, neighbours)
    }

    /// The form that an engine runs.
    #[doc(hidden)]
    pub fn compile(self) -> Compiled {
        if self == Self::LIFE { Compiled::Life } else { Compiled::Totalistic(self.0) }
    }

    /// Reads a rule that may name a bounded grid too, as `B3/S23:T30,20` does.
    ///
    /// # Errors
    /// If the rule is of another family, or the grid is malformed.
    pub fn parse_with_world<W>(text: &str) -> Result<(Self, Option<W>), Error>
    where
        Self: GridSuffix<W>,
    {
        match text.split_once(':') {
            Some((rule, suffix)) => Ok((rule.parse()?, Some(Self::world(suffix)?))),
            None => Ok((text.parse()?, None)),
        }
    }

    /// Reads a rule in lower case and without spaces.
    fn parse(text: &str) -> Option<Self> {
        if matches!(text, "life" | "lifehistory") {
            return Some(Self::LIFE);
        }
        let (first, second) = match text.split_once('/') {
            Some(halves) => halves,
            None if text.starts_with('b') => text.split_at(text.find('s').unwrap_or(text.len())),
            None if text.starts_with('s') => text.split_at(text.find('b').unwrap_or(text.len())),
            None => return None,
        };
        let birth_first = first.starts_with('b') || second.starts_with('s');
        let (birth, survival) = if birth_first { (first, second) } else { (second, first) };
        Some(Self(Counts { birth: counts(birth, 'b')?, survival: counts(survival, 's')? }))
    }
}

fn counts(half: &str, letter: char) -> Option<u16> {
    let digits = half.strip_prefix(letter).unwrap_or(half);
    digits.chars().try_fold(0, |counts, digit| Some(counts | 1 << digit.to_digit(9)?))
}

/// What a rule that we cannot run seems to be.
fn family(text: &str) -> &'static str {
    let number_after = |letter: char| {
        text.strip_prefix(letter).is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
    };
    let before = |suffix: char| text.strip_suffix(suffix).and_then(Rule::parse).is_some();
    if text.matches('/').count() == 2 {
        "is a Generations rule"
    } else if before('h') {
        "is a hexagonal rule"
    } else if before('v') {
        "is a von Neumann rule"
    } else if number_after('r') {
        "is a Larger than Life rule"
    } else if number_after('w') {
        "is a one-dimensional rule"
    } else if Rule::parse(&text.replace('9', "")).is_some() {
        "counts nine neighbours, and a cell has eight"
    } else if number_after('b')
        && Rule::parse(&text.replace(|c| "-aceijknqrtwyz".contains(c), "")).is_some()
    {
        "is a non-totalistic rule"
    } else {
        "is of another family"
    }
}

impl Default for Rule {
    fn default() -> Self {
        Self::LIFE
    }
}

impl FromStr for Rule {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let plain = text.replace([' ', '\t'], "").to_ascii_lowercase();
        let cause = match Self::parse(&plain) {
            Some(rule) if !rule.next(false, 0) => return Ok(rule),
            Some(_) => "has B0, which brings empty space to life",
            None => family(&plain),
        };
        Err(Error::new(format!(
            "the rule {} {cause}; life runs birth and survival rules such as B3/S23",
            quoted(text)
        )))
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let digits = |alive| -> String {
            (0..=8)
                .filter(|&count| self.next(alive, count))
                .map(|count| count.to_string())
                .collect()
        };
        write!(f, "B{}/S{}", digits(false), digits(true))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_of_life() {
        let spellings = "B3/S23 b3s23 S23/B3 s23b3 23/3 B3/23 23/B3 3/S23 B33/S32 Life LifeHistory";
        for text in spellings.split(' ').chain(["B3 / S23"]) {
            assert_eq!(text.parse(), Ok(Rule::LIFE), "{text}");
        }
    }

    #[test]
    fn either_half_may_be_empty() {
        for (text, printed) in
            [("/2", "B2/S"), ("B3", "B3/S"), ("S23", "B/S23"), ("3/23", "B23/S3")]
        {
            assert_eq!(text.parse::<Rule>().unwrap().to_string(), printed);
        }
    }

    #[test]
    fn other_families_are_refused_by_name() {
        for (text, word) in [
            ("B0/S8", "B0"),
            ("/2/3", "Generations"),
            ("B2/S34H", "hexagonal"),
            ("B2/S1V", "von Neumann"),
            ("R5,C0,M1,S34..58,B34..45,NM", "Larger than Life"),
            ("W110", "one-dimensional"),
            ("B9/S23", "nine"),
            ("B2-a/S12", "non-totalistic"),
            ("WireWorld", "another family"),
            ("B3/B3", "another family"),
            ("3", "another family"),
            ("", "another family"),
        ] {
            let message = text.parse::<Rule>().unwrap_err().to_string();
            assert!(message.contains(text) && message.contains(word), "{message}");
        }
    }
}

//! A grid of energy levels, and how it is read.

use grid::Grid;
use text::{Error, Note, Source, grouped, has_word};

use crate::{Steps, engine};

/// The most octopuses that a grid may have.
pub const MAX_CELLS: u64 = 100_000_000;

/// A grid of at least one octopus, each with an energy level from 0 to 9.
#[derive(Clone, Debug)]
pub struct Cave {
    levels: Grid<u8>,
    note: Option<Note>,
}

/// Reads a rectangle of digits, packed or separated by spaces, tabs, commas or semicolons.
///
/// # Errors
/// If the text is anything else, or has over [`MAX_CELLS`] digits.
pub fn parse(text: &str) -> Result<Cave, Error> {
    let source = Source::new(text)?;
    let (levels, note) = source.digits(9).map_err(|error| match bingo_draws(&source) {
        Some(draws) => source.error(draws, "this looks like a bingo input, not a grid of digits"),
        None => error,
    })?;
    check_size(levels.width() as u64, levels.height() as u64)?;
    Ok(Cave { levels, note })
}

impl Cave {
    /// The levels before the first step.
    pub fn levels(&self) -> &Grid<u8> {
        &self.levels
    }

    /// What the reader noticed and passed over.
    pub fn notes(&self) -> &[Note] {
        self.note.as_slice()
    }

    /// Every step from the first on, without end.
    pub fn steps(&self) -> Steps {
        Steps::new(self.levels.clone())
    }

    /// How many steps of a grid of this size are about ten seconds' work.
    pub fn step_limit(&self) -> u64 {
        const TEN_SECONDS: u64 = 45_000_000_000;
        (TEN_SECONDS / engine::work_per_step(&self.levels)).max(100)
    }
}

pub(crate) fn check_size(width: u64, height: u64) -> Result<(), Error> {
    if width.saturating_mul(height) > MAX_CELLS {
        let limit = grouped(MAX_CELLS);
        return Err(Error::limit(format!("the grid is over the limit of {limit} cells")));
    }
    Ok(())
}

/// The first line, if it is a list of numbers and unlike the rows that follow, as bingo's draws are.
fn bingo_draws<'a>(source: &'a Source) -> Option<&'a str> {
    let numbers = |line: &'a str| line.split([' ', '\t', ',', ';']).filter(|word| !word.is_empty());
    let mut lines = source.lines().skip_while(|line| has_word(line));
    let (first, last) = (lines.next()?, lines.last()?);
    let has_commas = |line: &str| line.contains([',', ';']);
    let past_nine = numbers(first).filter(|number| number.len() > 1).count();
    let is_list = past_nine > 2 || (has_commas(first) && !has_commas(last));
    let unlike = numbers(first).count() != numbers(last).count() || !has_commas(last);
    (is_list && unlike && numbers(first).all(|word| word.parse::<u32>().is_ok())).then_some(first)
}

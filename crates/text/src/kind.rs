//! Which program an input is meant for, so that each can name the others' inputs.

use crate::{Error, Source, has_word};

/// The input of one of the programs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// A grid of levels.
    Octopus,
    /// Draws and boards.
    Bingo,
    /// A pattern.
    Life,
}

impl Source<'_> {
    /// The fault that a reader of its `own` kind found, or else, if the text looks like another
    /// program's input, a fault that says so.
    #[cold]
    pub fn or_other_kind(&self, own: Kind, error: Error) -> Error {
        let find = |kind| match kind {
            Kind::Octopus => self.octopus_grid(),
            Kind::Bingo => self.bingo_draws(),
            Kind::Life => self.life_pattern(),
        };
        let others =
            [Kind::Life, Kind::Bingo, Kind::Octopus].into_iter().filter(|&kind| kind != own);
        let mut others = others.filter(|_| error.kind() == crate::ErrorKind::Invalid);
        others.find_map(|kind| Some(self.meant_for(kind, find(kind)?))).unwrap_or(error)
    }

    /// The fault that the text from `part` on is the input of another program.
    pub fn meant_for(&self, kind: Kind, part: &str) -> Error {
        let (what, program) = match kind {
            Kind::Octopus => ("an octopus grid", "octopus"),
            Kind::Bingo => ("a bingo input", "bingo"),
            Kind::Life => ("a Life pattern", "life"),
        };
        self.error(part, format!("this looks like {what}: give it to `{program}`"))
    }

    /// The start, if this is a grid of digits with too many past 1 to be a matrix with a slip in it.
    fn octopus_grid(&self) -> Option<&str> {
        let (grid, _) = self.digits(9).ok()?;
        let past_one = grid.cells().iter().filter(|&&level| level > 1).count();
        let is_grid = grid.width() > 2 && grid.height() > 2 && 4 * past_one > grid.cells().len();
        self.lines().next().filter(|_| is_grid)
    }

    /// The first line, if it is a list of numbers and unlike the rows that follow.
    fn bingo_draws(&self) -> Option<&str> {
        fn numbers(line: &str) -> impl Iterator<Item = &str> {
            line.split([' ', '\t', ',', ';']).filter(|word| !word.is_empty())
        }
        let mut lines = self.lines().skip_while(|line| has_word(line));
        let (first, last) = (lines.next()?, lines.last()?);
        let has_commas = |line: &str| line.contains([',', ';']);
        let past_nine = numbers(first).filter(|number| number.len() > 1).count();
        let is_list = past_nine > 2 || (has_commas(first) && !has_commas(last));
        let unlike = numbers(first).count() != numbers(last).count() || !has_commas(last);
        let are_numbers = |line| numbers(line).all(|word| word.parse::<u32>().is_ok());
        (is_list && unlike && are_numbers(first) && are_numbers(last)).then_some(first)
    }

    /// A line that only a pattern has, if it stands above every line of numbers.
    fn life_pattern(&self) -> Option<&str> {
        let is_made_of = |line: &str, allowed: &str| line.chars().all(|c| allowed.contains(c));
        let is_telling = |line: &&str| {
            ["x =", "x=", "[M2]", "#Life", "#CXRLE", "xs", "xp", "xq"].iter().any(|start| {
                line.strip_prefix(start).is_some_and(|rest| {
                    !start.starts_with('x') || rest.trim_ascii_start().starts_with(char::is_numeric)
                })
            }) || line.contains(['$', '!'])
                && line.contains('o')
                && is_made_of(line, "0123456789bo$!")
                || line.contains(['O', '*']) && line.contains('.') && is_made_of(line, ".O* ")
        };
        self.lines().take_while(|line| !is_made_of(line, "0123456789,; \t")).find(is_telling)
    }
}

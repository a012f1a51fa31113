//! Finds the row or the board at fault, once the reader has met two that differ.

use text::{Error, Source, odd_one_out, plural};

use super::scan::{is_empty, words};

/// The text of the boards.
pub struct Boards<'a> {
    pub source: &'a Source<'a>,
    pub draws: &'a str,
    /// The offset at which the boards start.
    pub start: usize,
    /// How many empty lines stand between two rows of one board.
    pub spacing: usize,
}

impl<'a> Boards<'a> {
    /// Points at the first row whose length is not the usual one.
    #[cold]
    pub fn odd_row(&self) -> Error {
        let rows = self.rows_from(self.start).map(|row| (row, words(row).count()));
        let (row, found, usual) = odd_one_out(rows, None).expect("two rows differ");
        let cause = format!("this row has {}, but others have {usual}", plural(found, "number"));
        self.source.error(words(row).nth(usual).unwrap_or(&row[row.len()..]), cause)
    }

    /// Points at the first board whose height is not the usual one: at its first row too many, or
    /// at the last of too few.
    #[cold]
    pub fn odd_board(&self, columns: usize) -> Error {
        let (start, found, usual) =
            odd_one_out(self.heights(), Some(columns)).expect("two boards differ");
        let next = self.heights().find(|&(later, _)| later > start).map(|(_, height)| height);
        let is_first = self.heights().next().is_some_and(|(first, _)| first == start);
        let (row, cause) = if is_first && found + 1 == usual && self.starts_with_row(columns) {
            return self.missing_draws();
        } else if found % usual == 0 && usual > 1 {
            (usual, "an empty line is missing above this row, which starts another board".into())
        } else if next.is_some_and(|next| found + next == usual) {
            (found, "an empty line above this row splits its board in two".into())
        } else {
            let cause = format!("this board has {}, but others have {usual}", plural(found, "row"));
            (usual.min(found - 1), cause)
        };
        self.source.error(self.rows_from(start).nth(row).expect("the row was counted"), cause)
    }

    /// Whether what was taken for the draws is as long as a row, and stands right above one.
    pub fn starts_with_row(&self, columns: usize) -> bool {
        let below = self.source.as_str()[self.start..].lines().nth(self.spacing);
        words(self.draws.trim_ascii()).count() == columns && below.is_some_and(|row| !is_empty(row))
    }

    pub fn missing_draws(&self) -> Error {
        self.source.error(self.draws, "the draws are missing: this is the first row of a board")
    }

    fn rows_from(&self, start: usize) -> impl Iterator<Item = &'a str> + Clone + use<'a> {
        self.source.as_str()[start..].lines().filter(|line| !is_empty(line)).map(str::trim_ascii)
    }

    /// Where each board starts, and how many rows it has.
    fn heights(&self) -> impl Iterator<Item = (usize, usize)> + Clone {
        let mut lines = self.source.as_str()[self.start..].lines();
        std::iter::from_fn(move || {
            let start = self.source.offset(lines.find(|line| !is_empty(line))?);
            let mut height = 1;
            while lines.by_ref().take(self.spacing + 1).any(|line| !is_empty(line)) {
                height += 1;
            }
            Some((start, height))
        })
    }
}

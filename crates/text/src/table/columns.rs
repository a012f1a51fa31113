//! The column numbers and row numbers that pandas and R write around a table.
//!
//! ```text
//! 0,1,2      ,0,1,2      "","V1","V2","V3"
//! 1,1,0      0,1,1,0     "1",1,1,0
//! 0,0,1      1,0,0,1     "2",0,0,1
//! ```

use super::{Row, Table, whole_number};
use crate::Note;

/// Which of a table's first row and first column are not data.
#[derive(Default)]
pub struct Margins {
    pub has_column_numbers: bool,
    pub has_row_numbers: bool,
    /// Says which reading was taken.
    pub note: Option<Note>,
}

impl Margins {
    /// The margins of a table of separated cells, whose values go up to `largest`.
    pub fn of(table: &Table<'_>, largest: u8) -> Self {
        let mut rows = table.rows().map_while(Result::ok);
        let all_rows = rows.clone();
        let Some(first) = rows.next().filter(|row| !row.is_list) else { return Self::default() };
        let is_numbered = counts_up(names(first));
        let (heading, below) = match table.titles().next_back() {
            _ if is_numbered => (first, rows),
            Some(title) => (Row::line(title), all_rows),
            None => return Self::default(),
        };
        let columns = names(heading).count();
        let width = below.clone().next().map_or(0, |row| row.cells().count());
        let leaves_corner_empty = heading.text.starts_with([',', ';']);
        let ends_in_digit = |name: &str| name.ends_with(|c: char| c.is_ascii_digit());
        let has_row_numbers = width == columns + 1
            && (leaves_corner_empty || columns >= 3 && names(heading).all(ends_in_digit))
            && counts_up(below.clone().filter_map(|row| row.cells().next()));

        // `0,1,2,3` may be a row of levels, unless the table is square without it.
        let may_be_numbers = is_numbered && width == columns && columns >= 3;
        let last = names(heading).last().and_then(whole_number).unwrap_or(0);
        let is_doubtful = may_be_numbers && columns >= 4 && heading.text.starts_with('0');
        let has_column_numbers = is_numbered && has_row_numbers
            || may_be_numbers && last > largest.into()
            || is_doubtful && below.count() == columns;
        let message = match (has_column_numbers, has_row_numbers) {
            (true, true) => "skipped the first row and column, which number the others",
            (true, false) => "skipped the first row, which numbers the columns",
            (false, true) => "skipped the first column, which numbers the rows",
            _ if is_doubtful => "read the first row as data; delete it if it numbers the columns",
            _ => return Self::default(),
        };
        let note = Some(table.source.note(first.text, message));
        Self { has_column_numbers, has_row_numbers, note }
    }
}

fn names(heading: Row<'_>) -> impl Iterator<Item = &str> {
    heading.cells().skip_while(|name| name.is_empty())
}

/// Whether the cells are 0, 1, 2 and so on, or 1, 2, 3 and so on.
fn counts_up<'a>(cells: impl Iterator<Item = &'a str>) -> bool {
    let mut numbers = cells.map(|cell| cell.parse::<u64>().ok());
    let Some(Some(first @ 0..=1)) = numbers.next() else { return false };
    numbers.zip(first + 1..).all(|(number, expected)| number == Some(expected))
}

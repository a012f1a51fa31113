//! Rows of a picture, such as `.O.`, `-X-` or `. * .`; and of dblife, which adds counts: `3.2O`.

use grid::Point;
use text::{Error, Note};

use super::coordinates::{MAX_REACH, too_far};
use super::draft::Draft;
use crate::cells::{Builder, Cells, Position, Run};

const DEAD: [char; 2] = ['.', '-'];
const BLANK: [char; 2] = [' ', '\t'];
/// The symbols for a live cell. A picture keeps to one set, because in `XOX` either may be dead.
const LIVE: [&[u8]; 3] = [b"Oo*", b"Xx", b"#"];

/// Whether a character may stand in a row without counts.
pub fn is_symbol(c: char) -> bool {
    matches!(c, '.' | '-' | ' ' | '\t' | 'O' | 'o' | '*' | 'X' | 'x' | '#')
}

/// Whether text is nothing but a picture in which `#` is a live cell, and so starts no comment.
pub fn is_of_hashes(text: &str) -> bool {
    text.bytes().all(|byte| b".-# \t\n".contains(&byte))
}

/// Gathers the cells of a picture's rows.
pub struct Picture {
    builder: Builder,
    live: &'static [u8],
    /// Whether blanks stand between the cells. If not, a blank is a dead cell.
    is_spaced: bool,
    /// Whether it is from a spreadsheet, where each tab starts a column and a dead cell is empty.
    is_tabbed: bool,
    /// Says how blanks were read, where there was doubt.
    note: Option<Note>,
}

impl Picture {
    /// An empty picture, in the style that these rows have.
    pub fn new<'a>(draft: &Draft<'_>, mut rows: impl Iterator<Item = &'a str> + Clone) -> Self {
        let set_of = |byte: u8| LIVE[..2].iter().find(|set| set.contains(&byte));
        let live = match rows.clone().flat_map(str::bytes).find_map(set_of) {
            _ if is_of_hashes(draft.body) => LIVE[2],
            set => set.unwrap_or(&LIVE[0]),
        };
        let words = |row: &'a str| row.split_ascii_whitespace();
        let is_apart = |row| words(row).all(|word| word.len() == 1);
        let has_dead_cells = || rows.clone().any(|row| row.contains(DEAD));
        // With no symbol for a dead cell, a blank is one, unless each only parts two live cells.
        let is_even = |row: &str| !row.starts_with(BLANK) && !row.contains("  ");
        let (mut is_spaced, mut is_tabbed, mut note) = (false, false, None);
        if rows.clone().all(is_apart)
            && let Some(row) = rows.clone().find(|row| words(row).nth(1).is_some())
        {
            is_spaced = has_dead_cells();
            is_tabbed = !is_spaced && rows.clone().all(|row| !row.contains(' '));
            let skips_odd_columns =
                |row: &str| row.bytes().skip(1).step_by(2).all(|byte| byte == b' ');
            if !is_spaced && !is_tabbed && rows.clone().all(skips_odd_columns) {
                is_spaced = rows.all(is_even);
                let reading = if is_spaced { "gaps between cells" } else { "dead cells" };
                let message = format!("read the spaces as {reading}; write `.` for a dead cell");
                note = Some(draft.source.note(row, message));
            }
        }
        Self { builder: draft.builder(), live, is_spaced, is_tabbed, note }
    }

    /// Adds a row from `start` on, and returns the x of its end.
    pub fn add_row(
        &mut self,
        draft: &Draft<'_>,
        row: &str,
        mut start: Point,
    ) -> Result<i64, Error> {
        let source = draft.source;
        let mut rest = row;
        while !rest.is_empty() {
            let (digits, cells) =
                rest.split_at(rest.bytes().take_while(u8::is_ascii_digit).count());
            let symbol = cells.bytes().next().unwrap_or_default();
            let (is_live, is_blank) = (self.live.contains(&symbol), matches!(symbol, b' ' | b'\t'));
            if !(is_live || is_blank || matches!(symbol, b'.' | b'-')) {
                let found = cells.matches(|_| true).next().unwrap_or(digits);
                return Err(
                    source.expected(&format!("`.` or `{}`", char::from(self.live[0])), found)
                );
            }
            let (taken, length) = if digits.is_empty() {
                let same = cells.bytes().take_while(|&byte| byte == symbol).count();
                (same, if is_blank && self.is_spaced { 0 } else { same as i64 })
            } else if digits.starts_with('0') {
                return Err(source.error(digits, "expected `.` or `O`, found the digit 0"));
            } else {
                let count = digits.parse().ok().filter(|&count| count <= MAX_REACH - start.x);
                (1, count.ok_or_else(|| draft.at(digits, too_far()))?)
            };
            let run = Run { start, length };
            if is_live {
                self.builder.add_run(run).map_err(|full| draft.at(rest, full))?;
            }
            (start, rest) =
                (if self.is_tabbed && is_live { start } else { run.end() }, &cells[taken..]);
        }
        if !self.is_spaced
            && self.note.is_none()
            && row.trim_ascii().contains(' ')
            && row.contains(DEAD)
        {
            self.note = Some(source.note(row, "read the spaces in this picture as dead cells"));
        }
        Ok(start.x + i64::from(self.is_tabbed))
    }

    /// The cells, and a note if the blanks could have been read in another way.
    pub fn finish(self) -> (Cells, Option<Note>) {
        (self.builder.finish(&Position::default()), self.note)
    }
}

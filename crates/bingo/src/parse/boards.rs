//! The boards: blocks of rows, all the size of the first.

use fearless_simd::Level;
use text::{Error, Note, Source, grouped, plural};

use super::scan::{Lines, room_for, scan, words};

/// The bytes between two reports of progress.
const SLICE: usize = 1 << 20;

/// The numbers of all boards from the byte `start` on, and the rows and columns of one.
pub fn read(
    source: &Source,
    mut start: usize,
    notes: &mut Vec<Note>,
    progress: &mut dyn FnMut(f64),
) -> Result<(Vec<u32>, (usize, usize)), Error> {
    let text = source.as_str();
    let mut numbers = room_for(text.len() - start)?;
    let mut layout = Layout { source, rows: 0, columns: 0, row: 0, row_end: 0, total: 0 };
    while start < text.len() {
        let mut past_slice = text.bytes().skip(start + SLICE);
        let end = past_slice
            .position(|byte| byte == b'\n')
            .map_or(text.len(), |at| start + SLICE + at + 1);
        layout = scan(Level::new(), source, start..end, &mut numbers, layout)?;
        progress(end as f64 / text.len() as f64);
        start = end;
    }
    layout.line(text.len(), numbers.len())?;

    let Layout { rows, columns, .. } = layout;
    if numbers.is_empty() {
        return Err(
            source.place(text.trim_ascii_end().len(), Error::new("no boards follow the draws"))
        );
    }
    if numbers.len() > rows * columns || rows == columns {
        return Ok((numbers, (rows, columns)));
    }
    let (rows, reading) = match rows % columns {
        0 => (columns, format!("{} square boards", grouped(rows / columns))),
        _ => (rows, "one board".into()),
    };
    notes.push(Note::new(format!("read the one unbroken block as {reading} of {rows}x{columns}")));
    Ok((numbers, (rows, columns)))
}

/// Checks, line by line, that every board is the size of the first.
struct Layout<'a> {
    source: &'a Source<'a>,
    /// The first board's size, or 0 until that is known.
    rows: usize,
    columns: usize,
    /// The rows so far of the present board, and where the latest of them ends.
    row: usize,
    row_end: usize,
    /// The numbers on all lines so far.
    total: usize,
}

impl Lines for Layout<'_> {
    #[inline(always)]
    fn line(&mut self, end: usize, total: usize) -> Result<(), Error> {
        let count = total - std::mem::replace(&mut self.total, total);
        if count > 0 {
            if count != self.columns {
                if self.columns > 0 {
                    return Err(ragged_row(self.source, end, count, self.columns));
                }
                self.columns = count;
            }
            (self.row, self.row_end) = (self.row + 1, end);
        } else if self.row > 0 {
            if self.row != self.rows {
                if self.rows > 0 {
                    return Err(ragged_board(self.source, self.row_end, self.row, self.rows));
                }
                self.rows = self.row;
            }
            self.row = 0;
        }
        Ok(())
    }
}

#[cold]
fn ragged_row(source: &Source, end: usize, found: usize, columns: usize) -> Error {
    let row = source.as_str()[..end].rsplit('\n').next().unwrap_or_default().trim_ascii_end();
    let cause = format!("this row has {}, but the first has {columns}", plural(found, "number"));
    source.error(words(row).nth(columns).unwrap_or(&row[row.len()..]), cause)
}

/// Marks the first row too many, or the last row of too few.
#[cold]
fn ragged_board(source: &Source, end: usize, found: usize, rows: usize) -> Error {
    let mut upwards = source.as_str()[..end].rsplit('\n');
    let row = upwards.nth(found.saturating_sub(rows + 1)).unwrap_or_default();
    let cause = format!("this board has {}, but the first has {rows}", plural(found, "row"));
    source.error(row.trim_ascii_start(), cause)
}

//! The layout of an input: titles, the draws, and the boards.

use std::ops::Range;

use fearless_simd::Level;
use text::{Error, Note, Source, grouped, has_word, plural};

use crate::Game;
use crate::scan::{SEPARATORS, scan};

/// The most draws that a game may have.
pub const MAX_DRAWS: usize = 10_000_000;

/// The bytes between two reports of progress.
const SLICE: usize = 1 << 20;

/// Reads the draws, and then boards of one size with empty lines between.
///
/// # Errors
/// If the text is anything else, or has over [`MAX_DRAWS`] draws.
pub fn parse(text: &str) -> Result<Game, Error> {
    parse_with_progress(text, |_| {})
}

/// [`parse`], telling `progress` now and then what fraction of the text is read.
///
/// # Errors
/// As for [`parse`].
pub fn parse_with_progress(text: &str, mut progress: impl FnMut(f64)) -> Result<Game, Error> {
    let source = Source::new(text)?;
    let mut notes = Vec::new();
    let draws_at = find_draws(&source, &mut notes)?;
    if is_octopus_grid(&source, draws_at.start) {
        let cause = "this looks like an octopus grid, not bingo's draws and boards";
        return Err(source.place(draws_at.start, Error::new(cause)));
    }
    let draws = read_draws(&source, draws_at.clone())?;
    let (numbers, size) = read_boards(&source, draws_at.end, &mut notes, &mut progress)?;
    Ok(Game::new(draws, numbers, size, notes))
}

/// The draws are the first line that is no title, and those that a closing comma joins to it.
fn find_draws(source: &Source, notes: &mut Vec<Note>) -> Result<Range<usize>, Error> {
    let start = skip_titles(source, notes)?;
    let mut end = start;
    for line in source.as_str()[start..].split_inclusive('\n') {
        end += line.len();
        if !line.trim_ascii_end().ends_with(',') {
            break;
        }
    }
    Ok(start..end)
}

/// The offset of the first line without a word in it.
fn skip_titles(source: &Source, notes: &mut Vec<Note>) -> Result<usize, Error> {
    let titles: Vec<_> = source.lines().take_while(|line| has_word(line)).collect();
    let Some(&last) = titles.last() else {
        return Ok(source.offset(source.as_str().trim_ascii_start()));
    };
    let rest = source.as_str()[source.offset(last) + last.len()..].trim_ascii_start();
    // "Day 4" is a title, unless a board comes next: then the 4 was the only draw.
    let shortest = if opens_with_board(rest) { 1 } else { 3 };
    if let Some(title) = titles.iter().find(|title| lists_numbers(title, shortest)) {
        let cause = "this is neither a title nor the draws: it has letters, and a list of numbers";
        return Err(source.error(title, cause));
    }
    if rest.is_empty() {
        return Err(source.error(titles[0], "found no draws and no boards"));
    }
    notes.push(source.skipped_title(titles[0]));
    Ok(source.offset(rest))
}

fn opens_with_board(text: &str) -> bool {
    let mut lines = text.lines();
    lines.next().zip(lines.next()).is_some_and(|(first, second)| {
        !first.contains([',', ';']) && words(first).count() == words(second).count()
    })
}

/// Whether a title has so many numbers in a row, or two that only a comma or semicolon parts.
fn lists_numbers(title: &str, shortest: usize) -> bool {
    let is_number = |word: &str| {
        let labelled = word.split_once([':', '=']).filter(|(label, _)| has_word(label));
        labelled.map_or(word, |(_, value)| value).parse::<u64>().is_ok()
    };
    let words: Vec<_> = words(title).collect();
    let is_pair = |bytes: &[u8]| matches!(bytes, [b'0'..=b'9', b',' | b';', b'0'..=b'9']);
    words.split(|word| !is_number(word)).any(|run| run.len() >= shortest)
        || title.as_bytes().windows(3).any(is_pair)
}

fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(SEPARATORS).filter(|word| !word.is_empty())
}

/// Whether the text is one unbroken rectangle of digits that are packed, or form a large square.
/// A few digits with blanks between them may well be a small game.
fn is_octopus_grid(source: &Source, start: usize) -> bool {
    let mut lines = source.as_str()[start..].trim_ascii_end().lines();
    let (Some(first), Some(second)) = (lines.next(), lines.next()) else { return false };
    first.trim_ascii().len() == second.trim_ascii().len()
        && lines.all(|line| !line.trim_ascii().is_empty())
        && source.digits(9).is_ok_and(|(grid, _)| match words(first).count() {
            1 => grid.width() > 1,
            side => side >= 5 && side == grid.height(),
        })
}

fn read_draws(source: &Source, range: Range<usize>) -> Result<Vec<u32>, Error> {
    let mut draws = room_for(range.len())?;
    scan(Level::new(), source, range.clone(), &mut draws, |_, _| Ok(()))?;
    if draws.len() > MAX_DRAWS {
        let limit = grouped(MAX_DRAWS);
        return Err(Error::limit(format!("the game is over the limit of {limit} draws")));
    }
    // A spreadsheet pads a line with separators, but a gap between two draws has lost one.
    let list = source.as_str()[range].trim_end_matches(|c| c == '\n' || SEPARATORS.contains(&c));
    match list.split([',', ';']).find(|field| field.trim_ascii().is_empty()) {
        Some(gap) => Err(source.error(gap, "a draw is missing here")),
        None => Ok(draws),
    }
}

/// All the boards' numbers, and the rows and columns of one.
fn read_boards(
    source: &Source,
    mut start: usize,
    notes: &mut Vec<Note>,
    progress: &mut dyn FnMut(f64),
) -> Result<(Vec<u32>, (usize, usize)), Error> {
    let text = source.as_str();
    let mut numbers = room_for(text.len() - start)?;
    let mut layout = Layout::default();
    while start < text.len() {
        let rest = text.as_bytes().get(start + SLICE..).unwrap_or_default();
        let end = text.len()
            - rest.iter().position(|&byte| byte == b'\n').map_or(0, |at| rest.len() - at - 1);
        scan(Level::new(), source, start..end, &mut numbers, |end, count| {
            layout.line(source, end, count)
        })?;
        progress(end as f64 / text.len() as f64);
        start = end;
    }
    layout.line(source, text.len(), numbers.len())?;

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

/// Room for as many numbers as so many bytes can hold. What stays unused is never touched.
fn room_for(bytes: usize) -> Result<Vec<u32>, Error> {
    let mut numbers = Vec::new();
    match numbers.try_reserve_exact(bytes / 2 + 64) {
        Ok(()) => Ok(numbers),
        Err(_) => Err(Error::limit("the numbers do not fit in memory")),
    }
}

/// Checks, line by line, that every board is the size of the first.
#[derive(Default)]
struct Layout {
    /// The first board's size, or 0 until that is known.
    rows: usize,
    columns: usize,
    /// The rows so far of the present board, and where the latest of them ends.
    row: usize,
    row_end: usize,
    /// The numbers on all lines so far.
    total: usize,
}

impl Layout {
    #[inline(always)]
    fn line(&mut self, source: &Source, end: usize, total: usize) -> Result<(), Error> {
        let count = total - std::mem::replace(&mut self.total, total);
        if count > 0 {
            if count != self.columns {
                if self.columns > 0 {
                    return Err(ragged_row(source, end, count, self.columns));
                }
                self.columns = count;
            }
            (self.row, self.row_end) = (self.row + 1, end);
        } else if self.row > 0 {
            if self.row != self.rows {
                if self.rows > 0 {
                    return Err(ragged_board(source, self.row_end, self.row, self.rows));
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

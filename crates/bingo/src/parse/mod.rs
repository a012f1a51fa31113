//! Reading an input: its titles and its draws here, and then its boards.

mod boards;
mod scan;

use std::ops::Range;

use fearless_simd::Level;
use text::{Error, Note, Source, grouped, has_word};

use crate::Game;
use scan::{SEPARATORS, room_for, scan, words};

/// The most draws that a game may have.
pub const MAX_DRAWS: usize = 10_000_000;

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
    let (numbers, size) = boards::read(&source, draws_at.end, &mut notes, &mut progress)?;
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
        labelled
            .map_or(word, |(_, value)| value)
            .trim_matches(['[', ']', '(', ')', '.'])
            .parse::<u64>()
            .is_ok()
    };
    let words: Vec<_> = words(title).collect();
    let is_pair = |bytes: &[u8]| matches!(bytes, [b'0'..=b'9', b',' | b';', b'0'..=b'9']);
    words.split(|word| !is_number(word)).any(|run| run.len() >= shortest)
        || title.as_bytes().windows(3).any(is_pair)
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
    scan(Level::new(), source, range.clone(), &mut draws, ())?;
    if draws.len() > MAX_DRAWS {
        let limit = grouped(MAX_DRAWS);
        return Err(Error::limit(format!("the game is over the limit of {limit} draws")));
    }
    // A spreadsheet pads a line with separators.
    let list = source.as_str()[range].trim_end_matches(|c| c == '\n' || SEPARATORS.contains(&c));
    missing_draw(list).map_or(Ok(draws), |gap| Err(source.error(gap, "a draw is missing here")))
}

/// The first place where nothing stands before a comma or semicolon.
fn missing_draw(list: &str) -> Option<&str> {
    // Mostly a digit stands right before each, which a fold without branches sees at vector speed.
    let is_loose =
        |(before, byte): (&u8, &u8)| matches!(byte, b',' | b';') & !before.is_ascii_digit();
    let pairs = list.as_bytes().iter().zip(list.as_bytes().get(1..).unwrap_or_default());
    if list.starts_with(|c: char| c.is_ascii_digit())
        && !pairs.fold(false, |found, pair| found | is_loose(pair))
    {
        return None;
    }
    list.split([',', ';']).find(|field| field.trim_ascii().is_empty())
}

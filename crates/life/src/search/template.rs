//! Reading a picture that has cells to choose.

use text::{Source, grouped};

use super::Region;
use crate::{Grid, InputError};

const FREE: char = '?';
const DEAD: [char; 4] = ['.', '-', '_', '0'];
/// The symbols for a live cell. A picture keeps to one set, because in `XOX` either may be dead.
const LIVE: [&str; 4] = ["Oo*", "Xx", "#", "1"];
/// What may stand between the cells of a row.
const GAPS: [char; 4] = [' ', '\t', ',', ';'];

/// The region that a picture gives: `O` for a live cell, `.` for a dead one, and `?` for one to choose.
///
/// `*`, `X`, `#` or `1` may stand for `O`, and `-`, `_` or `0` for `.`. A line that starts with `!` is a comment. A
/// short row ends in dead cells. Blanks or commas may stand between all the cells.
///
/// # Errors
/// If the text has anything else, or no cells.
pub fn template(text: &str) -> Result<Region, InputError> {
    let source = Source::new(text)?;
    let is_comment = |line: &str| {
        line.trim_start().starts_with('!') || line.starts_with('#') && text::has_word(line)
    };
    let lines: Vec<_> =
        source.as_str().trim_end().lines().filter(|line| !is_comment(line)).collect();
    let lines = &lines[lines.iter().take_while(|line| line.trim().is_empty()).count()..];
    let set_of = |symbol| LIVE.into_iter().find(|set| set.contains(symbol));
    let alive = lines.iter().flat_map(|line| line.chars()).find_map(set_of).unwrap_or(LIVE[0]);
    let margin = |line: &&str| line.find(|it| !GAPS.contains(&it));
    let indent = lines.iter().filter_map(margin).min().unwrap_or(0);

    let mut rows = Vec::new();
    for line in lines {
        let line = line.get(indent..).unwrap_or_default().trim_end_matches(GAPS);
        let is_spaced = line.replace(", ", ",").split(GAPS).all(|word| word.len() == 1);
        let cell = |(at, symbol): (usize, char)| match symbol {
            FREE => Ok(None),
            _ if DEAD.contains(&symbol) || alive.contains(symbol) => {
                Ok(Some(alive.contains(symbol)))
            }
            _ => Err(source.expected(
                &format!("`{}`, `.` or `?`", &alive[..1]),
                &line[at..at + symbol.len_utf8()],
            )),
        };
        let symbols = line.char_indices().filter(|(_, it)| !(is_spaced && GAPS.contains(it)));
        rows.push(symbols.map(cell).collect::<Result<Vec<_>, _>>()?);
    }
    let width = rows.iter().map(Vec::len).max().unwrap_or(0);
    match width as u64 * rows.len() as u64 {
        0 => Err(InputError::new("the template has no cells")),
        area if area > life_search::MAX_CELLS => Err(InputError::limit(format!(
            "the template has over {} cells",
            grouped(life_search::MAX_CELLS)
        ))),
        _ => Ok(Region::Template(Grid::from_fn(width, rows.len(), |point| {
            rows[point.y as usize].get(point.x as usize).copied().unwrap_or(Some(false))
        }))),
    }
}

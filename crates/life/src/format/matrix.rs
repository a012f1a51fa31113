//! A matrix of 0 and 1, as rows of text or as a JSON array of arrays. It fills a torus.

use grid::{Grid, Point};
use text::{Error, Note, Source, has_word, plural};

use super::Draft;
use crate::World;
use crate::cells::Position;

pub fn read(draft: &mut Draft<'_>) -> Result<(), Error> {
    let source = draft.source;
    let opening = source.lines().find(|line| !has_word(line) || line.starts_with('['));
    let (grid, title) = match opening.filter(|line| line.starts_with('[')) {
        Some(opening) => read_json(source, opening)?,
        None => source.digits(1)?,
    };
    let mut builder = draft.builder();
    for (y, row) in (0..).zip(grid.rows()) {
        for (x, cells) in (0..).step_by(64).zip(row.chunks(64)) {
            let word = cells.iter().rfold(0, |word, &cell| word << 1 | u64::from(cell));
            builder.add_word(Point::new(x, y), word)?;
        }
    }
    draft.pattern.cells = builder.finish(&Position::default());
    draft.pattern.world = World::torus(grid.width() as u64, grid.height() as u64)?;
    draft.declared = Some((grid.width() as i64, grid.height() as i64));
    draft.notes.extend(title);
    Ok(())
}

/// Reads from the line `opening` on. Commas count as spaces, so that `NumPy`'s output reads too.
fn read_json(source: &Source<'_>, opening: &str) -> Result<(Grid<u8>, Option<Note>), Error> {
    let title = source.lines().next().filter(|&line| source.offset(line) < source.offset(opening));
    let mut rest = &source.as_str()[source.offset(opening) + 1..];
    let mut next = || {
        rest = rest.trim_start_matches([' ', '\t', '\n', ',']);
        let word = rest.find([' ', '\t', '\n', ',', '[', ']']).unwrap_or(rest.len());
        let token;
        (token, rest) = rest.split_at(word.max(1).min(rest.len()));
        token
    };
    let expected = |what: &str, found: &str| match found {
        "" => source.error(
            &source.as_str()[source.as_str().trim_ascii_end().len()..],
            "the matrix is cut short",
        ),
        _ => source.expected(what, found),
    };

    let (mut cells, mut width) = (Vec::new(), None);
    loop {
        match next() {
            "[" => {}
            "]" if width.is_some() => break,
            other => return Err(expected("a row in brackets", other)),
        }
        let start = cells.len();
        let end = loop {
            match next() {
                "0" | "0." | "0.0" | "false" => cells.push(0),
                "1" | "1." | "1.0" | "true" => cells.push(1),
                end @ "]" if cells.len() > start => break end,
                other => return Err(expected("0 or 1", other)),
            }
        };
        let (length, first) = (cells.len() - start, *width.get_or_insert(cells.len()));
        if length != first {
            return Err(source.error(
                end,
                format!("this row has {}, but the first has {first}", plural(length, "cell")),
            ));
        }
    }
    match (next(), width) {
        ("", Some(width)) => Ok((
            Grid::new(width, cells.len() / width, cells),
            title.map(|title| source.skipped_title(title)),
        )),
        (extra, _) => Err(expected("nothing after the matrix", extra)),
    }
}

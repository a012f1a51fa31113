//! Plaintext, a picture of `.` and `O` under `!` comments; and dblife, which adds counts: `3.2O`.

use std::io::{self, Read, Write};

use grid::Point;
use text::{Error, Source, printable};

use super::draft::{Draft, MAX_REACH, too_far};
use super::spell_out;
use crate::Pattern;
use crate::cells::{Builder, Position, Run};

/// The most cells, dead or alive, in a picture that is written.
const MAX_AREA: u64 = 1_000_000_000;

/// Whether the text is nothing but `.` and `#`, which then stands for a live cell.
pub fn is_of_hashes(source: &Source<'_>) -> bool {
    source.as_str().bytes().all(|byte| b".# \t\n".contains(&byte))
}

pub fn read(draft: &mut Draft<'_>) -> Result<(), Error> {
    let source = draft.source;
    let live = if is_of_hashes(source) { "#" } else { "Oo*" };
    // A `#` line that could be a row is read as one, so that it is an error and not lost.
    let is_remark =
        |line: &str| line.starts_with('#') && line.contains(|c| !".#Oo* \t".contains(c));
    let is_comment = |line: &str| line.starts_with('!') || is_remark(line);
    // dblife's commands, such as `4k@!`, move a cursor and hold no cells.
    let is_command = |line: &str| line.ends_with("@!") && !line.contains(['.', 'O', '*']);

    let lines =
        source.as_str().trim_ascii_end().lines().skip_while(|line| line.trim_ascii().is_empty());
    let rows =
        lines.filter(|line| !is_comment(line.trim_ascii()) && !is_command(line.trim_ascii()));
    let indents = rows.clone().filter(|row| !row.trim_ascii().is_empty());
    let indent = indents.map(|row| row.len() - row.trim_ascii_start().len()).min().unwrap_or(0);
    let mut builder = draft.builder();
    let (mut width, mut height) = (0, 0);
    for row in rows {
        let row = row.trim_ascii_end().get(indent..).unwrap_or_default();
        width = read_row(draft, row, Point::new(0, height), live, &mut builder)?.max(width);
        height += 1;
    }
    draft.pattern.cells = builder.finish(&Position::default());
    draft.declared = (width > 0).then_some((width, height));

    for line in source.lines().filter(|line| is_comment(line)) {
        let (comment, pattern) = (&line[1..], &mut draft.pattern);
        match comment.split_once(':').map(|(key, value)| (key.trim(), value.trim())) {
            _ if line.starts_with('#') => draft.remark(line),
            // A bare `!` on top only marks the format.
            _ if comment.is_empty() && pattern.comments.is_empty() => {}
            Some(("Name", name)) if pattern.name.is_none() => pattern.name = Some(name.into()),
            Some(("Author", author)) if pattern.author.is_none() => {
                pattern.author = Some(author.into());
            }
            _ => pattern.comments.push(comment.strip_prefix(' ').unwrap_or(comment).into()),
        }
    }
    Ok(())
}

/// Adds a row of a picture from `start` on, and returns the x of its end.
pub fn read_row(
    draft: &Draft<'_>,
    row: &str,
    mut start: Point,
    live: &str,
    builder: &mut Builder,
) -> Result<i64, Error> {
    let mut rest = row;
    while !rest.is_empty() {
        let (digits, cells) = rest.split_at(rest.bytes().take_while(u8::is_ascii_digit).count());
        let Some(cell) =
            cells.chars().next().filter(|&cell| ". \t".contains(cell) || live.contains(cell))
        else {
            let found = cells.split_at(cells.chars().next().map_or(0, char::len_utf8)).0;
            let found = if found.is_empty() { digits } else { found };
            return Err(draft.source.expected("`.` or `O`", found));
        };
        let (length, taken) = match digits.parse::<i64>() {
            _ if digits.is_empty() => (cells.len() - cells.trim_start_matches(cell).len(), None),
            _ if digits.starts_with('0') => {
                return Err(draft.source.error(digits, "expected `.` or `O`, found the digit 0"));
            }
            Ok(count) if count <= MAX_REACH - start.x => (1, Some(count)),
            _ => return Err(draft.at(digits, too_far())),
        };
        let run = Run { start, length: taken.unwrap_or(length as i64) };
        if live.contains(cell) {
            builder.add_run(run).map_err(|full| draft.at(rest, full))?;
        }
        (start, rest) = (run.end(), &cells[length..]);
    }
    Ok(start.x)
}

pub fn write(pattern: &Pattern, out: &mut dyn Write) -> Result<(), crate::Error> {
    let bounds = pattern.cells.bounds().unwrap_or_default();
    let listing =
        spell_out(pattern, &(bounds.width * bounds.height), MAX_AREA, "cells in its rectangle")?;
    let credits = [("Name: ", &pattern.name), ("Author: ", &pattern.author)];
    let credits =
        credits.into_iter().filter_map(|(key, value)| Some(format!("{key}{}", value.as_ref()?)));
    let comments = credits.chain(pattern.comments.iter().cloned());
    let comments: Vec<String> = comments.map(|comment| printable(&comment).into()).collect();
    // Golly knows the format by its first `!`.
    writeln!(out, "!{}", comments.join("\n!"))?;

    let mut repeat = |byte: u8, count: i64| io::copy(&mut io::repeat(byte).take(count as u64), out);
    let corner = listing.locate(&bounds.corner);
    let mut pen = corner;
    for run in listing.runs() {
        for y in pen.y..run.start.y {
            repeat(b'.', i64::from(y > pen.y))?;
            repeat(b'\n', 1)?;
            pen.x = corner.x;
        }
        repeat(b'.', run.start.x - pen.x)?;
        repeat(b'O', run.length)?;
        pen = run.end();
    }
    repeat(b'\n', i64::from(pen != corner))?;
    Ok(())
}

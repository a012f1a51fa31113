//! Plaintext, a picture of `.` and `O` under `!` comments; and dblife, which adds counts: `3.2O`.

use std::io::{self, Read, Write};

use grid::Point;
use text::{Error, printable};

use super::draft::Draft;
use super::picture::{self, Picture};
use super::{limits, remarks, tags};
use crate::Pattern;

/// The most cells, dead or alive, in a picture that is written.
const MAX_AREA: u64 = 1_000_000_000;

pub fn read(draft: &mut Draft<'_>) -> Result<(), Error> {
    draft.keep_first_pattern("!Name");
    let lines = draft.body.trim_ascii_end().lines().skip_while(|line| line.trim_ascii().is_empty());
    let is_double_spaced = is_double_spaced(lines.clone());
    if is_double_spaced {
        let message = "read double-spaced text; write `.` for a row of dead cells";
        draft.notes.push(draft.source.note(draft.body.trim_ascii_start(), message));
    }
    let lines = lines.step_by(1 + usize::from(is_double_spaced));
    let rows =
        lines.filter(|line| !is_comment(line.trim_ascii()) && !is_command(line.trim_ascii()));
    let indents = rows.clone().filter(|row| !row.trim_ascii().is_empty());
    let indent = indents.map(|row| row.len() - row.trim_ascii_start().len()).min().unwrap_or(0);
    let rows = rows.map(|row| row.trim_ascii_end().get(indent..).unwrap_or_default());

    let mut picture = Picture::new(draft, rows.clone());
    let (mut width, mut height) = (0, 0);
    for row in rows {
        width = picture.add_row(draft, row, Point::new(0, height))?.max(width);
        height += 1;
    }
    let (cells, note) = picture.finish();
    draft.pattern.cells = cells;
    draft.notes.extend(note);
    draft.extent.size = (width > 0).then_some((width, height));
    draft.lines().filter(|line| is_comment(line)).try_for_each(|line| read_comment(draft, line))
}

/// A `#` line that could be a row is read as one, so that it is an error and not lost.
fn is_comment(line: &str) -> bool {
    line.starts_with('!') || line.starts_with('#') && !line.chars().all(picture::is_symbol)
}

/// dblife's commands, such as `4k@!`, move a cursor and hold no cells.
fn is_command(line: &str) -> bool {
    line.ends_with("@!") && !line.contains(['.', 'O', '*'])
}

/// Whether every second line is empty, among the comments too. Any other empty line is a dead row.
fn is_double_spaced<'a>(lines: impl Iterator<Item = &'a str> + Clone) -> bool {
    let is_in_step =
        |(index, line): (usize, &str)| line.trim_ascii().is_empty() == (index % 2 == 1);
    lines.clone().enumerate().all(is_in_step) && lines.count() >= 5
}

fn read_comment<'a>(draft: &mut Draft<'a>, line: &'a str) -> Result<(), Error> {
    if line.starts_with('#') {
        return match tags::rule(line) {
            Some(rule) => draft.set_rule(rule),
            None => remarks::read(draft, line),
        };
    }
    let (comment, pattern) = (&line[1..], &mut draft.pattern);
    match comment.split_once(':').map(|(key, value)| (key.trim(), value.trim())) {
        // A bare `!` on top only marks the format.
        _ if comment.is_empty() && pattern.comments.is_empty() => {}
        Some(("Name", name)) if pattern.name.is_none() => pattern.name = Some(name.into()),
        Some(("Author", author)) if pattern.author.is_none() => {
            pattern.author = Some(author.into());
        }
        _ => remarks::add_comment(draft, line, comment.strip_prefix(' ').unwrap_or(comment))?,
    }
    Ok(())
}

pub fn write(pattern: &Pattern, out: &mut dyn Write) -> Result<(), crate::Error> {
    let bounds = pattern.cells.bounds().unwrap_or_default();
    let listing = limits::listing(
        pattern,
        &(bounds.width * bounds.height),
        MAX_AREA,
        "cells in its rectangle",
    )?;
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

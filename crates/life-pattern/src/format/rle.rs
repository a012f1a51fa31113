//! RLE: comments, a header such as `x = 3, y = 3, rule = B3/S23`, and runs of cells.

use std::io::Write;

use text::{Error, Note, has_word, quoted};

use super::coordinates::{MAX_REACH, coordinate, too_far};
use super::draft::Draft;
use super::{embedded, limits, remarks, runs, tags};
use crate::Pattern;
use crate::cells::{Bounds, Position};

/// The most live cells that are written.
const MAX_POPULATION: u64 = 1_000_000_000;
/// The longest line of runs that is written, as the format asks.
const LINE: usize = 70;

/// The header, if there is one with only comments and a title above it. It may follow words on its line.
pub fn header<'a>(draft: &Draft<'a>) -> Option<&'a str> {
    let is_cells = |line: &str| line.bytes().all(|byte| b"0123456789boO$!.* ".contains(&byte));
    let mut lines = draft.lines().filter(|line| !line.starts_with('#')).peekable();
    while let Some(line) = lines.next() {
        if is_header(line) {
            return Some(line);
        } else if let Some(header) = after_words(line, lines.peek().unwrap_or(&"")) {
            return Some(header);
        } else if !has_word(line) || is_cells(line) {
            break;
        }
    }
    None
}

/// The header in a line such as `Here it is: x = 3, y = 3`. A title may well give a position so, and
/// therefore a rule must follow, or the runs on this line or the `next`.
fn after_words<'a>(line: &'a str, next: &str) -> Option<&'a str> {
    let has_height = |header: &str| {
        let second = key(header).and_then(|(_, width)| key(value(width).1));
        second.is_some_and(|(key, _)| key.eq_ignore_ascii_case("y"))
    };
    let (words, header) = line.match_indices('=').find_map(|(at, _)| {
        let (words, header) =
            line.split_at(line[..at].trim_ascii_end().strip_suffix(['x', 'X'])?.len());
        // Copying a code box from a forum can join its heading to the header.
        let is_apart = !words.ends_with(char::is_alphanumeric) || header.contains("rule");
        (is_apart && has_height(header)).then_some((words, header))
    })?;
    let has_runs = |line: &str| line.contains('$') || line.ends_with('!') && !line.starts_with('!');
    let is_rle = header.to_ascii_lowercase().contains("rule") || has_runs(header) || has_runs(next);
    let is_prose = !words.starts_with('!') && !words.contains("\":");
    (is_rle && is_prose && !is_header(next)).then_some(header)
}

pub fn is_header(line: &str) -> bool {
    key(line).is_some_and(|(key, _)| key.eq_ignore_ascii_case("x"))
}

pub fn read(draft: &mut Draft<'_>) -> Result<(), Error> {
    let source = draft.source;
    let header = header(draft);
    // Comments may follow the header too, unless the cells start on its line.
    let mut rule = None;
    let after_header = header.map(|header| read_header(draft, header, &mut rule)).transpose()?;
    let mut later = draft.lines().skip_while(|line| {
        header.is_some_and(|header| source.offset(line) <= source.offset(header))
    });
    let cells = after_header
        .filter(|rest| !rest.is_empty())
        .or_else(|| later.find(|line| !line.starts_with('#')));
    let start = cells.map_or(source.as_str().len(), |cells| source.offset(cells));

    let (mut position, mut title) = (Position::default(), None);
    for line in draft
        .lines()
        .take_while(|line| source.offset(line) < start)
        .filter(|&line| Some(line) != header)
    {
        if let Some(fields) = line.strip_prefix("#CXRLE") {
            read_extension(draft, fields.trim_ascii_start(), &mut position)?;
        } else if let Some(text) = tags::rule(line) {
            rule = rule.or(Some(text));
        } else if let Some(text) = tags::generation(line).filter(|text| text::count(text).is_ok()) {
            draft.set_generation(text)?;
        } else if line.starts_with("[[ ") {
            remarks::add_comment(draft, line, line)?;
        } else if !line.starts_with('#') {
            let words = header.and_then(|header| line.strip_suffix(header));
            title = title.or(Some(words.map_or(line, str::trim_ascii)));
        } else {
            // XLife's `#P x y` becomes a comment too, because Golly takes no position from it in RLE.
            remarks::read(draft, line)?;
        }
    }
    draft.notes.extend(title.map(|title| source.skipped_title(title)));
    if let Some(rule) = rule {
        draft.set_rule(rule)?;
    }

    let (mut builder, cells, states) = (draft.builder(), &source.as_str()[start..], draft.states);
    let end = runs::read(cells, states, &mut builder, &mut |line| remarks::read_late(draft, line))
        .map_err(|(offset, error)| source.place(start + offset, error))?;
    draft.pattern.cells = builder.finish(&position);
    if let Some(end) = end {
        let own = &source.as_str()[header.map_or(start, |it| source.offset(it))..start + end];
        return read_tail(draft, without_copy(&cells[end + 1..], own));
    }
    draft.notes.push(Note::warning("the cells have no closing `!`, so the file may be cut short"));
    Ok(())
}

/// What follows the `!`, without a copy of the pattern's `own` header and runs at its start. A file
/// that has its pattern twice is only one pattern, and a script below the copy is about that.
fn without_copy<'a>(tail: &'a str, own: &str) -> &'a str {
    fn symbols(text: &str) -> impl Iterator<Item = u8> {
        text.trim_end_matches(['$', '\n']).bytes().filter(|byte| !byte.is_ascii_whitespace())
    }
    let split = tail.split_once('!').filter(|(copy, _)| symbols(copy).eq(symbols(own)));
    split.map_or(tail, |(_, rest)| rest)
}

/// Reads what follows the `!`. It is kept as comments, up to a rule file.
fn read_tail<'a>(draft: &mut Draft<'a>, tail: &'a str) -> Result<(), Error> {
    let is_runs = |line: &str| {
        line.contains('$') && line.bytes().all(|byte| b"0123456789bo$!".contains(&byte))
    };
    // A crash may leave zeros at the end of a file.
    let lines = tail.trim_end_matches('\0').lines().map(str::trim_ascii);
    lines.clone().for_each(|line| draft.read_rule_heading(line));
    let mut lines =
        lines.filter(|line| !line.is_empty()).take_while(|line| !line.starts_with("@RULE"));
    // A script may have the runs of a snippet on lines of their own.
    let mut is_in_script = false;
    let is_second = |line: &&str| {
        let [open, close] = ["[[", "]]"].map(|brackets| line.rfind(brackets));
        is_in_script = if open.or(close).is_some() { open > close } else { is_in_script };
        is_header(line) || is_runs(line) && !is_in_script
    };
    if let Some(second) = lines.clone().find(is_second) {
        // The words between the two may be about either. A script is kept if it follows the cells
        // directly, and an empty line parts it from the rest.
        let between = &tail[..draft.source.offset(second) - draft.source.offset(tail)];
        let own = between.split_once("\n\n").map(|(own, _)| own).filter(|own| own.contains("[["));
        draft.skip_second_pattern(second);
        let lines = own.unwrap_or_default().trim_ascii().lines();
        return lines.map(str::trim_ascii).try_for_each(|line| remarks::read_late(draft, line));
    }
    lines.try_for_each(|line| remarks::read_late(draft, line))
}

/// Reads the `Pos=x,y Gen=n` of a `#CXRLE` line.
fn read_extension(
    draft: &mut Draft<'_>,
    mut fields: &str,
    position: &mut Position,
) -> Result<(), Error> {
    while let Some((key, rest)) = key(fields) {
        let (value, rest) = value(rest);
        if key.eq_ignore_ascii_case("pos") {
            let (x, y) = value
                .split_once(',')
                .ok_or_else(|| draft.source.error(value, "expected Pos=x,y"))?;
            *position = Position {
                x: coordinate(draft.source, x.trim())?,
                y: coordinate(draft.source, y.trim())?,
            };
            draft.extent.has_position = true;
        } else if key.eq_ignore_ascii_case("gen") {
            draft.set_generation(value)?;
        }
        fields = rest;
    }
    if fields.is_empty() {
        Ok(())
    } else {
        Err(draft.source.error(fields, "expected Pos=x,y or Gen=n"))
    }
}

/// Reads the header's fields, and returns what follows them on its line.
fn read_header<'a>(
    draft: &mut Draft<'_>,
    mut rest: &'a str,
    rule: &mut Option<&'a str>,
) -> Result<&'a str, Error> {
    let (mut width, mut height) = (0, 0);
    while let Some((key, after)) = key(rest) {
        // Some programs write a negative size, which declares nothing.
        let (sign, number) = after.strip_prefix('-').map_or((1, after), |number| (-1, number));
        let (digits, next) = number.split_at(number.bytes().take_while(u8::is_ascii_digit).count());
        let size = || match digits.parse::<i64>() {
            Ok(size @ ..=MAX_REACH) => Ok((sign * size, next.trim_start_matches([',', ' ', '\t']))),
            _ if !digits.is_empty() => Err(draft.at(after, too_far())),
            _ => Err(draft.source.expected("a size", value(after).0)),
        };
        match key.to_ascii_lowercase().as_str() {
            "x" => (width, rest) = size()?,
            "y" => (height, rest) = size()?,
            "rule" => {
                let (text, after) = rule_value(after);
                (*rule, rest) = (Some(text), after);
            }
            _ => {
                let (text, after) = value(after);
                remarks::add_comment(draft, key, &format!("{key} = {text}"))?;
                rest = after;
            }
        }
    }
    if !rest.is_empty() && !are_cells(rest) {
        let cause = format!("expected a field such as `rule = B3/S23`, found {}", quoted(rest));
        return Err(draft.source.error(rest, cause));
    }
    draft.extent.size = (width > 0 && height > 0).then_some((width, height));
    Ok(rest)
}

/// Whether text on the header's line is plainly cells. A stray `s23` or `500` would read as some.
fn are_cells(text: &str) -> bool {
    text.contains(['$', '!']) || text.ends_with(['b', 'o', '.', 'A'])
}

/// Splits a rule from what follows it. It may be several values long, as `B3 S23` is.
fn rule_value(text: &str) -> (&str, &str) {
    let is_digit = |c: char| c.is_ascii_digit();
    let (mut rule, mut rest) = value(text);
    while !rest.is_empty() && key(rest).is_none() {
        let (word, after) = value(rest);
        if are_cells(word) || rule.ends_with(is_digit) && word.starts_with(is_digit) {
            break;
        }
        (rule, rest) = (&text[..text.len() - rest.len() + word.len()], after);
    }
    (rule, rest)
}

/// Splits `key = rest`.
fn key(text: &str) -> Option<(&str, &str)> {
    let (key, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_alphabetic).count());
    Some((key, rest.trim_ascii_start().strip_prefix('=')?.trim_ascii_start()))
        .filter(|_| !key.is_empty())
}

/// Splits a value from what follows it. It may hold commas, and spaces beside its own punctuation:
/// `B3 / S23:T10, 8` is one value.
fn value(text: &str) -> (&str, &str) {
    let mut end = 0;
    while let Some(next) = text[end..].find([',', ' ', '\t']) {
        let value = &text[..end + next];
        let rest = text[value.len()..].trim_start_matches([',', ' ', '\t']);
        let gap = &text[value.len()..text.len() - rest.len()];
        let is_number = rest.starts_with(|c: char| c.is_ascii_digit() || c == '-');
        let goes_on = gap == ","
            || gap.contains(',') && is_number
            || value.ends_with(['/', ':'])
            || rest.starts_with(['/', ':']);
        if rest.is_empty() || key(rest).is_some() || !goes_on {
            return (value, rest);
        }
        end = text.len() - rest.len();
    }
    text.split_at(text.len())
}

pub fn write(pattern: &Pattern, out: &mut dyn Write) -> Result<(), crate::Error> {
    let listing =
        limits::listing(pattern, &pattern.cells.population(), MAX_POPULATION, "live cells")?;
    let bounds = pattern.cells.bounds().unwrap_or_default();
    if bounds.width.clone().max(bounds.height.clone()) > (MAX_REACH as u64).into() {
        return Err(limits::needs_macrocell("the pattern is over 2^57 cells across"));
    }
    let has_states = pattern.rule.states() > 2 || pattern.cells.has_states();
    let states = has_states.then(|| pattern.cells.state_listing()).transpose()?;
    let x = limits::digits(&bounds.corner.x, "position")?;
    let y = limits::digits(&bounds.corner.y, "position")?;
    let generation = limits::digits(&pattern.generation, "generation")?;
    writeln!(out, "#CXRLE Pos={x},{y} Gen={generation}")?;
    remarks::write(pattern, out)?;
    let (Bounds { width, height, .. }, grid) = (&bounds, pattern.world.suffix());
    writeln!(out, "x = {width}, y = {height}, rule = {}{grid}", pattern.rule)?;

    let corner = listing.locate(&bounds.corner);
    let mut line = String::with_capacity(LINE + 1);
    let emit = |token: &str| {
        if line.len() + token.len() > LINE {
            line.push('\n');
            out.write_all(line.as_bytes())?;
            line.clear();
        }
        line.push_str(token);
        Ok::<(), std::io::Error>(())
    };
    match states {
        Some(states) => runs::tokens(states.runs(), corner, true, emit),
        None => runs::tokens(listing.runs().map(|run| (run, 1)), corner, false, emit),
    }?;
    writeln!(out, "{line}")?;
    Ok(embedded::write(pattern.rule, "", out)?)
}

//! Undoes the quoting of replies, forums, Markdown and spreadsheets, one line at a time.

use csv_core::{ReadFieldResult, Reader, ReaderBuilder};

use crate::has_word;

/// What a spreadsheet may put between cells, the likeliest first.
const DELIMITERS: [char; 4] = [';', ',', '\t', ' '];

/// Holds a CSV reader for each delimiter that has been met, because one is slow to set up.
#[derive(Default)]
pub struct Unquoter {
    readers: [Option<Box<Reader>>; DELIMITERS.len()],
    /// Whether words stood outside a `[code]` tag, on its line.
    pub has_dropped_words: bool,
    /// Whether a LifeViewer script is open, so that quotes are its own and no spreadsheet's.
    is_in_script: bool,
}

impl Unquoter {
    /// Appends `line` without its quoting.
    pub fn push_line(&mut self, line: &str, out: &mut String) {
        let line = without_tags(without_reply_marks(line), &mut self.has_dropped_words);
        if line.contains("[[") || line.contains("]]") {
            self.is_in_script = leaves_script_open(line);
        }
        if is_comment(line) || self.is_in_script {
            out.push_str(line);
        } else if has_quoted_cells(line) {
            self.push_cells(line.trim_ascii(), out);
        } else {
            push_unescaped(line, out);
        }
    }

    /// Appends a CSV record with its cells bare. A cell that holds a separator keeps its quotes,
    /// so that `"1,5"` does not become two cells, unless it is the only one: a spreadsheet saves a
    /// whole pasted line so.
    fn push_cells(&mut self, line: &str, out: &mut String) {
        let is_unquoted = |c: char| line.split('"').step_by(2).any(|part| part.contains(c));
        let index = DELIMITERS.into_iter().position(is_unquoted).unwrap_or(0);
        let delimiter = DELIMITERS[index];
        let reader = self.readers[index].get_or_insert_with(|| {
            Box::new(ReaderBuilder::new().delimiter(delimiter as u8).build())
        });
        // People put a space after the delimiter, where CSV has none.
        let record = line.replace(&format!("{delimiter} \""), &format!("{delimiter}\""));
        let cells = split(reader, &record);
        let is_alone = cells.split('\n').filter(|cell| !cell.is_empty()).count() == 1;
        for (column, cell) in cells.split('\n').map(str::trim_ascii).enumerate() {
            let quote = if is_alone || !cell.contains(DELIMITERS) { "" } else { "\"" };
            out.extend((column > 0).then_some(delimiter));
            out.extend([quote, cell, quote]);
        }
    }
}

/// The cells of a record, with `\n` between them.
fn split(reader: &mut Reader, record: &str) -> String {
    reader.reset();
    let (mut rest, mut cells, mut length) = (record.as_bytes(), vec![0; record.len() + 1], 0);
    loop {
        let (result, read, written) = reader.read_field(rest, &mut cells[length..]);
        (rest, length) = (&rest[read..], length + written);
        match result {
            ReadFieldResult::InputEmpty => {}
            ReadFieldResult::Field { record_end: false } => {
                cells[length] = b'\n';
                length += 1;
            }
            _ => return String::from_utf8_lossy(&cells[..length]).into_owned(),
        }
    }
}

/// A pattern's comments are its author's text, and stay as they are.
fn is_comment(line: &str) -> bool {
    line.trim_ascii_start().starts_with(['#', '!'])
}

/// Whether a line's last `[[` has no `]]`, and either ends the line or comes before a command.
fn leaves_script_open(line: &str) -> bool {
    line.rsplit_once("[[").is_some_and(|(_, rest)| {
        let first = rest.trim_ascii().chars().next();
        !rest.contains("]]") && first.is_none_or(|letter| letter.is_ascii_uppercase())
    })
}

/// Whether a line's quotes are a spreadsheet's, and not JSON's.
fn has_quoted_cells(line: &str) -> bool {
    line.contains('"') && !line.contains(['[', ']', '{', '}']) && !line.contains("\":")
}

/// The line without the `> ` of a reply, or of a reply to one.
fn without_reply_marks(mut line: &str) -> &str {
    while let Some(rest) = line.trim_ascii_start().strip_prefix('>') {
        line = rest.strip_prefix(' ').unwrap_or(rest);
    }
    line
}

/// What a line holds inside a Markdown fence, backticks or a forum's `[code]` tags.
fn without_tags<'a>(mut line: &'a str, has_dropped_words: &mut bool) -> &'a str {
    let trimmed = line.trim_ascii();
    let label = trimmed.trim_start_matches(['`', '~']).trim_ascii();
    if (trimmed.starts_with("```") || trimmed.starts_with("~~~"))
        && label.bytes().all(|byte| byte.is_ascii_alphabetic())
    {
        return "";
    }
    // Only prose may be dropped from outside a tag. Anything else stays, to be reported.
    let is_prose = |text: &str| has_word(text) || text.trim_matches([' ', '\t', '.']).is_empty();
    if let Some((before, after)) = split_at_tag(line, "[code")
        && is_prose(before)
        && !is_comment(line)
    {
        *has_dropped_words |= has_word(before);
        line = after;
    }
    if let Some((before, after)) = split_at_tag(line, "[/code")
        && is_prose(after)
    {
        *has_dropped_words |= has_word(after);
        line = before;
    }
    if is_comment(line) {
        return line.trim_ascii_end().strip_suffix("```").unwrap_or(line);
    }
    line = line.trim_ascii_start().strip_prefix('`').unwrap_or(line).trim_start_matches('`');
    line.trim_ascii_end().strip_suffix('`').unwrap_or(line).trim_end_matches('`')
}

/// Splits a line around a tag that starts with `opening` in any case, such as `[CODE=text]`.
fn split_at_tag<'a>(line: &'a str, opening: &str) -> Option<(&'a str, &'a str)> {
    let (start, _) = line.match_indices('[').find(|&(start, _)| {
        line[start..].split_at_checked(opening.len()).is_some_and(|(name, rest)| {
            name.eq_ignore_ascii_case(opening) && rest.starts_with([']', '='])
        })
    })?;
    Some((&line[..start], line[start..].split_once(']')?.1))
}

/// Appends a line without the backslashes that Markdown puts before its own punctuation.
fn push_unescaped(line: &str, out: &mut String) {
    let mut pieces = line.split('\\');
    out.extend(pieces.next());
    for piece in pieces {
        if !piece.starts_with(['$', '*', '#', '!', '_', '.', '-', '[', ']']) {
            out.push('\\');
        }
        out.push_str(piece);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quoting_is_undone_and_all_else_is_kept() {
        let mut unquoter = Unquoter::default();
        for (line, expected) in [
            ("> > 1 2", "1 2"),
            (">  .O", " .O"),
            ("Try this: [CODE=text]3o![/code] Enjoy.", "3o!"),
            ("1,2 [code]3", "1,2 [code]3"),
            ("`bo\\$3o\\!`", "bo$3o!"),
            ("> ```rle", ""),
            (r#""1","2",3"#, "1,2,3"),
            (r#""1"; "2";"""#, "1;2;"),
            ("\"1\"\t\"2\"", "1\t2"),
            (r#""7,4,9",,"#, "7,4,9,,"),
            (r#""1,5","2""#, r#""1,5",2"#),
            (r#""1","2"#, "1,2"),
            (r#"#C "a","b" \$ [code]"#, r#"#C "a","b" \$ [code]"#),
            (r#""name": "a\"b","#, r#""name": "a\"b","#),
        ] {
            let mut out = String::new();
            unquoter.push_line(line, &mut out);
            assert_eq!(out, expected, "{line}");
        }
    }
}

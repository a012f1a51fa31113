//! Which format a text is in, by its content.

use text::{Error, ErrorKind, Source, whole_number};

use super::draft::Draft;
use super::titles::{has_word_beside_cells, is_prose};
use super::{
    ReadOptions, apgcode, life105, life106, macrocell, matrix, mcell, picture, plaintext, rle,
    symbols, tags,
};

type FormatReader = fn(&mut Draft<'_>) -> Result<(), Error>;

/// Reads `body`, which is the source from the start of some line on, in the format that it has.
pub fn read<'a>(
    source: &'a Source<'a>,
    body: &'a str,
    options: &'a ReadOptions,
) -> Result<Draft<'a>, Error> {
    let mut draft = Draft::new(source, body, options);
    match reader(&mut draft).and_then(|read| read(&mut draft)) {
        Err(error) if error.kind() == ErrorKind::Invalid => {
            symbols::read(Draft::new(source, body, options))?.ok_or(error)
        }
        result => result.map(|()| draft),
    }
}

/// The reader for the draft's body. A title that the reader would not expect is taken off the body.
fn reader(draft: &mut Draft<'_>) -> Result<FormatReader, Error> {
    let (source, body) = (draft.source, draft.body);
    let first = body.trim_ascii_start();
    let refuse = |part: &str, cause: &str| Err(source.error(part, cause));
    if first.starts_with("#MCell") {
        return Ok(mcell::read);
    }
    if first.starts_with("@RULE") {
        return refuse(first, "this is a rule file: open a pattern that names it as its rule");
    }
    if first.starts_with("3D version") {
        return refuse(first, "this is a 3D pattern, and life does not run 3D rules");
    }
    if !first.starts_with("[M") && rle::header(draft).is_some() {
        return Ok(rle::read);
    }
    let title = take_title(draft);
    if let Some(reader) = pattern_reader(draft) {
        draft.notes.extend(title.map(|title| source.skipped_title(title)));
        return Ok(reader);
    }
    draft.body = body;
    if let Some(reader) = table_reader(draft) {
        return Ok(reader);
    }
    match draft.lines().find(|line| !line.starts_with('#')) {
        None => refuse(first, "there are comments here, but no cells"),
        Some(line) => refuse(
            line,
            "this is no pattern that life knows: it reads RLE, plaintext, Life 1.05 and 1.06, \
             macrocell, MCell, apgcodes, coordinates, and matrices of 0 and 1",
        ),
    }
}

/// Takes the lines of prose off the top of the body, and returns the first. An entry of the Life
/// Lexicon, which starts with `:`, may go on below its picture, and that is taken off too.
fn take_title<'a>(draft: &mut Draft<'a>) -> Option<&'a str> {
    let (source, mut lines) = (draft.source, draft.lines());
    let title = lines.next().filter(|line| is_prose(line))?;
    let is_row = |line: &str| line.chars().all(picture::is_symbol);
    let is_entry = title.starts_with(':');
    let first = lines.find(|line| if is_entry { is_row(line) } else { !is_prose(line) })?;
    let start = source.as_str()[..source.offset(first)].rfind('\n')? + 1;
    let mut end = source.as_str().len();
    if is_entry && let Some(more) = lines.find(|line| !is_row(line)) {
        end = source.offset(more);
        if let Some(second) = lines.find(|line| is_row(line)) {
            draft.skip_second_pattern(second);
        }
    }
    draft.body = &source.as_str()[start..end];
    Some(title)
}

/// The reader, if the body is in one of the formats that are made for Life.
fn pattern_reader(draft: &Draft<'_>) -> Option<FormatReader> {
    match draft.body.trim_ascii_start().as_bytes() {
        [b'[', b'M', b'0'..=b'9', ..] => return Some(macrocell::read),
        [b'[' | b'{' | b'(', ..] => return None,
        [b'!', ..] => return Some(plaintext::read),
        _ if picture::is_of_hashes(draft.body) => return Some(plaintext::read),
        _ => {}
    }
    let mut remarks = draft.lines().take_while(|line| line.starts_with('#'));
    let is_xlife = remarks.any(|remark| {
        remark == "#N"
            || remark.starts_with("#Life")
            || tags::rule(remark).or(tags::position(remark)).is_some()
    });
    let cells = draft.lines().filter(|line| !line.starts_with('#'));
    let line = cells.clone().next().unwrap_or_default();
    // A line of nothing but `o` and counts may be RLE or a picture, so a later one decides.
    let telling = cells.take(100).find(|line| !is_made_of(line, "o")).unwrap_or_default();
    let runs = telling.split('!').next().unwrap_or_default();
    // Numbers alone on the first line are a size, and no count of the first run.
    if !is_xlife && !line.is_empty() && is_made_of(line, "") {
        return None;
    }

    Some(if apgcode::split(line).is_some() {
        apgcode::read
    } else if telling.contains(['$', 'b', '!']) && is_made_of(runs, "bo$.ABOxyz")
        || runs.contains('$') && telling.ends_with('!')
    {
        rle::read
    } else if is_xlife && !line.is_empty() && !is_picture(line) {
        life106::read
    } else if is_xlife {
        life105::read
    } else if is_picture(line) {
        plaintext::read
    } else {
        return None;
    })
}

/// Whether a line is a row of a picture or of dblife, perhaps with a slip in it.
fn is_picture(line: &str) -> bool {
    let is_dead_run = |count: &str| count.parse::<u64>().is_ok_and(|count| count > 1);
    !line.is_empty() && line.chars().all(picture::is_symbol)
        || line.starts_with('.')
        || line.strip_suffix('.').is_some_and(is_dead_run)
        || line.contains(['O', 'o', '*']) && !has_word_beside_cells(line)
}

/// The reader, if the text is a table of numbers.
fn table_reader(draft: &Draft<'_>) -> Option<FormatReader> {
    if life106::flat_list(draft.body).is_some() {
        return Some(life106::read_flat_list);
    }
    let table = draft.table();
    let Ok(first) = table.rows().next()? else { return Some(matrix::read) };
    let is_numeric = first.text.starts_with(|c: char| c.is_ascii_digit() || "+-,;#".contains(c))
        || first.cells().next().and_then(whole_number).is_some();
    // Two columns of 0 and 1 are a matrix, unless they are marked as points.
    let above = &draft.source.as_str()[..draft.source.offset(first.text)];
    let is_marked = above.trim_ascii_end().ends_with('(') || life106::axes(&table).is_some();
    let mut cells = table.rows().map_while(Result::ok).flat_map(text::Row::cells);
    let are_points = first.cells().take(3).count() == 2
        && (is_marked || cells.any(|cell| !matches!(whole_number(cell), Some(0 | 1))));
    is_numeric.then_some(if are_points { life106::read } else { matrix::read })
}

/// Whether a line has only digits, blanks and the `allowed` characters.
fn is_made_of(line: &str, allowed: &str) -> bool {
    line.chars().all(|c| c.is_ascii_digit() || " \t".contains(c) || allowed.contains(c))
}

//! A text that holds many patterns: one on each line, or whole files one after another.

use crate::pattern_text;

/// The lines that open a file of a format without an end mark.
const OPENINGS: [&str; 5] = ["#CXRLE", "#Life", "#MCell", "[M2]", "!Name"];

/// The text of each pattern, unless this is only one file.
pub fn split(text: &str) -> Option<Vec<String>> {
    let lines =
        text.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with('#'));
    if lines.clone().next().is_some()
        && lines.clone().take(2).all(is_typed)
        && !lines.clone().any(is_header)
    {
        // A line with a slip in it goes to the reader, which reports it.
        let is_file = lines.clone().count() == 1 && text.contains(['!', '_']);
        return (!is_file)
            .then(|| lines.map(|line| pattern_text(line).unwrap_or(line.into())).collect());
    }
    let starts = starts(text);
    let ends = starts.iter().copied().skip(1).chain([text.len()]);
    (starts.len() > 1)
        .then(|| starts.iter().zip(ends).map(|(&start, end)| text[start..end].into()).collect())
}

/// Whether a line is a whole pattern: a name, an apgcode, or RLE up to its `!`.
fn is_typed(line: &str) -> bool {
    if line.contains(['$', '!']) {
        line.len() > 1 && line.strip_suffix('!').is_some_and(is_runs)
    } else {
        pattern_text(line).is_ok()
    }
}

fn is_runs(line: &str) -> bool {
    line.bytes().all(|byte| byte.is_ascii_digit() || b"bo$".contains(&byte))
}

fn is_header(line: &str) -> bool {
    line.strip_prefix('x').is_some_and(|rest| rest.trim_start().starts_with('='))
}

/// Where each file starts. The comments between two files of RLE go with the second.
fn starts(text: &str) -> Vec<usize> {
    let mut starts = vec![0];
    // Of the latest file: whether its cells have begun, whether they have ended with a `!`, and where the comments since then begin.
    let (mut has_cells, mut has_ended, mut comments) = (false, false, None);
    let mut end = 0;
    for whole in text.split_inclusive('\n') {
        let (line, start) = (whole.trim_ascii(), end);
        end += whole.len();
        let is_comment = line.starts_with(['#', '!', '[']) && line != "!";
        let opens = is_comment && OPENINGS.iter().any(|opening| line.starts_with(opening));
        let is_next_rle = has_ended
            && (is_header(line) || line.contains('$') && is_runs(line.trim_end_matches('!')));
        if has_cells && opens || is_next_rle {
            starts.push(comments.filter(|_| is_next_rle).unwrap_or(start));
            (has_cells, has_ended, comments) = Default::default();
        }
        if is_comment {
            comments = comments.or(has_ended.then_some(start));
        } else if !line.is_empty() {
            (has_cells, has_ended, comments) = (true, has_ended || line.contains('!'), None);
        }
    }
    starts
}

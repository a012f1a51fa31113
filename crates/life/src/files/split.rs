//! A text that holds many patterns: one on each line, or whole files one after another.

use crate::pattern_text;

/// How a line starts that can only be the first of a file.
const OPENINGS: [&str; 4] = ["#CXRLE", "#Life", "[M2]", "!Name"];

/// The text of each pattern, unless this is only one file.
pub fn split(text: &str) -> Option<Vec<String>> {
    let text = text.trim_start_matches('\u{feff}');
    let lines: Vec<_> = lines(text)
        .map(str::trim)
        .filter(|line| !line.is_empty() && !line.starts_with('#'))
        .collect();
    let starts_typed = !lines.is_empty() && lines.iter().take(2).all(|line| is_typed(line));
    if starts_typed && !lines.iter().any(|line| is_header(line)) {
        return split_list(&lines);
    }
    let starts = starts(text);
    let ends = starts.iter().copied().skip(1).chain([text.len()]);
    (starts.len() > 1)
        .then(|| starts.iter().zip(ends).map(|(&start, end)| text[start..end].into()).collect())
}

/// The patterns in lines that start as a list does, unless they are only one file. Names that each stand above
/// some cells are titles, as they are in a file, and the reader says that it skips them.
fn split_list(lines: &[&str]) -> Option<Vec<String>> {
    let has_cells = |line: &str| line.contains(['!', '_']);
    let is_titled = |pair: &[&str]| matches!(pair, [a, b] if !has_cells(a) && has_cells(b));
    let typed: Vec<_> = lines.iter().copied().filter(|line| is_typed(line)).collect();
    if is_titled(&typed) || matches!(lines, [line] if has_cells(line)) {
        None
    } else if lines.chunks(2).all(is_titled) {
        Some(lines.chunks(2).map(|pair| pair.join("\n")).collect())
    } else {
        // A line with a slip in it goes to the reader, which reports it.
        Some(lines.iter().map(|&line| pattern_text(line).unwrap_or(line.into())).collect())
    }
}

/// Each line with its ending, which in some old files is a bare CR.
fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.split_inclusive(if text.contains('\n') { '\n' } else { '\r' })
}

/// Whether a line is a whole pattern: a name, an apgcode, or RLE up to its `!`, perhaps with words after that.
fn is_typed(line: &str) -> bool {
    if line.contains(['$', '!']) {
        let word = line.split_ascii_whitespace().next().unwrap_or(line);
        word.len() > 1 && word.strip_suffix('!').is_some_and(is_runs)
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
    let (mut starts, mut state, mut end) = (vec![0], State::Opening, 0);
    // Where the comments begin that have followed the latest file's end.
    let mut comments = None;
    for whole in lines(text) {
        let (line, start) = (whole.trim_ascii(), end);
        end += whole.len();
        let is_comment =
            line.starts_with(['#', '!', '[']) && !(line == "!" && state == State::Runs);
        let is_rle =
            || is_header(line) || line.contains('$') && is_runs(line.trim_end_matches('!'));
        if state != State::Opening && is_comment && OPENINGS.iter().any(|it| line.starts_with(it))
            || state == State::Ended && is_rle()
        {
            starts.push(comments.unwrap_or(start));
            state = State::Opening;
        }
        if is_comment || line.is_empty() {
            comments = comments.or(Some(start)).filter(|_| state == State::Ended);
            continue;
        }
        let ends = || if line.contains('!') { State::Ended } else { State::Runs };
        state = match state {
            State::Opening | State::Cells if is_rle() => ends(),
            State::Opening if text::has_word(line) && line.contains(|c| !".Oo*".contains(c)) => {
                State::Opening
            }
            State::Opening => State::Cells,
            State::Runs => ends(),
            State::Cells | State::Ended => state,
        };
        comments = None;
    }
    starts
}

/// How far a file has got.
#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    /// It has had only comments and a title.
    Opening,
    /// It is in the cells of a format that has no end mark.
    Cells,
    /// It is in RLE, before the `!` or after it.
    Runs,
    Ended,
}

//! A LifeViewer script that has no `#C` before its lines, as forum posts often have it.
//!
//! Its lines are made into comments before any format's reader sees them. So it may stand above,
//! among or below the cells, and the runs of a snippet in it are never taken for the pattern.

use super::rle::is_header;

/// The text with `#C ` before each line of such a script, if it has one.
pub fn commented(text: &str) -> Option<String> {
    if !text.contains("[[") {
        return None;
    }
    let (mut new, mut copied, mut start) = (String::new(), 0, 0);
    let mut lines = text.split_inclusive('\n');
    while let Some(line) = lines.next() {
        let Some(count) = line_count(&text[start..]) else {
            start += line.len();
            continue;
        };
        new.push_str(&text[copied..start]);
        for line in [line].into_iter().chain(lines.by_ref().take(count - 1)) {
            let is_bare = line.trim_ascii().starts_with(|c| c != '#');
            new.extend(if is_bare { ["#C ", line.trim_ascii_start()] } else { ["", line] });
            start += line.len();
        }
        copied = start;
    }
    (copied > 0).then(|| new + &text[copied..])
}

/// How many lines the script takes that `text` starts with, if it starts with one that is closed.
fn line_count(text: &str) -> Option<usize> {
    let rest = text.trim_start_matches([' ', '\t']).strip_prefix("[[")?;
    let mut words = rest.strip_prefix([' ', '\t', '\n'])?.split_ascii_whitespace();
    let (name, argument) = (words.next()?, words.next()?);
    // A matrix may start with `[[ X O`.
    let is_command = name.bytes().all(|byte| byte.is_ascii_uppercase())
        && (name.len() > 1 || argument.starts_with(|c: char| c.is_ascii_digit() || c == '-'));
    let is_inside = |&(index, line): &(usize, &str)| {
        is_command && (index == 0 || !line.contains("[[") && !is_header(line.trim_ascii()))
    };
    let mut lines = text.lines().enumerate().take_while(is_inside);
    lines.find(|(_, line)| line.rfind("]]") > line.rfind("[[")).map(|(index, _)| index + 1)
}

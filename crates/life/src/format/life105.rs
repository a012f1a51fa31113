//! Life 1.05: pictures of `.` and `*`, each placed by a `#P x y` line.

use grid::Point;
use text::Error;

use super::{Draft, plaintext};
use crate::cells::Position;

pub fn read(draft: &mut Draft<'_>) -> Result<(), Error> {
    let mut builder = draft.builder();
    let mut pen = Point::ORIGIN;
    for line in draft.source.lines() {
        if let Some(pair) = line.strip_prefix("#P") {
            pen = if pair.is_empty() { Point::ORIGIN } else { draft.point(pair)? };
        } else if line.starts_with('#') {
            read_remark(draft, line)?;
        } else {
            plaintext::read_row(draft, line, pen, "*Oo", &mut builder)?;
            pen.y += 1;
        }
    }
    draft.pattern.cells = builder.finish(&Position::default());
    draft.is_placed = true;
    Ok(())
}

/// Takes in a `#` line of Life 1.05 or 1.06, in which a bare `#N` means the normal rule.
pub fn read_remark<'a>(draft: &mut Draft<'a>, line: &'a str) -> Result<(), Error> {
    match line.split_once([' ', '\t']).unwrap_or((line, "")) {
        ("#Life", _) => {}
        ("#N", "") => draft.pattern.rule = crate::Rule::LIFE,
        ("#R" | "#r", rule) if !rule.is_empty() => draft.set_rule(rule)?,
        _ => draft.remark(line),
    }
    Ok(())
}

//! Life 1.05: pictures of `.` and `*`, each placed by a `#P x y` line.

use grid::Point;
use text::Error;

use super::draft::Draft;
use super::picture::Picture;
use super::{coordinates, remarks, tags};
use crate::Rule;

pub fn read(draft: &mut Draft<'_>) -> Result<(), Error> {
    draft.keep_first_pattern("#Life");
    let mut picture = Picture::new(draft, draft.lines().filter(|line| !line.starts_with('#')));
    let mut pen = Point::ORIGIN;
    for line in draft.lines() {
        if !line.starts_with('#') {
            picture.add_row(draft, line, pen)?;
            pen.y += 1;
        } else if let Some(pair) = tags::position(line) {
            let point = || coordinates::point(draft.source, pair, pair.split_ascii_whitespace());
            pen = if pair.is_empty() { Point::ORIGIN } else { point()? };
        } else {
            read_remark(draft, line)?;
        }
    }
    let (cells, note) = picture.finish();
    draft.pattern.cells = cells;
    draft.notes.extend(note);
    draft.extent.has_position = true;
    Ok(())
}

/// Takes in a `#` line of Life 1.05 or 1.06, in which a bare `#N` means the normal rule.
pub fn read_remark<'a>(draft: &mut Draft<'a>, line: &'a str) -> Result<(), Error> {
    if let Some(rule) = tags::rule(line) {
        draft.set_rule(rule)?;
    } else if line == "#N" {
        draft.pattern.rule = Rule::LIFE;
    } else if line.split([' ', '\t']).next() != Some("#Life") {
        remarks::read(draft, line)?;
    }
    Ok(())
}

//! apgcodes, such as `xq4_153`: strips five cells high, one column to a character.

use grid::Point;
use text::Error;

use super::Draft;
use crate::cells::{Position, Run};

/// Whether a line has the form of an apgcode, with cells or without.
pub fn is_one(line: &str) -> bool {
    let Some((prefix, _)) = line.split_once('_') else { return false };
    matches!(
        prefix.trim_end_matches(|c: char| c.is_ascii_digit()),
        "xs" | "xp" | "xq" | "yl" | "ov" | "zz"
    )
}

pub fn read(draft: &mut Draft<'_>) -> Result<(), Error> {
    let source = draft.source;
    let (remarks, codes): (Vec<&str>, Vec<&str>) =
        source.lines().partition(|line| line.starts_with('#'));
    let code = codes[0];
    if let Some(extra) = codes.get(1) {
        return Err(source.error(extra, "nothing may follow an apgcode"));
    }
    let Some((_, strips)) = code.split_once('_').filter(|_| code.starts_with('x')) else {
        return Err(source.error(code, "this apgcode holds no cells: only xs, xp and xq codes do"));
    };
    let mut digits = strips.matches(|_| true).map(|text| match i64::from_str_radix(text, 36) {
        Ok(digit) if !text.starts_with(char::is_uppercase) => Ok(digit),
        _ => Err(source.expected("0 to 9 or a to z", text)),
    });
    let cut_short = || Err(source.error(&code[code.len()..], "the code is cut short after `y`"));

    let mut builder = draft.builder();
    let mut pen = Point::ORIGIN;
    while let Some(digit) = digits.next().transpose()? {
        match digit {
            // w, x and y are empty columns, and z starts the next strip.
            32 => pen.x += 2,
            33 => pen.x += 3,
            34 => pen.x += 4 + digits.next().unwrap_or_else(cut_short)?,
            35 => pen = Point::new(0, pen.y + 5),
            column => {
                for y in (0..5).filter(|y| column >> y & 1 == 1) {
                    let cell = Run { start: pen + Point::new(0, y), length: 1 };
                    builder.add_run(cell).map_err(|full| draft.at(code, full))?;
                }
                pen.x += 1;
            }
        }
    }
    draft.pattern.cells = builder.finish(&Position::default());
    for line in remarks {
        draft.remark(line);
    }
    draft.pattern.name.get_or_insert_with(|| code.into());
    Ok(())
}

//! apgcodes, such as `xq4_153`: strips five cells high, one column to a character.

use grid::Point;
use text::Error;

use super::draft::Draft;
use super::life105;
use crate::cells::{Position, Run};

/// The rule and the code of a line that is an apgcode, with cells or without. The code may stand
/// alone, after its rule as in `b36s23/xq4_456`, or in a Catagolue address, where the rule follows.
pub fn split(line: &str) -> Option<(Option<&str>, &str)> {
    line.contains('_').then_some(())?;
    let is_code = |text: &str| {
        let prefix =
            text.split_once('_').map(|(prefix, _)| prefix.trim_end_matches(char::is_numeric));
        matches!(prefix, Some("xs" | "xp" | "xq" | "yl" | "ov" | "zz"))
    };
    let address = line.split_once("/object/").filter(|(site, _)| !site.contains(' '));
    let (rule, code) = if let Some((_, path)) = address {
        let mut parts = path.split(['?', '#']).next()?.split('/').filter(|part| !part.is_empty());
        let code = parts.next()?;
        (parts.next(), code)
    } else {
        line.rsplit_once('/').map_or((None, line), |(rule, code)| (Some(rule), code))
    };
    is_code(code).then_some((rule, code))
}

pub fn read(draft: &mut Draft<'_>) -> Result<(), Error> {
    let source = draft.source;
    let mut codes = draft.lines().filter(|line| !line.starts_with('#'));
    let (rule, code) = codes.next().and_then(split).expect("an apgcode was detected");
    match codes.next() {
        Some(second) if split(second).is_some() => draft.skip_second_pattern(second),
        Some(extra) => return Err(source.error(extra, "nothing may follow an apgcode")),
        None => {}
    }
    for line in draft.lines().filter(|line| line.starts_with('#')) {
        life105::read_remark(draft, line)?;
    }
    if let Some(rule) = rule {
        draft.set_rule(rule)?;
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
    draft.pattern.name.get_or_insert_with(|| code.into());
    Ok(())
}

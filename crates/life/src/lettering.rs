//! Words as a pattern.

use font8x8::{BASIC_FONTS, GREEK_FONTS, HIRAGANA_FONTS, LATIN_FONTS, UnicodeFonts};

use crate::{Cells, InputError, Pattern, Point};

/// The dead columns between two letters, the width of a space, and the height of a line.
const GAP: i64 = 2;
const SPACE: i64 = 3;
const LINE: i64 = 10;

/// The letters of a text as live cells on the plane, seven or eight cells high.
///
/// ```
/// assert_eq!(life::lettering("L")?.to_grid()?.height(), 7);
/// # Ok::<(), life::Error>(())
/// ```
///
/// # Errors
/// If it has a character beyond ASCII, Latin-1, Greek and hiragana.
pub fn lettering(text: &str) -> Result<Pattern, InputError> {
    let fonts: [&dyn UnicodeFonts; 4] = [&BASIC_FONTS, &LATIN_FONTS, &GREEK_FONTS, &HIRAGANA_FONTS];
    let mut points = Vec::new();
    for (line, words) in (0..).zip(text.lines()) {
        let mut left = 0;
        for letter in words.chars() {
            let glyph =
                fonts.iter().find_map(|font| font.get(letter)).filter(|_| !letter.is_control());
            let rows = glyph.ok_or_else(|| {
                InputError::new(format!("the font has no {}", text::quoted(&letter.to_string())))
            })?;
            // A row's lowest bit is on the left.
            let used = rows.iter().fold(0, |used, row| used | row);
            let columns = i64::from(used.trailing_zeros())..8 - i64::from(used.leading_zeros());
            for (y, row) in (line * LINE..).zip(rows) {
                let lit = columns.clone().filter(|x| row >> x & 1 == 1);
                points.extend(lit.map(|x| Point::new(left + x - columns.start, y)));
            }
            left += if used == 0 { SPACE } else { columns.end - columns.start + GAP };
        }
    }
    Ok(points.into_iter().collect::<Cells>().into())
}

//! A matrix of 0 and 1, in any form that a table may have. It fills a torus.

use std::io::Write;

use grid::Point;
use text::{Error, Note, grouped};

use super::draft::Draft;
use crate::cells::{Bounds, Position};
use crate::{Pattern, World};

/// The most cells in a matrix that is written. With commas, that is within the limit on an input.
const MAX_AREA: u64 = 500_000_000;
/// So many cells are fetched at a time.
const PIECE: usize = 1 << 16;

/// The text around a matrix's digits.
pub struct Punctuation {
    opening: &'static str,
    between_cells: &'static str,
    between_rows: &'static str,
    closing: &'static str,
}

pub const PACKED: Punctuation =
    Punctuation { opening: "", between_cells: "", between_rows: "\n", closing: "\n" };
pub const COMMAS: Punctuation = Punctuation { between_cells: ",", ..PACKED };
pub const LISTS: Punctuation =
    Punctuation { opening: "[[", between_cells: ",", between_rows: "],\n [", closing: "]]\n" };

pub fn read(draft: &mut Draft<'_>) -> Result<(), Error> {
    let (grid, notes) = draft.table().digits(1)?;
    let mut builder = draft.builder();
    for (y, row) in (0..).zip(grid.rows()) {
        for (x, cells) in (0..).step_by(64).zip(row.chunks(64)) {
            let word = cells.iter().rfold(0, |word, &cell| word << 1 | u64::from(cell));
            builder.add_word(Point::new(x, y), word)?;
        }
    }
    draft.pattern.cells = builder.finish(&Position::default());
    draft.pattern.world = World::torus(grid.width() as u64, grid.height() as u64)?;
    draft.extent.size = Some((grid.width() as i64, grid.height() as i64));
    draft.notes.extend(notes);
    draft.skip_comment(draft.table().comments().next());
    // There are only four different points whose coordinates are 0 or 1.
    if grid.width() == 2 && grid.height() <= 4 && draft.body.contains([' ', ',']) {
        draft.notes.push(Note::new("read a matrix; for coordinates, put `#Life 1.06` above them"));
    }
    Ok(())
}

/// Writes the pattern's [frame](Pattern::frame).
pub fn write(
    pattern: &Pattern,
    punctuation: &Punctuation,
    out: &mut dyn Write,
) -> Result<(), crate::Error> {
    let frame = Some(pattern.frame()).filter(|frame| frame.width.bits() > 0);
    let Bounds { corner, width, height } =
        frame.unwrap_or_else(|| grid::Rect::new(Point::ORIGIN, 1, 1).into());
    if &width * &height > MAX_AREA.into() {
        let cause = format!("the matrix would have over {} cells", grouped(MAX_AREA));
        return Err(super::limits::needs_macrocell(cause));
    }
    let [width, height] = [width, height].map(|side| usize::try_from(side).unwrap_or_default());
    let rows_at_once = (PIECE / width).max(1);
    let is_inverted = pattern.is_inverted();
    let mut before = punctuation.opening;
    for top in (0..height).step_by(rows_at_once) {
        // A piece is several whole rows, or a part of one.
        for left in (0..width).step_by(PIECE) {
            let start = &corner + &Point::new(left as i64, top as i64).into();
            let (columns, rows) = (PIECE.min(width - left), rows_at_once.min(height - top));
            let mut text = String::new();
            for row in pattern.cells.density(&start, 0, columns, rows).rows() {
                for &share in row {
                    text.push_str(std::mem::replace(&mut before, punctuation.between_cells));
                    text.push(if (share > 0.0) == is_inverted { '0' } else { '1' });
                }
                if left + columns == width {
                    before = punctuation.between_rows;
                }
            }
            out.write_all(text.as_bytes())?;
        }
    }
    Ok(out.write_all(punctuation.closing.as_bytes())?)
}

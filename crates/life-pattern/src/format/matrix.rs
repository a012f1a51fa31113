//! A matrix of 0 and 1, in any form that a table may have. It fills a torus.

use grid::Point;
use text::{Error, Note};

use super::draft::Draft;
use crate::World;
use crate::cells::Position;

pub fn read(draft: &mut Draft<'_>) -> Result<(), Error> {
    let (grid, notes) = draft.source.digits(1)?;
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
    // There are only four different points whose coordinates are 0 or 1.
    if grid.width() == 2 && grid.height() <= 4 && draft.body.contains([' ', ',']) {
        draft.notes.push(Note::new("read a matrix; for coordinates, put `#Life 1.06` above them"));
    }
    Ok(())
}

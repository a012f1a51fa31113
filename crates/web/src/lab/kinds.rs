//! Small patterns as the page lists them, each with a picture.

use life::{Cells, Pattern, Point};
use text::grouped;

use crate::protocol::Kind;

/// So many objects with this code.
pub fn kind(apgcode: &str, name: Option<&str>, count: u64) -> Kind {
    let cells = apgcode.parse::<Pattern>().map(|it| thumbnail(&it.cells)).unwrap_or_default();
    Kind { apgcode: apgcode.into(), name: name.map(Into::into), count: grouped(count), cells }
}

/// The cells of a small pattern, from its own corner.
pub fn thumbnail(cells: &Cells) -> Vec<[i32; 2]> {
    let Some(rect) = cells.bounds().and_then(|bounds| bounds.to_rect()) else { return Vec::new() };
    let points = cells.points().into_iter().flatten().map(|cell| cell - rect.corner);
    points.map(|Point { x, y }| [x as i32, y as i32]).collect()
}

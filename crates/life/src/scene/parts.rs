//! Which part of a pattern a viewer points at.

use grid::Point;
use num_bigint::BigInt;
use show::{Subject, View, approximate};

use crate::{Bounds, Cells, Position};

/// A part is all that lives in a square around the nearest live block, of 2 to this power in blocks.
const PART_BITS: u32 = 4;

/// The part that is nearest to a pixel, if one is in view within `reach` pixels of it.
pub fn nearest(cells: &Cells, view: &View, pixel: [f64; 2], reach: f64) -> Option<Subject> {
    let blocks = view.blocks();
    let [x, y] = blocks.corner.clone();
    let corner = Position { x, y };
    let shares = cells.density(&corner, blocks.zoom, blocks.columns, blocks.rows);
    let distance = |block: &Point| {
        let middle = |axis: usize, at: i64| blocks.pixel[axis] + (at as f64 + 0.5) * blocks.size;
        (middle(0, block.x) - pixel[0]).hypot(middle(1, block.y) - pixel[1])
    };
    let live = shares.rect().points().filter(|&block| shares[block] > 0.0);
    let block = live.min_by(|a, b| distance(a).total_cmp(&distance(b)));
    let block = block.filter(|block| distance(block) <= reach)?;

    // The square is at least one leaf of the tree, which is 2^6 cells across.
    let bits = (blocks.zoom + PART_BITS).max(6) as usize;
    let offset = |at: i64| (BigInt::from(at) << blocks.zoom) - (BigInt::from(1) << (bits - 1));
    let corner = &corner + &Position { x: offset(block.x), y: offset(block.y) };
    let part = Cells::new(&corner, cells.cut(&corner, bits - 6).ok()?);
    let Bounds { corner, width, height } = part.bounds()?;
    Some(Subject::roaming([corner.x, corner.y], [approximate(&width), approximate(&height)]))
}

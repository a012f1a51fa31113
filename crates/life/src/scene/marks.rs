//! Marks on the parts of a pattern that would be too small to see.
//!
//! From far away a glider is one faint pixel. The picture is cut into square tiles, and where a tile
//! and the eight around it hold only a few live blocks, each of the tile's gets a bright square.

use grid::{Grid, Point, Rect};
use show::{Blocks, Frame, Ink};

/// A mark's side in CSS pixels. In a terminal, one pixel is as large as that.
const SIDE: f64 = 4.0;
/// A tile's side, and the most live blocks around a marked one, as multiples of a mark's side. A
/// line that crosses the nine tiles has twice as many blocks, and can be seen without marks.
const TILE: usize = 2;
const MAX_AROUND: usize = 3;

/// The side of a mark in pixels, or nothing if cells are large enough to be seen without.
pub fn side(frame: &Frame, scale: f64) -> Option<usize> {
    let side = if frame.is_terminal() { 1 } else { frame.scaled(SIDE) as usize };
    (scale < frame.pixel_ratio().min(2.0)).then_some(side)
}

/// The blocks to mark. A block is live if it has any of the bits in `live`.
pub fn isolated(blocks: &Grid<u8>, live: u8, side: usize) -> Vec<Point> {
    let tile = TILE * side;
    let mut counts = Grid::filled(blocks.width().div_ceil(tile), blocks.height().div_ceil(tile), 0);
    let columns = counts.width();
    for (y, row) in blocks.rows().enumerate() {
        if row.iter().fold(0, |any, block| any | block) & live != 0 {
            let counts = &mut counts.cells_mut()[y / tile * columns..][..columns];
            for (count, piece) in counts.iter_mut().zip(row.chunks(tile)) {
                *count += piece.iter().filter(|&block| block & live != 0).count();
            }
        }
    }
    let around = |at: Point| counts.neighbours(at).map(|next| counts[next]).sum::<usize>();
    let is_sparse = |&at: &Point| counts[at] > 0 && counts[at] + around(at) <= MAX_AROUND * side;
    let tile = tile as i64;
    (counts.rect().points().filter(is_sparse))
        .flat_map(|at| Rect::new(at * tile, tile, tile).points())
        .filter(|&at| blocks.get(at).is_some_and(|block| block & live != 0))
        .collect()
}

pub fn draw(frame: &mut Frame, blocks: &Blocks, marked: &[(Point, Ink)], side: usize) {
    for &(block, ink) in marked {
        frame.fill(blocks.pixels(block).grown(side as i64 / 2), ink);
    }
}

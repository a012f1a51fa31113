//! Marks on the parts of a pattern that would be too small to see.
//!
//! From far away a glider is one faint pixel. Live blocks that are near each other are taken as a group,
//! and a group of only a few blocks gets bright squares. A stream of ships is one long group, which
//! catches the eye without them. Only distances count, so parts that are alike are marked alike.

use grid::{Grid, Point, Rect};
use show::{Blocks, Frame, Ink};

/// A mark's side in CSS pixels. In a terminal, one pixel is as large as that.
const SIDE: f64 = 4.0;
/// How near a block must be to a group to join it, and the most blocks in a marked group, as multiples
/// of a mark's side.
const REACH: usize = 8;
const MAX_BLOCKS: usize = 3;

/// The side of a mark in pixels, or nothing if cells are large enough to be seen without.
pub fn side(frame: &Frame, scale: f64) -> Option<usize> {
    let side = if frame.is_terminal() { 1 } else { frame.scaled(SIDE) as usize };
    (scale < frame.pixel_ratio().min(2.0)).then_some(side)
}

/// The blocks to mark, of which no two are within a mark of each other. A block is live if it has any
/// of the bits in `live`.
pub fn isolated(blocks: &Grid<u8>, live: u8, side: usize) -> Vec<Point> {
    let (reach, most) = (REACH * side, MAX_BLOCKS * side);
    let few_in = |rect: Rect| {
        let found: Vec<Point> = live_in(blocks, live, rect).take(most + 1).collect();
        (found.len() <= most).then_some(found)
    };
    // The whole group of a block, unless that is too large to be marked.
    let group_of = |block: Point| {
        let mut group = vec![block];
        loop {
            let bounds = group.iter().map(|&at| Rect::new(at, 1, 1)).reduce(Rect::union)?;
            let near = few_in(bounds.grown(reach as i64))?;
            if near == group {
                return Some(group);
            }
            group = near;
        }
    };
    // All the blocks in a tile of this size are in one group, so one of them stands for the rest.
    let steps = |length: usize| (0..length as i64).step_by(reach);
    let corners =
        steps(blocks.height()).flat_map(|y| steps(blocks.width()).map(move |x| Point::new(x, y)));
    let tiles = corners.map(|corner| Rect::new(corner, reach as i64, reach as i64));
    let mut marked = Vec::new();
    for first in tiles.filter_map(|tile| live_in(blocks, live, tile).next()) {
        let Some(group) = group_of(first).filter(|group| group[0] == first) else { continue };
        let earlier = marked.len();
        for block in group {
            let around = Rect::new(block, 1, 1).grown(side as i64 / 2);
            if !marked[earlier..].iter().any(|&mark| around.contains(mark)) {
                marked.push(block);
            }
        }
    }
    marked
}

/// The live blocks in a rectangle, in reading order.
fn live_in(blocks: &Grid<u8>, live: u8, rect: Rect) -> impl Iterator<Item = Point> {
    let rect = rect.intersection(blocks.rect()).unwrap_or(Rect::new(Point::ORIGIN, 0, 0));
    let (left, width) = (rect.corner.x as usize, rect.width as usize);
    let row = move |y: i64| (y, &blocks.cells()[y as usize * blocks.width() + left..][..width]);
    let is_lit = move |row: &[u8]| row.iter().fold(0, |any, block| any | block) & live != 0;
    rect.rows().map(row).filter(move |(_, row)| is_lit(row)).flat_map(move |(y, row)| {
        let lit = rect.columns().zip(row).filter(move |&(_, block)| block & live != 0);
        lit.map(move |(x, _)| Point::new(x, y))
    })
}

pub fn draw(frame: &mut Frame, blocks: &Blocks, marked: &[(Point, Ink)], side: usize) {
    for &(block, ink) in marked {
        frame.fill(blocks.pixels(block).grown(side as i64 / 2), ink);
    }
}

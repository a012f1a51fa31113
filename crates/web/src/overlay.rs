//! What is drawn on top of a scene: borders around cells, and cells that are not there yet.

use life::{BigInt, Bounds, Cells, Grid, Point, Position, Rect};
use show::{Frame, Ink, Subject, View, approximate};

/// No border is drawn further than this many pixels from the frame.
const FAR: f64 = 1e9;

/// How much of a cell's side its mark leaves free on each side.
pub const TILE: f64 = 0.125;
pub const DOT: f64 = 0.33;

/// The colours for marks in a scene that has none of its own. The first is `Ink::own(0)`: a red for faults.
pub const COLOURS: [[u8; 3]; 1] = [[240, 32, 48]];

/// The cell under a pixel.
pub fn cell_at(view: &View, pixel: [f64; 2]) -> Position {
    let [x, y] = view.cell_at(pixel);
    Position { x, y }
}

/// Some cells for the camera to look at, with room around them.
pub fn subject(Bounds { corner, width, height }: &Bounds) -> Subject {
    Subject::roaming([corner.x.clone(), corner.y.clone()], [width, height].map(approximate))
}

/// The pixels of the top edge of some cells, and of the bottom one. On hexagons that lies further left.
pub fn edges(view: &View, Bounds { corner, width, height }: &Bounds) -> [Rect; 2] {
    let pixel = |x: &BigInt, y: &BigInt| {
        let [x, y] = view.pixel_of(&[x.clone(), y.clone()]).map(|at| at.clamp(-FAR, FAR).round());
        Point::new(x as i64, y as i64)
    };
    let right = &corner.x + BigInt::from(width.clone());
    [corner.y.clone(), &corner.y + BigInt::from(height.clone())].map(|y| {
        let (start, end) = (pixel(&corner.x, &y), pixel(&right, &y));
        Rect::new(start, end.x - start.x, 0)
    })
}

/// A border around some cells, so many CSS pixels thick.
pub fn border(frame: &mut Frame, view: &View, bounds: &Bounds, thickness: f64, ink: Ink) {
    let ([top, bottom], thickness) = (edges(view, bounds), frame.scaled(thickness));
    let (height, slant) = (bottom.corner.y - top.corner.y, bottom.corner.x - top.corner.x);
    if slant == 0 {
        return frame.outline(Rect { height, ..top }, thickness, ink);
    }
    for edge in [top, bottom] {
        frame.outline(edge, thickness, ink);
    }
    for y in top.corner.y.max(0)..bottom.corner.y.min(frame.rect().height) {
        let left = top.corner.x + slant * (y - top.corner.y) / height;
        for x in [left - thickness, left + top.width] {
            frame.fill(Rect::new(Point::new(x, y), thickness, 1), ink);
        }
    }
}

/// A red border around a cell that the user's program gets wrong. A rim of the background sets it apart.
pub fn fault(frame: &mut Frame, view: &View, cell: &Bounds) {
    for (thickness, ink) in [(8.0, Ink::NONE), (5.0, Ink::own(0))] {
        border(frame, view, cell, thickness, ink);
    }
}

/// Whether any of the cells is in view.
pub fn shows(view: &View, cells: &Cells) -> bool {
    shares(view, cells).cells().iter().any(|&share| share > 0.0)
}

/// Draws cells over whatever is there, each with this `inset`.
pub fn cells(frame: &mut Frame, view: &View, cells: &Cells, inset: f64, ink: Ink) {
    let (blocks, shares) = (view.blocks(), shares(view, cells));
    for block in shares.rect().points().filter(|&block| shares[block] > 0.0) {
        let pixels = blocks.pixels(block);
        frame.tile(pixels.grown(-(pixels.width as f64 * inset) as i64), ink);
    }
}

/// The share of live cells in each of the view's blocks.
fn shares(view: &View, cells: &Cells) -> Grid<f32> {
    let blocks = view.blocks();
    let [x, y] = blocks.corner;
    cells.density(&Position { x, y }, blocks.zoom, blocks.columns, blocks.rows)
}

//! Drawing and erasing by hand.

use life::{Cells, Point, Position, Rect};
use show::{Frame, Hue, View};
use text::Error;

/// From this many pixels to a cell, the corners of the cells are dotted.
const LEAST_DOTTED: f64 = 8.0;
/// The longest line between two reports of the pointer, in cells.
const MAX_LINE: i64 = 1 << 16;

#[derive(Debug, Default)]
pub struct Pen {
    /// The pixel that it is over.
    at: Option<[f64; 2]>,
    stroke: Option<Stroke>,
    /// Whether the stroke has changed a cell yet.
    has_marked: bool,
}

/// The latest straight piece of a stroke.
#[derive(Debug)]
pub struct Stroke {
    from: Position,
    to: Position,
    erases: bool,
}

impl Pen {
    /// A stroke of the one cell under a pixel.
    pub fn start(view: &View, at: [f64; 2], erase: bool, cells: &Cells) -> Result<Stroke, Error> {
        if view.scale() < 1.0 {
            return Err(Error::new("zoom in to draw: a pixel now holds many cells"));
        }
        let cell = cell_at(view, at);
        let erases = erase || cells.density(&cell, 0, 1, 1)[Point::ORIGIN] > 0.0;
        Ok(Stroke { from: cell.clone(), to: cell, erases })
    }

    pub fn hold(&mut self, stroke: Stroke) {
        (self.stroke, self.has_marked) = (Some(stroke), false);
    }

    /// Notes that the stroke has changed a cell, and says whether that is its first.
    pub fn mark(&mut self) -> bool {
        !std::mem::replace(&mut self.has_marked, true)
    }

    pub fn lift(&mut self) {
        self.stroke = None;
    }

    pub fn hover(&mut self, at: Option<[f64; 2]>) {
        self.at = at;
    }

    /// The next piece of the stroke, if it has come to another cell.
    pub fn drag(&mut self, view: &View, to: [f64; 2]) -> Option<&Stroke> {
        self.at = Some(to);
        let to = cell_at(view, to);
        let stroke = self.stroke.as_mut().filter(|stroke| stroke.to != to)?;
        stroke.from = std::mem::replace(&mut stroke.to, to);
        Some(stroke)
    }

    /// A grid of dots, and a border around the cell that would change.
    pub fn draw(&self, frame: &mut Frame, view: &View) {
        let (Some(at), blocks) = (self.at.filter(|_| view.scale() >= 1.0), view.blocks()) else {
            return;
        };
        if blocks.size >= LEAST_DOTTED {
            let all = Rect::new(Point::ORIGIN, blocks.columns as i64, blocks.rows as i64);
            let side = (blocks.size as i64 / 12).clamp(1, 3);
            for block in all.points() {
                let corner = blocks.pixels(block).corner - Point::new(1, 1);
                frame.fill(Rect::new(corner, side, side), Hue::Grey.at(0.35));
            }
        }
        let [x, y] = [0, 1].map(|axis| ((at[axis] - blocks.pixel[axis]) / blocks.size).floor());
        frame.outline(blocks.pixels(Point::new(x as i64, y as i64)), 1, Hue::Grey.at(0.8));
    }
}

impl Stroke {
    pub fn apply(&self, cells: &Cells) -> Result<Cells, life::Error> {
        let length = |way: Point| way.x.abs().max(way.y.abs());
        let way = (&self.from - &self.to).to_point().filter(|&way| length(way) <= MAX_LINE);
        let way = way.unwrap_or(Point::ORIGIN);
        let steps = length(way).max(1);
        let along = |extent: i64, step: i64| (2 * extent * step + steps).div_euclid(2 * steps);
        let line = (0..=steps).map(|step| Point::new(along(way.x, step), along(way.y, step)));
        let line = line.collect::<Cells>().moved(&self.to);
        if self.erases { cells.without(&line) } else { cells.with(&line) }
    }
}

fn cell_at(view: &View, pixel: [f64; 2]) -> Position {
    let [x, y] = view.cell_at(pixel);
    Position { x, y }
}

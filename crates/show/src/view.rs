//! From cells to pixels and back.
//!
//! A cell may lie further out than any float can count, so a position is a big integer of
//! 65,536ths of a cell. Only the distances between positions become floats.

use grid::{Point, Rect};
use num_bigint::BigInt;
use num_traits::{FromPrimitive, ToPrimitive};

const FRACTION_BITS: u32 = 16;
const PER_CELL: f64 = (1 << FRACTION_BITS) as f64;
/// A subject that moves is framed with this many times its own size, and at least this many cells.
const SLACK: f64 = 1.15;
const MIN_PADDED_SIZE: [f64; 2] = [36.0, 22.0];

/// Which cells a frame shows. Pixels count from its top-left corner, and pairs are `[x, y]`.
#[derive(Clone, Debug, PartialEq)]
pub struct View {
    pub(crate) centre: [BigInt; 2],
    pub(crate) scale: f64,
    pub(crate) size: [f64; 2],
}

impl View {
    /// Pixels to a cell. At rest it is a whole number, or else a power of two.
    pub fn scale(&self) -> f64 {
        self.scale
    }

    /// The frame's width and height in pixels.
    pub fn size(&self) -> [f64; 2] {
        self.size
    }

    /// The cell under a pixel.
    pub fn cell_at(&self, pixel: [f64; 2]) -> [BigInt; 2] {
        [0, 1].map(|axis| {
            let cells = (pixel[axis] - self.size[axis] / 2.0) / self.scale;
            moved(&self.centre[axis], cells) >> FRACTION_BITS
        })
    }

    /// Where the top-left corner of a cell is, in pixels.
    pub fn pixel_of(&self, cell: &[BigInt; 2]) -> [f64; 2] {
        [0, 1].map(|axis| {
            let cells = distance(&self.centre[axis], &(&cell[axis] << FRACTION_BITS));
            self.size[axis] / 2.0 + cells * self.scale
        })
    }

    /// The blocks that cover the frame: single cells, or the least squares that fill a pixel.
    pub fn blocks(&self) -> Blocks {
        let zoom =
            (0..f64::MAX_EXP).find(|&zoom| self.scale * 2f64.powi(zoom) >= 1.0).unwrap_or_default();
        let size = self.scale * 2f64.powi(zoom);
        let corner = self.cell_at([0.0; 2]).map(|cell| cell >> zoom << zoom);
        let pixel = self.pixel_of(&corner);
        let count = |axis: usize| ((self.size[axis] - pixel[axis]) / size).ceil().max(1.0) as usize;
        let [columns, rows] = [0, 1].map(count);
        Blocks { corner, zoom: zoom as u32, columns, rows, pixel, size }
    }

    /// The same, moved down just enough for cells of an even size to fill whole lines of text.
    pub(crate) fn on_lines(&self) -> Self {
        let [_, top] = self.pixel_of(&self.cell_at([0.0; 2]));
        let drop = if self.scale % 2.0 == 0.0 { (-top).rem_euclid(2.0) } else { 0.0 };
        Self { size: [self.size[0], self.size[1] + 2.0 * drop], ..self.clone() }
    }
}

/// A grid of square blocks of cells, and where to draw it as a [`Frame::mosaic`](crate::Frame::mosaic).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Blocks {
    /// The top-left cell. Each coordinate is a multiple of a block's side.
    pub corner: [BigInt; 2],
    /// A block's side is 2 to this power, in cells.
    pub zoom: u32,
    /// How many blocks there are across.
    pub columns: usize,
    /// How many blocks there are down.
    pub rows: usize,
    /// The pixel of the top-left corner.
    pub pixel: [f64; 2],
    /// A block's side in pixels, which is at least 1.
    pub size: f64,
}

impl Blocks {
    /// The pixels of the block in this column and row.
    pub fn pixels(&self, block: Point) -> Rect {
        let [near, far] = [block, block + Point::new(1, 1)].map(|Point { x, y }| {
            let edge =
                |axis: usize, at: i64| (self.pixel[axis] + at as f64 * self.size + 0.5).floor();
            Point::new(edge(0, x) as i64, edge(1, y) as i64)
        });
        Rect::new(near, far.x - near.x, far.y - near.y)
    }
}

/// A rectangle of cells for the camera to keep in view.
#[derive(Clone, Debug, PartialEq)]
pub struct Subject {
    pub(crate) centre: [BigInt; 2],
    pub(crate) size: [f64; 2],
    pub(crate) roams: bool,
}

impl Subject {
    /// A subject that stays as it is, and so may fill the frame.
    pub fn fixed(corner: [BigInt; 2], size: [f64; 2]) -> Self {
        let size = size.map(|side| side.clamp(1.0, f64::MAX / PER_CELL));
        let corner = corner.map(|edge| edge << FRACTION_BITS);
        let centre = [0, 1].map(|axis| moved(&corner[axis], size[axis] / 2.0));
        Self { centre, size, roams: false }
    }

    /// A subject that grows and travels, and so is given room.
    pub fn roaming(corner: [BigInt; 2], size: [f64; 2]) -> Self {
        Self { roams: true, ..Self::fixed(corner, size) }
    }

    /// Its width and height, with the room that it is given.
    pub(crate) fn padded_size(&self) -> [f64; 2] {
        let roomy = [0, 1].map(|axis| (self.size[axis] * SLACK).max(MIN_PADDED_SIZE[axis]));
        if self.roams { roomy } else { self.size }
    }
}

/// The position that lies `cells` past `position`.
pub(crate) fn moved(position: &BigInt, cells: f64) -> BigInt {
    position + BigInt::from_f64((cells * PER_CELL).round()).unwrap_or_default()
}

/// How many cells `to` lies past `from`.
pub(crate) fn distance(from: &BigInt, to: &BigInt) -> f64 {
    (to - from).to_f64().unwrap_or_default() / PER_CELL
}

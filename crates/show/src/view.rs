//! From cells to pixels and back.
//!
//! A cell may lie further out than any float can count, so a position is a big integer of
//! 65,536ths of a cell. Only the distances between positions become floats.
//!
//! On a hexagonal grid each row lies half a cell to the left of the one above. Positions are those
//! of the picture, so there a cell `(x, y)` has its corner at the position `(x - y / 2, y)`.

use num_bigint::BigInt;
use num_traits::{FromPrimitive, ToPrimitive};

use crate::Blocks;
use crate::camera::MAX_SCALE;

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
    pub(crate) is_hexagonal: bool,
}

impl View {
    /// Pixels to a cell. Unless another was asked for, at rest it is a whole number or a power of two.
    pub fn scale(&self) -> f64 {
        self.scale
    }

    /// The frame's width and height in pixels.
    pub fn size(&self) -> [f64; 2] {
        self.size
    }

    /// The cell under a pixel.
    pub fn cell_at(&self, pixel: [f64; 2]) -> [BigInt; 2] {
        let [x, y] = [0, 1].map(|axis| {
            moved(&self.centre[axis], (pixel[axis] - self.size[axis] / 2.0) / self.scale)
        });
        let row = y >> FRACTION_BITS;
        [(x + self.indent(&row)) >> FRACTION_BITS, row]
    }

    /// Where the top-left corner of a cell is, in pixels.
    pub fn pixel_of(&self, cell: &[BigInt; 2]) -> [f64; 2] {
        let [x, y] = cell.each_ref().map(|at| at << FRACTION_BITS);
        let position = [x - self.indent(&cell[1]), y];
        [0, 1].map(|axis| {
            self.size[axis] / 2.0 + distance(&self.centre[axis], &position[axis]) * self.scale
        })
    }

    /// The blocks that cover the frame: single cells, or the least squares that fill a pixel.
    pub fn blocks(&self) -> Blocks {
        let zoom =
            (0..f64::MAX_EXP).find(|&zoom| self.scale * 2f64.powi(zoom) >= 1.0).unwrap_or_default();
        let size = self.scale * 2f64.powi(zoom);
        // Hexagons reach into the rows above and below, and rows start further left as they go down.
        let (is_hexagonal, margin) = (self.is_hexagonal, f64::from(self.is_hexagonal) * size);
        let corner = self.cell_at([-margin; 2]).map(|cell| cell >> zoom << zoom);
        let pixel = self.pixel_of(&corner);
        let count = |axis: usize| ((self.size[axis] + margin - pixel[axis]) / size).ceil().max(1.0);
        let [columns, rows] = [0, 1].map(|axis| count(axis) as usize);
        let columns = if is_hexagonal { columns + rows / 2 } else { columns };
        Blocks { corner, zoom: zoom as u32, columns, rows, pixel, size, is_hexagonal }
    }

    /// Changes the kind of grid, and keeps the same cell in the middle.
    pub(crate) fn set_hexagonal(&mut self, is_hexagonal: bool) {
        let row = &self.centre[1] >> FRACTION_BITS;
        let before = self.indent(&row);
        self.is_hexagonal = is_hexagonal;
        self.centre[0] = &self.centre[0] + before - self.indent(&row);
    }

    /// How far a row lies to the left of row 0.
    fn indent(&self, row: &BigInt) -> BigInt {
        if self.is_hexagonal { row << (FRACTION_BITS - 1) } else { BigInt::ZERO }
    }

    /// This view moved down by under two pixels, so that cells of an even size fill whole lines of text.
    pub(crate) fn on_lines(&self) -> Self {
        let [_, top] = self.pixel_of(&self.cell_at([0.0; 2]));
        let drop = if self.scale % 2.0 == 0.0 { (-top).rem_euclid(2.0) } else { 0.0 };
        Self { size: [self.size[0], self.size[1] + 2.0 * drop], ..self.clone() }
    }
}

/// A rectangle of cells for the camera to keep in view.
#[derive(Clone, Debug, PartialEq)]
pub struct Subject {
    pub(crate) centre: [BigInt; 2],
    pub(crate) size: [f64; 2],
    /// The scale to show it at in a tour, if not whichever fits.
    pub(crate) scale: Option<f64>,
    pub(crate) roams: bool,
    /// Whether a picture shows nothing around it.
    pub(crate) is_window: bool,
    pub(crate) is_hexagonal: bool,
}

impl Subject {
    /// A subject that stays as it is, and so may fill the frame.
    pub fn fixed(corner: [BigInt; 2], size: [f64; 2]) -> Self {
        let size = size.map(|side| side.clamp(1.0, f64::MAX / PER_CELL));
        let corner = corner.map(|edge| edge << FRACTION_BITS);
        let centre = [0, 1].map(|axis| moved(&corner[axis], size[axis] / 2.0));
        Self { centre, size, scale: None, roams: false, is_window: false, is_hexagonal: false }
    }

    /// A subject that grows and travels, and so is given room.
    pub fn roaming(corner: [BigInt; 2], size: [f64; 2]) -> Self {
        Self { roams: true, ..Self::fixed(corner, size) }
    }

    /// A subject that a picture is cut to. It lies `offset` cells past its corner.
    pub fn window(corner: [BigInt; 2], size: [f64; 2], offset: [f64; 2]) -> Self {
        let fixed = Self::fixed(corner, size);
        let centre = [0, 1].map(|axis| moved(&fixed.centre[axis], offset[axis]));
        Self { centre, is_window: true, ..fixed }
    }

    /// Puts the subject on a hexagonal grid if `is_hexagonal`, where its cells make a parallelogram.
    /// The camera shows the kind of grid that its subject is on.
    #[must_use]
    pub fn hexagonal(mut self, is_hexagonal: bool) -> Self {
        if is_hexagonal && !self.is_hexagonal {
            self.centre[0] -= moved(&self.centre[1], -0.5) >> 1;
            self.size[0] += (self.size[1] - 1.0) / 2.0;
            self.is_hexagonal = true;
        }
        self
    }

    /// The subject as a shot of a [`Tour`](crate::Tour), with any of these in place of its own. The `centre`
    /// is in cells from the corner of the cell (0, 0), and the `scale` is in CSS pixels to a cell.
    #[must_use]
    pub fn aimed(mut self, centre: [Option<f64>; 2], scale: Option<f64>) -> Self {
        for (own, cells) in self.centre.iter_mut().zip(centre) {
            *own = cells.map_or_else(|| own.clone(), |cells| moved(&BigInt::ZERO, cells));
        }
        Self { scale: scale.map(|scale| scale.min(MAX_SCALE)), ..self }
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

//! From cells to pixels and back.
//!
//! A cell may lie further out than any float can count, so a position is a big integer of
//! 65,536ths of a cell. Only the distances between positions become floats.

use num_bigint::BigInt;
use num_traits::{FromPrimitive, ToPrimitive};

const FRACTION_BITS: u32 = 16;
const PARTS: f64 = (1 << FRACTION_BITS) as f64;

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
        let size = size.map(|side| side.clamp(1.0, f64::MAX / PARTS));
        let corner = corner.map(|edge| edge << FRACTION_BITS);
        let centre = [0, 1].map(|axis| moved(&corner[axis], size[axis] / 2.0));
        Self { centre, size, roams: false }
    }

    /// A subject that grows and travels, and so is given room.
    pub fn roaming(corner: [BigInt; 2], size: [f64; 2]) -> Self {
        Self { roams: true, ..Self::fixed(corner, size) }
    }
}

/// The position that lies `cells` past `position`.
pub(crate) fn moved(position: &BigInt, cells: f64) -> BigInt {
    position + BigInt::from_f64((cells * PARTS).round()).unwrap_or_default()
}

/// How many cells `to` lies past `from`.
pub(crate) fn distance(from: &BigInt, to: &BigInt) -> f64 {
    (to - from).to_f64().unwrap_or_default() / PARTS
}

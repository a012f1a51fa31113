//! A finite world as one bitmap, with a margin that shows what lies across its edges.

use fearless_simd::{Level, dispatch};
use grid::{Point, Rect};
use life_pattern::bits::ones;
use life_pattern::cells::{BLANK, Builder, Cells, Listing, Position};
use life_pattern::world::{Span, World};

use super::bitmap;

/// The margin's depth in cells, and so the most generations in a pass that uses it.
pub const MARGIN: usize = 64;

/// Where a world's cells are in a bitmap of it.
#[derive(Clone, Copy, Debug)]
pub struct Canvas {
    pub world: Rect,
    /// Bytes from one row to the next.
    pub stride: usize,
}

/// How to fill up to one word of the margin, by copying a row or a column of the world's cells.
#[derive(Clone, Copy, Debug)]
pub struct Seam {
    to: usize,
    from: usize,
    /// Bits from one of the world's cells to the next.
    step: i32,
    length: u32,
}

impl Canvas {
    pub fn new(world: Rect) -> Self {
        Self { world, stride: 8 * (world.width as usize + 2 * MARGIN).div_ceil(64) }
    }

    /// The size of a bitmap. The chunks at the right may read past the last row's end.
    pub fn bytes(world: Rect) -> u64 {
        let rect = world.grown(MARGIN as i64);
        8 * (rect.width as u64).div_ceil(64) * rect.height as u64 + 1024
    }

    pub fn blank(self) -> Vec<u8> {
        vec![0; Self::bytes(self.world) as usize]
    }

    /// A bitmap of these blocks, whose live cells are all in the world.
    pub fn paint(self, listing: &Listing<'_>) -> Vec<u8> {
        let mut bits = self.blank();
        for (corner, block) in &listing.blocks {
            for (y, &row) in (corner.y..).zip(*block).filter(|&(_, &row)| row != 0) {
                // The block itself may start before the bitmap does.
                let first = row.trailing_zeros();
                bitmap::add(
                    &mut bits,
                    self.bit(Point::new(corner.x + i64::from(first), y)),
                    row >> first,
                );
            }
        }
        bits
    }

    /// A bitmap of the world's own cells.
    pub fn outline(self, world: &World) -> Vec<u8> {
        let mut bits = self.blank();
        let spans = self.world.rows().flat_map(|y| world.spans(y, self.world.columns()));
        for span in spans.filter(Span::is_original) {
            let start = self.bit(span.start);
            for (done, count) in bitmap::parts(start, span.length as usize) {
                bitmap::store(&mut bits, start + done, count, !0);
            }
        }
        bits
    }

    /// The live cells in the world's rectangle. If there is a `mask`, only those in it.
    pub fn cells(self, bits: &[u8], mask: Option<&[u8]>) -> Cells {
        let Rect { corner, width, height } = self.world;
        let mut builder = Builder::default();
        for top in (0..height).step_by(64) {
            for left in (0..width).step_by(64) {
                let (place, mut block) = (Point::new(left, top), BLANK);
                let start = self.bit(corner + place);
                let inside = ones((width - left).min(64) as u32);
                for (y, row) in block.iter_mut().take((height - top).min(64) as usize).enumerate() {
                    let load = |bits| bitmap::load(bits, start + 8 * y * self.stride);
                    *row = load(bits) & inside & mask.map_or(!0, load);
                }
                builder.add_rows(place, &block);
            }
        }
        builder.finish(&Position::from(corner))
    }

    /// How many cells [`Canvas::cells`] would give.
    pub fn population(self, bits: &[u8], mask: Option<&[u8]>) -> u64 {
        let width = self.world.width as usize;
        let starts = self.world.rows().map(|y| self.bit(Point::new(self.world.corner.x, y)));
        // The margin is a whole word, so each row starts on one.
        let word = |word: &[u8; 8]| u64::from_le_bytes(*word);
        let mut total = 0;
        dispatch!(Level::new(), _ => for start in starts {
            let [cells, open] = [bits, mask.unwrap_or(bits)].map(|bits| &bits[start / 8..].as_chunks().0[..=width / 64]);
            for (cells, open) in cells[..width / 64].iter().zip(open) {
                total += u64::from((word(cells) & word(open)).count_ones());
            }
            let last = word(&cells[width / 64]) & word(&open[width / 64]) & ones(width as u32 % 64);
            total += u64::from(last.count_ones());
        });
        total
    }

    /// The copies that fill the margin, to `depth` cells out from the world's rectangle.
    pub fn seams(self, world: &World, depth: usize) -> impl Iterator<Item = Seam> {
        let rect = self.world.grown(depth as i64);
        let spans = rect.rows().flat_map(move |y| world.spans(y, rect.columns()));
        spans.filter(|span| !span.is_original()).flat_map(move |span| {
            let start = self.bit(span.start);
            bitmap::parts(start, span.length as usize).map(move |(done, count)| Seam {
                to: start + done,
                from: self.bit(span.source + span.step * done as i64),
                step: (span.step.x + span.step.y * 8 * self.stride as i64) as i32,
                length: count as u32,
            })
        })
    }

    /// The number of the bit that holds a cell.
    fn bit(self, cell: Point) -> usize {
        let Point { x, y } = cell - self.world.grown(MARGIN as i64).corner;
        8 * self.stride * y as usize + x as usize
    }
}

impl Seam {
    #[inline(always)]
    pub fn copy(self, bits: &mut [u8]) {
        let Self { to, from, step, length } = self;
        let line = match step {
            1 => bitmap::load(bits, from),
            -1 => bitmap::load(bits, from + 1 - length as usize).reverse_bits() >> (64 - length),
            _ => (0..length as isize).rfold(0, |line, index| {
                let bit = from.wrapping_add_signed(index * step as isize);
                line << 1 | u64::from(bits[bit / 8] >> (bit % 8) & 1)
            }),
        };
        bitmap::store(bits, to, length as usize, line);
    }
}

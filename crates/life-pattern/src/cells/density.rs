//! A picture of any part of a pattern, at a cost that follows its pixels and not its cells.

use grid::{Grid, Point, Rect};

use super::measure::count;
use super::realign::{Realigned, low_bits};
use super::{Block, Cells, Position, Tree};
use crate::bits::{self, ones};
use crate::table::{EMPTY, Id};

/// For fields of 1, 2, 4 … 64 bits, a mask of every other field: `…0101`, `…0011` and so on.
const EVEN_FIELDS: [u128; 7] = {
    let (mut masks, mut level) = ([0; 7], 0);
    while level < 7 {
        masks[level] = u128::MAX / ((1 << (1 << level)) + 1);
        level += 1;
    }
    masks
};

impl Cells {
    /// A picture whose top-left pixel starts at `corner`, and whose pixels are each `2^zoom` cells
    /// wide. A pixel holds the share of its cells that live, which is 0 only if none do.
    ///
    /// Past a zoom of 6 the picture may be displaced by less than a pixel.
    pub fn density(&self, corner: &Position, zoom: u32, width: usize, height: usize) -> Grid<f32> {
        let zoom = zoom as usize;
        // Distances are in cells while a block is larger than a pixel, and then in pixels.
        let unit = if zoom > 6 { zoom } else { 0 };
        let extent = zoom + width.max(height).next_power_of_two().trailing_zeros() as usize;
        let top = extent.saturating_sub(6);
        let [columns, rows] = [width, height].map(|pixels| (pixels as i64) << (zoom - unit));
        let view = Rect::new(Point::ORIGIN, columns, rows);
        let picture = Grid::filled(width, height, 0.0);
        let mut painter = Painter { tree: &self.tree, picture, view, zoom, unit };
        let realigned = Realigned::new(self, corner);
        let within = |offset| low_bits(offset, unit, top + 6 - unit);
        let corner = -Point::new(within(&realigned.offset.x), within(&realigned.offset.y));
        painter.quad(top, realigned.root(top), corner);
        painter.picture
    }
}

struct Painter<'a> {
    tree: &'a Tree,
    picture: Grid<f32>,
    view: Rect,
    zoom: usize,
    unit: usize,
}

impl Painter<'_> {
    /// Paints four nodes of this height, the first of them at `corner`.
    fn quad(&mut self, height: usize, quad: [Id; 4], corner: Point) {
        let side = 1 << (height + 6 - self.unit);
        for (index, id) in (0..).zip(quad) {
            let corner = corner + Point::new(index % 2, index / 2) * side;
            let hidden = corner.x >= self.view.width
                || corner.y >= self.view.height
                || corner.x.min(corner.y) <= -side;
            match height {
                _ if id == EMPTY || hidden => {}
                _ if height + 6 == self.unit => self.picture[corner] = self.share(height, id),
                0 => self.block(&self.tree.blocks[id as usize], corner),
                _ => self.quad(height - 1, self.tree.children(height, id), corner),
            }
        }
    }

    /// Counts all the pixels of a row at once, each in its own field of one wide number.
    fn block(&mut self, block: &Block, corner: Point) {
        let (zoom, width, side) = (self.zoom, self.picture.width(), 1 << self.zoom);
        let cell = 1.0 / (1 << (2 * zoom)) as f32;
        let clamp = |x: i64| ones(x.clamp(0, 64) as u32);
        let visible = clamp(self.view.width - corner.x) & !clamp(-corner.x);
        let rows = corner.y.max(0)..self.view.height.min(corner.y + 64);
        for y in rows.start >> zoom..=(rows.end - 1) >> zoom {
            let pixels = &mut self.picture.cells_mut()[y as usize * width..][..width];
            if zoom == 0 {
                for x in bits::set(block[(y - corner.y) as usize] & visible) {
                    pixels[(corner.x + i64::from(x)) as usize] = 1.0;
                }
                continue;
            }
            // A sum over rows outgrows its field, so even and odd pixels are summed apart.
            let (mut even, mut odd) = (0, 0);
            for y in rows.start.max(y << zoom)..rows.end.min((y + 1) << zoom) {
                let row = u128::from(block[(y - corner.y) as usize] & visible);
                let counts = (0..zoom).fold(row << (corner.x & (side - 1)), |counts, level| {
                    (counts & EVEN_FIELDS[level]) + (counts >> (1 << level) & EVEN_FIELDS[level])
                });
                even += counts & EVEN_FIELDS[zoom];
                odd += counts >> side & EVEN_FIELDS[zoom];
            }
            let field = u64::MAX >> (64 - (2 * side).min(64));
            for (mut x, mut sums) in [(corner.x >> zoom, even), ((corner.x >> zoom) + 1, odd)] {
                while sums != 0 {
                    if let Some(pixel) = pixels.get_mut(x as usize) {
                        *pixel += f32::from((sums as u64 & field) as u16) * cell;
                    }
                    (x, sums) = (x + 2, sums.unbounded_shr(2 * side as u32));
                }
            }
        }
    }

    fn share(&self, height: usize, id: Id) -> f32 {
        let shares = self.tree.densities.get_or_init(|| densities(self.tree));
        let above_root = height.saturating_sub(self.tree.height());
        let share =
            shares[height - above_root][id as usize] * 0.25f32.powi(above_root.min(99) as i32);
        share.max(f32::MIN_POSITIVE)
    }
}

fn densities(tree: &Tree) -> Vec<Vec<f32>> {
    let mut shares =
        vec![tree.blocks.iter().map(|block| count(block) as f32 / 4096.0).collect::<Vec<_>>()];
    for (below, level) in tree.levels.iter().enumerate() {
        let mean =
            |quad: &[Id; 4]| quad.iter().map(|&id| shares[below][id as usize]).sum::<f32>() / 4.0;
        shares.push(level.iter().map(mean).collect());
    }
    shares
}

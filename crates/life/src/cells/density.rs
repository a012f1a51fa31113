//! A picture of any part of a pattern, at a cost that follows its pixels and not its cells.

use grid::{Grid, Point, Rect};

use super::measure::count;
use super::window::{Window, low_bits};
use super::{Block, Cells, Position, Tree};
use crate::bits::ones;
use crate::table::{EMPTY, Id};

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
        let mut painter = Painter {
            tree: &self.tree,
            picture: Grid::filled(width, height, 0.0),
            view: Rect::new(
                Point::ORIGIN,
                (width as i64) << (zoom - unit),
                (height as i64) << (zoom - unit),
            ),
            zoom,
            unit,
        };
        let window = Window::new(self, corner);
        let within = |offset| low_bits(offset, unit, top + 6 - unit);
        let corner = -Point::new(within(&window.offset.x), within(&window.offset.y));
        painter.quad(top, window.root(top), corner);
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

    fn block(&mut self, block: &Block, corner: Point) {
        let (zoom, width) = (self.zoom, self.picture.width());
        let cell = 1.0 / (1 << (2 * zoom)) as f32;
        let clamp = |x: i64| ones(x.clamp(0, 64) as u32);
        let visible = clamp(self.view.width - corner.x) & !clamp(-corner.x);
        for (y, row) in (corner.y..self.view.height).zip(block).filter(|&(y, _)| y >= 0) {
            let pixels = &mut self.picture.cells_mut()[(y >> zoom) as usize * width..][..width];
            let mut rest = row & visible;
            while rest != 0 {
                let x = (corner.x + i64::from(rest.trailing_zeros())) >> zoom;
                let taken = rest & clamp(((x + 1) << zoom) - corner.x);
                pixels[x as usize] +=
                    if zoom == 0 { 1.0 } else { taken.count_ones() as f32 * cell };
                rest ^= taken;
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

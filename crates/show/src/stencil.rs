//! A small shape with smooth edges that is drawn many times, such as a letter.

use grid::{Grid, Point, Rect};

use crate::Ink;
use crate::ink::Coverage;

/// The pixels that a shape touches, and how much of each it covers.
#[derive(Clone, Debug)]
pub struct Stencil {
    bounds: Rect,
    pixels: Vec<([u32; 2], Coverage)>,
}

impl Stencil {
    /// The shape that covers this part of each pixel, within so many columns and rows.
    pub fn new(width: i64, height: i64, part: impl Fn(Point) -> f32) -> Self {
        let bounds = Rect::new(Point::ORIGIN, width, height);
        let pixels =
            bounds.points().map(|at| ([at.x as u32, at.y as u32], Coverage::new(part(at))));
        Self {
            bounds,
            pixels: pixels.filter(|&(_, coverage)| coverage != Coverage::NONE).collect(),
        }
    }

    /// Draws it with its top-left at `corner`.
    pub fn draw(&self, pixels: &mut Grid<Ink>, corner: Point, ink: Ink) {
        let blends = ink.blends();
        if pixels.rect().covers(Rect { corner, ..self.bounds }) {
            let width = pixels.width();
            let pixels = &mut pixels.cells_mut()[corner.y as usize * width + corner.x as usize..];
            for &([x, y], coverage) in &self.pixels {
                let under = &mut pixels[y as usize * width + x as usize];
                *under = blends.over(*under, coverage);
            }
            return;
        }
        for &([x, y], coverage) in &self.pixels {
            if let Some(under) = pixels.get_mut(corner + Point::new(x.into(), y.into())) {
                *under = blends.over(*under, coverage);
            }
        }
    }
}

/// The stencils that have been made so far, sorted by their keys.
#[derive(Clone, Debug, Default)]
pub struct Stencils<K>(Vec<(K, Stencil)>);

impl<K: Ord + Copy> Stencils<K> {
    /// The stencil for this key, which is made if it is new.
    pub fn get(&mut self, key: K, make: impl FnOnce() -> Stencil) -> &Stencil {
        let place = self.0.binary_search_by_key(&key, |(key, _)| *key).unwrap_or_else(|place| {
            self.0.insert(place, (key, make()));
            place
        });
        &self.0[place].1
    }
}

//! The ways to turn and mirror a grid: eight for squares, and twelve for hexagons.

use grid::Point;
use life_pattern::Turn;

/// Some turns in a row, as one map of the plane.
#[derive(Clone, Copy, Debug)]
pub struct Orientation {
    pub turns: &'static [Turn],
    /// Where one step to the right goes, and where one step down does.
    axes: [Point; 2],
}

impl Orientation {
    /// The first leaves all as it is.
    pub fn all(is_hexagonal: bool) -> impl Iterator<Item = Self> {
        Turn::orientations(is_hexagonal).iter().map(move |&turns| {
            let image = |axis| turns.iter().fold(axis, |at, turn| turn.image_of(at, is_hexagonal));
            Self { turns, axes: [Point::new(1, 0), Point::new(0, 1)].map(image) }
        })
    }

    pub fn apply(self, Point { x, y }: Point) -> Point {
        self.axes[0] * x + self.axes[1] * y
    }

    /// The images of some cells, in reading order.
    pub fn image(self, cells: &[Point]) -> Vec<Point> {
        let mut image: Vec<_> = cells.iter().map(|&cell| self.apply(cell)).collect();
        image.sort_unstable();
        image
    }
}

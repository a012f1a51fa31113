use std::ops::Range;

use crate::Point;

/// An upright rectangle of cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Rect {
    /// The top-left cell.
    pub corner: Point,
    /// The number of columns.
    pub width: i64,
    /// The number of rows.
    pub height: i64,
}

impl Rect {
    /// The rectangle with this top-left cell and size.
    #[inline]
    pub const fn new(corner: Point, width: i64, height: i64) -> Self {
        Self { corner, width, height }
    }

    /// The x of each column.
    #[inline]
    pub fn columns(self) -> Range<i64> {
        self.corner.x..self.corner.x + self.width
    }

    /// The y of each row.
    #[inline]
    pub fn rows(self) -> Range<i64> {
        self.corner.y..self.corner.y + self.height
    }

    /// Every point, in reading order.
    #[inline]
    pub fn points(self) -> impl Iterator<Item = Point> {
        self.rows().flat_map(move |y| self.columns().map(move |x| Point::new(x, y)))
    }

    /// Whether `point` is one of its cells.
    #[inline]
    pub fn contains(self, point: Point) -> bool {
        self.columns().contains(&point.x) && self.rows().contains(&point.y)
    }

    /// Whether every cell of `other` is one of its cells.
    #[inline]
    pub fn covers(self, other: Self) -> bool {
        self.contains(other.corner)
            && self.contains(other.corner + Point::new(other.width - 1, other.height - 1))
    }

    /// The rectangle with `margin` more cells on every side.
    #[must_use]
    #[inline]
    pub fn grown(self, margin: i64) -> Self {
        let corner = self.corner - Point::new(margin, margin);
        Self::new(corner, self.width + 2 * margin, self.height + 2 * margin)
    }

    /// The cells that are in both, if there are any.
    #[inline]
    pub fn intersection(self, other: Self) -> Option<Self> {
        let corner =
            Point::new(self.corner.x.max(other.corner.x), self.corner.y.max(other.corner.y));
        let width = self.columns().end.min(other.columns().end) - corner.x;
        let height = self.rows().end.min(other.rows().end) - corner.y;
        (width > 0 && height > 0).then_some(Self::new(corner, width, height))
    }

    /// The least rectangle that covers both.
    #[must_use]
    #[inline]
    pub fn union(self, other: Self) -> Self {
        let corner =
            Point::new(self.corner.x.min(other.corner.x), self.corner.y.min(other.corner.y));
        let width = self.columns().end.max(other.columns().end) - corner.x;
        Self::new(corner, width, self.rows().end.max(other.rows().end) - corner.y)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rectangle_covers_itself_but_not_its_margin() {
        let rect = Rect::new(Point::new(-1, 4), 3, 2);
        assert!(rect.covers(rect) && rect.grown(1).covers(rect));
        assert!(!rect.covers(rect.grown(1)));
        assert_eq!(rect.grown(1), Rect::new(Point::new(-2, 3), 5, 4));
    }

    #[test]
    fn points_come_in_their_sorted_order() {
        let points: Vec<_> = Rect::new(Point::new(-1, 4), 3, 2).points().collect();
        assert_eq!(points.len(), 6);
        assert!(points.is_sorted());
    }
}

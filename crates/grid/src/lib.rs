//! Points, rectangles, and a grid that is one flat vector. x grows right and y grows down.
//!
//! A [`Grid`] can be made from rows or from digits, and [`Edges`] say what lies beyond its border.
//!
//! ```
//! use grid::{Grid, Point};
//!
//! let grid = Grid::from_fn(3, 2, |point| point.x + 10 * point.y);
//! let around: Vec<i64> = grid.neighbours(Point::new(0, 0)).map(|point| grid[point]).collect();
//! assert_eq!(around, [1, 10, 11]);
//! ```

mod digits;
mod edges;
mod point;
mod rect;

use std::ops::{Index, IndexMut};

pub use edges::Edges;
pub use point::Point;
pub use rect::Rect;

/// A rectangle of values with its corner at (0, 0), stored row by row.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Grid<T> {
    width: usize,
    height: usize,
    cells: Vec<T>,
}

impl<T> Grid<T> {
    /// A grid of the given cells, row by row.
    ///
    /// # Panics
    /// If there are not `width * height` of them.
    pub fn new(width: usize, height: usize, cells: Vec<T>) -> Self {
        assert_eq!(Some(cells.len()), width.checked_mul(height), "cells must fill the grid");
        Self { width, height, cells }
    }

    /// A grid of these rows, if they are equally long.
    pub fn from_rows(rows: impl IntoIterator<Item: IntoIterator<Item = T>>) -> Option<Self> {
        let (mut width, mut height, mut cells) = (None, 0, Vec::new());
        for row in rows {
            cells.extend(row);
            height += 1;
            if cells.len() != height * *width.get_or_insert(cells.len()) {
                return None;
            }
        }
        Some(Self::new(width.unwrap_or(0), height, cells))
    }

    /// A grid with one value everywhere.
    pub fn filled(width: usize, height: usize, value: T) -> Self
    where
        T: Clone,
    {
        Self::new(width, height, vec![value; width * height])
    }

    /// A grid of what `cell` returns for each point, asked in reading order.
    pub fn from_fn(width: usize, height: usize, cell: impl FnMut(Point) -> T) -> Self {
        let rect = Rect::new(Point::ORIGIN, width as i64, height as i64);
        Self::new(width, height, rect.points().map(cell).collect())
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.width
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.height
    }

    /// The points that the grid covers.
    pub fn rect(&self) -> Rect {
        Rect::new(Point::ORIGIN, self.width as i64, self.height as i64)
    }

    /// Every cell, row by row.
    pub fn cells(&self) -> &[T] {
        &self.cells
    }

    /// Every cell, row by row, to change.
    pub fn cells_mut(&mut self) -> &mut [T] {
        &mut self.cells
    }

    /// Gives up its cells, in reading order.
    pub fn into_cells(self) -> Vec<T> {
        self.cells
    }

    /// The rows, from the top.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = &[T]> {
        (0..self.height).map(|y| &self.cells[y * self.width..][..self.width])
    }

    /// The cell at `point`, if that is on the grid.
    pub fn get(&self, point: Point) -> Option<&T> {
        self.offset(point).map(|offset| &self.cells[offset])
    }

    /// The cell at `point` to change, if that is on the grid.
    pub fn get_mut(&mut self, point: Point) -> Option<&mut T> {
        self.offset(point).map(|offset| &mut self.cells[offset])
    }

    /// Those of a point's eight neighbours that are on the grid.
    pub fn neighbours(&self, point: Point) -> impl Iterator<Item = Point> + use<T> {
        let rect = self.rect();
        point.neighbours().filter(move |&neighbour| rect.contains(neighbour))
    }

    /// A grid of the same size, with `change` applied to each cell.
    pub fn map<U>(&self, change: impl FnMut(&T) -> U) -> Grid<U> {
        Grid::new(self.width, self.height, self.cells.iter().map(change).collect())
    }

    fn offset(&self, point: Point) -> Option<usize> {
        self.rect().contains(point).then(|| point.y as usize * self.width + point.x as usize)
    }
}

impl<T, const WIDTH: usize, const HEIGHT: usize> From<[[T; WIDTH]; HEIGHT]> for Grid<T> {
    fn from(rows: [[T; WIDTH]; HEIGHT]) -> Self {
        Self::new(WIDTH, HEIGHT, rows.into_iter().flatten().collect())
    }
}

impl<T> Index<Point> for Grid<T> {
    type Output = T;

    fn index(&self, point: Point) -> &T {
        self.get(point).expect("the point is on the grid")
    }
}

impl<T> IndexMut<Point> for Grid<T> {
    fn index_mut(&mut self, point: Point) -> &mut T {
        self.get_mut(point).expect("the point is on the grid")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_row_does_not_leak_into_the_next() {
        let grid = Grid::new(2, 2, vec![1, 2, 3, 4]);
        assert_eq!(grid.get(Point::new(0, 1)), Some(&3));
        assert_eq!(grid.get(Point::new(2, 0)), None);
        assert_eq!(grid.get(Point::new(-1, 1)), None);
    }

    #[test]
    fn corners_edges_and_the_middle_have_3_5_and_8_neighbours() {
        let grid = Grid::filled(3, 3, ());
        let counts = Grid::from_fn(3, 3, |point| grid.neighbours(point).count());
        assert_eq!(counts.rows().collect::<Vec<_>>(), [[3, 5, 3], [5, 8, 5], [3, 5, 3]]);
    }
}

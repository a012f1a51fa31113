//! Following cells across the edges of a torus, so that an object that lies across one is seen whole.

use grid::{Point, Rect};

use super::World;
use crate::{Cells, Error};

#[doc(hidden)]
impl World {
    /// Its rectangle, if it is a finite torus whose edges are joined without a shift.
    pub fn plain_torus(&self) -> Option<Rect> {
        self.rect().filter(|_| self.torus_shift() == Some(Point::ORIGIN))
    }

    /// The cells of this world, and on a plain torus their copies within `margin` of it.
    ///
    /// # Errors
    /// If the result would take over a gigabyte.
    pub fn with_copies(&self, cells: &Cells, margin: i64) -> Result<Cells, Error> {
        let Some(torus) = self.plain_torus() else { return Ok(cells.clone()) };
        let (mut all, frame) = (cells.clone(), torus.grown(margin).into());
        for (axis, side) in [(Point::new(1, 0), torus.width), (Point::new(0, 1), torus.height)] {
            let mut covered = side;
            while covered < side + 2 * margin {
                let copy = |sign: i64| all.moved(&(axis * (sign * covered)).into()).crop(&frame);
                all = all.with(&copy(1)?)?.with(&copy(-1)?)?;
                covered *= 3;
            }
        }
        Ok(all)
    }

    /// The cell that a point stands for on a plain torus, and in any other world the point itself.
    pub fn fold_point(&self, point: Point) -> Point {
        self.plain_torus().map_or(point, |Rect { corner, width, height }| {
            let Point { x, y } = point - corner;
            corner + Point::new(x.rem_euclid(width), y.rem_euclid(height))
        })
    }

    /// The cells, with any that lie outside a plain torus moved to where they belong in it.
    ///
    /// # Errors
    /// If the result would take over a gigabyte, or those outside are too many to list.
    pub fn fold(&self, cells: Cells) -> Result<Cells, Error> {
        let Some(torus) = self.plain_torus() else { return Ok(cells) };
        let inside = cells.crop(&torus.into())?;
        let outside = cells.without(&inside)?;
        inside.with(&outside.points()?.map(|point| self.fold_point(point)).collect())
    }
}

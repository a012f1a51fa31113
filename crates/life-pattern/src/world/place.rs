//! Putting cells into a world.

use std::str::FromStr;

use grid::Point;
use num_bigint::{BigInt, BigUint};
use text::{Note, grouped, plural};

use super::{FAR, Span, World};
use crate::bits::ones;
use crate::cells::{Bounds, Builder, Cells, Position, touches_over};
use crate::{Error, InputError};

/// A world to put a pattern in, whose size may be left to the pattern.
///
/// It reads as a [`World`] does, and also as `torus` or `box` alone.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum WorldChoice {
    /// This very world.
    Given(World),
    /// A torus of the size of the file's own grid, or else of its declared size.
    Torus,
    /// A box of that size.
    Box,
}

impl WorldChoice {
    /// The world, with this size if it has none of its own.
    ///
    /// # Errors
    /// If it takes that size, and a side is 0 or over 2,000,000,000.
    pub fn sized(&self, width: u64, height: u64) -> Result<World, InputError> {
        match self {
            Self::Given(world) => Ok(world.clone()),
            Self::Torus => World::torus(width, height),
            Self::Box => World::boxed(width, height),
        }
    }
}

impl FromStr for WorldChoice {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        match text.trim().to_ascii_lowercase().as_str() {
            "torus" => Ok(Self::Torus),
            "box" => Ok(Self::Box),
            _ => text.parse().map(Self::Given),
        }
    }
}

impl World {
    /// Whether the world's rectangle holds these bounds.
    pub(crate) fn holds(&self, bounds: &Bounds) -> bool {
        let along = |side: Option<u64>, start: &BigInt, end: &BigInt| {
            side.is_none_or(|side| {
                *start >= -BigInt::from(side / 2) && *end <= BigInt::from(side.div_ceil(2))
            })
        };
        let (start, end) = (&bounds.corner, bounds.end());
        along(self.width(), &start.x, &end.x) && along(self.height(), &start.y, &end.y)
    }

    /// The cells, moved so that the `declared` rectangle around them is centred. If that is larger
    /// than the world, the cells themselves are centred.
    pub(crate) fn centre(
        &self,
        cells: &Cells,
        declared: Option<&Bounds>,
    ) -> Result<Cells, InputError> {
        let Some(bounds) = cells.bounds() else { return Ok(cells.clone()) };
        let centred = |frame: &Bounds| {
            let half = |side: &BigUint| -BigInt::from(side / 2u8);
            let corner = Position { x: half(&frame.width), y: half(&frame.height) };
            let moved = cells.moved(&(&corner - &frame.corner));
            moved.bounds().is_some_and(|bounds| self.holds(&bounds)).then_some(moved)
        };
        declared.and_then(centred).or_else(|| centred(&bounds)).ok_or_else(|| {
            let side = |side: Option<u64>| side.map_or("∞".into(), grouped);
            InputError::new(format!(
                "the pattern is {}x{}, which is too large for a world of {}x{}",
                grouped(&bounds.width),
                grouped(&bounds.height),
                side(self.width()),
                side(self.height())
            ))
        })
    }

    /// Drops the cells that are outside the world, with a warning that counts them.
    pub(crate) fn confine(&self, cells: &mut Cells) -> Result<Option<Note>, InputError> {
        let inside = self.clip(cells)?;
        if inside.shares_tree_with(cells) {
            return Ok(None);
        }
        let dropped = std::mem::replace(cells, inside).population() - cells.population();
        let place = if self.shape().is_some() { "shape" } else { "grid" };
        let warning =
            || Note::warning(format!("dropped {} outside the {place}", plural(&dropped, "cell")));
        Ok((dropped != BigUint::ZERO).then(warning))
    }

    /// Refuses cells that would take over `max_blocks` squares once they are cut to a shape, which
    /// copies each square that a macrocell file shares.
    pub(crate) fn check_room(&self, cells: &Cells, max_blocks: usize) -> Result<(), InputError> {
        let fits = |cells: &Cells| cells.block_count() <= max_blocks as u64;
        if self.shape().is_none() || fits(cells) || self.crop(cells).is_ok_and(|rest| fits(&rest)) {
            return Ok(());
        }
        let cause = touches_over(max_blocks as u64);
        Err(InputError::past(text::Setting::MaxMemory, format!("{cause} in its shape")))
    }

    /// Those of these cells that are in the world.
    ///
    /// # Errors
    /// If the result would take over a gigabyte.
    pub fn clip(&self, cells: &Cells) -> Result<Cells, Error> {
        let cropped = self.crop(cells)?;
        if self.shape().is_none() || cropped.is_empty() {
            return Ok(cropped);
        }
        let corner = self.reach().corner;
        let mut builder = Builder::default();
        for (start, block) in cropped.listing()?.near_origin()?.blocks {
            let row = |y: usize| {
                if block[y] == 0 {
                    0
                } else {
                    block[y] & self.own_cells(start + Point::new(0, y as i64))
                }
            };
            builder.add_rows(start - corner, &std::array::from_fn::<u64, 64, _>(row));
        }
        let inside = builder.finish(&corner.into());
        if cropped.has_states() { cropped.within(&inside) } else { Ok(inside) }
    }

    /// The cells in the world's rectangle.
    fn crop(&self, cells: &Cells) -> Result<Cells, Error> {
        let Some(bounds) = cells.bounds().filter(|_| *self != Self::PLANE) else {
            return Ok(cells.clone());
        };
        // The engines' tube ends, but twice as far out: no run can step all that way.
        let is_near = |rect| super::centred(FAR, FAR).covers(rect);
        if self.rect().is_none() && !bounds.to_rect().is_some_and(is_near) {
            return Err(Error::TooLarge(
                "in a tube, cells must lie within 2^58 of the origin".into(),
            ));
        }
        if self.holds(&bounds) {
            return Ok(cells.clone());
        }
        cells.crop(&self.reach().into())
    }

    /// Which of the 64 cells from `start` are the world's.
    fn own_cells(&self, start: Point) -> u64 {
        let spans = self.spans(start.y, start.x..start.x + 64).filter(Span::is_original);
        spans.fold(0, |word, span| word | ones(span.length as u32) << (span.start.x - start.x))
    }
}

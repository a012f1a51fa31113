//! Patterns to and from the data that a program has: points, cells and grids.

use grid::{Grid, Point};
use text::grouped;

use super::Pattern;
use super::edit::check_inside;
use crate::cells::Builder;
use crate::{Bounds, Cells, Error, InputError, Rule, World, WorldChoice};

/// The most cells in a grid that is made of a pattern.
const MAX_AREA: u32 = 1 << 30;

impl From<Cells> for Pattern {
    /// These cells on the plane, in Conway's rule.
    fn from(cells: Cells) -> Self {
        Self { cells, ..Self::default() }
    }
}

impl FromIterator<(i64, i64)> for Pattern {
    /// The live cells (x, y) on the plane, in Conway's rule.
    fn from_iter<I: IntoIterator<Item = (i64, i64)>>(points: I) -> Self {
        points.into_iter().map(|(x, y)| Point::new(x, y)).collect::<Cells>().into()
    }
}

impl Pattern {
    /// A torus in Conway's rule, with the size and the states of a grid. Like every bounded world it has
    /// its middle at (0, 0). Set [`Pattern::world`] for other edges, and [`Pattern::rule`] for more states.
    ///
    /// # Errors
    /// If the grid has no cells.
    pub fn from_grid(grid: &Grid<u8>) -> Result<Self, InputError> {
        let world = World::torus(grid.width() as u64, grid.height() as u64)?;
        let mut builder = Builder::default();
        builder.add_states(Point::ORIGIN, grid.width(), grid.cells());
        Ok(Self { cells: builder.finish(&world.reach().corner.into()), world, ..Self::default() })
    }

    /// A grid of true states in a rule and a world, and the rectangle in which it now lies. Its corner is
    /// (0, 0) on the plane, and in any other world its middle is. [`Pattern::to_board`] gives it back.
    ///
    /// Unlike a file, a board has 1 for a live cell even where [the background lives](Rule).
    ///
    /// # Errors
    /// If the grid has no cells, a state that the rule lacks, or cells outside the world; or if the rule
    /// cannot run in that world.
    pub fn from_board(
        board: &Grid<u8>,
        rule: Rule,
        world: &WorldChoice,
    ) -> Result<(Self, Bounds), Error> {
        let Self { cells, world: torus, .. } = Self::from_grid(board)?;
        let mut pattern = Self { cells, rule, ..Self::default() };
        pattern.check_states()?;
        let mut frame = Bounds::from(torus.reach());
        let mut cells = std::mem::take(&mut pattern.cells);
        if pattern.has_live_background() {
            cells = Cells::filled(&frame).without(&cells)?;
        }
        pattern.world = world.sized(board.width() as u64, board.height() as u64)?;
        pattern.world.check_rule(rule)?;
        if pattern.world == World::PLANE {
            cells = cells.moved(&-&std::mem::take(&mut frame.corner));
        }
        check_inside(&cells, &pattern.world)?;
        Ok((Self { cells, ..pattern }, frame))
    }

    /// The rectangle of a finite world, or else the one around the cells. In a Wolfram rule it has
    /// the whole width of a tube, since each row is then a generation of that many cells.
    pub fn frame(&self) -> Bounds {
        let whole = Bounds::from(self.world.reach());
        if self.world.rect().is_some() {
            return whole;
        }
        let Some(mut frame) = self.cells.bounds() else { return Bounds::default() };
        if self.rule.is_wolfram() && self.world.width().is_some() {
            (frame.corner.x, frame.width) = (whole.corner.x, whole.width);
        }
        frame
    }

    /// The state of each cell in the [frame](Pattern::frame), as a matrix in a file has it.
    ///
    /// # Errors
    /// If that is over 2^30 cells.
    pub fn to_grid(&self) -> Result<Grid<u8>, Error> {
        paint(&self.cells, &self.frame(), self.is_inverted())
    }

    /// The true state of each cell in a rectangle: 1 for a live one, even where [the background lives](Rule).
    ///
    /// # Errors
    /// If that is over 2^30 cells.
    pub fn to_board(&self, frame: &Bounds) -> Result<Grid<u8>, Error> {
        paint(&self.cells, frame, self.has_live_background())
    }

    /// The part within a rectangle as a torus of its own, so that a matrix of it keeps its empty rows.
    ///
    /// # Errors
    /// If the rectangle is empty, or too large for a world.
    pub fn cut_out(&self, part: &Bounds) -> Result<Self, InputError> {
        let [width, height] =
            [&part.width, &part.height].map(|side| side.try_into().unwrap_or(u64::MAX));
        let world = World::torus(width, height)?;
        let (shift, mut whole) = (&world.reach().corner.into() - &part.corner, self.clone());
        whole.move_script(|step| step, &shift);
        Ok(Self { cells: self.cells.crop(part)?.moved(&shift), world, ..whole })
    }
}

/// The states in a rectangle, with 0 and 1 exchanged if it `is_inverted`.
fn paint(cells: &Cells, frame: &Bounds, is_inverted: bool) -> Result<Grid<u8>, Error> {
    let Bounds { corner, width, height } = frame;
    if (width * height).max(width.max(height).clone()) > MAX_AREA.into() {
        let limit = grouped(MAX_AREA);
        return Err(Error::TooLarge(format!("the grid would have over {limit} cells")));
    }
    let [width, height] = [width, height].map(|side| usize::try_from(side).unwrap_or_default());
    let background = u8::from(is_inverted);
    let mut grid = Grid::filled(width, height, background);
    let listing = cells.crop(frame)?.moved(&-corner).state_listing()?.near_origin()?;
    for (start, id) in listing.blocks {
        let [left, right] = [start.x, start.x + 64].map(|x| x.clamp(0, width as i64));
        let rows = (start.y..height as i64).zip(listing.tree.block(id));
        for (y, states) in rows.filter(|&(y, _)| y >= 0) {
            let row = &mut grid.cells_mut()[y as usize * width..][left as usize..right as usize];
            for (cell, state) in row.iter_mut().zip(&states[(left - start.x) as usize..]) {
                *cell = state ^ background;
            }
        }
    }
    Ok(grid)
}

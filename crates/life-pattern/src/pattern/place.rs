//! Where a pattern's cells go in a world. Readers leave them where the file has them, and every
//! move into a world happens here.

use grid::Point;
use text::{Error, Note};

use super::Pattern;
use crate::cells::{Bounds, Cells, Position};
use crate::world::centred;
use crate::{Rule, World, WorldChoice};

/// What a file says of the space that its cells take.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Extent {
    /// Whether it gives their position. If not, their corner is (0, 0).
    pub has_position: bool,
    /// The width and height that it declares, if both are over 0.
    pub size: Option<(i64, i64)>,
    /// Whether they may leave that position for one where a shape has room for them all.
    pub may_move: bool,
}

impl World {
    /// Checks that a rule can run in this world. Under a rule of Larger than Life, each side of a
    /// torus or a box must have an end, and be at least twice the range. A saved file could name no
    /// other such world, because readers lengthen its sides, as Golly does.
    ///
    /// # Errors
    /// [`Error::Range`](crate::Error::Range), with the nearest world in which the rule can run.
    pub fn check_rule(&self, rule: Rule) -> Result<(), crate::Error> {
        self.widened_for(rule).map_or(Ok(()), |least| Err(crate::Error::Range(least)))
    }
}

impl Pattern {
    /// Puts the cells into another world: where they are if they fit there, or else in its middle,
    /// or as near to that as a shape has room. If a shape has no room for them all, the cells
    /// outside it are dropped, and the note counts them. In a Wolfram rule, a world of one row becomes
    /// a tube of that width.
    ///
    /// # Errors
    /// If they are too large for the world, or the rule cannot run in it. Nothing has then changed.
    pub fn move_to(&mut self, world: World) -> Result<Option<Note>, Error> {
        let extent = Extent { has_position: true, size: None, may_move: true };
        let note = self.place(extent, Some(&WorldChoice::Given(world)), usize::MAX)?;
        self.world = self.world.with_time_axis(self.rule);
        Ok(note)
    }

    /// Moves cells whose file names a grid, but no position, to where Golly has them.
    pub(crate) fn enter_own_grid(&mut self, extent: &mut Extent) {
        if self.world != World::PLANE && !extent.has_position {
            self.cells = self.cells.moved(&corner_in_own_grid(&self.world, extent.size).into());
            (extent.has_position, extent.may_move) = (true, true);
        }
    }

    /// Puts the cells into the pattern's own world, and from there into the `chosen` one. Cut to a
    /// shape, they may take `max_blocks` squares. After an error nothing has changed.
    pub(crate) fn place(
        &mut self,
        mut extent: Extent,
        chosen: Option<&WorldChoice>,
        max_blocks: usize,
    ) -> Result<Option<Note>, Error> {
        self.enter_own_grid(&mut extent);
        let (mut cells, mut world) = (self.cells.clone(), self.world.clone());
        if let Some(choice) = chosen {
            let frame = frame(&cells, extent);
            let side = |own: Option<u64>, declared| {
                own.unwrap_or(u64::try_from(declared).unwrap_or(u64::MAX))
            };
            let width = side(world.width(), &frame.width);
            world = choice.sized(width, side(world.height(), &frame.height))?;
            world.check_rule(self.rule)?;
            let fits = cells.bounds().is_none_or(|bounds| world.holds(&bounds));
            let stays = extent.has_position && fits;
            if world != World::PLANE && !stays {
                cells = world.centre(&cells, Some(&frame))?;
            }
            if extent.may_move || !stays {
                cells = world.find_room(&cells);
            }
        }
        world.check_room(&cells, max_blocks)?;
        let corner = |cells: &Cells| cells.bounds().unwrap_or_default().corner;
        let shift = self.has_script().then(|| &corner(&cells) - &corner(&self.cells));
        let note = world.confine(&mut cells)?;
        self.move_script(|step| step, &shift.unwrap_or_default());
        (self.cells, self.world) = (cells, world);
        Ok(note)
    }
}

/// Where Golly puts the corner of a pattern that names its own grid, but no position.
fn corner_in_own_grid(world: &World, declared: Option<(i64, i64)>) -> Point {
    let (width, height) = (world.width().unwrap_or(0) as i64, world.height().unwrap_or(0) as i64);
    let fits = |size: i64, side: i64| side == 0 || size <= side;
    let (width, height) =
        declared.filter(|&(w, h)| fits(w, width) && fits(h, height)).unwrap_or((width, height));
    centred(width, height).corner
}

/// The rectangle that the file declares for its cells, stretched to hold them all.
fn frame(cells: &Cells, extent: Extent) -> Bounds {
    let bounds = cells.bounds().unwrap_or_default();
    let Some((width, height)) = extent.size else { return bounds };
    let corner = if extent.has_position { bounds.corner.clone() } else { Position::default() };
    let Position { x, y } = &bounds.end() - &corner;
    Bounds {
        corner,
        width: x.max(width.into()).into_parts().1,
        height: y.max(height.into()).into_parts().1,
    }
}

//! Edits that must mind a pattern's rule and world. [`Cells`] has the ones that need not.

use grid::Point;
use text::{Error, Note, plural};

use super::Pattern;
use crate::cells::{Tree, image};
use crate::{Bounds, Cells, Position, Rule, Turn, World};

impl Pattern {
    /// Puts one cell into a state: 0 to kill it, and 1 to bring it to life. A bounded world's middle is (0, 0).
    ///
    /// Each call copies the pattern's tree. To set thousands of cells, collect them as [`Cells`] and
    /// [add](Pattern::add) those.
    ///
    /// # Errors
    /// If the rule has no such state, or a cell that is to live is outside the world.
    pub fn set(&mut self, cell: impl Into<Position>, state: u8) -> Result<(), Error> {
        let cell = Cells::from_iter([Point::ORIGIN]).moved(&cell.into());
        match state ^ u8::from(state < 2 && self.is_inverted()) {
            0 => self.cells = self.cells.without(&cell)?,
            state if u16::from(state) < self.rule.states() => self.add(&cell.with_state(state))?,
            _ => return Err(Error::new(format!("the rule {} has no state {state}", self.rule))),
        }
        Ok(())
    }

    /// Adds cells. Where both have one, it takes the new state.
    ///
    /// # Errors
    /// If some lie outside the world, or the result is past a limit. Nothing has then changed.
    pub fn add(&mut self, cells: &Cells) -> Result<(), Error> {
        check_inside(cells, &self.world)?;
        self.cells = cells.with(&self.cells)?;
        Ok(())
    }

    /// Adds another pattern, with the top-left corner of its live cells at `corner`. It will do there
    /// what it did alone, until it meets something. Its [labels](Pattern::labels) come along, and the
    /// note tells if its script had more than those.
    ///
    /// # Errors
    /// If it would not: it is in another rule, the rule [alternates](Rule::alternates) and only one of the
    /// two generations is odd, or its triangles would point the other way. Also as for [`Pattern::add`].
    pub fn insert(
        &mut self,
        part: &Self,
        corner: impl Into<Position>,
    ) -> Result<Option<Note>, Error> {
        let bounds = part.living().bounds().or(part.cells.bounds());
        let shift = &corner.into() - &bounds.unwrap_or_default().corner;
        if !part.cells.is_empty() {
            self.check_alike(part)?;
            self.check_shift(&shift)?;
            self.anchor_script();
            self.add(&part.cells.moved(&shift))?;
        }
        Ok(self.add_labels_of(part, &shift))
    }

    /// Moves the cells, so that their future is the old one, moved.
    ///
    /// # Errors
    /// If some would leave the world, or triangles would point the other way. Nothing has then changed.
    pub fn shift(&mut self, offset: impl Into<Position>) -> Result<(), Error> {
        let offset = offset.into();
        self.check_shift(&offset)?;
        let cells = self.cells.moved(&offset);
        check_inside(&cells, &self.world)?;
        self.move_script(|step| step, &offset);
        self.cells = cells;
        Ok(())
    }

    /// Replaces the cells by a set operation on them and another pattern's, such as [`Cells::with`].
    ///
    /// # Errors
    /// If the other is in another rule or in the other phase of one that alternates, or the result would not lie
    /// in this world. Nothing has then changed.
    pub fn combine(
        &mut self,
        other: &Self,
        operation: impl FnOnce(&Cells, &Cells) -> Result<Cells, crate::Error>,
    ) -> Result<(), Error> {
        self.check_alike(other)?;
        let cells = operation(&self.cells, &other.cells)?;
        check_inside(&cells, &self.world)?;
        self.cells = cells;
        Ok(())
    }

    /// Refuses a part whose cells would mean something else here.
    fn check_alike(&self, part: &Self) -> Result<(), Error> {
        Err(Error::new(if part.rule != self.rule {
            format!("it needs the rule {}, and the rest is in {}", part.rule, self.rule)
        } else if part.is_in_odd_phase() != self.is_in_odd_phase() {
            let cause =
                if self.rule.blinks() { "the background blinks" } else { "two rules take turns" };
            format!("{cause} in {}, so the phase must be one more or less", self.rule)
        } else {
            return Ok(());
        }))
    }

    fn check_shift(&self, shift: &Position) -> Result<(), Error> {
        let has_triangles = self.rule.range().is_some_and(life_rule::Range::is_triangular);
        if has_triangles && (&shift.x + &shift.y).bit(0) {
            return Err(Error::new(
                "its triangles would point the other way, so x or y must be one more or less",
            ));
        }
        Ok(())
    }

    /// Changes the rule. What lives stays, as far as the new rule has states for it, and a warning
    /// counts the rest. Marks stay only if both rules have them. In a Wolfram rule, a world of one
    /// row becomes a tube of that width.
    ///
    /// # Errors
    /// If the result is past a limit. Nothing has then changed.
    pub fn set_rule(&mut self, rule: Rule) -> Result<Option<Note>, Error> {
        let keeps_marks = rule.unmarked().is_some() && self.rule.unmarked().is_some();
        let mut cells = if keeps_marks { self.cells.clone() } else { self.living() };
        if cells.state_bound() > rule.states() {
            cells = cells
                .map_states(|state| if u16::from(state) < rule.states() { state } else { 0 })?;
        }
        let [before, after] = [self.population(), cells.population()];
        (self.cells, self.rule, self.world) = (cells, rule, self.world.with_time_axis(rule));
        let warning =
            || format!("dropped {} in states that {rule} lacks", plural(&before - &after, "cell"));
        Ok((before > after).then(|| Note::warning(warning())))
    }

    /// Turns or mirrors the pattern, so that its future is the old one, turned. The turn is about the
    /// origin, or the middle of a bounded world. The world turns too, and so does a rule that lacks
    /// the symmetry. In a hexagonal rule the turns are those that one sees in its picture.
    ///
    /// # Errors
    /// If the grid has no such turn, or the turned world or rule cannot be written down. That never
    /// depends on the cells. Also if a hexagonal turn would take over a gigabyte. Nothing has then changed.
    pub fn turn(&mut self, turn: Turn) -> Result<(), Error> {
        let (rule, is_hexagonal) = (self.rule, self.rule.is_hexagonal());
        if !turn.suits(is_hexagonal) {
            let (grid, other) = if is_hexagonal { ("hexagonal", 60) } else { ("square", 90) };
            return Err(Error::new(format!(
                "{rule} has a {grid} grid, which has no {turn}: it turns by multiples of rotate{other}"
            )));
        }
        let steps = turn.steps(is_hexagonal);
        let lacks = |what: String| {
            Error::new(format!(
                "{turn} would change what the pattern does: {what} lacks that symmetry"
            ))
        };
        let (world, shift) =
            self.world.after(&steps).ok_or_else(|| lacks(format!("the world ({})", self.world)))?;
        let rule: Rule = rule
            .turned(&|step| image(&steps, step), shift)
            .ok_or_else(|| lacks(format!("the rule {rule}")))?;
        let cells = self.cells.after(&steps, Tree::MAX_BLOCKS)?.moved(&shift.into());
        self.move_script(|step| image(&steps, step), &shift.into());
        (self.cells, self.rule, self.world) = (cells, rule, world);
        Ok(())
    }
}

pub(super) fn check_inside(cells: &Cells, world: &World) -> Result<(), Error> {
    if *world == World::PLANE {
        return Ok(());
    }
    let outside = cells.without(&world.clip(cells)?)?;
    let Some(Bounds { corner, .. }) = outside.bounds() else { return Ok(()) };
    Err(Error::new(format!(
        "{} near ({}, {}) would lie outside the world, whose middle is (0, 0)",
        plural(outside.population(), "cell"),
        corner.x,
        corner.y
    )))
}

//! The cells that the user has marked as unknown, for a search to choose. They are no part of the pattern.

use life::{Cells, Point, Position};
use show::{Frame, Hue, View};

use super::document::Document;
use super::stroke::Stroke;
use crate::overlay;

#[derive(Default)]
pub struct Unknown {
    /// Whether they are shown, and the pen marks them.
    pub is_painting: bool,
    pub cells: Cells,
    /// What they were before each stroke since the pattern last changed.
    earlier: Vec<Cells>,
    stroke: Option<Stroke>,
}

impl Unknown {
    /// Starts a stroke. One that starts on an unknown cell takes the marks away.
    pub fn press(&mut self, cell: Position, document: &Document) -> Result<(), life::Error> {
        self.set(self.cells.clone());
        self.stroke = Some(Stroke::new(cell.clone(), 1, &self.cells));
        self.drag(cell, document)
    }

    pub fn drag(&mut self, to: Position, document: &Document) -> Result<(), life::Error> {
        if let Some(stroke) = &mut self.stroke {
            stroke.extend(to);
            self.cells = stroke.apply(&self.cells, &document.start().world)?;
        }
        Ok(())
    }

    /// Takes back the stroke that is under way.
    pub fn cancel(&mut self) {
        if self.stroke.is_some() {
            self.undo();
        }
    }

    /// Marks each dead cell that touches a live or an unknown one.
    pub fn surround(&mut self, document: &Document) -> Result<(), life::Error> {
        let (inner, mut cells) =
            (self.cells.with(&document.cells().with_state(1))?, Cells::default());
        for offset in Point::ORIGIN.neighbours() {
            cells = cells.with(&inner.moved(&offset.into()))?;
        }
        self.set(cells.without(document.cells())?.with(&self.cells)?);
        Ok(())
    }

    pub fn set(&mut self, cells: Cells) {
        self.earlier.push(std::mem::replace(&mut self.cells, cells));
        self.stroke = None;
    }

    pub fn can_undo(&self) -> bool {
        self.is_painting && !self.earlier.is_empty()
    }

    pub fn undo(&mut self) {
        (self.cells, self.stroke) = (self.earlier.pop().unwrap_or_default(), None);
    }

    /// The pattern has changed, so undo must take that back first. Another document has no use for the marks.
    pub fn follow_change(&mut self, is_same_document: bool) {
        (self.earlier, self.stroke) = (Vec::new(), None);
        if !is_same_document {
            self.cells = Cells::default();
        }
    }

    pub fn draw(&self, frame: &mut Frame, view: &View) {
        if self.is_painting {
            overlay::cells(frame, view, &self.cells, overlay::DOT, Hue::Fire.at(0.7));
        }
    }
}

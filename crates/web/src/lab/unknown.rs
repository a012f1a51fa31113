//! The cells that the user has marked as unknown, for a search to choose. They are no part of the pattern.

use std::collections::HashMap;
use std::mem;

use life::{Cells, Format, Pattern, Point, Position};
use show::{Frame, Hue, View};

use super::document::Document;
use super::stroke::Stroke;
use crate::fault::Fault;
use crate::limits::MAX_INPUT;
use crate::overlay;

#[derive(Default)]
pub struct Unknown {
    /// Whether they are shown, and the pen marks them.
    pub is_painting: bool,
    pub cells: Cells,
    /// What they were before each stroke since the pattern last changed.
    earlier: Vec<Cells>,
    stroke: Option<Stroke>,
    /// Those of the documents that have been left, by their numbers.
    left: HashMap<u32, Cells>,
}

impl Unknown {
    /// The cells from what [`Unknown::store`] gave.
    pub fn restore(file: Option<&str>) -> Result<Self, Fault> {
        let pattern = file.map(str::parse::<Pattern>).transpose()?;
        Ok(Self { cells: pattern.unwrap_or_default().cells, ..Self::default() })
    }

    /// The cells as a macrocell file, if there are any.
    pub fn store(&self) -> Result<Option<String>, Fault> {
        let mut pattern = Pattern::default();
        pattern.cells = self.cells.clone();
        let write = || Format::Macrocell.text(&pattern, MAX_INPUT as usize);
        Ok((!self.cells.is_empty()).then(write).transpose()?)
    }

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

    /// Marks each dead cell of the world that touches a live or an unknown one.
    pub fn surround(&mut self, document: &Document) -> Result<(), life::Error> {
        let (inner, mut cells) =
            (self.cells.with(&document.cells().with_state(1))?, Cells::default());
        for offset in Point::ORIGIN.neighbours() {
            cells = cells.with(&inner.moved(&offset.into()))?;
        }
        let dead = document.start().world.clip(&cells)?.without(document.cells())?;
        self.set(dead.with(&self.cells)?);
        Ok(())
    }

    pub fn set(&mut self, cells: Cells) {
        self.earlier.push(mem::replace(&mut self.cells, cells));
        self.stroke = None;
    }

    pub fn can_undo(&self) -> bool {
        self.is_painting && !self.earlier.is_empty()
    }

    pub fn undo(&mut self) {
        (self.cells, self.stroke) = (self.earlier.pop().unwrap_or_default(), None);
    }

    /// The pattern has changed, so undo must take that back first. Each document keeps its own cells.
    pub fn follow_change(&mut self, old_document: u32, new_document: u32) {
        (self.earlier, self.stroke) = (Vec::new(), None);
        self.left.insert(old_document, mem::take(&mut self.cells));
        self.cells = self.left.remove(&new_document).unwrap_or_default();
        self.left.retain(|_, cells| !cells.is_empty());
    }

    pub fn draw(&self, frame: &mut Frame, view: &View) {
        if self.is_painting {
            overlay::cells(frame, view, &self.cells, overlay::DOT, Hue::Fire.at(0.7));
        }
    }
}

//! Selecting, and what can be done with a selection or a stamp.

use life::{Bounds, Cells, Format, Pattern, Point, Position, Turn};
use show::{Frame, Hue, View, brief};

use super::document::{Document, Moment};
use super::piece::{Piece, contains, spanned};
use crate::fault::Fault;
use crate::limits::MAX_INPUT;
use crate::overlay;
use crate::protocol::{Edit, Event, SelectionStatus};

#[derive(Default)]
pub struct Selector {
    held: Option<Held>,
    gesture: Option<Gesture>,
    /// What was held when the pointer came down.
    held_before: Option<Held>,
}

#[derive(Clone)]
enum Held {
    /// Whatever lies in this rectangle.
    Frame(Bounds),
    /// Cells that have been moved, and what lies `under` them, so that they pick up nothing on their way. That
    /// holds only for as long as the document is at this moment.
    Lifted { piece: Piece, under: Cells, moment: Moment },
    /// Cells that are shown, but are no part of the pattern yet.
    Stamp(Piece),
}

enum Gesture {
    /// A frame is being drawn from this cell.
    Framing(Position),
    /// What is held is being dragged by this cell.
    Moving { by: Position, has_edited: bool },
    /// What is held is being moved by the arrow keys. All those steps are one change.
    Shifting { has_edited: bool },
}

impl Selector {
    pub fn status(&self) -> Option<SelectionStatus> {
        let Bounds { width, height, .. } = self.frame()?;
        let size = format!("{}×{}", brief(width), brief(height));
        Some(SelectionStatus { size, is_stamp: self.has_stamp() })
    }

    pub fn draw(&self, frame: &mut Frame, view: &View) {
        if let Some(Held::Stamp(piece)) = &self.held {
            overlay::cells(frame, view, &piece.cells, overlay::TILE, Hue::Fire.at(0.7));
        }
        if let Some(bounds) = self.frame() {
            overlay::border(frame, view, bounds, 2.0, Hue::Fire.at(0.7));
        }
    }

    /// Takes up a stamp, with its middle at a cell.
    pub fn stamp(&mut self, cells: Cells, at: &Position) {
        let held = Piece::of(cells).map(|it| Held::Stamp(it.centred(at)));
        *self = Self { held, ..Self::default() };
    }

    /// A pointer comes down on a cell. A stamp that lies elsewhere comes to it.
    pub fn grab(&mut self, cell: Position) {
        self.held_before = self.held.clone();
        let is_inside = self.frame().is_some_and(|frame| contains(frame, &cell));
        match &mut self.held {
            _ if is_inside => {}
            Some(Held::Stamp(piece)) => *piece = piece.centred(&cell),
            _ => self.held = None,
        }
        self.gesture = Some(match self.held {
            Some(_) => Gesture::Moving { by: cell, has_edited: false },
            None => Gesture::Framing(cell),
        });
    }

    pub fn drag(&mut self, document: &mut Document, to: Position) {
        match &self.gesture {
            None | Some(Gesture::Shifting { .. }) => {}
            Some(Gesture::Framing(from)) => self.held = Some(Held::Frame(spanned(from, &to))),
            Some(Gesture::Moving { by, has_edited }) => {
                let (way, had_edited) = (&to - by, *has_edited);
                // At the edge of the world, the cells stay behind the pointer.
                if let Ok(has_edited) =
                    self.change(document, had_edited, |piece| Ok(piece.moved(&way)))
                {
                    self.gesture =
                        Some(Gesture::Moving { by: to, has_edited: has_edited || had_edited });
                }
            }
        }
    }

    /// Takes back the drag that is under way.
    pub fn cancel(&mut self, document: &mut Document) -> Result<(), life::Error> {
        let Some(gesture) = self.gesture.take() else { return Ok(()) };
        self.held = self.held_before.take();
        if matches!(gesture, Gesture::Moving { has_edited: true, .. }) {
            document.revert()
        } else {
            Ok(())
        }
    }

    /// The pen has moved `from` one cell `to` another, and selects as it goes.
    pub fn extend(&mut self, from: Position, to: &Position) {
        let from = match self.gesture.take() {
            Some(Gesture::Framing(start)) if self.held.is_some() => start,
            _ => from,
        };
        self.held = Some(Held::Frame(spanned(&from, to)));
        self.gesture = Some(Gesture::Framing(from));
    }

    /// Moves what is held, and says whether anything is.
    pub fn shift(&mut self, document: &mut Document, by: Point) -> Result<bool, Fault> {
        let is_where_it_was_left =
            matches!(&self.held, Some(Held::Lifted { moment, .. }) if *moment == document.moment());
        let amends = is_where_it_was_left
            && matches!(self.gesture, Some(Gesture::Shifting { has_edited: true }));
        let mut has_edited = amends;
        if self.held.is_some() {
            has_edited |= self.change(document, amends, |piece| Ok(piece.moved(&by.into())))?;
        }
        self.gesture = Some(Gesture::Shifting { has_edited });
        Ok(self.held.is_some())
    }

    /// With nothing selected, an edit is of the whole pattern, unless it would remove cells.
    pub fn edit(
        &mut self,
        document: &mut Document,
        edit: Edit,
        events: &mut Vec<Event>,
    ) -> Result<(), Fault> {
        self.gesture = None;
        let is_turn = matches!(edit, Edit::TurnLeft | Edit::TurnRight | Edit::FlipX | Edit::FlipY);
        if edit == Edit::SelectAll || is_turn && self.held.is_none() {
            self.held = document.cells().bounds().map(Held::Frame);
        }
        let turn = match edit {
            Edit::TurnLeft => Turn::Rotate270,
            Edit::TurnRight => Turn::Rotate90,
            Edit::FlipX => Turn::FlipX,
            Edit::FlipY => Turn::FlipY,
            Edit::SelectAll => return Ok(()),
            Edit::Place => return self.place(document),
            Edit::Copy if self.held.is_none() => {
                return copy(document.cells().clone(), document, events);
            }
            Edit::Copy => return copy(self.cells(document)?, document, events),
            Edit::Cut => {
                copy(self.cells(document)?, document, events)?;
                return self.delete(document);
            }
            Edit::Delete => return self.delete(document),
            Edit::Deselect => {
                self.held = None;
                return Ok(());
            }
        };
        let is_hexagonal = document.start().rule.is_hexagonal();
        let turned = |piece: &Piece| {
            if is_hexagonal { piece.turned_hexagonally(turn) } else { Ok(piece.turned(turn)) }
        };
        self.change(document, false, turned).map(drop)
    }

    pub fn frame(&self) -> Option<&Bounds> {
        self.held.as_ref().map(|held| match held {
            Held::Frame(frame) => frame,
            Held::Lifted { piece, .. } | Held::Stamp(piece) => &piece.frame,
        })
    }

    /// The cells of the selection or the stamp.
    pub fn cells(&self, document: &Document) -> Result<Cells, Fault> {
        Ok(self.lift(document)?.0.cells)
    }

    pub fn has_stamp(&self) -> bool {
        matches!(self.held, Some(Held::Stamp(_)))
    }

    /// What is held, and the pattern's cells without it.
    fn lift(&self, document: &Document) -> Result<(Piece, Cells), Fault> {
        match &self.held {
            Some(Held::Stamp(piece)) => Ok((piece.clone(), document.cells().clone())),
            Some(Held::Lifted { piece, under, moment }) if *moment == document.moment() => {
                Ok((piece.clone(), under.clone()))
            }
            _ => {
                let frame = self.frame().ok_or_else(|| Fault::new("nothing is selected"))?.clone();
                let cells = document.cells().crop(&frame)?;
                let under = document.cells().without(&cells)?;
                Ok((Piece { frame, cells }, under))
            }
        }
    }

    /// Lays a piece over other cells, and says whether that changes the pattern.
    fn lay(
        &mut self,
        document: &mut Document,
        (piece, under): (Piece, Cells),
        amends: bool,
    ) -> Result<bool, Fault> {
        let mut pattern = document.pattern();
        pattern.cells = under.clone();
        pattern.add(&piece.cells)?;
        let has_edited = document.set_cells(pattern.cells, amends)?;
        self.held = Some(Held::Lifted { piece, under, moment: document.moment() });
        Ok(has_edited)
    }

    fn change(
        &mut self,
        document: &mut Document,
        amends: bool,
        change: impl Fn(&Piece) -> Result<Piece, Fault>,
    ) -> Result<bool, Fault> {
        if let Some(Held::Stamp(piece)) = &mut self.held {
            *piece = change(piece)?;
            return Ok(false);
        }
        let (piece, under) = self.lift(document)?;
        self.lay(document, (change(&piece)?, under), amends)
    }

    fn place(&mut self, document: &mut Document) -> Result<(), Fault> {
        if self.has_stamp() {
            self.lay(document, self.lift(document)?, false)?;
        }
        Ok(())
    }

    fn delete(&mut self, document: &mut Document) -> Result<(), Fault> {
        let (_, under) = self.lift(document)?;
        document.set_cells(under, false)?;
        self.held = None;
        Ok(())
    }
}

/// Hands cells to the clipboard as RLE, or as macrocell if they are too many for that.
fn copy(cells: Cells, document: &Document, events: &mut Vec<Event>) -> Result<(), Fault> {
    let piece = Piece::of(cells).ok_or_else(|| Fault::new("there are no cells to copy"))?;
    let mut pattern = Pattern::default();
    (pattern.cells, pattern.rule) =
        (piece.centred(&Position::default()).cells, document.start().rule);
    pattern.generation = u8::from(document.pattern().is_in_odd_phase()).into();
    let write = |format: Format| format.text(&pattern, MAX_INPUT as usize);
    events.push(Event::Copied { text: write(Format::Rle).or_else(|_| write(Format::Macrocell))? });
    Ok(())
}

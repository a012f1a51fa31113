//! A screen of styled characters, and the output that turns one such screen into the next.

use std::io::{self, Write};

use crossterm::cursor::MoveTo;
use crossterm::queue;
use crossterm::style::{Attribute, Colors, ContentStyle, SetAttribute, SetAttributes, SetColors};
use crossterm::terminal::{Clear, ClearType};
use grid::{Grid, Point};

/// Every character that the player shows is one column wide.
pub struct Canvas(Grid<(char, ContentStyle)>);

impl Canvas {
    pub fn blank(columns: u16, rows: u16) -> Self {
        Self(Grid::filled(columns.into(), rows.into(), (' ', ContentStyle::new())))
    }

    /// Its columns and rows.
    pub fn size(&self) -> (usize, usize) {
        (self.0.width(), self.0.height())
    }

    /// Whatever lies past the edge is left out.
    pub fn put(&mut self, at: Point, character: char, style: ContentStyle) {
        if let Some(cell) = self.0.get_mut(at) {
            *cell = (character, style);
        }
    }

    pub fn write(&mut self, start: Point, text: &str, style: ContentStyle) {
        for (x, character) in (start.x..).zip(text.chars()) {
            self.put(Point::new(x, start.y), character, style);
        }
    }

    /// Sends the characters that differ from those `shown`, or all after a resize.
    pub fn send(&self, shown: &Self, out: &mut impl Write) -> io::Result<()> {
        let is_resized = self.size() != shown.size();
        if is_resized {
            queue!(out, Clear(ClearType::All))?;
        }
        let (mut cursor, mut pen) = (None, ContentStyle::new());
        for (at, cell @ &(character, style)) in self.0.rect().points().zip(self.0.cells()) {
            if !is_resized && shown.0[at] == *cell {
                continue;
            }
            if cursor.replace(at + Point::new(1, 0)) != Some(at) {
                queue!(out, MoveTo(at.x as u16, at.y as u16))?;
            }
            change_style(std::mem::replace(&mut pen, style), style, out)?;
            out.write_all(character.encode_utf8(&mut [0; 4]).as_bytes())?;
        }
        queue!(out, SetAttribute(Attribute::Reset))
    }
}

/// On one screen, either every style has both its colours or none has any.
fn change_style(from: ContentStyle, to: ContentStyle, out: &mut impl Write) -> io::Result<()> {
    if from.attributes != to.attributes {
        queue!(out, SetAttribute(Attribute::Reset), SetAttributes(to.attributes))?;
    }
    let foreground = to.foreground_color.filter(|_| to.foreground_color != from.foreground_color);
    let background = to.background_color.filter(|_| to.background_color != from.background_color);
    queue!(out, SetColors(Colors { foreground, background }))
}

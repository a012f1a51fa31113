//! Drawing by hand: where the pen is, the stroke that is under way, and the camera's part in it.

use std::mem;

use life::{Pattern, Point, Position, Rect};
use show::{Frame, Hue, Subject, View};

use super::document::Document;
use super::stroke::Stroke;
use crate::fault::Fault;
use crate::overlay::cell_at;

/// From this many CSS pixels to a cell, the corners of the cells are dotted.
const LEAST_DOTTED: f64 = 8.0;

#[derive(Debug, Default)]
pub struct Pen {
    /// The pixel that it is over. Until it is moved it has none, and keeps to the middle of a
    /// canvas that may yet change its size.
    at: Option<[f64; 2]>,
    is_taken: bool,
    stroke: Option<Stroke>,
    /// Whether the stroke has changed a cell yet, and so has its entry for undo.
    has_edited: bool,
    /// Whether drawing has stopped the camera from following since the pattern was last played.
    holds_camera: bool,
}

impl Pen {
    /// Shows the pen in the middle. An empty board is magnified until a cell has `cell` pixels.
    pub fn take(&mut self, document: &mut Document, cell: f64) -> Result<(), Fault> {
        let camera = document.player.playback.camera();
        let (size, world) = (camera.view().size(), &document.start().world);
        (self.at, self.is_taken) = (None, true);
        // The camera may not have arrived yet where a follower will rest.
        let scale = match world.rect().filter(|_| camera.is_following()) {
            Some(rect) => (size[0] / rect.width as f64).min(size[1] / rect.height as f64),
            None if camera.is_following() => 0.0,
            None => camera.view().scale(),
        };
        if document.cells().is_empty() && scale < cell {
            // The middle of a world may be a hole, so this looks where a cell would be put.
            let mut dot = Pattern::default();
            dot.cells = [Point::ORIGIN].into_iter().collect();
            dot.move_to(world.clone())?;
            let across = (size[0].min(size[1]) / cell.max(1.0)).min(24.0) as i64;
            let corner = dot.cells.bounds().unwrap_or_default().corner;
            let corner = [corner.x, corner.y].map(|at| at - (across - 1) / 2);
            let board = Subject::fixed(corner, [((across - 1) | 1) as f64; 2])
                .hexagonal(document.start().rule.is_hexagonal());
            document.player.playback.camera_mut().look_at(&board);
        }
        Ok(())
    }

    pub fn point(&mut self, at: Option<[f64; 2]>) {
        (self.at, self.is_taken) = (at, false);
    }

    /// Moves by so many cells, but not off the canvas.
    pub fn nudge(&mut self, view: &View, by: [f64; 2]) {
        let (at, size) = (self.pixel(view), view.size());
        let moved = |axis: usize| at[axis] + by[axis] * view.scale();
        self.at = Some([0, 1].map(|axis| moved(axis).min(size[axis] - 1.0).max(0.0)));
    }

    /// Starts a stroke at a pixel, or else where the pen is.
    pub fn press(
        &mut self,
        document: &mut Document,
        at: Option<[f64; 2]>,
        state: u8,
    ) -> Result<(), Fault> {
        let rule = document.start().rule;
        if u16::from(state) >= rule.states() {
            return Err(Fault::new(format!("the rule {rule} has no state {state}")));
        }
        self.stroke = Some(Stroke::new(self.aim(document, at)?, state, document.cells()));
        Ok(self.apply(document)?)
    }

    /// Gets ready for a stroke at a pixel, or else where the pen is, and returns the cell there.
    pub fn aim(
        &mut self,
        document: &mut Document,
        at: Option<[f64; 2]>,
    ) -> Result<Position, Fault> {
        self.lift();
        self.at = at.or(self.at);
        let view = document.player.playback.camera().view();
        if view.scale() < 1.0 {
            return Err(Fault::new("zoom in to draw: a pixel now holds many cells"));
        }
        let cell = self.cell(view);
        self.hold_still(document);
        Ok(cell)
    }

    /// Stops the pattern and the camera, so that a cell stays under its pixel.
    pub fn hold_still(&mut self, document: &mut Document) {
        document.player.pause();
        document.player.playback.camera_mut().hold();
        self.holds_camera = true;
    }

    /// The cell that it is over.
    pub fn cell(&self, view: &View) -> Position {
        cell_at(view, self.pixel(view))
    }

    pub fn drag(&mut self, document: &mut Document, to: [f64; 2]) -> Result<(), life::Error> {
        self.at = Some(to);
        let cell = cell_at(document.player.playback.camera().view(), to);
        let has_moved = self.stroke.as_mut().is_some_and(|stroke| stroke.extend(cell));
        if has_moved { self.apply(document) } else { Ok(()) }
    }

    /// Takes back the stroke that is under way.
    pub fn cancel(&mut self, document: &mut Document) -> Result<(), life::Error> {
        let has_edited = self.has_edited;
        self.lift();
        if has_edited { document.revert() } else { Ok(()) }
    }

    pub fn lift(&mut self) {
        (self.stroke, self.has_edited) = (None, false);
    }

    /// Lets the camera follow a drawing that is about to be played, if all of it is in view. A user
    /// who has changed a corner of something larger wants to watch that corner.
    pub fn release_camera(&mut self, document: &mut Document) {
        self.lift();
        let view = document.player.playback.camera().view();
        let is_in_view = document.cells().bounds().is_some_and(|bounds| {
            let near = view.pixel_of(&[bounds.corner.x, bounds.corner.y]);
            let sides = [&bounds.width, &bounds.height].map(show::approximate);
            let far = |axis: usize| near[axis] + (sides[axis] - 1.0) * view.scale();
            (0..2).all(|axis| near[axis] + view.scale() > 0.0 && far(axis) < view.size()[axis])
        });
        if mem::take(&mut self.holds_camera) && is_in_view {
            document.player.playback.camera_mut().follow();
        }
    }

    /// A grid of dots, and a border around the cell that would change.
    pub fn draw(&self, frame: &mut Frame, view: &View) {
        if self.at.is_none() && !self.is_taken || view.scale() < 1.0 {
            return;
        }
        let (at, blocks) = (self.pixel(view), view.blocks());
        if blocks.size >= LEAST_DOTTED * frame.pixel_ratio() {
            let all = Rect::new(Point::ORIGIN, blocks.columns as i64, blocks.rows as i64);
            let side = (blocks.size as i64 / 12).clamp(frame.scaled(1.0), frame.scaled(3.0));
            for block in all.points() {
                let corner = blocks.pixels(block).corner - Point::new(1, 1);
                frame.fill(Rect::new(corner, side, side), Hue::Grey.at(0.35));
            }
        }
        frame.outline(blocks.pixels(blocks.at(at)), frame.scaled(1.0), Hue::Grey.at(0.8));
    }

    fn pixel(&self, view: &View) -> [f64; 2] {
        self.at.unwrap_or(view.size().map(|side| side / 2.0))
    }

    /// A stroke is one change, which begins with the first cell that it alters.
    fn apply(&mut self, document: &mut Document) -> Result<(), life::Error> {
        let Some(stroke) = &self.stroke else { return Ok(()) };
        let cells = stroke.apply(document.cells(), &document.start().world)?;
        self.has_edited |= document.set_cells(cells, self.has_edited)?;
        Ok(())
    }
}

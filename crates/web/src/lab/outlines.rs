//! Outlines and names for the objects in a paused picture, and going from one to the next.

use life::{Point, Rect, Settings, Sighting, Survey};
use show::{Align, Frame, Hue};

use super::document::{Document, Moment};
use crate::limits::SLICE;
use crate::overlay;
use crate::protocol::Event;

/// In CSS pixels: the least cell for an outline and for a name, and a name's height and width a letter.
const LEAST_CELLS: [f64; 2] = [1.0, 5.0];
const LETTER: [f64; 2] = [15.0, 8.0];
/// The most live cells in a picture that gets outlines.
const MAX_CELLS: u32 = 50_000;

#[derive(Default)]
pub struct Outlines {
    pub are_shown: bool,
    /// The moment that was last looked at, and its survey if it can have one.
    latest: Option<(Moment, Option<Survey>)>,
    /// The code of the kind to go to, once the survey is over.
    sought: Option<String>,
    /// Which of the objects found was last gone to.
    current: Option<usize>,
}

impl Outlines {
    pub fn seek(&mut self, apgcode: String) {
        self.sought = Some(apgcode);
    }

    /// An object that is gone to brings the outlines with it, until the picture changes.
    fn are_wanted(&self) -> bool {
        self.are_shown || self.sought.is_some() || self.current.is_some()
    }

    /// Does a slice of the survey, and says whether there is more.
    pub fn work(&mut self, document: &mut Document, events: &mut Vec<Event>) -> bool {
        if !self.are_wanted() || document.player.is_playing() {
            self.sought = None;
            return false;
        }
        if document.player.playback.is_working() {
            return false;
        }
        self.latest.take_if(|(moment, _)| *moment != document.moment());
        let (_, survey) = self.latest.get_or_insert_with(|| {
            self.current = None;
            let pattern = Some(document.pattern()).filter(|it| it.population() <= MAX_CELLS.into());
            (document.moment(), pattern.and_then(|it| Survey::new(&it, Settings::default()).ok()))
        });
        if survey.as_mut().is_some_and(|survey| !survey.advance(SLICE)) {
            return true;
        }
        if let Some(apgcode) = self.sought.take() {
            self.go_to_next(&apgcode, document, events);
        }
        false
    }

    pub fn draw(&self, frame: &mut Frame, document: &Document) {
        if !self.are_wanted() {
            return;
        }
        let view = document.player.playback.camera().view();
        let cell = view.scale() / frame.pixel_ratio();
        let [height, letter] = LETTER.map(|length| frame.scaled(length));
        let mut written: Vec<Rect> = Vec::new();
        for (index, Sighting { bounds, apgcode, name, .. }) in
            self.found(document).iter().enumerate()
        {
            let Some(apgcode) = apgcode else { continue };
            let [top, bottom] = overlay::edges(view, bounds);
            let pixels = Rect { height: bottom.corner.y - top.corner.y, ..top };
            if cell < LEAST_CELLS[0] || pixels.intersection(frame.rect()).is_none() {
                continue;
            }
            let is_current = self.current == Some(index);
            let ink = if is_current { Hue::Fire.at(0.7) } else { Hue::Grey.at(0.65) };
            overlay::border(frame, view, bounds, if is_current { 2.0 } else { 1.0 }, ink);

            let text = name.unwrap_or(apgcode);
            let width = letter * text.len() as i64;
            let corner =
                top.corner + Point::new((top.width - width) / 2, -height - frame.scaled(3.0));
            let label = Rect::new(corner, width, height);
            let is_free = || written.iter().all(|other| other.intersection(label).is_none());
            if is_current || cell >= LEAST_CELLS[1] && is_free() {
                frame.text(label, Align::Centre, text, ink);
                written.push(label);
            }
        }
    }

    /// The objects in what is shown, as far as they are known.
    fn found(&self, document: &Document) -> &[Sighting] {
        match &self.latest {
            Some((moment, Some(survey))) if *moment == document.moment() => survey.found(),
            _ => &[],
        }
    }

    fn go_to_next(&mut self, apgcode: &str, document: &mut Document, events: &mut Vec<Event>) {
        let found = self.found(document);
        let after = self.current.map_or(0, |index| index + 1);
        let Some(next) = (after..found.len())
            .chain(0..after)
            .find(|&it| found[it].apgcode.as_deref() == Some(apgcode))
        else {
            let note = "that object cannot be picked out in this generation";
            return events.push(Event::note(note));
        };
        let bounds = found[next].bounds.clone();
        document.look_at(&bounds);
        self.current = Some(next);
    }
}

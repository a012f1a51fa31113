//! Marking the objects that are like a selection, and going from one to the next.

use life::{Bounds, Cells, Matches, Pattern};
use show::{Frame, Hue};
use text::grouped;

use super::document::{Document, Moment};
use crate::fault::Fault;
use crate::overlay;

/// The most matches that can be gone to. Each step lists those before it again.
const MAX_VISITED: usize = 10_000;
/// From afar, a match's cells are drawn this many CSS pixels wide.
const LEAST_MARK: f64 = 5.0;

pub struct Matching {
    moment: Moment,
    matches: Matches,
    /// The cells of all the matches.
    cells: Cells,
    /// The match that was last gone to, with its index.
    current: Option<(usize, Bounds)>,
}

impl Matching {
    /// Marks the matches that have been found in what is shown, and turns the camera to them.
    pub fn new(matches: Matches, document: &mut Document) -> Result<Self, Fault> {
        let cells = document.cells().without(&matches.replace(&Pattern::default())?.cells)?;
        let cause =
            "nothing like that stands alone: select a whole object that no other cell touches";
        document.look_at(&cells.bounds().ok_or_else(|| Fault::new(cause))?);
        Ok(Self { moment: document.moment(), matches, cells, current: None })
    }

    /// Whether the document still shows the cells that were searched.
    pub fn applies_to(&self, document: &Document) -> bool {
        self.moment == document.moment()
    }

    /// Goes to the next match in reading order, or to the one before. The first follows the last.
    pub fn step(&mut self, is_back: bool, document: &mut Document) -> Result<(), Fault> {
        let count = usize::try_from(self.matches.count()).unwrap_or(usize::MAX).min(MAX_VISITED);
        let index = match (&self.current, is_back) {
            (None, false) => 0,
            (None, true) => count - 1,
            (Some((index, _)), false) => (index + 1) % count,
            (Some((index, _)), true) => (index + count - 1) % count,
        };
        let Some(found) = self.matches.list()?.nth(index) else { return Ok(()) };
        let (width, height) = found.size;
        let bounds = Bounds { corner: found.corner, width: width.into(), height: height.into() };
        document.look_at(&bounds);
        self.current = Some((index, bounds));
        Ok(())
    }

    /// Such as `Match 3 of 34`.
    pub fn status(&self) -> String {
        let count = show::brief(self.matches.count());
        match &self.current {
            Some((index, _)) => format!("Match {} of {count}", grouped(index + 1)),
            None if count == "1" => "1 match".into(),
            None => format!("{count} matches"),
        }
    }

    pub fn draw(&self, frame: &mut Frame, document: &Document) {
        let (view, ink) = (document.player.playback.camera().view(), Hue::Fire.at(0.7));
        let inset = (1.0 - LEAST_MARK * frame.pixel_ratio() / view.blocks().size).min(0.0) / 2.0;
        overlay::cells(frame, view, &self.cells, inset, ink);
        if let Some((_, bounds)) = &self.current {
            overlay::border(frame, view, bounds, 2.0, ink);
        }
    }
}

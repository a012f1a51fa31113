//! The commands that ask about the pattern: searches, maps, finding an object, and checking a program's output.

use life::{Cells, Grid, Pattern};

use crate::fault::Fault;
use crate::lab::checking::Checking;
use crate::lab::pictures::{Making, Progress};
use crate::lab::searching::Searching;
use crate::protocol::{Command, Event, Image, Task};

use super::{Lab, no_census};

/// The most cells across and down for an image. A solid figure of 40×40 can already be too hard.
const IMAGE_ROOM: (u64, u64) = (56, 32);

impl Lab {
    /// Carries out a command that asks about the pattern, or else passes it on.
    pub(super) fn ask(&mut self, command: Command, events: &mut Vec<Event>) -> Result<(), Fault> {
        let Self { document, unknown, .. } = self;
        match command {
            Command::Parent => {
                document.player.pause();
                self.searching = Some(Searching::parent(document)?);
            }
            Command::Complete => {
                document.player.pause();
                self.searching = Some(Searching::still_life(document, &unknown.cells)?);
            }
            Command::Word { word } => {
                self.search_for_soup(word.trim(), life::lettering(word.trim())?)?;
            }
            Command::Image { name, image } => self.search_for_soup(&name, silhouette(&image)?)?,
            Command::Surround => unknown.surround(document)?,
            Command::ClearUnknown => unknown.set(Cells::default()),
            Command::FindAlike => {
                document.player.pause();
                self.searching = Some(Searching::alike(document, self.selector.cells(document)?)?);
                self.matching = None;
            }
            Command::NextMatch { back } => {
                self.matching.as_mut().map(|it| it.step(back, document)).transpose()?;
            }
            Command::CheckLife { exercise } => {
                self.checking = Some(Checking::new(&exercise, document, events)?);
                self.let_go();
            }
            Command::Map { kind } => {
                document.player.pause();
                self.making = kind.map(|kind| Making::map(kind, document)).transpose()?;
                self.matching = None;
            }
            Command::Sheet => {
                document.player.pause();
                self.making =
                    Some(Making::sheet(self.haul.as_ref().ok_or_else(no_census)?, document)?);
            }
            other => self.edit(other, events)?,
        }
        Ok(())
    }

    /// Drops whatever was asked about cells that are no longer shown.
    pub(super) fn drop_outdated(&mut self, events: &mut Vec<Event>) {
        let document = &self.document;
        self.matching.take_if(|it| !it.applies_to(document));
        self.making.take_if(|it| !it.applies_to(document));
        self.checking.take_if(|it| !it.applies_to(document));
        if self.searching.take_if(|it| !it.applies_to(document)).is_some() {
            let note = "The search has stopped, because the pattern has changed.";
            events.push(Event::note(note));
        }
    }

    /// Does a slice of a search, a picture or a check, and tells what is left of it.
    pub(super) fn answer(&mut self, events: &mut Vec<Event>) -> Result<Option<Task>, Fault> {
        self.drop_outdated(events);
        if let Some(mut searching) = self.searching.take() {
            let task = searching.work()?;
            self.searching = Some(searching);
            if task.is_none() {
                self.end_search(events)?;
            }
            return Ok(task);
        }
        if let Some(mut making) = self.making.take() {
            match self
                .reporting(None, events, |lab, events| making.work(&mut lab.document, events))?
            {
                Progress::Underway(task) => {
                    self.making = Some(making);
                    return Ok(Some(task));
                }
                Progress::Map(map) => self.map = Some(map),
                Progress::Opened => self.let_go(),
            }
        }
        let check = |it: &mut Checking| it.work(&mut self.document, events);
        Ok(self.checking.as_mut().map(check).transpose()?.flatten())
    }

    /// Ends the search that is under way, with its best result so far.
    pub(super) fn end_search(&mut self, events: &mut Vec<Event>) -> Result<(), Fault> {
        let Some(searching) = self.searching.take() else { return Ok(()) };
        self.map = None;
        let note = self.reporting(None, events, |lab, _| {
            searching.conclude(&mut lab.document, &mut lab.matching)
        })?;
        events.extend(note);
        self.let_go();
        Ok(())
    }

    fn search_for_soup(&mut self, name: &str, mut picture: Pattern) -> Result<(), Fault> {
        if picture.cells.is_empty() {
            return Err(Fault::new("that is blank, so there is nothing for a soup to turn into"));
        }
        picture.name = Some(name.into());
        self.let_go();
        self.searching = Some(Searching::soup(&mut self.document, picture)?);
        Ok(())
    }
}

fn silhouette(Image { width, pixels }: &Image) -> Result<Pattern, Fault> {
    let rows = pixels.chunks((*width).max(1)).map(|row| row.iter().map(|it| it.to_le_bytes()));
    let image = Grid::from_rows(rows).ok_or_else(|| Fault::new("the image is damaged"))?;
    Ok(life::silhouette(&image, IMAGE_ROOM))
}

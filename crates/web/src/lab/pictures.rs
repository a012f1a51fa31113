//! Heat maps, period maps, and a sheet of a census's finds.

use life::census::Haul;
use life::{Bounds, Job, Map, MapKind, MapOptions, Mapping, Sheet, SheetLayout};
use show::{Subject, approximate};
use text::{grouped, plural};

use super::document::{Document, Moment};
use crate::fault::Fault;
use crate::limits::{SLICE, settings};
use crate::player::Player;
use crate::protocol::{Event, MapChoice, MapStatus, Task};

/// A sheet's labels can still be read at this share of the scale that they are sized for.
const LEGIBLE: f64 = 0.67;

/// A picture that is being made, for the moment at which it was asked for.
pub struct Making {
    moment: Moment,
    job: Wanted,
}

enum Wanted {
    Map(MapChoice, Box<Mapping>),
    Sheet(Box<SheetLayout>),
}

pub enum Progress {
    Underway(Task),
    Map(Box<ShownMap>),
    /// The sheet is now the document.
    Opened,
}

/// A map, which is shown in place of the document, with a camera of its own.
pub struct ShownMap {
    pub status: MapStatus,
    pub player: Player<Map>,
}

impl Making {
    /// A map of the timeline from its start.
    pub fn map(choice: MapChoice, document: &Document) -> Result<Self, Fault> {
        let kind = if choice == MapChoice::Heat { MapKind::Heat } else { MapKind::Period };
        let job = Mapping::new(document.start().clone(), kind, MapOptions::default(), settings())?;
        Ok(Self { moment: document.moment(), job: Wanted::Map(choice, job.into()) })
    }

    pub fn sheet(haul: &Haul, document: &Document) -> Result<Self, Fault> {
        let job = SheetLayout::of_haul(haul, settings())?;
        Ok(Self { moment: document.moment(), job: Wanted::Sheet(job.into()) })
    }

    /// Whether the document still shows what it did when the picture was asked for.
    pub fn applies_to(&self, document: &Document) -> bool {
        self.moment == document.moment()
    }

    /// Does a slice of the work.
    pub fn work(
        &mut self,
        document: &mut Document,
        events: &mut Vec<Event>,
    ) -> Result<Progress, Fault> {
        Ok(match &mut self.job {
            Wanted::Map(choice, job) => match job.resume(SLICE)? {
                Some(map) => Progress::Map(ShownMap::new(*choice, map).into()),
                None => Progress::Underway(Task::new("Making the map", job.done())),
            },
            Wanted::Sheet(job) => match job.resume(SLICE)? {
                Some(sheet) => open(sheet, document, events).map(|()| Progress::Opened)?,
                None => Progress::Underway(Task::new("Laying out the sheet", job.done())),
            },
        })
    }
}

impl ShownMap {
    fn new(kind: MapChoice, map: Map) -> Self {
        let entries = map.classes().iter().map(|(values, cells)| {
            let [least, most] = [values.start(), values.end()].map(grouped);
            [
                if least == most { least } else { format!("{least}–{most}") },
                plural(cells.population(), "cell"),
            ]
        });
        let status = MapStatus { kind, legend: entries.collect() };
        let mut player = Player::new(map);
        player.pause();
        Self { status, player }
    }
}

/// Opens a sheet. If all of it would be too small to read, the camera shows the middle of its top.
fn open(sheet: Sheet, document: &mut Document, events: &mut Vec<Event>) -> Result<(), Fault> {
    let notes: Vec<_> = sheet.notes.into_iter().map(|note| note.message).collect();
    events.extend((!notes.is_empty()).then_some(Event::Notes { notes }));
    let is_hexagonal = sheet.pattern.rule.is_hexagonal();
    document.open(sheet.pattern, true)?;
    let Bounds { corner, width, height } = sheet.view;
    let least_scale = (LEGIBLE * sheet.scale * document.pixel_ratio).ceil();
    let camera = document.player.playback.camera_mut();
    let (room, size) = (camera.view().size(), [width, height].map(|side| approximate(&side)));
    // A fit leaves a border, and rounds the scale down.
    let shown = [0, 1].map(|axis| size[axis].min(0.9 * room[axis] / least_scale));
    let left = corner.x + ((size[0] - shown[0]) / 2.0) as i64;
    camera.look_at(&Subject::fixed([left, corner.y], shown).hexagonal(is_hexagonal));
    Ok(())
}

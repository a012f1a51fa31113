//! LifeViewer's scripts, such as `[[ ZOOM 8 LABEL 1 1 8 "glider" ]]`, in a pattern's comments.
//!
//! A script stays in the comments, and so goes wherever they do. Whatever is unknown, faulty or out of
//! range in it is passed over. Its `PASTE` commands are carried out when the pattern is read.
//!
//! LifeViewer counts from three places. With a pattern of W×H cells, and halves rounded down:
//!
//! | | On the plane | In a bounded grid |
//! |---|---|---|
//! | `LABEL` | (0, 0), as `#CXRLE Pos` does | (0, 0) |
//! | `PASTE` | (0, 0) | (−W/2, −H/2) |
//! | `X` and `Y` | (W/2, H/2) | (0, 0) |
//!
//! Its generations count from the file's own. So a script means something else once its pattern has
//! been run, moved or cropped, and is rewritten to mean the same.

mod anchor;
pub(crate) mod commands;
mod derived;
mod label;
mod rewrite;

use text::{Note, quoted};

pub(crate) use self::anchor::Anchor;
use self::commands::{Command, commands, words};
pub use self::label::{Label, LabelStyle};
use crate::{Pattern, World};

/// How many steps a second LifeViewer takes, unless `GPS` says otherwise.
pub const STEPS_A_SECOND: f64 = 60.0;
/// The greatest `GPS` or `STEP`. LifeViewer takes less, and with much more a film would never end.
const MAX_RATE: f64 = 1024.0;

/// What a script says of how to show its pattern. Generations count from the pattern's own.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ViewerScript {
    /// The labels.
    pub labels: Vec<Label>,
    /// How it starts, and then one for each `T` and `PAUSE`. Without a script there are none.
    pub waypoints: Vec<Waypoint>,
    /// The cells that the camera moves in a generation.
    pub track: Option<[f64; 2]>,
    /// The generation at which it starts again.
    pub loop_at: Option<u64>,
    /// The generation at which it pauses.
    pub stop_at: Option<u64>,
    /// Whether it plays at once, if the script says.
    pub autostart: Option<bool>,
    /// Whether there are lines between the cells.
    pub has_grid: bool,
}

/// Where the camera is at some moment. It has all that it takes over from the waypoint before.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Waypoint {
    /// The generation.
    pub generation: u64,
    /// How many seconds it takes to get here, if no generation passes on the way.
    pub pause: f64,
    /// The middle of the view along each axis, in cells from the corner of the cell (0, 0).
    pub centre: [Option<f64>; 2],
    /// Pixels to a cell.
    pub zoom: Option<f64>,
    /// Whether the camera follows the pattern instead.
    pub fits: bool,
    /// Whether the camera gets here at an even pace, and does not ease in and out.
    pub is_linear: bool,
    /// Generations a second on the way here.
    pub speed: Option<f64>,
    /// What is said on the way here.
    pub message: String,
}

impl Pattern {
    /// The script in its comments, as it holds for the pattern as it is now.
    #[doc(hidden)]
    pub fn viewer_script(&self) -> ViewerScript {
        let anchor = Anchor::of(self);
        let comments = self.comments_for(&anchor);
        let words = words(&comments);
        let offset = offset(commands(&words), &self.world);
        let mut reader = Reader::new(self, anchor.middle(self), offset);
        commands(&words).for_each(|command| reader.take(command));
        let Reader { mut script, waypoint, .. } = reader;
        script.waypoints.extend((!words.is_empty()).then_some(waypoint));
        if script.waypoints.len() > 1 {
            script.track = None;
        }
        script
    }
}

/// A script, as far as it has been read.
struct Reader<'a> {
    pattern: &'a Pattern,
    /// Where `X` and `Y` count from.
    middle: [f64; 2],
    offset: [f64; 2],
    script: ViewerScript,
    waypoint: Waypoint,
    /// A label in the size and style of the next.
    label: Label,
    /// Whether commands describe a point of interest, which a viewer would have to ask for. The
    /// `INITIAL` one is shown unasked, and so counts as part of the start.
    is_in_poi: bool,
    /// Whether the waypoint has a `STEP`, which wins over its `GPS`.
    has_step: bool,
}

impl<'a> Reader<'a> {
    fn new(pattern: &'a Pattern, middle: [f64; 2], offset: [f64; 2]) -> Self {
        let (script, waypoint) = Default::default();
        let label = Label::new(0.0, 0.0, 1.0, "");
        Self { pattern, middle, offset, script, waypoint, label, is_in_poi: false, has_step: false }
    }

    fn take(&mut self, command: Command<'_>) {
        let script = &mut self.script;
        let (number, is_on) = (command.numbers().map(|[number]| number), !command.has("OFF"));
        match (command.name(), number) {
            ("LABEL", _) => {
                let [dx, dy] = self.offset;
                let label = self.label.placed(command, self.pattern);
                script.labels.extend(label.map(|it| Label { x: it.x - dx, y: it.y - dy, ..it }));
            }
            _ if command.is_about_labels() => self.label.modify(command),
            ("T", Some(generation @ 1.0..)) => self.next_waypoint(generation as u64, 0.0),
            ("PAUSE", Some(seconds @ 0.0..)) => self.next_waypoint(0, seconds),
            ("POI", _) => self.is_in_poi = !command.has("INITIAL"),
            ("TRACK" | "TRACKBOX" | "TRACKLOOP", _) => {
                script.track = velocity(command).or(script.track);
                if let ("TRACKLOOP", Some(period @ 1.0..)) = (command.name(), number) {
                    script.loop_at = Some(period as u64);
                }
            }
            ("AUTOSTART", _) => script.autostart = Some(is_on),
            _ if self.is_in_poi => {}
            ("LOOP", _) => script.loop_at = number.map(|it| it as u64).filter(|&it| it > 0),
            ("STOP", _) => script.stop_at = number.map(|it| it as u64).filter(|&it| it > 0),
            ("GRID", _) => script.has_grid |= is_on,
            _ => self.describe_waypoint(command, number),
        }
    }

    fn describe_waypoint(&mut self, command: Command<'_>, number: Option<f64>) {
        let waypoint = &mut self.waypoint;
        match (command.name(), number) {
            (name @ ("X" | "Y"), Some(cells)) => {
                let axis = usize::from(name == "Y");
                waypoint.centre[axis] = Some(self.middle[axis] + cells - self.offset[axis]);
            }
            ("ZOOM" | "Z", Some(number)) => waypoint.zoom = zoom(number).or(waypoint.zoom),
            ("AUTOFIT", _) => waypoint.fits = !command.has("OFF"),
            (name @ ("LINEAR" | "BEZIER"), _) => waypoint.is_linear = name == "LINEAR",
            ("GPS", Some(speed @ 1.0..=MAX_RATE)) if !self.has_step => waypoint.speed = Some(speed),
            ("STEP", Some(step @ 2.0..=MAX_RATE)) => {
                (waypoint.speed, self.has_step) = (Some(step * STEPS_A_SECOND), true);
            }
            ("STEP", Some(1.0)) if waypoint.speed > Some(STEPS_A_SECOND) => {
                waypoint.speed = Some(STEPS_A_SECOND);
            }
            _ => {
                if let Some(string) = command.0[0].string() {
                    waypoint.message = label::unquoted(string, self.pattern).0;
                }
            }
        }
    }

    fn next_waypoint(&mut self, generation: u64, pause: f64) {
        let (generation, message) = (generation.max(self.waypoint.generation), String::new());
        let next = Waypoint { generation, pause, fits: false, message, ..self.waypoint };
        self.script.waypoints.push(std::mem::replace(&mut self.waypoint, next));
        (self.is_in_poi, self.has_step) = (false, false);
    }
}

/// A note on the first script that LifeViewer would not play as it is typed, such as `[[zoom 4]]`.
pub(crate) fn note_mistyping(comments: &[String]) -> Option<Note> {
    // A wiki link may start with any of these, but has no number after it.
    const WITH_NUMBER: &str = "GPS LABEL LOOP STEP STOP THEME TRACK X Y Z ZOOM";
    let is_mistyped = |block: &&str| {
        let mut words =
            block.split(|c: char| c == ']' || c.is_ascii_whitespace()).filter(|it| !it.is_empty());
        let (name, argument) = (words.next().unwrap_or_default(), words.next().unwrap_or_default());
        let is_among = |names: &str| names.split(' ').any(|it| it.eq_ignore_ascii_case(name));
        let is_command = is_among("AUTOFIT AUTOSTART PASTE")
            || is_among(WITH_NUMBER) && argument.parse::<f64>().is_ok();
        is_command && (block.starts_with(name) || name.contains(char::is_lowercase))
    };
    let block =
        comments.iter().flat_map(|comment| comment.split("[[").skip(1)).find(is_mistyped)?;
    Some(Note::new(format!(
        "passed over {}, as LifeViewer does: a command needs capitals, and a space after `[[`",
        quoted(&format!("[[{block}"))
    )))
}

/// The pixels to a cell that a number stands for: `-4` is a quarter.
fn zoom(number: f64) -> Option<f64> {
    Some(if number <= -1.0 { -number.recip() } else { number }).filter(|&zoom| zoom >= 1e-15)
}

/// The cells that a `TRACK`, `TRACKLOOP` or `TRACKBOX` moves the camera in a generation.
fn velocity(command: Command<'_>) -> Option<[f64; 2]> {
    match command.name() {
        "TRACK" => command.numbers(),
        "TRACKLOOP" => command.numbers().map(|[_period, x, y]| [x, y]),
        "TRACKBOX" => (command.numbers())
            .map(|[east, south, west, north]| [east.midpoint(west), south.midpoint(north)]),
        _ => None,
    }
}

/// How far `XOFFSET` and `YOFFSET` move the cells in LifeViewer. Here all else moves the other way.
pub(crate) fn offset<'a>(commands: impl Iterator<Item = Command<'a>>, world: &World) -> [f64; 2] {
    let mut offset = [0.0; 2];
    for command in commands.filter(|_| *world == World::PLANE) {
        if let (name @ ("XOFFSET" | "YOFFSET"), Some([cells])) = (command.name(), command.numbers())
        {
            offset[usize::from(name == "YOFFSET")] = cells.trunc();
        }
    }
    offset
}

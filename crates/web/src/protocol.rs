//! All that passes between the page and a session.
//!
//! A number that may outgrow a double travels as text. Pixels are the canvas's own, as `[x, y]`.

#![expect(missing_docs, reason = "a field is described only where its name leaves a doubt")]

use serde::{Deserialize, Serialize};
use tsify::Tsify;

/// What a session shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Subject {
    Life,
    Octopus,
    Bingo,
}

/// What the page asks for. A puzzle ignores those from `Point` on.
#[derive(Clone, Debug, Deserialize, Tsify)]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum Command {
    Resize {
        width: u32,
        height: u32,
    },
    /// A calm session neither fades nor glides, nor starts to play by itself.
    Style {
        dark: bool,
        calm: bool,
    },
    Play,
    Pause,
    /// Pauses, and gives up whatever is being worked out.
    Cancel,
    Forward,
    Back,
    /// In steps a second.
    Speed {
        speed: f64,
    },
    /// A count as the command line takes it, such as `1e6`.
    GoTo {
        step: String,
    },
    /// To a place on the [`Track`], from 0 to 1.
    Scrub {
        to: f64,
    },
    Pan {
        by: [f64; 2],
        glide: bool,
    },
    Zoom {
        factor: f64,
        at: [f64; 2],
    },
    Fit,

    /// Shows the grid and the cell under the pen, or puts the pen away.
    Point {
        at: Option<[f64; 2]>,
    },
    /// Starts a stroke. One that starts on a live cell erases too.
    Press {
        at: [f64; 2],
        erase: bool,
    },
    /// Goes on with the stroke.
    Drag {
        to: [f64; 2],
    },
    Undo,
    Redo,
    Clear,
    /// Loads a built-in pattern by its short name, and plays it.
    Classic {
        name: String,
    },
    /// Loads a soup, and plays it.
    Soup {
        soup: Soup,
    },
    Rule {
        rule: String,
    },
    World {
        world: WorldPlan,
    },
    Analyse,
    Save {
        format: FileFormat,
    },
    Share,
    /// Loads a share link's fragment.
    Follow {
        fragment: String,
    },
}

/// A random pattern that fills a world.
#[derive(Clone, Debug, Deserialize, Tsify)]
pub struct Soup {
    /// The present one, if none is given.
    pub world: Option<WorldPlan>,
    /// How far it reaches where the world has no end.
    pub side: u32,
    pub density: f64,
    pub seed: u32,
    /// Whether its quarters mirror each other.
    pub mirrored: bool,
}

/// A world that is yet to be checked.
#[derive(Clone, Debug, Deserialize, Tsify)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum WorldPlan {
    /// As `--world` takes it.
    Grid { name: String },
    /// As `--shape` takes it.
    Shape { name: String, wrap: bool },
    /// Squares of `side` cells, each at its column and row.
    Drawn { tiles: Vec<[u8; 2]>, side: u8, wrap: bool },
}

/// A format to save in, by its file ending.
#[derive(Clone, Copy, Debug, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum FileFormat {
    Rle,
    Mc,
}

/// What a session has to tell.
#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum Event {
    /// A command failed, and changed nothing.
    Error {
        text: String,
    },
    /// A command took effect, with these remarks.
    Notes {
        notes: Vec<String>,
    },
    Gallery {
        exhibits: Vec<Exhibit>,
    },
    /// The pattern has been replaced or edited.
    Pattern {
        about: About,
    },
    Fate {
        text: String,
    },
    File {
        name: String,
        text: String,
    },
    Link {
        fragment: String,
        /// The one that it holds.
        generation: String,
    },
    /// The puzzle's own example.
    Example {
        text: String,
    },
    /// The answers known so far, in the order of their parts.
    Answers {
        source: String,
        answers: Vec<Answer>,
    },
}

/// A session at this moment.
#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
pub struct Status {
    /// What a step is called.
    pub noun: &'static str,
    pub step: String,
    pub counts: Vec<String>,
    pub news: Option<String>,
    pub playing: bool,
    pub speed: f64,
    /// Pixels to a cell.
    pub scale: f64,
    pub following: bool,
    pub task: Option<Task>,
    pub track: Track,
}

/// Work that is under way.
#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
pub struct Task {
    pub label: &'static str,
    /// From 0 to 1.
    pub done: f64,
}

/// The steps that can be scrubbed through. A place among them is from 0 to 1.
#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
pub struct Track {
    pub first: String,
    pub last: String,
    /// The steps from first to last, roughly.
    pub length: f64,
    pub place: f64,
    /// Places and the populations there, as shares of the greatest, in stretches between which
    /// nothing is known.
    pub chart: Vec<Vec<[f64; 2]>>,
}

/// All of a pattern but its cells. The words are its file's own, unchecked.
#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct About {
    pub name: Option<String>,
    pub author: Option<String>,
    pub comments: Vec<String>,
    pub rule: String,
    pub world: String,
    pub can_undo: bool,
    pub can_redo: bool,
    /// Whether it has just come from a share link.
    pub is_linked: bool,
}

/// A built-in pattern.
#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
pub struct Exhibit {
    pub name: String,
    pub title: String,
    pub about: String,
    /// From its own corner.
    pub cells: Vec<[i64; 2]>,
}

/// One part of a puzzle.
#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
pub struct Answer {
    /// As `-p` prints it.
    pub value: String,
    pub detail: String,
    /// The step that shows it.
    pub step: Option<String>,
}

//! What a session tells the page many times a second.

use serde::Serialize;
use tsify::Tsify;

use super::command::MapChoice;

/// A session at this moment.
#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
#[expect(clippy::struct_excessive_bools, reason = "each is the state of one button")]
pub struct Status {
    /// What a step is called.
    pub noun: &'static str,
    pub step: String,
    pub counts: Vec<String>,
    pub news: Option<String>,
    pub playing: bool,
    pub speed: f64,
    /// CSS pixels to a cell.
    pub scale: f64,
    pub following: bool,
    pub can_undo: bool,
    pub can_redo: bool,
    pub selection: Option<SelectionStatus>,
    /// The map that is shown in place of the pattern.
    pub map: Option<MapStatus>,
    /// How many objects are like the one that was sought, and which of them is shown.
    pub matches: Option<String>,
    /// How many cells are marked as unknown.
    pub unknown: String,
    /// How the board that is kept in view stands.
    pub board: Option<String>,
    pub task: Option<Task>,
    pub track: Track,
}

#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct SelectionStatus {
    /// Such as `3×3`.
    pub size: String,
    /// Whether it is a stamp, which has yet to be put down.
    pub is_stamp: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
pub struct MapStatus {
    pub kind: MapChoice,
    /// Each value or range of values, with its number of cells.
    pub legend: Vec<[String; 2]>,
}

/// Work that is under way.
#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
pub struct Task {
    pub label: String,
    /// From 0 to 1.
    pub done: f64,
}

impl Task {
    pub(crate) fn new(label: &str, done: f64) -> Self {
        Self { label: label.into(), done }
    }
}

/// The steps that can be scrubbed through. A place among them is from 0 to 1.
#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
pub struct Track {
    pub first: String,
    pub last: String,
    /// The steps from first to last, roughly.
    pub length: f64,
    /// Whether early steps get more room than late ones.
    pub logarithmic: bool,
    pub place: f64,
    /// Places and the populations there, as shares of the greatest, in stretches between which
    /// nothing is known.
    pub chart: Vec<Vec<[f64; 2]>>,
}

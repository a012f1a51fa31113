//! What the page stores of a session.
//!
//! A [`Snapshot`] and a [`Preview`] are parts of a stored format, whose samples are
//! `tests/frozen/work-v*.json`. A change to them must go on reading those.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

/// A snapshot, and what the page needs to know to store it in the right document.
#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct SavedState {
    pub snapshot: Snapshot,
    pub preview: Preview,
    /// Which of the session's documents this is. A load gives a new number, and its undo the old one.
    pub document: u32,
    /// It grows with each edit, but not with playing.
    pub edits: u32,
    /// Whether it shows only what can be had again: an example, a link, or an empty board.
    pub is_untouched: bool,
}

/// A document as its row in the list shows it.
#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
pub struct Preview {
    pub title: String,
    /// The pixels of a pattern's thumbnail.
    pub cells: Vec<[i32; 2]>,
    /// The top left corner of a puzzle's input.
    pub text: String,
}

/// All that it takes to start a session again as it was.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize, Tsify)]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum Snapshot {
    Life(LifeSnapshot),
    /// The last input, even if it was refused.
    Puzzle {
        name: String,
        text: String,
    },
}

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct LifeSnapshot {
    pub present: StoredTimeline,
    /// What undo leads back to, the oldest first.
    pub earlier: Vec<StoredTimeline>,
    pub keeps_world: bool,
    /// The fragment of the share link that the present timeline came from.
    pub link: Option<String>,
    // Version 1 has none of the fields below.
    #[serde(default)]
    pub is_untouched: bool,
    /// The name and the text of each rule file that has been opened.
    #[serde(default)]
    pub rule_files: Vec<[String; 2]>,
    /// The census, as a haul in JSON.
    pub census: Option<String>,
    /// The cells that are marked as unknown, as a macrocell file.
    pub unknown: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize, Tsify)]
pub struct StoredTimeline {
    /// The pattern that it starts with, as a macrocell file.
    pub start: String,
    /// The generation that was shown, in decimal.
    pub generation: String,
}

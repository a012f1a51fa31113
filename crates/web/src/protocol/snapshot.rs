//! What the page stores of a session.
//!
//! These types are part of a stored format, whose sample is `tests/frozen/work-v1.json`. A change to
//! them must go on reading it.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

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
}

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize, Tsify)]
pub struct StoredTimeline {
    /// The pattern that it starts with, as a macrocell file.
    pub start: String,
    /// The generation that was shown, in decimal.
    pub generation: String,
}

//! What a session tells the page when something has happened.

use serde::Serialize;
use tsify::Tsify;

use super::command::{Subject, WorldPlan};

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
    /// An input has been read, or refused.
    Input {
        input: Input,
    },
    /// An input belongs to another tab, and has changed nothing here.
    Misplaced {
        subject: Subject,
    },
    /// What Life has built in.
    Gallery {
        patterns: Vec<GalleryPattern>,
        rules: Vec<NamedRule>,
    },
    /// The pattern has been replaced or edited.
    Pattern {
        about: Box<About>,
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
        answers: Vec<Answer>,
    },
}

/// A file or a paste, for the page to show in its box.
#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
pub struct Input {
    pub name: String,
    /// Its text, unless it is too long for a box or is no text at all.
    pub text: Option<String>,
    pub refusal: Option<Refusal>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
pub struct Refusal {
    /// The whole report, as the program prints it.
    pub text: String,
    /// Counted from 1.
    pub line: Option<usize>,
}

/// All of a pattern but its cells. The words are its file's own, unchecked.
#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct About {
    pub name: Option<String>,
    pub author: Option<String>,
    pub comments: Vec<String>,
    pub rule: String,
    /// Only a rule that goes by the number of neighbours alone has these.
    pub counts: Option<Counts>,
    pub world: String,
    /// The world as the form would say it. The fields that its kind does not read are empty.
    pub plan: WorldPlan,
    pub keeps_world: bool,
    /// The fragment of the share link that it came from, until it is changed.
    pub link: Option<String>,
}

/// For each number of live neighbours from 0, whether a cell is born, and whether it survives.
#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
pub struct Counts {
    pub birth: Vec<bool>,
    pub survival: Vec<bool>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
pub struct GalleryPattern {
    pub name: String,
    pub title: String,
    pub about: String,
    /// From its own corner.
    pub cells: Vec<[i64; 2]>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
pub struct NamedRule {
    pub name: &'static str,
    pub rule: &'static str,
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

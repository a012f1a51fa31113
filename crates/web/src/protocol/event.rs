//! What a session tells the page when something has happened.

use serde::{Serialize, Serializer};
use tsify::Tsify;

use super::census::{CensusPlan, CensusTable};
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
        symmetries: Vec<&'static str>,
    },
    /// The pattern has been replaced or edited.
    Pattern {
        about: Box<About>,
    },
    Fate {
        verdict: Verdict,
    },
    /// The page is to start searchers on these soups.
    Search {
        plan: CensusPlan,
    },
    Census {
        table: CensusTable,
    },
    /// For the system's clipboard.
    Copied {
        text: String,
    },
    File {
        name: String,
        #[serde(serialize_with = "as_bytes")]
        #[tsify(type = "Uint8Array<ArrayBuffer>")]
        bytes: Vec<u8>,
    },
    /// The canvas is to be saved under this name.
    Screenshot {
        name: String,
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
    Diagnosis {
        diagnosis: Diagnosis,
    },
}

impl Event {
    pub(crate) fn note(note: impl Into<String>) -> Self {
        Self::Notes { notes: vec![note.into()] }
    }
}

fn as_bytes<S: Serializer>(bytes: &[u8], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_bytes(bytes)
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
    /// Without the lines that are only a script.
    pub comments: Vec<String>,
    pub rule: String,
    /// Only an isotropic rule has these.
    pub transitions: Option<Transitions>,
    /// Each state from 1, if there are more than two.
    pub states: Vec<CellState>,
    pub world: String,
    /// The world as the form would say it. The fields that its kind does not read are empty.
    pub plan: WorldPlan,
    pub keeps_world: bool,
    /// The fragment of the share link that it came from, until it is changed.
    pub link: Option<String>,
}

/// For each number of live neighbours from 0, the ways to arrange them.
#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
pub struct Transitions {
    pub birth: Vec<Vec<Arrangement>>,
    pub survival: Vec<Vec<Arrangement>>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
pub struct Arrangement {
    pub letter: Option<char>,
    /// Whether each of the nine cells lives, in reading order.
    pub cells: Vec<bool>,
    /// Whether the middle one lives next.
    pub lives: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
pub struct CellState {
    pub name: String,
    /// As CSS writes it.
    pub colour: String,
}

/// What an analysis has found.
#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
pub struct Verdict {
    pub fate: String,
    /// Each with its label.
    pub facts: Vec<[String; 2]>,
    pub ash: Vec<Kind>,
    /// The world that all this holds in, unless it is the plane.
    pub world: Option<String>,
}

/// So many objects of one kind.
#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
pub struct Kind {
    pub apgcode: String,
    pub name: Option<String>,
    pub count: String,
    /// From its own corner. There are none if the code does not hold them.
    pub cells: Vec<[i32; 2]>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
pub struct GalleryPattern {
    pub name: String,
    pub title: &'static str,
    pub credit: &'static str,
    pub about: &'static str,
    pub family: &'static str,
    /// Whether it is shown before anything is searched for.
    pub featured: bool,
    /// From its own corner.
    pub cells: Vec<[i32; 2]>,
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

/// What is wrong with the user's answer or output.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Diagnosis {
    pub verdict: String,
    pub is_right: bool,
    /// The line of the output that the verdict is about, counted from 1.
    pub line: Option<usize>,
    /// The cause and the remedy of each mistake that gives it.
    pub mistakes: Vec<[String; 2]>,
    /// What else there is to say or to try.
    pub advice: Vec<&'static str>,
}

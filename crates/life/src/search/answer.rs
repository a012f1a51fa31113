//! The result of a search, in words and as JSON.

use std::fmt;

use serde::{Serialize, Serializer, ser};
use text::plural;

use super::Goal;
use crate::json::Exact;
use crate::{BigUint, Format, Pattern};

/// How a search came out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    /// It has what was asked for, or for an optimum the best so far.
    Found,
    /// It was complete, and there is no such pattern.
    None,
    /// It was stopped before it had a pattern, or before a list or a count was whole.
    Unknown,
}

/// What a [`Search`](super::Search) has established. It prints as a sentence that says what was covered, and
/// serialises to what `life search --json` prints, with the first of its patterns.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Answer {
    /// How the search came out.
    pub verdict: Verdict,
    /// The results, from the smallest: one at most, unless the goal is [`Goal::All`]. [`Goal::Count`] keeps none.
    pub patterns: Vec<Pattern>,
    /// How many there are. Parents are counted cell for cell, and others once for all their places, phases and
    /// orientations.
    pub count: u64,
    /// Whether the search came to its end.
    pub is_complete: bool,
    /// For the smallest or the largest, whether it is proved that there is no better one. On the plane a
    /// parent has that proof only within a margin that was given.
    pub is_best: Option<bool>,
    /// For a parent, whether it is proved that nothing becomes the pattern in one generation, however wide.
    pub is_garden_of_eden: Option<bool>,
    /// The margin within which parents were sought, unless the answer holds for the whole world.
    pub margin: Option<u64>,
    pub(super) goal: Goal,
    pub(super) noun: &'static str,
    pub(super) scope: String,
}

impl Answer {
    /// An answer for each of its patterns, and then one without any, unless its verdict is [`Verdict::Found`].
    /// These are the lines of `life search --all --json`.
    pub fn lines(mut self) -> impl Iterator<Item = Self> {
        let patterns = std::mem::take(&mut self.patterns);
        let last = (self.verdict != Verdict::Found || patterns.is_empty()).then(|| self.clone());
        let line = move |pattern| Self {
            verdict: Verdict::Found,
            patterns: vec![pattern],
            ..self.clone()
        };
        patterns.into_iter().map(line).chain(last)
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { noun, ref scope, count, goal, .. } = *self;
        let article = if noun.starts_with('o') { "an" } else { "a" };
        let most = if goal == Goal::Smallest { "smallest" } else { "largest" };
        match self.verdict {
            Verdict::None if self.is_garden_of_eden == Some(true) => {
                write!(f, "There is no {noun} {scope}: this is a Garden of Eden")
            }
            Verdict::None => write!(f, "There is no {noun} {scope}"),
            Verdict::Unknown if count == 0 => {
                write!(f, "It is unknown whether there is {article} {noun} {scope}")
            }
            Verdict::Unknown => {
                write!(f, "Found {} {scope} so far, and there may be more", plural(count, noun))
            }
            Verdict::Found if goal == Goal::Any => write!(f, "Found {article} {noun} {scope}"),
            Verdict::Found if !goal.is_optimum() => {
                write!(f, "Found {} {scope}", plural(count, noun))
            }
            Verdict::Found if self.is_complete => write!(f, "Found the {most} {noun} {scope}"),
            Verdict::Found => {
                write!(f, "Found {article} {noun} {scope}, which may not be the {most}")
            }
        }
    }
}

#[derive(Serialize)]
struct Json {
    outcome: Verdict,
    population: Option<Exact<BigUint>>,
    rle: Option<String>,
    best: Option<bool>,
    #[serde(flatten)]
    parent: Option<ParentJson>,
    count: u64,
    summary: String,
}

#[derive(Serialize)]
struct ParentJson {
    garden_of_eden: bool,
    margin: Option<u64>,
}

impl Serialize for Answer {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (pattern, margin) = (self.patterns.first(), self.margin);
        let rle = |pattern| {
            let mut text = Vec::new();
            Format::Rle.write(pattern, &mut text).map_err(ser::Error::custom)?;
            String::from_utf8(text).map_err(ser::Error::custom)
        };
        let json = Json {
            outcome: self.verdict,
            population: pattern.map(|pattern| Exact(pattern.population())),
            rle: pattern.map(rle).transpose()?,
            best: self.is_best,
            parent: self
                .is_garden_of_eden
                .map(|garden_of_eden| ParentJson { garden_of_eden, margin }),
            count: self.count,
            summary: self.to_string(),
        };
        json.serialize(serializer)
    }
}

//! What can be learnt from a run. Users reach this crate through `life`.
//!
//! A [`Timeline`] goes back as well as forwards, an [`Analysis`] finds a pattern's [`Fate`], and each
//! [`Change`] can be logged and [`Replay`]ed. All of them drive a `Universe`, and none knows an engine.
//! A [`census`] counts what soups leave, and a [`Survey`] finds the objects in one generation.
//! [`Matches`] are the places where one pattern lies in another, and [`collide`] lists collisions.
//! [`Activity`] measures each cell's heat or period.

mod activity;
mod analysis;
pub mod census;
pub mod collide;
mod history;
pub mod json;
mod objects;
mod timeline;

pub use activity::{Activity, MapKind};
pub use analysis::{Analysis, Apparent, Extremes, Facts, Fate, Objects, Size};
pub use history::{Change, Replay};
pub use objects::{Finder, Match, Matches, Sighting, Survey, named_objects};
pub use timeline::Timeline;

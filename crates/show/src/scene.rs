//! The trait that a system implements in order to be shown.

use std::ops::RangeInclusive;
use std::sync::Arc;

use num_bigint::BigUint;

use crate::{Frame, Subject, Tour, View};

/// A budget of computation for [`Scene::seek`], in units of about a nanosecond on a current core.
///
/// Work is counted and never timed, so on one thread a scene pauses at the same place on every machine.
/// With more threads the count can differ from run to run. The step that it arrives at cannot.
pub type Work = u64;

/// Something that goes in steps and can draw itself.
pub trait Scene {
    /// Which steps there are, and how they are best shown.
    fn script(&self) -> Script;

    /// The step that is shown: the last one that [`Scene::seek`] arrived at.
    fn step(&self) -> BigUint;

    /// Works towards `step`, forwards or back, and returns when it has spent `budget`. Until it
    /// arrives the scene shows what it did before, and the next call may name another step.
    ///
    /// # Errors
    /// If the step is past a limit. The scene still shows what it did.
    fn seek(&mut self, step: &BigUint, budget: Work) -> Result<Seek, text::Error>;

    /// Draws on an empty frame. At `phase` 0 the step is about to happen, and at 1 it is done.
    fn draw(&mut self, frame: &mut Frame, view: &View, phase: f32);

    /// Draws labels or a legend over what [`Scene::draw`] has drawn. A picture at a scale such as 1.5
    /// is mixed from two others, and this is drawn once, on the result.
    fn annotate(&mut self, _frame: &mut Frame, _view: &View, _phase: f32) {}

    /// The step that is shown, in words.
    fn status(&self) -> Status;

    /// The cells for the camera to keep in view. A scene without any lays itself out to suit the
    /// frame, and its view rests at a scale of 1 with (0, 0) in the middle.
    fn subject(&self) -> Option<Subject> {
        None
    }

    /// All of the scene's cells, if its subject leaves some out.
    fn whole(&self) -> Option<Subject> {
        None
    }

    /// The part of the scene that is nearest to a pixel, if it has parts and one is within `reach`
    /// pixels.
    fn part_near(&self, _view: &View, _pixel: [f64; 2], _reach: f64) -> Option<Subject> {
        None
    }

    /// Its own colours, which it draws in as [`Ink::own`](crate::Ink::own). They never change.
    fn colours(&self) -> &[[u8; 3]] {
        &[]
    }

    /// How many CSS pixels at the bottom of a frame of this width it keeps for a legend. Its view ends
    /// above them.
    fn footer(&self, _width: f64) -> f64 {
        0.0
    }

    /// How long the step that is shown should last, where an ordinary one lasts 1.
    fn length(&self) -> f64 {
        1.0
    }
}

/// How far a [`Scene::seek`] has got.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Seek {
    /// The step is shown.
    Arrived,
    /// The budget is spent, with about this fraction of the way done.
    Underway(f64),
}

impl Seek {
    /// Whether there is more to do.
    pub fn is_underway(self) -> bool {
        self != Self::Arrived
    }
}

/// Which steps a scene has, and how they are best shown.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Script {
    /// The first step.
    pub first: BigUint,
    /// The last step, if there is one.
    pub last: Option<BigUint>,
    /// A good speed, in steps a second.
    pub speed: f64,
    /// The steps that make a good short animation.
    pub highlight: RangeInclusive<BigUint>,
    /// The step that makes a good picture.
    pub poster: BigUint,
    /// A good width and height for either, in pixels.
    pub size: [usize; 2],
    /// How a film takes its steps.
    pub pacing: Pacing,
    /// What its author has planned for the camera and the controls.
    pub tour: Option<Arc<Tour>>,
}

/// How a film takes its steps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Pacing {
    /// Each step blends into the next, and there is a pause at both ends.
    Smooth,
    /// Each step is one frame.
    Stepwise,
    /// Each step is one frame, but for the last, which is left out because it repeats the first.
    Loop,
}

impl Script {
    /// A script without an end, whose highlight is its first ten seconds.
    pub fn new(first: impl Into<BigUint>, speed: f64) -> Self {
        let first = first.into();
        let poster = &first + (10.0 * speed) as u64;
        let highlight = first.clone()..=poster.clone();
        Self {
            first,
            last: None,
            speed,
            highlight,
            poster,
            size: [640, 480],
            pacing: Pacing::Smooth,
            tour: None,
        }
    }

    /// Whether a tour moves the camera.
    pub(crate) fn has_shots(&self) -> bool {
        self.tour.as_ref().is_some_and(|tour| tour.has_shots())
    }

    /// The step nearest to `step` that exists.
    pub fn clamp(&self, step: BigUint) -> BigUint {
        self.last.iter().cloned().fold(step.max(self.first.clone()), BigUint::min)
    }
}

/// A step in words, for a status line or a caption. All of it is ASCII.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Status {
    /// What a step is called.
    pub noun: &'static str,
    /// The counts, such as "12 flashes", the most important first.
    pub counts: Vec<String>,
    /// What is special about this step.
    pub news: Option<String>,
    /// One count over the latest steps, oldest first, for a sparkline.
    pub trend: Vec<f64>,
}

impl Status {
    /// A status with nothing to tell but what a step is called.
    pub fn new(noun: &'static str) -> Self {
        Self { noun, counts: Vec::new(), news: None, trend: Vec::new() }
    }
}

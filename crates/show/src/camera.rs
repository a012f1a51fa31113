//! A camera that glides, and follows its subject until the viewer takes over.
//!
//! The camera holds two views: the one that is shown, and a goal. Every command moves the goal, and
//! the view that is shown eases towards it. While the camera follows, the goal changes only when the
//! subject leaves it or has shrunk to under half its size, because a picture that is mostly at rest
//! is easier to watch, and makes a far smaller GIF.

use crate::view::{distance, moved};
use crate::{Subject, View};

/// The most pixels to a cell at which a scene is drawn.
pub const MAX_SCALE: f64 = 256.0;
/// 2^-960, at which a frame's width in cells is still a float.
pub const MIN_SCALE: f64 = f64::from_bits((1023 - 960) << 52);
/// The part of a frame's shorter side that a fit leaves free, for an outline.
const BORDER: f64 = 0.04;
/// How quickly the view approaches its goal, per second.
const GLIDE_RATE: f64 = 14.0;

/// Pans, zooms and follows. Distances and places are in the pixels of the frame last drawn.
#[derive(Clone, Debug)]
pub struct Camera {
    view: View,
    goal: View,
    /// The scale asked for, before rounding, so that many small zooms add up.
    wanted_scale: f64,
    following: bool,
    /// The scale to follow at, if not whichever fits.
    fixed_scale: Option<f64>,
    /// Whether to frame the subject afresh, even if it is in view.
    must_fit: bool,
}

impl Camera {
    pub(crate) fn new() -> Self {
        let view =
            View { centre: Default::default(), scale: 1.0, size: [0.0; 2], is_hexagonal: false };
        let goal = view.clone();
        Self { view, goal, wanted_scale: 1.0, following: true, fixed_scale: None, must_fit: true }
    }

    /// What it shows at this moment.
    pub fn view(&self) -> &View {
        &self.view
    }

    /// Whether it follows the subject.
    pub fn is_following(&self) -> bool {
        self.following
    }

    /// Frames the whole subject, and follows it from now on.
    pub fn fit(&mut self) {
        (self.following, self.fixed_scale, self.must_fit) = (true, None, true);
    }

    /// Follows the subject at this many pixels to a cell, whether or not it fits.
    pub fn follow_at(&mut self, scale: f64) {
        self.fit();
        self.fixed_scale = Some(even_scale(scale));
    }

    /// Follows the subject at a scale that may be uneven.
    #[cfg(feature = "film")]
    pub(crate) fn follow_exactly(&mut self, scale: f64) {
        self.fit();
        self.fixed_scale = Some(scale);
    }

    /// Follows the subject again, but stays where it is for as long as that shows the subject well.
    pub fn follow(&mut self) {
        (self.following, self.fixed_scale) = (true, None);
    }

    /// Frames one part of the scene, and stops following.
    pub fn look_at(&mut self, part: &Subject) {
        self.hold();
        self.wanted_scale = fitting_scale(part, self.goal.size);
        (self.goal.centre, self.goal.scale) = (part.centre.clone(), self.wanted_scale);
    }

    /// Stops following, and stays where it is.
    pub fn hold(&mut self) {
        self.following = false;
    }

    /// Looks further right and down, and stops following.
    pub fn pan(&mut self, pixels: [f64; 2]) {
        self.hold();
        for (centre, pixels) in self.goal.centre.iter_mut().zip(pixels) {
            *centre = moved(centre, pixels / self.goal.scale);
        }
    }

    /// Magnifies by `factor` about the pixel `fixed`, and stops following.
    pub fn zoom(&mut self, factor: f64, fixed: [f64; 2]) {
        let offset = [0, 1].map(|axis| fixed[axis] - self.goal.size[axis] / 2.0);
        self.wanted_scale = (self.wanted_scale * factor).clamp(MIN_SCALE, MAX_SCALE);
        self.pan(offset);
        self.goal.scale = even_scale(self.wanted_scale);
        self.pan(offset.map(|pixels| -pixels));
    }

    /// Ends any glide at once, as a drag should.
    pub fn settle(&mut self) {
        self.view = self.goal.clone();
    }

    pub(crate) fn is_still(&self) -> bool {
        self.view == self.goal && !(self.following && self.must_fit)
    }

    /// Eases in cells per pixel, which keeps the fixed point of a zoom in its place throughout.
    pub(crate) fn glide(&mut self, seconds: f64) {
        let (view, goal) = (&mut self.view, &self.goal);
        let part = 1.0 - (1.0 + GLIDE_RATE * seconds).recip();
        let way = [0, 1].map(|axis| distance(&view.centre[axis], &goal.centre[axis]));
        let pixels_off = way[0].abs().max(way[1].abs()) * view.scale;
        if pixels_off < 1.0 && (view.scale / goal.scale - 1.0).abs() < 0.01 {
            return self.settle();
        }
        view.centre = [0, 1].map(|axis| moved(&goal.centre[axis], way[axis] * (part - 1.0)));
        view.scale = ((1.0 - part) / view.scale + part / goal.scale).recip();
    }

    /// Goes straight to a view from a tour. A scale that has been fixed stays.
    pub(crate) fn cut_to(&mut self, view: View) {
        self.goal = View { scale: self.fixed_scale.unwrap_or(view.scale), ..view };
        (self.wanted_scale, self.must_fit) = (self.goal.scale, false);
        self.settle();
    }

    /// Takes the size of the next frame and, if it is following, moves the goal to the subject.
    pub(crate) fn aim(&mut self, size: [f64; 2], subject: Option<&Subject>) {
        let resized = self.view.size.map(f64::to_bits) != size.map(f64::to_bits);
        (self.view.size, self.goal.size) = (size, size);
        let is_hexagonal = subject.is_some_and(|subject| subject.is_hexagonal);
        self.view.set_hexagonal(is_hexagonal);
        self.goal.set_hexagonal(is_hexagonal);
        if !self.following {
            return;
        }
        let centre = subject.map(|subject| subject.centre.clone()).unwrap_or_default();
        let fitting = subject.map_or(1.0, |subject| fitting_scale(subject, size));
        let scale = self.fixed_scale.unwrap_or(fitting);
        let shows_well = subject.is_some_and(|subject| {
            subject.roams && holds_whole(&self.goal, subject) && scale <= 2.0 * self.goal.scale
        });
        if std::mem::take(&mut self.must_fit) || resized || !shows_well {
            self.goal = View { centre, scale, size, is_hexagonal };
            self.wanted_scale = scale;
        }
        // If the subject has left the view altogether, a glide might never catch up with it.
        if resized
            || subject.is_some_and(|subject| subject.roams && is_out_of_view(&self.view, subject))
        {
            self.settle();
        }
    }
}

/// The largest even scale, as [`even_scale`] rounds it, at which a frame of this size holds the subject.
pub(crate) fn fitting_scale(subject: &Subject, size: [f64; 2]) -> f64 {
    let cells = subject.padded_size();
    let border = if subject.is_window { 0.0 } else { BORDER * size[0].min(size[1]) };
    let [across, down] = [0, 1].map(|axis| (size[axis] - border) / cells[axis]);
    even_scale(across.min(down))
}

/// Rounds down to a scale at which all cells look alike: a whole number, or a power of two.
pub(crate) fn even_scale(scale: f64) -> f64 {
    const MANTISSA: u64 = (1 << 52) - 1;
    let scale = scale.clamp(MIN_SCALE, MAX_SCALE);
    if scale >= 1.0 { scale.floor() } else { f64::from_bits(scale.to_bits() & !MANTISSA) }
}

/// The even scale that a scale rounds down to, and the next one, if there is another.
pub(crate) fn even_scales(scale: f64) -> [f64; 2] {
    let lower = even_scale(scale);
    [lower, (lower + lower.min(1.0)).min(MAX_SCALE)]
}

fn holds_whole(view: &View, subject: &Subject) -> bool {
    (0..2).all(|axis| {
        let off = distance(&view.centre[axis], &subject.centre[axis]).abs();
        (2.0 * off + subject.size[axis]) * view.scale <= view.size[axis]
    })
}

fn is_out_of_view(view: &View, subject: &Subject) -> bool {
    (0..2).any(|axis| {
        let off = distance(&view.centre[axis], &subject.centre[axis]).abs();
        2.0 * off * view.scale > view.size[axis]
    })
}

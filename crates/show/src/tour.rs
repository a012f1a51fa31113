//! A camera that moves to a plan: through waypoints, which it reaches at given steps or after pauses.
//!
//! Where the camera is depends only on the step and on how long playback has rested there, so a
//! viewer can go to any step, and find the camera where it should be.

use num_bigint::BigUint;

use crate::camera::{even_scales, fitting_scale};
use crate::fade::smoothstep;
use crate::view::{distance, moved};
use crate::{Subject, View, approximate};

/// What a scene's author has planned for the camera and the controls.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Tour {
    /// In the order of their steps. The first is how it starts.
    pub waypoints: Vec<Waypoint>,
    /// The cells that the camera moves in each step, on top of that.
    pub drift: [f64; 2],
    /// The step after which a player starts again.
    pub loop_at: Option<BigUint>,
    /// The step at which a player pauses.
    pub stop_at: Option<BigUint>,
    /// Whether a player starts by itself, if the author has said.
    pub autostart: Option<bool>,
}

/// One moment of a [`Tour`], and the way there from the one before.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Waypoint {
    /// The step.
    pub step: BigUint,
    /// How many seconds the way takes, if the waypoint before has the same step.
    pub pause: f64,
    /// What the camera shows. Without one it follows the scene's subject.
    pub shot: Option<Subject>,
    /// How the camera moves on the way.
    pub motion: Motion,
    /// Steps a second on the way, and after the last waypoint.
    pub speed: Option<f64>,
    /// Lines to show on the way.
    pub message: String,
}

/// How the camera goes from one shot to the next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Motion {
    /// It starts and stops gently.
    #[default]
    Eased,
    /// It covers the same cells, and zooms by the same factor, in each step.
    Linear,
    /// It zooms by the same factor in each step, about a point that keeps its place in the picture. So
    /// the closer shot stays in view, if it is within the wider one.
    Zoom,
}

/// A moment of a tour: this `part` of the way between two waypoints.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Leg<'a> {
    from: &'a Waypoint,
    to: &'a Waypoint,
    part: f64,
}

impl Tour {
    /// Whether it ever takes the camera off the scene's subject.
    pub fn has_shots(&self) -> bool {
        self.waypoints.iter().any(|waypoint| waypoint.shot.is_some())
    }

    /// The seconds of all the pauses from one step to another.
    pub(crate) fn pauses(&self, from: &BigUint, to: &BigUint) -> f64 {
        let waypoints = self.waypoints[self.first_from(from)..].iter();
        waypoints.take_while(|it| it.step <= *to).map(|it| it.pause).sum()
    }

    /// The seconds that it takes from one step to another, without its pauses. A waypoint that has no
    /// speed of its own is reached at this one.
    #[cfg(feature = "render")]
    pub(crate) fn seconds(&self, from: &BigUint, to: &BigUint, speed: f64) -> f64 {
        let (mut step, mut seconds) = (from, 0.0);
        let turns = self.waypoints.iter().map(|it| &it.step).filter(|&it| from < it && it < to);
        for next in turns.chain([to]) {
            seconds += approximate(&(next - step)) / self.speed_after(step).unwrap_or(speed);
            step = next;
        }
        seconds
    }

    /// The first step after this one that playback must not leap over.
    pub(crate) fn next_event(&self, step: &BigUint) -> Option<&BigUint> {
        let waypoint = self.waypoints.get(self.first_from(&(step + 1u8))).map(|it| &it.step);
        waypoint.into_iter().chain(&self.loop_at).chain(&self.stop_at).filter(|&it| it > step).min()
    }

    /// The speed from this step to the next.
    pub(crate) fn speed_after(&self, step: &BigUint) -> Option<f64> {
        self.waypoints.get(self.first_from(&(step + 1u8))).or(self.waypoints.last())?.speed
    }

    /// The moment that is so many steps `before` this one, or else after so many seconds of rest at it.
    pub(crate) fn leg(&self, step: &BigUint, before: f64, mut rested: f64) -> Option<Leg<'_>> {
        let at = |waypoint| Leg { from: waypoint, to: waypoint, part: 1.0 };
        let next = self.first_from(step);
        let Some(to) = self.waypoints.get(next) else { return self.waypoints.last().map(at) };
        if let Some(from) =
            self.waypoints[..next].last().filter(|_| to.step > *step || before > 0.0)
        {
            let left = approximate(&(&to.step - step)) + before;
            let part = 1.0 - left / approximate(&(&to.step - &from.step));
            return Some(Leg { from, to, part: part.max(0.0) });
        }
        let mut from = to;
        for to in self.waypoints[next + 1..].iter().take_while(|it| it.step == *step) {
            if rested < to.pause {
                return Some(Leg { from, to, part: rested / to.pause });
            }
            (from, rested) = (to, rested - to.pause);
        }
        Some(at(from))
    }

    /// The number of the first waypoint that is not before this step.
    fn first_from(&self, step: &BigUint) -> usize {
        self.waypoints.partition_point(|waypoint| waypoint.step < *step)
    }
}

impl<'a> Leg<'a> {
    /// What is said at this moment.
    pub fn message(self) -> &'a str {
        &self.to.message
    }

    /// The view on a frame of this size, with so many pixels to each of a shot's. Unless it is to be
    /// exact, the waypoints' scales are rounded to even ones.
    pub fn view(self, size: [f64; 2], ratio: f64, is_exact: bool) -> Option<View> {
        let scale_of = |shot: &Subject| {
            let scale = match shot.scale {
                Some(scale) => scale * ratio,
                None if shot.is_window => (size[0] / shot.size[0]).min(size[1] / shot.size[1]),
                None => fitting_scale(shot, size),
            };
            let [lower, upper] = even_scales(scale);
            let even = if scale * scale > lower * upper { upper } else { lower };
            if is_exact { scale.max(lower) } else { even }
        };
        let to = self.to.shot.as_ref()?;
        let from = self.from.shot.as_ref().unwrap_or(to);
        let part = match self.to.motion {
            Motion::Eased => smoothstep(self.part),
            Motion::Linear | Motion::Zoom => self.part,
        };
        // The way is measured from the closer shot, where a cell's error would show.
        let is_closing = scale_of(to) > scale_of(from);
        let (close, wide, part) =
            if is_closing { (to, from, 1.0 - part) } else { (from, to, part) };
        let (close_scale, wide_scale) = (scale_of(close), scale_of(wide));
        let factor = close_scale / wide_scale;
        let scale = if part < 1.0 { close_scale / factor.powf(part) } else { wide_scale };
        let is_about_a_point = self.to.motion == Motion::Zoom && factor > 1.001;
        let way = if is_about_a_point { (factor.powf(part) - 1.0) / (factor - 1.0) } else { part };
        let centre = [0, 1].map(|axis| {
            moved(&close.centre[axis], way * distance(&close.centre[axis], &wide.centre[axis]))
        });
        Some(View { centre, scale, size, is_hexagonal: to.is_hexagonal })
    }
}

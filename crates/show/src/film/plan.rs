//! Which steps a film shows, and how fast.

use num_bigint::BigUint;

use crate::playback::MAX_SPEED;
use crate::{Pacing, Script, approximate};

/// Unless a speed is given, a long range is played fast enough to take about this many seconds.
const LONGEST_SECONDS: f64 = 30.0;
/// The most frames a second that browsers play as they are told to.
const MAX_FRAME_RATE: f64 = 50.0;

pub struct Plan {
    pub from: BigUint,
    pub to: BigUint,
    pub speed: f64,
    /// Whether a tour may change the speed on the way.
    pub keeps_to_tour: bool,
    pub pacing: Pacing,
    /// Whether frames may be left out to keep the file small.
    pub is_kept_small: bool,
}

impl Plan {
    /// Without a `speed` it takes the script's, or one that keeps the film short.
    pub fn new(script: &Script, (from, to): (BigUint, BigUint), speed: Option<f64>) -> Self {
        // A tour that is told at its own pace may last as long as its author likes.
        let tour = script.tour.as_ref().filter(|tour| tour.waypoints.len() > 1 && speed.is_none());
        let keeps_to_tour = script.pacing == Pacing::Smooth
            && tour.is_some_and(|tour| tour.waypoints[0].speed.is_some());
        let (pacing, speed) = (script.pacing, speed.or(keeps_to_tour.then_some(script.speed)));
        let mut plan =
            Self { from, to, speed: script.speed, keeps_to_tour, pacing, is_kept_small: false };
        let fastest = if plan.pacing == Pacing::Smooth { MAX_SPEED } else { MAX_FRAME_RATE };
        let fast_enough = (plan.steps() / LONGEST_SECONDS).max(script.speed).min(fastest);
        plan.speed = speed.unwrap_or(fast_enough);
        plan
    }

    /// The steps from frame to frame in a film that does not blend them: one, unless that is too slow.
    pub fn stride(&self) -> f64 {
        (self.speed / MAX_FRAME_RATE).ceil()
    }

    pub fn steps(&self) -> f64 {
        approximate(&(&self.to - &self.from))
    }
}

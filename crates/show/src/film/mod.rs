//! Playing a scene into a GIF or a video.
//!
//! The playback is the player's own, on a clock that ticks one frame at a time and waits for every
//! step, so the same input gives the same bytes. Nothing here waits for a step itself: `render` does that
//! under a progress bar, and a [`Recording`] a slice at a time.
//!
//! A busy scene can make a GIF of any size. So a film that is to be kept small earns its bytes as it goes,
//! and leaves frames out whenever it has spent more than it has earned.

mod animation;
mod encoder;
mod format;
mod framing;
mod lzw;
mod picture;
mod plan;
mod recording;
mod resample;
mod video;

use std::io::Write;

use gif::EncodingError;
use num_bigint::BigUint;
use num_traits::FromPrimitive;

use self::encoder::Encoder;
pub use self::format::PictureFormat;
pub use self::framing::Framing;
#[cfg(feature = "render")]
pub use self::picture::blank;
pub use self::picture::{Picture, indices};
pub use self::plan::Plan;
pub use self::recording::Recording;
use crate::{Pacing, Palette, Playback, Scene, View, approximate};

/// A GIF's delays are in hundredths of a second, so this divides 100.
pub const FRAME_RATE: u16 = 25;
/// How many frames a smooth film pauses for at its start and its end, so that those can be seen.
const PAUSES: [u16; 2] = [FRAME_RATE / 2, FRAME_RATE * 3 / 2];
/// How many steps before the first frame are taken one by one, to leave their trails in it.
const TRAIL_STEPS: u8 = 8;
/// The bytes that a small film may spend at once, and those that it earns on the way. With the few frames
/// that must be drawn at the end, that stays under 10 MB.
const FIRST_BYTES: f64 = 0.5e6;
const EARNED_BYTES: f64 = 8e6;

/// Sets a playback up for a plan, and returns the steps that lead to the first frame, in order.
pub fn lead_in(playback: &mut Playback<dyn Scene>, plan: &Plan) -> Vec<BigUint> {
    if !plan.keeps_to_tour {
        playback.set_speed(plan.speed);
    }
    playback.set_calm(plan.pacing != Pacing::Smooth);
    playback.end_at(plan.to.clone());
    (0..=TRAIL_STEPS).rev().map(|before| plan.from.clone().max(before.into()) - before).collect()
}

/// A film that is being written.
pub struct Film<W: Write> {
    encoder: Encoder<W>,
    picture: Picture,
    /// How long a frame lasts.
    seconds: f64,
    /// How many more frames the last one lasts.
    last_pause: u16,
    /// The moment that was drawn last.
    drawn: Moment,
}

/// All that a picture depends on: a step, its phase, the view, and how far any tour has got.
type Moment = (BigUint, f32, View, Option<(f64, f64)>);

fn moment(playback: &Playback<dyn Scene>) -> Moment {
    let (scene, view) = (playback.scene(), playback.camera().view().clone());
    let tour = scene.script().tour.filter(|tour| tour.waypoints.len() > 1);
    (scene.step(), playback.phase_to_draw(), view, tour.map(|_| playback.tour_time()))
}

impl<W: Write> Film<W> {
    /// The playback is at the first frame.
    pub fn start(
        playback: &mut Playback<dyn Scene>,
        plan: &Plan,
        mut picture: Picture,
        palette: &Palette,
        (format, out): (PictureFormat, W),
    ) -> Result<Self, EncodingError> {
        let (seconds, pauses) = match plan.pacing {
            Pacing::Smooth => (f64::from(FRAME_RATE).recip(), PAUSES),
            _ => (plan.stride() / plan.speed, [0; 2]),
        };
        let first = indices(&picture.draw(playback));
        let mut encoder = Encoder::start(format, out, palette, first, seconds)?;
        encoder.hold(pauses[0])?;
        Ok(Self { encoder, picture, seconds, last_pause: pauses[1], drawn: moment(playback) })
    }

    /// Sends the playback towards the next frame, if there is one, and tells how much of the film is done.
    pub fn next_frame(&self, playback: &mut Playback<dyn Scene>, plan: &Plan) -> Option<f64> {
        let step = playback.scene().step();
        let next = &step + BigUint::from_f64(plan.stride()).unwrap_or_default();
        match plan.pacing {
            Pacing::Smooth if !playback.is_still() => playback.advance(self.seconds),
            Pacing::Stepwise if step < plan.to => playback.go_to(next),
            Pacing::Loop if next < plan.to => playback.go_to(next),
            _ => return None,
        }
        Some(approximate(&(step - &plan.from)) / plan.steps().max(1.0))
    }

    /// Adds the frame that the playback has reached, unless it is left out.
    pub fn add(
        &mut self,
        playback: &mut Playback<dyn Scene>,
        plan: &Plan,
    ) -> Result<(), EncodingError> {
        let (step, phase, ..) = moment(playback);
        let is_last = step == plan.to && (plan.pacing != Pacing::Smooth || playback.is_still());
        let steps = approximate(&(&step - &plan.from)) - 1.0 + f64::from(phase);
        let tour = playback.scene().script().tour;
        // A pause earns as much as the steps that it would have had time for.
        let paused = |to| tour.as_ref().map_or(0.0, |tour| tour.pauses(&plan.from, to));
        let to_come =
            tour.as_ref().map_or(0.0, |tour| tour.pauses(&step, &step)) - playback.tour_time().1;
        let done = (steps + (paused(&step) - to_come) * plan.speed)
            / (plan.steps() + paused(&plan.to) * plan.speed);
        if moment(playback) == self.drawn {
            self.encoder.hold(1)?;
        } else if plan.is_kept_small
            && !is_last
            && self.encoder.is_over(FIRST_BYTES + done * EARNED_BYTES)
        {
            // Short steps now stop blending, which saves more evenly than to leave frames out.
            playback.set_frame_rate(f64::from(FRAME_RATE) / 2.0);
            self.encoder.hold(1)?;
        } else {
            self.encoder.add(indices(&self.picture.draw(playback)))?;
            self.drawn = moment(playback);
        }
        Ok(())
    }

    pub fn finish(mut self) -> Result<W, EncodingError> {
        self.encoder.hold(self.last_pause)?;
        self.encoder.finish()
    }
}

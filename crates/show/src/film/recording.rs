//! A GIF that is made a slice at a time, for a caller that must stay responsive.

use std::vec;

use num_bigint::BigUint;

use super::{FRAME_RATE, Film, Framing, Picture, PictureFormat, Plan, lead_in};
use crate::{Pacing, Playback, Scene, Theme, Work};

/// The most frames of a tour that are recorded: two minutes' worth. A tour may ask for any number.
const MAX_TOUR_FRAMES: usize = 120 * FRAME_RATE as usize;

/// A scene's own choice of a film, without a caption. A tour is cut short after 3,000 frames.
pub struct Recording {
    playback: Box<Playback<dyn Scene>>,
    plan: Plan,
    theme: Theme,
    lead_in: vec::IntoIter<BigUint>,
    film: Option<Film<Vec<u8>>>,
    frames: usize,
    done: f64,
}

impl Recording {
    /// A recording with no frames yet.
    pub fn new(scene: impl Scene + 'static, theme: Theme) -> Self {
        let script = scene.script();
        let mut plan = Plan::new(&script, script.highlight.clone().into_inner(), None);
        plan.is_kept_small = plan.pacing != Pacing::Loop;
        let mut playback = Box::new(Playback::new(scene, FRAME_RATE.into()));
        let lead_in = lead_in(&mut *playback, &plan).into_iter();
        Self { playback, plan, theme, lead_in, film: None, frames: 0, done: 0.0 }
    }

    /// How much is done, from 0 to 1.
    pub fn done(&self) -> f64 {
        self.done
    }

    /// Spends a budget on the next step, or adds one frame. At the end it returns the file.
    ///
    /// # Errors
    /// If the scene cannot reach a step, or is too large for a GIF.
    pub fn advance(&mut self, budget: Work) -> Result<Option<Vec<u8>>, text::Error> {
        let playback = &mut *self.playback;
        let too_large = |_| text::Error::limit("a GIF may have at most 65,535 pixels a side");
        if playback.work(budget)?.is_underway() {
            return Ok(None);
        }
        if let Some(step) = self.lead_in.next() {
            playback.go_to(step);
            return Ok(None);
        }
        let film = if let Some(mut film) = self.film.take() {
            film.add(playback, &self.plan).map_err(too_large)?;
            film
        } else {
            let framing = Framing::new(playback.scene(), PictureFormat::Gif, (None, None), false);
            let palette = self.theme.palette_with(playback.scene().colours());
            let picture = Picture::new(&framing, playback);
            Film::start(playback, &self.plan, picture, &palette, (PictureFormat::Gif, Vec::new()))
                .map_err(too_large)?
        };
        self.frames += 1;
        let is_cut = self.frames >= MAX_TOUR_FRAMES && playback.scene().script().tour.is_some();
        let Some(done) = film.next_frame(playback, &self.plan).filter(|_| !is_cut) else {
            return Ok(Some(film.finish().map_err(too_large)?));
        };
        (self.film, self.done) = (Some(film), done);
        Ok(None)
    }
}

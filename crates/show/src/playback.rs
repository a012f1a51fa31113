//! From time to steps, and to moments within them.
//!
//! Whoever owns the clock calls three things for each frame: [`Playback::advance`] with the time
//! that has passed, [`Playback::work`] for as long as it can spare, and [`Playback::draw`]. While a
//! step is being computed the picture stays as it is, and the camera and the controls go on working.

use grid::{Point, Rect};
use num_bigint::BigUint;

use crate::camera::fitting_scale;
use crate::view::moved;
use crate::{Align, Camera, Frame, Hue, Ink, Scene, Script, Seek, View, Work, approximate};

/// The least speed, in steps a second.
pub const MIN_SPEED: f64 = 0.01;
/// The greatest speed, in steps a second.
pub const MAX_SPEED: f64 = 1e100;
/// The height of a line of a tour's message, in CSS pixels.
const MESSAGE_HEIGHT: f64 = 22.0;

/// Plays a scene: speed, pause, stepping and the camera.
#[derive(Clone, Debug)]
pub struct Playback<S: ?Sized> {
    camera: Camera,
    frame_rate: f64,
    /// The speed that the scene or its tour asks for, and any that has been set instead.
    own_speed: f64,
    chosen_speed: Option<f64>,
    playing: bool,
    calm: bool,
    /// Whether the camera follows all of the scene, and not only its subject.
    shows_whole: bool,
    /// How much of the step shown has happened, from 0 to 1.
    phase: f64,
    /// How many steps the move to the step shown covered.
    leap: f64,
    /// How many seconds of a tour's pauses have passed at the step shown.
    rested: f64,
    target: Option<Target>,
    end: Option<BigUint>,
    scene: S,
}

/// A step that is being sought.
#[derive(Clone, Debug)]
struct Target {
    step: BigUint,
    /// How many seconds of it have passed already.
    elapsed: f64,
}

impl<S: Scene> Playback<S> {
    /// Starts to play from the step shown, for about `frame_rate` frames a second.
    pub fn new(scene: S, frame_rate: f64) -> Self {
        Self {
            camera: Camera::new(),
            frame_rate,
            own_speed: scene.script().speed,
            chosen_speed: None,
            playing: true,
            calm: false,
            shows_whole: false,
            phase: 1.0,
            leap: 1.0,
            rested: 0.0,
            target: None,
            end: None,
            scene,
        }
    }
}

impl<S: Scene + ?Sized> Playback<S> {
    /// Lets time pass. At the last step, playing stops.
    pub fn advance(&mut self, seconds: f64) {
        self.camera.glide(seconds);
        if self.target.is_some() {
            return;
        }
        self.phase += seconds * self.phase_per_second();
        if self.phase <= 1.0 {
            return;
        }
        let mut overshoot = (self.phase - 1.0) / self.phase_per_second();
        self.phase = 1.0;
        if !self.playing {
            return;
        }
        let (step, Script { first, tour, .. }) = (self.scene.step(), self.scene.script());
        if let Some(tour) = &tour {
            let rest = overshoot.min(tour.pauses(&step, &step) - self.rested).max(0.0);
            (self.rested, overshoot) = (self.rested + rest, overshoot - rest);
            if overshoot <= 0.0 {
                return;
            } else if self.end.is_none() && tour.loop_at.as_ref() == Some(&step) {
                return self.go_to(first);
            } else if let Some(speed) = tour.speed_after(&step) {
                self.own_speed = speed;
            }
        }
        let next = &step + (BigUint::from(1u8) << self.leap_bits());
        let event = tour.as_ref().and_then(|tour| tour.next_event(&step));
        self.set_target(event.into_iter().cloned().fold(next, BigUint::min), overshoot);
        self.playing = self.target.is_some();
    }

    /// Gives the camera and the speed to the scene's tour, and plays or pauses if the tour says which.
    /// Without a tour it does nothing.
    pub fn follow_script(&mut self) {
        let Script { tour: Some(tour), .. } = self.scene.script() else { return };
        if let Some(speed) = tour.speed_after(&self.scene.step()) {
            (self.own_speed, self.chosen_speed) = (speed, None);
        }
        self.shows_whole = false;
        self.playing = tour.autostart.unwrap_or(self.playing);
        self.camera.fit();
    }

    /// Spends a budget, as in [`Scene::seek`], on the step that is due, if one is.
    ///
    /// # Errors
    /// If the scene cannot reach it. Playing then stops.
    pub fn work(&mut self, budget: Work) -> Result<Seek, text::Error> {
        let Some(target) = self.target.take() else { return Ok(Seek::Arrived) };
        let before = self.scene.step();
        let seek = self.scene.seek(&target.step, budget).inspect_err(|_| self.playing = false)?;
        match seek {
            Seek::Arrived => {
                self.phase = (target.elapsed * self.phase_per_second()).min(1.0);
                let stop = self.scene.script().tour.and_then(|tour| tour.stop_at.clone());
                self.playing &= self.end.is_some() || stop.as_ref() != Some(&target.step);
                (self.leap, self.rested) =
                    (approximate(&(target.step.max(before.clone()) - before)), 0.0);
            }
            Seek::Underway(_) => self.target = Some(target),
        }
        Ok(seek)
    }

    /// Draws this moment, over whatever the frame held.
    pub fn draw(&mut self, frame: &mut Frame) {
        self.draw_with(frame, false, S::draw);
    }

    /// Draws this moment, with a function in place of [`Scene::draw`]. Only if that `is_exact` at every
    /// scale does a tour come to rest at uneven ones.
    pub(crate) fn draw_with(
        &mut self,
        frame: &mut Frame,
        is_exact: bool,
        draw: impl FnOnce(&mut S, &mut Frame, &View, f32),
    ) {
        let ratio = frame.pixel_ratio();
        let footer = (self.scene.footer(frame.rect().width as f64 / ratio) * ratio).round() as i64;
        let size = [frame.rect().width, (frame.rect().height - footer).max(0)].map(|it| it as f64);
        let (step, phase) = (self.scene.step(), self.phase_to_draw());
        let (Script { first, tour, .. }, (before, rested)) =
            (self.scene.script(), self.tour_time());
        let leg = tour.as_ref().and_then(|tour| tour.leg(&step, before, rested));
        let shot = leg.filter(|_| self.camera.is_following() && !self.shows_whole);
        if let Some((mut view, tour)) =
            shot.and_then(|leg| leg.view(size, frame.detail(), is_exact)).zip(tour.as_ref())
        {
            // What it tracks must not seem to shake, so this goes by the phase that is drawn.
            let steps = (approximate(&(step - first)) - 1.0 + f64::from(phase)).max(0.0);
            view.centre = [0, 1].map(|axis| moved(&view.centre[axis], tour.drift[axis] * steps));
            self.camera.cut_to(view);
        } else {
            let whole = self.shows_whole.then(|| self.scene.whole()).flatten();
            self.camera.aim(size, whole.or_else(|| self.scene.subject()).as_ref());
        }
        if self.calm {
            self.camera.settle();
        }
        let view = self.camera.view();
        let view = if frame.is_terminal() { &view.on_lines() } else { view };
        frame.clear();
        draw(&mut self.scene, frame, view, phase);
        self.scene.annotate(frame, view, phase);
        leg.inspect(|leg| write_message(frame, leg.message()));
    }

    /// Where a tour is: so many steps before the one shown, or after so many seconds of rest at it.
    pub(crate) fn tour_time(&self) -> (f64, f64) {
        ((1.0 - self.phase) * self.leap, self.rested)
    }

    /// How much of the step is shown to have happened.
    pub(crate) fn phase_to_draw(&self) -> f32 {
        // With under two frames to a step, a blend would only flicker.
        let blends = !self.calm && 2.0 * self.phase_per_second() <= self.frame_rate;
        if blends { self.phase as f32 } else { 1.0 }
    }

    /// Plays for about so many frames a second from now on.
    #[cfg(feature = "film")]
    pub(crate) fn set_frame_rate(&mut self, frame_rate: f64) {
        self.frame_rate = frame_rate;
    }

    /// Whether it moves on by itself.
    pub fn is_playing(&self) -> bool {
        self.playing
    }

    /// Whether a step is due that has not been reached.
    pub fn is_working(&self) -> bool {
        self.target.is_some()
    }

    /// Whether time would change nothing, so that there is no need to draw again.
    pub fn is_still(&self) -> bool {
        !self.playing && !self.is_working() && self.phase >= 1.0 && self.camera.is_still()
    }

    /// Plays on; from the end, it plays again from the start.
    pub fn play(&mut self) {
        if !self.is_working() && self.clamp(self.scene.step() + 1u8) == self.scene.step() {
            self.go_to(BigUint::ZERO);
        }
        self.playing = true;
    }

    /// Lets the step shown finish, and gives up any that is being sought.
    pub fn pause(&mut self) {
        (self.playing, self.target) = (false, None);
    }

    /// Pauses, and plays the next step.
    pub fn step_forward(&mut self) {
        self.set_target(self.destination() + 1u8, 0.0);
        self.playing = false;
    }

    /// Pauses, and shows the step before.
    pub fn step_back(&mut self) {
        self.go_to(self.destination().max(1u8.into()) - 1u8);
        self.playing = false;
    }

    /// Shows `step`, or the nearest that exists, as soon as it is reached.
    pub fn go_to(&mut self, step: BigUint) {
        self.rested = 0.0;
        self.set_target(step, f64::INFINITY);
    }

    /// Pauses, and plays `step` from its beginning, even if it is the one that is shown.
    pub fn replay(&mut self, step: BigUint) {
        self.playing = false;
        self.target = Some(Target { step: self.clamp(step), elapsed: 0.0 });
    }

    /// The step at which it will rest: the one that is being sought while it is paused, or else the
    /// one that is shown. Steps are counted from here, so that keys pressed quickly all count.
    pub fn destination(&self) -> BigUint {
        let asked = self.target.as_ref().filter(|_| !self.playing);
        asked.map_or_else(|| self.scene.step(), |target| target.step.clone())
    }

    /// Frames the subject and follows it, or follows the tour. If it does so already, and that leaves
    /// some of the scene out, it changes between that and the whole scene.
    pub fn fit(&mut self) {
        let has_more = self.scene.whole().is_some() || self.scene.script().has_shots();
        self.shows_whole = self.camera.is_following() && !self.shows_whole && has_more;
        self.camera.fit();
    }

    /// Zooms in on the part of the scene that is nearest to a pixel, within `reach` pixels. If there
    /// is none, or it is large enough already, it magnifies twofold about that pixel.
    pub fn zoom_to_part(&mut self, pixel: [f64; 2], reach: f64) {
        let view = self.camera.view();
        let is_closer = |part: &_| fitting_scale(part, view.size) > view.scale;
        match self.scene.part_near(view, pixel, reach).filter(is_closer) {
            Some(part) => self.camera.look_at(&part),
            None => self.camera.zoom(2.0, pixel),
        }
    }

    /// Makes `step` the last one. A tour then neither loops nor stops before it.
    pub fn end_at(&mut self, step: BigUint) {
        self.end = Some(step);
    }

    /// Steps a second, where the scene can keep up.
    pub fn speed(&self) -> f64 {
        self.chosen_speed.unwrap_or(self.own_speed).clamp(MIN_SPEED, MAX_SPEED)
    }

    /// Sets the speed, from 0.01 to 10^100. Past the frame rate it goes in leaps of a power of two.
    pub fn set_speed(&mut self, speed: f64) {
        let leap_bits = self.leap_bits();
        self.chosen_speed = Some(speed).filter(|it| !it.is_nan()).or(self.chosen_speed);
        if self.playing && self.leap_bits() < leap_bits {
            // The leap under way may be what the viewer is tired of waiting for.
            self.target = None;
        }
    }

    /// Turns blends and glides off, for a viewer who asks for less motion, or on again.
    pub fn set_calm(&mut self, calm: bool) {
        self.calm = calm;
    }

    /// The scale as a map gives it, such as "1:1.5" or "1:1,024", if a pixel holds more than one cell.
    #[cfg(feature = "film")]
    pub(crate) fn scale_in_words(&self) -> Option<String> {
        let cells = self.camera.view().scale().recip();
        let cells = if cells < 10.0 { (cells * 10.0).round() / 10.0 } else { cells.round() };
        let has_cells = self.scene.subject().is_some();
        (has_cells && cells > 1.0).then(|| {
            format!("1:{}", if cells < 10.0 { cells.to_string() } else { crate::brief(cells) })
        })
    }

    /// The camera.
    pub fn camera(&self) -> &Camera {
        &self.camera
    }

    /// The camera, to move.
    pub fn camera_mut(&mut self) -> &mut Camera {
        &mut self.camera
    }

    /// The scene.
    pub fn scene(&self) -> &S {
        &self.scene
    }

    /// The scene, to change or replace. Any step that is being sought is given up.
    pub fn scene_mut(&mut self) -> &mut S {
        (self.target, self.shows_whole, self.rested) = (None, false, 0.0);
        &mut self.scene
    }

    fn set_target(&mut self, step: BigUint, elapsed: f64) {
        let step = self.clamp(step);
        self.target = (step != self.scene.step()).then_some(Target { step, elapsed });
    }

    fn clamp(&self, step: BigUint) -> BigUint {
        self.scene.script().clamp(self.end.iter().cloned().fold(step, BigUint::min))
    }

    /// Each move forwards covers 2 to the power of this many steps, so that at most one move is needed
    /// for each frame.
    fn leap_bits(&self) -> i32 {
        let fits = |&bits: &i32| self.speed() <= self.frame_rate * 2f64.powi(bits);
        (0..f64::MAX_EXP).find(fits).unwrap_or_default()
    }

    /// How fast the phase of the step shown goes from 0 to 1.
    fn phase_per_second(&self) -> f64 {
        match self.leap_bits() {
            0 => self.speed() / self.scene.length(),
            bits => self.speed() / 2f64.powi(bits),
        }
    }
}

/// Writes a tour's message along the top, on a strip that hides the cells behind it.
fn write_message(frame: &mut Frame, message: &str) {
    let (width, height) =
        (frame.rect().width, if frame.is_terminal() { 2 } else { frame.scaled(MESSAGE_HEIGHT) });
    for (row, line) in (0..).zip(message.lines()) {
        let strip = Rect::new(Point::new(0, row * height), width, height);
        frame.fill(strip, Ink::NONE);
        frame.text(strip, Align::Centre, line, Hue::Grey.at(0.9));
    }
}

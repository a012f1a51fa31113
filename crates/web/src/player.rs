//! A playback, and the chart of the steps that it has covered.

use num_traits::FromPrimitive;
use show::{BigUint, Playback, Scene, Seek, brief};

use crate::chart::Chart;
use crate::fault::Fault;
use crate::limits::SLICE;
use crate::protocol::{Status, Task, Track};

pub const FRAME_RATE: f64 = 60.0;

#[derive(Debug)]
pub struct Player<S: ?Sized> {
    pub chart: Chart,
    /// While it plays backwards, the steps that are due.
    pub backwards: Option<f64>,
    pub playback: Playback<S>,
}

impl<S: Scene> Player<S> {
    pub fn new(scene: S) -> Self {
        Self {
            chart: Chart::new(&scene),
            backwards: None,
            playback: Playback::new(scene, FRAME_RATE),
        }
    }

    /// Changes the scene, and keeps the camera and the speed.
    pub fn replace(&mut self, scene: S) {
        (self.chart, self.backwards) = (Chart::new(&scene), None);
        *self.playback.scene_mut() = scene;
    }
}

impl<S: Scene + ?Sized> Player<S> {
    pub fn go_to(&mut self, step: BigUint) {
        self.pause();
        self.playback.go_to(step);
    }

    pub fn step_back(&mut self) {
        self.backwards = None;
        self.playback.step_back();
    }

    pub fn pause(&mut self) {
        self.backwards = None;
        self.playback.pause();
    }

    /// Whether it moves on by itself, in either direction.
    pub fn is_playing(&self) -> bool {
        self.playback.is_playing() || self.backwards.is_some()
    }

    /// Lets time pass.
    pub fn advance(&mut self, seconds: f64) {
        self.playback.advance(seconds);
        let Some(due) = self.backwards.filter(|_| !self.playback.is_working()) else { return };
        let (due, step) = (due + seconds * self.playback.speed(), self.playback.scene().step());
        let back = BigUint::from_f64(due).unwrap_or_default().min(&step - self.chart.ends().0);
        self.backwards = (step > *self.chart.ends().0).then_some(due.fract());
        if back > BigUint::ZERO {
            self.playback.go_to(step - back);
        }
    }

    /// The step to come back to later. One that is still being sought counts only if it has been
    /// reached before, since it may otherwise be out of all reach.
    pub fn position(&self) -> BigUint {
        let (destination, (_, last)) = (self.playback.destination(), self.chart.ends());
        if destination <= *last { destination } else { self.playback.scene().step() }
    }
}

impl Player<dyn Scene> {
    pub fn work(&mut self) -> Result<Option<Task>, Fault> {
        if !self.playback.is_working() {
            return Ok(None);
        }
        if let Seek::Underway(done) = self.playback.work(SLICE)? {
            return Ok(Some(Task::new("Running", done)));
        }
        self.chart.record(self.playback.scene());
        Ok(None)
    }

    /// Why a step cannot be shown, if it comes before the first.
    pub fn too_early(&self, step: &BigUint) -> Option<String> {
        let (noun, (first, _)) = (self.playback.scene().status().noun, self.chart.ends());
        (step < first).then(|| format!("this timeline starts at {noun} {}", brief(first)))
    }

    pub fn status(&self, task: Option<Task>, pixel_ratio: f64) -> Status {
        let (scene, camera) = (self.playback.scene(), self.playback.camera());
        let (status, (first, last)) = (scene.status(), self.chart.ends());
        Status {
            noun: status.noun,
            step: brief(scene.step()),
            counts: status.counts,
            news: status.news,
            playing: self.is_playing(),
            speed: self.playback.speed(),
            scale: camera.view().scale() / pixel_ratio,
            following: camera.is_following(),
            can_undo: false,
            can_redo: false,
            selection: None,
            map: None,
            matches: None,
            unknown: String::new(),
            board: None,
            task,
            track: Track {
                first: brief(first),
                last: brief(last),
                length: self.chart.length(),
                logarithmic: self.chart.is_logarithmic(),
                place: self.chart.place(&scene.step()),
                chart: self.chart.lines(),
            },
        }
    }
}

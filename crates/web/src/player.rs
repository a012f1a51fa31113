//! A playback, and the chart of the steps that it has covered.

use show::{BigUint, Playback, Scene, Seek, brief};

use crate::chart::Chart;
use crate::fault::Fault;
use crate::limits::SLICE;
use crate::protocol::{Status, Task, Track};

pub const FRAME_RATE: f64 = 60.0;

#[derive(Debug)]
pub struct Player<S: ?Sized> {
    pub chart: Chart,
    pub playback: Playback<S>,
}

impl<S: Scene> Player<S> {
    pub fn new(scene: S) -> Self {
        Self { chart: Chart::new(&scene), playback: Playback::new(scene, FRAME_RATE) }
    }

    /// Changes the scene, and keeps the camera and the speed.
    pub fn replace(&mut self, scene: S) {
        self.chart = Chart::new(&scene);
        *self.playback.scene_mut() = scene;
    }
}

impl<S: Scene + ?Sized> Player<S> {
    pub fn go_to(&mut self, step: BigUint) {
        self.playback.pause();
        self.playback.go_to(step);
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
            return Ok(Some(Task { label: "Running", done }));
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
            playing: self.playback.is_playing(),
            speed: self.playback.speed(),
            scale: camera.view().scale() / pixel_ratio,
            following: camera.is_following(),
            can_undo: false,
            can_redo: false,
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

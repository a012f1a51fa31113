//! A playback, and the track that it has covered.

use num_traits::FromPrimitive;
use show::{BigUint, Playback, Scene, Seek, approximate, brief};

use crate::chart::Chart;
use crate::tab::Fault;
use crate::{Status, Task, Track};

pub const FRAME_RATE: f64 = 60.0;
/// The work in one slice: about a millisecond.
const SLICE: u64 = 1000;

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

    pub fn go_to(&mut self, step: BigUint) {
        self.playback.pause();
        self.playback.go_to(step);
    }

    /// Why a step cannot be shown, if it comes before the first.
    pub fn too_early(&self, step: &BigUint) -> Option<String> {
        let (noun, (first, _)) = (self.playback.scene().status().noun, self.chart.ends());
        (step < first).then(|| format!("this timeline starts at {noun} {}", brief(first)))
    }

    pub fn scrub(&mut self, place: f64) {
        let (first, last) = self.chart.ends();
        let steps = (approximate(&(last - first)) * place).round();
        let step = first + BigUint::from_f64(steps).unwrap_or_default();
        // A float cannot count all the way to a distant end.
        self.go_to(if place < 1.0 { step.min(last.clone()) } else { last.clone() });
    }

    pub fn status(&self, task: Option<Task>) -> Status {
        let (scene, camera) = (self.playback.scene(), self.playback.camera());
        let (status, (first, last)) = (scene.status(), self.chart.ends());
        Status {
            noun: status.noun,
            step: brief(scene.step()),
            counts: status.counts,
            news: status.news,
            playing: self.playback.is_playing(),
            speed: self.playback.speed(),
            scale: camera.view().scale(),
            following: camera.is_following(),
            task,
            track: Track {
                first: brief(first),
                last: brief(last),
                length: approximate(&(last - first)),
                place: self.chart.place(&scene.step()),
                chart: self.chart.lines(),
            },
        }
    }
}

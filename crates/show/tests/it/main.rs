//! The pure part of the crate. The player and the encoders are tested through the real programs,
//! in `xtask`.

mod camera;
mod frame;
mod playback;

use show::{BigUint, Frame, Playback, Scene, Script, Seek, Status, Subject, View};

/// A scene that draws nothing, and remembers what it was asked.
#[derive(Default)]
struct Probe {
    step: BigUint,
    last: Option<BigUint>,
    /// The budget that a seek needs, and how much of it has been given.
    cost: u64,
    spent: u64,
    phase: f32,
    subject: Option<Subject>,
}

impl Scene for Probe {
    fn script(&self) -> Script {
        let mut script = Script::new(0u8, 2.0);
        script.last.clone_from(&self.last);
        script
    }

    fn step(&self) -> BigUint {
        self.step.clone()
    }

    fn seek(&mut self, step: &BigUint, budget: u64) -> Result<Seek, text::Error> {
        self.spent += budget;
        if self.spent < self.cost {
            return Ok(Seek::Underway(0.0));
        }
        (self.step, self.spent) = (step.clone(), 0);
        Ok(Seek::Arrived)
    }

    fn draw(&mut self, _: &mut Frame, _: &View, phase: f32) {
        self.phase = phase;
    }

    fn status(&self) -> Status {
        Status::new("step")
    }

    fn subject(&self) -> Option<Subject> {
        self.subject.clone()
    }
}

const FRAME_RATE: f64 = 8.0;

/// Plays so many frames of 200×100 pixels, and gives the step and the phase of each.
fn play(playback: &mut Playback<Probe>, frames: usize) -> Vec<String> {
    let mut frame = Frame::new(200, 100);
    let moment = |_| {
        playback.advance(1.0 / FRAME_RATE);
        playback.work(1).unwrap();
        playback.draw(&mut frame);
        format!("{}:{}", playback.scene().step, playback.scene().phase)
    };
    (0..frames).map(moment).collect()
}

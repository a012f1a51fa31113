//! One tab of the app, from commands to pixels.

use std::mem;

use show::{Frame, Palette, Theme};

use crate::lab::Lab;
use crate::puzzle::Puzzle;
use crate::tab::{Fault, Tab};
use crate::{Command, Event, Status, Subject, Task};

/// The most bytes in an input, packed or unpacked.
pub const MAX_INPUT: u32 = 64 << 20;

/// A system, its player and its picture.
///
/// For each frame, call [`advance`](Self::advance), then [`work`](Self::work) for as long as there
/// is time, then [`draw`](Self::draw).
pub struct Session {
    tab: Box<dyn Tab>,
    task: Option<Task>,
    events: Vec<Event>,
    frame: Frame,
    rgba: Vec<u8>,
    palette: Palette,
    calm: bool,
}

impl Session {
    /// A session that is playing its opening example.
    pub fn new(subject: Subject) -> Self {
        let mut events = Vec::new();
        let tab: Box<dyn Tab> = match subject {
            Subject::Life => Box::new(Lab::new(&mut events)),
            Subject::Octopus => Box::new(Puzzle::octopus(&mut events)),
            Subject::Bingo => Box::new(Puzzle::bingo(&mut events)),
        };
        let (frame, palette) = (Frame::new(1, 1), Theme::default().palette());
        Self { tab, task: None, events, frame, rgba: Vec::new(), palette, calm: false }
    }

    /// Reads a file. A bad one is an [`Event::Error`], and changes nothing.
    pub fn open(&mut self, name: &str, bytes: Vec<u8>) {
        let text = text::decode(bytes, MAX_INPUT.into(), crate::encoding::transcode);
        let notes = text.and_then(|text| self.tab.open(name, &text, &mut self.events));
        if self.calm {
            self.tab.player_mut().playback.pause();
        }
        self.events.push(match notes {
            Ok(notes) => Event::Notes { notes: notes.iter().map(|n| n.in_file(name)).collect() },
            Err(error) => Fault::in_file(name, &error).into(),
        });
    }

    /// Carries out a command, or starts to.
    pub fn obey(&mut self, command: Command) {
        if let Err(fault) = self.try_to_obey(command) {
            self.events.push(fault.into());
        }
    }

    /// Lets time pass.
    pub fn advance(&mut self, seconds: f64) {
        self.tab.player_mut().playback.advance(seconds);
    }

    /// Works for a millisecond or so, and says whether there is more to do.
    pub fn work(&mut self) -> bool {
        let tasks = [self.tab.player_mut().work(), self.tab.work(&mut self.events)];
        self.task = None;
        for task in tasks {
            match task {
                Ok(task) => self.task = task.or(self.task.take()),
                Err(fault) => self.events.push(fault.into()),
            }
        }
        self.task.is_some()
    }

    /// This moment, as red, green, blue and alpha for each pixel.
    pub fn draw(&mut self) -> &[u8] {
        let playback = &mut self.tab.player_mut().playback;
        playback.set_calm(self.calm);
        playback.draw(&mut self.frame);
        self.tab.draw_over(&mut self.frame);
        self.rgba.resize(4 * self.frame.pixels().cells().len(), 0);
        self.frame.paint(&self.palette, &mut self.rgba);
        &self.rgba
    }

    /// Whether nothing will change until the next command.
    pub fn is_still(&self) -> bool {
        self.task.is_none() && self.tab.player().playback.is_still()
    }

    /// This moment, in words and numbers.
    pub fn status(&self) -> Status {
        self.tab.player().status(self.task.clone())
    }

    /// What has happened since the last call.
    pub fn events(&mut self) -> Vec<Event> {
        mem::take(&mut self.events)
    }

    fn try_to_obey(&mut self, command: Command) -> Result<(), Fault> {
        let player = self.tab.player_mut();
        let playback = &mut player.playback;
        match command {
            Command::Resize { width, height } => {
                self.frame = Frame::new(width.max(1) as usize, height.max(1) as usize);
            }
            Command::Style { dark, calm } => {
                if calm && !self.calm {
                    playback.pause();
                }
                let theme = if dark { Theme::Dark } else { Theme::Light };
                (self.palette, self.calm) = (theme.palette(), calm);
            }
            Command::Play => playback.play(),
            Command::Pause => playback.pause(),
            Command::Cancel => {
                playback.pause();
                self.tab.cancel(&mut self.events);
            }
            Command::Forward => playback.step_forward(),
            Command::Back => playback.step_back(),
            Command::Speed { speed } => playback.set_speed(speed),
            Command::GoTo { step } => {
                let step = text::count(&step)?;
                self.events
                    .extend(player.too_early(&step).map(|note| Event::Notes { notes: vec![note] }));
                player.go_to(step);
            }
            Command::Scrub { to } => player.scrub(to),
            Command::Pan { by, glide } => {
                playback.camera_mut().pan(by);
                if !glide {
                    playback.camera_mut().settle();
                }
            }
            Command::Zoom { factor, at } => playback.camera_mut().zoom(factor, at),
            Command::Fit => playback.camera_mut().fit(),
            Command::Classic { .. } | Command::Soup { .. } => {
                self.tab.obey(command, &mut self.events)?;
                if !self.calm {
                    self.tab.player_mut().playback.play();
                }
            }
            other => self.tab.obey(other, &mut self.events)?,
        }
        Ok(())
    }
}

//! One tab of the app, from commands to pixels.

use std::mem;

use show::{BigUint, Frame, Theme};
use text::Setting;

use crate::fault::Fault;
use crate::lab::{Lab, rule_name};
use crate::protocol::{Command, Event, SavedState, Snapshot, Status, Subject, Task};
use crate::puzzle::{Bingo, Octopus, PuzzleTab};
use crate::tab::Tab;
use crate::{input, overlay};

/// A system, its player and its picture.
///
/// For each frame, call [`advance`](Self::advance), then [`work`](Self::work) for as long as there
/// is time, then likewise [`work_unasked`](Self::work_unasked), and then [`draw`](Self::draw).
pub struct Session {
    subject: Subject,
    tab: Box<dyn Tab>,
    task: Option<Task>,
    has_unasked_work: bool,
    /// The name and the text of a pattern that was refused for lack of its rule file.
    waiting: Option<(String, String)>,
    events: Vec<Event>,
    frame: Frame,
    rgba: Vec<u8>,
    theme: Theme,
    calm: bool,
}

impl Session {
    /// A session that is playing its opening example.
    pub fn new(subject: Subject) -> Self {
        Self::start(subject, None).expect("the examples are well formed")
    }

    /// A session as it was when the snapshot was taken.
    ///
    /// # Errors
    /// If the snapshot is damaged, or is of another subject.
    pub fn restore(subject: Subject, snapshot: Snapshot) -> Result<Self, String> {
        Self::start(subject, Some(snapshot)).map_err(Fault::into_text)
    }

    /// Reads a file, and tells the outcome in an [`Event::Input`] or an [`Event::Misplaced`].
    pub fn open(&mut self, name: &str, bytes: Vec<u8>) {
        match input::decode(bytes) {
            Ok(text) => self.open_text(name, &text),
            Err(error) => {
                self.tab.refuse(name, "", &mut self.events);
                self.events.push(input::event(name, None, Some(&error)));
            }
        }
    }

    /// Carries out a command, or starts to.
    pub fn handle(&mut self, command: Command) {
        if let Err(fault) = self.try_to_handle(command) {
            self.events.push(fault.into());
        }
    }

    /// Lets time pass.
    pub fn advance(&mut self, seconds: f64) {
        self.tab.player_mut().advance(seconds);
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

    /// Does a slice of the work that nobody waits for, and says whether there is more.
    pub fn work_unasked(&mut self) -> bool {
        self.has_unasked_work = self.tab.work_unasked(&mut self.events);
        self.has_unasked_work
    }

    /// This moment, as red, green, blue and alpha for each pixel.
    pub fn draw(&mut self) -> &[u8] {
        let playback = &mut self.tab.player_mut().playback;
        playback.set_calm(self.calm);
        playback.draw(&mut self.frame);
        self.tab.draw_over(&mut self.frame);
        self.rgba.resize(4 * self.frame.pixels().cells().len(), 0);
        let own = self.tab.player().playback.scene().colours();
        let palette = self.theme.palette_with(if own.is_empty() { &overlay::COLOURS } else { own });
        self.frame.paint(&palette, &mut self.rgba);
        &self.rgba
    }

    /// Whether nothing will change until the next command.
    pub fn is_still(&self) -> bool {
        let player = self.tab.player();
        self.task.is_none()
            && !self.has_unasked_work
            && !player.is_playing()
            && player.playback.is_still()
    }

    /// This moment, in words and numbers.
    pub fn status(&self) -> Status {
        let mut status = self.tab.player().status(self.task.clone(), self.frame.pixel_ratio());
        self.tab.complete(&mut status);
        status
    }

    /// What has happened since the last call.
    pub fn events(&mut self) -> Vec<Event> {
        mem::take(&mut self.events)
    }

    /// Whether there is work that the last snapshot lacks. An untouched example is no work.
    pub fn needs_snapshot(&self) -> bool {
        self.tab.needs_snapshot()
    }

    /// The snapshot that [`Session::restore`] needs, and the document that it belongs to.
    ///
    /// # Errors
    /// If the pattern is over the limit of a file.
    pub fn save(&mut self) -> Result<SavedState, String> {
        self.tab.save().map_err(Fault::into_text)
    }

    fn start(subject: Subject, snapshot: Option<Snapshot>) -> Result<Self, Fault> {
        let (pattern, input) = match (subject, snapshot) {
            (_, None) => (None, None),
            (Subject::Life, Some(Snapshot::Life(pattern))) => (Some(pattern), None),
            (Subject::Octopus | Subject::Bingo, Some(Snapshot::Puzzle { name, text })) => {
                (None, Some((name, text)))
            }
            _ => return Err(Fault::new("it belongs to another tab")),
        };
        let mut events = Vec::new();
        let tab: Box<dyn Tab> = match subject {
            Subject::Life => Box::new(Lab::new(pattern, &mut events)?),
            Subject::Octopus => Box::new(PuzzleTab::<Octopus>::new(&mut events)),
            Subject::Bingo => Box::new(PuzzleTab::<Bingo>::new(&mut events)),
        };
        let (frame, theme) = (Frame::new(1, 1), Theme::default());
        let rgba = Vec::new();
        let mut session = Self {
            subject,
            tab,
            task: None,
            has_unasked_work: false,
            waiting: None,
            events,
            frame,
            rgba,
            theme,
            calm: false,
        };
        if let Some((name, text)) = input {
            session.open_text(&name, &text);
        }
        Ok(session)
    }

    fn open_text(&mut self, name: &str, text: &str) {
        let (is_rule, waiting) = (rule_name(name, text).is_some(), self.waiting.take());
        match self.tab.open(name, text, &mut self.events) {
            Ok(notes) => {
                if let Some((name, text)) = waiting.filter(|_| is_rule) {
                    return self.open_text(&name, &text);
                }
                if self.calm {
                    self.tab.player_mut().playback.pause();
                }
                // A rule is no input: the box keeps the pattern that needs it.
                self.events.extend((!is_rule).then(|| input::event(name, Some(text), None)));
                let notes: Vec<_> = notes.iter().map(|note| note.in_file(name)).collect();
                self.events.extend((!notes.is_empty()).then_some(Event::Notes { notes }));
            }
            Err(mut error) => {
                if let Some(subject) = input::rightful_tab(name, text, self.subject) {
                    return self.events.push(Event::Misplaced { subject });
                }
                if error.setting() == Some(Setting::RuleFiles) {
                    error = error.with_advice(|_| "open that file next");
                    self.waiting = Some((name.into(), text.into()));
                }
                self.tab.refuse(name, text, &mut self.events);
                self.events.push(input::event(name, Some(text), Some(&error)));
            }
        }
    }

    fn try_to_handle(&mut self, command: Command) -> Result<(), Fault> {
        self.tab.before(&command);
        if matches!(
            command,
            Command::Press { .. }
                | Command::Classic { .. }
                | Command::Heart
                | Command::Soup { .. }
                | Command::OpenSoup { .. }
                | Command::Follow { .. }
        ) {
            self.waiting = None;
        }
        let player = self.tab.player_mut();
        if matches!(command, Command::Play | Command::Forward) {
            player.backwards = None;
        }
        let playback = &mut player.playback;
        match command {
            Command::Resize { width, height, ratio } => {
                let frame = Frame::new(width.max(1) as usize, height.max(1) as usize);
                self.frame = frame.with_pixel_ratio(ratio);
            }
            Command::Style { dark, calm } => {
                if calm && playback.is_playing() && !self.calm {
                    playback.pause();
                }
                let theme = if dark { Theme::Dark } else { Theme::Light };
                (self.theme, self.calm) = (theme, calm);
            }
            Command::Play => playback.play(),
            Command::PlayBackwards => {
                let step = playback.destination();
                player.go_to(step);
                player.backwards = Some(0.0);
            }
            Command::Pause => player.pause(),
            Command::Cancel => {
                player.pause();
                self.tab.cancel(&mut self.events);
            }
            Command::Forward => playback.step_forward(),
            Command::Back => player.step_back(),
            Command::Speed { speed } => playback.set_speed(speed),
            Command::GoTo { step } => {
                let step = typed_step(&step)?;
                self.events.extend(player.too_early(&step).map(Event::note));
                player.go_to(step);
            }
            Command::Scrub { to } => player.go_to(player.chart.step_at(to)),
            Command::Pan { by, glide } => {
                playback.camera_mut().pan(by);
                if !glide {
                    playback.camera_mut().settle();
                }
            }
            Command::Zoom { factor, at } => playback.camera_mut().zoom(factor, at),
            Command::ZoomToPart { at, reach } => {
                playback.zoom_to_part(at, reach.unwrap_or(f64::INFINITY));
            }
            Command::Fit => playback.fit(),
            Command::Classic { .. }
            | Command::Heart
            | Command::Soup { .. }
            | Command::OpenSoup { apgcode: None, .. } => {
                self.tab.handle(command, self.theme, &mut self.events)?;
                if !self.calm && self.status().selection.is_none() {
                    self.tab.player_mut().playback.play();
                }
            }
            other => self.tab.handle(other, self.theme, &mut self.events)?,
        }
        Ok(())
    }
}

/// The page shows `5,206`, and a digit that is added to that or removed leaves the comma misplaced.
fn typed_step(text: &str) -> Result<BigUint, text::Error> {
    text::count(&text.replace(',', "")).or_else(|_| text::count(text))
}

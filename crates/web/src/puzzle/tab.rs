//! A puzzle's tab: both answers, and the animation of the input.

use show::{Frame, Scene, Theme};
use text::{Error, Note};

use super::solution::Solution;
use crate::fault::Fault;
use crate::player::Player;
use crate::protocol::{Command, Diagnosis, Event, SavedState, Snapshot, Status, Task};
use crate::tab::Tab;
use crate::{field, preview};

pub struct PuzzleTab<S> {
    solution: S,
    /// The last input, even if it was refused. The example has neither a name nor a text.
    name: String,
    text: String,
    /// How many inputs there have been, each of which is a document.
    inputs: u32,
    needs_snapshot: bool,
}

impl<S: Solution> PuzzleTab<S> {
    pub fn new(events: &mut Vec<Event>) -> Self {
        let (solution, _) = S::read(S::EXAMPLE).expect("the example is well formed");
        let tab = Self {
            solution,
            name: String::new(),
            text: String::new(),
            inputs: 0,
            needs_snapshot: false,
        };
        events.extend([Event::Example { text: S::EXAMPLE.into() }, tab.answers()]);
        tab
    }

    fn answers(&self) -> Event {
        Event::Answers { answers: self.solution.answers() }
    }

    fn keep(&mut self, name: &str, text: &str) {
        if (name, text) != (&self.name, &self.text) {
            (self.name, self.text) = (name.into(), text.into());
            (self.inputs, self.needs_snapshot) = (self.inputs + 1, true);
        }
    }

    /// Brings the step that answers a part into view, and plays it at a speed that can be followed.
    fn show(&mut self, part: usize) {
        let Some(step) = self.solution.highlight(part.wrapping_sub(1)) else { return };
        let playback = &mut self.solution.player_mut().playback;
        playback.set_speed(playback.speed().min(playback.scene().script().speed));
        playback.camera_mut().fit();
        playback.replay(step.into());
    }
}

impl<S: Solution> Tab for PuzzleTab<S> {
    fn player(&self) -> &Player<dyn Scene> {
        self.solution.player()
    }

    fn player_mut(&mut self) -> &mut Player<dyn Scene> {
        self.solution.player_mut()
    }

    /// No text under no name stands for the example, as an empty box on the page does.
    fn open(
        &mut self,
        name: &str,
        text: &str,
        events: &mut Vec<Event>,
    ) -> Result<Vec<Note>, Error> {
        let is_example = name.is_empty() && text.is_empty();
        let (solution, notes) = S::read(if is_example { S::EXAMPLE } else { text })?;
        self.solution = solution;
        self.keep(name, text);
        events.push(self.answers());
        Ok(notes)
    }

    /// The last answers are not this input's, so they are withdrawn.
    fn refuse(&mut self, name: &str, text: &str, events: &mut Vec<Event>) {
        self.solution.cancel();
        self.solution.player_mut().playback.pause();
        self.keep(name, text);
        events.push(Event::Answers { answers: Vec::new() });
    }

    fn handle(&mut self, command: Command, _: Theme, events: &mut Vec<Event>) -> Result<(), Fault> {
        match command {
            Command::Show { part } => self.show(part),
            Command::Explain { part, answer } => {
                let answer = field::number("your answer", &answer, 0..=u64::MAX)?;
                let diagnosis = self.solution.explain(part == 1, answer.into())?;
                events.push(Event::Diagnosis { diagnosis });
            }
            Command::Check { output } => {
                let diagnosis = self.solution.check(&output).unwrap_or_else(|error| Diagnosis {
                    verdict: error.to_string(),
                    line: error.line(),
                    ..Diagnosis::default()
                });
                events.push(Event::Diagnosis { diagnosis });
            }
            Command::Board { board } => self.solution.pin(&board)?,
            _ => {}
        }
        Ok(())
    }

    fn draw_over(&self, frame: &mut Frame) {
        self.solution.draw_over(frame);
    }

    fn complete(&self, status: &mut Status) {
        self.solution.complete(status);
    }

    fn work(&mut self, events: &mut Vec<Event>) -> Result<Option<Task>, Fault> {
        let known = self.solution.answers().len();
        let done = self.solution.work();
        if self.solution.answers().len() > known {
            events.push(self.answers());
        }
        Ok(done.map(|done| Task::new("Solving", done)))
    }

    fn cancel(&mut self, events: &mut Vec<Event>) {
        let known = self.solution.answers().len();
        self.solution.cancel();
        if self.solution.answers().len() > known {
            events.push(self.answers());
        }
    }

    fn needs_snapshot(&self) -> bool {
        self.needs_snapshot
    }

    fn save(&mut self) -> Result<SavedState, Fault> {
        self.needs_snapshot = false;
        let Self { name, text, inputs, .. } = self;
        Ok(SavedState {
            snapshot: Snapshot::Puzzle { name: name.clone(), text: text.clone() },
            preview: preview::of_input(name, if name.is_empty() { S::EXAMPLE } else { text }),
            document: *inputs,
            edits: 0,
            is_untouched: text.is_empty(),
        })
    }
}

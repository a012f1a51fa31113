//! What Life and the puzzles each give a session.

use show::{Frame, Scene};
use text::Note;

use crate::player::Player;
use crate::{Command, Event, Task};

pub trait Tab {
    fn player(&self) -> &Player<dyn Scene>;

    fn player_mut(&mut self) -> &mut Player<dyn Scene>;

    /// Reads an input, and replaces the present one only if it is good.
    fn open(
        &mut self,
        name: &str,
        text: &str,
        events: &mut Vec<Event>,
    ) -> Result<Vec<Note>, text::Error>;

    /// Does a slice of any work besides playing, and tells what is left of it.
    fn work(&mut self, events: &mut Vec<Event>) -> Result<Option<Task>, Fault>;

    /// Gives that work up.
    fn cancel(&mut self, events: &mut Vec<Event>);

    /// Carries out a command that is not for the player.
    fn obey(&mut self, _command: Command, _events: &mut Vec<Event>) -> Result<(), Fault> {
        Ok(())
    }

    /// Draws on top of the scene.
    fn draw_over(&self, _frame: &mut Frame) {}
}

/// Why something could not be done, in the command line's words.
#[derive(Debug)]
pub struct Fault(String);

impl Fault {
    pub fn in_file(name: &str, error: &text::Error) -> Self {
        Self(error.in_file(name))
    }
}

impl<E: std::error::Error> From<E> for Fault {
    fn from(error: E) -> Self {
        Self(error.to_string())
    }
}

impl From<Fault> for Event {
    /// A page has no flags, so the advice to raise a limit with one is left off.
    fn from(Fault(mut text): Fault) -> Self {
        let end = text.find('\n').unwrap_or(text.len());
        if let Some(advice) = text[..end].rfind("; --max-") {
            text.replace_range(advice..end, "");
        }
        Self::Error { text }
    }
}

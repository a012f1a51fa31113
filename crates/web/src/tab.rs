//! What Life and the puzzles each give a session.

use show::{Frame, Scene, Theme};
use text::Note;

use crate::fault::Fault;
use crate::player::Player;
use crate::protocol::{Command, Event, SavedState, Status, Task};

pub trait Tab {
    fn player(&self) -> &Player<dyn Scene>;

    fn player_mut(&mut self) -> &mut Player<dyn Scene>;

    /// Reads an input. If it is bad, nothing changes.
    fn open(
        &mut self,
        name: &str,
        text: &str,
        events: &mut Vec<Event>,
    ) -> Result<Vec<Note>, text::Error>;

    /// Takes note of an input that has been refused, and that no other tab wants.
    fn refuse(&mut self, _name: &str, _text: &str, _events: &mut Vec<Event>) {}

    /// Carries out a command that is not for the player.
    fn handle(
        &mut self,
        command: Command,
        theme: Theme,
        events: &mut Vec<Event>,
    ) -> Result<(), Fault>;

    /// Is told of each command before it is carried out, also of those that are for the player.
    fn before(&mut self, _command: &Command) {}

    /// Does a slice of any work besides playing, and tells what is left of it.
    fn work(&mut self, events: &mut Vec<Event>) -> Result<Option<Task>, Fault>;

    /// Gives that work up.
    fn cancel(&mut self, events: &mut Vec<Event>);

    /// Does a slice of any work that nobody has asked for, and says whether there is more.
    fn work_unasked(&mut self, _events: &mut Vec<Event>) -> bool {
        false
    }

    /// Draws on top of the scene.
    fn draw_over(&self, _frame: &mut Frame) {}

    /// Adds to the player's status what only the tab knows.
    fn complete(&self, _status: &mut Status) {}

    /// Whether a snapshot would differ from the last one.
    fn needs_snapshot(&self) -> bool;

    fn save(&mut self) -> Result<SavedState, Fault>;
}

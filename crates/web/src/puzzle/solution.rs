//! What a puzzle gives its tab.

use show::{Frame, Scene};
use text::{Error, Mistake, Note, grouped};

use crate::player::Player;
use crate::protocol::{Answer, Diagnosis, Status};

/// One input, its animation, and its answers as far as they are known.
pub trait Solution: Sized {
    type Scene: Scene + 'static;

    const EXAMPLE: &str;

    fn read(text: &str) -> Result<(Self, Vec<Note>), Error>;

    fn player(&self) -> &Player<Self::Scene>;

    fn player_mut(&mut self) -> &mut Player<Self::Scene>;

    /// In the order of their parts.
    fn answers(&self) -> Vec<Answer>;

    /// Marks in the scene what answers the part at this index, and returns its step.
    fn highlight(&mut self, index: usize) -> Option<u64>;

    /// If a part is still open, works on it for a millisecond or so, and tells how much is done.
    fn work(&mut self) -> Option<f64> {
        None
    }

    /// Gives up the parts that are still open.
    fn cancel(&mut self) {}

    /// Names the mistakes that give the user's answer to a part.
    fn explain(&self, is_part1: bool, answer: u128) -> Result<Diagnosis, Error>;

    /// Finds the first fault in what the user's solution has printed, and shows it.
    fn check(&mut self, _output: &str) -> Result<Diagnosis, Error> {
        Err(Error::new("this puzzle has no grids to check"))
    }

    /// Keeps the board with this number in view, or none.
    fn pin(&mut self, _board: &str) -> Result<(), Error> {
        Err(Error::new("this puzzle has no boards"))
    }

    /// Draws on top of the scene.
    fn draw_over(&self, _frame: &mut Frame) {}

    /// Adds to the player's status what only the puzzle knows.
    fn complete(&self, _status: &mut Status) {}
}

pub fn answer(value: &str, detail: String, step: Option<u64>) -> Answer {
    Answer { value: value.into(), detail, step: step.map(grouped) }
}

/// A verdict on something wrong, with the cause and the remedy of each mistake, or else what to try `next`.
/// The last `by_chance` mistakes may fit by chance. They are left out if there is a surer one.
pub fn diagnosis<S>(
    verdict: String,
    mistakes: &[Mistake<S>],
    by_chance: usize,
    is_complete: bool,
    next: &'static str,
) -> Diagnosis {
    let sure = &mistakes[..mistakes.len() - by_chance];
    let shown = if sure.is_empty() { mistakes } else { sure };
    let mistakes: Vec<_> = shown.iter().map(|it| [it.cause.clone(), it.remedy.into()]).collect();
    let mut advice = Vec::new();
    if mistakes.is_empty() {
        advice.extend(["None of the usual mistakes gives that.", next]);
    } else if sure.is_empty() {
        advice.extend(["One number can fit by chance.", next]);
    }
    if mistakes.len() > 1 {
        advice.insert(0, "Each of these gives your result, which cannot tell them apart.");
    }
    if !is_complete {
        advice.push("The search was cut short: this input is too large to try everything.");
    }
    Diagnosis { verdict, mistakes, advice, ..Diagnosis::default() }
}

/// A verdict on something right.
pub fn approval(verdict: String) -> Diagnosis {
    Diagnosis { verdict, is_right: true, ..Diagnosis::default() }
}

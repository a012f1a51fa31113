//! What a puzzle gives its tab.

use show::Scene;
use text::{Error, Note, grouped};

use crate::player::Player;
use crate::protocol::Answer;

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
}

pub fn answer(value: &str, detail: String, step: Option<u64>) -> Answer {
    Answer { value: value.into(), detail, step: step.map(grouped) }
}

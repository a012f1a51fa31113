//! The game, told turn by turn.

use std::cmp::Reverse;

use crate::{Game, Win};

/// What happened on one turn.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// Which turn this is.
    pub turn: usize,
    /// The number drawn.
    pub number: u32,
    /// The boards that won on it, in the file's order.
    pub wins: Vec<Win>,
}

/// The iterator of [`Game::steps`]. Its wins, taken in order, are the ranking of the boards.
#[derive(Clone, Debug)]
pub struct Steps<'a> {
    game: &'a Game,
    taken: usize,
    /// The turn and the board of each win to come, with the next one last.
    to_come: Vec<(usize, usize)>,
}

impl<'a> Steps<'a> {
    pub(crate) fn new(game: &'a Game) -> Self {
        let wins = game.boards().filter_map(|board| Some((board.winning_turn()?, board.place())));
        let mut to_come: Vec<_> = wins.collect();
        to_come.sort_unstable_by_key(|&win| Reverse(win));
        Self { game, taken: 0, to_come }
    }
}

impl Iterator for Steps<'_> {
    type Item = Step;

    fn next(&mut self) -> Option<Step> {
        let number = *self.game.draws().get(self.taken)?;
        self.taken += 1;
        let mut wins = Vec::new();
        while let Some((_, board)) = self.to_come.pop_if(|(turn, _)| *turn == self.taken) {
            wins.extend(self.game.board(board).win());
        }
        Some(Step { turn: self.taken, number, wins })
    }
}

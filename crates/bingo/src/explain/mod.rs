//! From a wrong score to the mistakes that give it.
//!
//! [`mistakes`] is the table of what people get wrong, and [`replay`] plays a game as a solution
//! with such a mistake would. Whatever the mistake, a score is usually that of some board at some
//! turn, and [`moments`] finds those. [`testing`] has inputs to run a solution on.

mod mistakes;
mod moments;
mod python_set;
mod replay;
pub mod testing;

use std::cell::Cell;

use show::Work;

use crate::{EXAMPLE, Game, Win};
use mistakes::MISTAKES;
use replay::FaultyGame;

/// A budget for [`explain`] that is spent in ten seconds at most.
pub const EXPLAIN_BUDGET: Work = 10_000_000_000;

/// Which board's score is asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Part {
    /// Part 1: the first to win.
    First,
    /// Part 2: the last to win.
    Last,
}

/// What [`explain`] found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Explanation {
    /// The right score, if any board wins.
    pub expected: Option<u128>,
    /// The mistakes that give the user's score, each by itself. A right score has none.
    pub mistakes: Vec<Mistake>,
    /// How many of those, at the end of the list, only score some board at some turn. They may well be
    /// chance: in a game of 100 boards, about a quarter of all plausible scores have one.
    pub by_chance: usize,
    /// How many more boards have that score at some turn, besides the few among the mistakes.
    pub more_boards: usize,
    /// Whether every mistake was tried, and every board searched.
    pub is_complete: bool,
}

/// A mistake that gives the user's score. Its field `scored` is the board and the turn that the
/// solution scores, unless it plays another game.
pub type Mistake = text::Mistake<Option<(usize, usize)>>;

/// Replays the usual mistakes, and names those that give `answer`. It spends at most `budget`.
///
/// ```
/// let game = bingo::parse(bingo::EXAMPLE)?;
/// let found = bingo::explain(&game, bingo::Part::First, 3288, bingo::EXPLAIN_BUDGET);
/// assert_eq!((found.expected, found.mistakes[0].name), (Some(4512), "marked-sum"));
/// # Ok::<(), bingo::InputError>(())
/// ```
pub fn explain(game: &Game, part: Part, answer: u128, budget: Work) -> Explanation {
    let expected = part.score(game);
    let mut found = Explanation {
        expected,
        mistakes: Vec::new(),
        by_chance: 0,
        more_boards: 0,
        is_complete: true,
    };
    if expected == Some(answer) {
        return found;
    }
    // A quarter is kept for the search of all boards. Each mistake leaves what it does not spend.
    let mut left = budget - budget / 4;
    for (index, entry) in MISTAKES.iter().enumerate() {
        let share = if index + 1 == MISTAKES.len() { left } else { left / 3 };
        let replay = FaultyGame { game, part, budget: Cell::new(share) };
        let replayed = (entry.scores)(&replay);
        left -= share - replay.budget.get();
        found.is_complete &= replayed.is_some();
        if let Some(fit) =
            replayed.into_iter().flatten().flatten().find(|score| score.value == answer)
        {
            let cause =
                format!("{} It scores board {} at turn {}.", entry.cause, fit.board, fit.turn);
            let mistake = text::Mistake::new(entry.name, cause, entry.remedy);
            found.mistakes.push(mistake.scoring(Some((fit.board, fit.turn))));
        }
    }
    if crate::parse(EXAMPLE).is_ok_and(|example| part.score(&example) == Some(answer)) {
        found.mistakes.push(text::Mistake::example_input().scoring(None));
    }
    moments::search(game, answer, left + budget / 4, &mut found);
    found
}

impl Part {
    /// The win that is scored, if any board wins.
    pub fn win(self, game: &Game) -> Option<Win> {
        match self {
            Self::First => game.first(),
            Self::Last => game.last(),
        }
    }

    fn score(self, game: &Game) -> Option<u128> {
        self.win(game).map(Win::score)
    }
}

//! The boards and turns that have a given score, whether or not the board wins then.
//!
//! A board's unmarked sum changes only when it is marked. So between two marks one division gives
//! the number that would have to be drawn, and one look-up says whether it is.

use std::cmp::Ordering;

use show::Work;

use super::{Explanation, Mistake};
use crate::{Board, Game};

/// The most boards that are named.
const MOST_NAMED: usize = 3;

/// What it costs to sort and search one number of a board.
const WORK_PER_NUMBER: Work = 40;

/// Adds the boards that have the score `answer`, and that no mistake has named. Wins come first.
pub fn search(game: &Game, answer: u128, budget: Work, found: &mut Explanation) {
    let mut draws: Vec<(u32, usize)> = game.draws().iter().copied().zip(1..).collect();
    draws.sort_unstable();
    let affordable = budget / (WORK_PER_NUMBER * game.board(1).cells().len() as Work);
    found.is_complete &= affordable >= game.boards().len() as Work;

    let mut best = Vec::new();
    for (board, _) in game.boards().zip(0..affordable) {
        let is_named =
            |turn| found.mistakes.iter().any(|it| it.scored == Some((board.place(), turn)));
        let turns = turns_with(board, answer, &draws).filter(|&turn| !is_named(turn));
        if let Some(moment) =
            turns.map(|turn| (board.winning_turn() != Some(turn), board.place(), turn)).min()
        {
            best.insert(best.partition_point(|other| *other < moment), moment);
            found.more_boards += best.drain(best.len().min(MOST_NAMED)..).count();
        }
    }
    found.by_chance = best.len();
    found.mistakes.extend(best.into_iter().map(|(_, board, turn)| mistake(game, board, turn)));
}

/// The first turn with that score, from each of the board's marks to the next. `draws` has every
/// number with its turn, in ascending order.
fn turns_with(board: Board, answer: u128, draws: &[(u32, usize)]) -> impl Iterator<Item = usize> {
    let end = draws.len() + 1;
    let mut marks = board.map(|number, turn| (turn.unwrap_or(end), number)).cells().to_vec();
    marks.push((end, 0));
    marks.sort_unstable();
    let (mut from, mut unmarked) = (1, u128::from(board.unmarked(0)));
    marks.into_iter().filter_map(move |(until, number)| {
        let (turns, sum) = (from..until, unmarked);
        (from, unmarked) = (until, unmarked - u128::from(number));
        let turn = match answer.checked_div(sum) {
            None if answer == 0 => turns.start,
            Some(needed) if needed * sum == answer => {
                let needed = u32::try_from(needed).ok()?;
                let index = draws.partition_point(|&draw| draw < (needed, turns.start));
                draws.get(index).filter(|&&(number, _)| number == needed)?.1
            }
            _ => return None,
        };
        turns.contains(&turn).then_some(turn)
    })
}

fn mistake(game: &Game, board: usize, turn: usize) -> Mistake {
    let win = game.board(board).winning_turn();
    let (name, state, remedy) = match win.map_or(Ordering::Less, |win| turn.cmp(&win)) {
        Ordering::Less => (
            "before-win",
            "before it has won",
            "check your test for a win: it must need a whole row or column of one board.",
        ),
        Ordering::Equal => (
            "other-winner",
            "when it wins",
            "check how you choose among the winners, and that you read every board.",
        ),
        Ordering::Greater => (
            "after-win",
            "after it has won",
            "check that you test every row and column, and score a board as soon as it wins.",
        ),
    };
    let (sum, number) = (game.board(board).unmarked(turn), game.draws()[turn - 1]);
    let cause = format!("Scoring board {board} at turn {turn}, {state}, gives {sum} × {number}.");
    text::Mistake::new(name, cause, remedy).scoring(Some((board, turn)))
}

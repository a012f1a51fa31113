//! The game as a solution with a mistake plays it.
//!
//! A board is represented by the turns on which its numbers are marked, and it wins at the least
//! of its lines' greatest turns. A mistake changes the marks, the lines, the choice of the winner
//! or the arithmetic. Whatever runs out of budget returns `None`.

use std::cell::Cell;

use grid::{Grid, Point};
use rustc_hash::FxHashSet;
use show::Work;

use super::{Part, python_set};
use crate::{Board, Game, Win};

/// The turn of a mark or a win that never comes.
pub const NEVER: usize = usize::MAX;

/// What it costs to work out a board's marks and lines: for each number, and for the board.
const WORK_PER_NUMBER: Work = 8;
const WORK_PER_BOARD: Work = 100;
/// What it costs to pass a board in a list.
const WORK_PER_VISIT: Work = 15;

/// The turn on which each number of a board is marked.
pub type Marks = Grid<usize>;

/// What a solution prints, and the board and the turn that it comes from.
#[derive(Clone, Copy, Debug)]
pub struct Score {
    pub board: usize,
    pub turn: usize,
    pub value: u128,
}

/// What solutions with one mistake print: a score, or none, for each way in which people make it.
pub type Scores = Vec<Option<Score>>;

/// Which boards a solution passes over in a turn, once it has removed a winner from its list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Skip {
    Next,
    Rest,
}

pub struct FaultyGame<'a> {
    pub game: &'a Game,
    pub part: Part,
    pub budget: Cell<Work>,
}

impl FaultyGame<'_> {
    /// The score if each board wins on the turn that `win` gives it.
    pub fn winning(&self, win: &dyn Fn(Board) -> usize) -> Option<Scores> {
        self.spend_on_boards(self.game.boards().len())?;
        let wins = self.game.boards().map(|board| (win(board).max(1), board.place()));
        let wins = wins.filter(|&(turn, _)| turn != NEVER);
        let chosen = if self.part == Part::First { wins.min() } else { wins.max() };
        Some(vec![chosen.map(|(turn, board)| self.score(board, turn))])
    }

    /// The scores that `values` makes of the right board at the right turn.
    pub fn scoring(&self, values: &dyn Fn(Board, usize) -> Vec<Option<u128>>) -> Option<Scores> {
        self.spend(self.game.boards().len() as Work)?;
        let Some(Win { board, turn, .. }) = self.part.win(self.game) else {
            return Some(Vec::new());
        };
        let values = values(self.game.board(board), turn).into_iter();
        Some(values.map(|value| value.map(|value| Score { board, turn, value })).collect())
    }

    /// The scores of a mistake that only part 2 can have.
    pub fn in_part2(&self, scores: impl FnOnce() -> Option<Scores>) -> Option<Scores> {
        if self.part == Part::Last { scores() } else { Some(Vec::new()) }
    }

    /// The right score of a board at any turn.
    pub fn score(&self, board: usize, turn: usize) -> Score {
        let unmarked = self.game.board(board).unmarked(turn);
        Score { board, turn, value: u128::from(unmarked) * self.draw(turn) }
    }

    pub fn draw(&self, turn: usize) -> u128 {
        self.game.draws()[turn - 1].into()
    }

    /// The scores if a board wins on each of the turns that `wins` gives it: that of the last win,
    /// and that of the win which makes them as many as the boards.
    pub fn winning_again(&self, wins: &dyn Fn(Board) -> Vec<usize>) -> Option<Scores> {
        let boards = self.game.boards().len();
        self.spend_on_boards(2 * boards)?;
        let (mut earliest, mut last) = (Vec::new(), None);
        for board in self.game.boards() {
            for turn in wins(board).into_iter().filter(|&turn| turn != NEVER) {
                self.spend(10)?;
                last = last.max(Some((turn, board.place())));
                earliest.push((turn, board.place()));
                if earliest.len() == 2 * boards {
                    earliest.select_nth_unstable(boards);
                    earliest.truncate(boards);
                }
            }
        }
        let counted =
            (earliest.len() >= boards).then(|| *earliest.select_nth_unstable(boards - 1).1);
        Some([last, counted].map(|win| win.map(|(turn, board)| self.score(board, turn))).into())
    }

    /// The last score if winners are removed from the list that is being walked. A board that is
    /// passed over is not tested in that turn, and if `misses_mark`, it is not marked either.
    pub fn removing(&self, skip: Skip, misses_mark: bool) -> Option<Scores> {
        self.spend_on_boards(self.game.boards().len() / 2)?;
        let mut playing: Vec<_> = self.game.boards().map(BoardInPlay::new).collect();
        let (mut turn, mut last) = (0, None);
        while let Some(next) = playing.iter().map(|player| player.win.max(turn + 1)).min()
            && next <= self.game.draws().len()
        {
            turn = next;
            self.spend(WORK_PER_VISIT * playing.len() as Work)?;
            let again = if misses_mark { Some(self.next_draw(turn)?) } else { None };
            let (mut is_skipping, mut missed) = (false, 0);
            let winners = playing.extract_if(.., |player| {
                let is_winner = !is_skipping && player.win <= turn;
                if is_skipping && let Some(again) = again {
                    player.put_off_mark(turn, again);
                    missed += 1;
                }
                is_skipping = is_winner || is_skipping && skip == Skip::Rest;
                is_winner
            });
            last = winners.last().map(|winner| (winner, turn)).or(last);
            self.spend_on_boards(missed / 2)?;
        }
        let score = last.map(|(BoardInPlay { board, marks: own, .. }, turn)| {
            self.score_of_marks(board, &own.unwrap_or_else(|| marks(board)), turn)
        });
        Some(vec![score])
    }

    /// The score if a number that is not on a board marks the `corner` of its cells.
    pub fn marking_corner(&self, corner: fn(&mut [usize]) -> Option<&mut usize>) -> Option<Scores> {
        self.spend_on_boards(2 * self.game.boards().len())?;
        self.spend(WORK_PER_VISIT * self.game.draws().len() as Work)?;
        // Among one more different numbers than a board holds, there is one that it lacks.
        let mut seen = FxHashSet::default();
        let new_draws = (1..).zip(self.game.draws()).filter(|&(_, draw)| seen.insert(draw));
        let turns: Vec<usize> =
            new_draws.map(|(turn, _)| turn).take(self.game.board(1).cells().len() + 1).collect();
        let faulty = |board: Board| {
            let mut marks = marks(board);
            let own = once_each(marks.cells().iter().copied());
            let stray = turns.iter().find(|turn| own.binary_search(turn).is_err());
            if let Some((mark, &stray)) = corner(marks.cells_mut()).zip(stray) {
                *mark = stray.min(*mark);
            }
            marks
        };
        let winner = self.winning(&|board| first_line(&faulty(board)))?[0];
        Some(vec![winner.map(|Score { board, turn, .. }| {
            let board = self.game.board(board);
            self.score_of_marks(board, &faulty(board), turn)
        })])
    }

    /// The score if each row is a set in Python, and the columns are those sets transposed.
    pub fn with_rows_as_sets(&self) -> Option<Scores> {
        self.spend_on_boards(3 * self.game.boards().len())?;
        self.winning(&|board| {
            let (numbers, marks) = (board.numbers(), marks(board));
            let orders: Vec<_> = numbers.rows().map(python_set::order).collect();
            let width = orders.iter().map(Vec::len).min().unwrap_or(0);
            let column = |x: usize| latest(marks.rows().zip(&orders).map(|(row, it)| row[it[x]]));
            earliest(rows(&marks).chain((0..width).map(column)))
        })
    }

    fn score_of_marks(&self, board: Board, marks: &Marks, turn: usize) -> Score {
        let numbers = board.cells().iter().zip(marks.cells());
        let unmarked = numbers.filter(|&(_, &mark)| mark > turn);
        let sum: u128 = unmarked.map(|(&number, _)| u128::from(number)).sum();
        Score { board: board.place(), turn, value: sum * self.draw(turn) }
    }

    /// The next turn that draws the same number as `turn`.
    fn next_draw(&self, turn: usize) -> Option<usize> {
        let (past, to_come) = self.game.draws().split_at(turn);
        self.spend(to_come.len() as Work)?;
        let index = to_come.iter().position(|draw| Some(draw) == past.last());
        Some(index.map_or(NEVER, |index| turn + 1 + index))
    }

    fn spend_on_boards(&self, boards: usize) -> Option<()> {
        let numbers = self.game.board(1).cells().len() as Work;
        self.spend(boards as Work * (WORK_PER_BOARD + WORK_PER_NUMBER * numbers))
    }

    fn spend(&self, work: Work) -> Option<()> {
        self.budget.get().checked_sub(work).map(|left| self.budget.set(left))
    }
}

/// A board that is still in the game.
struct BoardInPlay<'a> {
    board: Board<'a>,
    win: usize,
    /// Its marks, once they may differ from the right ones.
    marks: Option<Marks>,
}

impl<'a> BoardInPlay<'a> {
    fn new(board: Board<'a>) -> Self {
        Self { board, win: board.winning_turn().unwrap_or(NEVER), marks: None }
    }

    fn put_off_mark(&mut self, turn: usize, until: usize) {
        let marks = self.marks.get_or_insert_with(|| marks(self.board));
        if marks.cells().contains(&turn) {
            *marks = marks.map(|&mark| if mark == turn { until } else { mark });
            self.win = first_line(marks);
        }
    }
}

pub fn marks(board: Board) -> Marks {
    marks_by(board, |_, turn| turn)
}

/// The marks if each number is marked on the turn that `change` makes of it and its right turn.
pub fn marks_by(board: Board, change: impl Fn(u32, usize) -> usize) -> Marks {
    board.map(|number, turn| change(number, turn.unwrap_or(NEVER)))
}

/// The turn on which each row is full.
pub fn rows(marks: &Marks) -> impl Iterator<Item = usize> {
    marks.rows().map(|row| latest(row.iter().copied()))
}

/// The turn on which each column is full.
pub fn columns(marks: &Marks) -> impl Iterator<Item = usize> {
    (0..marks.width()).map(|x| latest(marks.rows().map(|row| row[x])))
}

/// The turns on which the falling and the rising diagonal are full. Only a square board has them.
pub fn diagonals(marks: &Marks) -> [usize; 2] {
    let side = marks.width() as i64;
    if marks.width() != marks.height() {
        return [NEVER; 2];
    }
    let turns = |x: fn(i64, i64) -> i64| (0..side).map(move |y| marks[Point::new(x(y, side), y)]);
    [latest(turns(|y, _| y)), latest(turns(|y, side| side - 1 - y))]
}

/// The turn on which the first row or column is full.
pub fn first_line(marks: &Marks) -> usize {
    earliest(rows(marks).chain(columns(marks)))
}

pub fn earliest(turns: impl Iterator<Item = usize>) -> usize {
    turns.min().unwrap_or(NEVER)
}

/// The turns in order, without repeats.
pub fn once_each(turns: impl Iterator<Item = usize>) -> Vec<usize> {
    let mut turns: Vec<_> = turns.collect();
    turns.sort_unstable();
    turns.dedup();
    turns
}

fn latest(turns: impl Iterator<Item = usize>) -> usize {
    turns.max().unwrap_or(NEVER)
}

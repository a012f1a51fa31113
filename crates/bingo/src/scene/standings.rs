//! Which boards matter on a turn.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use grid::Grid;

use show::Work;

use crate::turns::NEVER;
use crate::{Game, Win};

/// The most boards that can be shown at once.
const MOST_SHOWN: usize = 1000;
/// What it costs to rank one board.
const WORK_PER_BOARD: Work = 20;

/// How a game stands after a turn.
#[derive(Clone, Debug)]
pub struct Standings {
    pub turn: usize,
    /// How many boards have won.
    pub won: usize,
    pub has_new_win: bool,
    /// The boards to show, the most important first.
    pub ranking: Vec<usize>,
}

/// Why a board is worth showing, the best reason first.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Priority {
    /// It won just now, and answers the puzzle.
    Decides,
    WonLately(Reverse<usize>),
    /// Of boards that are equally near, the one that will get there first is the one to watch.
    Near {
        missing: usize,
        wins_on: usize,
    },
    WonEarlier(Reverse<usize>),
}

/// For each board, the turns on which its best line comes to lack no mark, one, two and so on. So a
/// ranking need not look at the boards' numbers.
#[derive(Clone, Debug)]
pub struct Countdowns(Grid<u32>);

impl Countdowns {
    pub fn new(game: &Game) -> Self {
        let size = game.board(1).numbers();
        let (rows, columns) = (size.height(), size.width());
        let mut countdowns = Grid::filled(rows.min(columns), game.boards().len(), NEVER);
        let (mut marks, mut line) = (Vec::new(), Vec::new());
        for (board, countdown) in
            game.boards().zip(countdowns.cells_mut().chunks_mut(rows.min(columns)))
        {
            marks.clear();
            marks.extend(board.turns());
            let across = (0..rows).map(|y| (y * columns, 1, columns));
            for (first, step, length) in across.chain((0..columns).map(|x| (x, columns, rows))) {
                line.clear();
                line.extend((0..length).map(|at| marks[first + at * step]));
                line.sort_unstable();
                for (earliest, &turn) in countdown.iter_mut().zip(line.iter().rev()) {
                    *earliest = turn.min(*earliest);
                }
            }
        }
        Self(countdowns)
    }

    /// How many marks the best line of the board at this place still lacks after `turn`.
    pub fn missing(&self, board: usize, turn: usize) -> usize {
        let countdown = &self.0.cells()[(board - 1) * self.0.width()..][..self.0.width()];
        countdown.iter().filter(|&&reached| reached as usize > turn).count()
    }
}

/// Ranks the boards by their [`Priority`], a budget at a time.
#[derive(Clone, Debug)]
pub struct Ranker {
    standings: Standings,
    seen: usize,
    best: BinaryHeap<(Priority, usize)>,
}

impl Ranker {
    pub fn new(turn: usize) -> Self {
        let standings = Standings { turn, won: 0, has_new_win: false, ranking: Vec::new() };
        Self { standings, seen: 0, best: BinaryHeap::new() }
    }

    pub fn turn(&self) -> usize {
        self.standings.turn
    }

    pub fn done(&self, game: &Game) -> f64 {
        self.seen as f64 / game.boards().len() as f64
    }

    /// Looks at more boards. If the budget runs out, it returns itself as the error, to be run again.
    pub fn run(
        mut self,
        game: &Game,
        countdowns: &Countdowns,
        answers: Option<[Win; 2]>,
        budget: Work,
    ) -> Result<Standings, Self> {
        let turn = self.turn();
        let mut boards = (budget / WORK_PER_BOARD).max(1);
        while self.seen < game.boards().len() {
            if boards == 0 {
                return Err(self);
            }
            (self.seen, boards) = (self.seen + 1, boards - 1);
            let board = game.board(self.seen);
            let wins_on = board.winning_turn().unwrap_or(usize::MAX);
            let is_answer = answers.iter().flatten().any(|win| win.board == board.place());
            self.standings.won += usize::from(wins_on <= turn);
            self.standings.has_new_win |= wins_on == turn;
            let claim = match turn.checked_sub(wins_on) {
                None => Priority::Near { missing: countdowns.missing(self.seen, turn), wins_on },
                Some(0) if is_answer => Priority::Decides,
                Some(0 | 1) => Priority::WonLately(Reverse(wins_on)),
                Some(_) => Priority::WonEarlier(Reverse(wins_on)),
            };
            if self.best.len() < MOST_SHOWN {
                self.best.push((claim, self.seen));
            } else if let Some(mut worst) = self.best.peek_mut().filter(|worst| claim < worst.0) {
                *worst = (claim, self.seen);
            }
        }
        let ranking = self.best.into_sorted_vec().into_iter().map(|(_, board)| board).collect();
        Ok(Standings { ranking, ..self.standings })
    }
}

/// How many marks each row, and each column, still lacks after `turn`.
pub fn gaps(marks: &Grid<Option<usize>>, turn: usize) -> [Vec<usize>; 2] {
    let (mut rows, mut columns) = (vec![0; marks.height()], vec![0; marks.width()]);
    for (row, marks) in rows.iter_mut().zip(marks.rows()) {
        for (column, mark) in columns.iter_mut().zip(marks) {
            let gap = usize::from(mark.is_none_or(|mark| mark > turn));
            *row += gap;
            *column += gap;
        }
    }
    [rows, columns]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn new_winners_come_first_then_the_nearest_then_old_winners() {
        let game =
            crate::parse("1,2,3,4,5\n\n1 2\n8 9\n\n6 7\n8 9\n\n3 9\n4 8\n\n3 5\n8 9").unwrap();
        let ranking = |turn| {
            let mut ranker = Ranker::new(turn);
            for _ in 0..4 {
                match ranker.run(&game, &Countdowns::new(&game), None, 0) {
                    Ok(standings) => return (standings.won, standings.ranking),
                    Err(paused) => ranker = paused,
                }
            }
            panic!("each call looks at a board");
        };
        assert_eq!(ranking(1), (0, vec![1, 3, 4, 2]));
        assert_eq!(ranking(4), (2, vec![3, 4, 2, 1]));
        assert_eq!(ranking(5), (3, vec![4, 3, 2, 1]));
    }

    #[test]
    fn a_countdown_tells_what_the_best_line_lacks() {
        for size in [(1, 4), (5, 5), (3, 7), (7, 3)] {
            let game =
                crate::parse(&crate::generate(5, size, 1).unwrap().collect::<String>()).unwrap();
            let countdowns = Countdowns::new(&game);
            for (board, turn) in
                game.boards().flat_map(|board| (0..100).map(move |turn| (board, turn)))
            {
                let least = gaps(&board.marks(), turn).into_iter().flatten().min();
                assert_eq!(Some(countdowns.missing(board.place(), turn)), least);
            }
        }
    }

    #[test]
    fn a_thousand_boards_can_be_on_view() {
        for boards in [1000, 1001] {
            let game = crate::parse(&format!("1{}", "\n\n2".repeat(boards))).unwrap();
            let standings =
                Ranker::new(0).run(&game, &Countdowns::new(&game), None, u64::MAX).unwrap();
            assert!(standings.ranking.into_iter().eq(1..=1000));
        }
    }
}

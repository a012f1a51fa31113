//! The draws, the boards, and who wins when.
//!
//! Each board's winning turn is worked out once, by [`Turns`]. The first and last winners are then a
//! minimum and a maximum, and a score is summed only for a board that is asked about.

use fearless_simd::Level;
use grid::Grid;
use text::{Error, Note, grouped};

use crate::turns::{NEVER, Turns};
use crate::{Steps, Summary};

/// The most draws that a game may have.
pub const MAX_DRAWS: usize = 10_000_000;

/// At least one draw, and at least one board. All boards are of one size.
#[derive(Clone, Debug)]
pub struct Game {
    draws: Vec<u32>,
    /// Board after board, row by row.
    numbers: Vec<u32>,
    rows: usize,
    columns: usize,
    turns: Turns,
    /// The turn on which each board wins.
    wins: Vec<u32>,
    notes: Vec<Note>,
}

/// One board of a [`Game`].
#[derive(Clone, Copy, Debug)]
pub struct Board<'a> {
    game: &'a Game,
    index: usize,
}

/// How a board won.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Win {
    /// The board's place in the file.
    pub board: usize,
    /// The turn that filled a line.
    pub turn: usize,
    /// The number drawn on that turn.
    pub number: u32,
    /// The sum of the numbers that were then unmarked.
    pub unmarked: u64,
}

impl Game {
    /// A game of these draws and boards. Each board is a [`Grid`], or an array of rows.
    ///
    /// ```
    /// let game = bingo::Game::new([7, 4, 9], [[[4, 5], [7, 9]], [[1, 2], [9, 7]]])?;
    /// assert_eq!((bingo::part1(&game), bingo::part2(&game)), (Some(14 * 4), Some(3 * 9)));
    /// # Ok::<(), bingo::InputError>(())
    /// ```
    ///
    /// # Errors
    /// If there is no draw, no board or no number on a board, if the boards differ in size, or if
    /// there are over [`MAX_DRAWS`] draws.
    pub fn new(
        draws: impl IntoIterator<Item = u32>,
        boards: impl IntoIterator<Item: Into<Grid<u32>>>,
    ) -> Result<Self, Error> {
        let draws: Vec<u32> = draws.into_iter().take(MAX_DRAWS + 1).collect();
        check_draws(&draws)?;
        let (mut numbers, mut size) = (Vec::new(), None);
        for (place, board) in (1u64..).zip(boards) {
            let board: Grid<u32> = board.into();
            let own = (board.height(), board.width());
            if own != *size.get_or_insert(own) {
                return Err(Error::new(format!("board {place} differs in size from board 1")));
            }
            numbers.extend(board.cells());
        }
        let size = size.filter(|_| !draws.is_empty() && !numbers.is_empty());
        let empty = || Error::new("a game has at least one draw, and a board with a number on it");
        Ok(Self::unchecked(draws, numbers, size.ok_or_else(empty)?, Vec::new()))
    }

    pub(crate) fn unchecked(
        draws: Vec<u32>,
        numbers: Vec<u32>,
        (rows, columns): (usize, usize),
        notes: Vec<Note>,
    ) -> Self {
        let turns = Turns::new(&draws);
        let wins = turns.wins(Level::new(), &numbers, (rows, columns));
        Self { draws, numbers, rows, columns, turns, wins, notes }
    }

    /// The numbers in the order that they are drawn.
    pub fn draws(&self) -> &[u32] {
        &self.draws
    }

    /// The boards, in the file's order.
    pub fn boards(&self) -> impl ExactSizeIterator<Item = Board<'_>> + DoubleEndedIterator {
        (0..self.wins.len()).map(|index| Board { game: self, index })
    }

    /// The board at this place in the file.
    ///
    /// # Panics
    /// If there is none.
    pub fn board(&self, board: usize) -> Board<'_> {
        assert!((1..=self.wins.len()).contains(&board), "there is no board {board}");
        Board { game: self, index: board - 1 }
    }

    /// What the reader noticed, passed over or had to decide.
    pub fn notes(&self) -> &[Note] {
        &self.notes
    }

    /// The first win. Of boards that win on the same turn, the earlier in the file ranks first.
    pub fn first(&self) -> Option<Win> {
        let turn = self.wins.iter().min()?;
        self.board(1 + self.wins.iter().position(|win| win == turn)?).win()
    }

    /// The last win.
    pub fn last(&self) -> Option<Win> {
        let turn = self.wins.iter().map(|&win| if win == NEVER { 0 } else { win }).max()?;
        self.board(1 + self.wins.iter().rposition(|&win| win == turn)?).win()
    }

    /// The first and the last win, with their ties.
    pub fn summary(&self) -> Summary {
        let mut summary = Summary { notes: self.notes.clone(), ..Summary::default() };
        summary.add(&self.draws, &self.turns, &self.numbers, &self.wins);
        summary
    }

    /// The other boards that win on the same turn as `win`.
    pub fn tied_with(&self, win: Win) -> impl Iterator<Item = usize> {
        let tied = self.boards().filter(move |board| board.winning_turn() == Some(win.turn));
        tied.map(Board::place).filter(move |&board| board != win.board)
    }

    /// Every turn, with its draw and the boards that win on it.
    pub fn steps(&self) -> Steps<'_> {
        Steps::new(self)
    }
}

impl<'a> Board<'a> {
    /// Its place in the file.
    pub fn place(self) -> usize {
        self.index + 1
    }

    /// Its numbers.
    pub fn numbers(self) -> Grid<u32> {
        Grid::new(self.game.columns, self.game.rows, self.cells().to_vec())
    }

    /// The turn on which each of its numbers is marked, if that is ever drawn.
    pub fn marks(self) -> Grid<Option<usize>> {
        self.map(|_, turn| turn)
    }

    /// The sum of its numbers that are unmarked after this turn. Turn 0 is before the first draw.
    pub fn unmarked(self, turn: usize) -> u64 {
        self.game.turns.unmarked(self.cells(), turn.min(self.game.draws.len()))
    }

    /// The turn on which it wins, if it does.
    pub fn winning_turn(self) -> Option<usize> {
        unless_never(self.game.wins[self.index])
    }

    /// How it wins, if it does.
    pub fn win(self) -> Option<Win> {
        let turn = self.winning_turn()?;
        let unmarked = self.unmarked(turn);
        Some(Win { board: self.place(), turn, number: self.game.draws[turn - 1], unmarked })
    }

    /// A grid made from each number and the turn that draws it.
    pub(crate) fn map<T>(self, cell: impl Fn(u32, Option<usize>) -> T) -> Grid<T> {
        let cells = self.cells().iter().map(|&n| cell(n, unless_never(self.game.turns.of(n))));
        Grid::new(self.game.columns, self.game.rows, cells.collect())
    }

    /// The turn that draws each of its numbers, or [`NEVER`].
    pub(crate) fn turns(self) -> impl Iterator<Item = u32> {
        self.cells().iter().map(|&number| self.game.turns.of(number))
    }

    pub(crate) fn cells(self) -> &'a [u32] {
        let size = self.game.rows * self.game.columns;
        &self.game.numbers[self.index * size..][..size]
    }
}

impl Win {
    /// The sum of the unmarked numbers times the number just drawn.
    pub fn score(self) -> u128 {
        u128::from(self.unmarked) * u128::from(self.number)
    }
}

pub(crate) fn check_draws(draws: &[u32]) -> Result<(), Error> {
    if draws.len() > MAX_DRAWS {
        let limit = grouped(MAX_DRAWS);
        return Err(Error::limit(format!("the game is over the limit of {limit} draws")));
    }
    Ok(())
}

fn unless_never(turn: u32) -> Option<usize> {
    (turn != NEVER).then_some(turn as usize)
}

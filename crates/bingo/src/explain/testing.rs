//! Games that expose a bug in another solution, and the steps by which one is made smaller.
//!
//! All have the form of a real input, on which a solution may rely: see [`has_real_form`]. The games
//! that are tried first also have its size, of 100 boards and 100 draws.

use std::cell::Cell;
use std::ops::Range;

use grid::Grid;
use show::Work;
use text::Mistake;

use super::Part;
use super::mistakes::{KnownMistake, MISTAKES};
use super::replay::{FaultyGame, Scores, columns, marks, rows};
use crate::{Board, Game};

/// The side of the puzzle's boards, how many it has, and how many numbers.
const SIDE: usize = 5;
const BOARDS: u64 = 100;
const NUMBERS: u32 = 100;

/// How many random games are searched for those that reach a corner case.
const SEEDS: u64 = 200;

/// Games to test a solution of this part on: the corner cases, and a win by each row and column.
/// If a known mistake changes the answer in none of those, a game in which it does is added.
pub fn games(part: Part) -> Vec<Game> {
    let random = |seed| {
        let text: String =
            crate::generate(BOARDS, (SIDE as u64, SIDE as u64), seed).ok()?.collect();
        crate::parse(&text).ok().filter(|game| has_real_form(game, part))
    };
    let pool: Vec<Game> = (0..SEEDS).filter_map(random).collect();
    let mut games = Vec::new();
    for (index, change) in CORNER_CASES.iter().enumerate() {
        // Each starts from another game, which adds to the variety.
        let mut changed =
            pool.iter().skip(5 * index).filter_map(|it| change(winner(it, part)?, it));
        games.extend(changed.find(|game| has_real_form(game, part)));
    }
    for line in 0..2 * SIDE {
        let wins_by_line =
            |game: &&Game| winner(game, part).is_some_and(|it| full_lines(it) == [line]);
        games.extend(pool.iter().find(wins_by_line).cloned());
    }
    for mistake in MISTAKES {
        for way in 0..games.first().map_or(0, |game| replay(mistake, game, part).len()) {
            let exposes = |game: &&Game| {
                replay(mistake, game, part)[way].map(|score| score.value) != part.score(game)
            };
            if !games.iter().any(|game| exposes(&game)) {
                games.extend(pool.iter().find(exposes).cloned());
            }
        }
    }
    games
}

/// Makes a corner case from the winner of a game, and that game.
type Change = fn(Board, &Game) -> Option<Game>;

const CORNER_CASES: [Change; 10] = [
    // For part 2: the second board wins last, and the first wins on a number of that one's line.
    |winner, game| {
        let line = winning_line(winner);
        let marks_winner =
            |board: &Board| board.win().is_some_and(|win| line[..SIDE - 1].contains(&win.number));
        let game = moved(game, game.boards().find(marks_winner)?, 1)?;
        moved(&game, game.board(game.last()?.board), 2)
    },
    // 0 is in the winning line, unmarked on the winner, the first draw, and the winning one.
    |winner, game| swapped_with_zero(game, *winning_line(winner).first()?),
    |winner, game| {
        swapped_with_zero(game, *game.draws().iter().rfind(|it| winner.cells().contains(it))?)
    },
    |_, game| swapped_with_zero(game, game.draws()[0]),
    |winner, game| swapped_with_zero(game, winner.win()?.number),
    // The winner is the first board, and the last.
    |winner, game| moved(game, winner, 1),
    |winner, game| moved(game, winner, game.boards().len()),
    // The first five draws fill a line.
    |winner, game| drawn_first(game, &winning_line(winner)),
    // The ninth draw fills the top row and the left column at once.
    |winner, game| drawn_first(game, &[1, 2, 3, 4, 5, 10, 15, 20, 0].map(|it| winner.cells()[it])),
    // No board has the first draws.
    |_, game| {
        let absent = &game.draws()[..3];
        let replaced = boards(game).into_iter().map(|board| {
            let mut spare =
                (0..NUMBERS).filter(|it| !absent.contains(it) && !board.cells().contains(it));
            board.map(|&it| if absent.contains(&it) { spare.next().unwrap_or(it) } else { it })
        });
        with_boards(game, replaced)
    },
];

/// Whether the boards are 5×5, the numbers are under 100 and never twice on a board or in the draws,
/// every board wins before the last draw, and none ties with the winner of this part.
///
/// Many solutions never match the last draw, because they leave the line's ending on it. That does
/// no harm on a real input, so shrinking must not lead there.
pub fn has_real_form(game: &Game, part: Part) -> bool {
    let are_different = |numbers: &[u32]| {
        let mut seen = [false; NUMBERS as usize];
        numbers.iter().all(|&it| it < NUMBERS && !std::mem::replace(&mut seen[it as usize], true))
    };
    let first = game.board(1).numbers();
    (first.width(), first.height()) == (SIDE, SIDE)
        && are_different(game.draws())
        && game.boards().all(|board| are_different(board.cells()))
        && game.boards().all(|board| board.winning_turn().is_some_and(|it| it < game.draws().len()))
        && part.win(game).is_some_and(|win| game.tied_with(win).count() == 0)
}

/// How many parts of each kind can be taken from a game. The kinds are its boards, its draws, and
/// some larger steps, such as all boards but the winner.
pub fn parts(game: &Game) -> Vec<usize> {
    REDUCTIONS.iter().map(|reduction| (reduction.parts)(game)).collect()
}

/// The game without these [`parts`] of one kind, if it then still has the real form.
pub fn without(game: &Game, part: Part, kind: usize, parts: Range<usize>) -> Option<Game> {
    (REDUCTIONS.get(kind)?.without)(game, part, parts).filter(|game| has_real_form(game, part))
}

/// The winner of this part between the boards beside it, with only the draws that mark them. Those two
/// keep a solution that loses its first or last board from seeming to rely on the game's size.
/// There is none for a score of 0, which a solution may print for many reasons.
pub fn miniature(game: &Game, part: Part) -> Option<Game> {
    let place = part.win(game).filter(|win| win.score() != 0)?.board;
    let small = with_boards(game, boards(game).get(place.checked_sub(2)?..=place)?.to_vec())?;
    without_draws(&small, &absent_draws(&small))
}

/// One way to make a game simpler.
struct Reduction {
    parts: fn(&Game) -> usize,
    without: fn(&Game, Part, Range<usize>) -> Option<Game>,
}

const REDUCTIONS: [Reduction; 6] = [
    // Most bugs need only the winner, or that and the board before it.
    Reduction { parts: |_| 1, without: |game, part, _| ending_in_winner(game, part, 1) },
    Reduction { parts: |_| 1, without: |game, part, _| ending_in_winner(game, part, 2) },
    Reduction {
        parts: |game| game.boards().len(),
        without: |game, _, parts| {
            let mut boards = boards(game);
            boards.drain(parts);
            with_boards(game, boards)
        },
    },
    // The draws that no board has can mostly go all at once.
    Reduction {
        parts: |game| absent_draws(game).len(),
        without: |game, _, parts| without_draws(game, absent_draws(game).get(parts)?),
    },
    Reduction {
        parts: |game| game.draws().len(),
        without: |game, _, parts| without_draws(game, game.draws().get(parts)?),
    },
    Reduction { parts: |_| 1, without: |game, _, _| in_order(game) },
];

/// The mistakes that each give a solution's result in every one of these games: its score, or `None`
/// where it gave none. Where a mistake leaves no winner, a solution may print anything.
pub fn explain_all(part: Part, runs: &[(&Game, Option<u128>)]) -> Vec<Mistake> {
    let fits = |mistake: &&KnownMistake| {
        let replays: Vec<Scores> =
            runs.iter().map(|(game, _)| replay(mistake, game, part)).collect();
        (0..replays.iter().map(Vec::len).min().unwrap_or(0)).any(|way| {
            let scored =
                || replays.iter().zip(runs).filter_map(|(it, run)| Some((it[way]?.value, run)));
            scored().all(|(score, &(_, found))| found == Some(score))
                && scored().any(|(score, (game, _))| part.score(game) != Some(score))
        })
    };
    MISTAKES.iter().filter(fits).map(|it| Mistake::new(it.name, it.cause, it.remedy)).collect()
}

fn replay(mistake: &KnownMistake, game: &Game, part: Part) -> Scores {
    (mistake.scores)(&FaultyGame { game, part, budget: Cell::new(Work::MAX) }).unwrap_or_default()
}

fn winner(game: &Game, part: Part) -> Option<Board<'_>> {
    part.win(game).map(|win| game.board(win.board))
}

fn boards(game: &Game) -> Vec<Grid<u32>> {
    game.boards().map(Board::numbers).collect()
}

fn with_boards(game: &Game, boards: impl IntoIterator<Item = Grid<u32>>) -> Option<Game> {
    Game::new(game.draws().iter().copied(), boards).ok()
}

/// The game with only so many boards, of which the last is the winner.
fn ending_in_winner(game: &Game, part: Part, count: usize) -> Option<Game> {
    let end = part.win(game)?.board;
    with_boards(game, boards(game).drain(end.checked_sub(count)?..end))
}

fn without_draws(game: &Game, lost: &[u32]) -> Option<Game> {
    Game::new(game.draws().iter().copied().filter(|it| !lost.contains(it)), boards(game)).ok()
}

fn drawn_first(game: &Game, first: &[u32]) -> Option<Game> {
    let rest = game.draws().iter().filter(|draw| !first.contains(draw));
    Game::new(first.iter().chain(rest).copied(), boards(game)).ok()
}

fn absent_draws(game: &Game) -> Vec<u32> {
    let is_absent = |draw: &u32| game.boards().all(|board| !board.cells().contains(draw));
    game.draws().iter().copied().filter(is_absent).collect()
}

/// The lines with which a board wins. The rows are numbered first, and then the columns.
fn full_lines(board: Board) -> Vec<usize> {
    let marks = marks(board);
    let turns = rows(&marks).chain(columns(&marks)).enumerate();
    turns.filter(|&(_, turn)| Some(turn) == board.winning_turn()).map(|(line, _)| line).collect()
}

/// The numbers of a line with which a board wins, in the order in which they are drawn.
fn winning_line(board: Board) -> Vec<u32> {
    let (line, numbered) = (full_lines(board).pop(), board.map(|number, turn| (turn, number)));
    let is_in_line =
        |index: &usize| line == Some(index / SIDE) || line == Some(SIDE + index % SIDE);
    let mut cells: Vec<_> =
        (0..SIDE * SIDE).filter(is_in_line).map(|it| numbered.cells()[it]).collect();
    cells.sort_unstable();
    cells.into_iter().map(|(_, number)| number).collect()
}

/// The game in which a board has changed places with the one at this `place`.
fn moved(game: &Game, board: Board, place: usize) -> Option<Game> {
    let mut boards = boards(game);
    boards.swap(board.place() - 1, place.checked_sub(1)?);
    with_boards(game, boards)
}

fn swapped_with_zero(game: &Game, number: u32) -> Option<Game> {
    renumbered(game, &|old| {
        if old == 0 {
            number
        } else if old == number {
            0
        } else {
            old
        }
    })
}

/// The same game with its numbers counting up from 1 across the boards. A 0 stays, as it may matter.
fn in_order(game: &Game) -> Option<Game> {
    let mut order = vec![0];
    for &number in game.boards().flat_map(Board::cells).chain(game.draws()) {
        if !order.contains(&number) {
            order.push(number);
        }
    }
    renumbered(game, &|old| order.iter().take_while(|&&it| it != old).count() as u32)
}

fn renumbered(game: &Game, new: &dyn Fn(u32) -> u32) -> Option<Game> {
    let boards = game.boards().map(|board| board.map(|number, _| new(number)));
    Game::new(game.draws().iter().map(|&draw| new(draw)), boards.collect::<Vec<_>>()).ok()
}

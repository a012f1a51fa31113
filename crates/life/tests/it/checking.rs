//! What `check` works out from the cells of programs with a bug each, and the boards that test them.

use std::collections::HashSet;

use life::check::{self, Diagnosis, Suite};
use life::{Edges, Grid, Pattern, Point, Rule, World, WorldChoice};

type Board = Grid<u8>;
type Program = fn(&Board) -> Board;

fn at(board: &Board, cell: Point) -> u8 {
    board.get(cell).copied().unwrap_or(0)
}

fn conway(state: u8, count: u8) -> u8 {
    u8::from(count == 3 || count == 2 && state == 1)
}

/// The next generation, if `read` gives the neighbour of a cell at an offset.
fn step(board: &Board, read: impl Fn(Point, Point) -> u8, rule: fn(u8, u8) -> u8) -> Board {
    let next = |cell| rule(board[cell], Point::AROUND.iter().map(|&to| read(cell, to)).sum());
    Grid::from_fn(board.width(), board.height(), next)
}

fn right(board: &Board) -> Board {
    step(board, |cell, to| at(board, cell + to), conway)
}

fn zeroed_border(board: &Board) -> Board {
    let (next, inner) = (right(board), board.rect().grown(-1));
    Grid::from_fn(board.width(), board.height(), |cell| next[cell] * u8::from(inner.contains(cell)))
}

/// Stores the new states of one group of cells after another.
fn committing(board: &Board, group: fn(Point) -> i64) -> Board {
    let (mut board, mut cells) = (board.clone(), board.rect().points().collect::<Vec<_>>());
    cells.sort_by_key(|&cell| group(cell));
    for cells in cells.chunk_by(|&a, &b| group(a) == group(b)) {
        let next =
            |&cell: &Point| conway(board[cell], board.neighbours(cell).map(|it| board[it]).sum());
        for (&cell, state) in cells.iter().zip(cells.iter().map(next).collect::<Vec<_>>()) {
            board[cell] = state;
        }
    }
    board
}

/// Words of the cause, and a program that has it.
const BUGS: [(&str, Program); 9] = [
    ("B23/S23", |it| step(it, |cell, to| at(it, cell + to), |_, n| u8::from(n == 2 || n == 3))),
    ("north-east is counted.", |it| {
        step(it, |cell, to| at(it, cell + to) * u8::from(to != Point::new(1, -1)), conway)
    }),
    ("west is counted twice", |it| {
        step(it, |cell, to| at(it, cell + to) << u8::from(to == Point::new(-1, 0)), conway)
    }),
    ("beyond the top edge", |it| {
        let height = it.height() as i64;
        step(it, |cell, to| at(it, cell + to) + at(it, cell + to + Point::new(0, height)), conway)
    }),
    ("left or top edge are never counted", |it| {
        let is_counted = |other: Point| other.x > 0 && other.y > 0;
        step(it, |cell, to| at(it, cell + to) * u8::from(is_counted(cell + to)), conway)
    }),
    ("border are set to 0", zeroed_border),
    ("after each row", |it| committing(it, |cell| cell.y)),
    ("after each column", |it| committing(it, |cell| cell.x)),
    ("in place, column by column", |it| committing(it, |cell| 100 * cell.x + cell.y)),
];

fn suite() -> Suite {
    Suite::new(Rule::LIFE, WorldChoice::Box).unwrap()
}

fn printed(board: &Board) -> String {
    board.digit_rows().map(|row| row + "\n").collect()
}

fn checked(board: &Board, generations: u8, output: &str) -> Diagnosis {
    let mut start = Pattern::from_grid(board).unwrap();
    start.world = World::boxed(board.width() as u64, board.height() as u64).unwrap();
    check::compare(&start, generations, output).unwrap().mismatch.unwrap().diagnosis
}

#[track_caller]
fn assert_only(found: &Diagnosis, words: &str) {
    let is_named = matches!(&found.mistakes[..], [only] if only.cause.contains(words));
    assert!(is_named && found.alternatives.is_empty(), "{words}: {found:?}");
}

#[test]
fn each_bug_is_named_from_many_boards_from_one_and_from_a_later_generation() {
    let (suite, boards) = (suite(), suite().boards());
    for (words, program) in BUGS {
        let found = suite.diagnose(boards.iter().map(|board| (board.clone(), program(board))));
        assert_only(&found, words);
        assert!(!found.may_be_chance);
        let (board, first) = (&boards[5], program(&boards[5]));
        for found in
            [checked(board, 1, &printed(&first)), checked(board, 2, &printed(&program(&first)))]
        {
            assert_only(&found, words);
            assert_eq!(found.rule, words.parse().ok());
        }
    }
}

#[test]
fn a_mistake_must_fit_every_grid_of_a_trace() {
    let board = &suite().boards()[5];
    let first = zeroed_border(board);
    let trace = |second: &Board| format!("{}\n{}", printed(&first), printed(second));
    assert_only(&checked(board, 2, &trace(&zeroed_border(&first))), "set to 0");
    assert_eq!(checked(board, 2, &trace(&right(&first))).mistakes, []);
}

#[test]
fn a_few_wrong_cells_prove_nothing() {
    let blinker = Grid::from_digits("00000\n00000\n01110\n00000\n00000").unwrap();
    let found = checked(&blinker, 1, "00000\n00100\n00000\n00100\n00000");
    assert!(found.may_be_chance && found.rule == "B3/S3".parse().ok(), "{found:?}");

    let found = checked(&blinker, 1, "00000\n00000\n00100\n00100\n00000");
    assert!(found.may_be_chance && !found.alternatives.is_empty(), "{found:?}");
    assert_eq!(checked(&blinker, 1, "10000\n00100\n00100\n00100\n00000").mistakes, []);
}

#[test]
fn the_boards_have_every_neighbourhood_at_every_edge() {
    for world in ["torus", "torus:10x11"] {
        let boards = Suite::new(Rule::LIFE, world.parse().unwrap()).unwrap().boards();
        // Left, right, top, bottom, and inside.
        let mut seen: [HashSet<Vec<u8>>; 5] = Default::default();
        for (board, cell) in
            boards.iter().flat_map(|it| it.rect().points().map(move |cell| (it, cell)))
        {
            let around = cell.neighbours().filter_map(|it| board.locate(it, Edges::Wrapped));
            let states: Vec<u8> = around.chain([cell]).map(|it| board[it]).collect();
            let (Point { x, y }, rect) = (cell, board.rect());
            let sides = [x == 0, x == rect.width - 1, y == 0, y == rect.height - 1];
            seen[sides.iter().position(|&it| it).unwrap_or(4)].insert(states);
        }
        assert_eq!(seen.map(|it| it.len()), [512; 5], "{world}");
    }
}

#[test]
fn a_picture_may_have_blanks_or_symbols_that_could_be_either_state() {
    let board = Grid::from_digits("0000\n0000\n0111\n0000").unwrap();
    let next = right(&board);
    for [dead, live] in [[" ", "#"], ["  ", "██"], ["  ", "* "], ["⬛", "⬜"], ["⬜", "⬛"]]
    {
        let output = printed(&next).replace('0', dead).replace('1', live);
        assert_eq!(suite().read(&board, &format!("Next:\n{output}")), Ok(next.clone()), "{output}");
    }
}

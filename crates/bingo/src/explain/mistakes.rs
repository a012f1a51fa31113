//! The table of mistakes.

use super::Part;
use super::replay::{
    FaultyGame, NEVER, Scores, Skip, columns, diagonals, earliest, first_line, marks, marks_by,
    once_each, rows,
};
use crate::Board;

pub struct KnownMistake {
    pub name: &'static str,
    pub cause: &'static str,
    pub remedy: &'static str,
    /// What solutions with this mistake print. Each way to make it has the same index in every game.
    pub scores: fn(&FaultyGame) -> Option<Scores>,
}

/// Those that can take long come last, so that they get the budget that the others leave.
pub const MISTAKES: &[KnownMistake] = &[
    KnownMistake {
        name: "rows-only",
        cause: "Only rows are tested, so a full column does not win.",
        remedy: "test every column too.",
        scores: |replay| replay.winning(&|board| earliest(rows(&marks(board)))),
    },
    KnownMistake {
        name: "columns-only",
        cause: "Only columns are tested, so a full row does not win.",
        remedy: "test every row too.",
        scores: |replay| replay.winning(&|board| earliest(columns(&marks(board)))),
    },
    KnownMistake {
        name: "last-row-untested",
        cause: "The last row is never tested, so it does not win.",
        remedy: "let your loop over the rows reach the last one.",
        scores: |replay| without_last(replay, 1, 0),
    },
    KnownMistake {
        name: "last-column-untested",
        cause: "The last column is never tested, so it does not win.",
        remedy: "let your loop over the columns reach the last one.",
        scores: |replay| without_last(replay, 0, 1),
    },
    KnownMistake {
        name: "last-lines-untested",
        cause: "The last row and the last column are never tested, so they do not win.",
        remedy: "let your loop over the lines reach the last index.",
        scores: |replay| without_last(replay, 1, 1),
    },
    KnownMistake {
        name: "diagonals",
        cause: "A full diagonal wins, as it does in real bingo.",
        remedy: "test only rows and columns.",
        scores: |replay| {
            let with = |count| {
                replay.winning(&|board| {
                    earliest(diagonals(&marks(board)).into_iter().take(count)).min(win(board))
                })
            };
            Some([with(2)?, with(1)?].concat())
        },
    },
    KnownMistake {
        name: "zero-marked",
        cause: "A mark is stored as 0, so the number 0 counts as marked before it is drawn.",
        remedy: "keep the marks apart from the numbers.",
        scores: |replay| replay.winning(&|board| with_zero_marked_on(board, 0)),
    },
    KnownMistake {
        name: "zero-unmarked",
        cause: "The number 0 is never marked, because it is taken for false or is negated.",
        remedy: "keep the marks apart from the numbers, and do not test a number for truth.",
        scores: |replay| replay.winning(&|board| with_zero_marked_on(board, NEVER)),
    },
    KnownMistake {
        name: "last-board-lost",
        cause: "The last board of the file is lost, because no empty line follows it.",
        remedy: "also keep the board that you are reading when the input ends.",
        scores: |replay| {
            let last = replay.game.boards().len();
            replay.winning(&|board| if board.place() == last { NEVER } else { win(board) })
        },
    },
    KnownMistake {
        name: "marked-sum",
        cause: "The marked numbers are summed.",
        remedy: "sum the numbers that are not marked.",
        scores: |replay| {
            replay.scoring(&|board, turn| {
                vec![Some((sum(board, 0) - sum(board, turn)) * replay.draw(turn))]
            })
        },
    },
    KnownMistake {
        name: "line-sum",
        cause: "The numbers of the winning line are summed.",
        remedy: "sum the numbers of the whole board that are not marked.",
        scores: |replay| {
            replay.scoring(&|board, turn| {
                // If one draw fills a row and a column, either may be found first.
                let [row, column] = full_line_sums(board, turn);
                [row.or(column), column.or(row)].map(|sum| Some(sum? * replay.draw(turn))).into()
            })
        },
    },
    KnownMistake {
        name: "whole-sum",
        cause: "All numbers of the board are summed.",
        remedy: "leave out the marked ones.",
        scores: |replay| {
            replay.scoring(&|board, turn| vec![Some(sum(board, 0) * replay.draw(turn))])
        },
    },
    KnownMistake {
        name: "marks-summed",
        cause: "A mark is stored as -1, and is summed with the unmarked numbers.",
        remedy: "leave the marks out of the sum.",
        scores: |replay| {
            replay.scoring(&|board, turn| {
                let marked = marks(board).cells().iter().filter(|&&mark| mark <= turn).count();
                let sum = sum(board, turn).checked_sub(marked as u128);
                vec![sum.map(|sum| sum * replay.draw(turn))]
            })
        },
    },
    KnownMistake {
        name: "summed-early",
        cause: "The winning number is still counted as unmarked.",
        remedy: "mark it before you take the sum.",
        scores: |replay| {
            replay.scoring(&|board, turn| vec![Some(sum(board, turn - 1) * replay.draw(turn))])
        },
    },
    KnownMistake {
        name: "wrong-draw",
        cause: "The sum is multiplied by the wrong draw: the one before, the next, or the last.",
        remedy: "multiply by the number that completed the line.",
        scores: |replay| {
            let turns = replay.game.draws().len();
            replay.scoring(&|board, turn| {
                let by = |other| {
                    (1..=turns).contains(&other).then(|| sum(board, turn) * replay.draw(other))
                };
                [turn - 1, turn + 1, turns].map(by).into()
            })
        },
    },
    KnownMistake {
        name: "draw-index",
        cause: "The sum is multiplied by the place of the draw in the list.",
        remedy: "multiply by the number that was drawn.",
        scores: |replay| {
            replay.scoring(&|board, turn| {
                [turn - 1, turn].map(|by| Some(sum(board, turn) * by as u128)).into()
            })
        },
    },
    KnownMistake {
        name: "not-multiplied",
        cause: "That is only the sum of the unmarked numbers.",
        remedy: "multiply it by the number that was just drawn.",
        scores: |replay| replay.scoring(&|board, turn| vec![Some(sum(board, turn))]),
    },
    KnownMistake {
        name: "marked-on",
        cause: "The winner is summed only after later draws have been marked on it.",
        remedy: "work out its score at the moment that it wins.",
        scores: |replay| {
            let end = replay.game.draws().len();
            let last_win = replay.game.last().map_or(end, |win| win.turn);
            replay.scoring(&|board, turn| {
                [last_win, end].map(|then| Some(sum(board, then) * replay.draw(turn))).into()
            })
        },
    },
    KnownMistake {
        name: "other-part",
        cause: "That is the answer to the other part.",
        remedy: "score the first winner in part 1 and the last in part 2, and print that score last.",
        scores: |replay| {
            let other =
                if replay.part == Part::First { replay.game.last() } else { replay.game.first() };
            Some(vec![other.map(|win| replay.score(win.board, win.turn))])
        },
    },
    KnownMistake {
        name: "stopped-early",
        cause: "The game stops when one board is left, before that board has won.",
        remedy: "go on drawing until the last board wins too.",
        scores: |replay| {
            replay.in_part2(|| {
                let Some(last) = replay.game.last() else { return Some(Vec::new()) };
                let mut scores = replay.winning(&|board| {
                    if board.place() == last.board { NEVER } else { win(board) }
                })?;
                scores.push(scores[0].map(|before| replay.score(last.board, before.turn)));
                Some(scores)
            })
        },
    },
    KnownMistake {
        name: "rows-as-sets",
        cause: "The rows are kept as Python's sets and then transposed, which scrambles the columns.",
        remedy: "take the columns from lists, which keep their order, and only then make sets.",
        scores: |replay| replay.with_rows_as_sets(),
    },
    KnownMistake {
        name: "corner-marked",
        cause: "A number that is not on a board marks its corner, as the index 0 or -1.",
        remedy: "mark nothing when the search for the number fails.",
        scores: |replay| {
            let first = replay.marking_corner(<[usize]>::first_mut)?;
            Some([first, replay.marking_corner(<[usize]>::last_mut)?].concat())
        },
    },
    KnownMistake {
        name: "wins-again",
        cause: "A board that has won stays in the game, and wins again.",
        remedy: "keep a record of the boards that have won, and pass them over.",
        scores: |replay| {
            replay.in_part2(|| {
                let (boards, end) = (replay.game.boards().len(), replay.game.draws().len());
                // It wins again with every line, with every mark, or on every turn.
                let lines = replay.winning_again(&|board| {
                    let marks = marks(board);
                    once_each(rows(&marks).chain(columns(&marks)))
                })?;
                let marks = replay.winning_again(&|board| {
                    once_each(
                        marks(board).cells().iter().copied().filter(|&turn| turn >= win(board)),
                    )
                })?;
                // Only its early wins can be counted, and only its final one can be the last.
                let turns = replay.winning_again(&|board| {
                    let early = (win(board)..end).take(boards);
                    early.chain((win(board) <= end).then_some(end)).collect()
                })?;
                Some([lines, marks, turns].concat())
            })
        },
    },
    KnownMistake {
        name: "skipped-board",
        cause: "A winner is removed from the list during the loop, so the next board is skipped.",
        remedy: "loop over a copy of the list, or remove the winners after the loop.",
        scores: |replay| replay.in_part2(|| removing(replay, Skip::Next)),
    },
    KnownMistake {
        name: "one-winner-a-turn",
        cause: "The loop over the boards ends at a turn's first winner, though several can win.",
        remedy: "mark and test every board in every turn.",
        scores: |replay| replay.in_part2(|| removing(replay, Skip::Rest)),
    },
];

fn win(board: Board) -> usize {
    board.winning_turn().unwrap_or(NEVER)
}

fn sum(board: Board, turn: usize) -> u128 {
    board.unmarked(turn).into()
}

fn with_zero_marked_on(board: Board, turn: usize) -> usize {
    first_line(&marks_by(board, |number, drawn| if number == 0 { turn } else { drawn }))
}

/// The score if so many rows and columns at the end of a board are not tested.
fn without_last(replay: &FaultyGame, lost_rows: usize, lost_columns: usize) -> Option<Scores> {
    replay.winning(&|board| {
        let marks = marks(board);
        let rows = rows(&marks).take(marks.height() - lost_rows);
        earliest(rows.chain(columns(&marks).take(marks.width() - lost_columns)))
    })
}

/// The sums of the row and of the column that this turn fills, if there are such.
fn full_line_sums(board: Board, turn: usize) -> [Option<u128>; 2] {
    let (numbers, marks) = (board.numbers(), marks(board));
    let row = rows(&marks).zip(numbers.rows()).find(|&(full, _)| full == turn);
    let column = columns(&marks).position(|full| full == turn);
    [
        row.map(|(_, row)| row.iter().copied().map(u128::from).sum()),
        column.map(|x| numbers.rows().map(|row| u128::from(row[x])).sum()),
    ]
}

/// The boards may be marked in the same loop, or in one before it.
fn removing(replay: &FaultyGame, skip: Skip) -> Option<Scores> {
    Some([replay.removing(skip, true)?, replay.removing(skip, false)?].concat())
}

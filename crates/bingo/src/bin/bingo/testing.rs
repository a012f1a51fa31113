//! `--test`: the puzzle as a problem for the user's own program.

use std::io::{self, Write};
use std::ops::Range;

use anyhow::Result;
use bingo::{Game, Part, Win, testing};
use shell::{Common, Exit, Problem};

use crate::args::Solve;
use crate::report;

/// In a game of at most this many boards every win is shown, and not only the one that is scored.
const FEW_BOARDS: usize = 4;

struct Puzzle(Part);

pub fn run(args: &Solve, common: &Common) -> Result<()> {
    let part = if args.report.parts.wants(1) { Part::First } else { Part::Last };
    let (puzzle, mut games) = (Puzzle(part), testing::games(part));
    if args.input.is_named() {
        let own =
            Some(crate::read(&args.input, common)?).filter(|it| testing::has_real_form(it, part));
        let cause = "--test takes only an input like the puzzle's: boards of 5x5 that all win \
                     before the last draw, different numbers under 100, and no tie for the win that is scored";
        games.push(own.ok_or_else(|| Exit::Input.because(cause))?);
    }
    let findings = args.test.program.run(&puzzle, games, args.test.output.as_deref())?;
    let explain = |runs: &[(&Game, _)]| testing::explain_all(part, runs);
    let next = "Save this input with -o FILE, and follow your program through its draws. \
                --trace shows the right game.";
    findings.print_for_puzzle(args.report.json, explain, next, |out, in_colour, game| {
        puzzle.working(out, in_colour, game)
    })
}

impl Puzzle {
    fn working(&self, out: &mut dyn Write, in_colour: bool, game: &Game) -> io::Result<()> {
        let is_shown =
            |win: &Win| game.boards().len() <= FEW_BOARDS || self.0.win(game) == Some(*win);
        for win in game.steps().flat_map(|step| step.wins).filter(is_shown) {
            let Win { board, turn, unmarked, number, .. } = win;
            let score = win.score();
            writeln!(
                out,
                "Board {board} wins on turn {turn}, with {unmarked} × {number} = {score}:"
            )?;
            report::marked(out, game.board(board), turn, in_colour)?;
        }
        writeln!(out)
    }
}

impl Problem for Puzzle {
    type Input = Game;
    type Answer = i64;

    fn text(&self, game: &Game) -> String {
        let line = |numbers: &[u32], width: usize, separator| {
            let numbers: Vec<_> = numbers.iter().map(|number| format!("{number:width$}")).collect();
            numbers.join(separator) + "\n"
        };
        let mut text = line(game.draws(), 0, ",");
        for board in game.boards() {
            text.push('\n');
            text.extend(board.numbers().rows().map(|row| line(row, 2, " ")));
        }
        text
    }

    fn solve(&self, game: &Game) -> i64 {
        self.0.win(game).expect("a game of the real form has a winner").score() as i64
    }

    fn read(&self, _: &Game, output: &str) -> Result<i64, String> {
        shell::last_number(output)
    }

    fn parts(&self, game: &Game) -> Vec<usize> {
        testing::parts(game)
    }

    fn without(&self, game: &Game, kind: usize, parts: Range<usize>) -> Option<Game> {
        testing::without(game, self.0, kind, parts)
    }

    fn miniature(&self, game: &Game) -> Option<Game> {
        testing::miniature(game, self.0)
    }
}

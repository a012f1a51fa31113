//! `--explain` and `--board`, as words or JSON.

use anyhow::Result;
use bingo::{Explanation, Game, Part};
use serde::Serialize;
use shell::{Exit, MistakeReport, Progress, write_json, write_paragraph};
use text::{grouped, plural};

use crate::args::Solve;
use crate::report;

pub fn explain(game: &Game, args: &Solve, answer: u128) -> Result<()> {
    #[derive(Serialize)]
    struct Report<'a> {
        right: bool,
        answer: u128,
        expected: Option<u128>,
        more_boards: usize,
        #[serde(flatten)]
        findings: MistakeReport<'a, Scored>,
    }

    #[derive(Serialize)]
    struct Scored {
        board: Option<usize>,
        turn: Option<usize>,
    }

    let part = if args.report.parts.wants(1) { Part::First } else { Part::Last };
    let budget = bingo::EXPLAIN_BUDGET;
    let found = Progress::during("replaying", || bingo::explain(game, part, answer, budget));
    let Explanation { expected, more_boards, .. } = found;
    let right = expected == Some(answer);
    let findings = MistakeReport::each(&found.mistakes, found.is_complete, |mistake| {
        let (board, turn) = mistake.scored.unzip();
        Scored { board, turn }
    })
    .by_chance(found.by_chance);
    shell::print(|out, _| {
        if args.report.json {
            let report = Report { right, answer, expected, more_boards, findings };
            return Ok(write_json(out, "explain", &report)?);
        }
        writeln!(out, "{}", text::verdict(answer, expected, "no board ever wins"))?;
        if right {
            return Ok(());
        }
        if let Some(win) = part.win(game) {
            let bingo::Win { board, turn, unmarked, number, .. } = win;
            writeln!(
                out,
                "The right one comes from board {board} at turn {turn}: {unmarked} × {number}."
            )?;
        }
        let next = "--test COMMAND finds a small input that your program gets wrong. \
                    Or print the turn and the unmarked sum of each board as it wins, \
                    and compare them with --ranking.";
        findings.write(out, &answer.to_string(), next)?;
        if more_boards > 0 {
            let more = grouped(more_boards);
            write_paragraph(out, &format!("Other boards with that score at some turn: {more}."))?;
        }
        if !found.is_complete {
            write_paragraph(
                out,
                "The search was cut short: the game is too large to try everything.",
            )?;
        }
        Ok(())
    })
}

pub fn board(game: &Game, args: &Solve, place: u64) -> Result<()> {
    #[derive(Serialize)]
    struct Report<'a> {
        board: usize,
        turn: usize,
        number: Option<u32>,
        unmarked: u64,
        score: Option<u128>,
        winning_turn: Option<usize>,
        numbers: Vec<&'a [u32]>,
        marked: Vec<&'a [bool]>,
    }

    let board = game.board(within("--board", place, 1, game.boards().len(), "board")?);
    let (place, winning_turn, turns) = (board.place(), board.winning_turn(), game.draws().len());
    let turn = match args.at {
        Some(turn) => within("--at", turn, 0, turns, "turn")?,
        None => winning_turn.unwrap_or(turns),
    };
    let (number, unmarked) = (game.draws()[..turn].last().copied(), board.unmarked(turn));
    let score = number.map(|number| u128::from(unmarked) * u128::from(number));
    shell::print(|out, in_colour| {
        if args.report.json {
            let numbers = board.numbers();
            let marked = board.marks().map(|mark| mark.is_some_and(|mark| mark <= turn));
            let (numbers, marked) = (numbers.rows().collect(), marked.rows().collect());
            let report = Report {
                board: place,
                turn,
                number,
                unmarked,
                score,
                winning_turn,
                numbers,
                marked,
            };
            return Ok(write_json(out, "at", &report)?);
        }
        match number {
            Some(number) => {
                writeln!(out, "Board {place} after turn {turn}, which draws {number}:")?;
            }
            None => writeln!(out, "Board {place} before any turn:")?,
        }
        report::marked(out, board, turn, in_colour)?;
        writeln!(out, "Unmarked: {unmarked}")?;
        if let Some((number, score)) = number.zip(score) {
            writeln!(out, "Score: {unmarked} × {number} = {score}")?;
        }
        Ok(match winning_turn {
            Some(win) if win < turn => writeln!(out, "It won on turn {win}."),
            Some(win) => writeln!(out, "It wins on turn {win}."),
            None => writeln!(out, "It never wins."),
        }?)
    })
}

fn within(flag: &str, value: u64, least: usize, most: usize, noun: &str) -> Result<usize> {
    usize::try_from(value).ok().filter(|value| (least..=most).contains(value)).ok_or_else(|| {
        let (all, most) = (plural(most, noun), grouped(most));
        Exit::Usage.because(format!("the game has {all}, so {flag} must be from {least} to {most}"))
    })
}

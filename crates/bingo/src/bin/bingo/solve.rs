//! Solving an input.

use anyhow::Result;
use bingo::Win;
use shell::{Common, Progress, Stopwatch};
use text::{grouped, plural};

use crate::args::Solve;
use crate::{diagnose, report, testing};

pub fn run(args: &Solve, common: &Common) -> Result<()> {
    if args.test.program.is_asked() {
        return testing::run(args, common);
    }
    let mut stopwatch = Stopwatch::start(common);
    let mut input = args.input.open_or(bingo::EXAMPLE, common)?;
    let mut progress = Progress::start();
    let progress = move |done| progress.update(done, || "boards".into());
    let needs_boards =
        args.ranking || args.report.trace || args.board.is_some() || args.explain.answer.is_some();
    let (summary, game) = input.parse(|text| {
        stopwatch.lap("read");
        if needs_boards {
            bingo::parse_with_progress(text, progress).map(|game| (game.summary(), Some(game)))
        } else {
            Ok((bingo::summarise(text, progress)?, None))
        }
    })?;
    stopwatch.lap("solve");
    input.tell(&summary.notes);

    if let Some((game, board)) = game.as_ref().zip(args.board) {
        return diagnose::board(game, args, board);
    }
    for (part, rank, finish) in [(1, "first", &summary.first), (2, "last", &summary.last)] {
        if let Some((win, tied)) = finish.as_ref().filter(|_| args.report.parts.wants(part)) {
            note_tie(rank, *win, tied.len());
        }
    }
    if summary.never_win > 0 && args.report.parts.wants(2) && summary.last.is_some() {
        let boards = plural(summary.never_win, "board");
        shell::note(&format!("{boards} will never win: part 2 is the last that does"));
    }

    if let Some((game, answer)) = game.as_ref().zip(args.explain.answer) {
        diagnose::explain(game, args, answer)?;
        stopwatch.lap("explain");
        return Ok(());
    }
    shell::print(|out, in_colour| {
        let ranked = game.as_ref().filter(|_| args.ranking);
        if args.report.json {
            return Ok(report::json(out, &summary, ranked)?);
        }
        if let Some(game) = game.as_ref().filter(|_| args.report.trace) {
            report::trace(out, game, in_colour)?;
        }
        if let Some(game) = ranked {
            report::ranking(out, game)?;
        }
        Ok(report::plain(out, &summary, args.report.parts)?)
    })?;
    stopwatch.lap("print");
    Ok(())
}

fn note_tie(rank: &str, win: Win, tied: usize) {
    if tied > 0 {
        shell::note(&format!(
            "{} boards tie for {rank}, on turn {}: board {} is the {rank} of them in the file",
            grouped(tied + 1),
            win.turn,
            win.board,
        ));
    }
}

//! `--check` and `--explain`, as words or JSON.

use std::io::{self, Write};
use std::path::Path;

use anyhow::Result;
use octopus::{Cave, Check, Mismatch, Question};
use serde::Serialize;
use shell::{
    Common, Comparison, Exit, Input, MistakeReport, Progress, write_json, write_paragraph,
};
use text::{ErrorKind, grouped, plural};

use crate::args::Solve;

pub fn explain(cave: &Cave, args: &Solve, answer: u128, max_steps: u64) -> Result<()> {
    #[derive(Serialize)]
    struct Report<'a> {
        right: bool,
        answer: u128,
        expected: Option<u128>,
        #[serde(flatten)]
        findings: MistakeReport<'a>,
    }

    let is_part1 = args.report.parts.wants(1);
    let question = if is_part1 { Question::Flashes(args.steps) } else { Question::Synchronisation };
    let found =
        Progress::during("replaying", || octopus::explain(cave, question, answer, max_steps))
            .map_err(|error| Exit::Limit.because(format!("{error}; --max-steps raises it")))?;
    let (expected, right) = (found.expected, found.expected == Some(answer));
    let findings = MistakeReport::each(&found.mistakes, found.is_complete, |_| ())
        .by_chance(found.mistakes.len());
    shell::print(|out, _| {
        if args.report.json {
            return Ok(write_json(out, "explain", &Report { right, answer, expected, findings })?);
        }
        let why_none = "these octopuses never all flash in one step";
        writeln!(out, "{}", text::verdict(answer, expected, why_none))?;
        if !right {
            let next = "--test COMMAND finds a small input that your program gets wrong. \
                        Or print your grid after every step, and give that to --check.";
            findings.write(out, &answer.to_string(), next)?;
            write_if_cut_short(out, found.is_complete)?;
        }
        Ok(())
    })
}

pub fn check(
    cave: &Cave,
    args: &Solve,
    trace: &Path,
    common: &Common,
    max_steps: u64,
) -> Result<()> {
    let mut input = Input::open(trace, common)?;
    let check = input.parse(|trace| {
        octopus::check(cave, trace, max_steps).map_err(|error| match (error.kind(), error.line()) {
            (ErrorKind::Limit, None) => {
                text::Error::limit(format!("{error}; --max-steps raises it"))
            }
            _ => error,
        })
    })?;
    shell::print(|out, in_colour| {
        Ok(match &check.mismatch {
            _ if args.report.json => check_json(out, &check),
            Some(mismatch) => disagreement(out, mismatch, &check.steps, in_colour),
            None => agreement(out, &check.steps),
        }?)
    })
}

fn agreement(out: &mut dyn Write, steps: &[u64]) -> io::Result<()> {
    let [first, last] = [steps[0], steps[steps.len() - 1]].map(grouped);
    match steps.len() {
        1 => writeln!(out, "Your grid for step {first} is right.")?,
        all => writeln!(
            out,
            "Your {} are right, from step {first} to step {last}.",
            plural(all, "grid")
        )?,
    }
    writeln!(out, "If your answer is still wrong, give it to --explain.")
}

fn disagreement(
    out: &mut dyn Write,
    wrong: &Mismatch,
    steps: &[u64],
    in_colour: bool,
) -> io::Result<()> {
    let Mismatch { step, line, cell, found, expected, .. } = wrong;
    let (row, column, yours, right) = (cell.y + 1, cell.x + 1, found[*cell], expected[*cell]);
    writeln!(
        out,
        "Your grid for step {}, at line {line}, is the first that is wrong.",
        grouped(step)
    )?;
    writeln!(out, "In row {row}, column {column}, you have {yours} where {right} is expected.\n")?;
    Comparison { frame: found.rect(), wrong: *cell }
        .write(out, in_colour, |at| [found[at], expected[at].into()])?;
    let gives = if steps.len() == 1 { "that grid" } else { "all your grids" };
    let next = "Work out that cell by hand: it gains 1, and 1 for each neighbour that flashes. \
                --at shows the grid of the step before.";
    MistakeReport::each(&wrong.mistakes, wrong.is_complete, |_| ()).write(out, gives, next)?;
    write_if_cut_short(out, wrong.is_complete)
}

fn check_json(out: &mut dyn Write, check: &Check) -> io::Result<()> {
    #[derive(Serialize)]
    struct Agreement {
        agrees: bool,
        steps: usize,
    }

    #[derive(Serialize)]
    struct Disagreement<'a> {
        agrees: bool,
        step: u64,
        row: i64,
        column: i64,
        line: usize,
        found: i16,
        expected: u8,
        #[serde(flatten)]
        findings: MistakeReport<'a>,
    }

    let Some(wrong @ &Mismatch { step, line, cell, .. }) = check.mismatch.as_ref() else {
        let steps = check.steps.iter().filter(|&&step| step > 0).count();
        return write_json(out, "check", &Agreement { agrees: true, steps });
    };
    let report = Disagreement {
        agrees: false,
        step,
        row: cell.y + 1,
        column: cell.x + 1,
        line,
        found: wrong.found[cell],
        expected: wrong.expected[cell],
        findings: MistakeReport::each(&wrong.mistakes, wrong.is_complete, |_| ()),
    };
    write_json(out, "check", &report)
}

fn write_if_cut_short(out: &mut dyn Write, is_complete: bool) -> io::Result<()> {
    const CUT_SHORT: &str = "The search was cut short: some mistakes took too long to replay. \
                             --max-steps raises the limit.";
    if is_complete { Ok(()) } else { write_paragraph(out, CUT_SHORT) }
}

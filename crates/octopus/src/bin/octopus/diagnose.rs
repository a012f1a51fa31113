//! `--check` and `--explain`, as words or JSON.

use std::io::{self, Write};
use std::path::Path;

use anyhow::Result;
use octopus::{Cave, Check, Mismatch, Mistake, Question};
use serde::Serialize;
use shell::{Common, Comparison, Exit, Input, Progress, write_paragraph};
use text::{ErrorKind, grouped, plural};

use crate::args::Solve;
use crate::report;

const CUT_SHORT: &str = "The search was cut short: some mistakes took too long to replay. \
                         --max-steps raises the limit.";

#[derive(Serialize)]
struct Findings<'a> {
    mistakes: Vec<MistakeReport<'a>>,
    complete: bool,
}

#[derive(Serialize)]
struct MistakeReport<'a> {
    name: &'a str,
    cause: &'a str,
    remedy: &'a str,
}

pub fn explain(cave: &Cave, args: &Solve, answer: u128, max_steps: u64) -> Result<()> {
    #[derive(Serialize)]
    struct Report<'a> {
        right: bool,
        answer: u128,
        expected: Option<u128>,
        #[serde(flatten)]
        findings: Findings<'a>,
    }

    let is_part1 = args.report.parts.wants(1);
    let question = if is_part1 { Question::Flashes(args.steps) } else { Question::Synchronisation };
    let found =
        Progress::during("replaying", || octopus::explain(cave, question, answer, max_steps))
            .map_err(|error| Exit::Limit.because(format!("{error}; --max-steps raises it")))?;
    let (expected, right) = (found.expected, found.expected == Some(answer));
    let findings = Findings::new(&found.mistakes, found.is_complete);
    shell::print(|out, _| {
        if args.report.json {
            return Ok(report::named(
                out,
                "explain",
                &Report { right, answer, expected, findings },
            )?);
        }
        writeln!(
            out,
            "{}",
            text::verdict(answer, expected, "these octopuses never all flash in one step")
        )?;
        if !right {
            let next = "Print your grid after every step into a file, and give that to --check, \
                        which finds the first wrong cell.";
            findings.write(out, &answer.to_string(), next)?;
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
    let comparison = Comparison {
        size: (found.width(), found.height()),
        wrong: (cell.x as usize, cell.y as usize),
    };
    comparison.write(out, in_colour, |x, y| {
        let at = octopus::Point::new(x as i64, y as i64);
        [found[at], expected[at].into()]
    })?;
    let gives = match wrong.explained_to {
        to if to == *step => "that grid".into(),
        to if Some(&to) == steps.last() => "all your grids".into(),
        to => format!("your grids up to step {}", grouped(to)),
    };
    let next = "Work out that cell by hand: it gains 1, and 1 for each neighbour that flashes. \
                --at shows the grid of the step before.";
    Findings::new(&wrong.mistakes, wrong.is_complete).write(out, &gives, next)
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
        findings: Findings<'a>,
    }

    let Some(wrong @ &Mismatch { step, line, cell, .. }) = check.mismatch.as_ref() else {
        let steps = check.steps.iter().filter(|&&step| step > 0).count();
        return report::named(out, "check", &Agreement { agrees: true, steps });
    };
    let report = Disagreement {
        agrees: false,
        step,
        row: cell.y + 1,
        column: cell.x + 1,
        line,
        found: wrong.found[cell],
        expected: wrong.expected[cell],
        findings: Findings::new(&wrong.mistakes, wrong.is_complete),
    };
    report::named(out, "check", &report)
}

impl<'a> Findings<'a> {
    fn new(mistakes: &'a [Mistake], complete: bool) -> Self {
        let report = |Mistake { name, cause, remedy, .. }: &'a Mistake| MistakeReport {
            name,
            cause,
            remedy,
        };
        Self { mistakes: mistakes.iter().map(report).collect(), complete }
    }

    /// Lists the mistakes that give the user's `result`, or else says what to do `next`.
    fn write(&self, out: &mut dyn Write, result: &str, next: &str) -> io::Result<()> {
        let mistakes: Vec<_> = self.mistakes.iter().map(|it| (it.cause, it.remedy)).collect();
        shell::write_mistakes(out, result, &mistakes, next)?;
        if self.complete { Ok(()) } else { write_paragraph(out, CUT_SHORT) }
    }
}

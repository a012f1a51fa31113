//! What a test found, as words or JSON.

use std::io::{self, Write};

use anyhow::Result;
use serde::Serialize;
use text::{Mistake, plural, printable};

use super::runner::{Execution, MAX_OUTPUT};
use super::search::Kind;
use super::{Findings, Problem};
use crate::explain::ListedMistake;
use crate::{MistakeReport, write_json, write_paragraph};

/// The most lines that are shown of the input, and of each stream of the program.
const INPUT_LINES: usize = 40;
const OUTPUT_LINES: usize = 8;
/// The most characters that are shown of a line that the program printed.
const LINE_LENGTH: usize = 160;

impl<P: Problem> Findings<P> {
    /// Prints the field `test`, with the `mistakes` that fit every run and a program's own fields.
    ///
    /// # Errors
    /// If standard output fails.
    pub fn print_json(&self, mistakes: MistakeReport, more: impl Serialize) -> Result<()> {
        #[derive(Serialize)]
        struct Report<'a, Answer, More> {
            agrees: bool,
            runs: usize,
            #[serde(flatten)]
            failure: Option<FailureReport<'a, Answer>>,
            #[serde(flatten)]
            more: More,
        }

        #[derive(Serialize)]
        struct FailureReport<'a, Answer> {
            failure: &'static str,
            input: &'a str,
            expected: &'a Answer,
            found: Option<&'a Answer>,
            mistakes: Vec<ListedMistake<'a, ()>>,
        }

        let is_same = self.failure.as_ref().is_some_and(|it| it.kind == Kind::SameAnswer);
        let failure = self.failure.as_ref().map(|it| FailureReport {
            failure: it.kind.name(),
            input: &it.text,
            expected: &it.expected,
            found: it.found.as_ref(),
            mistakes: mistakes.by_chance(if is_same { usize::MAX } else { 0 }).mistakes,
        });
        let report = Report { agrees: self.agrees(), runs: self.runs.len(), failure, more };
        crate::print(|out, _| Ok(write_json(out, "test", &report)?))
    }

    /// Prints the input that fails, what the program did, and the `mistakes` that fit every run, or
    /// else what to try `next`. `working` shows how the right answer comes about, beside the user's.
    ///
    /// # Errors
    /// If standard output fails.
    pub fn print(
        &self,
        mistakes: &MistakeReport,
        next: &str,
        working: impl FnOnce(&mut dyn Write, bool, &P::Input, Option<&P::Answer>) -> io::Result<()>,
    ) -> Result<()> {
        let (runs, all) = (self.runs.len(), plural(self.runs.len(), "input"));
        let answers = self.runs.iter().filter(|run| run.1.is_some()).count();
        crate::print(|out, in_colour| {
            let Some(failure) = &self.failure else {
                return Ok(writeln!(out, "Your program is right on all {all}.")?);
            };
            let (kind, execution) = (&failure.kind, &failure.execution);
            if *kind == Kind::SameAnswer {
                writeln!(out, "Your program gave the same answer to {runs} different inputs.")?;
            } else {
                writeln!(out, "{}\n", kind.heading())?;
                write_input(out, &failure.text)?;
                working(out, in_colour, &failure.input, failure.found.as_ref())?;
            }
            if self.relies_on_size {
                let note = "The input was not shrunk, because your program relies on its size.";
                write_paragraph(out, note)?;
            }
            if *kind == Kind::Wrong {
                let result = if answers == runs {
                    format!("your answers in all {runs} runs")
                } else {
                    format!("your answers in the {answers} of {runs} runs that had one")
                };
                return Ok(mistakes.write_mistakes(out, &result, next)?);
            }
            write_ending(out, kind, execution)?;
            if *kind == Kind::SameAnswer || answers == 0 {
                let lead = if answers == 0 { "No run gave an answer. " } else { "" };
                write_paragraph(out, &[lead, delivery(self.names_file)].concat())?;
            }
            let lead = "If it does read its input, this would give that answer too:";
            Ok(mistakes.write_under(out, lead)?)
        })
    }
}

impl<P: Problem<Answer = i64>> Findings<P> {
    /// Prints the report for a puzzle, whose answer is the [`last_number`](crate::last_number).
    /// `explain` finds the mistakes that fit every run, in which a negative answer counts as none.
    /// `working` shows how the right answer comes about.
    ///
    /// # Errors
    /// If standard output fails.
    pub fn print_for_puzzle(
        &self,
        is_json: bool,
        explain: impl FnOnce(&[(&P::Input, Option<u128>)]) -> Vec<Mistake>,
        next: &str,
        working: impl FnOnce(&mut dyn Write, bool, &P::Input) -> io::Result<()>,
    ) -> Result<()> {
        let runs = self.evidence().iter();
        let runs = runs.map(|(input, found)| (input, found.and_then(|it| it.try_into().ok())));
        let mistakes = explain(&runs.collect::<Vec<_>>());
        let mistakes = MistakeReport::each(&mistakes, true, |_| ());
        if is_json {
            return self.print_json(mistakes, ());
        }
        self.print(&mistakes, next, |out, in_colour, input, _| {
            working(out, in_colour, input)?;
            let Some(failure) = &self.failure else { return Ok(()) };
            write_answers(out, failure.expected, failure.found, &failure.execution.stdout)
        })
    }
}

/// Gives both answers, and the line in which the user's was found if that holds more.
fn write_answers(
    out: &mut dyn Write,
    expected: i64,
    found: Option<i64>,
    output: &str,
) -> io::Result<()> {
    let Some(found) = found else { return writeln!(out, "The answer is {expected}.") };
    writeln!(out, "The answer is {expected}, and yours is {found}.")?;
    let mut lines = output.lines().rev().map(shown);
    match lines.find(|line| line.contains(|c: char| c.is_ascii_digit())) {
        Some(line) if line.trim() != found.to_string() => {
            writeln!(out, "That is the last number that you print, in `{}`.", line.trim())
        }
        _ => Ok(()),
    }
}

impl Kind {
    fn name(&self) -> &'static str {
        match self {
            Self::Wrong => "wrong",
            Self::SameAnswer => "same-answer",
            Self::NoAnswer(_) => "no-answer",
            Self::Crash(_) => "crash",
            Self::Timeout(_) => "timeout",
            Self::Flood => "flood",
        }
    }

    fn heading(&self) -> &'static str {
        match self {
            Self::Wrong | Self::SameAnswer => "Your program is wrong on this input:",
            Self::NoAnswer(_) => "Your program gives no answer on this input:",
            Self::Crash(_) => "Your program crashes on this input:",
            Self::Timeout(_) => "Your program hangs on this input:",
            Self::Flood => "Your program floods its output on this input:",
        }
    }
}

fn write_input(out: &mut dyn Write, text: &str) -> io::Result<()> {
    let count = text.lines().count();
    let shown = if count > INPUT_LINES { INPUT_LINES / 3 } else { count };
    for line in text.lines().take(shown) {
        writeln!(out, "{}", format!("    {line}").trim_end())?;
    }
    if shown < count {
        writeln!(out, "    … and {} more; -o FILE saves them all.", plural(count - shown, "line"))?;
    }
    writeln!(out)
}

/// Says how a run without a usable answer ended, and shows the last of what it printed.
fn write_ending(out: &mut dyn Write, kind: &Kind, execution: &Execution) -> io::Result<()> {
    let cause = match kind {
        Kind::Wrong | Kind::SameAnswer => {
            "It may ignore its input, or print something else after its answer.".into()
        }
        Kind::NoAnswer(reason) => format!("Its output holds no answer: {}.", printable(reason)),
        Kind::Crash(status) => format!("Your program ended with {status}."),
        Kind::Timeout(limit) => {
            format!("Your program was stopped after {limit:?}; --timeout raises the limit.")
        }
        Kind::Flood => {
            format!("Your program was stopped after {} MiB of output.", MAX_OUTPUT >> 20)
        }
    };
    write_paragraph(out, &cause)?;
    for (name, printed) in [("output", &execution.stdout), ("error", &execution.stderr)] {
        let last: Vec<&str> = printed.trim_end().lines().rev().take(OUTPUT_LINES).collect();
        if !last.is_empty() {
            writeln!(out, "Its standard {name} ends with:")?;
        }
        for line in last.into_iter().rev() {
            writeln!(out, "{}", format!("    {}", shown(line)).trim_end())?;
        }
    }
    Ok(())
}

/// A line of the program's output, short and safe for a terminal.
fn shown(line: &str) -> String {
    let line = text::without_escapes(line);
    match line.char_indices().nth(LINE_LENGTH) {
        Some((end, _)) => format!("{}…", printable(&line[..end])),
        None => printable(&line).into_owned(),
    }
}

fn delivery(names_file: bool) -> &'static str {
    if names_file {
        "It is given the input as a file, whose name takes the place of {}. \
         If it reads standard input, leave {} out of the command."
    } else {
        "It is given the input on standard input. If it opens a file such as input.txt, \
         let it take the name as an argument, and put {} in the command."
    }
}

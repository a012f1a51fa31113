//! The flag `--explain`, and the report on the mistakes that give a wrong result.

use std::io::{self, Write};

use serde::Serialize;
use text::{Mistake, grouped};

/// The width to which sentences are wrapped.
const WIDTH: usize = 80;

/// The flag that gives the user's own answer. It needs [`Parts`](crate::Parts) beside it.
#[derive(clap::Args, Clone, Copy, Debug)]
#[command(about = None, long_about = None)]
pub struct Explain {
    /// Name the usual mistakes that give this wrong answer; needs -p
    #[arg(long = "explain", value_name = "ANSWER", value_parser = answer)]
    #[arg(id = "explain", requires = "part", conflicts_with = "trace", help_heading = crate::DEBUGGING)]
    pub answer: Option<u128>,
}

fn answer(text: &str) -> Result<u128, String> {
    let count = text::count(text).map_err(|error| error.to_string())?;
    u128::try_from(count).map_err(|_| format!("the most is {}", grouped(u128::MAX)))
}

/// The mistakes that give the user's result. In JSON it is the fields `mistakes` and `complete`.
#[derive(Debug, Serialize)]
pub struct MistakeReport<'a, More = ()> {
    pub(crate) mistakes: Vec<ListedMistake<'a, More>>,
    complete: bool,
    /// If the mistakes give the result only together: the other sets of mistakes that give it.
    #[serde(skip)]
    alternatives: Option<&'a [Vec<Mistake>]>,
}

#[derive(Debug, Serialize)]
pub(crate) struct ListedMistake<'a, More> {
    name: &'a str,
    cause: &'a str,
    remedy: &'a str,
    may_be_chance: bool,
    #[serde(flatten)]
    more: More,
}

impl<'a> MistakeReport<'a> {
    /// Mistakes that give the result only if all of them are made, and other such sets.
    pub fn together(mistakes: &'a [Mistake], alternatives: &'a [Vec<Mistake>]) -> Self {
        Self { alternatives: Some(alternatives), ..Self::each(mistakes, true, |_| ()) }
    }
}

impl<'a, More> MistakeReport<'a, More> {
    /// Mistakes that each give the result alone. `complete` says whether every known mistake was
    /// tried, and `more` gives a puzzle's own fields for the JSON of one.
    pub fn each<S>(
        mistakes: &'a [Mistake<S>],
        complete: bool,
        more: fn(&Mistake<S>) -> More,
    ) -> Self {
        let finding = |mistake @ Mistake { name, cause, remedy, .. }: &'a Mistake<S>| {
            ListedMistake { name, cause, remedy, may_be_chance: false, more: more(mistake) }
        };
        Self { mistakes: mistakes.iter().map(finding).collect(), complete, alternatives: None }
    }

    /// Marks the last `count` mistakes as ones that may fit by chance.
    #[must_use]
    pub fn by_chance(mut self, count: usize) -> Self {
        self.mistakes.iter_mut().rev().take(count).for_each(|it| it.may_be_chance = true);
        self
    }

    /// Lists the cause and the remedy of each mistake that gives `result`. If there is none, it says
    /// so, and what to try `next`. If all may be chance, it points to `--test`.
    ///
    /// # Errors
    /// If `out` fails.
    pub fn write(&self, out: &mut dyn Write, result: &str, next: &str) -> io::Result<()> {
        self.write_mistakes(out, result, next)?;
        if self.mistakes.first().is_some_and(|it| it.may_be_chance) {
            write_paragraph(
                out,
                "To be sure, let --test COMMAND run your program on many inputs.",
            )?;
        }
        Ok(())
    }

    /// Lists the mistakes that give `result`, or else what to try `next`.
    pub(crate) fn write_mistakes(
        &self,
        out: &mut dyn Write,
        result: &str,
        next: &str,
    ) -> io::Result<()> {
        let act_together = self.alternatives.is_some();
        if self.mistakes.is_empty() {
            let alone = if act_together { "" } else { " by itself" };
            let none = format!("No mistake that was tried gives {result}{alone}. {next}");
            return write_paragraph(out, &none);
        }
        for group in self.mistakes.chunk_by(|a, b| a.may_be_chance == b.may_be_chance) {
            let (hedge, several) = ("It may be chance, but", "which cannot tell them apart");
            let lead = match (group[0].may_be_chance, group.len(), act_together) {
                (false, 1, _) => format!("This mistake gives {result}:"),
                (false, _, true) => format!("Together, these mistakes give {result}:"),
                (false, _, false) => format!("Each of these mistakes gives {result}, {several}:"),
                (true, 1, _) => format!("{hedge} this would give {result}:"),
                (true, _, true) => format!("{hedge} together these would give {result}:"),
                (true, _, false) => {
                    format!("{hedge} each of these would give {result}, {several}:")
                }
            };
            write_paragraph(out, &lead)?;
            group.iter().try_for_each(|it| write_mistake(out, it.cause, it.remedy))?;
        }
        let mut lead = "So would this, and your cells cannot tell them apart:";
        for others in self.alternatives.unwrap_or_default() {
            write_paragraph(out, std::mem::replace(&mut lead, "And so would this:"))?;
            others.iter().try_for_each(|it| write_mistake(out, &it.cause, it.remedy))?;
        }
        Ok(())
    }

    /// Lists the mistakes under this `lead`, if there are any.
    pub(crate) fn write_under(&self, out: &mut dyn Write, lead: &str) -> io::Result<()> {
        if !self.mistakes.is_empty() {
            write_paragraph(out, lead)?;
        }
        self.mistakes.iter().try_for_each(|it| write_mistake(out, it.cause, it.remedy))
    }
}

fn write_mistake(out: &mut dyn Write, cause: &str, remedy: &str) -> io::Result<()> {
    write_wrapped(out, "- ", cause)?;
    write_wrapped(out, "  ", &format!("To mend it, {remedy}"))
}

/// Writes a paragraph after an empty line.
///
/// # Errors
/// If `out` fails.
pub fn write_paragraph(out: &mut dyn Write, text: &str) -> io::Result<()> {
    writeln!(out)?;
    write_wrapped(out, "", text)
}

/// Lines break only after punctuation, so that "board 6" or a command is never cut in two.
fn write_wrapped(out: &mut dyn Write, bullet: &str, text: &str) -> io::Result<()> {
    let (mut line, mut clause) = (bullet.to_owned(), String::new());
    let mut words = text.split_inclusive(' ').peekable();
    while let Some(word) = words.next() {
        clause.push_str(word);
        if word.trim_end().ends_with(['.', ',', ':', ';']) || words.peek().is_none() {
            if line.len() > bullet.len() && line.len() + clause.trim_end().len() > WIDTH {
                writeln!(out, "{}", line.trim_end())?;
                line = " ".repeat(bullet.len());
            }
            line.push_str(&std::mem::take(&mut clause));
        }
    }
    writeln!(out, "{line}")
}

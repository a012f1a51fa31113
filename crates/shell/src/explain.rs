//! `--explain`: the flag, and the words in which a wrong answer is explained.

use std::io::{self, Write};

use text::grouped;

/// The width to which sentences are wrapped.
const WIDTH: usize = 80;

/// The flag that gives the user's own answer. It needs [`Parts`](crate::Parts) beside it.
#[derive(clap::Args, Clone, Copy, Debug)]
#[command(about = None, long_about = None)]
pub struct Explain {
    /// Say which of the usual mistakes give this wrong answer to part -p
    #[arg(long = "explain", value_name = "ANSWER", value_parser = answer)]
    #[arg(id = "explain", requires = "part", conflicts_with = "trace")]
    pub answer: Option<u128>,
}

fn answer(text: &str) -> Result<u128, String> {
    let count = text::count(text).map_err(|error| error.to_string())?;
    u128::try_from(count).map_err(|_| format!("the most is {}", grouped(u128::MAX)))
}

/// Lists the cause and the remedy of each mistake that gives the user's `result`. If there is
/// none, it says so, and what to try `next`.
///
/// # Errors
/// If `out` fails.
pub fn write_mistakes(
    out: &mut dyn Write,
    result: &str,
    mistakes: &[(&str, &str)],
    next: &str,
) -> io::Result<()> {
    let lead = match mistakes.len() {
        0 => format!("No mistake that was tried gives {result} by itself. {next}"),
        1 => format!("This mistake gives {result}:"),
        _ => format!("Each of these mistakes gives {result}:"),
    };
    write_paragraph(out, &lead)?;
    mistakes.iter().try_for_each(|(cause, remedy)| {
        write_wrapped(out, "- ", cause)?;
        write_wrapped(out, "  ", &format!("To mend it, {remedy}"))
    })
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

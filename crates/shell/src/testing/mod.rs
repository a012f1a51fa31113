//! `--test`: running somebody's own program until it fails, and shrinking the input that it fails on.
//!
//! A [`Problem`] supplies the inputs and their right answers. [`runner`] starts the program on one
//! input, [`search`] tries them all and shrinks a failure, and [`report`] tells what was found.

mod number;
mod report;
mod runner;
mod search;

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Result;
use disk::FileId;
use serde::Serialize;

pub use number::last_number;
pub use search::Findings;

use crate::{DEBUGGING, Exit, check_not_input, check_writable, write_file};
use runner::Runner;

/// What a program under test has to solve.
pub trait Problem {
    /// One input.
    type Input: Clone;
    /// What the program should make of an input.
    type Answer: Clone + PartialEq + Serialize;

    /// The input as the program gets it.
    fn text(&self, input: &Self::Input) -> String;

    /// The right answer.
    fn solve(&self, input: &Self::Input) -> Self::Answer;

    /// Finds the program's answer in its output.
    ///
    /// # Errors
    /// If there is none. The words follow "Its output holds no answer:".
    fn read(&self, input: &Self::Input, output: &str) -> Result<Self::Answer, String>;

    /// How many parts of each kind, such as boards and draws, shrinking may take from the input.
    fn parts(&self, input: &Self::Input) -> Vec<usize>;

    /// The input without these parts of one kind, if that still has the right form.
    fn without(&self, input: &Self::Input, kind: usize, parts: Range<usize>)
    -> Option<Self::Input>;

    /// A much smaller input that takes the same working. A program that gets only the large one right
    /// relies on its size, and shrinking would lead away from its bug.
    fn miniature(&self, _input: &Self::Input) -> Option<Self::Input> {
        None
    }
}

/// The flags that name the user's program.
#[derive(clap::Args, Clone, Debug)]
#[command(about = None, long_about = None)]
#[group(skip)]
pub struct Test {
    /// Run your program, and find a small input that it gets wrong. Inputs go to its standard input, or to a file named in place of {}
    #[arg(long = "test", id = "test", value_name = "COMMAND", help_heading = DEBUGGING)]
    command: Option<String>,

    /// Give your program this long for each input of --test
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds)]
    #[arg(requires = "test", help_heading = DEBUGGING)]
    timeout: Duration,
}

/// The flags of `--test` for a puzzle. It needs [`ReportFlags`](crate::ReportFlags) and
/// [`Explain`](crate::Explain) beside it.
#[derive(clap::Args, Clone, Debug)]
#[command(about = None, long_about = None)]
#[command(mut_arg("test", |flag| flag.requires("part").conflicts_with_all(["trace", "explain"])))]
pub struct PuzzleTest {
    /// The user's program.
    #[command(flatten)]
    pub program: Test,

    /// Save the smallest input on which --test fails
    #[arg(short, long, value_name = "FILE", requires = "test", help_heading = DEBUGGING)]
    pub output: Option<PathBuf>,
}

impl Test {
    /// Whether the user gave a program to test.
    pub fn is_asked(&self) -> bool {
        self.command.is_some()
    }

    /// Runs the program on the `inputs`. If it fails, shrinks that input, and saves it in `output`.
    ///
    /// # Errors
    /// If the program cannot be started, the file cannot be written, or the user interrupts.
    pub fn run<P: Problem>(
        &self,
        problem: &P,
        inputs: Vec<P::Input>,
        output: Option<&Path>,
    ) -> Result<Findings<P>> {
        let words = words(self.command.as_deref().unwrap_or_default())?;
        output.map_or(Ok(()), |path| check_output(path, &words))?;
        let findings = search::search(problem, inputs, &Runner::new(words)?, self.timeout)?;
        if let Some((path, failure)) = output.zip(findings.failure.as_ref()) {
            write_file(path, |out| Ok(out.write_all(failure.text.as_bytes())?))?;
        }
        Ok(findings)
    }
}

/// Splits a command as a shell would, and refuses what only a shell could do.
fn words(command: &str) -> Result<Vec<String>> {
    let refuse = |cause: &str| Exit::Usage.because(format!("--test: {cause}"));
    let words = shlex::split(command).ok_or_else(|| refuse("a quote is not closed"))?;
    let is_operator = |word: &&String| {
        ["|", "||", "&&", ";", "<", "<{}", ">", "2>", "2>&1"].contains(&word.as_str())
    };
    if let Some(operator) = words.iter().find(is_operator) {
        let advice = "write \"sh -c 'COMMAND'\" if you need one";
        return Err(refuse(&format!(
            "no shell runs the command, so it has no `{operator}`; {advice}"
        )));
    }
    if words.is_empty() { Err(refuse("the command is empty")) } else { Ok(words) }
}

fn check_output(path: &Path, words: &[String]) -> Result<()> {
    if disk::is_stream(path) {
        return Err(Exit::Usage.because("-o needs a file here, since the report is printed"));
    }
    if path.exists() && words.iter().any(|word| FileId::of(word.as_ref()) == FileId::of(path)) {
        let name = text::quoted(&path.to_string_lossy());
        let cause = format!("-o needs a file of its own, but {name} is also in the command");
        return Err(Exit::Usage.because(cause));
    }
    check_not_input("-o", path)?;
    check_writable(path)
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let time = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.filter(|time| !time.is_zero()).ok_or("expected a number of seconds above 0")
}

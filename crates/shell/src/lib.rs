//! What the programs share: files, arguments, progress and exit codes.
//!
//! This crate knows no puzzle. A program's `main` is one call of [`run`], and all that it does to
//! the outside world goes through [`Input`], [`print()`], [`write_file`] and [`note`].
//!
//! It serves this workspace's programs, and may change in any release.

mod args;
mod command_line;
mod comparison;
mod console;
mod exit;
mod explain;
mod files;
mod generate;
mod input;
#[cfg(feature = "manual")]
mod manual;
mod progress;
mod puzzle;
pub mod signals;
mod stopwatch;
mod testing;

use std::process::ExitCode;

pub use args::{Common, DEBUGGING, bytes, capped_count, count, size};
pub use comparison::Comparison;
pub use console::{note, print, shows_colour, warn};
pub use exit::{Exit, advice, is_closed_pipe, pass_over};
pub use explain::{Explain, MistakeReport, write_paragraph};
pub use files::{cannot_write, check_not_input, check_writable, is_input, write_file};
pub use generate::Generate;
pub use input::Input;
pub use progress::Progress;
pub use puzzle::{Parts, PuzzleInput, ReportFlags, write_json};
pub use stopwatch::Stopwatch;
pub use testing::{Findings, Problem, PuzzleTest, Test, last_number};

/// Parses the command line, runs the program, and turns its failure into a message and a code. If
/// the program caught a signal, the process then dies of that signal.
pub fn run<A: clap::Parser>(program: impl FnOnce(A) -> anyhow::Result<()>) -> ExitCode {
    #[cfg(feature = "manual")]
    if let Some(folder) = std::env::var_os("WRITE_MANUAL_TO") {
        return exit::report(manual::write(A::command(), folder.as_ref()).map_err(Into::into));
    }
    let code = exit::report(command_line::parse().and_then(program));
    signals::raise_again().unwrap_or(code)
}

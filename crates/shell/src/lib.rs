//! What the programs share: files, arguments, progress and exit codes.
//!
//! This crate knows no puzzle. A program's `main` is one call of [`run`], and all that it does to
//! the outside world goes through [`Input`], [`print()`], [`write_file`] and [`note`].
//!
//! It serves this workspace's programs, and may change in any release.

mod args;
mod command_line;
mod encoding;
mod exit;
mod generate;
mod input;
#[cfg(feature = "manual")]
mod manual;
mod output;
mod parts;
mod progress;
mod stopwatch;

pub use args::{Common, bytes, capped_count, count, size};
pub use exit::{Exit, run};
pub use generate::Generate;
pub use input::Input;
pub use output::{cannot_write, check_writable, note, print, warn, write_file};
pub use parts::Parts;
pub use progress::Progress;
pub use stopwatch::Stopwatch;

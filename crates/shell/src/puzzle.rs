//! The flags that the puzzles share: the input, the parts, and the form of the report.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;
use serde::Serialize;

use crate::{Common, Input};

/// The argument that names a puzzle's input.
#[derive(clap::Args, Clone, Debug)]
#[command(about = None, long_about = None)]
pub struct PuzzleInput {
    /// The puzzle's input, or - for standard input [default: the built-in example]
    input: Option<PathBuf>,
}

impl PuzzleInput {
    /// Whether the user named an input.
    pub fn is_named(&self) -> bool {
        self.input.is_some()
    }

    /// Opens the input that was named, or else `example`.
    ///
    /// # Errors
    /// If the file cannot be opened, or is a folder.
    pub fn open_or(&self, example: &str, common: &Common) -> Result<Input> {
        Input::open_or(self.input.as_deref(), example, common)
    }
}

/// The flags that say what to print.
#[derive(clap::Args, Clone, Copy, Debug)]
#[command(about = None, long_about = None)]
pub struct ReportFlags {
    /// The parts that are asked for.
    #[command(flatten)]
    pub parts: Parts,

    /// Print every step before the answers
    #[arg(long, conflicts_with = "json")]
    pub trace: bool,

    /// Print one JSON object
    #[arg(long)]
    pub json: bool,
}

/// The flag that picks a part.
#[derive(clap::Args, Clone, Copy, Debug)]
#[command(about = None, long_about = None)]
pub struct Parts {
    /// Print only the answer to this part
    #[arg(short, long, value_name = "1|2", value_parser = clap::value_parser!(u8).range(1..=2))]
    part: Option<u8>,
}

impl Parts {
    /// Whether this part is asked for, alone or with the other.
    pub fn wants(self, part: u8) -> bool {
        self.part.is_none_or(|asked| asked == part)
    }

    /// Writes both answers with their labels, or the one that is asked for without.
    ///
    /// # Errors
    /// If `out` fails.
    pub fn write(self, out: &mut dyn Write, [part1, part2]: [String; 2]) -> io::Result<()> {
        match self.part {
            Some(1) => writeln!(out, "{part1}"),
            Some(_) => writeln!(out, "{part2}"),
            None => writeln!(out, "Part 1: {part1}\nPart 2: {part2}"),
        }
    }
}

/// Writes a line of JSON: an object whose one field has this name.
///
/// # Errors
/// If `out` fails.
pub fn write_json(out: &mut dyn Write, name: &str, value: &impl Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *out, &BTreeMap::from([(name, value)]))?;
    writeln!(out)
}

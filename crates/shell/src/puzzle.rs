//! The two parts of a puzzle: which are asked for, and how their answers are printed.

use std::io::{self, Write};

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

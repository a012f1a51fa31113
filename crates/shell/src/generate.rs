//! What the puzzles' `generate` verbs share.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::{Common, Exit, Progress, Stopwatch, count, write_file};

/// The flags of a `generate` verb.
#[derive(clap::Args, Clone, Debug)]
#[group(skip)]
pub struct Generate {
    /// Any whole number; the same seed always gives the same result
    #[arg(long, value_name = "S", value_parser = count)]
    pub seed: u64,

    /// Write to this file, or - for standard output
    #[arg(short, long, value_name = "FILE", default_value = "-")]
    pub output: PathBuf,
}

impl Generate {
    /// Writes what a generator made, piece by piece.
    ///
    /// # Errors
    /// If the generator refused its arguments, or writing fails.
    pub fn write(
        &self,
        common: &Common,
        pieces: Result<impl ExactSizeIterator<Item = String>, text::Error>,
    ) -> Result<()> {
        let pieces =
            pieces.map_err(|error| Exit::Usage.for_fault(error, |error| error.to_string()))?;
        let mut stopwatch = Stopwatch::start(common);
        // A bar would tear text that is scrolling past on the same terminal.
        let scrolls = self.output == Path::new("-") && io::stdout().is_terminal();
        let total = pieces.len();
        write_file(&self.output, |out| {
            let mut progress = Progress::start();
            for (index, piece) in pieces.enumerate() {
                out.write_all(piece.as_bytes())?;
                if !scrolls && index % (1 + total / 1000) == 0 {
                    progress.update(index as f64 / total as f64, String::new);
                }
            }
            Ok(())
        })?;
        stopwatch.lap("generate");
        Ok(())
    }
}

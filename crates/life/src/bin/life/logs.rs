//! `--history` and `--stats`: files that grow a line for each generation.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use life::{Cells, Change, Universe};
use shell::Exit;

use crate::args::Run;
use crate::machine::SLICE;

/// The most that a killed run loses.
const FLUSH_EVERY: Duration = Duration::from_millis(100);

pub struct Logs {
    history: Option<Log>,
    stats: Option<Log>,
    /// The cells of the last generation that was logged.
    cells: Cells,
    flushed: Instant,
}

impl Logs {
    /// Refuses a log that would overwrite one of the run's other files.
    pub fn check(args: &Run) -> Result<()> {
        let files = [
            &args.history,
            &args.stats,
            &args.output.output,
            &args.source.input,
            &args.source.shape,
        ];
        for (index, flag) in ["--history", "--stats"].into_iter().enumerate() {
            let Some(log) = files[index] else { continue };
            if log == Path::new("-") {
                return Err(Exit::Usage
                    .because(format!("{flag} needs a file: standard output has the result")));
            }
            if files[index + 1..]
                .iter()
                .copied()
                .flatten()
                .any(|other| real_path(other) == real_path(log))
            {
                return Err(Exit::Usage.because(format!("{flag} needs a file of its own")));
            }
            if log.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("gz")) {
                return Err(Exit::Usage
                    .because(format!("{flag} streams plain text: compress it afterwards")));
            }
            shell::check_writable(log)?;
        }
        Ok(())
    }

    /// Begins the logs that were asked for, if any were.
    pub fn open(args: &Run, universe: &Universe) -> Result<Option<Self>> {
        if args.history.is_none() && args.stats.is_none() {
            return Ok(None);
        }
        let start = universe.pattern();
        let history = |path| {
            // A pattern that is refused must not cost the user an older log.
            Change::log_start(&start, &mut io::sink())?;
            Log::create(path, |out| Ok(Change::log_start(&start, out)?))
        };
        let stats = |path| {
            let (generation, population) = (&start.generation, start.cells.population());
            Log::create(path, |out| {
                Ok(writeln!(out, "generation,population,born,died\n{generation},{population},0,0")?)
            })
        };
        let mut logs = Self {
            history: args.history.as_deref().map(history).transpose()?,
            stats: args.stats.as_deref().map(stats).transpose()?,
            cells: start.cells.clone(),
            flushed: Instant::now(),
        };
        logs.flush()?;
        Ok(Some(logs))
    }

    /// Works on the next generation, and logs it once it is there.
    pub fn advance(&mut self, universe: &mut Universe) -> Result<()> {
        let next = universe.generation() + 1u8;
        if universe.advance_to(&next, SLICE)? {
            let before = std::mem::replace(&mut self.cells, universe.cells());
            let change = Change::between(&before, &self.cells, next)?;
            if let Some(history) = &mut self.history {
                history.write(|out| Ok(change.log(out)?))?;
            }
            if let Some(stats) = &mut self.stats {
                let Change { generation, population, born, died, .. } = &change;
                stats.write(|out| {
                    Ok(writeln!(
                        out,
                        "{generation},{population},{},{}",
                        born.population(),
                        died.population()
                    )?)
                })?;
            }
        }
        if self.flushed.elapsed() > FLUSH_EVERY { self.flush() } else { Ok(()) }
    }

    pub fn flush(&mut self) -> Result<()> {
        self.flushed = Instant::now();
        self.history
            .iter_mut()
            .chain(&mut self.stats)
            .try_for_each(|log| log.write(|out| Ok(out.flush()?)))
    }
}

struct Log {
    /// What to say if a write fails.
    failure: String,
    out: BufWriter<File>,
}

impl Log {
    fn create(path: &Path, begin: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<Self> {
        let failure = shell::cannot_write(path);
        let mut log =
            Self { out: BufWriter::new(File::create(path).context(failure.clone())?), failure };
        log.write(begin)?;
        Ok(log)
    }

    fn write(&mut self, write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
        write(&mut self.out).map_err(|error| match error.root_cause().downcast_ref::<io::Error>() {
            // Even a closed pipe is a failure here: the result is still to come.
            Some(cause) => Exit::Input.because(format!("{}: {cause}", self.failure)),
            None => error,
        })
    }
}

/// One name for a file, however it was written, and whether or not it exists.
fn real_path(path: &Path) -> PathBuf {
    path.canonicalize().or_else(|_| std::path::absolute(path)).unwrap_or_else(|_| path.into())
}

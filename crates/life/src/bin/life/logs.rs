//! `--history` and `--stats`: files that grow a line for each generation.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::Result;
use life::{Cells, Change, Universe};
use shell::Exit;

use crate::args::Run;
use crate::machine::SLICE;

/// The most that a killed run loses.
const FLUSH_EVERY: Duration = Duration::from_millis(100);
const COLUMNS: &str = "generation,population,born,died";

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
        let Run { history, stats, output, source, .. } = args;
        let files = [history, stats, &output.output, &source.input, &source.shape];
        for (index, flag) in ["--history", "--stats"].into_iter().enumerate() {
            let Some(log) = files[index] else { continue };
            let refuse = |cause| Err(Exit::Usage.because(format!("{flag} {cause}")));
            let mut others = files[index + 1..].iter().copied().flatten();
            if log == Path::new("-") {
                return refuse("needs a file: standard output has the result");
            }
            if others.any(|other| real_path(other) == real_path(log)) {
                return refuse("needs a file of its own");
            }
            if log.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("gz")) {
                return refuse("streams plain text: compress it afterwards");
            }
            shell::check_writable(log)?;
        }
        Ok(())
    }

    /// Begins the logs that were asked for, if any were.
    pub fn open(args: &Run, universe: &Universe) -> Result<Option<Self>> {
        let [mut history, mut stats] =
            [&args.history, &args.stats].map(|path| path.as_deref().map(Log::new));
        if history.is_none() && stats.is_none() {
            return Ok(None);
        }
        let start = universe.pattern();
        if let Some(history) = &mut history {
            history.write(|out| Ok(Change::log_start(&start, out)?))?;
        }
        if let Some(stats) = &mut stats {
            let (generation, population) = (&start.generation, start.cells.population());
            stats.write(|out| Ok(writeln!(out, "{COLUMNS}\n{generation},{population},0,0")?))?;
        }
        let mut logs = Self { history, stats, cells: start.cells, flushed: Instant::now() };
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
                let (born, died) = (born.population(), died.population());
                stats.write(|out| Ok(writeln!(out, "{generation},{population},{born},{died}")?))?;
            }
        }
        if self.flushed.elapsed() > FLUSH_EVERY { self.flush() } else { Ok(()) }
    }

    pub fn flush(&mut self) -> Result<()> {
        self.flushed = Instant::now();
        let mut logs = self.history.iter_mut().chain(&mut self.stats);
        logs.try_for_each(|log| log.write(|out| Ok(out.flush()?)))
    }
}

struct Log(BufWriter<LateFile>);

impl Log {
    fn new(path: &Path) -> Self {
        Self(BufWriter::new(LateFile { path: path.into(), file: None }))
    }

    fn write(&mut self, write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
        write(&mut self.0).map_err(|error| {
            let Some(cause) = error.root_cause().downcast_ref::<io::Error>() else { return error };
            // Even a closed pipe is a failure here: the result is still to come.
            Exit::Input.because(format!("{}: {cause}", shell::cannot_write(&self.0.get_ref().path)))
        })
    }
}

/// A file that its first byte creates, so that a pattern that is refused costs no older log.
struct LateFile {
    path: PathBuf,
    file: Option<File>,
}

impl Write for LateFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match &mut self.file {
            Some(file) => file.write(bytes),
            None => self.file.insert(File::create(&self.path)?).write(bytes),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.as_mut().map_or(Ok(()), File::flush)
    }
}

/// One name for a file, however it was written, and whether or not it exists.
fn real_path(path: &Path) -> PathBuf {
    path.canonicalize().or_else(|_| std::path::absolute(path)).unwrap_or_else(|_| path.into())
}

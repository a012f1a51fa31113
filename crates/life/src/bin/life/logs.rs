//! `--history` and `--stats`: files that grow a line for each generation.

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use life::{Cells, Change, Rule, Universe};
use life_pattern::living;
use shell::{Exit, LogFile};

use crate::args::Run;
use crate::machine::SLICE;

/// The most that a killed run loses.
const FLUSH_EVERY: Duration = Duration::from_millis(100);
const COLUMNS: &str = "generation,population,born,died";

/// The logs that were asked for, checked before any work, and still untouched.
pub struct LogFiles {
    history: Option<Log>,
    stats: Option<Log>,
}

/// The logs of a run that has begun.
pub struct Logs {
    history: Option<Log>,
    stats: Option<Log>,
    /// The cells of the last generation that was logged.
    cells: Cells,
    rule: Rule,
    flushed: Instant,
}

impl LogFiles {
    pub fn reserve(args: &Run) -> Result<Self> {
        let reserve =
            |flag, path: &Option<PathBuf>| path.as_deref().map(|path| Log::reserve(flag, path));
        Ok(Self {
            history: reserve("--history", &args.history).transpose()?,
            stats: reserve("--stats", &args.stats).transpose()?,
        })
    }

    /// Refuses a log that is one of the files that have been read.
    pub fn check_not_inputs(&self) -> Result<()> {
        let mut logs = self.history.iter().chain(&self.stats);
        logs.try_for_each(|log| shell::check_not_input(log.flag, &log.path))
    }

    /// Logs the first generation, if there are any logs.
    pub fn begin(self, universe: &Universe) -> Result<Option<Logs>> {
        let Self { mut history, mut stats } = self;
        if history.is_none() && stats.is_none() {
            return Ok(None);
        }
        let start = universe.pattern();
        if let Some(history) = &mut history {
            history.write(|out| Ok(Change::log_start(&start, out)?))?;
        }
        if let Some(stats) = &mut stats {
            let (generation, population) = (&start.generation, start.living().population());
            stats.write(|out| Ok(writeln!(out, "{COLUMNS}\n{generation},{population},0,0")?))?;
        }
        let mut logs =
            Logs { history, stats, cells: start.cells, rule: start.rule, flushed: Instant::now() };
        logs.flush()?;
        Ok(Some(logs))
    }
}

impl Logs {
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
                let change = match self.rule.unmarked() {
                    Some(_) => {
                        let [before, now] =
                            [&before, &self.cells].map(|cells| living(cells, self.rule));
                        Change::between(&before, &now, change.generation)?
                    }
                    None => change,
                };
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

struct Log {
    flag: &'static str,
    path: PathBuf,
    file: BufWriter<LogFile>,
}

impl Log {
    fn reserve(flag: &'static str, path: &Path) -> Result<Self> {
        let refuse = |cause| Err(Exit::Usage.because(format!("{flag} {cause}")));
        if path == Path::new("-") {
            return refuse("needs a file: standard output has the result");
        }
        if path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("gz")) {
            return refuse("streams plain text: compress it afterwards");
        }
        let file = LogFile::reserve(path).with_context(|| shell::cannot_write(path))?;
        Ok(Self { flag, path: path.into(), file: BufWriter::new(file) })
    }

    fn write(&mut self, write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
        write(&mut self.file).map_err(|error| {
            let Some(cause) = error.root_cause().downcast_ref::<io::Error>() else { return error };
            // Even a closed pipe is a failure here: the result is still to come.
            Exit::Input.because(format!("{}: {cause}", shell::cannot_write(&self.path)))
        })
    }
}

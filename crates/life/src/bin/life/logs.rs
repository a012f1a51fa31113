//! The files of `--history` and `--stats`.

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use disk::LogFile;
use shell::Exit;

/// A log that is locked, and is left untouched until the first write.
pub struct Log {
    flag: &'static str,
    path: PathBuf,
    file: BufWriter<Box<dyn Write + Send>>,
    /// Whether the run has another result, so that it fails if nobody reads the log any more.
    is_one_of_several: bool,
}

impl Log {
    pub fn reserve(flag: &'static str, path: &Path) -> Result<Self> {
        let refuse = |cause| Err(Exit::Usage.because(format!("{flag} {cause}")));
        if path == Path::new("-") {
            return refuse("needs a file: standard output has the result");
        }
        if path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("gz")) {
            return refuse("streams plain text: compress it afterwards");
        }
        let file = LogFile::reserve(path).with_context(|| shell::cannot_write(path))?;
        Ok(Self {
            flag,
            path: path.into(),
            file: BufWriter::new(Box::new(file)),
            is_one_of_several: true,
        })
    }

    /// A log on standard output.
    pub fn printed(flag: &'static str, is_one_of_several: bool) -> Self {
        Self {
            flag,
            path: "-".into(),
            file: BufWriter::new(Box::new(io::stdout())),
            is_one_of_several,
        }
    }

    /// Refuses to replace an input, or a file whose start does not show that it `may_go`.
    pub fn check(&self, may_go: impl Fn(&str) -> bool) -> Result<()> {
        let Self { flag, path, .. } = self;
        if path == "-" {
            return Ok(());
        }
        shell::check_not_input(flag, path)?;
        if disk::replaced_start(path).is_none_or(|start| may_go(&start)) {
            return Ok(());
        }
        let name = text::quoted(&path.to_string_lossy());
        Err(Exit::Usage.because(format!(
            "{flag} takes the name of its log, and {name} is some other file; name a new one, or add --force"
        )))
    }

    /// The error with the file's name. Even a closed pipe is a failure if a result is still to come.
    fn named(&self, error: &io::Error) -> io::Error {
        let kind = if self.is_one_of_several { io::ErrorKind::Other } else { error.kind() };
        io::Error::new(kind, format!("{}: {error}", shell::cannot_write(&self.path)))
    }
}

impl Write for Log {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes).map_err(|error| self.named(&error))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush().map_err(|error| self.named(&error))
    }
}

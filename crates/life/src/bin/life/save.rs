//! Saving a pattern in the format that its file's name asks for.

use std::ffi::OsStr;
use std::io::{BufWriter, IntoInnerError, Write};
use std::path::Path;

use anyhow::Result;
use flate2::Compression;
use flate2::write::GzEncoder;
use life::{Format, Pattern};
use shell::{Exit, Progress};

/// Where `-o` points. It is checked before the run, so that a mistyped name does not waste one.
pub struct Destination<'a> {
    path: &'a Path,
    format: Format,
    is_gzipped: bool,
}

impl<'a> Destination<'a> {
    pub fn new(path: &'a Path) -> Result<Self> {
        let is_gzipped = path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("gz"));
        let inner = if is_gzipped { path.with_extension("") } else { path.into() };
        shell::check_writable(path)?;
        let format = inner.extension().and_then(OsStr::to_str).and_then(Format::from_extension);
        let format = format.or(shell::is_stream(path).then_some(Format::Rle)).ok_or_else(|| {
            let name = text::quoted(&path.to_string_lossy());
            Exit::Usage.because(format!(
                "-o: {name} must end in .rle, .cells, .lif or .mc, each also with .gz"
            ))
        })?;
        Ok(Self { path, format, is_gzipped })
    }

    /// Whether saving would replace a file.
    pub fn replaces_a_file(&self) -> bool {
        !shell::is_stream(self.path) && self.path.is_file()
    }

    pub fn save(self, pattern: &Pattern) -> Result<()> {
        let write = |out: &mut dyn Write| {
            if !self.is_gzipped {
                return Ok(self.format.write(pattern, out)?);
            }
            let mut gzip = BufWriter::new(GzEncoder::new(out, Compression::default()));
            self.format.write(pattern, &mut gzip)?;
            gzip.into_inner().map_err(IntoInnerError::into_error)?.finish()?;
            Ok(())
        };
        // A spinner would tear text that is scrolling past.
        if shell::is_stream(self.path) {
            shell::write_file(self.path, write)?;
        } else {
            Progress::during("saving", || shell::write_file(self.path, write))?;
        }
        for warning in self.format.warnings(pattern) {
            shell::warn(&warning.in_file(&self.path.to_string_lossy()));
        }
        Ok(())
    }
}

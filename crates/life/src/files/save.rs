//! Saving a pattern in the format that its file's name asks for.

use std::fmt;
use std::io::{self, BufWriter, IntoInnerError};
use std::path::Path;
use std::str::FromStr;

use flate2::Compression;
use flate2::write::GzEncoder;

use super::rule_files;
use crate::{Error, Format, InputError, Note, Pattern};

/// Pattern files have few distinct bytes, so a long search for matches is slow and finds little. The usual level
/// of 6 takes ten times as long as this, to save a sixth of the size at most.
const GZIP_LEVEL: u32 = 2;

/// Saves a pattern in the format that the name's [`Ending`] gives, and returns the warnings of
/// [`Format::warnings`]. An old file is replaced only once the new one is whole.
///
/// # Errors
/// If the name has no such ending, and as for [`Ending::save`].
pub fn save(pattern: &Pattern, path: impl AsRef<Path>) -> Result<Vec<Note>, Error> {
    let (path, name) = (path.as_ref(), path.as_ref().to_string_lossy());
    let ending = Ending::of(path).map_err(|error| error.in_other_file(&name))?;
    ending.save(pattern, path).map_err(|error| match error {
        Error::Io(cause) => io::Error::new(cause.kind(), format!("{name}: {cause}")).into(),
        other => other,
    })
}

/// The end of a file's name, which gives its format. It reads and prints as `rle`, `mc.gz` and so on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ending {
    text: String,
    format: Format,
    is_gzipped: bool,
}

impl Ending {
    /// The ending of a file's name.
    ///
    /// # Errors
    /// If it names no format that can be written.
    pub fn of(path: &Path) -> Result<Self, InputError> {
        let name = path.to_string_lossy().to_ascii_lowercase();
        let unpacked = name.strip_suffix(".gz").unwrap_or(&name);
        let ending = unpacked.rsplit_once('.').and_then(|(stem, extension)| {
            let (text, is_gzipped) = (name[stem.len() + 1..].into(), unpacked != name);
            Some(Self { text, format: Format::from_extension(extension)?, is_gzipped })
        });
        ending.ok_or_else(|| {
            InputError::new(
                "must end in .rle, .cells, .lif, .mc, .txt, .csv or .json, each also with .gz",
            )
        })
    }

    /// The format.
    pub fn format(&self) -> Format {
        self.format
    }

    /// Saves a pattern in this format, whatever the file's name, and returns the warnings of
    /// [`Format::warnings`]. The name `-` is standard output. If the pattern's rule file would not be
    /// found from there, the file carries it.
    ///
    /// # Errors
    /// If the pattern is too large for the format, or the write fails. An old file is then as it was.
    pub fn save(&self, pattern: &Pattern, path: &Path) -> Result<Vec<Note>, Error> {
        let mut pattern = pattern.clone();
        pattern.rule = rule_files::as_saved_at(pattern.rule, path)?;
        disk::write_file::<Error>(path, |out| {
            if !self.is_gzipped {
                return self.format.write(&pattern, out);
            }
            let mut gzip = BufWriter::new(GzEncoder::new(out, Compression::new(GZIP_LEVEL)));
            self.format.write(&pattern, &mut gzip)?;
            gzip.into_inner().map_err(IntoInnerError::into_error)?.finish()?;
            Ok(())
        })?;
        let gzip = self.format.gzip_warning(&pattern).filter(|_| self.is_gzipped);
        Ok(self.format.warnings(&pattern).into_iter().chain(gzip).collect())
    }
}

impl Default for Ending {
    fn default() -> Self {
        Self { text: "rle".into(), format: Format::Rle, is_gzipped: false }
    }
}

impl FromStr for Ending {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        Self::of(format!(".{text}").as_ref())
    }
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.text)
    }
}

//! The file that `-o` names.

use std::path::Path;

use anyhow::{Context, Result};
use life::census::Haul;
use life::{Ending, Error, Format, Note, OpenOptions, Pattern, PatternFile};
use shell::{Exit, Progress};

/// Where `-o` points. It is checked before the run, so that a mistyped name does not waste one.
pub struct Destination<'a> {
    pub path: &'a Path,
    ending: Ending,
}

impl<'a> Destination<'a> {
    /// The `format` is for a name that gives none.
    pub fn new(path: &'a Path, format: Option<&Ending>) -> Result<Self> {
        shell::check_writable(path)?;
        let name = text::quoted(&path.to_string_lossy());
        let refuse = |cause| Err(Exit::Usage.because(format!("{name} {cause}")));
        let ending = match (Ending::of(path), format) {
            (Ok(own), Some(format)) if own.format() != format.format() => {
                return refuse(format!("contradicts --format {format}"));
            }
            (Ok(own), _) => own,
            (_, Some(format)) => format.clone(),
            _ if disk::is_stream(path) => {
                let is_gzipped = path.extension().is_some_and(|it| it.eq_ignore_ascii_case("gz"));
                if is_gzipped { "rle.gz" } else { "rle" }.parse()?
            }
            (Err(endings), None) if is_picture(path) => {
                return refuse(format!("{endings}; for a picture, use `life render`"));
            }
            (Err(endings), None) => return refuse(endings.to_string()),
        };
        Ok(Self { path, ending })
    }

    pub fn format(&self) -> Format {
        self.ending.format()
    }

    /// Whether the file is RLE that is not gzipped.
    pub fn is_plain_rle(&self) -> bool {
        self.ending == Ending::default()
    }

    /// Refuses to save a pattern, or a later generation of it, over a haul, or over an input that would lose something.
    pub fn check_no_loss(
        &self,
        pattern: &Pattern,
        options: &OpenOptions,
        max_memory: u64,
    ) -> Result<()> {
        let loss = match disk::replaced_start(self.path) {
            Some(start) if Haul::is_haul(&start) => Some("a haul"),
            Some(_) if shell::is_input(self.path) => {
                PatternFile::open(self.path, options)?.loss(pattern, self.format(), max_memory)
            }
            _ => None,
        };
        let name = text::quoted(&self.path.to_string_lossy());
        loss.map_or(Ok(()), |loss| {
            Err(Exit::Usage.because(format!(
                "saving over {name} would lose {loss}; name a new file, or add --force"
            )))
        })
    }

    /// Saves with a spinner, and tells the user of any loss.
    pub fn save(&self, pattern: &Pattern) -> Result<()> {
        let is_stream = disk::is_stream(self.path);
        // A spinner would tear text that is scrolling past.
        let warnings = if is_stream {
            self.save_quietly(pattern)?
        } else {
            Progress::during("saving", || self.save_quietly(pattern))?
        };
        // A matrix that is printed is an answer, and not a file to open again.
        let is_whole_answer =
            is_stream && self.format().is_matrix() && !pattern.living().has_states();
        let warnings = if is_whole_answer {
            Vec::from_iter(self.format().phase_loss(pattern))
        } else {
            warnings
        };
        for warning in &warnings {
            shell::warn(&warning.in_file(&self.path.to_string_lossy()));
        }
        Ok(())
    }

    /// Saves, and returns the warnings.
    pub fn save_quietly(&self, pattern: &Pattern) -> Result<Vec<Note>> {
        let saved = self.ending.save(pattern, self.path).map_err(|error| match error {
            Error::Io(cause) => anyhow::Error::from(cause),
            other => other.into(),
        });
        if self.path == Path::new("-") {
            saved
        } else {
            saved.with_context(|| shell::cannot_write(self.path))
        }
    }
}

fn is_picture(path: &Path) -> bool {
    path.extension().is_some_and(|own| {
        ["gif", "png", "svg", "y4m"].iter().any(|it| own.eq_ignore_ascii_case(it))
    })
}

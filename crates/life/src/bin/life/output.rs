//! Where a result goes: it is turned and cropped, saved, and then reported.

use std::path::{Path, PathBuf};

use anyhow::Result;
use life::{Bounds, Cells, Ending, OpenOptions, Outcome, Pattern, Turn};
use shell::Exit;

use crate::exit::bad_flag;
use crate::save::Destination;
use crate::{place, report};

pub const EDITING: &str = "Editing and converting";

/// Where a result goes.
#[derive(Debug, clap::Args)]
pub struct OutputFlags {
    /// Save the result as .rle, .mc, .cells or .lif, or as 0s and 1s in .txt, .csv or .json; add .gz to compress; - prints it
    #[arg(short, long, value_name = "FILE", group = "destination")]
    pub output: Option<PathBuf>,

    /// The format for standard output or --out-dir: rle (the default), mc, cells, lif, txt, csv or json
    #[arg(long, value_name = "ENDING", requires = "destination")]
    pub format: Option<Ending>,

    /// Print one JSON object
    #[arg(long)]
    pub json: bool,

    /// Mirror or rotate the result: flip-x, flip-y, rotate90, rotate180 or rotate270 (on hexagons, rotate60 and so on); may be repeated
    #[arg(long, value_name = "TURN", help_heading = EDITING)]
    transform: Vec<Turn>,

    /// Keep only this part of the result, after any --transform
    #[arg(long, value_name = "x,y,WxH", value_parser = place::rectangle, allow_hyphen_values = true, help_heading = EDITING)]
    crop: Option<Bounds>,
}

/// The flags for a result, checked before any work.
pub struct Output<'a> {
    flags: &'a OutputFlags,
    destination: Option<Destination<'a>>,
    /// Whether the pattern or a log goes to standard output, which leaves no room for a report.
    is_silent: bool,
    /// The input's name, if it is one of several.
    file: Option<&'a str>,
}

impl<'a> Output<'a> {
    /// The result is saved at `path`, if there is one.
    pub fn new(
        flags: &'a OutputFlags,
        path: Option<&'a Path>,
        file: Option<&'a str>,
    ) -> Result<Self> {
        let is_silent = path == Some(Path::new("-"));
        if flags.json && is_silent {
            return Err(Exit::Usage.because("-o - prints the pattern alone, so it excludes --json"));
        }
        let destination = path.map(|path| Destination::new(path, flags.format.as_ref()));
        Ok(Self { flags, destination: destination.transpose()?, is_silent, file })
    }

    /// Leaves standard output to another flag.
    pub fn give_way_to(&mut self, flag: &str) -> Result<()> {
        if self.is_silent || self.flags.json {
            return Err(Exit::Usage
                .because(format!("{flag} prints its log alone, so it excludes --json and -o -")));
        }
        self.is_silent = true;
        Ok(())
    }

    pub fn saves(&self) -> bool {
        self.destination.is_some()
    }

    /// Refuses, before a pattern is run, the turns that its result could not take.
    pub fn check_turns(&self, pattern: &Pattern) -> Result<()> {
        let mut empty = pattern.clone();
        empty.cells = Cells::default();
        self.turned(empty).map(drop)
    }

    /// Refuses, before a pattern is run, to save it over a haul, or over an input that would lose something.
    pub fn check_no_loss(
        &self,
        pattern: &Pattern,
        options: &OpenOptions,
        max_memory: u64,
    ) -> Result<()> {
        self.destination
            .iter()
            .try_for_each(|file| file.check_no_loss(pattern, options, max_memory))
    }

    /// Saves and reports a result. It is reported even if it cannot be turned, cropped or saved.
    pub fn write(mut self, mut outcome: Outcome) -> Result<()> {
        let edited = self.turned(outcome.pattern.clone()).and_then(|mut pattern| {
            if let Some(part) = &self.flags.crop {
                pattern.cells = pattern.cells.crop(part)?;
            }
            Ok(pattern)
        });
        match edited {
            Ok(pattern) => outcome.pattern = pattern,
            Err(error) => {
                shell::note("this is the result before any turn or crop");
                self.keep_any_old_file();
                if let Err(unsaved) = self.save_and_report(&outcome, None) {
                    shell::warn(&format!("{unsaved:#}"));
                }
                return Err(error);
            }
        }
        let part = self.flags.crop.as_ref();
        self.save_and_report(&outcome, part)
    }

    /// Turns, crops, saves and reports what a failed run had reached.
    pub fn write_failed(mut self, outcome: Outcome) {
        self.keep_any_old_file();
        if let Err(error) = self.write(outcome) {
            shell::warn(&format!("{error:#}"));
        }
    }

    /// A run that has failed replaces no file.
    fn keep_any_old_file(&mut self) {
        if self.destination.take_if(|destination| disk::would_replace(destination.path)).is_some() {
            shell::note("the -o file is left as it was; a new name would get the result so far");
        }
    }

    fn turned(&self, mut pattern: Pattern) -> Result<Pattern> {
        for &turn in &self.flags.transform {
            pattern.turn(turn).map_err(|error| bad_flag("--transform", &error))?;
        }
        Ok(pattern)
    }

    /// A matrix is of the whole `part` that the pattern has been cropped to.
    fn save_and_report(self, outcome: &Outcome, part: Option<&Bounds>) -> Result<()> {
        let pattern = &outcome.pattern;
        let saved = match (&self.destination, part) {
            (Some(file), Some(part)) if file.format().is_matrix() => pattern
                .cut_out(part)
                .map_err(|error| bad_flag("--crop", &error))
                .and_then(|matrix| file.save(&matrix)),
            (Some(file), _) => file.save(pattern),
            (None, _) => Ok(()),
        };
        let reported = shell::print(|out, in_colour| match (self.is_silent, self.flags.json) {
            (true, _) => Ok(()),
            (_, true) => report::json(outcome, self.file, out),
            _ => match self.file.map(text::printable).zip(self.destination.as_ref()) {
                Some((file, destination)) if saved.is_ok() => Ok(writeln!(
                    out,
                    "{file} -> {}",
                    text::printable(&destination.path.to_string_lossy())
                )?),
                _ => report::words(pattern, self.file, in_colour, out),
            },
        });
        saved.and(reported)
    }
}

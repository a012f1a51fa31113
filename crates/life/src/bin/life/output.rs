//! Handing a result over: it is saved, and then reported.

use std::path::Path;

use anyhow::Result;
use life::{Pattern, Universe};
use shell::Exit;

use crate::args::Output;
use crate::report;
use crate::save::Destination;

/// `-o` and `--json`, checked before any work.
pub struct Delivery<'a> {
    destination: Option<Destination<'a>>,
    is_json: bool,
    /// Whether `-o` has standard output, which leaves no room for a report.
    is_silent: bool,
}

impl<'a> Delivery<'a> {
    pub fn new(args: &'a Output) -> Result<Self> {
        let is_silent = args.output.as_deref() == Some(Path::new("-"));
        if args.json && is_silent {
            return Err(Exit::Usage.because("-o - prints the pattern alone, so it excludes --json"));
        }
        let destination = args.output.as_deref().map(Destination::new).transpose()?;
        Ok(Self { destination, is_json: args.json, is_silent })
    }

    pub fn of(self, pattern: &Pattern, engine: &str) -> Result<()> {
        if let Some(destination) = self.destination {
            destination.save(pattern)?;
        }
        shell::print(|out, in_colour| match (self.is_silent, self.is_json) {
            (true, _) => Ok(()),
            (_, true) => report::json(pattern, engine, out),
            _ => report::words(pattern, in_colour, out),
        })
    }

    /// The engine's memory is freed first, for saving may need it.
    pub fn of_run(self, universe: Universe) -> Result<()> {
        let (pattern, engine) = (universe.pattern(), universe.engine());
        drop(universe);
        self.of(&pattern, &engine.to_string())
    }

    /// Delivers what a failed run had reached. Like any failed run, it replaces no file.
    pub fn salvage(mut self, universe: Universe) {
        if self.destination.take_if(|destination| destination.is_taken()).is_some() {
            shell::note("the -o file is left as it was; a new name would get the result so far");
        }
        if let Err(error) = self.of_run(universe) {
            shell::warn(&format!("{error:#}"));
        }
    }
}

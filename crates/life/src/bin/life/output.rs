//! Where a result goes: it is saved, and then reported.

use std::path::Path;

use anyhow::Result;
use life::{Pattern, Rule, Universe};
use shell::Exit;

use crate::args::OutputFlags;
use crate::report;
use crate::save::Destination;

/// `-o` and `--json`, checked before any work.
pub struct Output<'a> {
    destination: Option<Destination<'a>>,
    is_json: bool,
    /// Whether `-o` has standard output, which leaves no room for a report.
    is_silent: bool,
}

impl<'a> Output<'a> {
    pub fn new(flags: &'a OutputFlags) -> Result<Self> {
        let is_silent = flags.output.as_deref() == Some(Path::new("-"));
        if flags.json && is_silent {
            return Err(Exit::Usage.because("-o - prints the pattern alone, so it excludes --json"));
        }
        let destination = flags.output.as_deref().map(Destination::new).transpose()?;
        Ok(Self { destination, is_json: flags.json, is_silent })
    }

    /// Saves and reports a pattern. It is reported even if it cannot be saved.
    pub fn write(self, pattern: &Pattern, engine: &str) -> Result<()> {
        let saved = self.destination.map_or(Ok(()), |destination| destination.save(pattern));
        let reported = shell::print(|out, in_colour| match (self.is_silent, self.is_json) {
            (true, _) => Ok(()),
            (_, true) => report::json(pattern, engine, out),
            _ => report::words(pattern, in_colour, out),
        });
        saved.and(reported)
    }

    /// The same for the end of a run in this rule. The engine's memory is freed first, for saving may need it.
    pub fn write_run(self, universe: Universe, rule: Rule) -> Result<()> {
        let (mut pattern, engine) = (universe.pattern(), universe.engine());
        drop(universe);
        pattern.rule = rule;
        self.write(&pattern, &engine.to_string())
    }

    /// The same for what a failed run had reached. Like any failed run, it replaces no file.
    pub fn write_failed_run(mut self, universe: Universe, rule: Rule) {
        if self.destination.take_if(|destination| destination.replaces_a_file()).is_some() {
            shell::note("the -o file is left as it was; a new name would get the result so far");
        }
        if let Err(error) = self.write_run(universe, rule) {
            shell::warn(&format!("{error:#}"));
        }
    }
}

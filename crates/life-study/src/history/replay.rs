//! Reads a log a line at a time, and checks each line against those before it.

use grid::Point;
use life_pattern::{Cells, Pattern, World};
use life_rule::RuleFiles;
use num_bigint::BigUint;
use serde::Deserialize;
use serde_json::value::RawValue;
use text::{Error, Note, Setting, Source, grouped};

use super::json::{Fault, at, for_each_cell, generation, malformed, parse};
use super::set::{CellSet, StateSet};
use super::write::{FORMAT, VERSIONS};

/// Replays a history log. Its memory follows the pattern, and not the log's length.
#[derive(Clone, Debug)]
pub struct Replay {
    /// All but the cells, once the first line is in.
    pattern: Option<Pattern>,
    cells: StateSet,
    max_memory: u64,
    lines: usize,
    /// The fault of a line that ends too soon. It is forgiven only in the last line.
    cut: Option<Error>,
    /// The line on which the zero bytes start, if the log ends in some, as a crash can leave it.
    zeros: Option<usize>,
}

#[derive(Deserialize)]
struct Preamble {
    format: Option<String>,
    version: Option<u64>,
}

#[derive(Deserialize)]
struct First<'a> {
    rule: String,
    rule_file: Option<String>,
    world: String,
    shape: Option<String>,
    #[serde(default)]
    wrap: bool,
    #[serde(borrow)]
    generation: &'a RawValue,
    #[serde(borrow)]
    cells: &'a RawValue,
    name: Option<String>,
    author: Option<String>,
    comments: Option<String>,
}

#[derive(Deserialize)]
struct Later<'a> {
    #[serde(borrow)]
    generation: &'a RawValue,
    population: u64,
    #[serde(borrow)]
    born: &'a RawValue,
    #[serde(borrow)]
    died: &'a RawValue,
    #[serde(borrow)]
    changed: Option<&'a RawValue>,
}

impl Default for Replay {
    fn default() -> Self {
        Self::within(u64::MAX)
    }
}

impl Replay {
    /// A replay that refuses a generation whose cells would take over half of `max_memory`.
    pub fn within(max_memory: u64) -> Self {
        Self {
            pattern: None,
            cells: StateSet::within(max_memory),
            max_memory,
            lines: 0,
            cut: None,
            zeros: None,
        }
    }

    /// Whether a text that starts so is a log, and not a pattern.
    pub fn is_log(start: &str) -> bool {
        let is_first_line = |line: &str| line.starts_with('{') && line.contains(FORMAT);
        Source::new(start).is_ok_and(|source| source.lines().next().is_some_and(is_first_line))
    }

    /// Takes in the log's next line, empty ones too.
    ///
    /// # Errors
    /// If it is malformed, is of an unknown version, contradicts the lines before it, or is past
    /// the limit on memory.
    pub fn feed(&mut self, line: &str) -> Result<(), Error> {
        self.lines += 1;
        let zeros = line.trim_end().ends_with('\0').then_some(self.lines);
        let is_padding = |c: char| c.is_whitespace() || matches!(c, '\u{feff}' | '\0');
        let whole = line.trim_start_matches('\u{feff}').trim_end_matches(is_padding);
        let line = whole.trim_start_matches(is_padding);
        if line.is_empty() || line.starts_with("```") || matches!(line, "[code]" | "[/code]") {
            self.zeros = self.zeros.or(zeros);
            return Ok(());
        }
        self.zeros = zeros;
        if let Some(error) = self.cut.take() {
            return Err(error);
        }
        let fed = if self.pattern.is_none() { self.begin(line) } else { self.go_on(line) };
        let (number, indent) = (self.lines, whole.len() - line.len());
        let place = |(offset, error): Fault| error.at(number, whole, indent + offset);
        self.cut = self.cut.take().map(|cut| place((line.len(), cut)));
        fed.map_err(place)
    }

    /// The generation reached, once the first line is in.
    pub fn generation(&self) -> Option<&BigUint> {
        self.pattern.as_ref().map(|pattern| &pattern.generation)
    }

    /// The pattern at the generation reached, and a warning if the log was cut short after it.
    ///
    /// # Errors
    /// If no line is in, or the cells would take over half of `max_memory`.
    pub fn pattern(&self, max_memory: u64) -> Result<(Pattern, Option<Note>), Error> {
        let mut pattern = self.pattern.clone().ok_or_else(|| Error::new("the log is empty"))?;
        pattern.cells = self.cells.to_cells(max_memory)?;
        let damage = match (&self.cut, self.zeros) {
            (Some(cut), _) => Some(("is cut short", cut.line())),
            (None, Some(line)) => Some(("has only zero bytes, as a crash leaves,", Some(line))),
            (None, None) => None,
        };
        let warning = damage.map(|(damage, line)| {
            let generation = grouped(&pattern.generation);
            let mut note = Note::warning(format!("the log {damage} after generation {generation}"));
            note.line = line;
            note
        });
        Ok((pattern, warning))
    }

    fn begin(&mut self, line: &str) -> Result<(), Fault> {
        let not_a_log = || (0, Error::new("this is not a history log"));
        let preamble: Preamble =
            if line.starts_with('{') { parse(line)? } else { return Err(not_a_log()) };
        if preamble.format.as_deref() != Some(FORMAT) {
            return Err(not_a_log());
        }
        if !preamble.version.is_some_and(|version| VERSIONS.contains(&version)) {
            let cause = "the log's version is unknown: life reads versions 1 and 2";
            return Err(at(line, "version", Error::new(cause)));
        }
        let first: First<'_> = parse(line)?;
        let world = match first.shape.filter(|_| first.world == "shape") {
            Some(shape) if first.wrap => shape.parse().and_then(World::wrapped),
            Some(shape) => shape.parse().map(World::shaped),
            None => first.world.parse(),
        };
        let mut pattern = Pattern::default();
        let file = first.rule_file.as_deref().and_then(|text| Source::new(text).ok());
        let rule = RuleFiles::default().read(&first.rule, file.as_ref());
        // A log has all that it needs, so no setting is to blame.
        pattern.rule = rule.map_err(|(_, error)| at(line, "rule", Error::new(error.message())))?;
        pattern.world = world.map_err(|error| at(line, "world", error))?;
        pattern.generation = generation(line, first.generation)?;
        for_each_cell(line, "cells", first.cells, |cell, state| {
            add(&mut self.cells, cell, state, &pattern)
        })?;
        (pattern.name, pattern.author) = (first.name, first.author);
        if let Some(comments) = &first.comments {
            self.add_comments(comments, &mut pattern)
                .map_err(|error| at(line, "comments", error))?;
        }
        self.pattern = Some(pattern);
        Ok(())
    }

    /// Gives the first generation its comments, and makes any script in them count from its cells.
    fn add_comments(&self, comments: &str, pattern: &mut Pattern) -> Result<(), Error> {
        let lines = comments.split('\n');
        if (lines.clone().count() * size_of::<String>()) as u64 > self.max_memory / 2 {
            return Err(Error::past(Setting::MaxMemory, "the comments have too many lines"));
        }
        pattern.comments = lines.map(String::from).collect();
        if pattern.has_script() {
            pattern.cells = self.cells.to_cells(self.max_memory)?;
            pattern.anchor_script();
            pattern.cells = Cells::default();
        }
        Ok(())
    }

    fn go_on(&mut self, line: &str) -> Result<(), Fault> {
        if !line.starts_with('{') {
            return Err((0, Error::new("expected a generation, which starts with `{`")));
        }
        let later: Later<'_> = match serde_json::from_str(line) {
            Err(error) if error.is_eof() => {
                self.cut = Some(Error::new("this line is cut short"));
                return Ok(());
            }
            parsed => parsed.map_err(|error| malformed(&error))?,
        };
        let pattern = self.pattern.as_mut().expect("the first line is in");
        let fault = |key: &str, cause: String| Err(at(line, key, Error::new(cause)));
        let (expected, found) = (&pattern.generation + 1u8, generation(line, later.generation)?);
        if found != expected {
            return fault("generation", format!("expected generation {expected}, found {found}"));
        }
        let mut died = CellSet::default();
        for_each_cell(line, "died", later.died, |cell, _| {
            require(died.insert(cell), cell, "dies twice")?;
            self.cells.set_state(cell, 1)?;
            require(self.cells.live.remove(cell), cell, "dies, but is not alive")
        })?;
        if let Some(changed) = later.changed {
            for_each_cell(line, "changed", changed, |cell, state| {
                require(self.cells.live.contains(cell), cell, "changes, but is not alive")?;
                set_state(&mut self.cells, cell, state, pattern)
            })?;
        }
        for_each_cell(line, "born", later.born, |cell, state| {
            require(!died.contains(cell), cell, "is born, but is alive already")?;
            add(&mut self.cells, cell, state, pattern)
        })?;
        let (counted, stated) = (self.cells.live.population(), later.population);
        if counted != stated {
            return fault("population", format!("the population is {counted}, not {stated}"));
        }
        pattern.generation = found;
        Ok(())
    }
}

fn add(cells: &mut StateSet, cell: Point, state: u8, pattern: &Pattern) -> Result<(), Error> {
    let Point { x, y } = cell;
    if x.unsigned_abs().max(y.unsigned_abs()) > 1 << 61 {
        return Err(Error::limit(format!("the cell [{x},{y}] lies past 2^61")));
    }
    require(pattern.world.contains(cell), cell, "is outside the world")?;
    require(cells.live.insert(cell), cell, "is born, but is alive already")?;
    set_state(cells, cell, state, pattern)
}

fn set_state(cells: &mut StateSet, cell: Point, state: u8, pattern: &Pattern) -> Result<(), Error> {
    let is_live = (1..pattern.rule.states()).contains(&state.into());
    require(is_live, cell, "is in no live state of the rule")?;
    cells.set_state(cell, state)
}

fn require(holds: bool, Point { x, y }: Point, otherwise: &str) -> Result<(), Error> {
    if holds { Ok(()) } else { Err(Error::new(format!("the cell [{x},{y}] {otherwise}"))) }
}

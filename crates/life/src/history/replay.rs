//! Reads a log a line at a time, and checks that it hangs together.

use grid::Point;
use num_bigint::BigUint;
use rustc_hash::FxHashSet;
use serde::Deserialize;
use serde_json::value::RawValue;
use text::{Error, Note, Source, grouped};

use super::{FORMAT, VERSION};
use crate::cells::{Builder, Position, Run};
use crate::{Pattern, World};

/// Replays a history log. Its memory follows the population, and not the log's length.
#[derive(Clone, Debug, Default)]
pub struct Replay {
    /// The rule, the world and the generation, once the first line is in.
    pattern: Option<Pattern>,
    live: FxHashSet<Point>,
    lines: usize,
    /// The fault of a line that ends too soon. It is forgiven only in the last line.
    cut: Option<Error>,
}

#[derive(Deserialize)]
struct Preamble {
    format: Option<String>,
    version: Option<u64>,
}

#[derive(Deserialize)]
struct First<'a> {
    rule: String,
    world: String,
    shape: Option<String>,
    #[serde(default)]
    wrap: bool,
    #[serde(borrow)]
    generation: &'a RawValue,
    cells: Vec<(i64, i64)>,
}

#[derive(Deserialize)]
struct Later<'a> {
    #[serde(borrow)]
    generation: &'a RawValue,
    population: u64,
    born: Vec<(i64, i64)>,
    died: Vec<(i64, i64)>,
}

/// A fault, and its offset in the line.
type Fault = (usize, Error);

impl Replay {
    /// Whether a text that starts so is a log, and not a pattern.
    pub fn is_log(start: &str) -> bool {
        Source::new(start).is_ok_and(|source| source.as_str().trim_ascii_start().starts_with('{'))
    }

    /// Takes in the log's next line, empty ones too.
    ///
    /// # Errors
    /// If it is malformed, is of an unknown version, or contradicts the lines before it.
    pub fn feed(&mut self, line: &str) -> Result<(), Error> {
        self.lines += 1;
        let is_padding = |c: char| c.is_whitespace() || matches!(c, '\u{feff}' | '\0');
        let whole = line.trim_start_matches('\u{feff}').trim_end_matches(is_padding);
        let line = whole.trim_start_matches(is_padding);
        if line.is_empty() || line.starts_with("```") || matches!(line, "[code]" | "[/code]") {
            return Ok(());
        }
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

    /// The pattern at the generation reached, and a warning if the line after it was cut short.
    ///
    /// # Errors
    /// If no line is in, or the cells would take over half of `max_memory`.
    pub fn pattern(&self, max_memory: u64) -> Result<(Pattern, Option<Note>), Error> {
        let mut pattern = self.pattern.clone().ok_or_else(|| Error::new("the log is empty"))?;
        let mut builder = Builder::within(max_memory);
        for &start in &self.live {
            builder.add_run(Run { start, length: 1 })?;
        }
        pattern.cells = builder.finish(&Position::default());
        let warning = self.cut.as_ref().map(|cut| {
            let mut note = Note::warning(format!(
                "the log is cut short after generation {}",
                grouped(&pattern.generation)
            ));
            note.line = cut.line();
            note
        });
        Ok((pattern, warning))
    }

    fn begin(&mut self, line: &str) -> Result<(), Fault> {
        let not_a_log = || (0, Error::new("this is not a history log, as `life --history` writes"));
        let preamble: Preamble =
            if line.starts_with('{') { parse(line)? } else { return Err(not_a_log()) };
        if preamble.format.as_deref() != Some(FORMAT) {
            return Err(not_a_log());
        }
        if preamble.version != Some(VERSION) {
            return Err(at(
                line,
                "version",
                Error::new(format!("the log's version is unknown: life reads version {VERSION}")),
            ));
        }
        let first: First<'_> = parse(line)?;
        let world = match first.shape.filter(|_| first.world == "shape") {
            Some(shape) if first.wrap => shape.parse().and_then(World::wrapped),
            Some(shape) => shape.parse().map(World::shaped),
            None => first.world.parse(),
        };
        let pattern = Pattern {
            rule: first.rule.parse().map_err(|error| at(line, "rule", error))?,
            world: world.map_err(|error| at(line, "world", error))?,
            generation: generation(line, first.generation)?,
            ..Pattern::default()
        };
        add(&mut self.live, &first.cells, &pattern.world)
            .map_err(|error| at(line, "cells", error))?;
        self.pattern = Some(pattern);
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
        if let Some((x, y)) =
            later.died.iter().find(|&&(x, y)| !self.live.contains(&Point::new(x, y)))
        {
            return fault("died", format!("the cell [{x},{y}] dies, but is not alive"));
        }
        add(&mut self.live, &later.born, &pattern.world)
            .map_err(|error| at(line, "born", error))?;
        if let Some((x, y)) =
            later.died.iter().find(|&&(x, y)| !self.live.remove(&Point::new(x, y)))
        {
            return fault("died", format!("the cell [{x},{y}] dies twice"));
        }
        if later.population != self.live.len() as u64 {
            return fault(
                "population",
                format!("the population is {}, not {}", self.live.len(), later.population),
            );
        }
        pattern.generation = found;
        Ok(())
    }
}

fn add(live: &mut FxHashSet<Point>, born: &[(i64, i64)], world: &World) -> Result<(), Error> {
    for &(x, y) in born {
        let cell = Point::new(x, y);
        if x.unsigned_abs().max(y.unsigned_abs()) > 1 << 61 {
            return Err(Error::limit(format!("the cell [{x},{y}] lies past 2^61")));
        }
        if !world.contains(cell) {
            return Err(Error::new(format!("the cell [{x},{y}] is outside the world")));
        }
        if !live.insert(cell) {
            return Err(Error::new(format!("the cell [{x},{y}] is born, but is alive already")));
        }
    }
    Ok(())
}

fn parse<'a, T: Deserialize<'a>>(line: &'a str) -> Result<T, Fault> {
    serde_json::from_str(line).map_err(|error| malformed(&error))
}

fn malformed(error: &serde_json::Error) -> Fault {
    let message = error.to_string();
    let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
    (error.column().saturating_sub(1), Error::new(cause.chars().take(200).collect::<String>()))
}

fn generation(line: &str, number: &RawValue) -> Result<BigUint, Fault> {
    text::count(number.get()).map_err(|error| at(line, "generation", error))
}

/// A fault in the field of this name.
fn at(line: &str, key: &str, error: Error) -> Fault {
    (line.find(&format!("\"{key}\"")).unwrap_or(0), error)
}

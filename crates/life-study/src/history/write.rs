//! The two kinds of line in a log, as they are written.

use std::cell::RefCell;
use std::io::{self, BufWriter, IntoInnerError, Write};

use grid::Point;
use life_pattern::{Cells, Error, Pattern};
use num_bigint::BigUint;
use serde::{Serialize, Serializer};
use serde_json::value::RawValue;

use super::Change;

pub const FORMAT: &str = "life-history";
/// The versions for two states, and for more.
pub const VERSIONS: [u64; 2] = [1, 2];

pub fn first_line(pattern: &Pattern, out: &mut dyn Write) -> Result<(), Error> {
    #[derive(Serialize)]
    struct First<'a> {
        format: &'static str,
        version: u64,
        rule: String,
        #[serde(skip_serializing_if = "Option::is_none")]
        rule_file: Option<&'static str>,
        world: String,
        #[serde(skip_serializing_if = "Option::is_none")]
        shape: Option<String>,
        #[serde(skip_serializing_if = "Option::is_none")]
        wrap: Option<bool>,
        generation: Box<RawValue>,
        cells: List<'a>,
        #[serde(skip_serializing_if = "Option::is_none")]
        name: &'a Option<String>,
        #[serde(skip_serializing_if = "Option::is_none")]
        author: &'a Option<String>,
        #[serde(skip_serializing_if = "Option::is_none")]
        comments: Option<String>,
    }

    let Pattern { rule, world, generation, cells, name, author, comments, .. } = pattern;
    let first = First {
        format: FORMAT,
        version: VERSIONS[usize::from(rule.states() > 2)],
        rule: rule.to_string(),
        rule_file: rule.file().map(|(text, _)| text),
        world: world.to_string(),
        shape: world.shape().map(ToString::to_string),
        wrap: world.shape().map(|_| world.wraps()),
        generation: number(generation)?,
        cells: list(cells)?,
        name,
        author,
        comments: (!comments.is_empty()).then(|| pattern.settled_comments().join("\n")),
    };
    line(&first, out)
}

pub fn later_line(change: &Change, out: &mut dyn Write) -> Result<(), Error> {
    #[derive(Serialize)]
    struct Later<'a> {
        generation: Box<RawValue>,
        population: Box<RawValue>,
        born: List<'a>,
        died: List<'a>,
        #[serde(skip_serializing_if = "Option::is_none")]
        changed: Option<List<'a>>,
    }

    let Change { generation, population, born, died, changed } = change;
    let later = Later {
        generation: number(generation)?,
        population: number(population)?,
        born: list(born)?,
        died: list(died)?,
        changed: (!changed.is_empty()).then(|| list(changed)).transpose()?,
    };
    line(&later, out)
}

/// A list of cells that is written as it is produced, and so only once.
struct List<'a>(RefCell<Box<dyn Iterator<Item = Cell> + 'a>>);

#[derive(Serialize)]
#[serde(untagged)]
enum Cell {
    Live(i64, i64),
    InState(i64, i64, u8),
}

fn list(cells: &Cells) -> Result<List<'_>, Error> {
    let cell = |(Point { x, y }, state)| {
        if state == 1 { Cell::Live(x, y) } else { Cell::InState(x, y, state) }
    };
    Ok(List(RefCell::new(if cells.state_bound() > 2 {
        Box::new(cells.states()?.map(cell))
    } else {
        Box::new(cells.points()?.map(move |point| cell((point, 1))))
    })))
}

impl Serialize for List<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.borrow_mut().by_ref())
    }
}

/// A whole number with every digit, unless they are more than a replay takes.
fn number(number: &BigUint) -> Result<Box<RawValue>, Error> {
    let digits = number.to_string();
    if digits.len() > text::MAX_STORED_DIGITS {
        let limit = text::grouped(text::MAX_STORED_DIGITS);
        return Err(Error::TooLarge(format!(
            "the generation is past a log's limit of {limit} digits"
        )));
    }
    Ok(RawValue::from_string(digits).expect("digits are a JSON number"))
}

fn line(fields: &impl Serialize, out: &mut dyn Write) -> Result<(), Error> {
    // Each bracket and comma is a write, which is slow through `dyn`.
    let mut buffer = BufWriter::new(out);
    serde_json::to_writer(&mut buffer, fields).map_err(io::Error::from)?;
    Ok(buffer.into_inner().map_err(IntoInnerError::into_error)?.write_all(b"\n")?)
}

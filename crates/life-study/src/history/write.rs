//! The two kinds of line in a log, as they are written.

use std::cell::RefCell;
use std::io::{self, Write};

use grid::Point;
use life_pattern::{Cells, Error, Pattern};
use num_bigint::BigUint;
use serde::{Serialize, Serializer};
use serde_json::value::RawValue;

pub const FORMAT: &str = "life-history";
pub const VERSION: u64 = 1;

pub fn first_line(pattern: &Pattern, out: &mut dyn Write) -> Result<(), Error> {
    #[derive(Serialize)]
    struct First<P> {
        format: &'static str,
        version: u64,
        rule: String,
        world: String,
        #[serde(skip_serializing_if = "Option::is_none")]
        shape: Option<String>,
        #[serde(skip_serializing_if = "Option::is_none")]
        wrap: Option<bool>,
        generation: Box<RawValue>,
        cells: P,
    }

    let Pattern { rule, world, generation, cells, .. } = pattern;
    let first = First {
        format: FORMAT,
        version: VERSION,
        rule: rule.to_string(),
        world: world.to_string(),
        shape: world.shape().map(ToString::to_string),
        wrap: world.shape().map(|_| world.wraps()),
        generation: number(generation),
        cells: Points(cells.points()?.into()),
    };
    line(&first, out)
}

pub fn later_line(
    generation: &BigUint,
    population: &BigUint,
    [born, died]: [&Cells; 2],
    out: &mut dyn Write,
) -> Result<(), Error> {
    #[derive(Serialize)]
    struct Later<P> {
        generation: Box<RawValue>,
        population: Box<RawValue>,
        born: P,
        died: P,
    }

    let later = Later {
        generation: number(generation),
        population: number(population),
        born: Points(born.points()?.into()),
        died: Points(died.points()?.into()),
    };
    line(&later, out)
}

/// A list of `[x,y]` pairs that is written as it is produced, and so only once.
struct Points<I>(RefCell<I>);

impl<I: Iterator<Item = Point>> Serialize for Points<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.borrow_mut().by_ref().map(|Point { x, y }| (x, y)))
    }
}

/// A whole number with every digit, however many.
fn number(number: &BigUint) -> Box<RawValue> {
    RawValue::from_string(number.to_string()).expect("digits are a JSON number")
}

fn line(fields: &impl Serialize, out: &mut dyn Write) -> Result<(), Error> {
    serde_json::to_writer(&mut *out, fields).map_err(io::Error::from)?;
    Ok(out.write_all(b"\n")?)
}

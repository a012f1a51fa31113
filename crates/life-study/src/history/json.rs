//! The fields of a log's line, with faults that know their place in it.

use std::fmt;

use grid::Point;
use num_bigint::BigUint;
use serde::de::{self, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::value::RawValue;
use text::Error;

/// A fault, and its offset in the line.
pub type Fault = (usize, Error);

/// `[x,y,state]`, or `[x,y]` for state 1.
#[derive(Deserialize)]
#[serde(expecting = "a cell such as [3,4]")]
struct Cell(i64, i64, #[serde(default = "live")] u8);

fn live() -> u8 {
    1
}

/// Visits the cells of `list`, which is the field `key` of `line`. They are never collected, because
/// a list of points takes over a hundred times the memory of the same cells as bits.
pub fn for_each_cell(
    line: &str,
    key: &str,
    list: &RawValue,
    mut visit: impl FnMut(Point, u8) -> Result<(), Error>,
) -> Result<(), Fault> {
    struct Cells<F>(F);

    impl<'de, F: FnMut(Point, u8) -> bool> Visitor<'de> for Cells<F> {
        type Value = ();

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("a list of cells")
        }

        fn visit_seq<A: SeqAccess<'de>>(mut self, mut cells: A) -> Result<(), A::Error> {
            while let Some(Cell(x, y, state)) = cells.next_element()? {
                if !(self.0)(Point::new(x, y), state) {
                    return Err(de::Error::custom("the cell is refused"));
                }
            }
            Ok(())
        }
    }

    let mut refusal = None;
    let cells =
        Cells(|cell, state| visit(cell, state).map_err(|error| refusal = Some(error)).is_ok());
    let read = serde_json::Deserializer::from_str(list.get()).deserialize_seq(cells);
    read.map_err(|error| {
        let (offset, error) = malformed(&error);
        let start = list.get().as_ptr().addr() - line.as_ptr().addr();
        refusal.map_or((start + offset, error), |refusal| at(line, key, refusal))
    })
}

pub fn parse<'a, T: Deserialize<'a>>(line: &'a str) -> Result<T, Fault> {
    serde_json::from_str(line).map_err(|error| malformed(&error))
}

pub fn malformed(error: &serde_json::Error) -> Fault {
    let message = error.to_string();
    let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
    (error.column().saturating_sub(1), Error::new(cause.chars().take(200).collect::<String>()))
}

pub fn generation(line: &str, number: &RawValue) -> Result<BigUint, Fault> {
    text::stored_count(number.get()).map_err(|error| at(line, "generation", error))
}

/// A fault in the field of this name.
pub fn at(line: &str, key: &str, error: Error) -> Fault {
    (line.find(&format!("\"{key}\"")).unwrap_or(0), error)
}

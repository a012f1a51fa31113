//! A log of every birth and death, as JSON Lines, and its replay.
//!
//! ```text
//! {"format":"life-history","version":1,"rule":"B3/S23","world":"plane","generation":0,"cells":[[0,1],[1,1],[2,1]]}
//! {"generation":1,"population":3,"born":[[1,0],[1,2]],"died":[[0,1],[2,1]]}
//! ```
//!
//! In a shaped world the first line also has `shape`, as [`Shape`](life_pattern::Shape) prints it, and `wrap`.
//! For a rule from a file it has that file's text, as `rule_file`. It has any `name`, `author` and
//! `comments` too, and so any script.
//!
//! Version 2 is for more than two states. A cell past state 1 is `[x,y,state]`, and `changed` lists
//! the cells that go from one state to another, of which neither is 0.

mod json;
mod replay;
mod set;
mod write;

use std::io::Write;

use num_bigint::BigUint;
use text::grouped;

use life_pattern::{Cells, Error, Pattern};
pub use replay::Replay;

/// The most live cells that are logged.
const MAX_POPULATION: u64 = 10_000_000;

/// What one generation changed.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Change {
    /// The new generation.
    pub generation: BigUint,
    /// How many cells live in it.
    pub population: BigUint,
    /// The cells that came to life.
    pub born: Cells,
    /// The cells that died.
    pub died: Cells,
    /// The cells that lived on in another state, as they are now.
    pub changed: Cells,
}

impl Change {
    /// The change from the cells `before` to those of `generation`.
    ///
    /// # Errors
    /// As for [`Cells::without`].
    pub fn between(before: &Cells, after: &Cells, generation: BigUint) -> Result<Self, Error> {
        Ok(Self {
            generation,
            population: after.population(),
            born: after.without(before)?,
            died: before.without(after)?.with_state(1),
            changed: after.changed_from(before)?,
        })
    }

    /// Writes the first line of a log.
    ///
    /// # Errors
    /// If over ten million cells live, or some lie past 2^60, before anything is written; or if `out` fails.
    pub fn log_start(pattern: &Pattern, out: &mut dyn Write) -> Result<(), Error> {
        check_population(&pattern.cells.population())?;
        write::first_line(pattern, out)
    }

    /// Writes this change as the next line of a log.
    ///
    /// # Errors
    /// As for [`Change::log_start`].
    pub fn log(&self, out: &mut dyn Write) -> Result<(), Error> {
        check_population(&self.population)?;
        write::later_line(self, out)
    }
}

fn check_population(population: &BigUint) -> Result<(), Error> {
    if *population > MAX_POPULATION.into() {
        let (population, limit) = (grouped(population), grouped(MAX_POPULATION));
        return Err(Error::TooLarge(format!(
            "the population of {population} is past a history log's limit of {limit}"
        )));
    }
    Ok(())
}

//! A log of every birth and death, as JSON Lines, and its replay.
//!
//! ```text
//! {"format":"life-history","version":1,"rule":"B3/S23","world":"plane","generation":0,"cells":[[0,1],[1,1],[2,1]]}
//! {"generation":1,"population":3,"born":[[1,0],[1,2]],"died":[[0,1],[2,1]]}
//! ```
//!
//! In a shaped world the first line also has `shape`, as [`Shape`](crate::Shape) prints it, and `wrap`.

mod replay;

use std::io::Write;

use grid::Point;
use num_bigint::BigUint;
use text::grouped;

use crate::{Cells, Error, Pattern};
pub use replay::Replay;

const FORMAT: &str = "life-history";
const VERSION: u64 = 1;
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
            died: before.without(after)?,
        })
    }

    /// Writes the first line of a log.
    ///
    /// # Errors
    /// If over ten million cells live, or some lie past 2^60, before anything is written; or if `out` fails.
    pub fn log_start(pattern: &Pattern, out: &mut dyn Write) -> Result<(), Error> {
        let Pattern { rule, world, generation, cells, .. } = pattern;
        check_population(&cells.population())?;
        let points = cells.points()?;
        write!(
            out,
            r#"{{"format":"{FORMAT}","version":{VERSION},"rule":"{rule}","world":"{world}","#
        )?;
        if let Some(shape) = world.shape() {
            write!(out, r#""shape":"{shape}","wrap":{},"#, world.wraps())?;
        }
        write!(out, r#""generation":{generation},"#)?;
        write_points("cells", points, out)?;
        Ok(out.write_all(b"}\n")?)
    }

    /// Writes this change as the next line of a log.
    ///
    /// # Errors
    /// As for [`Change::log_start`].
    pub fn log(&self, out: &mut dyn Write) -> Result<(), Error> {
        check_population(&self.population)?;
        let (born, died) = (self.born.points()?, self.died.points()?);
        write!(out, r#"{{"generation":{},"population":{},"#, self.generation, self.population)?;
        write_points("born", born, out)?;
        out.write_all(b",")?;
        write_points("died", died, out)?;
        Ok(out.write_all(b"}\n")?)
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

fn write_points(
    key: &str,
    points: impl Iterator<Item = Point>,
    out: &mut dyn Write,
) -> Result<(), Error> {
    write!(out, r#""{key}":["#)?;
    for (index, Point { x, y }) in points.enumerate() {
        write!(out, "{}[{x},{y}]", if index == 0 { "" } else { "," })?;
    }
    Ok(out.write_all(b"]")?)
}

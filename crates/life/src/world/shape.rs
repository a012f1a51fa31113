//! A world of any outline, as runs of cells.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use grid::{Point, Rect};
use text::{Error, grouped, quoted};

use super::{RIGHT, Stretch, centred, outlines, side};
use crate::cells::{Cells, Run};
use crate::format::runs;

/// The longest side of a shape.
const MAX_SIDE: u64 = 100_000;
/// The most runs of cells in a shape.
const MAX_RUNS: usize = 1_000_000;

/// The cells of a shaped world, centred on the origin.
///
/// It reads and prints as `disc:D`, `ring:D,d`, `diamond:D`, `triangle:N` or `hexagon:N`, or else
/// as its cells in RLE without a header: `o$2o!` is a small L.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Shape {
    /// The name of a built-in shape.
    name: Option<String>,
    rect: Rect,
    /// In reading order, and no two touching.
    runs: Arc<[Run]>,
}

impl Shape {
    /// The shape that these live cells make.
    ///
    /// # Errors
    /// If there are none, or they are over 100,000 across or make over a million runs.
    pub fn of(cells: &Cells) -> Result<Self, Error> {
        let listing = cells.listing().map_err(|_| too_large())?;
        Self::from_runs(None, listing.runs().take(MAX_RUNS + 1).collect())
    }

    pub(crate) fn rect(&self) -> Rect {
        self.rect
    }

    pub(crate) fn runs(&self) -> &[Run] {
        &self.runs
    }

    pub(crate) fn contains(&self, point: Point) -> bool {
        self.stretch(point).shows.is_some()
    }

    /// The cover of a shape that does not wrap: itself, and walls.
    pub(super) fn stretch(&self, from: Point) -> Stretch {
        let next = self.runs.partition_point(|run| run.end() <= from);
        match self.runs.get(next).filter(|run| run.start.y == from.y) {
            None => Stretch { length: i64::MAX, shows: None },
            Some(run) if run.start.x > from.x => {
                Stretch { length: run.start.x - from.x, shows: None }
            }
            Some(run) => Stretch { length: run.end().x - from.x, shows: Some((from, RIGHT)) },
        }
    }

    fn from_runs(name: Option<String>, mut runs: Vec<Run>) -> Result<Self, Error> {
        let (Some(first), Some(last)) = (runs.first(), runs.last()) else {
            return Err(Error::new("a shape needs at least one cell"));
        };
        let left = runs.iter().map(|run| run.start.x).fold(i64::MAX, i64::min);
        let right = runs.iter().map(|run| run.end().x).fold(i64::MIN, i64::max);
        let rect = centred(right - left, last.start.y - first.start.y + 1);
        if rect.width.max(rect.height) as u64 > MAX_SIDE || runs.len() > MAX_RUNS {
            return Err(too_large());
        }
        let shift = rect.corner - Point::new(left, first.start.y);
        for run in &mut runs {
            run.start = run.start + shift;
        }
        Ok(Self { name, rect, runs: runs.into() })
    }
}

/// Reads RLE straight into runs, so that a shape costs its text and not its area.
fn read_runs(text: &str) -> Result<Vec<Run>, Error> {
    let cells = text
        .trim_end()
        .strip_suffix('!')
        .ok_or_else(|| Error::new("these cells have no closing `!`"))?;
    let (mut runs, mut pen, mut count) = (Vec::<Run>::new(), Point::ORIGIN, 0);
    for symbol in cells.matches(|c: char| !c.is_ascii_whitespace()) {
        if let Some(digit) = symbol.parse::<i64>().ok().filter(|digit| count + digit > 0) {
            count = (10 * count + digit).min(MAX_SIDE as i64 + 1);
            continue;
        }
        let run = Run { start: pen, length: std::mem::take(&mut count).max(1) };
        match (symbol, runs.last_mut()) {
            ("o", Some(last)) if last.end() == pen => last.length += run.length,
            ("o", _) => runs.push(run),
            ("b" | "$", _) => {}
            _ => {
                let found = quoted(symbol);
                return Err(Error::new(format!("expected b, o, $ or a count, found {found}")));
            }
        }
        pen = if symbol == "$" { Point::new(0, pen.y + run.length) } else { run.end() };
        if pen.x.max(pen.y) as u64 > MAX_SIDE || runs.len() > MAX_RUNS {
            return Err(too_large());
        }
    }
    if count == 0 { Ok(runs) } else { Err(Error::new("the last count has no cells")) }
}

fn too_large() -> Error {
    Error::limit(format!(
        "a shape may be at most {} cells across, and have at most {} runs of cells",
        grouped(MAX_SIDE),
        grouped(MAX_RUNS)
    ))
}

impl FromStr for Shape {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let Some((kind, sizes)) = text.split_once(':') else {
            return Self::from_runs(None, read_runs(text)?);
        };
        let kind = kind.trim().to_ascii_lowercase();
        // Only a ring has two sizes. In the others a comma groups digits.
        let sizes = sizes.split(|c| c == ',' && kind == "ring").map(|size| match side(size)? {
            0 => Err(Error::new(format!("the shape {} needs a size of at least 1", quoted(text)))),
            size @ ..=MAX_SIDE => Ok(size as i64),
            _ => Err(too_large()),
        });
        let sizes = sizes.collect::<Result<Vec<i64>, Error>>()?;
        let printed: Vec<String> = sizes.iter().map(i64::to_string).collect();
        Self::from_runs(
            Some(format!("{kind}:{}", printed.join(","))),
            outlines::runs(&kind, &sizes)?,
        )
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.name {
            Some(name) => f.write_str(name),
            None => runs::tokens(self.runs.iter().copied(), self.rect.corner, |token| {
                f.write_str(token)
            }),
        }
    }
}

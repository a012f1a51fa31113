//! A world of any outline, as runs of cells.

use std::fmt;
use std::ops::Range;
use std::str::FromStr;
use std::sync::Arc;

use grid::{Point, Rect};
use text::{Error, ErrorKind, grouped, quoted};

use super::{RIGHT, Stretch, centred, side};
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

    fn built_in(kind: &str, sizes: &[i64]) -> Result<Vec<Run>, Error> {
        let whole = |rows: i64, row: &dyn Fn(i64) -> Range<i64>| {
            (0..rows).map(|y| Run::new(y, row(y))).collect()
        };
        let mut runs: Vec<Run> = match (kind, sizes) {
            ("disc", &[d]) => whole(d, &|y| chord(d, d, y)),
            ("ring", &[outer, inner]) if inner < outer => (0..outer)
                .flat_map(|y| {
                    match (chord(outer, outer, y), chord(outer, inner, y)) {
                        (row, hole) if hole.is_empty() => [row, 0..0],
                        (row, hole) => [row.start..hole.start, hole.end..row.end],
                    }
                    .map(|columns| Run::new(y, columns))
                })
                .collect(),
            ("ring", [_, _]) => {
                return Err(Error::new("a ring's hole must be smaller than the ring"));
            }
            ("diamond", &[d]) => whole(d, &|y| {
                let indent = (2 * y - (d - 1)).abs() / 2;
                indent..d - indent
            }),
            ("triangle", &[n]) => whole(n, &|y| -y..y + 1),
            ("hexagon", &[n]) => {
                // Each lower edge is cut to fit the upper edge opposite, so it always tiles.
                let (half, slope) = ((866 * n + 500) / 1000, n / 2);
                let upper = |y: i64| (slope * (2 * (half - y) - 1) + half) / (2 * half);
                whole(2 * half, &|y| {
                    let indent = if y < half { upper(y) } else { slope - upper(y - half) };
                    indent..2 * n - indent
                })
            }
            _ => {
                return Err(Error::new(
                    "expected disc:D, ring:D,d, diamond:D, triangle:N or hexagon:N",
                ));
            }
        };
        runs.retain(|run| run.length > 0);
        Ok(runs)
    }
}

/// In row `y` of a square, the cells whose centres are within a circle in its middle.
fn chord(square: i64, diameter: i64, y: i64) -> Range<i64> {
    let Some(reach) = (diameter.pow(2) - (2 * y - (square - 1)).pow(2)).checked_isqrt() else {
        return 0..0;
    };
    let indent = (square - reach) / 2;
    indent..square - indent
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
            return match runs::read_alone(text) {
                Err(error) if error.kind() == ErrorKind::Limit => Err(too_large()),
                cells => Self::of(&cells?),
            };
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
            Self::built_in(&kind, &sizes)?,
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

//! What every front end says of a verdict.

use std::fmt;

use grid::{Edges, Point};
use text::{grouped, plural};

use super::mistakes::{DEAD_EDGES, WRAPPED_EDGES};
use super::{Diagnosis, Verdict};

/// One sentence, such as `Your generation 3 is first wrong at row 1, column 4.`
impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (last, asked) = (grouped(&self.generation), grouped(self.asked.end()));
        match self.mismatch.as_ref().map(|it| it.cell - it.frame.corner) {
            Some(Point { x, y }) => {
                let (row, column) = (grouped(y + 1), grouped(x + 1));
                write!(f, "Your generation {last} is first wrong at row {row}, column {column}.")
            }
            None if !self.agrees => {
                write!(f, "Your grids are right, but end at generation {last} and not {asked}.")
            }
            None if self.grids == 1 => write!(f, "Your generation {last} is right."),
            None => {
                write!(f, "All {} are right, up to generation {last}.", plural(self.grids, "grid"))
            }
        }
    }
}

impl Verdict {
    /// A sentence on what to try, for a wrong grid that no known mistake gives.
    pub fn advice(&self) -> &'static str {
        if self.generation > self.asked.start() + 1u8 {
            "Print every generation, and check that, to find the first wrong one."
        } else {
            "Count that cell's neighbours in the input by hand."
        }
    }
}

impl Diagnosis {
    /// The program's edges, if one of its mistakes is that they are those of another world.
    pub fn other_edges(&self) -> Option<Edges> {
        self.mistakes.iter().find_map(|mistake| match mistake.name {
            DEAD_EDGES => Some(Edges::Dead),
            WRAPPED_EDGES => Some(Edges::Wrapped),
            _ => None,
        })
    }
}

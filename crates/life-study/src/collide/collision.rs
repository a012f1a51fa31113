//! One collision, and what it leaves.

use std::fmt;

use grid::Point;
use life_pattern::{Cells, Format, Pattern};
use life_rule::Rule;
use serde::ser::Error as _;
use serde::{Serialize, Serializer};

use crate::Objects;
use crate::analysis::listed;
use crate::objects::bounds;

/// The empty cells between two collisions that are laid out together.
const SPACING: i64 = 100;

/// Objects that are about to collide, and what they leave. It serialises to a line of `life collide --json`,
/// and prints as its cells in RLE and then its outcome.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Collision {
    /// The first generation from which there are only the final objects, unless it was not seen to settle.
    pub lifespan: Option<u64>,
    /// Those objects, the commonest first.
    pub objects: Option<Vec<Objects>>,
    /// From the corner of their box.
    cells: Vec<Point>,
    rule: Rule,
}

impl Collision {
    pub(super) fn new(cells: Vec<Point>, rule: Rule, outcome: Option<(u64, Vec<Objects>)>) -> Self {
        let corner = bounds(cells.iter().copied()).unwrap_or_default().corner;
        let cells = cells.into_iter().map(|cell| cell - corner).collect();
        let (lifespan, objects) = outcome.unzip();
        Self { lifespan, objects, cells, rule }
    }

    /// The objects just before they come close enough to affect each other.
    pub fn pattern(&self) -> Pattern {
        Self::in_rows(std::slice::from_ref(self))
    }

    /// Collisions in one rule as one pattern, in rows, with a hundred cells between them.
    pub fn in_rows(collisions: &[Self]) -> Pattern {
        let all =
            bounds(collisions.iter().flat_map(|it| it.cells.iter().copied())).unwrap_or_default();
        let (pitch, columns) =
            (all.width.max(all.height) + SPACING, collisions.len().max(1).isqrt() as i64);
        let placed = (0..).zip(collisions).flat_map(|(index, collision): (i64, _)| {
            let corner = Point::new(index % columns, index / columns) * pitch;
            collision.cells.iter().map(move |&cell| cell + corner)
        });
        let mut pattern = Pattern::from(placed.collect::<Cells>());
        pattern.rule = collisions.first().map_or(Rule::LIFE, |first| first.rule);
        pattern
    }

    /// The header of its RLE file, and the lines below that.
    fn rle(&self) -> Result<String, life_pattern::Error> {
        let mut file = Vec::new();
        Format::Rle.write(&self.pattern(), &mut file)?;
        Ok(String::from_utf8_lossy(&file)
            .split_inclusive('\n')
            .skip_while(|line| line.starts_with('#'))
            .collect())
    }
}

impl Serialize for Collision {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Json<'a> {
            rle: &'a str,
            lifespan: Option<u64>,
            objects: Option<&'a [Objects]>,
        }
        let rle = self.rle().map_err(S::Error::custom)?;
        Json { rle: rle.trim_end(), lifespan: self.lifespan, objects: self.objects.as_deref() }
            .serialize(serializer)
    }
}

impl fmt::Display for Collision {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rle = self.rle().map_err(|_| fmt::Error)?;
        let runs: String = rle.lines().skip(1).take_while(|line| !line.starts_with('@')).collect();
        let Some((lifespan, objects)) = self.lifespan.zip(self.objects.as_deref()) else {
            return write!(f, "{runs}  is not seen to settle");
        };
        let left = if objects.is_empty() { "nothing".into() } else { listed(objects) };
        write!(f, "{runs}  leaves {left} after {}", text::plural(lifespan, "generation"))
    }
}

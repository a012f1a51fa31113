//! Rotations and reflections, which rearrange each distinct node once.

use std::fmt;
use std::str::FromStr;

use grid::Point;
use num_bigint::BigInt;

use super::{BLANK, Block, Cells, Position, Tree};
use crate::table::{EMPTY, Id, Key};
use crate::{Error, bits};

/// A rotation or a reflection that keeps the cell (0, 0) in its place. Rotations are clockwise.
///
/// It reads and prints as `rotate90`, `flip-x` and so on. A square grid has the multiples of 90
/// degrees, and a hexagonal grid those of 60.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Turn {
    /// A quarter turn: (x, y) goes to (−y, x).
    Rotate90,
    /// A half turn.
    Rotate180,
    /// Three quarters of a turn.
    Rotate270,
    /// Left and right change places.
    FlipX,
    /// Top and bottom change places.
    FlipY,
    /// A sixth of a turn: (x, y) goes to (x − y, x).
    Rotate60,
    /// A third of a turn.
    Rotate120,
    /// Two thirds of a turn.
    Rotate240,
    /// Five sixths of a turn.
    Rotate300,
}

const NAMES: [(&str, Turn); 9] = [
    ("rotate90", Turn::Rotate90),
    ("rotate180", Turn::Rotate180),
    ("rotate270", Turn::Rotate270),
    ("flip-x", Turn::FlipX),
    ("flip-y", Turn::FlipY),
    ("rotate60", Turn::Rotate60),
    ("rotate120", Turn::Rotate120),
    ("rotate240", Turn::Rotate240),
    ("rotate300", Turn::Rotate300),
];

impl FromStr for Turn {
    type Err = text::Error;

    fn from_str(text: &str) -> Result<Self, text::Error> {
        let letters = |name: &str| name.to_ascii_lowercase().replace(['-', '_'], "");
        let known = NAMES.iter().find(|(name, _)| letters(name) == letters(text));
        known.map(|&(_, turn)| turn).ok_or_else(|| {
            text::Error::new(
                "the turns are flip-x, flip-y, rotate90, rotate180 and rotate270, \
                 or on a hexagonal grid rotate60, rotate120 and so on",
            )
        })
    }
}

impl fmt::Display for Turn {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(NAMES[*self as usize].0)
    }
}

/// A simple way to move every cell. Each turn is a few of these in a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Step {
    /// One of the eight symmetries of a square: x and y may change places, and then signs.
    Square { swaps_axes: bool, negates_x: bool, negates_y: bool },
    /// (x, y) goes to (x − y, y).
    Shear,
}

impl Turn {
    /// Each way to orient a pattern, as the turns that lead to it: eight on a square grid, and twelve
    /// on a hexagonal one. The first is to leave it as it is.
    #[doc(hidden)]
    pub fn orientations(is_hexagonal: bool) -> &'static [&'static [Self]] {
        use Turn::{FlipX, FlipY, Rotate60, Rotate90, Rotate120};
        use Turn::{Rotate180, Rotate240, Rotate270, Rotate300};
        if is_hexagonal {
            &[
                &[],
                &[Rotate60],
                &[Rotate120],
                &[Rotate180],
                &[Rotate240],
                &[Rotate300],
                &[FlipX],
                &[FlipY],
                &[FlipX, Rotate60],
                &[FlipX, Rotate120],
                &[FlipX, Rotate240],
                &[FlipX, Rotate300],
            ]
        } else {
            &[
                &[],
                &[Rotate90],
                &[Rotate180],
                &[Rotate270],
                &[FlipX],
                &[FlipY],
                &[FlipX, Rotate90],
                &[FlipX, Rotate270],
            ]
        }
    }

    /// Some turns in a row as they are typed, such as `flip-x:rotate90`, unless there are none.
    pub fn joined(turns: &[Self]) -> Option<String> {
        turns.iter().map(Self::to_string).reduce(|all, turn| format!("{all}:{turn}"))
    }

    /// Where it takes a point, on a hexagonal grid or else a square one.
    #[doc(hidden)]
    pub fn image_of(self, point: Point, is_hexagonal: bool) -> Point {
        image(&self.steps(is_hexagonal), point)
    }

    /// Whether a hexagonal grid, or else a square one, has this turn.
    pub(crate) fn suits(self, is_hexagonal: bool) -> bool {
        match self {
            Self::Rotate180 | Self::FlipX | Self::FlipY => true,
            Self::Rotate90 | Self::Rotate270 => !is_hexagonal,
            _ => is_hexagonal,
        }
    }

    /// Its steps. Only the mirrors differ from grid to grid.
    pub(crate) fn steps(self, is_hexagonal: bool) -> Vec<Step> {
        let square =
            |swaps_axes, negates_x, negates_y| Step::Square { swaps_axes, negates_x, negates_y };
        let [transpose, flip_x, flip_y] =
            [square(true, false, false), square(false, true, false), square(false, false, true)];
        let [right, left] = [square(true, true, false), square(true, false, true)];
        match self {
            Self::Rotate90 => vec![right],
            Self::Rotate180 => vec![square(false, true, true)],
            Self::Rotate270 => vec![left],
            Self::FlipX if is_hexagonal => vec![Step::Shear, flip_x],
            Self::FlipY if is_hexagonal => vec![Step::Shear, flip_y],
            Self::FlipX => vec![flip_x],
            Self::FlipY => vec![flip_y],
            Self::Rotate60 => vec![transpose, Step::Shear, flip_x],
            Self::Rotate120 => vec![Step::Shear, right],
            Self::Rotate240 => vec![transpose, Step::Shear, flip_y],
            Self::Rotate300 => vec![Step::Shear, left],
        }
    }
}

/// Where these steps take a point.
pub(crate) fn image(steps: &[Step], point: Point) -> Point {
    steps.iter().fold(point, |Point { x, y }, &step| match step {
        Step::Square { swaps_axes, negates_x, negates_y } => {
            let (x, y) = if swaps_axes { (y, x) } else { (x, y) };
            Point::new(if negates_x { -x } else { x }, if negates_y { -y } else { y })
        }
        Step::Shear => Point::new(x - y, y),
    })
}

impl Cells {
    /// The same cells, turned or mirrored about the origin. The mirrors are those of a square grid.
    #[must_use]
    pub fn turned(&self, turn: Turn) -> Self {
        self.after(&turn.steps(false), usize::MAX).expect("it has no limit")
    }

    /// The same cells, turned or mirrored about the origin as they are seen on a hexagonal grid.
    ///
    /// # Errors
    /// If the result would take over a gigabyte.
    pub fn turned_hexagonally(&self, turn: Turn) -> Result<Self, Error> {
        self.after(&turn.steps(true), Tree::MAX_BLOCKS)
    }

    /// The cells after these steps. Only a shear can add to their distinct blocks.
    pub(crate) fn after(&self, steps: &[Step], max_blocks: usize) -> Result<Self, Error> {
        let all = steps.iter().try_fold(self.flat(), |cells, &step| match step {
            Step::Square { swaps_axes, negates_x, negates_y } => {
                Ok(cells.mirrored(swaps_axes, negates_x, negates_y))
            }
            Step::Shear => cells.sheared(max_blocks),
        })?;
        let planes = self.planes.iter().map(|plane| plane.after(steps, max_blocks));
        Ok(all.with_planes(planes.collect::<Result<_, _>>()?))
    }

    fn mirrored(&self, swaps_axes: bool, negates_x: bool, negates_y: bool) -> Self {
        let blocks = self.tree.blocks.iter().map(|block| {
            let mut block = if swaps_axes { transposed(block) } else { *block };
            if negates_y {
                block.reverse();
            }
            if negates_x { block.map(u64::reverse_bits) } else { block }
        });
        // A child's index is 2y + x.
        let sources: [usize; 4] = std::array::from_fn(|index| {
            let (x, y) =
                ((index % 2) ^ usize::from(negates_x), (index / 2) ^ usize::from(negates_y));
            if swaps_axes { 2 * x + y } else { 2 * y + x }
        });
        let levels = self.tree.levels.iter().map(|level| {
            level.iter().map(|children| sources.map(|source| children[source])).collect()
        });

        let Position { x, y } = self.corner.clone();
        let (x, y) = if swaps_axes { (y, x) } else { (x, y) };
        let last = (BigInt::from(64) << self.tree.height()) - 1;
        let start = |negates: bool, start: BigInt| if negates { -start - &last } else { start };
        let corner = Position { x: start(negates_x, x), y: start(negates_y, y) };
        Self::new(&corner, Tree::new(blocks.collect(), levels.collect(), self.tree.root))
    }

    /// Slides each row one cell further left than the row above it.
    ///
    /// A square of the result is a parallelogram of the source, which lies across two squares that
    /// are side by side. So a pair of nodes describes it, and each of its quarters in turn:
    ///
    /// ```text
    ///     a b | e f          ab be
    ///     c d | g h    →     dg gh
    /// ```
    fn sheared(&self, max_blocks: usize) -> Result<Self, Error> {
        let (tree, top) = (&self.tree, self.tree.height());
        let children = |height: usize, [left, right]: [Id; 2]| {
            if height > top {
                return [[EMPTY, left], [left, EMPTY], [EMPTY; 2], [EMPTY; 2]];
            }
            let [left, right] = [left, right].map(|id| tree.children(height, id));
            [[left[0], left[1]], [left[1], right[0]], [left[3], right[2]], [right[2], right[3]]]
        };
        let block = |pair: [Id; 2]| {
            let [left, right] = pair.map(|id| &tree.blocks[id as usize]);
            std::array::from_fn(|y| left[y] >> y | right[y].unbounded_shl(64 - y as u32))
        };
        let sheared = Tree::describe((top + 1, [tree.root, EMPTY]), max_blocks, children, block)?;
        let Position { x, y } = &self.corner;
        Ok(Self::new(&Position { x: x - y - (BigInt::from(64) << top), y: y.clone() }, sheared))
    }
}

impl Key for [Id; 2] {
    fn hash(&self) -> u64 {
        [self[0], self[1], EMPTY, EMPTY].hash()
    }
}

fn transposed(block: &Block) -> Block {
    let mut columns = BLANK;
    for (y, &row) in block.iter().enumerate() {
        for x in bits::set(row) {
            columns[x as usize] |= 1 << y;
        }
    }
    columns
}

//! A set of live cells, of any size and anywhere on the plane.
//!
//! This is the one form in which patterns pass between readers, engines, writers and pictures. It
//! is a quadtree with blocks of 64×64 bits for leaves, and equal subtrees may be shared: a soup
//! costs a bit a cell, and 29 billion cells of circuitry cost a few megabytes.

mod algebra;
mod builder;
mod density;
mod equality;
mod fingerprint;
mod listing;
mod matching;
mod measure;
mod realign;
mod state_tree;
mod states;
mod tree;
mod turn;

use std::fmt;
use std::sync::Arc;

use grid::{Point, Rect};
use num_bigint::{BigInt, BigUint};

pub use builder::Builder;
pub use listing::{Listing, Run};
pub use matching::{Occurrences, Scan, Template};
pub use state_tree::{StateBlock, StateListing, StateTree};
pub use tree::{BLANK, Block, Quad, Tree, holds_all, side_by_side, square};
pub use turn::Turn;
pub(crate) use turn::{Step, image};

/// A set of live cells. Cloning one is cheap, and two are equal if the same cells live.
///
/// In a rule of more than two states each also has a [state](Cells::state), and a cell counts as
/// live here if that is not 0. Cells keep their states through every operation.
#[derive(Clone, Default)]
pub struct Cells {
    /// Where the tree's top-left cell lies.
    corner: Position,
    tree: Arc<Tree>,
    /// The states; see `states`. The last plane is not empty.
    planes: Vec<Self>,
}

/// A point that may lie any distance from the origin.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Position {
    /// Grows to the right.
    pub x: BigInt,
    /// Grows downwards.
    pub y: BigInt,
}

/// A rectangle of any size, such as the least one around some cells.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Bounds {
    /// The top-left cell.
    pub corner: Position,
    /// The number of columns.
    pub width: BigUint,
    /// The number of rows.
    pub height: BigUint,
}

impl Cells {
    /// Whether nothing lives.
    pub fn is_empty(&self) -> bool {
        self.tree.is_empty()
    }

    /// The same cells, moved by `offset`.
    #[must_use]
    pub fn moved(&self, offset: &Position) -> Self {
        let planes = self.planes.iter().map(|plane| plane.moved(offset)).collect();
        Self { corner: &self.corner + offset, tree: Arc::clone(&self.tree), planes }
    }

    /// The cells of `tree`, whose top-left cell is at `corner`.
    #[doc(hidden)]
    pub fn new(corner: &Position, mut tree: Tree) -> Self {
        let corner = corner + &tree.trim();
        Self { corner, tree: Arc::new(tree), planes: Vec::new() }
    }

    pub(crate) fn shares_tree_with(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.tree, &other.tree)
    }

    #[doc(hidden)]
    pub fn corner(&self) -> &Position {
        &self.corner
    }

    #[doc(hidden)]
    pub fn tree(&self) -> &Tree {
        &self.tree
    }
}

impl FromIterator<Point> for Cells {
    fn from_iter<I: IntoIterator<Item = Point>>(points: I) -> Self {
        let mut builder = Builder::default();
        for point in points {
            builder.add_rows(point, &[1]);
        }
        builder.finish(&Position::default())
    }
}

impl fmt::Debug for Cells {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Cells")
            .field("population", &self.population())
            .field("bounds", &self.bounds())
            .finish()
    }
}

impl Position {
    /// The same point in 64 bits, if it lies within 2^60 of the origin.
    pub fn to_point(&self) -> Option<Point> {
        let near = |value: &BigInt| i64::try_from(value).ok().filter(|_| value.bits() <= 60);
        Some(Point::new(near(&self.x)?, near(&self.y)?))
    }

    /// The step from a square's corner to its middle, for a side of `2^(exponent + 1)`.
    #[doc(hidden)]
    pub fn diagonal(exponent: usize) -> Self {
        let length = BigInt::from(1) << exponent;
        Self { x: length.clone(), y: length }
    }
}

impl From<(i64, i64)> for Position {
    fn from((x, y): (i64, i64)) -> Self {
        Self { x: x.into(), y: y.into() }
    }
}

impl From<Point> for Position {
    fn from(point: Point) -> Self {
        Self { x: point.x.into(), y: point.y.into() }
    }
}

impl std::ops::Add for &Position {
    type Output = Position;

    fn add(self, other: Self) -> Position {
        Position { x: &self.x + &other.x, y: &self.y + &other.y }
    }
}

impl std::ops::Neg for &Position {
    type Output = Position;

    fn neg(self) -> Position {
        Position { x: -&self.x, y: -&self.y }
    }
}

impl std::ops::Sub for &Position {
    type Output = Position;

    fn sub(self, other: Self) -> Position {
        Position { x: &self.x - &other.x, y: &self.y - &other.y }
    }
}

impl From<Rect> for Bounds {
    fn from(Rect { corner, width, height }: Rect) -> Self {
        let side = |side: i64| BigUint::from(side.max(0) as u64);
        Self { corner: corner.into(), width: side(width), height: side(height) }
    }
}

impl Bounds {
    /// The same rectangle in 64 bits, if it lies within 2^60 of the origin.
    pub fn to_rect(&self) -> Option<Rect> {
        let (corner, end) = (self.corner.to_point()?, self.end().to_point()?);
        Some(Rect::new(corner, end.x - corner.x, end.y - corner.y))
    }

    /// The point diagonally past the bottom-right cell.
    pub(crate) fn end(&self) -> Position {
        &self.corner + &Position { x: self.width.clone().into(), y: self.height.clone().into() }
    }
}

/// The complaint that a pattern has more blocks than `limit`.
pub fn touches_over(limit: u64) -> String {
    format!("the pattern touches over {} of 64×64 cells", text::plural(limit, "square"))
}

//! Which cells exist, and which cell lies across each edge.
//!
//! Every world here can be *unfolded*: the plane can be covered with copies of it, shifted, turned
//! or mirrored, so that cells that are neighbours across an edge lie side by side. Life on the
//! world is then plain Life on that cover. An engine asks `World::spans` what the cover holds
//! around a rectangle, and may then run it for as many generations as that margin is deep.
//!
//! A mirrored or turned copy evolves as the world does only if the rule has the same symmetry. For
//! any other rule the margin must be filled anew in every generation, as Golly does for all.

mod outlines;
mod place;
mod room;
mod shape;
mod surface;
mod tiling;
mod torus;
mod turn;

use std::fmt;
use std::ops::Range;
use std::str::FromStr;
use std::sync::Arc;

use grid::{Point, Rect};
use life_rule::{Rule, RuleFiles};
use text::Error;

pub use place::WorldChoice;
pub use shape::Shape;
use surface::Surface;
use tiling::Tiling;

/// How far from the origin a cell may lie along the endless axis of a tube.
pub(crate) const FAR: i64 = 1 << 59;

/// Where a pattern lives: the plane, one of Golly's bounded grids, or a shape.
///
/// It reads and prints as `plane`, `torus:WxH`, `box:WxH` or Golly's suffix, such as `K30*,20`. A
/// shape prints as `shape`. A bounded world's corner is (−⌊w/2⌋, −⌊h/2⌋).
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct World(Kind);

#[derive(Clone, Debug, Default, PartialEq, Eq)]
enum Kind {
    #[default]
    Plane,
    Surface(Surface),
    Shape(Shape, Option<Arc<Tiling>>),
}

/// A piece of one row of the cover that shows a straight line of the world's cells.
#[derive(Clone, Copy, Debug)]
pub struct Span {
    /// Its first cell on the cover.
    pub start: Point,
    /// How many cells it has.
    pub length: i64,
    /// The world's cell that the first cell shows.
    pub source: Point,
    /// The step in the world for each step to the right on the cover.
    pub step: Point,
}

impl Span {
    /// Whether these are the world's own cells, not a copy.
    pub fn is_original(&self) -> bool {
        self.start == self.source
    }
}

/// What lies on the cover from some cell rightwards.
struct Stretch {
    /// At least 1.
    length: i64,
    /// The `source` and `step` of a [`Span`], or nothing beyond a wall.
    shows: Option<(Point, Point)>,
}

const RIGHT: Point = Point::new(1, 0);

impl World {
    /// The infinite plane.
    pub const PLANE: Self = Self(Kind::Plane);

    /// A rectangle whose opposite edges are joined.
    ///
    /// # Errors
    /// If a side is 0 or over 2,000,000,000.
    pub fn torus(width: u64, height: u64) -> Result<Self, Error> {
        Surface::torus(width, height).map(|surface| Self(Kind::Surface(surface)))
    }

    /// A rectangle with dead cells all around.
    ///
    /// # Errors
    /// If a side is 0 or over 2,000,000,000.
    pub fn boxed(width: u64, height: u64) -> Result<Self, Error> {
        Surface::boxed(width, height).map(|surface| Self(Kind::Surface(surface)))
    }

    /// A shape with dead cells all around.
    pub fn shaped(shape: Shape) -> Self {
        Self(Kind::Shape(shape, None))
    }

    /// A shape whose edges are joined as in a tiling of the plane by shifted copies of it.
    ///
    /// # Errors
    /// If it has no such tiling.
    pub fn wrapped(shape: Shape) -> Result<Self, Error> {
        let tiling = Tiling::find(&shape).ok_or_else(|| {
            Error::new(
                "this shape cannot wrap: shifted copies of it do not tile the plane, \
                 so some edge would have no partner",
            )
        })?;
        Ok(Self(Kind::Shape(shape, Some(Arc::new(tiling)))))
    }

    /// The world's shape, if it is a shaped one.
    pub fn shape(&self) -> Option<&Shape> {
        if let Kind::Shape(shape, _) = &self.0 { Some(shape) } else { None }
    }

    /// Whether cells have neighbours across the edges.
    pub fn wraps(&self) -> bool {
        match &self.0 {
            Kind::Plane => false,
            Kind::Surface(surface) => surface.wraps(),
            Kind::Shape(_, tiling) => tiling.is_some(),
        }
    }

    /// The number of columns, unless they never end.
    pub fn width(&self) -> Option<u64> {
        self.size().0
    }

    /// The number of rows, unless they never end.
    pub fn height(&self) -> Option<u64> {
        self.size().1
    }

    /// The rectangle around a finite world.
    pub fn rect(&self) -> Option<Rect> {
        self.width().and(self.height()).map(|_| self.reach())
    }

    /// Whether `point` is a cell of this world.
    pub fn contains(&self, point: Point) -> bool {
        match &self.0 {
            Kind::Plane => true,
            Kind::Surface(_) => self.reach().contains(point),
            Kind::Shape(shape, _) => shape.contains(point),
        }
    }

    /// The rectangle around the world, cut off 2^59 out where that is endless.
    #[doc(hidden)]
    pub fn reach(&self) -> Rect {
        let side = |side: Option<u64>| side.map_or(2 * FAR, |side| side as i64);
        centred(side(self.width()), side(self.height()))
    }

    /// Whether some cells of the cover are no copy of the world's, and must be kept dead.
    #[doc(hidden)]
    pub fn has_walls(&self) -> bool {
        *self != Self::PLANE && !self.wraps()
    }

    /// For a torus or a tube, how far each pair of edges is shifted along itself.
    #[doc(hidden)]
    pub fn torus_shift(&self) -> Option<Point> {
        if let Kind::Surface(surface) = &self.0 { surface.torus_shift() } else { None }
    }

    /// Whether some copies on the cover are mirrored or turned, and not only shifted.
    #[doc(hidden)]
    pub fn is_twisted(&self) -> bool {
        matches!(&self.0, Kind::Surface(surface) if surface.is_twisted())
    }

    /// What the cover shows in the `columns` of row `y`. Cells beyond a wall are in no span.
    #[doc(hidden)]
    pub fn spans(&self, y: i64, mut columns: Range<i64>) -> impl Iterator<Item = Span> {
        std::iter::from_fn(move || {
            while !columns.is_empty() {
                let start = Point::new(columns.start, y);
                let Stretch { length, shows } = self.stretch(start);
                let length = length.min(columns.end - columns.start);
                columns.start += length;
                if let Some((source, step)) = shows {
                    return Some(Span { start, length, source, step });
                }
            }
            None
        })
    }

    /// The grid that Golly makes of this one for a rule, if that is another. For a rule of a larger
    /// range it lengthens each side to twice the range, and an endless one too.
    pub(crate) fn widened_for(&self, rule: Rule) -> Option<Self> {
        let Kind::Surface(surface) = &self.0 else { return None };
        surface.widened(2 * rule.range()?.reach()).map(|surface| Self(Kind::Surface(surface)))
    }

    /// The world with room for a Wolfram rule's later rows, which run down the page. A torus of one
    /// row becomes a tube, and a box a corridor. A single cell is a seed, and gets the plane.
    pub(crate) fn with_time_axis(&self, rule: Rule) -> Self {
        match &self.0 {
            Kind::Surface(row)
                if rule.is_wolfram() && row.height == 1 && row.plain_name().is_some() =>
            {
                if row.width == 1 { Self::PLANE } else { Self(Kind::Surface(row.endless())) }
            }
            _ => self.clone(),
        }
    }

    /// Golly's name for the grid, with its colon, or nothing if Golly has none.
    pub(crate) fn suffix(&self) -> String {
        if let Kind::Surface(surface) = &self.0 { format!(":{surface}") } else { String::new() }
    }

    /// Reads a rule, and the bounded grid that may follow it after a colon, as in `B3/S23:T30,20`.
    /// The rule may be one of these `files`.
    ///
    /// # Errors
    /// If the rule is unknown, or it or the grid is malformed.
    pub fn parse_with_rule(text: &str, files: &RuleFiles) -> Result<(Rule, Option<Self>), Error> {
        match text.split_once(':') {
            Some((rule, suffix)) => Ok((files.rule(rule)?, Some(Self::from_suffix(suffix)?))),
            None => Ok((files.rule(text)?, None)),
        }
    }

    /// Reads Golly's name for a grid, without its colon.
    pub(crate) fn from_suffix(suffix: &str) -> Result<Self, Error> {
        Ok(Self(Surface::parse(suffix)?.map_or(Kind::Plane, Kind::Surface)))
    }

    fn size(&self) -> (Option<u64>, Option<u64>) {
        let (width, height) = match &self.0 {
            Kind::Plane => (0, 0),
            Kind::Surface(surface) => (surface.width, surface.height),
            Kind::Shape(shape, _) => (shape.rect().width, shape.rect().height),
        };
        ((width > 0).then_some(width as u64), (height > 0).then_some(height as u64))
    }

    fn stretch(&self, from: Point) -> Stretch {
        match &self.0 {
            Kind::Plane => Stretch { length: i64::MAX, shows: Some((from, RIGHT)) },
            Kind::Surface(surface) => surface.stretch(from),
            Kind::Shape(shape, None) => shape.stretch(from),
            Kind::Shape(_, Some(tiling)) => tiling.stretch(from),
        }
    }
}

/// A rectangle of this size where Golly would put it.
pub(crate) fn centred(width: i64, height: i64) -> Rect {
    Rect::new(Point::new(-(width / 2), -(height / 2)), width, height)
}

impl FromStr for World {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let sized = |size: &str, make: fn(u64, u64) -> Result<Self, Error>| {
            let sides = size.split_once(['x', '×']);
            let (width, height) =
                sides.ok_or_else(|| Error::new("expected a size such as 40x30"))?;
            make(side(width)?, side(height)?)
        };
        let lower = text.trim().to_ascii_lowercase();
        match lower.split_once(':') {
            None if lower == "plane" => Ok(Self::PLANE),
            Some(("torus", size)) => sized(size, Self::torus),
            Some(("box", size)) => sized(size, Self::boxed),
            None | Some(("", _)) if !text::has_word(text) && !lower.is_empty() => {
                Self::from_suffix(text.trim().trim_start_matches(':'))
            }
            _ => Err(Error::new(format!(
                "{} is not a world: try plane, torus:40x30, box:40x30, or a grid of Golly's such as K40*,30",
                text::quoted(text)
            ))),
        }
    }
}

/// A length as people type it. One past 64 bits is past every limit too.
fn side(text: &str) -> Result<u64, Error> {
    Ok(u64::try_from(text::count(text)?).unwrap_or(u64::MAX))
}

impl fmt::Display for World {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Kind::Plane => f.write_str("plane"),
            Kind::Surface(surface) => match surface.plain_name() {
                Some(name) => write!(f, "{name}:{}x{}", surface.width, surface.height),
                None => surface.fmt(f),
            },
            Kind::Shape(..) => f.write_str("shape"),
        }
    }
}

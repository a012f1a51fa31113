//! A pattern as its file has it, before the cells are put in their place.

use grid::Point;
use num_bigint::BigInt;
use text::{Error, Note, Source};

use super::ReadOptions;
use crate::cells::{Bounds, Builder, Position};
use crate::world::centred;
use crate::{Pattern, World};

/// The farthest that a reader follows cells from its own origin.
pub const MAX_REACH: i64 = 1 << 57;

pub struct Draft<'a> {
    pub source: &'a Source<'a>,
    options: &'a ReadOptions,
    pub pattern: Pattern,
    pub notes: Vec<Note>,
    /// Whether the file says where its cells lie. If not, their corner is (0, 0).
    pub is_placed: bool,
    /// The width and height that the file claims, if both are over 0.
    pub declared: Option<(i64, i64)>,
    /// Whether the cells have the states of Golly's `LifeHistory`.
    pub has_history: bool,
    /// The pieces of the comments that hold a shape.
    pub shape: Vec<&'a str>,
}

impl<'a> Draft<'a> {
    pub fn new(source: &'a Source<'a>, options: &'a ReadOptions) -> Self {
        Self {
            source,
            options,
            pattern: Pattern::default(),
            notes: Vec::new(),
            is_placed: false,
            declared: None,
            has_history: false,
            shape: Vec::new(),
        }
    }

    pub fn builder(&self) -> Builder {
        Builder::within(self.options.max_memory)
    }

    /// How many distinct squares of 64×64 there is memory for.
    pub fn max_blocks(&self) -> usize {
        self.builder().limit()
    }

    /// Places an error at `part`, a slice of the source.
    pub fn at(&self, part: &str, error: impl Into<Error>) -> Error {
        self.source.place(self.source.offset(part), error.into())
    }

    /// Takes the rule, and any grid, from a slice of the source.
    pub fn set_rule(&mut self, text: &str) -> Result<(), Error> {
        let (rule, suffix) = text.split_once(':').unwrap_or((text, &text[text.len()..]));
        self.has_history = rule.replace([' ', '\t'], "").eq_ignore_ascii_case("LifeHistory");
        if self.options.rule.is_none() {
            if rule.trim().is_empty() {
                return Err(self.source.error(text, "the rule is missing"));
            }
            self.pattern.rule = rule.trim().parse().map_err(|error| self.at(text, error))?;
        }
        self.pattern.world = World::from_suffix(suffix).map_err(|error| self.at(suffix, error))?;
        Ok(())
    }

    /// Takes the generation from a slice of the source.
    pub fn set_generation(&mut self, text: &str) -> Result<(), Error> {
        self.pattern.generation = text::count(text).map_err(|error| self.at(text, error))?;
        Ok(())
    }

    /// Whether a cell in Golly's numbered `state` lives.
    pub fn state_lives(has_history: bool, state: u32) -> Result<bool, Error> {
        match state {
            0 | 1 => Ok(state == 1),
            2..=5 if has_history => Ok(state % 2 == 1),
            6 if has_history => {
                Err(Error::new("this is a LifeHistory wall, which plain Life does not have"))
            }
            _ => Err(Error::new(format!(
                "this cell is in state {state}, but the rule has only dead and alive"
            ))),
        }
    }

    /// A coordinate of any size, from a slice of the source.
    pub fn coordinate(&self, text: &str) -> Result<BigInt, Error> {
        let digits = text.strip_prefix(['-', '+']).unwrap_or(text);
        if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
            return Err(self.source.expected("a coordinate", text));
        }
        let size = BigInt::from(text::count(digits).map_err(|error| self.at(text, error))?);
        Ok(if text.starts_with('-') { -size } else { size })
    }

    /// The point that `pair`, a slice of the source, gives as `x y`.
    pub fn point(&self, pair: &str) -> Result<Point, Error> {
        let mut words = pair.split_ascii_whitespace();
        let (Some(x), Some(y), None) = (words.next(), words.next(), words.next()) else {
            return Err(self.source.error(pair, "expected two coordinates, x and y"));
        };
        let near = |text: &str| match text.parse::<i64>() {
            Ok(value) if value.unsigned_abs() <= MAX_REACH as u64 => Ok(value),
            _ => self.coordinate(text).and_then(|_| Err(self.at(text, too_far()))),
        };
        Ok(Point::new(near(x)?, near(y)?))
    }

    pub fn finish(mut self) -> Result<(Pattern, Vec<Note>), Error> {
        self.take_shape()?;
        let max_blocks = self.max_blocks();
        let mut pattern = self.pattern;
        pattern.rule = self.options.rule.unwrap_or(pattern.rule);
        if pattern.world != World::PLANE && !self.is_placed {
            pattern.cells =
                pattern.cells.moved(&corner_in_own_grid(&pattern.world, self.declared).into());
        }
        if let Some(choice) = &self.options.world {
            let is_placed = self.is_placed || pattern.world != World::PLANE;
            let frame = frame(&pattern, self.declared, is_placed);
            let side = |own: Option<u64>, declared| {
                own.unwrap_or(u64::try_from(declared).unwrap_or(u64::MAX))
            };
            let (width, height) = (
                side(pattern.world.width(), &frame.width),
                side(pattern.world.height(), &frame.height),
            );
            let world = choice.sized(width, height)?;
            let stays =
                is_placed && pattern.cells.bounds().is_none_or(|bounds| world.holds(&bounds));
            if world != World::PLANE && !stays {
                pattern.cells = world.centre(&pattern.cells, Some(&frame))?;
            }
            pattern.world = world;
        }
        pattern.world.check_room(&pattern.cells, max_blocks)?;
        self.notes.extend(pattern.world.confine(&mut pattern.cells)?);
        Ok((pattern, self.notes))
    }
}

pub fn too_far() -> Error {
    Error::limit(
        "this lies over 2^57 cells out, which is past the limit of every format but macrocell",
    )
}

/// Where Golly puts the corner of a pattern that names its own grid, but no position.
fn corner_in_own_grid(world: &World, declared: Option<(i64, i64)>) -> Point {
    let (width, height) = (world.width().unwrap_or(0) as i64, world.height().unwrap_or(0) as i64);
    let fits = |size: i64, side: i64| side == 0 || size <= side;
    let (width, height) =
        declared.filter(|&(w, h)| fits(w, width) && fits(h, height)).unwrap_or((width, height));
    centred(width, height).corner
}

/// The rectangle that the file claims for its cells, stretched to hold them all.
fn frame(pattern: &Pattern, declared: Option<(i64, i64)>, is_placed: bool) -> Bounds {
    let bounds = pattern.cells.bounds().unwrap_or_default();
    let Some((width, height)) = declared else { return bounds };
    let corner = if is_placed { bounds.corner.clone() } else { Position::default() };
    let Position { x, y } = &bounds.end() - &corner;
    Bounds {
        corner,
        width: x.max(width.into()).into_parts().1,
        height: y.max(height.into()).into_parts().1,
    }
}

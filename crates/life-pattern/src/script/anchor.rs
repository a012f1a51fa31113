//! Keeping a script true to a pattern that is run, moved, turned or cropped.
//!
//! A pattern remembers what its script's numbers count from. Its comments stay as they were read until
//! it is saved, and then those numbers are rewritten to count from what the new file implies.

use std::borrow::Cow;

use grid::Point;
use num_bigint::BigUint;

use super::commands::opens_script;
use crate::{Cells, Pattern, Position, World};

pub(super) const UNTURNED: [Point; 2] = [Point::new(1, 0), Point::new(0, 1)];

/// What the numbers in a script count from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Anchor {
    /// A generation of the pattern, and the script's own number for it. That is 0 unless the pattern has gone back.
    pub(super) generation: BigUint,
    time: i64,
    /// The cell that `X` and `Y` count from, in the script's coordinates.
    middle: Point,
    /// The cell that `PASTE` counts from, in the script's coordinates.
    pub(crate) paste_origin: Point,
    /// Where the script's cell (0, 0) is now.
    origin: Position,
    /// What a step to the right and a step down in the script are now.
    pub(super) axes: [Point; 2],
}

impl Anchor {
    /// The anchor of a file that holds this pattern, whose cells start at `corner`.
    pub fn new(pattern: &Pattern, corner: &Position) -> Self {
        let half_size = pattern.half_size(corner);
        let (middle, paste_origin) = if pattern.world == World::PLANE {
            (half_size, Point::ORIGIN)
        } else {
            (Point::ORIGIN, -half_size)
        };
        let (generation, origin) = (pattern.generation.clone(), Position::default());
        Self { generation, time: 0, middle, paste_origin, origin, axes: UNTURNED }
    }

    /// The anchor of the RLE that this pattern would be saved as.
    pub fn of(pattern: &Pattern) -> Self {
        Self::new(pattern, &pattern.cells.bounds().unwrap_or_default().corner)
    }

    /// Where `X` and `Y` count from, in a picture of the pattern.
    pub(super) fn middle(&self, pattern: &Pattern) -> [f64; 2] {
        in_picture(floats(self.middle), pattern)
    }

    /// The script's own number for a generation of the pattern.
    pub(super) fn time_of(&self, generation: &BigUint) -> i64 {
        self.time.saturating_add(saturated(&(generation.max(&self.generation) - &self.generation)))
    }

    /// What a step in the script is now.
    pub(super) fn turned(&self, [x, y]: [f64; 2]) -> [f64; 2] {
        let [right, down] = self.axes.map(floats);
        [0, 1].map(|axis| x * right[axis] + y * down[axis])
    }

    /// Where a cell of the script is now.
    pub(super) fn moved(&self, cell: [f64; 2]) -> [f64; 2] {
        // Far out, a script's number is out of range whatever its exact value.
        let origin = [&self.origin.x, &self.origin.y]
            .map(|cells| i64::try_from(cells).unwrap_or(i64::MAX) as f64);
        let turned = self.turned(cell);
        [0, 1].map(|axis| turned[axis] + origin[axis])
    }
}

impl Pattern {
    /// Whether a comment opens a script.
    #[doc(hidden)]
    pub fn has_script(&self) -> bool {
        self.comments.iter().any(|comment| opens_script(comment))
    }

    /// Half of the width and the height from `corner` to the last cells, rounded down.
    fn half_size(&self, corner: &Position) -> Point {
        let size = self.cells.bounds().and_then(|bounds| (&bounds.end() - corner).to_point());
        size.map_or(Point::ORIGIN, |size| Point::new(size.x / 2, size.y / 2))
    }

    /// Makes a script that was not read from a file count from the pattern as it is now.
    #[doc(hidden)]
    pub fn anchor_script(&mut self) {
        if self.anchor.is_none() && self.has_script() {
            self.anchor = Some(Anchor::of(self).into());
        }
    }

    /// Tells the script that the cells are about to be turned, and then moved by `shift`.
    pub(crate) fn move_script(&mut self, turn: impl Fn(Point) -> Point, shift: &Position) {
        self.anchor_script();
        let Some(anchor) = &mut self.anchor else { return };
        let ([right, down], Position { x, y }) = (UNTURNED.map(&turn), &anchor.origin);
        let origin = Position { x: x * right.x + y * down.x, y: x * right.y + y * down.y };
        (anchor.origin, anchor.axes) = (&origin + shift, anchor.axes.map(turn));
    }

    /// An empty pattern for the cells of so many generations before, with a script that starts that much
    /// later. The generation's number stops at 0, or at 1 where the rule's next step depends on that.
    #[doc(hidden)]
    #[must_use]
    pub fn earlier(&self, generations: &BigUint) -> Self {
        let mut earlier = self.clone();
        earlier.anchor_script();
        earlier.cells = Cells::default();
        earlier.generation = if self.generation >= *generations {
            &self.generation - generations
        } else {
            u8::from(self.rule.alternates() && self.generation.bit(0) != generations.bit(0)).into()
        };
        if let Some(anchor) = &mut earlier.anchor {
            anchor.time = anchor.time_of(&self.generation).saturating_sub(saturated(generations));
            anchor.generation.clone_from(&earlier.generation);
        }
        earlier
    }

    /// The comments as a file gets them, with a script that holds for the pattern as it is now.
    #[doc(hidden)]
    pub fn settled_comments(&self) -> Cow<'_, [String]> {
        self.comments_for(&Anchor::of(self))
    }

    /// Rewrites the script for the pattern as it is now.
    pub(crate) fn settle_script(&mut self) {
        if self.anchor.is_some() {
            let anchor = Anchor::of(self);
            self.comments = self.comments_for(&anchor).into_owned();
            self.anchor = Some(anchor.into());
        }
    }
}

fn saturated(count: &BigUint) -> i64 {
    count.try_into().unwrap_or(i64::MAX)
}

pub(super) fn floats(Point { x, y }: Point) -> [f64; 2] {
    [x as f64, y as f64]
}

/// Where a cell lies in a picture. On a hexagonal grid each row is half a cell left of the one above.
pub(super) fn in_picture([x, y]: [f64; 2], pattern: &Pattern) -> [f64; 2] {
    [if pattern.rule.is_hexagonal() { x - y / 2.0 } else { x }, y]
}

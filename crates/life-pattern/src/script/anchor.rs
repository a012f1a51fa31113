//! Keeping a script true to a pattern that is run, moved, turned or cropped.
//!
//! A pattern remembers what its script's numbers count from. Its comments stay as they were read until
//! it is saved, and then those numbers are rewritten to count from what the new file implies.

use std::borrow::Cow;

use grid::Point;
use num_bigint::BigUint;

use super::commands::{Command, Edits, Word, commands, opens_script, words};
use super::{Label, offset, velocity};
use crate::{Pattern, Position, World};

const UNTURNED: [Point; 2] = [Point::new(1, 0), Point::new(0, 1)];

/// What the numbers in a script count from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Anchor {
    /// The script's generation 0.
    generation: BigUint,
    /// The cell that `X` and `Y` count from, in the script's coordinates.
    middle: Point,
    /// Where the script's cell (0, 0) is now.
    origin: Position,
    /// What a step to the right and a step down in the script are now.
    axes: [Point; 2],
}

impl Anchor {
    /// The anchor of a file that holds this pattern, whose cells start at `corner`.
    pub fn new(pattern: &Pattern, corner: &Position) -> Self {
        let middle =
            if pattern.world == World::PLANE { pattern.half_size(corner) } else { Point::ORIGIN };
        let generation = pattern.generation.clone();
        Self { generation, middle, origin: Position::default(), axes: UNTURNED }
    }

    /// The anchor of the RLE that this pattern would be saved as.
    pub fn of(pattern: &Pattern) -> Self {
        Self::new(pattern, &pattern.cells.bounds().unwrap_or_default().corner)
    }

    /// Where `X` and `Y` count from, in a picture of the pattern.
    pub(super) fn middle(&self, pattern: &Pattern) -> [f64; 2] {
        in_picture(floats(self.middle), pattern)
    }

    /// What a step in the script is now.
    fn turned(&self, [x, y]: [f64; 2]) -> [f64; 2] {
        let [right, down] = self.axes.map(floats);
        [0, 1].map(|axis| x * right[axis] + y * down[axis])
    }

    /// Where a cell of the script is now.
    fn moved(&self, cell: [f64; 2]) -> [f64; 2] {
        let (turned, origin) = (self.turned(cell), self.origin.to_point().unwrap_or(Point::ORIGIN));
        [0, 1].map(|axis| turned[axis] + floats(origin)[axis])
    }
}

impl Pattern {
    /// Whether a comment opens a script.
    pub(crate) fn has_script(&self) -> bool {
        self.comments.iter().any(|comment| opens_script(comment))
    }

    /// Half of the width and the height from `corner` to the last cells, rounded down.
    pub(crate) fn half_size(&self, corner: &Position) -> Point {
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

    /// Rewrites the script for the pattern as it is now.
    pub(crate) fn settle_script(&mut self) {
        if self.anchor.is_some() {
            let anchor = Anchor::of(self);
            self.comments = self.comments_for(&anchor).into_owned();
            self.anchor = Some(anchor.into());
        }
    }

    /// The comments, with a script that counts from a `new` anchor, which is neither moved nor turned.
    pub(super) fn comments_for(&self, new: &Anchor) -> Cow<'_, [String]> {
        let Some(old) = self.anchor.as_deref().filter(|&old| old != new) else {
            return Cow::Borrowed(&self.comments);
        };
        let words = words(&self.comments);
        let has_waypoints = commands(&words).any(|it| matches!(it.name(), "T" | "PAUSE"));
        let track = commands(&words).filter_map(velocity).last().filter(|_| !has_waypoints);
        let elapsed = (&new.generation).max(&old.generation) - &old.generation;
        let mut rewriter = Rewriter {
            pattern: self,
            anchors: [old, new],
            elapsed: u64::try_from(elapsed).unwrap_or(u64::MAX) as f64,
            offset: offset(commands(&words), &self.world),
            track: track.unwrap_or_default(),
            label: Label::new(0.0, 0.0, 1.0, ""),
            generation: 0.0,
            edits: Edits::default(),
        };
        commands(&words).for_each(|command| rewriter.take(command));
        let mut comments = self.comments.clone();
        rewriter.edits.apply(&mut comments);
        comments.into()
    }
}

struct Rewriter<'a> {
    pattern: &'a Pattern,
    /// The old and the new.
    anchors: [&'a Anchor; 2],
    /// The generations from the one to the other.
    elapsed: f64,
    offset: [f64; 2],
    track: [f64; 2],
    /// A label in the style of the next.
    label: Label,
    /// The generation of the latest waypoint.
    generation: f64,
    edits: Edits,
}

impl Rewriter<'_> {
    fn take(&mut self, command: Command<'_>) {
        self.label.modify(command);
        let (arguments, elapsed) = (command.arguments(), self.elapsed);
        let is_over = self.label.style.times.is_some_and(|[_, last, _]| last < elapsed);
        if let ("T", Some([generation])) = (command.name(), command.numbers()) {
            self.generation = generation;
        }
        match (command.name(), command.numbers()) {
            ("LABEL" | "LABELT", _) if is_over => self.edits.disable(command),
            ("LABEL", _) => {
                let (style, track) = (&self.label.style, self.track);
                let shown = (elapsed - style.times.map_or(0.0, |[first, ..]| first)).max(0.0);
                let tracked = if command.has("FIXED") { 0.0 } else { elapsed };
                let way = [0, 1].map(|axis| style.velocity[axis] * shown + track[axis] * tracked);
                self.move_points(arguments, way);
            }
            ("ARROW" | "POLYLINE" | "POLYFILL", _) => {
                let tracked = if command.has("FIXED") { 0.0 } else { elapsed };
                self.move_points(arguments, self.track.map(|cells| cells * tracked));
            }
            (name @ ("X" | "Y"), Some([cells])) => {
                self.move_camera(command, usize::from(name == "Y"), cells);
            }
            ("TRACK" | "LABELTRACK" | "ARROWTRACK" | "POLYTRACK", _) => self.turn_step(arguments),
            ("TRACKLOOP", Some(_)) => self.turn_step(&arguments[1..]),
            ("TRACKBOX", _) => self.turn_box(command),
            // The camera passes at once through the waypoints that are over.
            ("T", Some([generation])) if (1.0..=elapsed).contains(&generation) => {
                self.edits.replace(&command.0[0], "PAUSE");
                self.edits.set(&arguments[0], 0.0);
            }
            ("PAUSE", Some(_)) if self.generation < elapsed => self.edits.set(&arguments[0], 0.0),
            ("STOP", Some([generation])) if generation <= elapsed => self.edits.disable(command),
            ("T" | "STOP" | "LABELT" | "ARROWT" | "POLYT", _) => {
                for word in arguments.iter().take(2) {
                    self.edits.set(word, (word.number().unwrap_or(0.0) - elapsed).max(0.0));
                }
            }
            _ => {}
        }
    }

    /// Rewrites the pairs of coordinates that come before a zoom. Each has gone some `way` by itself.
    fn move_points(&mut self, words: &[Word<'_>], way: [f64; 2]) {
        for pair in words.as_chunks().0 {
            let [Some(x), Some(y)] = pair.each_ref().map(Word::number) else { return };
            let cell = [0, 1].map(|axis| [x, y][axis] + way[axis] - self.offset[axis]);
            let cell = self.anchors[0].moved(cell);
            (0..2).for_each(|axis| self.edits.set(&pair[axis], cell[axis] + self.offset[axis]));
        }
    }

    fn turn_step(&mut self, words: &[Word<'_>]) {
        let Some(pair) = words.first_chunk() else { return };
        let [Some(x), Some(y)] = pair.each_ref().map(Word::number) else { return };
        let step = self.anchors[0].turned([x, y]);
        (0..2).for_each(|axis| self.edits.set(&pair[axis], step[axis]));
    }

    /// Rewrites the speeds of the four sides of a `TRACKBOX`.
    fn turn_box(&mut self, command: Command<'_>) {
        let Some([east, south, west, north]) = command.numbers() else { return };
        let [a, b] = [[east, south], [west, north]].map(|corner| self.anchors[0].turned(corner));
        let sides = [a[0].max(b[0]), a[1].max(b[1]), a[0].min(b[0]), a[1].min(b[1])];
        command.arguments().iter().zip(sides).for_each(|(word, speed)| self.edits.set(word, speed));
    }

    /// Rewrites an `X` or a `Y`. After a quarter turn each becomes the other.
    fn move_camera(&mut self, command: Command<'_>, axis: usize, cells: f64) {
        let ([old, new], pattern) = (self.anchors, self.pattern);
        if old.axes != UNTURNED && pattern.rule.is_hexagonal() {
            // After a sixth of a turn, neither can be told without the other.
            return self.edits.disable(command);
        }
        // A turn is about the middle of a cell, and these count from a corner.
        let mut centre = [0.0; 2];
        centre[axis] = old.middle(pattern)[axis] + cells + self.track[axis] * self.elapsed;
        centre[axis] -= self.offset[axis] + 0.5;
        let (turned, origin) = (old.turned(centre), in_picture(old.moved([0.0; 2]), pattern));
        let new_axis = usize::from(old.axes[axis].x == 0);
        if new_axis != axis {
            self.edits.replace(&command.0[0], ["X", "Y"][new_axis]);
        }
        let centre = turned[new_axis] + origin[new_axis] + self.offset[new_axis] + 0.5;
        self.edits.set(&command.arguments()[0], centre - new.middle(pattern)[new_axis]);
    }
}

fn floats(Point { x, y }: Point) -> [f64; 2] {
    [x as f64, y as f64]
}

/// Where a cell lies in a picture. On a hexagonal grid each row is half a cell left of the one above.
fn in_picture([x, y]: [f64; 2], pattern: &Pattern) -> [f64; 2] {
    [if pattern.rule.is_hexagonal() { x - y / 2.0 } else { x }, y]
}

//! Turns and mirrors, and the symmetry that a result can be asked to have.

use std::fmt;
use std::str::FromStr;

use grid::{Point, Rect};

use crate::Error;

/// A turn or a mirror about the origin, as the images of (1, 0) and (0, 1).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Isometry([Point; 2]);

impl Isometry {
    pub const IDENTITY: Self = Self::new(1, 0, 0, 1);
    pub const SIXTH: Self = Self::new(1, 1, -1, 0);
    pub const QUARTER: Self = Self::new(0, 1, -1, 0);
    const HALF: Self = Self::new(-1, 0, 0, -1);
    pub const FLIP_X: Self = Self::new(-1, 0, 0, 1);
    pub const FLIP_Y: Self = Self::new(1, 0, 0, -1);
    pub const TRANSPOSE: Self = Self::new(0, 1, 1, 0);
    const ANTITRANSPOSE: Self = Self::new(0, -1, -1, 0);

    const fn new(a: i64, b: i64, c: i64, d: i64) -> Self {
        Self([Point::new(a, b), Point::new(c, d)])
    }

    pub fn of(self, point: Point) -> Point {
        self.0[0] * point.x + self.0[1] * point.y
    }

    /// The image of a cell when the turn is about the middle of `frame`.
    pub fn about(self, frame: Rect, point: Point) -> Point {
        // Doubled, the middle has whole coordinates.
        let middle = Point::new(frame.width - 1, frame.height - 1);
        let doubled = self.of((point - frame.corner) * 2 - middle) + middle;
        frame.corner + Point::new(doubled.x / 2, doubled.y / 2)
    }

    fn swaps_axes(self) -> bool {
        self.0[0].x == 0
    }

    /// All that can be made by doing these one after another.
    pub fn group(generators: &[Self]) -> Vec<Self> {
        let (mut all, mut done) = (vec![Self::IDENTITY], 0);
        while let Some(&known) = all.get(done) {
            for generator in generators {
                let product = Self(known.0.map(|axis| generator.of(axis)));
                if !all.contains(&product) {
                    all.push(product);
                }
            }
            done += 1;
        }
        all
    }
}

/// Each group's name, the endings that it may have, and the turns that generate it.
const GROUPS: [(&str, &str, &[Isometry]); 12] = [
    ("C1", "", &[]),
    ("C2", "124", &[Isometry::HALF]),
    ("C4", "14", &[Isometry::QUARTER]),
    ("D2|", "", &[Isometry::FLIP_X]),
    ("D2-", "", &[Isometry::FLIP_Y]),
    ("D2\\", "", &[Isometry::TRANSPOSE]),
    ("D2/", "", &[Isometry::ANTITRANSPOSE]),
    ("D2_+", "12", &[Isometry::FLIP_Y]),
    ("D2_x", "", &[Isometry::TRANSPOSE]),
    ("D4_+", "124", &[Isometry::FLIP_X, Isometry::FLIP_Y]),
    ("D4_x", "14", &[Isometry::TRANSPOSE, Isometry::ANTITRANSPOSE]),
    ("D8", "14", &[Isometry::QUARTER, Isometry::TRANSPOSE]),
];

/// A symmetry that a result must have, about the middle of its box.
///
/// It reads as `C1`, `C2`, `C4`, `D4_+`, `D4_x`, `D8`, or a single mirror: `D2|`, `D2-`, `D2\` or `D2/`.
/// `D2_+` and `D2_x` are the mirror along a ship's path, and otherwise `D2-` and `D2\`. A census's names, such
/// as `D4_+2`, also say whether the middle is a cell (1), an edge (2) or a corner (4).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Symmetry {
    group: usize,
    middle: Option<char>,
}

impl Symmetry {
    /// Its turns and mirrors, for a pattern that moves by `shift`.
    pub(crate) fn isometries(self, shift: Point) -> Vec<Isometry> {
        Isometry::group(match GROUPS[self.group] {
            ("D2_+", ..) if shift.y != 0 => &[Isometry::FLIP_X],
            ("D2_x", ..) if shift.x != shift.y => &[Isometry::ANTITRANSPOSE],
            (.., generators) => generators,
        })
    }

    /// The largest box within this one whose middle suits the symmetry.
    pub(crate) fn fit(self, mut frame: Rect, shift: Point) -> Rect {
        let group = self.isometries(shift);
        if group.iter().any(|turn| turn.swaps_axes()) {
            frame.width = frame.width.min(frame.height);
            frame.height = frame.width;
        }
        let [odd_width, odd_height] = match self.middle {
            None => return frame,
            Some('1') => [1, 1],
            // The middle of an edge has one odd side, which may be either.
            Some('2') if GROUPS[self.group].0 != "D2_+" => {
                if [frame.width % 2, frame.height % 2] == [1, 0] { [1, 0] } else { [0, 1] }
            }
            Some(_) => [0, 0],
        };
        let flips = |axis: Point| i64::from(group.iter().any(|turn| turn.of(axis) == -axis));
        frame.width -= (frame.width ^ odd_width) & flips(Point::new(1, 0));
        frame.height -= (frame.height ^ odd_height) & flips(Point::new(0, 1));
        frame
    }

    /// Checks that the middle of a frame which cannot be cut suits the symmetry.
    pub(crate) fn check(self, frame: Rect) -> Result<(), Error> {
        let fitted = self.fit(frame, Point::ORIGIN);
        if (frame.width - fitted.width) % 2 == 0 && (frame.height - fitted.height) % 2 == 0 {
            return Ok(());
        }
        let Rect { width, height, .. } = frame;
        Err(Error::Question(format!(
            "the middle of {width}x{height} cells is no centre for {self}"
        )))
    }
}

impl FromStr for Symmetry {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let plain = |name: &str| name.to_ascii_lowercase().replace('_', "");
        let text = plain(text);
        let read = |(group, &(name, middles, _)): (usize, &(&str, &str, _))| {
            let rest = text.strip_prefix(&plain(name))?;
            let is_middle = rest.len() <= 1 && middles.contains(rest);
            is_middle.then(|| Self { group, middle: rest.chars().next() })
        };
        GROUPS.iter().enumerate().find_map(read).ok_or_else(|| {
            let names = GROUPS.map(|(name, ..)| name).join(" ");
            format!("the symmetries are {names}, and those of a census, such as D2_+1")
        })
    }
}

impl fmt::Display for Symmetry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (GROUPS[self.group].0, self.middle) {
            (name, None) => f.write_str(name),
            (name, Some(middle)) if name.contains('_') => write!(f, "{name}{middle}"),
            (name, Some(middle)) => write!(f, "{name}_{middle}"),
        }
    }
}

//! Golly's bounded grids: their names, and how each unfolds.

use std::fmt;

use grid::Point;
use text::{Error, grouped, quoted};

use super::{RIGHT, Stretch, centred};

/// The longest side, as in Golly.
const MAX_SIDE: u64 = 2_000_000_000;

/// A rectangle and the way its edges are joined. A side of 0 is endless.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Surface {
    pub width: i64,
    pub height: i64,
    join: Join,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Join {
    /// `P`: dead cells all around.
    Walls,
    /// `T`: opposite edges meet, one pair of them perhaps shifted along itself.
    Torus { shift: Point },
    /// `Kw*,h`: the top meets the bottom reversed, and perhaps shifted by one.
    TwistedRows { shift: i64 },
    /// `Kw,h*`: the left meets the right reversed, and perhaps shifted by one.
    TwistedColumns { shift: i64 },
    /// `C`: both pairs of edges meet reversed.
    Cross,
    /// `S`: the top meets the left, and the bottom meets the right.
    Sphere,
}

impl Surface {
    pub fn torus(width: u64, height: u64) -> Result<Self, Error> {
        Self::finite(width, height, Join::Torus { shift: Point::ORIGIN })
    }

    pub fn boxed(width: u64, height: u64) -> Result<Self, Error> {
        Self::finite(width, height, Join::Walls)
    }

    pub fn wraps(&self) -> bool {
        self.join != Join::Walls
    }

    pub fn is_twisted(&self) -> bool {
        !matches!(self.join, Join::Walls | Join::Torus { .. })
    }

    /// Our own word for a plain, finite torus or box.
    pub fn plain_name(&self) -> Option<&'static str> {
        match self.join {
            _ if self.width == 0 || self.height == 0 => None,
            Join::Walls => Some("box"),
            Join::Torus { shift: Point::ORIGIN } => Some("torus"),
            _ => None,
        }
    }

    pub fn torus_shift(&self) -> Option<Point> {
        if let Join::Torus { shift } = self.join { Some(shift) } else { None }
    }

    /// A plain torus or box with each side lengthened to `least`, if one is shorter.
    pub fn widened(&self, least: i64) -> Option<Self> {
        let is_plain = matches!(self.join, Join::Walls | Join::Torus { shift: Point::ORIGIN });
        let widened =
            Self { width: self.width.max(least), height: self.height.max(least), ..*self };
        (is_plain && widened != *self).then_some(widened)
    }

    /// The grid with rows that never end, upwards or downwards.
    pub fn endless(&self) -> Self {
        Self { height: 0, ..*self }
    }

    /// The grid after its axes have perhaps changed places, and then directions, if Golly has a name
    /// for that.
    pub fn mirrored(&self, swaps_axes: bool, negates_x: bool, negates_y: bool) -> Option<Self> {
        let Self { width, height, join } = *self;
        let (width, height) = if swaps_axes { (height, width) } else { (width, height) };
        let join = match join {
            Join::Torus { shift: Point { x, y } } => {
                let shift = if swaps_axes { Point::new(y, x) } else { Point::new(x, y) };
                Join::Torus { shift: if negates_x == negates_y { shift } else { -shift } }
            }
            Join::TwistedRows { shift } if swaps_axes => Join::TwistedColumns { shift },
            Join::TwistedColumns { shift } if swaps_axes => Join::TwistedRows { shift },
            other => other,
        };
        // A twisted edge can be shifted in only one direction, and a sphere has one diagonal.
        let has_name = match join {
            Join::TwistedRows { shift } => shift == 0 || !negates_x,
            Join::TwistedColumns { shift } => shift == 0 || !negates_y,
            Join::Sphere => negates_x == negates_y,
            _ => true,
        };
        has_name.then_some(Self { width, height, join })
    }

    pub(super) fn stretch(&self, from: Point) -> Stretch {
        let (w, h) = (self.width, self.height);
        let corner = centred(w, h).corner;
        let Point { x, y } = from - corner;
        // Which copy of the world this is, and where in that copy.
        let ((across, u), (down, v)) = (fold(x, w), fold(y, h));
        let (odd_across, odd_down) = (across % 2 != 0, down % 2 != 0);
        let to_edge = |u: i64| if w == 0 { i64::MAX } else { w - u };

        let (length, (u, v), step) = match self.join {
            Join::Walls if across != 0 || down != 0 => {
                return Stretch {
                    length: if x < 0 && down == 0 { -x } else { i64::MAX },
                    shows: None,
                };
            }
            Join::Torus { shift } => {
                let u = fold(x + shift.x * down, w).1;
                (to_edge(u), (u, fold(y + shift.y * across, h).1), RIGHT)
            }
            Join::TwistedRows { shift } if odd_down => {
                let u = (w - 1 - u - shift).rem_euclid(w);
                (u + 1, (u, v), -RIGHT)
            }
            Join::TwistedColumns { shift } if odd_across => {
                (w - u, (u, (h - 1 - v - shift).rem_euclid(h)), RIGHT)
            }
            Join::Cross | Join::Sphere if odd_across && odd_down => {
                (w - u, (w - 1 - u, h - 1 - v), -RIGHT)
            }
            Join::Cross if odd_down => (w - u, (w - 1 - u, v), -RIGHT),
            Join::Cross if odd_across => (w - u, (u, h - 1 - v), RIGHT),
            Join::Sphere if odd_down => (w - u, (w - 1 - v, u), Point::new(0, 1)),
            Join::Sphere if odd_across => (w - u, (v, w - 1 - u), Point::new(0, -1)),
            _ => (to_edge(u), (u, v), RIGHT),
        };
        Stretch { length, shows: Some((corner + Point::new(u, v), step)) }
    }

    /// Reads a suffix such as `T30+5,20`. One that names no bounds is `None`.
    pub fn parse(suffix: &str) -> Result<Option<Self>, Error> {
        let fault = |cause: &str| Error::new(format!("the grid {} {cause}", quoted(suffix)));
        if suffix.contains('|') {
            return Err(Error::new(
                "a grid comes once, after both rules, as in B3/S23|B2/S:T30,20",
            ));
        }
        let plain = suffix.replace([' ', '\t'], "").to_ascii_uppercase();
        let mut characters = plain.chars();
        let (letter, sides) = (characters.next().unwrap_or('T'), characters.as_str());
        if sides.is_empty() && matches!(letter, 'T' | 'P') {
            return Ok(None);
        }
        let (first, second) = sides.split_once(',').map_or((sides, None), |(a, b)| (a, Some(b)));
        let malformed = || fault("is not in a form such as T30,20 or K30*,20");
        if has_split_number(suffix) {
            return Err(malformed());
        }
        let x = Side::parse(first).ok_or_else(malformed)?;
        let square = Side { length: x.length, twisted: false, shift: 0 };
        let y = second.map_or(Some(square), Side::parse).ok_or_else(malformed)?;
        let (width, height) = (checked(x.length)?, checked(y.length)?);

        let (endless, shifted) = (width == 0 || height == 0, x.shift != 0 || y.shift != 0);
        let join = match letter {
            'K' | 'C' | 'S' if endless => return Err(fault("cannot have a side of 0")),
            'P' | 'T' | 'C' | 'S' if x.twisted || y.twisted => {
                return Err(fault("cannot have a twist"));
            }
            'P' | 'C' | 'S' if shifted => return Err(fault("cannot have a shift")),
            'T' if shifted && endless => return Err(fault("cannot be both endless and shifted")),
            'T' if x.shift != 0 && y.shift != 0 => {
                return Err(fault("can be shifted on one side only"));
            }
            'S' if second.is_some() => {
                return Err(fault("is a sphere, which has one size, as in S30"));
            }
            'P' => Join::Walls,
            'T' => Join::Torus { shift: Point::new(x.shift, y.shift) },
            'K' if x.twisted && !y.twisted && y.shift == 0 => {
                Join::TwistedRows { shift: x.twist_shift() }
            }
            'K' if !x.twisted && x.shift == 0 => Join::TwistedColumns { shift: y.twist_shift() },
            'K' => return Err(fault("can be twisted on one side, and shifted only on that one")),
            'C' => Join::Cross,
            'S' => Join::Sphere,
            _ => return Err(fault("does not start with P, T, K, C or S")),
        };
        Ok((width != 0 || height != 0).then_some(Self { width, height, join }))
    }

    fn finite(width: u64, height: u64, join: Join) -> Result<Self, Error> {
        if width == 0 || height == 0 {
            return Err(Error::new("a world needs a size of at least 1x1"));
        }
        Ok(Self { width: checked(width)?, height: checked(height)?, join })
    }
}

/// Whether only blanks part two digits: `T10 8` is not `T108`.
fn has_split_number(text: &str) -> bool {
    let is_digit = |c: char| c.is_ascii_digit();
    let words = text.split_ascii_whitespace();
    words.clone().zip(words.skip(1)).any(|(a, b)| a.ends_with(is_digit) && b.starts_with(is_digit))
}

/// Which period of `side` a coordinate lies in, and where in it.
fn fold(coordinate: i64, side: i64) -> (i64, i64) {
    if side == 0 {
        (0, coordinate)
    } else {
        (coordinate.div_euclid(side), coordinate.rem_euclid(side))
    }
}

fn checked(side: u64) -> Result<i64, Error> {
    if side > MAX_SIDE {
        return Err(Error::limit(format!("a world's side may be at most {}", grouped(MAX_SIDE))));
    }
    Ok(side as i64)
}

/// One side in a suffix: `30`, `30*`, `30+5` or `30*+1`.
#[derive(Clone, Copy)]
struct Side {
    length: u64,
    twisted: bool,
    shift: i64,
}

impl Side {
    fn parse(text: &str) -> Option<Self> {
        let (length, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
        let (twisted, shift) = rest.strip_prefix('*').map_or((false, rest), |shift| (true, shift));
        let shift: i64 = match shift.bytes().next() {
            None => 0,
            Some(b'+' | b'-') => shift.parse().ok()?,
            Some(_) => return None,
        };
        let length = (!length.is_empty()).then(|| length.parse().unwrap_or(u64::MAX))?;
        // A shift by the whole side is no shift. Golly too reduces it before it judges the grid.
        let shift = if (1..=MAX_SIDE).contains(&length) { shift % length as i64 } else { shift };
        Some(Self { length, twisted, shift })
    }

    /// A twisted edge has at most one shift that is not just a change of coordinates.
    fn twist_shift(self) -> i64 {
        i64::from(self.shift != 0 && self.length.is_multiple_of(2))
    }
}

impl fmt::Display for Surface {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (w, h) = (self.width, self.height);
        let signed = |shift: i64| if shift == 0 { String::new() } else { format!("{shift:+}") };
        match self.join {
            Join::Walls => write!(f, "P{w},{h}"),
            Join::Torus { shift } => write!(f, "T{w}{},{h}{}", signed(shift.x), signed(shift.y)),
            Join::TwistedRows { shift } => write!(f, "K{w}*{},{h}", signed(shift)),
            Join::TwistedColumns { shift } => write!(f, "K{w},{h}*{}", signed(shift)),
            Join::Cross => write!(f, "C{w},{h}"),
            Join::Sphere => write!(f, "S{w}"),
        }
    }
}

//! From a seed to a soup.

use std::fmt;
use std::str::FromStr;

use grid::Point;
use life_pattern::Pattern;
use sha2::{Digest, Sha256};

/// One of apgsearch's sixteen symmetries, such as `C1` or `D4_+2`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Symmetry(usize);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Group {
    C1,
    C2,
    C4,
    D2Plus,
    D2X,
    D4Plus,
    D4X,
    D8,
}

/// Each has a name, a group, and along each axis 1 if its centre is between two cells.
const SYMMETRIES: [(&str, Group, [i64; 2]); 16] = [
    ("C1", Group::C1, [0, 0]),
    ("C2_1", Group::C2, [0, 0]),
    ("C2_2", Group::C2, [1, 0]),
    ("C2_4", Group::C2, [1, 1]),
    ("C4_1", Group::C4, [0, 0]),
    ("C4_4", Group::C4, [1, 1]),
    ("D2_+1", Group::D2Plus, [0, 0]),
    ("D2_+2", Group::D2Plus, [0, 1]),
    ("D2_x", Group::D2X, [0, 0]),
    ("D4_+1", Group::D4Plus, [0, 0]),
    ("D4_+2", Group::D4Plus, [1, 0]),
    ("D4_+4", Group::D4Plus, [1, 1]),
    ("D4_x1", Group::D4X, [0, 0]),
    ("D4_x4", Group::D4X, [1, 1]),
    ("D8_1", Group::D8, [0, 0]),
    ("D8_4", Group::D8, [1, 1]),
];

/// Replaces `cells` with a soup, in which a cell may occur twice. The seed's SHA-256 is 16 rows of
/// 16 bits, whose highest is in column 0, and the others to the left of that.
pub fn soup(seed: &str, symmetry: Symmetry, cells: &mut Vec<Point>) {
    let (hash, (name, group, [a, b])) = (Sha256::digest(seed), SYMMETRIES[symmetry.0]);
    let is_transposed = name == "C2_2" && !seed.starts_with("l_");
    cells.clear();
    for (v, row) in (0..).zip(hash.as_chunks().0) {
        for u in
            life_pattern::bits::set(u16::from_be_bytes(*row).into()).map(|bit| 15 - i64::from(bit))
        {
            let mut add = |images: &[(i64, i64)]| {
                cells.extend(images.iter().map(|&(u, v)| Point::new(-u, v)));
            };
            let (u, v) = if is_transposed { (v, u) } else { (u, v) };
            let (left, up) = (|u: i64| -a - u, |v: i64| -b - v);
            let four = |u, v| [(u, v), (left(u), up(v)), (left(u), v), (u, up(v))];
            match group {
                Group::C1 => add(&[(u, v)]),
                Group::C2 => add(&four(u, v)[..2]),
                Group::C4 => add(&[(u, v), (left(u), up(v)), (up(v), u), (v, left(u))]),
                Group::D2Plus => add(&[(u, v), (u, up(v))]),
                Group::D4Plus => add(&four(u, v)),
                // With a diagonal mirror, each triangle of the bits fills a whole square.
                Group::D2X | Group::D4X | Group::D8 => {
                    for images in [four(u, v), four(v, u)] {
                        let (along, across) = match group {
                            Group::D2X => (&images[..1], &[][..]),
                            Group::D4X => images.split_at(2),
                            _ => (&images[..], &[][..]),
                        };
                        add(if u >= v { along } else { &[] });
                        add(if u <= v { across } else { &[] });
                    }
                }
            }
        }
    }
}

impl Symmetry {
    /// The names of all sixteen.
    pub fn names() -> [&'static str; 16] {
        SYMMETRIES.map(|(name, ..)| name)
    }

    /// The soup of this seed, with a name that says so.
    pub fn pattern(self, seed: &str) -> Pattern {
        let (mut cells, mut pattern) = (Vec::new(), Pattern::default());
        soup(seed, self, &mut cells);
        pattern.cells = cells.into_iter().collect();
        pattern.name = Some(format!("Soup {seed} in {self}"));
        pattern
    }
}

impl FromStr for Symmetry {
    type Err = text::Error;

    fn from_str(name: &str) -> Result<Self, text::Error> {
        let names = Self::names();
        let index = names.iter().position(|known| known.eq_ignore_ascii_case(name));
        index
            .map(Self)
            .ok_or_else(|| text::Error::new(format!("the symmetries are {}", names.join(", "))))
    }
}

impl fmt::Display for Symmetry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(SYMMETRIES[self.0].0)
    }
}

//! How a ship moves.

use std::str::FromStr;

use crate::InputError;

/// How far a pattern moves in its period.
///
/// It reads as a speed: `c/3` and `2c/5` go down, `c/4d` and `c/4 diagonal` down and to the right, and `(2,1)c/6`
/// as it says. The period is the denominator, so `2c/4` is not `c/2`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Velocity {
    /// The generations after which it is back.
    pub period: u64,
    /// How far it has then moved to the right.
    pub dx: i64,
    /// How far it has then moved down.
    pub dy: i64,
}

impl Velocity {
    /// The same speed and direction with another period, if the move is then a whole number of cells.
    pub fn with_period(self, period: u64) -> Option<Self> {
        let scaled = |cells: i64| {
            let (product, old) = (i128::from(cells) * i128::from(period), i128::from(self.period));
            (product.checked_rem(old)? == 0).then(|| (product / old).try_into().ok())?
        };
        Some(Self { period, dx: scaled(self.dx)?, dy: scaled(self.dy)? })
    }
}

impl FromStr for Velocity {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        let text = text.to_ascii_lowercase().replace(' ', "");
        let read = || {
            let (cells, rest) = text.split_once('c')?;
            let (period, direction) =
                rest.split_at(rest.find(char::is_alphabetic).unwrap_or(rest.len()));
            let period =
                if period.is_empty() { 1 } else { period.strip_prefix('/')?.parse().ok()? };
            let count = if cells.is_empty() { Some(1) } else { cells.parse().ok() };
            let (dx, dy) = match (count, direction) {
                (Some(count), "" | "o" | "orthogonal") => (0, count),
                (Some(count), "d" | "diagonal") => (count, count),
                (None, "") => {
                    let (dx, dy) = cells.strip_prefix('(')?.strip_suffix(')')?.split_once(',')?;
                    (dx.parse().ok()?, dy.parse().ok()?)
                }
                _ => return None,
            };
            Some(Self { period, dx, dy })
        };
        read()
            .ok_or_else(|| InputError::new("expected a speed such as c/3, 2c/5, c/4d or (2,1)c/6"))
    }
}

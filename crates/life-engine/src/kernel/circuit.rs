//! What every circuit can do.

use std::ops::{BitAnd, BitOr, BitXor, Not};

/// A vector of cells, one to a bit.
pub trait Word:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self> + Not<Output = Self>
{
}

impl<W> Word for W where
    W: Copy + BitAnd<Output = W> + BitOr<Output = W> + BitXor<Output = W> + Not<Output = W>
{
}

/// How many of three cells live, in binary.
#[derive(Clone, Copy)]
pub struct Sum<W> {
    pub ones: W,
    pub twos: W,
}

/// A rule as logic gates.
pub trait Circuit<W: Word>: Copy {
    /// Sums a line.
    #[inline(always)]
    fn sum(&self, a: W, b: W, c: W) -> Sum<W> {
        let half = a ^ b;
        Sum { ones: half ^ c, twos: (a & b) | (half & c) }
    }

    /// The next state of the two `cells` in the middle of four `lines`.
    fn next(&self, lines: [Sum<W>; 4], cells: [W; 2]) -> [W; 2];
}

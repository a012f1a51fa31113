//! What a circuit for a totalistic rule can do.
//!
//! A cell and its neighbours make three *lines* of three. Each line is summed once, to two bits, and
//! is then used by three cells. Two cells side by side share two of their lines, and so share the
//! gates that add those:
//!
//! ```text
//!     a  b  c  d        four lines
//!     .  .  .  .
//!     .  O  O  .        the first cell counts a + (b + c), the second (b + c) + d
//!     .  .  .  .
//! ```

use std::ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr};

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

/// A totalistic rule as logic gates, which are inlined into an engine's inner loop.
pub trait Circuit<W: Word>: Copy {
    /// Sums a line. Lines that have `a` and `b` in common share a gate.
    #[inline(always)]
    fn sum(self, a: W, b: W, c: W) -> Sum<W> {
        let half = a ^ b;
        Sum { ones: half ^ c, twos: (a & b) | (half & c) }
    }

    /// Sums each cell with those beside it, in rows that lie along the bits of each lane.
    #[inline(always)]
    fn row(self, cells: W) -> Sum<W>
    where
        W: Shl<u32, Output = W> + Shr<u32, Output = W>,
    {
        self.sum(cells << 1, cells >> 1, cells)
    }

    /// The next state of the two `cells` in the middle of four `lines`.
    fn next(self, lines: [Sum<W>; 4], cells: [W; 2]) -> [W; 2];
}

//! B3/S23, in gates of two inputs.
//!
//! Count a cell with its neighbours, nine in all: 3 is alive, 4 is unchanged, and all else is dead.

use super::circuit::{Circuit, Sum, Word};

/// B3/S23 in twelve two-input gates a cell, besides the sum of a line.
#[derive(Clone, Copy)]
pub struct Life;

impl<W: Word> Circuit<W> for Life {
    /// The nine make 3 or 4 in just three ways. The three ones bits are mixed and one twos bit is
    /// set; or the ones are all clear and two twos are set; or they are all set and no twos are.
    #[inline(always)]
    fn next(self, [a, b, c, d]: [Sum<W>; 4], mut cells: [W; 2]) -> [W; 2] {
        let ones_differ = b.ones ^ c.ones;
        let twos_differ = b.twos ^ c.twos;
        let both_twos = b.twos & c.twos;
        let fits_unmixed = twos_differ ^ b.ones;
        for (cell, outer) in cells.iter_mut().zip([a, d]) {
            let odd = outer.ones ^ ones_differ;
            let mixed = ones_differ | (outer.ones ^ c.ones);
            let wrong_parity = twos_differ ^ mixed ^ outer.twos;
            let in_range = (fits_unmixed | mixed) ^ both_twos;
            *cell = in_range & (odd | *cell) & !wrong_parity;
        }
        cells
    }
}

//! Any birth and survival rule without B0, on one fixed circuit.
//!
//! Count a cell with its neighbours, to four bits. The next state is a polynomial in those bits,
//! with AND for times and XOR for plus. The count is 0 only for a dead cell, and 9 only for a live
//! one, so nine terms are enough:
//!
//! ```text
//!     t0 + t1·ones + twos·(t2 + t3·ones) + fours·(t4 + t5·ones + twos·(t6 + t7·ones)) + t8·eights
//! ```
//!
//! Each coefficient depends on the rule and on the cell itself, so it is one of four vectors: all
//! clear, the cell, its complement, or all set. Those four are kept in memory, and the rule is
//! compiled to nine *addresses* among them. Choosing a coefficient thus costs a load and no gate,
//! which matters because the gates are what a core runs out of.

use std::cell::Cell;

use life_rule::Counts;

use super::circuit::{Circuit, Sum, Word};

/// For each of the nine terms, which of the four [`Choices`] is its coefficient.
pub type Terms = [u8; 9];

/// A vector for each function of a cell. Bit 0 of its index is its value for a dead cell, and bit 1
/// for a live one.
pub type Choices<W> = [Cell<W>; 4];

pub fn terms(counts: Counts) -> Terms {
    let coefficient = |term: u32, alive: bool| {
        let next = |count: u32| u8::from(counts.next(alive, count - u32::from(alive)));
        // A live cell's counts of 8 and 9 differ from 0 and 1 by the last term alone.
        let eights = if alive { next(9) ^ next(1) } else { next(8) };
        let value = |count: u32| if count == 0 { next(8) ^ eights } else { next(count) };
        // Any other coefficient is the sum of the values at the counts that have no other bits.
        let within = (0..=term).filter(|count| count & term == *count);
        if term == 8 { eights } else { within.fold(0, |sum, count| sum ^ value(count)) }
    };
    std::array::from_fn(|term| {
        coefficient(term as u32, false) | coefficient(term as u32, true) << 1
    })
}

#[inline(always)]
pub fn choices<W: Word>(zero: W) -> Choices<W> {
    [Cell::new(zero), Cell::new(zero), Cell::new(zero), Cell::new(!zero)]
}

#[derive(Clone, Copy)]
pub struct Totalistic<'a, W> {
    choices: &'a Choices<W>,
    coefficients: [&'a Cell<W>; 9],
}

impl<'a, W: Word> Totalistic<'a, W> {
    pub fn new(terms: Terms, choices: &'a Choices<W>) -> Self {
        Self { choices, coefficients: terms.map(|choice| &choices[usize::from(choice)]) }
    }

    #[inline(always)]
    fn evaluate(self, [ones, twos, fours, eights]: [W; 4], cell: W) -> W {
        self.choices[0b01].set(!cell);
        self.choices[0b10].set(cell);
        let [t0, t1, t2, t3, t4, t5, t6, t7, t8] = self.coefficients;
        let (zero, two) = (t0.get() ^ (t1.get() & ones), t2.get() ^ (t3.get() & ones));
        let (four, six) = (t4.get() ^ (t5.get() & ones), t6.get() ^ (t7.get() & ones));
        zero ^ (two & twos) ^ ((four ^ (six & twos)) & fours) ^ (t8.get() & eights)
    }
}

impl<W: Word> Circuit<W> for Totalistic<'_, W> {
    #[inline(always)]
    fn next(self, [a, b, c, d]: [Sum<W>; 4], mut cells: [W; 2]) -> [W; 2] {
        for (cell, outer) in cells.iter_mut().zip([a, d]) {
            let Sum { ones, twos: carry } = self.sum(b.ones, c.ones, outer.ones);
            let Sum { ones: twos, twos: fours } = self.sum(b.twos, c.twos, outer.twos);
            let (twos, carry) = (twos ^ carry, twos & carry);
            *cell = self.evaluate([ones, twos, fours ^ carry, fours & carry], *cell);
        }
        cells
    }
}

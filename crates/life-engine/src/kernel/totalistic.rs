//! Any birth and survival rule without B0, on one fixed circuit.
//!
//! Count a cell with its neighbours, to four bits. The next state is a polynomial in those bits,
//! with AND for times and XOR for plus. Counts stop at 9, so it has only nine terms:
//!
//! ```text
//!     t1·ones + twos·(t2 + t3·ones) + fours·(t4 + t5·ones + twos·(t6 + t7·ones)) + eights·(t8 + t9·ones)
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
    // A term's coefficient is the sum of the rule's values at the counts that have no other bits.
    let coefficient = |term: u32, alive: bool| {
        let within = (1..=term).filter(|count| count & term == *count);
        within.fold(0, |sum, count| sum ^ u8::from(counts.next(alive, count - u32::from(alive))))
    };
    std::array::from_fn(|index| {
        coefficient(index as u32 + 1, false) | coefficient(index as u32 + 1, true) << 1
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
        let [t1, t2, t3, t4, t5, t6, t7, t8, t9] = self.coefficients;
        let (two, four) = (t2.get() ^ (t3.get() & ones), t4.get() ^ (t5.get() & ones));
        let (six, eight) = (t6.get() ^ (t7.get() & ones), t8.get() ^ (t9.get() & ones));
        (t1.get() & ones) ^ (two & twos) ^ ((four ^ (six & twos)) & fours) ^ (eight & eights)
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

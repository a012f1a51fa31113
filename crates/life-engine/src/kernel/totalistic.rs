//! Any birth and survival rule.

use life_rule::Counts;

use super::circuit::{Circuit, Sum, Word};

/// Any rule, as a polynomial over the bits of the nine-cell count and the cell itself.
#[derive(Clone, Copy)]
pub struct Totalistic<W> {
    /// `terms[n][0]` multiplies the count's bits that `n` names, and `terms[n][1]` the cell too.
    terms: [[W; 2]; 10],
}

impl<W: Word> Totalistic<W> {
    #[inline(always)]
    pub fn new(rule: Counts, splat: impl Fn(bool) -> W) -> Self {
        let term = |bits: u32, alive: bool| {
            let counts = (0..=bits).filter(|count| count & bits == *count);
            counts.fold(false, |term, count| {
                term ^ rule.next(alive, count.wrapping_sub(alive.into()))
            })
        };
        let mut terms = [[splat(false); 2]; 10];
        for (bits, pair) in (0..).zip(&mut terms) {
            *pair = [splat(term(bits, false)), splat(term(bits, false) ^ term(bits, true))];
        }
        Self { terms }
    }

    /// Horner's scheme, with AND for times and XOR for plus.
    #[inline(always)]
    fn evaluate(&self, [ones, twos, fours, eights]: [W; 4], cell: W) -> W {
        let mut pairs = [cell; 5];
        for (pair, [even, odd]) in pairs.iter_mut().zip(self.terms.as_chunks().0) {
            *pair = even[0] ^ (even[1] & cell) ^ ((odd[0] ^ (odd[1] & cell)) & ones);
        }
        let [zero, two, four, six, eight] = pairs;
        zero ^ (two & twos) ^ ((four ^ (six & twos)) & fours) ^ (eight & eights)
    }
}

impl<W: Word> Circuit<W> for Totalistic<W> {
    #[inline(always)]
    fn next(&self, [a, b, c, d]: [Sum<W>; 4], mut cells: [W; 2]) -> [W; 2] {
        let ones = b.ones ^ c.ones;
        let Sum { ones: twos, twos: fours } = self.sum(b.twos, c.twos, b.ones & c.ones);
        for (cell, outer) in cells.iter_mut().zip([a, d]) {
            let middle = self.sum(twos, outer.twos, ones & outer.ones);
            let count = [ones ^ outer.ones, middle.ones, fours ^ middle.twos, fours & middle.twos];
            *cell = self.evaluate(count, *cell);
        }
        cells
    }
}

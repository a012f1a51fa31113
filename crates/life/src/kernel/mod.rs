//! The rule as a circuit of logic gates, so that one instruction serves a whole vector of cells.
//!
//! Count a cell with its neighbours, nine in all: in Life 3 is alive, 4 is unchanged, and all else
//! is dead. Cut the nine into three lines of three. Each line is summed once, to two bits, and is
//! then used by three cells. Two cells side by side share two of their lines, and so share the
//! gates that add those:
//!
//! ```text
//!     a  b  c  d        four lines
//!     .  .  .  .
//!     .  O  O  .        the first cell counts a + (b + c), the second (b + c) + d
//!     .  .  .  .
//! ```
//!
//! The kernel knows nothing of where a cell's neighbours are kept. Each engine owns its layout.
//!
//! Vector code here and in the engines uses loops where closures would be neater. A function gets
//! the CPU's instruction set only by being inlined, and nothing can force that on `array::map`.

mod ternary;

use std::ops::{BitAnd, BitOr, BitXor, Not};

use fearless_simd::prelude::*;

use crate::Rule;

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

/// A rule, wired up.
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

/// Work on the widest vectors that is compiled once for each circuit.
pub trait Job<S: Simd> {
    fn run(self, simd: S, circuit: impl Circuit<S::u64s>);
}

/// No other instruction set has vectors this wide.
pub const fn is_avx512<S: Simd>() -> bool {
    S::u64s::LEN == 8
}

/// Runs `job` on the best circuit for the rule and the instruction set.
#[inline(always)]
pub fn run<S: Simd>(simd: S, rule: Rule, job: impl Job<S>) {
    if rule != Rule::LIFE {
        job.run(simd, AnyRule::new(rule, |bit| S::u64s::splat(simd, if bit { !0 } else { 0 })));
    } else if const { is_avx512::<S>() } {
        job.run(simd, ternary::Life(simd));
    } else {
        job.run(simd, Life);
    }
}

/// B3/S23 in twelve two-input gates a cell, besides the sum of a line.
#[derive(Clone, Copy)]
pub struct Life;

impl<W: Word> Circuit<W> for Life {
    /// The nine make 3 or 4 in just three ways. The three ones bits are mixed and one twos bit is
    /// set; or the ones are all clear and two twos are set; or they are all set and no twos are.
    #[inline(always)]
    fn next(&self, [a, b, c, d]: [Sum<W>; 4], mut cells: [W; 2]) -> [W; 2] {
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

/// Any rule, as a polynomial over the bits of the nine-cell count and the cell itself.
#[derive(Clone, Copy)]
pub struct AnyRule<W> {
    /// `terms[n][0]` multiplies the count's bits that `n` names, and `terms[n][1]` the cell too.
    terms: [[W; 2]; 10],
}

impl<W: Word> AnyRule<W> {
    #[inline(always)]
    pub fn new(rule: Rule, splat: impl Fn(bool) -> W) -> Self {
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

impl<W: Word> Circuit<W> for AnyRule<W> {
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

#[cfg(test)]
mod tests {
    use super::*;

    /// Holds a circuit to the rule on all 4096 states of twelve cells.
    fn check<W: Word>(
        circuit: impl Circuit<W>,
        rule: Rule,
        splat: impl Fn(bool) -> W,
        is_set: impl Fn(W) -> bool,
    ) {
        for state in 0..1u32 << 12 {
            let cell = |index: u32| splat(state >> index & 1 == 1);
            let lines =
                [0, 3, 6, 9].map(|top| circuit.sum(cell(top), cell(top + 1), cell(top + 2)));
            let expected = [state, state >> 3]
                .map(|nine| rule.next(nine & 16 != 0, (nine & 0b1_1110_1111).count_ones()));
            assert_eq!(
                circuit.next(lines, [cell(4), cell(7)]).map(&is_set),
                expected,
                "{rule} {state:012b}"
            );
        }
    }

    #[test]
    fn both_circuits_for_life_are_life() {
        check(Life, Rule::LIFE, |bit| bit, |bit| bit);
        fearless_simd::dispatch!(fearless_simd::Level::new(), simd => check_ternary(simd));
    }

    fn check_ternary<S: Simd>(simd: S) {
        let splat = |bit| S::u64s::splat(simd, u64::from(bit));
        check(ternary::Life(simd), Rule::LIFE, splat, |word| word[0] & 1 == 1);
    }

    /// The circuit is linear in the rule, so the rules of one digit cover all the others.
    #[test]
    fn the_general_circuit_is_any_rule() {
        let single = (1..=8).map(|n| format!("B{n}")).chain((0..=8).map(|n| format!("S{n}")));
        for rule in single.chain(["B36/S23".into(), "B12345678/S012345678".into()]) {
            let rule = rule.parse().unwrap();
            check(AnyRule::new(rule, |bit| bit), rule, |bit| bit, |bit| bit);
        }
    }
}

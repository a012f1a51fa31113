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

mod circuit;
mod life;
mod ternary;
mod totalistic;

use fearless_simd::prelude::*;
use life_rule::Compiled;

pub use circuit::{Circuit, Sum};
use totalistic::Totalistic;

/// An engine's inner loops. They are compiled once for each instruction set and each circuit.
pub trait Job {
    /// The vector in which the engine hands cells to the circuit.
    type Word<S: Simd>: SimdInt<S>;
    type Output;

    /// An implementation must be `#[inline(always)]`, or it does not get the instruction set.
    fn run<S: Simd>(self, simd: S, circuit: impl Circuit<Self::Word<S>>) -> Self::Output;
}

/// No other instruction set has vectors this wide.
pub const fn is_avx512<S: Simd>() -> bool {
    S::u64s::LEN == 8
}

/// Runs `job` on the best circuit for the rule and the instruction set.
#[cfg(target_arch = "x86_64")]
pub fn run<J: Job>(simd: crate::Simd, rule: &Compiled, job: J) -> J::Output {
    if let Some(avx512) = simd.level.as_avx512() {
        run_on(avx512, rule, job)
    } else if let Some(avx2) = simd.level.as_avx2() {
        run_on(avx2, rule, job)
    } else {
        // SSE4.2 adds no logic gates to SSE2, so the engines are not compiled for it again.
        let sse2 = fearless_simd::Level::baseline().as_sse2();
        run_on(sse2.expect("every x86-64 CPU has SSE2"), rule, job)
    }
}

/// Runs `job` on the best circuit for the rule and the instruction set.
#[cfg(not(target_arch = "x86_64"))]
pub fn run<J: Job>(simd: crate::Simd, rule: &Compiled, job: J) -> J::Output {
    fearless_simd::dispatch!(simd.level, simd => run_on(simd, rule, job))
}

fn run_on<S: Simd, J: Job>(simd: S, rule: &Compiled, job: J) -> J::Output {
    match *rule {
        Compiled::Life => {
            if const { size_of::<J::Word<S>>() == 64 } {
                run_with(simd, ternary::Life(simd), job)
            } else {
                run_with(simd, life::Life, job)
            }
        }
        Compiled::Totalistic(counts) => {
            let splat =
                |bit| J::Word::<S>::from_bytes(SimdBase::splat(simd, u8::MAX * u8::from(bit)));
            run_with(simd, Totalistic::new(counts, splat), job)
        }
    }
}

fn run_with<S: Simd, J: Job>(simd: S, circuit: impl Circuit<J::Word<S>>, job: J) -> J::Output {
    simd.vectorize(
        #[inline(always)]
        || job.run(simd, circuit),
    )
}

#[cfg(test)]
mod tests {
    use life_rule::Rule;

    use super::circuit::Word;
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
        check(life::Life, Rule::LIFE, |bit| bit, |bit| bit);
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
            let rule: Rule = rule.parse().unwrap();
            let Compiled::Totalistic(counts) = rule.compile() else { panic!("{rule}") };
            check(Totalistic::new(counts, |bit| bit), rule, |bit| bit, |bit| bit);
        }
    }
}

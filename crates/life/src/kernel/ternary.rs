//! B3/S23 for AVX-512, where any function of three bits is one instruction.
//!
//! A line takes two such gates to sum. A search over circuits then found eleven for a pair of
//! cells, three of them shared. The wires between have no neat meaning, so their names are only
//! hints; the test beside the other circuits tries every input.
//!
//! Two of the eleven are spelled here as three plain XORs. A core with four vector pipes has the
//! register ports for only two gates of three inputs at a time, and runs the plain ones beside them.

use fearless_simd::prelude::*;

use super::{Circuit, Sum};

/// The gate whose output for the inputs `a`, `b`, `c` is bit `4a + 2b + c` of `table`.
macro_rules! gate {
    ($simd:expr, $table:literal, $inputs:expr) => {
        'gate: {
            let inputs: [S::u64s; 3] = $inputs;
            #[cfg(target_arch = "x86_64")]
            if let (8, Some(avx512)) = (S::u64s::LEN, $simd.level().as_avx512()) {
                use fearless_simd::{Avx512, u64x8};
                fearless_simd::kernel!(
                    #[inline(always)]
                    fn logic(avx512: Avx512, a: &[u64], b: &[u64], c: &[u64]) -> u64x8<Avx512> {
                        let load = |words| u64x8::from_slice(avx512, words).into();
                        std::arch::x86_64::_mm512_ternarylogic_epi64::<$table>(
                            load(a),
                            load(b),
                            load(c),
                        )
                        .simd_into(avx512)
                    }
                );
                let [a, b, c] = &inputs;
                break 'gate S::u64s::from_slice(
                    $simd,
                    logic(avx512, a.as_slice(), b.as_slice(), c.as_slice()).as_slice(),
                );
            }
            break 'gate spelled_out::<S>($simd, $table, inputs);
        }
    };
}

#[derive(Clone, Copy)]
pub struct Life<S>(pub S);

impl<S: Simd> Circuit<S::u64s> for Life<S> {
    #[inline(always)]
    fn sum(&self, a: S::u64s, b: S::u64s, c: S::u64s) -> Sum<S::u64s> {
        Sum { ones: a ^ b ^ c, twos: gate!(self.0, 0xe8, [a, b, c]) }
    }

    #[inline(always)]
    fn next(&self, [a, b, c, d]: [Sum<S::u64s>; 4], [first, second]: [S::u64s; 2]) -> [S::u64s; 2] {
        let low = gate!(self.0, 0xd4, [c.twos, b.twos, b.ones]);
        let high = gate!(self.0, 0xd4, [c.twos, b.twos, low]);
        let pending = gate!(self.0, 0xdb, [c.ones, low, b.ones]);
        let shared = [b.ones ^ c.ones, low, high, pending];
        [self.finish(shared, a, first), self.finish(shared, d, second)]
    }
}

impl<S: Simd> Life<S> {
    #[inline(always)]
    fn finish(
        self,
        [ones_differ, low, high, pending]: [S::u64s; 4],
        outer: Sum<S::u64s>,
        cell: S::u64s,
    ) -> S::u64s {
        let odd = ones_differ ^ outer.ones;
        let carried = gate!(self.0, 0xe4, [low, outer.ones, pending]);
        let three_or_four = gate!(self.0, 0x16, [carried, high, outer.twos]);
        gate!(self.0, 0xe0, [three_or_four, odd, cell])
    }
}

/// A gate from its truth table, so that the circuit can be tested on any CPU.
fn spelled_out<S: Simd>(simd: S, table: u8, [a, b, c]: [S::u64s; 3]) -> S::u64s {
    let literal = |input: S::u64s, set: u8| if set == 0 { !input } else { input };
    let rows = (0..8).filter(|row| table >> row & 1 == 1);
    rows.fold(S::u64s::splat(simd, 0), |any, row| {
        any | (literal(a, row & 4) & literal(b, row & 2) & literal(c, row & 1))
    })
}

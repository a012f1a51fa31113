//! B3/S23 for AVX-512, where any function of three bits is one instruction.
//!
//! A line takes two such gates to sum, and a pair of cells then takes eleven: three that the pair
//! shares, and four for each cell.
//!
//! The eleven were found by a computer search over circuits, and not derived by hand, so the wires
//! between them have no neat meaning and their names are only hints. The circuit is known to be
//! right because the kernel's tests try it on all 4096 inputs. It is not known to be the smallest.
//!
//! Two of the eleven are spelled here as three plain XORs. A core with four vector pipes has the
//! register ports for only two gates of three inputs at a time, and runs the plain ones beside them.

use fearless_simd::prelude::*;

use super::circuit::{Circuit, Sum};

#[derive(Clone, Copy)]
pub struct Life<S>(pub S);

impl<S: Simd, W: SimdInt<S>> Circuit<W> for Life<S> {
    #[inline(always)]
    fn sum(self, a: W, b: W, c: W) -> Sum<W> {
        Sum { ones: a ^ b ^ c, twos: gate!(self.0, 0xe8, [a, b, c]) }
    }

    #[inline(always)]
    fn next(self, [a, b, c, d]: [Sum<W>; 4], [first, second]: [W; 2]) -> [W; 2] {
        let low = gate!(self.0, 0xd4, [c.twos, b.twos, b.ones]);
        let high = gate!(self.0, 0xd4, [c.twos, b.twos, low]);
        let pending = gate!(self.0, 0xdb, [c.ones, low, b.ones]);
        let shared = [b.ones ^ c.ones, low, high, pending];
        [self.finish(shared, a, first), self.finish(shared, d, second)]
    }
}

impl<S: Simd> Life<S> {
    #[inline(always)]
    fn finish<W: SimdInt<S>>(
        self,
        [ones_differ, low, high, pending]: [W; 4],
        outer: Sum<W>,
        cell: W,
    ) -> W {
        let odd = ones_differ ^ outer.ones;
        let carried = gate!(self.0, 0xe4, [low, outer.ones, pending]);
        let three_or_four = gate!(self.0, 0x16, [carried, high, outer.twos]);
        gate!(self.0, 0xe0, [three_or_four, odd, cell])
    }
}

/// The gate whose output for the inputs `a`, `b`, `c` is bit `4a + 2b + c` of `table`.
macro_rules! gate {
    ($simd:expr, $table:literal, $inputs:expr) => {
        'gate: {
            let inputs: [W; 3] = $inputs;
            #[cfg(target_arch = "x86_64")]
            if let (64, Some(avx512)) = (size_of::<W>(), $simd.level().as_avx512()) {
                use fearless_simd::{Avx512, u8x64};
                fearless_simd::kernel!(
                    #[inline(always)]
                    fn logic(avx512: Avx512, a: &[u8], b: &[u8], c: &[u8]) -> u8x64<Avx512> {
                        let load = |bytes| u8x64::from_slice(avx512, bytes).into();
                        std::arch::x86_64::_mm512_ternarylogic_epi64::<$table>(
                            load(a),
                            load(b),
                            load(c),
                        )
                        .simd_into(avx512)
                    }
                );
                let [a, b, c] = [inputs[0].to_bytes(), inputs[1].to_bytes(), inputs[2].to_bytes()];
                let output = logic(avx512, a.as_slice(), b.as_slice(), c.as_slice());
                break 'gate W::from_bytes(SimdBase::from_slice($simd, output.as_slice()));
            }
            break 'gate spelled_out::<S, W>($table, inputs);
        }
    };
}
use gate;

/// A gate from its truth table, so that the circuit can be tested on any CPU.
fn spelled_out<S: Simd, W: SimdInt<S>>(table: u8, [a, b, c]: [W; 3]) -> W {
    let literal = |input: W, set: u8| if set == 0 { !input } else { input };
    let rows = (0..8).filter(|row| table >> row & 1 == 1);
    rows.fold(a & !a, |any, row| {
        any | (literal(a, row & 4) & literal(b, row & 2) & literal(c, row & 1))
    })
}

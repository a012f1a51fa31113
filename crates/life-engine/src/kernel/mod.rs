//! The rule as logic gates, so that one instruction serves a whole vector of cells.
//!
//! A vector holds one cell in each bit, and the cells' eight neighbours are in eight other vectors,
//! in the same bits. An AND or an XOR of two vectors is then a gate for hundreds of cells at once.
//!
//! | Rule | Module | Runs as |
//! |---|---|---|
//! | B3/S23 | `life`, or `ternary` with AVX-512 | A [`Circuit`], inlined into each engine |
//! | Any birth and survival rule | `totalistic` | Another [`Circuit`] |
//! | Any other | `table` | [`Strips`] of cells, which an engine copies in and out |
//!
//! [`Kernel::run`] is the one place that picks among these and among instruction sets. The kernel
//! knows nothing of where cells are kept: each engine owns its layout, and hands its inner loops to
//! the kernel as a [`Job`].
//!
//! Vector code here and in the engines uses loops where closures would be neater. A function gets
//! the CPU's instruction set only by being inlined, and nothing can force that on `array::map`.

mod circuit;
mod life;
pub mod square;
mod table;
mod ternary;
#[cfg(test)]
mod tests;
mod totalistic;
mod vector;

use std::sync::Arc;

use crate::Work;
use fearless_simd::Level;
use fearless_simd::prelude::*;
use life_rule::Binary;

pub use circuit::{Circuit, Sum};
pub use table::{Lines, STRIP, Strips};
use totalistic::Totalistic;
pub use vector::Vector;
use vector::bytes;

/// An engine's inner loops. They are compiled once for each instruction set and each circuit.
pub trait Job {
    /// The vector in which the engine hands cells to the kernel.
    type Word<S: Simd>: Vector<S>;
    type Output;
    const LINES: Lines;

    /// An implementation must be `#[inline(always)]`, or it does not get the instruction set.
    fn run<S: Simd, C: Circuit<Self::Word<S>>>(
        self,
        simd: S,
        method: Method<'_, C, S, Self::Word<S>>,
    ) -> Self::Output;
}

/// How a job steps its cells. Once the job is inlined the variant is a constant, and only its own
/// arm of a `match` is left.
pub enum Method<'a, C, S, W> {
    /// The job's generations use the two by turns.
    Circuits([C; 2]),
    Strips(&'a mut Strips<S, W>),
}

/// A rule, ready to run on one instruction set.
#[derive(Clone)]
pub struct Kernel {
    level: Level,
    program: Program,
    /// Whether the steps from even and from odd generations differ.
    pub alternates: bool,
    /// About how many times as long as in B3/S23 a generation takes.
    pub cost: Work,
}

/// What is needed for the steps from even and from odd generations.
#[derive(Clone)]
enum Program {
    Life,
    Totalistic([totalistic::Terms; 2]),
    Table([Arc<table::Program>; 2]),
}

/// Whether the instruction set is AVX-512, which alone has vectors of 512 bits.
pub const fn is_avx512<S: Simd>() -> bool {
    S::u64s::LEN == 8
}

impl Kernel {
    pub fn new(form: &Binary, alternates: bool, simd: crate::Simd) -> Self {
        let level = simd.level;
        let (program, cost) = match form {
            Binary::Life => (Program::Life, 1),
            Binary::Totalistic(counts) => (Program::Totalistic(counts.map(totalistic::terms)), 2),
            Binary::Table([even, odd]) => {
                let compile = |table| {
                    Arc::new(table::Program::new(table, has_shuffle(level), has_avx512(level)))
                };
                let first = compile(even);
                let second = if alternates { compile(odd) } else { Arc::clone(&first) };
                let cost = first.cost.midpoint(second.cost);
                (Program::Table([first, second]), cost)
            }
        };
        Self { level, program, alternates, cost }
    }

    /// Whether its jobs run with [AVX-512](is_avx512).
    pub fn is_avx512(&self) -> bool {
        has_avx512(self.level)
    }

    /// Runs a job whose first generation is odd or even.
    #[cfg(target_arch = "x86_64")]
    pub fn run<J: Job>(&self, is_odd: bool, job: J) -> J::Output {
        if let Some(avx512) = self.level.as_avx512() {
            self.run_on(avx512, is_odd, job)
        } else if let Some(avx2) = self.level.as_avx2() {
            self.run_on(avx2, is_odd, job)
        } else {
            // SSE4.2 adds no gates to SSE2, so the engines are not compiled for it again.
            let sse2 = Level::baseline().as_sse2().expect("every x86-64 CPU has SSE2");
            self.run_on(sse2, is_odd, job)
        }
    }

    /// Runs a job whose first generation is odd or even.
    #[cfg(not(target_arch = "x86_64"))]
    pub fn run<J: Job>(&self, is_odd: bool, job: J) -> J::Output {
        fearless_simd::dispatch!(self.level, simd => self.run_on(simd, is_odd, job))
    }

    fn run_on<S: Simd, J: Job>(&self, simd: S, is_odd: bool, job: J) -> J::Output {
        match &self.program {
            Program::Life => {
                if const { size_of::<J::Word<S>>() == 64 } {
                    run_circuits(simd, [ternary::Life(simd); 2], job)
                } else {
                    run_circuits(simd, [life::Life; 2], job)
                }
            }
            Program::Totalistic(terms) => {
                let choices = totalistic::choices(bytes(simd, 0));
                run_circuits(
                    simd,
                    in_turn(terms, is_odd).map(|&terms| Totalistic::new(terms, &choices)),
                    job,
                )
            }
            Program::Table(programs) => simd.vectorize(
                #[inline(always)]
                || {
                    let programs = in_turn(programs, is_odd).map(Arc::clone);
                    let strips = &mut Strips::new(simd, programs, J::LINES);
                    job.run::<S, life::Life>(simd, Method::Strips(strips))
                },
            ),
        }
    }
}

fn run_circuits<S: Simd, J: Job>(
    simd: S,
    circuits: [impl Circuit<J::Word<S>>; 2],
    job: J,
) -> J::Output {
    simd.vectorize(
        #[inline(always)]
        || job.run(simd, Method::Circuits(circuits)),
    )
}

/// Whether the code that [`Kernel::run`] picks for this level can shuffle bytes in one instruction.
#[cfg(target_arch = "x86_64")]
fn has_shuffle(level: Level) -> bool {
    level.as_avx2().is_some()
}

#[cfg(not(target_arch = "x86_64"))]
fn has_shuffle(level: Level) -> bool {
    !level.is_fallback()
}

#[cfg(target_arch = "x86_64")]
fn has_avx512(level: Level) -> bool {
    level.as_avx512().is_some()
}

#[cfg(not(target_arch = "x86_64"))]
fn has_avx512(_: Level) -> bool {
    false
}

/// The parts for even and odd generations, with the one that is needed first in front.
fn in_turn<T>([even, odd]: &[T; 2], is_odd: bool) -> [&T; 2] {
    if is_odd { [odd, even] } else { [even, odd] }
}

//! Any rule, from its table.
//!
//! Such a rule needs more values at once than a CPU has registers, so it is not inlined into the
//! engines. An engine copies a *strip* of neighbouring vectors here, and one call steps them all:
//!
//! ```text
//!     line     0  1  2  3  4  5  6  7  8  9
//!     first    .  .  .  .  .  .  .  .  .  .      Each dot is a vector. Cell `i` is in the middle
//!     middle   .  O  O  O  O  O  O  O  O  .      of lines `i`, `i + 1` and `i + 2`.
//!     last     .  .  .  .  .  .  .  .  .  .
//! ```
//!
//! There are two ways to do that. `network` takes time in proportion to the gates that a rule needs,
//! and `lookup` the same time for every rule, so a rule gets whichever is the faster for it.

mod lookup;
mod network;
mod strip;

use std::sync::Arc;

use fearless_simd::prelude::*;
use life_rule::{Network, TruthTable};

use super::vector::{Vector, bytes};
use crate::Work;
use strip::Planes;
pub use strip::{Lines, STRIP};

/// A look-up takes as long as this many gates.
const GATES_PER_LOOKUP: usize = 29;
/// With AVX-512 a look-up gains more than a network does, and takes as long as about this many gates.
const GATES_PER_WIDE_LOOKUP: usize = 18;

/// How one table is run, for each kind of [`Lines`].
pub struct Program {
    ways: [Way; 2],
    /// About how many times as long as in B3/S23 a generation takes, on a CPU that can shuffle bytes.
    pub cost: Work,
}

enum Way {
    Network(network::Program),
    Lookup(lookup::Tables),
}

impl Program {
    /// Without a byte shuffle, even the largest network is faster than a look-up.
    pub fn new(table: &TruthTable, has_shuffle: bool, is_avx512: bool) -> Self {
        let small = Network::find(table, GATES_PER_LOOKUP);
        let gates = small.as_ref().map_or(GATES_PER_LOOKUP, |network| network.gates.len());
        let network = if is_avx512 {
            small.filter(|_| gates <= GATES_PER_WIDE_LOOKUP)
        } else if has_shuffle {
            small
        } else {
            small.or_else(|| Network::find(table, Network::MAX_GATES))
        };
        let ways = match network {
            Some(network) => [Lines::Rows, Lines::Columns]
                .map(|lines| Way::Network(network::Program::new(&network, lines))),
            None => [*table, table.transposed()].map(|table| Way::Lookup(lookup::tables(&table))),
        };
        Self { ways, cost: 2 + 2 * gates as Work / 5 }
    }
}

/// Steps strips, with two programs by turns.
pub struct Strips<S, W> {
    simd: S,
    programs: [Arc<Program>; 2],
    lines: Lines,
    scratch: Scratch<W>,
}

/// The planes, and then a network's other wires or a look-up's result. A job may be so short that to
/// allocate this would be half of it, so only a network does.
struct Scratch<W> {
    for_lookups: [W; network::FIRST_GATE + STRIP],
    for_networks: Vec<W>,
}

impl<W> Scratch<W> {
    #[inline(always)]
    fn get(&mut self) -> &mut [W] {
        if self.for_networks.is_empty() { &mut self.for_lookups } else { &mut self.for_networks }
    }
}

impl<S: Simd, W: Vector<S>> Strips<S, W> {
    #[inline(always)]
    pub fn new(simd: S, programs: [Arc<Program>; 2], lines: Lines) -> Self {
        let gates = programs.iter().filter_map(|program| match &program.ways[lines as usize] {
            Way::Network(network) => Some(network.gates().max(1)),
            Way::Lookup(_) => None,
        });
        let (zeros, mut for_networks) = (bytes(simd, 0), Vec::new());
        if let Some(gates) = gates.max() {
            for_networks.resize(network::FIRST_GATE + gates * STRIP, zeros);
            for_networks[network::ONES..][..STRIP].fill(bytes(simd, u8::MAX));
        }
        Self { simd, programs, lines, scratch: Scratch { for_lookups: [zeros; _], for_networks } }
    }

    /// Where the engine puts a strip's lines.
    #[inline(always)]
    pub fn planes(&mut self) -> &mut Planes<W> {
        self.scratch.get().as_chunks_mut().0.first_chunk_mut().expect("the planes come first")
    }

    /// Sets a line to rows that lie along the bits of each lane, from the lowest bit.
    #[inline(always)]
    pub fn set_row(&mut self, line: usize, cells: W) {
        let [west, middle, east] = self.planes();
        (west[line], middle[line], east[line]) = (cells << 1, cells, cells >> 1);
    }

    /// The next state of the strip's first `CELLS`, in this generation of a job.
    #[inline(never)]
    pub fn step<const CELLS: usize>(&mut self, generation: usize) -> &[W; CELLS] {
        let (simd, scratch) = (self.simd, self.scratch.get());
        let start = simd.vectorize(
            #[inline(always)]
            || match &self.programs[generation % 2].ways[self.lines as usize] {
                Way::Network(program) => program.run::<W, CELLS>(scratch),
                Way::Lookup(tables) => {
                    let (planes, rest) = scratch.split_at_mut(network::FIRST_GATE);
                    let planes = planes.as_chunks().0.first_chunk().expect("the planes come first");
                    lookup::run(simd, tables, planes, &mut rest[..CELLS]);
                    network::FIRST_GATE
                }
            },
        );
        scratch[start..].first_chunk().expect("a wire has a whole strip")
    }
}

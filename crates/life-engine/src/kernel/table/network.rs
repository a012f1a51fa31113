//! Interprets a rule's [`Network`], one gate at a time for a whole strip.
//!
//! Each wire is a strip's worth of vectors in one scratch array, so a gate is three loads and a store
//! for each vector, and the cost of decoding it is shared among them. A cell's nine inputs need no
//! copying: each is one of the planes, from its first, second or third line on.

use life_rule::Network;

use super::strip::{Lines, STRIP};
use crate::kernel::circuit::Word;

/// Where the constants and the first gate's output are in the scratch array, after the planes.
const ZEROS: usize = 3 * (STRIP + 2);
pub const ONES: usize = ZEROS + STRIP;
pub const FIRST_GATE: usize = ONES + STRIP;

/// A network whose wires are places in the scratch array.
pub struct Program {
    /// Each gate's base and two factors.
    gates: Vec<[u16; 3]>,
    output: usize,
}

impl Program {
    pub fn new(network: &Network, lines: Lines) -> Self {
        let place = |wire: u8| match wire.checked_sub(Network::INPUTS).map(usize::from) {
            None if wire == Network::ONE => ONES,
            None => ZEROS,
            Some(cell @ ..9) => match lines {
                Lines::Rows => cell % 3 * (STRIP + 2) + cell / 3,
                Lines::Columns => cell / 3 * (STRIP + 2) + cell % 3,
            },
            Some(after_cells) => FIRST_GATE + (after_cells - 9) * STRIP,
        };
        let gates = network.gates.iter().map(|gate| [gate.base, gate.factors[0], gate.factors[1]]);
        Self {
            gates: gates.map(|wires| wires.map(|wire| place(wire) as u16)).collect(),
            output: place(network.output),
        }
    }

    pub fn gates(&self) -> usize {
        self.gates.len()
    }

    /// Runs the gates for the first `CELLS` of a strip, and returns where the result is.
    #[inline(always)]
    pub fn run<W: Word, const CELLS: usize>(&self, scratch: &mut [W]) -> usize {
        for (index, &[base, x, y]) in self.gates.iter().enumerate() {
            let (earlier, rest) = scratch.split_at_mut(FIRST_GATE + index * STRIP);
            let wire = |place: u16| &earlier[place.into()..usize::from(place) + CELLS];
            let (base, x, y, output) = (wire(base), wire(x), wire(y), &mut rest[..CELLS]);
            for cell in 0..CELLS {
                output[cell] = base[cell] ^ (x[cell] & y[cell]);
            }
        }
        self.output
    }
}

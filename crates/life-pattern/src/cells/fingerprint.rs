//! A hash of a set of cells that does not depend on how its tree is cut.
//!
//! The hash is the sum of `X^x * Y^y` over the live cells, modulo a prime. Moving cells multiplies
//! it by a power, so a node's hash follows from its children's, and each node is visited once.
//!
//! Equal cells have equal hashes, but not the other way round: a caller must compare the cells too.

use std::sync::LazyLock;

use num_bigint::BigInt;
use num_integer::Integer;

use super::{Block, Cells, Position};

const PRIME: u64 = (1 << 61) - 1;
/// Digits of pi and of e. With a small base such as 2, a few cells could add up to another few.
const X: u64 = 0x243f_6a88_85a3_08d3 % PRIME;
const Y: u64 = 0xb7e1_5162_8aed_2a6a % PRIME;

/// For each byte of a row, the hash of each value that it can have. As a constant it would add
/// 16 kB that cannot be compressed to the browser's download.
static BYTES: LazyLock<[[u64; 256]; 8]> = LazyLock::new(|| {
    let (columns, mut hashes) = (powers(X), [[0; 256]; 8]);
    for (hashes, columns) in hashes.iter_mut().zip(columns.chunks(8)) {
        for value in 1..256usize {
            let first_cell = columns[value.trailing_zeros() as usize];
            hashes[value] = (first_cell + hashes[value & (value - 1)]) % PRIME;
        }
    }
    hashes
});
const ROWS: [u64; 65] = powers(Y);

impl Cells {
    /// A hash of the cells' places as seen from `origin`.
    #[doc(hidden)]
    pub fn fingerprint(&self, origin: &Position) -> u64 {
        // What moves a hash east and south by the side of a node, for each height.
        let double = |&(east, south): &(u64, u64)| Some((times(east, east), times(south, south)));
        let steps = std::iter::successors(Some((const { powers(X)[64] }, ROWS[64])), double);
        let steps: Vec<_> = steps.take(self.tree.height()).collect();
        let hash = self.tree.fold(hash_block, |height, [&nw, &ne, &sw, &se]| {
            let (east, south) = steps[height - 1];
            reduce((nw + times(ne, east) + times(sw + times(se, east), south)).into())
        });
        let Position { x, y } = &self.corner - origin;
        let hash = times(hash, times(power(X, &x), power(Y, &y)));
        self.planes.iter().fold(hash, |hash, plane| hash.rotate_left(7) ^ plane.fingerprint(origin))
    }
}

fn hash_block(block: &Block) -> u64 {
    let bytes = &*BYTES;
    let row = |row: u64| {
        bytes.iter().zip(row.to_le_bytes()).map(|(hashes, byte)| hashes[usize::from(byte)]).sum()
    };
    let rows = block.iter().zip(ROWS).filter(|&(&cells, _)| cells != 0);
    reduce(rows.map(|(&cells, down)| u128::from(times(row(cells), down))).sum())
}

/// The remainder of a number below 2^125. Since 2^61 leaves 1, digits of 61 bits can just be added.
const fn reduce(number: u128) -> u64 {
    let folded = (number & PRIME as u128) + (number >> 61);
    let folded = (folded as u64 & PRIME) + (folded >> 61) as u64;
    if folded >= PRIME { folded - PRIME } else { folded }
}

/// A product, of which the second factor is a remainder already.
const fn times(a: u64, b: u64) -> u64 {
    reduce(a as u128 * b as u128)
}

const fn powers(base: u64) -> [u64; 65] {
    let (mut powers, mut exponent) = ([1; 65], 1);
    while exponent < 65 {
        powers[exponent] = times(powers[exponent - 1], base);
        exponent += 1;
    }
    powers
}

/// Any power, a negative one too, by Fermat's little theorem.
fn power(base: u64, exponent: &BigInt) -> u64 {
    let exponent = exponent.mod_floor(&(PRIME - 1).into());
    (0..61)
        .rfold(1, |power, bit| times(times(power, power), if exponent.bit(bit) { base } else { 1 }))
}

//! Between rows that lie side by side in memory, and rows that lie one in each lane.

use fearless_simd::prelude::*;

/// The most lanes in a vector.
pub const MOST_LANES: usize = 8;

/// Swaps lane `i` of vector `j` with lane `j` of vector `i`, by perfect shuffles. Only as many
/// vectors take part as each has lanes.
#[inline(always)]
pub fn transpose<S: Simd>(mut words: [S::u64s; MOST_LANES]) -> [S::u64s; MOST_LANES] {
    let half = S::u64s::LEN / 2;
    for _ in 0..S::u64s::LEN.ilog2() {
        let before = words;
        for index in 0..half {
            (words[2 * index], words[2 * index + 1]) =
                before[index].interleave(before[index + half]);
        }
    }
    words
}

//! A word as a row of 64 cells. Bit 0 is the leftmost.

use std::iter;
use std::ops::Range;

/// A word whose first `count` bits are set, for `count` up to 64.
#[inline]
pub fn ones(count: u32) -> u64 {
    !u64::MAX.unbounded_shl(count)
}

/// The set bits, from the left.
#[inline]
pub fn set(mut word: u64) -> impl Iterator<Item = u32> {
    iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros());
        word &= word.wrapping_sub(1);
        bit
    })
}

/// The runs of set bits, from the left.
pub fn runs(mut word: u64) -> impl Iterator<Item = Range<u32>> {
    iter::from_fn(move || {
        (word != 0).then(|| {
            let start = word.trailing_zeros();
            let end = start + (word >> start).trailing_ones();
            word &= !ones(end);
            start..end
        })
    })
}

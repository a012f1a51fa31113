//! Decodes a vector of RLE at a time, for as long as its runs are short.
//!
//! A soup is megabytes of `b`, `o` and single digits, in no order that a CPU could predict. Here
//! every byte becomes a length and some bits, with no branch. Neighbours are then joined, twice as
//! wide each time, until each eight bytes are one piece:
//!
//! ```text
//!     bytes    2  o     b  3     o     b  \n  o
//!     bits        OO    .        OOO   .      O
//!     pairs    OO       .        OOO.     O
//!     fours    OO.               OOO.O
//! ```
//!
//! Anything else stops it, and is left to the reader that takes one character at a time.

use fearless_simd::prelude::*;

use crate::prefetch::prefetch;

/// The cells of a row that wait to be stored.
pub struct Line {
    /// The words past `length` are 0.
    pub words: [u64; Self::WORDS],
    pub length: usize,
}

impl Line {
    const WORDS: usize = 128;

    pub const EMPTY: Self = Self { words: [0; Self::WORDS], length: 0 };

    /// Whether the cells of another vector of bytes might not fit.
    #[inline(always)]
    pub fn is_full(&self) -> bool {
        self.length >= 64 * (Self::WORDS - 8)
    }

    /// Appends up to 64 cells.
    #[inline(always)]
    pub fn push(&mut self, cells: u64, count: usize) {
        let (index, shift) = (self.length / 64, self.length % 64);
        self.words[index] |= cells << shift;
        self.words[index + 1] = cells >> 1 >> (63 - shift);
        self.length += count;
    }
}

/// The cells of a live run of each length.
const RUNS: [u8; 16] = [0, 1, 3, 7, 15, 31, 63, 127, 255, 0, 0, 0, 0, 0, 0, 0];

/// Appends runs of up to 8 cells from `bytes[start..]`, and returns where it stopped. No count may
/// be pending at `start`.
#[inline(always)]
pub fn decode<S: Simd>(simd: S, bytes: &[u8], start: usize, line: &mut Line) -> usize {
    let width = S::u8s::LEN;
    let (zero, one) = (S::u8s::splat(simd, 0), S::u8s::splat(simd, 1));
    let runs = S::u8s::from_fn(simd, |lane| RUNS[lane % 16]);
    let lanes = S::u8s::from_fn(simd, |lane| lane as u8);
    let mut at = start;
    while let Some(window) = bytes.get(at.wrapping_sub(1)..at + width).filter(|_| !line.is_full()) {
        prefetch(bytes.get(at + 2048).unwrap_or(&0));
        let (before, here) =
            (S::u8s::from_slice(simd, &window[..width]), S::u8s::from_slice(simd, &window[1..]));
        let is_live = here.simd_eq(b'o');
        let is_cell = is_live | here.simd_eq(b'b');
        let is_counted = (before - b'1').simd_lt(8);
        let is_plain = is_cell | (!is_counted & ((here - b'1').simd_lt(8) | here.simd_eq(b'\n')));
        let taken = (is_plain.to_bitmask().trailing_ones() as usize).min(width);

        let lengths = (is_cell & lanes.simd_lt(taken as u8))
            .select(is_counted.select(before - b'0', one), zero);
        let masks = runs.swizzle_dyn_within_blocks(lengths);
        let (cells, lengths) = join::<S>(is_live.select(masks, zero), masks, lengths);
        for (&cells, &count) in cells.as_slice().iter().zip(lengths.as_slice()) {
            line.push(cells, count as usize);
        }
        if taken < width {
            at += taken;
            break;
        }
        at += width;
    }
    // A count whose cell was not reached is given back.
    at - usize::from(at > start && bytes[at - 1].is_ascii_digit())
}

/// Joins each eight bytes' cells, and adds their lengths. `masks` has every cell set, dead ones too.
#[inline(always)]
fn join<S: Simd>(cells: S::u8s, masks: S::u8s, lengths: S::u8s) -> (S::u64s, S::u64s) {
    // Few CPUs shift 16-bit lanes by a count for each, so the first round multiplies.
    let (cells, masks, lengths): (S::u16s, S::u16s, S::u16s) =
        (cells.bitcast(), masks.bitcast(), lengths.bitcast());
    let cells: S::u32s = ((cells & 0xff) | ((cells >> 8) * ((masks & 0xff) + 1))).bitcast();
    let lengths: S::u32s = ((lengths & 0xff) + (lengths >> 8)).bitcast();

    let cells: S::u64s = ((cells & 0xffff) | ((cells >> 16) << (lengths & 0xffff))).bitcast();
    let lengths: S::u64s = ((lengths & 0xffff) + (lengths >> 16)).bitcast();

    let low = 0xffff_ffff;
    ((cells & low) | ((cells >> 32) << (lengths & low)), (lengths & low) + (lengths >> 32))
}

#[cfg(test)]
mod tests {
    use fearless_simd::dispatch;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn it_takes_whole_short_runs_up_to_the_first_other_thing(
            runs in prop::collection::vec((1..=8usize, any::<bool>(), "\n{0,1}"), 0..200),
            other in "(\\$|9o|12b|3\no|A) {64}",
        ) {
            let token = |(count, alive, gap): &(usize, bool, String)| {
                format!("{gap}{}{}", if *count > 1 { count.to_string() } else { String::new() }, if *alive { 'o' } else { 'b' })
            };
            let plain = format!("${}", runs.iter().map(token).collect::<String>());
            let expected: Vec<bool> = runs.iter().flat_map(|&(count, alive, _)| vec![alive; count]).collect();
            let text = format!("{plain}{other}");
            for level in [fearless_simd::Level::baseline(), fearless_simd::Level::new()] {
                let mut line = Line::EMPTY;
                prop_assert_eq!(dispatch!(level, simd => decode(simd, text.as_bytes(), 1, &mut line)), plain.len());
                let cells: Vec<bool> = (0..line.length).map(|x| line.words[x / 64] >> (x % 64) & 1 == 1).collect();
                prop_assert_eq!(&cells, &expected, "{:?}", level);
            }
        }
    }
}

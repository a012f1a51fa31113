//! Reads lines of numbers, a vector of bytes at a time.

use std::ops::Range;

use fearless_simd::{Level, dispatch, prelude::*, u8x32, u16x32};
use text::{Error, Source, quoted};

const BLOCK: usize = 32;
/// How far a block looks behind itself.
const BEHIND: usize = 4;
const WINDOW: usize = BEHIND + BLOCK + 1;

/// What may stand between two numbers on a line.
pub const SEPARATORS: [char; 4] = [' ', '\t', ',', ';'];

/// Appends the numbers in this range of whole lines. At the end of each line it calls `line` with
/// that offset and with how many numbers there are so far.
pub fn scan(
    level: Level,
    source: &Source,
    range: Range<usize>,
    numbers: &mut Vec<u32>,
    line: impl FnMut(usize, usize) -> Result<(), Error>,
) -> Result<(), Error> {
    dispatch!(level, simd => scan_with(simd, source, range, numbers, line))
}

#[inline(always)]
fn scan_with<S: Simd>(
    simd: S,
    source: &Source,
    range: Range<usize>,
    numbers: &mut Vec<u32>,
    mut line: impl FnMut(usize, usize) -> Result<(), Error>,
) -> Result<(), Error> {
    let text = &source.as_str().as_bytes()[..range.end];
    for start in range.step_by(BLOCK) {
        let padded;
        let window = match text.get(start.wrapping_sub(BEHIND)..).and_then(<[u8]>::first_chunk) {
            Some(window) => window,
            None => {
                padded = pad(text, start);
                &padded
            }
        };
        let block = Block::read(simd, window);
        let before = numbers.len();
        numbers.extend(block.values.to_array().map(u32::from));
        numbers.truncate(before + block.ends.count_ones() as usize);
        let count_below = |bit: u32| before + (block.ends & ((1 << bit) - 1)).count_ones() as usize;
        if block.strays != 0 {
            return Err(not_a_number(source, start + block.strays.trailing_zeros() as usize));
        }
        for bit in bits(block.long) {
            numbers[count_below(bit)] = long_number(source, start + bit as usize)?;
        }
        for bit in bits(block.newlines) {
            line(start + bit as usize, count_below(bit))?;
        }
    }
    if text.last() == Some(&b'\n') { Ok(()) } else { line(text.len(), numbers.len()) }
}

struct Block<S: Simd> {
    values: u16x32<S>,
    ends: u32,
    long: u32,
    newlines: u32,
    strays: u32,
}

impl<S: Simd> Block<S> {
    #[inline(always)]
    fn read(simd: S, window: &[u8; WINDOW]) -> Self {
        let at = |offset: usize| u8x32::from_slice(simd, &window[offset..][..BLOCK]);
        let bytes = at(BEHIND);
        let is_digit = |offset: usize| (at(offset) - b'0').simd_le(9);
        let zero = u8x32::splat(simd, 0);
        let ends = is_digit(4) & !is_digit(5);
        let (two, three) = (is_digit(3), is_digit(3) & is_digit(2));
        let four = three & is_digit(1);
        let low = bytes - b'0' + two.select(at(3) - b'0', zero) * 10;
        let high = three.select(at(2) - b'0', zero) + four.select(at(1) - b'0', zero) * 10;
        let (low, high) = (low.compress(ends).widen(), high.compress(ends).widen());
        let newlines = bytes.simd_eq(b'\n');
        let known = is_digit(4)
            | newlines
            | bytes.simd_eq(b' ')
            | bytes.simd_eq(b'\t')
            | bytes.simd_eq(b',')
            | bytes.simd_eq(b';');
        Self {
            values: low.0.combine(low.1) + high.0.combine(high.1) * 100,
            ends: ends.to_bitmask() as u32,
            long: (ends & four & is_digit(0)).to_bitmask() as u32,
            newlines: newlines.to_bitmask() as u32,
            strays: !known.to_bitmask() as u32,
        }
    }
}

fn pad(text: &[u8], start: usize) -> [u8; WINDOW] {
    let mut window = [b' '; WINDOW];
    let part = &text[start.saturating_sub(BEHIND)..text.len().min(start + BLOCK + 1)];
    window[BEHIND.saturating_sub(start)..][..part.len()].copy_from_slice(part);
    window
}

#[inline(always)]
fn bits(mut mask: u32) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let bit = (mask != 0).then(|| mask.trailing_zeros());
        mask &= mask.wrapping_sub(1);
        bit
    })
}

fn long_number(source: &Source, last: usize) -> Result<u32, Error> {
    let text = &source.as_str()[..=last];
    let digits = &text[text.trim_end_matches(|c: char| c.is_ascii_digit()).len()..];
    digits.parse().map_err(|_| not_a_number(source, last))
}

#[cold]
fn not_a_number(source: &Source, offset: usize) -> Error {
    let (text, is_gap) = (source.as_str(), |c| c == '\n' || SEPARATORS.contains(&c));
    let start = text[..offset].rfind(is_gap).map_or(0, |gap| gap + 1);
    let word = text[start..].split(is_gap).next().unwrap_or_default();
    source.error(word, format!("expected a number from 0 to {}, found {}", u32::MAX, quoted(word)))
}

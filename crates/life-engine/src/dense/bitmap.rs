//! Rows of packed bits that can be read and written from any bit.

use std::iter;

use life_pattern::bits::ones;

/// The 64 bits from bit `x` on. Nine bytes must be there.
#[inline(always)]
pub fn load(row: &[u8], x: usize) -> u64 {
    let bytes: &[u8; 9] = row[x / 8..].first_chunk().expect("rows are padded");
    let [low @ .., high] = *bytes;
    u64::from_le_bytes(low) >> (x % 8) | u64::from(high) << 1 << (63 - x % 8)
}

/// Fills `out`, which is whole words long, with the bits from bit `x` on.
#[inline(always)]
pub fn copy(row: &[u8], x: usize, out: &mut [u8]) {
    let words = |from: usize| row[from..].as_chunks().0.iter().copied().map(u64::from_le_bytes);
    for (out, (low, high)) in
        out.as_chunks_mut().0.iter_mut().zip(words(x / 8).zip(words(x / 8 + 1)))
    {
        *out = (low >> (x % 8) | high << (8 - x % 8)).to_le_bytes();
    }
}

/// Sets those of the 64 bits from bit `x` on that are set in `bits`.
#[inline(always)]
pub fn add(row: &mut [u8], x: usize, bits: u64) {
    let bytes: &mut [u8; 16] = row[x / 8..].first_chunk_mut().expect("rows are padded");
    *bytes = (u128::from_le_bytes(*bytes) | u128::from(bits) << (x % 8)).to_le_bytes();
}

/// Replaces `count` bits from bit `x` on, which lie in one word.
#[inline(always)]
pub fn store(row: &mut [u8], x: usize, count: usize, bits: u64) {
    let word = &mut row.as_chunks_mut().0[x / 64];
    let mask = ones(count as u32) << (x % 64);
    *word = (u64::from_le_bytes(*word) & !mask | bits << (x % 64) & mask).to_le_bytes();
}

/// Cuts `count` bits from bit `x` on between words. Yields the bits before each part, and in it.
pub fn parts(x: usize, count: usize) -> impl Iterator<Item = (usize, usize)> {
    let room = move |done: usize| 64 - (x + done) % 64;
    let starts = iter::successors(Some(0), move |&done| Some(done + room(done)));
    starts
        .take_while(move |&done| done < count)
        .map(move |done| (done, room(done).min(count - done)))
}

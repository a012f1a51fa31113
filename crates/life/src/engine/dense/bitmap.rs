//! Rows of packed bits that can be read and written from any bit.

use crate::bits::ones;

/// The 64 bits from bit `x` on. Nine bytes must be there.
#[inline(always)]
pub fn load(row: &[u8], x: usize) -> u64 {
    let bytes: &[u8; 9] = row[x / 8..].first_chunk().expect("rows are padded");
    let [low @ .., high] = *bytes;
    u64::from_le_bytes(low) >> (x % 8) | u64::from(high) << 1 << (63 - x % 8)
}

/// Sets those of the 64 bits from bit `x` on that are set in `bits`.
#[inline(always)]
pub fn add(row: &mut [u8], x: usize, bits: u64) {
    let bytes: &mut [u8; 16] = row[x / 8..].first_chunk_mut().expect("rows are padded");
    *bytes = (u128::from_le_bytes(*bytes) | u128::from(bits) << (x % 8)).to_le_bytes();
}

/// Replaces `count` bits from bit `x` on, for `count` up to [`MOST`].
#[inline(always)]
pub fn store(row: &mut [u8], x: usize, count: usize, bits: u64) {
    let bytes: &mut [u8; 8] = row[x / 8..].first_chunk_mut().expect("rows are padded");
    let mask = ones(count as u32) << (x % 8);
    *bytes = (u64::from_le_bytes(*bytes) & !mask | bits << (x % 8) & mask).to_le_bytes();
}

/// The most bits that one [`store`] takes.
pub const MOST: usize = 56;

/// Stores `count` bits from bit `x` on. `bits(i)` gives those from the `i`th on.
#[inline(always)]
pub fn fill(row: &mut [u8], x: usize, count: usize, bits: impl Fn(usize) -> u64) {
    for done in (0..count).step_by(MOST) {
        store(row, x + done, (count - done).min(MOST), bits(done));
    }
}

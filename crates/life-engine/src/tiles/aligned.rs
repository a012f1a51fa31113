//! The cells of all tiles, each starting on a cache line, so that no vector read straddles two.
//!
//! A `Vec` of an aligned type would do that too, but it cannot grow in place, and so would for a
//! moment hold the cells twice. This is a `Vec` of plain words, of which the first few are skipped.

use std::ops::{Deref, DerefMut};

use super::tile::{Rows, SIDE};

/// The words in a cache line.
const LINE: usize = 8;
// One tile's alignment is the next one's too, and the spare words never make a tile.
const _: () = assert!(SIDE.is_multiple_of(LINE) && LINE < SIDE);

pub struct AlignedRows {
    words: Vec<u64>,
    skipped: usize,
}

impl AlignedRows {
    /// One empty tile, which is aligned once a second is added.
    pub fn new() -> Self {
        Self { words: vec![0; LINE + SIDE], skipped: 0 }
    }

    /// Adds an empty tile.
    pub fn grow(&mut self) {
        let used = self.len() * SIDE;
        self.words.resize(LINE + used + SIDE, 0);
        let skipped = (self.words.as_ptr().addr() / size_of::<u64>()).wrapping_neg() % LINE;
        if skipped != self.skipped {
            self.words.copy_within(self.skipped..self.skipped + used, skipped);
            self.words[skipped + used..].fill(0);
            self.skipped = skipped;
        }
    }
}

impl Deref for AlignedRows {
    type Target = [Rows];

    #[inline(always)]
    fn deref(&self) -> &[Rows] {
        self.words[self.skipped..].as_chunks().0
    }
}

impl DerefMut for AlignedRows {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [Rows] {
        self.words[self.skipped..].as_chunks_mut().0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tiles_stay_whole_and_aligned_wherever_the_words_move() {
        // No allocator can be made to move them, so each case starts as if it had.
        for skipped in 0..LINE {
            let mut rows = AlignedRows { skipped, ..AlignedRows::new() };
            let mut model = vec![[!0; SIDE]];
            rows[0] = model[0];
            for id in 1..20 {
                rows.grow();
                model.push([0; SIDE]);
                assert_eq!((&rows[..], rows.as_ptr().addr() % 64), (&model[..], 0));
                model[id] = std::array::from_fn(|y| (id * SIDE + y) as u64);
                rows[id] = model[id];
            }
        }
    }
}

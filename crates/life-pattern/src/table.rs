//! Gives each distinct key a small number, so that a quadtree can store each distinct square once.
//!
//! Entries lie in one vector in the order in which they were added, so that nodes made together are
//! fetched together. They are found through an open-addressed index of 32-bit slots, eight to a bucket. A
//! slot's low bits hold an entry's number, and the bits to spare hold more of its hash, so that a
//! search mostly fetches one bucket, and no entry but the one that it wants.
//!
//! HashLife has a table of its own, which threads share, and which can hold only keys that are made of words.

use std::ops::{Index, IndexMut};

use crate::prefetch::prefetch;

/// The number of a key.
pub type Id = u32;

/// The number of the default key, which always stands for empty space.
pub const EMPTY: Id = 0;

/// What a [`NodeTable`] can number.
pub trait Key: Copy + Default + Eq {
    /// A hash whose high and low halves are both well mixed.
    fn hash(&self) -> u64;
}

impl Key for u64 {
    #[inline(always)]
    fn hash(&self) -> u64 {
        mix(*self, 0)
    }
}

impl Key for Id {
    #[inline(always)]
    fn hash(&self) -> u64 {
        mix((*self).into(), 0)
    }
}

impl Key for [Id; 4] {
    #[inline(always)]
    fn hash(&self) -> u64 {
        let pair = |at: usize| u64::from(self[at]) | u64::from(self[at + 1]) << 32;
        mix(pair(0), pair(2))
    }
}

impl Key for [[Id; 4]; 2] {
    fn hash(&self) -> u64 {
        mix(self[0].hash(), self[1].hash())
    }
}

impl Key for [Id; 9] {
    fn hash(&self) -> u64 {
        let (quads, last) = self.as_chunks::<4>();
        mix([quads[0], quads[1]].hash(), last[0].into())
    }
}

/// A wide product, folded, so that both words' high bits reach its low ones.
#[inline(always)]
pub fn mix(a: u64, b: u64) -> u64 {
    // Digits of the golden ratio and of the root of 2.
    let product = u128::from(a ^ 0x9e37_79b9_7f4a_7c15) * u128::from(b ^ 0x6a09_e667_f3bc_c909);
    product as u64 ^ (product >> 64) as u64
}

/// Distinct keys, each with a value that starts as its default.
#[derive(Clone, Debug)]
pub struct NodeTable<K, V = ()> {
    entries: Vec<(K, V)>,
    buckets: Vec<Bucket>,
}

/// Slots that are filled from the first on, and lie in one cache line. An empty one is 0.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(32))]
struct Bucket([u32; SLOTS]);

const SLOTS: usize = 8;

impl Bucket {
    /// The least slot once `tag` is taken off each. That leaves a bare number if any has that tag.
    #[inline(always)]
    fn least(&self, tag: u32) -> u32 {
        self.0.iter().fold(u32::MAX, |least, slot| least.min(slot ^ tag))
    }

    #[inline(always)]
    fn len(&self) -> usize {
        self.0.iter().map(|&slot| u32::from(slot != 0)).sum::<u32>() as usize
    }
}

impl<K: Key, V: Copy + Default> Default for NodeTable<K, V> {
    fn default() -> Self {
        Self { entries: vec![Default::default()], buckets: vec![Bucket::default()] }
    }
}

impl<K: Key, V: Copy + Default> NodeTable<K, V> {
    /// The number of `key`, which is the next free one if the key is new.
    #[inline(always)]
    pub fn intern(&mut self, key: K) -> Id {
        if key == K::default() {
            return EMPTY;
        }
        let ((mut index, tag), mask) = (self.home(&key), self.mask());
        loop {
            let bucket = &self.buckets[index];
            if bucket.least(tag) <= mask {
                let mut tagged = bucket.0.iter().map(|slot| slot ^ tag).filter(|&id| id <= mask);
                if let Some(id) = tagged.find(|&id| self.key(id) == key) {
                    return id;
                }
            }
            if bucket.0[SLOTS - 1] == 0 {
                return self.insert(key, index, tag);
            }
            index = (index + 1) & (self.buckets.len() - 1);
        }
    }

    /// The key with this number.
    #[inline(always)]
    pub fn key(&self, id: Id) -> K {
        self.entries[id as usize].0
    }

    /// Every key, in the order of their numbers.
    pub fn keys(&self) -> impl Iterator<Item = K> {
        self.entries.iter().map(|entry| entry.0)
    }

    /// How many keys there are, the empty one included.
    #[expect(clippy::len_without_is_empty, reason = "the empty key is always there")]
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    #[inline(always)]
    fn insert(&mut self, key: K, index: usize, tag: u32) -> Id {
        let id = self.entries.len() as Id;
        self.entries.push((key, V::default()));
        self.add_slot(index, tag | id);
        if 4 * self.entries.len() > 3 * SLOTS * self.buckets.len() {
            self.reindex();
        }
        id
    }

    /// Puts a slot in the first bucket from `index` on that has room.
    #[inline(always)]
    fn add_slot(&mut self, mut index: usize, slot: u32) {
        loop {
            let bucket = &mut self.buckets[index];
            let taken = bucket.len();
            if let Some(free) = bucket.0.get_mut(taken) {
                *free = slot;
                return;
            }
            index = (index + 1) & (self.buckets.len() - 1);
        }
    }

    #[cold]
    fn reindex(&mut self) {
        // Freed first, so that the old index and the new never share memory.
        self.buckets = Vec::new();
        self.buckets =
            vec![Bucket::default(); (2 * self.len()).div_ceil(SLOTS).next_power_of_two()];
        for id in 1..self.len() as Id {
            if let Some((later, _)) = self.entries.get(id as usize + 32) {
                prefetch(&self.buckets[self.home(later).0]);
            }
            let (index, tag) = self.home(&self.key(id));
            self.add_slot(index, tag | id);
        }
    }

    /// The bits of a slot that hold a number.
    #[inline(always)]
    fn mask(&self) -> u32 {
        (SLOTS * self.buckets.len() - 1) as u32
    }

    /// The first bucket to try for `key`, and the tag that marks it.
    #[inline(always)]
    fn home(&self, key: &K) -> (usize, u32) {
        let hash = key.hash();
        ((hash >> 32) as usize & (self.buckets.len() - 1), hash as u32 & !self.mask())
    }
}

impl<K, V> Index<Id> for NodeTable<K, V> {
    type Output = V;

    #[inline(always)]
    fn index(&self, id: Id) -> &V {
        &self.entries[id as usize].1
    }
}

impl<K, V> IndexMut<Id> for NodeTable<K, V> {
    #[inline(always)]
    fn index_mut(&mut self, id: Id) -> &mut V {
        &mut self.entries[id as usize].1
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    /// A key with few hashes, so that tags agree and buckets spill.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    struct Colliding(u64);

    impl Key for Colliding {
        fn hash(&self) -> u64 {
            (self.0 % 20).hash()
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn keys_are_numbered_in_order_of_first_use(
            batches in prop::collection::vec(prop::collection::vec((0..400u64).prop_map(Colliding), 0..150), 0..6),
        ) {
            let (mut table, mut model) = (NodeTable::<Colliding>::default(), vec![Colliding(0)]);
            for keys in batches {
                for key in &keys {
                    let id = table.intern(*key);
                    if !model.contains(key) {
                        model.push(*key);
                    }
                    prop_assert_eq!(model.get(id as usize), Some(key));
                }
            }
            prop_assert_eq!(table.keys().collect::<Vec<_>>(), model);
        }
    }
}

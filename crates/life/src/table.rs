//! Gives each distinct key a small number: the heart of a hash-consed quadtree.
//!
//! Entries lie in one vector in the order of their making, so that nodes made together are fetched
//! together. They are found through an open-addressed index of 32-bit slots. A slot's low bits hold
//! an entry's number, and the bits to spare hold more of its hash, so that a probe seldom has to
//! look at an entry that is not the one it wants.

use std::hash::{BuildHasher, Hash};
use std::hint::select_unpredictable;
use std::ops::{Index, IndexMut};

use rustc_hash::FxBuildHasher;

/// The number of a key.
pub type Id = u32;

/// The number of the default key, which always stands for empty space.
pub const EMPTY: Id = 0;

/// What a [`Table`] can number.
pub trait Key: Copy + Default + Eq + Hash {
    /// A hash whose high and low halves are both well mixed.
    #[inline(always)]
    fn scatter(&self) -> u64 {
        // On 32-bit targets the hasher fills only the low half.
        FxBuildHasher.hash_one(self).wrapping_mul(0x9e37_79b9_7f4a_7c15)
    }
}

impl Key for Id {}
impl Key for u64 {}
impl Key for [Id; 4] {}
impl Key for [[Id; 4]; 2] {}
impl Key for [u64; 4] {}

/// Distinct keys, each with a value that starts as its default.
#[derive(Clone, Debug)]
pub struct Table<K, V = ()> {
    entries: Vec<(K, V)>,
    slots: Vec<u32>,
}

impl<K: Key, V: Copy + Default> Default for Table<K, V> {
    fn default() -> Self {
        Self { entries: vec![Default::default()], slots: vec![0; 8] }
    }
}

impl<K: Key, V: Copy + Default> Table<K, V> {
    /// The number of `key`, which is the next free one if the key is new.
    #[inline(always)]
    pub fn intern(&mut self, key: K) -> Id {
        if key == K::default() {
            return EMPTY;
        }
        let mask = self.slots.len() as u32 - 1;
        let (mut index, tag) = home(&key, mask);
        loop {
            let slot = self.slots[index as usize];
            if slot == 0 {
                return self.insert(key, index, tag);
            }
            if slot & !mask == tag && self.entries[(slot & mask) as usize].0 == key {
                return slot & mask;
            }
            index = (index + 1) & mask;
        }
    }

    /// The numbers of several keys. The first slot and entry of each are fetched before anything
    /// branches on them, so that their cache misses overlap.
    #[inline(always)]
    pub fn intern_all<const N: usize>(&mut self, keys: [K; N]) -> [Id; N] {
        let mask = self.slots.len() as u32 - 1;
        let mut ids = [EMPTY; N];
        for (id, key) in ids.iter_mut().zip(&keys) {
            let (index, tag) = home(key, mask);
            let slot = self.slots[index as usize];
            *id = select_unpredictable(slot & !mask == tag, slot & mask, EMPTY);
        }
        let mut missed = 0u32;
        for (index, (&id, key)) in ids.iter().zip(&keys).enumerate() {
            missed |= u32::from(self.key(id) != *key) << index;
        }
        while missed != 0 {
            let index = missed.trailing_zeros() as usize;
            ids[index] = self.intern(keys[index]);
            missed &= missed - 1;
        }
        ids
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
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// The memory in use.
    pub fn bytes(&self) -> u64 {
        (size_of_val(&*self.entries) + size_of_val(&*self.slots)) as u64
    }

    /// Drops the entries that are not `kept` and lets `update` rewrite the others, which close
    /// ranks. Returns the new number for each old one.
    pub fn retain(&mut self, kept: &[bool], update: impl Fn(&mut K, &mut V)) -> Vec<Option<Id>> {
        let (mut old, mut new) = (0, 0);
        let mut numbers = vec![None; kept.len()];
        self.entries.retain_mut(|(key, value)| {
            let keep = old == 0 || kept[old];
            if keep {
                update(key, value);
                numbers[old] = Some(new);
                new += 1;
            }
            old += 1;
            keep
        });
        self.entries.shrink_to_fit();
        self.reindex();
        numbers
    }

    #[inline(always)]
    fn insert(&mut self, key: K, index: u32, tag: u32) -> Id {
        let id = self.entries.len() as Id;
        self.entries.push((key, V::default()));
        self.slots[index as usize] = tag | id;
        if 8 * self.entries.len() > 5 * self.slots.len() {
            self.reindex();
        }
        id
    }

    #[cold]
    fn reindex(&mut self) {
        // Freed first, so that the old index and the new never share memory.
        self.slots = Vec::new();
        self.slots = vec![0; (2 * self.entries.len()).next_power_of_two().max(8)];
        let mask = self.slots.len() as u32 - 1;
        for (id, (key, _)) in self.entries.iter().enumerate().skip(1) {
            let (mut index, tag) = home(key, mask);
            while self.slots[index as usize] != 0 {
                index = (index + 1) & mask;
            }
            self.slots[index as usize] = tag | id as Id;
        }
    }
}

/// The first slot to try for `key`, and the tag that marks it.
#[inline(always)]
fn home(key: &impl Key, mask: u32) -> (u32, u32) {
    let hash = key.scatter();
    ((hash >> 32) as u32 & mask, hash as u32 & !mask)
}

impl<K, V> Index<Id> for Table<K, V> {
    type Output = V;

    #[inline(always)]
    fn index(&self, id: Id) -> &V {
        &self.entries[id as usize].1
    }
}

impl<K, V> IndexMut<Id> for Table<K, V> {
    #[inline(always)]
    fn index_mut(&mut self, id: Id) -> &mut V {
        &mut self.entries[id as usize].1
    }
}

//! Gives each distinct square a small number, while any number of threads look squares up and add them.
//!
//! Entries lie in one vector in the order in which they were added, so that squares made together are
//! fetched together. They are found through an index of 32-bit slots, by linear probing from the start of a
//! small bucket. A slot's low bits hold an entry's number, and the bits to spare hold more of its hash, its
//! *tag*. So a search mostly fetches one bucket, and no entry but the one that it wants.
//!
//! There are no locks. A thread writes a key to an entry of its own, and then puts that entry's number in the
//! first free slot by compare-and-swap. If another thread was sooner with the same key, it takes that one's number.
//! A table cannot grow while it is shared. It then reports that it is [`Full`], and its owner makes room.

use std::ops::{Index, IndexMut};
use std::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed};
use std::sync::atomic::{AtomicU32, AtomicU64};

use life_pattern::bits;
use life_pattern::prefetch::prefetch;
use life_pattern::table::{EMPTY, Id, mix};

/// The slots in a bucket. There is a bucket for each entry, so few keys spill into the next one.
const SLOTS: usize = 2;
const FREE: u32 = 0;
/// A table of fewer entries is too small to be given pages of its own.
const SMALL: usize = 8192;

/// A square, as a few words. That of all zeros is empty space.
pub trait Key: Copy + Default + Eq + Send + Sync {
    type Stored: Send + Sync;

    fn stored(self) -> Self::Stored;
    fn load(from: &Self::Stored) -> Self;
    fn store(self, to: &Self::Stored);
    fn hash(self) -> u64;
}

impl<const WORDS: usize> Key for [u64; WORDS]
where
    Self: Default,
{
    type Stored = [AtomicU64; WORDS];

    #[inline(always)]
    fn stored(self) -> Self::Stored {
        self.map(AtomicU64::new)
    }

    #[inline(always)]
    fn load(from: &Self::Stored) -> Self {
        std::array::from_fn(|word| from[word].load(Relaxed))
    }

    #[inline(always)]
    fn store(self, to: &Self::Stored) {
        to.iter().zip(self).for_each(|(to, word)| to.store(word, Relaxed));
    }

    /// Its low bits choose the bucket, and its top ones are the tag.
    #[inline(always)]
    fn hash(self) -> u64 {
        match *self.as_slice() {
            [a] => mix(a, 0),
            [a, b] => mix(a, b),
            [a, b, c, d] => mix(mix(a, b), mix(c, d)),
            _ => unreachable!("a key has one, two or four words"),
        }
    }
}

/// A table lacks room for so many more keys.
pub struct Full(pub usize);

/// Distinct keys, each with a value that starts as its default. The empty key has the number [`EMPTY`].
pub struct Table<K: Key, V = ()> {
    /// Entries from `taken` on are spare, as is any earlier one with the empty key, except entry 0.
    entries: Vec<Entry<K, V>>,
    buckets: Vec<Bucket>,
    taken: Taken,
}

pub struct Entry<K: Key, V> {
    key: K::Stored,
    pub value: V,
}

impl<K: Key, V> Entry<K, V> {
    #[inline(always)]
    pub fn key(&self) -> K {
        K::load(&self.key)
    }
}

type Bucket = [AtomicU32; SLOTS];

/// Every thread writes this count, so it has a cache line to itself.
#[repr(align(64))]
struct Taken(AtomicU32);

/// Where a key goes in an index.
#[derive(Clone, Copy)]
struct Home {
    bucket: usize,
    /// It has no bits where a slot has its number, and is never 0.
    tag: u32,
}

impl Home {
    #[inline(always)]
    fn of(key: impl Key, buckets: &[Bucket]) -> Self {
        let hash = key.hash();
        let tag = ((hash >> 32) as u32 | 1 << 31) & (buckets.len() as u32).wrapping_neg();
        Self { bucket: hash as usize & (buckets.len() - 1), tag }
    }
}

impl<K: Key, V: Default> Default for Table<K, V> {
    fn default() -> Self {
        let mut table =
            Self { entries: Vec::new(), buckets: Vec::new(), taken: Taken(AtomicU32::new(1)) };
        table.grow(0);
        table
    }
}

impl<K: Key, V: Default> Table<K, V> {
    /// The number of `key`, which is a free one if the key is new.
    #[inline]
    pub fn intern(&mut self, key: K) -> Id {
        if self.len() == self.entries.len() {
            self.grow(1);
        }
        let spare = self.len() as Id;
        let id = find_or_add(&self.entries, &self.buckets, key, spare);
        *self.taken.0.get_mut() += u32::from(id == spare);
        id
    }

    /// [`Table::intern`] for a few keys, whose cache misses overlap.
    #[inline(always)]
    pub fn intern_few<const N: usize>(&mut self, keys: [K; N]) -> [Id; N] {
        let mut ids = [EMPTY; N];
        guess_all(&self.entries, &self.buckets, &keys, &mut ids);
        for (id, key) in ids.iter_mut().zip(keys) {
            if self.key(*id) != key {
                *id = self.intern(key);
            }
        }
        ids
    }

    /// Finds the numbers of many keys. All their buckets are fetched, and then all their entries, before
    /// anything branches on one, so that the cache misses overlap.
    pub fn intern_all(&self, keys: &[K], ids: &mut [Id]) -> Result<(), Full> {
        let (entries, buckets) = (self.entries.as_slice(), self.buckets.as_slice());
        for &key in keys {
            prefetch(&buckets[Home::of(key, buckets).bucket]);
        }
        guess_all(entries, buckets, keys, ids);
        for (ids, keys) in ids.chunks_mut(64).zip(keys.chunks(64)) {
            let checks = ids.iter().zip(keys).map(|(&id, &key)| entries[id as usize].key() != key);
            let missed = checks.rfold(0, |missed, is_wrong| missed << 1 | u64::from(is_wrong));
            if missed == 0 {
                continue;
            }
            let count = missed.count_ones();
            let with_more =
                |taken| Some(taken + count).filter(|&end| end as usize <= entries.len());
            let first = self
                .taken
                .0
                .fetch_update(AcqRel, Acquire, with_more)
                .map_err(|_| Full(count as usize))?;
            let mut spare = first;
            for index in bits::set(missed) {
                let id = find_or_add(entries, buckets, keys[index as usize], spare);
                ids[index as usize] = id;
                spare += u32::from(id == spare);
            }
            // The entries that were not needed are given back, unless another thread has taken later ones.
            if spare < first + count {
                _ = self.taken.0.compare_exchange(first + count, spare, AcqRel, Relaxed);
            }
        }
        Ok(())
    }

    /// Asks the cache for the bucket that a key may be in.
    #[inline(always)]
    pub fn prefetch(&self, key: K) {
        prefetch(&self.buckets[Home::of(key, &self.buckets).bucket]);
    }

    /// The entries, by their numbers.
    #[inline(always)]
    pub fn entries(&self) -> &[Entry<K, V>] {
        &self.entries
    }

    #[inline(always)]
    pub fn key(&self, id: Id) -> K {
        self.entries[id as usize].key()
    }

    /// One more than the highest number in use.
    pub fn len(&self) -> usize {
        self.taken.0.load(Relaxed) as usize
    }

    pub fn bytes(&self) -> u64 {
        (size_of::<Self>() + size_of_val(&*self.entries) + size_of_val(&*self.buckets)) as u64
    }

    /// Makes room for at least so many more keys, and returns how many bytes that took.
    #[cold]
    pub fn grow(&mut self, more: usize) -> u64 {
        let (needed, before) = (self.len() + more, self.bytes());
        let most = needed.next_power_of_two().max(16).max(self.buckets.len());
        // Spare entries take memory as used ones do, so a large table has few.
        let length =
            (needed + (needed / 2).min(1024).max(needed / 16)).clamp(self.entries.len(), most);
        // A small vector's spare capacity would lie among other memory, in pages that are in use.
        if length < SMALL {
            self.entries.reserve_exact(length - self.entries.len());
        }
        self.entries
            .resize_with(length, || Entry { key: K::default().stored(), value: V::default() });
        if most > self.buckets.len() {
            self.reindex(most);
        }
        self.bytes() - before
    }

    /// Drops the entries that are not `kept` and lets `update` rewrite the others, which move down to fill
    /// the gaps. Returns the new number for each old one, or [`EMPTY`] for one that was dropped.
    pub fn retain(&mut self, kept: &[bool], update: impl Fn(K, &mut V) -> K) -> Vec<Id> {
        // The index will be built again, and to free it now makes room for the numbers.
        self.buckets = Vec::new();
        let mut numbers = vec![EMPTY; kept.len()];
        let mut count = 1;
        for old in (1..kept.len()).filter(|&old| kept[old]) {
            self.entries.swap(count, old);
            let entry = &mut self.entries[count];
            update(entry.key(), &mut entry.value).store(&entry.key);
            numbers[old] = count as Id;
            count += 1;
        }
        self.entries.truncate(count);
        self.entries.shrink_to_fit();
        *self.taken.0.get_mut() = count as u32;
        self.reindex(count.next_power_of_two());
        numbers
    }

    fn reindex(&mut self, count: usize) {
        // The old index is lengthened and not replaced, so that only its new half is paged in.
        self.buckets.clear();
        self.buckets.resize_with(count, Bucket::default);
        let (entries, buckets) = (&self.entries[..self.len()], self.buckets.as_slice());
        let slots = buckets.as_flattened();
        for (id, key) in (0..).zip(entries.iter().map(Entry::key)) {
            if let Some(later) = entries.get(id as usize + 32) {
                prefetch(&buckets[Home::of(later.key(), buckets).bucket]);
            }
            if id == EMPTY || key != K::default() {
                let Home { bucket, tag } = Home::of(key, buckets);
                let mut index =
                    SLOTS * bucket + usize::from(buckets[bucket][0].load(Relaxed) != FREE);
                while slots[index & (slots.len() - 1)].load(Relaxed) != FREE {
                    index += 1;
                }
                slots[index & (slots.len() - 1)].store(tag | id, Relaxed);
            }
        }
    }
}

/// Finds the likeliest number for each key, and asks the cache for its entry.
#[inline(always)]
fn guess_all<K: Key, V>(entries: &[Entry<K, V>], buckets: &[Bucket], keys: &[K], ids: &mut [Id]) {
    let count = entries.len() as Id;
    for (id, &key) in ids.iter_mut().zip(keys) {
        let Home { bucket, tag } = Home::of(key, buckets);
        // Taking the tag off leaves a bare number if the slot has that tag, and a larger one if not.
        let least =
            buckets[bucket].iter().fold(Id::MAX, |least, slot| least.min(slot.load(Acquire) ^ tag));
        *id = std::hint::select_unpredictable(least < count, least, EMPTY);
        prefetch(&entries[*id as usize]);
    }
}

/// Searches for a key. If it is new, it gets the `spare` entry.
#[inline(always)]
fn find_or_add<K: Key, V>(entries: &[Entry<K, V>], buckets: &[Bucket], key: K, spare: Id) -> Id {
    let (Home { bucket, tag }, slots) = (Home::of(key, buckets), buckets.as_flattened());
    let mut index = SLOTS * bucket;
    loop {
        let slot = &slots[index & (slots.len() - 1)];
        let mut found = slot.load(Acquire);
        if found == FREE {
            let own = &entries[spare as usize].key;
            key.store(own);
            let Err(other) = slot.compare_exchange(FREE, tag | spare, AcqRel, Acquire) else {
                return spare;
            };
            K::default().store(own);
            found = other;
        }
        if entries.get((found ^ tag) as usize).is_some_and(|entry| entry.key() == key) {
            return found ^ tag;
        }
        index += 1;
    }
}

impl<K: Key, V> Index<Id> for Table<K, V> {
    type Output = V;

    #[inline(always)]
    fn index(&self, id: Id) -> &V {
        &self.entries[id as usize].value
    }
}

impl<K: Key, V> IndexMut<Id> for Table<K, V> {
    #[inline(always)]
    fn index_mut(&mut self, id: Id) -> &mut V {
        &mut self.entries[id as usize].value
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Keys with many repeats, the empty one among them, in an order that depends on the seed.
    fn keys(seed: u64) -> Vec<[u64; 2]> {
        (0..30_000).map(|index| [[seed, index].hash() % 9000, 0]).collect()
    }

    #[test]
    fn keys_are_numbered_in_order_of_first_use() {
        let (mut table, mut model) =
            (Table::<[u64; 2]>::default(), rustc_hash::FxHashMap::default());
        model.insert([0; 2], EMPTY);
        for keys in keys(1).chunks(150) {
            let mut ids = vec![0; keys.len()];
            while let Err(Full(more)) = table.intern_all(keys, &mut ids) {
                table.grow(more);
            }
            for (&key, id) in keys.iter().zip(ids) {
                let next = model.len() as Id;
                assert_eq!((id, table.intern(key)), (*model.entry(key).or_insert(next), id));
            }
        }
        assert_eq!(table.len(), model.len());
    }

    #[test]
    fn threads_agree_on_the_numbers() {
        for round in 0..20 {
            let mut table = Table::<[u64; 2]>::default();
            table.grow(120_000);
            let number = |keys: Vec<_>| {
                let mut ids = vec![0; keys.len()];
                assert!(table.intern_all(&keys, &mut ids).is_ok());
                (keys, ids)
            };
            // Two have the same keys in the same order, so that they often add one at once.
            let lists = std::thread::scope(|scope| {
                [0, 0, 1, 2]
                    .map(|seed| scope.spawn(move || number(keys(3 * round + seed))))
                    .map(|thread| thread.join().unwrap())
            });
            table.grow(1 << 18);
            for (keys, ids) in lists {
                assert!(
                    keys.into_iter()
                        .zip(ids)
                        .all(|(key, id)| table.intern(key) == id && table.key(id) == key)
                );
            }
        }
    }
}

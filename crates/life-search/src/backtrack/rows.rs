//! What is checked, and what is remembered, when a row has been filled.
//!
//! The rows that are still open depend on those before only through the *frontier*: the filled cells that share a
//! constraint with an open one. That is about two rows. So whatever is learnt below one frontier holds wherever that
//! frontier comes again, however the rows before it differ.

use std::ops::Range;
use std::sync::Mutex;

use rustc_hash::FxHashMap;

use super::board::ON;
use super::locked;
use crate::problem::{Cell, FIRST_FREE, Problem};

/// A frontier's cells, and above them a bit for each difference that has been met. It is whole, so no two collide.
pub type Key = [u64; 2];

pub struct Row {
    pub cells: Range<Cell>,
    /// The pairs that become known in this row, each with the bit of its difference.
    pairs: Vec<([Cell; 2], u32)>,
    /// The differences that have no pair in a later row.
    due: u32,
    /// The frontier, if it fits in a key, and if nothing else in the earlier rows matters.
    frontier: Option<Vec<u32>>,
    /// The first row whose keys mean the same as this one's.
    class: u32,
}

pub struct Rows {
    pub all: Vec<Row>,
    images: Vec<Vec<Cell>>,
    width: usize,
}

impl Rows {
    pub fn new(problem: &Problem) -> Self {
        let ends = &problem.row_ends;
        let row_of = |cell: Cell| ends.partition_point(|&end| end <= cell);
        let mut rows: Vec<_> = (0..)
            .zip([FIRST_FREE].iter().chain(ends).zip(ends))
            .map(|(class, (&start, &end))| Row {
                cells: start..end,
                pairs: Vec::new(),
                due: 0,
                frontier: None,
                class,
            })
            .collect();
        // For each cell, the last one that it has a constraint with.
        let mut reach = vec![0; problem.cell_count()];
        let mut link = |cells: &[Cell]| {
            let last = cells.iter().copied().max().unwrap_or(0);
            for &cell in cells {
                reach[cell] = reach[cell].max(last);
            }
            last
        };
        for constraint in &problem.constraints {
            link(&constraint.cells.map(|cell| cell as Cell));
        }
        for (index, pairs) in problem.differences.iter().enumerate() {
            let mut last_row = 0;
            for pair in pairs {
                let row = row_of(link(pair));
                rows[row].pairs.push((*pair, 1 << index));
                last_row = last_row.max(row);
            }
            rows[last_row].due |= 1 << index;
        }

        let compared = problem.images.first().map_or(0, Vec::len);
        let room = 128 - problem.differences.len();
        let (mut frontier, mut width) = (Vec::new(), 0);
        for index in 0..rows.len() {
            let Range { start, end } = rows[index].cells;
            let before =
                frontier.iter().map(|&cell| cell + (end - start) as u32).collect::<Vec<_>>();
            frontier.extend(start as u32..end as u32);
            frontier.retain(|&cell| reach[cell as usize] >= end);
            width = width.max(frontier.len());
            if end >= compared && frontier.len() <= room {
                rows[index].frontier = Some(frontier.clone());
                if problem.is_uniform && index > 0 && frontier == before {
                    rows[index].class = rows[index - 1].class;
                }
            }
        }
        Self { all: rows, images: problem.images.clone(), width }
    }

    /// The most cells in a frontier.
    pub fn width(&self) -> usize {
        self.width
    }

    /// The differences that are met once a row is filled, given those `met` before. There are none if one that
    /// is due is not met, or if an equivalent solution starts differently and is searched in place of this one.
    pub fn check(&self, index: usize, states: &[u8], mut met: u32) -> Option<u32> {
        let Row { cells: Range { end, .. }, ref pairs, due, .. } = self.all[index];
        for &([first, second], bit) in pairs {
            met |= if states[first] == states[second] { 0 } else { bit };
        }
        let is_least = |image: &Vec<Cell>| {
            image
                .get(..end)
                .is_none_or(|image| states[..end].iter().le(image.iter().map(|&it| &states[it])))
        };
        (due & !met == 0 && self.images.iter().all(is_least)).then_some(met)
    }

    pub fn key(&self, index: usize, states: &[u8], met: u32) -> Option<(Key, u32)> {
        let Row { frontier, class, .. } = &self.all[index];
        let push = |key: u128, &cell: &u32| key << 1 | u128::from(states[cell as usize] == ON);
        let key = frontier.as_ref()?.iter().fold(met.into(), push);
        Some(([key as u64, (key >> 64) as u64], *class))
    }
}

/// The least that the rows below a frontier cost, if the frontier is at this row or a later one.
#[derive(Clone, Copy)]
pub struct LowerBound {
    pub row: u32,
    pub least_cost: u32,
}

type Shard = FxHashMap<(Key, u32), LowerBound>;

/// What all threads have learnt, in shards so that they seldom wait for each other.
pub struct Memo {
    shards: Vec<Mutex<Shard>>,
    /// The most bounds in a shard.
    capacity: usize,
}

impl Memo {
    const SHARD_BITS: u32 = 6;

    pub fn new(max_memory: u64) -> Self {
        // A table is at least 7/16 full, and one more may be in the middle of growing.
        let bytes_each = 5 * (size_of::<((Key, u32), LowerBound)>() as u64 + 1) / 2;
        let capacity = (max_memory >> Self::SHARD_BITS) / bytes_each;
        Self {
            shards: (0..1 << Self::SHARD_BITS).map(|_| Mutex::default()).collect(),
            capacity: capacity.try_into().unwrap_or(usize::MAX),
        }
    }

    /// The least that the rows below this frontier are known to cost.
    pub fn least_cost(&self, key: (Key, u32), row: u32) -> u32 {
        let bound = locked(self.shard(key.0)).get(&key).copied();
        bound.filter(|bound| bound.row <= row).map_or(0, |bound| bound.least_cost)
    }

    /// A full shard is emptied, since the latest bounds are the likeliest to be needed.
    pub fn learn(&self, key: (Key, u32), bound: LowerBound) {
        let mut shard = locked(self.shard(key.0));
        if shard.len() >= self.capacity {
            shard.clear();
        }
        shard.insert(key, bound);
    }

    fn shard(&self, [low, high]: Key) -> &Mutex<Shard> {
        /// 2^64 divided by the golden ratio, which spreads any bits of a factor over the top of the product.
        const SPREAD: u64 = 0x9e37_79b9_7f4a_7c15;
        &self.shards[((low ^ high).wrapping_mul(SPREAD) >> (64 - Self::SHARD_BITS)) as usize]
    }
}

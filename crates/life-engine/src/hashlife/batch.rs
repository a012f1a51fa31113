//! The steps of Gosper's recursion, each for a whole batch of nodes of one height.
//!
//! For one node the recursion is a chain of seven trips to memory, each waiting for the last. Here
//! each trip is made for the whole batch in a loop without branches, so that the CPU has dozens of
//! them under way at once.
//!
//! A step that finds a table full leaves its frame as it was, and is simply taken again.

use life_pattern::bits;
use life_pattern::cells::Quad;
use life_pattern::prefetch::prefetch;
use life_pattern::table::Id;

use super::leaves::Leaves;
use super::store::{CLAIMED, Children, NoRoom, Store, Stride, UNKNOWN, pack, unpack};
use super::table::{Entry, Key};
use crate::Work;

/// The work for one node's future, not counting the futures of smaller nodes that it needs.
pub const NODE_WORK: Work = 400;

/// The most nodes in a batch.
pub const BATCH: usize = 64;

/// The properties of a leap that decide what a node's future is.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct LeapKind {
    /// The leap is `2^exponent` generations.
    pub exponent: usize,
    /// Whether it starts with the second of two rules that take turns. It is then one generation.
    pub is_odd: bool,
}

/// A batch of nodes whose futures are being worked out.
#[derive(Default)]
pub struct Frame {
    pub nodes: Vec<Id>,
    /// The futures so far of the nodes' *parts*, which are nine or four squares each, a level lower.
    pub futures: Vec<Id>,
    /// The parts whose futures are not known. Those from `taken` on went into the latest batch, or were claimed.
    pub waiting: Vec<Part>,
    taken: usize,
    /// The parts that another thread is working on.
    pub deferred: Vec<Part>,
}

impl Frame {
    pub fn is_waiting(&self) -> bool {
        !self.waiting.is_empty()
    }

    pub fn bytes(&self) -> u64 {
        let Self { nodes, futures, waiting, deferred, .. } = self;
        let ids = size_of::<Id>() * (nodes.capacity() + futures.capacity());
        (size_of::<Self>() + ids + size_of::<Part>() * (waiting.capacity() + deferred.capacity()))
            as u64
    }

    pub fn clear(&mut self) {
        self.waiting.clear();
        self.deferred.clear();
    }
}

#[derive(Clone, Copy)]
pub struct Part {
    pub id: Id,
    /// Its place in [`Frame::futures`].
    place: u32,
}

/// What a thread keeps from batch to batch.
#[derive(Default)]
pub struct Scratch<Leaf> {
    /// The nodes that it has given a [short](Stride::Short) future, with their heights.
    pub short: Vec<(u32, Id)>,
    // These are kept only for their memory.
    quads: Vec<Children>,
    squares: Vec<[Leaf; 4]>,
    leaves: Vec<Leaf>,
    ids: Vec<Id>,
}

/// Does the steps of the recursion on the store, and counts their work.
pub struct Worker<'a, L: Leaves> {
    pub store: &'a Store<L::Leaf>,
    pub leaves: &'a L,
    pub kind: LeapKind,
    pub scratch: &'a mut Scratch<L::Leaf>,
    pub work: Work,
}

impl<L: Leaves> Worker<'_, L> {
    /// Makes a frame wait for the future of one node of this height.
    pub fn wait_for_root(&mut self, height: usize, root: Id, frame: &mut Frame) {
        self.scratch.ids = vec![root];
        self.wait_for_parts(height, frame);
    }

    /// Takes the futures that the last batch has worked out, and claims the next batch from the parts
    /// that are still waited for. It is empty when none is.
    pub fn next_batch(&self, height: usize, frame: &mut Frame, batch: &mut Vec<Id>) {
        let (level, stride) = (self.store[height].entries(), self.stride(height));
        let Frame { futures, waiting, taken, deferred, .. } = frame;
        let mut is_known = |part: &Part| {
            let future = level[part.id as usize].value.get(stride);
            futures[part.place as usize] = future;
            future < CLAIMED
        };
        batch.clear();
        while batch.is_empty() {
            for part in &waiting[*taken..] {
                if !is_known(part) {
                    deferred.push(*part);
                }
            }
            waiting.truncate(*taken);
            if waiting.is_empty() {
                if deferred.is_empty() {
                    return;
                }
                // Sooner than wait for another thread, this one works on the same nodes, and so shares their parts.
                waiting.extend(deferred.drain(..).filter(|part| !is_known(part)));
                for part in &*waiting {
                    level[part.id as usize].value.set(stride, UNKNOWN);
                }
            }
            *taken = waiting.len();
            for part in waiting.iter().rev() {
                *taken -= 1;
                if level[part.id as usize].value.get(stride) == UNKNOWN {
                    level[part.id as usize].value.set(stride, CLAIMED);
                    batch.push(part.id);
                    if batch.len() == BATCH {
                        break;
                    }
                }
            }
        }
    }

    /// Cuts each node into its nine overlapping squares. First come all the corners, which are the nodes' own
    /// children, and then the five squares between each four.
    pub fn split_into_nine(&mut self, height: usize, frame: &mut Frame) -> Result<(), NoRoom> {
        let (level, below) = (self.store[height].entries(), self.store[height - 1].entries());
        let Scratch { quads, ids, .. } = &mut *self.scratch;
        ids.resize(4 * frame.nodes.len(), 0);
        let corners = ids.as_chunks_mut::<4>().0;
        for (corners, &node) in corners.iter_mut().zip(&frame.nodes) {
            *corners = unpack(level[node as usize].key());
            for child in *corners {
                prefetch(&below[child as usize]);
            }
        }
        quads.resize(5 * frame.nodes.len(), [0; 2]);
        for (between, corners) in quads.as_chunks_mut().0.iter_mut().zip(corners) {
            *between = squares_between(keys(below, *corners));
        }
        self.intern_quads(height - 1, 4 * frame.nodes.len())?;
        self.wait_for_parts(height - 1, frame);
        Ok(())
    }

    /// Joins each nine futures into four overlapping squares.
    pub fn join_into_four(&mut self, height: usize, frame: &mut Frame) -> Result<(), NoRoom> {
        let (corners, between) = frame.futures.split_at(4 * frame.nodes.len());
        let nines = corners.as_chunks().0.iter().zip(between.as_chunks().0);
        let quads = &mut self.scratch.quads;
        quads.resize(corners.len(), [0; 2]);
        for (four, (&[nw, ne, sw, se], &[n, w, middle, e, s])) in
            quads.as_chunks_mut().0.iter_mut().zip(nines)
        {
            *four = [
                pack([nw, n, w, middle]),
                pack([n, ne, middle, e]),
                pack([w, middle, sw, s]),
                pack([middle, e, s, se]),
            ];
        }
        if self.stride(height) == Stride::Full {
            self.intern_quads(height - 1, 0)?;
            self.wait_for_parts(height - 1, frame);
            return Ok(());
        }
        // A short stride has already been made, so the squares' middles stand for their futures.
        if height == 2 {
            self.base_case(0)?;
        } else {
            let below = self.store[height - 2].entries();
            for quad in &mut self.scratch.quads {
                *quad = squares_between(keys(below, unpack(*quad)))[2];
            }
            self.intern_quads(height - 2, 0)?;
        }
        frame.futures.clone_from(&self.scratch.ids);
        Ok(())
    }

    /// Joins each four futures into the future of their node.
    pub fn join_into_one(&mut self, height: usize, frame: &Frame) -> Result<(), NoRoom> {
        let quads = &mut self.scratch.quads;
        quads.clear();
        quads.extend(frame.futures.as_chunks().0.iter().copied().map(pack));
        self.intern_quads(height - 1, 0)?;
        self.remember(height, &frame.nodes);
        self.work += NODE_WORK * frame.nodes.len() as Work;
        Ok(())
    }

    /// Works out the futures of nodes of height 1, cell by cell.
    pub fn run_leaves(&mut self, frame: &Frame) -> Result<(), NoRoom> {
        let level = &self.store[1];
        self.scratch.quads.clear();
        self.scratch.quads.extend(frame.nodes.iter().map(|&node| level.key(node)));
        self.base_case(1 << self.kind.exponent.min(L::LEVEL - 1))?;
        self.remember(1, &frame.nodes);
        Ok(())
    }

    /// Makes the `ids` those of the middles of the `quads` of leaves, after so many generations.
    fn base_case(&mut self, generations: u32) -> Result<(), NoRoom> {
        let Scratch { quads, squares, leaves, ids, .. } = &mut *self.scratch;
        let (table, entries) = (&self.store.leaves, self.store.leaves.entries());
        squares.clear();
        squares.extend(quads.iter().map(|&quad| keys(entries, unpack(quad))));
        leaves.resize(squares.len(), L::Leaf::default());
        self.leaves.advance(squares, self.kind.is_odd, generations, leaves);
        self.work += self.leaves.work() * squares.len() as Work;
        ids.resize(leaves.len(), 0);
        table.intern_all(leaves, ids).map_err(|full| NoRoom { height: 0, full })
    }

    /// Makes the `ids` from `start` on the numbers of the `quads`, which are nodes of this height.
    fn intern_quads(&mut self, height: usize, start: usize) -> Result<(), NoRoom> {
        let Scratch { quads, ids, .. } = &mut *self.scratch;
        ids.resize(start + quads.len(), 0);
        self.store[height]
            .intern_all(quads, &mut ids[start..])
            .map_err(|full| NoRoom { height, full })
    }

    /// Makes the `ids` a frame's parts, of this height, and fills in the futures that are known.
    fn wait_for_parts(&self, height: usize, frame: &mut Frame) {
        let (level, stride, parts) =
            (self.store[height].entries(), self.stride(height), &self.scratch.ids);
        let Frame { futures, waiting, taken, .. } = frame;
        futures.resize(parts.len(), UNKNOWN);
        for (start, (futures, parts)) in
            (0..).step_by(64).zip(futures.chunks_mut(64).zip(parts.chunks(64)))
        {
            let unknown = futures.iter_mut().zip(parts).rfold(0, |unknown, (future, &part)| {
                *future = level[part as usize].value.get(stride);
                unknown << 1 | u64::from(*future >= CLAIMED)
            });
            for index in bits::set(unknown) {
                waiting.push(Part { id: parts[index as usize], place: start + index });
            }
        }
        *taken = waiting.len();
    }

    /// How far a node of this height goes in this leap.
    #[inline(always)]
    fn stride(&self, height: usize) -> Stride {
        if height + L::LEVEL <= self.kind.exponent + 2 { Stride::Full } else { Stride::Short }
    }

    /// Notes that the `ids` are the futures of these nodes.
    fn remember(&mut self, height: usize, nodes: &[Id]) {
        let (level, stride) = (&self.store[height], self.stride(height));
        for (&node, &future) in nodes.iter().zip(&self.scratch.ids) {
            level[node].set(stride, future);
        }
        if stride == Stride::Short {
            self.scratch.short.extend(nodes.iter().map(|&node| (height as u32, node)));
        }
    }
}

/// The keys of four squares.
#[inline(always)]
fn keys<K: Key, V>(entries: &[Entry<K, V>], [nw, ne, sw, se]: Quad) -> [K; 4] {
    let key = |id: Id| entries[id as usize].key();
    [key(nw), key(ne), key(sw), key(se)]
}

/// The five squares that lie between four: to the north, the west, the middle, the east and the south.
#[inline(always)]
fn squares_between([nw, ne, sw, se]: [Children; 4]) -> [Children; 5] {
    let across = |west: u64, east: u64| west >> 32 | east << 32;
    let (upper, lower) = (across(nw[1], ne[1]), across(sw[0], se[0]));
    [
        [across(nw[0], ne[0]), upper],
        [nw[1], sw[0]],
        [upper, lower],
        [ne[1], se[0]],
        [lower, across(sw[1], se[1])],
    ]
}

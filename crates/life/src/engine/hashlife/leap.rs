//! One leap of `2^n` generations: Gosper's recursion, on a stack of its own.
//!
//! To find a node's future, cut it into nine overlapping squares of half its side and find theirs.
//! These tile a square that is half way there. Cut that into four, find their futures, and join
//! them. A node too large to stop at `2^n` takes the middles of the nine in place of their futures.
//!
//! The stack is ours and not the thread's, so a leap can be put down when its budget is spent, can
//! survive a collection of garbage, and can be any number of levels deep.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, u32x8};
use rustc_hash::FxHashMap;

use super::leaf;
use super::store::{Future, Store};
use crate::Rule;
use crate::cells::{Quad, square};
use crate::kernel::{AnyRule, Circuit, Life};
use crate::table::{EMPTY, Id};

/// The work for one node's future, its children's aside, and for one base case.
pub const NODE_WORK: u64 = 300;
const BASE_WORK: u64 = 150;

/// The futures of nodes that stopped short of their full stride, for leaps of one length.
#[derive(Default)]
pub struct Partials {
    exponent: usize,
    futures: FxHashMap<(u32, Id), Id>,
}

impl Partials {
    pub fn bytes(&self) -> u64 {
        // A table that grows holds its old self and a new one twice the size.
        3 * 16 * self.futures.capacity() as u64
    }
}

pub struct Leap {
    /// The leap is `2^exponent` generations.
    pub exponent: usize,
    /// The root's frame first. Each next one is a level lower.
    stack: Vec<Frame>,
}

/// A node whose future is being worked out.
#[derive(Clone, Copy)]
struct Frame {
    height: usize,
    node: Id,
    /// Nine or four squares, a level lower. The first `done` have been replaced by their futures.
    parts: [Id; 9],
    done: usize,
    count: usize,
}

impl Leap {
    pub fn new(exponent: usize, height: usize, root: Id) -> Self {
        // A frame above the root, whose one part is the root.
        let mut parts = [EMPTY; 9];
        parts[0] = root;
        Self {
            exponent,
            stack: vec![Frame { height: height + 1, node: EMPTY, parts, done: 0, count: 1 }],
        }
    }

    /// Works on for about `budget`. Returns the work done, and the root's future if it is known.
    pub fn resume(
        &mut self,
        store: &mut Store,
        partials: &mut Partials,
        rule: Rule,
        simd: crate::Simd,
        budget: u64,
    ) -> (u64, Option<Id>) {
        if partials.exponent != self.exponent {
            *partials = Partials { exponent: self.exponent, ..Partials::default() };
        }
        let mut worker = Worker { store, partials, work: 0 };
        let future = dispatch!(simd.level, simd => if rule == Rule::LIFE {
            worker.run(simd, &Life, &mut self.stack, budget)
        } else {
            let circuit = AnyRule::new(rule, |bit| u32x8::splat(simd, if bit { !0 } else { 0 }));
            worker.run(simd, &circuit, &mut self.stack, budget)
        });
        (worker.work, future)
    }

    /// Every node that the leap still needs, with its height.
    pub fn roots(&mut self) -> impl Iterator<Item = (usize, &mut Id)> {
        self.stack.iter_mut().flat_map(|Frame { height, node, parts, done, count }| {
            let (height, done) = (*height, *done);
            let parts = parts[..*count].iter_mut().enumerate();
            let parts = parts.map(move |(index, id)| (height - 1 - usize::from(index < done), id));
            parts.chain((*node != EMPTY).then_some((height, node)))
        })
    }
}

struct Worker<'a> {
    store: &'a mut Store,
    partials: &'a mut Partials,
    work: u64,
}

impl Worker<'_> {
    #[inline(always)]
    fn run<S: Simd>(
        &mut self,
        simd: S,
        circuit: &impl Circuit<u32x8<S>>,
        stack: &mut Vec<Frame>,
        budget: u64,
    ) -> Option<Id> {
        'frames: loop {
            let frame = stack.last_mut().expect("the root's frame is never popped");
            let below = frame.height - 1;
            while frame.done < frame.count {
                let part = frame.parts[frame.done];
                frame.parts[frame.done] = match self.known(below, part) {
                    Some(future) => future,
                    None if below == 1 => {
                        let future = self.base(
                            simd,
                            circuit,
                            self.store[1].key(part),
                            1 << self.partials.exponent.min(3),
                        );
                        self.remember(1, part, future)
                    }
                    None if self.work >= budget => return None,
                    None => {
                        let frame = self.open(simd, circuit, below, part);
                        stack.push(frame);
                        continue 'frames;
                    }
                };
                frame.done += 1;
            }
            let [a, b, c, d, ..] = frame.parts;
            match frame.count {
                9 => self.regroup(frame),
                4 => {
                    let future = self.store[below].intern([a, b, c, d]);
                    self.remember(frame.height, frame.node, future);
                    stack.pop();
                }
                _ => return Some(a),
            }
        }
    }

    /// Cuts a node into its nine overlapping squares.
    #[inline(always)]
    fn open<S: Simd>(
        &mut self,
        simd: S,
        circuit: &impl Circuit<u32x8<S>>,
        height: usize,
        node: Id,
    ) -> Frame {
        self.work += NODE_WORK;
        let children = self.store[height].key(node);
        let grid = self.store.grandchildren(height, children);
        let mut frame = Frame { height, node, parts: [EMPTY; 9], done: 0, count: 9 };
        if self.goes_all_the_way(height) {
            let [nw, ne, sw, se] = children;
            let at = |x, y| square(&grid, x, y);
            let between = [at(1, 0), at(0, 1), at(1, 1), at(2, 1), at(1, 2)];
            let [north, west, middle, east, south] = self.store[height - 1].intern_all(between);
            frame.parts = [nw, north, ne, west, middle, east, sw, south, se];
        } else {
            for (index, part) in frame.parts.iter_mut().enumerate() {
                let quad = square(&grid, index % 3, index / 3);
                *part = if height == 2 {
                    self.base(simd, circuit, quad, 0)
                } else {
                    let middle = square(&self.store.grandchildren(height - 1, quad), 1, 1);
                    self.store[height - 2].intern(middle)
                };
            }
            frame.done = 9;
        }
        frame
    }

    /// Joins nine futures into four overlapping squares.
    #[inline(always)]
    fn regroup(&mut self, frame: &mut Frame) {
        let nine = frame.parts;
        let at = |at: usize| [nine[at], nine[at + 1], nine[at + 3], nine[at + 4]];
        let four = self.store[frame.height - 1].intern_all([at(0), at(1), at(3), at(4)]);
        frame.parts[..4].copy_from_slice(&four);
        (frame.done, frame.count) = (0, 4);
    }

    #[inline(always)]
    fn base<S: Simd>(
        &mut self,
        simd: S,
        circuit: &impl Circuit<u32x8<S>>,
        [nw, ne, sw, se]: Quad,
        generations: u32,
    ) -> Id {
        self.work += BASE_WORK;
        let leaves = &mut self.store.leaves;
        let future = leaf::advance(
            simd,
            circuit,
            [leaves.key(nw), leaves.key(ne), leaves.key(sw), leaves.key(se)],
            generations,
        );
        leaves.intern(future)
    }

    /// Whether a node of this height goes its full stride, of `2^(height + 2)`, in this leap.
    #[inline(always)]
    fn goes_all_the_way(&self, height: usize) -> bool {
        height + 2 <= self.partials.exponent
    }

    #[inline(always)]
    fn known(&self, height: usize, node: Id) -> Option<Id> {
        if self.goes_all_the_way(height) || node == EMPTY {
            self.store[height][node].get()
        } else {
            self.partials.futures.get(&(height as u32, node)).copied()
        }
    }

    #[inline(always)]
    fn remember(&mut self, height: usize, node: Id, future: Id) -> Id {
        if self.goes_all_the_way(height) {
            self.store[height][node] = Future::of(future);
        } else {
            self.partials.futures.insert((height as u32, node), future);
        }
        future
    }
}

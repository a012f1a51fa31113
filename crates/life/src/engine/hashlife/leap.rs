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

use super::batch::{Frame, Partials, UNKNOWN, Worker};
use super::store::Store;
use crate::Rule;
use crate::kernel::{AnyRule, Circuit, Life};
use crate::table::Id;

pub struct Leap {
    /// The leap is `2^exponent` generations.
    pub exponent: usize,
    /// The height of the first frame, whose one part is the root. Each next one is a level lower.
    top: usize,
    /// The frames past `depth` are kept only for their memory.
    frames: Vec<Frame>,
    depth: usize,
}

impl Leap {
    pub fn new(exponent: usize, height: usize, root: Id) -> Self {
        let mut frame = Frame { parts: vec![root], ..Frame::default() };
        frame.wait_for_all();
        Self { exponent, top: height + 1, frames: vec![frame], depth: 0 }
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
        let mut worker = Worker::new(store, partials, self.exponent);
        let future = dispatch!(simd.level, simd => if rule == Rule::LIFE {
            self.run(simd, &Life, &mut worker, budget)
        } else {
            let circuit = AnyRule::new(rule, |bit| u32x8::splat(simd, if bit { !0 } else { 0 }));
            self.run(simd, &circuit, &mut worker, budget)
        });
        (worker.work, future)
    }

    /// Every node that the leap still needs, with its height.
    pub fn roots(&mut self) -> impl Iterator<Item = (usize, &mut Id)> {
        let frames = self.frames[..=self.depth].iter_mut().zip((2..=self.top).rev());
        frames.flat_map(|(Frame { nodes, parts, futures, .. }, height)| {
            let lists = [(height, nodes), (height - 1, parts), (height - 2, futures)];
            lists.into_iter().flat_map(|(height, ids)| {
                ids.iter_mut().filter(|id| **id != UNKNOWN).map(move |id| (height, id))
            })
        })
    }

    #[inline(always)]
    fn run<S: Simd>(
        &mut self,
        simd: S,
        circuit: &impl Circuit<u32x8<S>>,
        worker: &mut Worker<'_>,
        budget: u64,
    ) -> Option<Id> {
        loop {
            if self.frames.len() == self.depth + 1 {
                self.frames.push(Frame::default());
            }
            let [frame, next] = self.frames[self.depth..].first_chunk_mut().expect("one is spare");
            let height = self.top - self.depth;
            worker.settle(height - 1, frame);
            if !frame.waiting.is_empty() {
                if worker.work >= budget {
                    return None;
                }
                worker.choose(frame, &mut next.nodes);
                if height == 2 {
                    worker.run_leaves(simd, circuit, &next.nodes);
                } else {
                    worker.open(simd, circuit, height - 1, next);
                    self.depth += 1;
                }
            } else if self.depth == 0 {
                return Some(frame.futures[0]);
            } else if frame.futures.len() == 9 * frame.nodes.len() {
                worker.regroup(height, frame);
            } else {
                worker.close(height, frame);
                self.depth -= 1;
            }
        }
    }
}

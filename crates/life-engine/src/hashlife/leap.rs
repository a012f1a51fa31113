//! One thread's way through a leap of `2^n` generations: Gosper's recursion, on a stack of its own.
//!
//! To find a node's future, cut it into nine overlapping squares of half its side and find theirs.
//! These tile a square that is half way there. Cut that into four, find their futures, and join
//! them. A node too large to stop at `2^n` takes the middles of the four in place of their futures.
//!
//! The stack is ours and not the thread's, so a leap can be paused when its budget is spent, can
//! survive garbage collection, and can be any number of levels deep.

use std::sync::atomic::{AtomicBool, Ordering};

use life_pattern::table::Id;

use super::batch::{BATCH, Frame, Worker};
use super::leaves::Leaves;
use super::store::{CLAIMED, NoRoom};
use crate::Work;

#[derive(Default)]
pub struct Leap {
    /// The height of the first frame, whose one part is the root. Each next one is a level lower.
    top: usize,
    /// The next step of each frame that is in use.
    steps: Vec<Step>,
    /// Those past the last step are kept only for their memory.
    frames: Vec<Frame>,
    /// How many nodes it has begun on, and how many of those were in full batches.
    pub nodes: u64,
    pub in_full_batches: u64,
}

#[derive(Clone, Copy)]
enum Step {
    Split,
    JoinIntoFour,
    JoinIntoOne,
}

impl Leap {
    /// Drops what it was working on, so that it next starts from the root.
    pub fn abandon(&mut self) {
        for frame in &mut self.frames[..self.steps.len()] {
            frame.clear();
        }
        self.steps.clear();
    }

    pub fn bytes(&self) -> u64 {
        self.frames.iter().map(Frame::bytes).sum()
    }

    /// Visits every node of this height that it still needs.
    pub fn visit(&mut self, height: usize, visit: &mut dyn FnMut(&mut Id)) {
        let frames = &mut self.frames[..self.steps.len()];
        let depth = |above: usize| self.top.wrapping_sub(height + above);
        if let Some(Frame { nodes, .. }) = frames.get_mut(depth(0)) {
            nodes.iter_mut().for_each(&mut *visit);
        }
        if let Some(Frame { waiting, deferred, .. }) = frames.get_mut(depth(1)) {
            waiting.iter_mut().chain(deferred).for_each(|part| visit(&mut part.id));
        }
        if let Some(Frame { futures, .. }) = frames.get_mut(depth(2)) {
            futures.iter_mut().filter(|id| **id < CLAIMED).for_each(visit);
        }
    }

    /// Works until the worker has done `budget`, or another thread has stopped. Returns the future of the
    /// `root`, which has this `height`, if the leap has ended.
    pub fn resume<L: Leaves>(
        &mut self,
        worker: &mut Worker<'_, L>,
        (height, root): (usize, Id),
        budget: Work,
        has_stopped: &AtomicBool,
    ) -> Result<Option<Id>, NoRoom> {
        if self.steps.is_empty() {
            self.top = height + 1;
            self.frames.resize_with(self.frames.len().max(height + 2), Frame::default);
            self.steps.push(Step::JoinIntoOne);
            self.frames[0].nodes.clear();
            worker.wait_for_root(height, root, &mut self.frames[0]);
        }
        loop {
            let depth = self.steps.len() - 1;
            let [frame, next] = self.frames[depth..].first_chunk_mut().expect("one is spare");
            let height = self.top - depth;
            if frame.is_waiting() {
                worker.next_batch(height - 1, frame, &mut next.nodes);
                if !next.nodes.is_empty() {
                    self.nodes += next.nodes.len() as u64;
                    self.in_full_batches += (next.nodes.len() / BATCH * BATCH) as u64;
                    next.futures.clear();
                    self.steps.push(Step::Split);
                    if worker.work >= budget || has_stopped.load(Ordering::Relaxed) {
                        return Ok(None);
                    }
                    continue;
                }
            }
            match self.steps[depth] {
                _ if depth == 0 => return Ok(Some(frame.futures[0])),
                Step::Split if height == 1 => {
                    worker.run_leaves(frame)?;
                    self.steps.pop();
                }
                Step::Split => {
                    worker.split_into_nine(height, frame)?;
                    self.steps[depth] = Step::JoinIntoFour;
                }
                Step::JoinIntoFour => {
                    worker.join_into_four(height, frame)?;
                    self.steps[depth] = Step::JoinIntoOne;
                }
                Step::JoinIntoOne => {
                    worker.join_into_one(height, frame)?;
                    self.steps.pop();
                }
            }
        }
    }
}

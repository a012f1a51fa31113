//! The threads that work on a leap.
//!
//! Each starts at the root and makes the whole leap, in the one store. It *claims* a batch of nodes before
//! it works on them, and puts off those that another has claimed, so the threads soon part ways. One that
//! has nothing else left works on another's nodes too, and so comes to share their parts. Within a turn no
//! thread waits, and work that is done twice has the same result, so a claim need not be exact.
//!
//! That pays only where there are many nodes to choose from. In a machine that does one thing at a time
//! the threads would repeat each other's work, so only one runs unless a quarter of the nodes are in full batches.

use std::sync::atomic::{AtomicBool, Ordering};

use life_pattern::table::Id;

use super::batch::{LeapKind, Scratch, Worker};
use super::leap::Leap;
use super::leaves::Leaves;
use super::store::{NoRoom, Store, Stride, UNKNOWN};
use super::table::Key;
use crate::Work;
use crate::pool::Pool;

/// Whether to use threads is decided after every so many nodes, so a small run starts none.
const NODES_PER_REVIEW: u64 = 50_000;

pub struct Crew<Leaf> {
    threads: usize,
    /// The first is the caller's thread.
    members: Vec<Member<Leaf>>,
    is_parallel: bool,
    pool: Pool,
    kind: LeapKind,
}

/// Each has cache lines of its own.
#[derive(Default)]
#[repr(align(128))]
struct Member<Leaf> {
    leap: Leap,
    scratch: Scratch<Leaf>,
    /// What came of its latest turn.
    work: Work,
    future: Option<Id>,
    no_room: Option<NoRoom>,
}

impl<Leaf: Key> Crew<Leaf> {
    pub fn new(threads: usize) -> Self {
        let (is_parallel, pool, kind) = Default::default();
        Self { threads, members: vec![Member::default()], is_parallel, pool, kind }
    }

    /// Gets ready for a new leap. Short futures hold for only one kind.
    pub fn begin(&mut self, store: &Store<Leaf>, kind: LeapKind) {
        for Member { leap, scratch, .. } in &mut self.members {
            leap.abandon();
            if kind != self.kind {
                for (height, id) in scratch.short.drain(..) {
                    store[height as usize][id].set(Stride::Short, UNKNOWN);
                }
            }
        }
        self.kind = kind;
    }

    /// Works on the leap of this `root`, until a thread has done `budget` or the tables have grown by `free` bytes.
    /// Returns the most work that any did, and the root's future if the leap has ended.
    pub fn resume(
        &mut self,
        store: &mut Store<Leaf>,
        leaves: &impl Leaves<Leaf = Leaf>,
        root: (usize, Id),
        budget: Work,
        free: u64,
    ) -> (Work, Option<Id>) {
        let (mut work, mut growth) = (0, 0);
        loop {
            let members = self.take_turn(store, leaves, root, budget - work);
            work += members.iter().map(|member| member.work).fold(0, Work::max);
            let future = members.iter().find_map(|member| member.future);
            for no_room in members.iter().filter_map(|member| member.no_room.as_ref()) {
                growth += store.make_room(no_room);
            }
            self.review();
            if future.is_some() || work >= budget || growth >= free {
                return (work, future);
            }
        }
    }

    /// Lets the threads work until one has done `budget`, filled a table or ended the leap. Returns those that did.
    fn take_turn(
        &mut self,
        store: &Store<Leaf>,
        leaves: &impl Leaves<Leaf = Leaf>,
        root: (usize, Id),
        budget: Work,
    ) -> &[Member<Leaf>] {
        let count = if self.is_parallel { self.members.len() } else { 1 };
        let (members, kind, has_stopped) =
            (&mut self.members[..count], self.kind, AtomicBool::new(false));
        self.pool.for_each(members.iter_mut(), |member| {
            let mut worker = Worker { store, leaves, kind, scratch: &mut member.scratch, work: 0 };
            let result = member.leap.resume(&mut worker, root, budget, &has_stopped);
            has_stopped.store(true, Ordering::Relaxed);
            member.work = worker.work;
            (member.future, member.no_room) = match result {
                Ok(future) => (future, None),
                Err(no_room) => (None, Some(no_room)),
            };
        });
        members
    }

    /// How many threads have been started.
    pub fn size(&self) -> usize {
        self.members.len()
    }

    /// Gets ready for garbage to be collected, which drops the short futures. One thread goes on alone, so that
    /// the others need no memory and no turns while it is short. Returns its leap, which still needs some nodes.
    pub fn prepare_collection(&mut self) -> &mut Leap {
        self.members[1..].fill_with(Member::default);
        let Member { leap, scratch, .. } = &mut self.members[0];
        (self.is_parallel, leap.nodes, leap.in_full_batches, scratch.short) =
            (false, 0, 0, Vec::new());
        leap
    }

    pub fn bytes(&self) -> u64 {
        self.members
            .iter()
            .map(|member| member.leap.bytes() + size_of_val(&*member.scratch.short) as u64)
            .sum()
    }

    fn review(&mut self) {
        let Leap { nodes, in_full_batches, .. } = &mut self.members[0].leap;
        if self.threads == 1 || *nodes < NODES_PER_REVIEW {
            return;
        }
        self.is_parallel = 4 * std::mem::take(in_full_batches) > std::mem::take(nodes);
        if !self.is_parallel {
            self.members[1..].iter_mut().for_each(|member| member.leap.abandon());
        } else if self.members.len() == 1 {
            self.pool = Pool::new(self.threads);
            self.members.resize_with(self.pool.size(), Member::default);
        }
    }
}

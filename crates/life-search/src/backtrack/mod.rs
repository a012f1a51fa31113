//! Backtracking with propagation, as in David Bell's lifesrc, which remembers its dead ends.
//!
//! The search sets an unknown cell of the first open row, and then all that the rule forces (`board`). At a contradiction it goes
//! back to the last choice and tries the other state (`worker`). At the end of each row it asks whether it has met
//! the last two rows before (`rows`), which makes it dynamic programming where the rows are short. An optimum is
//! found by branch and bound, and then what is remembered is the least that the remaining rows cost.
//!
//! A thread that has nothing to do is given the oldest untried choice of another.

mod board;
mod rows;
mod worker;

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

pub use board::Deductions;
use board::{Board, Wiring, state_of};
use rows::Memo;
pub use rows::Rows;
use worker::{Task, Worker};

use crate::problem::Problem;
use crate::search::Round;
use crate::{Goal, Work, in_parallel};

/// The work of each thread in a round.
const ROUND: Work = 10_000_000;
const WORK_PER_SET: Work = 30;
/// What it takes to pass a solution on and to compare it with others, for each of its cells.
const WORK_PER_SOLVED_CELL: Work = 40;
/// How many cells a thread sets before it looks for what the others need.
const SETS_AT_ONCE: u64 = 2000;

/// What all threads read.
struct Shared {
    wiring: Wiring,
    rows: Rows,
    memo: Memo,
    /// The state that each choice tries first.
    first_state: u8,
}

/// What the threads tell each other.
struct Exchange {
    tasks: Vec<Task>,
    /// How many workers have a task.
    busy: usize,
    /// A solution must cost less.
    bound: u32,
    round: Round,
}

pub struct Backtracker {
    shared: Shared,
    workers: Vec<Worker>,
    exchange: Mutex<Exchange>,
    goal: Goal,
    is_first_round: bool,
}

impl Backtracker {
    pub fn new(
        problem: &Problem,
        rows: Rows,
        deductions: &Arc<Deductions>,
        goal: Goal,
        bound: u32,
        threads: usize,
        max_memory: u64,
    ) -> Self {
        let wiring = Wiring::new(problem, deductions, goal);
        // A worker takes at most a quarter of what the problem does. They may have half of the memory.
        let threads = threads.min(1 + (2 * max_memory / problem.bytes().max(1)) as usize);
        let boards = Board::new(&wiring).map_or(Vec::new(), |board| vec![board; threads]);
        let tasks = if boards.is_empty() { Vec::new() } else { vec![Task::new()] };
        let first_state = state_of(goal == Goal::Largest);
        Self {
            shared: Shared { wiring, rows, memo: Memo::new(max_memory / 2), first_state },
            workers: boards.into_iter().map(Worker::new).collect(),
            exchange: Mutex::new(Exchange { tasks, busy: 0, bound, round: Round::default() }),
            goal,
            is_first_round: true,
        }
    }

    /// The first round has one thread, so that a small search always gives the same result.
    pub fn round(&mut self) -> Round {
        let Self { shared, workers, exchange, goal, is_first_round } = self;
        let threads =
            if std::mem::take(is_first_round) { workers.len().min(1) } else { workers.len() };
        in_parallel(&mut workers[..threads], |worker| {
            work(worker, shared, exchange, *goal, threads);
        });
        let mut exchange = locked(exchange);
        let Round { solutions, work, .. } = std::mem::take(&mut exchange.round);
        let is_exhausted = exchange.busy + exchange.tasks.len() == 0;
        Round { solutions, work: work / threads.max(1) as Work, is_exhausted }
    }

    pub fn done(&self) -> f64 {
        let waiting: f64 =
            locked(&self.exchange).tasks.iter().map(|it| 0.5f64.powi(it.len() as i32)).sum();
        (1.0 - waiting - self.workers.iter().map(Worker::share_left).sum::<f64>()).max(0.0)
    }

    pub fn dead_ends(&self) -> u64 {
        self.workers.iter().map(|worker| worker.dead_ends).sum()
    }
}

/// One thread's part in a round.
fn work(
    worker: &mut Worker,
    shared: &Shared,
    exchange: &Mutex<Exchange>,
    goal: Goal,
    threads: usize,
) {
    loop {
        let mut news = locked(exchange);
        let is_enough = goal == Goal::Any && !news.round.solutions.is_empty();
        if is_enough
            || news.round.work >= ROUND * threads as Work
            || news.busy + news.tasks.len() == 0
        {
            return;
        }
        let task = if worker.is_busy { None } else { news.tasks.pop() };
        if worker.is_busy && news.busy + news.tasks.len() < threads {
            news.tasks.extend(worker.split());
        }
        news.busy += usize::from(task.is_some());
        let (bound, sets) = (news.bound, worker.board.sets);
        drop(news);

        match task {
            Some(task) => worker.start(shared, task),
            None if worker.is_busy => {}
            None => {
                std::thread::yield_now();
                continue;
            }
        }
        let found = worker.walk(shared, SETS_AT_ONCE, bound);

        let mut news = locked(exchange);
        news.busy -= usize::from(!worker.is_busy);
        news.round.work += (worker.board.sets - sets) * WORK_PER_SET;
        if let Some((solution, cost)) = found.filter(|&(_, cost)| cost < news.bound) {
            news.bound = if goal.is_optimum() { cost } else { news.bound };
            news.round.work += solution.len() as Work * WORK_PER_SOLVED_CELL;
            news.round.solutions.push(solution);
        }
    }
}

/// A panic on another thread ends the search anyway, when that thread is joined.
fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

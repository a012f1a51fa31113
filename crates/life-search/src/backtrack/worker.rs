//! One thread's depth-first walk.

use super::Shared;
use super::board::{Board, Mark, OFF, ON};
use super::rows::{Key, LowerBound};
use crate::problem::{Cell, Solution};

/// The cost of what has no solution.
const IMPOSSIBLE: u32 = u32::MAX;

/// A lower bound is kept only if it saves setting so many cells, which is about what it costs.
const LEAST_SAVING: u64 = 30;

/// Looking through so many cells of a row counts as setting one. That keeps a round short when the rows are very long.
const CELLS_PER_SET: usize = 256;

/// A part of the search: the choices that lead to it.
pub type Task = Vec<(Cell, u8)>;

struct Choice {
    cell: Cell,
    before: Mark,
    /// Whether the cell's other state is still to be tried.
    has_other: bool,
}

/// A row that has been filled.
struct Visit {
    /// How many choices had been made.
    depth: usize,
    key: Option<(Key, u32)>,
    /// The differences that are met, and the cost, up to the end of the row.
    met: u32,
    cost: u32,
    /// No solution that has been searched for below costs less.
    least: u32,
    /// The board's count of sets at the time.
    sets: u64,
}

// Each has lines of the cache to itself, because its counters change all the time.
#[repr(align(128))]
pub struct Worker {
    pub board: Board,
    pub dead_ends: u64,
    pub is_busy: bool,
    root: Mark,
    task: Task,
    choices: Vec<Choice>,
    visits: Vec<Visit>,
}

impl Worker {
    pub fn new(board: Board) -> Self {
        Self {
            root: board.mark(),
            board,
            dead_ends: 0,
            is_busy: false,
            task: Task::new(),
            choices: Vec::new(),
            visits: Vec::new(),
        }
    }

    pub fn start(&mut self, shared: &Shared, task: Task) {
        self.board.undo(&shared.wiring, self.root);
        self.is_busy =
            task.iter().all(|&(cell, state)| self.board.set(&shared.wiring, cell, state));
        self.task = task;
    }

    /// Gives up the largest part of its task that it has not begun.
    pub fn split(&mut self) -> Option<Task> {
        let depth = self.choices.iter().position(|choice| choice.has_other)?;
        let made = self.choices[..=depth].iter().map(|it| (it.cell, self.board.states[it.cell]));
        let mut task: Task = self.task.iter().copied().chain(made).collect();
        task[self.task.len() + depth].1 ^= ON ^ OFF;
        self.choices[depth].has_other = false;
        // It will not see all that is below these rows, so it can learn nothing of them.
        self.visits.iter_mut().filter(|it| it.depth <= depth).for_each(|it| it.least = 0);
        Some(task)
    }

    /// The share of the whole search that it has still to do, if both sides of each choice were equally large.
    pub fn share_left(&self) -> f64 {
        let others = self
            .choices
            .iter()
            .rfold(1.0, |below, it| f64::midpoint(below, f64::from(it.has_other)));
        if self.is_busy { others * 0.5f64.powi(self.task.len() as i32) } else { 0.0 }
    }

    /// Searches until it has set so many cells, or has ended its task, or has a solution that costs less than `bound`.
    pub fn walk(&mut self, shared: &Shared, sets: u64, bound: u32) -> Option<(Solution, u32)> {
        let limit = self.board.sets + sets;
        while self.is_busy && self.board.sets < limit {
            let least = if self.board.cost >= bound {
                self.board.cost
            } else if let Some(row) = shared.rows.all.get(self.visits.len()) {
                self.board.sets += (row.cells.len() / CELLS_PER_SET) as u64;
                let step = match self.board.most_active(row.cells.clone()) {
                    Some(cell) => self.choose(shared, cell),
                    None => self.end_row(shared, bound),
                };
                let Err(least) = step else { continue };
                least
            } else {
                let found =
                    (self.board.states.iter().map(|&it| it == ON).collect(), self.board.cost);
                self.backtrack(shared, found.1);
                return Some(found);
            };
            self.backtrack(shared, least);
        }
        None
    }

    /// Tries the first state of a cell. A dead end gives the least that it could have cost.
    #[inline]
    fn choose(&mut self, shared: &Shared, cell: Cell) -> Result<(), u32> {
        self.choices.push(Choice { cell, before: self.board.mark(), has_other: true });
        self.board.set(&shared.wiring, cell, shared.first_state).then_some(()).ok_or(IMPOSSIBLE)
    }

    /// Goes on to the next row. A dead end gives the least that it could have cost.
    fn end_row(&mut self, shared: &Shared, bound: u32) -> Result<(), u32> {
        let Shared { rows, wiring, memo, .. } = shared;
        let (index, states) = (self.visits.len(), &self.board.states);
        let cells = &rows.all[index].cells;
        let (met, mut cost) = self.visits.last().map_or((0, 0), |last| (last.met, last.cost));
        let met = rows.check(index, states, met).ok_or(IMPOSSIBLE)?;
        if self.board.cost > 0 {
            cost += cells.clone().map(|it| wiring.costs[it][usize::from(states[it])]).sum::<u32>();
        }
        let key = rows.key(index, states, met);
        let least = key.map_or(0, |key| memo.least_cost(key, index as u32)).saturating_add(cost);
        if least >= bound {
            return Err(least);
        }
        // If the task has a choice below this row, other workers have the rest of what is there.
        let is_whole = self.task.last().is_none_or(|&(cell, _)| cell < cells.end);
        let (depth, sets) = (self.choices.len(), self.board.sets);
        self.visits.push(Visit {
            depth,
            key,
            met,
            cost,
            least: if is_whole { IMPOSSIBLE } else { 0 },
            sets,
        });
        Ok(())
    }

    /// Goes back to the last choice whose other state is possible, from a place that would cost at least so much.
    #[inline]
    fn backtrack(&mut self, shared: &Shared, mut least: u32) {
        self.dead_ends += 1;
        loop {
            while self.choices.pop_if(|choice| !choice.has_other).is_some() {}
            while let Some(visit) = self.visits.pop_if(|visit| visit.depth >= self.choices.len()) {
                least = least.min(visit.least);
                let least_cost =
                    if least == IMPOSSIBLE { least } else { least.saturating_sub(visit.cost) };
                let is_worth_keeping =
                    least_cost > 0 && self.board.sets - visit.sets >= LEAST_SAVING;
                if let Some(key) = visit.key.filter(|_| is_worth_keeping) {
                    shared
                        .memo
                        .learn(key, LowerBound { row: self.visits.len() as u32, least_cost });
                }
            }
            if let Some(visit) = self.visits.last_mut() {
                visit.least = visit.least.min(least);
            }
            let Some(choice) = self.choices.last_mut() else {
                self.is_busy = false;
                return;
            };
            (choice.has_other, least) = (false, IMPOSSIBLE);
            self.board.undo(&shared.wiring, choice.before);
            if self.board.set(&shared.wiring, choice.cell, shared.first_state ^ ON ^ OFF) {
                return;
            }
        }
    }
}

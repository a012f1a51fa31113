//! Setting cells, with all that the rule then forces, and taking them back.
//!
//! Each constraint keeps the states of its ten cells as one number in base 3, whose digits are 0 for unknown, 1 for
//! dead and 2 for alive. Setting a cell adds to the numbers of its constraints. Each number is an index into a table
//! of what follows from it, so no neighbourhood is ever read.

use std::ops::Range;
use std::sync::Arc;

use crate::problem::{Cell, Constraint, FIRST_FREE, Problem};
use crate::{Automaton, Goal};

pub const UNKNOWN: u8 = 0;
pub const OFF: u8 = 1;
pub const ON: u8 = 2;

const POWERS: [u32; 10] = [1, 3, 9, 27, 81, 243, 729, 2187, 6561, 19683];
/// How many numbers a constraint can have in one of the rule's tables.
const NUMBERS: usize = 59049;
/// Room for two tables. It is a power of two, so that a mask can stand in for a bounds check.
const ENTRIES: usize = 1 << 17;
/// The factor by which each contradiction outweighs the one before, so that old ones are forgotten.
const GROWTH: f32 = 1.05;
const LEAST_ACTIVITY: f32 = 1e-6;
const NOTHING: u8 = 0;
const CONFLICT: u8 = u8::MAX;

/// For each number of a constraint: [`NOTHING`], [`CONFLICT`], or `4 * digit + state` for one cell that is forced.
/// One is enough, because setting that cell brings the constraint up again.
pub struct Deductions(Box<[u8; ENTRIES]>);

impl Deductions {
    pub fn new(automaton: &Automaton) -> Self {
        let mut entries = vec![NOTHING; ENTRIES];
        for (table, entries) in automaton.tables.iter().zip(entries.chunks_mut(NUMBERS)) {
            // Filling in a digit raises the number, so the entries that one depends on come before it.
            let mut digits = [ON; 10];
            for number in (0..NUMBERS).rev() {
                let is_possible = |digit: usize, state: u8| {
                    entries[number + (POWERS[digit] * u32::from(state)) as usize] != CONFLICT
                };
                let mut unknown =
                    (0..10).rev().filter(|&digit| digits[digit] == UNKNOWN).peekable();
                entries[number] = if unknown.peek().is_none() {
                    let index: usize =
                        (0..9).map(|bit| usize::from(digits[bit] == ON) << bit).sum();
                    if table[index] == (digits[9] == ON) { NOTHING } else { CONFLICT }
                } else {
                    let forced = |digit| match [OFF, ON].map(|state| is_possible(digit, state)) {
                        [true, true] => None,
                        [false, false] => Some(CONFLICT),
                        [_, is_on] => Some(4 * digit as u8 + state_of(is_on)),
                    };
                    unknown.find_map(forced).unwrap_or(NOTHING)
                };
                for digit in &mut digits {
                    *digit = (*digit + 2) % 3;
                    if *digit != ON {
                        break;
                    }
                }
            }
        }
        Self(entries.try_into().expect("the length is right"))
    }

    #[inline]
    fn get(&self, number: u32) -> u8 {
        self.0[number as usize % ENTRIES]
    }
}

pub fn state_of(is_alive: bool) -> u8 {
    if is_alive { ON } else { OFF }
}

/// A cell's part in a constraint.
#[derive(Clone, Copy)]
struct Use {
    constraint: u32,
    /// The sum of the powers of 3 for the digits that the cell has there.
    weight: u32,
}

/// The part of a [`Board`] that never changes.
pub struct Wiring {
    deductions: Arc<Deductions>,
    constraints: Vec<Constraint>,
    /// Each cell's uses, in tens, since most cells have ten and a loop of fixed length is faster.
    uses: Vec<Box<[[Use; 10]]>>,
    /// What each cell costs in each state.
    pub costs: Vec<[u32; 4]>,
}

impl Wiring {
    pub fn new(problem: &Problem, deductions: &Arc<Deductions>, goal: Goal) -> Self {
        let mut uses = vec![Vec::<Use>::new(); problem.cell_count()];
        for (constraint, Constraint { cells, .. }) in (0..).zip(&problem.constraints) {
            for (&cell, weight) in cells.iter().zip(POWERS) {
                let uses = &mut uses[cell as usize];
                match uses.last_mut().filter(|last| last.constraint == constraint) {
                    Some(last) => last.weight += weight,
                    None => uses.push(Use { constraint, weight }),
                }
            }
        }
        let mut costs = vec![[0; 4]; problem.cell_count()];
        for (cell, is_alive) in problem.costly(goal) {
            costs[cell][usize::from(state_of(is_alive))] += 1;
        }
        let in_tens = |mut uses: Vec<Use>| {
            // The padding adds nothing to a spare number, from which nothing follows.
            let padding = Use { weight: 0, constraint: problem.constraints.len() as u32 };
            uses.resize(uses.len().next_multiple_of(10), padding);
            uses.as_chunks().0.into()
        };
        Self {
            deductions: Arc::clone(deductions),
            constraints: problem.constraints.clone(),
            uses: uses.into_iter().map(in_tens).collect(),
            costs,
        }
    }
}

/// A state to go back to.
#[derive(Clone, Copy, Default)]
pub struct Mark {
    trail: u32,
    cost: u32,
}

/// A problem, partly filled in.
#[derive(Clone)]
pub struct Board {
    pub states: Vec<u8>,
    /// What the cells that are set cost together.
    pub cost: u32,
    /// How many times a cell has been set.
    pub sets: u64,
    /// For each cell, the penalties for the contradictions in which it had a part.
    activity: Vec<f32>,
    penalty: f32,
    numbers: Vec<u32>,
    /// The cells that are set, in order.
    trail: Vec<u32>,
}

impl Board {
    /// The board with the known cells set, unless they contradict the rule.
    pub fn new(wiring: &Wiring) -> Option<Self> {
        let mut board = Self {
            states: vec![UNKNOWN; wiring.costs.len()],
            cost: 0,
            sets: 0,
            activity: vec![LEAST_ACTIVITY; wiring.costs.len()],
            penalty: 1.0,
            numbers: wiring
                .constraints
                .iter()
                .map(|it| u32::from(it.table) * NUMBERS as u32)
                .chain([ENTRIES as u32 - 1])
                .collect(),
            trail: (0..FIRST_FREE as u32).collect(),
        };
        board.states[..FIRST_FREE].copy_from_slice(&[OFF, ON]);
        board.propagate(wiring, 0).then_some(board)
    }

    pub fn mark(&self) -> Mark {
        Mark { trail: self.trail.len() as u32, cost: self.cost }
    }

    /// The unknown cell among these that is likeliest to lead to a contradiction soon.
    #[inline]
    pub fn most_active(&self, cells: Range<Cell>) -> Option<Cell> {
        let open = self.states[cells.clone()].iter().zip(&self.activity[cells.clone()]).zip(0u32..);
        // Positive floats sort as their bits do. This has no branches, and among equals it takes the first.
        let rank = |((&state, activity), offset): ((&u8, &f32), u32)| {
            (u64::from(activity.to_bits()) << 32 | u64::from(!offset)) * u64::from(state == UNKNOWN)
        };
        let best = open.map(rank).max().filter(|&best| best > 0)?;
        Some(cells.start + !(best as u32) as usize)
    }

    /// Sets an unknown cell and all that follows. If that contradicts the rule it returns false, and must be undone.
    #[inline]
    pub fn set(&mut self, wiring: &Wiring, cell: Cell, state: u8) -> bool {
        self.states[cell] = state;
        self.trail.push(cell as u32);
        self.propagate(wiring, self.trail.len() - 1)
    }

    #[inline]
    pub fn undo(&mut self, wiring: &Wiring, mark: Mark) {
        let numbers = &mut self.numbers[..];
        for &cell in &self.trail[mark.trail as usize..] {
            let state = u32::from(std::mem::replace(&mut self.states[cell as usize], UNKNOWN));
            for uses in &wiring.uses[cell as usize] {
                for &Use { constraint, weight } in uses {
                    numbers[constraint as usize] -= weight * state;
                }
            }
        }
        self.trail.truncate(mark.trail as usize);
        self.cost = mark.cost;
    }

    /// Adds the cells of the trail from `next` on to their constraints, and sets the cells that they force.
    #[inline]
    fn propagate(&mut self, wiring: &Wiring, mut next: usize) -> bool {
        let (states, numbers) = (&mut self.states[..], &mut self.numbers[..]);
        let deductions = &*wiring.deductions;
        let (first, mut broken) = (next, None);
        while broken.is_none()
            && let Some(&cell) = self.trail.get(next)
        {
            let state = states[cell as usize];
            self.cost += wiring.costs[cell as usize][usize::from(state % 4)];
            next += 1;
            for uses in &wiring.uses[cell as usize] {
                // Whether something follows is hard to predict, so this loop has no branch on it.
                let mut active = 0u32;
                for (index, &Use { constraint, weight }) in uses.iter().enumerate() {
                    let number = &mut numbers[constraint as usize];
                    *number += weight * u32::from(state);
                    active |= u32::from(deductions.get(*number) != NOTHING) << index;
                }
                while active != 0 {
                    let constraint = uses[active.trailing_zeros() as usize].constraint as usize;
                    active &= active - 1;
                    let deduction = deductions.get(numbers[constraint]);
                    let forced =
                        wiring.constraints[constraint].cells.get(usize::from(deduction / 4));
                    match forced.map(|&cell| (cell, &mut states[cell as usize])) {
                        Some((cell, known @ &mut UNKNOWN)) => {
                            *known = deduction % 4;
                            self.trail.push(cell);
                        }
                        Some((_, known)) if *known == deduction % 4 => {}
                        _ => (broken, active) = (Some(constraint), 0),
                    }
                }
            }
        }
        self.sets += (next - first) as u64;
        let Some(broken) = broken else { return true };
        for cell in wiring.constraints[broken].cells.into_iter().chain([self.trail[first]]) {
            self.activity[cell as usize] += self.penalty;
        }
        self.penalty *= GROWTH;
        if self.penalty > 1e30 {
            self.activity
                .iter_mut()
                .for_each(|activity| *activity = (*activity / self.penalty).max(LEAST_ACTIVITY));
            self.penalty = 1.0;
        }
        // These have not been added to their constraints, so there is nothing else to undo.
        for cell in self.trail.drain(next..) {
            states[cell as usize] = UNKNOWN;
        }
        false
    }
}

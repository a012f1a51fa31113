//! Solving a problem with a SAT solver.
//!
//! `encoding` turns the problem into clauses. After each solution more are added, which forbid that solution, or
//! all that are no better, and the solver goes on with what it has learnt.

mod cnf;
mod encoding;
mod minimise;
mod portfolio;

pub use cnf::Cnf;
use cnf::{Unary, at_least, literal};
pub use encoding::Encoding;
pub(crate) use portfolio::Portfolio;
use portfolio::{KEPT_LENGTH, LEARNT};

use crate::problem::{FIRST_FREE, Problem};
use crate::search::Round;
use crate::{Error, Goal, Work};

/// What a solver needs for a clause with its watches, for a literal in one, and for the learnt clauses that it may forget.
const BYTES_PER_CLAUSE: u64 = 80;
const BYTES_PER_LITERAL: u64 = 16;
const LEARNT_BYTES: u64 = 1000 * LEARNT as u64;
/// What one call of an external solver counts as.
const EXTERNAL_ROUND: Work = 5_000_000;

/// What a SAT solver has to say.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reply {
    /// Nothing yet.
    Working,
    /// The formula has no solution.
    Unsatisfiable,
    /// A solution: the value of each variable, at its number.
    Model(Vec<bool>),
}

/// A SAT solver outside this crate.
pub trait Solver: Send + Sync {
    /// Works on a formula for a few milliseconds. The formula stays the same for as long as the reply is
    /// [`Reply::Working`].
    ///
    /// # Errors
    /// If the solver fails, with the reason.
    fn solve(&mut self, formula: &Cnf) -> Result<Reply, String>;
}

pub(crate) struct Sat {
    cnf: Cnf,
    portfolio: Portfolio,
    goal: Goal,
    /// A solution must cost less, but the formula does not say so yet.
    new_bound: Option<u32>,
    /// The cost, once there has been a bound on it.
    cost: Option<Unary>,
    threads: usize,
    max_memory: u64,
}

impl Sat {
    pub fn new(
        problem: &Problem,
        encoding: &Encoding,
        goal: Goal,
        bound: u32,
        threads: usize,
        max_memory: u64,
    ) -> Result<Self, Error> {
        // Known cells satisfy about half of the clauses.
        let clauses = problem.constraints.len() * encoding.clauses_each() / 2;
        copies_within(max_memory, clauses, 4 * clauses)?;
        let (cnf, new_bound) = (encoding.encode(problem), (bound < u32::MAX).then_some(bound));
        Ok(Self {
            cnf,
            portfolio: Portfolio::default(),
            goal,
            new_bound,
            cost: None,
            threads,
            max_memory,
        })
    }

    pub fn round(
        &mut self,
        problem: &Problem,
        external: Option<&mut (dyn Solver + 'static)>,
    ) -> Result<Round, Error> {
        if let Some(bound) = self.new_bound.take() {
            self.limit_cost(problem, bound as usize)?;
        }
        let (kept, is_external) = (self.portfolio.kept, external.is_some());
        let literals = self.cnf.literals.len() + kept * KEPT_LENGTH / 2;
        let copies = copies_within(self.max_memory, self.cnf.clauses + kept, literals)?;
        let (reply, work) = match external {
            Some(solver) => (solver.solve(&self.cnf).map_err(Error::Solver)?, EXTERNAL_ROUND),
            None => self.portfolio.round(&self.cnf, self.threads.min(copies)),
        };
        let Reply::Model(mut solution) = reply else {
            return Ok(Round {
                work,
                is_exhausted: reply == Reply::Unsatisfiable,
                ..Round::default()
            });
        };
        solution.resize(self.cnf.variables() + 1, false);
        let holds = |&it: &i32| solution[it.unsigned_abs() as usize] == (it > 0);
        if is_external && !self.cnf.clauses_from(0).all(|it| it.iter().any(holds)) {
            return Err(Error::Solver("its solution does not satisfy the formula".into()));
        }
        solution.truncate(problem.cell_count());
        solution[..FIRST_FREE].copy_from_slice(&[false, true]);
        if self.goal.is_optimum() {
            self.new_bound = Some(problem.cost(self.goal, &solution));
        } else if let Some(cells) = problem.phases.first() {
            self.cnf.add(cells.iter().map(|&(_, cell)| literal(cell, !solution[cell])));
        }
        Ok(Round { solutions: vec![solution], work, is_exhausted: false })
    }

    pub fn dead_ends(&self) -> u64 {
        self.portfolio.conflicts()
    }

    fn limit_cost(&mut self, problem: &Problem, bound: usize) -> Result<(), Error> {
        if self.cost.is_none() {
            let costly: Vec<_> =
                problem.costly(self.goal).map(|(cell, it)| literal(cell, it)).collect();
            let more = 2 * costly.len().saturating_mul(bound).min(1 << 28);
            copies_within(
                self.max_memory,
                self.cnf.clauses + more,
                self.cnf.literals.len() + 4 * more,
            )?;
            self.cost = Some(self.cnf.count(&costly, bound));
        }
        self.cnf.add(self.cost.iter().map(|cost| -at_least(cost, bound)));
        Ok(())
    }
}

/// How many solvers of a formula of this size fit in the memory, if any do.
fn copies_within(max_memory: u64, clauses: usize, literals: usize) -> Result<usize, Error> {
    let bytes =
        clauses as u64 * BYTES_PER_CLAUSE + literals as u64 * BYTES_PER_LITERAL + LEARNT_BYTES;
    Some((max_memory / bytes) as usize).filter(|&copies| copies > 0).ok_or(Error::Memory)
}

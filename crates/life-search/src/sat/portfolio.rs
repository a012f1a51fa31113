//! The built-in SAT solver: `batsat`, in rounds, with a differently seeded copy on each thread.
//!
//! Most of its time goes on propagating through learnt clauses, and it forgets those by activity alone. So it is
//! allowed only a few, and after each round the short ones are given back to every copy as clauses of the formula.

use std::mem::take;

use batsat::{Callbacks, ClauseKind, Lit, SolverInterface, SolverOpts, Var, lbool};

use super::Reply;
use super::cnf::{Cnf, Literal};
use crate::{Work, in_parallel};

/// The conflicts of each thread in a round.
const ROUND: u64 = 2000;
/// How many learnt clauses a solver has before it forgets the less active half.
pub const LEARNT: usize = 2000;
/// The longest learnt clause that is kept for good, at first.
pub const KEPT_LENGTH: usize = 10;
/// That length falls by one whenever so many more have been kept, so that they do not swamp a long search.
const KEPT_PER_LENGTH: usize = 10_000;
/// How slowly a variable's activity fades, on even and on odd threads. The first is best for finding a solution, and the
/// second for refuting one small part of a large problem.
const DECAYS: [f64; 2] = [0.999, 0.99];
const WORK_PER_PROPAGATION: Work = 150;

/// Ends a round, and gathers the clauses to keep.
#[derive(Default)]
struct RoundWatcher {
    conflicts_left: u64,
    short: Vec<Vec<Lit>>,
}

impl Callbacks for RoundWatcher {
    fn on_new_clause(&mut self, clause: &[Lit], kind: ClauseKind) {
        if kind == ClauseKind::Learnt {
            self.conflicts_left = self.conflicts_left.saturating_sub(1);
            self.short.extend((clause.len() <= KEPT_LENGTH).then(|| clause.into()));
        }
    }

    fn stop(&self) -> bool {
        self.conflicts_left == 0
    }
}

struct Member {
    solver: batsat::Solver<RoundWatcher>,
    /// How many of the formula's literals it has been given.
    given: usize,
    verdict: lbool,
    work: Work,
}

impl Member {
    fn new(index: usize) -> Self {
        let options = SolverOpts {
            var_decay: DECAYS[index % 2],
            restart_first: 1000,
            random_seed: 1.0 + index as f64,
            rnd_init_act: index > 0,
            min_learnts_lim: LEARNT as i32,
            learntsize_factor: 0.0,
            ..SolverOpts::default()
        };
        Self {
            solver: batsat::Solver::new(options, RoundWatcher::default()),
            given: 0,
            verdict: lbool::UNDEF,
            work: 0,
        }
    }

    fn round(&mut self, cnf: &Cnf) {
        let solver = &mut self.solver;
        solver.var_of_int(cnf.variables() as u32);
        let lit = |&it: &Literal| Lit::new(Var::unsafe_from_idx(it.unsigned_abs()), it > 0);
        let mut buffer = Vec::new();
        for clause in cnf.clauses_from(self.given) {
            buffer.clear();
            buffer.extend(clause.iter().map(lit));
            solver.add_clause_reuse(&mut buffer);
        }
        let before = solver.num_propagations();
        solver.cb_mut().conflicts_left = ROUND;
        self.verdict = solver.solve_limited(&[]);
        self.given = cnf.literals.len();
        self.work = (solver.num_propagations() - before) * WORK_PER_PROPAGATION;
    }
}

#[derive(Default)]
pub struct Portfolio {
    members: Vec<Member>,
    /// How many learnt clauses have been kept for good.
    pub kept: usize,
}

impl Portfolio {
    /// One round on a formula, which may have gained clauses since the last. The first round has one thread,
    /// so that an easy problem always gives the same result.
    pub fn round(&mut self, cnf: &Cnf, threads: usize) -> (Reply, Work) {
        let is_hard = self.members.first().is_some_and(|first| first.verdict == lbool::UNDEF);
        let count = if is_hard { threads } else { self.members.len().clamp(1, threads) };
        self.members.truncate(count);
        self.members.extend((self.members.len()..count).map(Member::new));
        in_parallel(&mut self.members, |member| member.round(cnf));
        let longest = KEPT_LENGTH.saturating_sub(self.kept / KEPT_PER_LENGTH);
        let short =
            self.members.iter_mut().flat_map(|member| take(&mut member.solver.cb_mut().short));
        for clause in short.filter(|it| it.len() <= longest).collect::<Vec<_>>() {
            self.kept += 1;
            for member in &mut self.members {
                member.solver.add_clause_reuse(&mut clause.clone());
            }
        }
        let reply = match self.members.iter().find(|member| member.verdict != lbool::UNDEF) {
            None => Reply::Working,
            Some(member) if member.verdict == lbool::FALSE => Reply::Unsatisfiable,
            Some(member) => Reply::Model(
                member.solver.get_model().iter().map(|&it| it == lbool::TRUE).collect(),
            ),
        };
        (reply, self.members[0].work)
    }

    pub fn conflicts(&self) -> u64 {
        self.members.iter().map(|member| member.solver.num_conflicts()).sum()
    }
}

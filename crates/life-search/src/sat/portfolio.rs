//! The built-in SAT solver: `batsat`, in rounds, with a differently seeded copy on each thread.

use batsat::{Callbacks, ClauseKind, Lit, SolverInterface, SolverOpts, Var, lbool};

use super::Reply;
use super::cnf::{Cnf, Literal};
use crate::{Work, in_parallel};

/// The conflicts of each thread in a round.
const ROUND: u64 = 2000;
const LEAST_LEARNT: usize = 5000;
const MOST_LEARNT: usize = 50_000;
/// The longest learnt clause that is passed to the other threads.
const SHARED_LENGTH: usize = 5;
const WORK_PER_PROPAGATION: Work = 150;

/// How many learnt clauses a solver keeps, for a formula of so many.
pub fn learnt_clauses(clauses: usize) -> usize {
    (clauses / 3).clamp(LEAST_LEARNT, MOST_LEARNT)
}

/// Ends a round, and gathers the clauses to share.
#[derive(Default)]
struct Watch {
    conflicts_left: u64,
    short: Vec<Vec<Lit>>,
}

impl Callbacks for Watch {
    fn on_new_clause(&mut self, clause: &[Lit], kind: ClauseKind) {
        if kind == ClauseKind::Learnt {
            self.conflicts_left = self.conflicts_left.saturating_sub(1);
            self.short.extend((clause.len() <= SHARED_LENGTH).then(|| clause.into()));
        }
    }

    fn stop(&self) -> bool {
        self.conflicts_left == 0
    }
}

struct Member {
    solver: batsat::Solver<Watch>,
    /// How many of the formula's literals it has been given.
    given: usize,
    verdict: lbool,
    work: Work,
}

impl Member {
    fn new(index: usize, cnf: &Cnf) -> Self {
        // Slow decay and rare restarts suit these problems: together they more than halve the time to find a parent.
        let options = SolverOpts {
            var_decay: 0.99,
            restart_first: 1000,
            random_seed: 1.0 + index as f64,
            rnd_init_act: index > 0,
            min_learnts_lim: learnt_clauses(cnf.clauses) as i32,
            learntsize_factor: 0.0,
            ..SolverOpts::default()
        };
        Self {
            solver: batsat::Solver::new(options, Watch::default()),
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
pub struct Portfolio(Vec<Member>);

impl Portfolio {
    /// One round on a formula, which may have gained clauses since the last. The first round has one thread,
    /// so that an easy problem always gives the same result.
    pub fn round(&mut self, cnf: &Cnf, threads: usize) -> (Reply, Work) {
        let is_hard = self.0.first().is_some_and(|first| first.verdict == lbool::UNDEF);
        let count = if is_hard { threads } else { self.0.len().clamp(1, threads) };
        self.0.truncate(count);
        self.0.extend((self.0.len()..count).map(|index| Member::new(index, cnf)));
        in_parallel(&mut self.0, |member| member.round(cnf));
        for source in 0..count {
            for clause in std::mem::take(&mut self.0[source].solver.cb_mut().short) {
                for other in (0..count).filter(|&other| other != source) {
                    self.0[other].solver.add_clause_reuse(&mut clause.clone());
                }
            }
        }
        let reply = match self.0.iter().find(|member| member.verdict != lbool::UNDEF) {
            None => Reply::Working,
            Some(member) if member.verdict == lbool::FALSE => Reply::Unsatisfiable,
            Some(member) => Reply::Model(
                member.solver.get_model().iter().map(|&it| it == lbool::TRUE).collect(),
            ),
        };
        (reply, self.0[0].work)
    }

    pub fn is_unused(&self) -> bool {
        self.0.is_empty()
    }

    pub fn conflicts(&self) -> u64 {
        self.0.iter().map(|member| member.solver.num_conflicts()).sum()
    }
}

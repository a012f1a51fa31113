//! A problem as clauses.
//!
//! Written out over its ten cells, a step of Life takes 190 long clauses. Here it is written over the *sums* of its
//! three rows of three cells, each of which serves three steps. That takes fewer and shorter clauses, and what the
//! solver learns of a sum holds however its cells lie. A rule in which the arrangement matters has no such sums.

use rustc_hash::FxHashMap;

use super::cnf::{Cnf, Literal, TRUE, Unary, at_least, literal};
use super::minimise::{Cube, cover, primes};
use crate::Automaton;
use crate::automaton::MIDDLE;
use crate::problem::{Cell, Problem};

/// The three rows, the middle cell and its next state, as sets of a constraint's cells.
const ROWS: [usize; 5] = [0o007, 0o700, 0o070, 1 << MIDDLE, 1 << 9];
/// The clauses that define the sum of three cells.
const CLAUSES_PER_SUM: usize = 14;

pub struct Encoding {
    /// The sets of a constraint's cells whose sums the clauses speak of.
    groups: Vec<usize>,
    /// What each of the rule's tables forbids.
    cubes: Vec<Vec<Cube>>,
}

impl Encoding {
    pub fn new(automaton: &Automaton) -> Self {
        let tables = automaton.tables.iter();
        if automaton.is_totalistic() {
            // There are few enough to keep them all, and so unit propagation finds all that follows from the sums.
            return Self {
                groups: ROWS.into(),
                cubes: tables.map(|it| primes(it, &ROWS)).collect(),
            };
        }
        let groups: Vec<_> = (0..10).map(|bit| 1 << bit).collect();
        Self { cubes: tables.map(|table| cover(table, &groups)).collect(), groups }
    }

    /// The most clauses that a constraint takes.
    pub fn clauses_each(&self) -> usize {
        self.cubes.iter().map(Vec::len).max().unwrap_or(0) + CLAUSES_PER_SUM
    }

    pub fn encode(&self, problem: &Problem) -> Cnf {
        let mut cnf = Cnf::new(problem.cell_count());
        let mut known = FxHashMap::<Vec<Literal>, Unary>::default();
        for constraint in &problem.constraints {
            let sum = |group: &usize| {
                let cells =
                    (0..10).filter(|bit| group >> bit & 1 == 1).map(|bit| constraint.cells[bit]);
                let mut terms: Vec<_> = cells.map(|cell| literal(cell as Cell, true)).collect();
                terms.retain(|&term| term != -TRUE);
                terms.sort_unstable();
                if terms.len() <= 1 {
                    return terms;
                }
                let define = |terms: &Vec<_>| {
                    cnf.sum(&terms.chunks(1).collect::<Vec<_>>(), terms.len(), true)
                };
                known.entry(terms).or_insert_with_key(define).clone()
            };
            let sums: Vec<Unary> = self.groups.iter().map(sum).collect();
            for cube in &self.cubes[usize::from(constraint.table)] {
                let is_outside = |(sum, range): (&Unary, &[u8; 2])| {
                    let [least, most] = range.map(usize::from);
                    [-at_least(sum, least), at_least(sum, most + 1)]
                };
                cnf.add(sums.iter().zip(cube).flat_map(is_outside));
            }
        }
        for pairs in &problem.differences {
            let differs = |pair: &[Cell; 2]| {
                let (differs, [first, second]) = (cnf.variable(), pair.map(|it| literal(it, true)));
                cnf.add([-differs, first, second]);
                cnf.add([-differs, -first, -second]);
                differs
            };
            let any: Vec<_> = pairs.iter().map(differs).collect();
            cnf.add(any);
        }
        cnf
    }
}

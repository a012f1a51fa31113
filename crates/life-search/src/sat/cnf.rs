//! A formula in conjunctive normal form, and sums of its literals.

use std::fmt;

use crate::problem::{Cell, DEAD};

/// A variable's number, negated for "not", as in DIMACS. A free cell is the variable of its own number.
pub type Literal = i32;
pub const TRUE: Literal = 1;

/// The literal that says that a cell is in this state.
pub fn literal(cell: Cell, is_alive: bool) -> Literal {
    let alive = if cell == DEAD { -TRUE } else { cell as Literal };
    if is_alive { alive } else { -alive }
}

/// A number in unary: the literal at index `i` says that it is more than `i`. It is at most the list's length.
pub type Unary = Vec<Literal>;

pub fn at_least(number: &[Literal], least: usize) -> Literal {
    least.checked_sub(1).map_or(TRUE, |index| number.get(index).copied().unwrap_or(-TRUE))
}

/// A formula for a SAT solver. It prints in DIMACS.
#[derive(Debug)]
pub struct Cnf {
    variables: usize,
    pub(super) clauses: usize,
    /// The clauses, each ended by a 0.
    pub(super) literals: Vec<Literal>,
}

impl Cnf {
    pub(super) fn new(cell_count: usize) -> Self {
        Self { variables: cell_count - 1, clauses: 1, literals: vec![TRUE, 0] }
    }

    /// The number of the last variable. The first is 1.
    pub fn variables(&self) -> usize {
        self.variables
    }

    pub(super) fn variable(&mut self) -> Literal {
        self.variables += 1;
        self.variables as Literal
    }

    /// Adds a clause, without what is known of it.
    pub(super) fn add(&mut self, clause: impl IntoIterator<Item = Literal>) {
        let start = self.literals.len();
        for literal in clause.into_iter().filter(|&literal| literal != -TRUE) {
            if literal == TRUE {
                return self.literals.truncate(start);
            }
            self.literals.push(literal);
        }
        self.literals.push(0);
        self.clauses += 1;
    }

    /// The clauses from this place among the literals on.
    pub(super) fn clauses_from(&self, start: usize) -> impl Iterator<Item = &[Literal]> {
        self.literals[start..].split_inclusive(|&it| it == 0).map(|it| &it[..it.len() - 1])
    }

    /// The sum of some numbers, or `cap` if that is less. Unless `is_exact`, it may also be anything larger.
    pub(super) fn sum(&mut self, terms: &[&[Literal]], cap: usize, is_exact: bool) -> Unary {
        let length = terms.iter().map(|term| term.len()).sum::<usize>().min(cap);
        let sum: Unary = (0..length).map(|_| self.variable()).collect();
        let mut values = vec![0; terms.len()];
        loop {
            let (total, each) = (values.iter().sum(), || terms.iter().zip(&values));
            if total <= length {
                self.add(
                    each().map(|(it, &value)| -at_least(it, value)).chain([at_least(&sum, total)]),
                );
            }
            if is_exact && total < length {
                self.add(each().map(|(it, &value)| at_least(it, value + 1)).chain([-sum[total]]));
            }
            let Some(raised) = each().position(|(term, &value)| value < term.len()) else {
                return sum;
            };
            values[..raised].fill(0);
            values[raised] += 1;
        }
    }

    /// A totalizer: a number that is at least `cap` or the count of the true literals, whichever is less.
    pub(super) fn count(&mut self, literals: &[Literal], cap: usize) -> Unary {
        if literals.len() <= 1 {
            return literals.into();
        }
        let (left, right) = literals.split_at(literals.len() / 2);
        let (left, right) = (self.count(left, cap), self.count(right, cap));
        self.sum(&[&left, &right], cap, false)
    }
}

impl fmt::Display for Cnf {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "p cnf {} {}", self.variables, self.clauses)?;
        self.literals
            .iter()
            .try_for_each(|&it| if it == 0 { writeln!(f, "0") } else { write!(f, "{it} ") })
    }
}

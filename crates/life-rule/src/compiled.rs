//! A rule in the form that an engine runs.
//!
//! Every engine relies on empty space staying empty. In a rule with B0 it does not, so, as in Golly,
//! such a rule is replaced by ones without B0 that run on the *complement* of the cells whenever the
//! background is alive:
//!
//! - If a full neighbourhood survives (S8), the background is alive for good. The cells that are
//!   stored are always the dead ones.
//! - Otherwise the background flashes. The stored cells are the live ones in even generations and
//!   the dead ones in odd generations, and two rules take turns.

use crate::table::{ALL, C, Table};

/// A rule without B0, or two that take turns.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Compiled {
    /// How cells change.
    pub form: Form,
    /// Whether the steps from even and from odd generations differ.
    pub alternates: bool,
    /// Whether turning or mirroring a pattern does just the same to its future.
    pub is_isotropic: bool,
}

/// The simplest form that a rule has. Each has a circuit of its own. A pair holds the step from an
/// even generation, and then the step from an odd one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Form {
    /// B3/S23.
    Life,
    /// Only the number of live cells among the eight neighbours matters.
    Totalistic([Counts; 2]),
    /// Any other rule.
    Table([Table; 2]),
}

impl Compiled {
    pub(crate) fn new(table: &Table) -> Self {
        let step = |from_complement: bool, to_complement: bool| {
            let flipped = if from_complement { ALL } else { 0 };
            Table::from_fn(|index| table.get(index ^ flipped) != to_complement)
        };
        let tables @ [even, odd] = match (table.get(0), table.get(ALL)) {
            (false, _) => [*table; 2],
            (true, true) => [step(true, true); 2],
            (true, false) => [step(false, true), step(true, false)],
        };
        let form = match (Counts::of(&even), Counts::of(&odd)) {
            _ if tables == [Table::LIFE; 2] => Form::Life,
            (Some(even), Some(odd)) => Form::Totalistic([even, odd]),
            _ => Form::Table(tables),
        };
        Self { form, alternates: even != odd, is_isotropic: table.is_isotropic() }
    }
}

/// How many live neighbours bring a cell to life, and how many keep it so.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Counts {
    /// For a dead cell and for a live one: bit `n` is set if `n` neighbours will do.
    sets: [u16; 2],
}

impl Counts {
    /// Whether a cell with this many live neighbours lives in the next generation.
    pub fn next(self, alive: bool, neighbours: u32) -> bool {
        self.sets[usize::from(alive)].unbounded_shr(neighbours) & 1 == 1
    }

    /// The counts that say all that a table does, if any do.
    pub(crate) fn of(table: &Table) -> Option<Self> {
        let split = |index: u16| (index & C != 0, (index & !C).count_ones());
        let mut counts = Self { sets: [0; 2] };
        for (alive, neighbours) in (0..=ALL).filter(|&index| table.get(index)).map(split) {
            counts.sets[usize::from(alive)] |= 1 << neighbours;
        }
        let agrees = |index| {
            let (alive, neighbours) = split(index);
            counts.next(alive, neighbours) == table.get(index)
        };
        (0..=ALL).all(agrees).then_some(counts)
    }
}

//! A rule in the form that an engine runs.

use grid::Point;

use crate::definitions::Marks;
use crate::family::Family;
use crate::table::{ALL, C, Neighbourhood, TruthTable};
use crate::{Range, Rule};

/// A rule without B0, or two that take turns.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Compiled {
    /// How cells change.
    pub form: Form,
    /// Whether the steps from even and from odd generations differ.
    pub alternates: bool,
    /// Whether it is known that turning or mirroring a pattern does just the same to its future.
    pub is_isotropic: bool,
}

/// The simplest form that a rule has.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Form {
    /// Two states, and range 1.
    Binary(Binary),
    /// More states, and range 1. [`Rule::diagram`] has all of it, and some rules have a faster form too.
    Diagram(Option<Layered>),
    /// Larger than Life.
    Range(&'static Range),
}

/// The forms of a rule of two states and range 1. Each has a circuit of its own. A pair holds
/// the step from an even generation, and then the step from an odd one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Binary {
    /// B3/S23.
    Life,
    /// Only the number of live cells among the eight neighbours matters.
    Totalistic([Counts; 2]),
    /// Any other rule.
    Table([TruthTable; 2]),
}

/// A rule of two states that decides what lives, and further states that follow from that.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Layered {
    /// The rule that decides which cells live.
    pub base: Binary,
    /// What happens to the other states.
    pub layers: Layers,
}

/// The further states of a [`Layered`] rule.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Layers {
    /// Generations, with so many states.
    Decay(u16),
    /// History, whose walls kill the cells at these steps from them.
    History(Vec<Point>),
}

impl Rule {
    /// The form that an engine runs.
    #[doc(hidden)]
    pub fn compile(self) -> Compiled {
        Compiled::new(self)
    }

    /// Whether it has two states, and only the number of live cells among all eight neighbours
    /// matters, so that [`Rule::next`] tells all about it.
    #[doc(hidden)]
    pub fn is_totalistic(self) -> bool {
        let Family::Binary(base) = self.0 else { return false };
        base.neighbourhood() == Neighbourhood::Moore && Counts::of(&base.table).is_some()
    }
}

impl Compiled {
    fn new(rule: Rule) -> Self {
        let Some(base) = rule.0.base() else {
            if let Some(tables) = rule.tables() {
                return Self::of_tables(tables, Form::Binary);
            }
            return match rule.range() {
                Some(range) => {
                    let [even, odd] = range.backgrounds();
                    Self { form: Form::Range(range), alternates: even != odd, is_isotropic: false }
                }
                None => Self { form: Form::Diagram(None), alternates: false, is_isotropic: false },
            };
        };
        let layered = |base, layers| Form::Diagram(Some(Layered { base, layers }));
        let mut compiled = Self::of_tables(base.table.steps(), |binary| match rule.0 {
            Family::Generations(_, states @ 3..) => layered(binary, Layers::Decay(states)),
            Family::Marked(_, Marks::History) => {
                layered(binary, Layers::History(base.neighbourhood().cells().split_off(1)))
            }
            Family::Marked(..) => Form::Diagram(None),
            _ => Form::Binary(binary),
        });
        // A wall has only six neighbours there, whatever the table.
        compiled.is_isotropic &= rule.states() == 2 || !rule.is_hexagonal();
        compiled
    }

    fn of_tables(tables @ [even, odd]: [TruthTable; 2], form: impl FnOnce(Binary) -> Form) -> Self {
        let binary = match (Counts::of(&even), Counts::of(&odd)) {
            _ if tables == [TruthTable::LIFE; 2] => Binary::Life,
            (Some(even), Some(odd)) => Binary::Totalistic([even, odd]),
            _ => Binary::Table(tables),
        };
        let is_isotropic = tables.iter().all(TruthTable::is_isotropic);
        Self { form: form(binary), alternates: even != odd, is_isotropic }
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

    /// The counts for birth and survival, if the table depends on nothing else.
    fn of(table: &TruthTable) -> Option<Self> {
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

//! The public type for a rule.

use std::fmt;

use crate::definitions::Marks;
use crate::family::Family;
use crate::notation::Base;
use crate::range::Lattice;
use crate::table::{ALL, C, Neighbourhood, TruthTable, bit, orientations};
use crate::{Diagram, Range, colours, definitions, names};

/// How each cell's next state follows from its own and its neighbours'.
///
/// It reads every spelling that Golly does, and [well-known names](Rule::NAMED), and prints in
/// Golly's canonical spelling. Two rules are equal if they print alike, and come from equal files
/// if from any. [`RuleFiles`](crate::RuleFiles) reads the rules that need a file.
///
/// | Family | Examples |
/// |---|---|
/// | Birth and survival | `B36/S23`, `b36s23`, `23/36`, `HighLife` |
/// | Isotropic non-totalistic | `B3/S2-i34q` |
/// | Hexagonal, von Neumann | `B2/S34H`, `B2o3m56/S2-p4oH`, `B13/S012V` |
/// | Two that take turns | `B3/S1237\|B2/S` |
/// | Any table | `MAP` and 86, 22 or 6 characters of base 64 |
/// | One-dimensional | `W30`, `rule 30` |
/// | Generations | `345/2/4`, `B2/S/C3`, `Brian's Brain` |
/// | History, Super, Investigator | `LifeHistory`, `B36/S23Super` |
/// | Larger than Life, HROT | `R5,C0,M1,S34..58,B34..45,NM`, `R2,C0,S4-7,9,B4,NB` |
/// | Built in | `WireWorld`, `JvN29`, `Nobili32`, `Hutton32` |
///
/// In a rule with B0 empty space comes alive. As in Golly, a pattern's cells are then those that
/// differ from the background.
///
/// So that this type is `Copy`, each distinct rule file, rule of a larger range and pair that takes turns
/// is kept until the program ends. Past 256 MiB of one kind, new ones are refused.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Rule(pub(crate) Family);

impl Rule {
    /// Conway's rule, B3/S23.
    pub const LIFE: Self = Self(Family::Binary(Base::LIFE));

    /// The well-known rules, each as its name and its canonical spelling. A name is read without
    /// regard to case, spaces or the punctuation between its words.
    pub const NAMED: &[(&str, &str)] = names::NAMED;

    /// How many states a cell can be in: from 2 to 256.
    pub fn states(self) -> u16 {
        self.0.states()
    }

    /// Whether a cell in state 1, or else 0, is in state 1 next, with this many neighbours in state 1
    /// and the others in 0. Where that depends on how they are arranged, it says whether any
    /// arrangement will do. Where neighbours have weights, the number is their sum. Of two rules that
    /// take turns, the first answers.
    pub fn next(self, alive: bool, neighbours: u32) -> bool {
        if let Family::Alternating(halves) = self.0 {
            return Self(Family::Binary(halves[0])).next(alive, neighbours);
        }
        let (table, mask) = match (self.0.base(), self.range()) {
            (Some(base), _) => (base.table, base.neighbourhood().mask()),
            (_, Some(range)) => return range.next(alive, neighbours),
            _ => {
                let diagram = self.diagram();
                (
                    diagram.table(),
                    diagram.levels.iter().map(|level| bit(level.cell)).sum::<u16>() & !C,
                )
            }
        };
        let mut arrangements = (0..=ALL).filter(|i| i & !mask == 0 && i.count_ones() == neighbours);
        arrangements.any(|index| table.get(index | if alive { C } else { 0 }))
    }

    /// The rule as a decision diagram.
    ///
    /// # Panics
    /// If it is of a larger range, or [alternates](Rule::alternates).
    #[doc(hidden)]
    pub fn diagram(self) -> Diagram {
        match self.0 {
            Family::Binary(base) => definitions::generations(&base.table.steps()[0], 2),
            Family::Alternating(halves) => definitions::generations(&halves[0].table, 2),
            Family::Generations(base, states) => definitions::generations(&base.table, states),
            Family::Marked(base, marks) => {
                marks.diagram(&base.table.steps()[0], base.neighbourhood())
            }
            Family::BuiltIn(rule) => rule.diagram(),
            Family::File(definition) => definition.diagram.clone(),
            Family::Range(_) => panic!("a diagram has only eight neighbours"),
        }
    }

    /// The tables for the steps from even and from odd generations, if it has two states and range 1.
    /// They differ if the rule [alternates](Rule::alternates). Empty space stays empty in both.
    #[doc(hidden)]
    pub fn tables(self) -> Option<[TruthTable; 2]> {
        match self.0 {
            Family::Binary(base) => Some(base.table.steps()),
            Family::Alternating(halves) => Some(halves.map(|half| half.table)),
            Family::Range(_) => None,
            _ => (self.states() == 2).then(|| self.diagram().table().steps()),
        }
    }

    /// Whether the steps from even and from odd generations differ. They do if two rules take turns,
    /// and if B0 makes the background blink. A pattern's future then depends on its generation.
    pub fn alternates(self) -> bool {
        self.takes_turns() || self.blinks()
    }

    /// Whether it is two different rules that take turns.
    #[doc(hidden)]
    pub fn takes_turns(self) -> bool {
        matches!(self.0, Family::Alternating(halves) if halves[0].table != halves[1].table)
    }

    /// Whether empty space is alive in odd generations only, as under B0 without S8.
    #[doc(hidden)]
    pub fn blinks(self) -> bool {
        self.has_live_background(true) != self.has_live_background(false)
    }

    /// If two rules take turns: the pair in the other order, which does from an even generation what
    /// this one does from an odd one.
    #[doc(hidden)]
    pub fn swapped(self) -> Option<Self> {
        let Family::Alternating(halves) = self.0 else { return None };
        Family::alternating([halves[1], halves[0]]).ok().map(Self)
    }

    /// Whether it is one of Wolfram's one-dimensional rules, in which time runs down the page.
    #[doc(hidden)]
    pub fn is_wolfram(self) -> bool {
        self.0.base().is_some_and(Base::is_wolfram)
    }

    /// The least and the greatest isotropic rule that agree with this one at the indices of a
    /// [`TruthTable`] that are `used`, if this one is isotropic, has no B0 and does not alternate.
    #[doc(hidden)]
    pub fn agreeing_rules(self, used: &[bool; 512]) -> Option<[Self; 2]> {
        let [table, _] =
            self.tables().filter(|_| !self.has_live_background(true) && !self.alternates())?;
        let is_used = |index| index == 0 || orientations(index).any(|i| used[usize::from(i)]);
        let rule = |otherwise| {
            let mut base = Base::LIFE;
            base.table = TruthTable::from_fn(|i| if is_used(i) { table.get(i) } else { otherwise });
            Self(Family::Binary(base))
        };
        table.is_isotropic().then(|| [false, true].map(rule))
    }

    /// Its weights and sums, if it is a Larger than Life or an HROT rule.
    #[doc(hidden)]
    pub fn range(self) -> Option<&'static Range> {
        if let Family::Range(range) = self.0 { Some(range.get()) } else { None }
    }

    /// The rule of two states that the odd states follow, if this is a History or a Super rule.
    pub fn unmarked(self) -> Option<Self> {
        let Family::Marked(base, Marks::History | Marks::Super) = self.0 else { return None };
        Some(Self(Family::Binary(base.alone())))
    }

    /// Whether Golly runs it in an algorithm for many states, whose macrocell files have another kind
    /// of leaf. That is so for rule files and Generations even if they have only two states.
    #[doc(hidden)]
    pub fn is_multi_state(self) -> bool {
        !matches!(self.0, Family::Binary(_) | Family::Alternating(_))
            && (self.range().is_none() || self.states() > 2)
    }

    /// The text of its rule file, and whether a saved pattern should carry that.
    pub fn file(self) -> Option<(&'static str, bool)> {
        let Family::File(definition) = self.0 else { return None };
        Some((&definition.get().text, definition.is_embedded))
    }

    /// The red, green and blue of each state.
    pub fn colours(self) -> Vec<[u8; 3]> {
        colours::of(&self.0)
    }

    /// The name that its rule file gives a state.
    pub fn state_name(self, state: u8) -> Option<&'static str> {
        let Family::File(definition) = self.0 else { return None };
        definition.get().names.get(usize::from(state))?.as_deref()
    }

    /// Whether empty space is alive in an odd or an even generation, as it can be under B0. A
    /// pattern's cells are then the dead ones.
    #[doc(hidden)]
    pub fn has_live_background(self, is_odd: bool) -> bool {
        self.0.base().is_some_and(|Base { table, .. }| table.get(0) && (is_odd || table.get(ALL)))
            || self.range().is_some_and(|range| range.backgrounds()[usize::from(is_odd)])
    }

    /// Whether its cells are hexagons, with each row half a cell to the left of the one above.
    pub fn is_hexagonal(self) -> bool {
        match self.0 {
            Family::Range(range) => range.neighbourhood.lattice() == Lattice::Hexagonal,
            Family::File(definition) => definition.is_hexagonal,
            Family::Alternating(halves) => Self(Family::Binary(halves[0])).is_hexagonal(),
            _ => self.0.base().is_some_and(|base| base.neighbourhood() == Neighbourhood::Hexagonal),
        }
    }
}

impl Default for Rule {
    fn default() -> Self {
        Self::LIFE
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl fmt::Debug for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Rule({self})")
    }
}

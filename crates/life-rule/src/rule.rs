//! The public type for a rule.

use std::fmt;
use std::str::FromStr;

use text::Error;

use crate::compiled::{Compiled, Counts};
use crate::names;
use crate::notation::{self, Notation};
use crate::table::{ALL, C, Neighbourhood, Table};

/// How each cell's next state follows from its own and its eight neighbours'.
///
/// It reads every spelling that Golly does, and [well-known names](Rule::NAMED), and prints in
/// Golly's canonical spelling. Two rules are equal if they print alike.
///
/// | Family | Examples |
/// |---|---|
/// | Birth and survival | `B36/S23`, `b36s23`, `23/36`, `HighLife` |
/// | Isotropic non-totalistic | `B3/S2-i34q` |
/// | Hexagonal, von Neumann | `B2/S34H`, `B13/S012V` |
/// | Any table | `MAP` and 86, 22 or 6 characters of base 64 |
/// | One-dimensional | `W30` |
///
/// In a rule with B0 empty space comes alive. As in Golly, a pattern's cells are then those that
/// differ from the background.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Rule {
    table: Table,
    notation: Notation,
}

/// Reads the name of a bounded grid, which may follow a rule after a colon.
///
/// This crate knows no worlds. The crate that does implements this for [`Rule`], once, and so the
/// compiler infers `W` for every caller of [`Rule::parse_with_world`].
pub trait GridSuffix<W> {
    /// The world that `suffix` names.
    ///
    /// # Errors
    /// If it names none.
    fn world(suffix: &str) -> Result<W, Error>;
}

impl Rule {
    /// Conway's rule, B3/S23.
    pub const LIFE: Self =
        Self { table: Table::LIFE, notation: Notation::BirthSurvival(Neighbourhood::Moore) };

    /// The well-known rules, each as its name and its canonical spelling. A name is read without
    /// regard to case, spaces or punctuation.
    pub const NAMED: &[(&str, &str)] = names::NAMED;

    /// Whether a cell with this many live neighbours lives in the next generation. Where that
    /// depends on how they are arranged, it says whether any arrangement of that many will do.
    pub fn next(self, alive: bool, neighbours: u32) -> bool {
        let (mask, cell) = (self.notation.neighbourhood().mask(), if alive { C } else { 0 });
        let mut arrangements = (0..=ALL).filter(|i| i & !mask == 0 && i.count_ones() == neighbours);
        arrangements.any(|index| self.table.get(index | cell))
    }

    /// Reads a rule that may name a bounded grid too, as `B3/S23:T30,20` does.
    ///
    /// # Errors
    /// If the rule is of another family, or it or the grid is malformed.
    pub fn parse_with_world<W>(text: &str) -> Result<(Self, Option<W>), Error>
    where
        Self: GridSuffix<W>,
    {
        match text.split_once(':') {
            Some((rule, suffix)) => Ok((rule.parse()?, Some(Self::world(suffix)?))),
            None => Ok((text.parse()?, None)),
        }
    }

    /// Reads a rule. An error comes with the offset in `text` of the byte that is wrong.
    #[doc(hidden)]
    pub fn read(text: &str) -> Result<Self, (usize, Error)> {
        let (table, notation) = notation::read(text)?;
        Ok(Self { table, notation })
    }

    /// The form that an engine runs.
    #[doc(hidden)]
    pub fn compile(self) -> Compiled {
        Compiled::new(&self.table)
    }

    /// Whether empty space is alive in an odd or an even generation, as it can be under B0. A
    /// pattern's cells are then the dead ones.
    #[doc(hidden)]
    pub fn has_live_background(self, is_odd: bool) -> bool {
        self.table.get(0) && (is_odd || self.table.get(ALL))
    }

    /// Whether its cells are hexagons, with each row half a cell to the left of the one above.
    #[doc(hidden)]
    pub fn is_hexagonal(self) -> bool {
        self.notation.neighbourhood() == Neighbourhood::Hexagonal
    }

    /// Whether only the number of live cells among all eight neighbours matters, so that
    /// [`Rule::next`] tells all about it.
    #[doc(hidden)]
    pub fn is_totalistic(self) -> bool {
        self.notation.neighbourhood() == Neighbourhood::Moore && Counts::of(&self.table).is_some()
    }
}

impl Default for Rule {
    fn default() -> Self {
        Self::LIFE
    }
}

impl FromStr for Rule {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::read(text).map_err(|(_, error)| error)
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.notation.write(&self.table))
    }
}

impl fmt::Debug for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Rule({self})")
    }
}

//! The ways to write a rule: a file for each.

pub mod alternating;
mod birth_survival;
mod fault;
pub mod foreign;
pub mod generations;
pub mod hensel;
mod hexagonal;
mod map;
pub mod marked;
pub mod range;
pub mod wolfram;

use crate::table::{Neighbourhood, TruthTable};
pub use fault::SyntaxError;

/// Blanks mean nothing in any notation, so each reads a text without them.
pub fn without_blanks(text: &str) -> String {
    text.replace(char::is_whitespace, "")
}

/// A rule of two states and range 1, with the notation that it was read from and so is written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Base {
    pub table: TruthTable,
    notation: Notation,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Notation {
    BirthSurvival(Neighbourhood),
    /// The flag says whether more states are built on the MAP, which changes the order of its bits.
    Map(Neighbourhood, bool),
    Wolfram,
}

impl Base {
    pub const LIFE: Self =
        Self { table: TruthTable::LIFE, notation: Notation::BirthSurvival(Neighbourhood::Moore) };

    pub fn neighbourhood(&self) -> Neighbourhood {
        match self.notation {
            Notation::BirthSurvival(neighbourhood) | Notation::Map(neighbourhood, _) => {
                neighbourhood
            }
            Notation::Wolfram => Neighbourhood::Moore,
        }
    }

    pub fn is_wolfram(&self) -> bool {
        self.notation == Notation::Wolfram
    }

    /// This rule without the states that were built on it. A hexagonal MAP is then written in another order.
    pub fn alone(mut self) -> Self {
        if let Notation::Map(_, is_part) = &mut self.notation {
            *is_part = false;
        }
        self
    }

    /// A turned copy of this rule. It becomes a MAP if Wolfram's numbers have no name for it.
    pub fn with_table(self, table: TruthTable) -> Self {
        let is_lost =
            self.is_wolfram() && wolfram::read(&wolfram::write(&table)).ok() != Some(table);
        let notation =
            if is_lost { Notation::Map(Neighbourhood::Moore, false) } else { self.notation };
        Self { table, notation }
    }

    pub fn write(&self) -> String {
        match self.notation {
            Notation::BirthSurvival(neighbourhood) => {
                let [birth, survival, suffix] =
                    birth_survival::write_parts(&self.table, neighbourhood);
                format!("B{birth}/S{survival}{suffix}")
            }
            Notation::Map(neighbourhood, is_part) => {
                map::write(&self.table, neighbourhood, is_part)
            }
            Notation::Wolfram => wolfram::write(&self.table),
        }
    }

    /// Whether a text looks like a MAP, or like numbers for birth and survival.
    pub fn is_meant(text: &str) -> bool {
        map::is_meant(text) || birth_survival::is_meant(text)
    }

    /// Reads a MAP, or numbers for birth and survival. `is_part` says whether more states are built on it.
    pub fn read(text: &str, is_part: bool) -> Result<Self, SyntaxError> {
        let (table, notation) = if map::is_meant(text) {
            map::read(text, is_part).map(|(table, cells)| (table, Notation::Map(cells, is_part)))
        } else {
            birth_survival::read(text).map(|(table, cells)| (table, Notation::BirthSurvival(cells)))
        }?;
        Ok(Self { table, notation })
    }

    pub fn read_wolfram(text: &str) -> Result<Self, SyntaxError> {
        Ok(Self { table: wolfram::read(text)?, notation: Notation::Wolfram })
    }
}

//! A pattern's states, as its rule sees them.
//!
//! In a History or a Super rule the odd states live. The others are marks, which change nothing that
//! lives, except for state 6: a wall.

use num_bigint::BigUint;

use super::Pattern;
use crate::{Cells, Error, Rule};

const WALL: u8 = 6;

impl Pattern {
    /// The cells that count for the population: in a History or a Super rule those that live, all in
    /// state 1, and in any other rule all of [`Pattern::cells`].
    pub fn living(&self) -> Cells {
        living(&self.cells, self.rule)
    }

    /// How many cells [live](Pattern::living).
    pub fn population(&self) -> BigUint {
        self.living().population()
    }

    /// Whether empty space is alive in this generation, as it can be under B0. [`Pattern::cells`]
    /// are then those that differ from it.
    pub fn has_live_background(&self) -> bool {
        self.rule.has_live_background(self.generation.bit(0))
    }

    /// The living cells in the rule of two states that they follow, which runs far faster. There is
    /// none unless this is a History or a Super pattern without walls.
    pub fn without_marks(&self) -> Option<Self> {
        let rule = self.rule.unmarked()?;
        let walls = self.cells.map_states(|state| (state == WALL).into()).ok()?;
        walls.is_empty().then(|| Self { cells: self.living(), rule, ..self.clone() })
    }

    /// Whether the background blinks and is now alive, so that [`Pattern::cells`] are the dead ones.
    #[doc(hidden)]
    pub fn is_inverted(&self) -> bool {
        self.has_live_background() && self.rule.blinks()
    }

    /// Whether the rule [alternates](Rule::alternates) and the generation is odd. The same cells would
    /// then have another future in generation 0.
    pub fn is_in_odd_phase(&self) -> bool {
        self.rule.alternates() && self.generation.bit(0)
    }

    /// Refuses cells in a state that the rule lacks.
    #[doc(hidden)]
    pub fn check_states(&self) -> Result<(), Error> {
        let count = self.rule.states();
        let strays = || self.cells.map_states(|state| (u16::from(state) >= count).into());
        if self.cells.state_bound() <= count || strays()?.is_empty() {
            return Ok(());
        }
        Err(Error::States(count))
    }
}

/// [`Pattern::living`], for cells in this rule.
pub fn living(cells: &Cells, rule: Rule) -> Cells {
    if rule.unmarked().is_some() { cells.odd() } else { cells.clone() }
}

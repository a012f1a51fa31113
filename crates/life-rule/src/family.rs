//! The families of rules, each with all that tells its members apart.

use std::fmt;

use crate::definitions::{BuiltIn, Marks};
use crate::file::Definition;
use crate::intern::Interned;
use crate::notation::Base;
use crate::range::Range;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Family {
    /// Two states, and range 1.
    Binary(Base),
    /// A cell that fails to survive passes through the rest of so many states, and then dies.
    Generations(Base, u16),
    /// History, Super and Investigator: a rule of two states, with more that annotate or steer it.
    Marked(Base, Marks),
    /// Larger than Life, and HROT.
    Range(Interned<Range>),
    BuiltIn(BuiltIn),
    File(Interned<Definition>),
}

impl Family {
    /// The rule of two states that this one is built on.
    pub fn base(&self) -> Option<&Base> {
        match self {
            Self::Binary(base) | Self::Generations(base, _) | Self::Marked(base, _) => Some(base),
            _ => None,
        }
    }

    pub fn states(&self) -> u16 {
        match self {
            Self::Binary(_) => 2,
            Self::Generations(_, states) => *states,
            Self::Marked(_, marks) => marks.states(),
            Self::Range(range) => range.states(),
            Self::BuiltIn(rule) => rule.states(),
            Self::File(definition) => definition.diagram.states() as u16,
        }
    }
}

/// Golly's canonical spelling.
impl fmt::Display for Family {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match self {
            Self::Binary(base) => base.write(),
            Self::Generations(base, states) => crate::notation::generations::write(base, *states),
            Self::Marked(base, marks) => crate::notation::marked::write(base, *marks),
            Self::Range(range) => crate::notation::range::write(range),
            Self::BuiltIn(rule) => rule.name().into(),
            Self::File(definition) => definition.name.clone(),
        })
    }
}

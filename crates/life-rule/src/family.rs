//! The families of rules, and which notation reads and writes each.

use std::fmt;

use crate::definitions::{BuiltIn, Marks};
use crate::file::Definition;
use crate::intern::{Interned, Interner};
use crate::notation::{self, Base, SyntaxError, alternating, generations, marked, wolfram};
use crate::range::Range;

static RANGES: Interner<Range> = Interner::new();
static PAIRS: Interner<[Base; 2]> = Interner::new();

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Family {
    /// Two states, and range 1.
    Binary(Base),
    /// Two rules of two states and without B0, for the steps from even and from odd generations.
    Alternating(Interned<[Base; 2]>),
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
    /// Reads a text in the notation that it looks like. There is none if it looks like a name. A
    /// fault's offset does not count blanks.
    pub fn read(text: &str) -> Option<Result<Self, SyntaxError>> {
        if let Some((first, second)) = text.split_once('|') {
            return Some(alternating::read(first, second).and_then(Self::alternating));
        }
        let text = &*notation::without_blanks(text);
        let is = |name: &str| name.eq_ignore_ascii_case(text);
        Some(if let Some(rule) = BuiltIn::ALL.into_iter().find(|rule| is(rule.name())) {
            Ok(Self::BuiltIn(rule))
        } else if is("Life") {
            Ok(Self::Binary(Base::LIFE))
        } else if let Some((base, marks)) = marked::split(text) {
            marked::read(base)?.map(|base| Self::Marked(base, marks))
        } else if notation::range::is_meant(text) {
            notation::range::read(text).and_then(|rule| {
                RANGES.intern(rule, 16 * text.len()).map(Self::Range).map_err(SyntaxError::limit)
            })
        } else if let Some(states) = generations::find_states(text) {
            generations::read(text, states).map(|(base, states)| Self::Generations(base, states))
        } else if wolfram::is_meant(text) {
            Base::read_wolfram(text).map(Self::Binary)
        } else if Base::is_meant(text) {
            Base::read(text, false).map(Self::Binary)
        } else {
            return None;
        })
    }

    /// Two rules that take turns. They are kept apart, so that no other rule is the larger for them.
    pub fn alternating(halves: [Base; 2]) -> Result<Self, SyntaxError> {
        PAIRS.intern(halves, 0).map(Self::Alternating).map_err(SyntaxError::limit)
    }

    /// The one rule of two states that this one is built on.
    pub fn base(&self) -> Option<&Base> {
        match self {
            Self::Binary(base) | Self::Generations(base, _) | Self::Marked(base, _) => Some(base),
            _ => None,
        }
    }

    pub fn states(&self) -> u16 {
        match self {
            Self::Binary(_) | Self::Alternating(_) => 2,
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
            Self::Alternating(halves) => alternating::write(halves),
            Self::Generations(base, states) => generations::write(base, *states),
            Self::Marked(base, marks) => marked::write(base, *marks),
            Self::Range(range) => notation::range::write(range),
            Self::BuiltIn(rule) => rule.name().into(),
            Self::File(definition) => definition.name.clone(),
        })
    }
}

//! The ways to write a rule: a file for each, and the choice between them.

mod birth_survival;
mod fault;
mod hensel;
mod map;
mod other_families;
mod wolfram;

use text::{Error, quoted};

use crate::names;
use crate::table::{Neighbourhood, Table};
use fault::Fault;

/// No rule is near this long, even with blanks in it.
const MAX_LENGTH: usize = 1000;

/// The notation that a rule was read from, and so is written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Notation {
    BirthSurvival(Neighbourhood),
    Map(Neighbourhood),
    Wolfram,
}

impl Notation {
    pub fn neighbourhood(self) -> Neighbourhood {
        match self {
            Self::BirthSurvival(neighbourhood) | Self::Map(neighbourhood) => neighbourhood,
            Self::Wolfram => Neighbourhood::Moore,
        }
    }

    /// The canonical spelling of a table that was read in this notation.
    pub fn write(self, table: &Table) -> String {
        match self {
            Self::BirthSurvival(neighbourhood) => birth_survival::write(table, neighbourhood),
            Self::Map(neighbourhood) => map::write(table, neighbourhood),
            Self::Wolfram => wolfram::write(table),
        }
    }
}

/// Reads a name or any notation. An error comes with the offset of the byte that is wrong.
pub fn read(text: &str) -> Result<(Table, Notation), (usize, Error)> {
    let refuse =
        |offset, cause| Err((offset, Error::new(format!("the rule {} {cause}", quoted(text)))));
    if text.len() > MAX_LENGTH {
        return refuse(0, "is far longer than any rule".into());
    }
    // Blanks mean nothing, so the notations see the text without them.
    let plain = text.replace(char::is_whitespace, "");
    let fault = match read_notation(names::find(text).unwrap_or(&plain)) {
        Some(Ok(rule)) => return Ok(rule),
        Some(Err(fault)) => Some(fault),
        None => None,
    };
    match (other_families::name(&plain), names::nearest(text), fault) {
        (Some(family), ..) => refuse(0, format!("is {family}, which life does not run")),
        (_, Some(nearest), _) if !plain.contains('/') => {
            refuse(0, format!("is unknown; the nearest name is `{nearest}`"))
        }
        (.., Some(Fault { offset, cause })) => {
            let mut kept =
                text.char_indices().filter(|&(_, c)| !c.is_whitespace()).map(|(offset, _)| offset);
            let offset = kept.nth(plain[..offset].chars().count()).unwrap_or(text.len());
            let character = text[..offset].chars().count() + 1;
            refuse(offset, format!("is wrong at character {character}: {cause}"))
        }
        _ => refuse(0, "is neither a known name nor in a form such as B3/S23".into()),
    }
}

/// Reads the text in the notation that it starts like, if there is one.
fn read_notation(text: &str) -> Option<Result<(Table, Notation), Fault>> {
    Some(if map::is_meant(text) {
        map::read(text).map(|(table, neighbourhood)| (table, Notation::Map(neighbourhood)))
    } else if wolfram::is_meant(text) {
        wolfram::read(text).map(|table| (table, Notation::Wolfram))
    } else if birth_survival::is_meant(text) {
        birth_survival::read(text).map(|(table, cells)| (table, Notation::BirthSurvival(cells)))
    } else {
        return None;
    })
}

//! `B3/S1237|B2/S`: two rules that take turns. The first makes the step from each even generation.

use super::fault::SyntaxError;
use super::{Base, foreign, without_blanks};
use crate::family::Family;
use crate::names;
use crate::table::Neighbourhood;

/// Reads the texts before and after the bar. A fault's offset does not count blanks.
pub fn read(first: &str, second: &str) -> Result<[Base; 2], SyntaxError> {
    let start = without_blanks(first).len() + 1;
    if let Some(bar) = without_blanks(second).find('|') {
        return Err(SyntaxError::new(start + bar, "only two rules can take turns"));
    }
    let halves = [
        read_half(first)?,
        read_half(second).map_err(|fault| SyntaxError { offset: start + fault.offset, ..fault })?,
    ];
    let [even, odd] = halves.map(|half| half.neighbourhood() == Neighbourhood::Hexagonal);
    if even != odd {
        let cause =
            "one rule has a hexagonal grid and the other a square one, so they cannot take turns";
        return Err(SyntaxError::new(start, cause));
    }
    Ok(halves)
}

fn read_half(text: &str) -> Result<Base, SyntaxError> {
    let refuse = |cause: &str| Err(SyntaxError::new(0, cause));
    if let Some(cause) = foreign::refusal(&without_blanks(text)) {
        return refuse(&cause);
    }
    let family = match (Family::read(text), names::find(text)) {
        (Some(Ok(family)), _) | (_, Some(family)) => family,
        (Some(Err(fault)), _) => return Err(fault),
        (None, _) => return refuse("expected a rule such as B3/S23 on each side of the bar"),
    };
    match family {
        Family::Binary(base) if base.table.get(0) => refuse("rules that take turns cannot have B0"),
        Family::Binary(base) if base.is_wolfram() => {
            refuse("Wolfram rules cannot take turns: each would also fill in the other's rows")
        }
        Family::Binary(base) => Ok(base),
        Family::Alternating(_) => refuse("only two rules can take turns"),
        _ => refuse("only rules of two states and range 1 can take turns"),
    }
}

pub fn write([even, odd]: &[Base; 2]) -> String {
    format!("{}|{}", even.write(), odd.write())
}

//! `W30`: one of Wolfram's one-dimensional rules, with time running down the page.
//!
//! A live cell never dies, so earlier rows stay as a record. A dead cell is born if the three cells
//! above it, read as a binary number, name a set bit of the rule's number.

use super::fault::SyntaxError;
use crate::table::{C, TruthTable};

pub fn is_meant(text: &str) -> bool {
    matches!(text.as_bytes(), [b'W' | b'w', b'0'..=b'9', ..]) || is_in_words(text)
}

/// Whether a text without blanks is the number after words, as in `rule 30` or `Wolfram-110`.
pub fn is_in_words(text: &str) -> bool {
    let before = text.trim_end_matches(|c: char| c.is_ascii_digit());
    let words = before.replace(['-', '_', '\'', '’'], "").to_ascii_lowercase();
    before.len() < text.len()
        && matches!(&*words, "rule" | "wolfram" | "wolframrule" | "wolframsrule" | "eca")
}

pub fn read(text: &str) -> Result<TruthTable, SyntaxError> {
    let start = text.find(|c: char| c.is_ascii_digit()).unwrap_or(text.len());
    if let Some(at) = text[start..].find(|c: char| !c.is_ascii_digit()) {
        return Err(SyntaxError::expected("a digit", text, start + at));
    }
    match text[start..].parse::<u8>() {
        Ok(number) if number % 2 == 0 => {
            Ok(TruthTable::from_fn(|index| index & C != 0 || number >> (index >> 6) & 1 == 1))
        }
        Ok(number) => Err(SyntaxError::new(start, odd_refusal(number))),
        Err(_) => Err(SyntaxError::new(start, "Wolfram rules go up to W254")),
    }
}

/// Why an odd rule cannot run, and the even one that draws the same picture, if any does.
fn odd_refusal(number: u8) -> String {
    let cause =
        "life runs only even Wolfram rules, since an odd one would fill every empty row at once";
    match !number.reverse_bits() {
        twin if twin % 2 == 0 => format!("{cause}; W{twin} is this rule with 0 and 1 exchanged"),
        twin if twin == number => {
            format!("{cause}; W{} gives the same rows, with every other one inverted", !number)
        }
        _ => cause.into(),
    }
}

pub fn write(table: &TruthTable) -> String {
    let number = (0..8).rfold(0, |number, above| 2 * number + u32::from(table.get(above << 6)));
    format!("W{number}")
}

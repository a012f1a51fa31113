//! A number as it was typed into one of the page's fields.

use std::ops::RangeInclusive;

use text::{Error, grouped, quoted};

/// Reads a count as the command line does. An error calls the field by its `name`.
pub fn number(name: &str, text: &str, range: RangeInclusive<u64>) -> Result<u64, Error> {
    let number = text::count(text).ok().and_then(|count| u64::try_from(count).ok());
    number.filter(|number| range.contains(number)).ok_or_else(|| {
        let (least, most) = (grouped(range.start()), grouped(range.end()));
        let found = if text.trim().is_empty() { "empty".into() } else { quoted(text) };
        Error::new(format!("{name} must be a whole number from {least} to {most}, but is {found}"))
    })
}

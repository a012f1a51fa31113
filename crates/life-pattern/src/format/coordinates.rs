//! Coordinates in a file, and how far they may reach.

use grid::Point;
use num_bigint::BigInt;
use text::{Error, Source};

/// The farthest that a reader follows cells from its own origin.
pub const MAX_REACH: i64 = 1 << 57;

pub fn too_far() -> Error {
    Error::limit(
        "this lies over 2^57 cells out, which is past the limit of every format but macrocell",
    )
}

/// A coordinate of any size, from a slice of the source.
pub fn coordinate(source: &Source<'_>, text: &str) -> Result<BigInt, Error> {
    let digits = text.strip_prefix(['-', '+']).unwrap_or(text);
    if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(source.expected("a coordinate", text));
    }
    let size =
        text::stored_count(digits).map_err(|error| source.place(source.offset(text), error))?;
    Ok(if text.starts_with('-') { -BigInt::from(size) } else { size.into() })
}

/// The point whose x and y are the two `words` of `pair`, a slice of the source.
pub fn point<'a>(
    source: &Source<'_>,
    pair: &str,
    mut words: impl Iterator<Item = &'a str>,
) -> Result<Point, Error> {
    let (Some(x), Some(y), None) = (words.next(), words.next(), words.next()) else {
        return Err(source.error(pair, "expected two coordinates, x and y"));
    };
    let near = |word: &str| match text::whole_number(word) {
        Some(value) if value.unsigned_abs() <= MAX_REACH as u64 => Ok(value),
        _ => coordinate(source, word).and(Err(source.place(source.offset(word), too_far()))),
    };
    Ok(Point::new(near(x)?, near(y)?))
}

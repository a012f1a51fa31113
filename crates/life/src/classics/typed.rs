//! Patterns that people type: a name, an apgcode or RLE.

use super::{Classic, letters, unknown};
use crate::{InputError, Pattern};

/// The pattern with this name, apgcode or RLE. The names are those of the [built-in](Classic)
/// patterns, of common objects such as `beehive`, and of constellations such as `traffic light`.
///
/// # Errors
/// If it is none of these. The message then suggests the nearest names.
pub fn pattern(text: &str) -> Result<Pattern, InputError> {
    pattern_text(text)?.parse()
}

/// The text of a file that holds a [`pattern`], for [`Pattern::read`] to read with options.
///
/// # Errors
/// If it is no name, and looks like neither an apgcode nor RLE.
pub fn pattern_text(text: &str) -> Result<String, InputError> {
    if let Some(classic) = Classic::named(text) {
        return Ok(classic.rle());
    }
    let typed = letters(text);
    if let Some((apgcode, _)) = life_study::named_objects().find(|it| letters(it.1) == typed) {
        return Ok(format!("#N {text}\n{apgcode}"));
    }
    // Anything with these marks goes to the reader, which can point at a slip in it.
    let has_marks = text.contains(['$', '!'])
        || ["xs", "xp", "xq"].iter().any(|prefix| {
            text.contains('_') && text.split('/').any(|part| part.starts_with(prefix))
        });
    has_marks
        .then(|| text.into())
        .ok_or_else(|| unknown(text, life_study::named_objects().map(|(_, name)| name)))
}

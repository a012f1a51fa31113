//! What becomes of a pattern's name and credit when it is edited.

use life::{Classic, Pattern};

const EDITED: &str = " (edited)";

/// Makes sure that an edited pattern does not pass for the one that it was made from.
///
/// A built-in pattern loses all that was said of it. A file's words may be the user's own, so they
/// stay, but its name says that it is edited, and its author is credited only with the original.
pub fn mark_edited(pattern: &mut Pattern) {
    if is_built_in(pattern) {
        (pattern.name, pattern.author, pattern.comments) = (None, None, Vec::new());
    }
    let [name, author] = pattern.take_credits();
    if let Some(author) = author {
        pattern.comments.insert(0, format!("Edited from a pattern by {author}."));
    }
    pattern.name = name.map(|name| if name.ends_with(EDITED) { name } else { name + EDITED });
}

fn is_built_in(pattern: &Pattern) -> bool {
    Classic::ALL.iter().any(|classic| {
        let [title, credit, about] = [classic.title(), classic.credit(), classic.about()];
        (pattern.name.as_deref(), pattern.author.as_deref()) == (Some(title), Some(credit))
            && pattern.comments == [about]
    })
}

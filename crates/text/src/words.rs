//! The small parts of messages.

use std::borrow::Cow;
use std::fmt::Display;

/// `text` with nothing in it that a terminal would obey: control characters, and the marks that
/// reverse the direction of writing, become `�`, and a tab becomes a space.
pub fn printable(text: &str) -> Cow<'_, str> {
    let is_order =
        |c: char| c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    if text.contains(is_order) {
        text.replace('\t', " ").replace(is_order, "\u{fffd}").into()
    } else {
        text.into()
    }
}

/// A piece of the user's text for a message: printable, short and in backticks.
pub fn quoted(text: &str) -> String {
    match text.char_indices().nth(60) {
        Some((end, _)) => format!("`{}…`", printable(&text[..end])),
        None => format!("`{}`", printable(text)),
    }
}

/// A whole number with commas between groups of three digits.
pub fn grouped(number: impl Display) -> String {
    let plain = number.to_string();
    let mut grouped = String::new();
    for (index, digit) in plain.char_indices() {
        if (plain.len() - index).is_multiple_of(3)
            && grouped.ends_with(|c: char| c.is_ascii_digit())
        {
            grouped.push(',');
        }
        grouped.push(digit);
    }
    grouped
}

/// "1 cell", "1,200 cells".
pub fn plural(number: impl Display, noun: &str) -> String {
    let number = grouped(number);
    let ending = if number == "1" { "" } else { "s" };
    format!("{number} {noun}{ending}")
}

/// "1, 2 or 3", with this `conjunction` before the last item.
pub fn listed(items: impl IntoIterator<Item: Display>, conjunction: &str) -> String {
    match &items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>()[..] {
        [others @ .., last] if !others.is_empty() => {
            format!("{} {conjunction} {last}", others.join(", "))
        }
        few => few.concat(),
    }
}

/// Whether a line holds two letters in a row, in any script, and so may be a title.
pub fn has_word(line: &str) -> bool {
    // No letter has a byte below `A`, which rules out a long line of numbers at vector speed.
    line.bytes().fold(0, u8::max) >= b'A'
        && line
            .chars()
            .zip(line.chars().skip(1))
            .any(|(a, b)| a.is_alphabetic() && b.is_alphabetic())
}

/// Whether somebody's answer to a puzzle is right. If there is no right one, it says why not.
pub fn verdict(answer: u128, expected: Option<u128>, why_none: &str) -> String {
    let Some(expected) = expected else { return format!("{answer} is wrong: {why_none}.") };
    let side = if answer < expected { "low" } else { "high" };
    if answer == expected {
        format!("{answer} is right.")
    } else {
        format!("{answer} is too {side}: the answer is {expected}.")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn escapes_do_not_survive() {
        assert_eq!(printable("a\x1b[2J\u{9b}\u{202e}\tb"), "a�[2J�� b");
    }

    #[test]
    fn digits_are_grouped_from_the_right() {
        let groups = [0, 999, -999, 1000, -123_456, 1_234_567].map(grouped);
        assert_eq!(groups, ["0", "999", "-999", "1,000", "-123,456", "1,234,567"]);
    }

    #[test]
    fn a_word_is_two_letters_in_any_script() {
        assert!(has_word("Day 11") && has_word("输入") && has_word("день"));
        assert!(!has_word("O12l4") && !has_word("# 1"));
    }
}

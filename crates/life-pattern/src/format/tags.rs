//! The `#` lines that carry a rule, a generation or a position.
//!
//! Programs differ on whether a space follows the letter, so `#R 23/36` and `#R23/36` are the same.
//! A comment that merely starts with the letter, such as `#Random soup`, is no tag.

use life_rule::RuleFiles;

use crate::World;

/// The rule of a line such as `#R B36/S23`, `#r23/36` or `#Rule: B36/S23`.
pub fn rule(line: &str) -> Option<&str> {
    let rest = line.strip_prefix("#R").or_else(|| line.strip_prefix("#r"))?;
    let can_run = |text: &str| World::parse_with_rule(text, &RuleFiles::default()).is_ok();
    if let Some((word, value)) = rest.split_at_checked(3)
        && word.eq_ignore_ascii_case("ule")
        && !value.eq_ignore_ascii_case("s")
    {
        let value = value.trim_start_matches([':', '=', ' ', '\t']);
        return (can_run(value) || is_notation(value) && !value.contains(' ')).then_some(value);
    }
    // `WireWorld`, but not the rest of `#README`.
    let is_name = rest.starts_with(char::is_uppercase)
        && rest.contains(char::is_lowercase)
        && !rest.contains(' ');
    let is_rule = rest.starts_with([' ', '\t']) || is_notation(rest) || is_name || can_run(rest);
    // XLife gives a position as `#R x y`.
    (is_rule && !is_pair(rest)).then(|| rest.trim_ascii_start())
}

/// The generation of a line such as `#G 100`.
pub fn generation(line: &str) -> Option<&str> {
    let rest = line.strip_prefix("#G")?;
    rest.starts_with(|c: char| c.is_ascii_digit() || " \t".contains(c)).then(|| rest.trim_ascii())
}

/// The coordinates of a line such as `#P -1 2`, which may be missing.
pub fn position(line: &str) -> Option<&str> {
    let rest =
        line.strip_prefix("#P").or_else(|| line.strip_prefix("#R").filter(|rest| is_pair(rest)));
    rest.filter(|rest| !rest.starts_with(char::is_alphabetic))
}

/// Whether text starts as `23/3`, `/2`, `B3`, `S23` or a Margolus rule's `M0,` does.
fn is_notation(text: &str) -> bool {
    let margolus = text.strip_prefix('M').filter(|rest| rest.contains(','));
    let rest = text.strip_prefix(['B', 'b', 'S', 's']).or(margolus).unwrap_or(text);
    rest.starts_with(|c: char| c.is_ascii_digit() || c == '/')
}

fn is_pair(text: &str) -> bool {
    let mut words = text.split_ascii_whitespace();
    words.clone().take(3).count() == 2 && words.all(|word| word.parse::<i64>().is_ok())
}

//! Recognises rules of the families that are not run, so that one is not taken for a slip.

use super::{birth_survival, map};
use crate::names;

const GENERATIONS: &str = "a Generations rule";
const LARGER_THAN_LIFE: &str = "a Larger than Life rule";
const MANY_STATES: &str = "a rule of many states";

/// The family of a text without blanks, if it is one of those.
pub fn name(text: &str) -> Option<&'static str> {
    let lower = text.to_ascii_lowercase();
    let is_number = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    let is_rule = |length: usize| {
        let base = &text[..length];
        birth_survival::read(base).is_ok() || map::is_meant(base) && map::read(base).is_ok()
    };
    // The number of states follows a rule, as in `B2/S/C3`, or leads it, as in `g3b2s`.
    let ends_in_states = lower.rsplit_once('/').is_some_and(|(base, states)| {
        is_number(states.trim_start_matches(['c', 'g'])) && is_rule(base.len())
    });
    let starts_with = |letter: char| {
        let number = lower.strip_prefix(letter).and_then(|rest| rest.split_once([',', 'b']));
        number.is_some_and(|(number, _)| is_number(number))
    };
    let has_marks = ["history", "super", "investigator"].iter().any(|suffix| {
        let base = lower.strip_suffix(suffix);
        base.is_some_and(|base| is_rule(base.len()) || names::find(base).is_some())
    });
    match &*names::simplified(text) {
        "briansbrain" | "starwars" => Some(GENERATIONS),
        "bosco" | "boscosrule" => Some(LARGER_THAN_LIFE),
        "wireworld" | "jvn29" | "nobili32" | "hutton32" => Some(MANY_STATES),
        _ if ends_in_states || starts_with('g') => Some(GENERATIONS),
        _ if starts_with('r') || lower.split(',').filter(|part| is_number(part)).count() == 5 => {
            Some(LARGER_THAN_LIFE)
        }
        _ => has_marks.then_some(MANY_STATES),
    }
}

//! Notations that other programs run and we do not. They are known only so that a message can name them.

use super::marked;

/// The endings of a triangular rule. They choose among its twelve neighbours.
const TRIANGULAR: [&str; 7] = ["l", "le", "lv", "li", "lo", "lb", "lr"];
/// The best-known Margolus rules.
const MARGOLUS: [&str; 8] =
    ["bbm", "bouncegas", "critters", "hpp_gas", "rotations", "sand", "stringthing", "tron"];

/// Why a text without blanks cannot be run, if it is in a notation of one of these families.
pub fn refusal(text: &str) -> Option<String> {
    let lower = text.to_ascii_lowercase();
    let rule = marked::split(&lower).map_or(&*lower, |(base, _)| base);
    let has_number_after = |prefix: &str| {
        rule.strip_prefix(prefix).is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
    };
    let is_list = rule.contains([',', ';']);
    let family = if is_list && (has_number_after("m") || has_number_after("ms,d")) {
        "Margolus"
    } else if has_number_after("2pca") {
        "PCA (partitioned)"
    } else if rule.starts_with("3d") && rule.contains('/') {
        "3D"
    } else if is_list && has_number_after("nw") {
        "Weighted Life"
    } else if has_number_after("r") && rule.contains("/t") {
        "cyclic"
    } else if has_counts_before(rule, "ht") {
        "tripod"
    } else if TRIANGULAR.iter().any(|ending| has_counts_before(rule, ending)) {
        "triangular"
    } else if letters(rule) == "bsfkl" {
        "BSFKL"
    } else if letters(rule) == "bsd" {
        "deficient or extended Generations"
    } else {
        return None;
    };
    Some(format!("life does not run {family} rules"))
}

/// The family of a well-known name for a rule that we do not run.
pub fn family_of_name(name: &str) -> Option<&'static str> {
    let name = name.to_ascii_lowercase();
    let is_pca = name.strip_prefix("pca_").is_some_and(|number| number.parse::<u8>().is_ok());
    MARGOLUS.contains(&&*name).then_some("Margolus").or(is_pca.then_some("PCA (partitioned)"))
}

/// Whether the rule is counts for birth and survival, and then this ending. A number of states may come
/// before or after the ending, and `x`, `y` and `z` are the counts from 10 to 12.
fn has_counts_before(rule: &str, ending: &str) -> bool {
    let is_count = |c: char| c.is_ascii_digit() || "bsxyzcg/_".contains(c);
    rule.rsplit_once(ending).is_some_and(|(counts, states)| {
        counts.contains(|c: char| c.is_ascii_digit())
            && (counts.contains('/') || counts.contains('b') && counts.contains('s'))
            && counts.chars().all(is_count)
            && (states.is_empty() || states.starts_with('/') && states.chars().all(is_count))
    })
}

/// The letters of a rule that has numbers between them.
fn letters(rule: &str) -> String {
    let has_number = rule.contains(|c: char| c.is_ascii_digit());
    rule.chars().filter(|c| has_number && c.is_alphabetic()).collect()
}

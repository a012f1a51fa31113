//! What the page needs to show and change a rule without reading it.

use life::Rule;

use crate::fault::Fault;
use crate::protocol::{Counts, NamedRule};

const NEIGHBOURS: u32 = 8;

/// Some well-known rules, each spelled as it prints.
pub fn named() -> Vec<NamedRule> {
    let rules = [
        ("Life", "B3/S23"),
        ("HighLife", "B36/S23"),
        ("Day & Night", "B3678/S34678"),
        ("Seeds", "B2/S"),
        ("Maze", "B3/S12345"),
        ("Coral", "B3/S45678"),
        ("Diamoeba", "B35678/S5678"),
        ("Anneal", "B4678/S35678"),
    ];
    rules.map(|(name, rule)| NamedRule { name, rule }).into()
}

/// The numbers of neighbours that give birth and survival, if they say all that there is to a rule.
pub fn counts(rule: Rule) -> Option<Counts> {
    let half = |alive| (0..=NEIGHBOURS).map(|count| rule.next(alive, count)).collect();
    let counts = Counts { birth: half(false), survival: half(true) };
    from_counts(&counts).is_ok_and(|same| same == rule).then_some(counts)
}

/// The rule with one number of neighbours added to one of its halves, or removed.
pub fn toggle(rule: Rule, survival: bool, count: usize) -> Result<Rule, Fault> {
    let no_such_count = || Fault::new(format!("the rule {rule} has no such count of neighbours"));
    let mut counts = counts(rule).ok_or_else(no_such_count)?;
    let half = if survival { &mut counts.survival } else { &mut counts.birth };
    *half.get_mut(count).ok_or_else(no_such_count)? ^= true;
    Ok(from_counts(&counts)?)
}

fn from_counts(counts: &Counts) -> Result<Rule, text::Error> {
    let digits = |half: &[bool]| -> String {
        ('0'..).zip(half).filter_map(|(digit, &is_on)| is_on.then_some(digit)).collect()
    };
    format!("B{}/S{}", digits(&counts.birth), digits(&counts.survival)).parse()
}

//! What the page needs to show and change a rule without reading it.

use life::Rule;

use crate::fault::Fault;
use crate::protocol::{Counts, NamedRule};

const NEIGHBOURS: u32 = 8;

/// The well-known rules, each spelled as it prints.
pub fn named() -> Vec<NamedRule> {
    Rule::NAMED.iter().map(|&(name, rule)| NamedRule { name, rule }).collect()
}

/// The numbers of neighbours that give birth and survival, if they say all that there is to a rule.
pub fn counts(rule: Rule) -> Option<Counts> {
    let half = |alive| (0..=NEIGHBOURS).map(|count| rule.next(alive, count)).collect();
    rule.is_totalistic().then(|| Counts { birth: half(false), survival: half(true) })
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

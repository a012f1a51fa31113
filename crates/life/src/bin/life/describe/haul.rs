//! The page about a haul: its facts, and a picture of each kind of object.

use anyhow::Result;
use life::census::{Entry, Haul, Report};
use life::{Analysis, Fate, Job, LoopSearch, Settings, Work};
use maud::{Markup, html};
use shell::Progress;
use text::{grouped, plural, printable};

use super::page::document;
use super::{object, thumbnail};

/// The headings, each with how its objects' codes start. An object is under the first that fits it.
const GROUPS: [(&str, &str); 4] =
    [("Spaceships", "xq"), ("Oscillators", "xp"), ("Still lifes", "xs"), ("Other objects", "")];
/// The most objects under one heading that get a picture, which takes a kilobyte or more.
const MAX_PICTURES: usize = 2000;
/// The longest period whose picture is a loop, and the work to find it: about a second.
const MAX_PERIOD: u64 = 100;
const MAX_WORK: Work = 1_000_000_000;

pub fn html(haul: &Haul, settings: Settings) -> Result<String> {
    let report = haul.report();
    let Report { rule, symmetry, soups, objects, remarks, longest, unsettled, .. } = &report;
    let total: u128 = objects.iter().map(|entry| u128::from(entry.seen.count)).sum();
    let (mut groups, mut progress) =
        (GROUPS.map(|(heading, _)| (heading, vec![])), Progress::start());
    for (done, entry) in objects.iter().enumerate() {
        progress.update(done as f64 / objects.len() as f64, || plural(done, "picture"));
        let group = GROUPS.iter().position(|(_, prefix)| entry.apgcode.starts_with(prefix));
        let cards = &mut groups[group.expect("every code starts with the empty text")].1;
        cards.push(card(entry, haul, cards.len() < MAX_PICTURES, settings)?);
    }
    let facts = [
        ("Rule", Some(rule.clone())),
        ("Symmetry", Some(symmetry.clone())),
        ("Seed", Some(printable(&haul.root).into_owned()).filter(|seed| !seed.is_empty())),
        ("Soups", Some(grouped(soups))),
        ("Planned", (haul.planned > *soups).then(|| grouped(haul.planned))),
        ("Unsettled", (unsettled.count > 0).then(|| grouped(unsettled.count))),
    ];
    let content = html! {
        p.fate { (plural(total, "object")) " of " (plural(objects.len(), "kind")) }
        dl { @for (label, value) in facts { @if let Some(value) = value { dt { (label) } dd { (value) } } } }
        @for (heading, cards) in groups.iter().filter(|(_, cards)| !cards.is_empty()) {
            h2 { (heading) }
            div.cards { @for card in cards { (card) } }
        }
        @if !remarks.is_empty() {
            h2 { "Remarkable soups" }
            table {
                tr { th.count { "Count" } th { "Kind" } th { "Seeds" } }
                @for Entry { apgcode, seen, .. } in remarks { tr {
                    td.count { (grouped(seen.count)) }
                    td { (printable(apgcode)) }
                    td { code { (printable(&seen.seeds.join(" "))) } }
                } }
            }
        }
        @if !longest.is_empty() {
            h2 { "Longest-lived soups" }
            table {
                tr { th.count { "Lifespan" } th { "Seed" } }
                @for life in longest { tr {
                    td.count { (grouped(life.generations)) }
                    td { code { (printable(&life.seed)) } }
                } }
            }
        }
    };
    Ok(document(&format!("{} in {rule}/{symmetry}", plural(soups, "soup")), &content))
}

/// One kind of object: its picture, name, period and speed, count, code, and the first soup that left it.
fn card(entry: &Entry, haul: &Haul, has_picture: bool, settings: Settings) -> Result<Markup> {
    let Entry { apgcode, name, seen, .. } = entry;
    let (mut picture, mut motion) = (None, None);
    if let Some(object) = object(apgcode, haul.rule).filter(|_| has_picture) {
        let mut cycle = None;
        if !apgcode.starts_with("xs") {
            let findings = Analysis::with_max_work(object.clone(), settings, MAX_WORK)?.finish()?;
            if let Fate::Recurs { period, .. } = findings.fate {
                let speed = findings.fate.speed().map(|speed| format!(", {speed}"));
                motion = Some(format!("period {}{}", grouped(period), speed.unwrap_or_default()));
                if period <= MAX_PERIOD {
                    cycle = LoopSearch::new(&object, settings, &findings, None)?.finish()?;
                }
            }
        }
        picture = Some(thumbnail(object, cycle, settings)?);
    }
    Ok(html! { figure {
        div { @if let Some(picture) = picture { (picture.image()) } }
        figcaption {
            @if let Some(name) = name { b { (name) } }
            code { (printable(apgcode)) }
            @if let Some(motion) = motion { span { (motion) } }
            span { (grouped(seen.count)) " found" }
            @if let Some(seed) = seen.seeds.first() { span { "first in " code { (printable(seed)) } } }
        }
    } })
}

//! Fates, against the published ones and against a search that keeps every generation.

use life::{Analysis, Fate, Pattern, Point, Settings};
use proptest::prelude::*;

use crate::model::{self, Rule};
use crate::{classic, pattern, points, seeded, soup};

fn fate(pattern: Pattern, limit: u64) -> Fate {
    let mut analysis = Analysis::new(pattern, Settings::default(), limit).unwrap();
    std::iter::repeat_with(|| analysis.advance(10_000).unwrap()).flatten().next().unwrap()
}

#[test]
fn the_classics_do_what_they_are_known_for() {
    for (name, limit, expected) in [
        ("glider", 4, "spaceship, period 4, c/4 diagonal"),
        ("glider", 3, "unknown: nothing repeats within 3 generations"),
        ("lwss", 99, "spaceship, period 4, c/2 orthogonal"),
        ("loafer", 99, "spaceship, period 7, c/7 orthogonal"),
        ("copperhead", 99, "spaceship, period 10, c/10 orthogonal"),
        ("pulsar", 99, "oscillator, period 3"),
        ("pentadecathlon", 99, "oscillator, period 15"),
        (
            "r-pentomino",
            2000,
            "settles at generation 1,103: its population had period 1 for the 897 generations that followed",
        ),
        ("acorn", 7000, "settles at generation 5,206"),
        ("rabbits", 20_000, "settles at generation 17,331"),
        ("gosper-gun", 999, "unknown"),
    ] {
        let said = fate(classic(name), limit).to_string();
        assert!(said.starts_with(expected), "{name}: {said}");
    }
}

#[test]
fn generations_are_numbered_as_in_the_file() {
    for (text, expected) in [
        ("#CXRLE Gen=1000\n2o!", "dies at generation 1,001"),
        ("#CXRLE Gen=1000\n2o$o!", "still life, from generation 1,001"),
        ("x = 3, y = 3, rule = B3/S23:T10,7\nbo$2bo$3o!", "oscillator, period 280"),
        ("x = 3, y = 3, rule = B3/S23:T0,7\nbo$2bo$3o!", "spaceship, period 28, c/4 orthogonal"),
        // Its cells never change, but the background does.
        ("x = 1, y = 1, rule = B0/S:T1,1\no!", "oscillator, period 2"),
        ("x = 2, y = 4, rule = B2/S\no$bo$bo$o!", "spaceship, period 1, c orthogonal"),
    ] {
        assert_eq!(fate(pattern(text), 999).to_string(), expected);
    }
}

#[test]
fn phases_that_a_linear_hash_confuses_are_told_apart() {
    for cells in
        ["2o$2o4$7bo48bo$2b3o2bo48bo110b3o$7bo48bo!", "2o$2o4$69bo52bo$9b3o3b3o51bo52bo$69bo52bo!"]
    {
        assert_eq!(fate(pattern(cells), 300).to_string(), "oscillator, period 2");
    }
}

#[test]
fn populations_that_differ_by_multiples_of_2_to_the_64_have_not_settled() {
    let mut text = Vec::new();
    life::Format::Macrocell.write(&classic("gosper-gun"), &mut text).unwrap();
    let mut text = String::from_utf8(text).unwrap();
    let nodes = text.lines().filter(|line| !line.starts_with(['[', '#'])).count();
    let level: usize = text.lines().last().unwrap().split(' ').next().unwrap().parse().unwrap();
    // Three levels make room for the gliders, and 32 more make 4^32 guns.
    for above in 0..35 {
        let (node, others) = (nodes + above, if above < 3 { 0 } else { nodes + above });
        text.extend([format!("{} {node} {others} {others} {others}\n", level + above + 1)]);
    }
    let guns = pattern(&text);
    assert_eq!(fate(guns, 250), Fate::Unknown { generations: 250 });
}

#[test]
fn the_record_of_generations_is_held_to_the_memory() {
    let mut settings = Settings::default();
    settings.max_memory = 200_000;
    let outcome =
        |limit| Analysis::new(classic("r-pentomino"), settings, limit).unwrap().advance(u64::MAX);
    assert!(outcome(2000).is_ok() && matches!(outcome(2001), Err(life::Error::Memory(_))));
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn the_first_recurrence_is_found(seed: u64) {
        let start = soup(5, 5, seed);
        let corner = |live: &model::Set| Point::new(live.iter().map(|p| p.x).min().unwrap(), live.first().unwrap().y);
        let mut past = vec![points(&start.cells)];
        let expected = (0..=120).find_map(|time: usize| {
            let now = past[time].clone();
            if now.is_empty() {
                return Some(Fate::Dies { start: time.into() });
            }
            let moved = |then: &model::Set| corner(&now) - corner(then);
            let first = past[..time].iter().position(|then| then.iter().map(|&cell| cell + moved(then)).eq(now.iter().copied()));
            past.push(model::step(&now, &Rule::life(), time as u64));
            first.map(|first| {
                let Point { x: dx, y: dy } = moved(&past[first]);
                Fate::Recurs { start: first.into(), period: (time - first) as u64, dx, dy }
            })
        });
        prop_assert_eq!(fate(start, 120), expected.unwrap_or(Fate::Unknown { generations: 120 }));
    }
}

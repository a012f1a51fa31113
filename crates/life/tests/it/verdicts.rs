//! Proofs about patterns of several parts, each checked by running far on; and what is said without a proof.

use life::{Analysis, Apparent, BigUint, Cells, Fate, Job, Pattern, Point, Settings, Turn};
use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;

use crate::analysis::{analysed, check_far_on, fate, populations, scene};
use crate::engines::{run, settings};
use crate::{classic, pattern, seeded};

/// Paul Schick's: a Schick engine lays blinkers, and a slower fuse burns them.
const BLINKER_SHIP: &str = "10b4o$10bo3bo$10bo$b2o8bo2bo$2ob2o$b4o3bo$2b2o3bob2o8bo4b3o$6bo3bo8bo4bobo$\
    2b2o3bob2o8bo4b3o$b4o3bo$2ob2o$b2o8bo2bo$10bo$10bo3bo$10b4o!";
/// Jason Summers's crab, which pulls a tub out into an ever longer barge.
const TUBSTRETCHER: &str =
    "7b3o$7bo$8bo$10b2o$11bo2$8b2o3bo$3o5b2o2bobo$o6bobo3bo$bo4b2o$3b4obo$4b2o!";

/// So many seeded lists of these patterns, each turned and moved by up to `spread`.
fn scenes(
    count: usize,
    kinds: &'static [&str],
    parts: std::ops::Range<usize>,
    spread: i64,
) -> impl Iterator<Item = Vec<Pattern>> {
    let part = (prop::sample::select(kinds), 0..4, -spread..spread, -spread..spread).prop_map(
        |(kind, turns, x, y)| {
            let mut part = scene(&[(kind, 0, 0)]);
            let turned = (0..turns).fold(part.cells, |cells, _| cells.turned(Turn::Rotate90));
            part.cells = turned.moved(&Point::new(x, y).into());
            part
        },
    );
    let (lists, mut runner) = (prop::collection::vec(part, parts), TestRunner::new(seeded(1)));
    (0..count).map(move |_| lists.new_tree(&mut runner).unwrap().current())
}

fn together(parts: impl IntoIterator<Item = Pattern>) -> Pattern {
    let mut all = Pattern::default();
    all.cells = parts.into_iter().fold(Cells::default(), |all, it| all.with(&it.cells).unwrap());
    all
}

#[test]
fn engines_that_part_or_follow_each_other_are_proved() {
    for (cells, expected) in [
        (
            "8ob5o3b3o6b7ob5o!",
            "grows, period 288, with 2 engines (c/12 diagonal to the north-east, \
             c/12 diagonal to the south-east), gaining 16 blocks",
        ),
        (
            BLINKER_SHIP,
            "grows, period 156, with 2 engines (c/2 orthogonal to the west, \
             6c/13 orthogonal to the west), gaining one blinker",
        ),
        (
            TUBSTRETCHER,
            "grows in one piece, period 4, c/4 diagonal to the north-west, gaining 2 cells",
        ),
    ] {
        let found = fate(pattern(cells), 9999);
        assert!(found.to_string().starts_with(expected), "{found}");
        check_far_on(&pattern(cells), &found);
    }
}

#[test]
fn two_engines_in_step_do_not_halve_the_period() {
    // The front of each is back in half the time, and together they make an even number of objects.
    for (rule, cells, expected) in [
        ("B2ace3ik4j/S1c2a3acjqy4kq", "3o24$b3o!", (8, 4)),
        ("B2a3aijr4y/S2cin3jnr", "3o$2bo19$3o$2bo!", (4, 6)),
    ] {
        let start = pattern(&format!("x = 0, y = 0, rule = {rule}\n{cells}"));
        let found = fate(start.clone(), 120);
        let Fate::Grows { period, growth, .. } = found else { panic!("{found}") };
        assert_eq!((period, growth), expected, "{found}");
        check_far_on(&start, &found);
    }
}

#[test]
fn several_engines_do_far_on_what_is_proved() {
    const KINDS: &[&str] =
        &["gosper-gun", "space-rake", "pufferfish", BLINKER_SHIP, "lwss", "blinker"];
    let (mut with_several, mut unproved) = (0, 0);
    for start in scenes(30, KINDS, 2..4, 200).map(together) {
        match fate(start.clone(), 2500) {
            Fate::Unknown { .. } => unproved += 1,
            found => {
                check_far_on(&start, &found);
                with_several +=
                    u32::from(matches!(found, Fate::Grows { engines, .. } if engines.len() > 1));
            }
        }
    }
    assert!(with_several >= 5 && unproved >= 3, "{with_several} {unproved}");
}

#[test]
fn streams_that_cross_only_much_later_are_no_proof() {
    // A rake's gliders sweep a whole sector, so they reach a block in it at last.
    let mut hits = 0;
    for (x, y) in (0..20).map(|step| (15_000 + step, 2000)).chain([(-9000, 0), (0, 9000)]) {
        let start = scene(&[("space-rake", 0, 0), ("2o$2o!", x, y), ("2o$2o!", x, -y - 40)]);
        match fate(start.clone(), 1000) {
            Fate::Unknown { .. } => hits += 1,
            found => check_far_on(&start, &found),
        }
    }
    assert_eq!(hits, 20);
}

#[test]
fn what_grows_in_one_piece_does_so_far_on() {
    const KINDS: &[&str] = &[TUBSTRETCHER, "blinker-puffer", "2o$2o!", "blinker", "glider"];
    let (mut wicks, mut unproved) = (0, 0);
    for start in scenes(50, KINDS, 1..3, 60).map(together) {
        match fate(start.clone(), 500) {
            Fate::Unknown { .. } => unproved += 1,
            found => {
                check_far_on(&start, &found);
                wicks +=
                    u32::from(matches!(found, Fate::Grows { products, .. } if products.is_empty()));
            }
        }
    }
    assert!(wicks >= 3 && unproved >= 3, "{wicks} {unproved}");
    // A block far ahead stops it, and a block far behind does not.
    let with_block = |at| fate(scene(&[(TUBSTRETCHER, 0, 0), ("2o$2o!", at, at)]), 500).kind();
    assert_eq!([-5000, 5000].map(with_block), ["unknown", "grows"]);
}

#[test]
fn a_gun_lists_the_ships_that_are_in_no_stream() {
    let start = scene(&[("gosper-gun", 0, 0), ("lwss", -40, 0), ("2o$2o!", -40, 40)]);
    let (found, facts) = analysed(start, 999);
    assert_eq!(found.to_string(), "gun, period 30, one glider to the south-east");
    assert_eq!(facts.to_string(), "Escaping:   one lightweight spaceship to the west\n");
    assert_eq!(analysed(classic("gosper-gun"), 999).1.escaping, Some(Vec::new()));
}

#[test]
fn a_collection_is_proved_just_if_its_members_never_meet() {
    const KINDS: &[&str] = &[
        "gabriels-p138",
        "centinal",
        "worker-bee",
        "tumbler",
        "richs-p16",
        "weekender",
        "spider",
        "dragon",
        "copperhead",
        "lobster",
        "schick-engine",
        "crab",
    ];
    let far = |start: &Pattern| run(start, settings(life::Engine::HashLife), &[1 << 20]).pattern();
    let (mut long, mut meeting) = (0, 0);
    for parts in scenes(16, KINDS, 6..9, 500) {
        let start = together(parts.clone());
        let (found, facts) = analysed(start.clone(), 20_000);
        let keep_apart = far(&start).cells == together(parts.iter().map(far)).cells;
        assert_eq!(facts.lifespan == Some(0u8.into()), keep_apart, "{found}");
        meeting += u32::from(!keep_apart);
        let Fate::Settles { start: first, period, .. } = found else { continue };
        let after = |generations: u64| populations(&start, &(&first + generations), 300);
        assert_eq!(after(0), after(1000 * period), "{period}");
        for factor in [2, 3, 5, 7, 23].into_iter().filter(|factor| period % factor == 0) {
            assert_ne!(after(0), after(period / factor), "{period}");
        }
        // No such period can have been seen within the limit.
        long += u32::from(period > 20_000);
    }
    assert!(long >= 3 && meeting >= 3, "{long} {meeting}");
}

#[test]
fn a_common_period_past_the_last_generation_has_every_digit() {
    // In this rule a row of 2n blocks has the period 2(2^k - 1), for the least k at which 2^k is ±1 modulo 2n + 1.
    let rows = [(42, 7), (50, 8), (18, 9), (24, 10), (22, 11), (34, 12), (28, 14), (98, 15)];
    let (mut all, mut common) = (pattern("x = 0, y = 0, rule = 2x2\n!"), BigUint::from(1u8));
    for (place, (blocks, k)) in (0..).zip(rows) {
        let row = pattern(&format!("{0}o${0}o!", 2 * blocks)).cells;
        all.cells = all.cells.with(&row.moved(&Point::new(400 * place, 0).into())).unwrap();
        let period = 2 * ((1u32 << k) - 1);
        common =
            (1..=period).map(|times| &common * times).find(|it| (it % period).bits() == 0).unwrap();
    }
    let found = life::identify(all).unwrap();
    assert!(
        matches!(&found.fate, Fate::Oscillators { period, .. } if *period == common),
        "{}",
        found.fate
    );
    let json = serde_json::to_string(&found).unwrap();
    assert!(json.starts_with(&format!(r#"{{"kind":"oscillator","start":0,"period":{common},"#)));
}

#[test]
fn what_is_not_proved_is_described() {
    let far_collision = scene(&[("glider", 0, 0), ("2o$2o!", 40_000, 40_000)]);
    let eaten_late = scene(&[("gosper-gun", 0, 0), ("eater", 9034, 9020)]);
    for (start, limit, expected) in [
        (classic("seeds"), 400, Some(Apparent::Quadratic)),
        (classic("spacefiller"), 1000, Some(Apparent::Quadratic)),
        (eaten_late, 5000, Some(Apparent::Linear)),
        (far_collision, 5000, Some(Apparent::Bounded)),
        (classic("acorn"), 4000, Some(Apparent::Irregular)),
        (classic("acorn"), 20, None),
    ] {
        let (found, facts) = analysed(start, limit);
        assert_eq!((found, facts.apparent), (Fate::Unknown { generations: limit }, expected));
        assert_eq!(facts.to_string().contains("no proof"), expected.is_some());
    }
    assert_eq!(analysed(classic("gosper-gun"), 999).1.apparent, None);
}

#[test]
fn quadratic_growth_ends_the_search_early_and_is_seen_in_its_last_generation() {
    let (start, settings) = (classic("spacefiller"), Settings::default());
    let mut analysis = Analysis::with_max_work(start, settings, Analysis::DEFAULT_WORK).unwrap();
    let found =
        std::iter::repeat_with(|| analysis.resume(1 << 24).unwrap()).flatten().next().unwrap();
    assert!(analysis.work() < Analysis::DEFAULT_WORK / 10, "{}", analysis.work());
    assert_eq!(found.facts.apparent, Some(Apparent::Quadratic));
    let Fate::Unknown { generations } = found.fate else { panic!("{}", found.fate) };
    assert!(found.facts.seen.unwrap().ends_with(&format!(" {}", text::grouped(generations))));
}

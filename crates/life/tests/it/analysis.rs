//! Fates, against the published ones and against a search that keeps every generation.

use life::{Analysis, BigUint, Classic, Facts, Fate, Pattern, Point, Settings, Turn, Universe};
use proptest::prelude::*;

use crate::model::{self, Rule};
use crate::{classic, pattern, points, seeded, soup};

pub fn analysed(pattern: Pattern, limit: u64) -> (Fate, Facts) {
    let mut analysis = Analysis::new(pattern, Settings::default(), limit).unwrap();
    let fate = std::iter::repeat_with(|| analysis.advance(100_000).unwrap()).flatten().next();
    (fate.unwrap(), analysis.facts().unwrap().clone())
}

pub fn fate(pattern: Pattern, limit: u64) -> Fate {
    analysed(pattern, limit).0
}

/// A pattern with these built-in ones or cells, each moved.
pub fn scene(parts: &[(&str, i64, i64)]) -> Pattern {
    let mut scene = Pattern::default();
    for &(name, x, y) in parts {
        let part = name.parse().map_or_else(|_| pattern(name), Classic::pattern).cells;
        scene.cells = scene.cells.with(&part.moved(&Point::new(x, y).into())).unwrap();
    }
    scene
}

/// The populations of so many generations from this one.
pub fn populations(start: &Pattern, first: &BigUint, count: u64) -> Vec<i128> {
    let mut settings = Settings::default();
    settings.engine = life::Engine::HashLife;
    let mut universe = Universe::new(start.clone(), settings).unwrap();
    universe.run(first - &start.generation).unwrap();
    let next = |_| {
        let population = universe.cells().population().try_into().unwrap();
        universe.run(1u8).unwrap();
        population
    };
    (0..count).map(next).collect()
}

/// Runs a pattern far on, to see that it does what was proved, and did not a generation sooner.
pub fn check_far_on(pattern: &Pattern, fate: &Fate) {
    let (start, period, growth) = match *fate {
        Fate::Settles { ref start, period, .. } | Fate::Recurs { ref start, period, .. } => {
            (start, period, 0)
        }
        Fate::Grows { ref start, period, growth, .. } => (start, period, growth),
        Fate::Dies { ref start } => return assert_eq!(populations(pattern, start, 1), [0]),
        _ => panic!("{fate}"),
    };
    // A multiple of the period of any ship that is there besides.
    let periods = 5040u64;
    let far = start + period * periods;
    let [near, far] = [start, &far].map(|first| populations(pattern, first, period));
    let least_gain =
        near.iter().zip(&far).map(|(near, far)| (far - near) / i128::from(periods)).min();
    assert!(least_gain == Some(growth.into()) && (growth > 0 || near == far), "{fate}");
    // The cells of what recurs may start to do so later than their number does.
    if *start > pattern.generation && !matches!(fate, Fate::Recurs { .. }) {
        let before = populations(pattern, &(start - 1u8), 8 * period + 1);
        assert_ne!(
            before[4 * period as usize] * 2,
            before[0] + before[8 * period as usize],
            "{fate}"
        );
    }
}

#[test]
fn the_classics_do_what_they_are_known_for() {
    for (name, limit, expected) in [
        ("glider", 4, "spaceship, period 4, c/4 diagonal"),
        ("glider", 3, "unknown: nothing was proved within 3 generations"),
        ("lwss", 99, "spaceship, period 4, c/2 orthogonal"),
        ("loafer", 99, "spaceship, period 7, c/7 orthogonal"),
        ("copperhead", 99, "spaceship, period 10, c/10 orthogonal"),
        ("pulsar", 99, "oscillator, period 3"),
        ("pentadecathlon", 99, "oscillator, period 15"),
        ("figure-eight", 99, "oscillator, period 8"),
        ("koks-galaxy", 99, "oscillator, period 8"),
        ("queen-bee", 99, "oscillator, period 30"),
        ("just-friends", 99, "spaceship, period 6, c/6 diagonal"),
        ("wireworld", 99, "oscillator, period 12"),
        ("r-pentomino", 2000, "settles at generation 1,103, with a population of period 1"),
        ("acorn", 7000, "settles at generation 5,206"),
        ("rabbits", 20_000, "settles at generation 17,331"),
        ("gosper-gun", 999, "gun, period 30, one glider to the south-east"),
        ("simkin-gun", 999, "gun, period 120, one glider"),
        (
            "five-by-five",
            9999,
            "puffer, period 288, c/12 diagonal to the north-west, leaving 8 blocks",
        ),
        ("replicator", 999, "unknown"),
    ] {
        let (found, facts) = analysed(classic(name), limit);
        assert!(found.summary(&facts).starts_with(expected), "{name}: {found}");
        if !expected.starts_with("unknown") {
            check_far_on(&classic(name), &found);
        }
    }
}

#[test]
fn the_bug_flies_and_the_ant_builds_its_highway() {
    assert!(fate(classic("bug"), 99).to_string().starts_with("spaceship"));
    // The highway gains twelve cells in each 104 steps.
    let counts = populations(&classic("langtons-ant"), &10_500u32.into(), 300);
    assert!(counts.iter().zip(&counts[104..]).all(|(earlier, later)| later - earlier == 12));
}

#[test]
fn a_far_collision_is_leapt_to_and_a_near_miss_is_none() {
    let aimed = |x: i64, y: i64| scene(&[("glider", 0, 0), ("2o$2o!", x, y)]);
    let far = 1_000_000_000_000;
    assert_eq!(fate(aimed(40_000, 40_000), 1000), Fate::Unknown { generations: 1000 });
    assert_eq!(fate(aimed(far, far), u64::MAX).to_string(), "dies at generation 3,999,999,999,990");
    for block in [aimed(-far, -far), aimed(far + 8, far), aimed(far + 7, far)] {
        assert_eq!(
            fate(block, u64::MAX).to_string(),
            "settles, with a population of period 1 from generation 0"
        );
    }
}

#[test]
fn a_gun_is_none_if_its_stream_will_be_stopped() {
    // The eater is on the stream's lane, and takes every glider once they get there.
    let eaten = scene(&[("gosper-gun", 0, 0), ("2o$obo$2bo$2b2o!", 1034, 1020)]);
    assert_eq!(fate(eaten.clone(), 2000).kind(), "unknown");
    assert!(fate(eaten, 9999).to_string().starts_with("oscillator, period 30, from generation 4,"));
}

#[test]
fn a_period_in_the_millions_is_found() {
    // A glider comes round a torus after four times the least common multiple of its sides.
    let torus = pattern("x = 3, y = 3, rule = B3/S23:T499,503\nbo$2bo$3o!");
    assert_eq!(fate(torus, u64::MAX).to_string(), "oscillator, period 1,003,988");
}

#[test]
fn oscillators_side_by_side_have_their_common_period() {
    // In this rule a rectangle of 2×2 blocks oscillates, with a period that depends on its length.
    let row = |blocks: u64| format!("x = 1, y = 1, rule = 2x2\n{0}o${0}o!", 2 * blocks);
    let (mut all, mut common) = (pattern(&row(1)), 1u64);
    all.cells = life::Cells::default();
    for (place, blocks) in (0..).zip([2, 4, 6, 10, 12, 14, 16, 20, 22]) {
        let one = pattern(&row(blocks));
        let Fate::Recurs { period, .. } = fate(one.clone(), 99_999) else { panic!("{blocks}") };
        common = (1..=period)
            .map(|times| times * common)
            .find(|multiple| multiple % period == 0)
            .unwrap();
        all.cells = all.cells.with(&one.cells.moved(&Point::new(100 * place, 0).into())).unwrap();
    }
    assert!(common > 10_000_000, "{common}");
    assert_eq!(
        fate(all, u64::MAX),
        Fate::Recurs { start: 0u8.into(), period: common, dx: 0, dy: 0 }
    );
}

#[test]
fn a_fact_box_has_the_published_figures() {
    let (_, facts) = analysed(classic("pentadecathlon"), 99);
    let lines = [
        "Name:       pentadecathlon",
        "apgcode:    xp15_4r4z4r4",
        "Population: 12 to 40",
        "Box:        16x9",
        "Mod:        15",
        "Heat:       22.4",
        "Volatility: 1.00, and 1.00 at the full period",
        "Cells:      80 in the rotor, and 0 in the stator",
        "Rules:      B3-ckny/S23aeiy to B2n34-aeiw5-e6-ik7c/S0234cjkqyz5-aiqy6-c",
    ];
    assert_eq!(facts.to_string().lines().collect::<Vec<_>>(), lines);
    let ash = analysed(classic("r-pentomino"), 9999).1.objects.unwrap();
    let counts: Vec<_> = ash.iter().map(|kind| (kind.name.unwrap(), kind.count)).collect();
    assert_eq!(counts[..4], [("block", 8), ("glider", 6), ("blinker", 4), ("beehive", 4)]);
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
fn what_outgrows_the_memory_is_unknown_with_what_was_seen() {
    let mut settings = Settings::default();
    settings.max_memory = 500_000;
    let outcome = |start| {
        let mut analysis = Analysis::new(start, settings, u64::MAX).unwrap();
        (analysis.advance(u64::MAX).unwrap().unwrap(), analysis.facts().unwrap().clone())
    };
    assert_eq!(outcome(classic("r-pentomino")).0.kind(), "settles");
    for rule in ["B2/S", "/2/3"] {
        let start = pattern(&format!("x = 5, y = 3, rule = {rule}\n2o2bo$obo$3b2o!"));
        let (Fate::Unknown { generations }, facts) = outcome(start.clone()) else {
            panic!("{rule}")
        };
        let then = crate::engines::run(&start, Settings::default(), &[generations]);
        let cells = text::plural(then.population(), "cell");
        assert_eq!(
            facts.seen,
            Some(format!("{cells} in generation {}", text::grouped(generations)))
        );
        assert!(facts.is_out_of_memory && generations > 100, "{rule}: {generations}");
    }
}

#[test]
fn the_lifespan_is_that_of_the_cells_and_not_of_their_number() {
    let (blom, facts) = analysed(pattern("o10bo$b4o6bo$2b2o7bo$10bo$8bobo!"), 99_999);
    assert!(matches!(&blom, Fate::Settles { start, .. } if *start == 23_313u32.into()));
    assert!(blom.summary(&facts).starts_with("settles at generation 23,314,"));
    let lifespan = |start| analysed(start, 999).1.lifespan;
    assert_eq!(lifespan(pattern("#CXRLE Gen=1000\n2o!")), Some(1001u32.into()));
    assert_eq!(lifespan(pattern("3o$bo!")), Some(9u8.into()));
    assert_eq!(lifespan(classic("gosper-gun")), None);
}

/// The first generation from which each cell is either there again after `period`, or is part of a ship
/// of period 4 that has flown on. All has settled by the generation `end`.
fn plain_lifespan(start: &Pattern, end: usize, period: usize) -> usize {
    let mut past = vec![points(&start.cells)];
    for time in 0..end + 2 * period {
        past.push(model::step(&past[time], &Rule::life(), time as u64));
    }
    // A cell has the velocity that takes it, and all cells near it, to where they are a period later.
    let way = period as i64 / 4;
    let shifts = [(0, 0), (1, 1), (1, -1), (-1, 1), (-1, -1), (2, 0), (-2, 0), (0, 2), (0, -2)]
        .map(|(x, y)| Point::new(x, y) * way);
    let traced_back = |time: usize| -> model::Set {
        let periods = (end - time).div_ceil(period);
        let then = time + periods * period;
        let shift_of = |&cell: &Point| {
            let near = || {
                past[then]
                    .iter()
                    .filter(move |&&it| (it - cell).x.abs().max((it - cell).y.abs()) <= 2)
            };
            let fits =
                |shift: &Point| near().all(|&it| past[then + period].contains(&(it + *shift)));
            shifts.into_iter().find(fits).unwrap()
        };
        past[then].iter().map(|cell| *cell - shift_of(cell) * periods as i64).collect()
    };
    (0..end).rfind(|&time| past[time] != traced_back(time)).map_or(0, |time| time + 1)
}

#[test]
fn lifespans_are_those_of_a_plain_model() {
    let (mut settled, mut later_than_start) = (0, 0);
    for seed in 0..400 {
        let start = soup(6, 6, seed);
        let (Fate::Settles { start: steady, period: 1 | 2, .. }, facts) =
            analysed(start.clone(), 400)
        else {
            continue;
        };
        let lifespan = facts.lifespan.unwrap();
        assert_eq!(lifespan, plain_lifespan(&start, 400, 60).into(), "{seed}");
        (settled, later_than_start) =
            (settled + 1, later_than_start + u32::from(lifespan > steady));
    }
    assert!(settled >= 20 && later_than_start >= 2, "{settled} {later_than_start}");
}

#[test]
fn a_gun_gains_what_it_says_in_every_period_whatever_lies_beside_it() {
    for (beside, expected) in [
        ("2o$2o!", (30, 5)),
        ("pulsar", (30, 5)),
        ("glider", (30, 5)),
        ("figure-eight", (120, 20)),
        ("koks-galaxy", (120, 20)),
        ("loafer", (210, 35)),
    ] {
        let start = scene(&[("gosper-gun", 0, 0), (beside, -60, 60)]);
        let Fate::Grows { start: first, period, growth, .. } = fate(start.clone(), 9999) else {
            panic!("{beside}")
        };
        assert_eq!((period, growth), expected, "{beside}");
        let counts = populations(&start, &first, 5 * period);
        let mut gains =
            counts.iter().zip(&counts[period as usize..]).map(|(now, later)| later - now);
        assert!(gains.all(|gain| gain == growth.into()), "{beside}");
    }
}

proptest! {
    #![proptest_config(seeded(40))]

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
        let found = Some(fate(start, 120)).filter(|fate| !["settles", "unknown"].contains(&fate.kind()));
        prop_assert_eq!(found, expected);
    }

    #[test]
    fn soups_do_far_on_what_is_proved(seed: u64, first in 0..2u8, rule in prop::sample::select(vec!["B3/S23", "B38/S23", "B3/S2-i34q", "B2/S34H", "B36/S125", "B0123478/S34678", "B013568/S01", "Life|Pedestrian Life", "SparklessLife", "B2o/S2m34H"])) {
        let mut start = soup(12, 12, seed);
        (start.rule, start.generation) = (rule.parse().unwrap(), first.into());
        let found = fate(start.clone(), 3000);
        prop_assume!(found.kind() != "unknown");
        check_far_on(&start, &found);
    }

    #[test]
    fn so_do_guns_among_ships_and_still_lifes(others in prop::collection::vec((0..5usize, 0..4usize, -150..150i64, -150..150i64), 1..4)) {
        let mut start = classic("gosper-gun");
        for (kind, turns, x, y) in others {
            let other = scene(&[(["glider", "lwss", "gosper-gun", "2o$2o!", "loafer"][kind], 0, 0)]).cells;
            let other = (0..turns).fold(other, |cells, _| cells.turned(Turn::Rotate90));
            start.cells = start.cells.with(&other.moved(&Point::new(x, y).into())).unwrap();
        }
        let found = fate(start.clone(), 2000);
        prop_assume!(found.kind() != "unknown");
        check_far_on(&start, &found);
    }
}

#[test]
fn a_hexagonal_rule_has_sixths_of_a_turn() {
    let facts = |cells: &str| {
        let pattern = format!("x = 0, y = 0, rule = B2/S34H\n{cells}").parse().unwrap();
        let mut analysis = Analysis::new(pattern, Settings::default(), 99).unwrap();
        analysis.advance(u64::MAX).unwrap();
        analysis.facts().unwrap().clone()
    };
    assert_eq!(facts("obo$obo$2bo$bo!").modulus, Some(4));
    assert_eq!(facts("o$bo!").apgcode.as_deref(), Some("xp2_3"));
    assert_eq!(facts("2o!").apgcode.as_deref(), Some("xp2_3"));
}

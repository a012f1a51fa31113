//! The arena against the model, and hauls against each other and against published ash.

use std::collections::BTreeMap;
use std::ops::Range;

use life::{Engine, Job, Pattern, Point, Populations, Rect, Rule, Settings, Simd, Universe};
use life_engine::{Arena, Trace};
use life_study::census::{Haul, Search, Symmetry, Tally};
use proptest::prelude::*;

use crate::engines::rules;
use crate::{classic, model, points, seeded, soup};

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn the_arena_runs_and_traces_as_the_model_does(rule in rules(), side in 1..40u64, top in 70..140i64, far in 20..60u8, seed: u64, halves in (0..60u64, 1..8u64)) {
        // One tile ends, and the next begins, at row 132.
        let mut start: model::Set = points(&soup(side, side, seed).cells).iter().map(|&cell| cell + Point::new(0, top)).collect();
        // Far blinkers add tiles, which are scanned in groups of 32. The model can afford them in a short run.
        let far = if halves.0 < 10 { i64::from(far) } else { 0 };
        start.extend((1..=far).flat_map(|i| [0, 1, 2].map(|x| Point::new(200 * i + x, -300))));
        for mut arena in Simd::available().into_iter().map(|simd| Arena::new(rule.parsed(), simd).unwrap()) {
            // What it ran before must leave nothing behind.
            arena.load(&[Point::new(3, 3), Point::new(4, 3), Point::new(5, 3)], true);
            arena.advance(2);
            arena.load(&start.iter().copied().collect::<Vec<_>>(), false);
            arena.advance(2 * halves.0);
            let mut now = model::run(&start, &rule, 2 * halves.0);
            prop_assert_eq!(arena.population(), now.len() as u64);
            prop_assert!(arena.cells().iter().eq(&now));

            let (mut traces, mut envelope) = (Vec::new(), now.clone());
            arena.trace(2 * halves.1, u64::MAX, &mut traces).unwrap();
            for time in 0..2 * halves.1 {
                now = model::step(&now, &rule, time);
                envelope.extend(&now);
            }
            let traced = || traces.iter().flat_map(|trace| (0..trace.length).map(|x| (trace.start + Point::new(x.into(), 0), trace.live >> x & 1)));
            prop_assert_eq!(traced().map(|(cell, _)| cell).collect::<model::Set>(), envelope);
            prop_assert_eq!(traced().filter(|&(_, live)| live == 1).map(|(cell, _)| cell).collect::<model::Set>(), now);
        }
    }
}

/// Ships of several speeds and periods fly through a sparse field, and past or into each other. The
/// tile engine, which knows nothing of ships, is the model.
#[test]
fn ships_that_are_taken_off_the_map_change_nothing() {
    let life = ["xq4_153", "xq4_6frc", "xq4_27dee6", "xs4_33"];
    let tlife = ["xq4_153", "xq5_27", "xq4_1ba4", "xs4_33"];
    let mut seed = 1u64;
    let mut random = |below: i64| {
        seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (seed >> 33) as i64 % below
    };
    for (rule, codes) in [("Life", life), ("tlife", tlife), ("HighLife", life)] {
        let (rule, mut moves): (Rule, _) = (rule.parse().unwrap(), 0);
        for simd in Simd::available() {
            let mut cells = Vec::new();
            for code in codes.repeat(20) {
                let (corner, turn) = (Point::new(random(1200), random(1200)), random(8));
                cells.extend(points(&life::pattern(code).unwrap().cells).iter().map(
                    |&Point { x, y }| {
                        let (x, y) = if turn & 4 == 0 { (x, y) } else { (y, x) };
                        corner + Point::new(x * (1 - (turn & 1) * 2), y * (1 - (turn & 2)))
                    },
                ));
            }
            let (mut arena, mut start) = (Arena::new(rule, simd).unwrap(), Pattern::default());
            arena.load(&cells, false);
            (start.cells, start.rule) = (cells.into_iter().collect(), rule);
            let mut settings = Settings::default();
            settings.engine = Engine::Tiles;
            let mut tiles = Universe::new(start, settings).unwrap();
            for _ in 0..40 {
                arena.advance(62);
                tiles.run(62u8).unwrap();
                assert_eq!(tiles.population(), arena.population().into(), "{rule} on {simd}");
            }
            assert!(arena.cells().iter().eq(&points(&tiles.cells())), "{rule} on {simd}");
            moves += arena.ship_moves();
        }
        assert!(moves > 60 * Simd::available().len() as u64, "{rule}: {moves}");
    }
}

/// The live cells of each cluster of an envelope, moved to the origin.
fn clusters(traces: &[Trace]) -> Vec<Vec<Point>> {
    let cells = |&Trace { start, length, live }| {
        (0..length).map(move |x| (start + Point::new(x.into(), 0), live >> x & 1 == 1))
    };
    let (mut rest, mut clusters): (BTreeMap<_, _>, _) =
        (traces.iter().flat_map(cells).collect(), Vec::new());
    while let Some(first) = rest.pop_first() {
        let (mut stack, mut live) = (vec![first], Vec::new());
        while let Some((cell, is_live)) = stack.pop() {
            live.extend(is_live.then_some(cell));
            let steps = Rect::new(Point::new(-2, -2), 5, 5).points();
            let near = steps.filter(|Point { x, y }| x * x + y * y <= 5).map(|step| cell + step);
            stack.extend(near.filter_map(|near| rest.remove_entry(&near)));
        }
        live.sort_unstable();
        if let Some(left) = live.iter().map(|cell| cell.x).min() {
            clusters.push(live.iter().map(|&cell| cell - Point::new(left, live[0].y)).collect());
        }
    }
    clusters
}

#[test]
fn the_small_clusters_that_the_arena_picks_out_are_whole() {
    for (seed, simd) in (0..10).zip(Simd::available().into_iter().cycle()) {
        // One tile ends, and the next begins, at row 132.
        let start = points(&soup(120, 120, seed).cells);
        let start: Vec<_> = start.iter().map(|&cell| cell + Point::new(0, 110)).collect();
        let (mut all, mut shapes, mut rest) = (Vec::new(), Vec::new(), Vec::new());
        let [mut plain, mut fast] = [(); 2].map(|()| Arena::new(Rule::LIFE, simd).unwrap());
        for arena in [&mut plain, &mut fast] {
            arena.load(&start, false);
            arena.advance(600);
        }
        plain.trace(2 + seed / 2 * 2, u64::MAX, &mut all).unwrap();
        fast.trace_clusters(2 + seed / 2 * 2, u64::MAX, &mut shapes, &mut rest).unwrap();
        let (mut expected, mut found) = (clusters(&all), clusters(&rest));
        assert!(shapes.len() > found.len() && !found.is_empty());
        let square = Rect::new(Point::ORIGIN, 8, 8);
        found.extend(shapes.iter().map(|shape| {
            square.points().filter(|Point { x, y }| shape >> (8 * y + x) & 1 == 1).collect()
        }));
        expected.sort();
        found.sort();
        assert_eq!(found, expected, "{simd}");
    }
}

fn counts(tally: &Tally) -> String {
    let mut rows: Vec<_> =
        tally.objects.iter().map(|(code, row)| format!("{code}:{}", row.count)).collect();
    rows.sort();
    rows.join(" ")
}

fn ash(cells: &life::Cells) -> String {
    let (mut search, mut tally) =
        (Search::new(Rule::LIFE, Simd::default()).unwrap(), Tally::default());
    search.add_pattern(cells.points().unwrap().collect(), &mut tally);
    assert_eq!(tally.unsettled.count, 0);
    counts(&tally)
}

#[test]
fn patterns_leave_their_published_ash() {
    assert_eq!(
        ash(&classic("r-pentomino").cells),
        "xp2_7:4 xq4_153:6 xs4_33:8 xs5_253:1 xs6_356:1 xs6_696:4 xs7_2596:1"
    );
    assert!(ash(&classic("acorn").cells).starts_with("xp2_7:41 xq4_153:13 xs4_33:34 "));
    assert!(
        ash(&classic("five-by-five").cells)
            .ends_with("yl144_1_16_afb5f3db909e60548f086e22ee3353ac:1")
    );
}

fn haul(root: &str, symmetry: &str, soups: Range<u64>) -> Haul {
    let (rule, symmetry): (_, Symmetry) = (Rule::LIFE, symmetry.parse().unwrap());
    let (mut search, mut tally) = (Search::new(rule, Simd::default()).unwrap(), Tally::default());
    let mut numbers = soups.clone();
    search.add_soups(root, |_| numbers.next(), symmetry, &mut tally);
    Haul { rule, symmetry, root: root.into(), planned: soups.end, done: vec![soups], tally }
}

#[test]
fn parts_add_up_to_the_whole_in_any_order() {
    let mut sum = haul("k_", "D2_x", 200..300);
    sum.merge(&haul("k_", "D2_x", 0..7)).unwrap();
    assert_eq!(sum.missing(0..400), [7..200, 300..400]);
    sum.merge(&haul("k_", "D2_x", 7..200)).unwrap();
    assert_eq!(sum, haul("k_", "D2_x", 0..300));
    for other in
        [haul("k_", "D2_x", 299..301), haul("k_", "C1", 300..301), haul("l_", "D2_x", 300..301)]
    {
        assert!(sum.merge(&other).is_err());
    }
}

#[test]
fn a_soup_that_outgrows_the_memory_is_unsettled_and_no_other_changes() {
    let tally = |rule: &str, soups: &[u64], max_memory| {
        let search = Search::new(rule.parse().unwrap(), Simd::default()).unwrap();
        let (mut search, mut tally) = (search.with_max_memory(max_memory), Tally::default());
        let mut numbers = soups.iter().copied();
        search.add_soups("a", |_| numbers.next(), Symmetry::default(), &mut tally);
        tally
    };
    assert_eq!(tally("Maze", &[0], u64::MAX).unsettled.soups, [0]);

    let all: Vec<u64> = (0..300).collect();
    assert_eq!(tally("Life", &all, 50 << 20), tally("Life", &all, u64::MAX));
    let short = tally("Life", &all, 400_000);
    let rest: Vec<u64> = all.into_iter().filter(|it| !short.unsettled.soups.contains(it)).collect();
    assert!((10..290).contains(&rest.len()), "{}", rest.len());
    assert_eq!(short.objects, tally("Life", &rest, u64::MAX).objects);
}

#[test]
fn a_lifespan_is_where_the_population_turns_periodic() {
    let longest = haul("k_life", "C1", 0..3).tally.longest;
    assert_eq!(longest.len(), 3);
    for (lifespan, number) in longest {
        let mut cells = Vec::new();
        life_study::census::soup(&format!("k_life{number}"), Symmetry::default(), &mut cells);
        let step = |(live, time): &(model::Set, u64)| {
            Some((model::step(live, &model::Rule::life(), *time), time + 1))
        };
        let run = std::iter::successors(Some((cells.into_iter().collect(), 0)), step);
        let populations: Vec<usize> =
            run.skip(lifespan as usize - 1).take(200).map(|(live, _)| live.len()).collect();
        assert!(
            populations[0] != populations[12] && populations[1..188] == populations[13..],
            "{number}"
        );
    }
}

#[test]
fn a_lifespan_is_found_in_a_soup_that_is_slow_to_seem_settled() {
    // These leave a ship of period 5 or an oscillator of period 160, and run for thousands of generations.
    let (rule, mut slow) = ("tlife".parse().unwrap(), 0);
    let mut search = Search::new(rule, Simd::default()).unwrap();
    for number in 0..40 {
        let (mut tally, mut numbers) = (Tally::default(), number..=number);
        search.add_soups("k_a", |_| numbers.next(), Symmetry::default(), &mut tally);
        if ["xq5_27", "xp160_3v"].iter().any(|&code| tally.objects.contains_key(code)) {
            let mut soup = Symmetry::default().pattern(&format!("k_a{number}"));
            (soup.rule, slow) = (rule, slow + 1);
            let samples =
                Populations::at(soup, 0..2000u32, Settings::default()).unwrap().finish().unwrap();
            let last = samples
                .iter()
                .zip(&samples[160..])
                .rposition(|(a, b)| a.population != b.population);
            assert_eq!(tally.longest, [(last.unwrap() as u64 + 1, number)]);
        }
    }
    assert!(slow > 5);
}

#[test]
fn what_version_1_stored_still_opens() {
    let text = include_str!("../frozen/census-v1.json");
    assert_eq!(Haul::read(text).unwrap(), haul("k_alpha", "C1", 0..3));
    for (from, to, cause) in [
        ("\"version\":1", "\"version\":2", "version is unknown"),
        ("\"soups\":3", "\"soups\":4", "not the number that are `done`"),
        ("k_alpha2", "other2", "not of this haul"),
        ("]]", "]", "no haul"),
    ] {
        assert!(
            Haul::read(&text.replacen(from, to, 1)).unwrap_err().message().contains(cause),
            "{to}"
        );
    }
}

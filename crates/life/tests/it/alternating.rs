//! Two rules that take turns, wherever the generation's parity matters. The engines meet these rules in
//! every test that draws from `engines::rules`.

use life::search::{Goal, Options, Region, Search};
use life::{Boards, Format, Job, Pattern, Point, ReadOptions, Settings, WorldChoice};
use proptest::prelude::*;

use crate::analysis::analysed;
use crate::engines::alternating_rules;
use crate::model::{self, Grid, Rule, Set};
use crate::{classic, pattern, points, seeded, soup};

const PAIR: &str = "B3/S1237|B2/S";

fn in_rule(mut pattern: Pattern, rule: &str) -> Pattern {
    pattern.rule = rule.parse().unwrap();
    pattern
}

#[test]
fn a_save_at_an_odd_generation_keeps_the_future_or_says_how_to() {
    let start = in_rule(soup(12, 12, 1), PAIR);
    let [even, odd, end] = [6u8, 7, 15].map(|it| life::run(start.clone(), it).unwrap());
    let is_end = |half: Pattern| life::diff(&life::run(half, 8u8).unwrap(), &end).unwrap().copy;
    for format in [Format::Rle, Format::Macrocell, Format::Plaintext, Format::Life106, Format::Csv]
    {
        let mut options = ReadOptions::default();
        options.world = Some(WorldChoice::Given(life::World::PLANE));
        let warning = format.phase_loss(&odd);
        assert_eq!(warning.is_none(), matches!(format, Format::Rle | Format::Macrocell));
        if let Some(warning) = warning {
            assert!(format.warnings(&odd).contains(&warning));
            options.rule = warning.message.rsplit(' ').next().unwrap().parse().ok();
        }
        let (read, _) = Pattern::read(&format.text(&odd, 1 << 20).unwrap(), &options).unwrap();
        assert!(is_end(read).is_some_and(|(turns, _)| turns.is_empty()), "{format:?}");
        assert_eq!(format.phase_loss(&even), None);
    }
    assert_eq!(life::link::read(&life::link::write(&odd).unwrap()).unwrap(), odd);
}

#[test]
fn phases_are_not_mixed() {
    let mut even = in_rule(pattern("2o$2o!"), "Life|HighLife");
    let [odd, later] = [1u8, 2].map(|it| life::run(even.clone(), it).unwrap());
    assert!(even.insert(&odd, (9, 0)).unwrap_err().message().contains("take turns"));
    even.insert(&later, (9, 0)).unwrap();
    assert!(life::rewind(even.clone(), 3u8).unwrap_err().to_string().contains("steps of two"));
    assert_eq!(life::rewind(odd, 3u8).unwrap().generation, 0u8.into());
}

#[test]
fn what_both_rules_treat_alike_has_its_own_period() {
    for (cells, rule, fate, apgcode) in [
        (pattern("2o$2o!"), "Life|HighLife", "still life", "xs4_33"),
        (classic("pulsar"), "Life|EightLife", "oscillator, period 3", "xp3_"),
        (classic("glider"), "Life|HighLife", "spaceship, period 4, c/4 diagonal", "xq4_"),
        // It gains its four corners and loses them again.
        (pattern("o!"), "B1c/S0|B/S4", "oscillator, period 2", "xp2_1"),
        // The first rule leaves it alone, and yet it is no still life.
        (pattern("3o!"), "B/S12|Life", "oscillator, period 4", "xp4_7"),
    ] {
        for generations in 0..2u8 {
            let now = life::run(in_rule(cells.clone(), rule), generations).unwrap();
            let (found, facts) = analysed(now.clone(), 100);
            assert_eq!(found.to_string().trim_end_matches(", from generation 1"), fate, "{rule}");
            assert!(facts.apgcode.as_ref().unwrap().starts_with(apgcode), "{facts:?}");
            assert!(facts.rules.is_none());
            let objects = life::objects(&now).unwrap();
            let codes: Vec<_> = objects.into_iter().map(|it| it.apgcode).collect();
            assert_eq!(codes, [facts.apgcode]);
        }
    }
}

#[test]
fn what_both_rules_treat_alike_is_one_object_in_either_parity() {
    const RULE: &str = "Life|EightLife";
    let glider = in_rule(classic("glider"), RULE);
    let mut both = glider.clone();
    both.insert(&in_rule(life::run(classic("glider"), 1u8).unwrap().cells.into(), RULE), (20, 0))
        .unwrap();
    for generations in 0..2u8 {
        let now = life::run(both.clone(), generations).unwrap();
        let codes = life::objects(&now).unwrap().into_iter().map(|it| it.apgcode.unwrap());
        assert_eq!(codes.collect::<Vec<_>>(), ["xq4_153"; 2]);
        let matches = life::find(&glider, &now).unwrap();
        assert_eq!(matches.count(), 2u8.into());
        assert_eq!(matches.replace(&glider).unwrap().cells, now.cells);
    }
    // Each of Life's 71 can begin under either rule.
    assert_eq!(life::collide(&[glider.clone(), glider]).unwrap().len(), 2 * 71);

    let count = |rule: &str| {
        let mut options = Options::default();
        options.goal = Goal::All;
        let search = Search::oscillator(&Region::Box(4, 4), 2, rule.parse().unwrap(), &options);
        search.unwrap().finish().unwrap().patterns.len()
    };
    assert_eq!(count(RULE), count("Life"));
}

#[test]
fn a_replacement_meets_the_rule_that_it_needs() {
    // Both rules keep a block. Only the first turns a blinker.
    let [block, blinker] = ["2o$2o!", "3o!"].map(|it| in_rule(pattern(it), "Life|B/S123"));
    for generations in 0..2u8 {
        let [now, expected] =
            [&block, &blinker].map(|it| life::run(it.clone(), generations).unwrap());
        assert_eq!(life::find(&block, &now).unwrap().replace(&blinker).unwrap(), expected);
    }
}

#[test]
fn a_grid_comes_after_both_rules() {
    let read = |text| life::World::parse_with_rule(text, &life::RuleFiles::default());
    assert_eq!(read("Life|Seeds:T9,9").unwrap().1, life::World::torus(9, 9).ok());
    for text in ["Life:T9,9|Seeds:T9,9", "Life:T9,9|Seeds"] {
        assert!(read(text).unwrap_err().message().contains("after both rules"), "{text}");
    }
}

/// The least period of a pattern that stays in a frame, by comparing whole histories.
fn period_in(frame: life::Rect, start: &Set, rule: &Rule) -> Option<usize> {
    let mut history = vec![start.clone()];
    for time in 0..12 {
        let next = model::step(&history[time], rule, time as u64);
        next.iter().all(|&cell| frame.contains(cell)).then_some(())?;
        history.push(next);
    }
    (1..=4).find(|&period| history[period..].iter().zip(&history).all(|(later, now)| later == now))
}

#[test]
fn a_search_finds_just_the_period_that_was_asked_for() {
    let frame = life::Rect::new(Point::ORIGIN, 3, 3);
    let mut periods_found = [false; 4];
    for [(b, s), (later_b, later_s)] in [
        [(&[3][..], &[2, 3][..]), (&[3, 6][..], &[2, 3, 4][..])],
        [(&[], &[0, 1, 2, 3]), (&[3], &[2, 3])],
        [(&[4, 5], &[0, 1, 2]), (&[4, 5, 7], &[0, 1, 2, 8])],
        [(&[4, 7], &[0, 1, 3, 4, 5]), (&[4, 6, 7], &[0, 1, 3, 4, 5])],
    ] {
        let rule =
            Rule::alternating(Rule::totalistic(b, s, ""), Rule::totalistic(later_b, later_s, ""));
        let subset = |bits: u32| {
            frame.points().zip(0..).filter(|it| bits >> it.1 & 1 == 1).map(|it| it.0).collect()
        };
        let all: Vec<(Set, _)> = (1..512)
            .map(subset)
            .map(|it: Set| (it.clone(), period_in(frame, &it, &rule)))
            .collect();
        for period in 1..=4 {
            let expected = || all.iter().filter(|it| it.1 == Some(period)).map(|it| &it.0);
            let search = |goal| {
                let mut options = Options::default();
                options.goal = goal;
                let search =
                    Search::oscillator(&Region::Box(3, 3), period as u64, rule.parsed(), &options);
                search.unwrap().finish().unwrap().patterns
            };
            let population = |goal| search(goal).first().map(|it| points(&it.cells).len());
            assert_eq!(
                population(Goal::Smallest),
                expected().map(Set::len).min(),
                "{} {period}",
                rule.name
            );
            assert_eq!(
                population(Goal::Largest),
                expected().map(Set::len).max(),
                "{} {period}",
                rule.name
            );
            assert!(
                search(Goal::All)
                    .iter()
                    .all(|found| expected().any(|it| *it == points(&found.cells)))
            );
            periods_found[period - 1] |= expected().count() > 0;
        }
    }
    assert_eq!([periods_found[0], periods_found[1], periods_found[3]], [true; 3]);
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn a_batch_of_boards_takes_turns(rule in alternating_rules(), width in 3..70u64, seed: u64, generations in 0..6u64) {
        let mut start = Pattern::soup(width, 9, 0.4, seed).unwrap();
        let board = start.to_grid().unwrap();
        let cells: Vec<_> = start.world.rect().unwrap().points().collect();
        let across = |place| Grid::Torus(0, 0).across(width as i64, 9, place);
        start.cells = model::run_in(&cells, across, &points(&start.cells), &rule, generations).into_iter().collect();
        let mut out = vec![9; cells.len()];
        let boards = Boards::new(board.cells(), width as usize, 9, rule.parsed(), &WorldChoice::Torus).unwrap();
        let result = boards.step(generations, &mut out, Settings::default()).finish();
        if generations % 2 == 1 && rule.parsed().alternates() {
            prop_assert!(result.unwrap_err().to_string().contains("even number"));
        } else {
            prop_assert_eq!(out, start.to_grid().unwrap().cells().to_vec());
        }
    }
}

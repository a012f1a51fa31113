//! What only a long run meets: threads, the race between engines, cycles, and counts along the way.

use life::{BigUint, Change, Engine, Pattern, Point, Settings, Simd, Universe, Work};
use life_engine::Counter;
use proptest::prelude::*;

use crate::engines::{rules, run, settings};
use crate::{classic, pattern, seeded, soup};

fn on_threads(engine: Engine, threads: usize) -> Settings {
    let mut settings = settings(engine);
    settings.threads = threads;
    settings
}

/// Runs to a generation, and fails if that takes over `budget`.
fn within(start: &Pattern, engine: Engine, generation: &BigUint, budget: Work) -> Universe {
    let mut universe = Universe::new(start.clone(), settings(engine)).unwrap();
    assert!(universe.advance_to(generation, budget).unwrap(), "{engine} in {}", start.world);
    universe
}

proptest! {
    #![proptest_config(seeded(12))]

    /// These are large enough to be cut into bands, and the legs end between exchanges.
    #[test]
    fn bands_give_what_one_thread_does(seed: u64, rule in rules(), legs in prop::collection::vec(60..160u64, 3), y in -99..99i64) {
        let mut start = soup(500, 1100, seed);
        (start.rule, start.cells) = (rule.parsed(), start.cells.moved(&Point::new(7, y).into()));
        let expected = run(&start, settings(Engine::Tiles), &legs).cells();
        for threads in [2, 3, 5] {
            prop_assert_eq!(&run(&start, on_threads(Engine::Tiles, threads), &legs).cells(), &expected, "{}", threads);
        }
    }

    /// These are large enough for every thread to work, and the lesser memory has its garbage collected.
    #[test]
    fn hashlife_on_threads_gives_what_tiles_do(seed: u64, rule in rules(), legs in prop::collection::vec(90..170u64, 2), threads in 2..6usize, megabytes in prop_oneof![Just(14u64), Just(500)]) {
        let mut start = soup(900, 800, seed);
        start.rule = rule.parsed();
        let mut shared = on_threads(Engine::HashLife, threads);
        shared.max_memory = megabytes << 20;
        prop_assert_eq!(run(&start, shared, &legs).cells(), run(&start, settings(Engine::Tiles), &legs).cells());
    }

    /// A run that is stopped on its way to one target holds the cells of some generation, and goes on to another.
    #[test]
    fn hashlife_can_change_its_target_within_a_leap(seed: u64, rule in rules(), budget in 1..3_000_000u64, more in 0..300u64) {
        let mut start = soup(40, 40, seed);
        start.rule = rule.parsed();
        let mut universe = Universe::new(start.clone(), settings(Engine::HashLife)).unwrap();
        universe.advance_to(&256u32.into(), budget).unwrap();
        let stopped = u64::try_from(universe.generation()).unwrap();
        prop_assert_eq!(universe.cells(), run(&start, settings(Engine::Tiles), &[stopped]).cells());
        universe.run(more).unwrap();
        prop_assert_eq!(universe.cells(), run(&start, settings(Engine::Tiles), &[stopped + more]).cells());
    }

    #[test]
    fn the_race_gives_what_hashlife_does(seed: u64, legs in prop::collection::vec(1..40_000u64, 3), threads in 1..4usize, megabytes in 1..5u64) {
        let mut start = soup(60, 60, seed);
        start.add(&classic("puffer-train").cells.moved(&Point::new(-200, 0).into())).unwrap();
        let mut auto = on_threads(Engine::Auto, threads);
        auto.max_memory = megabytes << 22;
        prop_assert_eq!(run(&start, auto, &legs).cells(), run(&start, settings(Engine::HashLife), &legs).cells());
    }
}

#[test]
fn bands_are_cut_anew_as_a_soup_settles_and_do_less_work_each() {
    let start = soup(1200, 1200, 1);
    let [one, three] =
        [1, 3].map(|threads| run(&start, on_threads(Engine::Tiles, threads), &[9001]));
    assert_eq!(one.cells(), three.cells());
    assert!(three.work() < one.work() * 3 / 4);
}

#[test]
fn a_ship_goes_any_distance_for_the_cost_of_a_few_periods() {
    let periods = BigUint::from(10u8).pow(17) + 3u8;
    for (world, width, height) in
        [("T101,99", 101, 99), ("T1000000,999983", 1_000_000, 999_983), ("T0,9", 0, 9)]
    {
        let start =
            pattern(&format!("#CXRLE Pos=0,0\nx = 3, y = 3, rule = B3/S23:{world}\nbo$2bo$3o!"));
        let wrapped = |at: i64, side: i64| match side {
            0 => at + 100_000_000_000_000_003,
            _ => (at + 100_000_000_000_000_003 + side / 2) % side - side / 2,
        };
        let moved = start
            .cells
            .points()
            .unwrap()
            .map(|cell| Point::new(wrapped(cell.x, width), wrapped(cell.y, height)));
        assert_eq!(
            within(&start, Engine::Auto, &(&periods * 4u8), 5_000_000).cells(),
            moved.collect()
        );
    }
    let periods = BigUint::from(10u8).pow(5000);
    let far = within(&classic("copperhead"), Engine::Auto, &(&periods * 10u8), 5_000_000);
    assert_eq!(far.cells().bounds().unwrap().corner.y, -life::BigInt::from(periods));
}

/// Any move, made as often as a torus has cells, brings all of them back.
#[test]
fn a_ship_is_moved_across_shifted_edges() {
    for world in ["T1003+7,999", "T1003,999-5"] {
        for ship in ["bo$2bo$3o!", "3o$o$bo!", "bo2bo$o$o3bo$4o!"] {
            let start = pattern(&format!("x = 5, y = 4, rule = B3/S23:{world}\n{ship}"));
            for rest in [0, 1990, 2003, 9999] {
                let far = (BigUint::from(4u32 * 1003 * 999) << 40u8) + rest;
                let stepped = run(&start, settings(Engine::Tiles), &[rest]).cells();
                assert_eq!(within(&start, Engine::Auto, &far, 5_000_000).cells(), stepped);
            }
        }
    }
}

/// The glider recurs only in place here, after 4 × 101 × 198 generations, which 64 does not divide.
#[test]
fn a_long_period_is_found_in_a_few_periods_whatever_the_stride() {
    let start = pattern("x = 3, y = 3, rule = B3/S23:K101*,99\nbo$2bo$3o!");
    let one_period = run(&start, settings(Engine::Dense), &[79_992]);
    let far =
        within(&start, Engine::Dense, &(BigUint::from(79_992u32) << 50u8), 6 * one_period.work());
    assert_eq!((far.cells(), one_period.cells()), (start.cells.clone(), start.cells));
}

/// A step of one triangle turns it over, so only moves by an even number may be leapt.
#[test]
fn a_ship_on_triangles_leaps() {
    for world in ["", ":T0,8", ":T0,7", ":T40,8", ":T41,8"] {
        let start = pattern(&format!("x = 2, y = 1, rule = R2,C0,S1,B1,N@002000L{world}\n2o!"));
        for far in [300_000u32, 300_001] {
            let stepped =
                run(&start, settings(Engine::Tiles), &[100_000, 100_000, (far - 200_000).into()]);
            assert_eq!(
                within(&start, Engine::Auto, &far.into(), 20_000_000).cells(),
                stepped.cells()
            );
        }
        within(&start, Engine::Auto, &1_000_000_000_000u64.into(), 20_000_000);
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    /// A run to a near target never samples, so it is the model for a run to a far one. A case that finds no
    /// cycle in time is rejected, and another is drawn.
    #[test]
    fn a_jump_lands_where_stepping_does(seed: u64, rule in rules(), world in "(T|P)(9|12|33),(8|15)|K14\\*,9|T0,7", rest in 0..999u64) {
        let mut start = soup(7, 6, seed);
        start.rule = rule.parsed();
        start.move_to(world.parse().unwrap()).unwrap();
        let (far, mut jumped) = (600_000 + rest, Universe::new(start.clone(), Settings::default()).unwrap());
        prop_assume!(jumped.advance_to(&far.into(), 10_000_000).unwrap());
        prop_assume!(jumped.cells().population() < 500u32.into());
        let legs = [vec![100_000; 6], vec![rest]].concat();
        prop_assert_eq!(jumped.cells(), run(&start, settings(Engine::Tiles), &legs).cells());
    }

    #[test]
    fn a_counter_gives_the_changes_of_single_steps(seed: u64, rule in rules(), world in "plane|T70,50|P100,45|K60\\*,49", legs in prop::collection::vec(1..90u64, 2)) {
        let mut start = soup(58, 40, seed);
        start.rule = rule.parsed();
        start.move_to(world.parse().unwrap()).unwrap();
        check_counts(&start, &legs);
    }
}

fn check_counts(start: &Pattern, legs: &[u64]) {
    let (mut universe, mut expected) =
        (Universe::new(start.clone(), Settings::default()).unwrap(), Vec::new());
    for _ in 0..legs.iter().sum() {
        let before = universe.cells();
        universe.run(1u8).unwrap();
        let change = Change::between(&before, &universe.cells(), BigUint::ZERO).unwrap();
        expected.push([change.population, change.born.population(), change.died.population()]);
    }
    for simd in Simd::available() {
        let (mut settings, mut list) = (Settings::default(), Vec::new());
        settings.simd = simd;
        let mut counter = Counter::new(start, settings).unwrap().unwrap();
        for leg in legs {
            counter.advance_to(&(counter.generation() + leg), Work::MAX, &mut list).unwrap();
        }
        let counts: Vec<_> =
            list.iter().map(|it| [it.population, it.born, it.died].map(BigUint::from)).collect();
        assert_eq!((counts, counter.pattern().cells), (expected.clone(), universe.cells()));
    }
}

/// Some of the ash sleeps across the edges of tiles, and is woken by gliders.
#[test]
fn a_counter_counts_the_tiles_that_sleep() {
    check_counts(&soup(200, 200, 3), &[2003, 1500]);
}

/// Two streams of `count` gliders that fly towards each other, so many diagonals apart. The gaps in each are uneven.
fn two_streams(count: i64, apart: i64, seed: u64, turn: life::Turn) -> Pattern {
    let glider = classic("glider").cells;
    let (mut both, mut state) = (Pattern::default(), seed);
    for (cells, direction) in [(glider.clone(), -1), (glider.turned(life::Turn::Rotate180), 1)] {
        let (mut points, mut along) = (Vec::new(), 10);
        for _ in 0..count {
            state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
            along += 8 + (state >> 58) as i64;
            let place =
                Point::new(along * direction + apart * i64::from(direction > 0), along * direction);
            points.extend(cells.points().unwrap().map(|cell| cell + place));
        }
        both.add(&points.into_iter().collect()).unwrap();
    }
    both.turn(turn).unwrap();
    both
}

proptest! {
    #![proptest_config(seeded(32))]

    /// Near lanes collide or graze, and so do those that are near only modulo 64, for all that StreamLife can tell.
    #[test]
    fn streamlife_lets_streams_pass_only_if_they_do(seed: u64, apart in prop_oneof![-14..14i64, 54..74i64], is_mirrored: bool, legs in prop::collection::vec(1..2500u64, 2)) {
        let start = two_streams(12, apart, seed, if is_mirrored { life::Turn::FlipX } else { life::Turn::Rotate180 });
        let legs = [vec![64], legs, vec![2048]].concat();
        let (streams, tiles) = (run(&start, settings(Engine::StreamLife), &legs), run(&start, settings(Engine::Tiles), &legs));
        prop_assert_eq!((streams.population(), streams.cells()), (tiles.population(), tiles.cells()));
    }

    #[test]
    fn streamlife_runs_any_steady_rule_in_little_memory(seed: u64, rule in rules(), legs in crate::engines::legs()) {
        let mut start = soup(40, 30, seed);
        start.rule = rule.parsed();
        prop_assume!(!start.rule.alternates());
        let expected = crate::model::run(&crate::points(&start.cells), &rule, legs.iter().sum());
        for simd in Simd::available() {
            let mut short = settings(Engine::StreamLife);
            (short.simd, short.max_memory) = (simd, 400_000);
            prop_assert_eq!(&crate::points(&run(&start, short, &legs).cells()), &expected);
        }
    }
}

#[test]
fn auto_takes_long_streams_that_pass_on_streamlife() {
    let (start, far) = (two_streams(3000, 20, 1, life::Turn::FlipY), 1 << 20);
    let expected = run(&start, settings(Engine::StreamLife), &[far]).cells();
    assert_eq!(expected.population(), 30_000u32.into());
    for threads in [1, 2] {
        let universe = run(&start, on_threads(Engine::Auto, threads), &[far]);
        assert_eq!((universe.engine(), universe.cells()), (Engine::StreamLife, expected.clone()));
    }
}

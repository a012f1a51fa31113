//! Every engine, on every SIMD level, gives what the model does.

use life::{BigUint, Engine, Error, Pattern, Point, Settings, Simd, Universe};
use proptest::prelude::*;

use crate::model::{self, Rule};
use crate::{classic, pattern, points, seeded, soup};

pub fn settings(engine: Engine) -> Settings {
    let mut settings = Settings::default();
    settings.engine = engine;
    settings
}

/// Each of these engines on each SIMD level.
pub fn setups(engines: [Engine; 2]) -> impl Iterator<Item = Settings> {
    engines.into_iter().flat_map(|engine| {
        Simd::available().into_iter().map(move |simd| {
            let mut settings = settings(engine);
            settings.simd = simd;
            settings
        })
    })
}

/// Runs one leg after another, each in small slices of work.
pub fn run(pattern: &Pattern, settings: Settings, legs: &[u64]) -> Universe {
    let mut universe = Universe::new(pattern.clone(), settings).unwrap();
    for &leg in legs {
        let target = universe.generation() + leg;
        while !universe.advance_to(&target, 20_000).unwrap() {}
        assert_eq!(*universe.generation(), target);
    }
    universe
}

/// Life, and rules of every other form, with B0 and without.
pub fn rules() -> impl Strategy<Value = Rule> {
    let counts = |most| prop::collection::vec(0..=8usize, 0..=most);
    let suffixes = prop::sample::select(vec!["", "", "H", "V"]);
    prop_oneof![
        2 => Just(Rule::life()),
        4 => (counts(4), counts(5), suffixes).prop_map(|(birth, survival, suffix)| Rule::totalistic(&birth, &survival, suffix)),
        4 => prop::collection::vec(any::<bool>(), 512).prop_map(Rule::map),
        1 => (0..128usize).prop_map(|half| Rule::wolfram(2 * half)),
        2 => [0..1u16 << 13, 0..1 << 13].prop_map(Rule::hexagonal),
        3 => alternating_rules(),
    ]
}

/// Two rules that take turns, in every mix of circuits and tables.
pub fn alternating_rules() -> impl Strategy<Value = Rule> {
    let square = || {
        let counts = |least| prop::collection::vec(least..=8usize, 0..5);
        let suffixes = prop::sample::select(vec!["", "", "V"]);
        prop_oneof![
            1 => Just(Rule::life()),
            3 => (counts(1), counts(0), suffixes).prop_map(|(birth, survival, suffix)| Rule::totalistic(&birth, &survival, suffix)),
            1 => prop::collection::vec(any::<bool>(), 511).prop_map(|rest| Rule::map([vec![false], rest].concat())),
        ]
    };
    let hexagonal = || {
        (0..1u16 << 12, 0..1u16 << 13)
            .prop_map(|(birth, survival)| Rule::hexagonal([2 * birth, survival]))
    };
    prop_oneof![3 => (square(), square()), 1 => (hexagonal(), hexagonal())]
        .prop_map(|(even, odd)| Rule::alternating(even, odd))
}

pub fn legs() -> impl Strategy<Value = Vec<u64>> {
    prop::collection::vec(0..75u64, 1..4)
}

proptest! {
    #![proptest_config(seeded(32))]

    #[test]
    fn the_plane(width in 1..110u64, height in 1..70u64, seed: u64, rule in rules(), legs in legs(), x in -99..99i64) {
        let mut start = soup(width, height, seed);
        (start.rule, start.cells) = (rule.parsed(), start.cells.moved(&Point::new(x, -x / 2).into()));
        let expected = model::run(&points(&start.cells), &rule, legs.iter().sum());
        for settings in setups([Engine::Tiles, Engine::HashLife]) {
            prop_assert_eq!(&points(&run(&start, settings, &legs).cells()), &expected, "{:?}", settings);
        }
    }
}

proptest! {
    #![proptest_config(seeded(6))]

    /// Long enough for tiles to sleep, be woken by gliders and be freed.
    #[test]
    fn a_soup_settles_alike_through_a_switch(seed: u64, first in 300..700u64, second in 300..700u64) {
        let start = soup(48, 40, seed);
        let expected = model::run(&points(&start.cells), &Rule::life(), first + second);
        for [before, after] in [[Engine::Tiles, Engine::HashLife], [Engine::HashLife, Engine::Tiles], [Engine::Auto; 2]] {
            let half = run(&start, settings(before), &[first]).pattern();
            prop_assert_eq!(&points(&run(&half, settings(after), &[second]).cells()), &expected);
        }
    }

    #[test]
    fn hashlife_collects_garbage_and_stays_exact(seed: u64) {
        let start = soup(40, 40, seed);
        let mut short = settings(Engine::HashLife);
        short.max_memory = 80_000;
        let expected = model::run(&points(&start.cells), &Rule::life(), 1000);
        prop_assert_eq!(points(&run(&start, short, &[1000]).cells()), expected);
    }
}

#[test]
fn auto_takes_chaos_on_tiles_and_order_on_hashlife() {
    let chaos = run(&soup(512, 512, 1), Settings::default(), &[3000]);
    assert_eq!(chaos.engine(), Engine::Tiles);
    let order = run(&classic("acorn"), Settings::default(), &[1 << 40]);
    assert_eq!((order.engine(), order.cells().population()), (Engine::HashLife, 633u32.into()));
    // The trials of HashLife along the way changed nothing.
    let tried = run(&classic("gosper-gun"), Settings::default(), &[200_001]);
    assert_eq!(tried.engine(), Engine::HashLife);
    let direct = run(&classic("gosper-gun"), settings(Engine::HashLife), &[200_001]);
    assert_eq!(tried.cells(), direct.cells());
}

#[test]
fn auto_soon_tries_hashlife_on_a_pattern_that_keeps_its_size() {
    let glider = classic("glider").cells;
    let mut fleet = Pattern::default();
    for x in 0..100 {
        fleet.cells = fleet.cells.with(&glider.moved(&Point::new(64 * x, 0).into())).unwrap();
    }
    assert_eq!(run(&fleet, Settings::default(), &[10_000]).engine(), Engine::HashLife);
}

#[test]
fn auto_changes_between_tiles_and_dense() {
    let mut spark = pattern("x = 2, y = 2, rule = B2/S:T600,600\n2o$2o!");
    assert_eq!(run(&spark, Settings::default(), &[1]).engine(), Engine::Tiles);
    let blaze = run(&spark, Settings::default(), &[900]);
    assert_eq!(blaze.engine(), Engine::Dense);
    assert_eq!(blaze.cells(), run(&spark, settings(Engine::Tiles), &[900]).cells());

    spark = Pattern::soup(2048, 2048, 0.5, 1).unwrap();
    assert_eq!(run(&spark, Settings::default(), &[1]).engine(), Engine::Dense);
    let ash = run(&spark, Settings::default(), &[12_000]);
    assert_eq!(ash.engine(), Engine::Tiles);
    assert_eq!(ash.cells(), run(&spark, settings(Engine::Dense), &[12_000]).cells());
}

#[test]
fn auto_keeps_a_thin_soup_dense() {
    let thin = Pattern::soup(8, 5000, 0.5, 1).unwrap();
    assert_eq!(run(&thin, Settings::default(), &[700]).engine(), Engine::Dense);
}

#[test]
fn the_seams_of_a_ragged_shape_count_as_memory() {
    let diagonal: life::Cells = (0..400).map(|x| Point::new(x, x)).collect();
    let mut start = Pattern::default();
    start.world = life::World::wrapped(life::Shape::of(&diagonal).unwrap()).unwrap();
    for (max_memory, fits) in [(1 << 20, false), (1 << 24, true)] {
        let mut dense = settings(Engine::Dense);
        dense.max_memory = max_memory;
        assert_eq!(Universe::new(start.clone(), dense).unwrap().run(1u8).is_ok(), fits);
    }
}

/// Holds the dense engine to the tiles, on each SIMD level and thread count.
fn check_dense(width: u64, height: u64, world: &str, generations: u64, threads: &[usize]) {
    let mut start = Pattern::soup(width, height, 0.4, 1).unwrap();
    start.world = world.parse().unwrap();
    let expected = run(&start, settings(Engine::Tiles), &[generations]).cells();
    for simd in Simd::available() {
        for &threads in threads {
            let mut dense = settings(Engine::Dense);
            (dense.simd, dense.threads) = (simd, threads);
            assert_eq!(run(&start, dense, &[generations]).cells(), expected, "{world} {dense:?}");
        }
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    /// Sides near a multiple of 64 leave the last strip and band with next to nothing, or full.
    #[test]
    fn a_world_of_one_block(
        width in (1..20u64, 0..5u64).prop_map(|(words, over)| 64 * words + over - 2),
        height in (1..9u64, 0..5u64).prop_map(|(words, over)| 64 * words + over - 2),
        kind in "[TP]",
        generations in 0..600u64,
    ) {
        check_dense(width, height, &format!("{kind}{width},{height}"), generations, &[1]);
    }
}

/// On one thread these are too large for the cache. On three they are cut into blocks.
#[test]
fn a_large_world_is_the_same_in_waves_and_in_blocks() {
    check_dense(4301, 4801, "T4301,4801", 69, &[1, 3]);
    check_dense(4301, 2501, "P4301,2501", 150, &[1, 3]);
    check_dense(4301, 4501, "K4301*,4501", 69, &[1]);
}

/// Waves, chunks and threads each have their own way to count generations.
#[test]
fn a_large_world_takes_two_tables_by_turns() {
    let mut start = Pattern::soup(4301, 4801, 0.4, 1).unwrap();
    start.rule = "B02/S13H".parse().unwrap();
    let expected = run(&start, settings(Engine::Tiles), &[1, 22]).cells();
    for threads in [1, 3] {
        let mut dense = settings(Engine::Dense);
        dense.threads = threads;
        assert_eq!(run(&start, dense, &[1, 22]).cells(), expected);
    }
}

#[test]
fn numbers_are_exact_at_any_size() {
    let laps = BigUint::from(10u8).pow(300) + 7u8;
    let mut glider = Universe::new(classic("glider"), Settings::default()).unwrap();
    glider.run(4u8 * &laps).unwrap();
    assert_eq!(glider.cells().bounds().unwrap().corner.x, laps.clone().into());

    let mut gun = Universe::new(classic("gosper-gun"), Settings::default()).unwrap();
    gun.run(30u8 * &laps).unwrap();
    assert_eq!(gun.cells().population(), 36u8 + 5u8 * laps);
}

#[test]
fn a_cycle_is_jumped() {
    // A glider is home after four generations for each lap of both sides.
    let start = pattern("x = 3, y = 3, rule = B3/S23:T100,70\nbo$2bo$3o!");
    for engine in [Engine::Dense, Engine::Tiles] {
        let far = run(&start, settings(engine), &[2800 * 1_000_000_000_000 + 1234]);
        assert_eq!(far.cells(), run(&start, settings(engine), &[1234]).cells());
    }
}

/// These worlds have odd strides, after which equal cells may stand on unequal backgrounds.
#[test]
fn a_cycle_under_a_flashing_background_has_an_even_period() {
    for (name, grid) in [("T3,3", model::Grid::Torus(0, 0)), ("K3*,3", model::Grid::KleinRows(0))] {
        for rule in [
            &Rule::totalistic(&[0, 1, 2, 3], &[0, 1, 2, 3], "V"),
            &Rule::totalistic(&[0, 1, 3], &[1, 2], "H"),
            &Rule::totalistic(&[0, 2, 3], &[0, 2, 3], ""),
        ] {
            let world: life::World = name.parse().unwrap();
            let cells: Vec<Point> = world.rect().unwrap().points().collect();
            for seed in 0..12 {
                let mut start = Pattern::soup(3, 3, 0.5, seed).unwrap();
                (start.rule, start.world) = (rule.parsed(), world.clone());
                let expected = model::run_in(
                    &cells,
                    |place| grid.across(3, 3, place),
                    &points(&start.cells),
                    rule,
                    9001,
                );
                for engine in [Engine::Dense, Engine::Tiles] {
                    assert_eq!(
                        points(&run(&start, settings(engine), &[9001]).cells()),
                        expected,
                        "{name} {} {seed}",
                        rule.name
                    );
                }
            }
        }
    }
}

#[test]
fn tiles_sleep_through_periods_that_divide_eight() {
    let (mold, figure_eight) = ("3b2o$2bo2bo$o2bobo$4bo$ob2o$bo", "3o$3o$3o$3b3o$3b3o$3b3o");
    for oscillator in ["3o", mold, figure_eight] {
        let one = pattern(&format!("x = 6, y = 6\n{oscillator}!")).cells;
        let mut row = Pattern::default();
        for x in 0..100 {
            row.cells = row.cells.with(&one.moved(&Point::new(48 * x + 20, 20).into())).unwrap();
        }
        // The glider keeps the whole from recurring.
        let glider = pattern("x = 3, y = 3\nbo$2bo$3o!").cells.moved(&Point::new(0, 99).into());
        row.cells = row.cells.with(&glider).unwrap();
        let mut universe = Universe::new(row, settings(Engine::Tiles)).unwrap();
        // A hundred tiles that stayed awake would need several times this work.
        assert!(universe.advance_to(&8000u32.into(), 2_000_000).unwrap(), "{oscillator}");
    }
}

#[test]
fn a_thin_torus_soon_finds_a_long_cycle() {
    // Its period is 19,558.
    let mut start = Pattern::soup(127, 1, 0.4, 422).unwrap();
    start.rule = "B36/S23".parse().unwrap();
    let mut universe = Universe::new(start, settings(Engine::Dense)).unwrap();
    while *universe.generation() < 200_000u32.into() {
        universe.advance_to(&(1u64 << 40).into(), 1).unwrap();
    }
    assert!(*universe.generation() > (1u64 << 39).into(), "it has not jumped");
}

#[test]
fn a_world_is_one_block_only_if_there_is_memory_for_that() {
    let start = pattern("x = 3, y = 3, rule = B3/S23:P500,500\nbo$2bo$3o!");
    for (max_memory, pass) in [((128 << 20) - 1, 64u32), (128 << 20, 256)] {
        let mut dense = settings(Engine::Dense);
        dense.max_memory = max_memory;
        let mut universe = Universe::new(start.clone(), dense).unwrap();
        universe.advance_to(&1024u32.into(), 1).unwrap();
        assert_eq!(*universe.generation(), pass.into());
    }
}

#[test]
fn a_pattern_that_outgrows_its_memory_stops_whole() {
    let mut start = soup(30, 30, 1);
    start.rule = "B2/S".parse().unwrap();
    for engine in [Engine::Auto, Engine::Tiles, Engine::HashLife] {
        let mut short = settings(engine);
        short.max_memory = 100_000;
        let mut universe = Universe::new(start.clone(), short).unwrap();
        assert!(matches!(universe.run(1_000_000u32), Err(Error::Memory(100_000))));
        let reached = universe.generation().try_into().unwrap();
        assert_eq!(universe.cells(), run(&start, settings(Engine::Tiles), &[reached]).cells());
    }
}

#[test]
fn a_run_of_any_length_leaves_settled_tiles_asleep() {
    // Waking the train's whole trail at the end would take more memory than any step before it. So
    // whatever memory is enough for whole strides must be enough for one generation more.
    let fits = |max_memory: u64, generations: u32| {
        let mut short = settings(Engine::Tiles);
        short.max_memory = max_memory;
        Universe::new(classic("puffer-train"), short).unwrap().run(generations).is_ok()
    };
    let mut limits = std::iter::successors(Some(10_000), |bytes| Some(bytes * 11 / 10));
    let least = limits.find(|&bytes| fits(bytes, 20_008)).unwrap();
    assert!(fits(least * 11 / 10, 20_001));
}

#[test]
fn an_engine_refuses_a_world_that_it_cannot_run() {
    for (engine, world) in
        [(Engine::Dense, "plane"), (Engine::Dense, "T0,9"), (Engine::HashLife, "T9,9")]
    {
        let mut start = Pattern::default();
        start.world = world.parse().unwrap();
        assert!(matches!(Universe::new(start, settings(engine)), Err(Error::Engine { .. })));
    }
}

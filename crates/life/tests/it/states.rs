//! Rules of many states give what the model does, in every engine, SIMD level and world.

use life::{
    Analysis, Cells, Engine, Error, Format, Pattern, Point, Rect, Settings, Shape, Timeline, Turn,
    Universe, World,
};
use proptest::prelude::*;
use proptest::sample::select;

use crate::engines::{run, settings, setups};
use crate::model::{self, Grid};
use crate::state_model::{Base, Rule, States};
use crate::{pattern, points, seeded};

pub fn states(cells: &Cells) -> States {
    cells.states().unwrap().collect()
}

pub fn cells(states: &States) -> Cells {
    let in_state = |wanted: u8| -> Cells {
        let cells = states.iter().filter(|&(_, &state)| state == wanted);
        cells.map(|(&cell, _)| cell).collect::<Cells>().with_state(wanted)
    };
    let present: std::collections::BTreeSet<u8> = states.values().copied().collect();
    present.into_iter().fold(Cells::default(), |all, state| all.with(&in_state(state)).unwrap())
}

/// Half of these cells get a state, most often 1. In some soups the others are rare.
pub fn soup(places: impl Iterator<Item = Point>, count: u16, mut seed: u64) -> States {
    let rarity = [2, 4, 40][seed as usize % 3];
    let mut draw = move || {
        seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        seed >> 40
    };
    let state = |_| (draw() % if draw() % rarity == 0 { count.into() } else { 2 }) as u8;
    let places: Vec<Point> = places.collect();
    places.iter().copied().zip(places.iter().map(state)).filter(|&(_, state)| state != 0).collect()
}

fn bases() -> impl Strategy<Value = Base> {
    let counts = |least| prop::collection::btree_set(least..=6usize, 1..=3);
    (counts(1), counts(0), select(vec!["", "", "H", "V"]))
        .prop_map(|(birth, survival, suffix)| Base { birth, survival, suffix })
}

fn of_range_one() -> impl Strategy<Value = Rule> {
    let set = prop_oneof![3 => Just(u8::MAX), 1 => any::<u8>()];
    let lines = prop::collection::vec((prop::array::uniform9(set), any::<u8>()), 1..14);
    let symmetries = select(vec!["none", "rotate4", "rotate8reflect", "permute"]);
    prop_oneof![
        2 => (bases(), select(vec![2, 3, 4, 5, 8, 25, 200, 256])).prop_map(|(base, states)| Rule::generations(base, states)),
        3 => (bases(), select(vec!["History", "Super", "Investigator"])).prop_map(|(base, suffix)| Rule::marked(base, suffix)),
        2 => (2..5u16, symmetries, lines).prop_map(|(states, symmetry, lines)| Rule::table(states, symmetry, lines)),
    ]
}

fn hrot() -> impl Strategy<Value = Rule> {
    let letters = select("MNC2+X*#BDHA3LG@W".chars().collect::<Vec<_>>());
    (letters, select(vec![1, 2, 3, 4]), select(vec![2, 2, 5]), any::<[u8; 31]>())
        .prop_map(|(letter, range, states, random)| Rule::hrot(letter, range, states, &random))
}

fn start(rule: &Rule, world: World, soup: &States) -> Pattern {
    let mut start = Pattern::default();
    (start.rule, start.world, start.cells) = (rule.parsed(), world, cells(soup));
    start
}

fn check_on_the_plane(rule: &Rule, rect: Rect, seed: u64, legs: &[u64], engines: [Engine; 2]) {
    let (soup, generations) = (soup(rect.points(), rule.states, seed), legs.iter().sum::<u64>());
    let reached: Vec<Point> = rect.grown(rule.reach * generations as i64).points().collect();
    let expected = rule.run(&reached, Some, Point::ORIGIN, &soup, generations);
    for settings in setups(engines) {
        let ran = run(&start(rule, World::PLANE, &soup), settings, legs);
        assert!(states(&ran.cells()) == expected, "{rule:?} {settings:?}");
    }
}

fn check_in(
    rule: &Rule,
    world: &World,
    across: impl Fn(Point) -> Option<Point>,
    seed: u64,
    legs: &[u64],
) {
    let rect = world.rect().unwrap();
    let own: Vec<Point> = rect.points().filter(|&cell| world.contains(cell)).collect();
    let soup = soup(own.iter().copied(), rule.states, seed);
    let expected = rule.run(&own, across, rect.corner, &soup, legs.iter().sum());
    for settings in setups([Engine::Tiles, Engine::Auto]) {
        let ran = run(&start(rule, world.clone(), &soup), settings, legs);
        assert!(states(&ran.cells()) == expected, "{rule:?} {world} {settings:?}");
    }
}

fn legs(most: u64) -> impl Strategy<Value = Vec<u64>> {
    prop::collection::vec(1..=most, 1..3)
}

fn grids() -> impl Strategy<Value = Grid> {
    let (box_, torus) = (Grid::Box, Grid::Torus);
    select(vec![
        box_,
        torus(0, 0),
        torus(3, 0),
        Grid::KleinRows(0),
        Grid::KleinColumns(1),
        Grid::Cross,
        Grid::Sphere,
    ])
}

proptest! {
    #![proptest_config(seeded(70))]

    #[test]
    fn range_one_on_the_plane(rule in of_range_one(), size in (1..70i64, 1..30i64), x in -99..99i64, seed: u64, legs in legs(13)) {
        let rect = Rect::new(Point::new(x, x / 3), size.0, size.1);
        check_on_the_plane(&rule, rect, seed, &legs, [Engine::Tiles, Engine::HashLife]);
    }

    #[test]
    fn range_one_in_a_grid(rule in of_range_one(), grid in grids(), w in select(vec![1, 2, 7, 50, 101]), h in select(vec![1, 2, 9, 60]), seed: u64, legs in legs(19)) {
        let w = if let Grid::Sphere = grid { h } else { w };
        check_in(&rule, &grid.name(w, h).parse().unwrap(), |place| grid.across(w, h, place), seed, &legs);
    }

    #[test]
    fn any_rule_in_a_shape(rule in prop_oneof![of_range_one(), hrot()], name in select(vec!["hexagon:17", "hexagon:2", "ring:41,12", "diamond:9"]), wraps: bool, seed: u64, legs in legs(10)) {
        let shape: Shape = name.parse().unwrap();
        let walled = World::shaped(shape.clone());
        let own: Vec<Point> = walled.rect().unwrap().points().filter(|&cell| walled.contains(cell)).collect();
        match World::wrapped(shape).ok().filter(|_| wraps) {
            Some(world) => check_in(&rule, &world, model::wrap(&own).unwrap(), seed, &legs),
            None => check_in(&rule, &walled, Some, seed, &legs),
        }
    }

    #[test]
    fn larger_ranges_on_the_plane(rule in hrot(), size in (1..70i64, 1..20i64), x in -99..99i64, seed: u64, legs in legs(2)) {
        let rect = Rect::new(Point::new(x, x / 3), size.0, size.1);
        check_on_the_plane(&rule, rect, seed, &legs, [Engine::Tiles, Engine::Auto]);
    }

    #[test]
    fn larger_ranges_in_a_grid(rule in hrot(), grid in select(vec![Grid::Box, Grid::Torus(0, 0), Grid::KleinRows(0)]), w in 8..80i64, h in 8..30i64, seed: u64, legs in legs(4)) {
        check_in(&rule, &grid.name(w, h).parse().unwrap(), |place| grid.across(w, h, place), seed, &legs);
    }

    #[test]
    fn states_survive_every_operation(count in select(vec![3, 7, 256]), seed: u64, shift in (-70..70i64, -70..70i64)) {
        let rect = Rect::new(Point::new(-5, 60), 70, 9);
        let shift = Point::new(shift.0, shift.1 / 9);
        let (ours, theirs) = (soup(rect.points(), count, seed), soup(rect.points().map(|cell| cell + shift), count, !seed));
        let (a, b) = (cells(&ours), cells(&theirs));
        let only = |keeps: &dyn Fn(&Point) -> bool| -> States { ours.clone().into_iter().filter(|(cell, _)| keeps(cell)).collect() };
        prop_assert_eq!(states(&a.with(&b).unwrap()), theirs.clone().into_iter().chain(ours.clone()).collect::<States>());
        prop_assert_eq!(states(&a.without(&b).unwrap()), only(&|cell| !theirs.contains_key(cell)));
        prop_assert_eq!(states(&a.within(&b).unwrap()), only(&|cell| theirs.contains_key(cell)));
        let turned: States = ours.iter().map(|(cell, &state)| (Point::new(-cell.y, cell.x) + shift, state)).collect();
        prop_assert_eq!(a.turned(Turn::Rotate90).moved(&shift.into()), cells(&turned));
        prop_assert_eq!(points(&a), ours.keys().copied().collect());
        prop_assert_eq!(a == a.with_state(1), ours.values().all(|&state| state == 1));
        for cell in rect.points().step_by(37) {
            prop_assert_eq!(a.state(&cell.into()), ours.get(&cell).copied().unwrap_or(0));
        }
    }

    #[test]
    fn a_saved_pattern_reads_back(rule in prop_oneof![of_range_one(), hrot()], x in -99..99i64, seed: u64) {
        let start = start(&rule, World::PLANE, &soup(Rect::new(Point::new(x, -x), 90, 5).points(), rule.states, seed));
        for format in [Format::Rle, Format::Macrocell] {
            let mut saved = Vec::new();
            format.write(&start, &mut saved).unwrap();
            prop_assert_eq!(&pattern(str::from_utf8(&saved).unwrap()), &start);
        }
    }
}

/// These are the shapes that are summed along diagonals, or in sums of 16 and 32 bits.
#[test]
fn each_neighbourhood_is_right_at_a_long_range() {
    for (letter, seed) in "MNC2+X*#BDHA3LG".chars().zip(0..) {
        let rule = Rule::hrot(
            letter,
            if letter == 'L' { 9 } else { 17 },
            2,
            &[seed as u8, 7, 200, 33, 5, 91, 18],
        );
        let (world, grid) = ("torus:74x38".parse().unwrap(), Grid::Torus(0, 0));
        // So few cells make sums that are among those listed.
        let soup: States = soup(Rect::new(Point::new(-37, -19), 9, 4).points(), 2, seed);
        let corner = Point::new(-37, -19);
        let own: Vec<Point> = Rect::new(corner, 74, 38).points().collect();
        let expected = rule.run(&own, |place| grid.across(74, 38, place), corner, &soup, 1);
        assert!(!expected.is_empty(), "{rule:?}");
        assert!(
            states(&run(&start(&rule, world, &soup), Settings::default(), &[1]).cells())
                == expected,
            "{rule:?}"
        );
    }
}

#[test]
fn states_can_have_weights_of_their_own() {
    // Only the cell to the left counts, and state 2 counts twice.
    let ran = run(
        &pattern("x = 4, y = 1, rule = R1,C3,S,B2,NW000100000,012\nA2.B!"),
        Settings::default(),
        &[1],
    );
    assert_eq!(ran.cells(), pattern("x = 5, y = 1, rule = //3\nB3.A!").cells);
}

#[test]
fn engines_agree_on_long_runs_with_little_memory() {
    let brain = Rule::generations(Base { birth: [2].into(), survival: [].into(), suffix: "" }, 3);
    let start = start(&brain, World::PLANE, &soup(Rect::new(Point::ORIGIN, 20, 20).points(), 3, 5));
    let expected = run(&start, settings(Engine::Tiles), &[400]).cells();
    let mut short = settings(Engine::HashLife);
    short.max_memory = 1 << 20;
    assert!(!expected.is_empty());
    assert_eq!(run(&start, short, &[400]).cells(), expected);
    let mut timeline = Timeline::new(start, Settings::default(), 1 << 20).unwrap();
    for generation in [900u32, 400] {
        assert!(timeline.seek(&generation.into(), u64::MAX).unwrap());
    }
    assert_eq!(timeline.now().cells(), expected);
}

const CLOCK: &str = "x = 4, y = 3, rule = WireWorld\n.BA$C2.C$.2C!";

#[test]
fn a_cycle_is_leapt_in_any_world() {
    for world in ["plane", "torus:9x9", "box:500x500"] {
        let mut clock = pattern(CLOCK);
        clock.move_to(world.parse().unwrap()).unwrap();
        let after = |generations| run(&clock, Settings::default(), &[generations]).cells();
        assert_eq!(after(6_000_000_000_002), after(2));
        assert_ne!(after(2), clock.cells);
    }
}

#[test]
fn a_fate_takes_states_into_account_but_not_marks() {
    for (text, fate) in [
        (CLOCK, "oscillator, period 6"),
        ("x = 2, y = 2, rule = /2/3\n2A$2B!", "spaceship, period 1, c orthogonal"),
        ("x = 3, y = 3, rule = LifeHistory\n.A$2.A$3C!", "spaceship, period 4, c/4 diagonal"),
        ("x = 9, y = 9, rule = LifeHistory\n.A$2.A$3A6$6.3F!", "dies"),
    ] {
        let mut analysis = Analysis::new(pattern(text), Settings::default(), 99).unwrap();
        let found = analysis.advance(u64::MAX).unwrap().unwrap().to_string();
        assert!(found.starts_with(fate), "{found}");
    }
}

#[test]
fn marks_are_dropped_only_where_they_change_nothing() {
    let marked = pattern("x = 5, y = 1, rule = B36/S23History\nABCDE!");
    assert_eq!(marked.without_marks(), Some(pattern("x = 5, y = 1, rule = B36/S23\nobobo!")));
    assert_eq!(pattern("x = 2, y = 1, rule = LifeSuper\nAF!").without_marks(), None);
    assert_eq!(pattern(CLOCK).without_marks(), None);
}

#[test]
fn what_cannot_be_run_is_refused() {
    let mut stray = pattern(CLOCK);
    stray.rule = "/2/3".parse().unwrap();
    assert!(matches!(Universe::new(stray, Settings::default()), Err(Error::States(3))));
    let bosco = pattern("x = 1, y = 1, rule = Bosco\no!");
    assert!(matches!(Universe::new(bosco, settings(Engine::HashLife)), Err(Error::Rule { .. })));
    let mut short = settings(Engine::Tiles);
    short.max_memory = 200_000;
    let mut fire =
        Universe::new(pattern("x = 2, y = 1, rule = 012345678/12/3\n2A!"), short).unwrap();
    assert!(matches!(fire.run(1000u32), Err(Error::Memory(_))));
}

//! Heat and period maps, against a count for each cell.

use std::collections::{BTreeMap, BTreeSet};

use life::{
    Engine, Error, Job, Map, MapKind, MapOptions, Mapping, Pattern, Point, Rect, Settings, World,
};
use proptest::prelude::*;
use show::{Frame, Ink, Playback, Scene};

use crate::model::{self, Rule};
use crate::{classic, pattern, points, seeded, soup};

/// The state of each cell that is not in state 0.
type States = BTreeMap<Point, u8>;

fn map(pattern: &Pattern, kind: MapKind, options: MapOptions) -> Result<Map, Error> {
    Mapping::new(pattern.clone(), kind, options, Settings::default())?.finish()
}

fn between(from: u64, to: u64, view: Option<Rect>) -> MapOptions {
    let mut options = MapOptions::default();
    (options.from, options.to) = (Some(from.into()), Some(to.into()));
    options.view = view.map(Into::into);
    options
}

fn range(map: &Map) -> [usize; 2] {
    [map.generations().start(), map.generations().end()].map(|it| it.try_into().unwrap())
}

/// Generations 0 to `last` of a pattern in Life, on the plane.
fn history(pattern: &Pattern, last: usize) -> Vec<States> {
    let life = Rule::life();
    let step = |live: &model::Set| Some(model::step(live, &life, 0));
    let generations = std::iter::successors(Some(points(&pattern.cells)), step).take(last + 1);
    generations.map(|live| live.into_iter().map(|cell| (cell, 1)).collect()).collect()
}

/// Checks that a map has just the cells that live in these generations and are `shown`, each in its class.
fn check(map: &Map, kind: MapKind, generations: &[States], shown: impl Fn(Point) -> bool) {
    let cells: BTreeSet<Point> = generations.iter().flat_map(States::keys).copied().collect();
    let value = |cell: Point| {
        let states: Vec<_> = generations.iter().map(|states| states.get(&cell)).collect();
        let cycle = &states[1..];
        let repeats =
            |&lag: &usize| (0..cycle.len()).all(|t| cycle[t] == cycle[(t + lag) % cycle.len()]);
        match kind {
            MapKind::Heat => states.windows(2).filter(|pair| pair[0] != pair[1]).count() as u64,
            _ => (1..=cycle.len()).find(repeats).unwrap() as u64,
        }
    };
    let expected: Vec<_> =
        cells.into_iter().filter(|&it| shown(it)).map(|it| (it, value(it))).collect();
    let mut total = 0;
    for (values, cells) in map.classes() {
        let class = expected.iter().filter(|(_, value)| values.contains(value));
        assert_eq!(points(cells), class.clone().map(|&(cell, _)| cell).collect(), "{values:?}");
        let found: BTreeSet<u64> = class.clone().map(|&(_, value)| value).collect();
        assert_eq!((found.first(), found.last()), (Some(values.start()), Some(values.end())));
        total += class.count();
    }
    assert_eq!(total, expected.len());
    let distinct = expected.iter().map(|&(_, value)| value).collect::<BTreeSet<_>>().len();
    assert!(map.classes().len() == distinct || distinct > 12 && map.classes().len() <= 19);
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn heat_is_the_count_of_each_cells_changes(
        (seed, from, length) in (0..99u64, 0..9usize, 1..70usize),
        corner in proptest::option::of((-70..0i64, -9..0i64)),
        engine in proptest::sample::select(&[Engine::Tiles, Engine::HashLife]),
    ) {
        let (soup, mut settings) = (soup(70, 9, seed), Settings::default());
        settings.engine = engine;
        let view = corner.map(|(x, y)| Rect::new(Point::new(x, y), 80, 12));
        let options = between(from as u64, (from + length) as u64, view);
        let mut job = Mapping::new(soup.clone(), MapKind::Heat, options, settings)?;
        let map = std::iter::repeat_with(|| job.resume(1).unwrap()).flatten().next().unwrap();
        let generations = &history(&soup, from + length)[from..];
        check(&map, MapKind::Heat, generations, |cell| view.is_none_or(|it| it.contains(cell)));
    }

    #[test]
    fn a_period_is_the_least_after_which_a_cell_repeats(
        names in proptest::sample::subsequence(&["blinker", "pulsar", "pentadecathlon", "figure eight", "mold", "block"], 1..5),
        (x, y) in (-70..70i64, -70..70i64),
    ) {
        let mut field = Pattern::default();
        for (index, name) in (0..).zip(names) {
            field.insert(&life::pattern(name)?, (x + 31 * index, y + 17 * index))?;
        }
        for kind in [MapKind::Period, MapKind::Heat] {
            let map = map(&field, kind, MapOptions::default())?;
            let generations = history(&field, range(&map)[1]);
            prop_assert_eq!(generations.first(), generations.last());
            check(&map, kind, &generations, |_| true);
        }
    }
}

#[test]
fn oscillators_need_not_be_run_for_their_common_period() {
    let mut field = Pattern::default();
    for (index, name) in (0..).zip(["pentadecathlon", "figure eight", "xp14_j9d0d9j", "pulsar"]) {
        field.insert(&life::pattern(name).unwrap(), (20 * index, index)).unwrap();
    }
    let map = map(&field, MapKind::Period, MapOptions::default()).unwrap();
    assert_eq!(range(&map), [0, 60]);
    check(&map, MapKind::Period, &history(&field, 840), |_| true);
}

#[test]
fn with_many_states_every_change_of_state_counts() {
    let clock = pattern("x = 0, y = 0, rule = WireWorld\n.BA2C$C4.9C$.4C3$.BC$C2.C$.AC!");
    let mut chaos = soup(20, 20, 3);
    (chaos.rule, chaos.world) = ("345/2/4".parse().unwrap(), World::torus(30, 30).unwrap());
    for (pattern, kind, options) in [
        (&clock, MapKind::Period, MapOptions::default()),
        (&clock, MapKind::Heat, MapOptions::default()),
        (&chaos, MapKind::Heat, between(0, 40, None)),
    ] {
        let map = map(pattern, kind, options).unwrap();
        let states =
            |time| life::run(pattern.clone(), time).unwrap().cells.states().unwrap().collect();
        let [from, to] = range(&map);
        check(&map, kind, &(from..=to).map(states).collect::<Vec<_>>(), |_| true);
        assert!(map.classes().len() >= 2);
    }
}

#[test]
fn maps_agree_with_the_facts_of_an_analysis() {
    let oscillator = classic("pentadecathlon");
    let facts = life::identify(oscillator.clone()).unwrap().facts;
    let heat = map(&oscillator, MapKind::Heat, MapOptions::default()).unwrap();
    let changes = heat.classes().iter().map(|(values, cells)| cells.population() * values.start());
    assert_eq!(
        changes.sum::<life::BigUint>(),
        ((facts.heat.unwrap() * 15.0).round() as u64).into()
    );
}

#[test]
fn a_gun_is_mapped_with_a_steady_stream_and_ash_without_its_ships() {
    let gun = classic("gosper-gun");
    let periods = map(&gun, MapKind::Period, MapOptions::default()).unwrap();
    let [from, to] = range(&periods);
    assert_eq!(to - from, 30);
    let all = periods.classes().iter().flat_map(|(_, cells)| points(cells));
    let window = all.map(|cell| Rect::new(cell, 1, 1)).reduce(Rect::union).unwrap();
    check(&periods, MapKind::Period, &history(&gun, to)[from..], |cell| window.contains(cell));
    assert!(window.covers(gun.frame().to_rect().unwrap()));

    // The R-pentomino leaves four blinkers, still lifes of 74 cells, and six gliders.
    let ash = map(&classic("r-pentomino"), MapKind::Period, MapOptions::default()).unwrap();
    let counts = ash.classes().iter().map(|(values, cells)| (*values.end(), points(cells).len()));
    assert_eq!(counts.collect::<Vec<_>>(), [(1, 74 + 4), (2, 4 * 4)]);
    let heat = map(&classic("r-pentomino"), MapKind::Heat, MapOptions::default()).unwrap();
    assert_eq!(range(&heat), [0, 1103]);
}

#[test]
fn a_methuselah_that_sends_out_no_ship_has_the_heat_of_its_whole_life() {
    let pi = pattern("3o$obo$obo!");
    let heat = map(&pi, MapKind::Heat, MapOptions::default()).unwrap();
    assert_eq!(range(&heat), [0, 173]);
    check(&heat, MapKind::Heat, &history(&pi, 173), |_| true);
    assert_eq!(range(&map(&pi, MapKind::Period, MapOptions::default()).unwrap()), [173, 175]);
}

#[test]
fn what_cannot_be_mapped_is_refused_with_its_cause() {
    for (name, kind, options, cause) in [
        ("glider", MapKind::Period, MapOptions::default(), "spaceship"),
        ("diehard", MapKind::Period, MapOptions::default(), "dies"),
        ("pulsar", MapKind::Period, between(0, 4, None), "0 and 4 differ"),
        ("pulsar", MapKind::Heat, between(4, 4, None), "must end after"),
        ("pulsar", MapKind::Heat, between(0, 1_000_001, None), "limit is 1,000,000"),
    ] {
        let error = map(&classic(name), kind, options).unwrap_err().to_string();
        assert!(error.contains(cause), "{name}: {error}");
    }
}

#[test]
fn each_class_has_one_ink_in_the_picture_and_in_the_legend() {
    for kind in [MapKind::Heat, MapKind::Period] {
        let map = map(&classic("gosper-gun"), kind, MapOptions::default()).unwrap();
        let (mut playback, mut frame) = (Playback::new(map.clone(), 60.0), Frame::new(400, 300));
        playback.draw(&mut frame);
        let (view, top) = (playback.camera().view(), 300 - map.footer(400.0) as usize);
        let ink_of = |cell: Point| {
            let corner = view.pixel_of(&[cell.x.into(), cell.y.into()]);
            let [x, y] = corner.map(|edge| (edge + view.scale() / 2.0) as i64);
            assert!(y < top as i64);
            frame.pixels()[Point::new(x, y)]
        };
        let mut seen = vec![Ink::NONE];
        for (_, cells) in map.classes() {
            let mut inks: Vec<Ink> = points(cells).into_iter().map(ink_of).collect();
            inks.dedup();
            assert!(inks.len() == 1 && !seen.contains(&inks[0]));
            assert!(frame.pixels().cells()[400 * top..].contains(&inks[0]));
            seen.extend(inks);
        }
    }
}

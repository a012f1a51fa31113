//! Listing, finding, replacing, comparing and rewinding objects, against the plain model.

use std::collections::BTreeSet;

use life::{Cells, Finder, Job, Pattern, Point, Rect, Sighting, Turn, World};
use proptest::prelude::*;

use crate::model::{self, Rule, Set};
use crate::{pattern, points, seeded};

/// The eight symmetries of a square.
pub fn images(cells: &Set) -> impl Iterator<Item = Set> {
    (0..8).map(|bits| {
        let image = |&Point { x, y }: &Point| {
            let (x, y) = if bits & 4 == 0 { (x, y) } else { (y, x) };
            Point::new(if bits & 1 == 0 { x } else { -x }, if bits & 2 == 0 { y } else { -y })
        };
        cells.iter().map(image).collect()
    })
}

pub fn moved(cells: &Set, by: Point) -> Set {
    cells.iter().map(|&cell| cell + by).collect()
}

pub fn corner(cells: &Set) -> Point {
    let least = |axis: fn(&Point) -> i64| cells.iter().map(axis).min().unwrap_or(0);
    Point::new(least(|cell| cell.x), least(|cell| cell.y))
}

pub fn at_origin(cells: &Set) -> Set {
    moved(cells, -corner(cells))
}

pub fn named(name: &str) -> Set {
    at_origin(&points(&life::pattern(name).unwrap().cells))
}

fn of(cells: &Set) -> Pattern {
    cells.iter().copied().collect::<Cells>().into()
}

/// The shape in each generation until it returns, or only the first if it does not.
fn phases(cells: &Set) -> Vec<Set> {
    let mut phases = vec![cells.clone()];
    for _ in 0..30 {
        let next = model::step(&phases[phases.len() - 1], &Rule::life(), 0);
        if at_origin(&next) == at_origin(cells) {
            return phases;
        }
        phases.push(next);
    }
    vec![cells.clone()]
}

fn variants(cells: &Set) -> Vec<Set> {
    let all =
        phases(cells).iter().flat_map(images).map(|it| at_origin(&it)).collect::<BTreeSet<_>>();
    all.into_iter().collect()
}

/// Cells that have been run and turned as a match says.
fn as_matched(cells: &Set, phase: u64, turns: &[Turn]) -> Set {
    let later = of(&model::run(cells, &Rule::life(), phase)).cells;
    points(&turns.iter().fold(later, |cells, &turn| cells.turned(turn)))
}

fn point(reach: i64) -> impl Strategy<Value = Point> {
    (-reach..reach, -reach..reach).prop_map(|(x, y)| Point::new(x, y))
}

/// What is looked for: some are wider than a block of the tree, and some are not periodic.
const SOUGHT: [&str; 7] =
    ["glider", "eater", "blinker", "lwss", "o!", "b2o$2o$bo!", "2o$2o70$130bo$130b2o!"];
const REPLACEMENTS: [&str; 4] = ["!", "boat", "b2o$2o$bo!", "o300b3o150$2o$2o!"];

proptest! {
    #![proptest_config(seeded(96))]

    #[test]
    fn finding_and_replacing_agree_with_trying_every_cell(
        sought in prop::sample::select(&SOUGHT[..]),
        new in prop::sample::select(&REPLACEMENTS[..]),
        copies in prop::collection::vec((0..64usize, point(90)), 0..40),
        noise in prop::collection::btree_set(point(90), 0..300),
        offset in point(64),
        is_torus: bool,
    ) {
        let torus = Rect::new(Point::new(-75, -70), 150, 141);
        let fold = |cell: Point| {
            let Point { x, y } = cell - torus.corner;
            let folded = torus.corner + Point::new(x.rem_euclid(torus.width), y.rem_euclid(torus.height));
            if is_torus { folded } else { cell }
        };
        let (sought, new) = (named(sought), if new == "!" { Set::new() } else { named(new) });
        let shapes = variants(&sought);
        let copies = copies.iter().flat_map(|&(index, at)| moved(&shapes[index % shapes.len()], at));
        let cells: Set = copies.chain(noise).map(fold).collect();
        let mut board = of(&moved(&cells, -offset));
        board.cells = board.cells.moved(&offset.into());
        board.world = if is_torus { World::torus(150, 141).unwrap() } else { World::PLANE };

        let lives = |cell: Point| cells.contains(&fold(cell));
        let is_match = |copy: &Set| {
            copy.iter().all(|&cell| lives(cell) && cell.neighbours().all(|it| copy.contains(&it) || !lives(it)))
        };
        let tries = shapes.iter().flat_map(|shape| cells.iter().map(|&cell| moved(shape, cell - *shape.first().unwrap())));
        let expected: BTreeSet<Set> = tries.filter(is_match).collect();

        let mut finder = Finder::new(&of(&sought), &board).unwrap();
        let matches = (0..).find_map(|_| finder.resume(0).unwrap()).unwrap();
        let (mut found, mut corners, mut added) = (BTreeSet::new(), Vec::new(), Set::new());
        for it in matches.list().unwrap() {
            let (shape, at) = (as_matched(&sought, it.phase, it.turns), it.corner.to_point().unwrap());
            found.insert(moved(&shape, at - corner(&shape)));
            added.extend(moved(&as_matched(&new, it.phase, it.turns), at - corner(&shape)));
            corners.push(at);
        }
        prop_assert_eq!(&found, &expected);
        prop_assert!(corners.is_sorted() && corners.len() == expected.len());
        prop_assert_eq!(matches.count(), expected.len().into());

        let removed: Set = expected.iter().flatten().copied().map(fold).collect();
        let replaced: Set = cells.difference(&removed).copied().chain(added.into_iter().map(fold)).collect();
        prop_assert_eq!(points(&matches.replace(&of(&new)).unwrap().cells), replaced);
        let as_given = expected.iter().filter(|copy| at_origin(copy) == sought).count();
        prop_assert_eq!(Finder::exact(&of(&sought), &board).unwrap().finish().unwrap().count(), as_given.into());
    }
}

/// Rules in which small soups settle: Life, a hexagonal one, one that blinks, and one without symmetry.
fn rules() -> [Rule; 4] {
    let life =
        |index: usize| matches!((index & 16 != 0, (index & !16).count_ones()), (_, 3) | (true, 2));
    [
        Rule::life(),
        Rule::totalistic(&[2], &[3, 4], "H"),
        Rule::totalistic(&[0, 1, 2, 3, 4, 7], &[0, 1, 2, 3, 4, 6], ""),
        Rule::map((0..512).map(|index| life(index) && index != 0b110_000_001).collect()),
    ]
}

fn cells_of(sighting: &Sighting) -> Set {
    sighting.cells.iter().map(|&cell| cell + sighting.bounds.corner.to_point().unwrap()).collect()
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn each_cell_is_in_one_sighting_and_each_object_does_what_is_said(
        rule in prop::sample::select(rules().to_vec()),
        soup in prop::collection::btree_set(point(9), 60..120),
        generations in 0..120u64,
    ) {
        let mut start = of(&soup);
        start.rule = rule.parsed();
        let now = life::run(start, generations).unwrap();
        let found = life::objects(&now).unwrap();
        let mut all: Vec<Point> = found.iter().flat_map(cells_of).collect();
        all.sort_unstable();
        prop_assert_eq!(all, Vec::from_iter(points(&now.cells)));
        prop_assert!(found.is_sorted_by_key(|it| corner(&cells_of(it))));
        for it in &found {
            let (cells, mut later) = (cells_of(it), cells_of(it));
            prop_assert_eq!(Some(it.bounds.clone()), of(&cells).cells.bounds());
            let blinks = now.rule.has_live_background(true);
            let returns_after = (1..=it.period.unwrap_or(8)).find(|time| {
                later = model::step(&later, &rule, generations + time - 1);
                at_origin(&later) == at_origin(&cells) && !(blinks && time % 2 == 1)
            });
            prop_assert_eq!(returns_after, it.period);
            prop_assert!(it.period.is_none() || later == moved(&cells, it.shift));
        }
    }

    #[test]
    fn objects_are_whole_in_any_phase_and_across_the_edges_of_a_torus(
        chosen in prop::collection::vec((0..8usize, 0..240usize), 4),
        offset in point(80),
        generations in 0..200u64,
    ) {
        let names = ["block", "glider", "pentadecathlon", "pulsar", "hwss", "queen bee shuttle", "toad", "beacon"];
        let (mut cells, mut expected) = (Set::new(), Vec::new());
        for (place, &(kind, variant)) in (0..).zip(&chosen) {
            let shapes = variants(&named(names[kind]));
            let at = offset + Point::new(place % 2, place / 2) * 80;
            let wrap = |cell: Point| Point::new((cell.x + 80).rem_euclid(160) - 80, (cell.y + 80).rem_euclid(160) - 80);
            cells.extend(moved(&shapes[variant % shapes.len()], at).into_iter().map(wrap));
            expected.push(life::identify(life::pattern(names[kind]).unwrap()).unwrap().facts.apgcode);
        }
        let mut board = of(&cells);
        board.world = World::torus(160, 160).unwrap();
        let found = life::objects(&board).unwrap();
        let mut codes: Vec<_> = found.iter().map(|it| it.apgcode.clone()).collect();
        codes.sort();
        expected.sort();
        prop_assert_eq!(codes, expected);
        prop_assert_eq!(&Sighting::gather(&found, &board.world).unwrap(), &board.cells);
        // In this time no ship can reach another object.
        let later = life::run(board.clone(), generations % 24).unwrap();
        prop_assert_eq!(life::rewind(later, generations % 24).unwrap(), board);
    }

    #[test]
    fn a_difference_is_that_of_two_sets_and_a_copy_is_recognised(
        first in prop::collection::btree_set(point(50), 1..60),
        other in prop::collection::btree_set(point(50), 0..60),
        (turn, by, is_copy) in (0..8usize, point(200), any::<bool>()),
    ) {
        let second = if is_copy { moved(&images(&first).nth(turn).unwrap(), by) } else { other };
        let difference = life::diff(&of(&first), &of(&second)).unwrap();
        prop_assert_eq!(points(&difference.only_first), &first - &second);
        prop_assert_eq!(points(&difference.only_second), &second - &first);
        prop_assert_eq!(difference.copy.is_some(), images(&first).any(|it| at_origin(&it) == at_origin(&second)));
        if let Some((turns, shift)) = difference.copy {
            let at = corner(&first) + shift.to_point().unwrap();
            prop_assert_eq!(moved(&at_origin(&as_matched(&first, 0, turns)), at), second);
        }
    }
}

#[test]
fn the_r_pentomino_leaves_its_published_ash() {
    let ash = life::run(pattern("b2o$2o$bo!"), 1_000_000_000_000u64).unwrap();
    let found = life::objects(&ash).unwrap();
    let count = |name| found.iter().filter(|it| it.name == Some(name)).count();
    let names = ["block", "glider", "beehive", "blinker", "boat", "loaf", "ship"];
    assert_eq!((names.map(count), found.len()), ([8, 6, 4, 4, 1, 1, 1], 25));
}

#[test]
fn an_object_is_found_beside_chaos_but_not_where_a_wall_changes_it() {
    let names =
        |text| life::objects(&pattern(text)).unwrap().iter().map(|it| it.name).collect::<Vec<_>>();
    assert_eq!(names("2o5b2o$2o4b2o$7bo!"), [Some("block"), None]);
    assert_eq!(names("x = 9, y = 9, rule = B3/S23:P9,9\n2o3b3o$2o!"), [Some("block"), None]);
}

#[test]
fn a_match_follows_the_rule() {
    let count = |sought, text| life::find(&pattern(sought), &pattern(text)).unwrap().count();
    // On hexagons, the cell to the north-east does not touch, and a line has three directions.
    assert_eq!(count("o!", "x = 0, y = 0, rule = B2/S34H\nbo$o!"), 2u8.into());
    assert_eq!(count("2o!", "x = 0, y = 0, rule = B2/S34H\n2o3bo3bo$5bo4bo!"), 3u8.into());
    // A rule that tells left from right makes a mirror image another object.
    let lopsided = format!("x = 0, y = 0, rule = {}\n2o5b2o$o7bo!", rules()[3].name);
    assert_eq!(count("2o$o!", &lopsided), 1u8.into());
    assert_eq!(count("2o$2o!", "x = 0, y = 0, rule = LifeHistory\n2AB$ACB!"), 1u8.into());
}

#[test]
fn a_vast_stream_is_counted_and_replaced_but_not_listed() {
    let stream = life::run(life::pattern("gosper-gun").unwrap(), 30 * 10u128.pow(30)).unwrap();
    let gliders = life::find(&life::pattern("glider").unwrap(), &stream).unwrap();
    assert_eq!(gliders.count(), 10u128.pow(30).into());
    assert!(gliders.list().is_err_and(|error| {
        error.to_string().contains("1,000,000,000,000,000,000,000,000,000,000")
    }));
    let blocks = gliders.replace(&pattern("2o$2o!")).unwrap();
    assert_eq!(blocks.population(), (36 + 4 * 10u128.pow(30)).into());
}

#[test]
fn a_rewind_is_refused_where_objects_would_have_met() {
    let parting = pattern("2o$2o3$5bo$6bo$4b3o!");
    assert_eq!(
        life::run(life::rewind(parting.clone(), 2u8).unwrap(), 2u8).unwrap().cells,
        parting.cells
    );
    assert!(life::rewind(parting, 40u8).unwrap_err().to_string().contains("would have met"));
    assert!(
        life::rewind(pattern("b2o$2o$bo!"), 1u8)
            .unwrap_err()
            .to_string()
            .contains("still changing")
    );
}

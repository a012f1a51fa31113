//! Parents against brute force, and what a search says of its result. `life-search` tests the periodic searches.

use std::collections::BTreeSet;

use life::search::{self, Answer, Goal, Options, Region, Search, Velocity, Verdict};
use life::{Error, Job, Pattern, Point, Rect, Rule};
use proptest::prelude::*;

use crate::engines::rules;
use crate::model::{self, Set};
use crate::worlds::grids;
use crate::{pattern, points, seeded};

fn aiming_at(goal: Goal) -> Options {
    let mut options = Options::default();
    options.goal = goal;
    options
}

fn parents(child: &Pattern, generations: u64, margin: Option<u64>, goal: Goal) -> Answer {
    Search::parent(child, generations, margin, &aiming_at(goal)).unwrap().finish().unwrap()
}

fn subset(cells: &[Point], bits: u32) -> Set {
    cells.iter().zip(0..).filter(|(_, bit)| bits >> bit & 1 == 1).map(|(&cell, _)| cell).collect()
}

/// Holds each goal to the parents that are found by running every subset of the cells.
fn check(
    child: &Pattern,
    generations: u64,
    margin: Option<u64>,
    cells: &[Point],
    run: impl Fn(&Set) -> Set,
) -> Answer {
    let target = points(&child.cells);
    let all = (0..1 << cells.len()).map(|bits| subset(cells, bits));
    let expected: BTreeSet<Set> = all.filter(|parent| run(parent) == target).collect();
    let search = |goal| parents(child, generations, margin, goal);
    let population = |goal| search(goal).patterns.first().map(|it| points(&it.cells).len());
    assert_eq!(search(Goal::Count).count, expected.len() as u64);
    assert_eq!(population(Goal::Smallest), expected.iter().map(Set::len).min());
    assert_eq!(population(Goal::Largest), expected.iter().map(Set::len).max());
    let any = search(Goal::Any);
    assert_eq!(any.verdict, if expected.is_empty() { Verdict::None } else { Verdict::Found });
    assert!(any.patterns.iter().all(|it| expected.contains(&points(&it.cells))));
    any
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn parents_in_every_grid(grid in grids(), width in 1..4i64, rule in rules(), generations in 1..3u64, bits: u32, is_run: bool) {
        let height = if matches!(grid, model::Grid::Sphere) { width } else { 3 };
        let cells: Vec<_> = Rect::new(Point::new(-(width / 2), -(height / 2)), width, height).points().collect();
        let run = |live: &Set| model::run_in(&cells, |it| grid.across(width, height, it), live, &rule, generations);
        let start = subset(&cells, bits);
        let mut child = Pattern::from(if is_run { run(&start) } else { start }.into_iter().collect::<life::Cells>());
        (child.rule, child.generation) = (rule.parsed(), generations.into());
        child.world = grid.name(width, height).parse().unwrap();
        let answer = check(&child, generations, None, &cells, run);
        let has_parent = parents(&child, 1, None, Goal::Count).count > 0;
        prop_assert_eq!(answer.is_garden_of_eden, Some(!has_parent));
    }

    #[test]
    fn still_lifes_at_the_edges_of_every_grid(grid in grids(), width in 1..7i64, rule in rules(), x in -4..3i64, y in -4..3i64, bits in 0..16u32) {
        let height = if matches!(grid, model::Grid::Sphere) { width } else { 5 };
        let cells: Vec<_> = Rect::new(Point::new(-(width / 2), -(height / 2)), width, height).points().collect();
        let across = |it| grid.across(width, height, it);
        let known = subset(&cells[..cells.len().min(4)], bits);
        let mut start = Pattern::from(known.iter().copied().collect::<life::Cells>());
        (start.rule, start.world) = (rule.parsed(), grid.name(width, height).parse().unwrap());
        prop_assume!(!start.rule.blinks());
        // A square of unknown cells goes on across a joined edge. Those outside the world count for nothing.
        let square = Rect::new(Point::new(x, y), 3, 3);
        let free: Set = square.points().filter_map(across).filter(|it| cells.contains(it)).collect();
        let unknown = square.points().chain(free.iter().copied()).filter(|it| free.contains(it) || !cells.contains(it));
        let (unknown, known, free) = (unknown.collect(), &known - &free, Vec::from_iter(free.clone()));
        let is_still = |live: &Set| (1..3).all(|it| model::run_in(&cells, across, live, &rule, it) == *live);
        let all = (0..1 << free.len()).map(|bits| &subset(&free, bits) | &known);
        let expected: Vec<Set> = all.filter(|it| !it.is_empty() && is_still(it)).collect();
        for (goal, best) in [(Goal::Smallest, expected.iter().map(Set::len).min()), (Goal::Largest, expected.iter().map(Set::len).max())] {
            let found = Search::completion(&start, &unknown, &aiming_at(goal)).unwrap().finish().unwrap().patterns;
            let found = found.first().map(|it| points(&it.cells));
            prop_assert_eq!(found.as_ref().map(Set::len), best);
            prop_assert!(found.is_none_or(|it| expected.contains(&it)));
        }
    }

    #[test]
    fn parents_within_a_margin(rule in rules(), generations in 1..3u64, bits in 0..512u32, is_one_cell: bool) {
        // Either 3×3 cells with no margin, or one cell with a margin of 1.
        let cells: Vec<_> = Rect::new(Point::new(5, -7), 3, 3).points().collect();
        let live = subset(&cells, if is_one_cell { 0o020 } else { bits | 0o401 });
        let mut child = Pattern::from(live.into_iter().collect::<life::Cells>());
        (child.rule, child.generation) = (rule.parsed(), generations.into());
        check(&child, generations, Some(is_one_cell.into()), &cells, |it| model::run(it, &rule, generations));
    }
}

/// The solver's threads keep and share learnt clauses between rounds, which must not rule out the parent.
#[test]
fn a_soup_that_has_run_has_a_parent() {
    let mut options = Options::default();
    options.settings.threads = 2;
    let mut rounds = 0;
    for mut random in 1..5u64 {
        let is_alive = |_: &Point| {
            random = random.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
            random >> 61 < 3
        };
        let cells = Rect::new(Point::new(-8, -8), 16, 16).points().filter(is_alive);
        let mut soup = Pattern::from(cells.collect::<life::Cells>());
        soup.world = "T16,16".parse().unwrap();
        let child = life::run(soup, 1u8).unwrap();
        let mut search = Search::parent(&child, 1, None, &options).unwrap();
        while search.resume(0).unwrap().is_none() {
            rounds += 1;
        }
        assert_eq!(search.answer().unwrap().verdict, Verdict::Found);
    }
    assert!(rounds > 1, "{rounds}");
}

#[test]
fn a_parent_stays_in_its_world_and_its_place() {
    let far =
        "#CXRLE Pos=1000000000000000000000000,-5 Gen=7\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!";
    let worlds =
        ["B3/S23:T1000000,1000000", "B3/S23:T0,5", "B3/S23:P6,0", "B013/S023", "LifeHistory"];
    let texts = worlds.map(|rule| format!("x = 3, y = 3, rule = {rule}\nbo$2bo$3o!"));
    for child in texts.iter().map(String::as_str).chain([far]).map(pattern) {
        let parent = search::parent(&child).unwrap().unwrap();
        assert_eq!(parent.world, child.world);
        assert_eq!(life::run(parent, 1u8).unwrap().cells, child.cells);
    }
    assert_eq!(search::parent(&pattern(far)).unwrap().unwrap().generation, 6u8.into());
}

#[test]
fn the_smallest_parent_is_proved_best_only_within_a_given_margin() {
    let best = |margin| parents(&pattern("OO\nOO"), 1, margin, Goal::Smallest);
    assert_eq!((best(None).is_best, best(Some(2)).is_best), (Some(false), Some(true)));
    assert_eq!(best(None).patterns[0].population(), 3u8.into());
}

#[test]
fn a_parent_has_the_symmetry_that_is_asked_for() {
    let mut options = Options::default();
    options.symmetry = "D2|".parse().unwrap();
    let search =
        |child: &str| Search::parent(&pattern(child), 1, None, &options).unwrap().finish().unwrap();
    let parent = points(&search("OOO\n.O.").patterns[0].cells);
    assert!(parent.iter().all(|it| parent.contains(&Point::new(2 - it.x, it.y))));
    // What is symmetric stays so.
    let lopsided = search("OOO\nO..");
    assert_eq!(
        (lopsided.verdict, lopsided.margin, lopsided.is_garden_of_eden),
        (Verdict::None, None, Some(false))
    );
}

#[test]
fn what_the_rule_cannot_make_is_a_garden_of_eden_at_any_depth() {
    // A cell that lives next has all its neighbours alive now, so it cannot be one of two with a gap between.
    let child = pattern("x = 3, y = 1, rule = B/S8\nobo!");
    for generations in [1, 2] {
        let answer = parents(&child, generations, None, Goal::Any);
        assert_eq!(
            (answer.verdict, answer.is_garden_of_eden, answer.margin),
            (Verdict::None, Some(true), None)
        );
    }
    let lone = pattern("x = 1, y = 1, rule = B/S8\no!");
    assert_eq!(parents(&lone, 5, None, Goal::Any).patterns[0].population(), 121u8.into());
}

#[test]
fn a_search_that_is_stopped_gives_no_verdict() {
    let knight = Velocity { period: 7, dx: 1, dy: 3 };
    let mut ship =
        Search::ship(&Region::Box(40, 40), knight, Rule::LIFE, &Options::default()).unwrap();
    assert_eq!(ship.resume(0).unwrap(), None);
    assert_eq!(ship.answer().unwrap().verdict, Verdict::Unknown);
    for (goal, verdict) in [(Goal::Largest, Verdict::Found), (Goal::Count, Verdict::Unknown)] {
        let mut still = Search::still(&Region::Box(12, 12), Rule::LIFE, &aiming_at(goal)).unwrap();
        assert_eq!(still.resume(0).unwrap(), None);
        let answer = still.answer().unwrap();
        assert!(answer.verdict == verdict && answer.count > 0 && answer.is_best != Some(true));
    }
}

#[test]
fn the_known_small_objects_are_counted_once() {
    let (count, square) = (aiming_at(Goal::Count), Region::Box(4, 4));
    let counted = |search: Result<Search, Error>| search.unwrap().finish().unwrap().count;
    // Block, tub, boat, ship, beehive, loaf, pond, snake, carrier, barge, long boat, long ship and eater.
    assert_eq!(counted(Search::still(&square, Rule::LIFE, &count)), 13);
    // Blinker, toad, beacon and clock.
    assert_eq!(counted(Search::oscillator(&square, 2, Rule::LIFE, &count)), 4);
    assert_eq!(counted(Search::ship(&square, "c/4d".parse().unwrap(), Rule::LIFE, &count)), 1);
    // Two cells that touch, in any of the three directions of a hexagonal grid.
    assert_eq!(counted(Search::still(&Region::Box(2, 2), "B/S1H".parse().unwrap(), &count)), 1);
}

#[test]
fn a_symmetric_search_says_which_box_it_covered() {
    let still = |width, height, symmetry: &str| {
        let mut options = Options::default();
        options.symmetry = symmetry.parse().unwrap();
        Search::still(&Region::Box(width, height), Rule::LIFE, &options).unwrap().finish().unwrap()
    };
    // The beehive, lying and standing.
    assert_eq!([still(4, 3, "D4_+2").verdict, still(3, 4, "D4_+2").verdict], [Verdict::Found; 2]);
    assert_eq!(
        still(2, 5, "D8_1").to_string(),
        "There is no still life with the symmetry D8_1 about the middle of a box of 1x1"
    );
}

#[test]
fn speeds_are_read() {
    let read = |text: &str| text.parse().ok().map(|Velocity { period, dx, dy }| (period, dx, dy));
    let speeds = ["c", "c/3", "2C/5 orthogonal", "c/4d", "(2, -1)c/6"].map(read);
    assert_eq!(speeds, [(1, 0, 1), (3, 0, 1), (5, 0, 2), (4, 1, 1), (6, 2, -1)].map(Some));
    assert_eq!(["", "3", "c3", "c/", "c/4x", "(1)c/2"].map(read), [None; 6]);
    let half: Velocity = "c/2".parse().unwrap();
    assert_eq!([4, 3].map(|it| half.with_period(it).map(|it| it.dy)), [Some(2), None]);
}

#[test]
fn a_template_is_read_as_people_type_it() {
    let cells = [[Some(true), None, None], [Some(false), Some(true), Some(false)]];
    for text in [
        "O??\n.O.",
        "\u{feff}! mine\r\n\r\n  *??\r\n  .*\r\n\r\n",
        "1, ?, ?\n0, 1, 0",
        "# ? ?\n- # -",
    ] {
        assert_eq!(search::template(text).unwrap(), Region::Template(cells.into()), "{text}");
    }
    for text in ["O??\nXO.", "O??\n.O ?", "O??\n.é."] {
        assert_eq!(search::template(text).unwrap_err().line(), Some(2), "{text}");
    }
}

#[test]
fn a_still_life_is_completed_in_its_place() {
    let start = pattern("#CXRLE Pos=-7,4\nx = 2, y = 2, rule = B3/S23:T30,30\n2o$o!");
    let free: Vec<_> = Rect::new(Point::new(-6, 5), 3, 3).points().collect();
    let whole = |bits| &subset(&free, bits) | &points(&start.cells);
    let life = model::Rule::life();
    let expected = (0..512).map(whole).filter(|it| model::run(it, &life, 1) == *it);
    let unknown = free.iter().copied().collect();
    let search = Search::completion(&start, &unknown, &aiming_at(Goal::All)).unwrap();
    let found = search.finish().unwrap().patterns;
    assert!(found.iter().all(|it| it.world == start.world));
    let found: BTreeSet<_> = found.iter().map(|it| points(&it.cells)).collect();
    // Two of the nine are mirror images of others, and a list has each shape once.
    let expected: BTreeSet<_> = expected.collect();
    assert!(found.is_subset(&expected) && (found.len(), expected.len()) == (7, 9));
}

#[test]
fn an_ancestry_ends_at_a_garden_of_eden_or_at_its_depth() {
    let depth = |text| {
        let ancestry = search::Ancestry::new(&pattern(text), u64::MAX, &Options::default());
        ancestry.unwrap().finish().unwrap().generations
    };
    assert_eq!(depth("x = 3, y = 1, rule = B/S8\nobo!"), 0);
    assert_eq!(depth("x = 1, y = 1, rule = B/S012345678\no!"), 8);
}

#[test]
fn a_silhouette_keeps_lines_that_are_thinner_than_a_cell() {
    let square = Rect::new(Point::new(10, 10), 100, 100);
    let is_on_line = |at| square.contains(at) && !square.grown(-1).contains(at);
    let image = life::Grid::from_fn(120, 120, |at| [if is_on_line(at) { 255 } else { 0 }; 4]);
    let frame = pattern("5o$o3bo$o3bo$o3bo$5o!");
    assert_eq!(life::silhouette(&image, (5, 5)).to_grid().unwrap(), frame.to_grid().unwrap());
}

#[test]
fn a_silhouette_is_the_figure_on_any_ground() {
    let glider = pattern("bo$2bo$3o!");
    let corner = glider.frame().corner.to_point().unwrap();
    let (black, white) = ([0, 0, 0, 255], [255; 4]);
    for (figure, ground) in
        [(black, white), (white, black), (white, [255, 255, 255, 0]), ([250, 220, 0, 255], white)]
    {
        let is_lit =
            |Point { x, y }| glider.cells.get(&(Point::new(x / 5 - 2, y / 5 - 1) + corner).into());
        let image = life::Grid::from_fn(40, 30, |at| if is_lit(at) { figure } else { ground });
        assert_eq!(life::silhouette(&image, (3, 9)).to_grid().unwrap(), glider.to_grid().unwrap());
    }
    let plate = Rect::new(Point::new(2, 2), 20, 20);
    let icon = life::Grid::from_fn(24, 24, |at| match at {
        Point { x: 6..18, y: 10..14 } => white,
        _ if plate.contains(at) => black,
        _ => [0; 4],
    });
    assert_eq!(life::silhouette(&icon, (3, 3)).population(), 3u8.into());
    assert!(life::silhouette(&life::Grid::filled(4, 4, white), (9, 9)).cells.is_empty());
}

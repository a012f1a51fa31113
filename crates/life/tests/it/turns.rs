//! Turning and running commute, in every rule and world, or the turn is refused.

use life::{Cells, Format, Pattern, Point, Rule, RuleFile, RuleFiles, Turn, World};
use proptest::prelude::*;

use crate::{pattern, points, seeded, soup};

const TURNS: [Turn; 9] = [
    Turn::Rotate90,
    Turn::Rotate180,
    Turn::Rotate270,
    Turn::FlipX,
    Turn::FlipY,
    Turn::Rotate60,
    Turn::Rotate120,
    Turn::Rotate240,
    Turn::Rotate300,
];

/// Each rule, and how many of the turns it takes on the plane.
const RULES: [(&str, usize); 30] = [
    ("B3/S23", 5),
    ("B2-a3/S12", 5),
    ("B013/S2", 5),
    ("B13/S012V", 5),
    ("B2/S34H", 7),
    ("B2o3m56/S2-p4oH", 7),
    ("2m34/2o/3H", 7),
    ("B2o/S2m34HHistory", 7),
    ("B3/S1237|B2/SV", 5),
    ("B3/S23|MAPVqkgZQ", 5),
    ("B2o/S2m34H|MAPFgFoF2gXgH5oF4B+gH4A6A", 7),
    ("W30", 5),
    (
        "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAQ",
        5,
    ),
    ("MAPFgFoF2gXgH5oF4B+gH4A6A", 7),
    ("MAPVqkgZQ", 5),
    ("345/2/4", 5),
    ("MAPFgFoF2gXgH5oF4B+gH4A6A/3", 7),
    ("LifeSuper", 5),
    ("B2/S34HHistory", 7),
    ("B3/S23Investigator", 5),
    ("R2,C0,S4-7,B4-5,NB", 5),
    ("R2,C3,S3-6,B3-4,NH", 7),
    ("R2,C0,S1-2,B2,N3", 3),
    ("R1,C0,S3-5,B4,NL", 1),
    ("R1,C0,S2-3,B3,NW120101121", 0),
    ("WireWorld", 5),
    ("JvN29", 0),
    ("rotate4", 3),
    ("reflect_horizontal", 1),
    ("permute", 5),
];

/// Each world, and how many of the turns it takes in Conway's rule.
const WORLDS: [(&str, usize); 23] = [
    ("plane", 5),
    ("T12,9", 5),
    ("P9,12", 5),
    ("T12+5,9", 5),
    ("T10,12-3", 5),
    ("T0,8", 5),
    ("T9,0", 5),
    ("P8,0", 5),
    ("P0,9", 5),
    ("K12*,9", 5),
    ("K9,11*", 5),
    ("K12*+1,9", 2),
    ("K9,10*+1", 2),
    ("C12,9", 5),
    ("C10,10", 5),
    ("S10", 1),
    ("S9", 1),
    ("disc:12", 5),
    ("triangle:12", 5),
    ("hexagon:7", 5),
    ("wrapped hexagon:7", 5),
    ("wrapped 9o$9o$9o$9o$9o$9o$9o$9o!", 5),
    // A cross tiles the plane in two ways, which are mirror images.
    ("wrapped 3b3o$3b3o$3b3o$9o$9o$9o$3b3o$3b3o$3b3o!", 3),
];

/// A notation, or the name of a symmetry that a rule file has.
fn rule(name: &str) -> Rule {
    let files = RuleFiles::new(|name| {
        let text = format!(
            "@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:{name}\n\
             0,1,2,0,0,1\n0,1,0,0,0,2\n1,0,0,2,0,0\n2,1,0,0,0,1\n"
        );
        Ok(Some(RuleFile { path: name.into(), text, is_embedded: true }))
    });
    name.parse().or_else(|_| files.rule(name)).unwrap()
}

fn world(name: &str) -> World {
    match name.strip_prefix("wrapped ") {
        Some(shape) => World::wrapped(shape.parse().unwrap()).unwrap(),
        None => name.parse().unwrap_or_else(|_| World::shaped(name.parse().unwrap())),
    }
}

/// A soup of several states that reaches every edge of these worlds.
fn sample(rule: Rule, world: World, seed: u64) -> Pattern {
    let mut start = Pattern::default();
    (start.rule, start.world) = (rule, world);
    for state in 1..rule.states().min(4) as u8 {
        let cells = points(&soup(14, 14, seed + u64::from(state)).cells).into_iter();
        let cells: Cells = cells.filter(|&cell| start.world.contains(cell)).collect();
        start.add(&cells.with_state(state)).unwrap();
    }
    start
}

fn turned(mut pattern: Pattern, turn: Turn) -> Option<Pattern> {
    pattern.turn(turn).ok().map(|()| pattern)
}

/// How many turns are taken. Each must commute with running, also through a saved file.
fn check(start: &Pattern) -> usize {
    let later = life::run(start.clone(), 6u8).unwrap();
    let commutes = |&turn: &Turn| {
        let [first, expected] = [start, &later].map(|it| turned(it.clone(), turn));
        assert_eq!(first.is_some(), expected.is_some());
        let (Some(first), Some(expected)) = (first, expected) else { return false };
        let mut file = Vec::new();
        Format::Rle.write(&first, &mut file).unwrap();
        let found = life::run(pattern(&String::from_utf8(file).unwrap()), 6u8).unwrap();
        assert!(first.population() == start.population(), "{turn} of {start:?}");
        assert!(found.cells == expected.cells, "{turn} of {start:?}");
        true
    };
    TURNS.iter().filter(|turn| commutes(turn)).count()
}

#[test]
fn every_rule_takes_the_turns_that_it_can() {
    let counts = RULES.map(|(name, _)| (name, check(&sample(rule(name), World::PLANE, 1))));
    assert_eq!(counts, RULES);
}

#[test]
fn every_world_takes_the_turns_that_it_can() {
    let counts = WORLDS.map(|(name, _)| (name, check(&sample(Rule::LIFE, world(name), 1))));
    assert_eq!(counts, WORLDS);
}

proptest! {
    #![proptest_config(seeded(250))]

    #[test]
    fn turning_and_running_commute(rule_index in 0..RULES.len(), world_index in 0..WORLDS.len(), seed in 0..1000u64) {
        let start = sample(rule(RULES[rule_index].0), world(WORLDS[world_index].0), seed);
        // A rule of a larger range runs only in some worlds.
        prop_assume!(!RULES[rule_index].0.starts_with('R') || start.world.rect().is_some() || start.world == World::PLANE);
        check(&start);
    }

    #[test]
    fn hexagonal_turns_move_each_cell(width in 1..300u64, height in 1..300u64, x in -99..99i64, y in -99..99i64) {
        let cells = soup(width, height.min(3000 / width + 1), 1).cells.moved(&(x, y).into());
        for (turn, [xx, xy, yx, yy]) in [
            (Turn::Rotate60, [1, -1, 1, 0]),
            (Turn::Rotate120, [0, -1, 1, -1]),
            (Turn::Rotate240, [-1, 1, -1, 0]),
            (Turn::Rotate300, [0, 1, -1, 1]),
            (Turn::FlipX, [-1, 1, 0, 1]),
            (Turn::FlipY, [1, -1, 0, -1]),
        ] {
            let moved = points(&cells).into_iter().map(|Point { x, y }| Point::new(xx * x + xy * y, yx * x + yy * y));
            prop_assert_eq!(points(&cells.turned_hexagonally(turn).unwrap()), moved.collect());
        }
    }
}

#[test]
fn each_turn_reads_as_it_prints() {
    assert_eq!(TURNS.map(|turn| turn.to_string().parse()), TURNS.map(Ok));
}

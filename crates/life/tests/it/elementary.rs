//! A Wolfram rule from one row, against the automaton as a textbook has it.

use life::check::Suite;
use life::{Boards, Format, Pattern, ReadOptions, World, WorldChoice};
use proptest::prelude::*;

use crate::{pattern, seeded};

fn opened(text: &str, rule: &str, world: Option<&str>) -> Pattern {
    let mut options = ReadOptions::default();
    (options.rule, options.world) = (rule.parse().ok(), world.map(|it| it.parse().unwrap()));
    Pattern::read(text, &options).unwrap().0
}

#[test]
fn only_one_row_in_a_wolfram_rule_gets_room_below() {
    for (text, rule, world, expected) in [
        ("00100", "W30", None, "T5,0"),
        ("00100", "rule 30", Some("torus"), "T5,0"),
        ("00100", "W30", Some("box"), "P5,0"),
        ("o!", "W30", Some("torus:9x1"), "T9,0"),
        ("x = 1, y = 1, rule = B3/S23:T7,1\no!", "W30", None, "T7,0"),
        ("00100", "W30", Some("plane"), "plane"),
        ("1", "W30", None, "plane"),
        ("00100\n00000", "W30", None, "torus:5x2"),
        ("00100", "Life", None, "torus:5x1"),
    ] {
        assert_eq!(opened(text, rule, world).world.to_string(), expected, "{text} {world:?}");
    }
    let mut row = pattern("00100");
    row.set_rule("W30".parse().unwrap()).unwrap();
    assert_eq!(row.world, "T5,0".parse::<World>().unwrap());
}

#[test]
fn a_file_that_names_its_rule_and_one_row_keeps_them() {
    let saved = "#CXRLE Pos=-2,0\nx = 4, y = 1, rule = W30:T7,1\n2obo!\n";
    let (start, notes) = Pattern::read(saved, &ReadOptions::default()).unwrap();
    assert!(notes[0].message.ends_with("T7,0"), "{notes:?}");
    assert_eq!(pattern(&Format::Macrocell.text(&start, 1 << 20).unwrap()), start);
    // This is Golly's result.
    let end = life::run(start, 3u8).unwrap();
    assert_eq!(Format::Matrix.text(&end, 1 << 20).unwrap(), "1110110\n");
}

#[test]
fn a_board_that_cannot_grow_needs_a_second_row() {
    let rule = "W30".parse().unwrap();
    for height in [1, 2] {
        let world = WorldChoice::Given(World::torus(3, height as u64).unwrap());
        assert_eq!(Boards::new(&[0; 6], 3, height, rule, &world).is_ok(), height == 2);
        assert_eq!(Suite::new(rule, world).is_ok(), height == 2);
    }
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn each_row_is_a_generation(inner in prop::collection::vec(0..2u8, 3..70), half in 0..128u8, wraps: bool, legs in [0..9usize, 0..9]) {
        let mut rows = vec![[inner, vec![1]].concat()];
        let width = rows[0].len();
        for time in 0..legs[0] + legs[1] {
            // One place to the left of the row is index 0.
            let cell = |x: usize| rows[time][(x + width - 1) % width] * u8::from(wraps || (1..=width).contains(&x));
            let next = (0..width).map(|x| (2 * half) >> (4 * cell(x) + 2 * cell(x + 1) + cell(x + 2)) & 1).collect();
            rows.push(next);
        }
        let line = |row: &Vec<u8>| row.iter().map(u8::to_string).collect::<String>() + "\n";
        let expected: String = rows.iter().filter(|row| row.contains(&1)).map(line).collect();

        let start = opened(&line(&rows[0]), &format!("W{}", 2 * half), (!wraps).then_some("box"));
        let saved = Format::Rle.text(&life::run(start, legs[0]).unwrap(), 1 << 20).unwrap();
        let end = life::run(pattern(&saved), legs[1]).unwrap();
        prop_assert_eq!(Format::Matrix.text(&end, 1 << 20).unwrap(), expected);
    }
}

//! Files as they occur in the wild: what their authors meant, or the fault and its place.

use life::{Cells, InputErrorKind, Pattern, Point, ReadOptions};

use crate::{classic, pattern, points};

fn fault(text: &str) -> String {
    text.parse::<Pattern>().unwrap_err().in_file("f")
}

fn corner(pattern: &Pattern) -> (i64, i64) {
    let Point { x, y } = pattern.cells.bounds().unwrap().corner.to_point().unwrap();
    (x, y)
}

fn in_world(text: &str, world: &str) -> Result<(Pattern, Vec<life::Note>), life::InputError> {
    let mut options = ReadOptions::default();
    options.world = Some(world.parse().unwrap());
    Pattern::read(text, &options)
}

#[test]
fn a_glider_in_every_dress() {
    for text in [
        "x=3,y=3\nbo$2bo$3o!",
        "X = 3, Y = 3, Rule = B3 / S23, skip = 1, fps = 8\nbo$bbo$ooo$!",
        "x = 3, y = 3, rule = B3/S23 bo$2bo$3o!",
        "x = 3, y = 3, rule = B3 S23\nbo$2bo$3o!",
        "x = 3, y = 3, rule = b3 s23 bo\n$2bo$3o!",
        "x = 3, y = 3, rule = S 23 B 3, fps = 8\nbo$2bo$3o!",
        "x = 3, y = 3, rule = Life History\nBAD$2BC$EAo!",
        "x = 3, y = 3,rule=23/3,\n b o $ 2\nb o $\n#C aside\n3 x 2! and then\nx = 1, y = 1\no!",
        "My glider\n#P 5 7\nx = 0, y = 0\n.A$2.A$3A!",
        "#Life 1.05\nx = 3, y = 3\nbo$2bo$3o!",
        "x = 3, y = 3, rule = LifeHistory\nBAD$2BC$EAo!",
        "x = 3, y = 3\n#r 23/3\nbo$2bo$\n #P 1 1\n3o!",
        "#R 23/3\n.*\n\n..*\n***",
        "#r 23/3\nbo$2bo$3o!",
        "bo\n$2bo$3o!",
        "!Name: glider\n.O\n..O\nOOO",
        "! dblife\n4k@!\n.O\n2.O\n3O",
        "#C a picture\n.*\n..*\n!late\n***",
        "   O\n    O\n  OOO",
        "```\n.#.\n..#\n###\n```",
        "#Life 1.05\n#R 23/36\n#N\n#P 1 0\n*\n\n.O\n#P 0 2\n***",
        "#r B3/S23\n#P\n.*\n..*\n***",
        "#Life 1.06\n1 0\n 2 1\n0 2\n1 2\n2 2\n2 2",
        "1 0\n2 1\n0 2\n1 2\n2 2",
        "xq4_456",
        "[M2]\n$.*$..*$***$\n4 0 0 0 1\n5 2 0 0 0\n",
    ] {
        let read = pattern(text);
        let moved =
            read.cells.moved(&(&life::Position::default() - &read.cells.bounds().unwrap().corner));
        assert_eq!(
            (points(&moved), read.rule),
            (points(&classic("glider").cells), life::Rule::LIFE),
            "{text:?}"
        );
    }
}

#[test]
fn a_matrix_fills_a_torus() {
    for text in [
        "010\n001",
        "0,1,0\n0,0,1",
        "My matrix\n0 1 0\n0 0 1",
        "[[0,1,0],\n [0,0,1]]",
        "[[0. 1. 0.]\n [0.0 0.0 1.0]]",
        "[[0 1 0]\n [0 0 1]]",
        "[[false,true,false],[0,0,1]]",
    ] {
        let read = pattern(text);
        assert_eq!(read.world.to_string(), "torus:3x2", "{text:?}");
        assert_eq!(read.cells, Cells::from_iter([Point::new(0, -1), Point::new(1, 0)]));
    }
}

#[test]
fn a_rule_line_counts_wherever_its_format_has_one() {
    for text in [
        "#r 23/36\n***",
        "#R 23/36\n***",
        "#r 23/36\n3o\n!",
        "x = 3, y = 1\n#r 23/36\n3o!",
        "#r 2/2\nx = 3, y = 1, rule = 23/36\n3o!",
    ] {
        let read = pattern(text);
        assert_eq!(
            (read.rule.to_string(), read.cells.population()),
            ("B36/S23".into(), 3u8.into()),
            "{text:?}"
        );
    }
}

#[test]
fn apgcodes_skip_columns_and_start_strips() {
    let expected = [(0, 0), (3, 0), (7, 0), (13, 4), (0, 5)].map(|(x, y)| Point::new(x, y));
    assert_eq!(pattern("xs5_1w1x1y1gz1").cells, Cells::from_iter(expected));
}

#[test]
fn positions_are_gollys() {
    for (text, expected) in [
        ("#C first\n#CXRLE Pos=-40, 17 Gen=5\nx = 1, y = 1\no!", (-40, 17)),
        ("x = 3, y = 1, rule = B3/S23:T10, 8\n3o!", (-1, 0)),
        ("x = 30, y = 1, rule = B3/S23:T10,8\n3o!", (-5, -4)),
        ("x = 0, y = 0, rule = B3/S23:T0,8\n3o!", (0, -4)),
        ("[M2]\n*$", (-4, -3)),
        ("[M2]\n*$\n4 0 0 0 1", (0, 1)),
        ("[M2]\n#R LifeHistory\n1 2 0 0 3\n2 0 0 0 1", (1, 2)),
    ] {
        assert_eq!(corner(&pattern(text)), expected, "{text:?}");
    }
}

#[test]
fn a_flag_keeps_a_position_that_fits_and_centres_the_rest() {
    for (text, world, expected) in [
        ("#CXRLE Pos=2,3\nx = 3, y = 1\n3o!", "torus:10x8", (2, 3)),
        ("#CXRLE Pos=3,3\nx = 3, y = 1\n3o!", "torus:10x8", (-1, 0)),
        ("x = 8, y = 6\n3o!", "box:10x8", (-4, -3)),
        ("x = 80, y = 60\n3o!", "box:10x8", (-1, 0)),
        ("x = 8, y = 6\n3o!", "torus", (-4, -3)),
        ("x = 8, y = 6\n3o!", "plane", (0, 0)),
    ] {
        assert_eq!(corner(&in_world(text, world).unwrap().0), expected, "{text:?} in {world}");
    }
    assert!(in_world("11o!", "torus:10x8").unwrap_err().message().contains("11x1"));
}

#[test]
fn what_is_skipped_or_dropped_is_told() {
    for (text, expected) in [
        ("Title\nx = 1, y = 1\no!", "f:1: skipped the title `Title`"),
        ("x = 3, y = 1\n3o", "f: the cells have no closing `!`, so the file may be cut short"),
        ("x = 9, y = 1, rule = B3/S23:T6,6\n9o!", "f: dropped 3 cells outside the grid"),
    ] {
        let notes = Pattern::read(text, &ReadOptions::default()).unwrap().1;
        assert_eq!(notes.iter().map(|note| note.in_file("f")).collect::<Vec<_>>(), [expected]);
    }
}

#[test]
fn faults_are_placed() {
    for (text, start) in [
        ("x = 3, y = 2\n3o$\nb?o!", "f:3:2: expected b, o, $ or a count, found `?`"),
        ("x = 3, y = 1\nAC!", "f:2:2: this cell is in state 3"),
        ("x = 3, y = 1\npA!", "f:2:1: this cell is in state 25"),
        ("x = 3, y = 1\n0o!", "f:2:1: a count cannot start with 0"),
        ("x = 3, y = 1\no#o$3o!", "f:2:2: expected b, o"),
        ("x = 3, y = 1, rule = LifeHistory\nAF!", "f:2:2: this is a LifeHistory wall"),
        ("x = 3, y = 1, rule = WireWorld\n?!", "f:1:22: the rule `WireWorld`"),
        ("x = 3, y = 1, rule = B3/S23:S3,4\no!", "f:1:29: the grid `S3,4`"),
        ("x = 3, y = 1, rule = B3/S23:T10 8\no!", "f:1:33: expected a field such as"),
        ("x = 3, y = 1,500\no!", "f:1:14: expected a field such as"),
        ("x = 3, y = 1, b3s23\no!", "f:1:15: expected a field such as"),
        ("x = 3, y = 1, rule = B2 S34 H\no!", "f:1:22: the rule `B2 S34 H` is a hexagonal"),
        ("#R B3/S23:T10 8\n***", "f:1:11: the grid `T10 8` is not in a form"),
        ("#C life-shape v1 walls 99999999o!\no!", "f:1:24: a shape may be at most"),
        ("x = three, y = 1\no!", "f:1:5: expected a size"),
        ("#CXRLE Pos=1\nx = 1, y = 1\no!", "f:1:12: expected Pos=x,y"),
        ("#C life-shape v2 wrap o!\nx = 1, y = 1\no!", "f:1:15: this shape is in version `v2`"),
        ("!\n.O\n.X", "f:3:2: expected `.` or `O`, found `X`"),
        ("!\n.O\n.#", "f:3:2: expected `.` or `O`, found `#`"),
        ("!\n.O\n#.O", "f:3:1: expected `.` or `O`, found `#`"),
        ("1. 1.\n1. 1.", "f:1:2: expected a digit from 0 to 1"),
        (".O\n0O", "f:2:1: expected `.` or `O`"),
        ("#Life 1.06\n1 2\n3", "f:3:1: expected two coordinates"),
        ("#Life 1.06\n1 2\n3 x", "f:3:3: expected a coordinate"),
        ("[M2]\n**$\n4 1 0 0 7", "f:3:9: node `7` is not defined"),
        ("[M2]\n**$\n5 1 0 0 0", "f:3:3: node 1 is of level 3"),
        ("[M2]\n.........*$", "f:2:9: a leaf is only 8×8"),
        ("[M2]\n1 0 2 0 0", "f:2:5: this cell is in state 2"),
        ("xq4_15?", "f:1:7: expected 0 to 9 or a to z"),
        ("ov_s500", "f:1:1: this apgcode holds no cells"),
        ("010\n012", "f:2:3: expected a digit from 0 to 1"),
        ("[[0,1],\n[1]]", "f:2:3: this row has 1 cell"),
        ("[[0,1],[1,", "f:1:11: the matrix is cut short"),
        ("[[[[[[0]]]]]]", "f:1:3: expected 0 or 1"),
        ("#MCell 4.00\n#GAME Life", "f:1:1: this is the MCell format"),
        ("Dear reader,\nthis is no pattern.", "f:1:1: this is no pattern"),
        ("#C only this", "f:1:1: there are comments here, but no cells"),
    ] {
        assert!(fault(text).starts_with(start), "{}", fault(text));
    }
}

/// A macrocell file of a few lines, in which a square with a side of 2^20 is full.
fn full_square(remark: &str) -> String {
    let levels = (4..=20).map(|level| format!("\n{level}{}", format!(" {}", level - 3).repeat(4)));
    format!("[M2]\n{remark}\n{}{}", "********$".repeat(8), levels.collect::<String>())
}

#[test]
fn cutting_a_vast_pattern_to_its_world_keeps_within_the_memory() {
    let mut options = ReadOptions::default();
    options.max_memory = 1024 * 100;
    let population = |remark| {
        let read = Pattern::read(&full_square(remark), &options);
        read.map(|(pattern, _)| pattern.cells.population()).map_err(|error| error.kind())
    };
    assert_eq!(population("#R B3/S23:T500001,300000"), Ok((500_001u64 * 300_000).into()));
    assert_eq!(population("#R B3/S23:P0,99999"), Ok((99_999u64 << 20).into()));
    assert_eq!(population("#C life-shape v1 walls triangle:300"), Ok(90_000u32.into()));
    assert_eq!(population("#C life-shape v1 walls triangle:50000"), Err(InputErrorKind::Limit));
}

#[test]
fn the_limits_of_reading_hold_on_both_sides() {
    let mut options = ReadOptions::default();
    options.max_memory = 1024 * 100;
    let tower = |top: usize| {
        (4..=top).fold("[M2]\n*$\n".to_owned(), |text, level| {
            text + &format!("{level} {} 0 0 0\n", level - 3)
        })
    };
    let far = 1u64 << 57;
    for (most, more) in [
        ("6400o!".into(), "6401o!".into()),
        (format!("{}bo!", far - 1), format!("{}bo!", far + 1)),
        (format!("#Life 1.06\n0 -{far}"), format!("#Life 1.06\n0 -{}", far + 1)),
        (tower(40_000), tower(40_001)),
    ] {
        assert!(Pattern::read(&most, &options).is_ok());
        assert_eq!(Pattern::read(&more, &options).unwrap_err().kind(), InputErrorKind::Limit);
    }
    options.max_memory = u64::MAX;
    assert!(Pattern::read("134217800o!", &options).unwrap_err().message().contains("2,097,152"));
}

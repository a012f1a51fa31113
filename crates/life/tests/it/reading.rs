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
        "x = 3, y = 3,rule=23/3,\n b o $ 2\nb o $\n#C aside\n3 x 2! and then\nx = 1, y = 1\no!",
        "My glider\n#P 5 7\nx = 0, y = 0\n.A$2.A$3A!",
        "#Life 1.05\nx = 3, y = 3\nbo$2bo$3o!",
        "\tX\t\n\t\tX\nX\tX\tX",
        "#MCell 4.20\n#rule23/3\n#L.A\\$2.A$3A\n#MCell 4.20\n#L 9A",
        "#MCell 4.20\n#GAME Life\n#RULE 23/3\n#L .A$2.B\n#L $3A",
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
        "b3s23/xq4_456",
        "https://catagolue.hatsya.com/object/xq4_456/b3s23",
        "x = -3, y = -3\nbz$2bz$3z!",
        "x = 3, y = 3\nBO$2BO$3O!",
        "BO$2BO$3O!",
        "x = 3, y = 3\nbo\\$2bo\\$3o!",
        "See [code]x = 3, y = 3\nbo$2bo$3o![/code] for more",
        "> > x = 3, y = 3\n> > bo$2bo$3o!",
        "On Monday you wrote:\n> #Life 1.05\n> .*\n> ..*\n> ***",
        "On Monday you wrote:\n> #Life 1.06\n> 1 0\n> 2 1\n> 0 2\n> 1 2\n> 2 2",
        "On Monday you wrote:\n> [M2]\n> .*$..*$***$",
        "My glider\nbo$2bo$3o!",
        "My glider\n\n.O\n..O\nOOO",
        "My glider\n.#.\n..#\n###",
        ":glider: (c/4 diagonal, p4) Found in\n   1970.\n\t.*.\n\t..*\n\t***\n  It is small.",
        "-X-\n--X\nXXX",
        ".x\n..x\nxxx",
        ". O .\n. . O\nO O O",
        "!Name: a\n.\tO\n.\t.\tO\nO\tO\tO",
        "- # -\n- - #\n# # #",
        "#Life 1.05\n#P0 0\n. * .\n. . *\n* * *",
        "!Name: a\n\n.O\n\n..O\n\nOOO",
        "#Random glider\n#Pretty\n#README\n.O\n..O\nOOO",
        "(1, 0)\n(2, 1)\n(0, 2)\n(1, 2)\n(2, 2)",
        "cells = {(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)}",
        "x,y\n1,0\n2,1\n0,2\n1,2\n2,2",
        "row;col\n0;1\n1;2\n2;0\n2;1\n2;2",
        "0,−1\n1,0\n−1,1\n0,1\n1,1",
        "[[0,-1],[1,0],[-1,1],[0,1],[1,1]]",
        "{\"cells\": [[1.0,0],[2,1],[0,2],[1,2],[2,2]]}",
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
        "FALSE,TRUE,FALSE\nFALSE,FALSE,TRUE\n,,",
        "\"0\",\"1\",\"0\"\n\"0\",\"0\",\"1\"",
        "# 2023-09-04\n0.0e+00 1.0e+00 0.0e+00\n0.0e+00 0.0e+00 1.0e+00",
        "0. 1. 0.\n0. 0. 1.",
        "0,1,2\n0,1,0\n0,0,1",
        "a,b,c\n0,1,0\n0,0,1",
        "X1,X2,X3\n0,1,0\n0,0,1",
        "board = np.array([[0, 1, 0],\n    [0, 0, 1]], dtype=bool)",
        "[0, 1, 0]\n[0, 0, 1]",
        "{\n \"name\": \"two\",\n \"cells\": [[0,1,0],[0,0,1]]\n}",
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
        "#r23/36\n3o!",
        "#R B36/S23\nx = 3, y = 1\n3o!",
        "#Rule: B36/S23\n3o!",
        "#Life 1.05\n#R23/36\n***",
        "#Life 1.06\n#Rb36s23\n0 0\n1 0\n2 0",
        "[M2]\n#RB36/S23\n***$",
        "!Name: a\n#r23/36\nOOO",
        "b36s23/xp2_7",
        "catagolue.hatsya.com/object/xp2_7/b36s23?x=1",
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
        ("[M2]\n#R LifeHistory\n1 2 0 0 3\n2 0 0 0 1", (0, 1)),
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
        ("3o!\nx = 1, y = 1\no!", "f:2: a second pattern starts here; only the first was read"),
        ("!Name: a\nO\n!Name: b\nO", "f:3: a second pattern starts here; only the first was read"),
        ("[M2]\n*$\n[M2]\n**$", "f:3: a second pattern starts here; only the first was read"),
        (
            "#Life 1.06\n0 0\n#Life 1.06\n5 5",
            "f:3: a second pattern starts here; only the first was read",
        ),
        ("xp2_7\nxs4_33", "f:2: a second pattern starts here; only the first was read"),
        ("O O O", "f:1: read the spaces as gaps between cells; write `.` for a dead cell"),
        (". O .\n.OO", "f:1: read the spaces in this picture as dead cells"),
        ("[[0,1],[1,1]]", "f: read a matrix; for coordinates, put `#Life 1.06` above them"),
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
        ("x = 3, y = 1, rule = LifeHistory\nAG!", "f:2:2: this cell is in state 7"),
        ("x = 3, y = 1, rule = Evoloop\n?!", "f:1:22: the rule `Evoloop`"),
        ("x = 3, y = 1, rule = B3/S23:S3,4\no!", "f:1:29: the grid `S3,4`"),
        ("x = 3, y = 1, rule = B3/S23:T10 8\no!", "f:1:33: expected a field such as"),
        ("x = 3, y = 1,500\no!", "f:1:14: expected a field such as"),
        ("x = 3, y = 1, b3s23\no!", "f:1:15: expected a field such as"),
        (
            "x = 3, y = 1, rule = B2 S37 H\no!",
            "f:1:27: the rule `B2 S37 H` is wrong at character 6",
        ),
        ("#R B3/S23:T10 8\n***", "f:1:11: the grid `T10 8` is not in a form"),
        ("#C life-shape v1 walls 99999999o!\no!", "f:1:24: a shape may be at most"),
        ("x = three, y = 1\no!", "f:1:5: expected a size"),
        ("#CXRLE Pos=1\nx = 1, y = 1\no!", "f:1:12: expected Pos=x,y"),
        ("#C life-shape v2 wrap o!\nx = 1, y = 1\no!", "f:1:15: this shape is in version `v2`"),
        ("!\n.O\n.X", "f:3:2: expected `.` or `O`, found `X`"),
        ("!\n.O\n.#", "f:3:2: expected `.` or `O`, found `#`"),
        ("!\n.O\n#.O", "f:3:1: expected `.` or `O`, found `#`"),
        ("x,y\nn/a none,0\n1,2", "f:2:1: expected a coordinate"),
        ("x,y\n#REF!,0\n1,2", "f:2:1: expected a coordinate"),
        ("XOX\nOXO", "f:1:2: expected `.` or `X`, found `O`"),
        (".O?.\n.OO.", "f:1:3: expected `.` or `O`, found `?`"),
        ("x = 3, y = 1\n.AB!", "f:2:3: this cell is in state 2"),
        ("[M2]\n#REvoloop\n*$", "f:2:3: the rule `Evoloop`"),
        ("5483\n2745\n5264", "f:1:1: this looks like an octopus grid"),
        ("7,4,9,5\n\n22 13\n8 2", "f:1:1: this looks like a bingo input"),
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
        ("[[0,1],\n[1]]", "f:2:3: this row has 1 digit"),
        ("[[0,1],[1,", "f:1:11: the table is cut short"),
        ("[[[0]],[[1]]]", "f:1:8: this is a second table"),
        ("#MCell 4.00\n#L 2Az", "f:2:6: expected `.`, `$`, a state or a count"),
        ("Dear reader,\nthis is no pattern.", "f:1:1: this is no pattern"),
        ("#C only this", "f:1:1: there are comments here, but no cells"),
    ] {
        assert!(fault(text).starts_with(start), "{}", fault(text));
    }
}

#[test]
fn only_the_first_of_two_patterns_is_read() {
    for text in [
        "o!\nx = 3, y = 1\n3o!",
        "!Name: a\nO\n!Name: b\nOOO",
        "[M2]\n*$\n[M2]\n***$",
        "#Life 1.05\n*\n#Life 1.05\n***",
        "#Life 1.06\n0 0\n#Life 1.06\n5 5",
        ":dot: An entry\n\t*\n:line: Another\n\t***",
    ] {
        assert_eq!(pattern(text).cells.population(), 1u8.into(), "{text:?}");
    }
}

#[test]
fn a_generation_needs_no_space_after_its_tag() {
    assert_eq!(pattern("[M2]\n#G100\n#Generated by me\n*$").generation, 100u8.into());
}

#[test]
fn comments_nodes_and_far_squares_count_against_the_memory() {
    let fault = |text: &str, max_memory| {
        let mut options = ReadOptions::default();
        options.max_memory = max_memory;
        Pattern::read(text, &options).err().map(|error| error.kind())
    };
    let squares = |gap: u64| format!("o{}b", gap - 1).repeat(1000) + "!";
    assert_eq!(fault(&squares(64), 1 << 20), None);
    for text in [
        "#\n".repeat(100_000) + "o!",
        "!a\n".repeat(100_000) + "O",
        format!("[M2]\n{}", "$\n".repeat(200_000)),
        squares(1 << 40),
    ] {
        assert_eq!(fault(&text, 1 << 20), Some(InputErrorKind::Limit), "{}", &text[..20]);
        assert_eq!(fault(&text, 1 << 24), None, "{}", &text[..20]);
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

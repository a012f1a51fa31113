//! Files as courses, forums and people's own programs write them, and our own outputs given by mistake.

use life::{Format, Pattern, ReadOptions};

use crate::{pattern, points};

/// The text's cells, moved to the origin, and its notes.
fn read(text: &str) -> (Vec<(i64, i64)>, Vec<String>) {
    let (read, notes) = Pattern::read(text, &ReadOptions::default())
        .unwrap_or_else(|error| panic!("{error} in {text:?}"));
    let corner = read.cells.bounds().unwrap_or_default().corner.to_point().unwrap();
    let mut cells: Vec<_> =
        points(&read.cells).into_iter().map(|at| (at.x - corner.x, at.y - corner.y)).collect();
    cells.sort_unstable();
    (cells, notes.iter().map(|note| note.in_file("f")).collect())
}

#[track_caller]
fn check_gliders(cases: &[(&str, &str)]) {
    for (text, note) in cases {
        let (cells, notes) = read(text);
        assert_eq!(cells, [(0, 2), (1, 0), (1, 2), (2, 1), (2, 2)], "{text:?}");
        assert_eq!(notes.last().map_or("", String::as_str), *note, "{text:?}");
    }
}

#[track_caller]
fn check_faults(cases: &[(&str, &str)]) {
    for (text, start) in cases {
        let fault = text.parse::<Pattern>().unwrap_err().in_file("f");
        assert!(fault.starts_with(start), "{fault}");
    }
}

#[test]
fn a_size_or_a_count_is_skipped_if_it_agrees() {
    check_gliders(&[
        ("4 3\n0100\n0010\n1110", "f:1: skipped the board's size, 4x3"),
        ("3,4\n0,1,0,0\n0,0,1,0\n1,1,1,0", "f:1: skipped the board's size, 4x3"),
        ("4\n3\n\n0 1 0 0\n0 0 1 0\n1 1 1 0\n", "f:1: skipped the board's size, 4x3"),
        ("3\n010\n001\n111", "f:1: skipped the board's size, 3x3"),
        ("3 3\n[[0,1,0],[0,0,1],[1,1,1]]", "f:1: skipped the board's size, 3x3"),
        ("Generation 1:\n3 4\n.*..\n..*.\n***.", "f:2: skipped the board's size, 4x3"),
        ("3x3\n░█░\n░░█\n███", "f:1: skipped the board's size, 3x3"),
        ("5\n1 0\n2 1\n0 2\n1 2\n2 2", "f:1: skipped the count `5`"),
        ("9 9\n5\n1,0\n2,1\n0,2\n1,2\n2,2", "f:1: skipped the size and the count `5`"),
    ]);
    assert_eq!(pattern("3 2\n1 1\n1 1\n0 0"), pattern("11\n11\n00"));
    assert_eq!(pattern("2\n1 1\n1 1"), pattern("11\n11"));
    assert_eq!(read("3\n0 0\n0 1\n1 0").0, [(0, 0), (0, 1), (1, 0)]);
    assert_eq!(pattern("1\n1\n1").world.to_string(), "torus:1x3");
}

#[test]
fn a_size_or_a_count_that_disagrees_is_named() {
    check_faults(&[
        ("4 4\n0100\n0010\n1110", "f:1:1: this may be a size, but the board below it is 4x3"),
        ("5\n3\n.*..\n..*.\n***.", "f:1:1: this may be a size, but the board below it is 4x3"),
        ("4 3\n0100\n0020\n1110", "f:3:3: expected a digit from 0 to 1"),
        ("4\n1 0\n2 1", "f:1:1: this may be a count, but it stands above 2 pairs"),
        ("120\n010\n001", "f:1:2: expected a digit from 0 to 1"),
        ("11\n010\n001", "f:1:3: this row has 2 digits"),
    ]);
    assert!("3 3\nbo$2bo$3o!".parse::<Pattern>().is_err());
}

#[test]
fn a_first_pair_that_could_be_a_size_gets_a_note() {
    let (cells, notes) = read("9 7\n1 8\n2 2");
    assert_eq!(cells.len(), 3);
    assert_eq!(
        notes,
        ["f:1: read the first pair as a cell; delete it if it is the size of the board"]
    );
    for text in ["9 7\n8 8", "9 7\n-1 0", "#Life 1.06\n9 7\n1 1", "9 7"] {
        assert_eq!(read(text).1, [""; 0], "{text:?}");
    }
}

#[test]
fn a_flat_list_is_coordinates_unless_it_can_be_a_row() {
    check_gliders(&[
        ("[1.0, 0, 2, 1, 0, 2, 1, 2, 2, 2]", ""),
        ("glider = {0,-1, 1,0,\n  -1,1, 0,1, 1,1}", ""),
        ("My glider\n[1 0 2 1 0 2 1 2 2 2]", "f:1: skipped the title `My glider`"),
    ]);
    assert_eq!(pattern("[0, 1, 1, 0]").world.to_string(), "torus:4x1");
    check_faults(&[("[1, 0, 2, 1, 5]", "f:1:2: this list has an odd count")]);
}

#[test]
fn a_picture_may_have_any_two_symbols() {
    check_gliders(&[
        ("░█░\n░░█\n███", "f:1: read `█` as a live cell"),
        ("░░▓▓░░\n░░░░▓▓\n▓▓▓▓▓▓", "f:1: read `▓▓` as a live cell"),
        ("  ██\n    ██\n██████", "f:1: read `██` as a live cell"),
        ("My glider\n\n □ ■ □\n □ □ ■\n ■ ■ ■", "f:3: read `■` as a live cell"),
        ("⬜\u{fe0f}⬛⬜\n⬜⬜⬛\u{fe0f}\n⬛⬛⬛", "f:1: read `⬛` as a live cell"),
        ("⬛🟩⬛\n⬛⬛🟩\n🟩🟩🟩", "f:1: read `🟩` as a live cell"),
        ("🌊🐟🌊🌊\n🌊🌊🐟🌊\n🐟🐟🐟🌊", "f:1: read `🐟` as a live cell"),
        ("·#·\n··#\n###", "f:1: read `#` as a live cell"),
        (".@.\n..@\n@@@", "f:1: read `@` as a live cell"),
        ("_A_\n__A\nAAA", "f:1: read `A` as a live cell"),
    ]);
    assert_eq!(read("░░░\n░░░"), (vec![], vec!["f:1: read `░` as a dead cell".into()]));
    for (text, population) in
        [("██\n██", 4), ("██░░\n██░░\n░░██\n░░██", 8), ("████\n████", 4), ("██\n██\n██", 3)]
    {
        assert_eq!(read(text).0.len(), population, "{text:?}");
    }
    check_faults(&[("░█░\n░▓█", "f:2:2: expected `░` or `█`, found `▓`")]);
}

#[test]
fn a_header_may_follow_words() {
    for text in [
        "Here it is: x = 3, y = 3, rule = B36/S23\nbo$2bo$3o!",
        "Hello,\n1. X=3,Y=3,Rule=B36/S23 bo$2bo$3o!",
        "With max = 5 (try it): x = 3, y = 3, rule = B36/S23\n#C a\n.A$2.A$3A!",
    ] {
        assert_eq!(pattern(text).rule.to_string(), "B36/S23", "{text:?}");
    }
    check_gliders(&[
        ("Here it is: x = 3, y = 3\nbo$2bo$3o!", "f:1: skipped the title `Here it is:`"),
        ("Seen at x = 5, y = 9\n.O\n..O\nOOO", "f:1: skipped the title `Seen at x = 5, y = 9`"),
        ("!From x = 3, y = 3, rule = B3/S23\n.O\n..O\nOOO", ""),
    ]);
}

#[test]
fn our_own_outputs_are_named() {
    let (haul, log) =
        (include_str!("../frozen/census-v1.json"), include_str!("../frozen/history-v1.jsonl"));
    check_faults(&[
        (haul, "f:1:1: this is a haul"),
        (&format!("$ cat h.json\n{}", haul.replace(',', ",\n  ")), "f:2:1: this is a haul"),
        (&haul.replace("life-census", "life-objects"), "f:1:1: this is the census of a pattern"),
        (log, "f:1:1: this is a history log"),
        (
            r#"{"generation":1,"population":1,"born":[[5,1]],"died":[]}"#,
            "f:1:1: this is a part of a history log",
        ),
        (
            "generation,population,born,died\n0,1,0,0\n1,0,0,1",
            "f:1:1: this is a log of `life --stats`",
        ),
        (
            r#"{"generation":4,"bounds":{"x":1},"engine":"tiles"}"#,
            "f:1:1: this is the report of a run",
        ),
        (
            r#"{"kind":"spaceship","apgcode":"xq4_153"}"#,
            "f:1:1: this is a report of `life analyze`",
        ),
        (r#"{"boards":3,"part1":4512}"#, "f:1:1: this is a report of `bingo`"),
    ]);
    assert_eq!(read(r#"{"engine": "mine", "bounds": 9, "cells": [[5, 1]]}"#).0.len(), 1);
}

#[test]
fn a_short_row_among_numbered_rows_is_placed() {
    let rows = (0..12).map(|row| format!("{row},0,1\n")).collect::<Vec<_>>().concat();
    check_faults(&[(&format!(",a,b\n{rows}12"), "f:14:3: this row has 0 digits")]);
}

#[test]
fn a_rule_that_golly_cannot_open_gets_a_warning() {
    let carried = "Fuse\nA!\n@RULE Fuse\n@TABLE\nn_states:3\nneighborhood:Moore\nsymmetries:none";
    for (rule, in_rle, gzipped, in_macrocell) in [
        ("B3/S23\no!", false, false, false),
        ("B03/S238\no!", false, false, false),
        ("B03/S23\no!", false, false, true),
        ("Bosco:T50,50\no!", false, false, true),
        ("Bosco:K50*,50\no!", true, false, true),
        ("Bosco:T50+1,50\no!", true, false, true),
        (carried, false, true, true),
    ] {
        let saved = pattern(&format!("x = 1, y = 1, rule = {rule}"));
        let warns = |format: Format| {
            format.warnings(&saved).iter().any(|note| note.message.contains("Golly"))
        };
        let found = (
            warns(Format::Rle),
            Format::Rle.gzip_warning(&saved).is_some(),
            warns(Format::Macrocell),
        );
        assert_eq!(found, (in_rle, gzipped, in_macrocell), "{rule}");
    }
}

#[cfg(feature = "files")]
#[test]
fn a_text_is_split_only_where_another_pattern_starts() {
    let populations = |text: &str| -> Vec<u32> {
        let file = life::PatternFile::new(text.into(), None, &life::OpenOptions::default());
        let read = |file: life::PatternFile| file.read(&ReadOptions::default()).unwrap().0;
        let each = file.unwrap().split().into_iter().map(read);
        each.map(|pattern| pattern.population().try_into().unwrap()).collect()
    };
    assert_eq!(populations("glider\r\n\r\n# a comment\r\nxs4_33\r\n3o! \r\n"), [5, 4, 3]);
    assert_eq!(populations("beehive"), [6]);
    assert_eq!(populations("\u{feff}glider\r\nblock\r\n"), [5, 4]);
    assert_eq!(populations("3o!  a blinker\n2o$2o!  a block\n"), [3, 4]);
    assert_eq!(populations("beehive\rblock\r"), [6, 4]);
    assert_eq!(populations("x = 3, y = 1\n3o!\n#N Two\nx = 2, y = 2\n2o$\n2o!\nblock\n"), [3, 4]);
    assert_eq!(
        populations("#CXRLE Pos=0,0\nx = 3, y = 1\n3o\n!\n#CXRLE Pos=0,0\nx = 0, y = 0\n!\no$o!"),
        [3, 0, 2]
    );
    assert_eq!(populations("!Name: One\n!Wow!\nOOO\n!Name: Two\nOO\nOO\n"), [3, 4]);
    assert_eq!(populations("#Life 1.06\n0 0\n#Life 1.06\n0 0\n1 1\n"), [1, 2]);
    assert_eq!(populations("Glider\n3o!\n\nBlock\n2o$3o!\n"), [3, 5]);
    // Each of these is one pattern.
    assert_eq!(populations("Glider\n2o$2o!\n"), [4]);
    assert_eq!(populations("Beehive\nxp2_7\n"), [3]);
    assert_eq!(populations("Pulsar\n3o$bo!\nSeen in a soup\n"), [4]);
    assert_eq!(populations("2o$\n2o!\nblock\n"), [4]);
    assert_eq!(populations("Look!\n#CXRLE Pos=0,0\nx = 3, y = 1\n3o!\n"), [3]);
    assert_eq!(populations("Nice find!\nx = 3, y = 1\n3o!\n"), [3]);
    assert_eq!(populations("Glider\n.O.\n..O\nOOO\n"), [5]);
}

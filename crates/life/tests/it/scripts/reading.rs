//! Finding a script in a file, and pasting the cells that it names.

use life::{Format, Label, Pattern, ReadOptions};

use super::{GLIDER, reopened};

fn notes(text: &str) -> (Pattern, Vec<String>) {
    let (pattern, notes) = Pattern::read(text, &ReadOptions::default()).unwrap();
    (pattern, notes.into_iter().map(|note| note.message).collect())
}

fn points(points: &[(i64, i64)]) -> life::Cells {
    points.iter().copied().collect::<Pattern>().cells
}

#[test]
fn a_script_is_read_wherever_a_format_has_comments() {
    let label = r#"LABEL 1 2 8 "a ]] b""#;
    for text in [
        format!("#C [[ {label} ]]\n{GLIDER}"),
        format!("[[ {label} ]]\n{GLIDER}"),
        format!("{GLIDER}#C [[ THEME 2 ]] words [[ {label} ]]"),
        format!("{} [[ {label} ]]", GLIDER.trim()),
        format!("{GLIDER}[[\nRLE g\nbo$2bo$3o!\nLABEL 1 2\n8 \"a\n]] b\"\n]]"),
        format!("#C LABEL 0 0 1 \"no\" [[ COLOR LABEL 240 255 255 \"no\" {label}\n{GLIDER}"),
        format!("[[\nRLE g\nbo$2bo$3o!\nLABEL 1 2 8 \"a ]] b\" ]]\n{GLIDER}"),
        format!("x = 3, y = 3\n[[ {label} ]]\nbo$2bo$3o!"),
        format!("[[ {label} ]]\nbo$2bo$3o!"),
        format!("{GLIDER}[[ {label}]]"),
        format!("{GLIDER}[[ LABEL 1 2 8 “a ]] b” ]]"),
        format!("{GLIDER}[[ {label} ]]\n\n[[ LABEL 0 0 8 \"second\" ]]\n{GLIDER}"),
        format!("[[ {label} ]]\n.O.\nOOO\n"),
        format!(".O.\nOOO\n[[ {label} ]]"),
        format!("![[ {label} ]]\n.O.\nOOO\n"),
        format!("#Life 1.05\n#D [[ {label} ]]\n#P 0 0\n***\n"),
        format!("#Life 1.06\n#D [[ {label} ]]\n0 0\n5 5\n"),
        format!("#MCell 4.20\n#D [[ {label} ]]\n#L 3A\n"),
        format!("[M2] (x)\n#C [[ {label} ]]\n***$\n4 0 0 0 1\n"),
    ] {
        assert_eq!(notes(&text).0.labels(), [Label::new(1.0, 2.0, 8.0, "a ]] b")], "{text}");
    }
}

#[test]
fn a_script_on_bare_lines_is_read_as_one_in_comments_is() {
    let script = "[[ X 3\nRLE block\n2o$2o!\nLABEL 0 0 4 \"one\"\nPASTE block 9 9\n]]\n";
    let clean = notes(&format!("{GLIDER}#C {}", script.trim().replace('\n', "\n#C ")));
    assert_eq!((clean.0.population(), &*clean.0.labels()[0].text), (9u8.into(), "one"));
    for text in [
        format!("{script}{GLIDER}"),
        format!("{GLIDER}{script}"),
        format!("{} {script}", GLIDER.trim()),
        format!("[code]{script}{GLIDER}[/code]").replace('\n', "\r\n"),
        format!("> {script}{GLIDER}").replace('\n', "\n> "),
    ] {
        assert_eq!(notes(&text), clean, "{text}");
    }
}

#[test]
fn brackets_that_hold_no_script_change_no_cell_and_no_comment() {
    for (brackets, is_noted) in [
        ("[[Glider]], [[T tetromino]], [[Zoom lens]] and [[ Gosper gun ]]", false),
        ("[[ 1, 0], [0, 1]].", false),
        ("[[ ZOOM 4]]", false),
        ("[[PASTE o! 9 9]]", true),
        ("[[ zoom 4 paste o! 9 9 ]]", true),
    ] {
        let comments = [brackets, "At T 30, or T 31 perhaps, STOP 20 and PASTE o! 9 9"];
        let (pattern, notes) = notes(&format!("#C {}\n{GLIDER}", comments.join("\n#C ")));
        assert_eq!(notes.len(), usize::from(is_noted), "{brackets}");
        let later = reopened(&life::run(pattern, 40u8).unwrap(), Format::Rle);
        assert_eq!(later.population(), 5u8.into(), "{brackets}");
        assert_eq!(later.comments, comments);
    }
}

#[test]
fn a_paste_takes_each_of_the_eight_transforms() {
    let images = [
        ("IDENTITY", (2, 1)),
        ("FLIP", (-2, -1)),
        ("FLIPX", (-2, 1)),
        ("FLIPY", (2, -1)),
        ("SWAPXY", (1, 2)),
        ("SWAPXYFLIP", (-1, -2)),
        ("RCW", (-1, 2)),
        ("RCCW", (1, -2)),
    ];
    for (transform, (x, y)) in images {
        for script in [
            format!("PASTE $2bo! 10 -20 {transform}"),
            format!("RLE a $2b o! 10 -20 {transform} PASTE a"),
            format!("RLE a o! 2 1 PASTET 0 PASTEMODE OR PASTE a 10 -20 {transform}"),
        ] {
            let (pattern, notes) = notes(&format!("x = 1, y = 1\nb!\n#C [[ {script} ]]"));
            assert_eq!((pattern.cells, notes), (points(&[(10 + x, y - 20)]), vec![]), "{script}");
        }
    }
}

#[test]
fn a_paste_counts_from_where_lifeviewer_does() {
    for (top, grid, cells) in [
        ("", "", [(0, 0), (4, 2), (7, 1)]),
        ("#CXRLE Pos=-3,5\n", "", [(-3, 5), (1, 7), (7, 1)]),
        ("#C [[ XOFFSET 2 ]]\n", "", [(0, 0), (4, 2), (5, 1)]),
        ("", ":T30,30", [(-2, -1), (2, 1), (5, 0)]),
        ("#CXRLE Pos=-3,5\n", ":T30,30", [(-3, 5), (1, 7), (5, 0)]),
    ] {
        let text =
            format!("{top}x = 5, y = 3, rule = B3/S23{grid}\no2$4bo!\n#C [[ PASTE o! 7 1 ]]");
        assert_eq!(notes(&text).0.cells, points(&cells), "{text}");
    }
}

#[test]
fn a_command_that_is_passed_over_gets_a_note_only_if_it_would_change_a_cell() {
    for (script, cause) in [
        ("PASTET 5 PASTE o! 9 9", "generation 0"),
        ("PASTET EVERY 30 PASTE o! 9 9", "generation 0"),
        ("PASTE o! 9 9 XT 1 1", "generation 0"),
        ("PASTEMODE XOR PASTE o! 9 9", "mode OR"),
        ("RANDOMIZE KILLGLIDERS", "and 1 more"),
        ("PASTE RANDCELLS 5 5", "random"),
        ("RLE g o! PASTE g[2] 9 9", "is run"),
        ("PASTE nothing 9 9", "no snippet"),
        ("PASTE C! 9 9", "state 3"),
        ("PASTE o! 1e300 0", "out of range"),
        ("PASTE 99999999999999o! 9 9", "as RLE"),
        ("COLOR PASTE Red THEME 2 ANGLE 45 PASTET 3 LABEL 1 ZOOM 0/0 T -1 X 1e999 \"open", ""),
    ] {
        let (pattern, notes) = notes(&format!("#C [[ {script} ]]\n{GLIDER}"));
        assert_eq!(pattern.population(), 5u8.into(), "{script}");
        assert_eq!(pattern.comments, [format!("[[ {script} ]]")]);
        assert_eq!(notes.len(), usize::from(!cause.is_empty()), "{script}");
        assert!(notes.concat().contains(cause), "{script}: {notes:?}");
    }
}

#[test]
fn a_script_below_a_copy_of_the_pattern_is_the_patterns_own() {
    let script = "#C [[ LABEL 0 0 8 \"a\" ]]";
    let twice = format!("x = 3, y = 3\nbo$2b\no$3o$!\n{GLIDER}{script}");
    assert_eq!(notes(&twice), notes(&format!("{GLIDER}{script}")));
    for other in ["x = 3, y = 3\nbo$o$3o!", "x = 3, y = 3, rule = B36/S23\nbo$2bo$3o!"] {
        let (pattern, notes) = notes(&format!("{GLIDER}{other}\n{script}"));
        assert!(pattern.labels().is_empty() && notes[0].contains("second pattern"));
    }
}

//! LifeViewer's scripts: reading them, pasting, saving, and playing.

use life::show::{Frame, Hue, Playback, Scene as _, Theme};
use life::{Bounds, Format, Label, Look, Pattern, Point, ReadOptions, Rect, Scene, Settings, Turn};

const GLIDER: &str = "x = 3, y = 3\nbo$2bo$3o!\n";

fn glider(script: &str) -> Pattern {
    format!("#C [[ {script} ]]\n{GLIDER}").parse().unwrap()
}

fn notes(text: &str) -> (Pattern, Vec<String>) {
    let (pattern, notes) = Pattern::read(text, &ReadOptions::default()).unwrap();
    (pattern, notes.into_iter().map(|note| note.message).collect())
}

fn reopened(pattern: &Pattern, format: Format) -> Pattern {
    format.text(pattern, 1 << 20).unwrap().parse().unwrap()
}

fn places(pattern: &Pattern) -> Vec<(f64, f64)> {
    pattern.labels().iter().map(|label| (label.x, label.y)).collect()
}

fn points(points: &[(i64, i64)]) -> life::Cells {
    points.iter().copied().collect::<Pattern>().cells
}

fn playback(pattern: Pattern) -> Playback<Scene> {
    Playback::new(Scene::of(pattern, Settings::default()).unwrap(), 60.0)
}

/// Plays so many frames of 1/64 second.
fn play(playback: &mut Playback<Scene>, frames: usize) {
    for _ in 0..frames {
        playback.advance(1.0 / 64.0);
        while playback.work(1 << 30).unwrap().is_underway() {}
    }
}

/// The middle of the view in cells, to a hundredth, and its scale.
fn camera(playback: &mut Playback<Scene>) -> ([f64; 2], f64) {
    playback.draw(&mut Frame::new(200, 100));
    let view = playback.camera().view();
    let ([x, y], scale) = (view.pixel_of(&Default::default()), view.scale());
    ([100.0 - x, 50.0 - y].map(|pixels| (pixels / scale * 100.0).round() / 100.0), scale)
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
fn only_a_count_that_a_script_names_is_filled_in() {
    let mut pattern = glider(r##"Z 8 LABEL 1 -3 8 "#N ##P #P""##);
    pattern.name = Some("#G".into());
    let labels = pattern.labels();
    let mut copy = glider("Z 8");
    copy.add_labels(labels);
    for pattern in [pattern, copy] {
        let mut frame = Frame::for_terminal(40, 12);
        playback(pattern).draw(&mut frame);
        assert_eq!(frame.labels()[0].text, "#G #P 5");
    }
}

#[test]
fn the_camera_starts_at_the_initial_point_of_interest() {
    let script = "POI X 50 Z 2 POI INITIAL X 10 Y 0 Z 4 POI X 99";
    assert_eq!(camera(&mut playback(glider(script))), ([11.0, 1.0], 4.0));
}

#[test]
fn any_text_is_written_as_one_label() {
    let texts = ["", " a  \"b\" ", "#N ]] {x} #", "é 💀\ntwo", "\u{1b}[2J"];
    let read = ["", "a 'b'", "#N ]] (x) #", "é 💀\ntwo", "\u{fffd}[2J"];
    let mut pattern = glider(r#"XOFFSET 7 LABELT 5 9 0 LABEL 0 0 1 "old""#);
    let small = |text| {
        let mut label = Label::new(-1.5, 2.0, 0.25, text);
        label.size = 12.0;
        label
    };
    let old = pattern.labels();
    pattern.add_labels(texts.map(small));
    assert_eq!(reopened(&pattern, Format::Rle).labels(), [&read.map(small)[..], &old].concat());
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
fn a_saved_pattern_keeps_its_pastes_as_words_and_is_not_pasted_again() {
    let pattern = glider("RLE g bo$2bo$3o! PASTE g 10 0 PASTE g 20 0 GRID");
    assert_eq!(pattern.comments, ["[[ RLE g bo$2bo$3o! ]] PASTE g 10 0 PASTE g 20 0 [[ GRID ]]"]);
    let later = life::run(pattern, 40u8).unwrap();
    assert_eq!(later.population(), 15u8.into());
    for format in [Format::Rle, Format::Macrocell, Format::Plaintext] {
        let opened = reopened(&later, format);
        assert_eq!((opened.population(), opened.comments), (15u8.into(), later.comments.clone()));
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
fn labels_stay_with_their_cells() {
    let pattern = glider(r#"LABEL 2 1 8 "still" LABELTRACK 1/4 1/4 LABEL 2 1 8 "moving""#);
    let mut later = life::run(pattern, 40u8).unwrap();
    assert_eq!(places(&reopened(&later, Format::Rle)), [(2.0, 1.0), (12.0, 11.0)]);
    assert_eq!(places(&reopened(&later, Format::Plaintext)), [(-8.0, -9.0), (2.0, 1.0)]);
    later.shift((100, 0)).unwrap();
    later.turn(Turn::Rotate90).unwrap();
    later = life::run(reopened(&later, Format::Macrocell), 4u8).unwrap();
    assert_eq!(places(&later), [(-1.0, 102.0), (-12.0, 113.0)]);
    assert!(later.cells.get(&(-12, 113).into()));

    let mut options = ReadOptions::default();
    options.world = Some("torus:20x20".parse().unwrap());
    let (centred, _) =
        Pattern::read(&format!("#C [[ LABEL 0 0 8 \"a\" ]]\n{GLIDER}"), &options).unwrap();
    assert_eq!(centred.cells.bounds().unwrap().corner, (-1, -1).into());
    assert_eq!(places(&centred), [(-1.0, -1.0)]);
}

#[test]
fn a_saved_script_goes_on_from_the_generation_that_was_saved() {
    let script = r#"STOP 50 LABELT 0 9 0 LABEL 0 0 8 "a" LABELT 20 60 5 LABEL 0 0 8 "b" PAUSE 2 T 30 Z 2 T 90 Z 4"#;
    let later = reopened(&life::run(glider(script), 40u8).unwrap(), Format::Rle);
    let rewritten = r#"[[ STOP 10 ]] LABELT 0 9 0 LABEL 0 0 8 "a" [[ LABELT 0 20 0 LABEL 0 0 8 "b" PAUSE 0 PAUSE 0 Z 2 T 50 Z 4 ]]"#;
    assert_eq!(later.comments, [rewritten]);
}

#[test]
fn a_label_that_has_yet_to_appear_keeps_its_fade() {
    let later = life::run(glider(r#"LABELT 40 60 5 LABEL 0 0 8 "a""#), 40u8).unwrap();
    assert_eq!(later.labels()[0].style.times, Some([0.0, 20.0, 5.0]));
}

#[test]
fn a_loop_ends_at_the_same_moment_unless_it_may_be_a_period() {
    let saved = |pattern| reopened(&pattern, Format::Rle).comments.concat();
    let (later, earlier) = (|it| life::run(glider(it), 12u8), |it| life::rewind(glider(it), 12u8));
    assert_eq!(saved(later("T 40 LOOP 50").unwrap()), "[[ T 28 LOOP 38 ]]");
    assert_eq!(saved(later("LOOP 50").unwrap()), "[[ LOOP 50 ]]");
    assert_eq!(saved(earlier("T 40 LOOP 50").unwrap()), "[[ T 52 LOOP 62 ]]");
    assert_eq!(saved(earlier("LOOP 50").unwrap()), "[[ LOOP 62 ]]");
}

#[test]
fn a_parent_keeps_the_script_with_its_credits_and_no_other_words() {
    let words = "#N Ada's #1\n#O Ada\n#C A ship.\n#C [[\n#C LABEL 0 0 8 \"#N by\n#C #O ##N\" ]]\n#C It flies.";
    let child: Pattern = format!("{words}\n{GLIDER}").parse().unwrap();
    let parent = reopened(&life::search::parent(&child).unwrap().unwrap(), Format::Rle);
    assert_eq!(parent.labels()[0].text, "Ada's #1 by Ada #N");
    assert_eq!(parent.comments, ["[[", r#"LABEL 0 0 8 "Ada's ##1 by Ada ##N""#, " ]]"]);
    assert_eq!((parent.name, parent.author), (None, None));
}

#[test]
fn an_inserted_label_is_never_misplaced_or_restyled_in_silence() {
    let mut whole = Pattern::default();
    let note = whole.insert(&glider(r#"LABELANGLE 90 LABEL 0 0 8 "near""#), (5, 0)).unwrap();
    assert!(note.unwrap().message.ends_with("such as `LABELANGLE`"));
    let far = life::Position { x: life::BigInt::from(10).pow(30), y: 0.into() };
    whole.insert(&glider(r#"LABEL 0 0 8 "far""#), far).unwrap();
    assert_eq!(places(&whole), [(5.0, 0.0)]);
}

#[test]
fn arrows_and_polygons_are_saved_where_they_have_moved_to() {
    let script = "ARROWTRACK 1 0 ARROW 0 0 5 5 2 POLYT 0 3 0 POLYLINE 0 0 1 1 2 POLYT ALL POLYFILL 0 0 1 1 2";
    let later = reopened(&life::run(glider(script), 4u8).unwrap(), Format::Rle);
    let rewritten = "[[ ARROWTRACK 1 0 ARROW 4 0 9 5 2 ]] POLYT 0 3 0 POLYLINE 0 0 1 1 2 [[ POLYT ALL POLYFILL 0 0 1 1 2 ]]";
    assert_eq!(later.comments, [rewritten]);
}

#[test]
fn a_later_paste_is_saved_for_the_same_time_and_place_or_else_disabled() {
    for (script, rewritten) in [
        ("PASTET 50 7 7 PASTE o! 9 9 FLIP", "PASTET 10 7 7 PASTE o! 109 9 FLIP"),
        ("PASTET EVERY 30 60 150 PASTE o! 9 9", "PASTET EVERY 30 20 110 PASTE o! 109 9"),
        ("PASTET 50 PASTE RANDCELLS 5 5 0 0", "PASTET 10 PASTE RANDCELLS 5 5 100 0"),
        ("PASTET 50 PASTE o! XT 1 1", "PASTET 10 ]] PASTE o! XT 1 1 [["),
        ("PASTET 40 PASTE o! 9 9", "PASTET 0 ]] PASTE o! 9 9 [["),
        ("PASTET EVERY 30 PASTE o! 9 9", "PASTET EVERY 30 ]] PASTE o! 9 9 [["),
        ("PASTEMODE XOR PASTE o! 9 9", "PASTEMODE XOR ]] PASTE o! 9 9 [["),
    ] {
        let mut later = life::run(glider(&format!("{script} GRID")), 40u8).unwrap();
        later.shift((100, 0)).unwrap();
        let saved = reopened(&later, Format::Rle);
        assert_eq!(
            (saved.cells, saved.comments),
            (later.cells, vec![format!("[[ {rewritten} GRID ]]")])
        );
    }
    let mut turned = glider("PASTET 5 PASTE o! 9 9");
    turned.turn(Turn::FlipX).unwrap();
    assert_eq!(reopened(&turned, Format::Rle).comments, ["[[ PASTET 5 ]] PASTE o! 9 9"]);

    // In a grid it counts from half of the pattern's size, which goes from 3×1 to 1×3.
    let text = "#C [[ PASTET 5 PASTE o! 9 9 ]]\nx = 3, y = 1, rule = B3/S23:T40,40\n3o!";
    let later = life::run(text.parse().unwrap(), 1u8).unwrap();
    assert_eq!(reopened(&later, Format::Rle).comments, ["[[ PASTET 4 PASTE o! 8 10 ]]"]);
}

#[test]
fn going_back_starts_the_script_that_much_later() {
    let script = r#"STOP 50 T 0 T 9 LABELTRACK 1/4 1/4 LABEL 2 1 8 "a" PASTET 5 PASTE o! 9 9"#;
    let rewritten =
        r#"[[ STOP 54 T 0 T 13 LABELTRACK 1/4 1/4 LABEL 1 0 8 "a" PASTET 9 PASTE o! 9 9 ]]"#;
    // The generation's number goes back, or stops at 0.
    for generation in [100, 3, 0] {
        let pattern: Pattern =
            format!("#CXRLE Gen={generation}\n#C [[ {script} ]]\n{GLIDER}").parse().unwrap();
        let earlier = life::rewind(pattern.clone(), 4u8).unwrap();
        assert_eq!(reopened(&earlier, Format::Rle).comments, [rewritten]);
        assert_eq!(places(&life::run(earlier, 4u8).unwrap()), [(2.0, 1.0)]);

        let parent = life::search::parent(&pattern).unwrap().unwrap();
        assert_eq!(places(&parent), [(1.75, 0.75)]);
        assert!(reopened(&parent, Format::Rle).comments[0].starts_with("[[ STOP 51 "));
    }
}

#[test]
fn an_inserted_part_brings_its_labels_with_all_of_their_style() {
    let style =
        "LABELSIZE 30 FIXED LABELT 8 90 2 LABELZOOMRANGE -2 9 LABELVIEWDIST 70 COLOR LABEL Red";
    let part = glider(&format!(r#"{style} LABEL 2 1 8 "part""#));
    let mut whole = glider(r#"LABEL 0 0 4 "whole""#);
    let (mut expected, own) = (part.labels(), whole.labels());
    (expected[0].x, expected[0].y) = (22.0, -9.0);
    assert_eq!(whole.insert(&part, (20, -10)).unwrap(), None);
    assert_eq!(reopened(&whole, Format::Rle).labels(), [expected, own].concat());
}

#[test]
fn an_inserted_label_follows_its_own_cells_and_not_the_other_camera() {
    let mut whole = glider("TRACK -1 0");
    let ship = glider(r#"TRACK 1/4 1/4 LABELT 8 90 0 LABEL 2 1 8 "ship""#);
    let note = whole.insert(&ship, (20, 0)).unwrap().unwrap();
    assert!(note.message.ends_with("such as `TRACK`"));
    let sign = "#C [[ LABEL 1 1 8 \"no cells\" ]]\nx = 0, y = 0\n!".parse().unwrap();
    whole.insert(&sign, (0, 50)).unwrap();
    assert_eq!(places(&life::run(whole, 40u8).unwrap()), [(1.0, 51.0), (32.0, 11.0)]);
}

#[test]
fn a_format_without_comments_warns_that_it_drops_the_script() {
    for (format, is_lost) in
        [(Format::Life106, true), (Format::Csv, true), (Format::Plaintext, false)]
    {
        let warns = |it| format.warnings(&it).iter().any(|note| note.message.contains("script"));
        assert_eq!((warns(glider("GRID")), warns(GLIDER.parse().unwrap())), (is_lost, false));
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

#[test]
fn a_label_gets_the_hue_nearest_to_its_colour_and_can_be_read_in_both_themes() {
    let luminance = |colour: [u8; 3]| {
        let [red, green, blue] = colour.map(|it| (f64::from(it) / 255.0).powf(2.2));
        0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05
    };
    for (hue, colours) in [
        (
            Hue::Fire,
            &["Orange", "RED", "255 255 0", "#ff8000", "PaleVioletRed", "nonsense", "1 2"][..],
        ),
        (Hue::Leaf, &["SpringGreen", "0 128 0", "#20FF80"]),
        (Hue::Sea, &["SkyBlue", "Purple", "32 128 255", "#00ffff"]),
        (Hue::Grey, &["White", "Black", "Lavender", "200 210 220"]),
    ] {
        for colour in colours {
            let mut frame = Frame::for_terminal(40, 12);
            playback(glider(&format!(r#"Z 8 COLOUR LABEL {colour} LABEL 1 -3 8 "a""#)))
                .draw(&mut frame);
            let ink = frame.labels()[0].ink;
            assert_eq!(ink.hue(), hue, "{colour}");
            for palette in [Theme::Dark, Theme::Light].map(Theme::palette) {
                let ratio = luminance(palette[usize::from(ink.index())]) / luminance(palette[0]);
                assert!(ratio.max(ratio.recip()) > 3.0, "{colour}: {ratio}");
            }
        }
    }
}

#[test]
fn a_script_that_a_program_adds_counts_from_the_start_of_the_run() {
    let mut pattern: Pattern = GLIDER.parse().unwrap();
    pattern.comments.push("[[ STOP 50 ]]".into());
    let later = reopened(&life::run(pattern, 40u8).unwrap(), Format::Rle);
    assert_eq!(later.comments, ["[[ STOP 10 ]]"]);
}

#[test]
fn the_camera_shows_the_same_cells_after_a_save() {
    let pattern: Pattern =
        "#C [[ X 5 Y -2 Z 4 TRACK 1/2 0 ]]\nx = 3, y = 3\nb2o$2o$bo!".parse().unwrap();
    assert_eq!(camera(&mut playback(pattern.clone())), ([6.0, -1.0], 4.0));
    let mut later = life::run(pattern, 100u8).unwrap();
    assert_eq!(camera(&mut playback(reopened(&later, Format::Rle))), ([56.0, -1.0], 4.0));
    later.turn(Turn::Rotate90).unwrap();
    let mut turned = playback(life::run(reopened(&later, Format::Rle), 2u8).unwrap());
    assert_eq!(camera(&mut turned), ([2.0, 57.0], 4.0));
}

#[test]
fn waypoints_are_reached_on_time_and_a_pan_takes_over() {
    let mut playback =
        playback(glider("GPS 16 X 0 Y 0 Z 2 PAUSE 1 X 10 T 32 Y 20 Z 8 T 96 GPS 32 POI X 99"));
    assert_eq!(camera(&mut playback), ([1.0, 1.0], 2.0));
    play(&mut playback, 32);
    assert_eq!((camera(&mut playback), playback.scene().step()), (([6.0, 1.0], 2.0), 0u8.into()));
    play(&mut playback, 96);
    assert_eq!(
        (camera(&mut playback), playback.scene().step()),
        (([11.0, 11.0], 4.0), 16u8.into())
    );
    play(&mut playback, 128);
    assert_eq!(
        (camera(&mut playback), playback.scene().step()),
        (([11.0, 21.0], 8.0), 64u8.into())
    );

    playback.camera_mut().pan([8.0, 0.0]);
    play(&mut playback, 64);
    assert_eq!(camera(&mut playback), ([12.0, 21.0], 8.0));
    playback.fit();
    assert_eq!(camera(&mut playback), ([11.0, 21.0], 8.0));
}

#[test]
fn a_leap_never_passes_a_stop_or_a_loop() {
    let mut playback = playback(glider("STEP 16 STOP 37 LOOP 101 AUTOSTART"));
    playback.pause();
    playback.follow_script();
    play(&mut playback, 20);
    assert_eq!((playback.is_playing(), playback.scene().step()), (false, 37u8.into()));
    playback.play();
    let mut steps = Vec::new();
    while playback.is_playing() {
        play(&mut playback, 1);
        steps.push(u8::try_from(playback.scene().step()).unwrap());
    }
    steps.dedup();
    assert!(steps.ends_with(&[53, 69, 85, 101, 0, 16, 32, 37]), "{steps:?}");
}

#[test]
fn a_zoom_from_view_to_view_is_steady_and_keeps_the_closer_in_sight() {
    let view = |x, y, width, height| Bounds::from(Rect::new(Point::new(x, y), width, height));
    let mut look = Look::default();
    look.view = Some(view(900, 400, 8, 4));
    look.to_view = Some((view(0, 0, 2048, 1024), 0u8.into()..=8u8.into()));
    let scene = Scene::of(glider("ZOOM 3"), Settings::default()).unwrap().with_look(look);
    let mut playback = Playback::new(scene, 60.0);
    for step in 0..=8u8 {
        playback.go_to(step.into());
        while playback.work(1 << 30).unwrap().is_underway() {}
        let (_, scale) = camera(&mut playback);
        // A player rounds the last scale, 25/256, to 1/8.
        assert!((scale / 25.0 * 200f64.powf(f64::from(step) / 8.0) - 1.0).abs() < 1e-9);
        let [x, y] = playback.camera().view().pixel_of(&[904.into(), 402.into()]);
        assert!((80.0..=100.1).contains(&x) && (30.0..=50.1).contains(&y), "{x} {y}");
    }
}

#[test]
fn a_label_in_a_terminal_is_printable_text_and_covers_no_other() {
    let script = "Z 8 LABELSIZE 20 LABEL 1 -3 8 \"é💀\u{7}<#G>\\n#P\" LABEL 2 -3 8 \"under\" LABEL 1 4 1 \"far\"";
    let mut frame = Frame::for_terminal(40, 12);
    playback(glider(script)).draw(&mut frame);
    let labels: Vec<_> = frame.labels().iter().map(|label| (label.at, &*label.text)).collect();
    assert_eq!(labels, [(Point::new(17, 2), "é??<0>"), (Point::new(20, 3), "5")]);
}

#[test]
#[cfg(feature = "gif")]
fn a_gif_of_a_script_that_never_ends_is_cut_short() {
    let pattern = "#C [[ PAUSE 1e15 ]]\nx = 1, y = 1\no!".parse().unwrap();
    let scene = Scene::of(pattern, Settings::default()).unwrap();
    let mut look = Look::default();
    look.view = Some(Rect::new(Point::ORIGIN, 400, 1).into());
    let mut recording = show::Recording::new(scene.with_look(look), Theme::Dark);
    assert!((0..3100).any(|_| recording.advance(1 << 30).unwrap().is_some()));
}

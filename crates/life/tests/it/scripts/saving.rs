//! A script stays true when its pattern is run, moved, combined and saved.

use life::{Format, Label, Pattern, ReadOptions, Turn};

use super::{GLIDER, glider, reopened};

fn places(pattern: &Pattern) -> Vec<(f64, f64)> {
    pattern.labels().iter().map(|label| (label.x, label.y)).collect()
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
fn a_script_that_a_program_adds_counts_from_the_start_of_the_run() {
    let mut pattern: Pattern = GLIDER.parse().unwrap();
    pattern.comments.push("[[ STOP 50 ]]".into());
    let later = reopened(&life::run(pattern, 40u8).unwrap(), Format::Rle);
    assert_eq!(later.comments, ["[[ STOP 10 ]]"]);
}

//! Sheets: what their labels say, where those lie, and that their objects leave each other alone.

use life::census::{Census, Haul, Symmetry, Tally};
use life::{Job, Label, Pattern, Rect, Rule, Settings, Sheet, SheetLayout};
use proptest::prelude::*;
use show::{Scene, Seek};

use crate::{points, seeded};

const OBJECTS: [&str; 14] = [
    "glider",
    "lwss",
    "hwss",
    "copperhead",
    "loafer",
    "weekender",
    "lobster",
    "Coe ship",
    "pulsar",
    "pentadecathlon",
    "figure eight",
    "blinker",
    "trans-boat with tail",
    "block",
];

fn texts(sheet: &Sheet) -> Vec<String> {
    sheet.pattern.labels().into_iter().map(|label| label.text).collect()
}

/// Checks that the labels lie in view, and clear of each other and of the cells.
fn check_labels(sheet: &Sheet) {
    let around = |Label { x, y, zoom, size, text, .. }: &Label| {
        let line = size / zoom;
        let width = 0.55 * line * text.lines().map(|it| it.chars().count()).max().unwrap() as f64;
        let corner =
            life::Point::new((x + 0.5 - width / 2.0) as i64, (y + 0.5 - line / 2.0) as i64);
        Rect::new(corner, width.ceil() as i64, (line * text.lines().count() as f64).ceil() as i64)
    };
    let boxes: Vec<Rect> = sheet.pattern.labels().iter().map(around).collect();
    let (view, cells) = (sheet.view.to_rect().unwrap(), points(&sheet.pattern.cells));
    assert!(cells.iter().all(|&cell| view.contains(cell)));
    for (index, label) in boxes.iter().enumerate() {
        assert!(
            view.covers(*label) && !cells.iter().any(|&cell| label.contains(cell)),
            "{label:?}"
        );
        assert!(boxes[..index].iter().all(|other| label.intersection(*other).is_none()));
    }
}

proptest! {
    #![proptest_config(seeded(8))]

    #[test]
    fn objects_never_meet_however_they_head(
        chosen in proptest::collection::vec((0..OBJECTS.len(), 0..4u8, 0..9u8), 1..25),
    ) {
        let mut objects = Vec::new();
        for (index, quarters, phase) in chosen {
            let mut object = life::run(life::pattern(OBJECTS[index])?, phase)?;
            (0..quarters).try_for_each(|_| object.turn(life::Turn::Rotate90))?;
            objects.push(object);
        }
        let sheet = life::sheet(objects.clone())?;
        prop_assert!(sheet.notes.is_empty());
        check_labels(&sheet);
        for generations in [0, 13, 100_003u32] {
            let later = |pattern: &Pattern| life::run(pattern.clone(), generations).unwrap().population();
            prop_assert_eq!(later(&sheet.pattern), objects.iter().map(later).sum());
        }
    }
}

#[test]
fn ships_take_their_labels_along_and_in_a_film_fly_on_the_spot() {
    let objects = ["glider", "lwss", "copperhead", "pulsar"].map(|it| life::pattern(it).unwrap());
    let sheet = life::sheet(objects.to_vec()).unwrap();
    let later = life::run(sheet.pattern.clone(), 60u8).unwrap();
    let saved: Pattern = life::Format::Rle.text(&later, usize::MAX).unwrap().parse().unwrap();
    let pairs = sheet.pattern.labels().into_iter().zip(saved.labels());
    let risen: Vec<i64> = pairs.map(|(then, now)| (then.y - now.y) as i64).collect();
    // The headings and the pulsar stay. The ships go at c/4, c/2 and c/10.
    assert_eq!(risen, [0, 15, 30, 6, 0, 0]);

    let (first, view) = (sheet.pattern.cells.clone(), sheet.view.to_rect().unwrap());
    let mut film = sheet.into_scene(true, Settings::default()).unwrap();
    for generation in 1..=60u8 {
        while !matches!(film.seek(&generation.into(), 1 << 30).unwrap(), Seek::Arrived) {}
        let population = |it: &Pattern| life::run(it.clone(), generation).unwrap().population();
        assert_eq!(film.cells().population(), objects.iter().map(population).sum());
        assert!(points(film.cells()).into_iter().all(|cell| view.contains(cell)));
    }
    assert_eq!(*film.cells(), first);
}

#[test]
fn a_haul_has_each_object_once_with_its_count() {
    let mut haul = Haul::new(Rule::LIFE, Symmetry::default(), "a", 1);
    let counts =
        [("xs4_33", 1234), ("xq4_153", 7), ("xp2_7", 2), ("zz_LINEAR", 1), ("xs14_39e0e93", 1)];
    haul.add(std::slice::from_ref(&(0..1)), &Tally::of(counts)).unwrap();
    let sheet = SheetLayout::of_haul(&haul, Settings::default()).unwrap().finish().unwrap();
    assert_eq!(
        texts(&sheet)[..7],
        [
            "1 soup in B3/S23/C1",
            "Spaceships",
            "glider\np4, c/4 diagonal\n7 found",
            "Oscillators",
            "blinker\nperiod 2\n2 found",
            "Still lifes",
            "block\n4 cells\n1,234 found",
        ]
    );
    assert!(sheet.notes[0].message.contains("zz_LINEAR"));

    let haul = Haul::new("HighLife".parse().unwrap(), Symmetry::default(), "a", 50);
    let haul = Census::new(haul, Settings::default()).unwrap().finish().unwrap();
    let sheet = SheetLayout::of_haul(&haul, Settings::default()).unwrap().finish().unwrap();
    check_labels(&sheet);
    assert_eq!(sheet.pattern.rule, haul.rule);
}

#[test]
fn a_name_stays_text_and_is_wrapped_to_fit() {
    let mut named = ["gosper-gun", "diehard", "block"].map(|name| life::pattern(name).unwrap());
    named[2].name =
        Some("a \"block\" ]] [[ STOP 3 ]] \\n with_a_very_long_word_in_its_name #G #1".into());
    let sheet = life::sheet(named.into()).unwrap();
    check_labels(&sheet);
    let saved: Pattern =
        life::Format::Rle.text(&sheet.pattern, usize::MAX).unwrap().parse().unwrap();
    assert_eq!(saved.labels(), sheet.pattern.labels());
    let texts = texts(&sheet);
    assert!(
        texts.len() == 6 && texts[1].starts_with("a 'block' ]] [[\nSTOP 3 ]] \\ n\n"),
        "{texts:?}"
    );
    assert!(texts[1].replace('\n', " ").contains("# G #1"), "{texts:?}");
    assert!(texts[3].ends_with("dies at 130") && texts[5].ends_with("period 30"), "{texts:?}");
    assert!(sheet.notes[0].message.contains("may disturb"));
}

#[test]
fn a_sheet_has_one_rule_but_for_marks() {
    let in_rule = |rule: &str| {
        let mut glider = life::pattern("glider").unwrap();
        glider.rule = rule.parse().unwrap();
        glider
    };
    assert!(life::sheet(vec![in_rule("Life"), in_rule("LifeHistory")]).is_ok());
    let error = life::sheet(vec![in_rule("Life"), in_rule("HighLife")]).unwrap_err().to_string();
    assert!(error.contains("B3/S23") && error.contains("B36/S23"), "{error}");
}

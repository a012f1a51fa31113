//! The limits that only a vast or a distant pattern meets, from both sides.

use std::fmt::Write;

use life::{Cells, Error, Format, InputErrorKind, Pattern, Point, ReadOptions, Replay};

use crate::pattern;

/// 2^23 squares of 64×64, with a cell in each: a macrocell tower whose nodes are shared.
fn most_squares() -> Cells {
    let mut text = "[M2]\n*$\n4 1 0 0 0\n5 2 0 0 0\n6 3 0 0 0\n".to_owned();
    for (level, below) in (7..=17).zip(4..) {
        writeln!(text, "{level} {below} {below} {below} {below}").unwrap();
    }
    pattern(&(text + "18 15 15 0 0")).cells
}

#[test]
fn the_squares_that_are_listed() {
    let most = most_squares();
    assert_eq!(most.population(), 8_388_608u32.into());
    assert!(most.points().is_ok());
    let more = most.with(&Cells::from_iter([Point::new(0, 999)])).unwrap();
    assert!(more.points().err().unwrap().to_string().contains("8,388,608"));
}

/// This takes two gigabytes.
#[test]
fn the_squares_that_any_memory_allows() {
    let mut options = ReadOptions::default();
    options.max_memory = u64::MAX;
    let read = |squares| Pattern::read(&("o63b".repeat(squares) + "!"), &options);
    assert!(read(2_097_153).unwrap_err().to_string().contains("2,097,152"));
    let most = read(2_097_152).unwrap().0.cells;
    let with =
        |x: i64| most.with(&Cells::from_iter([Point::new(x, 0)])).map(|all| all.population());
    assert_eq!(with(1).unwrap(), 2_097_153u32.into());
    assert!(with(-1).unwrap_err().to_string().contains("2,097,152"));
}

/// Two trees for one row of cells, cut on different lines, overlap in more squares than any may have.
#[test]
fn equality_has_no_limit() {
    let row = |shift: i64| {
        let cells = (0..1_100_000).map(|index| Point::new(128 * index - shift, 0));
        cells.collect::<Cells>().moved(&Point::new(shift, 0).into())
    };
    assert!(row(0) == row(1));
}

#[test]
fn the_distance_between_cells_that_are_listed() {
    let apart = |x: i64| Cells::from_iter([Point::new(-x / 2, 0), Point::new(x / 2, 0)]);
    assert_eq!(apart(1 << 59).points().unwrap().count(), 2);
    assert!(matches!(apart(1 << 60).points().err(), Some(Error::TooLarge(_))));
}

#[test]
fn the_different_squares_of_a_macrocell_file() {
    let mut text = Vec::new();
    let mut row = Pattern::soup(64 * 40, 64, 0.5, 1).unwrap();
    row.cells = row.cells.moved(&Point::new(0, 33).into());
    row.world = life::World::PLANE;
    Format::Macrocell.write(&row, &mut text).unwrap();
    let read = |squares: u64| {
        let mut options = ReadOptions::default();
        options.max_memory = 2 * 512 * squares;
        Pattern::read(str::from_utf8(&text).unwrap(), &options).err().map(|error| error.kind())
    };
    assert_eq!((read(40), read(39)), (None, Some(InputErrorKind::Limit)));
}

#[test]
fn the_reach_along_a_tube() {
    let far = 1i64 << 58;
    let past = Some(InputErrorKind::Limit);
    for (x, fault) in [(-far, None), (far - 1, None), (-far - 1, past), (far, past)] {
        let text = format!("#CXRLE Pos={x},0\nx = 1, y = 1, rule = B3/S23:T0,8\no!");
        assert_eq!(text.parse::<Pattern>().err().map(|error| error.kind()), fault, "{x}");
    }
    let glider = format!("#CXRLE Pos={},0\nx = 3, y = 3, rule = B3/S23:T0,20\nbo$2bo$3o!", far - 3);
    let flown = crate::engines::run(&pattern(&glider), life::Settings::default(), &[400]).cells();
    assert_eq!(flown.bounds().unwrap().corner.x, (far - 3 + 100).into());
}

#[test]
fn the_reach_of_life_106() {
    let is_written = |x: i64| {
        let lone = pattern(&format!("#CXRLE Pos={x},0\no!"));
        Format::Life106.write(&lone, &mut Vec::new()).is_ok()
    };
    assert!(is_written((1 << 57) - 1) && !is_written(1 << 57));
}

#[test]
fn the_reach_of_a_replayed_log() {
    let start = r#""format":"life-history","version":1,"rule":"B3/S23","world":"plane""#;
    let fault = |x: i64| {
        let line = format!(r#"{{{start},"generation":0,"cells":[[{x},0]]}}"#);
        Replay::default().feed(&line).err().map(|error| error.kind())
    };
    assert_eq!((fault(1 << 61), fault((1 << 61) + 1)), (None, Some(InputErrorKind::Limit)));
}

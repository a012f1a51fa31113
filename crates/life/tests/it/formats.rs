//! What is written is read back.

use life::{BigInt, Cells, Engine, Error, Format, Pattern, Point, Position, World};
use proptest::prelude::*;

use crate::engines::{rules, run, settings};
use crate::{classic, pattern, seeded, soup};

pub fn written(format: Format, pattern: &Pattern) -> Result<String, Error> {
    let mut bytes = Vec::new();
    format.write(pattern, &mut bytes).inspect_err(|_| assert!(bytes.is_empty()))?;
    Ok(String::from_utf8(bytes).unwrap())
}

fn patterns() -> impl Strategy<Value = Pattern> {
    let worlds = ["plane", "T200,150", "K200*+1,150", "S160", "P0,150", "hexagon:90", "ring:200,9"];
    let worlds = prop::sample::select(worlds.to_vec());
    let line = "[a-zé#!:][ -~]{0,12}[a-z]";
    let texts = (prop::option::of(line), prop::option::of(line), prop::collection::vec(line, 0..3));
    (
        1..150u64,
        1..80u64,
        0.0..=1.0,
        any::<u128>(),
        rules().prop_map(|rule| rule.parsed()),
        worlds,
        texts,
    )
        .prop_map(|(width, height, density, number, rule, world, texts)| {
            let mut pattern = Pattern::soup(width, height, density, number as u64).unwrap();
            (pattern.rule, pattern.generation) = (rule, number.into());
            (pattern.name, pattern.author, pattern.comments) = texts;
            let shaped = || {
                World::wrapped(world.parse().unwrap())
                    .unwrap_or(World::shaped(world.parse().unwrap()))
            };
            pattern.move_to(world.parse().unwrap_or_else(|_| shaped())).unwrap();
            pattern
        })
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn rle_and_macrocell_hold_everything(mut start in patterns(), far: i128) {
        if start.world == World::PLANE {
            start.cells = start.cells.moved(&Position { x: far.into(), y: BigInt::from(far) / -3 });
        }
        for format in [Format::Rle, Format::Macrocell] {
            prop_assert_eq!(&pattern(&written(format, &start).unwrap()), &start);
            prop_assert_eq!(format.loss(&start), None);
        }
    }

    #[test]
    fn plaintext_holds_the_cells_and_the_words(start in patterns()) {
        let back = pattern(&written(Format::Plaintext, &start).unwrap());
        prop_assert_eq!(back.cells.moved(&start.cells.bounds().unwrap_or_default().corner), start.cells);
        prop_assert_eq!((back.name, back.author, back.comments), (start.name, start.author, start.comments));
    }

    #[test]
    fn life_106_holds_the_cells_in_their_place(start in patterns()) {
        prop_assert_eq!(pattern(&written(Format::Life106, &start).unwrap()).cells, start.cells.clone());
        let is_plain = start.world == World::PLANE && start.rule == life::Rule::LIFE;
        prop_assert_eq!(Format::Life106.loss(&start).is_none(), is_plain);
    }
}

#[test]
fn rle_lines_are_short_and_no_count_is_split() {
    let text = written(Format::Rle, &soup(999, 9, 1)).unwrap();
    let cells = text.lines().skip_while(|line| line.starts_with(['#', 'x']));
    assert!(cells.clone().count() > 50);
    assert!(cells.into_iter().all(|line| line.len() <= 70 && line.ends_with(['b', 'o', '$', '!'])));
}

#[test]
fn a_vast_generation_or_position_is_read_back_or_never_written() {
    let power = |digits: u32| BigInt::from(10).pow(digits - 1);
    let mut start = classic("glider");
    start.generation = power(100_000).into_parts().1;
    start.cells = start.cells.moved(&Position { x: -power(12_000), y: power(10_001) });
    for format in [Format::Rle, Format::Macrocell] {
        assert!(pattern(&written(format, &start).unwrap()) == start);
        let mut later = start.clone();
        later.generation *= 10u8;
        assert!(matches!(written(format, &later), Err(Error::TooLarge(_))));
    }

    // The top left cell of the highest macrocell node, and then the one to its left.
    let edge = BigInt::from(1) << 39_999u32;
    start.cells = Cells::from_iter([Point::new(0, 1)]).moved(&Position { x: -&edge, y: -edge });
    assert!(pattern(&written(Format::Macrocell, &start).unwrap()) == start);
    start.cells = start.cells.moved(&Point::new(-1, 0).into());
    assert!(matches!(written(Format::Macrocell, &start), Err(Error::TooLarge(_))));
    assert!(pattern(&written(Format::Rle, &start).unwrap()) == start);
}

#[test]
fn a_file_that_golly_would_misread_gets_a_warning() {
    for (format, fine, too_large) in [
        (Format::Plaintext, "o19998bo!", "o19999bo!"),
        (Format::Rle, "o2147483645bo!", "o2147483647bo!"),
        (Format::Life106, "#CXRLE Pos=0,-2147483647\no!", "#CXRLE Pos=0,-2147483649\no!"),
    ] {
        assert_eq!(format.warnings(&pattern(fine)), []);
        let message = &format.warnings(&pattern(too_large))[0].message;
        assert!(message.contains("Golly") && message.contains(".mc"), "{message}");
        assert_eq!(Format::Macrocell.warnings(&pattern(too_large)), []);
    }
}

#[test]
fn control_characters_are_not_written() {
    let mut start = classic("glider");
    start.name = Some("a\x1b[2J\nx = 9".into());
    for format in [Format::Rle, Format::Plaintext, Format::Macrocell] {
        assert_eq!(pattern(&written(format, &start).unwrap()).name.unwrap(), "a�[2J�x = 9");
    }
}

#[test]
fn a_result_too_large_to_spell_out_points_to_macrocell() {
    let vast = run(&classic("gosper-gun"), settings(Engine::HashLife), &[1 << 40]).pattern();
    for format in [Format::Rle, Format::Plaintext, Format::Life106] {
        assert!(written(format, &vast).unwrap_err().to_string().contains("macrocell"));
    }
    assert_eq!(pattern(&written(Format::Macrocell, &vast).unwrap()), vast);
}

#[test]
fn the_limits_of_writing_hold_on_both_sides() {
    // Refusals come before the first byte, so a writer that takes none tells the two apart.
    let is_refused = |format: Format, cells: &Cells| {
        let mut start = Pattern::default();
        start.cells = cells.clone();
        matches!(format.write(&start, &mut &mut [0u8; 0][..]), Err(Error::TooLarge(_)))
    };
    let corners = |x, y| Cells::from_iter([Point::ORIGIN, Point::new(x, y)]);
    let block = |rows: usize| pattern(&("40000o$".repeat(rows) + "!")).cells;
    let and_one = |cells: &Cells| cells.with(&Cells::from_iter([Point::new(-1, 0)])).unwrap();
    for (format, most) in [
        (Format::Plaintext, corners(99_999, 9999)),
        (Format::Life106, block(1250)),
        (Format::Rle, block(25_000)),
        (Format::Rle, corners((1 << 57) - 1, 0)),
    ] {
        assert!(!is_refused(format, &most) && is_refused(format, &and_one(&most)), "{format:?}");
    }
}

/// Files that users have saved must open in every later release.
#[test]
fn the_frozen_shaped_worlds_open() {
    for (text, area) in [
        (include_str!("../frozen/shape-v1.rle"), 320),
        (include_str!("../frozen/shape-v1.mc"), 360),
    ] {
        let saved = pattern(text);
        assert!(saved.world.wraps());
        let around = saved.world.rect().unwrap().points();
        assert_eq!(around.filter(|&cell| saved.world.contains(cell)).count(), area);
        assert_eq!((&saved.generation, saved.cells.population()), (&40u8.into(), 5u8.into()));
        let mut start = classic("glider");
        (start.cells, start.world) =
            (start.cells.moved(&Point::new(-1, -1).into()), saved.world.clone());
        assert_eq!(saved.cells, run(&start, settings(Engine::Auto), &[40]).cells());
    }
}

#[test]
fn a_comment_is_never_saved_as_a_shape() {
    for comment in ["#life-shape v1 walls o!", "#C life-shape\tv1 walls o!"] {
        let read = pattern(&format!("{comment}\n3o!"));
        for format in [Format::Rle, Format::Macrocell] {
            assert_eq!(pattern(&written(format, &read).unwrap()).world, World::PLANE);
        }
    }
}

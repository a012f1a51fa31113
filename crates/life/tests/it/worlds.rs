//! Every surface and shape, on both engines that run them, gives what the model does.

use life::{Engine, InputErrorKind, Pattern, Point, Rect, Settings, Shape, World};
use proptest::prelude::*;

use crate::engines::{legs, rules, run, setups};
use crate::model::{self, Grid, Rule};
use crate::{classic, points, seeded, soup};

/// Fills a world with soup, and holds both engines to the model on these `cells` of it.
fn check(
    world: &World,
    cells: &[Point],
    across: impl Fn(Point) -> Option<Point>,
    rule: &Rule,
    legs: &[u64],
) {
    let side = |side: Option<u64>| side.unwrap_or(30);
    let mut start = soup(side(world.width()), side(world.height()), legs[0]);
    (start.rule, start.world) = (rule.parsed(), world.clone());
    let expected = model::run_in(cells, across, &points(&start.cells), rule, legs.iter().sum());
    for settings in setups([Engine::Dense, Engine::Tiles])
        .filter(|s| s.engine == Engine::Tiles || world.rect().is_some())
    {
        assert_eq!(points(&run(&start, settings, legs).cells()), expected, "{world} {settings:?}");
    }
}

fn centred(width: i64, height: i64) -> Vec<Point> {
    Rect::new(Point::new(-(width / 2), -(height / 2)), width, height).points().collect()
}

fn cells_of(world: &World) -> Vec<Point> {
    world.rect().unwrap().points().filter(|&cell| world.contains(cell)).collect()
}

/// Tiny, or about the edge of a margin, a tile, a word or a vector.
fn sides() -> impl Strategy<Value = i64> {
    prop_oneof![
        1..10i64,
        1..100i64,
        (prop::sample::select(vec![32, 48, 64, 96, 128, 192]), -1..2i64).prop_map(|(a, b)| a + b)
    ]
}

pub fn grids() -> impl Strategy<Value = Grid> {
    prop_oneof![
        Just(Grid::Box),
        Just(Grid::Torus(0, 0)),
        (-99..99i64).prop_map(|shift| Grid::Torus(shift, 0)),
        (-99..99i64).prop_map(|shift| Grid::Torus(0, shift)),
        (0..2i64).prop_map(Grid::KleinRows),
        (0..2i64).prop_map(Grid::KleinColumns),
        Just(Grid::Cross),
        Just(Grid::Sphere),
    ]
}

/// A rectangle with some of its cells moved by whole laps of a shifted torus, so that it tiles.
fn tiles() -> impl Strategy<Value = Shape> {
    (1..60i64, 1..40i64, 0..60i64, prop::collection::vec((-1..2i64, -1..2i64), 9)).prop_map(
        |(width, height, shift, laps)| {
            let moved = Rect::new(Point::ORIGIN, width, height).points().map(|cell| {
                let (across, down) =
                    laps[(3 * cell.x / width + 3 * (3 * cell.y / height)) as usize];
                cell + Point::new(width * across + shift * down, height * down)
            });
            Shape::of(&moved.collect()).unwrap()
        },
    )
}

proptest! {
    #![proptest_config(seeded(96))]

    #[test]
    fn every_grid(grid in grids(), width in sides(), height in sides(), rule in rules(), legs in legs()) {
        let height = if matches!(grid, Grid::Sphere) { width } else { height };
        let world = grid.name(width, height).parse().unwrap();
        check(&world, &centred(width, height), |place| grid.across(width, height, place), &rule, &legs);
    }

    #[test]
    fn a_shape_wraps_if_and_only_if_it_tiles(cells in prop::collection::vec((0..4i64, 0..4i64), 1..8)) {
        let shape = Shape::of(&cells.iter().map(|&(x, y)| Point::new(x, y)).collect()).unwrap();
        let cells = cells_of(&World::shaped(shape.clone()));
        prop_assert_eq!(World::wrapped(shape).is_ok(), model::wrap(&cells).is_some());
    }
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn widths_across_vector_edges(width in prop_oneof![120..140i64, 376..392i64, 505..520i64], rule in rules(), legs in legs()) {
        let world = World::torus(width as u64, 34).unwrap();
        check(&world, &centred(width, 34), |place| Grid::Torus(0, 0).across(width, 34, place), &rule, &legs);
    }

    #[test]
    fn tubes(side in 1..70i64, upright: bool, wraps: bool, rule in rules(), legs in legs()) {
        // The model's tube ends farther out than anything can get.
        let ((width, height), name) = if upright { ((side, 490), format!("{side},0")) } else { ((490, side), format!("0,{side}")) };
        let (grid, letter) = if wraps { (Grid::Torus(0, 0), 'T') } else { (Grid::Box, 'P') };
        let world = format!("{letter}{name}").parse().unwrap();
        check(&world, &centred(width, height), |place| grid.across(width, height, place), &rule, &legs);
    }

    #[test]
    fn shapes_with_walls(width in 3..120u64, height in 3..90u64, seed: u64, rule in rules(), legs in legs()) {
        let world = World::shaped(Shape::of(&Pattern::soup(width, height, 0.9, seed).unwrap().cells).unwrap());
        check(&world, &cells_of(&world), Some, &rule, &legs);
    }

    #[test]
    fn wrapped_shapes(shape in tiles(), rule in rules(), legs in legs()) {
        let world = World::wrapped(shape).unwrap();
        let cells = cells_of(&world);
        check(&world, &cells, model::wrap(&cells).unwrap(), &rule, &legs);
    }
}

#[test]
fn the_built_in_shapes() {
    for (name, picture) in [
        ("disc:7", "..OOO.. .OOOOO. OOOOOOO OOOOOOO OOOOOOO .OOOOO. ..OOO.."),
        ("ring:6,2", ".OOOO. OOOOOO OO..OO OO..OO OOOOOO .OOOO."),
        ("diamond:5", "..O.. .OOO. OOOOO .OOO. ..O.."),
        ("diamond:4", ".OO. OOOO OOOO .OO."),
        ("triangle:3", "..O.. .OOO. OOOOO"),
        ("hexagon:4", "..OOOO.. .OOOOOO. OOOOOOOO OOOOOOOO .OOOOOO. ..OOOO.."),
    ] {
        let world = World::shaped(name.parse().unwrap());
        let rect = world.rect().unwrap();
        let symbol = |x, y| if world.contains(Point::new(x, y)) { 'O' } else { '.' };
        let row = |y| rect.columns().map(|x| symbol(x, y)).collect();
        assert_eq!(rect.rows().map(row).collect::<Vec<String>>().join(" "), picture, "{name}");
    }
}

#[test]
fn every_hexagon_and_diamond_tiles() {
    for size in (1..60).chain([1000]) {
        for kind in ["hexagon", "diamond"] {
            let name = format!("{kind}:{size}");
            assert!(World::wrapped(name.parse().unwrap()).is_ok(), "{name}");
        }
    }
}

#[test]
fn a_glider_crosses_a_hexagon_an_l_and_a_plus_unharmed() {
    let rows = |row: &str| row.repeat(8);
    let l = format!("{}{}!", rows("8o$"), rows("16o$"));
    let plus = format!("{0}{1}{0}!", rows("8b8o$"), rows("24o$"));
    for shape in ["hexagon:12", &l, &plus] {
        let mut glider = classic("glider");
        glider.cells = glider.cells.moved(&Point::new(-4, 0).into());
        glider.move_to(World::wrapped(shape.parse().unwrap()).unwrap()).unwrap();
        let far = run(&glider, Settings::default(), &[1 << 50]);
        assert_eq!(far.cells().population(), 5u8.into(), "{shape}");
    }
}

#[test]
fn worlds_print_as_they_are_read() {
    for (text, printed) in [
        ("T10", "torus:10x10"),
        (":p3,4", "box:3x4"),
        ("TORUS:1e3x2^4", "torus:1000x16"),
        ("T0,0", "plane"),
        ("T0,7", "T0,7"),
        ("T10-13,8", "T10-3,8"),
        ("K10,8", "K10,8*"),
        ("K10*+5,8", "K10*+1,8"),
        ("K9*+1,8", "K9*,8"),
        ("K4*+4,3", "K4*,3"),
        ("K4,6*-12", "K4,6*"),
        ("K10+10,8*", "K10,8*"),
        ("T10+10,8+3", "T10,8+3"),
        ("T10+3,8-16", "T10+3,8"),
        ("T10+20,0", "T10,0"),
        ("s10", "S10"),
    ] {
        let world: World = text.parse().unwrap();
        assert_eq!((world.to_string().as_str(), printed.parse()), (printed, Ok(world)));
    }
    for text in [
        "",
        "S10,10",
        "T10+1,8+1",
        "T0+1,8",
        "K10*,8*",
        "K10+1,8*",
        "K0,8",
        "C8*,8",
        "Q8",
        "torus:0x4",
        "moon",
    ] {
        assert_eq!(text.parse::<World>().unwrap_err().kind(), InputErrorKind::Invalid, "{text}");
    }
}

#[test]
fn the_limits_of_worlds_hold_on_both_sides() {
    assert!("T2000000000,1".parse::<World>().is_ok());
    assert_eq!("T2000000001,1".parse::<World>().unwrap_err().kind(), InputErrorKind::Limit);
    let dots = |rows: usize| format!("{}$", "ob".repeat(1000)).repeat(rows);
    for (fits, too_large) in
        [("disc:100,000".into(), "disc:100001".into()), (dots(1000) + "!", dots(1000) + "o!")]
    {
        assert!(fits.parse::<Shape>().is_ok());
        assert_eq!(too_large.parse::<Shape>().unwrap_err().kind(), InputErrorKind::Limit);
    }
    assert!(Pattern::soup(64, 1 << 24, 0.0, 1).is_ok());
    assert_eq!(Pattern::soup(64, (1 << 24) + 1, 0.0, 1).unwrap_err().kind(), InputErrorKind::Limit);
}

#[test]
fn the_largest_shape_is_read_back() {
    let square = vec!["100000o"; 100_000].join("$") + "!";
    assert!(square.parse::<Shape>().unwrap().to_string() == square);
}

#[test]
fn a_shape_is_nothing_but_runs() {
    for text in ["0o!", "o2!", "o!o!", "2o", "9440444p!", "b$!"] {
        assert!(text.parse::<Shape>().is_err(), "{text}");
    }
    assert_eq!("o o$\n10bo!".parse::<Shape>().unwrap().to_string(), "2o$10bo!");
}

#[test]
fn a_pattern_is_put_where_a_shape_has_room_for_it() {
    let thin_l = format!("{}{}!", "3o$".repeat(30), "33o$".repeat(3));
    for shape in ["ring:112,45", "ring:41,31", &thin_l] {
        let world = World::shaped(shape.parse().unwrap());
        let mut moved = classic("glider");
        assert_eq!(moved.move_to(world.clone()), Ok(None), "{shape}");
        assert_eq!(moved.cells.population(), 5u8.into());

        let mut options = life::ReadOptions::default();
        options.world = Some(life::WorldChoice::Given(world));
        let population = |text| Pattern::read(text, &options).unwrap().0.cells.population();
        assert_eq!(population("x = 3, y = 3\nbo$2bo$3o!"), 5u8.into(), "{shape}");
        assert_eq!(population("0 1 0\n0 0 1\n1 1 1"), 5u8.into(), "{shape}");
        // A position that the file states is kept, though the shape has no cells there.
        assert_eq!(population("#CXRLE Pos=0,0\nx = 3, y = 3\nbo$2bo$3o!"), 0u8.into(), "{shape}");
    }
}

#[test]
fn a_pattern_in_a_corner_that_a_shape_lacks_is_centred() {
    let mut glider = classic("glider");
    glider.cells = glider.cells.moved(&Point::new(40, 40).into());
    assert_eq!(glider.move_to(World::shaped("hexagon:56".parse().unwrap())), Ok(None));
    assert_eq!(glider.cells.bounds().unwrap().corner, Point::new(-1, -1).into());
}

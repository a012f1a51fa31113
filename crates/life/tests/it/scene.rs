//! What the scene draws, against the cells themselves.

use life::{Classic, Pattern, Point, Rect, Scene, Settings, Timeline, World};
use show::{Frame, Hue, Playback};

fn play(pattern: Pattern) -> Playback<Scene> {
    let timeline = Timeline::new(pattern, Settings::default(), 1 << 20).unwrap();
    Playback::new(Scene::new(timeline), 60.0)
}

fn soup(world: World) -> Pattern {
    let mut soup = Pattern::soup(40, 40, 0.4, 1).unwrap();
    soup.world = world;
    soup
}

fn go_to(playback: &mut Playback<Scene>, generation: u128) {
    playback.go_to(generation.into());
    while playback.work(10_000).unwrap().is_underway() {}
}

fn picture(playback: &mut Playback<Scene>) -> Frame {
    let mut frame = Frame::new(150, 100);
    playback.draw(&mut frame);
    frame
}

#[test]
fn live_cells_and_the_floor_are_drawn_where_the_view_says_they_are() {
    let ring = World::shaped("ring:31,9".parse().unwrap());
    let hexagon = World::wrapped("hexagon:12".parse().unwrap()).unwrap();
    for world in ["K33*,20".parse().unwrap(), "T0,21".parse().unwrap(), ring, hexagon] {
        let mut playback = play(soup(world.clone()));
        playback.camera_mut().follow_at(1.0);
        for generation in [1, 2, 3, 40, 39, 2, 0] {
            go_to(&mut playback, generation);
            let frame = picture(&mut playback);
            for pixel in frame.rect().points() {
                let middle = [pixel.x as f64 + 0.25, pixel.y as f64 + 0.25];
                let [x, y] = playback.camera().view().cell_at(middle);
                let cell = Point::new(x.try_into().unwrap(), y.try_into().unwrap());
                let lives = playback.scene().cells().get(&cell.into());
                let ink = frame.pixels()[pixel];
                assert_eq!(ink.hue() == Hue::Leaf, lives, "{world} {generation} {cell:?}");
                assert!(ink.level() > 0.0 || !world.contains(cell), "{world} {cell:?}");
                assert!(ink != Hue::Grey.at(0.1) || world.contains(cell), "{world} {cell:?}");
            }
        }
    }
}

#[test]
fn a_hexagon_touches_its_six_neighbours_and_is_drawn_where_the_view_says() {
    let mut pattern = soup(World::PLANE);
    pattern.rule = "B2/S34H".parse().unwrap();
    for scale in [2.0, 5.0, 12.0] {
        let mut playback = play(pattern.clone());
        playback.camera_mut().follow_at(scale);
        let frame = picture(&mut playback);
        let view = playback.camera().view();
        let middle =
            |Point { x, y }| view.pixel_of(&[x.into(), y.into()]).map(|at| at + scale / 2.0);
        let is_near = |step: &Point| {
            let ([x, y], [from_x, from_y]) = (middle(*step), middle(Point::ORIGIN));
            (x - from_x).hypot(y - from_y) < 1.2 * scale
        };
        let near = Rect::new(Point::new(-1, -1), 3, 3).points().filter(is_near);
        let near: Vec<_> = near.map(|Point { x, y }| (x, y)).collect();
        assert_eq!(near, [(-1, -1), (0, -1), (-1, 0), (0, 0), (1, 0), (0, 1), (1, 1)]);

        let mut seen = 0;
        for cell in Rect::new(Point::new(-60, -30), 120, 60).points() {
            let [x, y] = middle(cell);
            assert_eq!(view.cell_at([x, y]), [cell.x.into(), cell.y.into()]);
            if let Some(ink) = frame.pixels().get(Point::new(x.floor() as i64, y.floor() as i64)) {
                assert_eq!(ink.hue() == Hue::Leaf, pattern.cells.get(&cell.into()), "{cell:?}");
                seen += 1;
            }
        }
        assert!(seen > 90);
    }
}

#[test]
fn a_picture_kept_up_to_date_equals_one_made_afresh() {
    for scale in [2.0, 0.25] {
        let [mut watched, mut unseen] = [(); 2].map(|()| play(soup(World::torus(40, 40).unwrap())));
        watched.camera_mut().follow_at(scale);
        unseen.camera_mut().follow_at(scale);
        for generation in 1..20 {
            picture(&mut watched);
            go_to(&mut watched, generation);
            go_to(&mut unseen, generation);
        }
        assert!(picture(&mut watched).pixels() == picture(&mut unseen).pixels(), "{scale}");
    }
}

#[test]
fn a_glider_is_followed_past_any_float_and_seen_from_any_distance() {
    let mut playback = play("glider".parse::<Classic>().unwrap().pattern());
    let start = picture(&mut playback);
    go_to(&mut playback, 1 << 120);
    assert!(picture(&mut playback).pixels() == start.pixels());
    for _ in 0..40 {
        playback.camera_mut().zoom(1e-8, [75.0, 50.0]);
        playback.camera_mut().settle();
        let frame = picture(&mut playback);
        assert!(frame.pixels().cells().iter().any(|ink| ink.level() > 0.4));
    }
}

#[test]
fn isolated_parts_get_bright_marks_that_grow_with_the_pixel_ratio() {
    let mut playback = play("acorn".parse::<Classic>().unwrap().pattern());
    go_to(&mut playback, 1_000_000_000_000);
    playback.fit();
    let mut bright_pixels = |ratio: f64| {
        let side = (400.0 * ratio) as usize;
        let mut frame = Frame::new(side, side).with_pixel_ratio(ratio);
        playback.draw(&mut frame);
        frame.pixels().cells().iter().filter(|&&ink| ink == Hue::Leaf.at(1.0)).count()
    };
    // The ash is in the middle, and gliders have left it in all four directions.
    assert!((5 * 25..5 * 37).contains(&bright_pixels(1.0)));
    assert!((5 * 81..5 * 101).contains(&bright_pixels(2.0)));
}

#[test]
fn zooming_to_the_nearest_part_leads_to_a_glider() {
    let mut playback = play("acorn".parse::<Classic>().unwrap().pattern());
    go_to(&mut playback, 1_000_000_000_000);
    playback.fit();
    for _ in 0..4 {
        picture(&mut playback);
        if playback.camera().view().scale() < 2.0 {
            playback.zoom_to_part([0.0, 0.0], f64::INFINITY);
            playback.camera_mut().settle();
        }
    }
    let frame = picture(&mut playback);
    let live = frame.pixels().cells().iter().filter(|ink| ink.hue() == Hue::Leaf).count();
    assert_eq!((playback.camera().view().scale() as usize, live), (4, 5 * 3 * 3));
}

/// How many cells wide the view is, and whether it shows the cell (0, 0).
fn framing(pattern: Pattern, generation: u128) -> (f64, bool) {
    let mut playback = play(pattern);
    playback.set_calm(true);
    go_to(&mut playback, generation);
    playback.draw(&mut Frame::new(400, 400));
    let view = playback.camera().view();
    let origin = view.pixel_of(&[0.into(), 0.into()]);
    (400.0 / view.scale(), origin.iter().all(|pixel| (0.0..400.0).contains(pixel)))
}

#[test]
fn the_view_lets_ships_go_only_when_they_leave_something_behind() {
    let classic = |name: &str| name.parse::<Classic>().unwrap().pattern();
    for (name, generation, most) in
        [("gosper-gun", 10u128.pow(20), 60.0), ("acorn", 1 << 40, 400.0)]
    {
        let (cells, shows_origin) = framing(classic(name), generation);
        assert!(cells <= most && shows_origin, "{name}: {cells}");
    }
    let (cells, shows_origin) = framing(classic("glider"), 4000);
    assert!(cells < 50.0 && !shows_origin);

    // A glider is in view on its way to a block, and not once it has left both behind.
    let mut block = "2o$2o!".parse::<Pattern>().unwrap();
    for (corner, is_in_view) in [(-500, true), (500, false)] {
        let mut both = block.clone();
        both.add(&classic("glider").cells.moved(&Point::new(corner, corner).into())).unwrap();
        assert_eq!(framing(both, 40).0 > 500.0, is_in_view);
    }
    // Stripes look as if they moved, but are far too many cells to be ships.
    block.cells =
        Rect::new(Point::ORIGIN, 300, 300).points().filter(|cell| cell.y % 2 == 0).collect();
    assert!(framing(block, 0).0 >= 300.0);
}

#[test]
fn a_stream_of_ships_gets_no_marks_and_a_stray_beside_it_does() {
    let glider = "glider".parse::<Classic>().unwrap().pattern();
    for (spacing, scale) in [(23, 0.5), (47, 0.5), (46, 0.25), (100, 0.125)] {
        let mut stream = Pattern::default();
        for index in 0..20 {
            stream.insert(&glider, (index * spacing, 0)).unwrap();
        }
        let mut marks = |stray: Option<(i64, i64)>| {
            if let Some(corner) = stray {
                stream.insert(&glider, corner).unwrap();
            }
            let (mut playback, mut frame) = (play(stream.clone()), Frame::new(600, 300));
            playback.camera_mut().follow_at(scale);
            playback.draw(&mut frame);
            frame.pixels().cells().iter().filter(|&&ink| ink == Hue::Leaf.at(1.0)).count()
        };
        assert_eq!([marks(None), marks(Some((0, 400)))], [0, 25], "{spacing} at {scale}");
    }
}

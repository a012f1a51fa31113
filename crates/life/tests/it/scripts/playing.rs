//! Playing a script: its camera, its timing and its labels as they are drawn.

use life::show::{Frame, Hue, Playback, Scene as _, Theme};
use life::{Bounds, Format, Look, Pattern, Point, Rect, Scene, Settings, Turn};

use super::{glider, reopened};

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

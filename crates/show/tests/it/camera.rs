#![expect(clippy::float_cmp, reason = "a camera at rest is exact")]

use show::{BigInt, Playback, Subject};

use crate::{FRAME_RATE, Probe, play};

fn cell(x: i64, y: i64) -> [BigInt; 2] {
    [x.into(), y.into()]
}

/// Ten cells a side, at ten pixels each.
fn ten_by_ten(corner: [BigInt; 2]) -> Playback<Probe> {
    let mut playback = looking_at(Subject::fixed(corner, [10.0; 2]));
    playback.camera_mut().follow_at(10.0);
    play(&mut playback, 20);
    playback
}

fn looking_at(subject: Subject) -> Playback<Probe> {
    let mut playback = Playback::new(Probe::default(), FRAME_RATE);
    show(&mut playback, subject);
    playback
}

fn show(playback: &mut Playback<Probe>, subject: Subject) {
    playback.scene_mut().subject = Some(subject);
    play(playback, 20);
}

#[test]
fn a_fixed_subject_is_centred_at_the_largest_crisp_scale() {
    for (side, scale) in [(1.0, 96.0), (30.0, 3.0), (96.0, 1.0), (97.0, 0.5), (500.0, 0.125)] {
        let playback = looking_at(Subject::fixed(cell(7, -9), [side; 2]));
        let view = playback.camera().view();
        assert_eq!(view.scale(), scale);
        let half = side * scale / 2.0;
        assert_eq!(view.pixel_of(&cell(7, -9)), [100.0 - half, 50.0 - half]);
    }
}

#[test]
fn a_cell_is_found_exactly_however_far_out() {
    let far = BigInt::from(10).pow(400);
    let playback = ten_by_ten([far.clone(), -&far]);
    let view = playback.camera().view();
    assert_eq!(view.cell_at([50.0, 0.0]), [far.clone(), -&far]);
    assert_eq!(view.cell_at([49.0, 99.0]), [&far - 1, 9 - &far]);
}

#[test]
fn a_follower_rests_until_its_subject_leaves_the_view() {
    let at = |x| Subject::roaming(cell(x, 0), [4.0; 2]);
    let mut playback = looking_at(at(0));
    let before = playback.camera().view().clone();
    show(&mut playback, at(23));
    assert_eq!(playback.camera().view(), &before);
    show(&mut playback, at(24));
    assert_eq!(playback.camera().view().cell_at([100.0, 50.0]), cell(26, 2));
}

#[test]
fn a_pan_ends_following_and_a_fit_resumes_it() {
    let mut playback = ten_by_ten(cell(0, 0));
    playback.camera_mut().pan([30.0, -10.0]);
    play(&mut playback, 20);
    assert_eq!(playback.camera().view().cell_at([100.0, 50.0]), cell(8, 4));
    playback.camera_mut().fit();
    play(&mut playback, 20);
    assert_eq!(playback.camera().view().cell_at([100.0, 50.0]), cell(5, 5));
}

#[test]
fn a_zoom_glides_and_keeps_its_fixed_point_all_the_way() {
    let mut playback = ten_by_ten(cell(0, 0));
    playback.camera_mut().zoom(4.0, [70.0, 30.0]);
    let mut scales = vec![10.0];
    for _ in 0..12 {
        play(&mut playback, 1);
        let [x, y] = playback.camera().view().pixel_of(&cell(2, 3));
        assert!((x - 70.0).hypot(y - 30.0) < 0.01, "{x}, {y}");
        scales.push(playback.camera().view().scale());
    }
    assert!(scales.is_sorted() && scales[2] < 40.0 && scales[12] == 40.0, "{scales:?}");
}

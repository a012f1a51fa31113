use show::{BigUint, Playback, brief};

use crate::{FRAME_RATE, Probe, play};

#[track_caller]
fn check(playback: &mut Playback<Probe>, moments: &str) {
    assert_eq!(play(playback, moments.split(' ').count()).join(" "), moments);
}

#[test]
fn a_slow_step_is_spread_over_frames() {
    let mut playback = Playback::new(Probe::default(), FRAME_RATE);
    check(&mut playback, "1:0.25 1:0.5 1:0.75 1:1 2:0.25");
}

#[test]
fn past_the_frame_rate_it_leaps_by_powers_of_two_without_blending() {
    let mut playback = Playback::new(Probe::default(), FRAME_RATE);
    playback.set_speed(FRAME_RATE * 4.0);
    check(&mut playback, "4:1 8:1 12:1");
    playback.set_speed(FRAME_RATE * 2f64.powi(200));
    play(&mut playback, 1);
    assert_eq!(playback.scene().step, (BigUint::from(1u8) << 200) + 12u8);
}

#[test]
fn a_pause_lets_the_step_finish_and_steps_go_both_ways() {
    let mut playback = Playback::new(Probe::default(), FRAME_RATE);
    check(&mut playback, "1:0.25 1:0.5");
    playback.pause();
    assert!(!playback.is_still());
    check(&mut playback, "1:0.75 1:1 1:1");
    assert!(playback.is_still());
    playback.step_forward();
    playback.step_forward();
    check(&mut playback, "3:0 3:0.25");
    playback.step_back();
    check(&mut playback, "2:1 2:1");
    (0..5).for_each(|_| playback.step_back());
    check(&mut playback, "0:1 0:1");
}

#[test]
fn a_heavy_step_holds_the_picture_and_can_be_given_up() {
    let mut playback = Playback::new(Probe { cost: 3, ..Probe::default() }, FRAME_RATE);
    check(&mut playback, "0:1 0:1 1:0.25 1:0.5 1:0.75 1:1 1:1");
    assert!(playback.is_working());
    playback.pause();
    check(&mut playback, "1:1 1:1 1:1 1:1");
}

#[test]
fn it_stops_on_the_last_step_and_then_plays_from_the_start() {
    let probe = Probe { last: Some(6u8.into()), ..Probe::default() };
    let mut playback = Playback::new(probe, FRAME_RATE);
    playback.set_speed(FRAME_RATE * 4.0);
    check(&mut playback, "4:1 6:1 6:1");
    assert!(playback.is_still());
    playback.play();
    check(&mut playback, "0:1 4:1");
}

#[test]
fn a_calm_playback_shows_only_whole_steps() {
    let mut playback = Playback::new(Probe::default(), FRAME_RATE);
    playback.set_calm(true);
    check(&mut playback, "1:1 1:1 1:1 1:1 2:1");
}

#[test]
fn a_vast_number_is_told_by_its_first_digits() {
    assert_eq!(brief(999_999_999_999_999u64), "999,999,999,999,999");
    assert_eq!(brief(1u128 << 100), "1.26e30");
    assert_eq!(brief(-1i128 << 100), "-1.26e30");
}

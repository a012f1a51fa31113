//! Logs replay, and seeking equals running.

use life::{
    Cells, Change, Error, InputError, Note, Pattern, Point, Replay, Settings, Timeline, Universe,
    World,
};
use proptest::prelude::*;

use crate::engines::run;
use crate::{classic, pattern, seeded, soup};

const BLINKER: &str = r#"{"format":"life-history","version":1,"rule":"B3/S23","world":"plane","generation":7,"cells":[[0,1],[1,1],[2,1]]}
{"generation":8,"population":3,"born":[[1,0],[1,2]],"died":[[0,1],[2,1]]}
{"generation":9,"population":3,"born":[[0,1],[2,1]],"died":[[1,0],[1,2]]}
"#;

fn log(start: &Pattern, generations: u64) -> String {
    let mut out = Vec::new();
    let mut universe = Universe::new(start.clone(), Settings::default()).unwrap();
    Change::log_start(start, &mut out).unwrap();
    for _ in 0..generations {
        let before = universe.cells();
        universe.run(1u8).unwrap();
        let change = Change::between(&before, &universe.cells(), universe.generation().clone());
        change.unwrap().log(&mut out).unwrap();
    }
    String::from_utf8(out).unwrap()
}

fn replay(log: &str) -> Result<(Pattern, Option<Note>), InputError> {
    let mut replay = Replay::default();
    log.lines().try_for_each(|line| replay.feed(line))?;
    replay.pattern(1 << 30)
}

fn starts(side: u64) -> impl Strategy<Value = Pattern> {
    (any::<u64>(), 0..5usize).prop_map(move |(seed, index)| {
        let hexagon = format!("hexagon:{side}").parse().unwrap();
        let named = |name: &str| name.replace('n', &side.to_string()).parse().unwrap();
        let worlds = [
            World::PLANE,
            named("Tn,0"),
            named("Kn*,n"),
            named("Sn"),
            World::wrapped(hexagon).unwrap(),
        ];
        let mut start = soup(side, side, seed);
        start.move_to(worlds[index].clone()).unwrap();
        start
    })
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn a_log_replays_to_the_run(start in starts(40), generations in 0..80u64) {
        let expected = run(&start, Settings::default(), &[generations]).pattern();
        prop_assert_eq!(replay(&log(&start, generations)).unwrap(), (expected, None));
    }

    #[test]
    fn seeking_equals_running(start in starts(300), targets in prop::collection::vec(0..3000u64, 6), memory in 0..200_000u64) {
        let mut timeline = Timeline::new(start.clone(), Settings::default(), memory).unwrap();
        for target in targets.into_iter().flat_map(|target| [target + 1, target]) {
            while !timeline.seek(&target.into(), 300_000).unwrap() {}
            prop_assert_eq!(timeline.now().pattern(), run(&start, Settings::default(), &[target]).pattern());
        }
    }
}

#[test]
fn a_log_keeps_the_script_and_the_words_of_its_pattern() {
    let start = pattern(
        "#N Ant\n#O Ada\n#C α \"β\"\n#C\n#C [[ X 3 STOP 50 LABELTRACK 1 0 LABEL 0 0 8 \"#N\" ]]\nb2o$2o$bo!",
    );
    let saved = |pattern: &Pattern| life::Format::Rle.text(pattern, 1 << 20).unwrap();
    // The second log starts where the script is already under way.
    for start in [start.clone(), life::run(start, 7u8).unwrap()] {
        let (end, _) = replay(&log(&start, 20)).unwrap();
        assert_eq!(saved(&end), saved(&life::run(start, 20u8).unwrap()));
    }

    let (end, _) = replay(include_str!("../frozen/history-v1-script.jsonl")).unwrap();
    assert_eq!((end.name.as_deref(), end.author.as_deref()), (Some("Blinker"), Some("Conway")));
    assert!(saved(&end).contains("#C It turns.\n#C [[ STOP 3 LABEL 1 3 8 \"p2\" ]]\n"));
}

#[test]
fn a_logs_comments_count_against_the_memory() {
    let first = BLINKER.lines().next().unwrap();
    let line = first.replace('}', &format!(r#","comments":"{}"}}"#, "\\n".repeat(100_000)));
    assert!(Replay::within(1 << 24).feed(&line).is_ok());
    assert!(Replay::within(1 << 20).feed(&line).unwrap_err().message().contains("comments"));
}

#[test]
fn a_timeline_steps_back_from_far_out() {
    let mut timeline = Timeline::new(classic("gosper-gun"), Settings::default(), 1 << 20).unwrap();
    for laps in [1u64 << 50, (1 << 50) - 1, 1] {
        assert!(timeline.seek(&(30 * laps).into(), u64::MAX).unwrap());
        assert_eq!(timeline.now().cells().population(), (36 + 5 * laps).into());
    }
}

#[test]
fn the_format_is_version_1() {
    assert_eq!(log(&pattern("#CXRLE Pos=0,1 Gen=7\n3o!"), 2), BLINKER);
}

/// Logs that users have kept must open in every later release.
#[test]
fn the_frozen_log_replays() {
    let (end, warning) = replay(include_str!("../frozen/history-v1.jsonl")).unwrap();
    assert_eq!((end.generation, warning), (4u8.into(), None));
    assert_eq!(end.rule.to_string(), "B36/S23");
    assert_eq!(end.world, World::wrapped("hexagon:6".parse().unwrap()).unwrap());
    assert_eq!(end.cells, classic("glider").cells);
}

#[test]
fn a_log_cut_anywhere_replays_to_its_last_whole_line() {
    let last = BLINKER.rfind('{').unwrap();
    for end in last + 1..BLINKER.len() - 1 {
        let (reached, warning) = replay(&BLINKER[..end]).unwrap();
        assert_eq!((reached.generation, warning.unwrap().line), (8u8.into(), Some(3)));
    }
}

#[test]
fn a_log_that_ends_in_zero_bytes_replays_with_a_warning() {
    let zeros = "\0".repeat(500);
    for (kept, generation, line) in [(0, 9u8, 4), (1, 9, 3), (9, 8, 3)] {
        let (reached, warning) =
            replay(&(BLINKER[..BLINKER.len() - kept].to_owned() + &zeros)).unwrap();
        assert_eq!((reached.generation, warning.unwrap().line), (generation.into(), Some(line)));
    }
}

#[test]
fn a_replay_holds_only_the_squares_that_live_now() {
    let feed = |log: &str| {
        let mut replay = Replay::within(20_000);
        log.lines().try_for_each(|line| replay.feed(line))
    };
    // The glider crosses some forty squares, and the row fills as many at once.
    assert_eq!(feed(&log(&classic("glider"), 5000)), Ok(()));
    let error = feed(&log(&pattern("2560o!"), 0)).unwrap_err();
    assert_eq!(error.kind(), life::InputErrorKind::Limit);
}

#[test]
fn damage_is_an_error_with_its_line() {
    for (sound, damaged, line, cause) in [
        (r#""version":1"#, r#""version":3"#, 1, "version"),
        ("life-history", "diary", 1, "not a history log"),
        ("plane", "box:2x2", 1, "outside the world"),
        (r#""born":[[1,0]"#, r#""born":[[1,1]"#, 2, "alive already"),
        (r#""died":[[0,1]"#, r#""died":[[5,5]"#, 2, "not alive"),
        (r#""died":[[0,1]"#, r#""died":[[2,1]"#, 2, "twice"),
        (r#""died":[[0,1]"#, r#""died":[[1,0]"#, 2, "not alive"),
        (r#""died":[[0,1]"#, r#""died":[[0,1.5]"#, 2, "expected i64"),
        (r#"8,"population":3"#, r#"8,"population":4"#, 2, "population is 3, not 4"),
        (r#""generation":9"#, r#""generation":10"#, 3, "expected generation 9"),
        (BLINKER.lines().nth(1).unwrap(), "[8,3,[],[]]", 2, "starts with `{`"),
        ("[2,1]]}\n{\"generation\":9", "\n{\"generation\":9", 2, "cut short"),
    ] {
        let error = replay(&BLINKER.replace(sound, damaged)).unwrap_err();
        assert!(error.line() == Some(line) && error.message().contains(cause), "{error}");
    }
}

#[test]
fn a_fault_in_an_indented_log_has_its_true_column() {
    let report = replay(r#"    {"format":?}"#).unwrap_err().in_file("f");
    assert!(report.starts_with("f:1:15:"), "{report}");
}

#[test]
fn the_limits_of_a_log_hold_on_both_sides() {
    let is_refused = |start: &Pattern| {
        matches!(Change::log_start(start, &mut &mut [0u8; 0][..]), Err(Error::TooLarge(_)))
    };
    let mut start = pattern(&("4000o$".repeat(2500) + "!"));
    assert!(!is_refused(&start));
    start.cells = start.cells.with(&Cells::from_iter([Point::new(-1, 0)])).unwrap();
    assert!(is_refused(&start));
    assert!(!is_refused(&pattern(&format!("#CXRLE Pos={},0\no!", (1u64 << 60) - 1))));
    assert!(is_refused(&pattern(&format!("#CXRLE Pos={},0\no!", 1u64 << 60))));
}

use life::{Pattern, Point};
use web::{Command, Event, FileFormat, MAX_INPUT, Session, Soup, Subject, WorldPlan};

const R_PENTOMINO: &str = "x = 3, y = 3\nb2o$2o$bo!";

fn session(subject: Subject, input: &str) -> Session {
    let mut session = Session::new(subject);
    session.obey(Command::Resize { width: 360, height: 220 });
    session.obey(Command::Style { dark: true, calm: true });
    session.open("input", input.into());
    session.draw();
    session
}

/// Carries a command through, and returns the last event that it caused.
fn finish(session: &mut Session, command: Command) -> Option<Event> {
    session.events();
    session.obey(command);
    while session.work() {}
    session.events().pop()
}

fn shown(session: &mut Session) -> Pattern {
    match finish(session, Command::Save { format: FileFormat::Rle }) {
        Some(Event::File { text, .. }) => text.parse().unwrap(),
        other => panic!("{other:?}"),
    }
}

fn error(event: Option<Event>) -> String {
    let Some(Event::Error { text }) = event else { panic!("{event:?}") };
    text
}

#[test]
fn a_stroke_is_an_unbroken_line_and_one_undo() {
    let mut session = session(Subject::Life, "#CXRLE Pos=0,0\nx = 1, y = 1\no!");
    let scale = session.status().scale;
    let pixel = |x: f64, y: f64| [180.0 + x * scale, 110.0 + y * scale];
    session.obey(Command::Press { at: pixel(2.0, 0.0), erase: false });
    session.obey(Command::Drag { to: pixel(5.0, -3.0) });
    session.obey(Command::Drag { to: pixel(7.0, -3.0) });
    let cells = [(0, 0), (2, 0), (3, -1), (4, -2), (5, -3), (6, -3), (7, -3)];
    assert_eq!(
        shown(&mut session).cells,
        cells.map(|(x, y)| Point::new(x, y)).into_iter().collect()
    );

    session.obey(Command::Press { at: pixel(2.0, 0.0), erase: false });
    assert_eq!(session.status().counts, ["6 cells"]);
    session.obey(Command::Undo);
    session.obey(Command::Undo);
    assert_eq!(session.status().counts, ["1 cell"]);
}

#[test]
fn undo_brings_back_the_whole_timeline() {
    let mut session = session(Subject::Life, R_PENTOMINO);
    finish(&mut session, Command::GoTo { step: "1,103".into() });
    let before = session.status();
    finish(&mut session, Command::Rule { rule: "B2/S".into() });
    assert_eq!(session.status().track.first, "1,103");
    finish(&mut session, Command::Undo);
    assert_eq!(session.status(), before);
    finish(&mut session, Command::Scrub { to: 0.0 });
    assert_eq!(session.status().counts, ["5 cells"]);
}

#[test]
fn a_hundred_changes_can_be_undone() {
    for (changes, rule) in [(100, "B3/S23"), (101, "B2/S")] {
        let mut session = session(Subject::Life, R_PENTOMINO);
        for rule in ["B2/S", "B3/S"].into_iter().cycle().take(changes) {
            session.obey(Command::Rule { rule: rule.into() });
        }
        (0..changes).for_each(|_| session.obey(Command::Undo));
        assert_eq!(shown(&mut session).rule.to_string(), rule);
    }
}

#[test]
fn the_chart_stays_small_and_spans_the_run() {
    let mut session = session(Subject::Life, R_PENTOMINO);
    for _ in 0..2000 {
        finish(&mut session, Command::Forward);
    }
    let [chart] = &session.status().track.chart[..] else { panic!("it has a gap") };
    assert!((200..=400).contains(&chart.len()));
    assert!(chart.windows(2).all(|pair| pair[1][0] - pair[0][0] < 0.02));
}

#[test]
fn a_cheap_leap_is_charted_all_the_way() {
    let mut session = session(Subject::Life, R_PENTOMINO);
    finish(&mut session, Command::GoTo { step: "1103".into() });
    let [chart] = &session.status().track.chart[..] else { panic!("it has a gap") };
    // The R-pentomino peaks at 319 cells in generation 821, and ends with 116.
    let peak = chart.iter().max_by(|a, b| a[1].total_cmp(&b[1])).unwrap();
    assert!((0.7..0.8).contains(&peak[0]), "{peak:?}");
    assert!((0.36..0.42).contains(&chart.last().unwrap()[1]));
}

#[test]
fn a_leap_that_is_not_sampled_is_a_gap() {
    let mut session = session(Subject::Life, "x = 0, y = 0\n20001o!");
    finish(&mut session, Command::GoTo { step: "2".into() });
    assert_eq!(session.status().track.chart.iter().map(Vec::len).collect::<Vec<_>>(), [1, 1]);
}

#[test]
fn an_edit_that_changes_nothing_keeps_the_timeline() {
    let mut session = session(Subject::Life, "x = 2, y = 2, rule = B3/S23:P6,6\n2o$2o!");
    finish(&mut session, Command::GoTo { step: "9".into() });
    let beside_the_block = [180.0 + 1.5 * session.status().scale, 115.0];
    for command in [
        Command::Rule { rule: "23/3".into() },
        Command::World { world: WorldPlan::Grid { name: "box:6x6".into() } },
        Command::Press { at: [1.0, 110.0], erase: false },
        Command::Press { at: beside_the_block, erase: true },
    ] {
        finish(&mut session, command.clone());
        assert_eq!(session.status().track.first, "0", "{command:?}");
    }
    finish(&mut session, Command::Drag { to: [185.0, 115.0] });
    assert_eq!(session.status().counts, ["3 cells"]);
    finish(&mut session, Command::Undo);
    assert_eq!(session.status().counts, ["4 cells"]);
    assert_eq!(session.status().track.first, "0");
}

#[test]
fn undo_fits_the_camera_after_a_load_but_not_after_a_stroke() {
    let mut session = session(Subject::Life, R_PENTOMINO);
    session.obey(Command::Press { at: [1.0, 1.0], erase: false });
    session.obey(Command::Undo);
    assert!(!session.status().following);
    for command in [Command::Undo, Command::Redo] {
        session.obey(Command::Pan { by: [1e4, 0.0], glide: false });
        session.obey(command);
        assert!(session.status().following);
    }
}

#[test]
fn a_soup_plays_only_if_it_is_loaded() {
    let mut session = session(Subject::Life, R_PENTOMINO);
    session.obey(Command::Style { dark: true, calm: false });
    for (side, plays) in [(4097, false), (16, true)] {
        let soup = Soup { world: None, side, density: 0.5, seed: 1, mirrored: false };
        session.obey(Command::Soup { soup });
        assert_eq!(session.status().playing, plays);
    }
}

#[test]
fn a_generation_before_the_start_is_remarked_on() {
    let mut session = session(Subject::Life, &format!("#CXRLE Gen=50\n{R_PENTOMINO}"));
    assert_eq!(finish(&mut session, Command::GoTo { step: "50".into() }), None);
    let notes = vec!["this timeline starts at generation 50".into()];
    let event = finish(&mut session, Command::GoTo { step: "49".into() });
    assert_eq!(event, Some(Event::Notes { notes }));
}

#[test]
fn a_command_that_fails_changes_nothing() {
    let soup = |side| Soup { world: None, side, density: 0.5, seed: 1, mirrored: false };
    let drawn = |side| WorldPlan::Drawn { tiles: vec![[0, 0]; 65], side, wrap: false };
    let mut session = session(Subject::Life, R_PENTOMINO);
    let before = shown(&mut session);
    for (command, words) in [
        (Command::Rule { rule: "B03/S23".into() }, "B0"),
        (Command::World { world: WorldPlan::Grid { name: "box:2x2".into() } }, "too large"),
        (Command::World { world: drawn(255) }, "at most 4,194,304"),
        (Command::Soup { soup: soup(4097) }, "at most 4,096"),
        (Command::GoTo { step: "soon".into() }, "not a whole number"),
        (Command::Follow { fragment: "v1.H4sI".into() }, "cut short"),
    ] {
        assert!(error(finish(&mut session, command)).contains(words), "{words}");
        assert_eq!(shown(&mut session), before);
    }
    for command in [Command::World { world: drawn(254) }, Command::Soup { soup: soup(4096) }] {
        assert!(matches!(finish(&mut session, command), Some(Event::Notes { .. })));
    }
}

#[test]
fn the_limit_on_an_input_holds_on_both_sides_and_names_no_flag() {
    let mut session = Session::new(Subject::Life);
    let mut open = |length: u32| {
        let mut bytes = Vec::from(R_PENTOMINO);
        bytes.resize(length as usize, b' ');
        session.open("big", bytes);
        session.events().pop()
    };
    assert_eq!(open(MAX_INPUT), Some(Event::Notes { notes: Vec::new() }));
    assert_eq!(error(open(MAX_INPUT + 1)), "big: the input is over the limit of 67,108,864 bytes");
}

#[test]
fn a_limit_that_has_a_place_keeps_it_and_names_no_flag() {
    let text = error(session(Subject::Life, "x = 0, y = 0\n2000000000o!").events().pop());
    assert!(text.starts_with("input:2:") && text.ends_with('^') && !text.contains("--"), "{text}");
}

#[test]
fn a_pasted_log_opens_at_its_last_whole_line() {
    let log = r#"```
{"format":"life-history","version":1,"rule":"B3/S23","world":"plane","generation":0,"cells":[[0,0]]}
{"generation":1,"population":0,"born":[],"died":[[0,0]]}
{"generation":2,"popul"#;
    let mut session = session(Subject::Life, &log.replace('\n', "\r"));
    assert!(matches!(session.events().pop(), Some(Event::Notes { notes }) if notes.len() == 1));
    assert_eq!(session.status().step, "1");
}

#[test]
fn a_puzzle_may_have_no_answer() {
    let values = |subject, input, command| match finish(&mut session(subject, input), command) {
        Some(Event::Answers { answers, .. }) => answers.into_iter().map(|it| it.value).collect(),
        _ => Vec::new(),
    };
    assert_eq!(values(Subject::Octopus, "05", Command::Pause), ["22", "never"]);
    assert_eq!(values(Subject::Octopus, "05", Command::Cancel), ["undecided"; 2]);
    assert_eq!(values(Subject::Bingo, "1,9\n\n1 2\n3 4", Command::Cancel), ["none"; 2]);
}

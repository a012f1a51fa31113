//! Rule files, and the files of patterns with many states.

use life::{
    Change, InputError, InputErrorKind, Pattern, ReadOptions, Replay, RuleFile, RuleFiles,
    Settings, Universe,
};

use crate::engines::run;
use crate::pattern;

const HEAD: &str = "@RULE Test\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:rotate4\n";

/// Reads a pattern beside a file that answers to any name.
fn read(text: &str, file: &str) -> Result<Pattern, InputError> {
    let (mut options, file) = (ReadOptions::default(), file.to_owned());
    options.rule_files = RuleFiles::new(move |name| {
        assert!(!name.contains(['/', '\\']), "{name}");
        Ok(Some(RuleFile { path: format!("{name}.rule"), text: file.clone(), is_embedded: false }))
    });
    Pattern::read(text, &options).map(|(pattern, _)| pattern)
}

/// The next state of an empty cell between these neighbours, clockwise from the north.
fn born(lines: &str, [n, e, s, w]: [char; 4]) -> u8 {
    let start =
        read(&format!("x = 3, y = 3, rule = Test\n.{n}${w}.{e}$.{s}!"), &format!("{HEAD}{lines}"));
    run(&start.unwrap(), Settings::default(), &[1]).cells().state(&life::Point::new(1, 1).into())
}

#[test]
fn bound_variables_are_tried_in_gollys_order() {
    let variables = "var a={1,2}\nvar b=a\n";
    assert_eq!(born(&format!("{variables}0,a,b,a,b,a"), ['A', 'B', 'A', 'B']), 2);
    assert_eq!(born(&format!("{variables}0,b,a,b,a,b"), ['A', 'B', 'A', 'B']), 1);
    assert_eq!(born(&format!("{variables}0,a,a,b,b,1"), ['A', 'B', 'A', 'B']), 0);
}

#[test]
fn a_line_is_read_however_it_is_spaced() {
    for line in
        ["012002", "0,1,2,0,0,2", "0 1\t2, 0,,0 2 # why", "012002\r\n012001", "0,1,2,0,0,2q,7"]
    {
        assert_eq!(born(line, ['.', 'A', 'B', '.']), 2, "{line}");
    }
}

#[test]
fn a_fault_has_its_file_its_line_and_its_cause() {
    let tree = "@RULE Test\n@TREE\nnum_states=2\nnum_neighbors=4\nnum_nodes=2\n1 0 1\n";
    for (file, report) in [
        (format!("{HEAD}0,1,0,0,zz,1"), "6:9: expected a state or a variable, found `zz`"),
        (format!("{HEAD}0,1,0,0,3,1"), "6:9: expected a state below 3"),
        (format!("{HEAD}0,1,0,1"), "6:1: a transition has 6 states, and this has 4"),
        (format!("{HEAD}0,{{1,2}},0,0,0,1"), "6:3: give this set a name"),
        (
            format!("{HEAD}var a={{1,2}}\n0,1,0,0,0,a"),
            "7:11: the variable `a` must be among the inputs",
        ),
        (format!("{HEAD}000001"), "2:1: the rule `Test` turns empty space to state 1"),
        (HEAD.replace("rotate4", "rotate8"), "5:12: expected one of none, permute, rotate4,"),
        (HEAD.replace(":3", ":257"), "3:10: expected from 2 to 256 states"),
        (HEAD.replace("n_states:3", ""), "2:1: the table needs a line `n_states:`"),
        ("@RULE Test\n@COLORS".into(), "1:1: the rule `Test` has no @TABLE and no @TREE"),
        (format!("{tree}2 0 1"), "7:5: expected an earlier node of level 1"),
        (format!("{tree}2 0 0"), "7:1: the last node must be of level 5"),
        (tree.into(), "5:11: the tree has 1 node"),
    ] {
        let error = read("x = 1, y = 1, rule = Test\no!", &file).unwrap_err().in_file("in.rle");
        assert!(error.starts_with(&format!("Test.rule:{report}")), "{error}");
    }
    let embedded = format!("x = 1, y = 1, rule = Test\no!\n{HEAD}0,1");
    assert_eq!(embedded.parse::<Pattern>().unwrap_err().line(), Some(8));
}

#[test]
fn a_table_that_would_explode_is_refused() {
    let all = (0..200).map(|state| state.to_string()).collect::<Vec<_>>().join(",");
    let head = format!(
        "@TABLE\nn_states:200\nneighborhood:Moore\nsymmetries:none\nvar a={all}\nvar b=a\nvar c=a\nvar d=a\n"
    );
    let error =
        read("x = 1, y = 1, rule = Test\no!", &format!("{head}1,a,b,c,d,a,b,c,d,2")).unwrap_err();
    assert_eq!(error.kind(), InputErrorKind::Limit);
}

#[test]
fn a_file_comes_after_a_notation_and_before_a_name() {
    let states =
        |rule: &str| read(&format!("x = 1, y = 1, rule = {rule}\no!"), HEAD).unwrap().rule.states();
    assert_eq!(
        ["B3/S23", "Life", "LifeHistory", "Maze", "WireWorld", "../Up"].map(states),
        [2, 2, 7, 3, 3, 3]
    );
    assert_eq!(
        read("x = 1, y = 1, rule = Maze\no!", "@RULE Maze\n@COLORS").unwrap().rule.states(),
        2
    );
}

#[test]
fn states_are_read_as_golly_writes_them() {
    let states = |text: &str| {
        pattern(text).cells.states().unwrap().map(|(_, state)| state).collect::<Vec<_>>()
    };
    assert_eq!(states("x = 6, y = 1, rule = //256\nAXpA2yOo!"), [1, 24, 25, 255, 255, 1]);
    assert_eq!(states("x = 2, y = 1, rule = //256\n2p\nB!"), [26, 26]);
    assert_eq!(states("[M2]\n#R //9\n1 0 8 3 0\n2 1 0 0 1"), [8, 3, 8, 3]);
    assert_eq!(states("#MCell 4.20\n#RULE //30\n#L 2\n#L BaA$aX"), [2, 2, 25, 1]);
    assert!("#MCell 4.20\n#GAME Weighted Life\n#RULE 23/3\n#L A".parse::<Pattern>().is_err());
}

#[test]
fn variables_count_against_the_limit() {
    let all = (0..256).map(|state| state.to_string()).collect::<Vec<_>>().join(",");
    let file = format!("{}var a={all}\nvar b={}", HEAD.replace(":3", ":256"), "a,".repeat(200_000));
    assert_eq!(
        read("x = 1, y = 1, rule = Test\no!", &file).unwrap_err().kind(),
        InputErrorKind::Limit
    );
}

#[test]
fn a_tag_needs_no_space() {
    assert_eq!(pattern("#G100\nx = 1, y = 1\no!").generation, 100u8.into());
    assert_eq!(pattern("#MCell 4\n#RULE23/36\n#LA").rule.to_string(), "B36/S23");
}

#[test]
fn mcell_centres_a_pattern_in_its_own_way() {
    let board = pattern("#MCell 4.20\n#BOARD 11x4\n#WRAP 1\n#L 2$3.2A");
    assert_eq!(board, pattern("#CXRLE Pos=0,0\nx = 2, y = 1, rule = B3/S23:T11,4\n2o!"));
}

#[test]
fn a_grid_is_at_least_twice_the_range() {
    let (read, notes) =
        Pattern::read("x = 1, y = 1, rule = Bosco:T0,50\no!", &ReadOptions::default()).unwrap();
    assert_eq!((read.world.to_string(), notes.len()), ("torus:10x50".into(), 1));
    assert!(read.clone().move_to("torus:9x50".parse().unwrap()).is_err());
}

fn replayed(log: &str) -> Result<Pattern, InputError> {
    let mut replay = Replay::default();
    log.lines().try_for_each(|line| replay.feed(line))?;
    Ok(replay.pattern(u64::MAX)?.0)
}

#[test]
fn a_log_has_every_state_and_its_rule_file() {
    let start = read(
        "x = 3, y = 2, rule = Test\nAB$.BA!",
        &format!("{HEAD}010001\n020002\n120002\n212000"),
    )
    .unwrap();
    let (mut log, mut universe) =
        (Vec::new(), Universe::new(start.clone(), Settings::default()).unwrap());
    Change::log_start(&start, &mut log).unwrap();
    for generation in 1..20u8 {
        let before = universe.cells();
        universe.run(1u8).unwrap();
        Change::between(&before, &universe.cells(), generation.into())
            .unwrap()
            .log(&mut log)
            .unwrap();
        assert_eq!(replayed(str::from_utf8(&log).unwrap()).unwrap().cells, universe.cells());
    }
}

#[test]
fn what_version_2_and_an_embedded_rule_stored_still_opens() {
    // Each is the third generation of a spark that leaves ash as it spreads.
    let expected = pattern("#CXRLE Pos=-3,0\nx = 7, y = 1, rule = //3\nA5BA!").cells;
    let log = include_str!("../frozen/history-v2.jsonl");
    for stored in [replayed(log).unwrap(), pattern(include_str!("../frozen/embedded-rule-v1.mc"))] {
        assert_eq!((&stored.cells, stored.rule.to_string()), (&expected, "Fuse".into()));
        assert_eq!(run(&stored, Settings::default(), &[2]).cells().population(), 11u8.into());
    }
    for (from, to, cause) in
        [("[0,0,2]", "[0,0,3]", "no live state"), ("[0,0,2]", "[0,9,2]", "is not alive")]
    {
        assert!(replayed(&log.replacen(from, to, 1)).unwrap_err().message().contains(cause));
    }
}

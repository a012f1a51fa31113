//! The real program: its flags, its JSON and its exit codes.

use std::fs;
use std::process::Command;

const PROGRAM: &str = env!("CARGO_BIN_EXE_bingo");

/// Runs a command line beside a file `in`. Checks its exit code and standard output, and returns
/// its standard error.
#[track_caller]
fn check(line: &str, input: &str, exit: i32, stdout: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("in"), input).unwrap();
    let mut command = Command::new(PROGRAM);
    command.args(line.split_whitespace()).current_dir(&folder).env("NO_COLOR", "1");
    let output = command.output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert_eq!((output.status.code(), out.trim_end()), (Some(exit), stdout), "{line}: {err}");
    assert_eq!(fs::read_to_string(folder.path().join("in")).unwrap(), input, "{line}");
    err
}

/// The long flags in a verb's help.
fn flags(verb: &[&str]) -> String {
    let help = Command::new(PROGRAM).args(verb).arg("-h").output().unwrap().stdout;
    let help = String::from_utf8(help).unwrap();
    assert!(help.contains("Example"));
    let options = help.lines().filter(|line| line.trim_start().starts_with('-'));
    let flags = options.filter_map(|line| line.split(' ').find_map(|word| word.strip_prefix("--")));
    flags.collect::<Vec<_>>().join(" ")
}

const TIE: &str = "1,2\n\n1 2\n3 4\n\n2 1\n5 6\n\n7 8\n9 1\n";

#[test]
fn the_flags_are_pinned() {
    assert_eq!(flags(&[]), "part ranking trace json help version time threads max-input");
    assert_eq!(flags(&["generate"]), "boards size seed output help time threads max-input");
}

#[test]
fn the_json_is_pinned() {
    let first = r#""board":1,"turn":2,"number":2,"unmarked":7,"score":14"#;
    let last = r#""board":2,"turn":2,"number":2,"unmarked":11,"score":22"#;
    let fields = format!(
        r#""boards":3,"part1":14,"part2":22,"never_win":1,"first":{{{first},"tied":[2]}},"last":{{{last},"tied":[1]}}"#
    );
    check("in --json", TIE, 0, &format!("{{{fields}}}"));
    check(
        "in --json --ranking",
        TIE,
        0,
        &format!(r#"{{{fields},"ranking":[{{{first}}},{{{last}}}]}}"#),
    );

    let none = r#"{"boards":1,"part1":null,"part2":null,"never_win":1,"first":null,"last":null}"#;
    check("in --json", "1\n\n2", 0, none);
    check("in -p 2", "1\n\n2", 0, "none");
}

#[test]
fn a_tie_is_noted_for_the_part_that_is_asked() {
    let notes = check("in -p 1", TIE, 0, "14");
    assert!(notes.contains("tie for first") && !notes.contains("last"), "{notes}");
    assert!(check("in -p 2", TIE, 0, "22").contains("tie for last"));
}

#[test]
fn a_failure_prints_nothing_and_keeps_the_old_file() {
    assert!(check("in", "1\n\n1 2\n3", 1, "").contains("in:4:2"));
    for line in ["-p 0", "--trace --json", "generate --boards 0 --seed 1", "generate --seed 1"] {
        check(line, "", 2, "");
    }
    check("generate --boards 1 --size 4x2 --seed 1 -o in", "precious", 2, "");
    check("generate --boards 1e30 --seed 1 -o in", "precious", 3, "");
}

#[test]
fn max_input_holds_on_both_sides() {
    check("in -p 1 --max-input 4", "1\n\n1", 0, "0");
    assert!(check("in -p 1 --max-input 3", "1\n\n1", 3, "").contains("--max-input"));
}

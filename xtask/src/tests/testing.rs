//! `--test`, on solutions in awk and on programs that misbehave.

use std::fs;

use anyhow::Result;
use serde_json::{Value, json};

use super::script::check;
use super::{command, folder};
use crate::cargo::root;

/// Tests the program's solution in `solutions/` with this bug, and returns the field `test`.
fn tested(line: &str, bug: &str) -> Result<Value> {
    let program = line.split(' ').next().unwrap_or_default();
    let (solutions, part) = (root().join("xtask/src/tests/solutions"), line.ends_with('2'));
    let solution = format!("awk -v bug={bug} -v part={} -f {program}.awk", 1 + u8::from(part));
    let output =
        command(line).args(["--json", "--test", &solution]).current_dir(solutions).output()?;
    assert!(output.status.success(), "{}", String::from_utf8(output.stderr)?);
    Ok(serde_json::from_slice::<Value>(&output.stdout)?["test"].take())
}

fn names(test: &Value) -> Vec<&str> {
    let mistakes = test["mistakes"].as_array().into_iter().flatten();
    mistakes.filter_map(|mistake| mistake["name"].as_str()).collect()
}

fn input(test: &Value) -> &str {
    test["input"].as_str().unwrap_or_default()
}

#[test]
fn the_manual_shows_a_real_report() -> Result<()> {
    let mut test = command("bingo -p 1 --test");
    test.arg("awk -v bug=last-column -v part=1 -f xtask/src/tests/solutions/bingo.awk {}");
    let report = String::from_utf8(test.current_dir(root()).output()?.stdout)?;
    let manual = fs::read_to_string(root().join("docs/testing.md"))?;
    assert!(manual.contains(&format!("```text\n{report}```")), "{report}");
    Ok(())
}

#[test]
fn right_solutions_pass() -> Result<()> {
    for line in ["octopus -p 1", "octopus -p 2", "bingo -p 1", "bingo -p 2", "life --world box"] {
        let test = tested(line, "none")?;
        assert!(test["agrees"] == true && test["runs"].as_u64() > Some(15), "{line}: {test}");
    }
    assert_eq!(tested("bingo -p 1", "100-draws")?["agrees"], true);
    assert_eq!(tested("life --world box --size 11x10", "blanks")?["rule"], "B3/S23");
    Ok(())
}

#[test]
fn bingo_is_shrunk_to_the_boards_that_matter() -> Result<()> {
    for (line, bug, boards, mistakes) in [
        ("bingo -p 1", "last-column", 1, &["last-column-untested"][..]),
        ("bingo -p 2", "skip", 2, &["skipped-board"]),
        ("bingo -p 1", "first-row", 1, &[]),
        ("bingo -p 1", "both-lines", 1, &[]),
        ("bingo -p 1", "last-board", 1, &["last-board-lost"]),
        // Losing the last draw does no harm on a real input.
        ("bingo -p 1", "last-draw,last-column", 1, &["last-column-untested"]),
        // A smaller game would fail for another reason.
        ("bingo -p 1", "100-draws,last-column", 100, &["last-column-untested"]),
    ] {
        let test = tested(line, bug)?;
        assert_eq!(
            (input(&test).matches("\n\n").count(), &names(&test)[..]),
            (boards, mistakes),
            "{test}"
        );
        super::check(
            &line.replace("bingo", "bingo in"),
            input(&test),
            0,
            &test["expected"].to_string(),
        );
    }
    Ok(())
}

#[test]
fn octopus_is_shrunk_to_a_few_levels() -> Result<()> {
    for (line, bug, mistakes) in [
        ("octopus -p 1", "no-diagonals", &["no-diagonals"][..]),
        ("octopus -p 2", "from-0", &["counted-from-0"]),
        ("octopus -p 1", "ten-sweeps", &[]),
    ] {
        let test = tested(line, bug)?;
        let levels = input(&test).matches(|c| ('1'..='9').contains(&c)).count();
        assert!(input(&test).len() == 110 && levels <= 4 && names(&test) == mistakes, "{test}");
        super::check(
            &line.replace("octopus", "octopus in"),
            input(&test),
            0,
            &test["expected"].to_string(),
        );
    }
    Ok(())
}

#[test]
fn life_is_worked_out_from_its_cells() -> Result<()> {
    for (bug, mistakes, rule) in [
        ("crowds", &["another rule"][..], json!("B3/S2345678")),
        ("typo", &["a neighbour that is missed", "a neighbour that is counted twice"], json!(null)),
        ("crowds,tube", &["another rule", "edges that differ"], json!(null)),
    ] {
        let test = tested("life --world box", bug)?;
        assert_eq!((&names(&test)[..], &test["rule"]), (mistakes, &rule), "{test}");
        assert_eq!(input(&test).len(), "000\n000\n000\n".len(), "{test}");
    }
    Ok(())
}

#[test]
fn life_says_what_its_runs_leave_open() -> Result<()> {
    let tiny = "life --size 1x1 --test cat";
    check(&format!("{tiny} > out && grep -q 'may be chance' out && ! grep -e --test out"), 0, "")?;
    check(&format!("{tiny} --json | grep -q 'alternatives.*a generation too few'"), 0, "")?;
    let square = "awk 'length != 16 { exit 1 } 1'";
    check(&format!("life --test \"{square}\" | grep -q 'runs that had one'"), 0, "")
}

#[test]
fn a_program_that_misbehaves_is_told_so_and_leaves_nothing() -> Result<()> {
    for (script, words) in [
        ("echo 1656", "ignore its input"),
        ("echo None", "printed no number"),
        (r#"printf \"\\033]0;title\\007oops\" >&2; exit 3"#, "status: 3"),
        ("kill -TERM \\$\\$", "SIGTERM"),
        ("yes", "floods its output"),
        ("sleep 60 & echo \\$! >> pids; wait", "--timeout raises"),
        ("sleep 60 & echo \\$! >> pids; rm {}; touch {}.log", "printed no number"),
    ] {
        let timeout = if script.ends_with("wait") { 0.5 } else { 60.0 };
        let test = format!("octopus -p 1 --timeout {timeout} --test \"sh -c '{script}'\"");
        check(
            &format!(
                "mkdir tmp; TMPDIR=$PWD/tmp {test} | tee out && grep -qe '{words}' out && {CLEAN}"
            ),
            0,
            "",
        )?;
    }
    Ok(())
}

/// Succeeds if the folder `tmp` is empty, and each process in the file `pids` dies.
const CLEAN: &str = "rmdir tmp && touch pids && for pid in $(cat pids); do
    timeout 20 sh -c \"while grep -qs 'State:.[RSD]' /proc/$pid/status; do sleep 0.01; done\" || exit 9; done";

#[test]
fn a_signal_stops_the_program_too() -> Result<()> {
    let test = "bingo -p 1 --test \"sh -c 'echo \\$\\$ > pids; kill \\$PPID; exec sleep 60'\"";
    check(&format!("mkdir tmp; TMPDIR=$PWD/tmp {test}; [ $? = 143 ] && {CLEAN}"), 0, "interrupted")
}

#[test]
fn the_smallest_input_is_saved_but_never_over_the_program() -> Result<()> {
    check("life --test false -o small && printf '000\\n000\\n000\\n' | cmp - small", 0, "")?;
    check("octopus -p 1 --test 'sh old.rle' -o ./old.rle", 2, "also in the command")?;
    check("octopus --at 0 2> /dev/null > in; octopus in -p 1 --test true -o in", 2, "also an input")
}

#[test]
fn the_users_own_input_is_tried_too() -> Result<()> {
    let folder = folder()?;
    fs::write(folder.path().join("in"), include_str!("../../../inputs/octopus/example.txt"))?;
    let script =
        format!("cmp -s {{}} in && echo 7 || {} -p 1 {{}}", super::parse("octopus").0.display());
    let mut test = command("octopus in -p 1 --json --test");
    let output = test.arg(format!("sh -c '{script}'")).current_dir(&folder).output()?;
    let test = &serde_json::from_slice::<Value>(&output.stdout)?["test"];
    assert_eq!((&test["expected"], &test["found"]), (&json!(1656), &json!(7)));
    Ok(())
}

#[test]
fn what_cannot_be_tested_is_refused() -> Result<()> {
    for (line, exit, words) in [
        ("octopus --test true", 2, "--part"),
        ("octopus -p 1 --test ''", 2, "empty"),
        ("octopus -p 1 --test 'cat | wc'", 2, "no shell"),
        ("octopus -p 1 --test \"echo 'a\"", 2, "not closed"),
        ("octopus -p 1 --test true --timeout 0", 2, "above 0"),
        ("octopus fuse.txt -p 1 --test true", 1, "10x10"),
        ("bingo board.txt -p 1 --test true", 1, "5x5"),
        ("bingo -p 1 --test ./nonesuch", 1, "cannot start `./nonesuch`"),
        ("bingo -p 1 -o out", 2, "--test"),
        ("life blinker.rle --test cat", 2, "cannot be used with"),
        ("life --world plane --test cat", 2, "finite world"),
        ("life --rule 345/2/4 --test cat", 2, "two states"),
        ("life --world box:5x5 --size 6x6 --test cat", 2, "contradicts"),
        ("life --size 1000x1000 --test cat", 3, "250,000"),
    ] {
        check(line, exit, words)?;
    }
    Ok(())
}

#[test]
fn a_mistake_must_be_made_in_the_same_way_in_every_run() -> Result<()> {
    let test = tested("octopus -p 1", "ten-steps")?;
    assert_eq!(test["mistakes"][0]["cause"], "That is the count after 10 steps, not 100.");
    for (line, bug) in [("octopus -p 1", "stop"), ("octopus -p 2", "gives-up")] {
        assert_eq!(tested(line, bug)?["mistakes"], json!([]), "{bug}");
    }
    Ok(())
}

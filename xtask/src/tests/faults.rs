//! A hostile machine: each fault ends quickly with the right exit code, and costs no file.

use std::process::Command;
use std::{env, fs};

use anyhow::Result;

use super::{PROGRAMS, folder, parse};

/// A way for each program to write a few megabytes.
const WRITERS: [&str; 3] = [
    "octopus generate 3000x3000 --seed 1",
    "bingo generate --boards 100000 --seed 1",
    "life generate 3000x3000 --seed 1",
];

/// Runs a script with 3 GB of memory and 20 s of CPU time, beside a file `old.rle` that it must
/// leave alone. Checks its exit code, and that standard error has these words, or else is empty.
#[track_caller]
fn check(script: &str, exit: i32, words: &str) -> Result<()> {
    let folder = folder()?;
    fs::write(folder.path().join("old.rle"), "precious")?;
    let programs = parse("life").0.with_file_name("");
    let path = env::join_paths(
        [programs].into_iter().chain(env::split_paths(&env::var_os("PATH").unwrap_or_default())),
    )?;
    let script = format!("ulimit -v 3000000 -t 20; {script}");
    let output = Command::new("bash")
        .args(["-c", &script])
        .env("PATH", path)
        .current_dir(&folder)
        .output()?;

    let said = String::from_utf8(output.stderr)?;
    let is_expected = if words.is_empty() { said.is_empty() } else { said.contains(words) };
    assert!(
        output.status.code() == Some(exit) && is_expected,
        "`{script}`: {}: {said}",
        output.status
    );
    assert!(
        !said.contains('\x1b') && !output.stdout.contains(&0x1b),
        "`{script}` lets an escape through"
    );
    assert_eq!(fs::read_to_string(folder.path().join("old.rle"))?, "precious", "{script}");
    Ok(())
}

#[test]
fn inputs_without_end_or_sense() -> Result<()> {
    for program in PROGRAMS.into_iter().chain(["life replay"]) {
        check(&format!("tr '\\0' 1 < /dev/zero | {program} - --max-input 10M"), 3, "--max-input")?;
        check(
            &format!("yes | head -c 20M | gzip -1 | {program} - --max-input 10M"),
            3,
            "--max-input",
        )?;
        check(&format!("{program} ."), 1, "is a folder")?;
        check(&format!("{program} nowhere"), 1, "cannot read nowhere")?;
    }
    // The default limit, and then a machine with less memory than that.
    check("yes 1 | life -", 3, "--max-input")?;
    check("ulimit -v 300000; yes 1 | life -", 3, "memory")
}

#[test]
fn json_nested_very_deep() -> Result<()> {
    let brackets = "head -c 1M /dev/zero | tr '\\0' '['";
    check(&format!("{brackets} | life -"), 1, "<stdin>:1:3")?;
    check(&format!("(printf '{{\"a\":'; {brackets}) | life replay -"), 1, "<stdin>:1:")
}

#[test]
fn a_full_disk_a_missing_folder_and_a_closed_pipe() -> Result<()> {
    for writer in WRITERS {
        check(&format!("{writer} > /dev/full"), 1, "No space left")?;
        check(
            &format!("trap '' XFSZ; ulimit -f 100; {writer} -o old.rle"),
            1,
            "cannot write old.rle",
        )?;
        check(&format!("{writer} -o missing/new.rle"), 1, "cannot write missing/new.rle")?;
        check(&format!("set -o pipefail; {writer} | head -c 1"), 0, "")?;
    }
    check("life blinker.rle -g 1e9 --stats /dev/full", 1, "No space left")?;
    check("life blinker.rle -g 1e6 --history >(head -c 1) -o old.rle", 1, "Broken pipe")?;
    // The name is checked before the run, which here would never end.
    check("life --pattern acorn --rule B2/S -g 1e9 -o missing/new.rle", 1, "cannot write")
}

/// The signal for a file that grows too large kills the program in the middle of a write.
#[test]
fn a_kill_during_a_write_leaves_no_part_of_a_file() -> Result<()> {
    for writer in WRITERS {
        let killed =
            format!("(ulimit -c 0 -f 100; {writer} -o old.rle; [ $? -gt 128 ]) 2> /dev/null");
        check(&format!("before=$(ls -A); {killed} && [ \"$(ls -A)\" = \"$before\" ]"), 0, "")?;
    }
    Ok(())
}

#[test]
fn an_output_that_is_the_input_a_link_or_a_pipe() -> Result<()> {
    check("life blinker.rle -g 1 -o blinker.rle && grep -q Gen=1 blinker.rle", 0, "")?;
    for writer in WRITERS {
        let is_whole = |name| format!("{writer} | cmp - {name}");
        check(
            &format!(
                "ln -s real link.rle; {writer} -o link.rle && [ -L link.rle ] && {}",
                is_whole("real")
            ),
            0,
            "",
        )?;
        check(
            &format!("mkfifo pipe; {writer} -o pipe & {} && [ -p pipe ]", is_whole("pipe")),
            0,
            "",
        )?;
    }
    Ok(())
}

#[test]
fn a_log_is_rendered_however_it_was_saved() -> Result<()> {
    for save in ["gzip", "iconv -t UTF-16", "(echo '```'; cat; echo '```')"] {
        let log = "life blinker.rle -g 2 --history log";
        check(&format!("{log} && {save} < log > saved && life render saved -o a.gif"), 0, "")?;
    }
    Ok(())
}

#[test]
fn escapes_in_a_file_or_its_name_stay_text() -> Result<()> {
    check(r"printf '#N \e[2J\n#C \e[2J\no!' > a; life a && life a -o -", 0, "")?;
    for program in PROGRAMS {
        check(&format!(r"printf 'Title \e[2J\n1\e[2J' > $'\e[2J'; {program} $'\e[2J'"), 1, "�[2J")?;
    }
    Ok(())
}

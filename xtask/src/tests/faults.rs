//! Failing disks, pipes and inputs: each fault ends quickly with the right exit code, and costs no file.

use anyhow::Result;

use super::PROGRAMS;
use super::script::{SMALL_DISK, WRITERS, check};

#[test]
fn inputs_without_end_or_sense() -> Result<()> {
    for program in PROGRAMS.into_iter().chain(["life replay"]) {
        check(&format!("tr '\\0' 1 < /dev/zero | {program} - --max-input 10M"), 3, "--max-input")?;
        let bomb = "yes | head -c 20M | gzip -1";
        check(&format!("{bomb} | {program} - --max-input 10M"), 3, "--max-input")?;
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
    check(&format!("{brackets} | life -"), 1, "<stdin>:1:")?;
    check(&format!("(printf '{{\"a\":'; {brackets}) | life replay -"), 1, "<stdin>:1:")
}

#[test]
fn a_full_disk_a_missing_folder_and_a_closed_pipe() -> Result<()> {
    for writer in WRITERS {
        check(&format!("{writer} > /dev/full"), 1, "No space left")?;
        check(&format!("{SMALL_DISK}; {writer} -o old.rle"), 1, "cannot write old.rle")?;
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
        let linked = format!("ln -s real link.rle; {writer} -o link.rle && [ -L link.rle ]");
        check(&format!("{linked} && {writer} | cmp - real"), 0, "")?;
        let piped = format!("mkfifo pipe; {writer} -o pipe & {writer} | cmp - pipe");
        check(&format!("{piped} && [ -p pipe ]"), 0, "")?;
    }
    Ok(())
}

#[test]
fn a_picture_is_written_as_safely() -> Result<()> {
    for name in ["a.gif", "a.png"] {
        let render = format!("bingo render board.txt -o {name}");
        let over = |target| format!("ln -s {target} {name}");
        check(&format!("{}; {SMALL_DISK}; {render}", over("old.rle")), 1, "cannot write")?;
        check(&format!("{}; {render}", over("/dev/full")), 1, "No space left")?;
        check(&format!("{}; {render}", over("missing/new")), 1, "cannot write")?;
        let killed = format!("(ulimit -c 0 -f 1; {render}; [ $? -gt 128 ]) 2> /dev/null");
        check(&format!("{}; {killed}", over("old.rle")), 0, "")?;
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
    // An escape, a bell, a backspace, and the one-character form of an escape.
    let controls = r"\e[2J\a\b\xc2\x9b";
    let write = |text: &str| format!("printf '{}' > a", text.replace('@', controls));
    for pattern in [r"#N @\n#O @\n#C @\no!", r"!Name: @\n!@\nO", r"[M2]\n#N @\n*$"] {
        check(&format!("{}; life a && life a -o -", write(pattern)), 0, "")?;
    }
    for (program, text, exit) in [
        ("octopus", r"Title @\n999", 0),
        ("bingo", r"Title @\n1,2\n\n1", 0),
        ("life", r"Title @\nx = 1, y = 1\no!", 0),
        ("life", r"x = 1, y = 1, rule = @\no!", 1),
        ("life", r"#C life-shape @ wrap o!\no!", 1),
        ("life replay", r#"{"format":"life-history","version":"\\u001b[2J"}"#, 1),
        ("life replay", r#"{"format":"@"}"#, 1),
    ] {
        check(&format!("{}; {program} a", write(text)), exit, "[2J")?;
    }
    for program in PROGRAMS {
        check(&format!(r"printf 'Title \e[2J\n1\e[2J' > $'\e[2J'; {program} $'\e[2J'"), 1, "�[2J")?;
        // A name too many, as from a wildcard. Only a message in colour would pass it on.
        check(&format!(r"CLICOLOR_FORCE=1 {program} a $'b\a' 2>&1 | grep -q b�"), 0, "")?;
    }
    Ok(())
}

#[test]
fn a_log_that_a_crash_padded_with_zeros_replays() -> Result<()> {
    for (cut, warning) in [(0, "zero bytes"), (1, "zero bytes"), (9, "cut short")] {
        let crash = format!("life blinker.rle -g 2 --history log; truncate -s -{cut} log");
        for verb in ["replay log", "render log -o a.png"] {
            check(&format!("{crash}; truncate -s 4096 log; life {verb}"), 0, warning)?;
        }
    }
    Ok(())
}

#[test]
#[ignore = "needs root, to hide /proc"]
fn as_root_a_machine_without_proc() -> Result<()> {
    let work = "life blinker.rle -g 1 -o new.rle --history log && life replay log -o new.rle";
    check(
        &format!("unshare -rm sh -c 'mount -t tmpfs none /proc && {work}' && ! ls .*.tmp 2>&-"),
        0,
        "",
    )
}

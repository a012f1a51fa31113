//! `life search`, and images and text as input.

use anyhow::Result;

use super::script::check;

#[test]
fn what_cannot_be_searched_is_refused_at_once() -> Result<()> {
    for (flags, exit, words) in [
        ("still --box 4x4 --rule WireWorld", 2, "two states and range 1"),
        ("still --box 4x4 --rule B3/S23:T8,8", 2, "on the plane"),
        ("still --box 4x4 --rule B0/S2", 2, "every period is even"),
        ("still --box 1e9x1e9", 3, "over 2,097,152 cells"),
        ("still --box 500x500 --max-memory 1M", 3, "--max-memory"),
        ("oscillator --box 4x4 --period 0", 2, "at least 1"),
        ("ship --box 9x9 --speed c/4d --symmetry C2", 2, "a move of 1,1 lacks the symmetry C2"),
        ("ship --box 9x9 --speed 3c/2", 2, "more than one cell"),
        ("parent --pattern glider -g 1e30", 3, "over 2,097,152 cells"),
        ("parent --text 漢", 2, "the font has no"),
        ("parent blinker.rle -o blinker.rle", 2, "also an input"),
        ("parent blinker.rle --invert", 2, "need an image"),
    ] {
        check(
            &format!("life search {flags} -o old.rle").replace(".rle -o old.rle", ".rle"),
            exit,
            words,
        )?;
    }
    Ok(())
}

#[test]
fn a_limit_gives_the_best_so_far_or_no_verdict() -> Result<()> {
    let long = "life search still --box 30x30";
    check(
        &format!("{long} --largest --timeout 0 --json | grep -q '\"best\":false'"),
        0,
        "--timeout",
    )?;
    check(
        &format!("{long} --count --timeout 0 > n; code=$?; [ -s n ] || exit $code"),
        3,
        "there may be more",
    )?;
    check(
        &format!("{long} --count --timeout 0 --json | grep -q '\"outcome\":\"unknown\"'"),
        0,
        "--timeout",
    )?;
    check(&format!("{long} --count --max-memory 2M"), 3, "--max-memory")?;
    check("life search still --box 1x9 -o old.rle", 0, "")
}

#[test]
fn another_solver_is_believed_only_when_its_solution_holds() -> Result<()> {
    let with =
        |script: &str| format!("life search parent blinker.rle --solver \"sh -c '{script}'\"");
    check(&with("echo s SATISFIABLE; echo v 1 0"), 1, "does not satisfy")?;
    check(&with("echo no licence >&2"), 1, "no licence")?;
    check("life search parent blinker.rle --solver ./missing", 1, "missing")?;
    check(&(with("echo s UNSATISFIABLE") + " | grep -q 'Garden of Eden'"), 0, "")?;
    // A solver that is stopped leaves no file behind.
    let stopped = format!(
        "mkdir t; TMPDIR=t {} --timeout 0; code=$?; rmdir t && exit $code",
        with("exec sleep 60")
    );
    check(&stopped, 3, "--timeout")
}

#[test]
fn an_image_is_a_board() -> Result<()> {
    let board = |flags: &str, rows: &str| {
        let print = "-o - --format txt | tr '\\n' ' '";
        format!(
            "printf 'P2 4 2 9\\n0 0 9 9\\n0 1 9 2\\n' > a.pgm; [ \"$(life a.pgm {flags} {print})\" = '{rows} ' ]"
        )
    };
    check(&board("", "1100 1101"), 0, "")?;
    check(&board("--invert", "0011 0010"), 0, "")?;
    check(&board("--fit 2x9", "10"), 0, "")?;
    check("echo 'P5 30000 30000 255' | life -", 3, "the image is 30000x30000")?;
    check("printf 'P1 3 3\\n1 0' | life -", 1, "the image cannot be read")?;
    check("printf 'P2 oscillator\\nOOO\\n' | life - -g 1", 0, "title")
}

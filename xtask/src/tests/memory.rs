//! Large jobs take the memory that they need and no more, or else are refused.
//!
//! Each job is a fraction of the largest that is allowed, and so is its limit on memory.

use anyhow::Result;

use super::script::check;

#[test]
fn a_large_cave_is_rendered_in_a_few_bytes_a_cell() -> Result<()> {
    let cave = "octopus generate 2000x2000 --seed 1 -o cave";
    check(&format!("{cave}; ulimit -v 100000; octopus render cave --at 4 -o a.png"), 0, "")
}

#[test]
fn a_picture_of_one_vast_row_is_refused() -> Result<()> {
    for input in ["life render blinker.rle", "octopus render fuse.txt", "bingo render board.txt"] {
        check(&format!("{input} --size 268435456x1 --no-caption -o a.png"), 3, "1,000,000 a side")?;
        check(&format!("ulimit -v 200000; {input} --size 1000000x1 -o a.png"), 0, "")?;
    }
    Ok(())
}

#[test]
fn a_replay_takes_a_bit_a_cell_beside_its_longest_line() -> Result<()> {
    let log = "life generate 2000x2000 --seed 1 | life - --history log -o run.rle";
    let replay = "ulimit -v 100000; life replay log -o replay.rle";
    let cells = |name| format!("<(grep -v '^#' {name}.rle)");
    check(&format!("{log}; {replay} && cmp {} {}", cells("run"), cells("replay")), 0, "")?;
    for verb in ["replay log", "render log -o a.png"] {
        check(&format!("{log}; life {verb} --max-memory 100K"), 3, "squares")?;
    }
    Ok(())
}

/// The process may pass the limit by a tenth and 10 MB. Of those, 9 MB are what a release build takes to run a glider,
/// mostly for its code. A debug build takes more, so the test measures that share.
#[test]
fn the_limit_on_memory_holds_for_the_whole_process() -> Result<()> {
    const MOST_MORE_KIB: u64 = 30 * 1024 * 11 / 10 + 1024;
    /// Chaos, and 25,000 blinkers that each have a square to themselves.
    const INPUTS: &str = "life generate 2000x2000 --seed 1 -o soup.rle
        { echo '9$'; yes 3o61b | head -25000 | tr -d '\\n'; echo '!'; } > sparse.rle
        life sparse.rle -g 2 --history sparse.log > /dev/null
        env time -qf %M -o glider life --pattern glider -g 1 --max-memory 30M > /dev/null";
    for (command, code) in [
        ("--pattern '2o$2o$3bo!' --rule B123/S0345 --engine tiles -g 1e6 -o a.mc", 3),
        ("--pattern seeds -g 1e6 -o a.mc --threads 1", 3),
        ("--pattern seeds -g 1e6 -o a.mc --threads 2", 3),
        ("soup.rle --world plane --rule /2/3 -g 700 -o a.mc --threads 2", 0),
        ("sparse.rle -g 3 --history log", 3),
        ("replay sparse.log -o a.mc", 0),
        ("analyze --pattern seeds", 3),
        ("plot --pattern seeds -g 1e6", 3),
        ("render --pattern seeds --at 1e6 -o a.png", 3),
        ("describe --pattern seeds -o page", 0),
        ("census --pattern seeds", 3),
        ("census --soups 2 --seed a --rule Maze --threads 2", 0),
    ] {
        let script = format!(
            "{INPUTS}; env time -qf %M -o peak life {command} --max-memory 30M > /dev/null 2>&1; code=$?
            (($(< peak) - $(< glider) < {MOST_MORE_KIB})) && exit $code; cat peak glider >&2; exit 9"
        );
        check(&script, code, "")?;
    }
    Ok(())
}

#[test]
fn an_analysis_that_runs_out_of_memory_says_what_it_saw() -> Result<()> {
    let analysis = "life analyze --pattern brians-brain --max-memory 2M --json > out; code=$?";
    let check_json = r#"grep -q '"kind":"unknown".*"seen":"[0-9,]* cells in generation' out"#;
    check(&format!("{analysis}; {check_json} && exit $code"), 3, "--max-memory")
}

/// The engines of a race get their limits anew in each turn, and those must not creep upwards.
#[test]
fn a_pattern_that_outgrows_the_limit_is_stopped_with_no_engine_named() -> Result<()> {
    let run = "life --pattern '2o$2o!' --rule B2/S -g 5000 --max-memory 10M --threads 1";
    check(&format!("{run} > /dev/null"), 3, "--max-memory")
}

#[test]
fn a_vast_leap_whose_futures_do_not_fit_is_refused() -> Result<()> {
    let run = "life --pattern gosper-gun -g 1e1000 --json";
    check(&format!("{run} --max-memory 60M > /dev/null"), 0, "")?;
    check(&format!("{run} --max-memory 5M > /dev/null"), 3, "--max-memory")
}

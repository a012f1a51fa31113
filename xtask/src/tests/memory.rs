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

/// The peak is read while the process waits to write its result into a pipe. Left alone, glibc keeps
/// freed blocks of up to 32 MB, which at so low a limit would hide what the engines use.
#[test]
fn the_limit_on_memory_holds_for_the_whole_process() -> Result<()> {
    for flags in [
        "--pattern '2o$2o$3bo!' --rule B123/S0345 --engine tiles",
        "--pattern '2o$2o$3bo!' --rule B2/S",
    ] {
        let script = format!(
            "export MALLOC_MMAP_THRESHOLD_=131072
            mkfifo out; life {flags} -g 1e6 --max-memory 40M -o out --format mc & exec 3< out
            peak=$(awk '/VmHWM/ {{ print $2 }}' /proc/$!/status); cat <&3 > /dev/null; wait $!; code=$?
            ((peak < 62000)) && exit $code; echo $peak >&2"
        );
        check(&format!("{{ {script}; }} > /dev/null"), 3, "--max-memory")?;
    }
    Ok(())
}

/// The engines of a race get their limits anew in each turn, and those must not creep upwards.
#[test]
fn a_pattern_that_outgrows_the_limit_is_stopped_with_no_engine_named() -> Result<()> {
    let run = "life --pattern '2o$2o!' --rule B2/S -g 5000 --max-memory 10M --threads 1";
    check(&format!("{run} > /dev/null"), 3, "--max-memory")
}

//! `life`'s command line. Its ordinary output is pinned by the snapshots of `run-all`.

use std::fs;
use std::process::Command;

use anyhow::Result;

use super::{folder, parse, run};

#[test]
fn the_flags_are_pinned() -> Result<()> {
    let (source, common) =
        ("pattern rule world shape wrap engine simd max-memory", "time threads max-input");
    for (line, own) in [
        ("life -h", format!("generations output json history stats help version {source}")),
        ("life analyze -h", format!("max-generations json help {source}")),
        ("life replay -h", "at output json help".into()),
        ("life generate -h", "density seed output help".into()),
    ] {
        let (program, args) = parse(line);
        let help = String::from_utf8(Command::new(program).args(args).output()?.stdout)?;
        let options = help.lines().filter(|line| line.trim_start().starts_with('-'));
        let flags: Vec<_> = options
            .filter_map(|line| line.split(' ').find_map(|word| word.strip_prefix("--")))
            .collect();
        assert_eq!(flags.join(" "), format!("{own} {common}"));
        assert!(help.contains("Example"));
    }
    Ok(())
}

#[test]
fn arguments_that_cannot_be_met_cost_no_file() -> Result<()> {
    let folder = folder()?;
    let before = fs::read(folder.path().join("blinker.rle"))?;
    for (flags, exit, words) in [
        ("-o - --json", 2, "excludes --json"),
        ("-o out.txt", 2, "must end in .rle"),
        ("--wrap", 2, "--shape"),
        ("--world torus --shape disc:9", 2, "cannot be used with"),
        ("--world box --rule B3/S23:T9,9", 2, "contradicts"),
        ("--world torus:9x8 --rule B3/S23:T9,9", 2, "contradicts"),
        ("--rule B0/S8", 2, "B0"),
        ("--shape blob:9", 2, "disc:D"),
        ("--simd mmx", 2, "portable"),
        ("--engine hashlife -o blinker.rle", 2, "needs the plane"),
        ("--history blinker.rle", 2, "a file of its own"),
        ("--history log --stats ./log", 2, "a file of its own"),
        ("--world torus:2x2 -o blinker.rle", 1, "3x1"),
        ("--world torus:3e9x1", 3, "2,000,000,000"),
        ("--world torus:1e6x1e6 --engine dense -g 1", 3, "--max-memory"),
    ] {
        let (code, said) = run(folder.path(), &format!("life blinker.rle {flags}"))?;
        assert!(code == exit && said.contains(words), "{flags}: exit {code}: {said}");
        assert_eq!(fs::read(folder.path().join("blinker.rle"))?, before, "{flags}");
    }
    Ok(())
}

#[test]
fn a_grid_in_the_rule_may_agree_with_the_world() -> Result<()> {
    for (world, grid) in [("torus", "T10,10"), ("box", "P10,10"), ("torus:10x10", "T10")] {
        let line = format!("life blinker.rle --world {world} --rule B3/S23:{grid} -o out.cells");
        let (code, said) = run(folder()?.path(), &line)?;
        assert!(code == 0 && said.contains(":10x10)"), "{line}: {said}");
    }
    Ok(())
}

#[test]
fn a_format_that_loses_the_world_warns() -> Result<()> {
    let (code, said) = run(folder()?.path(), "life blinker.rle -o out.cells")?;
    assert!(code == 0 && said.contains("cannot hold the world (torus:5x5)"), "{said}");
    Ok(())
}

#[cfg(unix)]
mod signals {
    use std::path::Path;
    use std::process::{Output, Stdio};
    use std::time::Duration;

    use rustix::process::{Pid, Signal, kill_process};
    use serde_json::Value;

    use super::*;

    /// Starts an endless logged run, and signals it once its log has some lines.
    fn stopped(folder: &Path, signal: Signal) -> Result<Output> {
        let (life, args) =
            parse("life --pattern gosper-gun -g 1e9 --history log -o end.rle --json");
        let mut child = Command::new(life)
            .args(args)
            .current_dir(folder)
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()?;
        while child.try_wait()?.is_none()
            && fs::metadata(folder.join("log")).map_or(true, |log| log.len() < 20_000)
        {
            std::thread::sleep(Duration::from_millis(5));
        }
        kill_process(Pid::from_child(&child), signal)?;
        Ok(child.wait_with_output()?)
    }

    /// Checks that a saved file is the gun at its own generation, and returns that.
    fn check_saved(folder: &Path, name: &str) -> Result<String> {
        let saved = fs::read_to_string(folder.join(name))?;
        let generation = saved.split(['=', '\n']).nth(2).unwrap_or_default();
        run(folder, &format!("life --pattern gosper-gun -g {generation} -o direct.rle"))?;
        let cells = |text: &str| {
            text.lines()
                .filter(|line| {
                    !line.starts_with("#C ") && !line.starts_with("#N") && !line.starts_with("#O")
                })
                .collect::<String>()
        };
        assert_eq!(cells(&saved), cells(&fs::read_to_string(folder.join("direct.rle"))?));
        assert_ne!(generation, "0");
        Ok(generation.into())
    }

    #[test]
    fn ctrl_c_stops_at_a_whole_generation_and_saves_it() -> Result<()> {
        let folder = folder()?;
        let output = stopped(folder.path(), Signal::INT)?;
        assert_eq!(output.status.code(), Some(130));
        let report: Value = serde_json::from_slice(&output.stdout)?;
        assert_eq!(report["generation"].to_string(), check_saved(folder.path(), "end.rle")?);
        Ok(())
    }

    #[test]
    fn a_killed_run_leaves_a_log_that_replays() -> Result<()> {
        let folder = folder()?;
        stopped(folder.path(), Signal::KILL)?;
        assert_eq!(run(folder.path(), "life replay log -o last.rle")?.0, 0);
        check_saved(folder.path(), "last.rle").map(drop)
    }
}

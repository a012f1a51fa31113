//! `cargo xtask golly`: every pattern that comes with Golly, in both `life` and `bgolly`.

use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use crate::cargo;

const GENERATIONS: &str = "100";

/// How a pattern may fare, and how many of those in Golly 3.3 fare so.
#[derive(Clone, Copy)]
struct Outcome {
    words: &'static str,
    pinned: usize,
}

const ON_THE_PLANE: Outcome = Outcome { words: "agree cell for cell, on the plane", pinned: 197 };
const IN_A_GRID: Outcome = Outcome { words: "agree cell for cell, in a bounded grid", pinned: 10 };

/// Each kind of refusal, after the words by which it is known in the message of `life`.
const REFUSALS: [(&str, Outcome); 4] = [
    ("the rule `", Outcome { words: "refused by the name of its rule", pinned: 101 }),
    ("LifeHistory wall", Outcome { words: "refused for the walls of LifeHistory", pinned: 0 }),
    ("MCell format", Outcome { words: "refused as MCell", pinned: 33 }),
    (".zip file", Outcome { words: "refused as a zip archive", pinned: 10 }),
];

pub fn run() -> Result<()> {
    let (life, scratch) = (cargo::program("life")?, tempfile::tempdir()?);
    let mut outcomes = Vec::new();
    let mut failures = 0;
    let patterns = patterns()?;
    for pattern in &patterns {
        match compare(&life, pattern, scratch.path()) {
            Ok(outcome) => outcomes.push(outcome),
            Err(error) => {
                println!("{}: {error:#}", pattern.display());
                failures += 1;
            }
        }
    }
    let tally = check_tally(&outcomes);
    ensure!(failures == 0, "{failures} of {} patterns failed", patterns.len());
    tally
}

/// Prints the count of each outcome. The counts are pinned, because every single refusal is
/// allowed, and so a reader that refused everything would otherwise pass.
fn check_tally(outcomes: &[Outcome]) -> Result<()> {
    let mut is_as_pinned = true;
    let kinds = [ON_THE_PLANE, IN_A_GRID].into_iter().chain(REFUSALS.map(|(_, outcome)| outcome));
    for Outcome { words, pinned } in kinds {
        let count = outcomes.iter().filter(|outcome| outcome.words == words).count();
        let remark = if count == pinned { String::new() } else { format!(", and not {pinned}") };
        println!("{count:4} {words}{remark}");
        is_as_pinned &= count == pinned;
    }
    ensure!(is_as_pinned, "the tally is not the one that {} pins for Golly 3.3", file!());
    Ok(())
}

/// Every file in Golly's collection, but for its scripts.
pub fn patterns() -> Result<Vec<PathBuf>> {
    let (mut files, mut folders) = (Vec::new(), vec![home().join("Patterns")]);
    while let Some(folder) = folders.pop() {
        let missing =
            || format!("cannot read {}: `apt install golly`, or set GOLLY_DIR", folder.display());
        for entry in fs::read_dir(&folder).with_context(missing)? {
            let path = entry?.path();
            if path.is_dir() {
                folders.push(path);
            } else if path.extension().is_none_or(|ending| ending != "lua" && ending != "py") {
                files.push(path);
            }
        }
    }
    ensure!(!files.is_empty(), "Golly's collection is empty");
    files.sort();
    Ok(files)
}

/// The file of this name in Golly's collection, in whichever folder it is.
#[cfg(feature = "bench")]
pub fn pattern(name: &str) -> Result<PathBuf> {
    let found = patterns()?.into_iter().find(|path| path.ends_with(name));
    found.with_context(|| format!("Golly's collection has no {name}"))
}

/// The population in what `bgolly` printed, whose last line is `generation: population`.
pub fn their_population(printed: &str) -> Result<String> {
    let last = printed.lines().rev().find_map(|line| line.split_once(": "));
    Ok(last.context("bgolly printed no population")?.1.trim().replace(',', ""))
}

fn home() -> PathBuf {
    env::var_os("GOLLY_DIR").map_or_else(|| "/usr/share/golly".into(), PathBuf::from)
}

fn compare(life: &Path, pattern: &Path, scratch: &Path) -> Result<Outcome> {
    let [ours, theirs] = ["ours.mc", "theirs.mc"].map(|name| scratch.join(name));
    let life = |input: &Path, flags: &[&str], output: &Path| {
        Command::new(life).arg(input).args(flags).arg("-o").arg(output).output()
    };
    let ran = life(pattern, &["-g", GENERATIONS, "--json"], &ours)?;
    if ran.status.code() == Some(1) {
        let complaint = String::from_utf8_lossy(&ran.stderr);
        let refusal = REFUSALS.iter().find(|(words, _)| complaint.contains(words));
        return refusal.map(|&(_, outcome)| outcome).with_context(|| complaint.into_owned());
    }
    let report: Value = serde_json::from_str(&printed(ran)?)?;

    let bgolly = |engine: &str, output: &Path| {
        let mut bgolly = Command::new("bgolly");
        bgolly.args(["-a", engine, "-s"]).arg(home().join("Rules/"));
        bgolly.args(["-m", &report["generation"].to_string(), "-o"]).args([output, pattern]);
        printed(bgolly.output().context("cannot start bgolly: `apt install golly`")?)
    };
    let check_population = |printed: &str| {
        let (ours, theirs) = (report["population"].to_string(), their_population(printed)?);
        ensure!(ours == theirs, "the population is {ours}, but {theirs} in bgolly");
        Ok(())
    };
    let hashed = match bgolly("HashLife", &theirs) {
        Ok(printed) => check_population(&printed).map(|()| true)?,
        // Only the engine for rule tables reads LifeHistory, and it counts the marks as cells.
        Err(_) => bgolly("RuleLoader", &theirs).is_ok(),
    };
    if hashed {
        // Saved again by `life`, the same cells in the same place make the same nodes.
        printed(life(&theirs, &[], &theirs)?)?;
        ensure!(nodes(&ours)? == nodes(&theirs)?, "the cells differ");
    } else {
        // Only QuickLife runs B0. It writes only RLE, and that without a position.
        let [our_runs, their_runs] = ["ours.rle", "theirs.rle"].map(|name| scratch.join(name));
        check_population(&bgolly("QuickLife", &their_runs)?)?;
        printed(life(&ours, &[], &our_runs)?)?;
        ensure!(runs(&our_runs)? == runs(&their_runs)?, "the cells differ");
    }
    Ok(if report["world"] == "plane" { ON_THE_PLANE } else { IN_A_GRID })
}

fn printed(output: Output) -> Result<String> {
    ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    Ok(String::from_utf8(output.stdout)?)
}

/// A macrocell file's rule and nodes.
fn nodes(file: &Path) -> Result<Vec<String>> {
    let is_kept = |line: &&str| line.starts_with("#R") || !line.starts_with('#');
    Ok(fs::read_to_string(file)?.lines().filter(is_kept).map(String::from).collect())
}

/// An RLE file's cells.
fn runs(file: &Path) -> Result<String> {
    Ok(fs::read_to_string(file)?.lines().filter(|line| !line.starts_with(['#', 'x'])).collect())
}

#[test]
fn refusing_a_pattern_that_used_to_run_fails() {
    let kinds = [ON_THE_PLANE, IN_A_GRID].into_iter().chain(REFUSALS.map(|(_, outcome)| outcome));
    let mut outcomes: Vec<_> = kinds.flat_map(|outcome| vec![outcome; outcome.pinned]).collect();
    assert!(check_tally(&outcomes).is_ok());
    outcomes[0] = REFUSALS[0].1;
    assert!(check_tally(&outcomes).is_err());
}

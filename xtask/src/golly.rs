//! `cargo xtask golly`: every pattern that comes with Golly, in both `life` and `bgolly`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use crate::cargo;

const GENERATIONS: &str = "100";

/// The words with which `life` may refuse a file, and how the tally puts each.
const REFUSALS: [(&str, &str); 4] = [
    ("the rule `", "refused by the name of its rule"),
    ("LifeHistory wall", "refused for the walls of LifeHistory"),
    ("MCell format", "refused as MCell"),
    ("zip archive", "refused as a zip archive"),
];

pub fn run() -> Result<()> {
    let (life, scratch) = (cargo::program("life")?, tempfile::tempdir()?);
    let mut tally = BTreeMap::new();
    let mut failures = 0;
    let patterns = patterns()?;
    for pattern in &patterns {
        match compare(&life, pattern, scratch.path()) {
            Ok(outcome) => *tally.entry(outcome).or_insert(0) += 1,
            Err(error) => {
                println!("{}: {error:#}", pattern.display());
                failures += 1;
            }
        }
    }
    for (outcome, count) in tally {
        println!("{count:4} {outcome}");
    }
    ensure!(failures == 0, "{failures} of {} patterns failed", patterns.len());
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

/// The population in what `bgolly` printed, whose last line is `generation: population`.
pub fn their_population(printed: &str) -> Result<String> {
    let last = printed.lines().rev().find_map(|line| line.split_once(": "));
    Ok(last.context("bgolly printed no population")?.1.trim().replace(',', ""))
}

fn home() -> PathBuf {
    env::var_os("GOLLY_DIR").map_or_else(|| "/usr/share/golly".into(), PathBuf::from)
}

fn compare(life: &Path, pattern: &Path, scratch: &Path) -> Result<&'static str> {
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

    // Only the engine for rule tables reads LifeHistory, and it counts the marks as cells.
    let bgolly = |engine: &str| {
        let mut bgolly = Command::new("bgolly");
        bgolly.args(["-a", engine, "-s"]).arg(home().join("Rules/"));
        bgolly.args(["-m", &report["generation"].to_string(), "-o"]).args([&theirs, pattern]);
        printed(bgolly.output().context("cannot start bgolly: `apt install golly`")?)
    };
    match bgolly("HashLife") {
        Ok(lines) => {
            let (ours, theirs) = (report["population"].to_string(), their_population(&lines)?);
            ensure!(ours == theirs, "the population is {ours}, but {theirs} in bgolly");
        }
        Err(_) => _ = bgolly("RuleLoader")?,
    }

    // Saved again by `life`, the same cells in the same place make the same nodes.
    printed(life(&theirs, &[], &theirs)?)?;
    ensure!(nodes(&ours)? == nodes(&theirs)?, "the cells differ");
    Ok(if report["world"] == "plane" {
        "agree cell for cell, on the plane"
    } else {
        "agree cell for cell, in a bounded grid"
    })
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

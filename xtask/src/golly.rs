//! `cargo xtask golly`: every pattern that comes with Golly, in both `life` and `bgolly`.

use std::ffi::OsString;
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

const ON_THE_PLANE: Outcome = Outcome { words: "agree state for state, on the plane", pinned: 288 };
const IN_A_GRID: Outcome =
    Outcome { words: "agree state for state, in a bounded grid", pinned: 53 };
const IN_AN_ARCHIVE: Outcome = Outcome { words: "agree state for state, from a zip", pinned: 18 };
const OUTCOMES: [Outcome; 3] = [ON_THE_PLANE, IN_A_GRID, IN_AN_ARCHIVE];

/// bgolly never picks its algorithm, so each is tried. Only those that hash write macrocell.
const HASHING: [&str; 4] = ["HashLife", "Generations", "JvN", "RuleLoader"];
const PLAIN: [&str; 2] = ["QuickLife", "Larger than Life"];

/// A pattern as each side takes it. bgolly reads no archives, so it gets a member extracted.
struct Case {
    ours: Vec<OsString>,
    theirs: PathBuf,
}

pub fn run() -> Result<()> {
    let life = cargo::program("life")?;
    let (mut outcomes, mut failures) = (Vec::new(), 0);
    for file in patterns()? {
        let scratch = tempfile::tempdir()?;
        for case in cases(&file, scratch.path())? {
            match compare(&life, &case, scratch.path()) {
                Ok(outcome) => outcomes.push(outcome),
                Err(error) => {
                    println!("{}: {error:#}", case.ours.join(" ".as_ref()).display());
                    failures += 1;
                }
            }
        }
    }
    let tally = check_tally(&outcomes);
    ensure!(failures == 0, "{failures} patterns failed");
    tally
}

/// Prints the count of each outcome. The counts are pinned, so that no pattern is passed over unseen.
fn check_tally(outcomes: &[Outcome]) -> Result<()> {
    let mut is_as_pinned = true;
    for Outcome { words, pinned } in OUTCOMES {
        let count = outcomes.iter().filter(|outcome| outcome.words == words).count();
        let remark = if count == pinned { String::new() } else { format!(", and not {pinned}") };
        println!("{count:4} {words}{remark}");
        is_as_pinned &= count == pinned;
    }
    ensure!(is_as_pinned, "the tally is not the one that {} pins for Golly 3.3", file!());
    Ok(())
}

/// The file itself, or each pattern in it if it is an archive, which is extracted to `scratch`.
fn cases(file: &Path, scratch: &Path) -> Result<Vec<Case>> {
    if file.extension().is_none_or(|ending| ending != "zip") {
        return Ok(vec![Case { ours: vec![file.into()], theirs: file.into() }]);
    }
    let mut archive = zip::ZipArchive::new(fs::File::open(file)?)?;
    archive.extract(scratch)?;
    let is_pattern =
        |name: &&str| name.rsplit('.').next().is_some_and(|ending| ["rle", "mc"].contains(&ending));
    let case = |name: &str| Case {
        ours: vec![file.into(), "--member".into(), name.into()],
        theirs: scratch.join(name),
    };
    Ok(archive.file_names().filter(is_pattern).map(case).collect())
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

/// The file of this name, without its endings, in Golly's collection, in whichever folder it is.
#[cfg(feature = "bench")]
pub fn pattern(name: &str) -> Result<PathBuf> {
    let has_name = |path: &PathBuf| path.file_prefix().is_some_and(|prefix| prefix == name);
    let found = patterns()?.into_iter().find(has_name);
    found.with_context(|| format!("Golly's collection has no {name}"))
}

/// The population in what `bgolly` printed, whose last line is `generation: population`.
pub fn their_population(printed: &str) -> Result<String> {
    let last = printed.lines().rev().find_map(|line| line.split_once(": "));
    Ok(last.context("bgolly printed no population")?.1.trim().replace(',', ""))
}

pub fn home() -> PathBuf {
    env::var_os("GOLLY_DIR").map_or_else(|| "/usr/share/golly".into(), PathBuf::from)
}

fn compare(life: &Path, case: &Case, scratch: &Path) -> Result<Outcome> {
    let [ours, theirs] = ["ours.mc", "theirs.mc"].map(|name| scratch.join(name));
    let life = |input: &[OsString], output: &Path| {
        printed(Command::new(life).args(input).args(["--json", "-o"]).arg(output).output()?)
    };
    let ran = life(&[&case.ours[..], &["-g".into(), GENERATIONS.into()]].concat(), &ours)?;
    let report: Value = serde_json::from_str(&ran)?;

    let bgolly = |algorithms: &[&str], output: &Path| {
        algorithms.iter().find_map(|algorithm| {
            // It looks for a rule in the folder that is named, and then in `Rules`.
            let mut bgolly = Command::new("bgolly");
            bgolly.current_dir(home()).args(["-a", algorithm, "-s"]).arg(scratch.join(""));
            bgolly
                .args(["-m", &report["generation"].to_string(), "-o"])
                .args([output, &case.theirs]);
            printed(bgolly.output().ok()?).ok()
        })
    };
    // bgolly passes over a position that is not at the top of its file.
    let text = fs::read(&case.theirs)?;
    let has_late_position =
        text.windows(7).any(|part| part == b"\n#CXRLE") && !text.starts_with(b"#CXRLE");
    let printed = if !has_late_position && let Some(printed) = bgolly(&HASHING, &theirs) {
        // Saved again by `life`, the same cells in the same place make the same nodes.
        life(&[theirs.clone().into()], &theirs)?;
        ensure!(nodes(&ours)? == nodes(&theirs)?, "the cells differ");
        printed
    } else {
        // Its RLE has no position.
        let [our_runs, their_runs] = ["ours.rle", "theirs.rle"].map(|name| scratch.join(name));
        let printed = bgolly(&[&PLAIN[..], &HASHING].concat(), &their_runs);
        let printed = printed.context("bgolly fails, or is not installed")?;
        life(&[ours.into()], &our_runs)?;
        ensure!(runs(&our_runs)? == runs(&their_runs)?, "the cells differ");
        printed
    };
    // bgolly counts the marks of LifeHistory as cells.
    let (ours, theirs) = (report["population"].to_string(), their_population(&printed)?);
    let agrees = ours == theirs || report["rule"] == "LifeHistory";
    ensure!(agrees, "the population is {ours}, but {theirs} in bgolly");
    Ok(match report["world"].as_str() {
        _ if case.ours.len() > 1 => IN_AN_ARCHIVE,
        Some("plane") => ON_THE_PLANE,
        _ => IN_A_GRID,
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

/// An RLE file's cells.
pub fn runs(file: &Path) -> Result<String> {
    Ok(fs::read_to_string(file)?.lines().filter(|line| !line.starts_with(['#', 'x'])).collect())
}

#[test]
fn a_pattern_that_is_passed_over_fails() {
    let outcomes = OUTCOMES.map(|outcome| vec![outcome; outcome.pinned]).concat();
    assert!(check_tally(&outcomes).is_ok());
    assert!(check_tally(&outcomes[1..]).is_err());
}

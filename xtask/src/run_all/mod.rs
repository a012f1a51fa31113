//! `cargo xtask run-all`: every program on every input, checked against snapshots.

mod plan;
mod snapshots;
mod terminal;

use std::collections::BTreeSet;
use std::process::{self, Command};
use std::{env, fs};

use anyhow::{Result, ensure};

use crate::cargo;
use plan::Run;
use snapshots::Verdict;
use terminal::Session;

#[derive(clap::Args, Default)]
pub struct Args {
    /// Only the runs whose command line holds this word
    filter: Option<String>,

    /// Take every new output as its snapshot, and delete the snapshots that have no run
    #[arg(long)]
    accept: bool,
}

pub fn run(args: &Args) -> Result<()> {
    // insta takes this setting from the environment alone, which safe code can set only for a child.
    if args.accept && env::var_os("INSTA_UPDATE").is_none_or(|update| update != "always") {
        let mut again = Command::new(env::current_exe()?);
        let status = again.args(env::args_os().skip(1)).env("INSTA_UPDATE", "always").status()?;
        process::exit(status.code().unwrap_or(1));
    }

    let root = cargo::root();
    let all = plan::read(root)?;
    let word = args.filter.as_deref().unwrap_or_default();
    let runs: Vec<_> = all.iter().filter(|run| run.line.contains(word)).collect();
    ensure!(!runs.is_empty(), "no run holds `{word}`");
    let programs: BTreeSet<_> = runs.iter().flat_map(|run| &run.programs).collect();
    let binaries = cargo::build("dev", programs)?;

    let folder = root.join("xtask/snapshots");
    let mut results = Vec::new();
    for run in runs {
        let session = terminal::play(&run.line, root, &binaries)?;
        let verdict = snapshots::check(&folder, run, &session.transcript);
        results.push((run, session, verdict));
    }
    print_table(&results);

    let mut orphans = snapshots::orphans(&folder, &all)?;
    for orphan in &orphans {
        let outcome = if args.accept { "deleted, for it has no run" } else { "has no run" };
        println!("{}: {outcome}", orphan.strip_prefix(root)?.display());
    }
    if args.accept {
        orphans.drain(..).try_for_each(fs::remove_file)?;
    }

    let wrong = results.iter().filter(|(.., verdict)| verdict.is_failure()).count();
    ensure!(
        wrong == 0 && orphans.is_empty(),
        "runs that differ from their snapshots: {wrong}; snapshots with no run: {}\n\
         Go through them with `cargo insta review`, or take all with `cargo xtask run-all --accept`.",
        orphans.len(),
    );
    println!("Every run matches its snapshot ({} in all).", results.len());
    Ok(())
}

fn print_table(results: &[(&Run, Session, Verdict)]) {
    println!("\n{:<8} {:>9}  {:<62}  Result", "Snapshot", "Time", "Run");
    for (run, session, verdict) in results {
        let time = format!("{:.1} ms", session.time.as_secs_f64() * 1e3);
        let (line, result) = (shortened(&run.brief(), 62), shortened(&session.summary, 48));
        println!("{:<8} {time:>9}  {line:<62}  {result}", verdict.word());
    }
    println!();
}

fn shortened(text: &str, width: usize) -> String {
    if text.chars().count() <= width {
        return text.into();
    }
    text.chars().take(width - 1).chain(['…']).collect()
}

#[test]
fn every_run_matches_its_snapshot() -> Result<()> {
    run(&Args::default())
}

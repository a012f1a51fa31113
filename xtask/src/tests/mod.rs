//! The three programs, as a user runs them.

mod bingo;
#[cfg(target_os = "linux")]
mod census;
#[cfg(target_os = "linux")]
mod faults;
#[cfg(target_os = "linux")]
mod files;
mod flags;
mod front_ends;
mod life;
#[cfg(target_os = "linux")]
mod life_check;
#[cfg(target_os = "linux")]
mod losses;
#[cfg(target_os = "linux")]
mod manual;
#[cfg(target_os = "linux")]
mod memory;
#[cfg(target_os = "linux")]
mod objects;
mod octopus;
mod render;
#[cfg(unix)]
mod restore;
mod rule_files;
#[cfg(target_os = "linux")]
mod script;
#[cfg(target_os = "linux")]
mod search;
#[cfg(target_os = "linux")]
mod testing;
#[cfg(unix)]
mod watch;
#[cfg(target_os = "linux")]
mod workbench;

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use crate::{PROGRAMS, cargo};

/// The program that a command line names, and its arguments.
fn parse(line: &str) -> (&'static Path, Vec<&str>) {
    static BUILT: LazyLock<BTreeMap<String, PathBuf>> =
        LazyLock::new(|| cargo::build("dev", PROGRAMS).expect("the programs build"));
    let mut words = line.split(' ');
    (&BUILT[words.next().expect("a line has a word")], words.collect())
}

fn command(line: &str) -> Command {
    let (program, args) = parse(line);
    let mut command = Command::new(program);
    command.args(args).env("NO_COLOR", "1");
    command
}

/// A scratch folder with a few small inputs.
fn folder() -> anyhow::Result<tempfile::TempDir> {
    let folder = tempfile::tempdir()?;
    for (name, text) in [
        // One flash, which sets off the next, and so on along the row.
        ("fuse.txt", "98888\n"),
        ("board.txt", "1,2,3\n\n1 2\n3 4\n"),
        ("blinker.rle", "x = 5, y = 5, rule = B3/S23:T5,5\n2$b3o!\n"),
    ] {
        fs::write(folder.path().join(name), text)?;
    }
    Ok(folder)
}

/// Runs a command line without a terminal. Gives its exit code and its standard error.
fn run(folder: &Path, line: &str) -> anyhow::Result<(i32, String)> {
    let output = command(line).current_dir(folder).output()?;
    anyhow::ensure!(output.stdout.is_empty() || !line.contains(" render"), "`{line}` prints");
    Ok((output.status.code().unwrap_or(-1), String::from_utf8(output.stderr)?))
}

/// Runs a command line beside a file `in`, which it must leave alone. Checks its exit code and
/// standard output, and returns its standard error.
#[track_caller]
fn check(line: &str, input: &str, exit: i32, stdout: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("in"), input).unwrap();
    let output = command(line).current_dir(&folder).output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert_eq!((output.status.code(), out.trim_end()), (Some(exit), stdout), "{line}: {err}");
    assert_eq!(fs::read_to_string(folder.path().join("in")).unwrap(), input, "{line}");
    err
}

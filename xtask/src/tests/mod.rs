//! What all three programs share, and what needs a real process: tested through the binaries.

#[cfg(target_os = "linux")]
mod faults;
mod life;
mod render;
#[cfg(unix)]
mod restore;
#[cfg(unix)]
mod watch;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use crate::{PROGRAMS, cargo};

/// The program that a command line names, and its arguments.
fn parse(line: &str) -> (&'static Path, Vec<&str>) {
    static BUILT: LazyLock<BTreeMap<String, PathBuf>> =
        LazyLock::new(|| cargo::build("dev", PROGRAMS).expect("the programs build"));
    let mut words = line.split(' ');
    (&BUILT[words.next().expect("a line has a word")], words.collect())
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
        std::fs::write(folder.path().join(name), text)?;
    }
    Ok(folder)
}

/// Runs a command line without a terminal. Gives its exit code and its standard error.
fn run(folder: &Path, line: &str) -> anyhow::Result<(i32, String)> {
    let (program, args) = parse(line);
    let output = std::process::Command::new(program).args(args).current_dir(folder).output()?;
    anyhow::ensure!(output.stdout.is_empty() || !line.contains(" render"), "`{line}` prints");
    Ok((output.status.code().unwrap_or(-1), String::from_utf8(output.stderr)?))
}

//! Running the programs from a shell script, for faults that need redirections, limits or links.

use std::fs::{self, Permissions};
use std::os::unix::fs::{PermissionsExt, chown};
use std::path::Path;
use std::process::{Command, Output};
use std::{env, io};

use anyhow::Result;

use super::{PROGRAMS, folder, parse};

/// A way for each program to write a few megabytes.
pub const WRITERS: [&str; 3] = [
    "octopus generate 3000x3000 --seed 1",
    "bingo generate --boards 100000 --seed 1",
    "life generate 3000x3000 --seed 1",
];

/// After this, a write fails once its file holds a kilobyte.
pub const SMALL_DISK: &str = "trap '' XFSZ; ulimit -f 1";

/// The user that stands in for root, whom permissions do not bind.
const NOBODY: u32 = 65534;

/// Runs a script with 3 GB of memory and 20 s of CPU time, beside a file `old.rle` that it must
/// leave alone. Checks its exit code, and that standard error has these words, or else is empty.
///
/// In the script, `user COMMAND` runs a command as an ordinary user who owns the folder. That is
/// whoever runs the tests, unless that is root.
#[track_caller]
pub fn check(script: &str, exit: i32, words: &str) -> Result<()> {
    let (folder, programs) = (folder()?, tempfile::tempdir()?);
    fs::write(folder.path().join("old.rle"), "precious")?;
    let mut path = parse("life").0.with_file_name("").into_os_string();
    let mut user = String::new();
    if rustix::process::geteuid().is_root() && script.contains("user ") {
        user = format!("setpriv --reuid {NOBODY} --regid {NOBODY} --clear-groups");
        hand_over(folder.path())?;
        // The build may lie in a folder that only root can enter.
        path = programs.path().into();
        fs::set_permissions(&programs, Permissions::from_mode(0o755))?;
        let copies = PROGRAMS.map(|program| parse(program).0);
        assert!(Command::new("cp").args(copies).arg(&path).status()?.success());
    }
    path.extend([":".into(), env::var_os("PATH").unwrap_or_default()]);
    let mut bash = Command::new("bash");
    bash.args(["-c", &format!("user() {{ {user} \"$@\"; }}; ulimit -v 3000000 -t 20; {script}")]);
    let Output { status, stdout, stderr } = bash.env("PATH", path).current_dir(&folder).output()?;

    let (printed, said) = (String::from_utf8(stdout)?, String::from_utf8(stderr)?);
    let is_expected = if words.is_empty() { said.is_empty() } else { said.contains(words) };
    assert!(status.code() == Some(exit) && is_expected, "`{script}`: {status}: {said}");
    let control = (printed + &said).chars().find(|&c| c.is_control() && c != '\n');
    assert_eq!(control, None, "{script}");
    assert_eq!(fs::read_to_string(folder.path().join("old.rle"))?, "precious", "{script}");
    Ok(())
}

fn hand_over(folder: &Path) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        chown(entry?.path(), Some(NOBODY), Some(NOBODY))?;
    }
    chown(folder, Some(NOBODY), Some(NOBODY))
}

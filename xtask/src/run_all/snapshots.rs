//! Transcripts against their insta snapshots.

use std::path::{Path, PathBuf};
use std::{fs, panic};

use anyhow::Result;

use super::plan::{Run, entries};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Matches,
    Accepted,
    Differs,
    Missing,
}

impl Verdict {
    pub fn is_failure(self) -> bool {
        matches!(self, Self::Differs | Self::Missing)
    }

    pub fn word(self) -> &'static str {
        match self {
            Self::Matches => "ok",
            Self::Accepted => "accepted",
            Self::Differs => "DIFFERS",
            Self::Missing => "NEW",
        }
    }
}

/// On a mismatch insta prints the diff, leaves a `.snap.new` file and panics. The panic is caught,
/// so that one pass shows every diff.
pub fn check(folder: &Path, run: &Run, transcript: &str) -> Verdict {
    let path = path(folder, run);
    let before = fs::read(&path).ok();
    let mut settings = insta::Settings::new();
    settings.set_snapshot_path(path.parent().expect("it lies in the folder"));
    settings.set_prepend_module_to_snapshot(false);
    settings.set_omit_expression(true);

    let hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let assertion = || settings.bind(|| insta::assert_snapshot!(run.name(), transcript));
    let passed = panic::catch_unwind(panic::AssertUnwindSafe(assertion)).is_ok();
    panic::set_hook(hook);
    if passed {
        // insta may leave the pending file of an earlier mismatch. Mostly there is none.
        fs::remove_file(path.with_extension("snap.new")).ok();
    }

    match (passed, before) {
        (true, before) if before == fs::read(&path).ok() => Verdict::Matches,
        (true, _) => Verdict::Accepted,
        (false, Some(_)) => Verdict::Differs,
        (false, None) => Verdict::Missing,
    }
}

/// The snapshots, taken or pending, that belong to none of these runs.
pub fn orphans(folder: &Path, runs: &[Run]) -> Result<Vec<PathBuf>> {
    let mut orphans = Vec::new();
    for folder_here in [folder.to_owned(), folder.join("mine")] {
        for name in entries(&folder_here)? {
            let taken = folder_here.join(name.trim_end_matches(".new"));
            let is_snapshot = taken.extension().is_some_and(|ending| ending == "snap");
            if is_snapshot && !runs.iter().any(|run| path(folder, run) == taken) {
                orphans.push(folder_here.join(name));
            }
        }
    }
    Ok(orphans)
}

fn path(folder: &Path, run: &Run) -> PathBuf {
    let folder = if run.is_personal { &folder.join("mine") } else { folder };
    folder.join(run.name() + ".snap")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_snapshot_with_no_run_is_an_orphan() -> Result<()> {
        let folder = tempfile::tempdir()?;
        let folder = folder.path();
        fs::create_dir(folder.join("mine"))?;
        for name in ["crab.snap", "crab.snap.new", "gone.snap", "mine/crab.snap"] {
            fs::write(folder.join(name), "")?;
        }
        let run = Run { line: "crab".into(), programs: vec!["crab".into()], is_personal: false };
        assert_eq!(
            orphans(folder, &[run])?,
            [folder.join("gone.snap"), folder.join("mine/crab.snap")]
        );
        Ok(())
    }
}

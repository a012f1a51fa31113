//! Plays a command line in a scratch folder, and writes down what a terminal would show.
//!
//! It knows `&&`, `|`, `<`, `>`, double quotes and `cat`, and needs no shell, so that a run is the
//! same on every system. The stages of a pipe run one after the other.

use std::collections::BTreeMap;
use std::fmt::Write as _;
use std::fs::{self, File};
use std::io::{self, Read, Seek};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use tempfile::tempfile;

/// The exit code of a Rust program that panics.
const PANIC: i32 = 101;

pub struct Session {
    pub transcript: String,
    /// How the last command ended, in a line.
    pub summary: String,
    pub time: Duration,
}

pub fn play(line: &str, root: &Path, binaries: &BTreeMap<String, PathBuf>) -> Result<Session> {
    let scratch = tempfile::tempdir()?;
    let terminal = Terminal { folder: scratch.path(), binaries };
    let is_input = |word: &&str| word.starts_with("inputs/") && root.join(word).is_file();
    for input in words(line).filter(is_input) {
        let copy = terminal.folder.join(input);
        fs::create_dir_all(copy.parent().expect("it lies in inputs/"))?;
        fs::copy(root.join(input), copy)?;
    }

    let (start, mut transcript, mut summary) = (Instant::now(), String::new(), String::new());
    for pipe in line.split(" && ") {
        let (shown, exit) = terminal.pipe(pipe).with_context(|| format!("cannot run `{line}`"))?;
        write!(transcript, "$ {pipe}\n{shown}")?;
        summary = summarise(&shown, exit);
        if exit != 0 {
            writeln!(transcript, "[exit {exit}]")?;
            break;
        }
    }
    Ok(Session { transcript, summary, time: start.elapsed() })
}

/// The words of a line. Double quotes keep spaces in one.
pub fn words(line: &str) -> impl Iterator<Item = &str> {
    let parts = line.split('"').zip([false, true].into_iter().cycle());
    let words = parts.flat_map(|(part, quoted)| part.split(move |c: char| !quoted && c == ' '));
    words.filter(|word| !word.is_empty())
}

struct Terminal<'a> {
    folder: &'a Path,
    binaries: &'a BTreeMap<String, PathBuf>,
}

impl Terminal<'_> {
    /// What the stages show, and the exit code of the first to fail.
    fn pipe(&self, pipe: &str) -> Result<(String, i32)> {
        // Both streams share this file, so they stay in the order in which they were written.
        let mut screen = tempfile()?;
        let (mut stdin, mut exit) = (tempfile()?, 0);
        let mut stages = pipe.split(" | ").peekable();
        while let Some(stage) = stages.next().filter(|_| exit == 0) {
            let stdout = if stages.peek().is_some() { tempfile()? } else { screen.try_clone()? };
            stdin.rewind()?;
            exit = self.stage(stage, stdin, stdout.try_clone()?, screen.try_clone()?)?;
            stdin = stdout;
        }
        let mut shown = String::new();
        screen.rewind()?;
        screen.read_to_string(&mut shown).context("its output is not text")?;
        Ok((shown, exit))
    }

    fn stage(&self, stage: &str, mut stdin: File, mut stdout: File, stderr: File) -> Result<i32> {
        let (mut words, mut command) = (words(stage), Vec::new());
        while let Some(word) = words.next() {
            let mut file = || words.next().map(|name| self.folder.join(name)).context("no file");
            match word {
                "<" => stdin = File::open(file()?)?,
                ">" => stdout = File::create(file()?)?,
                _ => command.push(word),
            }
        }
        let (program, args) = match command[..] {
            ["cat", file] => {
                io::copy(&mut File::open(self.folder.join(file))?, &mut stdout)?;
                return Ok(0);
            }
            [program, ref args @ ..] if self.binaries.contains_key(program) => (program, args),
            _ => bail!("`{stage}` is neither one of our programs nor `cat FILE`"),
        };
        let mut child = Command::new(&self.binaries[program]);
        child.args(args).current_dir(self.folder).env("NO_COLOR", "1");
        let status = child.stdin(stdin).stdout(stdout).stderr(stderr).status()?;
        // A crash must never become a snapshot.
        status.code().filter(|&code| code != PANIC).with_context(|| format!("it crashed: {status}"))
    }
}

fn summarise(shown: &str, exit: i32) -> String {
    if exit != 0 {
        let error = shown.lines().find_map(|line| line.strip_prefix("error: ")).unwrap_or_default();
        let cause = error.split_once(": ").filter(|(place, _)| !place.contains(' '));
        return format!("exit {exit}: {}", cause.map_or(error, |(_, cause)| cause));
    }
    let is_remark = |line: &str| line.starts_with("note: ") || line.starts_with("warning: ");
    let is_credit = |line: &str| line.starts_with("Name: ") || line.starts_with("Author: ");
    let results =
        shown.lines().filter(|line| !is_remark(line) && !is_credit(line)).collect::<Vec<_>>();
    // A picture or a trace stands in a paragraph of its own, and an answer has words.
    let paragraphs = results.split(|line| line.is_empty());
    let has_words = |lines: &&[&str]| lines.iter().any(|line| line.contains(char::is_lowercase));
    paragraphs.rev().find(has_words).unwrap_or(&results).join(", ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_run_writes_only_to_its_scratch_folder() -> Result<()> {
        let root = tempfile::tempdir()?;
        fs::create_dir(root.path().join("inputs"))?;
        fs::write(root.path().join("inputs/a b"), "Hello\n")?;
        let line = "cat \"inputs/a b\" > inputs/copy && cat inputs/copy";
        let session = play(line, root.path(), &BTreeMap::new())?;
        assert_eq!(
            session.transcript,
            "$ cat \"inputs/a b\" > inputs/copy\n$ cat inputs/copy\nHello\n"
        );
        assert!(!root.path().join("inputs/copy").exists());
        Ok(())
    }
}

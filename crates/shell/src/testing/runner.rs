//! One run of the user's program, after which none of its processes or our files remain.
//!
//! Its streams are files and not pipes. So it cannot block on a full pipe, and we cannot block on
//! one that a child of its own holds open.

use std::fs::{self, File};
use std::io::{self, Read, Seek};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use tempfile::TempDir;

use crate::{Exit, signals};

/// The most bytes that one run may print, on both streams together.
pub const MAX_OUTPUT: u64 = 32 << 20;

/// What stands for the input's file in a command.
const PLACEHOLDER: &str = "{}";

pub struct Runner {
    /// There is at least one.
    words: Vec<String>,
    folder: TempDir,
}

/// What one run did.
#[derive(Clone, Debug)]
pub struct Execution {
    pub ending: Ending,
    pub stdout: String,
    pub stderr: String,
    pub time: Duration,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Exited(ExitStatus),
    /// It was stopped at this limit.
    TimedOut(Duration),
    /// It was stopped at [`MAX_OUTPUT`].
    Flooded,
}

impl Runner {
    pub fn new(words: Vec<String>) -> Result<Self> {
        // The program is in a process group of its own, so Ctrl-C does not reach it unless we stop it.
        signals::catch_all()?;
        Ok(Self { words, folder: tempfile::tempdir().context("cannot make a temporary folder")? })
    }

    /// Whether the program gets the name of a file, and nothing on standard input.
    pub fn names_file(&self) -> bool {
        self.words.iter().any(|word| word.contains(PLACEHOLDER))
    }

    pub fn run(&self, input: &str, limit: Duration) -> Result<Execution> {
        let path = self.folder.path().join("input.txt");
        fs::write(&path, input).with_context(|| crate::cannot_write(&path))?;
        let (stdout, stderr) = (tempfile::tempfile()?, tempfile::tempfile()?);
        let name = path.to_string_lossy();
        let mut command = Command::new(&self.words[0]);
        command.args(self.words[1..].iter().map(|word| word.replace(PLACEHOLDER, &name)));
        command.stdin(if self.names_file() { Stdio::null() } else { File::open(&path)?.into() });
        command.stdout(stdout.try_clone()?).stderr(stderr.try_clone()?);
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);

        let start = Instant::now();
        let cannot_start = || format!("--test cannot start {}", text::quoted(&self.words[0]));
        let mut program = Running(command.spawn().with_context(cannot_start)?);
        let ending = loop {
            let status = program.0.try_wait()?;
            if signals::was_caught() {
                return Err(Exit::Interrupted.because("interrupted"));
            } else if stdout.metadata()?.len() + stderr.metadata()?.len() > MAX_OUTPUT {
                break Ending::Flooded;
            } else if let Some(status) = status {
                break Ending::Exited(status);
            } else if start.elapsed() > limit {
                break Ending::TimedOut(limit);
            }
            thread::sleep(Duration::from_millis(1));
        };
        let time = start.elapsed();
        drop(program);
        Ok(Execution { ending, stdout: printed(stdout)?, stderr: printed(stderr)?, time })
    }
}

/// A process that is killed when this is dropped, on Unix with all that it has started.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        // These fail only if there is nothing left to kill.
        #[cfg(unix)]
        {
            use rustix::process::{Pid, Signal, kill_process_group};
            let _ = kill_process_group(Pid::from_child(&self.0), Signal::KILL);
        }
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

fn printed(mut stream: File) -> io::Result<String> {
    let mut bytes = Vec::new();
    stream.rewind()?;
    stream.take(MAX_OUTPUT).read_to_end(&mut bytes)?;
    Ok(String::from_utf8(bytes).unwrap_or_else(|other| disk::transcode(other.as_bytes())))
}

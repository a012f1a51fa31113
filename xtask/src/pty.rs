//! A program on a pseudo-terminal, seen one whole frame at a time.

use std::ffi::OsStr;
use std::io::{Read, Write};
use std::num::NonZeroU16;
use std::process::{Child, ExitStatus};
use std::sync::{Arc, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use pty_process::blocking::{Command, Pty};

/// The player ends each frame by ending a synchronised update.
pub const END_OF_FRAME: &[u8] = b"\x1b[?2026l";
/// Only a program that hangs takes this long. Nothing else here depends on the clock.
const TIMEOUT: Duration = Duration::from_mins(2);

pub struct Terminal {
    pub pty: Arc<Pty>,
    pub child: Child,
    parser: vt100::Parser,
    /// Each frame's bytes, and last whatever follows them.
    output: mpsc::Receiver<Vec<u8>>,
}

/// A command that sees an xterm of 256 colours, and nothing of the user's own settings.
pub fn command(program: impl AsRef<OsStr>) -> Command {
    Command::new(program)
        .env("TERM", "xterm-256color")
        .env_remove("COLORTERM")
        .env_remove("NO_COLOR")
        .env_remove("CLICOLOR")
}

impl Terminal {
    pub fn start(command: Command, columns: u16, rows: u16) -> Result<Self> {
        let (pty, far_end) = pty_process::blocking::open()?;
        pty.resize(pty_process::Size::new(rows, columns))?;
        let (child, pty) = (command.spawn(far_end)?, Arc::new(pty));
        let ((sender, output), source) = (mpsc::channel(), Arc::clone(&pty));
        thread::spawn(move || send_frames(&*source, &sender));
        let side = |side| NonZeroU16::new(side).context("a terminal has a size");
        Ok(Self { pty, child, parser: vt100::Parser::new(side(rows)?, side(columns)?, 0), output })
    }

    pub fn screen(&mut self) -> &mut vt100::Screen {
        self.parser.screen_mut()
    }

    pub fn press(&self, keys: &str) -> Result<()> {
        Ok((&*self.pty).write_all(keys.as_bytes())?)
    }

    /// Shows new frames until `is_it` holds for one.
    pub fn wait_for(&mut self, mut is_it: impl FnMut(&vt100::Screen) -> bool) -> Result<()> {
        let deadline = Instant::now() + TIMEOUT;
        while self.show_next(deadline)? {
            if is_it(self.parser.screen()) {
                return Ok(());
            }
        }
        bail!("the program ended, showing\n{}", self.screen().contents())
    }

    /// Shows all that is left, and waits for the program to end.
    pub fn finish(&mut self) -> Result<ExitStatus> {
        let deadline = Instant::now() + TIMEOUT;
        while self.show_next(deadline)? {}
        Ok(self.child.wait()?)
    }

    /// Returns whether there was anything more to show.
    fn show_next(&mut self, deadline: Instant) -> Result<bool> {
        let bytes = self.output.recv_timeout(deadline.saturating_duration_since(Instant::now()));
        ensure!(Instant::now() < deadline, "it hangs, showing\n{}", self.screen().contents());
        Ok(bytes.map(|bytes| self.parser.process(&bytes)).is_ok())
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        // Mostly it has ended already.
        self.child.kill().and_then(|()| self.child.wait()).ok();
    }
}

/// Sends each frame's bytes, and last whatever follows them.
fn send_frames(mut source: impl Read, sender: &mpsc::Sender<Vec<u8>>) -> Result<()> {
    let (mut frame, mut chunk) = (Vec::new(), vec![0; 1 << 16]);
    // Once the program has gone, a read fails. But Linux can fail a read that was already under
    // way before it delivers the last bytes, so only the second failure is the end.
    for _ in 0..2 {
        while let Ok(length @ 1..) = source.read(&mut chunk) {
            for &byte in &chunk[..length] {
                frame.push(byte);
                if frame.last() == END_OF_FRAME.last() && frame.ends_with(END_OF_FRAME) {
                    sender.send(std::mem::take(&mut frame))?;
                }
            }
        }
    }
    Ok(sender.send(frame)?)
}

#[cfg(test)]
mod tests {
    use std::io;

    use super::*;

    /// Each read gives the next bytes, or fails.
    struct Reads<I>(I);

    impl<I: Iterator<Item = Option<&'static [u8]>>> Read for Reads<I> {
        fn read(&mut self, chunk: &mut [u8]) -> io::Result<usize> {
            self.0.next().flatten().ok_or(io::ErrorKind::Other)?.read(chunk)
        }
    }

    #[test]
    fn bytes_that_follow_the_first_failed_read_are_kept() -> Result<()> {
        let (sender, output) = mpsc::channel();
        let reads = [Some(END_OF_FRAME), Some(b"good"), None, Some(b"bye")];
        send_frames(Reads(reads.into_iter()), &sender)?;
        assert_eq!(output.try_iter().collect::<Vec<_>>(), [END_OF_FRAME, b"goodbye"]);
        Ok(())
    }
}

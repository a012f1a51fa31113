//! Taking over the terminal, and giving it back however the player ends.

use std::io::{self, BufWriter, IsTerminal, Stdout};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;
use std::{env, panic, thread};

use anyhow::{Context, Result, ensure};
use crossterm::event::{self, Event};
use crossterm::style::{Attribute, SetAttribute};
use crossterm::{cursor, execute, queue, terminal};
use shell::{Exit, signals};

use super::canvas::Canvas;

/// The whole screen, in raw mode, until it is dropped.
pub struct Terminal {
    out: BufWriter<Stdout>,
    shown: Canvas,
    events: Receiver<io::Result<Event>>,
    /// Whether the keys come from standard input, and not from the controlling terminal.
    reads_stdin: bool,
}

impl Terminal {
    pub fn open() -> Result<Self> {
        if !io::stdout().is_terminal() || env::var_os("TERM").is_some_and(|term| term == "dumb") {
            return Err(Exit::Usage.because(
                "`watch` needs a terminal to draw on; to write a file, use `render -o FILE.gif`",
            ));
        }
        signals::catch_all()?;
        // A panic's message comes before any drop, and would vanish with the alternate screen.
        let report = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            restore();
            report(panic);
        }));

        let (sender, events) = mpsc::channel();
        let mut this = Self {
            out: BufWriter::with_capacity(1 << 20, io::stdout()),
            shown: Canvas::blank(0, 0),
            events,
            reads_stdin: io::stdin().is_terminal(),
        };
        terminal::enable_raw_mode().context("cannot read keys from the terminal")?;
        // The first poll starts the watch for a resize, which must precede the first frame.
        event::poll(Duration::ZERO)?;
        // Once the terminal has closed, crossterm's reader never returns, even from a poll. On a
        // thread of its own, it cannot keep the player from ending.
        thread::Builder::new().spawn(move || while sender.send(event::read()).is_ok() {})?;
        execute!(this.out, terminal::EnterAlternateScreen, cursor::Hide)?;
        Ok(this)
    }

    /// Shows what `draw` puts on a canvas of the terminal's present size, all at once.
    pub fn draw(&mut self, draw: impl FnOnce(&mut Canvas)) -> io::Result<()> {
        let (columns, rows) = terminal::size()?;
        let mut canvas = Canvas::blank(columns, rows);
        draw(&mut canvas);
        queue!(self.out, terminal::BeginSynchronizedUpdate)?;
        canvas.send(&self.shown, &mut self.out)?;
        self.shown = canvas;
        execute!(self.out, terminal::EndSynchronizedUpdate)
    }

    /// The next key or resize, if one comes in time. It fails once the terminal has closed.
    pub fn event(&self, wait: Duration) -> Result<Option<Event>> {
        let is_open = io::stdout().is_terminal() && io::stdin().is_terminal() == self.reads_stdin;
        ensure!(is_open, "the terminal has closed");
        Ok(self.events.recv_timeout(wait).ok().transpose()?)
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        restore();
    }
}

fn restore() {
    // Leaving twice would move the cursor back over what has been printed since.
    if terminal::is_raw_mode_enabled().unwrap_or(true) {
        // If the terminal is gone, there is nothing to restore.
        let _ = terminal::disable_raw_mode();
        let plain = SetAttribute(Attribute::Reset);
        let _ = execute!(io::stdout(), plain, terminal::LeaveAlternateScreen, cursor::Show);
    }
}

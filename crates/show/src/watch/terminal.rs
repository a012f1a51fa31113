//! Taking over the terminal, and giving it back however the player ends.

use std::io::{self, BufWriter, IsTerminal, Stdout};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;
use std::{env, panic};

use anyhow::{Context, Result};
use ratatui::backend::CrosstermBackend;
use ratatui::buffer::Buffer;
use ratatui::crossterm::style::{Attribute, SetAttribute};
use ratatui::crossterm::{cursor, event, execute, queue, terminal};
use shell::Exit;
use signal_hook::consts::{SIGINT, SIGTERM};

/// The whole screen, in raw mode, until it is dropped.
pub struct Terminal {
    screen: ratatui::Terminal<CrosstermBackend<BufWriter<Stdout>>>,
    signalled: Arc<AtomicBool>,
}

impl Terminal {
    pub fn open() -> Result<Self> {
        if !io::stdout().is_terminal() || env::var_os("TERM").is_some_and(|term| term == "dumb") {
            return Err(Exit::Usage.because(
                "`watch` needs a terminal to draw on; to write a file, use `render -o FILE.gif`",
            ));
        }
        let signalled = Arc::default();
        for signal in [SIGINT, SIGTERM] {
            signal_hook::flag::register(signal, Arc::clone(&signalled))?;
        }
        // A panic's message comes before any drop, and would vanish with the alternate screen.
        let report = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            restore();
            report(panic);
        }));

        let backend = CrosstermBackend::new(BufWriter::with_capacity(1 << 20, io::stdout()));
        let mut this = Self { screen: ratatui::Terminal::new(backend)?, signalled };
        terminal::enable_raw_mode().context("cannot read keys from the terminal")?;
        // The first poll starts the watch for a resize, which must precede the first frame.
        event::poll(Duration::ZERO)?;
        execute!(this.screen.backend_mut(), terminal::EnterAlternateScreen)?;
        Ok(this)
    }

    /// Shows what `draw` puts in a buffer of the terminal's present size, all at once.
    pub fn draw(&mut self, draw: impl FnOnce(&mut Buffer)) -> io::Result<()> {
        queue!(self.screen.backend_mut(), terminal::BeginSynchronizedUpdate)?;
        self.screen.draw(|frame| draw(frame.buffer_mut()))?;
        execute!(self.screen.backend_mut(), terminal::EndSynchronizedUpdate)
    }

    /// Whether another process has asked this one to stop.
    pub fn was_signalled(&self) -> bool {
        self.signalled.load(Ordering::Relaxed)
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

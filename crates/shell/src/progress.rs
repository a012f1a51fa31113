//! A bar for work that passes half a second.

use std::io::{self, IsTerminal, Write};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// How long work may take before it shows a bar.
const DELAY: Duration = Duration::from_millis(500);
const TICKS: u64 = 1000;

/// A progress bar on standard error, if that is a terminal. It is wiped when dropped.
#[derive(Debug)]
pub struct Progress {
    /// When the bar is due; never, without a terminal.
    due: Option<Instant>,
    bar: Option<ProgressBar>,
}

impl Progress {
    /// Starts the clock. Nothing shows for half a second.
    pub fn start() -> Self {
        Self { due: io::stderr().is_terminal().then(|| Instant::now() + DELAY), bar: None }
    }

    /// Does work whose length is not known, with a spinner if it takes long.
    pub fn during<T>(label: &'static str, work: impl FnOnce() -> T) -> T {
        if !io::stderr().is_terminal() {
            return work();
        }
        thread::scope(|scope| {
            // The channel closes when the work ends.
            let (_working, ended) = mpsc::channel::<()>();
            scope.spawn(move || {
                let spinner = ProgressBar::new_spinner()
                    .with_message(label)
                    .with_finish(ProgressFinish::AndClear);
                let mut wait = DELAY;
                while ended.recv_timeout(wait) == Err(RecvTimeoutError::Timeout) {
                    spinner.tick();
                    wait = DELAY / 5;
                }
            });
            work()
        })
    }

    /// Reports the `fraction` that is done. `describe` is called only if the bar shows.
    pub fn update(&mut self, fraction: f64, describe: impl FnOnce() -> String) {
        if self.due.is_none_or(|due| Instant::now() < due) {
            return;
        }
        let bar = self.bar.get_or_insert_with(|| {
            let style =
                ProgressStyle::with_template("{bar:28.cyan} {percent:>3}% {elapsed} {msg:32!}");
            ProgressBar::new(TICKS)
                .with_style(style.expect("the template is well formed"))
                .with_elapsed(DELAY)
                .with_finish(ProgressFinish::AndClear)
        });
        bar.set_position((fraction * TICKS as f64) as u64);
        bar.set_message(describe());
        // At the line's end the echo of a Ctrl-C would wrap, and the bar would not be wiped.
        let _ = io::stderr().write_all(b"\r");
    }
}

//! A bar for work that passes half a second.

use std::io::{self, IsTerminal};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

const PATIENCE: Duration = Duration::from_millis(500);
const TICKS: u64 = 1000;

/// A progress bar on standard error, if that is a terminal. It is wiped when dropped.
pub struct Progress {
    /// When the bar is due; never, without a terminal.
    due: Option<Instant>,
    bar: Option<ProgressBar>,
}

impl Progress {
    /// Starts the clock. Nothing shows for half a second.
    pub fn start() -> Self {
        Self { due: io::stderr().is_terminal().then(|| Instant::now() + PATIENCE), bar: None }
    }

    /// Reports the `fraction` that is done. `describe` is called only if the bar shows.
    pub fn update(&mut self, fraction: f64, describe: impl FnOnce() -> String) {
        if self.due.is_none_or(|due| Instant::now() < due) {
            return;
        }
        let bar = self.bar.get_or_insert_with(|| {
            let style =
                ProgressStyle::with_template("{bar:30.cyan} {percent:>3}% {elapsed} {wide_msg}");
            ProgressBar::new(TICKS)
                .with_style(style.expect("the template is well formed"))
                .with_elapsed(PATIENCE)
                .with_finish(ProgressFinish::AndClear)
        });
        bar.set_position((fraction * TICKS as f64) as u64);
        bar.set_message(describe());
    }
}

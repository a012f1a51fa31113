//! The report of `--time`.

use std::time::Instant;

use anstyle::AnsiColor;

use crate::Common;
use crate::console::report;

/// Times the stages of a run and, under `--time`, reports them when dropped.
#[derive(Debug)]
pub struct Stopwatch {
    wanted: bool,
    last: Instant,
    laps: Vec<String>,
}

impl Stopwatch {
    /// Starts the first stage.
    pub fn start(common: &Common) -> Self {
        Self { wanted: common.time, last: Instant::now(), laps: Vec::new() }
    }

    /// Ends the stage of this name, and starts the next.
    pub fn lap(&mut self, stage: &str) {
        self.laps.push(format!("{stage} {:.2?}", self.last.elapsed()));
        self.last = Instant::now();
    }
}

impl Drop for Stopwatch {
    fn drop(&mut self) {
        if self.wanted && !self.laps.is_empty() {
            report("time", AnsiColor::Green, &self.laps.join(", "));
        }
    }
}

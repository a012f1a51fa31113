//! Timing two contenders against each other.

use std::ffi::OsStr;
use std::fmt::Debug;
use std::fs;
use std::hint::black_box;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};

/// What one run took.
#[derive(Clone, Copy, Debug)]
pub struct Cost {
    pub time: Duration,
    /// The most bytes that it held at once, if it was a whole process.
    pub peak: Option<u64>,
}

/// The best run of each contender.
#[derive(Clone, Copy, Debug)]
pub struct Race {
    pub ours: Cost,
    pub baseline: Cost,
    /// The most bytes that ours may hold, if the row has such a target.
    pub memory_limit: Option<u64>,
}

/// Lets the two take turns for so many rounds. Every round's answers must agree.
pub fn race<A: PartialEq + Debug>(
    rounds: usize,
    mut ours: impl FnMut() -> Result<(A, Cost)>,
    mut baseline: impl FnMut() -> Result<(A, Cost)>,
) -> Result<Race> {
    let mut costs = (Vec::new(), Vec::new());
    for _ in 0..rounds {
        let ((answer, our_cost), (expected, their_cost)) = (ours()?, baseline()?);
        ensure!(answer == expected, "we answer {answer:?}, and the baseline {expected:?}");
        costs.extend([(our_cost, their_cost)]);
    }
    let best =
        |costs: Vec<Cost>| costs.into_iter().min_by_key(|cost| cost.time).context("no rounds");
    Ok(Race { ours: best(costs.0)?, baseline: best(costs.1)?, memory_limit: None })
}

/// Times a call in this process.
pub fn call<A>(work: impl FnOnce() -> Result<A>) -> Result<(A, Cost)> {
    let start = Instant::now();
    let answer = black_box(black_box(work)()?);
    Ok((answer, Cost { time: start.elapsed(), peak: None }))
}

/// Times a whole process, and returns its standard output. GNU time starts it, because a child of
/// this process would inherit our own peak of memory.
pub fn process(
    program: impl AsRef<OsStr>,
    args: impl IntoIterator<Item: AsRef<OsStr>>,
) -> Result<(String, Cost)> {
    let report = tempfile::NamedTempFile::new()?;
    let mut command = Command::new(if cfg!(target_os = "macos") { "gtime" } else { "time" });
    command.args(["--format=%M", "--output"]).arg(report.path()).arg(&program).args(args);
    let (output, cost) = call(|| {
        let output = command.stdin(Stdio::null()).output();
        output.context("cannot start GNU time: `apt install time`, or `brew install gnu-time`")
    })?;
    let (name, complaint) = (program.as_ref().display(), String::from_utf8_lossy(&output.stderr));
    ensure!(output.status.success(), "{name} failed: {}", complaint.trim_end());
    let kibibytes: u64 = fs::read_to_string(report.path())?.trim().parse()?;
    Ok((String::from_utf8(output.stdout)?, Cost { peak: Some(kibibytes << 10), ..cost }))
}

impl Race {
    /// How many times as fast as the baseline we are.
    pub fn ratio(&self) -> f64 {
        self.baseline.time.div_duration_f64(self.ours.time)
    }

    /// The geometric mean of each side's costs.
    pub fn mean(races: &[Self]) -> Self {
        let mean = |side: fn(&Self) -> Cost| {
            let of = |figure: fn(Cost) -> f64| {
                races.iter().map(side).map(figure).product::<f64>().powf(1.0 / races.len() as f64)
            };
            let peak = of(|cost| cost.peak.unwrap_or_default() as f64);
            Cost {
                time: Duration::from_secs_f64(of(|cost| cost.time.as_secs_f64())),
                peak: Some(peak as u64),
            }
        };
        Self {
            ours: mean(|race| race.ours),
            baseline: mean(|race| race.baseline),
            memory_limit: None,
        }
    }

    pub fn fits_in_memory(&self) -> bool {
        self.memory_limit.is_none_or(|limit| self.ours.peak.is_some_and(|peak| peak <= limit))
    }

    /// What is known of the memory, in words.
    pub fn memory(&self) -> String {
        let figures = [
            ("peak", self.ours.peak),
            ("theirs", self.baseline.peak),
            ("limit", self.memory_limit),
        ];
        let describe =
            |(label, bytes): (_, Option<u64>)| Some(format!("{label} {} MB", bytes? / 1_000_000));
        figures.into_iter().filter_map(describe).collect::<Vec<_>>().join(", ")
    }
}

//! The one loop that drives every long job.

use anyhow::Result;
use life::{Job, Work};
use shell::Progress;

/// The work between two updates of the progress bar, and two checks for Ctrl-C: about 20 ms.
pub const SLICE: Work = 20_000_000;
/// The work after which threads hand in what they have found: about a quarter of a second.
pub const ROUND: Work = 250_000_000;

/// Does a job to its end, with a bar if that takes long.
pub fn finish<J: Job>(mut job: J) -> Result<J::Output> {
    Ok(drive(&mut job, SLICE, |_| Ok(true))?.expect("only the job itself can stop the loop"))
}

/// Does a job a `slice` at a time, with a bar, until it ends or is told after a slice not to go on.
pub fn drive<J: Job>(
    job: &mut J,
    slice: Work,
    mut goes_on: impl FnMut(&mut J) -> Result<bool>,
) -> Result<Option<J::Output>> {
    let mut progress = Progress::start();
    loop {
        let output = job.resume(slice)?;
        if output.is_some() || !goes_on(job)? {
            return Ok(output);
        }
        progress.update(job.done(), || job.status());
    }
}

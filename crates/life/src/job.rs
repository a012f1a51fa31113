//! The one shape of all long work.

use std::{panic, thread};

use show::approximate;

use crate::{BigUint, Error, Universe, Work};

/// Work that may take long, and so can be done a slice at a time.
///
/// [`Job::finish`] simply waits for the result. A caller that must stay responsive, show a progress
/// bar or be able to stop calls [`Job::resume`] in a loop:
///
/// ```
/// use life::{Job, Run, Settings};
///
/// let mut run = Run::new(life::pattern("acorn")?, 5206u32, Settings::default());
/// let outcome = loop {
///     match run.resume(1_000_000)? {
///         Some(outcome) => break outcome,
///         None => eprintln!("{:.0}%: {}", 100.0 * run.done(), run.status()),
///     }
/// };
/// assert_eq!(outcome.pattern.population(), 633u32.into());
/// # Ok::<(), life::Error>(())
/// ```
pub trait Job {
    /// The result.
    type Output;

    /// Works for about `budget`, a unit of which is near a nanosecond, and returns the result once it
    /// is known. Each call makes progress, however small the budget. Later calls return the result again.
    ///
    /// # Errors
    /// If the work cannot go on, as when a pattern outgrows the memory.
    fn resume(&mut self, budget: Work) -> Result<Option<Self::Output>, Error>;

    /// How much is done, from 0 to 1. For a search it is the share of its limit that it has used.
    fn done(&self) -> f64;

    /// A few words on where the work has got to.
    fn status(&self) -> String;

    /// Does all the work that is left.
    ///
    /// # Errors
    /// As for [`Job::resume`].
    fn finish(mut self) -> Result<Self::Output, Error>
    where
        Self: Sized,
    {
        // A quarter of a second. An endless budget would let a job's buffers grow without limit.
        const SLICE: Work = 250_000_000;
        loop {
            if let Some(output) = self.resume(SLICE)? {
                return Ok(output);
            }
        }
    }
}

/// What is left of the budget of one call of [`Job::resume`].
pub(crate) struct Budget(Work);

impl Budget {
    pub fn new(work: Work) -> Self {
        Self(work.max(1))
    }

    pub fn left(&self) -> Work {
        self.0
    }

    pub fn spend(&mut self, work: Work) {
        self.0 = self.0.saturating_sub(work);
    }

    /// Runs a universe towards a generation, and says whether it got there before the budget ran out.
    pub fn reach(&mut self, universe: &mut Universe, target: &BigUint) -> Result<bool, Error> {
        let before = universe.work();
        let has_arrived = self.0 > 0 && universe.advance_to(target, self.0)?;
        self.spend(universe.work() - before);
        Ok(has_arrived)
    }
}

/// Does some work with each worker at once, the first on this thread, and returns their results.
pub(crate) fn on_threads<W: Send, T: Send>(
    workers: &mut [W],
    work: impl Fn(&mut W) -> T + Sync,
) -> Vec<T> {
    thread::scope(|scope| {
        let Some((own, others)) = workers.split_first_mut() else { return Vec::new() };
        let others: Vec<_> = others.iter_mut().map(|worker| scope.spawn(|| work(worker))).collect();
        let joined = others
            .into_iter()
            .map(|it| it.join().unwrap_or_else(|cause| panic::resume_unwind(cause)));
        std::iter::once(work(own)).chain(joined).collect()
    })
}

/// How far `now` is along the way from `start` to `end`, from 0 to 1.
pub(crate) fn share(start: &BigUint, now: &BigUint, end: &BigUint) -> f64 {
    const STEPS: u16 = 1000;
    approximate(&((now - start) * STEPS / (end - start).max(1u8.into()))) / f64::from(STEPS)
}

//! Going back as many generations as a limit of work allows.
//!
//! A parent that a search happens on is so dense that it seldom has a parent of its own. So each search starts
//! from the pattern again, and asks for one generation more than the last.

use text::plural;

use super::{Options, Search};
use crate::{Error, Job, Pattern, Work};

/// The most generations. A pattern with no cells would otherwise go back for ever.
const MAX_GENERATIONS: u64 = 8;

/// What becomes a pattern in so many generations.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Ancestor {
    /// The earlier pattern.
    pub pattern: Pattern,
    /// How far back it is. It is 0 if no parent was found, and this is the pattern itself.
    pub generations: u64,
}

/// The [`Job`] of finding the earliest ancestor that is within reach, up to eight generations back.
///
/// ```
/// use life::Job;
/// use life::search::{Ancestry, Options};
///
/// let word = life::lettering("i")?;
/// let soup = Ancestry::new(&word, 100_000_000, &Options::default())?.finish()?;
/// assert!(soup.generations > 0);
/// assert_eq!(life::run(soup.pattern, soup.generations)?.cells, word.cells);
/// # Ok::<(), life::Error>(())
/// ```
#[derive(Debug)]
pub struct Ancestry {
    child: Pattern,
    earliest: Ancestor,
    /// The search for one generation before the earliest, until the job is over.
    search: Option<Search>,
    /// The work of the searches that have ended.
    spent: Work,
    max_work: Work,
}

impl Ancestry {
    /// # Errors
    /// As for [`Search::parent`].
    pub fn new(pattern: &Pattern, max_work: Work, options: &Options) -> Result<Self, Error> {
        let search = Some(Search::parent(pattern, 1, None, options)?);
        let earliest = Ancestor { pattern: pattern.clone(), generations: 0 };
        Ok(Self { child: pattern.clone(), earliest, search, spent: 0, max_work })
    }

    /// The earliest ancestor that has been found so far.
    pub fn earliest(&self) -> &Ancestor {
        &self.earliest
    }

    /// Goes on with a search, and returns the one that is then under way.
    fn advance(&mut self, mut search: Search, budget: Work) -> Result<Option<Search>, Error> {
        let Some(mut answer) = search.resume(budget)? else {
            return Ok((self.spent + search.work() < self.max_work).then_some(search));
        };
        let Some(pattern) = answer.patterns.pop() else { return Ok(None) };
        let generations = self.earliest.generations + 1;
        self.earliest = Ancestor { pattern, generations };
        self.spent += search.work();
        let goes_on = generations < MAX_GENERATIONS && self.spent < self.max_work;
        goes_on
            .then(|| Search::parent(&self.child, generations + 1, None, &search.options))
            .transpose()
    }
}

impl Job for Ancestry {
    type Output = Ancestor;

    fn resume(&mut self, budget: Work) -> Result<Option<Ancestor>, Error> {
        if let Some(search) = self.search.take() {
            let left = self.max_work.saturating_sub(self.spent + search.work());
            self.search = match self.advance(search, budget.min(left)) {
                // A search that outgrows a limit takes nothing from the ones before it.
                Err(_) if self.earliest.generations > 0 => None,
                next => next?,
            };
        }
        Ok(self.search.is_none().then(|| self.earliest.clone()))
    }

    fn done(&self) -> f64 {
        let share =
            |search: &Search| (self.spent + search.work()) as f64 / self.max_work.max(1) as f64;
        self.search.as_ref().map_or(1.0, share)
    }

    fn status(&self) -> String {
        format!("going back {}", plural(self.earliest.generations + 1, "generation"))
    }
}

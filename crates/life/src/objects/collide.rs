//! A search for collisions, on every thread.

use std::fmt;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use life_study::collide::{Goal, Plan, Search};

use crate::job::on_threads;
use crate::{Collision, Error, InputError, Job, Pattern, Settings, Work};

/// Every collision of two objects, or the compact ones of three, in the rule of the first.
///
/// ```
/// let glider = life::pattern("glider")?;
/// let collisions = life::collide(&[glider.clone(), glider])?;
/// assert_eq!(collisions.len(), 71);
/// # Ok::<(), life::Error>(())
/// ```
///
/// # Errors
/// As for [`Collider::new`].
pub fn collide(objects: &[Pattern]) -> Result<Vec<Collision>, Error> {
    Collider::new(objects, &CollideOptions::default(), Settings::default())?.finish()
}

/// Which collisions a [`Collider`] gives.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CollideOptions {
    /// Only those that leave just these objects, or nothing if the pattern is empty. Objects that keep their
    /// places to each other must be left in those places.
    pub makes: Option<Pattern>,
    /// Only the first.
    pub stops_at_first: bool,
    /// The most empty cells between a third object and the box around two that collide; by default 8.
    pub max_gap: u32,
    /// Only one of some equal parts of the search: which, counted from 1, and how many there are.
    pub shard: [u64; 2],
}

impl Default for CollideOptions {
    fn default() -> Self {
        Self { makes: None, stops_at_first: false, max_gap: 8, shard: [1, 1] }
    }
}

/// The [`Job`] of listing collisions, the most compact first. Their order does not depend on the threads.
pub struct Collider {
    plan: Plan,
    goal: Option<Goal>,
    stops_at_first: bool,
    shard: [u64; 2],
    /// One for each thread.
    searches: Vec<Search>,
    /// How many of this shard's batches are done, and how many it has.
    next: u64,
    end: u64,
    found: Vec<Collision>,
    /// How many have been found, those that were taken included.
    count: u64,
}

impl Collider {
    /// A search for the collisions of two or three objects, in the rule of the first.
    ///
    /// # Errors
    /// Unless the rule has two states and range 1, each object is periodic in it, and they can meet. Also if they
    /// are too large, if what is to be made is still changing, or if there is no such shard.
    pub fn new(
        objects: &[Pattern],
        options: &CollideOptions,
        settings: Settings,
    ) -> Result<Self, Error> {
        let CollideOptions { ref makes, stops_at_first, max_gap, shard: shard @ [index, shards] } =
            *options;
        if !(1..=shards).contains(&index) {
            return Err(InputError::new(format!("there is no shard {index} of {shards}")).into());
        }
        let plan = Plan::new(objects)?;
        let threads = if cfg!(feature = "threads") { settings.threads.max(1) } else { 1 };
        Ok(Self {
            goal: makes.as_ref().map(|made| Goal::new(made, &plan, settings.simd)).transpose()?,
            stops_at_first,
            shard,
            searches: (0..threads).map(|_| Search::new(&plan, settings.simd)).collect(),
            next: 0,
            end: plan.batches(max_gap).saturating_sub(index - 1).div_ceil(shards),
            found: Vec::new(),
            count: 0,
            plan,
        })
    }

    /// Hands over the collisions that have been found so far, which the job's result will then lack.
    pub fn take_found(&mut self) -> Vec<Collision> {
        std::mem::take(&mut self.found)
    }
}

impl Job for Collider {
    type Output = Vec<Collision>;

    /// Every batch that is taken is finished, so those that are done have no gap between them.
    fn resume(&mut self, budget: Work) -> Result<Option<Vec<Collision>>, Error> {
        let Self { plan, goal, stops_at_first, shard: [index, shards], searches, end, .. } = self;
        let budget = budget.max(1).saturating_mul(searches.len() as u64);
        let (next, spent) = (AtomicU64::new(self.next), AtomicU64::new(0));
        let may_start = |next: u64| (spent.load(Relaxed) < budget && next < *end).then(|| next + 1);
        let work = |search: &mut Search| {
            let mut batches = Vec::new();
            while let Ok(number) = next.fetch_update(Relaxed, Relaxed, may_start) {
                let (found, work) =
                    search.batch(plan, number * *shards + *index - 1, goal.as_ref());
                let is_enough = *stops_at_first && !found.is_empty();
                let add =
                    |spent: u64| Some(if is_enough { budget } else { spent.saturating_add(work) });
                _ = spent.fetch_update(Relaxed, Relaxed, add);
                batches.push((number, found));
            }
            batches
        };
        let mut batches: Vec<_> = on_threads(searches, work).into_iter().flatten().collect();
        batches.sort_unstable_by_key(|&(number, _)| number);
        self.next = next.into_inner();
        for collision in batches.into_iter().flat_map(|(_, found)| found) {
            self.found.push(collision);
            self.count += 1;
            if self.stops_at_first {
                self.next = self.end;
                break;
            }
        }
        Ok((self.next == self.end).then(|| self.found.clone()))
    }

    fn done(&self) -> f64 {
        self.next as f64 / self.end.max(1) as f64
    }

    fn status(&self) -> String {
        text::plural(self.count, "collision")
    }
}

impl fmt::Debug for Collider {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Collider").field("count", &self.count).finish_non_exhaustive()
    }
}

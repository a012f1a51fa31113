//! Many boards of one size, from an array of bytes to another.
//!
//! The boards are cut into groups, which threads take from a queue. A group is a rack if the rule and
//! the world allow, and otherwise one board in a [`Universe`](crate::Universe).

mod group;

use std::fmt;
use std::ops::Range;
use std::sync::{Mutex, MutexGuard, PoisonError};

use life_engine::RackPlan;
use text::{grouped, plural};

use self::group::{Group, Output, Plan};
use crate::job::{Budget, on_threads};
use crate::{BigUint, Error, InputError, Job, Rule, Settings, Work, World, WorldChoice};

/// A longer run goes board by board to the engines, which skip a cycle once they have found it.
const MAX_RACK_GENERATIONS: u64 = 200_000;
/// Boards with this many cells use racks only for short runs: such a rack outgrows the cache, and
/// the engines can share one board among threads. Larger boards would outgrow the engines' default memory.
const LARGE_AREAS: Range<usize> = 1 << 23..1 << 29;
const MAX_LARGE_GENERATIONS: u64 = 500;
/// A thread is started only for so much work, which is several times what starting it takes.
const THREAD_WORK: Work = 200_000;
/// About the least work for a board in a universe.
const UNIVERSE_WORK: Work = 20_000;

/// Boards of one size, in one rule, that each have a world of their own.
///
/// They lie one after another, row by row, with a byte for each cell's
/// [true state](crate::Pattern::from_board). Two states in a torus or a box are the fast case.
///
/// ```
/// use life::{Boards, Job, Rule, Settings, WorldChoice};
///
/// let cells = [0, 1, 0, 0, /* and a second board: */ 0, 0, 0, 0];
/// let boards = Boards::new(&cells, 4, 1, Rule::LIFE, &WorldChoice::Torus)?;
///
/// let mut later = [0; 8];
/// boards.step(1u8, &mut later, Settings::default()).finish()?;
/// assert_eq!(later, [1, 1, 1, 0, 0, 0, 0, 0]);
///
/// let mut populations = [0; 4];
/// boards.populations(1, &mut populations, Settings::default()).finish()?;
/// assert_eq!(populations, [1, 3, 0, 0]);
/// # Ok::<(), life::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Boards<'a> {
    cells: &'a [u8],
    width: usize,
    height: usize,
    rule: Rule,
    world: World,
}

impl<'a> Boards<'a> {
    /// The boards in `cells`. Where their world is endless, each is a window on it.
    ///
    /// # Errors
    /// If a side is 0 or is not the world's, the world is a shape, the rule cannot run in it, or the
    /// cells are no whole number of boards. Also if a board in a Wolfram rule has only one row.
    pub fn new(
        cells: &'a [u8],
        width: usize,
        height: usize,
        rule: Rule,
        world: &WorldChoice,
    ) -> Result<Self, Error> {
        let world = world.sized(width as u64, height as u64)?;
        if world.shape().is_some() {
            return Err(
                InputError::new("a board is a rectangle, so its world cannot be a shape").into()
            );
        }
        let fits =
            |own: Option<u64>, side: usize| side > 0 && own.is_none_or(|own| own == side as u64);
        if !fits(world.width(), width) || !fits(world.height(), height) {
            let cause = format!("a board of {width}x{height} does not fit the world {world}");
            return Err(InputError::new(cause).into());
        }
        if width.checked_mul(height).is_none_or(|area| !cells.len().is_multiple_of(area)) {
            let cells = plural(cells.len(), "cell");
            return Err(
                InputError::new(format!("{cells} are no boards of {width}x{height}")).into()
            );
        }
        world.check_rule(rule)?;
        check_height(height, rule)?;
        Ok(Self { cells, width, height, rule, world })
    }

    /// The job of writing the boards to `out` as they are so many generations later.
    ///
    /// Where two rules take turns, the job fails unless that number is even. A board keeps no generation,
    /// so a further step from it would start with the wrong rule.
    ///
    /// # Panics
    /// Unless `out` is as long as the boards.
    pub fn step(
        &self,
        generations: impl Into<BigUint>,
        out: &'a mut [u8],
        settings: Settings,
    ) -> Batch<'a> {
        assert_eq!(out.len(), self.cells.len(), "there must be a place for each cell");
        Batch::new(self, generations.into(), Output::Cells(out), settings)
    }

    /// The job of writing each board's populations to `out`, from generation 0 to the last inclusive.
    /// In an endless world they count the cells outside the window too.
    ///
    /// # Panics
    /// Unless `out` has `generations + 1` entries for each board.
    pub fn populations(
        &self,
        generations: usize,
        out: &'a mut [u64],
        settings: Settings,
    ) -> Batch<'a> {
        let places = self.count() as u128 * (generations as u128 + 1);
        assert_eq!(out.len() as u128, places, "there must be a place for each population");
        Batch::new(self, generations.into(), Output::Populations(out), settings)
    }

    fn area(&self) -> usize {
        self.width * self.height
    }

    fn count(&self) -> usize {
        self.cells.len() / self.area()
    }
}

/// Refuses a board of one row in a Wolfram rule. A board cannot grow, so each new row would fall on the first.
pub(crate) fn check_height(height: usize, rule: Rule) -> Result<(), InputError> {
    if height == 1 && rule.is_wolfram() {
        return Err(InputError::new(format!(
            "{rule} puts each generation in the next row, and this board has one row; add empty rows below it"
        )));
    }
    Ok(())
}

/// The [`Job`] of running [`Boards`]. It fails if a cell is in a state that the rule lacks, or a board
/// outgrows its thread's share of the memory.
pub struct Batch<'a> {
    plan: Plan<'a>,
    threads: usize,
    queue: Mutex<Queue<'a>>,
}

/// The boards that no thread is running.
struct Queue<'a> {
    /// The boards that have not been begun, and the output for them.
    cells: &'a [u8],
    out: Output<'a>,
    paused: Vec<Group<'a>>,
}

impl<'a> Batch<'a> {
    fn new(
        boards: &Boards<'a>,
        generations: BigUint,
        out: Output<'a>,
        mut settings: Settings,
    ) -> Self {
        let steps = u64::try_from(&generations).unwrap_or(u64::MAX);
        let is_large = LARGE_AREAS.contains(&boards.area());
        let most_steps = if is_large { MAX_LARGE_GENERATIONS } else { MAX_RACK_GENERATIONS };
        let is_stepped = steps <= most_steps || matches!(out, Output::Populations(_));
        let racks =
            is_stepped.then(|| RackPlan::new(boards.rule, &boards.world, settings.simd)).flatten();
        let (size, fixed, rate) = match &racks {
            Some(racks) => (racks.capacity(), racks.load_work(), racks.step_work()),
            None => (1, UNIVERSE_WORK, 1 + boards.area() as Work / 64),
        };
        let groups = boards.count().div_ceil(size);
        let work = rate.saturating_mul(steps).saturating_add(fixed).saturating_mul(groups as Work);
        let most = if cfg!(feature = "threads") { settings.threads.min(groups) } else { 1 };
        let threads = (work / THREAD_WORK).min(most as Work).max(1) as usize;
        settings.threads /= threads;
        settings.max_memory /= threads as u64;
        let queue = Mutex::new(Queue { cells: boards.cells, out, paused: Vec::new() });
        Self { plan: Plan { boards: boards.clone(), generations, racks, settings }, threads, queue }
    }

    fn queue(&self) -> MutexGuard<'_, Queue<'a>> {
        self.queue.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// A group that was paused, or else the next.
    fn take(&self) -> Option<Group<'a>> {
        let Queue { cells, out, paused } = &mut *self.queue();
        let (area, size) =
            (self.plan.boards.area(), self.plan.racks.as_ref().map_or(1, RackPlan::capacity));
        paused.pop().or_else(|| {
            let (left, taken) = (cells.len() / area, size.min(cells.len() / area));
            let cells = cells.split_off(..taken * area).filter(|_| taken > 0)?;
            Some(Group::new(cells, out.split_off(taken, left)))
        })
    }

    /// Refuses to give boards after which the second of two rules is next.
    fn check_parity(&self) -> Result<(), InputError> {
        let rule = self.plan.boards.rule;
        let gives_boards = matches!(self.queue().out, Output::Cells(_));
        if gives_boards && rule.takes_turns() && self.plan.generations.bit(0) {
            return Err(InputError::new(format!(
                "a board cannot say which rule of {rule} is next, so it needs an even number of \
                 generations; for a single step, name just the rule whose turn it is"
            )));
        }
        Ok(())
    }

    /// One thread's part of a slice.
    fn work(&self, budget: Work) -> Result<(), Error> {
        let mut budget = Budget::new(budget);
        while budget.left() > 0
            && let Some(mut group) = self.take()
        {
            let result = group.advance(&self.plan, &mut budget);
            if !matches!(result, Ok(true)) {
                self.queue().paused.push(group);
                return result.map(drop);
            }
        }
        Ok(())
    }

    /// How many boards are still to be run. One that is under way counts for what is left of it.
    fn left(&self) -> f64 {
        let Queue { cells, paused, .. } = &*self.queue();
        let under_way: f64 = paused.iter().map(|group| group.cells_left(&self.plan)).sum();
        (cells.len() as f64 + under_way) / self.plan.boards.area() as f64
    }
}

impl Job for Batch<'_> {
    type Output = ();

    fn resume(&mut self, budget: Work) -> Result<Option<()>, Error> {
        self.check_parity()?;
        let results = on_threads(&mut vec![(); self.threads], |()| self.work(budget));
        results.into_iter().collect::<Result<(), _>>()?;
        let queue = self.queue();
        Ok((queue.cells.is_empty() && queue.paused.is_empty()).then_some(()))
    }

    fn done(&self) -> f64 {
        1.0 - self.left() / self.plan.boards.count().max(1) as f64
    }

    fn status(&self) -> String {
        let count = self.plan.boards.count();
        format!("{} of {}", grouped(count - self.left().ceil() as usize), plural(count, "board"))
    }
}

impl fmt::Debug for Batch<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Batch").field("generations", &self.plan.generations).finish_non_exhaustive()
    }
}

//! From one soup to the objects that it leaves.

use std::fmt::Write;
use std::sync::Arc;

use grid::Point;
use life_engine::{Arena, Simd, Work};
use life_rule::Rule;
use num_integer::Integer;
use text::Error;

use super::catalogue::Catalogue;
use super::clusters::{Cluster, Clusters};
use super::growth::PATHOLOGICAL;
use super::haul::Tally;
use super::settle::{GivenUp, Settled, SoupRun};
use super::soup::{Symmetry, soup};
use crate::objects::ListStepper;

/// If some cluster does not return to its shape, the soup gets up to five more tries, as in apgsearch. Each
/// runs it on for the first number of generations, and then traces it for the second.
const RETRIES: [(u64, u64); 5] =
    [(120, 960), (480, 3840), (1920, 7680), (7680, 7680), (30_720, 7680)];
/// The longest period that is looked for at first. Each retry looks four times as far.
const FIRST_LIMIT: u64 = 1024;
/// A soup is given up once this much work has gone into clusters that do not return.
const MAX_NAMING_WORK: Work = 4_000_000_000;
/// The work to make a soup and look up its ash.
const SOUP_WORK: Work = 10_000;
/// The least final population, lifespan, and lifespan before dying out that earn a soup a row in Life.
const MEGASIZED: u64 = 3000;
const METHUSELAH: u64 = 25_000;
const MESSLESS: u64 = 500;
/// A soup has mostly settled less than so many generations before that is noticed.
const LAST_STRETCH: u64 = 1000;

/// One thread's share of a census. It keeps its memory, and what it has learnt, from soup to soup.
pub struct Search {
    rule: Rule,
    run: SoupRun,
    clusters: Clusters,
    catalogue: Catalogue,
    cells: Vec<Point>,
    found: Vec<Cluster>,
    /// The latest ash: the code of each object, and the period of each cluster that returns.
    codes: Vec<Arc<str>>,
    periods: Vec<u64>,
}

/// A soup whose population has this period, from no later than generation `end`.
#[derive(Clone, Copy)]
struct Life {
    soup: u64,
    end: u64,
    period: u64,
}

impl Search {
    /// A search in this rule.
    ///
    /// # Errors
    /// Unless it is one isotropic rule of two states, without B0.
    pub fn new(rule: Rule, simd: Simd) -> Result<Self, Error> {
        let run =
            || Some(SoupRun { arena: Arena::new(rule, simd)?, generation: 0, max_bytes: u64::MAX });
        let is_fit = rule.compile().is_isotropic
            && !rule.is_multi_state()
            && !rule.alternates()
            && !rule.has_live_background(true);
        let (Some(stepper), Some(run), Some(spare)) =
            (ListStepper::new(rule).filter(|_| is_fit), run(), run())
        else {
            let needs =
                "an isotropic rule of two states, on the eight nearest neighbours, without B0";
            let cause = if rule.takes_turns() {
                format!("it needs one rule, and {rule} is two that take turns")
            } else {
                format!("it needs {needs}, which {rule} is not")
            };
            return Err(Error::new(cause));
        };
        let catalogue = Catalogue::new(rule, stepper, spare);
        let (clusters, cells, found, codes, periods) = Default::default();
        Ok(Self { rule, run, clusters, catalogue, cells, found, codes, periods })
    }

    /// This search with a limit on its memory. A soup that needs more is listed as unsettled.
    #[must_use]
    pub fn with_max_memory(mut self, bytes: u64) -> Self {
        // There are two arenas, the clusters, and the naming of one. All keep their buffers.
        (self.run.max_bytes, self.catalogue.spare.max_bytes) = (bytes / 4, bytes / 4);
        self
    }

    /// Adds to a tally the soups whose seeds are `root` and then the ascending numbers that `next` gives.
    /// It is told each time how much work the soup before has taken.
    pub fn add_soups(
        &mut self,
        root: &str,
        mut next: impl FnMut(Work) -> Option<u64>,
        symmetry: Symmetry,
        tally: &mut Tally,
    ) {
        let mut seed = String::new();
        let mut make = |number: u64, cells: &mut Vec<Point>| {
            seed.clear();
            write!(seed, "{root}{number}").expect("a string takes any write");
            soup(&seed, symmetry, cells);
        };
        let (mut lives, mut work) = (Vec::new(), 0);
        while let Some(number) = next(work) {
            make(number, &mut self.cells);
            lives.extend(
                self.add_cells(number, tally).filter(|life| life.end >= tally.least_long_life()),
            );
            work = SOUP_WORK + Arena::STEP_WORK * self.run.arena.steps() + self.catalogue.work;
        }
        // To find a lifespan is to run the soup again, so those that may be the longest come first.
        lives.sort_unstable_by_key(|life| life.end);
        while let Some(life) = lives.pop().filter(|life| life.end >= tally.least_long_life()) {
            make(life.soup, &mut self.cells);
            self.add_lifespan(life, tally);
        }
    }

    /// Adds to a tally what any cells leave. They count as soup number 0.
    pub fn add_pattern(&mut self, cells: Vec<Point>, tally: &mut Tally) {
        self.cells = cells;
        if let Some(life) = self.add_cells(0, tally) {
            self.add_lifespan(life, tally);
        }
    }

    /// Runs `cells`, and counts their objects and remarks. Returns what it takes to find their lifespan, unless
    /// they have none or it is in the tally already.
    fn add_cells(&mut self, soup: u64, tally: &mut Tally) -> Option<Life> {
        self.run.load(&self.cells);
        let (retries, end) =
            self.settle_and_name().inspect_err(|_| tally.add_unsettled(soup)).ok()?;
        for code in &self.codes {
            tally.add_object(code, soup);
        }
        if !self.do_all_return() {
            return None;
        }
        let population = self.run.arena.population();
        let earns_rows = self.rule == Rule::LIFE && retries == 0;
        if earns_rows && population >= MEGASIZED {
            tally.add_remark(&format!("megasized_{}h", population / 100).into(), soup);
        }
        let lcm = |period: u64, &other: &u64| match other {
            1 => Some(period),
            _ => Some(period.lcm(&other)).filter(|&period| period <= METHUSELAH),
        };
        let life = Life { soup, end, period: self.periods.iter().try_fold(1, lcm)? };
        let (kind, least, unit, letter) = match population {
            0 => ("messless", MESSLESS, 100, 'h'),
            _ => ("methuselah", METHUSELAH, 1000, 'k'),
        };
        if !earns_rows || end < least {
            return Some(life);
        }
        let lifespan = self.add_lifespan(life, tally).filter(|&lifespan| lifespan >= least)?;
        tally.add_remark(&format!("{kind}_{}{letter}", lifespan / unit).into(), soup);
        None
    }

    /// Runs the loaded soup until it settles, and names its clusters. Returns how many retries that took, and
    /// a generation by which it had settled.
    fn settle_and_name(&mut self) -> Result<(usize, u64), GivenUp> {
        let Settled { window, repeats_from } = self.run.settle()?;
        let mut tries = 0;
        self.catalogue.work = 0;
        for (wait, window) in [(0, window)].into_iter().chain(RETRIES) {
            self.run.advance(wait)?;
            self.name_clusters(window, FIRST_LIMIT << (2 * tries))?;
            let has = |start: &str| {
                !self.do_all_return() && self.codes.iter().any(|code| code.starts_with(start))
            };
            if has("yl") {
                self.codes.retain(|code| **code != *PATHOLOGICAL);
                break;
            }
            if !(has(PATHOLOGICAL) || has("zz_") && self.rule == Rule::LIFE && tries < 3) {
                break;
            }
            tries += 1;
        }
        Ok((tries, repeats_from.filter(|_| tries == 0).unwrap_or(self.run.generation)))
    }

    /// Whether every cluster of the latest ash returns to its shape, so that none is named for its growth.
    fn do_all_return(&self) -> bool {
        self.periods.len() == self.found.len()
    }

    fn name_clusters(&mut self, window: u64, limit: u64) -> Result<(), GivenUp> {
        let Self { run, clusters, catalogue, found, codes, periods, .. } = self;
        clusters.find(&mut run.arena, window, run.max_bytes, found)?;
        run.generation += window;
        codes.clear();
        periods.clear();
        for shape in &*found {
            if catalogue.work > MAX_NAMING_WORK {
                return Err(GivenUp::Exploded);
            }
            catalogue.look_up(shape, limit, |entry| {
                codes.extend_from_slice(&entry.codes);
                periods.extend(entry.period);
            })?;
        }
        Ok(())
    }

    fn add_lifespan(&mut self, life: Life, tally: &mut Tally) -> Option<u64> {
        self.lifespan(life).inspect(|&lifespan| tally.add_lifespan(lifespan, life.soup))
    }

    /// The first generation from which the population of `cells` is periodic.
    fn lifespan(&mut self, Life { end, period, .. }: Life) -> Option<u64> {
        let Catalogue { stepper, spare, .. } = &mut self.catalogue;
        // To count every generation is slow, and the answer is nearly always close to the end.
        for start in [end.saturating_sub(LAST_STRETCH), 0] {
            spare.load(&self.cells);
            spare.advance(start).ok()?;
            let first = spare.arena.cells();
            let populations =
                spare.populations([&first, &stepper.step(&first, 0)], end - start + period).ok()?;
            let mut pairs = populations.iter().zip(&populations[period as usize..]);
            if let Some(last) = pairs.rposition(|(now, later)| now != later) {
                return Some(start + last as u64 + 1);
            }
        }
        Some(0)
    }
}

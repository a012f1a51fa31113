//! The making of a heat map or a period map: which generations and cells it covers, and the run through them.

use life_study::Activity;
use num_integer::Integer;
use text::{grouped, plural};

use super::{LoopSearch, Map};
use crate::job::{Budget, share};
use crate::{
    Analysis, BigUint, Bounds, Cells, Engine, Error, Fate, Findings, InputError, Job, MapKind,
    Objects, Pattern, Position, Settings, Universe, Work,
};

/// The most generations in a map. Each one is looked at.
const MAX_GENERATIONS: u32 = 1_000_000;
/// A heat map seeks a period for about two seconds, and without one covers so many generations.
const HEAT_SEARCH: Work = 2_000_000_000;
const HEAT_GENERATIONS: u8 = 120;
/// Separate oscillators are followed through their common period if it is at most this long. Otherwise they
/// are followed through so many of the longest one's periods.
///
/// That is enough. A cell that lies in two oscillators, of periods `p` and `q`, follows a linear recurrence
/// of order `p + q`. So if it repeats after `d` for `p + q` generations in a row, it does so for ever.
const SHORT_PERIOD: u64 = 240;
const LONGEST_PERIODS: u64 = 4;
/// The work to fetch and compare a generation, and each block in it.
const GENERATION_WORK: Work = 3000;
const BLOCK_WORK: Work = 1000;

const NO_PERIOD: &str = "a period map needs cells that repeat in place";

/// Which generations and cells a [`Mapping`] covers. By default that depends on the pattern's [`Fate`]:
///
/// | Pattern | Heat | Period |
/// |---|---|---|
/// | Oscillator | One period | The same |
/// | Oscillators with a long common period | Four periods of the slowest | The same |
/// | Gun | One period, around the gun | The same |
/// | Ship, puffer | One period | Refused |
/// | One that settles | Until it has settled | Its ash, without the ships that leave |
/// | One that dies | Until it has died | Refused |
/// | Any other | 120 generations | Refused |
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct MapOptions {
    /// The first generation. Without `to`, a map of one period starts later if the pattern is not yet periodic.
    pub from: Option<BigUint>,
    /// The last generation. For a period map, the cells in view must then be as they were in the first.
    pub to: Option<BigUint>,
    /// Only these cells.
    pub view: Option<Bounds>,
}

/// The [`Job`] of making a [`Map`]. In a History or a Super rule it is of the living cells.
///
/// ```
/// use life::{Job, MapKind, MapOptions, Mapping, Settings};
///
/// let blinker = life::pattern("blinker")?;
/// let options = MapOptions::default();
/// let map = Mapping::new(blinker, MapKind::Period, options, Settings::default())?.finish()?;
/// let (periods, cells) = &map.classes()[1];
/// assert_eq!((periods, cells.population()), (&(2..=2), 4u8.into()));
/// # Ok::<(), life::Error>(())
/// ```
#[derive(Debug)]
pub struct Mapping {
    pattern: Pattern,
    kind: MapKind,
    settings: Settings,
    universe: Universe,
    /// The first and last generations, as far as they are known.
    from: BigUint,
    to: BigUint,
    /// The common period of separate oscillators, if the map covers less than that.
    long_period: Option<BigUint>,
    view: Option<Bounds>,
    stage: Stage,
}

#[derive(Debug)]
enum Stage {
    Analysing(Analysis),
    /// Seeks a window on a gun, and the generation from which its stream fills that.
    Framing(Box<LoopSearch>),
    /// Runs ash to a generation in which it is as in the first, but its ships have left these bounds.
    Clearing(BigUint, Bounds),
    /// Runs to the first generation.
    Starting,
    /// Goes through the generations. It has the cells of the first, and the number of the next.
    Counting(Box<Activity>, Cells, BigUint),
    Ended(Box<Map>),
}

impl Mapping {
    /// A map of which nothing is known yet.
    ///
    /// # Errors
    /// If the options give no generations or over a million, and as for [`Universe::new`]. The job itself
    /// fails with an [`Error::Input`] if it needs a period, and finds none or one that is too long.
    pub fn new(
        pattern: Pattern,
        kind: MapKind,
        MapOptions { from, to, view }: MapOptions,
        settings: Settings,
    ) -> Result<Self, Error> {
        let pattern = pattern.without_marks().unwrap_or(pattern);
        let from = from.unwrap_or_else(|| pattern.generation.clone());
        if from < pattern.generation {
            let start = grouped(&pattern.generation);
            return Err(InputError::new(format!("the pattern starts at generation {start}")).into());
        }
        let stage = if let Some(to) = &to {
            check_range(&from, to)?;
            Stage::Starting
        } else {
            let work = if kind == MapKind::Heat { HEAT_SEARCH } else { Analysis::DEFAULT_WORK };
            Stage::Analysing(Analysis::with_max_work(pattern.clone(), settings, work)?)
        };
        let (universe, to) = (Universe::new(pattern.clone(), settings)?, to.unwrap_or_default());
        Ok(Self { pattern, kind, settings, universe, from, to, long_period: None, view, stage })
    }

    /// Chooses the generations by the pattern's fate, and returns the stage that leads to them.
    fn plan(&mut self, findings: &Findings) -> Result<Stage, Error> {
        let (Findings { fate, facts }, is_heat) = (findings, self.kind == MapKind::Heat);
        let (objects, earliest) = (facts.objects.as_deref().unwrap_or_default(), self.from.clone());
        match fate {
            Fate::Grows { dx: 0, dy: 0, start, period, products, .. } if !products.is_empty() => {
                self.cover(start, (*period).into())?;
                let view = self.view.clone();
                let search = LoopSearch::new(&self.pattern, self.settings, findings, view)?;
                return Ok(Stage::Framing(search.into()));
            }
            Fate::Recurs { start, period, dx: 0, dy: 0 } => {
                self.cover_oscillators(start, (*period).into(), objects)?;
            }
            Fate::Oscillators { start, period, .. } => {
                self.cover_oscillators(start, period.clone(), objects)?;
            }
            Fate::Recurs { start, period, .. } | Fate::Grows { start, period, .. } if is_heat => {
                self.cover(start, (*period).into())?;
            }
            Fate::Settles { start, .. } => {
                return self.plan_ash(facts.lifespan.as_ref().unwrap_or(start), objects);
            }
            Fate::Dies { start } if is_heat => self.to = start.clone().max(&self.from + 1u8),
            _ if is_heat => self.to = &self.from + HEAT_GENERATIONS,
            _ if facts.is_out_of_memory => return Err(Error::Memory(self.settings.max_memory)),
            _ => {
                let cause = format!("{NO_PERIOD} ({fate})");
                let is_unknown = matches!(fate, Fate::Unknown { .. });
                return Err(if is_unknown {
                    InputError::limit(cause)
                } else {
                    InputError::new(cause)
                }
                .into());
            }
        }
        // What takes longer to settle than to repeat is a methuselah, even if no ship leaves it.
        let settles = matches!(fate, Fate::Recurs { .. } | Fate::Oscillators { .. });
        if is_heat && settles && &self.from - &earliest > &self.to - &self.from {
            self.to = std::mem::replace(&mut self.from, earliest);
        }
        check_range(&self.from, &self.to)?;
        Ok(Stage::Starting)
    }

    /// Chooses the generations for a pattern that is only these objects from the generation `settled`.
    fn plan_ash(&mut self, settled: &BigUint, objects: &[Objects]) -> Result<Stage, Error> {
        if self.kind == MapKind::Heat && *settled > self.from {
            self.to.clone_from(settled);
            return check_range(&self.from, &self.to).map(|()| Stage::Starting);
        }
        let is_ship = |code: &str| code.starts_with("xq") || code.starts_with("ov_q");
        let staying = objects.iter().filter(|kind| !is_ship(&kind.apgcode));
        // Under a rule that alternates, even a still life takes two generations to come back.
        let period = staying.fold(BigUint::from(2u8), |all, kind| all.lcm(&kind.period().into()));
        self.cover_oscillators(settled, period.clone(), objects)?;

        // By the first generation nothing can be further out than this.
        let Bounds { corner, width, height } = self.pattern.cells.bounds().unwrap_or_default();
        let time = &self.from - &self.pattern.generation;
        let corner = &corner - &Position { x: time.clone().into(), y: time.clone().into() };
        let bounds = Bounds { corner, width: width + &time * 2u8, height: height + &time * 2u8 };
        // A ship moves by at least a cell in its period, and strays from its course by less than that period.
        let slowest = objects.iter().map(Objects::period).max().unwrap_or(1);
        let way = &bounds.width + &bounds.height + 2 * slowest;
        let mut settings = self.settings;
        settings.engine = Engine::Auto;
        self.universe = Universe::new(self.pattern.clone(), settings)?;
        Ok(Stage::Clearing(&self.from + period * slowest * way, bounds))
    }

    /// Covers enough generations to tell the periods of these objects, which have this one in common.
    fn cover_oscillators(
        &mut self,
        start: &BigUint,
        period: BigUint,
        objects: &[Objects],
    ) -> Result<(), Error> {
        let longest = objects.iter().map(Objects::period).max();
        let enough = longest.map(|longest| BigUint::from(longest) * LONGEST_PERIODS);
        match enough.filter(|enough| period > *enough && period > SHORT_PERIOD.into()) {
            Some(enough) => {
                self.long_period = Some(period);
                self.cover(start, enough)
            }
            None => self.cover(start, period),
        }
    }

    /// Covers one period of a pattern that is periodic from `start`.
    fn cover(&mut self, start: &BigUint, period: BigUint) -> Result<(), Error> {
        self.from = start.max(&self.from).clone();
        self.to = &self.from + period;
        check_range(&self.from, &self.to)
    }
}

impl Job for Mapping {
    type Output = Map;

    fn resume(&mut self, budget: Work) -> Result<Option<Map>, Error> {
        let Self { kind, universe, view, stage, settings, .. } = self;
        let in_view = |universe: &Universe| match view.as_ref() {
            Some(view) => universe.cells().crop(view),
            None => Ok(universe.cells()),
        };
        let mut budget = Budget::new(budget);
        match stage {
            Stage::Analysing(analysis) => {
                if let Some(findings) = analysis.resume(budget.left())? {
                    self.stage = self.plan(&findings)?;
                }
            }
            Stage::Framing(search) => {
                let Some(found) = search.resume(budget.left())? else { return Ok(None) };
                if let Some(cycle) = found {
                    self.cover(&cycle.start, cycle.period.into())?;
                    self.view = Some(cycle.window);
                }
                self.stage = Stage::Starting;
            }
            Stage::Clearing(later, bounds) => {
                if budget.reach(universe, later)? {
                    let mut ash = self.pattern.clone();
                    ash.cells = universe.cells().crop(bounds)?;
                    ash.generation.clone_from(&self.from);
                    (*universe, *stage) = (Universe::new(ash, *settings)?, Stage::Starting);
                }
            }
            Stage::Starting => {
                if budget.reach(universe, &self.from)? {
                    let first = in_view(universe)?;
                    let activity = Activity::new(*kind, &first)?;
                    *stage = Stage::Counting(activity.into(), first, &self.from + 1u8);
                }
            }
            Stage::Counting(activity, first, next) => {
                let length = u32::try_from(&self.to - &self.from).expect("the range was checked");
                let is_cycle = *kind == MapKind::Period && self.long_period.is_none();
                while *next <= self.to {
                    if !budget.reach(universe, next)? {
                        return Ok(None);
                    }
                    let cells = in_view(universe)?;
                    if is_cycle && *next == self.to && cells != *first {
                        let (from, to) = (grouped(&self.from), grouped(&self.to));
                        let cause = format!("{NO_PERIOD} (generations {from} and {to} differ)");
                        return Err(InputError::new(cause).into());
                    }
                    budget.spend(GENERATION_WORK + BLOCK_WORK * activity.add(&cells)?);
                    *next += 1u8;
                    if activity.bytes_for(length.into()) > settings.max_memory {
                        return Err(Error::Memory(settings.max_memory));
                    }
                    universe.set_aside(activity.bytes_for(0));
                }
                if *kind == MapKind::Period
                    && !activity.find_periods(&periods(length, self.long_period.as_ref()))
                {
                    let cause = "oscillators share a cell, whose period is too long to find";
                    return Err(InputError::limit(cause).into());
                }
                let classes = activity.take_classes(Map::most_classes(*kind));
                let generations = self.from.clone()..=self.to.clone();
                let map = Map::new(*kind, generations, classes, &self.pattern, view.clone());
                *stage = Stage::Ended(map.into());
            }
            Stage::Ended(map) => return Ok(Some((**map).clone())),
        }
        Ok(None)
    }

    fn done(&self) -> f64 {
        match &self.stage {
            Stage::Analysing(analysis) => analysis.done(),
            Stage::Counting(..) => share(&self.from, self.universe.generation(), &self.to),
            Stage::Ended(_) => 1.0,
            _ => 0.0,
        }
    }

    fn status(&self) -> String {
        match &self.stage {
            Stage::Analysing(analysis) => format!("seeking a period, at {}", analysis.status()),
            Stage::Framing(search) => search.status(),
            _ => format!("generation {}", grouped(self.universe.generation())),
        }
    }
}

/// The periods that a cell can be shown to have in so many generations. Unless there is a `long_period`,
/// those generations are a whole cycle.
fn periods(length: u32, long_period: Option<&BigUint>) -> Vec<u32> {
    match long_period {
        Some(common) => (2..=length / 2).filter(|&period| (common % period).bits() == 0).collect(),
        None => (2..=length).filter(|&period| length.is_multiple_of(period)).collect(),
    }
}

fn check_range(from: &BigUint, to: &BigUint) -> Result<(), Error> {
    if to <= from {
        let cause = format!("a map must end after generation {}, where it starts", grouped(from));
        return Err(InputError::new(cause).into());
    }
    if to - from > MAX_GENERATIONS.into() {
        let (needed, most) = (plural(to - from, "generation"), grouped(MAX_GENERATIONS));
        let cause = format!("the map would cover {needed}, and the limit is {most}");
        return Err(InputError::limit(cause).into());
    }
    Ok(())
}

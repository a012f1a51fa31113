//! Running Life backwards, and searching for still lifes, oscillators and ships.
//!
//! ```
//! use life::search::{self, Goal, Options, Region, Search};
//! use life::{Job, Rule};
//!
//! // What came before a glider?
//! let glider = life::pattern("glider")?;
//! let parent = search::parent(&glider)?.unwrap();
//! assert_eq!(life::run(parent, 1u8)?.cells, glider.cells);
//!
//! // How dense can a still life be in 6×6?
//! let mut options = Options::default();
//! options.goal = Goal::Largest;
//! let answer = Search::still(&Region::Box(6, 6), Rule::LIFE, &options)?.finish()?;
//! assert_eq!(answer.patterns[0].population(), 18u8.into());
//! # Ok::<(), life::Error>(())
//! ```
//!
//! A search works in every rule of two states and range 1. It may take longer than anybody can wait, so a caller
//! that needs a limit calls [`Job::resume`] until its time is up, and then [`Search::answer`]. With more than one
//! thread, which pattern is found can differ from run to run. Whether there is one, how many, and the best
//! population cannot.

mod ancestry;
mod answer;
#[cfg(feature = "solver")]
mod external;
mod question;
mod template;
mod velocity;

use std::fmt;
use std::sync::Arc;

use life_search::{Automaton, Parents, Periodic, Resources, Space};
pub use life_search::{Goal, Region, Symmetry};
use text::{grouped, plural};

pub use self::ancestry::{Ancestor, Ancestry};
pub use self::answer::{Answer, Verdict};
use self::question::Question;
pub use self::template::template;
pub use self::velocity::Velocity;
use crate::{Bounds, Cells, Error, Grid, InputError, Job, Pattern, Point, Position, Rect, Rule};
use crate::{Settings, Work, World};

const ON_THE_PLANE: (Point, World) = (Point::ORIGIN, World::PLANE);

/// A pattern that becomes this one in a generation, or none if this is a Garden of Eden.
///
/// # Errors
/// As for [`Search::parent`], and if the search outgrows the default [`Settings`].
pub fn parent(pattern: &Pattern) -> Result<Option<Pattern>, Error> {
    Ok(Search::parent(pattern, 1, None, &Options::default())?.finish()?.patterns.pop())
}

/// What every kind of [`Search`] can be told.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// Which results are wanted; by default any one.
    pub goal: Goal,
    /// The symmetry that they must have; by default none.
    pub symmetry: Symmetry,
    /// The threads and the memory.
    pub settings: Settings,
    /// The command line of a SAT solver to use, such as `kissat`. It is given the name of a DIMACS file, and must
    /// print its answer as in the SAT competitions.
    #[cfg(feature = "solver")]
    pub solver: Option<String>,
}

impl Options {
    #[cfg_attr(not(feature = "solver"), expect(clippy::unnecessary_wraps))]
    fn resources(&self) -> Result<Resources, Error> {
        #[cfg(feature = "solver")]
        let solver = self.solver.as_deref().map(external::solver).transpose()?;
        #[cfg(not(feature = "solver"))]
        let solver = None;
        let threads = if cfg!(feature = "threads") { self.settings.threads.max(1) } else { 1 };
        Ok(Resources { threads, max_memory: self.settings.max_memory, solver })
    }
}

/// The [`Job`] of searching for a pattern.
///
/// Each way to make one refuses a rule that has more than two states or a larger range, a symmetry that the
/// question lacks, and a problem that is too large for the memory.
pub struct Search {
    inner: life_search::Search,
    question: Question,
    options: Options,
    /// The results of a list, in the order in which they were found. Checking one can take longer than finding
    /// it, so that is done as the search goes, and not after its time is up.
    listed: Vec<Pattern>,
}

impl Search {
    /// A search for what becomes just this pattern, in place, after so many generations.
    ///
    /// The parent is in the pattern's world, and lies within `margin` cells of the pattern's rectangle. Without a
    /// margin it may be anywhere in a finite world, and in any other ever wider margins are tried.
    ///
    /// # Errors
    /// If `generations` is 0, and as for every [`Search`].
    pub fn parent(
        pattern: &Pattern,
        generations: u64,
        margin: Option<u64>,
        options: &Options,
    ) -> Result<Self, Error> {
        if generations == 0 {
            return Err(InputError::new("a parent is at least 1 generation back").into());
        }
        let mut child = pattern.without_marks().unwrap_or_else(|| pattern.clone());
        // A parent takes over a script, unless it is one of a list. Other words would be untrue of it.
        child.keep_only_script();
        if options.goal == Goal::All {
            child.comments.clear();
        }
        let automaton = automaton(child.rule)?;
        child.check_states()?;
        // On the plane a pattern may lie further out than a point can.
        let on_plane = child.cells.bounds().filter(|_| child.world == World::PLANE);
        let origin = on_plane.map_or_else(Position::default, |bounds| bounds.corner);
        let cells = child.cells.moved(&-&origin);
        let is_small = |it: &Bounds| &it.width * &it.height <= life_search::MAX_CELLS.into();
        let bounds = cells
            .bounds()
            .map_or(Some(Rect::default()), |it| it.to_rect().filter(|_| is_small(&it)));
        let parents = Parents {
            bounds: bounds.ok_or_else(too_large)?,
            child: cells.points()?.collect(),
            space: Box::new(Cover { world: child.world.clone(), origin: Point::ORIGIN }),
            is_odd: child.generation.bit(0),
            symmetry: options.symmetry,
            automaton,
            generations,
            margin,
        };
        let search = parents.search(options.goal, options.resources()?);
        Self::new(search, Question::Parent { child, origin, generations, margin }, options)
    }

    /// A search for a still life that lies in a region.
    ///
    /// # Errors
    /// As for [`Search::oscillator`].
    pub fn still(region: &Region, rule: Rule, options: &Options) -> Result<Self, Error> {
        Self::oscillator(region, 1, rule, options)
    }

    /// A search for a still life that is this pattern, in its place and its world, but for the `unknown` cells.
    /// It may lean on a wall, or lie across an edge that is joined.
    ///
    /// # Errors
    /// As for [`Search::oscillator`].
    pub fn completion(
        pattern: &Pattern,
        unknown: &Cells,
        options: &Options,
    ) -> Result<Self, Error> {
        let (living, unknown) = (pattern.living(), pattern.world.clip(unknown)?);
        let bounds = living.with(&unknown)?.bounds().unwrap_or_default();
        let is_small = &bounds.width * &bounds.height <= life_search::MAX_CELLS.into();
        let rect = bounds.to_rect().filter(|_| is_small).ok_or_else(too_large)?;
        let template = Grid::from_fn(rect.width as usize, rect.height as usize, |offset| {
            let cell = (rect.corner + offset).into();
            (!unknown.get(&cell)).then(|| living.get(&cell))
        });
        let (place, still) =
            ((rect.corner, pattern.world.clone()), Velocity { period: 1, dx: 0, dy: 0 });
        Self::periodic(&Region::Template(template), place, still, pattern.rule, options)
    }

    /// A search for an oscillator of just this period, all of whose phases lie in a region.
    ///
    /// # Errors
    /// If the period is 0, or is odd in a rule whose background blinks, and as for every [`Search`].
    pub fn oscillator(
        region: &Region,
        period: u64,
        rule: Rule,
        options: &Options,
    ) -> Result<Self, Error> {
        Self::periodic(region, ON_THE_PLANE, Velocity { period, dx: 0, dy: 0 }, rule, options)
    }

    /// A search for a ship of just this period, whose generations before the first return lie in a region.
    ///
    /// # Errors
    /// If it would not move, or would outrun light, and as for [`Search::oscillator`].
    pub fn ship(
        region: &Region,
        velocity: Velocity,
        rule: Rule,
        options: &Options,
    ) -> Result<Self, Error> {
        if (velocity.dx, velocity.dy) == (0, 0) {
            return Err(InputError::new("a ship must move: search for an oscillator").into());
        }
        Self::periodic(region, ON_THE_PLANE, velocity, rule, options)
    }

    /// What is known so far. Each pattern in it has been run, and does what was asked.
    ///
    /// # Errors
    /// If running a pattern outgrows the memory.
    pub fn answer(&self) -> Result<Answer, Error> {
        self.question.answer(self.inner.conclusion(), &self.listed, &self.options)
    }

    /// The work that has been done so far, for a caller that sets a limit.
    pub fn work(&self) -> Work {
        self.inner.work()
    }

    /// The region's corner is at a `place` in a world.
    fn periodic(
        region: &Region,
        place: (Point, World),
        velocity: Velocity,
        rule: Rule,
        options: &Options,
    ) -> Result<Self, Error> {
        let (rule, Velocity { period, dx, dy }) = (rule.unmarked().unwrap_or(rule), velocity);
        let automaton = automaton(rule)?;
        let refuse = |cause: String| Err(InputError::new(cause).into());
        if period == 0 {
            return refuse("a period is at least 1".into());
        } else if rule.blinks() && !period.is_multiple_of(2) {
            return refuse(format!(
                "odd and even generations differ in {rule}, so every period is even"
            ));
        } else if dx.unsigned_abs().max(dy.unsigned_abs()) > period {
            return refuse("nothing moves more than one cell in a generation".into());
        }
        let (shift, symmetry) = (Point::new(dx, dy), options.symmetry);
        let (origin, world) = place.clone();
        let space = (world != World::PLANE).then(|| Box::new(Cover { world, origin }) as _);
        let periodic =
            Periodic { automaton, region: region.clone(), period, shift, symmetry, space };
        let (frame, is_box) = (periodic.frame(), matches!(region, Region::Box(..)));
        let search = periodic.search(options.goal, options.resources()?);
        Self::new(search, Question::Periodic { frame, is_box, velocity, rule, place }, options)
    }

    fn new(
        search: Result<life_search::Search, life_search::Error>,
        question: Question,
        options: &Options,
    ) -> Result<Self, Error> {
        let inner = search.map_err(|error| explain(error, options))?;
        Ok(Self { inner, question, options: options.clone(), listed: Vec::new() })
    }
}

impl Job for Search {
    type Output = Answer;

    fn resume(&mut self, budget: Work) -> Result<Option<Answer>, Error> {
        let is_over = self.inner.advance(budget).map_err(|error| explain(error, &self.options))?;
        if self.options.goal == Goal::All {
            for points in &self.inner.conclusion().results[self.listed.len()..] {
                self.listed.push(self.question.checked(points, self.options.settings)?);
            }
        }
        is_over.then(|| self.answer()).transpose()
    }

    fn done(&self) -> f64 {
        self.inner.done()
    }

    fn status(&self) -> String {
        let ((label, dead_ends), found) = (self.inner.status(), self.inner.conclusion());
        match found.results.first() {
            _ if found.count == 0 => format!("{label}: {}", plural(dead_ends, "dead end")),
            Some(best) if self.options.goal.is_optimum() => {
                format!("{label}: {} so far", plural(best.len(), "cell"))
            }
            _ => format!("{label}: {} found", grouped(found.count)),
        }
    }
}

impl fmt::Debug for Search {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Search").field("question", &self.question).finish_non_exhaustive()
    }
}

/// A world, by what its cover shows at each point.
struct Cover {
    world: World,
    /// The point that the search calls (0, 0).
    origin: Point,
}

impl Space for Cover {
    fn cell(&self, point: Point) -> Option<Point> {
        let Point { x, y } = point + self.origin;
        self.world.spans(y, x..x + 1).next().map(|span| span.source - self.origin)
    }

    fn rect(&self) -> Option<Rect> {
        self.world.rect().map(|rect| Rect { corner: rect.corner - self.origin, ..rect })
    }
}

fn automaton(rule: Rule) -> Result<Arc<Automaton>, InputError> {
    let tables = rule.tables().ok_or_else(|| {
        InputError::new(format!(
            "{rule} cannot be searched: that needs a rule of two states and range 1"
        ))
    })?;
    let lives = |is_odd: bool, index| tables[usize::from(is_odd)].get(index);
    let automaton = Automaton::new(lives, rule.is_hexagonal());
    Ok(if rule.blinks() { automaton } else { automaton.with_odd_periods() }.into())
}

fn explain(error: life_search::Error, options: &Options) -> Error {
    match error {
        life_search::Error::Question(cause) => InputError::new(cause).into(),
        life_search::Error::TooLarge => too_large(),
        life_search::Error::Memory => Error::Memory(options.settings.max_memory),
        life_search::Error::Solver(cause) => {
            InputError::new(format!("the solver failed: {cause}")).into()
        }
    }
}

fn too_large() -> Error {
    let limit = grouped(life_search::MAX_CELLS);
    Error::TooLarge(format!("the search would have over {limit} cells, in all its generations"))
}

//! Still lifes, oscillators and ships: patterns that come back after a period, perhaps moved.
//!
//! An empty box holds each pattern many times over: shifted, mirrored, and in each phase. The problem asks for
//! only one of those, as far as its first rows can tell. And since each further column multiplies the work,
//! narrower boxes are searched first. That costs a refutation little, and finds small patterns at once in a large box.

use std::sync::Arc;

use grid::{Grid, Point, Rect};

use crate::problem::{Cell, DEAD, FIRST_FREE, Place, Problem, along_longer_side};
use crate::search::{Ending, Plan, Stage};
use crate::symmetry::Isometry;
use crate::{
    Automaton, Conclusion, Error, Goal, MAX_CELLS, Resources, Search, Space, Symmetry, Work,
};

/// The rows that decide which of a pattern's mirror images and phases is searched.
const LEADING_ROWS: usize = 2;
/// The most cells that are compared for that. Each phase takes those of the leading rows in all generations.
const MAX_COMPARED: usize = 1 << 16;

/// Where a pattern must lie for one period. The corner is (0, 0), and all outside is dead.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Region {
    /// A width and a height.
    Box(u64, u64),
    /// The state of each cell in the first generation, or `None` where it is to be chosen.
    Template(Grid<Option<bool>>),
}

impl Region {
    /// The width and the height.
    pub fn size(&self) -> (u64, u64) {
        match self {
            Self::Box(width, height) => (*width, *height),
            Self::Template(grid) => (grid.width() as u64, grid.height() as u64),
        }
    }
}

/// The question of what recurs within a region.
pub struct Periodic {
    /// The rule.
    pub automaton: Arc<Automaton>,
    /// Where the pattern lies.
    pub region: Region,
    /// Its exact period: at least 1, and even unless the automaton has odd periods.
    pub period: u64,
    /// How far it moves in a period: along each axis, at most the period.
    pub shift: Point,
    /// Its symmetry in every generation.
    pub symmetry: Symmetry,
    /// The world around a template that does not move, unless that is the plane. The template must be dead
    /// wherever the world has no cell of its own.
    pub space: Option<Box<dyn Space>>,
}

impl Periodic {
    /// Starts the search.
    ///
    /// # Errors
    /// If the rule, the movement or the template lacks the symmetry, or the problem is too large.
    pub fn search(self, goal: Goal, resources: Resources) -> Result<Search, Error> {
        let (width, height) = self.region.size();
        let size = [width.saturating_add(2), height.saturating_add(2), self.period];
        Problem::check_size(size, resources.max_memory)?;
        let (group, shift) = (self.symmetry.isometries(self.shift), self.shift);
        if !group.iter().all(|&turn| self.automaton.commutes_with(turn)) {
            return Err(self.lacks_symmetry("the rule"));
        }
        if group.iter().any(|turn| turn.of(shift) != shift) {
            return Err(self.lacks_symmetry(&format!("a move of {},{}", shift.x, shift.y)));
        }

        let mut frames = vec![self.frame()];
        if !self.is_box() {
            self.symmetry.check(frames[0])?;
        }
        let sweep = self.sweep(frames[0], &group);
        while self.is_box() && matches!(goal, Goal::Any | Goal::Smallest) {
            // Two at a time keeps the middle as a symmetry needs it, and costs a refutation about 5%.
            let mut frame = frames[frames.len() - 1];
            *(if sweep.x == 0 { &mut frame.width } else { &mut frame.height }) -= 2;
            if frame.width.min(frame.height) < 2 {
                break;
            }
            frames.push(self.symmetry.fit(frame, shift));
        }
        let isometries = self.automaton.isometries();
        let plan = Boxes { question: self, goal, group, sweep, frames };
        Ok(Search::new(Box::new(plan), goal, resources)?.counting_once(isometries))
    }

    /// The rectangle that is searched. A box is cut until its middle suits the symmetry.
    pub fn frame(&self) -> Rect {
        let (width, height) = self.region.size();
        let [width, height] = [width, height].map(|side| side.min(MAX_CELLS) as i64);
        let frame = Rect::new(Point::ORIGIN, width, height);
        if self.is_box() { self.symmetry.fit(frame, self.shift) } else { frame }
    }

    /// The generations from one phase that could be generation 0 to the next. With an odd period each
    /// phase meets both tables, so any could.
    fn phase_step(&self) -> usize {
        if self.period.is_multiple_of(2) { self.automaton.cycle() } else { 1 }
    }

    fn is_box(&self) -> bool {
        matches!(self.region, Region::Box(..))
    }

    fn lacks_symmetry(&self, what: &str) -> Error {
        Error::Question(format!("{what} lacks the symmetry {}", self.symmetry))
    }

    /// The direction in which rows are filled: so that they have few free cells, and from a ship's front.
    fn sweep(&self, frame: Rect, group: &[Isometry]) -> Point {
        let half = |side: i64, flip| if group.contains(&flip) { (side + 1) / 2 } else { side };
        let width = half(frame.width, Isometry::FLIP_X);
        let height = half(frame.height, Isometry::FLIP_Y);
        // Where the sides are equal, it follows the ship.
        let lean = (self.shift.x.abs() - self.shift.y.abs()).signum();
        let sweep = along_longer_side(2 * width + lean, 2 * height);
        if dot(sweep, self.shift) > 0 { -sweep } else { sweep }
    }
}

fn dot(a: Point, b: Point) -> i64 {
    a.x * b.x + a.y * b.y
}

struct Boxes {
    question: Periodic,
    goal: Goal,
    group: Vec<Isometry>,
    sweep: Point,
    /// The boxes that are still to be searched, from the last.
    frames: Vec<Rect>,
}

impl Boxes {
    fn problem(&self, frame: Rect) -> Result<Problem, Error> {
        let Periodic { ref automaton, ref region, ref space, shift, .. } = self.question;
        let (mut problem, period) = (Problem::new(automaton), self.question.period as usize);
        let orbit = |point| self.group.iter().map(move |turn| turn.about(frame, point));
        let fits = |point| orbit(point).all(|image| frame.contains(image));
        if let Region::Template(grid) = region {
            for (point, is_alive) in frame.points().filter_map(|it| Some((it, grid[it]?))) {
                if is_alive && !fits(point)
                    || !orbit(point).all(|it| problem.fix((0, it), is_alive))
                {
                    return Err(self.question.lacks_symmetry("the template"));
                }
            }
        }
        let places = self.places(frame).filter(|&(_, point)| fits(point)).collect();
        problem.free(places, self.sweep, |(_, point)| orbit(point).collect());

        // The last generation becomes the first one, moved. A moved cell may be far from any that could make it.
        let moved = Rect { corner: shift, ..frame };
        let beyond = moved.points().filter(|&point| !frame.grown(1).contains(point));
        let places = self.places(frame.grown(1)).chain(beyond.map(|point| (period - 1, point)));
        // One point of each orbit stands for the others, unless a world's edges may tell them apart.
        let places =
            places.filter(|&(_, it)| space.is_some() || orbit(it).all(|image| image >= it));
        let in_world = |point| space.as_ref().map_or(Some(point), |space| space.cell(point));
        for (generation, point) in places.filter_map(|(time, it)| Some((time, in_world(it)?))) {
            let next =
                if generation + 1 < period { (generation + 1, point) } else { (0, point - shift) };
            let around = |problem: &Problem, point| {
                in_world(point).map_or(DEAD, |point| problem.cell((generation, point)))
            };
            for lag in 0..automaton.cycle() / self.question.phase_step() {
                problem.step(point, generation + lag, around, problem.cell(next));
            }
        }
        for generation in 0..period {
            problem.add_phase(generation, frame.points());
        }
        self.exclude_shorter_periods(&mut problem, frame);
        self.exclude_copies(&mut problem, frame);
        Ok(problem)
    }

    fn places(&self, frame: Rect) -> impl Iterator<Item = Place> + use<> {
        let generations = 0..self.question.period as usize;
        generations.flat_map(move |generation| frame.points().map(move |point| (generation, point)))
    }

    /// A shorter period divides the period less one of its prime factors, and the move has that factor too.
    fn exclude_shorter_periods(&self, problem: &mut Problem, frame: Rect) {
        let Periodic { ref automaton, period, shift, .. } = self.question;
        let (period, unit) = (period as i64, if automaton.has_odd_periods { 1 } else { 2 });
        let mut rest = period / unit;
        for prime in 2..=period {
            if rest % prime == 0 && shift.x % prime == 0 && shift.y % prime == 0 {
                let part = Point::new(shift.x / prime, shift.y / prime);
                let later = (period / prime) as usize;
                // After an odd number of generations the other table is next, so the cells may part again.
                let compared =
                    if later.is_multiple_of(self.question.phase_step()) { 1 } else { later };
                let pair = |(generation, it): Place| {
                    [(generation, it), (generation + later, it + part)].map(|it| problem.cell(it))
                };
                let places = self.places(frame.union(Rect { corner: -part, ..frame }));
                let pairs = places.take_while(|&(generation, _)| generation < compared).map(pair);
                problem.differences.push(pairs.collect());
            }
            while rest % prime == 0 {
                rest /= prime;
            }
        }
    }

    /// Excludes the empty pattern, and as many as it can of those that are another one moved, mirrored or run.
    fn exclude_copies(&self, problem: &mut Problem, frame: Rect) {
        let (Periodic { automaton, shift, .. }, sweep) = (&self.question, self.sweep);
        let (period, is_box) = (self.question.period as usize, self.question.is_box());
        let first_row = dot(sweep, Point::new(frame.width - 1, frame.height - 1)).min(0);
        let row = |point| dot(sweep, point) - first_row;
        let mut needs_life = |is_among: &dyn Fn(Place) -> bool| {
            let pairs =
                self.places(frame).filter(|&it| is_among(it)).map(|it| [problem.cell(it), DEAD]);
            problem.differences.push(pairs.collect());
        };
        let keeps = |step: Point| self.group.iter().all(|turn| turn.of(step) == step);
        // A pattern can slide to the first row, if there is a way there that keeps its symmetry.
        let slides = is_box && [sweep, Point::new(1, 1), Point::new(1, -1)].into_iter().any(keeps);
        needs_life(&|(_, point)| !slides || row(point) == 0);
        // Phases differ in population, so the search for an optimum needs them all.
        let any_phase = is_box && !self.goal.is_optimum();
        // A ship can be run until it is about to leave the box.
        let speed = -dot(sweep, *shift);
        if any_phase && self.question.phase_step() == 1 && speed > 0 && *shift == sweep * -speed {
            needs_life(&|(generation, point)| generation == 0 && row(point) < speed);
        }
        if !is_box {
            return;
        }

        problem.is_uniform = keeps(sweep) && self.goal != Goal::Largest;
        let mirror = if sweep.x == 0 { Isometry::FLIP_X } else { Isometry::FLIP_Y };
        let mirrors =
            self.group.len() == 1 && mirror.of(*shift) == *shift && automaton.commutes_with(mirror);
        let leading = problem.row_ends[LEADING_ROWS.min(problem.row_ends.len()) - 1];
        let delays = if any_phase && *shift == Point::ORIGIN { period } else { 1 };
        let delays = delays.min(MAX_COMPARED / leading);
        let places: Vec<_> =
            self.places(frame).filter(|it| row(it.1) < LEADING_ROWS as i64).collect();
        for turn in [Isometry::IDENTITY, mirror].into_iter().take(1 + usize::from(mirrors)) {
            for delay in (0..delays).step_by(self.question.phase_step()) {
                let mut image: Vec<Cell> = (0..leading).collect();
                for &(generation, point) in &places {
                    if let cell @ FIRST_FREE.. = problem.cell((generation, point)) {
                        image[cell] =
                            problem.cell(((generation + delay) % period, turn.about(frame, point)));
                    }
                }
                problem.images.extend((delay > 0 || turn == mirror).then_some(image));
            }
        }
    }
}

impl Plan for Boxes {
    fn next(
        &mut self,
        ending: Ending,
        _: Work,
        conclusion: &mut Conclusion,
    ) -> Result<Option<Stage>, Error> {
        let is_enough = ending == Ending::Solved && self.goal == Goal::Any;
        let Some(frame) = self.frames.pop().filter(|_| !is_enough) else {
            conclusion.is_complete = true;
            return Ok(None);
        };
        let stage = Stage::new(self.problem(frame)?, format!("{}x{}", frame.width, frame.height));
        Ok(Some(Stage { suits_backtracking: self.question.is_box(), ..stage }))
    }
}

//! What becomes a pattern in so many generations.
//!
//! Where the world has no end, the parent is sought within a margin around the pattern. If there is none, that
//! proves nothing about wider margins. So the next problem takes only a window of the pattern, and lets the
//! cells around that be anything. If even that has no solution, there is no parent at all. Otherwise the margin is doubled.

use std::collections::BTreeSet;
use std::sync::Arc;

use grid::{Point, Rect};

use crate::problem::{DEAD, Problem, along_longer_side};
use crate::search::{Ending, Plan, Stage};
use crate::symmetry::Isometry;
use crate::{Automaton, Conclusion, Error, Goal, Resources, Search, Symmetry, Work};

/// The work for a margin that is narrower than the light cone. It gives a neat parent if any, but may be hard to refute.
const QUICK_TRY: Work = 50_000_000;
/// The least work for a proof that no margin would do.
const PROOF: Work = 2_000_000_000;

/// A world, as a search sees it.
pub trait Space: Send + Sync {
    /// The world's cell at a point that may be across an edge, or none beyond a wall.
    fn cell(&self, point: Point) -> Option<Point>;

    /// The rectangle around the world, if it is finite.
    fn rect(&self) -> Option<Rect>;
}

/// The question of what becomes a pattern.
pub struct Parents {
    /// The rule.
    pub automaton: Arc<Automaton>,
    /// The world.
    pub space: Box<dyn Space>,
    /// The pattern's live cells.
    pub child: BTreeSet<Point>,
    /// The rectangle around them.
    pub bounds: Rect,
    /// How far back the parent is: at least 1.
    pub generations: u64,
    /// Whether the pattern's own generation is odd.
    pub is_odd: bool,
    /// How far the parent may reach beyond the bounds. Without one, ever wider ones are tried.
    pub margin: Option<u64>,
    /// The parent's symmetry, about the middle of a finite world or else of the bounds.
    pub symmetry: Symmetry,
}

impl Parents {
    /// Starts the search.
    ///
    /// # Errors
    /// If the symmetry does not suit the pattern's rectangle, or the problem is too large.
    pub fn search(self, goal: Goal, resources: Resources) -> Result<Search, Error> {
        self.symmetry.check(self.frame())?;
        let margin = match goal {
            Goal::Any => 1,
            Goal::Smallest => self.generations.saturating_add(1),
            _ => self.generations,
        };
        let margin = match (self.margin, self.space.rect()) {
            (Some(margin), _) => margin,
            (_, Some(_)) if goal != Goal::Any => u64::MAX,
            _ => margin,
        };
        let max_memory = resources.max_memory;
        let plan = Widening { question: self, goal, margin, step: Step::Start, max_memory };
        Search::new(Box::new(plan), goal, resources)
    }

    fn frame(&self) -> Rect {
        self.space.rect().unwrap_or(self.bounds)
    }

    /// The rectangle within a margin of the pattern, and whether that is the whole world. If the margin is ours
    /// to choose, and takes a quarter of the world, then it may as well take all.
    fn room(&self, margin: u64) -> (Rect, bool) {
        let room = self.bounds.grown(margin.min(1 << 32) as i64);
        let area = |rect: Rect| i128::from(rect.width) * i128::from(rect.height);
        let is_most = |world| self.margin.is_none() && 4 * area(room) >= area(world);
        let whole = self.space.rect().filter(|&world| room.covers(world) || is_most(world));
        (whole.unwrap_or(room), whole.is_some())
    }

    /// The world's cells in a rectangle and, for each of so many generations, those that the last ones touch.
    fn light_cone(
        &self,
        (room, is_whole): (Rect, bool),
        generations: u64,
        max_memory: u64,
    ) -> Result<Vec<BTreeSet<Point>>, Error> {
        let spread = if is_whole { 0 } else { generations.saturating_mul(2) };
        let grown = |length: i64| spread.saturating_add(length as u64);
        let size = [grown(room.width), grown(room.height), generations.saturating_add(1)];
        Problem::check_size(size, max_memory)?;
        let cells = |rect: Rect| rect.points().filter_map(|it| self.space.cell(it)).collect();
        let mut layers: Vec<BTreeSet<Point>> = vec![cells(room)];
        for last in 0..generations as usize {
            let mut layer = layers[last].clone();
            if !is_whole {
                let around = layers[last].iter().flat_map(|point| point.neighbours());
                layer.extend(around.filter_map(|point| self.space.cell(point)));
            }
            layers.push(layer);
        }
        Ok(layers)
    }

    /// The points that a symmetry of the first generation ties to a point.
    fn orbit(&self, group: &[Isometry], point: Point) -> impl Iterator<Item = Point> {
        let frame = self.frame();
        group.iter().map(move |turn| turn.about(frame, point))
    }

    /// The problem whose free cells are all but the last of these generations, which is the pattern.
    fn problem(&self, layers: &[BTreeSet<Point>], group: &[Isometry]) -> Problem {
        let (mut problem, last) = (Problem::new(&self.automaton), layers.len() - 1);
        let orbit = |(generation, point)| match generation {
            0 => self.orbit(group, point).collect(),
            _ => vec![point],
        };
        let places = (0..last).flat_map(|it| layers[it].iter().map(move |&point| (it, point)));
        let Rect { width, height, .. } = self.frame();
        problem.free(places.collect(), along_longer_side(width, height), orbit);
        for &point in &self.child {
            problem.fix((last, point), true);
        }
        for (generation, layer) in layers[1..].iter().enumerate() {
            let around = |problem: &Problem, point| {
                self.space.cell(point).map_or(DEAD, |point| problem.cell((generation, point)))
            };
            for &point in layer {
                let next = problem.cell((generation + 1, point));
                problem.step(point, generation + last + usize::from(self.is_odd), around, next);
            }
        }
        problem
    }
}

/// Which problem was stated last.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Step {
    Start,
    /// Is there a parent within the margin?
    Parent,
    /// Can anything of the right symmetry make the pattern's window, in the right number of generations?
    Window,
    /// Can anything at all make the pattern's window in one generation?
    Garden,
}

struct Widening {
    question: Parents,
    goal: Goal,
    margin: u64,
    step: Step,
    max_memory: u64,
}

impl Widening {
    fn parent(&mut self, conclusion: &mut Conclusion) -> Result<Stage, Error> {
        let Self { question, goal, margin, .. } = self;
        let room @ (_, is_whole) = question.room(*margin);
        let mut layers = question.light_cone(room, question.generations, self.max_memory)?;
        let (group, cells) = (question.symmetry.isometries(Point::ORIGIN), layers[0].clone());
        layers[0].retain(|&point| question.orbit(&group, point).all(|it| cells.contains(&it)));
        let mut problem = question.problem(&layers, &group);
        problem.add_phase(0, layers[0].iter().copied());
        conclusion.margin = (!is_whole).then_some(*margin);
        let may_widen = !is_whole && question.margin.is_none();
        let is_try = may_widen && *goal == Goal::Any && *margin <= question.generations;
        self.step = Step::Parent;
        let label = conclusion.margin.map_or("the world".into(), |it| format!("margin {it}"));
        Ok(Stage { max_work: is_try.then_some(QUICK_TRY), ..Stage::new(problem, label) })
    }

    fn window(&mut self, step: Step, spent: Work) -> Result<Stage, Error> {
        let (generations, symmetry) = match step {
            Step::Garden => (1, Symmetry::default()),
            _ => (self.question.generations, self.question.symmetry),
        };
        let room = self.question.room(self.margin.max(2));
        let mut layers = self.question.light_cone(room, generations, self.max_memory)?;
        layers.reverse();
        self.step = step;
        let problem = self.question.problem(&layers, &symmetry.isometries(Point::ORIGIN));
        let max_work = Some(PROOF.max(spent.saturating_mul(4)));
        Ok(Stage { max_work, ..Stage::new(problem, "any margin".into()) })
    }
}

impl Plan for Widening {
    fn next(
        &mut self,
        ending: Ending,
        spent: Work,
        conclusion: &mut Conclusion,
    ) -> Result<Option<Stage>, Error> {
        let Parents { generations, symmetry, margin: given, .. } = self.question;
        let is_plain = generations == 1 && symmetry == Symmetry::default();
        let stage = match (self.step, ending) {
            (Step::Start, _) => self.parent(conclusion)?,
            (Step::Parent, Ending::Solved) => {
                conclusion.is_complete = true;
                return Ok(None);
            }
            (Step::Parent, Ending::Refuted) if conclusion.margin.is_some() && given.is_none() => {
                self.window(Step::Window, spent)?
            }
            // There is no parent, and all that is left to learn is whether this is a Garden of Eden.
            (step, Ending::Refuted) => {
                conclusion.is_complete = true;
                conclusion.margin = conclusion.margin.filter(|_| step == Step::Parent);
                conclusion.is_garden_of_eden =
                    step == Step::Garden || is_plain && conclusion.margin.is_none();
                if conclusion.is_garden_of_eden {
                    return Ok(None);
                }
                self.window(Step::Garden, spent)?
            }
            _ if conclusion.is_complete => return Ok(None),
            _ => {
                self.margin *= 2;
                self.parent(conclusion)?
            }
        };
        Ok(Some(stage))
    }
}

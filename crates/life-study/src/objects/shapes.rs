//! What each shape does when it is run alone. Most cells of a settled pattern are in one of a few
//! hundred shapes, so each is worked out only once.

use std::cell::OnceCell;

use grid::{Point, Rect};
use life_engine::{Arena, Simd, Work};
use life_rule::Rule;
use rustc_hash::FxHashMap;

use super::split::split;
use super::track::Body;
use super::{Cycle, ListStepper, apgcode, bounds, name, shift};

/// The longest period that is sure to be found.
pub const MAX_PERIOD: u64 = 256;
/// A large shape is run only until it has had so many cells in all its generations.
const MAX_CELLS: u64 = 4_000_000;
/// A shape is given up once its population is so many times the first, and this many more.
const GROWTH: u64 = 4;
const SPARKS: u64 = 200;
/// A cycle that has more cells than both of these, in one phase and in all, counts as one object.
const MAX_SPLIT_PHASE: usize = 1000;
const MAX_SPLIT_CYCLE: usize = 50_000;
/// A shape that does not return is forgotten if it has more cells.
const MAX_REMEMBERED: usize = 64;
/// The work to look up one cell of a shape, and to name one cell of a cycle.
const CELL_WORK: Work = 20;
const NAMING_WORK: Work = 2000;

/// A shape that returns. Its first cell is (0, 0).
pub struct Periodic {
    pub cycle: Cycle,
    pub members: Vec<Member>,
    body: OnceCell<Body>,
}

/// One of the objects that a shape splits into.
pub struct Member {
    pub apgcode: String,
    pub name: Option<&'static str>,
    pub cycle: Cycle,
    /// The box around its first phase.
    pub bounds: Rect,
}

/// The number of a [`Periodic`] shape.
pub type ShapeId = usize;

pub struct Shapes {
    rule: Rule,
    pub stepper: ListStepper,
    arena: Arena,
    numbers: FxHashMap<Vec<Point>, Option<ShapeId>>,
    periodic: Vec<Periodic>,
    /// Kept only for its memory.
    shape: Vec<Point>,
    /// All that has been done, for its user to take.
    pub work: Work,
}

impl Shapes {
    /// For cells of the generation at which the stepper starts.
    pub fn new(rule: Rule, stepper: ListStepper, simd: Simd) -> Self {
        let arena = Arena::new(rule, simd).expect("it runs every rule that a stepper does");
        let (numbers, periodic, shape) = Default::default();
        Self { rule, stepper, arena, numbers, periodic, shape, work: 0 }
    }

    /// The number of the shape of some cells in reading order, if it returns.
    pub fn look_up(&mut self, cells: &[Point]) -> Option<ShapeId> {
        self.work += CELL_WORK * cells.len() as Work;
        self.shape.clear();
        self.shape.extend(cells.iter().map(|&cell| cell - cells[0]));
        if let Some(&known) = self.numbers.get(&self.shape) {
            return known;
        }
        let number = self.cycle().map(|cycle| self.add(cycle));
        if number.is_some() || cells.len() <= MAX_REMEMBERED {
            self.numbers.insert(self.shape.clone(), number);
        }
        number
    }

    pub fn get(&self, number: ShapeId) -> &Periodic {
        &self.periodic[number]
    }

    pub fn body(&self, number: ShapeId) -> &Body {
        let Periodic { cycle, body, .. } = self.get(number);
        body.get_or_init(|| Body::new(cycle, &self.stepper))
    }

    /// Forgets all shapes if there are over so many. Their numbers then mean nothing.
    pub fn limit(&mut self, count: usize) {
        if self.numbers.len() > count {
            (self.numbers, self.periodic) = Default::default();
        }
    }

    /// The cycle of the latest shape. Most that are new have none, and the arena shows that far sooner
    /// than a list would. It steps by two, so it sees an odd period only the second time round.
    fn cycle(&mut self) -> Option<Cycle> {
        let Self { arena, shape, stepper, .. } = self;
        let population = shape.len() as u64;
        arena.load(shape, stepper.starts_odd());
        let mut returns_after = None;
        for time in (2..=(MAX_CELLS / population).clamp(2, 2 * MAX_PERIOD)).step_by(2) {
            arena.advance(2);
            if arena.population() == population && shift(shape, &arena.cells()).is_some() {
                returns_after = Some(time);
                break;
            }
            if arena.is_asleep() || arena.population() > GROWTH * population + SPARKS {
                break;
            }
        }
        self.work += Arena::STEP_WORK * arena.steps();
        Cycle::find(shape, stepper, returns_after?)
    }

    fn add(&mut self, cycle: Cycle) -> ShapeId {
        let cells = cycle.phases[0].len();
        self.work += NAMING_WORK * (cells * cycle.period()) as Work;
        let parts = if cells > MAX_SPLIT_PHASE && cells * cycle.period() > MAX_SPLIT_CYCLE {
            vec![cycle.clone()]
        } else {
            split(cycle.clone(), &self.stepper)
        };
        let member = |cycle: Cycle| {
            let apgcode = apgcode(&cycle, &self.stepper);
            let bounds = bounds(cycle.phases[0].iter().copied()).unwrap_or_default();
            let cycle = cycle.shortest(&self.stepper).into_owned();
            Member { name: name(&apgcode, self.rule), apgcode, cycle, bounds }
        };
        let members = parts.into_iter().map(member).collect();
        self.periodic.push(Periodic { cycle, members, body: OnceCell::new() });
        self.periodic.len() - 1
    }
}

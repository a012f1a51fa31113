//! The one description of a problem: cells in space and time, and what must hold between them.

use std::sync::Arc;

use grid::Point;
use rustc_hash::FxHashMap;

use crate::automaton::step_of;
use crate::{Automaton, Error, Goal, MAX_CELLS};

/// [`DEAD`], [`ALIVE`], or the number of a free cell. Places that are tied to each other hold the same cell.
pub type Cell = usize;
pub const DEAD: Cell = 0;
pub const ALIVE: Cell = 1;
pub const FIRST_FREE: Cell = 2;

/// A generation and a point in it.
pub type Place = (usize, Point);

/// The state of each [`Cell`].
pub type Solution = Vec<bool>;

/// One step of the rule at one place.
#[derive(Clone, Copy, Debug)]
pub struct Constraint {
    /// A cell for each bit of the table's index, and then the cell that they become.
    pub cells: [u32; 10],
    /// Which of the automaton's tables applies.
    pub table: u8,
}

pub struct Problem {
    pub automaton: Arc<Automaton>,
    /// Free cells are numbered row by row, with all generations of a row together. This is where each row ends.
    pub row_ends: Vec<Cell>,
    pub constraints: Vec<Constraint>,
    /// In each list, the cells of at least one pair must differ.
    pub differences: Vec<Vec<[Cell; 2]>>,
    /// The cells of the first generation, which is the result, and of each later phase.
    pub phases: Vec<Vec<(Point, Cell)>>,
    /// Where the cells of the first few rows go under each map that turns a solution into an equivalent one.
    pub images: Vec<Vec<Cell>>,
    /// Whether all rows are alike, so that the end of a solution is still one when moved to an earlier row.
    pub is_uniform: bool,
    cells: FxHashMap<Place, Cell>,
}

impl Problem {
    /// What a place costs: in the problem, and while that is being stated.
    const BYTES_PER_PLACE: u64 = 256;

    /// Refuses so many generations of this width and height, before any memory is taken for them.
    pub fn check_size(size: [u64; 3], max_memory: u64) -> Result<(), Error> {
        match size.into_iter().fold(1, u64::saturating_mul) {
            places if places > MAX_CELLS => Err(Error::TooLarge),
            places if places * Self::BYTES_PER_PLACE > max_memory => Err(Error::Memory),
            _ => Ok(()),
        }
    }

    /// A problem in which every place is dead.
    pub fn new(automaton: &Arc<Automaton>) -> Self {
        Self {
            automaton: Arc::clone(automaton),
            row_ends: vec![FIRST_FREE],
            constraints: Vec::new(),
            differences: Vec::new(),
            phases: Vec::new(),
            images: Vec::new(),
            is_uniform: false,
            cells: FxHashMap::default(),
        }
    }

    pub fn bytes(&self) -> u64 {
        self.constraints.len() as u64 * Self::BYTES_PER_PLACE
    }

    /// The number of cells, with the two that are known.
    pub fn cell_count(&self) -> usize {
        self.row_ends[self.row_ends.len() - 1]
    }

    pub fn cell(&self, place: Place) -> Cell {
        self.cells.get(&place).copied().unwrap_or(DEAD)
    }

    /// Gives a place a known state, and says whether that agrees with any that it had.
    pub fn fix(&mut self, place: Place, is_alive: bool) -> bool {
        let cell = if is_alive { ALIVE } else { DEAD };
        *self.cells.entry(place).or_insert(cell) == cell
    }

    /// Frees the places that have no known state, in rows that advance in the direction of `sweep`.
    /// Each is tied to the points of its `orbit`, which include itself.
    pub fn free(
        &mut self,
        mut places: Vec<Place>,
        sweep: Point,
        orbit: impl Fn(Place) -> Vec<Point>,
    ) {
        let row = |&(_, point): &Place| point.x * sweep.x + point.y * sweep.y;
        places.sort_unstable_by_key(|place| (row(place), *place));
        self.row_ends.clear();
        let mut next = FIRST_FREE;
        for row in places.chunk_by(|a, b| row(a) == row(b)) {
            for &place in row {
                if !self.cells.contains_key(&place) {
                    self.cells.extend(orbit(place).into_iter().map(|it| ((place.0, it), next)));
                    next += 1;
                }
            }
            self.row_ends.push(next);
        }
        self.row_ends.push(next);
        self.row_ends.dedup();
    }

    /// Requires that the cells around a point become `next`. `around` gives the cell at a point.
    pub fn step(
        &mut self,
        point: Point,
        generation: usize,
        around: impl Fn(&Self, Point) -> Cell,
        next: Cell,
    ) {
        let cell = |bit| if bit < 9 { around(self, point + step_of(bit)) } else { next } as u32;
        let table = (generation % self.automaton.cycle()) as u8;
        self.constraints.push(Constraint { cells: std::array::from_fn(cell), table });
    }

    /// Makes the cells at these points of a generation the next phase.
    pub fn add_phase(&mut self, generation: usize, points: impl IntoIterator<Item = Point>) {
        let cells = points.into_iter().map(|point| (point, self.cell((generation, point))));
        self.phases.push(cells.filter(|&(_, cell)| cell != DEAD).collect());
    }

    /// The live points of a phase.
    pub fn points(&self, solution: &Solution, phase: usize) -> Vec<Point> {
        self.phases[phase].iter().filter(|it| solution[it.1]).map(|it| it.0).collect()
    }

    /// The phases that could be the first. Under two tables those are the even ones, unless both tables
    /// treat the whole solution alike.
    pub fn starts(&self, solution: &Solution) -> impl Iterator<Item = usize> + use<> {
        let Automaton { tables, has_odd_periods, .. } = &*self.automaton;
        let is_alike = |Constraint { cells, .. }: &Constraint| {
            let index: usize =
                (0..9).map(|bit| usize::from(solution[cells[bit] as usize]) << bit).sum();
            tables[0][index] == tables[1][index]
        };
        let is_any = tables.len() == 1 || *has_odd_periods && self.constraints.iter().all(is_alike);
        (0..self.phases.len()).step_by(if is_any { 1 } else { 2 })
    }

    /// The free cells that the goal counts, once for each of their places, and the state that costs 1.
    pub fn costly(&self, goal: Goal) -> impl Iterator<Item = (Cell, bool)> {
        let counted = self.phases.first().filter(|_| goal.is_optimum()).into_iter().flatten();
        counted.filter(|it| it.1 >= FIRST_FREE).map(move |it| (it.1, goal == Goal::Smallest))
    }

    /// What the goal minimises.
    pub fn cost(&self, goal: Goal, solution: &Solution) -> u32 {
        self.costly(goal).filter(|&(cell, state)| solution[cell] == state).count() as u32
    }
}

/// The direction in which to fill a rectangle, so that its rows are short.
pub fn along_longer_side(width: i64, height: i64) -> Point {
    if width > height { Point::new(1, 0) } else { Point::new(0, 1) }
}

//! The boards that one thread runs together.

use life_engine::{Rack, RackPlan};

use super::{Boards, UNIVERSE_WORK};
use crate::job::{Budget, share};
use crate::run::population;
use crate::{BigUint, Bounds, Error, Grid, Pattern, Settings, Universe, Work, WorldChoice};

/// What is to be done with every group.
pub struct Plan<'a> {
    pub boards: Boards<'a>,
    pub generations: BigUint,
    /// Without racks, each board gets a universe with these settings.
    pub racks: Option<RackPlan>,
    pub settings: Settings,
}

/// The part of the caller's output that belongs to some boards.
pub enum Output<'a> {
    Cells(&'a mut [u8]),
    Populations(&'a mut [u64]),
}

impl Output<'_> {
    /// Splits off the output of the first `boards`, out of all that are `left`.
    pub fn split_off(&mut self, boards: usize, left: usize) -> Self {
        let front = |places: usize| ..places / left * boards;
        match self {
            Self::Cells(all) => {
                Self::Cells(all.split_off_mut(front(all.len())).unwrap_or_default())
            }
            Self::Populations(all) => {
                Self::Populations(all.split_off_mut(front(all.len())).unwrap_or_default())
            }
        }
    }
}

pub struct Group<'a> {
    cells: &'a [u8],
    out: Output<'a>,
    state: State,
}

enum State {
    Waiting,
    /// A rack at this generation.
    Rack(Rack, u64),
    /// One board, and where it lies.
    Universe(Box<(Universe, Bounds)>),
}

impl<'a> Group<'a> {
    pub fn new(cells: &'a [u8], out: Output<'a>) -> Self {
        Self { cells, out, state: State::Waiting }
    }

    /// The work that is left: its number of cells, times the share of the generations still to run.
    pub fn cells_left(&self, plan: &Plan<'_>) -> f64 {
        let now = match &self.state {
            State::Waiting => BigUint::ZERO,
            State::Rack(_, generation) => (*generation).into(),
            State::Universe(board) => board.0.generation().clone(),
        };
        self.cells.len() as f64 * (1.0 - share(&BigUint::ZERO, &now, &plan.generations))
    }

    /// Works within the budget, and says whether all its results are written.
    pub fn advance(&mut self, plan: &Plan<'_>, budget: &mut Budget) -> Result<bool, Error> {
        match (&mut self.state, &plan.racks) {
            (State::Rack(rack, generation), Some(racks)) => {
                let last = u64::try_from(&plan.generations).expect("a rack's run is short");
                let steps = (last - *generation).min(budget.left().div_ceil(racks.step_work()));
                budget.spend(steps * racks.step_work());
                if let Output::Populations(counts) = &mut self.out {
                    for now in (*generation + 1..).take(steps as usize) {
                        rack.run(1);
                        rack.count(&mut counts[now as usize..], last as usize + 1);
                    }
                } else {
                    rack.run(steps);
                }
                *generation += steps;
                if let (true, Output::Cells(cells)) = (*generation == last, &mut self.out) {
                    rack.store(cells);
                }
                Ok(*generation == last)
            }
            (State::Universe(board), _) => {
                let (universe, frame) = &mut **board;
                match &mut self.out {
                    Output::Cells(cells) => {
                        let has_arrived = budget.reach(universe, &plan.generations)?;
                        if has_arrived {
                            cells.copy_from_slice(universe.pattern().to_board(frame)?.cells());
                        }
                        Ok(has_arrived)
                    }
                    Output::Populations(counts) => count_on(universe, plan, counts, budget),
                }
            }
            _ => {
                let work = self.load(plan)?;
                // Loading is paid for afterwards, so that even the least budget makes progress.
                let has_ended = self.advance(plan, budget);
                budget.spend(work);
                has_ended
            }
        }
    }

    /// Hands the boards to an engine, and returns the work.
    fn load(&mut self, plan: &Plan<'_>) -> Result<Work, Error> {
        let Boards { width, height, rule, ref world, .. } = plan.boards;
        if let Some(racks) = &plan.racks {
            let mut rack = racks.load(self.cells)?;
            if let Output::Populations(counts) = &mut self.out {
                rack.count(counts, counts.len() / (self.cells.len() / (width * height)));
            }
            self.state = State::Rack(rack, 0);
            return Ok(racks.load_work());
        }
        let board = Grid::new(width, height, self.cells.to_vec());
        let (mut pattern, frame) =
            Pattern::from_board(&board, rule, &WorldChoice::Given(world.clone()))?;
        if let Output::Populations(_) = self.out {
            pattern = pattern.without_marks().unwrap_or(pattern);
        }
        self.state = State::Universe((Universe::new(pattern, plan.settings)?, frame).into());
        Ok(UNIVERSE_WORK + self.cells.len() as Work)
    }
}

/// Writes the population of each generation from the present one on, and says whether the last is written.
fn count_on(
    universe: &mut Universe,
    plan: &Plan<'_>,
    counts: &mut [u64],
    budget: &mut Budget,
) -> Result<bool, Error> {
    /// About the work to count a small board.
    const COUNT_WORK: Work = 1000;

    let Boards { rule, ref world, .. } = plan.boards;
    let start = usize::try_from(universe.generation()).expect("each generation has a place");
    for (generation, count) in counts.iter_mut().enumerate().skip(start) {
        if generation > start {
            if !budget.reach(universe, &generation.into())? {
                return Ok(false);
            }
            budget.spend(COUNT_WORK);
        }
        *count = population(universe, rule).try_into().unwrap_or(u64::MAX);
        // A live background cannot be counted in an endless world, so there it is left out.
        if world.rect().is_some() && rule.has_live_background(generation % 2 == 1) {
            *count = plan.boards.area() as u64 - *count;
        }
    }
    Ok(true)
}

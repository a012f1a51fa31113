//! The steps as a solution with a mistake takes them.
//!
//! In a right solution the order of the flashes makes no difference. In a wrong one it often does,
//! so a [`Method`] also says which of the usual ways of spreading the flashes the solution uses.

use std::collections::VecDeque;

use grid::{Edges, Grid, Point};
use show::Work;

/// What it costs to look at a cell, and to let one flash.
const VISIT: Work = 1;
const FLASH: Work = 90;

/// A replay gives up when this many more flashes are waiting than the grid has cells.
const MAX_REPEATS: usize = 1 << 22;

/// How a solution takes a step.
#[derive(Clone, Copy, Debug)]
pub struct Method {
    /// Given a cell that flashes, an offset from it and the grid's size, the point that is raised.
    pub neighbour: fn(Point, Point, Point) -> Option<Point>,
    pub edges: Edges,
    /// Whether a cell at this level flashes.
    pub flashes_at: fn(i16) -> bool,
    pub order: Order,
    pub reset: Reset,
    /// Whether a cell that waits in the queue twice also flashes twice.
    pub repeats: bool,
    /// Whether the record of who has flashed is cleared for each step.
    pub forgets: bool,
    /// Whether the flashes are counted as the cells that are above 9 at the end of the step.
    pub counts_at_reset: bool,
}

/// A solution without mistakes.
pub const RIGHT: Method = Method {
    neighbour: |cell, offset, _| Some(cell + offset),
    edges: Edges::Dead,
    flashes_at: |level| level > 9,
    order: Order::Queue,
    reset: Reset::AtEnd,
    repeats: false,
    forgets: true,
    counts_at_reset: false,
};

/// How the flashes spread.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    Queue,
    Stack,
    /// Every cell is queued at first, and so is every neighbour of a flash, ready or not.
    QueueOfAll,
    StackOfAll,
    /// Each flash is followed to its end before the next neighbour is raised.
    Recursion,
    /// Recursion, started from within the loop that adds the step's 1 to each cell.
    RecursionWhileRaising,
    /// The grid is read row by row, again and again, and each cell flashes when it is met.
    Sweeps,
    OneSweep,
    /// Sweeps, but only while a cell that has not flashed is at exactly 10.
    SweepsWhileTen,
    /// In one sweep, each cell gains 1 if any of its neighbours is above 9.
    OneSweepOfGains,
    /// All that are ready flash together, again and again.
    Waves,
    OneWave,
    /// Waves, but only while a cell that has not flashed is at exactly 10.
    WavesWhileTen,
    /// Waves, each of which raises a cell at most once.
    MergedWaves,
}

/// When a cell that has flashed goes back to 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reset {
    /// At the end of the step, with any other cell that is above 9.
    AtEnd,
    /// At the end of the step. A cell that missed its flash stays above 9.
    OnlyFlashed,
    /// Before it raises its neighbours.
    AtOnce,
    /// When its wave has raised all its neighbours.
    AfterWave,
    /// It loses 10 at the end, and keeps the rest.
    Remainder,
    /// After the grid has been printed.
    NextStep,
    Never,
}

/// A grid under a [`Method`].
#[derive(Clone, Debug)]
pub struct FaultyCave {
    method: Method,
    pub levels: Grid<i16>,
    flashed: Grid<bool>,
    pub step: u64,
    /// The flashes in the last step, and in all steps.
    pub flashes: u64,
    pub total: u128,
    /// The work that is left. Whatever needs more returns `None`.
    pub budget: Work,
}

impl FaultyCave {
    pub fn new(levels: &Grid<u8>, method: Method, budget: Work) -> Option<Self> {
        let budget = budget.checked_sub(VISIT * levels.cells().len() as Work)?;
        let (levels, flashed) = (levels.map(|&level| level.into()), levels.map(|_| false));
        Some(Self { method, levels, flashed, step: 0, flashes: 0, total: 0, budget })
    }

    pub fn has_state_of(&self, other: &Self) -> bool {
        self.levels == other.levels && self.flashed == other.flashed
    }

    pub fn take_step(&mut self) -> Option<()> {
        let Method { order, reset, forgets, .. } = self.method;
        self.flashes = 0;
        self.visit_all(6)?;
        if reset == Reset::NextStep {
            self.reset_all(|_| 0);
        }
        if forgets {
            self.flashed.cells_mut().fill(false);
        }
        if order != Order::RecursionWhileRaising {
            self.levels.cells_mut().iter_mut().for_each(|level| *level = level.saturating_add(1));
        }
        match order {
            Order::Queue => self.work_off(VecDeque::pop_front)?,
            Order::Stack => self.work_off(VecDeque::pop_back)?,
            Order::QueueOfAll => self.work_off_all(VecDeque::pop_front)?,
            Order::StackOfAll => self.work_off_all(VecDeque::pop_back)?,
            Order::Recursion | Order::RecursionWhileRaising => self.recurse()?,
            Order::Sweeps => while self.sweep()? {},
            Order::OneSweep => _ = self.sweep()?,
            Order::SweepsWhileTen => while self.has_ten() && self.sweep()? {},
            Order::OneSweepOfGains => self.sweep_of_gains()?,
            Order::Waves | Order::MergedWaves => while self.wave()? {},
            Order::OneWave => _ = self.wave()?,
            Order::WavesWhileTen => while self.has_ten() && self.wave()? {},
        }
        if self.method.counts_at_reset {
            self.flashes = self.levels.cells().iter().filter(|&&level| level > 9).count() as u64;
        }
        match reset {
            Reset::AtEnd | Reset::OnlyFlashed => self.reset_all(|_| 0),
            Reset::Remainder => self.reset_all(|level| level % 10),
            _ => {}
        }
        (self.step, self.total) = (self.step + 1, self.total + u128::from(self.flashes));
        Some(())
    }

    fn work_off(&mut self, next: fn(&mut VecDeque<Point>) -> Option<Point>) -> Option<()> {
        let mut waiting = VecDeque::from(self.all_ready());
        while let Some(cell) = next(&mut waiting) {
            if self.method.repeats || !self.flashed[cell] {
                self.flash(cell)?;
                waiting.extend(Point::AROUND.iter().filter_map(|&to| self.raise(cell, to)));
                (waiting.len() <= self.levels.cells().len() + MAX_REPEATS).then_some(())?;
            }
        }
        Some(())
    }

    fn work_off_all(&mut self, next: fn(&mut VecDeque<Point>) -> Option<Point>) -> Option<()> {
        self.visit_all(4)?;
        let mut waiting: VecDeque<Point> = self.levels.rect().points().collect();
        while let Some(cell) = next(&mut waiting) {
            if self.is_ready(cell) {
                self.flash(cell)?;
                self.raise_around(cell);
                waiting.extend(self.levels.neighbours(cell));
            }
        }
        Some(())
    }

    fn recurse(&mut self) -> Option<()> {
        let mut calls = Vec::new();
        for cell in self.levels.rect().points() {
            if self.method.order == Order::RecursionWhileRaising {
                self.levels[cell] += 1;
            }
            let mut called = self.is_ready(cell).then_some(cell);
            loop {
                if let Some(cell) = called {
                    self.flash(cell)?;
                    calls.push((cell, Point::AROUND.iter()));
                }
                let Some((cell, offsets)) = calls.last_mut() else { break };
                called = offsets.find_map(|&offset| self.raise(*cell, offset));
                if called.is_none() {
                    calls.pop();
                }
            }
        }
        Some(())
    }

    /// Returns whether any cell flashed.
    fn sweep(&mut self) -> Option<bool> {
        self.visit_all(2)?;
        let before = self.flashes;
        for cell in self.levels.rect().points() {
            if self.is_ready(cell) {
                self.flash(cell)?;
                self.raise_around(cell);
            }
        }
        Some(self.flashes > before)
    }

    fn sweep_of_gains(&mut self) -> Option<()> {
        self.visit_all(20)?;
        for cell in self.levels.rect().points() {
            let is_lit = self.levels.neighbours(cell).any(|other| self.levels[other] > 9);
            self.levels[cell] += i16::from(is_lit);
        }
        Some(())
    }

    /// Returns whether any cell flashed.
    fn wave(&mut self) -> Option<bool> {
        self.visit_all(2)?;
        let wave = self.all_ready();
        wave.iter().try_for_each(|&cell| self.flash(cell))?;
        let before = (self.method.order == Order::MergedWaves).then(|| self.levels.clone());
        for &cell in &wave {
            self.raise_around(cell);
        }
        for (level, before) in
            self.levels.cells_mut().iter_mut().zip(before.iter().flat_map(Grid::cells))
        {
            *level = (before + 1).min(*level);
        }
        if self.method.reset == Reset::AfterWave {
            for &cell in &wave {
                self.levels[cell] = 0;
            }
        }
        Some(!wave.is_empty())
    }

    fn flash(&mut self, cell: Point) -> Option<()> {
        self.budget = self.budget.checked_sub(FLASH)?;
        (self.flashed[cell], self.flashes) = (true, self.flashes + 1);
        if self.method.reset == Reset::AtOnce {
            self.levels[cell] = 0;
        }
        Some(())
    }

    /// Raises one neighbour, and returns it if it is then ready to flash.
    fn raise(&mut self, cell: Point, offset: Point) -> Option<Point> {
        let size = Point::new(self.levels.width() as i64, self.levels.height() as i64);
        let neighbour = (self.method.neighbour)(cell, offset, size)?;
        let neighbour = self.levels.locate(neighbour, self.method.edges)?;
        self.levels[neighbour] = self.levels[neighbour].saturating_add(1);
        self.is_ready(neighbour).then_some(neighbour)
    }

    fn raise_around(&mut self, cell: Point) {
        for offset in Point::AROUND {
            self.raise(cell, offset);
        }
    }

    fn is_ready(&self, cell: Point) -> bool {
        !self.flashed[cell] && (self.method.flashes_at)(self.levels[cell])
    }

    fn has_ten(&self) -> bool {
        let mut cells = self.levels.cells().iter().zip(self.flashed.cells());
        cells.any(|(&level, &flashed)| level == 10 && !flashed)
    }

    fn all_ready(&self) -> Vec<Point> {
        self.levels.rect().points().filter(|&cell| self.is_ready(cell)).collect()
    }

    /// Resets the cells that flashed, and by most methods any others that are above 9.
    fn reset_all(&mut self, reset: fn(i16) -> i16) {
        let leaves_others = self.method.reset == Reset::OnlyFlashed;
        for (level, &flashed) in self.levels.cells_mut().iter_mut().zip(self.flashed.cells()) {
            if flashed || *level > 9 && !leaves_others {
                *level = reset(*level);
            }
        }
    }

    fn visit_all(&mut self, times: Work) -> Option<()> {
        let cells = self.levels.cells().len() as Work;
        self.budget = self.budget.checked_sub(times * VISIT * (cells + 16))?;
        Some(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn without_a_mistake_every_order_equals_the_model() {
        let cave = crate::parse(crate::EXAMPLE).unwrap();
        for order in [
            Order::Queue,
            Order::Stack,
            Order::QueueOfAll,
            Order::Recursion,
            Order::Sweeps,
            Order::Waves,
        ] {
            let mut replay =
                FaultyCave::new(cave.levels(), Method { order, ..RIGHT }, Work::MAX).unwrap();
            for step in cave.steps().take(200) {
                replay.take_step().unwrap();
                assert_eq!(replay.levels, step.levels.map(|&level| level.into()), "{order:?}");
                assert_eq!(replay.flashes, step.flashes, "{order:?}");
            }
        }
    }
}

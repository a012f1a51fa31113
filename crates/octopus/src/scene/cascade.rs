//! One step with the timing of its flashes, worked out a few cells at a time.
//!
//! [`Steps`](crate::Steps) finishes each step that it starts, which on a large grid would keep a
//! player from its keys. This does the same work from a queue, and can stop after any cell.

use std::collections::VecDeque;

use grid::Grid;
use show::{ease, mix};

use crate::Step;

/// The beats from one wave to the next, and the most for all the waves of a step.
const WAVE_BEATS: f32 = 0.3;
const CASCADE_BEATS: f32 = 12.0;
/// The beats for which a step in which all flash is held.
const FINALE_BEATS: f32 = 3.0;

#[derive(Debug)]
pub struct Cascade {
    pub step: Step,
    /// How many waves it has.
    pub waves: u32,
}

impl Cascade {
    /// The grid before any step.
    pub fn at_rest(levels: Grid<u8>) -> Self {
        Self { step: Step { number: 0, waves: levels.map(|_| None), levels, flashes: 0 }, waves: 0 }
    }

    /// The beat on which a wave flashes.
    pub fn onset(&self, wave: u32) -> f32 {
        0.4 + wave as f32 * WAVE_BEATS.min(CASCADE_BEATS / self.waves.max(1) as f32)
    }

    pub fn beats(&self) -> f32 {
        self.onset(self.waves) + 0.6 + if self.step.is_synchronised() { FINALE_BEATS } else { 0.0 }
    }

    /// How bright a wave is, from its onset to the end of the step.
    pub fn glow(&self, wave: u32, time: f32) -> f32 {
        let ember = if self.step.is_synchronised() { 0.85 } else { 0.52 };
        mix(1.0, ember, ease(time - self.onset(wave), -0.3..2.0))
    }
}

/// A step that is under way.
#[derive(Clone, Debug, Default)]
pub struct Draft {
    levels: Vec<u8>,
    waves: Vec<Option<u32>>,
    /// The cells that have flashed but not yet lit their neighbours, with their waves.
    queue: VecDeque<(usize, u32)>,
    flashes: u64,
    waves_begun: u32,
}

impl Draft {
    /// Goes on with the step after `last`, taking from `budget` one for each cell that it touches.
    /// Once it has returned the step, it is ready for the next.
    pub fn work(&mut self, last: &Step, budget: &mut u64) -> Option<Cascade> {
        let (width, height) = (last.levels.width(), last.levels.height());
        for &level in &last.levels.cells()[self.levels.len()..] {
            *budget = budget.checked_sub(1)?;
            self.levels.push(level);
            self.waves.push(None);
            self.raise(self.levels.len() - 1, 0);
        }
        while let Some(&(cell, wave)) = self.queue.front() {
            *budget = budget.checked_sub(8)?;
            self.queue.pop_front();
            (self.flashes, self.waves_begun) = (self.flashes + 1, wave + 1);
            let around = |at: usize, side: usize| at.saturating_sub(1)..side.min(at + 2);
            for y in around(cell / width, height) {
                around(cell % width, width).for_each(|x| self.raise(y * width + x, wave + 1));
            }
        }
        let Self { levels, waves, flashes, waves_begun, .. } = std::mem::take(self);
        let (levels, waves) = (Grid::new(width, height, levels), Grid::new(width, height, waves));
        let step = Step { number: last.number + 1, levels, waves, flashes };
        Some(Cascade { step, waves: waves_begun })
    }

    fn raise(&mut self, cell: usize, wave: u32) {
        match (self.waves[cell], self.levels[cell]) {
            (Some(_), _) => {}
            (None, 9) => {
                (self.waves[cell], self.levels[cell]) = (Some(wave), 0);
                self.queue.push_back((cell, wave));
            }
            (None, _) => self.levels[cell] += 1,
        }
    }
}

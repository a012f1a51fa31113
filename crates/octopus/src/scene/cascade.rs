//! One step with the timing of its flashes, worked out a few cells at a time.
//!
//! [`Steps`](crate::Steps) finishes each step that it starts, which on a large grid would stop the
//! player from answering keys. This does the same work from a queue, and can stop after any cell.
//!
//! Several steps are in memory at once, so a cell is one byte. One that flashed is at level 0, which
//! leaves the byte free to say when:
//!
//! ```text
//!  0..=9     did not flash, and has this level
//! 10..=255   flashed in wave 0..=245
//! ```
//!
//! In a step with more waves than that, each number stands for 2, 4, 8 or more waves in a row.

use std::collections::VecDeque;

use grid::{Grid, Point};
use show::{ease, mix};

/// The beats from one wave to the next, and the most for all the waves of a step.
const WAVE_BEATS: f32 = 0.3;
const CASCADE_BEATS: f32 = 12.0;
/// The beats for which a flash is white, if it does not fade.
const FLASH_BEATS: f32 = 0.55;
/// The beats for which a step in which all flash is held.
const FINALE_BEATS: f32 = 3.0;

/// The byte of a cell that flashed in the first wave.
const FIRST_WAVE: u8 = 10;

#[derive(Debug)]
pub struct Cascade {
    /// Which step this is, counted from 1.
    pub number: u64,
    pub flashes: u64,
    /// How many waves it has, as they are numbered in `cells`.
    pub waves: u32,
    pub cells: Grid<u8>,
}

impl Cascade {
    /// The grid before any step.
    pub fn at_rest(levels: Grid<u8>) -> Self {
        Self { number: 0, flashes: 0, waves: 0, cells: levels }
    }

    /// A cell's level at the end of the step.
    pub fn level(&self, cell: Point) -> u8 {
        level(self.cells[cell])
    }

    /// The wave in which a cell flashed, if it did.
    pub fn wave(&self, cell: Point) -> Option<u32> {
        self.cells[cell].checked_sub(FIRST_WAVE).map(u32::from)
    }

    pub fn is_synchronised(&self) -> bool {
        self.flashes == self.cells.cells().len() as u64
    }

    /// The beat on which a wave flashes.
    pub fn onset(&self, wave: u32) -> f32 {
        0.4 + wave as f32 * WAVE_BEATS.min(CASCADE_BEATS / self.waves.max(1) as f32)
    }

    pub fn beats(&self) -> f32 {
        self.onset(self.waves) + 0.6 + if self.is_synchronised() { FINALE_BEATS } else { 0.0 }
    }

    /// The beat that a cell shows if it does not fade: the start of the step, its flash, or the end.
    pub fn key_beat(&self, cell: Point, time: f32) -> f32 {
        match self.wave(cell).map(|wave| self.onset(wave)) {
            Some(onset) if time < onset => 0.0,
            Some(onset) if time < onset + FLASH_BEATS => onset,
            _ => self.beats(),
        }
    }

    /// How bright a wave is, from its onset to the end of the step.
    pub fn glow(&self, wave: u32, time: f32) -> f32 {
        let ember = if self.is_synchronised() { 0.85 } else { 0.52 };
        mix(1.0, ember, ease(time - self.onset(wave), -0.3..2.0))
    }
}

/// A step that is under way.
#[derive(Clone, Debug, Default)]
pub struct PartialStep {
    cells: Vec<u8>,
    /// The cells that have flashed but not yet lit their neighbours, in the order of their waves.
    queue: VecDeque<u32>,
    /// How many at the front of the queue belong to the wave that is spreading.
    left_in_wave: usize,
    waves_begun: u32,
    /// Each wave number in `cells` stands for 2 to the power of this many real waves.
    merged: u32,
    flashes: u64,
}

impl PartialStep {
    /// Goes on with the step after `last`, taking from `budget` one for each cell that it touches.
    /// Once it has returned the step, it is ready for the next.
    pub fn work(&mut self, last: &Cascade, budget: &mut u64) -> Option<Cascade> {
        let (width, height) = (last.cells.width(), last.cells.height());
        let unread = &last.cells.cells()[self.cells.len()..];
        self.cells.reserve_exact(unread.len());
        for &cell in unread {
            *budget = budget.checked_sub(1)?;
            self.cells.push(level(cell));
            self.raise(self.cells.len() - 1);
        }
        while let Some(&cell) = self.queue.front() {
            *budget = budget.checked_sub(8)?;
            if self.left_in_wave == 0 {
                self.begin_wave();
            }
            self.queue.pop_front();
            (self.flashes, self.left_in_wave) = (self.flashes + 1, self.left_in_wave - 1);
            let around = |at: usize, side: usize| at.saturating_sub(1)..side.min(at + 2);
            for y in around(cell as usize / width, height) {
                around(cell as usize % width, width).for_each(|x| self.raise(y * width + x));
            }
        }
        let Self { cells, flashes, waves_begun, merged, .. } = std::mem::take(self);
        let (waves, cells) = (waves_begun.div_ceil(1 << merged), Grid::new(width, height, cells));
        Some(Cascade { number: last.number + 1, flashes, waves, cells })
    }

    fn begin_wave(&mut self) {
        (self.left_in_wave, self.waves_begun) = (self.queue.len(), self.waves_begun + 1);
        if self.waves_begun >> self.merged > u32::from(u8::MAX - FIRST_WAVE) {
            self.merged += 1;
            for cell in &mut self.cells {
                *cell -= cell.saturating_sub(FIRST_WAVE).div_ceil(2);
            }
        }
    }

    /// Adds 1 to a cell. If that makes it flash, it belongs to the wave that begins next.
    fn raise(&mut self, cell: usize) {
        match self.cells[cell] {
            FIRST_WAVE.. => {}
            9 => {
                self.cells[cell] = FIRST_WAVE + (self.waves_begun >> self.merged) as u8;
                self.queue.push_back(cell as u32);
            }
            _ => self.cells[cell] += 1,
        }
    }
}

fn level(cell: u8) -> u8 {
    if cell < FIRST_WAVE { cell } else { 0 }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_waves_of_a_long_cascade_are_merged_evenly() {
        // The flash runs along the row, one cell to a wave.
        for (length, merged) in [(245, 1), (246, 2), (1000, 8)] {
            let row = Grid::from_fn(length, 1, |cell| if cell.x == 0 { 9 } else { 8 });
            let step = PartialStep::default().work(&Cascade::at_rest(row), &mut 1_000_000).unwrap();
            assert!(
                step.cells
                    .rect()
                    .points()
                    .all(|cell| step.wave(cell) == Some(cell.x as u32 / merged))
            );
            assert_eq!(
                (step.waves, step.flashes),
                ((length as u32).div_ceil(merged), length as u64)
            );
        }
    }
}

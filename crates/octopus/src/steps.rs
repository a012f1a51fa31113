//! The rule, followed to the letter. This is also the model that the engines must equal.

use grid::{Grid, Point};

/// What happened in one step.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// Which step this is, counted from 1.
    pub number: u64,
    /// The levels at its end.
    pub levels: Grid<u8>,
    /// The wave in which each cell flashed, if it did. Wave 0 needed no neighbour's help, and each
    /// later wave was set off by the one before.
    pub waves: Grid<Option<u32>>,
    /// How many cells flashed.
    pub flashes: u64,
}

impl Step {
    /// Whether every cell flashed.
    pub fn is_synchronised(&self) -> bool {
        self.flashes == self.levels.cells().len() as u64
    }
}

/// The endless iterator of [`Cave::steps`](crate::Cave::steps). A clone goes on from the same step.
#[derive(Clone, Debug)]
pub struct Steps {
    levels: Grid<u8>,
    taken: u64,
}

impl Steps {
    pub(crate) fn new(levels: Grid<u8>) -> Self {
        Self { levels, taken: 0 }
    }
}

impl Iterator for Steps {
    type Item = Step;

    fn next(&mut self) -> Option<Step> {
        let levels = &mut self.levels;
        let rect = levels.rect();
        let mut waves = levels.map(|_| None);
        let mut flashes = 0;

        // A level passes through 10 once, however far it climbs.
        let mut raise = |point: &Point| {
            levels[*point] += 1;
            levels[*point] == 10
        };
        let mut flashing: Vec<Point> = rect.points().filter(&mut raise).collect();
        let mut wave = 0;
        while !flashing.is_empty() {
            for &point in &flashing {
                waves[point] = Some(wave);
            }
            flashes += flashing.len() as u64;
            let lit = flashing.iter().flat_map(|&point| waves.neighbours(point));
            flashing = lit.filter(&mut raise).collect();
            wave += 1;
        }

        self.levels = levels.map(|&level| if level > 9 { 0 } else { level });
        self.taken += 1;
        Some(Step { number: self.taken, levels: self.levels.clone(), waves, flashes })
    }
}

//! How far a run has gone, and its populations on the way.

use std::collections::BTreeMap;
use std::mem;

use show::{BigUint, Scene, approximate};

/// With more samples than this, only one is kept for each of half as many columns.
const MAX_SAMPLES: usize = 400;
const COLUMNS: usize = MAX_SAMPLES / 2;
/// A line is drawn across no more than this share of the chart, if it would skip a step.
const MAX_GAP: f64 = 0.02;

#[derive(Clone, Debug)]
pub struct Chart {
    first: BigUint,
    last: BigUint,
    samples: BTreeMap<BigUint, f64>,
    /// Whether a leap has left a gap that nobody has tried to fill.
    leapt: bool,
}

impl Chart {
    pub fn new(scene: &dyn Scene) -> Self {
        let (first, last) = (scene.step(), scene.step());
        let mut chart = Self { first, last, samples: BTreeMap::new(), leapt: false };
        chart.record(scene);
        chart
    }

    /// Takes in the step that is shown.
    pub fn record(&mut self, scene: &dyn Scene) {
        let before = self.last.clone();
        self.reach(scene.step());
        self.leapt |= self.is_gap(&before, &self.last);
        if let Some(&population) = scene.status().trend.last() {
            self.insert(scene.step(), population);
        }
    }

    /// Takes in the population at a step between the ends.
    pub fn insert(&mut self, step: BigUint, population: f64) {
        self.samples.insert(step, population);
        if self.samples.len() > MAX_SAMPLES {
            let column = |step: &BigUint| (self.place(step) * COLUMNS as f64) as usize;
            let mut kept: Vec<_> = self.samples.clone().into_iter().collect();
            kept.dedup_by_key(|(step, _)| column(step));
            self.samples = kept.into_iter().collect();
        }
    }

    /// The steps that would fill it in. They are asked for once after each leap.
    pub fn take_wanted(&mut self) -> Option<Vec<BigUint>> {
        let step = |column| &self.first + (&self.last - &self.first) * column / COLUMNS;
        mem::take(&mut self.leapt).then(|| (1..COLUMNS).map(step).collect())
    }

    /// Makes sure that it goes as far as `step`.
    pub fn reach(&mut self, step: BigUint) {
        self.last = step.max(self.last.clone());
    }

    pub fn ends(&self) -> (&BigUint, &BigUint) {
        (&self.first, &self.last)
    }

    /// Where a step lies between the ends, from 0 to 1.
    pub fn place(&self, step: &BigUint) -> f64 {
        approximate(&(step - &self.first)) / approximate(&(&self.last - &self.first)).max(1.0)
    }

    /// The stretches that have been sampled.
    pub fn lines(&self) -> Vec<Vec<[f64; 2]>> {
        let peak = self.samples.values().copied().fold(1.0, f64::max);
        let point = |&(step, count): &(&BigUint, &f64)| [self.place(step), count / peak];
        let samples: Vec<_> = self.samples.iter().collect();
        let lines = samples.chunk_by(|(from, _), (to, _)| !self.is_gap(from, to));
        lines.map(|line| line.iter().map(point).collect()).collect()
    }

    fn is_gap(&self, from: &BigUint, to: &BigUint) -> bool {
        from + 1u8 < *to && self.place(to) - self.place(from) > MAX_GAP
    }
}

//! How far a run has gone, and its populations on the way.

use std::collections::BTreeMap;

use show::{BigUint, Scene};

use crate::player::float;

/// With more samples than this, only one is kept for each of half as many columns.
const MAX_SAMPLES: usize = 400;

#[derive(Clone, Debug)]
pub struct Chart {
    first: BigUint,
    last: BigUint,
    samples: BTreeMap<BigUint, f64>,
}

impl Chart {
    pub fn new(scene: &dyn Scene) -> Self {
        let mut chart = Self { first: scene.step(), last: scene.step(), samples: BTreeMap::new() };
        chart.record(scene);
        chart
    }

    /// Takes in the step that is shown.
    pub fn record(&mut self, scene: &dyn Scene) {
        self.reach(scene.step());
        if let Some(&population) = scene.status().trend.last() {
            self.samples.insert(scene.step(), population);
        }
        if self.samples.len() > MAX_SAMPLES {
            let column = |step: &BigUint| (self.place(step) * (MAX_SAMPLES / 2) as f64) as usize;
            let mut kept: Vec<_> = self.samples.clone().into_iter().collect();
            kept.dedup_by_key(|(step, _)| column(step));
            self.samples = kept.into_iter().collect();
        }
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
        float(&(step - &self.first)) / float(&(&self.last - &self.first)).max(1.0)
    }

    pub fn line(&self) -> Vec<[f64; 2]> {
        let peak = self.samples.values().copied().fold(1.0, f64::max);
        self.samples.iter().map(|(step, count)| [self.place(step), count / peak]).collect()
    }
}

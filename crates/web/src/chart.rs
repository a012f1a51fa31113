//! How far a run has gone, and its populations on the way.

use std::collections::BTreeMap;
use std::mem;

use num_traits::FromPrimitive;
use show::{BigUint, Scene, approximate};

/// With more samples than this, only one is kept for each of half as many columns.
const MAX_SAMPLES: usize = 400;
const COLUMNS: usize = MAX_SAMPLES / 2;
/// A line is drawn across no more than this share of the chart, if it would skip a step.
const MAX_GAP: f64 = 0.02;
/// A chart of more steps than this is logarithmic, so that its first steps can still be reached.
const MAX_LINEAR: f64 = 100_000.0;

#[derive(Clone, Debug)]
pub struct Chart {
    first: BigUint,
    last: BigUint,
    samples: BTreeMap<BigUint, f64>,
    /// Whether a leap has left a gap that nobody has tried to fill.
    has_new_gap: bool,
}

impl Chart {
    /// A chart of the one step that is shown.
    pub fn new(scene: &dyn Scene) -> Self {
        let mut chart = Self::unsampled(scene.step(), scene.step());
        chart.record(scene);
        chart
    }

    /// A chart of these steps, of which nothing is known yet.
    pub fn unsampled(first: BigUint, last: BigUint) -> Self {
        let has_new_gap = first < last;
        Self { last: last.max(first.clone()), first, samples: BTreeMap::new(), has_new_gap }
    }

    /// Takes in the step that is shown.
    pub fn record(&mut self, scene: &dyn Scene) {
        let before = self.last.clone();
        self.extend_to(scene.step());
        self.has_new_gap |= self.is_gap(&before, &self.last);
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
        let is_wanted = mem::take(&mut self.has_new_gap);
        let step = |column| self.step_at(column as f64 / COLUMNS as f64);
        is_wanted.then(|| (1..COLUMNS).map(step).collect())
    }

    /// Makes sure that it goes as far as `step`.
    pub fn extend_to(&mut self, step: BigUint) {
        self.last = step.max(self.last.clone());
    }

    pub fn ends(&self) -> (&BigUint, &BigUint) {
        (&self.first, &self.last)
    }

    /// The steps from first to last, roughly.
    pub fn length(&self) -> f64 {
        approximate(&(&self.last - &self.first))
    }

    pub fn is_logarithmic(&self) -> bool {
        self.length() > MAX_LINEAR
    }

    /// Where a step lies between the ends, from 0 to 1.
    pub fn place(&self, step: &BigUint) -> f64 {
        let (steps, length) = (approximate(&(step - &self.first)), self.length());
        if self.is_logarithmic() {
            (steps / self.knee()).ln_1p() / (length / self.knee()).ln_1p()
        } else {
            steps / length.max(1.0)
        }
    }

    /// The step at a place from 0 to 1.
    pub fn step_at(&self, place: f64) -> BigUint {
        let length = self.length();
        let steps = if self.is_logarithmic() {
            self.knee() * (place * (length / self.knee()).ln_1p()).exp_m1()
        } else {
            length * place
        };
        let step = &self.first + BigUint::from_f64(steps.round()).unwrap_or_default();
        // A float cannot count all the way to a distant end.
        if place < 1.0 { step.min(self.last.clone()) } else { self.last.clone() }
    }

    /// The stretches that have been sampled.
    pub fn lines(&self) -> Vec<Vec<[f64; 2]>> {
        let peak = self.samples.values().copied().fold(1.0, f64::max);
        let point = |&(step, count): &(&BigUint, &f64)| [self.place(step), count / peak];
        let samples: Vec<_> = self.samples.iter().collect();
        let lines = samples.chunk_by(|(from, _), (to, _)| !self.is_gap(from, to));
        lines.map(|line| line.iter().map(point).collect()).collect()
    }

    /// Up to about this many steps a logarithmic chart is linear, with one or two steps to each
    /// thousandth of its width, which is a notch of the page's slider.
    fn knee(&self) -> f64 {
        2000.0 / self.length().ln()
    }

    fn is_gap(&self, from: &BigUint, to: &BigUint) -> bool {
        from + 1u8 < *to && self.place(to) - self.place(from) > MAX_GAP
    }
}

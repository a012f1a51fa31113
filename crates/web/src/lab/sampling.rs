//! The populations that a leap passed over.
//!
//! A leap is quick because it stops nowhere, so the chart gets a second run of its own, for as long
//! as that is cheap. What it does not reach stays a gap.

use life::{BigUint, Error, Job, Pattern, Populations, Sample, Scene, Work};
use show::approximate;

use crate::chart::Chart;
use crate::limits::settings;
use crate::player::Player;

/// A slice is at most a tenth of a millisecond or so, and a sample takes at least one.
const SLICE: Work = 100_000;
const MAX_SLICES: usize = 600;
/// Loading and counting cells is outside the budget, so a larger pattern is not followed.
const MAX_POPULATION: u32 = 20_000;

/// Samples the gap that the last leap left in the chart, once the player is paused.
pub fn fill_gaps(Player { chart, playback, backwards }: &mut Player<Scene>) {
    if !playback.is_playing()
        && backwards.is_none()
        && let Some(steps) = chart.take_wanted()
    {
        // A run that fails leaves the gap, which the chart shows as such.
        sample(playback.scene().timeline().start(), steps, chart).ok();
    }
}

fn sample(start: &Pattern, steps: Vec<BigUint>, chart: &mut Chart) -> Result<(), Error> {
    let is_small = |population: &BigUint| *population <= MAX_POPULATION.into();
    if !is_small(&start.cells.population()) {
        return Ok(());
    }
    let mut job = Populations::at(start.clone(), steps, settings())?;
    for _ in 0..MAX_SLICES {
        if job.resume(SLICE)?.is_some()
            || job.samples().last().is_some_and(|it| !is_small(&it.population))
        {
            break;
        }
    }
    for Sample { generation, population } in job.samples() {
        chart.insert(generation.clone(), approximate(population));
    }
    Ok(())
}

//! How much work an engine gets while another is the faster.
//!
//! The faster engine's work so far and a forecast of its rest make a total, and a slower one gets a share of that.
//! The share is small if it is far slower, and at most a seventh, so a long run takes little longer than on its
//! best engine. An engine with *prospects* may yet become far faster: HashLife as its memo fills, and tiles
//! if they find a cycle. It gets more, and in a short run as much as the faster one.

/// An engine's share is its gain divided by this.
const DIVISOR: f64 = 16.0;
/// The divisor for an engine with prospects.
const DIVISOR_WITH_PROSPECTS: f64 = 4.0;
/// A lower gain counts as this, so that every engine gets something.
const LEAST_GAIN: f64 = 0.25;
const MOST_SHARE: f64 = 1.0 / 7.0;
/// A forecast is believed up to this many times the work done.
const HORIZON: f64 = 12.0;
const MOST_HEAD_START: f64 = 1.5e8;

/// The pace is measured each time that the generations have grown by this factor.
const INTERVAL: f64 = 1.25;
/// About HashLife's first leap, and the most that a later one adds, as a multiple of all before it.
const FIRST_LEAP: f64 = 8.0;
const NEXT_LEAP: f64 = 3.0;
/// An engine is speeding up if it is now this many times as fast as on average.
const SPEEDING_UP: f64 = 3.0;

/// All the work that a slower engine may have had, once the faster has `done` so much and has so much `ahead`.
/// The `gain` is its speed as a share of the other's.
pub fn allowance(done: f64, ahead: f64, gain: f64, has_prospects: bool) -> f64 {
    let share = gain.max(LEAST_GAIN) / if has_prospects { DIVISOR_WITH_PROSPECTS } else { DIVISOR };
    share.min(MOST_SHARE) * (done + ahead).min(HORIZON * done)
}

/// What an engine with prospects gets on top of its allowance. It matters only in a short run.
pub fn head_start(done: f64) -> f64 {
    done.min(MOST_HEAD_START)
}

/// Some work, and the generations that it covered.
#[derive(Clone, Copy, Default)]
struct Tally {
    work: f64,
    generations: f64,
}

/// Measures an engine's *pace*: its work for a generation, lately.
#[derive(Default)]
pub struct Pace {
    total: Tally,
    /// The total at the end of the latest whole interval, and what that interval added.
    marked: Tally,
    latest: Tally,
}

impl Pace {
    pub fn add(&mut self, work: f64, generations: f64) {
        let Self { total, marked, latest } = self;
        (total.work, total.generations) = (total.work + work, total.generations + generations);
        if total.generations > INTERVAL * marked.generations {
            let generations = total.generations - marked.generations;
            (*latest, *marked) = (Tally { work: total.work - marked.work, generations }, *total);
        }
    }

    /// An unfinished leap counts as if it were about to end.
    pub fn get(&self) -> f64 {
        let leap = (NEXT_LEAP * self.total.generations).max(FIRST_LEAP);
        ((self.total.work - self.marked.work) / leap)
            .max(self.latest.work / self.latest.generations.max(1.0))
    }

    /// The latest interval's pace, as a multiple of the mean.
    pub fn trend(&self) -> f64 {
        let Self { marked, latest, .. } = self;
        latest.work * marked.generations / (marked.work * latest.generations).max(1.0)
    }

    /// Whether the pace is falling fast, as HashLife's does once it knows a pattern.
    pub fn is_speeding_up(&self) -> bool {
        SPEEDING_UP * self.trend() < 1.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_run_loses_under_a_fifth_to_a_slower_engine() {
        let total = 4e9;
        for done in [1e6, 1e8, 1e9, total] {
            for gain in [0.0, 0.5, 1.0] {
                assert!(allowance(done, total - done, gain, true) + head_start(done) < total / 5.0);
            }
        }
    }

    #[test]
    fn a_hopeless_engine_gets_a_little_and_a_far_target_does_not_starve_the_faster() {
        assert!((1e7..2e7).contains(&allowance(1e9, 0.0, 0.0, false)));
        assert!(allowance(1e9, 1e60, 1.0, true) + head_start(1e9) < 2e9);
    }

    #[test]
    fn the_pace_is_that_of_the_latest_leap_until_the_next_has_cost_more() {
        let mut pace = Pace::default();
        pace.add(8000.0, 16.0);
        pace.add(4800.0, 48.0);
        pace.add(9600.0, 0.0);
        assert_eq!(pace.get().round() as u32, 100);
        pace.add(28_800.0, 0.0);
        assert_eq!(pace.get().round() as u32, 200);
    }

    #[test]
    fn leaps_that_all_cost_the_same_are_speeding_up() {
        let (mut regular, mut chaotic) = (Pace::default(), Pace::default());
        for length in [16.0, 48.0, 192.0, 768.0, 3072.0] {
            regular.add(1000.0, length);
            chaotic.add(length * length, length);
        }
        assert!(regular.is_speeding_up() && !chaotic.is_speeding_up() && chaotic.trend() > 1.0);
    }

    #[test]
    fn the_pace_follows_a_soup_as_it_settles() {
        let mut pace = Pace::default();
        for step in 0..1000 {
            pace.add(if step < 500 { 8000.0 } else { 80.0 }, 8.0);
        }
        assert_eq!(pace.get().round() as u32, 10);
    }
}

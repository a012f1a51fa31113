//! The generation from which a pattern that settles is only its final objects.
//!
//! The population can turn periodic sooner, since the last step of a reaction may move cells and leave
//! their number as it is. So the final objects are traced back along their paths, and compared with what
//! was really there.

use grid::Point;
use life_pattern::{Cells, Error};

use super::subject::{Subject, next_guess};

/// What is known of a pattern that has settled. All cells are placed as in the pattern's file.
pub struct Settled {
    /// The final objects at `time`.
    pub groups: Vec<Group>,
    pub time: u64,
    /// The time from which the population is periodic.
    pub steady_from: u64,
    /// The cells of a time no later than that, to run on from.
    pub earlier: (Cells, u64),
}

/// Objects that all move by one shift in one period.
pub struct Group {
    pub cells: Cells,
    pub period: u64,
    pub shift: Point,
}

impl Settled {
    /// The first time at which there are only the final objects.
    pub async fn lifespan<'a>(&self, subject: &'a Subject<'a>) -> Result<u64, Error> {
        let mut before = subject.snapshot(self.earlier.0.clone(), self.earlier.1);
        let mut left = self.steady_from..self.time;
        while let Some(time) = next_guess(self.steady_from, &left) {
            let real = subject.later(&before, time).await?;
            if real.cells == self.traced_back(subject, time).await? {
                left.end = time;
            } else {
                (before, left.start) = (real, time + 1);
            }
        }
        Ok(left.start)
    }

    /// The final objects at an earlier time, had they always been there.
    pub async fn traced_back<'a>(
        &self,
        subject: &'a Subject<'a>,
        time: u64,
    ) -> Result<Cells, Error> {
        let mut all = Cells::default();
        for Group { cells, period, shift } in &self.groups {
            let periods = (self.time - time).div_ceil(*period);
            let group = subject.snapshot(cells.clone(), self.time);
            let in_phase = subject.later(&group, time + periods * period).await?;
            all = all.with(&in_phase.cells.moved(&(*shift * -(periods as i64)).into()))?;
        }
        Ok(all)
    }
}

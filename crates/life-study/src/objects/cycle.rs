//! A pattern that returns to its own shape, and the figures by which such patterns are compared.

use std::borrow::Cow;

use grid::{Point, Rect};
use life_pattern::Error;
use rustc_hash::FxHashSet;

use super::stepper::{ListStepper, indices, shift};

/// The most cells, over all generations, that a search for a cycle steps.
const MAX_CELLS: u64 = 4_000_000;

/// A pattern through one period.
#[derive(Clone, Debug)]
pub struct Cycle {
    /// The cells of each generation, from the stepper's time 0. The last phase repeats the first, perhaps moved.
    pub phases: Vec<Vec<Point>>,
}

impl Cycle {
    /// The memory for each cell of each phase, with room to split the cycle into objects.
    pub const CELL_BYTES: u64 = 64;

    /// The cycle of these cells, if they return to their shape within `limit` generations.
    pub fn find(cells: &[Point], stepper: &ListStepper, limit: u64) -> Option<Self> {
        Self::find_within(cells, stepper, limit, u64::MAX).ok().flatten()
    }

    /// [`Cycle::find`] with a limit on memory. It fails if a step, or the cycle that it finds, needs
    /// over `max_bytes`.
    pub fn find_within(
        cells: &[Point],
        stepper: &ListStepper,
        limit: u64,
        max_bytes: u64,
    ) -> Result<Option<Self>, Error> {
        let (mut phases, mut total) = (vec![cells.to_vec()], 0);
        for time in 0..limit as usize {
            let now = &phases[phases.len() - 1];
            if now.is_empty() || total > MAX_CELLS {
                break;
            }
            let Some(room) = max_bytes.checked_sub(ListStepper::CELL_BYTES * now.len() as u64)
            else {
                return Err(Error::Memory(max_bytes));
            };
            let next = stepper.step(now, time);
            total += next.len() as u64;
            let returns = shift(cells, &next).is_some() && (time + 1) % stepper.phases() == 0;
            // Most long searches find nothing, and to learn that takes only the latest phase.
            if Self::CELL_BYTES * total > room {
                phases.clear();
            }
            phases.push(next);
            if returns {
                let is_whole = phases.len() == time + 2;
                return if is_whole {
                    Ok(Some(Self { phases }))
                } else {
                    Err(Error::Memory(max_bytes))
                };
            }
        }
        Ok(None)
    }

    /// The cycle with the least period. Where two rules take turns, a cycle is found only after an even
    /// number of generations. But if both rules do the same to every phase, as they may to a block, then
    /// its second half can repeat its first.
    pub fn shortest(&self, stepper: &ListStepper) -> Cow<'_, Self> {
        let half = self.period() / 2;
        let moves = || self.phases.iter().zip(&self.phases[half..]).map(|(a, b)| shift(a, b));
        let may_halve = stepper.takes_turns && self.period() % 4 == 2;
        match moves().next().filter(|_| may_halve) {
            Some(first @ Some(_)) if moves().all(|it| it == first) => {
                Cow::Owned(Self { phases: self.phases[..=half].to_vec() })
            }
            _ => Cow::Borrowed(self),
        }
    }

    /// Whether each phase can be there in odd and in even generations. That is so if the rule does not
    /// alternate, and if two rules that take turns do the same to every phase.
    pub fn ignores_parity(&self, stepper: &ListStepper) -> bool {
        let is_alike =
            |time: usize| stepper.step(&self.phases[time], time + 1) == self.phases[time + 1];
        stepper.phases() == 1 || stepper.takes_turns && (0..self.period()).all(is_alike)
    }

    /// The times in one period at which it could be saved as generation 0 and still do the same.
    pub fn starts(&self, stepper: &ListStepper) -> impl Iterator<Item = usize> + use<> {
        let (first, step) =
            if self.ignores_parity(stepper) { (0, 1) } else { (stepper.starts_odd().into(), 2) };
        (first..self.period()).step_by(step)
    }

    pub fn period(&self) -> usize {
        self.phases.len() - 1
    }

    /// How far it moves in a period.
    pub fn shift(&self) -> Point {
        self.phases[self.period()][0] - self.phases[0][0]
    }

    /// The first generation at which it has its first shape again, in any of the rule's symmetries.
    /// The stepper must start at an even generation.
    pub fn modulus(&self, stepper: &ListStepper) -> usize {
        let images: Vec<_> =
            stepper.symmetries.iter().map(|it| it.image(&self.phases[0])).collect();
        let is_image =
            |&time: &usize| images.iter().any(|i| shift(i, &self.phases[time]).is_some());
        self.starts(stepper).skip(1).find(is_image).unwrap_or(self.period())
    }

    /// The births and deaths in a generation, on average.
    pub fn heat(&self) -> f64 {
        self.changes(1).count() as f64 / self.period() as f64
    }

    /// Every cell that lives at some time.
    pub fn envelope(&self) -> FxHashSet<Point> {
        self.phases.iter().flatten().copied().collect()
    }

    /// The cells that are not always as they were so many generations before. With 1, that is the rotor.
    pub fn changing(&self, generations: usize) -> FxHashSet<Point> {
        self.changes(generations).collect()
    }

    fn changes(&self, generations: usize) -> impl Iterator<Item = Point> {
        let pairs = self.phases.iter().zip(&self.phases[generations..]);
        pairs.flat_map(|(now, later)| [(now, later), (later, now)]).flat_map(|(these, those)| {
            these.iter().copied().filter(|cell| those.binary_search(cell).is_err())
        })
    }

    /// Which entries of the rule's table it needs.
    pub fn used_indices(&self) -> [bool; 512] {
        let mut used = [false; 512];
        for (_, index) in self.phases[1..].iter().flat_map(|phase| indices(phase)) {
            used[usize::from(index)] = true;
        }
        used
    }
}

/// The least rectangle around some cells, if there are any.
pub fn bounds(cells: impl IntoIterator<Item = Point>) -> Option<Rect> {
    cells.into_iter().map(|cell| Rect::new(cell, 1, 1)).reduce(Rect::union)
}

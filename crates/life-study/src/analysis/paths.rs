//! Whether two parts that keep their speeds can ever come near each other.
//!
//! Each is taken as a box that glides smoothly, and is large enough to hold the part at all times.
//! Lengths are multiplied by the period, so that they stay whole numbers. An answer of "never" is a
//! proof. Any other may be too cautious, and the pattern is then run on and tried again.

use grid::Point;

use super::parts::{Part, TimedBox};

/// Cells can affect each other from this far.
const REACH: i128 = 2;

/// A box that glides.
#[derive(Clone, Copy)]
pub struct Extent {
    /// Its least and its greatest coordinate along each axis, at the start.
    sides: [[i128; 2]; 2],
    period: i128,
}

fn axes(point: Point) -> [i128; 2] {
    [point.x.into(), point.y.into()]
}

impl Extent {
    /// The box that holds the part throughout, if it glides by `shift` in each period.
    pub fn of(part: &Part, shift: Point, period: usize) -> Self {
        Self::around(&part.spans, shift, period)
    }

    /// The box that holds these throughout, with a margin of half the reach.
    pub fn around(spans: &[TimedBox], shift: Point, period: usize) -> Self {
        let (period, mut sides) = (period as i128, [[i128::MAX, i128::MIN]; 2]);
        for span in spans {
            let first = axes(span.bounds.corner);
            let lengths = axes(Point::new(span.bounds.width, span.bounds.height));
            for (axis, [least, most]) in sides.iter_mut().enumerate() {
                for glided in span.times.map(|time| axes(shift)[axis] * i128::from(time)) {
                    let last = first[axis] + lengths[axis] - 1;
                    *least = (*least).min((first[axis] - REACH / 2) * period - glided);
                    *most = (*most).max((last + REACH / 2) * period - glided);
                }
            }
        }
        Self { sides, period }
    }

    pub fn moved(self, step: Point) -> Self {
        let side = |axis: usize| self.sides[axis].map(|at| at + axes(step)[axis] * self.period);
        Self { sides: [side(0), side(1)], ..self }
    }

    /// The same box, for a period that is so many times as long.
    pub fn repeated(self, times: u64) -> Self {
        let times = i128::from(times);
        Self {
            sides: self.sides.map(|side| side.map(|at| at * times)),
            period: self.period * times,
        }
    }

    /// The box around two that have one period and one shift.
    pub fn union(self, other: Self) -> Self {
        let side = |axis: usize| {
            let ([a, b], [c, d]) = (self.sides[axis], other.sides[axis]);
            [a.min(c), b.max(d)]
        };
        Self { sides: [side(0), side(1)], ..self }
    }

    /// The moves of this box that make it touch another of the same period.
    fn moves_to(self, other: Self) -> [[i128; 2]; 2] {
        let [ours, theirs] = [self.sides, other.sides];
        [0, 1].map(|axis| [theirs[axis][0] - ours[axis][1], theirs[axis][1] - ours[axis][0]])
    }

    /// Whether it misses another of the same period, if it moves by any share of `drift`, and however far in
    /// each of the `directions`. It does if some line has those moves on one side, and all that touch on the other.
    pub fn misses(self, other: Self, drift: Point, directions: &[Point]) -> bool {
        let moves = self.moves_to(other);
        let separates = |[x, y]: [i128; 2]| {
            let along = |step: Point| x * i128::from(step.x) + y * i128::from(step.y);
            let furthest = x * moves[0][usize::from(x > 0)] + y * moves[1][usize::from(y > 0)];
            furthest < along(drift).min(0) * self.period
                && directions.iter().all(|&direction| along(direction) >= 0)
        };
        let lines = [Point::new(0, 1), Point::new(1, 0), drift];
        let mut lines = lines.iter().chain(directions).map(|&line| axes(line));
        lines.any(|[x, y]| separates([y, -x]) || separates([-y, x]))
    }

    /// For how many whole periods it stays clear of the other, if it moves by `shift` in each.
    pub fn periods_until(self, other: Self, shift: Point) -> u64 {
        let until = |([least, most], step): ([i128; 2], i128)| {
            (if step > 0 { least } else { most }).checked_div(step * self.period).unwrap_or(0)
        };
        let periods = self.moves_to(other).into_iter().zip(axes(shift)).map(until).max();
        periods.unwrap_or(0).clamp(0, u64::MAX.into()) as u64
    }
}

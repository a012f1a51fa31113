//! What two objects do without the third, which tells whether the third takes part.

use grid::{Point, Rect};

use super::ash::{Ash, Runner};
use crate::objects::{Shapes, Track, bounds, cells_at, population_at};

/// The most even generations that are kept, and the most cells in them all.
const MAX_SNAPSHOTS: usize = 1024;
const MAX_CELLS: usize = 1_000_000;

/// A collision of two. Its time counts from the start of its run.
pub struct Reaction {
    /// The cells of each even generation and their box, until there is only the ash or a limit is reached.
    snapshots: Vec<(Vec<Point>, Option<Rect>)>,
    ash: Option<Ash>,
}

impl Reaction {
    pub fn new(start: &[Point], runner: &mut Runner) -> Self {
        let ash = runner.settle(start);
        let count =
            ash.as_ref().map_or(MAX_SNAPSHOTS, |ash| MAX_SNAPSHOTS.min(ash.time as usize / 2));
        let mut total = 0;
        let kept = runner.even_generations(start).take(count).take_while(|cells| {
            total += cells.len();
            total <= MAX_CELLS
        });
        let snapshots = kept.map(|cells| (bounds(cells.iter().copied()), cells));
        Self { snapshots: snapshots.map(|(bounds, cells)| (cells, bounds)).collect(), ash }
    }

    /// Whether an object may come near enough to change anything. If the reaction never settles, only
    /// its snapshots count.
    pub fn may_meet(&self, third: Track<'_>, shapes: &Shapes) -> bool {
        let is_near = |(time, (cells, bounds)): (i64, &(Vec<Point>, Option<Rect>))| {
            // A cell can affect the frame from one cell away, and both can spread by one before the next snapshot.
            let reach = third.frame(time).grown(3);
            bounds.is_some_and(|bounds| bounds.intersection(reach).is_some())
                && cells.iter().any(|&cell| reach.contains(cell))
        };
        let meets_ash = |ash: &Ash| {
            let (third, tracks) = (third.since(ash.time), ash.tracks(shapes));
            2 * (self.snapshots.len() as i64) < ash.time
                || tracks.iter().map(|piece| piece.since(ash.time)).any(|piece| {
                    let times = third.times_near(piece);
                    (times.start.max(0)..times.end).any(|time| third.is_near(piece, time))
                })
        };
        (0..).step_by(2).zip(&self.snapshots).any(is_near)
            || self.ash.as_ref().is_some_and(meets_ash)
    }

    /// Whether the `outcome` with a third object is only what the two leave alone, and the third as if nothing
    /// had happened. The run of the three started so many generations `earlier`.
    pub fn is_unchanged_by(
        &self,
        third: Track<'_>,
        outcome: &Ash,
        earlier: i64,
        shapes: &Shapes,
    ) -> bool {
        self.ash.as_ref().is_some_and(|ash| {
            let time = ash.time.max(outcome.time - earlier);
            let (mut apart, together) = (ash.tracks(shapes), outcome.tracks(shapes));
            apart.push(third);
            population_at(&apart, time) == population_at(&together, time + earlier)
                && cells_at(&apart, time) == cells_at(&together, time + earlier)
        })
    }
}

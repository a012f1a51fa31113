//! All the cells that live during some generations, gathered into groups that are near each other.

use grid::Point;
use life_engine::{Arena, Trace};
use life_pattern::Error;

use super::union_find::UnionFind;

/// How many columns apart two cells may be to count as near, if they are 0, 1 or 2 rows apart.
#[derive(Clone, Copy)]
pub struct Reach([i64; 3]);

impl Reach {
    /// Cells that have a neighbour in common. No others can affect each other.
    pub const INFLUENCE: Self = Self([2, 2, 2]);
    /// A knight's move, which is apgsearch's measure.
    pub const KNIGHT: Self = Self([2, 2, 1]);
}

/// The cells that lived during a run of the arena. Its buffers are kept from one use to the next.
#[derive(Default)]
pub struct Envelope {
    /// The runs of those cells, in reading order.
    pub traces: Vec<Trace>,
    /// The indices of the traces, in groups that are near each other.
    pub groups: UnionFind,
}

/// The rightmost cell of a trace.
#[inline]
pub fn last_cell(trace: &Trace) -> Point {
    trace.start + Point::new(i64::from(trace.length) - 1, 0)
}

/// The cells of a trace that live at the end.
pub fn live_cells(trace: &Trace) -> impl Iterator<Item = Point> {
    life_pattern::bits::set(trace.live.into()).map(|x| trace.start + Point::new(x.into(), 0))
}

impl Envelope {
    /// Runs the arena on for an even number of generations, and takes their envelope. It fails if
    /// the arena and the envelope outgrow `max_bytes`.
    pub fn trace(
        &mut self,
        arena: &mut Arena,
        generations: u64,
        reach: Reach,
        max_bytes: u64,
    ) -> Result<(), Error> {
        arena.trace(generations, max_bytes, &mut self.traces)?;
        self.group(reach);
        Ok(())
    }

    /// Sorts the traces, and gathers them into groups.
    pub fn group(&mut self, reach: Reach) {
        let Self { traces, groups } = self;
        traces.sort_unstable_by_key(|trace| trace.start);
        groups.reset(traces.len());
        // For this row and the two above, the first trace that can still be near.
        let mut nearest = [0; 3];
        for (index, trace) in traces.iter().enumerate() {
            for ((first, reach), up) in nearest.iter_mut().zip(reach.0).zip(0..) {
                let from = trace.start - Point::new(reach, up);
                let to = last_cell(trace) + Point::new(reach, -up);
                while last_cell(&traces[*first]) < from {
                    *first += 1;
                }
                for other in (*first..index).take_while(|&other| traces[other].start <= to) {
                    groups.join(index, other);
                }
            }
        }
    }
}

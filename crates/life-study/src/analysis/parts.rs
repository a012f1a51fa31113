//! Runs a pattern for one period, and finds the parts of it that take no notice of each other.
//!
//! Two live cells can affect each other only if they have a neighbour in common. So each live cell starts
//! with a label of its own, and the pattern is run a few generations at a time. All cells that live in those
//! generations, their *envelope*, fall into groups that are out of each other's reach. The labels in one group
//! are merged, and pass to its new cells. In the end each label is a part that has run just as it would alone.

use std::collections::BTreeSet;

use grid::{Point, Rect};
use life_engine::{Arena, Work};
use life_pattern::Error;
use rustc_hash::FxHashMap;

use super::meter::Meter;
use crate::objects::{Envelope, Reach, UnionFind, last_cell, live_cells, shift};

/// The work for one trace of an envelope.
const TRACE_WORK: u64 = 100;
/// The arena is loaded afresh this often, so that it forgets the tiles that ships have left.
const RELOAD: u32 = 256;
/// A period is cut into at most so many spans, and a part has a box for each.
const SPANS: usize = 32;

/// A pattern that has been followed through one period, in its independent parts.
pub struct Partition {
    pub parts: Vec<Part>,
    pub period: usize,
    /// The cells at its end.
    pub end: Vec<Point>,
    /// The work that it took.
    pub work: Work,
}

/// Cells that have run as they would alone.
#[derive(Default)]
pub struct Part {
    pub start: Vec<Point>,
    pub end: Vec<Point>,
    /// If it is an *object*, which ends as it started: how far it has moved.
    pub shift: Option<Point>,
    pub spans: Vec<TimedBox>,
}

/// A box that holds some of a part's cells from one time to another.
#[derive(Clone, Copy)]
pub struct TimedBox {
    pub times: [u32; 2],
    pub bounds: Rect,
}

impl Partition {
    /// Runs the cells of an even generation, for an even period, with envelopes of an even `stride` that divides
    /// 256. A long stride is quicker, but joins parts that come near each other only at different times.
    pub async fn follow(
        start: &[Point],
        [period, stride]: [usize; 2],
        arena: &mut Arena,
        max_bytes: u64,
        meter: &Meter,
    ) -> Result<Self, Error> {
        let (mut labels, mut envelope) = (UnionFind::default(), Envelope::default());
        labels.reset(start.len());
        let mut cells: Vec<(Point, usize)> = start.iter().copied().zip(0..).collect();
        let mut spans = vec![Vec::<TimedBox>::new(); start.len()];
        let span_length = period.div_ceil(SPANS) as u32;
        let mut work = 0;
        for time in (0..period as u32).step_by(stride) {
            let end = (time + stride as u32).min(period as u32);
            if time % RELOAD == 0 {
                arena.load(&cells.iter().map(|&(cell, _)| cell).collect::<Vec<_>>(), false);
            }
            envelope.trace(arena, (end - time).into(), Reach::INFLUENCE, max_bytes)?;
            let Envelope { traces, groups } = &mut envelope;
            let (mut owners, mut index) = (vec![None; traces.len()], 0);
            for (cell, label) in cells.drain(..) {
                while last_cell(&traces[index]) < cell {
                    index += 1;
                }
                let owner = *owners[groups.find(index)].get_or_insert(label);
                if owner != label {
                    labels.join(owner, label);
                }
            }
            for (index, trace) in traces.iter().enumerate() {
                let owner = owners[groups.find(index)].expect("every cell is born beside another");
                let (label, bounds) =
                    (labels.find(owner), Rect::new(trace.start, trace.length.into(), 1));
                match spans[label].last_mut().filter(|span| time < span.times[0] + span_length) {
                    Some(span) => (span.times[1], span.bounds) = (end, span.bounds.union(bounds)),
                    None => spans[label].push(TimedBox { times: [time, end], bounds }),
                }
                cells.extend(live_cells(trace).map(|cell| (cell, label)));
            }
            let cost = TRACE_WORK * traces.len() as u64 + arena.bytes() / 8;
            work += cost;
            meter.spend(cost).await;
        }

        let mut parts: Vec<Part> = start.iter().map(|_| Part::default()).collect();
        for ((label, &cell), spans) in start.iter().enumerate().zip(spans) {
            let part = &mut parts[labels.find(label)];
            part.start.push(cell);
            part.spans.extend(spans);
        }
        for &(cell, label) in &cells {
            parts[label].end.push(cell);
        }
        parts.retain(|part| !part.start.is_empty());
        adopt_sparks(&mut parts);
        for part in &mut parts {
            part.shift = shift(&part.start, &part.end);
        }
        Ok(Self { parts, period, end: cells.into_iter().map(|(cell, _)| cell).collect(), work })
    }

    /// The parts that are no objects.
    pub fn active(&self) -> impl Iterator<Item = &Part> {
        self.parts.iter().filter(|part| part.shift.is_none())
    }
}

/// A ship may start with a *spark* that is out of its reach, and dies alone. So a part that ends as itself and
/// some such sparks takes them in, and is then an object.
fn adopt_sparks(parts: &mut Vec<Part>) {
    let sparks = parts.iter().zip(0..).filter(|(part, _)| part.end.is_empty());
    let spark_at: FxHashMap<Point, usize> = sparks
        .flat_map(|(part, index)| part.start.iter().map(move |&cell| (cell, index)))
        .collect();
    for index in 0..parts.len() {
        let Part { start, end, .. } = &parts[index];
        let Some(gained @ 1..) = end.len().checked_sub(start.len()) else { continue };
        let lacking = |shift: Point| {
            let others = end
                .iter()
                .map(|&cell| cell - shift)
                .filter(|cell| start.binary_search(cell).is_err());
            let sparks =
                others.map(|cell| spark_at.get(&cell).copied()).collect::<Option<BTreeSet<_>>>()?;
            (sparks.iter().map(|&spark| parts[spark].start.len()).sum::<usize>() == gained)
                .then_some(sparks)
        };
        let found = end[..=gained].iter().find_map(|&cell| lacking(cell - start[0]));
        for spark in found.into_iter().flatten() {
            let Part { start, spans, .. } = std::mem::take(&mut parts[spark]);
            parts[index].start.extend(start);
            parts[index].start.sort_unstable();
            parts[index].spans.extend(spans);
        }
    }
    parts.retain(|part| !part.start.is_empty());
}

//! Gathers ash into clusters: cells whose traces come within a knight's move of each other.

use grid::Point;
use life_engine::Arena;

use super::settle::GivenUp;
use crate::objects::{Envelope, Reach, bounds, live_cells};

/// A soup with more live cells has exploded, however steady its population seemed.
const MAX_POPULATION: u64 = 1 << 24;
/// The memory to sort one live cell into its cluster.
const CELL_BYTES: u64 = 64;

/// Finds the clusters of one soup after another, and keeps its buffers between them.
#[derive(Default)]
pub struct Clusters {
    envelope: Envelope,
    /// The small clusters that the arena picks out itself.
    shapes: Vec<u64>,
}

/// The live cells of a cluster, moved to the origin.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Cluster {
    /// Up to 8×8 cells, with a byte for each row.
    Small(u64),
    /// In reading order.
    Large(Vec<Point>),
}

impl Cluster {
    /// The cluster of these cells, which are in reading order.
    fn of(cells: impl Iterator<Item = Point> + Clone) -> Option<Self> {
        let bounds = bounds(cells.clone())?;
        let cells = cells.map(|cell| cell - bounds.corner);
        Some(match bounds.width.max(bounds.height) {
            ..=8 => Self::Small(cells.map(|Point { x, y }| 1 << (8 * y + x)).sum()),
            _ => Self::Large(cells.collect()),
        })
    }

    pub fn cells(&self) -> Vec<Point> {
        match self {
            Self::Small(bits) => life_pattern::bits::set(*bits)
                .map(|bit| Point::new((bit % 8).into(), (bit / 8).into()))
                .collect(),
            Self::Large(cells) => cells.clone(),
        }
    }
}

impl Clusters {
    /// Runs the arena on for a `window` of generations, and replaces `found` with each cluster at its
    /// end.
    pub fn find(
        &mut self,
        arena: &mut Arena,
        window: u64,
        max_bytes: u64,
        found: &mut Vec<Cluster>,
    ) -> Result<(), GivenUp> {
        let check = |arena: &Arena| match arena.population() {
            population if population > MAX_POPULATION => Err(GivenUp::Exploded),
            population if CELL_BYTES * population > max_bytes => Err(GivenUp::OutOfMemory),
            _ => Ok(()),
        };
        check(arena)?;
        let Self { envelope, shapes } = self;
        arena.trace_clusters(window, max_bytes, shapes, &mut envelope.traces)?;
        check(arena)?;
        found.clear();
        found.extend(shapes.iter().map(|&shape| Cluster::Small(shape)));

        envelope.group(Reach::KNIGHT);
        let mut cells = Vec::new();
        for (index, trace) in envelope.traces.iter().enumerate() {
            let group = envelope.groups.find(index);
            cells.extend(live_cells(trace).map(|cell| (group, cell)));
        }
        cells.sort_by_key(|&(group, _)| group);
        let groups = cells.chunk_by(|a, b| a.0 == b.0);
        found.extend(groups.filter_map(|group| Cluster::of(group.iter().map(|&(_, cell)| cell))));
        Ok(())
    }
}

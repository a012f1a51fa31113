//! Splits a cluster into the objects that apgsearch would count.
//!
//! Two blocks side by side are two objects, since each would live alone. A block on a table is one,
//! since the table would not. The cells of one period are taken as points in space and time. Those
//! that touch make *islands*, and the islands are then shared out among as many sets as will each run
//! alone just as they do together.

use grid::Point;
use rustc_hash::FxHashMap;

use super::cycle::Cycle;
use super::stepper::{ListStepper, indices};
use super::union_find::UnionFind;

/// The search for a partition ends past this many islands, or this many ways to share them out.
const MAX_ISLANDS: usize = 16;
const MAX_WAYS: usize = 1 << 20;

/// The objects in a cluster.
pub fn split(cycle: Cycle, stepper: &ListStepper) -> Vec<Cycle> {
    let parts = Spacetime::new(&cycle, stepper).parts();
    // A part may have a shorter period than the whole.
    let alone = |part: &Vec<Point>| Cycle::find(part, stepper, cycle.period() as u64);
    match parts.iter().map(alone).collect::<Option<Vec<_>>>() {
        Some(cycles) if cycles.len() > 1 => {
            cycles.into_iter().flat_map(|part| split(part, stepper)).collect()
        }
        _ => vec![cycle],
    }
}

/// A cycle's cells as *points* in space and time, numbered phase by phase. An island is known by its first
/// point, its *root*.
struct Spacetime<'a> {
    cycle: &'a Cycle,
    stepper: &'a ListStepper,
    /// The number of each phase's first point, and then how many points there are.
    starts: Vec<usize>,
    islands: UnionFind,
}

impl<'a> Spacetime<'a> {
    fn new(cycle: &'a Cycle, stepper: &'a ListStepper) -> Self {
        let mut starts = vec![0];
        for phase in &cycle.phases {
            starts.push(starts[starts.len() - 1] + phase.len());
        }
        let mut islands = UnionFind::default();
        islands.reset(starts[cycle.phases.len()]);
        let mut cluster = Self { cycle, stepper, starts, islands: UnionFind::default() };
        for (time, phase) in cycle.phases.iter().enumerate() {
            for (point, &cell) in (cluster.starts[time]..).zip(phase) {
                let times = time..=cycle.period().min(time + 1);
                for other in times.flat_map(|time| cluster.around(time, cell)) {
                    islands.join(point, other);
                }
            }
        }
        for point in 0..cycle.phases[0].len() {
            islands.join(point, cluster.starts[cycle.period()] + point);
        }
        cluster.islands = islands;
        cluster
    }

    /// The first phase's cells, in the parts that the cluster falls into.
    fn parts(mut self) -> Vec<Vec<Point>> {
        let mut groups = self.groups();
        let parts = self.first_phase_by(|point| groups.find(point));
        if parts.len() > 1 {
            return parts;
        }
        while let Some((a, b)) = self.forced_merge() {
            self.islands.join(a, b);
        }
        let roots: Vec<usize> =
            (0..self.starts[1]).filter(|&point| self.islands.find(point) == point).collect();
        let sets = if roots.iter().all(|&root| self.runs_alone(&[root])) {
            (0..roots.len()).collect()
        } else {
            self.partition(&roots).unwrap_or(vec![0; roots.len()])
        };
        let mut islands = self.islands.clone();
        self.first_phase_by(|point| {
            let island = islands.find(point);
            sets[roots.partition_point(|&root| root < island)]
        })
    }

    /// The islands, joined wherever a dead cell has three or more live neighbours.
    fn groups(&self) -> UnionFind {
        let mut groups = self.islands.clone();
        for (time, phase) in self.cycle.phases.iter().enumerate() {
            for (cell, _) in indices(phase).filter(|(_, nine)| nine.count_ones() >= 3) {
                let mut around = self.around(time, cell);
                let first = around.next().unwrap_or_default();
                around.for_each(|other| groups.join(first, other));
            }
        }
        groups
    }

    /// Two islands that must stay together: the first alone would give birth to a cell, and only the second
    /// prevents that.
    fn forced_merge(&mut self) -> Option<(usize, usize)> {
        for root in 0..self.starts[1] {
            let is_root = self.islands.find(root) == root;
            for time in (0..self.cycle.period()).filter(|_| is_root) {
                let [now, next] = [time, time + 1].map(|time| self.phase(time, &[root]));
                let born = self.stepper.step(&now, time).into_iter();
                for cell in born.filter(|cell| {
                    next.binary_search(cell).is_err() && now.binary_search(cell).is_err()
                }) {
                    let around: Vec<usize> = self.around(time, cell).collect();
                    let islands = around.into_iter().map(|point| self.islands.find(point));
                    let mut others = islands.filter(|&other| other != root);
                    if let Some(other) =
                        others.next().filter(|&first| others.all(|other| other == first))
                    {
                        return Some((root, other));
                    }
                }
            }
        }
        None
    }

    /// Shares the islands out among two or more sets, as few as possible, so that each set runs alone as it
    /// does in the cluster. Returns the set of each island.
    fn partition(&mut self, roots: &[usize]) -> Option<Vec<usize>> {
        let is_simple = self.cycle.period() <= 3 && self.cycle.shift() == Point::ORIGIN;
        let most = if is_simple { roots.len().min(4) } else { roots.len() };
        let ways = |sets: usize| {
            sets.checked_pow(roots.len() as u32)
                .filter(|&ways| ways <= MAX_WAYS && roots.len() <= MAX_ISLANDS)
        };
        let mut known = FxHashMap::default();
        for (sets, ways) in (2..=most).map_while(|sets| Some((sets, ways(sets)?))) {
            for way in 0..ways {
                let set_of = |island: usize| way / sets.pow(island as u32) % sets;
                let runs = |set: usize| {
                    let members: Vec<usize> = (0..roots.len())
                        .filter(|&island| set_of(island) == set)
                        .map(|island| roots[island])
                        .collect();
                    !members.is_empty()
                        && *known
                            .entry(members)
                            .or_insert_with_key(|members| self.runs_alone(members))
                };
                if (0..sets).all(runs) {
                    return Some((0..roots.len()).map(set_of).collect());
                }
            }
        }
        None
    }

    fn runs_alone(&mut self, roots: &[usize]) -> bool {
        (0..self.cycle.period()).all(|time| {
            self.stepper.step(&self.phase(time, roots), time) == self.phase(time + 1, roots)
        })
    }

    /// The cells of these islands at one time.
    fn phase(&mut self, time: usize, roots: &[usize]) -> Vec<Point> {
        let points = (self.starts[time]..).zip(&self.cycle.phases[time]);
        points
            .filter(|&(point, _)| roots.contains(&self.islands.find(point)))
            .map(|(_, &cell)| cell)
            .collect()
    }

    /// The points in a cell and its neighbours at one time.
    fn around(&self, time: usize, cell: Point) -> impl Iterator<Item = usize> {
        let (phase, start) = (&self.cycle.phases[time], self.starts[time]);
        (-1..=1).flat_map(move |y| {
            let first = phase.partition_point(|&other| other < cell + Point::new(-1, y));
            let row =
                phase[first..].iter().take_while(move |&&other| other <= cell + Point::new(1, y));
            (start + first..).zip(row).map(|(point, _)| point)
        })
    }

    fn first_phase_by(&self, mut part_of: impl FnMut(usize) -> usize) -> Vec<Vec<Point>> {
        let mut parts = vec![Vec::new(); self.starts[1]];
        for (point, &cell) in self.cycle.phases[0].iter().enumerate() {
            parts[part_of(point)].push(cell);
        }
        parts.retain(|part| !part.is_empty());
        parts
    }
}

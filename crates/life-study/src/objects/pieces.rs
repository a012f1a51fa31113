//! Cuts one generation into pieces that return to their shapes when they are run alone, and the rest.
//!
//! At first a piece is a set of cells that can affect each other, and most of those return. One that does not may
//! be a part of a larger object, as half a pentadecathlon is, or the queen bee between two blocks. So it is tried
//! together with its neighbours, at ever greater distances.

use grid::{Point, Rect};
use rustc_hash::FxHashMap;

use super::shapes::{ShapeId, Shapes};
use super::{UnionFind, bounds};

/// The most empty cells between the boxes of two pieces that are tried together, from try to try.
const GAPS: [i64; 4] = [3, 8, 16, 32];
/// The most cells in pieces that are tried together.
const MAX_GROUP: usize = 5000;
/// Pieces are found by their places in squares with a side of 2 to this power.
const BUCKET_BITS: u32 = 5;

/// The neighbours with which a changing piece is tried. A still life that it will never touch would hide that it is
/// a ship, and a ship that passes would hide that it is an oscillator. So each gap is tried with each of these.
#[derive(Clone, Copy)]
enum Company {
    Changing,
    NoShips,
    All,
}

const COMPANIES: [Company; 3] = [Company::Changing, Company::NoShips, Company::All];

#[derive(Default)]
pub struct Piece {
    /// In reading order.
    pub cells: Vec<Point>,
    pub bounds: Rect,
    /// Its shape, if that returns.
    pub shape: Option<ShapeId>,
}

impl Piece {
    pub fn new(cells: Vec<Point>, shape: Option<ShapeId>) -> Self {
        Self { bounds: bounds(cells.iter().copied()).unwrap_or_default(), cells, shape }
    }
}

/// The pieces of a generation, while they are being worked out.
pub struct Pieces {
    pub all: Vec<Piece>,
    /// How many have been looked up alone.
    looked_up: usize,
    /// How many pairs of a gap and a company have been begun, and the groups that are left of the latest.
    rounds: usize,
    groups: Vec<Vec<usize>>,
}

impl Pieces {
    const ROUNDS: usize = GAPS.len() * COMPANIES.len();

    /// The pieces of some cells in reading order. None has been looked up yet.
    pub fn new(cells: &[Point]) -> Self {
        let all = clusters(cells).into_iter().map(|cells| Piece::new(cells, None)).collect();
        Self { all, looked_up: 0, rounds: 0, groups: Vec::new() }
    }

    /// The share of the work that is done, from 0 to 1.
    pub fn share_done(&self) -> f64 {
        let looked_up = (self.looked_up as f64 / self.all.len().max(1) as f64).min(1.0);
        f64::midpoint(looked_up, self.rounds as f64 / Self::ROUNDS as f64)
    }

    /// Whether each piece returns alone. It stops at the first that does not.
    pub fn all_return_alone(&mut self, shapes: &mut Shapes) -> bool {
        self.all.iter_mut().all(|piece| {
            piece.shape = shapes.look_up(&piece.cells);
            piece.shape.is_some()
        })
    }

    /// Tries one piece or one group, and says whether there is more to do. In the end, changing pieces that
    /// are close to each other become one.
    pub fn step(&mut self, shapes: &mut Shapes) -> bool {
        if let Some(piece) = self.all.get_mut(self.looked_up) {
            piece.shape = shapes.look_up(&piece.cells);
            self.looked_up += 1;
        } else if let Some(group) = self.groups.pop() {
            let population: usize = group.iter().map(|&index| self.all[index].cells.len()).sum();
            if population <= MAX_GROUP
                && let Some(shape) = shapes.look_up(&self.cells_of(&group))
            {
                self.merge(&group, Some(shape));
            }
        } else if self.rounds < Self::ROUNDS {
            let (gap, company) = (self.rounds / COMPANIES.len(), self.rounds % COMPANIES.len());
            self.groups = self.groups_within(GAPS[gap], COMPANIES[company], shapes);
            self.rounds += 1;
        } else {
            for group in self.groups_within(GAPS[0], Company::Changing, shapes) {
                self.merge(&group, None);
            }
            self.all.retain(|piece| !piece.cells.is_empty());
            return false;
        }
        true
    }

    fn cells_of(&self, group: &[usize]) -> Vec<Point> {
        let mut cells: Vec<_> =
            group.iter().flat_map(|&index| &self.all[index].cells).copied().collect();
        cells.sort_unstable();
        cells
    }

    /// Puts a group's cells into its first piece, and leaves the others empty.
    fn merge(&mut self, group: &[usize], shape: Option<ShapeId>) {
        let whole = Piece::new(self.cells_of(group), shape);
        for &index in group {
            self.all[index] = Piece::default();
        }
        self.all[group[0]] = whole;
    }

    /// The groups that form if each changing piece is joined to those of the company that are within the gap.
    /// A group with a ship or a still life is given only for the least company that takes that in.
    fn groups_within(&self, gap: i64, company: Company, shapes: &Shapes) -> Vec<Vec<usize>> {
        let moves = |shape| shapes.get(shape).cycle.shift() != Point::ORIGIN;
        let is_invited = |piece: &Piece| match company {
            Company::Changing => piece.shape.is_none(),
            Company::NoShips => !piece.shape.is_some_and(moves),
            Company::All => true,
        };
        let is_new = |&index: &usize| match company {
            Company::Changing => true,
            Company::NoShips => self.all[index].shape.is_some(),
            Company::All => self.all[index].shape.is_some_and(moves),
        };
        let invited = self.all.iter().enumerate();
        let invited = invited
            .filter(|(_, piece)| (1..=MAX_GROUP).contains(&piece.cells.len()) && is_invited(piece));

        let mut changing = FxHashMap::<Point, Vec<(usize, Rect)>>::default();
        for (index, piece) in invited.clone().filter(|(_, piece)| piece.shape.is_none()) {
            let reach = piece.bounds.grown(gap + 1);
            buckets(reach)
                .for_each(|bucket| changing.entry(bucket).or_default().push((index, reach)));
        }
        if changing.is_empty() {
            return Vec::new();
        }
        let mut sets = UnionFind::default();
        sets.reset(self.all.len());
        let mut joined = Vec::new();
        for (index, piece) in invited {
            let near = buckets(piece.bounds).filter_map(|bucket| changing.get(&bucket)).flatten();
            let mut near =
                near.filter(|(_, reach)| reach.intersection(piece.bounds).is_some()).peekable();
            joined.extend(near.peek().map(|_| index));
            near.for_each(|&(other, _)| sets.join(index, other));
        }
        let mut joined: Vec<_> =
            joined.into_iter().map(|index| (sets.find(index), index)).collect();
        joined.sort_unstable();
        let groups = joined.chunk_by(|a, b| a.0 == b.0).filter(|group| group.len() > 1);
        let groups = groups.map(|group| group.iter().map(|&(_, index)| index).collect::<Vec<_>>());
        groups.filter(|group| group.iter().any(is_new)).collect()
    }
}

/// The squares that a rectangle touches.
fn buckets(Rect { corner, width, height }: Rect) -> impl Iterator<Item = Point> {
    let bucket = |Point { x, y }| Point::new(x >> BUCKET_BITS, y >> BUCKET_BITS);
    let (first, last) = (bucket(corner), bucket(corner + Point::new(width - 1, height - 1)));
    Rect::new(first, last.x - first.x + 1, last.y - first.y + 1).points()
}

/// Cells in reading order, as the sets in which each has a neighbour in common with another.
fn clusters(cells: &[Point]) -> Vec<Vec<Point>> {
    let mut sets = UnionFind::default();
    sets.reset(cells.len());
    // For this row and the two above, the first cell that can still be near.
    let mut nearest = [0; 3];
    for (index, &cell) in cells.iter().enumerate() {
        for (first, up) in nearest.iter_mut().zip(0..) {
            while cells[*first] < cell - Point::new(2, up) {
                *first += 1;
            }
            let is_near = |&other: &usize| cells[other] <= cell + Point::new(2, -up);
            (*first..index).take_while(is_near).for_each(|other| sets.join(index, other));
        }
    }
    let (mut clusters, mut numbers) = (Vec::new(), vec![0; cells.len()]);
    for (index, &cell) in cells.iter().enumerate() {
        let first = sets.find(index);
        if first == index {
            numbers[index] = clusters.len() as u32;
            clusters.push(Vec::with_capacity(8));
        }
        clusters[numbers[first] as usize].push(cell);
    }
    clusters
}

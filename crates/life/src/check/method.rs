//! A plain model of a program that steps a matrix, with a setting for each thing that it may get wrong.

use grid::{Edges, Grid, Point};

use crate::Rule;

/// A live cell adds this to its own count, so that one byte holds its state and its count. No count is as high.
const LIVE: u8 = 32;

/// Whether a cell lives next, by its state and then by its count of live neighbours.
pub type Table = [[bool; 9]; 2];

/// How a program steps a matrix.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Method {
    pub table: Table,
    /// How often each of the eight neighbours is counted, in reading order.
    pub weights: [u8; 8],
    pub counts_itself: bool,
    /// Left, right, top and bottom.
    pub sides: [Side; 4],
    pub commit: Commit,
    /// How many more generations it runs than it should.
    pub extra_generations: i64,
}

/// What happens at one side of the matrix.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Side {
    /// What lies beyond it.
    pub edges: Edges,
    /// Whether the outermost cells are counted as neighbours.
    pub is_counted: bool,
    pub border: Border,
}

/// What becomes of the outermost cells. At a corner the later of these wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Border {
    Updated,
    Kept,
    Cleared,
}

/// When a cell's new state takes the place of its old one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Commit {
    AtEnd,
    AtOnceByRows,
    AtOnceByColumns,
    AfterRow,
    AfterColumn,
}

/// What decides a cell's next state.
pub enum Cause {
    /// It is on a border, where it gets this state.
    Border(u8),
    /// It has this count of live neighbours.
    Count(usize),
}

impl Method {
    /// A program without mistakes.
    pub fn right(rule: Rule, edges: Edges) -> Self {
        Self {
            table: [false, true].map(|lives| std::array::from_fn(|n| rule.next(lives, n as u32))),
            weights: [1; 8],
            counts_itself: false,
            sides: [Side { edges, is_counted: true, border: Border::Updated }; 4],
            commit: Commit::AtEnd,
            extra_generations: 0,
        }
    }

    /// The birth and survival rule of its table.
    pub fn rule(&self) -> Rule {
        let [birth, survival] = self.table.map(|lives| {
            ('0'..='8').zip(lives).filter_map(|(count, it)| it.then_some(count)).collect::<String>()
        });
        format!("B{birth}/S{survival}").parse().expect("any counts make a rule")
    }

    /// The grid that the program has after so many generations.
    pub fn run(&self, start: &Grid<u8>, generations: u64) -> Grid<u8> {
        match self.commit {
            Commit::AtEnd => self.run_by_sums(start, generations),
            _ => self.run_by_cells(start, generations),
        }
    }

    /// Runs a method that commits at the end, many times faster than cell by cell. The grid is padded
    /// with what is counted beyond each edge, so all counts are a sum of eight shifted copies of it.
    fn run_by_sums(&self, start: &Grid<u8>, generations: u64) -> Grid<u8> {
        let (rect, width, stride) = (start.rect(), start.width(), start.width() + 2);
        let index = |at: Point| (at.y + 1) as usize * stride + (at.x + 1) as usize;
        let rim = rect.grown(1).points().filter(|&at| !rect.grown(-1).contains(at));
        let rim: Vec<_> = rim.map(|at| (at, self.locate(at, start))).collect();
        let mut border: Vec<_> = rim.iter().map(|&(at, _)| at).collect();
        border.retain(|&at| rect.contains(at) && self.border_state(at, start).is_some());
        let lives = |&sum: &u8| self.next(sum / LIVE, (sum % LIVE).into()) == 1;
        let living_sums: Vec<u8> = (0..2 * LIVE).filter(lives).collect();
        let own_weight = LIVE + u8::from(self.counts_itself);

        let mut padded = vec![0; stride * (start.height() + 2)];
        let mut counts = vec![0; stride * start.height() - 2];
        let (mut before, mut after) = (start.clone(), start.clone());
        for _ in 0..generations {
            std::mem::swap(&mut before, &mut after);
            for (to, row) in padded[index(Point::ORIGIN)..].chunks_mut(stride).zip(before.rows()) {
                to[..width].copy_from_slice(row);
            }
            for &(at, counted) in &rim {
                padded[index(at)] = counted.map_or(0, |cell| before[cell]);
            }
            counts.fill(0);
            for (offset, weight) in Point::AROUND.into_iter().zip(self.weights) {
                let shifted = counts.iter_mut().zip(&padded[index(offset)..]);
                shifted.for_each(|(count, state)| *count += weight * state);
            }
            let rows = after.cells_mut().chunks_mut(width).zip(before.rows());
            for ((new, old), counts) in rows.zip(counts.chunks_mut(stride)) {
                counts.iter_mut().zip(old).for_each(|(count, old)| *count += own_weight * old);
                // A few comparisons become vector code, which a look-up in the table would not.
                new.fill(0);
                for sum in &living_sums {
                    new.iter_mut().zip(&*counts).for_each(|(new, it)| *new |= u8::from(it == sum));
                }
            }
            for &cell in &border {
                after[cell] = self.border_state(cell, &before).unwrap_or(after[cell]);
            }
        }
        after
    }

    fn run_by_cells(&self, start: &Grid<u8>, generations: u64) -> Grid<u8> {
        let mut cells: Vec<Point> = start.rect().points().collect();
        if matches!(self.commit, Commit::AtOnceByColumns | Commit::AfterColumn) {
            cells.sort_unstable_by_key(|cell| (cell.x, cell.y));
        }
        let mut after = start.clone();
        for _ in 0..generations {
            let before = after.clone();
            for &cell in &cells {
                after[cell] = match self.cause(cell, &before, &after) {
                    Cause::Border(state) => state,
                    Cause::Count(count) => self.next(before[cell], count),
                };
            }
        }
        after
    }

    /// Why a cell gets its state in a step from `before` to `after`. Of `after`, this reads only the
    /// cells that are committed before that one.
    pub fn cause(&self, cell: Point, before: &Grid<u8>, after: &Grid<u8>) -> Cause {
        if let Some(state) = self.border_state(cell, before) {
            return Cause::Border(state);
        }
        let is_inner = before.rect().grown(-2).contains(cell);
        let mut count = before[cell] * u8::from(self.counts_itself);
        for (offset, weight) in Point::AROUND.into_iter().zip(self.weights) {
            let other =
                if is_inner { Some(cell + offset) } else { self.locate(cell + offset, before) };
            let Some(other) = other else { continue };
            count += weight
                * if self.commits_before(other, cell) { after[other] } else { before[other] };
        }
        Cause::Count(count.into())
    }

    /// The next state of a cell with this count. Any count above 8 kills it.
    fn next(&self, state: u8, count: usize) -> u8 {
        u8::from(self.table[usize::from(state)].get(count) == Some(&true))
    }

    /// The next state of a cell that is on a border which is not updated.
    fn border_state(&self, cell: Point, before: &Grid<u8>) -> Option<u8> {
        match self.sides_at(cell, before).map(|side| side.border).max()? {
            Border::Updated => None,
            Border::Kept => Some(before[cell]),
            Border::Cleared => Some(0),
        }
    }

    /// The cell that is counted for a neighbour at this point, which may be outside.
    fn locate(&self, point: Point, grid: &Grid<u8>) -> Option<Point> {
        let across = self.sides[usize::from(point.x >= 0)].edges;
        let down = self.sides[2 + usize::from(point.y >= 0)].edges;
        let cell = if across == Edges::Leaking {
            grid.locate(point, across)?
        } else {
            let x = grid.locate(Point::new(point.x, 0), across)?.x;
            Point::new(x, grid.locate(Point::new(0, point.y), down)?.y)
        };
        self.sides_at(cell, grid).all(|side| side.is_counted).then_some(cell)
    }

    /// The sides on which a cell lies.
    fn sides_at(&self, Point { x, y }: Point, grid: &Grid<u8>) -> impl Iterator<Item = Side> {
        let rect = grid.rect();
        let lies_on = [x == 0, x == rect.width - 1, y == 0, y == rect.height - 1];
        self.sides.into_iter().zip(lies_on).filter_map(|(side, lies_on)| lies_on.then_some(side))
    }

    fn commits_before(&self, one: Point, other: Point) -> bool {
        match self.commit {
            Commit::AtEnd => false,
            Commit::AtOnceByRows => (one.y, one.x) < (other.y, other.x),
            Commit::AtOnceByColumns => (one.x, one.y) < (other.x, other.y),
            Commit::AfterRow => one.y < other.y,
            Commit::AfterColumn => one.x < other.x,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::mistakes::Departure;
    use super::*;

    #[test]
    fn sums_give_the_same_as_single_cells() {
        let all: Vec<_> = Departure::all().into_iter().chain(Departure::transitions()).collect();
        for (seed, (width, height)) in [(1, 1), (1, 4), (3, 2), (7, 6)].into_iter().enumerate() {
            let level = |at: Point| (at.x * at.x + 3 * at.y * at.y + at.x * at.y + 1) % 7;
            let start = Grid::from_fn(width, height, |at| u8::from(level(at) < 3));
            for (index, one) in all.iter().enumerate() {
                for other in all.iter().skip((index + seed) % 7).step_by(7) {
                    let right = Method::right(Rule::LIFE, [Edges::Wrapped, Edges::Dead][index % 2]);
                    let method = one.applied_to(other.applied_to(right));
                    assert_eq!(method.run(&start, 2), method.run_by_cells(&start, 2), "{method:?}");
                }
            }
        }
    }
}

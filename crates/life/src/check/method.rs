//! A plain model of a program that steps a matrix, with a setting for each thing that it may get wrong.

use grid::{Edges, Grid, Point};

use crate::Rule;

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

    pub fn run(&self, start: &Grid<u8>, generations: u64) -> Grid<u8> {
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
                    Cause::Count(count) => {
                        u8::from(self.table[usize::from(before[cell])].get(count) == Some(&true))
                    }
                };
            }
        }
        after
    }

    /// Why a cell gets its state in a step from `before` to `after`. Of `after`, this reads only the
    /// cells that are committed before that one.
    pub fn cause(&self, cell: Point, before: &Grid<u8>, after: &Grid<u8>) -> Cause {
        match self.sides_at(cell, before).map(|side| side.border).max() {
            Some(Border::Kept) => return Cause::Border(before[cell]),
            Some(Border::Cleared) => return Cause::Border(0),
            _ => {}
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

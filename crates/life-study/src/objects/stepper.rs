//! A rule that steps lists of cells.

use grid::Point;
use life_rule::{Rule, TruthTable};
use num_bigint::BigUint;

use super::orientation::Orientation;

/// In an index to a [`TruthTable`]: the west and the middle column, and the cells of a hexagonal neighbourhood.
const WEST_AND_MIDDLE: u16 = 0b110_110_110;
const HEXAGON: u16 = 0b110_111_011;

/// Steps cells in a rule of two states and range 1. Lists are in reading order, and time counts from
/// an even generation unless it is [told otherwise](ListStepper::starting_at).
#[derive(Clone, Debug)]
pub struct ListStepper {
    /// For even generations and for odd ones.
    tables: [TruthTable; 2],
    starts_odd: bool,
    /// Whether the tables are two rules that take turns. If they differ otherwise, the background blinks,
    /// and the same list means other cells in the next generation.
    pub takes_turns: bool,
    is_hexagonal: bool,
    /// The turns and mirrors that leave the rule as it is.
    pub symmetries: Vec<Orientation>,
}

/// Each cell that has this one among its nine, and the bit that this one sets in that cell's index
/// to a [`TruthTable`].
#[inline]
fn observers(cell: Point) -> impl Iterator<Item = (Point, u16)> {
    (0..9).map(move |bit| (cell + Point::new(bit % 3 - 1, bit / 3 - 1), 1 << bit))
}

/// Each cell that is among these or next to one, with its index into a rule's [`TruthTable`], in reading order.
///
/// The neighbourhood slides to the right, and takes in a new column at each step. Three cursors follow it
/// through the list, one for each of its rows. When it is empty it jumps to the next cell that any of them has.
pub fn indices(cells: &[Point]) -> impl Iterator<Item = (Point, u16)> {
    debug_assert!(cells.is_sorted_by(|a, b| a < b));
    let (mut cursors, mut centre, mut index) = ([0; 3], Point::ORIGIN, 0u16);
    std::iter::from_fn(move || {
        // Where the centre is when the next cell of a row comes in.
        let entry =
            |row: usize, cursor: usize| Some(*cells.get(cursor)? - Point::new(1, row as i64 - 1));
        index = index << 1 & WEST_AND_MIDDLE;
        centre = match index {
            0 => (0..3).filter_map(|row| entry(row, cursors[row])).min()?,
            _ => centre + Point::new(1, 0),
        };
        for (row, cursor) in cursors.iter_mut().enumerate() {
            if entry(row, *cursor) == Some(centre) {
                index |= 1 << (6 - 3 * row);
                *cursor += 1;
            }
        }
        Some((centre, index))
    })
}

impl ListStepper {
    /// The most memory that a step takes for each live cell.
    pub const CELL_BYTES: u64 = 400;

    /// A stepper for the rule, if that has two states and range 1.
    pub fn new(rule: Rule) -> Option<Self> {
        let tables = rule.tables()?;
        let is_symmetry = |orientation: &Orientation| {
            // What each index turns into. Every further cell doubles the part that is filled in.
            let mut turned = [0; 512];
            for (cell, bit) in observers(Point::ORIGIN) {
                let (Point { x, y }, bit) = (orientation.apply(cell), usize::from(bit));
                // A sixth of a turn takes away the two corners that a hexagonal rule ignores.
                let image = if x.abs().max(y.abs()) <= 1 { 1 << (3 * y + x + 4) } else { 0 };
                (0..bit).for_each(|index| turned[bit + index] = turned[index] | image);
            }
            let is_kept = |table: &TruthTable| {
                (0..).zip(&turned).all(|(index, &image)| table.get(index) == table.get(image))
            };
            tables.iter().all(is_kept)
        };
        Some(Self {
            tables,
            starts_odd: false,
            takes_turns: rule.takes_turns(),
            is_hexagonal: rule.is_hexagonal(),
            symmetries: Orientation::all(rule.is_hexagonal()).filter(is_symmetry).collect(),
        })
    }

    /// The generations until the steps repeat: 2 if the rule alternates, and otherwise 1.
    pub fn phases(&self) -> usize {
        1 + usize::from(self.tables[0] != self.tables[1])
    }

    /// This stepper with its time 0 in some generation.
    pub fn starting_at(self, generation: &BigUint) -> Self {
        Self { starts_odd: self.phases() == 2 && generation.bit(0), ..self }
    }

    /// Whether the rule alternates, and time 0 is an odd generation.
    pub fn starts_odd(&self) -> bool {
        self.starts_odd
    }

    /// The bits of an index that the rule's grid has.
    pub fn neighbourhood(&self) -> u16 {
        if self.is_hexagonal { HEXAGON } else { u16::MAX }
    }

    /// Whether a cell with this index at this time lives next.
    #[inline]
    pub fn lives(&self, index: u16, time: usize) -> bool {
        self.tables[(time ^ usize::from(self.starts_odd)) % 2].get(index)
    }

    /// The cells that follow those of this time.
    pub fn step(&self, cells: &[Point], time: usize) -> Vec<Point> {
        let mut next = Vec::with_capacity(cells.len() + cells.len() / 4 + 4);
        next.extend(
            indices(cells).filter(|&(_, index)| self.lives(index, time)).map(|(cell, _)| cell),
        );
        next
    }
}

/// How far the first cells must move to be the second, if they can.
pub fn shift(from: &[Point], to: &[Point]) -> Option<Point> {
    let shift = *to.first()? - *from.first()?;
    from.iter().map(|&cell| cell + shift).eq(to.iter().copied()).then_some(shift)
}

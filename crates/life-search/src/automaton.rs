//! A rule of two states and range 1, as a search sees it.

use grid::Point;

use crate::symmetry::Isometry;

/// The step to the cell that each bit of a table's index stands for. The highest bit is the north-west.
pub(crate) fn step_of(bit: usize) -> Point {
    Point::new(1 - (bit % 3) as i64, 1 - (bit / 3) as i64)
}

/// The bit of an index for the cell itself.
pub(crate) const MIDDLE: usize = 4;

/// A rule of two states and range 1, in which empty space stays empty.
#[derive(Clone, Debug)]
pub struct Automaton {
    /// The next state for each way to fill nine cells: one table, or two that take turns.
    pub(crate) tables: Vec<[bool; 512]>,
    is_hexagonal: bool,
    /// Whether a pattern that both tables treat alike has a period of its own, which may be odd.
    pub(crate) has_odd_periods: bool,
}

impl Automaton {
    /// `lives` is given whether the generation is odd, and the nine cells as bits, in reading order from the highest.
    pub fn new(lives: impl Fn(bool, u16) -> bool, is_hexagonal: bool) -> Self {
        let table = |is_odd| std::array::from_fn(|index| lives(is_odd, index as u16));
        let mut tables = vec![table(false), table(true)];
        tables.dedup();
        Self { has_odd_periods: tables.len() == 1, tables, is_hexagonal }
    }

    /// Allows odd periods under two tables. That is right for two rules that take turns. It is not for
    /// a background that blinks, where the same bits mean other cells in the next generation.
    #[must_use]
    pub fn with_odd_periods(self) -> Self {
        Self { has_odd_periods: true, ..self }
    }

    /// The number of generations after which the steps repeat: 1, or 2 if two tables take turns.
    pub(crate) fn cycle(&self) -> usize {
        self.tables.len()
    }

    /// Whether only the cell itself and the number of its live neighbours matter.
    pub(crate) fn is_totalistic(&self) -> bool {
        let packed = |index: usize| {
            let neighbours = (1 << (index & !(1 << MIDDLE)).count_ones()) - 1;
            index & 1 << MIDDLE | neighbours & 0xf | (neighbours & 0xf0) << 1
        };
        self.tables.iter().all(|table| (0..512).all(|index| table[index] == table[packed(index)]))
    }

    /// Whether the rule has this symmetry: turning a pattern turns its future too.
    pub(crate) fn commutes_with(&self, turn: Isometry) -> bool {
        // On hexagons two corners have no image among the nine. They count as dead, as the rule ignores them.
        let sources =
            (0..9).map(|bit| (0..9).position(|from| turn.of(step_of(from)) == step_of(bit)));
        let sources: Vec<_> = sources.collect();
        let turned = |index: usize| -> usize {
            let bits = sources.iter().enumerate();
            bits.map(|(bit, from)| from.map_or(0, |from| (index >> from & 1) << bit)).sum()
        };
        self.tables.iter().all(|table| (0..512).all(|index| table[index] == table[turned(index)]))
    }

    /// Every turn and mirror of the grid that the rule has.
    pub(crate) fn isometries(&self) -> Vec<Isometry> {
        let turn = if self.is_hexagonal { Isometry::SIXTH } else { Isometry::QUARTER };
        let mut all = Isometry::group(&[turn, Isometry::TRANSPOSE]);
        all.retain(|&turn| self.commutes_with(turn));
        all
    }
}

//! From a number to the turn that draws it, and from a board to the turn on which it wins.

use rustc_hash::FxHashMap;

/// The turn of a number that is not drawn, and of a board that does not win.
pub const NEVER: u32 = u32::MAX;

/// The turn on which each number is first drawn.
#[derive(Clone, Debug)]
pub enum Turns {
    /// Indexed by number. The last entry stands for every number past the draws.
    Table(Vec<u32>),
    /// For draws so far apart that a table would dwarf the input.
    Map(FxHashMap<u32, u32>),
}

impl Turns {
    pub fn new(draws: &[u32]) -> Self {
        // Backwards, so that the first of a repeated draw is the one that stays.
        let turns = draws.iter().copied().zip(1..draws.len() as u32 + 1).rev();
        let largest = draws.iter().copied().max().unwrap_or(0) as usize;
        if largest > (4 * draws.len()).max(1 << 16) {
            return Self::Map(turns.collect());
        }
        let mut table = vec![NEVER; largest + 2];
        turns.for_each(|(number, turn)| table[number as usize] = turn);
        Self::Table(table)
    }

    #[inline]
    pub fn of(&self, number: u32) -> u32 {
        match self {
            Self::Table(table) => table[(number as usize).min(table.len() - 1)],
            Self::Map(map) => map.get(&number).copied().unwrap_or(NEVER),
        }
    }

    /// For each board, the least over its lines of the line's greatest turn.
    pub fn wins(&self, numbers: &[u32], rows: usize, columns: usize) -> Vec<u32> {
        let mut column_turns = vec![0; columns];
        let win = |board: &[u32]| {
            column_turns.fill(0);
            let mut win = NEVER;
            for row in board.chunks_exact(columns) {
                let mut row_turn = 0;
                for (column_turn, &number) in column_turns.iter_mut().zip(row) {
                    let turn = self.of(number);
                    row_turn = row_turn.max(turn);
                    *column_turn = turn.max(*column_turn);
                }
                win = win.min(row_turn);
            }
            column_turns.iter().copied().fold(win, u32::min)
        };
        numbers.chunks_exact(rows * columns).map(win).collect()
    }
}

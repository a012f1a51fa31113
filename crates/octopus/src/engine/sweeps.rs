//! Which places of a block to test next.
//!
//! A test sees the flashes of those before it, so one sweep carries a cascade as far as it runs in
//! the sweep's direction. The sweeps take turns between the four diagonals, and visit only the
//! places beside a new flash: a large grid needs about six tests a place, for some fifty waves.

use super::blocks::{Cut, ones};

/// Whether each of four sweeps in a row runs upwards, and whether leftwards.
const DIRECTIONS: [(bool, bool); 4] = [(false, false), (true, true), (false, true), (true, false)];

pub struct Sweeps {
    width: usize,
    /// For each row, the columns to test.
    stale: Vec<u64>,
    /// Each row with any is in one of these: the rest of this sweep, last first, or the next.
    now: Vec<usize>,
    later: Vec<usize>,
    begun: usize,
}

impl Sweeps {
    pub fn new(cut: Cut) -> Self {
        Self { width: cut.width, stale: vec![0; cut.height], now: vec![], later: vec![], begun: 0 }
    }

    /// Asks for every place to be tested.
    pub fn restart(&mut self) {
        let all = self.all_columns();
        self.stale.fill(all);
        self.later.extend(0..self.stale.len());
        self.begun = 0;
    }

    /// The next row to test, and its columns in order.
    #[inline(always)]
    pub fn next_row(&mut self) -> Option<(usize, impl Iterator<Item = usize> + use<>)> {
        if self.now.is_empty() {
            let (upwards, _) = DIRECTIONS[self.begun % 4];
            self.begun += 1;
            std::mem::swap(&mut self.now, &mut self.later);
            self.now.sort_unstable();
            if !upwards {
                self.now.reverse();
            }
        }
        let y = self.now.pop()?;
        let columns = std::mem::take(&mut self.stale[y]);
        let (_, leftwards) = DIRECTIONS[(self.begun - 1) % 4];
        let (columns, mirror) = if leftwards { (columns.reverse_bits(), 63) } else { (columns, 0) };
        Some((y, ones(columns).map(move |x| x ^ mirror)))
    }

    /// Asks for the places around these columns of row `y`. Opposite edges are neighbours.
    #[inline(always)]
    pub fn wake(&mut self, y: usize, columns: u64) {
        let (last_x, last_y) = (self.width - 1, self.stale.len() - 1);
        let beside = (columns << 1 | columns >> 1 | columns << last_x | columns >> last_x)
            & self.all_columns();
        let (above, below) =
            (y.checked_sub(1).unwrap_or(last_y), if y < last_y { y + 1 } else { 0 });
        for (y, columns) in [(above, beside | columns), (y, beside), (below, beside | columns)] {
            if self.stale[y] == 0 {
                self.later.push(y);
            }
            self.stale[y] |= columns;
        }
    }

    fn all_columns(&self) -> u64 {
        u64::MAX >> (64 - self.width)
    }
}

//! A tile, and the window through which it is stepped.
//!
//! ```text
//!      8        48        8
//!    +---+-------------+---+
//!    |   |             |   |  8      The window is 64 words: the tile's own cells,
//!    +---+-------------+---+         and a border from its eight neighbours.
//!    |   |    tile     |   | 48      That is all that can reach the tile
//!    +---+-------------+---+         in eight generations.
//!    |   |             |   |  8
//!    +---+-------------+---+
//! ```

use grid::{Point, Rect};

pub const SIDE: usize = 48;
/// The border's depth, and so the most generations in one step.
pub const BORDER: usize = 8;

/// The tile's own columns in a row of its window, and its own rows in a set of the window's.
pub const CORE: u64 = ((1 << SIDE) - 1) << BORDER;
/// Its columns that the neighbour on the west sees, then all, then those that the east sees.
pub const SEEN: [u64; 3] = [0xff << BORDER, CORE, 0xff << SIDE];

/// A tile's cells, each row where it lies in the window.
pub type Rows = [u64; SIDE];
pub type Window = [u64; 64];

/// A set of a window's rows for each part of [`SEEN`].
pub type RowSets = [u64; 3];

/// The cells of the tile at `place`, which is counted in tiles.
pub fn rect(place: Point) -> Rect {
    Rect::new(place * SIDE as i64, SIDE as i64, SIDE as i64)
}

/// The place of the tile that holds `cell`, and where the cell is in it.
pub fn locate(cell: Point) -> (Point, Point) {
    let place = Point::new(cell.x.div_euclid(SIDE as i64), cell.y.div_euclid(SIDE as i64));
    (place, cell - rect(place).corner)
}

/// Which of a tile's rows are not empty.
pub fn occupied(rows: &Rows) -> RowSets {
    SEEN.map(|columns| {
        rows.iter().rfold(0, |set, row| set << 1 | u64::from(row & columns != 0)) << BORDER
    })
}

/// What the tile that lies `step` away sees of these rows, as rows of its own window.
#[inline(always)]
pub fn seen_from(step: Point, sets: &RowSets) -> u64 {
    let set = sets[(step.x + 1) as usize];
    match step.y {
        -1 => set << SIDE,
        0 => set,
        _ => set >> SIDE,
    }
}

/// Fills a window from a tile and its neighbours, which are in reading order.
#[inline(always)]
pub fn gather(window: &mut Window, own: &Rows, [nw, n, ne, w, e, sw, s, se]: [&Rows; 8]) {
    let join = |west: u64, middle: u64, east: u64| west >> SIDE | middle | east << SIDE;
    for (row, y) in window.iter_mut().zip(SIDE - BORDER..SIDE) {
        *row = join(nw[y], n[y], ne[y]);
    }
    for y in 0..SIDE {
        window[BORDER + y] = join(w[y], own[y], e[y]);
    }
    for y in 0..BORDER {
        window[BORDER + SIDE + y] = join(sw[y], s[y], se[y]);
    }
}

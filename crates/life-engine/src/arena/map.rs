//! The arena's tiles, and which of their lanes are awake.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::u64x8;
use grid::{Point, Rect};
use life_pattern::bits;

use super::tile::{
    self, BORDER, CORE, EAST, HEIGHT, NONE, OWN_LANES, Tile, WEST, WIDTH, lanes_with,
    narrow_columns, packed, sixteen_rows,
};
use crate::tile_index::{TileIndex, links_back};

/// Places in [`Tile::neighbours`].
const NORTH: usize = 1;
const TO_WEST: usize = 3;
const TO_EAST: usize = 4;
const SOUTH: usize = 6;

/// So many tiles are looked through at once for those that are awake.
const GROUP: usize = 32;

/// Sixteen lanes hold this many rows, wherever those start.
pub const MOST_ROWS_CHECKED: i64 = 60;

/// How many lanes a window stores. It loads one more on each side, which comes out wrong.
pub const STORED_LANES: usize = 6;
const WINDOWS_PER_TILE: usize = 64usize.div_ceil(STORED_LANES);

/// Where a window is put: it stores the lanes from `first` on, as far as its tile has them.
#[derive(Clone, Copy)]
pub struct Window {
    /// The tile, between those to its west and east.
    pub ids: [u32; 3],
    pub first: u32,
}

impl Window {
    const EMPTY: Self = Self { ids: [NONE; 3], first: 1 };
}

pub struct Map {
    /// The first is [`NONE`].
    pub tiles: Vec<Tile>,
    index: TileIndex,
    /// No tile has a cell outside this.
    bounds: Rect,
    /// For each tile, the lanes that the next step must run. It is padded to a whole [`GROUP`].
    awake: Vec<u64>,
    is_awake: bool,
    /// The live cells, with those that each ship had when it was taken off the map.
    pub population: u64,
    /// How many windows have been run since the cells were loaded.
    pub steps: u64,
}

impl Map {
    pub fn new() -> Self {
        let (tiles, index) = (vec![Tile::new(Point::ORIGIN)], TileIndex::default());
        Self {
            tiles,
            index,
            bounds: Rect::new(Point::ORIGIN, 0, 0),
            awake: vec![0; GROUP],
            is_awake: false,
            population: 0,
            steps: 0,
        }
    }

    pub fn load(&mut self, cells: &[Point]) {
        self.tiles.truncate(1);
        self.index.clear();
        self.bounds = Rect::new(cells.first().copied().unwrap_or_default(), 0, 0);
        self.awake.truncate(GROUP);
        self.awake.fill(0);
        (self.is_awake, self.population, self.steps) = (false, 0, 0);
        let mut last = (Point::ORIGIN, NONE);
        for &cell in cells {
            let (place, x, y) = tile::locate(cell);
            if last.0 != place || last.1 == NONE {
                last = (place, self.find_or_add(place));
            }
            let row = &mut self.tiles[last.1 as usize].rows[y % 4][y / 4];
            self.population += u64::from(*row >> x & 1 == 0);
            *row |= 1 << x;
        }
        for id in 1..self.tiles.len() as u32 {
            self.share_ends(id);
        }
        self.wake_all();
    }

    /// The memory for the tiles, and for the windows that may cover them.
    pub fn bytes(&self) -> usize {
        let per_tile = size_of::<(Tile, u64, [Window; WINDOWS_PER_TILE])>();
        self.tiles.len() * per_tile
    }

    pub fn is_asleep(&self) -> bool {
        !self.is_awake
    }

    /// Puts all lanes to sleep, and fills the front of `windows` with enough windows to cover those that were
    /// awake. Returns their number. An empty window follows them, so that they can be run in pairs.
    #[inline(always)]
    pub fn take_awake<S: Simd>(&mut self, simd: S, windows: &mut Vec<Window>) -> usize {
        if windows.len() < WINDOWS_PER_TILE * self.tiles.len() {
            windows.resize(WINDOWS_PER_TILE * self.tiles.len(), Window::EMPTY);
        }
        let (windows, tiles, mut count) = (&mut windows[..], &mut self.tiles[..], 0);
        for (awake, base) in
            self.awake.as_chunks_mut::<GROUP>().0.iter_mut().zip((0..).step_by(GROUP))
        {
            let mut busy = 0;
            for eight in awake.as_chunks::<8>().0.iter().rev() {
                busy = busy << 8 | u64x8::from_slice(simd, eight).simd_ne(0).to_bitmask();
            }
            for bit in bits::set(busy) {
                let (id, mut lanes) = (base + bit, std::mem::take(&mut awake[bit as usize]));
                let tile = &mut tiles[id as usize];
                tile.used |= lanes;
                let ids = [tile.neighbours[TO_WEST], id, tile.neighbours[TO_EAST]];
                // Most tiles need one or two, and a branch between those would be mispredicted. So a
                // second is always written, and is written over later if it had no lanes.
                while lanes != 0 {
                    for _ in 0..2 {
                        let first = lanes.trailing_zeros();
                        windows[count] = Window { ids, first };
                        count += usize::from(lanes != 0);
                        lanes &= !((1u64 << STORED_LANES) - 1).wrapping_shl(first);
                    }
                }
            }
        }
        windows[count] = Window::EMPTY;
        self.is_awake = false;
        // To look through 512 tiles is as much work as to run a window.
        self.steps += (count + tiles.len() / 512) as u64;
        count
    }

    /// Adds cells or takes them away, and leaves the population as it is. Nothing is woken.
    pub fn toggle(&mut self, cells: impl Iterator<Item = Point>) {
        for cell in cells {
            let (place, x, y) = tile::locate(cell);
            let id = self.find_or_add(place);
            self.tiles[id as usize].rows[y % 4][y / 4] ^= 1 << x;
            if matches!(y / 4, 1 | 62) {
                self.share_ends(id);
            }
        }
    }

    /// Puts a ship's cells back on the map, and wakes all that is near them. They are already counted.
    pub fn put_back(&mut self, cells: impl Iterator<Item = Point> + Clone) {
        self.toggle(cells.clone());
        for cell in cells {
            let (place, x, y) = tile::locate(cell);
            let lanes = [WEST, CORE, EAST].map(|columns| u64::from(columns >> x & 1) << (y / 4));
            self.wake_around(self.index.get(place), lanes.map(near));
        }
    }

    /// Whether a rectangle of up to [`MOST_ROWS_CHECKED`] rows has at most `own` live cells. It may count some cells outside
    /// the rectangle too, so only `true` is certain.
    #[inline(always)]
    pub fn is_clear(&self, rect: Rect, own: u32) -> bool {
        let is_apart = |a: Range<i64>, b: Range<i64>| a.end <= b.start || a.start >= b.end;
        is_apart(rect.columns(), self.bounds.columns()) | is_apart(rect.rows(), self.bounds.rows())
            || self.has_at_most(rect, own)
    }

    #[inline(always)]
    fn has_at_most(&self, rect: Rect, own: u32) -> bool {
        let (first, left, top) = tile::locate(rect.corner);
        let (last, right, _) =
            tile::locate(rect.corner + Point::new(rect.width - 1, rect.height - 1));
        let mut count = 0;
        for y in first.y..=last.y {
            let (lane, mut id) = (if y == first.y { top / 4 } else { 0 }, NONE);
            for x in first.x..=last.x {
                id = match id {
                    NONE => self.index.get(Point::new(x, y)),
                    _ => self.tiles[id as usize].neighbours[TO_EAST],
                };
                let columns = if x == first.x { !0 << left } else { !0 }
                    & if x == last.x { !0 >> (31 - right) } else { !0 };
                let tile = &self.tiles[id as usize];
                if ((tile.used | self.awake[id as usize]) >> lane).trailing_zeros() < 16 {
                    count += tile.count_from(lane, columns, own);
                }
                if count > own {
                    return false;
                }
            }
        }
        true
    }

    /// The tiles to the west and the east.
    #[inline(always)]
    pub fn beside(&self, id: usize) -> [usize; 2] {
        [TO_WEST, TO_EAST].map(|side| self.tiles[id].neighbours[side] as usize)
    }

    pub fn awake_lanes(&self, id: usize) -> u64 {
        self.awake[id]
    }

    /// The cells of a short run of a tile's lanes, if they fit in 8×8: the corner of their box, and a
    /// byte for each row. They may reach into the tiles on either side.
    #[inline(always)]
    pub fn small_shape(&self, id: usize, lanes: Range<u32>) -> Option<(Point, u64)> {
        (lanes.len() <= 6).then_some(())?;
        // The lanes at the ends are awake only for being near a change.
        let first = (lanes.start as usize + usize::from(lanes.len() > 4)).min(59);
        let mut rows = sixteen_rows(&self.tiles[id].rows, first);
        if narrow_columns(&rows)? & (WEST | EAST) != 0 {
            let [west, east] = self.beside(id).map(|id| sixteen_rows(&self.tiles[id].rows, first));
            for (y, row) in rows.iter_mut().enumerate() {
                *row |= west[y] >> WIDTH | east[y] << WIDTH;
            }
        }
        let (corner, shape) = packed(&rows)?;
        Some((self.tiles[id].corner() + corner + Point::new(0, 4 * first as i64), shape))
    }

    /// Wakes every lane that is near a live cell.
    #[inline(always)]
    pub fn wake_all(&mut self) {
        for id in 1..self.tiles.len() as u32 {
            let rows = &self.tiles[id as usize].rows;
            if let any @ 1.. = lanes_with(rows, CORE) {
                self.wake_around(
                    id,
                    [lanes_with(rows, WEST), any, lanes_with(rows, EAST)].map(near),
                );
            }
        }
    }

    /// Wakes these lanes, which are not a tile's first or last, in the tiles of a window.
    #[inline(always)]
    pub fn wake(&mut self, window: Window, lanes: [u64; 3]) {
        let ([west, id, east], awake) = (window.ids, &mut self.awake[..]);
        let if_missing = |other: u32, lanes: u64| if other == NONE { lanes } else { 0 };
        if if_missing(west, lanes[0]) | if_missing(east, lanes[2]) != 0 {
            return self.wake_around(id, lanes);
        }
        awake[west as usize] |= lanes[0];
        awake[id as usize] |= lanes[1];
        awake[east as usize] |= lanes[2];
        self.is_awake |= lanes[1] != 0;
    }

    /// Wakes these lanes in the tile to the west, in this one, and to the east. The first and the last
    /// stand for lanes of the tiles above and below. Tiles that are missing are added.
    #[inline(never)]
    pub fn wake_around(&mut self, id: u32, columns: [u64; 3]) {
        self.awake[id as usize] |= columns[1] & OWN_LANES;
        self.is_awake |= columns[1] != 0;
        for (side, step) in Point::AROUND.into_iter().enumerate() {
            let lanes = columns[(step.x + 1) as usize];
            let lanes = [lanes << 62, lanes, lanes >> 62][(step.y + 1) as usize];
            if lanes & OWN_LANES != 0 {
                let Tile { neighbours, place, .. } = self.tiles[id as usize];
                let other = match neighbours[side] {
                    NONE => self.find_or_add(place + step),
                    other => other,
                };
                self.awake[other as usize] |= lanes & OWN_LANES;
            }
        }
    }

    /// Copies a tile's first and last lanes into the tiles above and below it.
    #[inline(never)]
    pub fn share_ends(&mut self, id: u32) {
        for (side, from, to) in [(NORTH, 1, 63), (SOUTH, 62, 0)] {
            let other = self.tiles[id as usize].neighbours[side];
            for row in (0..4).filter(|_| other != NONE) {
                self.tiles[other as usize].rows[row][to] = self.tiles[id as usize].rows[row][from];
            }
        }
    }

    fn find_or_add(&mut self, place: Point) -> u32 {
        let (id, is_new) = self.index.find_or_add(place);
        if !is_new {
            return id;
        }
        self.tiles.push(Tile::new(place));
        let corner = self.tiles[id as usize].corner() + Point::new(1, 1) * BORDER.into();
        self.bounds = self.bounds.union(Rect::new(corner, WIDTH.into(), HEIGHT));
        self.awake.resize(self.tiles.len().next_multiple_of(GROUP), 0);
        let neighbours = self.index.around(place);
        self.tiles[id as usize].neighbours = neighbours;
        for (other, side) in links_back(neighbours) {
            self.tiles[other as usize].neighbours[side] = id;
            if side == NORTH || side == SOUTH {
                self.share_ends(other);
            }
        }
        id
    }
}

/// These lanes, and those next to them.
#[inline(always)]
pub fn near(lanes: u64) -> u64 {
    lanes | lanes << 1 | lanes >> 1
}

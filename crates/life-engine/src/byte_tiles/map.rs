//! The tiles, by their places, and which of them are dirty.

use std::ops::Range;

use grid::{Point, Rect};
use life_pattern::cells::{Builder, StateBlock};
use life_pattern::{Cells, Position, World};

use super::patch::Patch;
use crate::states::Window;
use crate::tile_index::TileIndex;

#[derive(Default)]
struct Tile {
    rect: Rect,
    /// Where its cells are in [`Map::states`], in reading order. It is empty until some state is not 0.
    cells: Range<usize>,
    /// Which cells of the world lie in the tile and in its border.
    patches: Vec<Patch>,
    dirty: Option<Rect>,
}

pub struct Map {
    world: World,
    side: i64,
    /// How far a change can spread in one step.
    border: i64,
    tiles: Vec<Tile>,
    index: TileIndex,
    dirty: Vec<usize>,
    /// The cells of all tiles. One vector goes back to the system when it is dropped, as many small ones do not.
    states: Vec<u8>,
    /// The parts of that which no tile has. They are all 0.
    unused: Vec<Range<usize>>,
    patch_bytes: usize,
}

impl Map {
    pub fn new(world: World, side: i64, border: i64) -> Self {
        let (tiles, index) = (vec![Tile::default()], TileIndex::default());
        let (dirty, states, unused) = Default::default();
        Self { world, side, border, tiles, index, dirty, states, unused, patch_bytes: 0 }
    }

    pub fn bytes(&self) -> u64 {
        (self.states.len() + self.patch_bytes + self.tiles.capacity() * (size_of::<Tile>() + 64))
            as u64
    }

    /// The most that a step can need for its results, and for the tiles that it brings to life.
    pub fn dirty_bytes(&self) -> u64 {
        2 * self.dirty.len() as u64 * (self.side * self.side) as u64
    }

    /// The least that [`Map::dirty_bytes`] can be once every tile that has cells is dirty.
    pub fn awake_bytes(&self) -> u64 {
        2 * self.states.len() as u64
    }

    pub fn window_side(&self) -> u64 {
        (self.side + 2 * self.border) as u64
    }

    pub fn is_asleep(&self) -> bool {
        self.dirty.is_empty()
    }

    /// The corner and the cells of each tile in which any is not 0.
    pub fn occupied(&self) -> impl Iterator<Item = (Point, &[u8])> {
        let tiles = self.tiles.iter().map(|tile| (tile.rect.corner, self.states_of(tile)));
        tiles.filter(|(_, cells)| !is_blank(cells))
    }

    /// The corner and the cells of each dirty tile that has any.
    pub fn dirty(&self) -> impl Iterator<Item = (Point, &[u8])> {
        let tiles =
            self.dirty.iter().map(|&id| &self.tiles[id]).filter(|tile| !tile.cells.is_empty());
        tiles.map(|tile| (tile.rect.corner, self.states_of(tile)))
    }

    pub fn cells(&self, origin: &Position) -> Cells {
        let mut builder = Builder::default();
        for (corner, cells) in self.occupied() {
            builder.add_states(corner, self.side as usize, cells);
        }
        builder.finish(origin)
    }

    pub fn add_block(&mut self, corner: Point, block: &StateBlock) {
        let rect = Rect::new(corner, 64, 64);
        for (place, part) in parts(self.side, rect) {
            let rows = || ranges(rect, part).map(|row| &block.as_flattened()[row]);
            if !rows().all(is_blank) {
                let id = self.find_or_add(place);
                let (tile, states) = self.with_cells(id);
                ranges(tile.rect, part)
                    .zip(rows())
                    .for_each(|(to, row)| states[to].copy_from_slice(row));
            }
        }
    }

    /// Makes dirty every cell that is within reach of one whose state is not 0.
    pub fn wake_all(&mut self) {
        for id in 0..self.tiles.len() {
            let (rect, cells) = (self.tiles[id].rect, self.states_of(&self.tiles[id]));
            let blank = vec![0; rect.width as usize];
            let rows = cells.chunks(blank.len().max(1)).map(|row| (row, &*blank));
            if let Some(live) = differences(rect.corner, rows) {
                self.wake_around(id, live);
            }
        }
    }

    /// Each dirty tile with its rectangle. None is dirty afterwards.
    pub fn take_dirty(&mut self) -> Vec<(usize, Rect)> {
        self.dirty.drain(..).filter_map(|id| Some((id, self.tiles[id].dirty.take()?))).collect()
    }

    /// Fills the window with a rectangle of a tile and its border, and with copies where that is across an edge.
    pub fn fill(&self, id: usize, rect: Rect, window: &mut Window) {
        window.reset(rect.width as usize, rect.height as usize);
        let shown = || {
            let patches = self.tiles[id].patches.iter();
            patches.filter_map(|patch| Some((patch, patch.rect.intersection(rect)?)))
        };
        for (patch, part) in shown() {
            for (place, piece) in parts(self.side, patch.image(part)) {
                let tile = &self.tiles[self.index.get(place) as usize];
                if !tile.cells.is_empty() {
                    copy(
                        (tile.rect, self.states_of(tile)),
                        piece,
                        patch,
                        part,
                        rect,
                        &mut window.cells,
                    );
                }
            }
        }
        if shown().map(|(_, part)| part.width * part.height).sum::<i64>() < rect.width * rect.height
        {
            window.open.resize(window.cells.len(), 0);
            shown()
                .flat_map(|(_, part)| ranges(rect, part))
                .for_each(|row| window.open[row].fill(u8::MAX));
        }
    }

    /// Stores the world's own cells in a rectangle of a tile, and makes dirty what the changes reach.
    pub fn store(&mut self, id: usize, rect: Rect, cells: &[u8]) {
        if self.tiles[id].cells.is_empty() && is_blank(cells) {
            return;
        }
        let (tile, states) = self.with_cells(id);
        let own = tile.patches.iter().filter(|patch| patch.is_original());
        let mut changed: Option<Rect> = None;
        for part in own.filter_map(|patch| patch.rect.intersection(rect)) {
            let rows = ranges(tile.rect, part).zip(ranges(rect, part));
            let pairs = rows.map(|(old, new)| (&states[old], &cells[new]));
            let Some(part) = differences(part.corner, pairs) else { continue };
            for (old, new) in ranges(tile.rect, part).zip(ranges(rect, part)) {
                states[old].copy_from_slice(&cells[new]);
            }
            changed = Some(changed.map_or(part, |others| others.union(part)));
        }
        if let Some(changed) = changed {
            self.wake_around(id, changed);
        }
    }

    /// Frees a tile that is empty and not dirty.
    pub fn release(&mut self, id: usize) {
        if self.tiles[id].dirty.is_none() && is_blank(self.states_of(&self.tiles[id])) {
            let Tile { rect, cells, patches, .. } = std::mem::take(&mut self.tiles[id]);
            self.patch_bytes -= size_of_val(&*patches);
            self.unused.extend((!cells.is_empty()).then_some(cells));
            self.index.remove(place_of(self.side, rect.corner));
        }
    }

    /// Makes dirty the cells that a change in this rectangle of a tile can affect. Neighbourhood is mutual, so
    /// they are the cells that the tile's own patches show around the rectangle.
    fn wake_around(&mut self, id: usize, changed: Rect) {
        for index in 0..self.tiles[id].patches.len() {
            let patch = self.tiles[id].patches[index];
            let Some(seen) = patch.rect.intersection(changed.grown(self.border)) else { continue };
            for (place, part) in parts(self.side, patch.image(seen)) {
                let id = self.find_or_add(place);
                let dirty = &mut self.tiles[id].dirty;
                self.dirty.extend(dirty.is_none().then_some(id));
                *dirty = Some(dirty.map_or(part, |others| others.union(part)));
            }
        }
    }

    fn find_or_add(&mut self, place: Point) -> usize {
        let (id, is_new) = self.index.find_or_add(place);
        let id = id as usize;
        if is_new {
            let rect = Rect::new(place * self.side, self.side, self.side);
            // A tile may be far larger than its world, and would then need a patch for each of countless copies.
            let own = self.world.rect().and_then(|world| world.intersection(rect)).unwrap_or(rect);
            let patches = Patch::all_in(&self.world, own.grown(self.border));
            self.patch_bytes += size_of_val(&*patches);
            self.tiles.resize_with(self.tiles.len().max(id + 1), Tile::default);
            self.tiles[id] = Tile { rect, patches, ..Tile::default() };
        }
        id
    }

    fn states_of(&self, tile: &Tile) -> &[u8] {
        &self.states[tile.cells.clone()]
    }

    /// A tile and its cells, for which room is made if it has none yet.
    fn with_cells(&mut self, id: usize) -> (&Tile, &mut [u8]) {
        let tile = &mut self.tiles[id];
        if tile.cells.is_empty() {
            tile.cells = self.unused.pop().unwrap_or_else(|| {
                let start = self.states.len();
                self.states.resize(start + (self.side * self.side) as usize, 0);
                start..self.states.len()
            });
        }
        (tile, &mut self.states[tile.cells.clone()])
    }
}

/// Copies a `piece` of a tile to where a `part` of a patch shows it, among the `cells` of a `window`.
fn copy(
    (tile, states): (Rect, &[u8]),
    piece: Rect,
    patch: &Patch,
    part: Rect,
    window: Rect,
    cells: &mut [u8],
) {
    if patch.is_upright() {
        let shown =
            Rect { corner: piece.corner + (part.corner - patch.source(part.corner)), ..piece };
        for (to, from) in ranges(window, shown).zip(ranges(tile, piece)) {
            cells[to].copy_from_slice(&states[from]);
        }
        return;
    }
    for cell in part.points().filter(|&cell| piece.contains(patch.source(cell))) {
        cells[offset(window, cell)] = states[offset(tile, patch.source(cell))];
    }
}

pub fn is_blank(cells: &[u8]) -> bool {
    cells.chunks(256).all(|cells| cells.iter().fold(0, |any, cell| any | cell) == 0)
}

/// The least rectangle around the cells in which some pairs of rows differ.
fn differences<'a>(
    corner: Point,
    rows: impl Iterator<Item = (&'a [u8], &'a [u8])>,
) -> Option<Rect> {
    let (mut columns, mut top, mut bottom) = (0..0, 0, 0);
    for (y, (old, new)) in (0..).zip(rows).filter(|(_, (old, new))| old != new) {
        if columns.is_empty() {
            (columns, top) = (old.len()..0, y);
        }
        // Only the columns outside the rectangle so far can widen it.
        let is_new = |&x: &usize| old[x] != new[x];
        let (left, right) = (columns.start, columns.end);
        if old[..left] != new[..left] {
            columns.start = (0..left).find(is_new).unwrap_or(left);
        }
        if old[right..] != new[right..] {
            columns.end = (right..old.len()).rfind(is_new).map_or(right, |last| last + 1);
        }
        bottom = y + 1;
    }
    let corner = corner + Point::new(columns.start as i64, top);
    (!columns.is_empty()).then(|| Rect::new(corner, columns.len() as i64, bottom - top))
}

fn place_of(side: i64, cell: Point) -> Point {
    Point::new(cell.x.div_euclid(side), cell.y.div_euclid(side))
}

/// The place of each tile that a rectangle meets, and its part there.
fn parts(side: i64, rect: Rect) -> impl Iterator<Item = (Point, Rect)> {
    let first = place_of(side, rect.corner);
    let span = place_of(side, rect.corner + Point::new(rect.width - 1, rect.height - 1)) - first;
    let places = Rect::new(first, span.x + 1, span.y + 1).points();
    places.filter_map(move |place| {
        Some((place, Rect::new(place * side, side, side).intersection(rect)?))
    })
}

/// Where a cell is among those of a rectangle, in reading order.
fn offset(whole: Rect, cell: Point) -> usize {
    let Point { x, y } = cell - whole.corner;
    (y * whole.width + x) as usize
}

/// Where each row of a `part` is among the cells of the `whole`, in reading order.
fn ranges(whole: Rect, part: Rect) -> impl Iterator<Item = Range<usize>> {
    let (first, width) = (offset(whole, part.corner), whole.width as usize);
    (0..part.height as usize)
        .map(move |y| first + y * width..first + y * width + part.width as usize)
}

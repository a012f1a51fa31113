//! Gathers cells in any order into [`Cells`].

use grid::Point;
use rustc_hash::FxHashMap;

use super::state_tree::pack;
use super::{BLANK, Block, Cells, Position, Quad, Run, Tree, touches_over};
use crate::bits::{self, ones};
use crate::table::{EMPTY, Id};

/// Blocks up to this many apart share nearly all their parents, which are then not counted.
const NEAR: u64 = 4;

/// The builder has more blocks than it may.
#[derive(Clone, Copy, Debug)]
pub struct Full {
    limit: usize,
}

impl From<Full> for text::Error {
    fn from(Full { limit }: Full) -> Self {
        let cause = touches_over(limit as u64);
        if limit < Tree::MAX_BLOCKS {
            Self::past(text::Setting::MaxMemory, cause)
        } else {
            Self::limit(cause)
        }
    }
}

/// Cells that are being gathered, in blocks that are found by their places.
#[derive(Debug)]
pub struct Builder {
    blocks: Vec<Block>,
    /// Where each block but the first lies, counted in blocks.
    places: Vec<(Point, Id)>,
    index: FxHashMap<Point, Id>,
    /// The block that was last written to.
    last: Id,
    /// The bytes that blocks may take, less those that far-off blocks need for their parents.
    budget: u64,
    limit: usize,
    /// The planes of states, whose blocks count against our limit.
    planes: Vec<Self>,
    plane_blocks: usize,
}

impl Default for Builder {
    fn default() -> Self {
        Self::within(u64::MAX)
    }
}

impl Builder {
    /// A builder for a reader, which leaves half of `max_memory` to the engine.
    pub fn within(max_memory: u64) -> Self {
        let budget = max_memory / 2;
        Self {
            blocks: vec![BLANK],
            places: Vec::new(),
            index: FxHashMap::default(),
            last: EMPTY,
            budget,
            limit: blocks_within(budget),
            planes: Vec::new(),
            plane_blocks: 0,
        }
    }

    /// The most blocks that it takes.
    pub fn limit(&self) -> usize {
        self.limit
    }

    /// Adds 64 cells from `start`, whose x is a multiple of 64.
    ///
    /// # Errors
    /// If that makes more blocks than the limit.
    #[inline]
    pub fn add_word(&mut self, start: Point, word: u64) -> Result<(), Full> {
        if word != 0 {
            self.block(Point::new(start.x >> 6, start.y >> 6))[start.y as usize % 64] |= word;
        }
        self.has_room(0)
    }

    /// Adds a run of live cells.
    ///
    /// # Errors
    /// As for [`Builder::add_word`]. A run that could never fit is refused before it is begun.
    pub fn add_run(&mut self, run: Run) -> Result<(), Full> {
        if run.length as u64 / 64 > self.limit as u64 {
            return self.has_room(usize::MAX);
        }
        let (mut x, end) = (run.start.x, run.end().x);
        while x < end {
            let first = x & !63;
            let word = ones((end - first).min(64) as u32) & !ones((x - first) as u32);
            self.add_word(Point::new(first, run.start.y), word)?;
            x = first + 64;
        }
        Ok(())
    }

    /// Adds a run of cells in a state, where there are none yet.
    ///
    /// # Errors
    /// As for [`Builder::add_run`].
    pub fn add_run_in(&mut self, run: Run, state: u8) -> Result<(), Full> {
        if state == 0 {
            return Ok(());
        }
        self.add_run(run)?;
        for bit in bits::set((state ^ 1).into()) {
            let plane = self.plane(bit as usize);
            let before = plane.places.len();
            plane.add_run(run)?;
            self.plane_blocks += plane.places.len() - before;
        }
        self.has_room(0)
    }

    /// Adds a rectangle of states, row by row. Like [`Builder::add_rows`], it is not held to the limit.
    pub fn add_states(&mut self, corner: Point, width: usize, states: &[u8]) {
        for left in (0..width).step_by(64) {
            let pack_row = |row: &[u8]| {
                let (mut padded, part) = ([0; 64], &row[left..width.min(left + 64)]);
                padded[..part.len()].copy_from_slice(part);
                pack(&padded)
            };
            let rows: Vec<_> = states.chunks(width).map(pack_row).collect();
            for layer in (0..=8).filter(|&layer| rows.iter().any(|row| row[layer] != 0)) {
                let words: Vec<u64> = rows.iter().map(|row| row[layer]).collect();
                let builder = if layer == 0 { &mut *self } else { self.plane(layer - 1) };
                builder.add_rows(corner + Point::new(left as i64, 0), &words);
            }
        }
    }

    /// Adds rows of 64 cells, one below the other. An engine's cells are in memory already, so
    /// these are not held to the limit.
    pub fn add_rows(&mut self, corner: Point, rows: &[u64]) {
        let shift = corner.x as u32 % 64;
        let (mut y, mut rest) = (corner.y, rows);
        while !rest.is_empty() {
            let top = y as usize % 64;
            let (rows, below) = rest.split_at(rest.len().min(64 - top));
            let any = rows.iter().fold(0, |any, row| any | row);
            for (side, mask) in [(0, ones(64 - shift)), (1, !ones(64 - shift))] {
                if any & mask != 0 {
                    let block = self.block(Point::new((corner.x >> 6) + side, y >> 6));
                    for (word, row) in block[top..].iter_mut().zip(rows) {
                        *word |= (row & mask).rotate_left(shift);
                    }
                }
            }
            (y, rest) = (y.saturating_add(rows.len() as i64), below);
        }
    }

    /// The cells, moved so that (0, 0) lies at `origin`.
    pub fn finish(self, origin: &Position) -> Cells {
        let Self { blocks, mut places, mut index, planes, .. } = self;
        let mut levels = Vec::new();
        let mut anchor = Point::ORIGIN;
        let mut corner = origin.clone();
        while places.len() > 1 {
            // Squares on both sides of an axis would never share a parent, so the last four are
            // joined wherever they lie.
            let least = |axis: fn(&Point) -> i64| places.iter().map(|(place, _)| axis(place)).min();
            let least = Point::new(least(|p| p.x).unwrap_or(0), least(|p| p.y).unwrap_or(0));
            if places.iter().all(|(place, _)| place.x - least.x < 2 && place.y - least.y < 2) {
                anchor = least;
                corner = &corner + &scaled(least, levels.len());
            }
            let (mut level, mut parents) = (vec![[EMPTY; 4]], Vec::new());
            index.clear();
            for (place, child) in places {
                let Point { x, y } = place - anchor;
                let parent =
                    *index.entry(Point::new(x >> 1, y >> 1)).or_insert_with_key(|&place| {
                        parents.push((place, level.len() as Id));
                        level.push([EMPTY; 4]);
                        level.len() as Id - 1
                    });
                level[parent as usize][(2 * (y & 1) + (x & 1)) as usize] = child;
            }
            levels.push(level);
            places = parents;
        }
        let (place, root) = places.pop().unwrap_or_default();
        Cells::new(&(&corner + &scaled(place, levels.len())), Tree::new(blocks, levels, root))
            .with_planes(planes.into_iter().map(|plane| plane.finish(origin)).collect())
    }

    fn plane(&mut self, bit: usize) -> &mut Self {
        self.planes.resize_with(self.planes.len().max(bit + 1), Self::default);
        &mut self.planes[bit]
    }

    #[inline]
    fn block(&mut self, place: Point) -> &mut Block {
        // A reader crosses the same blocks in the same order for 64 rows, so try the next one first.
        let id = match self.places.get(self.last as usize) {
            Some(&(next, id)) if next == place => id,
            _ => self.find_or_add(place),
        };
        self.last = id;
        &mut self.blocks[id as usize]
    }

    fn find_or_add(&mut self, place: Point) -> Id {
        *self.index.entry(place).or_insert_with(|| {
            // A block needs a parent at each height below the one where it meets another block.
            let other = self.places.last().map_or(place, |&(other, _)| other);
            let distance = place.x.abs_diff(other.x).max(place.y.abs_diff(other.y));
            if distance >= 2 * NEAR {
                let parents = u64::from((distance / NEAR).ilog2());
                self.budget = self.budget.saturating_sub(parents * size_of::<Quad>() as u64);
                self.limit = blocks_within(self.budget);
            }
            self.places.push((place, self.blocks.len() as Id));
            self.blocks.push(BLANK);
            self.blocks.len() as Id - 1
        })
    }

    fn has_room(&self, more: usize) -> Result<(), Full> {
        if (self.places.len() + self.plane_blocks).saturating_add(more) > self.limit {
            Err(Full { limit: self.limit })
        } else {
            Ok(())
        }
    }
}

fn blocks_within(bytes: u64) -> usize {
    (bytes / size_of::<Block>() as u64).min(Tree::MAX_BLOCKS as u64) as usize
}

/// The corner of the square at `place` among those of this height.
fn scaled(place: Point, height: usize) -> Position {
    let Position { x, y } = place.into();
    Position { x: x << (height + 6), y: y << (height + 6) }
}

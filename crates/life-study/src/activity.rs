//! How often each cell changes over some generations, or with what period.
//!
//! Generations are compared a block of 64×64 cells at a time, and only the rows that differ cost more.
//! The result for a block is a few *planes*, which hold the binary digits of each cell's value.
//!
//! - For heat, one ripple of carries through the planes counts the changes of 64 cells at once.
//! - For periods, each row's changes are listed. At the end the list is compared with itself, shifted by
//!   each possible period from the shortest up, until every cell of the row has matched.

use std::mem;
use std::ops::RangeInclusive;

use grid::Point;
use life_pattern::cells::{BLANK, Block, Builder};
use life_pattern::{Cells, Error, Position, bits};
use rustc_hash::FxHashMap;

/// So many generations show how fast a periodic pattern changes.
const STEADY: u32 = 64;

/// What is measured of each cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum MapKind {
    /// How many times it changes its state.
    Heat,
    /// The fewest generations after which its states repeat.
    Period,
}

/// The changes in a series of generations.
#[derive(Debug)]
pub struct Activity {
    kind: MapKind,
    /// The corner of the first block. Those of all others are a multiple of 64 cells from it.
    origin: Position,
    index: FxHashMap<Point, usize>,
    tiles: Vec<Tile>,
    /// The tiles that have cells in the latest generation.
    occupied: Vec<usize>,
    /// How many generations have been added.
    time: u32,
    /// How many blocks and flips the tiles hold.
    blocks: u64,
    flips: u64,
}

/// All that is known of one block.
#[derive(Debug)]
struct Tile {
    corner: Point,
    /// The latest generation: the cells that are not in state 0, and then the bits of their states.
    layers: Vec<Block>,
    /// The generation before it, while the two are compared. At other times it is blank.
    earlier: Vec<Block>,
    /// The cells that have ever lived.
    envelope: Block,
    planes: Vec<Block>,
    flips: Vec<Flip>,
}

/// The bits of one row of one layer that differ from those a generation before.
#[derive(Clone, Copy, Debug)]
struct Flip {
    time: u32,
    layer: u8,
    y: u8,
    bits: u64,
}

impl Activity {
    /// A series that starts with these cells.
    ///
    /// # Errors
    /// As for [`Activity::add`].
    pub fn new(kind: MapKind, first: &Cells) -> Result<Self, Error> {
        let (origin, index) = (first.corner().clone(), FxHashMap::default());
        let mut this = Self {
            kind,
            origin,
            index,
            tiles: vec![],
            occupied: vec![],
            time: 0,
            blocks: 0,
            flips: 0,
        };
        this.add(first)?;
        Ok(this)
    }

    /// Adds the next generation, and returns how many blocks that took.
    ///
    /// # Errors
    /// If its cells are spread too widely to list.
    pub fn add(&mut self, cells: &Cells) -> Result<u64, Error> {
        let mut touched = mem::take(&mut self.occupied);
        for &number in &touched {
            let Tile { layers, earlier, .. } = &mut self.tiles[number];
            mem::swap(layers, earlier);
        }
        for (layer, cells) in cells.layers().enumerate().filter(|(_, cells)| !cells.is_empty()) {
            let aligned = self.aligned(cells)?.moved(&-&self.origin);
            for (corner, block) in aligned.listing()?.near_origin()?.blocks {
                let number = self.tile_at(corner, layer);
                self.tiles[number].layers[layer] = *block;
                self.occupied.extend((layer == 0).then_some(number));
            }
        }
        touched.extend(&self.occupied);
        touched.sort_unstable();
        touched.dedup();
        for &number in &touched {
            let tile = &mut self.tiles[number];
            let (planes, flips) = (tile.planes.len(), tile.flips.len());
            tile.compare(self.kind, self.time);
            self.blocks += (tile.planes.len() - planes) as u64;
            self.flips += (tile.flips.len() - flips) as u64;
        }
        self.time += 1;
        Ok(touched.len() as u64)
    }

    /// The memory that a series of so many generations will need, if it goes on as it has.
    pub fn bytes_for(&self, generations: u64) -> u64 {
        let flips = self.flips.saturating_mul(generations) / u64::from(self.time.max(STEADY));
        // A list may have room for twice its flips.
        self.blocks * size_of::<Block>() as u64
            + 2 * flips.max(self.flips) * size_of::<Flip>() as u64
    }

    /// Gives each cell the first of these rising periods that all its states fit. Says whether each has one.
    pub fn find_periods(&mut self, periods: &[u32]) -> bool {
        self.tiles.iter_mut().all(|tile| tile.find_periods(periods, self.time - 1))
    }

    /// Every cell that has lived, in classes by rising value. Those that never change are a class of
    /// their own. Each other value has one too, unless that makes more than `most`. This ends the series.
    pub fn take_classes(&mut self, most: usize) -> Vec<(RangeInclusive<u64>, Cells)> {
        let (still, length) = (u64::from(self.kind == MapKind::Period), u64::from(self.time));
        // No value is over the length of the series.
        let mut occurs = vec![false; length as usize + 1];
        for tile in &self.tiles {
            tile.split(still, |value, _, _| occurs[value as usize] = true);
        }
        let values: Vec<u64> = (0..=length).filter(|&value| occurs[value as usize]).collect();
        let (stator, rotor) = values.split_at(values.partition_point(|&value| value == still));
        let ranges: Vec<_> =
            stator.iter().map(|_| still..=still).chain(bins(rotor, most)).collect();

        let mut class_of = vec![0; occurs.len()];
        for &value in &values {
            class_of[value as usize] = ranges.partition_point(|range| *range.end() < value);
        }
        let mut builders: Vec<_> = ranges.iter().map(|_| Builder::default()).collect();
        for tile in mem::take(&mut self.tiles) {
            let mut blocks = vec![BLANK; ranges.len()];
            tile.split(still, |value, y, cells| {
                blocks[class_of[value as usize]][y] |= cells;
            });
            for (builder, block) in builders.iter_mut().zip(&blocks).filter(|it| *it.1 != BLANK) {
                builder.add_rows(tile.corner, block);
            }
        }
        ranges.into_iter().zip(builders.into_iter().map(|it| it.finish(&self.origin))).collect()
    }

    /// The same cells in a tree whose blocks lie on the tiles.
    fn aligned(&self, cells: Cells) -> Result<Cells, Error> {
        let Position { x, y } = cells.corner() - &self.origin;
        let corner = &self.origin + &Position { x: x >> 6 << 6, y: y >> 6 << 6 };
        if corner == *cells.corner() {
            return Ok(cells);
        }
        Ok(Cells::new(&corner, cells.cut(&corner, cells.tree().height() + 1)?))
    }

    /// The number of the tile with this corner, which is given room for this layer.
    fn tile_at(&mut self, corner: Point, layer: usize) -> usize {
        let number = *self.index.entry(corner).or_insert_with(|| {
            let (layers, earlier, planes, flips) = Default::default();
            self.tiles.push(Tile { corner, layers, earlier, envelope: BLANK, planes, flips });
            self.blocks += 2;
            self.tiles.len() - 1
        });
        let Tile { layers, earlier, .. } = &mut self.tiles[number];
        while layers.len() <= layer {
            for blocks in [&mut *layers, earlier] {
                push_blank(blocks);
                self.blocks += 1;
            }
        }
        number
    }
}

impl Tile {
    /// Records how the generation at `time` differs from the one before, and forgets that one.
    fn compare(&mut self, kind: MapKind, time: u32) {
        if self.layers != self.earlier {
            self.envelope.iter_mut().zip(&self.layers[0]).for_each(|(all, now)| *all |= now);
            let mut changed = BLANK;
            for (layer, (now, then)) in (0..).zip(self.layers.iter().zip(&self.earlier)) {
                let rows: Block = std::array::from_fn(|y| now[y] ^ then[y]);
                changed.iter_mut().zip(rows).for_each(|(any, bits)| *any |= bits);
                if kind == MapKind::Period && time > 0 {
                    let rows = (0..).zip(rows).filter(|&(_, bits)| bits != 0);
                    self.flips.extend(rows.map(|(y, bits)| Flip { time, layer, y, bits }));
                }
            }
            if kind == MapKind::Heat && time > 0 {
                self.count(changed);
            }
        }
        self.earlier.fill(BLANK);
    }

    /// Adds 1 to the count of each of these cells.
    fn count(&mut self, mut carries: Block) {
        for digit in 0.. {
            if carries == BLANK {
                break;
            }
            for (bits, carry) in self.plane(digit).iter_mut().zip(&mut carries) {
                (*bits, *carry) = (*bits ^ *carry, *bits & *carry);
            }
        }
    }

    /// Turns the flips up to the time `last` into planes, and says whether each cell has one of the periods.
    fn find_periods(&mut self, periods: &[u32], last: u32) -> bool {
        let mut flips = mem::take(&mut self.flips);
        flips.sort_by_key(|flip| (flip.y, flip.layer));
        flips.chunk_by(|a, b| a.y == b.y).all(|row| {
            let mut left = row.iter().fold(0, |cells, flip| cells | flip.bits);
            for &period in periods {
                let layers = row.chunk_by(|a, b| a.layer == b.layer);
                let fitting =
                    layers.fold(left, |cells, flips| repeating(cells, flips, period, last));
                for digit in bits::set(period.into()).filter(|_| fitting != 0) {
                    self.plane(digit as usize)[usize::from(row[0].y)] |= fitting;
                }
                left &= !fitting;
                if left == 0 {
                    break;
                }
            }
            left == 0
        })
    }

    fn plane(&mut self, digit: usize) -> &mut Block {
        while self.planes.len() <= digit {
            push_blank(&mut self.planes);
        }
        &mut self.planes[digit]
    }

    /// Calls `take` with each value in each row, the row's number, and the cells that have the value.
    /// A cell that is in no plane has the value `still`.
    fn split(&self, still: u64, mut take: impl FnMut(u64, usize, u64)) {
        for (y, mut left) in self.envelope.into_iter().enumerate() {
            while left != 0 {
                let (first, mut value, mut alike) = (left.trailing_zeros(), 0, left);
                for (digit, plane) in self.planes.iter().enumerate() {
                    let bit = plane[y] >> first & 1;
                    value |= bit << digit;
                    alike &= plane[y] ^ bit.wrapping_sub(1);
                }
                take(value.max(still), y, alike);
                left &= !alike;
            }
        }
    }
}

/// Adds one block, without the spare room that a vector would take for more.
fn push_blank(blocks: &mut Vec<Block>) {
    blocks.reserve_exact(1);
    blocks.push(BLANK);
}

/// Those of some bits of a row that are always as they were `lag` generations before, given the row's flips
/// up to the time `last`. Such a bit is back after `lag` generations, and then flips as it did from the start.
fn repeating(mut bits: u64, flips: &[Flip], lag: u32, last: u32) -> u64 {
    let (first, later) = flips.split_at(flips.partition_point(|flip| flip.time <= lag));
    bits &= !first.iter().fold(0, |changed, flip| changed ^ flip.bits);
    let mut earlier = flips.iter().take_while(|flip| flip.time + lag <= last).peekable();
    for flip in later {
        if bits == 0 {
            return 0;
        }
        while let Some(unmatched) = earlier.next_if(|it| it.time + lag < flip.time) {
            bits &= !unmatched.bits;
        }
        let twin = earlier.next_if(|it| it.time + lag == flip.time);
        bits &= !(flip.bits ^ twin.map_or(0, |twin| twin.bits));
    }
    earlier.fold(bits, |bits, unmatched| bits & !unmatched.bits)
}

/// Rising values from 1 up, in at most `most` ranges: each alone, or else on a logarithmic scale.
fn bins(values: &[u64], most: usize) -> Vec<RangeInclusive<u64>> {
    // A range is a quarter of an octave at first, and then twice as wide each time.
    let quarters = |value: u64| u128::from(value).pow(4).ilog2();
    let mut bins: Vec<_> = values.iter().map(|&value| value..=value).collect();
    for width in (0..8).take_while(|_| values.len() > most) {
        let alike = values.chunk_by(|&a, &b| quarters(a) >> width == quarters(b) >> width);
        bins = alike.map(|bin| bin[0]..=bin[bin.len() - 1]).collect();
        if bins.len() <= most {
            break;
        }
    }
    bins
}

//! Steps several tiles at once, one in each lane of a vector.
//!
//! A vector holds one row of each window, so the rows above and below are whole vectors, and the
//! cells to either side are one shift away. Each generation is two rows shorter than the last,
//! until only the rows that were asked for are left.

use fearless_simd::prelude::*;

use super::map::Map;
use super::rim::Rim;
use super::tile::{self, BORDER, CORE, RowSets, SEEN, SIDE, Window};
use crate::kernel::{Circuit, Job, Sum};
use crate::table::Id;

/// The most lanes in a vector.
const LANES: usize = 8;

/// The rows of a tile that may change.
#[derive(Clone, Copy, Debug)]
pub struct Task {
    pub id: Id,
    pub top: u8,
    /// An even number.
    pub height: u8,
}

/// A tile that changed. Its new rows are next in [`Changes::rows`].
pub struct Change {
    pub task: Task,
    pub changed: RowSets,
    /// Which of the task's rows now hold live cells.
    pub live: RowSets,
}

/// The results of a step, held back until every tile has seen its neighbours' old cells.
#[derive(Default)]
pub struct Changes {
    pub tiles: Vec<Change>,
    pub rows: Vec<u64>,
}

/// A step of the given tasks, which are sorted with the tallest first.
pub struct Step<'a> {
    pub map: &'a Map,
    pub tasks: &'a [Task],
    pub generations: usize,
    pub changes: &'a mut Changes,
}

impl<S: Simd> Job<S> for Step<'_> {
    #[inline(always)]
    fn run(self, simd: S, circuit: impl Circuit<S::u64s>) {
        let Self { map, tasks, generations, changes } = self;
        let zero = S::u64s::splat(simd, 0);
        let mut windows = [[0; 64]; LANES];
        let (mut rows, mut before) = ([zero; 64], [zero; SIDE]);

        for batch in tasks.chunks(S::u64s::LEN) {
            // Shorter tasks are stretched to the first one's height.
            let height = usize::from(batch[0].height);
            let mut starts = [0; LANES];
            let mut rims = [None; LANES];
            for (lane, task) in batch.iter().enumerate() {
                let tile = &map.tiles[task.id as usize];
                let neighbours = tile.neighbours.map(|id| &map.rows[id as usize]);
                tile::gather(&mut windows[lane], &map.rows[task.id as usize], neighbours);
                starts[lane] = usize::from(task.top).min(SIDE - height) + BORDER - generations;
                rims[lane] = tile.rim.as_deref();
                if let Some(rim) = rims[lane] {
                    rim.complete(&mut windows[lane], map);
                }
            }
            for (y, row) in rows[..height + 2 * generations].iter_mut().enumerate() {
                *row = S::u64s::from_fn(simd, |lane| windows[lane][(starts[lane] + y) % 64]);
            }
            before[..height].copy_from_slice(&rows[generations..][..height]);

            let at_an_edge = rims.iter().any(Option::is_some);
            let confine = |rows: &mut [S::u64s], top: usize, part: fn(&Rim) -> &Window| {
                for (y, row) in (top..).zip(rows) {
                    *row &= S::u64s::from_fn(simd, |lane| {
                        rims[lane].map_or(!0, |rim| part(rim)[starts[lane] + y])
                    });
                }
            };
            for done in 1..=generations {
                let left = height + 2 * (generations - done);
                sweep::<S>(&circuit, &mut rows[..left + 2]);
                if at_an_edge {
                    confine(&mut rows[..left], done, |rim| &rim.open);
                }
            }
            if at_an_edge {
                // Copies from across a seam run along with the rest, but are not kept.
                confine(&mut before[..height], generations, |rim| &rim.own);
                confine(&mut rows[..height], generations, |rim| &rim.own);
            }

            let (live, changed) = survey(simd, &before[..height], &rows[..height]);
            for (lane, task) in batch.iter().enumerate().filter(|&(lane, _)| changed[1][lane] != 0)
            {
                let top = starts[lane] + generations;
                changes.tiles.push(Change {
                    task: Task { id: task.id, top: (top - BORDER) as u8, height: height as u8 },
                    changed: [
                        changed[0][lane] << top,
                        changed[1][lane] << top,
                        changed[2][lane] << top,
                    ],
                    live: [live[0][lane] << top, live[1][lane] << top, live[2][lane] << top],
                });
                changes.rows.extend(rows[..height].iter().map(|row| row[lane] & CORE));
            }
        }
    }
}

/// One generation. Each row's result replaces the row above it, and the last two rows are lost.
#[inline(always)]
fn sweep<S: Simd>(circuit: &impl Circuit<S::u64s>, rows: &mut [S::u64s]) {
    let pairs = rows.as_chunks_mut::<2>().0;
    let [first, mut cell] = pairs[0];
    let (mut a, mut b) = (line::<S>(circuit, first), line::<S>(circuit, cell));
    for index in 1..pairs.len() {
        let [third, fourth] = pairs[index];
        let (c, d) = (line::<S>(circuit, third), line::<S>(circuit, fourth));
        pairs[index - 1] = circuit.next([a, b, c, d], [cell, third]);
        (a, b, cell) = (c, d, fourth);
    }
}

#[inline(always)]
fn line<S: Simd>(circuit: &impl Circuit<S::u64s>, row: S::u64s) -> Sum<S::u64s> {
    circuit.sum(row << 1, row >> 1, row)
}

/// For each lane, the rows that hold live cells and the rows that changed.
#[inline(always)]
fn survey<S: Simd>(simd: S, before: &[S::u64s], after: &[S::u64s]) -> ([S::u64s; 3], [S::u64s; 3]) {
    let zero = S::u64s::splat(simd, 0);
    let (mut live, mut changed) = ([zero; 3], [zero; 3]);
    for (&old, &new) in before.iter().zip(after).rev() {
        for part in 0..3 {
            // Adding all ones carries into the top bit unless the seen columns are clear.
            let seen = SEEN[part];
            live[part] = (live[part] << 1) | (((new & seen) + (u64::MAX >> 1)) >> 63);
            changed[part] = (changed[part] << 1) | ((((old ^ new) & seen) + (u64::MAX >> 1)) >> 63);
        }
    }
    (live, changed)
}

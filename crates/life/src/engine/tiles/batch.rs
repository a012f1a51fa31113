//! Steps several tiles at once, one in each lane of a vector.
//!
//! A vector holds one row of each window, so the rows above and below are whole vectors, and the
//! cells to either side are one shift away. Each generation is two rows shorter than the last,
//! until only the rows that were asked for are left.

use fearless_simd::prelude::*;

use super::map::Map;
use super::rim::Rim;
use super::step::{Change, Task};
use super::tile::{self, BORDER, CORE, SEEN, SIDE, Window};
use crate::bits::ones;
use crate::engine::lanes::{self, MOST_LANES};
use crate::kernel::{Circuit, Sum};

/// One tile in each lane.
#[repr(C, align(64))]
pub struct Batch<'a, S: Simd> {
    /// Each lane's window, and room for a vector that starts at its last row.
    windows: [[u64; 64 + MOST_LANES]; MOST_LANES],
    /// The windows' rows from `starts` on, as they were and as they become.
    before: [S::u64s; 64],
    rows: [S::u64s; 64],
    starts: [usize; MOST_LANES],
    rims: [Option<&'a Rim>; MOST_LANES],
    /// The rows that are left at the end.
    height: usize,
    generations: usize,
    simd: S,
}

impl<'a, S: Simd> Batch<'a, S> {
    #[inline(always)]
    pub fn new(simd: S, generations: usize) -> Self {
        let rows = [S::u64s::splat(simd, 0); 64];
        let (windows, starts, rims) = ([[0; _]; _], [0; _], [None; _]);
        Self { windows, before: rows, rows, starts, rims, height: 0, generations, simd }
    }

    #[inline(always)]
    pub fn load(&mut self, tasks: &[Task], map: &'a Map) {
        let (simd, lanes) = (self.simd, S::u64s::LEN);
        // Shorter tasks are stretched to the first one's height.
        self.height = tasks[0].height.into();
        for (lane, task) in tasks.iter().enumerate() {
            let tile = &map.tiles[task.id as usize];
            let window = self.windows[lane].first_chunk_mut().expect("there is room to spare");
            tile::gather(simd, window, &map.rows, task.id, tile.neighbours);
            self.starts[lane] =
                usize::from(task.top).min(SIDE - self.height) + BORDER - self.generations;
            self.rims[lane] = tile.rim.as_deref();
            if let Some(rim) = self.rims[lane] {
                rim.complete(window, map);
            }
        }
        for y in (0..self.height + 2 * self.generations).step_by(lanes) {
            let mut words = [S::u64s::splat(simd, 0); MOST_LANES];
            for (lane, word) in words[..lanes].iter_mut().enumerate() {
                let rows = &self.windows[lane][(self.starts[lane] + y) % 64..];
                *word = S::u64s::from_slice(simd, &rows[..lanes]);
            }
            let rows = &lanes::transpose::<S>(words)[..lanes];
            self.before[y..][..lanes].copy_from_slice(rows);
            self.rows[y..][..lanes].copy_from_slice(rows);
        }
    }

    #[inline(always)]
    pub fn run(&mut self, circuit: &impl Circuit<S::u64s>) {
        let Self { simd, starts, rims, height, generations, .. } = *self;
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
            sweep::<S>(circuit, &mut self.rows[..left + 2]);
            if at_an_edge {
                confine(&mut self.rows[..left], done, |rim| &rim.open);
            }
        }
        if at_an_edge {
            // Copies from across a seam run along with the rest, but are not kept.
            confine(&mut self.before[generations..][..height], generations, |rim| &rim.own);
            confine(&mut self.rows[..height], generations, |rim| &rim.own);
        }
    }

    /// Fills in a change for each task.
    #[inline(always)]
    pub fn report(&mut self, tasks: &[Task], changes: &mut [Change]) {
        let Self { simd, starts, height, generations, .. } = *self;
        let lanes = S::u64s::LEN;
        let (live, flipped) = survey(simd, &self.before[generations..], &mut self.rows[..height]);
        self.rows[height..][..MOST_LANES].fill(S::u64s::splat(simd, 0));
        for y in (0..height).step_by(lanes) {
            let mut words = [S::u64s::splat(simd, 0); MOST_LANES];
            words[..lanes].copy_from_slice(&self.rows[y..][..lanes]);
            let flips = lanes::transpose::<S>(words);
            for ((change, start), flips) in changes.iter_mut().zip(starts).zip(&flips[..lanes]) {
                flips.store_slice(&mut change.flips[start + generations - BORDER + y..][..lanes]);
            }
        }
        for (lane, (task, change)) in tasks.iter().zip(changes).enumerate() {
            let top = starts[lane] + generations;
            (change.id, change.worked) = (task.id, ones(height as u32) << top);
            for part in 0..3 {
                change.changed[part] = flipped[part][lane] << top;
                change.live[part] = live[part][lane] << top;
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

/// For each lane, the rows that hold live cells and the rows that changed. The rows
/// `after` are left holding the cells that changed.
#[inline(always)]
fn survey<S: Simd>(
    simd: S,
    before: &[S::u64s],
    after: &mut [S::u64s],
) -> ([S::u64s; 3], [S::u64s; 3]) {
    let zero = S::u64s::splat(simd, 0);
    let (mut live, mut changed) = ([zero; 3], [zero; 3]);
    for (flips, &old) in after.iter_mut().zip(before).rev() {
        let new = *flips;
        *flips = (old ^ new) & CORE;
        for part in 0..3 {
            // Adding all ones carries into the top bit unless the seen columns are clear.
            let seen = SEEN[part];
            live[part] = (live[part] << 1) | (((new & seen) + (u64::MAX >> 1)) >> 63);
            changed[part] = (changed[part] << 1) | (((*flips & seen) + (u64::MAX >> 1)) >> 63);
        }
    }
    (live, changed)
}

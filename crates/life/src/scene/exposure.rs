//! The recent past of every block in view, in a byte each.
//!
//! ```text
//! one cell       0 0 0 0 1 1 0 1    alive or not in each of the last eight generations
//! many cells     b b b b n n n n    their density before, and now
//! many states    s s s s s s s s    the state now
//! ```
//!
//! A new generation is shifted in from the right. A block's ink depends only on its byte and the
//! phase, so a frame costs one table of 256 inks, and a look-up for each block.

use std::collections::VecDeque;

use grid::{Grid, Point};
use num_bigint::BigUint;
use show::{Blocks, Frame, Hue, Ink, ease, mix};

use super::colouring::Colouring;
use super::ground::Ground;
use super::look::Look;
use super::marks;
use super::snapshot::Snapshot;
use crate::{Cells, Position, World};

/// The levels of a cell that is new, that has lived on, and that died so many generations ago.
const NEWBORN: f32 = 0.9;
const ALIVE: f32 = 0.8;
const DEAD_FOR: [f32; 6] = [0.52, 0.4, 0.3, 0.22, 0.16, 0.11];
const LOOP_DEAD_FOR: [f32; 1] = [0.25];
const DENSITIES: u8 = 16;
/// Most of a view is empty, and is passed over this many blocks at a time.
pub const RUN: usize = 64;

#[derive(Debug)]
pub struct Exposure {
    corner: Position,
    zoom: u32,
    pasts: Grid<u8>,
    /// The generation last shifted in.
    latest: Option<BigUint>,
    /// The blocks of that generation that need a mark, for marks of this side, once asked for.
    isolated: Option<(usize, Vec<(Point, Ink)>)>,
    ground: Ground,
}

impl Exposure {
    pub fn new(blocks: &Blocks, world: &World) -> Self {
        let [x, y] = blocks.corner.clone();
        let corner = Position { x, y };
        let ground = Ground::new(world, &corner, blocks);
        let pasts = Grid::filled(blocks.columns, blocks.rows, 0);
        Self { corner, zoom: blocks.zoom, pasts, latest: None, isolated: None, ground }
    }

    /// Whether these are the blocks that it was made for.
    pub fn covers(&self, blocks: &Blocks) -> bool {
        [&self.corner.x, &self.corner.y] == blocks.corner.each_ref()
            && (self.zoom, self.pasts.width(), self.pasts.height())
                == (blocks.zoom, blocks.columns, blocks.rows)
    }

    /// Shifts in those of the snapshots, newest first, that it has not seen.
    pub fn catch_up(&mut self, shown: &VecDeque<Snapshot>) {
        let bits = self.bits();
        let is_new = |shown: &&Snapshot| self.latest.as_ref() < Some(&shown.generation);
        let unseen = shown.iter().take(8 / bits).take_while(is_new).count();
        for snapshot in shown.range(..unseen).rev() {
            self.isolated = None;
            let samples = self.sample(&snapshot.cells);
            let pasts = self.pasts.cells_mut().iter_mut().zip(samples.cells());
            if self.latest.replace(snapshot.generation.clone()).is_some() {
                pasts.for_each(|(past, sample)| *past = *past << bits | sample);
            } else {
                // Before anything is known, all was as it is.
                let everywhere = u8::MAX / ((1 << bits) - 1);
                pasts.for_each(|(past, sample)| *past = sample * everywhere);
            }
        }
    }

    /// Takes the states of a snapshot, unless it has them.
    pub fn show_states(&mut self, snapshot: &Snapshot, colouring: &Colouring) {
        if self.latest.replace(snapshot.generation.clone()) != self.latest {
            let size = [self.pasts.width(), self.pasts.height()];
            self.pasts = colouring.sample(&snapshot.cells, &self.corner, self.zoom, size);
            self.isolated = None;
        }
    }

    /// Takes for each block the number of its ink, in place of its past.
    pub fn show_numbers(&mut self, numbers: Grid<u8>) {
        (self.pasts, self.isolated) = (numbers, None);
    }

    /// The ink for each past of two states. In a loop, only the latest deaths leave a trail.
    pub fn inks(&self, phase: f32, look: &Look) -> [Ink; 256] {
        let trail = if look.cycle.is_some() { &LOOP_DEAD_FOR[..] } else { &DEAD_FOR };
        let (eased, live) = (ease(phase, 0.0..1.0), (1 << self.bits()) - 1);
        std::array::from_fn(|past| match self.zoom {
            _ if look.is_plain => Hue::Grey.at(if past & live == 0 { 0.0 } else { 1.0 }),
            0 => cell_ink(past as u8, eased, trail),
            _ => density_ink(past as u8, eased),
        })
    }

    pub fn draw(&self, frame: &mut Frame, blocks: &Blocks, inks: &[Ink; 256], look: &Look) {
        let inks = self.ground.under(&self.pasts, inks);
        if look.is_plain {
            blocks.draw_flat(frame, &inks);
        } else {
            blocks.draw(frame, &inks);
        }
        if look.has_grid {
            blocks.draw_grid(frame, &inks, Hue::Grey.at(0.25));
        }
        self.ground.draw_outline(frame, blocks);
    }

    /// The blocks that need a mark of this side to be seen, each with the ink for that.
    pub fn isolated(&mut self, side: usize, colouring: Option<&Colouring>) -> &[(Point, Ink)] {
        let live = if colouring.is_some() { u8::MAX } else { (1 << self.bits()) - 1 };
        let ink = |at| {
            colouring.map_or(Hue::Leaf.at(1.0), |states| states.inks[usize::from(self.pasts[at])])
        };
        let find = || marks::isolated(&self.pasts, live, side).into_iter().map(|at| (at, ink(at)));
        self.isolated.take_if(|(known, _)| *known != side);
        &self.isolated.get_or_insert_with(|| (side, find().collect())).1
    }

    /// How many bits of a block's byte one generation takes.
    fn bits(&self) -> usize {
        if self.zoom == 0 { 1 } else { 4 }
    }

    fn sample(&self, cells: &Cells) -> Grid<u8> {
        let shares =
            cells.density(&self.corner, self.zoom, self.pasts.width(), self.pasts.height());
        if self.zoom == 0 {
            return shares.map(|&share| u8::from(share > 0.0));
        }
        // A soup is a thousand times as dense as circuitry, so each is measured by its own mean.
        let runs = || shares.cells().chunks(RUN);
        let is_lit = |run: &[f32]| run.iter().fold(0, |any, share| any | share.to_bits()) != 0;
        let (mut sum, mut lit) = (0.0, 0);
        for run in runs().filter(|run| is_lit(run)) {
            sum += f64::from(run.iter().sum::<f32>());
            lit += run.iter().filter(|&&share| share > 0.0).count();
        }
        let (mean, steps) = ((sum / lit as f64) as f32, f32::from(DENSITIES) - 1.5);
        let mut samples = Grid::filled(shares.width(), shares.height(), 0);
        let pairs = runs().zip(samples.cells_mut().chunks_mut(RUN));
        for (run, samples) in pairs.filter(|(run, _)| is_lit(run)) {
            for (&share, sample) in run.iter().zip(samples) {
                *sample = u8::from(share > 0.0) + (steps * share / (share + mean)) as u8;
            }
        }
        samples
    }
}

fn cell_ink(past: u8, eased: f32, trail: &[f32]) -> Ink {
    let level = |past: u8| match past & 3 {
        1 => NEWBORN,
        3 => ALIVE,
        _ => trail.get(past.trailing_zeros() as usize - 1).copied().unwrap_or(0.0),
    };
    let (from, to) = (level(past >> 1), level(past));
    match past & 3 {
        0 => Hue::Dusk.at(mix(from, to, eased)),
        // The top of this ramp is the colour of life.
        2 => Hue::Dusk.at(mix(1.0, to, eased)),
        _ => Hue::Leaf.at(mix(from, to, eased)),
    }
}

fn density_ink(past: u8, eased: f32) -> Ink {
    // The thinnest scattering of cells must still be seen.
    let level = |density: u8| if density == 0 { 0.0 } else { 0.45 + 0.042 * f32::from(density) };
    Hue::Dusk.at(mix(level(past / DENSITIES), level(past % DENSITIES), eased))
}

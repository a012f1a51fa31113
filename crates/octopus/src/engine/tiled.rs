//! A grid of any size, bit-sliced, in which only the tiles beside a new flash are looked at again.

use fearless_simd::{prelude::*, u32x8};
use grid::Grid;

use super::{Stop, Walk};

const WIDTH: usize = 32;
const HEIGHT: usize = 8;

type Plane = [u32; HEIGHT];

#[derive(Clone, Debug, PartialEq)]
pub struct Tiled {
    levels: Vec<[Plane; 4]>,
    inside: Vec<Plane>,
    /// The tiles in a strip.
    stride: usize,
    cells: u64,
}

impl Tiled {
    pub fn padded_cells(grid: &Grid<u8>) -> u64 {
        (grid.width().next_multiple_of(WIDTH) * grid.height().next_multiple_of(HEIGHT)) as u64
    }

    pub fn new(grid: &Grid<u8>) -> Self {
        let stride = (grid.height() + 1).div_ceil(HEIGHT);
        let tiles = (grid.width().div_ceil(WIDTH) + 2) * stride + 2;
        let (mut levels, mut inside) = (vec![[[0; HEIGHT]; 4]; tiles], vec![[0; HEIGHT]; tiles]);
        for (y, row) in grid.rows().enumerate() {
            for (x, &level) in row.iter().enumerate() {
                let tile = 1 + (x / WIDTH + 1) * stride + y / HEIGHT;
                inside[tile][y % HEIGHT] |= 1 << (x % WIDTH);
                for (bit, plane) in levels[tile].iter_mut().enumerate() {
                    plane[y % HEIGHT] |= u32::from(level >> bit & 1) << (x % WIDTH);
                }
            }
        }
        Self { levels, inside, stride, cells: grid.cells().len() as u64 }
    }

    #[inline(always)]
    pub fn walk<S: Simd>(&mut self, simd: S, steps: u64, landmark: Option<&Self>) -> Walk {
        let mut flashes = 0;
        let mut flashed = vec![[0; HEIGHT]; self.levels.len()];
        for taken in 1..=steps {
            let count = self.step(simd, &mut flashed);
            flashes += count;
            match landmark {
                Some(_) if count == self.cells => return (taken, flashes, Stop::Synchronised),
                Some(it) if it.levels == self.levels => return (taken, flashes, Stop::AtLandmark),
                _ => {}
            }
        }
        (steps, flashes, Stop::Arrived)
    }

    #[inline(always)]
    fn step<S: Simd>(&mut self, simd: S, flashed: &mut [Plane]) -> u64 {
        let tiles = self.stride + 1..self.levels.len() - self.stride - 1;
        flashed.fill([0; HEIGHT]);
        let mut queue: std::collections::VecDeque<_> = tiles.clone().collect();
        let mut queued = vec![true; self.levels.len()];
        while let Some(tile) = queue.pop_front() {
            queued[tile] = false;
            let (_, now) = self.raised(simd, flashed, tile);
            if now.to_array() != flashed[tile] {
                flashed[tile] = now.to_array();
                for middle in [tile - self.stride, tile, tile + self.stride] {
                    for near in middle - 1..=middle + 1 {
                        if !std::mem::replace(&mut queued[near], true) {
                            queue.push_back(near);
                        }
                    }
                }
            }
        }
        let mut count = 0;
        for tile in tiles {
            let (sum, now) = self.raised(simd, flashed, tile);
            let keep = u32x8::load_array(simd, self.inside[tile]) & !now;
            for (plane, bit) in self.levels[tile].iter_mut().zip(sum) {
                *plane = (bit & keep).to_array();
            }
            count += u64::from(now.count_ones().reduce_sum());
        }
        count
    }

    /// Level + 1 + flashes around, and where that is past 9.
    #[inline(always)]
    fn raised<S: Simd>(
        &self,
        simd: S,
        flashed: &[Plane],
        tile: usize,
    ) -> ([u32x8<S>; 4], u32x8<S>) {
        let zero = u32x8::splat(simd, 0);
        let mut rows = [(zero, zero); 3];
        for (dy, sum) in rows.iter_mut().enumerate() {
            let words = flashed.as_flattened();
            let load =
                |tile: usize| u32x8::from_slice(simd, &words[tile * HEIGHT + dy - 1..][..HEIGHT]);
            let (left, middle, right) =
                (load(tile - self.stride), load(tile), load(tile + self.stride));
            *sum = add(middle << 1 | left >> 31, middle, middle >> 1 | right << 31);
        }
        let (ones, carry) = add(rows[0].0, rows[1].0, rows[2].0);
        let (twos, fours) = add(rows[0].1, rows[1].1, rows[2].1);
        let light = [ones, twos ^ carry, fours ^ (twos & carry), fours & twos & carry];
        let (mut sum, mut carry) = ([zero; 4], !zero);
        for bit in 0..4 {
            (sum[bit], carry) =
                add(u32x8::load_array(simd, self.levels[tile][bit]), light[bit], carry);
        }
        (sum, carry | (sum[3] & (sum[2] | sum[1])))
    }
}

#[inline(always)]
fn add<S: Simd>(a: u32x8<S>, b: u32x8<S>, c: u32x8<S>) -> (u32x8<S>, u32x8<S>) {
    (a ^ b ^ c, (a & b) | ((a ^ b) & c))
}

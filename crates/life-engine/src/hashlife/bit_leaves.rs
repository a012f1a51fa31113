//! The leaves for two states, and their base case: 32×32 cells run in four vector registers.
//!
//! A leaf is 16×16 cells in four words. Word `i` holds rows `i`, `i + 4`, `i + 8` and `i + 12`, so
//! that four leaves are quickly put together as the kernel's `square` has them.

use std::array;

use fearless_simd::prelude::*;
use fearless_simd::{u16x8, u32x4, u32x8, u32x16, u64x2};
use life_pattern::cells::{BLANK, Block, Tree};
use life_pattern::table::Id;
use life_pattern::{Cells, Error, Position};

use super::leaves::{self, Leaves};
use super::store::{Notes, Store};
use crate::Work;
use crate::kernel::{Circuit, Job, Kernel, Lines, Method, is_avx512, square};

pub type Leaf = [u64; 4];

/// The work to fetch and store the leaves of one base case, and to run them in B3/S23.
const FETCH_WORK: Work = 420;
const RUN_WORK: Work = 60;

pub struct BitLeaves(pub Kernel);

impl Leaves for BitLeaves {
    type Leaf = Leaf;
    const LEVEL: usize = 4;

    fn import(
        cells: &Cells,
        store: &mut Store<Leaf, impl Notes>,
        max_bytes: u64,
    ) -> Result<Id, Error> {
        let tree = cells.tree();
        let add_block = |store: &mut Store<Leaf, _>, index: usize| {
            let leaf = |x, y| from_block(&tree.blocks[index], x, y);
            leaves::assemble(store, Self::BLOCK_HEIGHT, (0, 0), &leaf)
        };
        let blocks = (Self::BLOCK_HEIGHT, tree.blocks.len());
        store.import(blocks, add_block, &tree.levels, tree.root, max_bytes)
    }

    fn export(store: &Store<Leaf, impl Notes>, corner: &Position, root: (usize, Id)) -> Cells {
        let block = |id| {
            let mut block = BLANK;
            let mut add = |leaf, x, y| add_to_block(leaf, &mut block, x, y);
            leaves::visit(store, (Self::BLOCK_HEIGHT, id), (0, 0), &mut add);
            block
        };
        let children = |height, id| store[height + Self::BLOCK_HEIGHT].children(id);
        Cells::new(
            corner,
            Tree::describe(root, usize::MAX, children, block).expect("it has no limit"),
        )
    }

    fn population(leaf: Leaf) -> u32 {
        leaf.iter().map(|word| word.count_ones()).sum()
    }

    fn advance(&self, squares: &[[Leaf; 4]], is_odd: bool, generations: u32, middles: &mut [Leaf]) {
        if self.0.is_avx512() {
            self.0.run(is_odd, InPairs { squares, generations, middles });
        } else {
            self.0.run(is_odd, Singly { squares, generations, middles, envelope: None });
        }
    }

    fn work(&self) -> Work {
        FETCH_WORK + RUN_WORK * self.0.cost
    }
}

impl BitLeaves {
    /// The cells that live at any time in the next eight generations of four leaves, as rows. The part that
    /// the leaves alone decide shrinks by a cell on each side in each generation, and only that part counts.
    pub fn envelope(&self, leaves: [Leaf; 4]) -> [u32; 32] {
        let (mut rows, middles) = ([0; 32], &mut [[0; 4]]);
        self.0.run(
            false,
            Singly { squares: &[leaves], generations: 8, middles, envelope: Some(&mut rows) },
        );
        rows
    }
}

/// The base case, with one square in four vectors.
struct Singly<'a> {
    squares: &'a [[Leaf; 4]],
    generations: u32,
    middles: &'a mut [Leaf],
    envelope: Option<&'a mut [u32; 32]>,
}

impl Job for Singly<'_> {
    type Word<S: Simd> = u32x8<S>;
    type Output = ();
    const LINES: Lines = Lines::Rows;

    #[inline(always)]
    fn run<S: Simd, C: Circuit<u32x8<S>>>(
        mut self,
        simd: S,
        mut method: Method<'_, C, S, u32x8<S>>,
    ) {
        for (&leaves, result) in self.squares.iter().zip(self.middles) {
            let mut rows = joined(simd, leaves);
            for generation in 0..=self.generations as usize {
                if generation > 0 {
                    rows = square::step(&mut method, generation - 1, rows);
                }
                if let Some(envelope) = &mut self.envelope {
                    let decided = u32::MAX << (2 * generation) >> generation;
                    for y in generation..32 - generation {
                        envelope[y] |= rows[y % 4][y / 4] & decided;
                    }
                }
            }
            *result = middle(rows);
        }
    }
}

/// The base case for AVX-512, with two squares in four vectors.
struct InPairs<'a> {
    squares: &'a [[Leaf; 4]],
    generations: u32,
    middles: &'a mut [Leaf],
}

impl Job for InPairs<'_> {
    type Word<S: Simd> = u32x16<S>;
    type Output = ();
    const LINES: Lines = Lines::Rows;

    #[inline(always)]
    fn run<S: Simd, C: Circuit<u32x16<S>>>(self, simd: S, mut method: Method<'_, C, S, u32x16<S>>) {
        // As a constant, the check keeps the loop from being compiled where it is never run.
        assert!(const { is_avx512::<S>() });
        for (pair, results) in self.squares.chunks(2).zip(self.middles.chunks_mut(2)) {
            let last = pair.len() - 1;
            let (mut first, mut second) = (joined(simd, pair[0]), joined(simd, pair[last]));
            let mut rows = [u32x16::splat(simd, 0); 4];
            for word in 0..4 {
                rows[word] = first[word].combine(second[word]);
            }
            for generation in 0..self.generations as usize {
                rows = square::step(&mut method, generation, rows);
            }
            for word in 0..4 {
                (first[word], second[word]) = rows[word].split();
            }
            (results[0], results[last]) = (middle(first), middle(second));
        }
    }
}

/// A leaf's rows, from the top.
pub fn rows_of(leaf: Leaf) -> [u16; 16] {
    array::from_fn(|row| (leaf[row % 4] >> (16 * (row / 4))) as u16)
}

/// The leaf in column `x` and row `y` of a block's sixteen.
fn from_block(block: &Block, x: usize, y: usize) -> Leaf {
    array::from_fn(|word| {
        (0..4).rfold(0, |rows, lane| {
            rows << 16 | block[16 * y + 4 * lane + word] >> (16 * x) & 0xffff
        })
    })
}

/// Adds a leaf to a block, in column `x` and row `y` of its sixteen.
fn add_to_block(leaf: Leaf, block: &mut Block, x: usize, y: usize) {
    for (row, word) in block[16 * y..][..16].iter_mut().enumerate() {
        *word |= (leaf[row % 4] >> (16 * (row / 4)) & 0xffff) << (16 * x);
    }
}

/// Four leaves as one square.
#[inline(always)]
fn joined<S: Simd>(simd: S, [nw, ne, sw, se]: [Leaf; 4]) -> [u32x8<S>; 4] {
    let mut rows = [u32x8::splat(simd, 0); 4];
    for (word, vector) in rows.iter_mut().enumerate() {
        let west: u16x8<S> = u64x2::simd_from(simd, [nw[word], sw[word]]).bitcast();
        let east: u16x8<S> = u64x2::simd_from(simd, [ne[word], se[word]]).bitcast();
        *vector = west.zip_low(east).combine(west.zip_high(east)).bitcast();
    }
    rows
}

#[inline(always)]
fn middle<S: Simd>(rows: [u32x8<S>; 4]) -> Leaf {
    let mut leaf = [0; 4];
    for (word, vector) in leaf.iter_mut().zip(rows) {
        let (top, bottom) = (vector >> 8).split();
        let middle: u32x4<S> = top.slide::<2>(bottom);
        *word = middle.narrow(middle).bitcast::<u64x2<S>>()[0];
    }
    leaf
}

//! Boards on which to test somebody's own program, and the steps by which one is made smaller.
//!
//! A de Bruijn sequence of order 9 holds every run of nine bits once. Lay it along each row of a
//! board, three bits further on than in the row above. Then a cell's 3×3 neighbourhood is nine bits
//! in a row of the sequence, so the next 512 cells of any row have all 512 neighbourhoods.

use std::ops::Range;

use grid::{Grid, Point};

use super::diagnosis::{self, Diagnosis, Step};
use super::output;
use crate::{Error, InputError, Pattern, Rule, Settings, WorldChoice};

/// How many neighbourhoods there are.
const NEIGHBOURHOODS: usize = 512;

/// The sizes of the boards for the corners and for the edges, unless the world has its own. They
/// fit the arrays of most programs.
const SQUARE: (usize, usize) = (16, 16);
const OBLONG: (usize, usize) = (34, 12);

/// The most boards for one pair of edges. A side of 10 cells needs just so many.
const MAX_EDGE_BOARDS: usize = 64;

/// The most cells of a board, and the shortest side to which one is shrunk.
const MAX_CELLS: u64 = 250_000;
const LEAST_SIDE: usize = 3;

/// The test of a program that reads a matrix of 0 and 1, and prints the next generation.
///
/// ```
/// use life::check::Suite;
/// use life::{Rule, WorldChoice};
///
/// let suite = Suite::new(Rule::LIFE, WorldChoice::Box)?;
/// let theirs = Suite::new("B36/S23".parse()?, WorldChoice::Box)?;
/// let boards = suite.boards();
/// let runs = boards.iter().map(|board| (board.clone(), theirs.next(board).unwrap()));
/// assert_eq!(suite.diagnose(runs).rule, Some("B36/S23".parse()?));
/// # Ok::<(), life::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Suite {
    rule: Rule,
    world: WorldChoice,
    /// The size of every board, if the world has one.
    size: Option<(usize, usize)>,
}

impl Suite {
    /// A test in this rule and world. A torus or a box without a size gets boards of many sizes.
    ///
    /// # Errors
    /// If the rule has more than two states, or the world is endless or has over 250,000 cells. Also if
    /// it has only one row, in a Wolfram rule.
    pub fn new(rule: Rule, world: WorldChoice) -> Result<Self, Error> {
        if rule.states() != 2 {
            return Err(InputError::new("a matrix of 0 and 1 needs a rule of two states").into());
        }
        let mut size = None;
        if let WorldChoice::Given(world) = &world {
            let endless =
                || InputError::new("a matrix needs a finite world, such as a box or a torus");
            let (width, height) = world.width().zip(world.height()).ok_or_else(endless)?;
            if width * height > MAX_CELLS {
                let limit = text::grouped(MAX_CELLS);
                return Err(Error::TooLarge(format!(
                    "a test's board is over the limit of {limit} cells"
                )));
            }
            size = Some((width as usize, height as usize));
        }
        let suite = Self { rule, world, size };
        let (width, height) = size.unwrap_or(OBLONG);
        crate::batch::check_height(height, rule)?;
        suite.next(&Grid::filled(width, height, 0))?;
        Ok(suite)
    }

    /// Boards that have each of the 16 states of 2×2 cells in every corner, and every neighbourhood
    /// both inside and at every edge. The last needs sides of at least 10 cells.
    pub fn boards(&self) -> Vec<Grid<u8>> {
        let bits = de_bruijn();
        let bit = |index: i64| bits[index.rem_euclid(NEIGHBOURHOODS as i64) as usize];
        let (width, height) = self.size.unwrap_or(SQUARE);
        let in_corner = |at: i64, side: usize| at < 2 || at >= side as i64 - 2;
        let corners = (0..16).map(|states| {
            Grid::from_fn(width, height, |Point { x, y }| {
                if in_corner(x, width) && in_corner(y, height) {
                    (states >> (x % 2 + 2 * (y % 2)) & 1) as u8
                } else {
                    // Any odd steps do, which keep the rows and the boards unlike each other.
                    bit(x + 37 * y + 101 * states)
                }
            })
        });
        let strips = |(width, height): (usize, usize)| {
            let starts = (0..NEIGHBOURHOODS as i64).step_by(width.saturating_sub(2).max(1));
            starts.take(MAX_EDGE_BOARDS).map(move |start| {
                // The lower half counts up from the bottom, so that on a torus the rows run on across the edge.
                let row = |y: i64| if y < height as i64 / 2 { y } else { y - height as i64 };
                Grid::from_fn(width, height, |at| bit(start + at.x + 3 * row(at.y)))
            })
        };
        let upright = strips(self.size.map_or(OBLONG, |(width, height)| (height, width)));
        let upright = upright
            .map(|it| Grid::from_fn(it.height(), it.width(), |at| it[Point::new(at.y, at.x)]));
        corners.chain(strips(self.size.unwrap_or(OBLONG))).chain(upright).collect()
    }

    /// The right next generation of a board.
    ///
    /// # Errors
    /// If the rule cannot run in a world of its size.
    pub fn next(&self, board: &Grid<u8>) -> Result<Grid<u8>, Error> {
        crate::run(self.pattern(board)?, 1u8)?.to_grid()
    }

    /// Finds the next generation in what a program printed for a board, as a [`Check`](super::Check) does.
    ///
    /// # Errors
    /// If the output holds no result, or a grid of another size.
    pub fn read(&self, board: &Grid<u8>, output: &str) -> Result<Grid<u8>, InputError> {
        let (start, one) = (self.pattern(board)?, 1u8.into());
        let (claims, _) = output::read(output, &start, &one, Settings::default().max_memory)?;
        let claim = claims.iter().find(|claim| claim.generations == one).unwrap_or(&claims[0]);
        let found = super::matrix(&claim.cells, start.world.rect().unwrap_or_default());
        // Where either symbol of a picture could be the live one, the program gets the benefit of the doubt.
        let is_mostly_wrong = |right: Grid<u8>| {
            let wrong = right.cells().iter().zip(found.cells()).filter(|(a, b)| a != b);
            2 * wrong.count() > right.cells().len()
        };
        let is_inverted = claim.is_guess && self.next(board).is_ok_and(is_mostly_wrong);
        Ok(found.map(|&cell| cell ^ u8::from(is_inverted)))
    }

    /// How many parts of each kind can be taken from a board: its rows and its columns, unless its
    /// size is fixed, and its live cells.
    pub fn parts(&self, board: &Grid<u8>) -> [usize; 3] {
        let live = board.cells().iter().map(|&cell| usize::from(cell)).sum();
        if self.size.is_some() { [0, 0, live] } else { [board.height(), board.width(), live] }
    }

    /// The board without these [`parts`](Self::parts) of one kind, if it can still be run.
    pub fn without(&self, board: &Grid<u8>, kind: usize, parts: Range<usize>) -> Option<Grid<u8>> {
        let smaller = match kind {
            0 => Grid::from_rows(outside(board.rows(), &parts).map(<[u8]>::to_vec))?,
            1 => Grid::from_rows(board.rows().map(|row| outside(row.iter().copied(), &parts)))?,
            _ => {
                let mut board = board.clone();
                let live = board.cells_mut().iter_mut().filter(|cell| **cell == 1);
                live.take(parts.end).skip(parts.start).for_each(|cell| *cell = 0);
                board
            }
        };
        let is_large_enough = |new: usize, old: usize| new >= LEAST_SIDE.min(old);
        let has_room = is_large_enough(smaller.width(), board.width())
            && is_large_enough(smaller.height(), board.height());
        (has_room && self.next(&smaller).is_ok()).then_some(smaller)
    }

    /// Works out what a program does from its `runs`: each is a board, and the program's next generation.
    pub fn diagnose(&self, runs: impl IntoIterator<Item = (Grid<u8>, Grid<u8>)>) -> Diagnosis {
        let step = |(before, after)| Step { before, after, generations: 1, is_first: true };
        let steps: Vec<Step> = runs.into_iter().map(step).collect();
        let world = self.world.sized(SQUARE.0 as u64, SQUARE.1 as u64).ok();
        match world.and_then(|world| diagnosis::modelled_edges(self.rule, &world)) {
            Some(edges) if !steps.is_empty() => diagnosis::diagnose(self.rule, edges, &steps),
            _ => Diagnosis::default(),
        }
    }

    /// The rule, if it is one of birth and survival.
    pub fn birth_and_survival(&self) -> Option<Rule> {
        Some(self.rule).filter(|&rule| diagnosis::is_birth_and_survival(rule))
    }

    fn pattern(&self, board: &Grid<u8>) -> Result<Pattern, InputError> {
        let world = self.world.sized(board.width() as u64, board.height() as u64)?;
        let mut pattern = Pattern::from_grid(board)?;
        (pattern.rule, pattern.world) = (self.rule, world);
        Ok(pattern)
    }
}

/// The items whose indices are not in a range.
fn outside<T>(items: impl Iterator<Item = T>, range: &Range<usize>) -> impl Iterator<Item = T> {
    items.enumerate().filter(|(index, _)| !range.contains(index)).map(|(_, item)| item)
}

/// A cycle of 512 bits that holds each run of nine once. Each bit is 1, unless that repeats a run.
fn de_bruijn() -> [u8; NEIGHBOURHOODS] {
    let (mut is_used, mut run) = ([false; NEIGHBOURHOODS], 0);
    std::array::from_fn(|_| {
        run = 2 * run % NEIGHBOURHOODS;
        run += usize::from(!is_used[run + 1]);
        is_used[run] = true;
        (run % 2) as u8
    })
}

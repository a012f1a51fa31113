//! How to sum a large neighbourhood in few operations.
//!
//! Take the difference between each weight and the one a step before it. Inside a shape that is 0,
//! and only its outline is left. Take differences along the outline too, and only corners are left:
//!
//! ```text
//!     1 1 1                 1  1  1                  1  .  . -1
//!     1 1 1      down:      .  .  .      right:      .  .  .  .
//!     1 1 1                 .  .  .                  .  .  .  .
//!                          -1 -1 -1                 -1  .  .  1
//! ```
//!
//! If the cells are first turned into running sums along the same steps, then these few *taps* on the
//! sums give just what all the weights give on the cells. For a square that is the summed-area table.
//! Diamonds, hexagons, crosses, chequers and Gaussians need other steps, so several sets are tried,
//! and the cheapest is kept. A disc has no straight edges, and costs its outline.

use grid::{Point, Rect};
use rustc_hash::FxHashMap;

const RIGHT: Point = Point::new(1, 0);
const DOWN: Point = Point::new(0, 1);
const DOWN_RIGHT: Point = Point::new(1, 1);
const DOWN_LEFT: Point = Point::new(-1, 1);
const TWO_DOWN: Point = Point::new(0, 2);

/// The steps to try. Each beginning of a list is tried too.
const CANDIDATES: [&[Point]; 6] = [
    &[DOWN, RIGHT, DOWN_RIGHT, DOWN_LEFT],
    &[DOWN, RIGHT, DOWN, RIGHT],
    &[DOWN, DOWN_RIGHT, DOWN_LEFT],
    &[DOWN_RIGHT, DOWN_LEFT, RIGHT],
    &[DOWN_RIGHT, DOWN_LEFT, DOWN],
    &[TWO_DOWN, Point::new(2, 0)],
];

/// A running sum along a row cannot use vectors, and costs as much as this many taps on bytes.
const ROW_SUM_COST: usize = 56;

#[derive(Clone)]
pub struct Stencil {
    /// The steps along which the cells are summed.
    pub steps: Vec<Point>,
    /// Each tap's place, from the cell, and its weight.
    pub taps: Vec<(Point, i32)>,
    /// The cost of a cell, in taps on bytes.
    pub cost: usize,
}

impl Stencil {
    /// The cheapest for these weights, when a sum takes so many bytes.
    pub fn new(reach: i64, bytes: usize, weight: impl Fn(Point) -> i32) -> Self {
        let square = Rect::new(Point::ORIGIN, 1, 1).grown(reach);
        let weight = |at: Point| if square.contains(at) { weight(at) } else { 0 };
        let stencil = |steps: &[Point], taps: Vec<_>| {
            let along_rows = steps.iter().filter(|step| step.y == 0).count();
            let cost = bytes * (taps.len() + 3 * steps.len()) + ROW_SUM_COST * along_rows;
            Self { steps: steps.into(), taps, cost }
        };
        // The first difference is taken of the shape itself, which may have a million cells.
        let outline = |step: Point| -> Vec<_> {
            let difference = |at| (at, weight(at) - weight(at + step));
            square.grown(2).points().map(difference).filter(|&(_, weight)| weight != 0).collect()
        };
        let mut outlines = FxHashMap::default();
        let mut found = Vec::new();
        for steps in CANDIDATES {
            let mut taps = outlines.entry(steps[0]).or_insert_with(|| outline(steps[0])).clone();
            for count in 1..=steps.len() {
                found.push(stencil(&steps[..count], taps.clone()));
                // One step that leaves so many taps is not along the shape, and more will not help.
                match steps.get(count).filter(|_| taps.len() < 1 << 16) {
                    Some(&step) => taps = difference(&taps, step),
                    None => break,
                }
            }
        }
        found.into_iter().min_by_key(|stencil| stencil.cost).expect("there are candidates")
    }
}

/// The taps on running sums along `step` that do what these taps do on the cells.
fn difference(taps: &[(Point, i32)], step: Point) -> Vec<(Point, i32)> {
    let mut weights = std::collections::BTreeMap::new();
    for &(at, weight) in taps {
        *weights.entry(at).or_default() += weight;
        *weights.entry(at - step).or_default() -= weight;
    }
    weights.into_iter().filter(|&(_, weight)| weight != 0).collect()
}

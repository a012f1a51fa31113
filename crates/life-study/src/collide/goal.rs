//! What a collision must leave to be kept.

use grid::Point;
use life_engine::Simd;
use life_pattern::{Error, Pattern};
use rustc_hash::FxHashSet;

use super::Plan;
use super::ash::Ash;
use crate::objects::{Cycle, Pieces, Shapes, cells_at};

/// The longest side, and the longest period of the whole, of what is to be made.
const MAX_SIDE: u32 = 4000;
const MAX_PERIOD: u64 = 1024;

/// Some objects, or none.
pub struct Goal {
    /// The code of each, in order.
    apgcodes: Vec<String>,
    /// If there are several and they keep their places to each other: each shape that they have together.
    shapes: Option<FxHashSet<Vec<Point>>>,
}

impl Goal {
    /// The objects of a pattern, in the plan's rule.
    ///
    /// # Errors
    /// If some of it is still changing, or it is too large.
    pub fn new(pattern: &Pattern, plan: &Plan, simd: Simd) -> Result<Self, Error> {
        let cells = plan.even_cells(pattern, MAX_SIDE, "the pattern to make")?;
        let mut pieces = Pieces::new(&cells);
        let mut shapes = Shapes::new(plan.rule, plan.stepper.clone(), simd);
        while pieces.step(&mut shapes) {}
        let mut apgcodes = Vec::new();
        for piece in pieces.all {
            let cause = "the pattern to make is still changing: a collision leaves still lifes, oscillators and ships";
            let shape = piece.shape.ok_or_else(|| text::Error::new(cause))?;
            apgcodes.extend(shapes.get(shape).members.iter().map(|member| member.apgcode.clone()));
        }
        apgcodes.sort_unstable();
        let whole = Cycle::find(&cells, &plan.stepper, MAX_PERIOD).filter(|_| apgcodes.len() > 1);
        let shapes = whole.map(|cycle| {
            let images = cycle.phases.iter().flat_map(|phase| plan.images(phase, &[]));
            images.map(|[image, _]| image).collect()
        });
        Ok(Self { apgcodes, shapes })
    }

    pub(super) fn is_met_by(&self, ash: &Ash, shapes: &Shapes) -> bool {
        let mut apgcodes: Vec<_> = ash.apgcodes(shapes).collect();
        apgcodes.sort_unstable();
        apgcodes == self.apgcodes
            && self.shapes.as_ref().is_none_or(|wanted| {
                let cells = cells_at(&ash.tracks(shapes), ash.time);
                wanted.contains(&cells.iter().map(|&cell| cell - cells[0]).collect::<Vec<_>>())
            })
    }
}

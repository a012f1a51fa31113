//! From a cluster to its named objects, for an analysis and a census alike.

use grid::Point;

use super::apgcode::apgcode;
use super::cycle::Cycle;
use super::split::split;
use super::stepper::ListStepper;

/// A still life, an oscillator or a ship.
#[derive(Default)]
pub struct Object {
    pub apgcode: String,
    /// How far it moves in a period.
    pub shift: Point,
}

impl Object {
    /// The whole of a cycle as one object.
    pub fn new(cycle: &Cycle, stepper: &ListStepper) -> Self {
        Self { apgcode: apgcode(cycle, stepper), shift: cycle.shift() }
    }

    /// The objects that a cluster's cycle splits into.
    pub fn all_in(cycle: Cycle, stepper: &ListStepper) -> Vec<Self> {
        split(cycle, stepper).iter().map(|part| Self::new(part, stepper)).collect()
    }
}

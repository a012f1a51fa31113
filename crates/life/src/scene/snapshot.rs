//! One generation that has been shown.

use num_bigint::BigUint;

use crate::Cells;

#[derive(Debug)]
pub struct Snapshot {
    pub generation: BigUint,
    pub cells: Cells,
    pub population: BigUint,
}

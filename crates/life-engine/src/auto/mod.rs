//! Chooses the engine, and goes on choosing as the pattern changes.
//!
//! `tiles` runs everything, so it is the engine to beat. Each world has at most one rival to it:
//!
//! - In a finite world the rival is `dense`, whose work for a generation is known beforehand. The one
//!   that spends less is used (`finite`).
//! - On the plane the rival is `hashlife`, which may be a million times faster or ten times slower,
//!   and only running it can tell which. So they `race`, and `shares` says how much of the time the slower gets.

mod estimate;
mod finite;
mod lane;
mod race;
mod shares;
mod streams;

use life_pattern::{Cells, Engine, Error};
use num_bigint::BigUint;

use crate::backend::Backend;
use crate::setup::Setup;
use crate::stepping::Stepping;
use finite::Finite;
use race::Race;

/// The engine that starts.
pub fn first_choice(cells: &Cells, setup: &Setup) -> Engine {
    match finite::dense_rate(setup) {
        Some(dense) => finite::first_choice(dense, cells, setup),
        None if has_hashlife(setup) => race::first_choice(cells),
        None => Engine::Tiles,
    }
}

pub fn load(cells: &Cells, generation: &BigUint, setup: &Setup) -> Result<Box<dyn Backend>, Error> {
    Ok(match finite::dense_rate(setup) {
        Some(dense) => Box::new(Finite::load(dense, cells, setup)?),
        None if has_hashlife(setup) => Box::new(Race::load(cells, generation, setup)?),
        None => Box::new(Stepping::load(Engine::Tiles, cells, setup)?),
    })
}

fn has_hashlife(setup: &Setup) -> bool {
    setup.check(Engine::HashLife).is_ok()
}

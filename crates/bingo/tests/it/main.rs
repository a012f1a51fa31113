//! The library and the program, from outside.

mod api;
#[cfg(feature = "cli")]
mod cli;
mod reading;

use proptest::test_runner::{Config, RngSeed};

fn seeded(cases: u32) -> Config {
    Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::with_cases(cases) }
}

//! The library against a plain model. The program is tested in `xtask`.

mod alternating;
mod analysis;
mod api;
mod batches;
mod cells;
mod census;
mod checking;
mod classics;
mod collisions;
mod elementary;
mod engines;
mod formats;
mod garbage;
mod history;
mod jobs;
mod kept;
mod limits;
mod links;
mod long_runs;
mod maps;
mod model;
mod objects;
mod ordinary;
mod reading;
mod rule_files;
mod scene;
mod scripts;
mod search;
mod sheets;
mod state_model;
mod states;
mod turns;
mod verdicts;
mod worlds;

use std::collections::BTreeSet;

use life::{Cells, Pattern, Point};
use proptest::test_runner::{Config, RngSeed};

/// So many cases, the same on every run.
fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(2021), failure_persistence: None, ..Config::default() }
}

fn points(cells: &Cells) -> BTreeSet<Point> {
    cells.points().unwrap().collect()
}

fn pattern(text: &str) -> Pattern {
    text.parse().unwrap_or_else(|error| panic!("{error} in {text:?}"))
}

fn classic(name: &str) -> Pattern {
    name.parse::<life::Classic>().unwrap().pattern()
}

/// A soup on the plane, centred as a world of its size would be.
fn soup(width: u64, height: u64, seed: u64) -> Pattern {
    let mut soup = Pattern::soup(width, height, 0.4, seed).unwrap();
    soup.world = life::World::PLANE;
    soup
}

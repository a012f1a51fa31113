//! `life` against `bgolly` in each two-state family of rules: whole processes, on one thread.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::golly::{bgolly_population, population};
use super::race::{Race, race};
use super::row::Row;
use crate::{cargo, golly};

#[derive(Clone, Copy)]
enum Start {
    /// A pattern that comes with Golly.
    File(&'static str),
    /// A soup of 256×256 in this rule.
    Soup(&'static str),
    OneCell(&'static str),
}

const LIFE_AS_MAP: &str =
    "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA";

/// Each has a name, a start and a number of generations.
const WORKLOADS: [(&str, Start, u32); 7] = [
    ("isotropic", Start::File("Sierpinski-builder"), 10_000),
    ("isotropic torus", Start::Soup("B3/S2-i34q:T256,256"), 1000),
    ("MAP", Start::Soup(LIFE_AS_MAP), 300_000),
    ("hexagonal", Start::Soup("B2/S34H"), 500_000),
    ("von Neumann", Start::Soup("B13/S012V"), 2000),
    ("Wolfram", Start::OneCell("W30"), 20_000),
    ("B0", Start::Soup("B013568/S01"), 10_001),
];

pub fn rows() -> Vec<Row> {
    let rows = WORKLOADS.map(|(family, start, generations)| {
        let name = format!("rules: {family}, {generations} generations");
        Row::new(name, "bgolly QuickLife", 2.0, move |scratch| {
            against_bgolly(start, generations, scratch)
        })
    });
    Row::with_mean(rows.into(), "rules: geometric mean", 5.0, |mean| mean)
}

fn against_bgolly(start: Start, generations: u32, scratch: &Path) -> Result<Race> {
    let (life, file, generations) =
        (cargo::program("life")?, file(start, scratch)?, generations.to_string());
    let file = file.to_string_lossy();
    let ours = [&file, "-g", &generations, "--threads", "1", "--json"].map(String::from);
    race(
        3,
        || population(&life, &ours),
        || bgolly_population(&["-a", "QuickLife", "-m", &generations, &file]),
    )
}

fn file(start: Start, scratch: &Path) -> Result<PathBuf> {
    let text = match start {
        Start::File(name) => return golly::pattern(name),
        Start::Soup(rule) => format!("x = 256, y = 256, rule = {rule}\n{}!\n", soup()),
        Start::OneCell(rule) => format!("x = 1, y = 1, rule = {rule}\no!\n"),
    };
    let path = scratch.join("start.rle");
    fs::write(&path, text)?;
    Ok(path)
}

/// Each cell is the top bit of Knuth's linear congruential generator, which starts from 1.
fn soup() -> String {
    let mut state = 1u64;
    let mut cell = || {
        state =
            state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        if state >> 63 == 1 { 'o' } else { 'b' }
    };
    let rows: Vec<String> = (0..256).map(|_| (0..256).map(|_| cell()).collect()).collect();
    rows.join("$\n")
}

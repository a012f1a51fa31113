//! Work that is shared out, on two threads against one.

use super::race::{process, race};
use super::row::Row;
use crate::cargo;

const RUNS: [(&str, f64, &str); 2] = [
    ("life census: 50,000 soups", 1.7, "census --soups 50000 --seed benchseed"),
    ("life search: no c/4 ship in 26×7", 1.6, "search ship --box 26x7 --speed c/4"),
];

pub fn rows() -> Vec<Row> {
    let row = |(name, target, flags): (&str, f64, &'static str)| {
        Row::new(format!("{name}, two threads"), "our one thread", target, move |_| {
            let life = cargo::program("life")?;
            let on =
                |threads| process(&life, flags.split(' ').chain(["--json", "--threads", threads]));
            race(3, || on("2"), || on("1"))
        })
    };
    RUNS.map(row).into()
}

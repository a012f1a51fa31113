//! The puzzles at scale, against plain code: from text in memory to the answers.

use std::fs;
use std::path::Path;

use anyhow::{Result, ensure};

use super::plain;
use super::race::{Race, call, process, race};
use super::row::Row;
use crate::cargo::program;

const SEED: u64 = 2021;

pub fn rows() -> Vec<Row> {
    let table = "a plain parser and table";
    vec![
        Row::new("octopus 1000×1000, 1000 steps", "a padded grid and a stack", 10.0, |_| {
            octopus()
        }),
        Row::new("bingo 3,600 boards of 30×30", table, 2.0, |_| bingo(&game(3600, 30)?)),
        Row::new("bingo a million boards of 5×5", table, 1.0, million_boards),
    ]
}

fn octopus() -> Result<Race> {
    let text: String = octopus::generate(1000, 1000, SEED)?.collect();
    race(
        3,
        || call(|| Ok(octopus::part1(&octopus::parse(&text)?, 1000))),
        || call(|| Ok(Some(plain::octopus(&text, 1000).into()))),
    )
}

fn bingo(text: &str) -> Result<Race> {
    let ours = || {
        let game = bingo::parse(text)?;
        Ok(bingo::part1(&game).zip(bingo::part2(&game)))
    };
    race(7, || call(ours), || call(|| Ok(plain::bingo(text))))
}

/// The memory is that of the whole program, file and all.
fn million_boards(scratch: &Path) -> Result<Race> {
    let (text, file) = (game(1_000_000, 5)?, scratch.join("game.txt"));
    fs::write(&file, &text)?;
    let (printed, whole) = process(program("bingo")?, [&file])?;
    let expected =
        plain::bingo(&text).map(|(first, last)| format!("Part 1: {first}\nPart 2: {last}\n"));
    ensure!(Some(&printed) == expected.as_ref(), "bingo prints {printed:?}, not {expected:?}");

    let mut race = bingo(&text)?;
    (race.ours.peak, race.memory_limit) = (whole.peak, Some(3 * text.len() as u64));
    Ok(race)
}

fn game(boards: u64, side: u64) -> Result<String> {
    Ok(bingo::generate(boards, (side, side), SEED)?.collect())
}

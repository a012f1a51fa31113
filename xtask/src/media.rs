//! `cargo xtask media`: the pictures in `docs/media`, made by the programs themselves.

use std::fs;
use std::process::Command;

use anyhow::{Result, ensure};

use crate::cargo;

/// The most that the README's films may weigh together.
const MAX_FILM_BYTES: u64 = 1_500_000;

const SOUPS: [&str; 2] = [
    "life generate 30x30 --seed 5 --density 0.3 -o large.rle",
    "life generate 24x24 --seed 3 --density 0.35 -o small.rle",
];

const FILMS: [(&str, &str); 3] = [
    ("life", "large.rle --shape hexagon:22 --wrap --from 14 --to 52 --scale 8 --size 400x360"),
    ("octopus", "--from 187 --to 195 --scale 31 --size 332x360"),
    ("bingo", "--to 15"),
];

const WORLDS: [(&str, &str); 10] = [
    ("torus", "--world torus:32x24"),
    ("klein", "--world K32*,24"),
    ("cross-surface", "--world C32,24"),
    ("sphere", "--world S24"),
    ("tube", "--world T0,24"),
    ("disc", "--shape disc:25"),
    ("ring", "--shape ring:29,11"),
    ("diamond", "--shape diamond:29"),
    ("triangle", "--shape triangle:26"),
    ("hexagon", "--shape hexagon:15 --wrap"),
];

pub fn run() -> Result<()> {
    let programs = cargo::build("dev", FILMS.map(|(program, _)| program))?;
    let (scratch, media) = (tempfile::tempdir()?, cargo::root().join("docs/media"));
    let run = |line: &str| {
        let words: Vec<_> = line.split(' ').collect();
        let output =
            Command::new(&programs[words[0]]).args(&words[1..]).current_dir(&scratch).output()?;
        ensure!(output.status.success(), "`{line}`: {}", String::from_utf8_lossy(&output.stderr));
        Ok(())
    };
    let make = |name: String, line: String| -> Result<u64> {
        run(&format!("{line} -o {name}"))?;
        let bytes = fs::copy(scratch.path().join(&name), media.join(&name))?;
        println!("{:>4} kB  docs/media/{name}", bytes.div_ceil(1000));
        Ok(bytes)
    };

    fs::create_dir_all(&media)?;
    SOUPS.into_iter().try_for_each(run)?;
    for (name, world) in WORLDS {
        let line = format!("life render small.rle {world} --at 20 --size 280x220 --no-caption");
        make(format!("world-{name}.png"), line)?;
    }
    run("life search parent --text LIFE -g 2 --threads 1 -o word.rle")?;
    make(
        "search.gif".into(),
        "life render word.rle --to 2 --speed 1 --size 480x200 --plain".into(),
    )?;
    run("life census --soups 300 --seed mine -o haul.json")?;
    make("sheet.png".into(), "life sheet haul.json".into())?;
    make("heat.png".into(), "life render --pattern gosper-gun --map heat --scale 10".into())?;
    let film =
        |(program, flags)| make(format!("{program}.gif"), format!("{program} render {flags}"));
    let bytes: u64 = FILMS.into_iter().map(film).sum::<Result<_>>()?;
    ensure!(bytes < MAX_FILM_BYTES, "the films weigh {bytes} bytes, not under {MAX_FILM_BYTES}");
    Ok(())
}

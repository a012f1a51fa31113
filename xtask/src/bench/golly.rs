//! `life` against `bgolly`: whole processes, on one thread.

use std::collections::BTreeMap;
use std::fs::File;
use std::path::{Path, PathBuf};

use anyhow::Result;
use life::{Format, Pattern, World};
use serde_json::value::RawValue;

use super::race::{Cost, Race, process, race};
use super::row::Row;
use crate::{cargo, golly};

#[derive(Clone, Copy)]
enum Workload {
    /// A 50% soup of this side, for so many generations.
    Torus(u64, u64),
    Plane(u64, u64),
    /// A pattern that comes with Golly, for 2 to this power of generations.
    Regular(&'static str, u32),
}

const SOUPS: [Workload; 2] = [Workload::Plane(1024, 10_000), Workload::Plane(2048, 10_000)];
const REGULAR: [Workload; 6] = [
    Workload::Regular("metapixel-galaxy", 20),
    Workload::Regular("Turing-Machine-3-state", 30),
    Workload::Regular("metacatacryst", 26),
    Workload::Regular("unlimited-novelty", 16),
    Workload::Regular("linear-propagator-p237228340", 22),
    Workload::Regular("fermat-primes", 19),
];
/// No engine was tuned on these.
const OTHER_REGULAR: [Workload; 4] = [
    Workload::Regular("twinprimes", 19),
    Workload::Regular("demonoid-c512-hashlife-friendly", 19),
    Workload::Regular("jagged2", 18),
    Workload::Regular("catacryst", 24),
];

/// What is analysed: a built-in pattern's name, or a name and cells, and then its kind of fate.
const ANALYSED: [(&str, Option<&str>, &str); 5] = [
    ("gosper-gun", None, "grows"),
    ("simkin-gun", None, "grows"),
    ("acorn", None, "settles"),
    ("rabbits", None, "settles"),
    ("Lidka", Some("bo$obo$bo8$8bo$6bobo$5b2obo2$4b3o!"), "settles"),
];

pub fn rows() -> Vec<Row> {
    let torus = Workload::Torus(4096, 1000);
    let mut rows = vec![Row::new(torus.name(), "bgolly QuickLife", 150.0, move |scratch| {
        Ok(Race { memory_limit: Some(64_000_000), ..torus.against_bgolly(3, scratch)? })
    })];
    rows.extend(SOUPS.map(|soup| {
        Row::new(soup.name(), "bgolly QuickLife", 6.0, move |scratch| {
            soup.against_bgolly(7, scratch)
        })
    }));

    for (name, patterns) in [("regular", &REGULAR[..]), ("other regular", &OTHER_REGULAR)] {
        let regular = patterns.iter().map(|&pattern| {
            Row::new(pattern.name(), "bgolly HashLife", 1.0, move |scratch| {
                let race = pattern.against_bgolly(3, scratch)?;
                Ok(Race { memory_limit: race.baseline.peak, ..race })
            })
        });
        rows.extend(Row::with_mean(
            regular.collect(),
            &format!("life {name}: geometric mean"),
            4.0,
            |mean| mean,
        ));
    }
    rows.extend(ANALYSED.map(|(name, cells, kind)| {
        Row::new(format!("life analyze: {name}"), "bgolly, soup 1024²", 1.0, move |scratch| {
            analysis_against_soup(name, cells, kind, scratch)
        })
    }));
    rows
}

fn analysis_against_soup(
    name: &str,
    cells: Option<&str>,
    kind: &str,
    scratch: &Path,
) -> Result<Race> {
    let (life, soup, file) =
        (cargo::program("life")?, SOUPS[0].file(scratch)?, scratch.join("in.rle"));
    std::fs::write(
        &file,
        cells.map_or_else(|| name.parse().map(life::Classic::rle), |cells| Ok(cells.into()))?,
    )?;
    let ours = || {
        let (printed, cost) = process(&life, ["analyze", &file.to_string_lossy(), "--json"])?;
        Ok((serde_json::from_str::<serde_json::Value>(&printed)?["kind"] == kind, cost))
    };
    let generations = SOUPS[0].generations();
    let flags = ["-i", &generations, "-m", &generations, &soup.to_string_lossy()];
    race(5, ours, || Ok((true, bgolly_population(&flags)?.1)))
}

impl Workload {
    fn name(self) -> String {
        match self {
            Self::Torus(side, generations) => {
                format!("life torus {side}², {generations} generations")
            }
            Self::Plane(side, generations) => {
                format!("life soup {side}², {generations} generations")
            }
            Self::Regular(name, power) => format!("life regular: {name}, 2^{power}"),
        }
    }

    fn generations(self) -> String {
        match self {
            Self::Torus(_, generations) | Self::Plane(_, generations) => generations.to_string(),
            Self::Regular(_, power) => (1u64 << power).to_string(),
        }
    }

    fn file(self, scratch: &Path) -> Result<PathBuf> {
        match self {
            Self::Torus(side, _) => soup_file(side, false, scratch),
            Self::Plane(side, _) => soup_file(side, true, scratch),
            Self::Regular(name, _) => golly::pattern(name),
        }
    }

    /// The arguments for `life`.
    fn arguments(self, file: &Path) -> Vec<String> {
        let (file, generations) = (file.to_string_lossy(), self.generations());
        [&file, "-g", &generations, "--threads", "1", "--json"].map(String::from).into()
    }

    fn against_bgolly(self, rounds: usize, scratch: &Path) -> Result<Race> {
        let (life, file, generations) =
            (cargo::program("life")?, self.file(scratch)?, self.generations());
        // Each of bgolly's engines with the flags that suit it best.
        let flags = if let Self::Regular(..) = self {
            &["-h", "-M", "6000"][..]
        } else {
            &["-i", &generations]
        };
        let bgolly =
            || bgolly_population(&[flags, &["-m", &generations, &file.to_string_lossy()]].concat());
        race(rounds, || population(&life, &self.arguments(&file)), bgolly)
    }
}

pub fn bgolly_population(arguments: &[&str]) -> Result<(String, Cost)> {
    let (printed, cost) = process("bgolly", arguments)?;
    Ok((golly::their_population(&printed)?, cost))
}

pub fn population(life: &Path, arguments: &[String]) -> Result<(String, Cost)> {
    let (printed, cost) = process(life, arguments)?;
    // A generation may be too large for a number.
    let report: BTreeMap<&str, &RawValue> = serde_json::from_str(&printed)?;
    Ok((report["population"].to_string(), cost))
}

/// A 50% soup, on a torus of its size or on the plane.
pub fn soup_file(side: u64, is_on_plane: bool, scratch: &Path) -> Result<PathBuf> {
    let (mut soup, path) = (Pattern::soup(side, side, 0.5, 1)?, scratch.join("soup.rle"));
    if is_on_plane {
        soup.world = World::PLANE;
    }
    Format::Rle.write(&soup, &mut std::io::BufWriter::new(File::create(&path)?))?;
    Ok(path)
}

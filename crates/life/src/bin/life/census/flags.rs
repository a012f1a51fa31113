//! The flags of `life census`.

use std::ops::Range;
use std::path::PathBuf;

use clap::{ArgGroup, Args};

use crate::source::Source;

const PATTERNS: [&str; 11] = [
    "engine", "input", "pattern", "text", "fit", "invert", "add", "soup", "member", "world",
    "shape",
];

#[derive(Debug, Args)]
#[command(group = ArgGroup::new("haul").args(["soups", "merge"]).conflicts_with_all(PATTERNS))]
#[command(mut_arg("symmetry", |flag| flag.help_heading(None)))]
pub struct CensusFlags {
    /// Search this many soups, such as 100000 or 1e9
    #[arg(long, value_name = "N", value_parser = shell::count, requires = "seed")]
    pub soups: Option<u64>,

    /// Any text; the soups' seeds are ROOT0, ROOT1 and so on
    #[arg(long, value_name = "ROOT", requires = "soups")]
    pub seed: Option<String>,

    /// Search only the I-th of N equal parts, counted from 1
    #[arg(long, value_name = "I/N", value_parser = shard, requires = "soups")]
    pub shard: Option<[u64; 2]>,

    /// Save the census as it goes: as .json, or as .txt in apgsearch's form
    #[arg(short, long, value_name = "FILE", requires = "haul")]
    pub output: Option<PathBuf>,

    /// Go on from the -o file, if there is one yet
    #[arg(long, requires_all = ["output", "soups"])]
    pub resume: bool,

    /// Add up these saved censuses
    #[arg(long, value_name = "FILE", num_args = 1.., conflicts_with_all = ["rule", "symmetry"])]
    pub merge: Vec<PathBuf>,

    /// Print one JSON object
    #[arg(long)]
    pub json: bool,

    #[command(flatten)]
    pub source: Source,
}

impl CensusFlags {
    /// The numbers of this shard's soups, out of so many.
    pub fn share(&self, soups: u64) -> Range<u64> {
        let [index, count] = self.shard.unwrap_or([1, 1]);
        let end_of =
            |index: u64| (u128::from(soups) * u128::from(index) / u128::from(count)) as u64;
        end_of(index - 1)..end_of(index)
    }
}

pub fn shard(text: &str) -> Result<[u64; 2], &'static str> {
    let parts = text
        .split_once('/')
        .and_then(|(index, count)| Some([index.parse().ok()?, count.parse().ok()?]));
    parts
        .filter(|&[index, count]| (1..=count).contains(&index))
        .ok_or("expected a part and their number, such as 1/8")
}

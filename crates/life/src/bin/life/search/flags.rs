//! The flags of `life search`.

use std::path::PathBuf;
use std::time::Duration;

use life::search::{Goal, Symmetry, Velocity};

use crate::objects::{ResultFlags, RuleFlags};
use crate::source::Source;

const SEARCH: &str = "Search";

#[derive(Debug, clap::Subcommand)]
pub enum Wanted {
    /// Find a pattern that turns into yours, or prove that there is none
    #[command(
        after_help = "Examples:\n  life search parent --text HELLO -o before.rle\n  life search parent board.txt --world box -g 2\n  life search parent logo.png --fit 30x30",
        // Here `--symmetry` is the parent's, and not that of a soup.
        mut_arg("symmetry", |flag| flag.long("soup-symmetry"))
    )]
    Parent {
        /// Go back N generations
        #[arg(short, long, value_name = "N", default_value = "1", value_parser = shell::capped_count)]
        generations: u64,

        /// Let the parent reach M cells beyond the pattern [default: widen it until one is found, or use all of a finite world]
        #[arg(long, value_name = "M", value_parser = shell::capped_count)]
        margin: Option<u64>,

        #[command(flatten)]
        flags: SearchFlags,

        #[command(flatten)]
        source: Box<Source>,
    },

    /// Find a still life in a box, or complete one
    #[command(
        after_help = "Examples:\n  life search still --box 8x8 --largest\n  life search still partial.txt"
    )]
    Still {
        #[command(flatten)]
        region: RegionFlags,
    },

    /// Find an oscillator in a box, or complete one
    #[command(after_help = "Example:\n  life search oscillator --box 7x7 --period 3")]
    Oscillator {
        /// Its exact period
        #[arg(long, value_name = "P", value_parser = shell::capped_count)]
        period: u64,

        #[command(flatten)]
        region: RegionFlags,
    },

    /// Find a ship in a box, or complete one
    #[command(
        visible_alias = "spaceship",
        after_help = "Examples:\n  life search ship --box 16x5 --speed c/3\n  life search ship --box 4x4 --period 4 --move 1,1"
    )]
    Ship {
        /// Its exact period
        #[arg(long, value_name = "P", value_parser = shell::capped_count, required_unless_present = "speed")]
        period: Option<u64>,

        /// How far it moves in a period, to the right and down
        #[arg(long = "move", value_name = "DX,DY", value_parser = step, allow_hyphen_values = true)]
        #[arg(required_unless_present = "speed")]
        step: Option<(i64, i64)>,

        /// Its speed, in place of --period and --move: c/3 or 2c/5 downwards, c/4d diagonally, or (2,1)c/6
        #[arg(long, value_name = "SPEED", conflicts_with = "step")]
        speed: Option<Velocity>,

        #[command(flatten)]
        region: RegionFlags,
    },
}

/// Where a periodic pattern lies, and in which rule.
#[derive(Debug, clap::Args)]
pub struct RegionFlags {
    /// A text file to complete, with O for live cells, . for dead ones and ? for unknown ones; - is standard input
    #[arg(required_unless_present = "size")]
    pub template: Option<PathBuf>,

    /// Search in a box of this size, which the pattern may never leave
    #[arg(long = "box", value_name = "WxH", value_parser = shell::size, conflicts_with = "template")]
    pub size: Option<(u64, u64)>,

    #[command(flatten)]
    pub flags: SearchFlags,

    #[command(flatten)]
    pub rule: RuleFlags,
}

/// What every search takes.
#[derive(Debug, clap::Args)]
#[expect(clippy::struct_excessive_bools, reason = "each is a flag")]
pub struct SearchFlags {
    #[command(flatten)]
    pub result: ResultFlags,

    /// Find one with the fewest live cells
    #[arg(long, group = "goal", help_heading = SEARCH)]
    smallest: bool,

    /// Find one with the most live cells
    #[arg(long, group = "goal", help_heading = SEARCH)]
    largest: bool,

    /// List every result
    #[arg(long, conflicts_with = "goal", help_heading = SEARCH)]
    all: bool,

    /// Print only how many there are
    #[arg(long, conflicts_with_all = ["goal", "output"], help_heading = SEARCH)]
    count: bool,

    /// Require a symmetry: C2, C4, D2|, D2-, D2\, D2/, `D4_+`, `D4_x` or D8, or a census symmetry such as `D2_+1`
    #[arg(long = "symmetry", value_name = "NAME", default_value = "C1", help_heading = SEARCH)]
    pub result_symmetry: Symmetry,

    /// Stop after this long, and give the best result so far
    #[arg(long, value_name = "SECONDS", value_parser = seconds, help_heading = SEARCH)]
    pub timeout: Option<Duration>,

    /// Hand the problem to a SAT solver of your own, such as kissat or cadical
    #[arg(long, value_name = "COMMAND", help_heading = SEARCH)]
    pub solver: Option<String>,
}

impl SearchFlags {
    pub fn goal(&self) -> Goal {
        let goals = [
            (self.smallest, Goal::Smallest),
            (self.largest, Goal::Largest),
            (self.count, Goal::Count),
            (self.all, Goal::All),
        ];
        goals.into_iter().find(|&(is_given, _)| is_given).map_or(Goal::Any, |(_, goal)| goal)
    }
}

fn step(text: &str) -> Result<(i64, i64), &'static str> {
    let parts = text.trim_matches(['(', ')']).split_once(',');
    let step = parts.and_then(|(dx, dy)| dx.trim().parse().ok().zip(dy.trim().parse().ok()));
    step.ok_or("expected two whole numbers, such as 0,1")
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.strip_suffix('s').unwrap_or(text).parse().ok();
    seconds
        .and_then(|it| Duration::try_from_secs_f64(it).ok())
        .ok_or("expected seconds, such as 60 or 0.5")
}

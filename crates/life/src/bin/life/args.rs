//! The command line.

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand};
use life::{BigUint, Bounds, Engine, Simd, Turn};
use life_study::census::Symmetry;
use shell::Common;

use crate::add::Addition;
use crate::animate::LookFlags;
use crate::census::Census;
use crate::describe::Describe;
use crate::place;
use crate::plot::Plot;
use crate::save::Ending;
use crate::typed::Typed;

const EXAMPLES: &str = "\
Examples:
  life pattern.rle -g 1e12                  any pattern file, any number of generations
  life --pattern acorn -g 5206 -o ash.rle   a built-in pattern, and save the result
  life glider.rle --world K30*,20 -g 500    on a Klein bottle
  life glider.rle --shape hexagon:20 --wrap -g 4000
  life board.txt --world box -g 1 -o - --format txt
                                            a matrix with dead edges, as on LeetCode and Exercism
  life board.txt -g 3 --check mine.txt      is my result right, and if not, why?
  life --add glider@0,0 --add glider@12,1:g2:flip-x -g 60
  life *.rle --out-dir done --format mc     many files, converted
  life analyze --pattern copperhead         its period and speed
  life watch --pattern gosper-gun           animated
  life generate 512x512 --seed 1 | life - -g 1000 --json";

const PATTERN: &str = "Pattern and world";

/// Conway's Life: on the infinite plane, on a torus, and in worlds of any shape
#[derive(Debug, Parser)]
#[command(version, after_help = EXAMPLES, args_conflicts_with_subcommands = true)]
pub struct Cli {
    #[command(subcommand)]
    pub verb: Option<Verb>,

    #[command(flatten)]
    pub run: Run,

    #[command(flatten)]
    pub common: Common,
}

#[derive(Debug, Subcommand)]
pub enum Verb {
    /// Animate a pattern or a history log in the terminal
    #[command(after_help = "Example:\n  life watch --pattern acorn --speed 30")]
    Watch {
        #[command(flatten)]
        source: Source,

        #[command(flatten)]
        args: show::WatchArgs,
    },

    /// Write a pattern or a history log as a GIF, or one generation as a PNG or an SVG
    #[command(
        after_help = "Examples:\n  life render --pattern acorn --to 200 -o acorn.gif\n  life render --pattern copperhead --loop --plain --grid -o ship.gif"
    )]
    Render {
        #[command(flatten)]
        source: Source,

        #[command(flatten)]
        args: show::RenderArgs,

        #[command(flatten)]
        look: LookFlags,
    },

    /// Plot the population against the generation
    #[command(after_help = "Example:\n  life plot --pattern acorn -g 6000 -o acorn.svg")]
    Plot(Plot),

    /// Write a page about a pattern: its facts, a looping picture, a plot, its ash and its RLE
    #[command(after_help = "Example:\n  life describe --pattern gosper-gun -o gun")]
    Describe(Describe),

    /// Say what a pattern is, and prove whether it dies, recurs, settles or grows
    #[command(visible_alias = "analyse", after_help = "Example:\n  life analyze --pattern lwss")]
    Analyze(Analyze),

    /// Count the objects that a pattern leaves, or that many random soups do, as apgsearch would
    #[command(
        after_help = "Examples:\n  life census --pattern acorn\n  life census --soups 100000 --seed k_first"
    )]
    Census(Census),

    /// Give a generation from a log that --history wrote
    #[command(after_help = "Example:\n  life replay log.jsonl --at 40 -o then.rle")]
    Replay(Replay),

    /// Write a seeded random soup, on a torus of its size
    #[command(after_help = "Example:\n  life generate 512x512 --seed 1 --density 0.3 -o soup.rle")]
    Generate(Generate),

    /// List the rules that have names, and the ways to write others
    #[command(after_help = "Example:\n  life rules")]
    Rules,
}

#[derive(Debug, Args)]
pub struct Run {
    /// Advance exactly N generations, such as 1000, 1e12 or 2^100
    #[arg(short, long, value_name = "N", value_parser = text::count)]
    pub generations: Option<BigUint>,

    #[command(flatten)]
    pub output: OutputFlags,

    /// Save each result in this folder, under its input's name
    #[arg(long, value_name = "DIR", requires = "input", conflicts_with_all = ["output", "history", "stats"], group = "destination")]
    pub out_dir: Option<PathBuf>,

    /// Log every birth and death to this file, as JSON Lines
    #[arg(long, value_name = "FILE")]
    pub history: Option<PathBuf>,

    /// Log each generation's population, births and deaths to this file, as CSV
    #[arg(long, value_name = "FILE")]
    pub stats: Option<PathBuf>,

    /// Give --stats a row for every N-th generation only, and leap between them
    #[arg(long, value_name = "N", value_parser = stride, requires = "stats", conflicts_with = "history")]
    pub every: Option<BigUint>,

    /// Compare your own program's result, or all its generations, with the truth, and name the mistake
    #[arg(long, value_name = "FILE", requires = "generations", conflicts_with_all = ["destination", "history", "stats", "transform", "crop", "more"])]
    pub check: Option<PathBuf>,

    #[command(flatten)]
    pub source: Source,

    /// More files, each run on its own
    #[arg(value_name = "MORE", conflicts_with_all = ["output", "history", "stats"])]
    pub more: Vec<PathBuf>,
}

#[derive(Debug, Args)]
pub struct Analyze {
    /// Give up after N generations [default: after about twenty seconds' work]
    #[arg(long, value_name = "N", value_parser = shell::capped_count)]
    pub max_generations: Option<u64>,

    /// Print one JSON object
    #[arg(long)]
    pub json: bool,

    #[command(flatten)]
    pub source: Source,

    /// More files, each analysed on its own
    #[arg(value_name = "MORE")]
    pub more: Vec<PathBuf>,
}

#[derive(Debug, Args)]
pub struct Replay {
    /// The log, or - for standard input
    pub log: PathBuf,

    /// The generation to give [default: the last]
    #[arg(long, value_name = "G", value_parser = text::count)]
    pub at: Option<BigUint>,

    #[command(flatten)]
    pub output: OutputFlags,

    /// Let the cells use this much memory, such as 500M [default: half of what is available]
    #[arg(long, value_name = "SIZE", value_parser = shell::bytes, help_heading = "Resources")]
    pub max_memory: Option<u64>,
}

#[derive(Debug, Args)]
pub struct Generate {
    /// The soup's width and height
    #[arg(value_name = "WxH", value_parser = shell::size)]
    pub size: (u64, u64),

    /// The share of cells that live, such as 0.3 or 30%
    #[arg(long, value_name = "D", default_value = "0.5", value_parser = density)]
    pub density: f64,

    #[command(flatten)]
    pub flags: shell::Generate,
}

/// Which pattern to run, where, and on what.
#[derive(Clone, Debug, Args)]
pub struct Source {
    /// A pattern file in any format, or - for standard input [default: a built-in example]
    pub input: Option<PathBuf>,

    /// In place of a file: a well-known name, an apgcode or RLE; an unknown name lists some
    #[arg(long, value_name = "PATTERN", conflicts_with = "input", help_heading = PATTERN)]
    pub pattern: Option<Typed>,

    /// Add a file or such a pattern with its corner at x,y, after N generations and any turns; it can be given again
    #[arg(long, value_name = "P@x,y[:gN][:TURN]", help_heading = PATTERN)]
    pub add: Vec<Addition>,

    /// Run the soup that a census makes of this seed
    #[arg(long, value_name = "SEED", conflicts_with_all = ["input", "pattern"], help_heading = PATTERN)]
    pub soup: Option<String>,

    /// The soup's symmetry, such as `C2_4` or `D8_1`; an unknown name lists them
    #[arg(long, value_name = "NAME", default_value = "C1", conflicts_with_all = ["input", "pattern"], help_heading = PATTERN)]
    pub symmetry: Symmetry,

    /// Use this rule in place of the file's, such as HighLife, 345/2/4 or B3/S23:T30,20; see `life rules`
    #[arg(long, value_name = "RULE", help_heading = PATTERN)]
    pub rule: Option<String>,

    /// Look for rule files in this folder too; it can be given again
    #[arg(long, value_name = "DIR", value_parser = folder, help_heading = PATTERN)]
    pub rules: Vec<PathBuf>,

    /// Run this pattern of a zip archive that has several
    #[arg(long, value_name = "NAME", requires = "input", help_heading = PATTERN)]
    pub member: Option<String>,

    /// plane, torus, box, torus:WxH, box:WxH, or a grid of Golly's such as K30*,20
    #[arg(long, value_name = "WORLD", help_heading = PATTERN)]
    pub world: Option<String>,

    /// A pattern file whose live cells are the world, or disc:D, ring:D,d, diamond:D, triangle:N or hexagon:N
    #[arg(long, value_name = "SHAPE", conflicts_with = "world", help_heading = PATTERN)]
    pub shape: Option<PathBuf>,

    /// Join the shape's edges, as in a tiling of the plane by copies of it
    #[arg(long, requires = "shape", conflicts_with = "world", help_heading = PATTERN)]
    pub wrap: bool,

    /// auto, dense, tiles, hashlife or streamlife; it never changes a result
    #[arg(long, value_name = "ENGINE", default_value = "auto", help_heading = "Resources")]
    pub engine: Engine,

    /// portable, or an instruction set that this CPU has [default: the best]
    #[arg(long, value_name = "LEVEL", help_heading = "Resources")]
    pub simd: Option<Simd>,

    /// Let the run use this much memory, such as 500M [default: half of what is available]
    #[arg(long, value_name = "SIZE", value_parser = shell::bytes, help_heading = "Resources")]
    pub max_memory: Option<u64>,
}

/// Where a result goes.
#[derive(Debug, Args)]
pub struct OutputFlags {
    /// Save the result as .rle, .cells, .lif or .mc, or as a matrix in .txt, .csv or .json, each also with .gz; - prints it alone
    #[arg(short, long, value_name = "FILE", group = "destination")]
    pub output: Option<PathBuf>,

    /// The format for `-o -` or a folder, by its ending [default: as RLE]
    #[arg(long, value_name = "ENDING", requires = "destination")]
    pub format: Option<Ending>,

    /// Turn the result: rotate90, rotate180, rotate270, flip-x or flip-y; it can be given again
    #[arg(long, value_name = "TURN")]
    pub transform: Vec<Turn>,

    /// Then keep only this part of it
    #[arg(long, value_name = "x,y,WxH", value_parser = place::rectangle, allow_hyphen_values = true)]
    pub crop: Option<Bounds>,

    /// Print one JSON object
    #[arg(long)]
    pub json: bool,
}

fn folder(text: &str) -> Result<PathBuf, &'static str> {
    Some(PathBuf::from(text)).filter(|path| path.is_dir()).ok_or("there is no such folder")
}

fn stride(text: &str) -> Result<BigUint, String> {
    let count = text::count(text).map_err(|error| error.to_string())?;
    if count == BigUint::ZERO { Err("the least is 1".into()) } else { Ok(count) }
}

fn density(text: &str) -> Result<f64, &'static str> {
    let (number, whole) = text.strip_suffix('%').map_or((text, 1.0), |percent| (percent, 100.0));
    match number.parse::<f64>().map(|number| number / whole) {
        Ok(share @ 0.0..=1.0) => Ok(share),
        _ => Err("expected a share from 0 to 1, or up to 100%"),
    }
}

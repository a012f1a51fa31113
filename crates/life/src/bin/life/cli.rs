//! The command line.

use clap::{Parser, Subcommand};
use shell::Common;

use crate::analyze::Analyze;
use crate::animate::LookFlags;
use crate::census::CensusFlags;
use crate::describe::Describe;
use crate::generate::Generate;
use crate::objects::{collide::CollideFlags, diff::DiffFlags, find::FindFlags, list::ListFlags};
use crate::plot::Plot;
use crate::replay::Replay;
use crate::run::RunFlags;
use crate::search::Wanted;
use crate::sheet::SheetFlags;
use crate::source::Source;

const EXAMPLES: &str = "\
Examples:
  life pattern.rle -g 1e12                  any pattern file, any number of generations
  life --pattern acorn -g 5206 -o ash.rle   a built-in pattern, and save the result
  life glider.rle --world K30*,20 -g 500    on a Klein bottle
  life glider.rle --shape hexagon:20 --wrap -g 4000
  life board.txt --world box -g 1 -o - --format txt
                                            a matrix with dead edges, as on LeetCode and Exercism
  life board.txt -g 3 --check mine.txt      is my result right, and if not, why?
  life --world box --test 'python3 mine.py' a small board that my program gets wrong
  life --add glider@0,0 --add glider@12,1:g2:flip-x -g 60
  life *.rle --out-dir done --format mc     many files, converted
  life analyze --pattern copperhead         its period and speed
  life watch --pattern gosper-gun           animated
  life generate 512x512 --seed 1 | life - -g 1000 --json";

/// Conway's Life: on the infinite plane, on a torus, and in worlds of any shape
#[derive(Debug, Parser)]
#[command(version, after_help = EXAMPLES, args_conflicts_with_subcommands = true)]
pub struct Cli {
    #[command(subcommand)]
    pub verb: Option<Verb>,

    #[command(flatten)]
    pub run: RunFlags,

    #[command(flatten)]
    pub common: Common,
}

#[derive(Debug, Subcommand)]
pub enum Verb {
    /// Animate a pattern or a history log in the terminal
    #[command(after_help = "Example:\n  life watch --pattern acorn --speed 30")]
    Watch {
        #[command(flatten)]
        args: show::WatchArgs,

        #[command(flatten)]
        source: Source,
    },

    /// Write a pattern or a history log as a GIF, or one generation as a PNG or an SVG
    #[command(
        after_help = "Examples:\n  life render --pattern acorn --to 200 -o acorn.gif\n  life render --pattern copperhead --loop --plain --grid -o ship.gif"
    )]
    Render {
        #[command(flatten)]
        args: show::RenderArgs,

        #[command(flatten)]
        look: LookFlags,

        #[command(flatten)]
        source: Source,
    },

    /// Plot the population against the generation
    #[command(after_help = "Example:\n  life plot --pattern acorn -g 6000 -o acorn.svg")]
    Plot(Plot),

    /// Write a web page about a pattern or a haul, with its facts, pictures and objects
    #[command(after_help = "Example:\n  life describe --pattern gosper-gun -o gun")]
    Describe(Describe),

    /// Lay out a haul's objects, or many patterns, as a stamp collection with labels
    #[command(
        after_help = "Examples:\n  life sheet glider lwss pulsar beehive -o stamps.rle\n  life census --soups 10000 --seed k_first -o haul.json && life sheet haul.json -o stamps.png"
    )]
    Sheet(SheetFlags),

    /// Say what a pattern is, and prove whether it dies, recurs, settles or grows
    #[command(visible_alias = "analyse", after_help = "Example:\n  life analyze --pattern lwss")]
    Analyze(Analyze),

    /// Count the objects that a pattern leaves, or that many random soups do, as apgsearch would
    #[command(
        after_help = "Examples:\n  life census --soups 100000 --seed mine -o haul.json\n  life census --pattern acorn"
    )]
    Census(CensusFlags),

    /// List the objects in a pattern with their places, and save any of them
    #[command(
        after_help = "Examples:\n  life objects --pattern acorn -g 5206\n  life objects --pattern acorn -g 5206 --only ships -o ships.rle"
    )]
    Objects(ListFlags),

    /// Find each place where a pattern lies in another, and replace it
    #[command(
        after_help = "Examples:\n  life find glider --pattern gosper-gun -g 1e12 --count\n  life find block --pattern acorn -g 5206 --replace nothing -o rest.rle"
    )]
    Find(FindFlags),

    /// Say how two patterns differ, and whether one is the other moved or turned
    #[command(after_help = "Example:\n  life diff boat ship -o difference.rle")]
    Diff(DiffFlags),

    /// List every collision of two or three objects, and what it leaves
    #[command(
        after_help = "Examples:\n  life collide glider block\n  life collide glider glider glider --makes lwss --first -o lwss.rle"
    )]
    Collide(CollideFlags),

    /// Run Life backwards, or search for a still life, an oscillator or a ship
    #[command(
        subcommand,
        after_help = "Examples:\n  life search parent --text HELLO\n  life search ship --box 16x5 --speed c/3"
    )]
    Search(Wanted),

    /// Give a generation from a log that --history wrote
    #[command(after_help = "Example:\n  life replay log.jsonl --at 40 -o then.rle")]
    Replay(Replay),

    /// Write a seeded random soup, on a torus of its size
    #[command(after_help = "Example:\n  life generate 512x512 --seed 1 --density 0.3 -o soup.rle")]
    Generate(Generate),

    /// List the built-in patterns, which --pattern takes
    #[command(after_help = "Example:\n  life patterns | grep gun")]
    Patterns,

    /// List the rules that have names, and the ways to write others
    #[command(after_help = "Example:\n  life rules")]
    Rules,
}

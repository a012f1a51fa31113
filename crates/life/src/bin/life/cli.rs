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
  life pattern.rle -g 1e12                  run any pattern file
  life --pattern acorn -g 5206 -o ash.rle   run a built-in one, and save it
  life watch --pattern gosper-gun           animate it
  life analyze --pattern copperhead         give its period and speed
  life board.txt --world box -g 1 -o - --format txt
                                            step 0s and 1s, with dead edges
  life board.txt -g 3 --check mine.txt      find the mistake in your result
  life --world box --test 'python3 mine.py' find a board that mine.py gets wrong
  life *.rle --out-dir done --format mc     convert many files
  life --pattern glider --shape hexagon:20 --wrap -g 4000
  life --add glider@0,0 --add glider@12,1:g2:flip-x -g 60
  life generate 512x512 --seed 1 | life - -g 1000 --json";

/// Run Conway's Game of Life and related rules, for any number of generations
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
    /// Animate a pattern or a --history log in the terminal, where ? shows the keys
    #[command(after_help = "Example:\n  life watch --pattern acorn --speed 30")]
    Watch {
        #[command(flatten)]
        args: show::WatchArgs,

        #[command(flatten)]
        source: Source,
    },

    /// Draw a pattern or a --history log as a GIF, a PNG, an SVG or a video
    #[command(
        after_help = "Examples:\n  life render --pattern acorn --to 200 -o acorn.gif\n  life render --pattern copperhead --loop --plain --grid -o ship.gif\n  life render --pattern gosper-gun --map heat -o heat.png\n  life render --pattern acorn --to 5206 -o - | ffmpeg -i - acorn.mp4"
    )]
    Render {
        #[command(flatten)]
        args: show::RenderArgs,

        #[command(flatten)]
        look: LookFlags,

        #[command(flatten)]
        source: Source,
    },

    /// Say what a pattern is: its period, speed, lifespan or ash
    #[command(visible_alias = "analyse", after_help = "Example:\n  life analyze --pattern lwss")]
    Analyze(Analyze),

    /// Count the objects that random soups leave, as apgsearch does, or that one pattern leaves
    #[command(
        after_help = "Examples:\n  life census --soups 100000 --seed mine -o haul.json\n  life census --merge 1.json 2.json -o all.json\n  life census --pattern acorn"
    )]
    Census(CensusFlags),

    /// Run Life backwards, or search for a still life, an oscillator or a ship
    #[command(
        subcommand,
        after_help = "Examples:\n  life search parent --text HELLO\n  life search ship --box 16x5 --speed c/3"
    )]
    Search(Wanted),

    /// List the objects in a pattern, or pick some out
    #[command(
        after_help = "Examples:\n  life objects --pattern acorn -g 5206\n  life objects --pattern acorn -g 5206 --only ships -o ships.rle"
    )]
    Objects(ListFlags),

    /// Find or replace the copies of one pattern in another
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

    /// Lay out many patterns, or a saved census, as a labelled stamp collection
    #[command(
        after_help = "Examples:\n  life sheet glider lwss pulsar beehive -o stamps.rle\n  life census --soups 1e4 --seed mine -o haul.json\n  life sheet haul.json -o stamps.png"
    )]
    Sheet(SheetFlags),

    /// Plot the population against the generation
    #[command(after_help = "Example:\n  life plot --pattern acorn -g 6000 -o acorn.svg")]
    Plot(Plot),

    /// Write a web page about a pattern or a saved census
    #[command(after_help = "Example:\n  life describe --pattern gosper-gun -o gun")]
    Describe(Describe),

    /// Show a generation from a --history log
    #[command(after_help = "Example:\n  life replay log.jsonl --at 40 -o then.rle")]
    Replay(Replay),

    /// Write a soup of random cells, on a torus
    #[command(after_help = "Example:\n  life generate 512x512 --seed 1 --density 0.3 -o soup.rle")]
    Generate(Generate),

    /// List the built-in patterns, which --pattern takes
    #[command(after_help = "Example:\n  life patterns | grep gun")]
    Patterns,

    /// List the rules that have names, and the ways to write others
    #[command(after_help = "Example:\n  life rules")]
    Rules,
}

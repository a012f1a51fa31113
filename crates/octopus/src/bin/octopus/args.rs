//! The command line.

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand};
use shell::{Common, Explain, Generate, PuzzleInput, PuzzleTest, ReportFlags};

const EXAMPLES: &str = "\
Examples:
  octopus input.txt                      both parts
  octopus input.txt -p 1 --steps 1e18    the flashes in 10^18 steps
  octopus input.txt --trace --steps 3    the grid after each of three steps
  octopus input.txt --at 57              the grid after step 57
  octopus input.txt -p 1 --explain 1334  the mistakes that give your answer
  octopus input.txt --check mine.txt     the first wrong cell in your output
  octopus -p 1 --test 'python3 mine.py'  a small input that mine.py gets wrong
  octopus watch input.txt                the flashes, animated
  octopus generate 40x30 --seed 7 | octopus - --json";

const TRACE: &str = "Print the grid after each of the --steps, with the flashes highlighted";

const RENDER_EXAMPLES: &str = "\
Examples:
  octopus render input.txt -o sync.gif
  octopus render input.txt -o step.png --at 100";

/// Dumbo Octopus: count the flashes, and find the step in which all flash together
#[derive(Debug, Parser)]
#[command(version, after_help = EXAMPLES, args_conflicts_with_subcommands = true)]
pub struct Cli {
    #[command(subcommand)]
    pub verb: Option<Verb>,

    #[command(flatten)]
    pub solve: Solve,

    #[command(flatten)]
    pub common: Common,
}

#[derive(Debug, Subcommand)]
pub enum Verb {
    /// Animate the flashes in the terminal, where ? shows the keys
    #[command(after_help = "Example:\n  octopus watch input.txt --from 190")]
    Watch {
        #[command(flatten)]
        input: PuzzleInput,

        #[command(flatten)]
        args: show::WatchArgs,
    },

    /// Draw the flashes as a GIF, a PNG, an SVG or a video
    #[command(after_help = RENDER_EXAMPLES)]
    Render {
        #[command(flatten)]
        input: PuzzleInput,

        #[command(flatten)]
        args: show::RenderArgs,
    },

    /// Write a random grid
    #[command(after_help = "Example:\n  octopus generate 40x30 --seed 7 -o grid.txt")]
    Generate {
        /// The grid's width and height
        #[arg(value_name = "WxH", value_parser = shell::size)]
        size: (u64, u64),

        #[command(flatten)]
        generate: Generate,
    },
}

#[derive(Debug, Args)]
#[command(mut_arg("trace", |flag| flag.help(TRACE)))]
#[command(mut_arg("test", |flag| flag.conflicts_with_all(["steps", "max_steps", "at", "check"])))]
pub struct Solve {
    #[command(flatten)]
    pub input: PuzzleInput,

    #[command(flatten)]
    pub report: ReportFlags,

    /// Count the flashes in N steps, up to 1e18
    #[arg(long, value_name = "N", default_value = "100", value_parser = shell::capped_count)]
    pub steps: u64,

    /// Give up the search for part 2 or a cycle after N steps [default: about ten seconds' work]
    #[arg(long, value_name = "N", value_parser = shell::capped_count)]
    pub max_steps: Option<u64>,

    /// Print the grid after step N, up to 1e18
    #[arg(long, value_name = "N", value_parser = shell::capped_count)]
    #[arg(conflicts_with_all = ["part", "trace", "steps", "check", "explain"])]
    pub at: Option<u64>,

    /// Find the first wrong cell in the grids that your own program printed; - is standard input
    #[arg(long, value_name = "TRACE", conflicts_with_all = ["part", "trace", "steps", "explain"], help_heading = shell::DEBUGGING)]
    pub check: Option<PathBuf>,

    #[command(flatten)]
    pub explain: Explain,

    #[command(flatten)]
    pub test: PuzzleTest,
}

//! The command line.

use clap::{Args, Parser, Subcommand};
use shell::{Common, Generate, PuzzleInput, ReportFlags};

const EXAMPLES: &str = "\
Examples:
  bingo input.txt              both parts
  bingo input.txt --ranking    every board, in winning order
  bingo input.txt --trace      each draw, and each board as it wins
  bingo watch input.txt        the game, animated
  bingo generate --boards 1e6 --seed 7 | bingo - --json";

const TRACE: &str = "Tell each draw, and show each board as it wins";

const RENDER_EXAMPLES: &str = "\
Examples:
  bingo render input.txt -o game.gif
  bingo render input.txt -o turn.png --at 40";

/// Giant Squid bingo: score the first board to win, and the last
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
    /// Animate the game in the terminal
    #[command(after_help = "Example:\n  bingo watch input.txt --speed 4")]
    Watch {
        #[command(flatten)]
        input: PuzzleInput,

        #[command(flatten)]
        args: show::WatchArgs,
    },

    /// Write the game as a GIF, or one moment as a PNG
    #[command(after_help = RENDER_EXAMPLES)]
    Render {
        #[command(flatten)]
        input: PuzzleInput,

        #[command(flatten)]
        args: show::RenderArgs,
    },

    /// Write a seeded random game
    #[command(after_help = "Example:\n  bingo generate --boards 99 --size 4x6 --seed 7 -o in.txt")]
    Generate {
        /// How many boards
        #[arg(long, value_name = "N", value_parser = shell::capped_count)]
        boards: u64,

        /// The rows and columns of each
        #[arg(long, value_name = "RxC", default_value = "5x5", value_parser = shell::size)]
        size: (u64, u64),

        #[command(flatten)]
        generate: Generate,
    },
}

#[derive(Debug, Args)]
#[command(mut_arg("trace", |flag| flag.help(TRACE)))]
pub struct Solve {
    #[command(flatten)]
    pub input: PuzzleInput,

    #[command(flatten)]
    pub report: ReportFlags,

    /// List every board, in winning order
    #[arg(long)]
    pub ranking: bool,
}

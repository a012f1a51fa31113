//! The command line.

use clap::{Args, Parser, Subcommand};
use shell::{Common, Explain, Generate, PuzzleInput, PuzzleTest, ReportFlags};

const EXAMPLES: &str = "\
Examples:
  bingo input.txt                      both parts
  bingo input.txt --ranking            every board, in winning order
  bingo input.txt --trace              each draw, and each board as it wins
  bingo input.txt -p 2 --explain 2192  the mistakes that give your answer
  bingo -p 2 --test './mine {}'        a small input that ./mine gets wrong
  bingo input.txt --board 3 --at 12    that board after that turn
  bingo watch input.txt                the game, animated
  bingo generate --boards 1e6 --seed 7 | bingo - --json";

const TRACE: &str = "Print each draw, and show each board as it wins";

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
    /// Animate the game in the terminal, where ? shows the keys
    #[command(after_help = "Example:\n  bingo watch input.txt --speed 4")]
    Watch {
        #[command(flatten)]
        input: PuzzleInput,

        #[command(flatten)]
        args: show::WatchArgs,
    },

    /// Draw the game as a GIF, a PNG, an SVG or a video
    #[command(after_help = RENDER_EXAMPLES)]
    Render {
        #[command(flatten)]
        input: PuzzleInput,

        #[command(flatten)]
        args: show::RenderArgs,
    },

    /// Write a random game
    #[command(after_help = "Example:\n  bingo generate --boards 99 --size 4x6 --seed 7 -o in.txt")]
    Generate {
        /// How many boards
        #[arg(long, value_name = "N", value_parser = shell::capped_count)]
        boards: u64,

        /// The rows and columns of each board
        #[arg(long, value_name = "RxC", default_value = "5x5", value_parser = shell::size)]
        size: (u64, u64),

        #[command(flatten)]
        generate: Generate,
    },
}

#[derive(Debug, Args)]
#[command(mut_arg("trace", |flag| flag.help(TRACE)))]
#[command(mut_arg("test", |flag| flag.conflicts_with_all(["ranking", "board", "at"])))]
pub struct Solve {
    #[command(flatten)]
    pub input: PuzzleInput,

    #[command(flatten)]
    pub report: ReportFlags,

    /// List every board, in winning order
    #[arg(long, conflicts_with = "explain")]
    pub ranking: bool,

    #[command(flatten)]
    pub explain: Explain,

    #[command(flatten)]
    pub test: PuzzleTest,

    /// Show this board with its marks
    #[arg(long, value_name = "B", value_parser = shell::capped_count)]
    #[arg(conflicts_with_all = ["part", "trace", "ranking", "explain"])]
    pub board: Option<u64>,

    /// Show the --board after this turn [default: the turn on which it wins]
    #[arg(long, value_name = "T", value_parser = shell::capped_count, requires = "board")]
    #[arg(conflicts_with_all = ["part", "trace", "ranking", "explain"])]
    pub at: Option<u64>,
}

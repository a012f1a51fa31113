//! The workspace's chores, run as `cargo xtask CHORE`.

#[cfg(feature = "bench")]
mod bench;
mod cargo;
mod run_all;

use std::process::ExitCode;

use clap::Parser;

/// The workspace's chores
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Chore {
    /// Run every program on every input, and check each output against its snapshot
    RunAll(run_all::Args),
    /// Race the programs against their baselines
    Bench {
        /// Only the rows whose name holds this word
        #[arg(default_value = "", hide_default_value = true)]
        filter: String,
    },
}

fn main() -> ExitCode {
    let result = match Chore::parse() {
        Chore::RunAll(args) => run_all::run(&args),
        #[cfg(feature = "bench")]
        Chore::Bench { filter } if !cfg!(debug_assertions) => bench::run(&filter),
        Chore::Bench { .. } => cargo::again_with("bench"),
    };
    result
        .inspect_err(|error| eprintln!("error: {error:#}"))
        .map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

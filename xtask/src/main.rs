//! The workspace's tasks, run as `cargo xtask TASK`.

#[cfg(feature = "bench")]
mod bench;
mod cargo;
mod dist;
mod golly;
mod media;
mod new;
#[cfg(all(unix, any(test, feature = "bench")))]
mod pty;
mod run_all;
#[cfg(test)]
mod tests;
#[cfg(feature = "web")]
mod web;

use std::process::ExitCode;

use clap::Parser;

/// The programs that are shipped.
const PROGRAMS: [&str; 3] = ["octopus", "bingo", "life"];

/// The workspace's tasks
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Run every program on every input, and check each output against its snapshot
    RunAll(run_all::Args),
    /// Add a crate for one more puzzle, with its first input and snapshot
    New {
        /// The name of the crate and of its program, such as crab
        name: String,
    },
    /// Pack the programs, their completions, man pages and licences into target/dist
    Dist,
    /// Make the pictures in docs/media again
    Media,
    /// Run every pattern that comes with Golly in both life and bgolly, and compare
    Golly,
    /// Race the programs against their baselines
    Bench {
        /// Only the rows whose name holds this word
        #[arg(default_value = "", hide_default_value = true)]
        filter: String,
        /// Also race the large patterns in this folder; docs/performance.md names them
        #[arg(long, value_name = "FOLDER")]
        giants: Option<std::path::PathBuf>,
    },
    /// Build the browser app, as a static site in target/web
    Web {
        /// Then serve it on localhost
        #[arg(long)]
        serve: bool,
    },
}

fn main() -> ExitCode {
    let result = match Task::parse() {
        Task::RunAll(args) => run_all::run(&args),
        Task::New { name } => new::run(&name),
        Task::Dist => dist::run(),
        Task::Media => media::run(),
        Task::Golly => golly::run(),
        #[cfg(feature = "bench")]
        Task::Bench { filter, giants } if !cfg!(debug_assertions) => {
            bench::run(&filter, giants.as_deref())
        }
        Task::Bench { .. } => cargo::rerun_with("bench"),
        #[cfg(feature = "web")]
        Task::Web { serve } => web::run(serve),
        #[cfg(not(feature = "web"))]
        Task::Web { .. } => cargo::rerun_with("web"),
    };
    let Err(error) = result else { return ExitCode::SUCCESS };
    eprintln!("error: {error:#}");
    ExitCode::FAILURE
}

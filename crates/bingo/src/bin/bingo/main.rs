//! The `bingo` program.

mod args;
mod report;
mod solve;

use std::process::ExitCode;

use args::{Cli, Verb};

fn main() -> ExitCode {
    shell::run(|cli: Cli| match cli.verb {
        None => solve::run(&cli.solve, &cli.common),
        Some(Verb::Generate { boards, size, generate }) => {
            generate.write(&cli.common, bingo::generate(boards, size, generate.seed))
        }
    })
}

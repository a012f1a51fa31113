//! The `bingo` program.

mod args;
mod diagnose;
mod report;
mod solve;
mod testing;

use std::process::ExitCode;

use args::{Cli, Verb};
use bingo::{Game, Scene};
use shell::{Common, PuzzleInput};

fn main() -> ExitCode {
    shell::run(|cli: Cli| match cli.verb {
        None => solve::run(&cli.solve, &cli.common),
        Some(Verb::Watch { input, args }) => {
            show::watch(Scene::new(read(&input, &cli.common)?), None, &args, &cli.common)
        }
        Some(Verb::Render { input, args }) => {
            show::render(Scene::new(read(&input, &cli.common)?), &args, &cli.common)
        }
        Some(Verb::Generate { boards, size, generate }) => {
            generate.write(&cli.common, bingo::generate(boards, size, generate.seed))
        }
    })
}

fn read(input: &PuzzleInput, common: &Common) -> anyhow::Result<Game> {
    let mut input = input.open_or(bingo::EXAMPLE, common)?;
    let game = input.parse(bingo::parse)?;
    input.tell(game.notes());
    Ok(game)
}

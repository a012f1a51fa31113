//! The `bingo` program.

mod args;
mod report;
mod solve;

use std::path::Path;
use std::process::ExitCode;

use args::{Cli, Verb};
use shell::{Common, Input};

fn main() -> ExitCode {
    shell::run(|cli: Cli| match cli.verb {
        None => solve::run(&cli.solve, &cli.common),
        Some(Verb::Watch { input, args }) => {
            show::watch(scene(input.as_deref(), &cli.common)?, &args, &cli.common)
        }
        Some(Verb::Render { input, args }) => {
            show::render(scene(input.as_deref(), &cli.common)?, &args, &cli.common)
        }
        Some(Verb::Generate { boards, size, generate }) => {
            generate.write(&cli.common, bingo::generate(boards, size, generate.seed))
        }
    })
}

fn scene(path: Option<&Path>, common: &Common) -> anyhow::Result<bingo::Scene> {
    let mut input = Input::open_or(path, bingo::EXAMPLE, common)?;
    let game = input.parse(bingo::parse)?;
    input.tell(game.notes());
    Ok(bingo::Scene::new(game))
}

//! The `octopus` program.

mod args;
mod diagnose;
mod report;
mod solve;
mod testing;

use std::process::ExitCode;

use args::{Cli, Verb};
use octopus::{Cave, Scene};
use shell::{Common, PuzzleInput};

fn main() -> ExitCode {
    shell::run(|cli: Cli| match cli.verb {
        None => solve::run(&cli.solve, &cli.common),
        Some(Verb::Watch { input, args }) => {
            show::watch(Scene::new(&read(&input, &cli.common)?), None, &args, &cli.common)
        }
        Some(Verb::Render { input, args }) => {
            show::render(Scene::new(&read(&input, &cli.common)?), &args, &cli.common)
        }
        Some(Verb::Generate { size: (width, height), generate }) => {
            generate.write(&cli.common, octopus::generate(width, height, generate.seed))
        }
    })
}

fn read(input: &PuzzleInput, common: &Common) -> anyhow::Result<Cave> {
    let mut input = input.open_or(octopus::EXAMPLE, common)?;
    let cave = input.parse(octopus::parse)?;
    input.tell(cave.notes());
    Ok(cave)
}

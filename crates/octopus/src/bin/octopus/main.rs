//! The `octopus` program.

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
        Some(Verb::Generate { size: (width, height), generate }) => {
            generate.write(&cli.common, octopus::generate(width, height, generate.seed))
        }
    })
}

fn scene(path: Option<&Path>, common: &Common) -> anyhow::Result<octopus::Scene> {
    let mut input = Input::open_or(path, octopus::EXAMPLE, common)?;
    let cave = input.parse(octopus::parse)?;
    input.tell(cave.notes());
    Ok(octopus::Scene::new(&cave))
}

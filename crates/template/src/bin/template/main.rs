//! The `template` program.

use std::process::ExitCode;

use shell::{Common, Parts, PuzzleInput, Stopwatch};

/// Solve both parts of the puzzle
#[derive(clap::Parser)]
struct Cli {
    #[command(flatten)]
    input: PuzzleInput,
    #[command(flatten)]
    parts: Parts,
    #[command(flatten)]
    common: Common,
}

fn main() -> ExitCode {
    shell::run(|cli: Cli| {
        let mut stopwatch = Stopwatch::start(&cli.common);
        let mut input = cli.input.open_or(template::EXAMPLE, &cli.common)?;
        let numbers = input.parse(template::parse)?;
        stopwatch.lap("read");
        let answers = [template::part1(&numbers), template::part2(&numbers)];
        stopwatch.lap("solve");
        shell::print(|out, _| Ok(cli.parts.write(out, answers.map(|it| it.to_string()))?))
    })
}

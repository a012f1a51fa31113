//! The `life` program.

mod add;
mod analyze;
mod animate;
mod batch;
mod census;
mod check;
mod clashes;
mod cli;
mod describe;
mod drive;
mod exit;
mod generate;
mod load;
mod logs;
mod map;
mod memory;
mod objects;
mod output;
mod patterns;
mod picture;
mod place;
mod plot;
mod replay;
mod report;
mod rules;
mod run;
mod save;
mod search;
mod sheet;
mod source;
mod testing;

use std::process::ExitCode;

use cli::{Cli, Verb};

fn main() -> ExitCode {
    memory::return_freed_blocks();
    shell::run(|cli: Cli| {
        let done = match &cli.verb {
            None => run::run(&cli.run, &cli.common),
            Some(Verb::Watch { source, args }) => animate::watch(source, args, &cli.common),
            Some(Verb::Render { source, args, look }) => {
                animate::render(source, args, look, &cli.common)
            }
            Some(Verb::Plot(args)) => plot::run(args, &cli.common),
            Some(Verb::Describe(args)) => describe::run(args, &cli.common),
            Some(Verb::Sheet(args)) => sheet::run(args, &cli.common),
            Some(Verb::Analyze(args)) => analyze::run(args, &cli.common),
            Some(Verb::Census(args)) => census::run(args, &cli.common),
            Some(Verb::Objects(args)) => objects::list::run(args, &cli.common),
            Some(Verb::Find(args)) => objects::find::run(args, &cli.common),
            Some(Verb::Diff(args)) => objects::diff::run(args, &cli.common),
            Some(Verb::Collide(args)) => objects::collide::run(args, &cli.common),
            Some(Verb::Search(wanted)) => search::run(wanted, &cli.common),
            Some(Verb::Replay(args)) => replay::run(args, &cli.common),
            Some(Verb::Generate(args)) => generate::run(args, &cli.common),
            Some(Verb::Patterns) => patterns::run(),
            Some(Verb::Rules) => rules::run(),
        };
        done.map_err(exit::with_code)
    })
}

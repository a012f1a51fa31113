//! Solving an input.

use anyhow::Result;
use octopus::{Answer, Cave, Outcome, Solver};
use shell::{Common, Exit, Progress, Stopwatch};
use text::{grouped, plural};

use crate::args::Solve;
use crate::report;

/// The most that `--steps` may be.
const MAX_STEPS: u64 = 10u64.pow(18);

/// The cell updates between two updates of the progress bar.
const SLICE: u64 = 50_000_000;

pub fn run(args: &Solve, common: &Common) -> Result<()> {
    if args.steps > MAX_STEPS {
        return Err(Exit::Limit.because("--steps is over the limit of 10^18"));
    }
    let mut stopwatch = Stopwatch::start(common);
    let mut input = args.input.open_or(octopus::EXAMPLE, common)?;
    let cave = input.parse(octopus::parse)?;
    input.tell(cave.notes());
    stopwatch.lap("read");

    if args.report.trace {
        shell::print(|out, in_colour| Ok(report::trace(out, &cave, args.steps, in_colour)?))?;
        stopwatch.lap("trace");
    }

    let max_steps = args.max_steps.unwrap_or_else(|| cave.step_limit());
    let answer = solve(&cave, args, max_steps);
    stopwatch.lap("solve");
    shell::print(|out, _| {
        if args.report.json {
            Ok(report::json(out, &cave, args, answer)?)
        } else {
            Ok(report::plain(out, args.report.parts, answer)?)
        }
    })?;

    let sought = if args.report.parts.wants(1) && answer.flashes.is_none() {
        format!("{} need a cycle, and none was found", plural(args.steps, "step"))
    } else if args.report.parts.wants(2) && answer.outcome == Outcome::Undecided {
        "neither a step in which all flash nor a cycle was found".into()
    } else {
        return Ok(());
    };
    let limit = plural(max_steps, "step");
    Err(Exit::Limit.because(format!("{sought} within the limit of {limit}; --max-steps raises it")))
}

fn solve(cave: &Cave, args: &Solve, max_steps: u64) -> Answer {
    let mut solver = Solver::new(cave).max_steps(max_steps);
    if args.report.parts.wants(1) {
        solver = solver.part1(args.steps);
    }
    if args.report.parts.wants(2) {
        solver = solver.part2();
    }
    let mut progress = Progress::start();
    loop {
        if let Some(answer) = solver.run(SLICE) {
            return answer;
        }
        let (step, end) = solver.progress();
        progress.update(step as f64 / end as f64, || format!("step {}", grouped(step)));
    }
}

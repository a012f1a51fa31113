//! Solving an input.

use anyhow::Result;
use octopus::{Answer, Cave, Outcome, Solver};
use shell::{Common, Exit, Progress, Stopwatch};
use text::{grouped, plural};

use crate::args::Solve;
use crate::{diagnose, report, testing};

/// The most that `--steps` and `--at` may be.
const MAX_STEPS: u64 = 10u64.pow(18);

/// The cell updates between two updates of the progress bar.
const SLICE: u64 = 50_000_000;

pub fn run(args: &Solve, common: &Common) -> Result<()> {
    if args.test.program.is_asked() {
        return testing::run(args, common);
    }
    let (flag, steps) = args.at.map_or(("--steps", args.steps), |step| ("--at", step));
    if steps > MAX_STEPS {
        return Err(Exit::Limit.because(format!("{flag} is over the limit of 10^18")));
    }
    let mut stopwatch = Stopwatch::start(common);
    let cave = crate::read(&args.input, common)?;
    stopwatch.lap("read");

    let max_steps = args.max_steps.unwrap_or_else(|| cave.step_limit());
    if let Some(step) = args.at {
        grid_at(&cave, args, step, max_steps)?;
    } else if let Some(trace) = &args.check {
        diagnose::check(&cave, args, trace, common, max_steps)?;
    } else if let Some(answer) = args.explain.answer {
        diagnose::explain(&cave, args, answer, max_steps)?;
    } else {
        return answers(&cave, args, max_steps, &mut stopwatch);
    }
    stopwatch.lap("solve");
    Ok(())
}

fn answers(cave: &Cave, args: &Solve, max_steps: u64, stopwatch: &mut Stopwatch) -> Result<()> {
    if args.report.trace {
        shell::print(|out, in_colour| Ok(report::trace(out, cave, args.steps, in_colour)?))?;
        stopwatch.lap("trace");
    }

    let answer = solve(cave, args, max_steps);
    stopwatch.lap("solve");
    shell::print(|out, _| {
        if args.report.json {
            Ok(report::json(out, cave, args, answer)?)
        } else {
            Ok(report::plain(out, args.report.parts, answer)?)
        }
    })?;

    let sought = if args.report.parts.wants(1) && answer.flashes.is_none() {
        needs_cycle(args.steps)
    } else if args.report.parts.wants(2) && answer.outcome == Outcome::Undecided {
        "neither a step in which all flash nor a cycle was found".into()
    } else {
        return Ok(());
    };
    Err(gave_up(&sought, max_steps))
}

fn grid_at(cave: &Cave, args: &Solve, step: u64, max_steps: u64) -> Result<()> {
    let mut solver = Solver::new(cave).max_steps(max_steps).part1(step);
    let Some(flashes) = finish(&mut solver).flashes else {
        return Err(gave_up(&needs_cycle(step), max_steps));
    };
    shell::print(|out, in_colour| {
        if args.report.json {
            Ok(report::grid_json(out, step, flashes, &solver.levels())?)
        } else {
            Ok(report::levels(out, &solver.levels(), in_colour && step > 0)?)
        }
    })
}

fn needs_cycle(steps: u64) -> String {
    format!("{} need a cycle, and none was found", plural(steps, "step"))
}

fn gave_up(sought: &str, max_steps: u64) -> anyhow::Error {
    let limit = plural(max_steps, "step");
    Exit::Limit.because(format!("{sought} within the limit of {limit}; --max-steps raises it"))
}

fn solve(cave: &Cave, args: &Solve, max_steps: u64) -> Answer {
    let mut solver = Solver::new(cave).max_steps(max_steps);
    if args.report.parts.wants(1) {
        solver = solver.part1(args.steps);
    }
    if args.report.parts.wants(2) {
        solver = solver.part2();
    }
    finish(&mut solver)
}

fn finish(solver: &mut Solver) -> Answer {
    let mut progress = Progress::start();
    loop {
        if let Some(answer) = solver.run(SLICE) {
            return answer;
        }
        let (step, end) = solver.progress();
        progress.update(step as f64 / end as f64, || format!("step {}", grouped(step)));
    }
}

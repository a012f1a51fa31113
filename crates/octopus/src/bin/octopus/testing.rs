//! `--test`: the puzzle as a problem for the user's own program.

use std::io::{self, Write};
use std::ops::Range;

use anyhow::Result;
use octopus::{Cave, Outcome, Question, testing};
use shell::{Common, Exit, Problem, write_paragraph};

use crate::args::Solve;

/// The most steps whose flashes are listed.
const LISTED_STEPS: usize = 24;

struct Puzzle(Question);

pub fn run(args: &Solve, common: &Common) -> Result<()> {
    let is_part1 = args.report.parts.wants(1);
    let question = if is_part1 { Question::Flashes(args.steps) } else { Question::Synchronisation };
    let (puzzle, mut caves) = (Puzzle(question), testing::caves());
    if args.input.is_named() {
        let own = Some(crate::read(&args.input, common)?).filter(testing::has_real_form);
        let cause = "--test takes only an input like the puzzle's: 10x10 levels that are not all \
                     the same, and that all flash together within 1,000 steps";
        caves.push(own.ok_or_else(|| Exit::Input.because(cause))?);
    }
    let findings = args.test.program.run(&puzzle, caves, args.test.output.as_deref())?;
    let explain = |runs: &[(&Cave, _)]| testing::explain_all(question, runs);
    let next = "Save this input with -o FILE, print your grid after every step, \
                and give that to --check, which finds the first wrong cell.";
    findings
        .print_for_puzzle(args.report.json, explain, next, |out, _, cave| puzzle.working(out, cave))
}

impl Puzzle {
    /// Shows the grid after the first flashes, and how many flash in each of the early steps.
    fn working(&self, out: &mut dyn Write, cave: &Cave) -> io::Result<()> {
        let last = match self.0 {
            Question::Flashes(steps) => steps,
            Question::Synchronisation => self.solve(cave) as u64,
        };
        let steps = cave.steps().take(last as usize).filter(|step| step.flashes > 0);
        let steps: Vec<_> = steps.collect();
        let Some(first) = steps.first() else { return Ok(()) };
        writeln!(out, "The first flash is in step {}, which leaves:\n", first.number)?;
        first.levels.digit_rows().try_for_each(|row| writeln!(out, "    {row}"))?;
        let listed = steps.iter().take(LISTED_STEPS);
        let counts: Vec<_> =
            listed.map(|it| format!("{} in step {}", it.flashes, it.number)).collect();
        let rest = if steps.len() > LISTED_STEPS { ", and so on" } else { "" };
        write_paragraph(out, &format!("The flashes are {}{rest}.", counts.join(", ")))
    }
}

impl Problem for Puzzle {
    type Input = Cave;
    type Answer = i64;

    fn text(&self, cave: &Cave) -> String {
        cave.levels().digit_rows().map(|row| row + "\n").collect()
    }

    fn solve(&self, cave: &Cave) -> i64 {
        let answer = match self.0 {
            Question::Flashes(steps) => octopus::part1(cave, steps),
            Question::Synchronisation => match octopus::part2(cave) {
                Outcome::Synchronised(step) => Some(step.into()),
                _ => None,
            },
        };
        answer.expect("a cave of the real form has both answers") as i64
    }

    fn read(&self, _: &Cave, output: &str) -> Result<i64, String> {
        shell::last_number(output)
    }

    fn parts(&self, cave: &Cave) -> Vec<usize> {
        vec![testing::parts(cave)]
    }

    fn without(&self, cave: &Cave, _: usize, parts: Range<usize>) -> Option<Cave> {
        testing::without(cave, parts)
    }
}

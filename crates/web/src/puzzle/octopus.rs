//! The octopuses, whose answers are worked out a slice at a time.

use std::collections::VecDeque;

use life::{BigUint, Bounds, Point, Rect};
use octopus::{Cave, Cycle, Mismatch, Outcome, Question, Scene, Solver};
use show::{Frame, Scene as _};
use text::{Error, Note, grouped, plural};

use super::solution::{Solution, answer, approval, diagnosis};
use crate::limits::SLICE;
use crate::overlay;
use crate::player::Player;
use crate::protocol::{Answer, Diagnosis};

/// The steps of part 1.
const STEPS: u64 = 100;
/// A grid with a longer side than this is too small on the screen for its digits.
const LEGIBLE_SIDE: usize = 24;

pub struct Octopus {
    cave: Cave,
    player: Player<Scene>,
    solved: Vec<Part>,
    /// One for each part that is still open.
    solvers: VecDeque<Solver>,
    /// The step and the cell at which the user's output first goes wrong.
    fault: Option<(BigUint, Bounds)>,
}

struct Part {
    value: String,
    detail: String,
    step: Option<u64>,
}

impl Solution for Octopus {
    type Scene = Scene;

    const EXAMPLE: &str = octopus::EXAMPLE;

    fn read(text: &str) -> Result<(Self, Vec<Note>), Error> {
        let cave = octopus::parse(text)?;
        let mut player = Player::new(Scene::new(&cave));
        player.chart.extend_to(STEPS.into());
        let solvers = [Solver::new(&cave).part1(STEPS), Solver::new(&cave).part2()].into();
        let notes = cave.notes().into();
        Ok((Self { cave, player, solved: Vec::new(), solvers, fault: None }, notes))
    }

    fn player(&self) -> &Player<Scene> {
        &self.player
    }

    fn player_mut(&mut self) -> &mut Player<Scene> {
        &mut self.player
    }

    fn answers(&self) -> Vec<Answer> {
        self.solved.iter().map(|part| answer(&part.value, part.detail.clone(), part.step)).collect()
    }

    fn highlight(&mut self, index: usize) -> Option<u64> {
        let step = self.solved.get(index)?.step?;
        self.player.playback.scene_mut().highlight(step);
        Some(step)
    }

    fn work(&mut self) -> Option<f64> {
        let solver = self.solvers.front_mut()?;
        let found = solver.run(SLICE);
        let (step, end) = solver.progress();
        if let Some(found) = found {
            if let Outcome::Synchronised(step) = found.outcome {
                self.player.chart.extend_to(step.into());
            }
            self.solved.push(found.flashes.map_or_else(|| part2(found.outcome, end), part1));
            self.solvers.pop_front();
        }
        Some(step as f64 / end.max(1) as f64)
    }

    fn cancel(&mut self) {
        self.solved.extend(self.solvers.drain(..).map(|_| undecided("cancelled".into())));
    }

    fn explain(&self, is_part1: bool, answer: u128) -> Result<Diagnosis, Error> {
        let question = if is_part1 { Question::Flashes(STEPS) } else { Question::Synchronisation };
        let found = octopus::explain(&self.cave, question, answer, self.max_steps())?;
        let verdict =
            text::verdict(answer, found.expected, "these octopuses never all flash in one step");
        if found.expected == Some(answer) {
            return Ok(approval(verdict));
        }
        let next = "Print your grid after every step, and paste that into \"Check my output\".";
        Ok(diagnosis(verdict, &found.mistakes, found.mistakes.len(), found.is_complete, next))
    }

    fn check(&mut self, output: &str) -> Result<Diagnosis, Error> {
        self.fault = None;
        let check = octopus::check(&self.cave, output, self.max_steps())?;
        let Some(Mismatch { step, line, cell, found, expected, mistakes, is_complete, .. }) =
            check.mismatch
        else {
            let last = grouped(check.steps.last().unwrap_or(&0));
            return Ok(approval(format!("Your output is right, up to step {last}.")));
        };
        self.show_fault(step, cell);
        let verdict = format!(
            "Your grid for step {}, at line {line}, is the first that is wrong. In row {}, column {}, you have {} \
             where {} is expected.",
            grouped(step),
            cell.y + 1,
            cell.x + 1,
            found[cell],
            expected[cell]
        );
        let next =
            "Step back, and work out that cell: it gains 1, and 1 for each neighbour that flashes.";
        let found = diagnosis(verdict, &mistakes, 0, is_complete, next);
        Ok(Diagnosis { line: Some(line), ..found })
    }

    fn draw_over(&self, frame: &mut Frame) {
        let Some((step, cell)) = &self.fault else { return };
        let playback = &self.player.playback;
        // It is marked in the step before too, which is where its value comes from.
        if (step.max(&1u8.into()) - 1u8..=step.clone()).contains(&playback.scene().step()) {
            overlay::fault(frame, playback.camera().view(), cell);
        }
    }
}

impl Octopus {
    /// A search for mistakes cannot be interrupted, so it gets less time than in the program.
    fn max_steps(&self) -> u64 {
        self.cave.step_limit() / 4
    }

    fn show_fault(&mut self, step: u64, cell: Point) {
        let (cell, levels) = (Bounds::from(Rect::new(cell, 1, 1)), self.cave.levels());
        self.player.go_to(step.into());
        let camera = self.player.playback.camera_mut();
        if levels.width().max(levels.height()) > LEGIBLE_SIDE {
            camera.look_at(&overlay::subject(&cell));
        } else {
            camera.fit();
        }
        self.fault = Some((step.into(), cell));
    }
}

fn part1(flashes: u128) -> Part {
    let detail = format!("flashes in {STEPS} steps");
    Part { value: flashes.to_string(), detail, step: Some(STEPS) }
}

fn part2(outcome: Outcome, limit: u64) -> Part {
    match outcome {
        Outcome::Synchronised(step) => {
            let detail = "the first step in which all flash".into();
            Part { value: step.to_string(), detail, step: Some(step) }
        }
        Outcome::Never(Cycle { start, period }) => {
            let detail =
                format!("from step {} the grid has period {}", grouped(start), grouped(period));
            Part { value: "never".into(), detail, step: Some(start) }
        }
        Outcome::Undecided => undecided(format!("within the limit of {}", plural(limit, "step"))),
    }
}

fn undecided(detail: String) -> Part {
    Part { value: "undecided".into(), detail, step: None }
}

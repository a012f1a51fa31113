//! The octopuses, whose answers are worked out a slice at a time.

use std::collections::VecDeque;

use octopus::{Cycle, Outcome, Scene, Solver};
use text::{Error, Note, grouped, plural};

use super::solution::{Solution, answer};
use crate::limits::SLICE;
use crate::player::Player;
use crate::protocol::Answer;

/// The steps of part 1.
const STEPS: u64 = 100;

pub struct Octopus {
    player: Player<Scene>,
    solved: Vec<Part>,
    /// One for each part that is still open.
    solvers: VecDeque<Solver>,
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
        Ok((Self { player, solved: Vec::new(), solvers }, cave.notes().into()))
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

//! A puzzle's tab: both answers, and the input at play.

use std::collections::VecDeque;

use bingo::{Game, Win};
use octopus::{Cycle, Outcome, Solver};
use show::Scene;
use text::{Error, Note, grouped, plural};

use crate::player::Player;
use crate::tab::{Fault, Tab};
use crate::{Answer, Event, Task};

/// The steps of the octopuses' part 1.
const STEPS: u64 = 100;
/// The cell updates in one slice of work: about a millisecond.
const SLICE: u64 = 1_000_000;

type Reader = fn(&str) -> Result<Input, Error>;

pub struct Puzzle {
    reader: Reader,
    source: String,
    input: Input,
}

struct Input {
    player: Box<Player<dyn Scene>>,
    notes: Vec<Note>,
    answers: Vec<Answer>,
    /// One for each part that is still open.
    solvers: VecDeque<Solver>,
}

impl Puzzle {
    pub fn octopus(events: &mut Vec<Event>) -> Self {
        Self::new(read_cave, octopus::EXAMPLE, events)
    }

    pub fn bingo(events: &mut Vec<Event>) -> Self {
        Self::new(read_game, bingo::EXAMPLE, events)
    }

    fn new(reader: Reader, example: &str, events: &mut Vec<Event>) -> Self {
        let input = reader(example).expect("the example is well formed");
        let puzzle = Self { reader, source: "example".into(), input };
        events.extend([Event::Example { text: example.into() }, puzzle.answers()]);
        puzzle
    }

    fn answers(&self) -> Event {
        Event::Answers { source: self.source.clone(), answers: self.input.answers.clone() }
    }
}

impl Tab for Puzzle {
    fn player(&self) -> &Player<dyn Scene> {
        &self.input.player
    }

    fn player_mut(&mut self) -> &mut Player<dyn Scene> {
        &mut self.input.player
    }

    fn open(
        &mut self,
        name: &str,
        text: &str,
        events: &mut Vec<Event>,
    ) -> Result<Vec<Note>, Error> {
        (self.input, self.source) = ((self.reader)(text)?, name.into());
        events.push(self.answers());
        Ok(self.input.notes.clone())
    }

    fn work(&mut self, events: &mut Vec<Event>) -> Result<Option<Task>, Fault> {
        let Input { player, answers, solvers, .. } = &mut self.input;
        let Some(solver) = solvers.front_mut() else { return Ok(None) };
        let found = solver.run(SLICE);
        let (step, end) = solver.progress();
        if let Some(found) = found {
            if let Outcome::Synchronised(step) = found.outcome {
                player.chart.reach(step.into());
            }
            answers.push(found.flashes.map_or_else(|| outcome(found.outcome, end), flashes));
            solvers.pop_front();
            events.push(self.answers());
        }
        Ok(Some(Task { label: "Solving", done: step as f64 / end.max(1) as f64 }))
    }

    fn cancel(&mut self, events: &mut Vec<Event>) {
        let Input { answers, solvers, .. } = &mut self.input;
        answers.extend(solvers.drain(..).map(|_| answer("undecided", "cancelled".into(), None)));
        events.push(self.answers());
    }
}

fn read_cave(text: &str) -> Result<Input, Error> {
    let cave = octopus::parse(text)?;
    let mut player = Box::new(Player::new(octopus::Scene::new(&cave)));
    player.chart.reach(STEPS.into());
    let solvers = [Solver::new(&cave).part1(STEPS), Solver::new(&cave).part2()].into();
    Ok(Input { player, notes: cave.notes().into(), answers: Vec::new(), solvers })
}

fn flashes(flashes: u128) -> Answer {
    answer(&flashes.to_string(), format!("flashes in {STEPS} steps"), Some(STEPS))
}

fn outcome(outcome: Outcome, limit: u64) -> Answer {
    match outcome {
        Outcome::Synchronised(step) => {
            answer(&step.to_string(), "the first step in which all flash".into(), Some(step))
        }
        Outcome::Never(Cycle { start, period }) => {
            let (from, period) = (grouped(start), grouped(period));
            answer("never", format!("from step {from} the grid has period {period}"), Some(start))
        }
        Outcome::Undecided => {
            answer("undecided", format!("within the limit of {}", plural(limit, "step")), None)
        }
    }
}

fn read_game(text: &str) -> Result<Input, Error> {
    let game = bingo::parse(text)?;
    let answers = vec![score(&game, game.first(), "first"), score(&game, game.last(), "last")];
    let (notes, turns) = (game.notes().into(), game.draws().len());
    let mut player = Box::new(Player::new(bingo::Scene::new(game)));
    player.chart.reach(turns.into());
    Ok(Input { player, notes, answers, solvers: VecDeque::new() })
}

fn score(game: &Game, win: Option<Win>, rank: &str) -> Answer {
    let Some(win) = win else { return answer("none", "no board wins".into(), None) };
    let tie = match game.tied_with(win).count() {
        0 => String::new(),
        others => format!(", tied with {}", plural(others, "other")),
    };
    let detail = format!("board {} wins {rank}, on turn {}{tie}", win.board, win.turn);
    answer(&win.score().to_string(), detail, Some(win.turn as u64))
}

fn answer(value: &str, detail: String, step: Option<u64>) -> Answer {
    Answer { value: value.into(), detail, step: step.map(|step| step.to_string()) }
}

//! Bingo, whose answers are known as soon as its input is read.

use bingo::{Game, Part, Scene, Win};
use show::Scene as _;
use text::{Error, Note, plural};

use super::solution::{Solution, answer, approval, diagnosis};
use crate::field;
use crate::player::Player;
use crate::protocol::{Answer, Diagnosis, Status};

pub struct Bingo {
    player: Player<Scene>,
    wins: [Option<Win>; 2],
    answers: [Answer; 2],
    pinned: Option<usize>,
}

impl Solution for Bingo {
    type Scene = Scene;

    const EXAMPLE: &str = bingo::EXAMPLE;

    fn read(text: &str) -> Result<(Self, Vec<Note>), Error> {
        let game = bingo::parse(text)?;
        let wins = [game.first(), game.last()];
        let mut answers = [score(&game, wins[0], "first"), score(&game, wins[1], "last")];
        let losers = game.boards().filter(|board| board.winning_turn().is_none()).count();
        if losers > 0 && wins[1].is_some() {
            answers[1].detail += &["; ", &plural(losers, "board"), " will never win"].concat();
        }
        let (notes, turns) = (game.notes().into(), game.draws().len());
        let mut player = Player::new(Scene::new(game));
        player.chart.extend_to(turns.into());
        Ok((Self { player, wins, answers, pinned: None }, notes))
    }

    fn player(&self) -> &Player<Scene> {
        &self.player
    }

    fn player_mut(&mut self) -> &mut Player<Scene> {
        &mut self.player
    }

    fn answers(&self) -> Vec<Answer> {
        self.answers.to_vec()
    }

    fn highlight(&mut self, index: usize) -> Option<u64> {
        let win = (*self.wins.get(index)?)?;
        let scene = self.player.playback.scene_mut();
        self.pinned = None;
        scene.pin(None);
        scene.highlight(win);
        Some(win.turn as u64)
    }

    fn explain(&self, is_part1: bool, answer: u128) -> Result<Diagnosis, Error> {
        let (game, part) =
            (self.player.playback.scene().game(), if is_part1 { Part::First } else { Part::Last });
        let found = bingo::explain(game, part, answer, bingo::EXPLAIN_BUDGET / 4);
        let verdict = text::verdict(answer, found.expected, "no board ever wins");
        if found.expected == Some(answer) {
            return Ok(approval(verdict));
        }
        let next = "Print the board and the turn that you score, and look at that board here.";
        Ok(diagnosis(verdict, &found.mistakes, found.by_chance, found.is_complete, next))
    }

    fn pin(&mut self, board: &str) -> Result<(), Error> {
        let boards = 1..=self.player.playback.scene().game().boards().len() as u64;
        let board = (!board.trim().is_empty()).then(|| field::number("the board", board, boards));
        let board = board.transpose();
        // After a wrong number, the board before it must not stay in view.
        self.pinned = board.clone().unwrap_or_default().map(|board| board as usize);
        let playback = &mut self.player.playback;
        let step = playback.destination();
        playback.scene_mut().pin(self.pinned);
        playback.camera_mut().fit();
        playback.go_to(step);
        board.map(drop)
    }

    fn complete(&self, status: &mut Status) {
        let scene = self.player.playback.scene();
        let (game, turn) = (scene.game(), usize::try_from(scene.step()).unwrap_or_default());
        status.board = self.pinned.map(|place| {
            let (board, unmarked) = (game.board(place), game.board(place).unmarked(turn));
            let score = game.draws()[..turn].last().map_or_else(String::new, |&number| {
                format!(
                    ", and {unmarked} × {number} = {}",
                    u128::from(unmarked) * u128::from(number)
                )
            });
            let fate = board
                .winning_turn()
                .map_or("never wins".into(), |turn| format!("wins on turn {turn}"));
            format!(
                "Board {place} {fate}. After turn {turn} its unmarked sum is {unmarked}{score}."
            )
        });
    }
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

//! Bingo, whose answers are known as soon as its input is read.

use bingo::{Game, Scene, Win};
use text::{Error, Note, plural};

use super::solution::{Solution, answer};
use crate::player::Player;
use crate::protocol::Answer;

pub struct Bingo {
    player: Player<Scene>,
    wins: [Option<Win>; 2],
    answers: [Answer; 2],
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
        Ok((Self { player, wins, answers }, notes))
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
        self.player.playback.scene_mut().highlight(win);
        Some(win.turn as u64)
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

//! The game as an animation: the calls along the top, and under them the boards that matter.
//!
//! Time within a turn is counted in beats. The call slides in, its marks light up, and a line that
//! they fill catches fire from end to end. A plain turn lasts one beat, and a win is held for longer.

mod card;
mod seating;
mod standings;

use grid::{Point, Rect};
use show::{BigUint, Frame, Hue, Ink, Script, Seek, Status, View, brief, ease, mix};

use self::seating::Seating;
use self::standings::{Countdowns, Ranker, Standings};
use crate::{Board, Game, Win};

/// A game, for [`show`] to play.
#[derive(Clone, Debug)]
pub struct Scene {
    game: Game,
    countdowns: Countdowns,
    /// The first and the last win.
    answers: Option<[Win; 2]>,
    /// The most digits in a number on a board.
    digits: i64,
    shown: Standings,
    ranker: Option<Ranker>,
    /// The board in each place on the screen, and the turn on which it faded in there, or else 0.
    seats: Vec<(usize, usize)>,
    highlighted: Option<Win>,
    pinned: Option<usize>,
}

impl Scene {
    /// The game before its first draw.
    pub fn new(game: Game) -> Self {
        let largest = |board: Board| board.cells().iter().max().copied();
        let digits = game.boards().filter_map(largest).max().unwrap_or(0).to_string().len() as i64;
        let answers = game.first().zip(game.last()).map(Into::into);
        let countdowns = Countdowns::new(&game);
        let shown = Ranker::new(0)
            .run(&game, &countdowns, answers, show::Work::MAX)
            .expect("the budget has no end");
        let (ranker, seats, highlighted, pinned) = Default::default();
        Self { game, countdowns, answers, digits, shown, ranker, seats, highlighted, pinned }
    }

    /// Keeps the board of this win in view on the turn that it wins, with a border around it.
    pub fn highlight(&mut self, win: Win) {
        self.highlighted = Some(win);
    }

    /// Keeps the board at this place in view on every turn, with a border around it, and goes on
    /// marking it after it has won. `None`, or a place that has no board, undoes that.
    pub fn pin(&mut self, board: Option<usize>) {
        self.pinned = board;
    }

    /// The game that is shown.
    pub fn game(&self) -> &Game {
        &self.game
    }

    fn highlighted_board(&self) -> Option<usize> {
        let winner = self.highlighted.filter(|win| win.turn == self.shown.turn);
        let boards = 1..=self.game.boards().len();
        self.pinned.or(winner.map(|win| win.board)).filter(|board| boards.contains(board))
    }

    /// The boards to show, the most important first.
    fn ranking(&self) -> Vec<usize> {
        let first = self.highlighted_board();
        let others = self.shown.ranking.iter().copied().filter(|&board| Some(board) != first);
        first.into_iter().chain(others).collect()
    }

    /// Gives the most important boards a place on the screen, their seat. A board that has one
    /// already keeps it, so that the eye can follow.
    fn seat(&mut self, ranking: &[usize], seats: usize) {
        let mut wanted = ranking[..seats.min(ranking.len())].to_vec();
        if wanted.len() != self.seats.len() {
            wanted.sort_unstable();
            self.seats = wanted.into_iter().map(|board| (board, 0)).collect();
            return;
        }
        let mut newcomers = wanted.clone();
        newcomers.retain(|&board| self.seats.iter().all(|seat| seat.0 != board));
        // If most boards are new, it is a cut: to fade them all in would look like a blink.
        let since = if 2 * newcomers.len() > seats.max(3) { 0 } else { self.shown.turn };
        let leavers = self.seats.iter_mut().filter(|seat| !wanted.contains(&seat.0));
        leavers.zip(newcomers).for_each(|(seat, board)| *seat = (board, since));
    }

    /// The latest call on the left, pushing the earlier ones along.
    fn draw_calls(&self, frame: &mut Frame, seating: &Seating, time: f32) {
        frame.fill(seating.header, Ink::NONE);
        let arrived = ease(time, 0.0..0.45);
        let calls = self.game.draws()[..self.shown.turn].iter().rev().copied();
        let right = seating.header.width - seating.call.corner.x;
        let mut left = seating.call.corner.x;
        for (age, call) in calls.enumerate() {
            let width = seating.call_width(call);
            let room = if age == 0 { arrived } else { 1.0 };
            let rect =
                Rect::new(Point::new(left, seating.call.corner.y), width, seating.call.height);
            if left + width > right {
                break;
            }
            let faded = 1.0 - 0.7 * left as f32 / right as f32;
            let (paper, letters) = match age {
                0 => (Hue::Fire.at(0.8 * arrived), Hue::Fire.at(0.02)),
                _ => (Hue::Grey.at(0.16 * faded), Hue::Grey.at(mix(0.2, 0.85, faded))),
            };
            frame.tile(rect, paper);
            if room > 0.5 {
                seating.write(frame, rect, call, letters);
            }
            left += ((width + seating.call_gap) as f32 * room).round() as i64;
        }
    }

    /// Which part of the puzzle each win so far answers, and the win.
    fn parts(&self) -> impl DoubleEndedIterator<Item = (usize, Win)> {
        let parts = self.answers.into_iter().flat_map(|[first, last]| [(1, first), (2, last)]);
        parts.filter(|(_, win)| win.turn <= self.shown.turn)
    }
}

impl show::Scene for Scene {
    fn script(&self) -> Script {
        let draws = self.game.draws().len();
        let [first, last] = self.answers.map_or([draws; 2], |wins| wins.map(|win| win.turn));
        let mut script = Script::new(0u8, 2.0);
        script.last = Some(draws.into());
        script.highlight = BigUint::ZERO..=last.into();
        script.poster = first.into();
        script.size = if self.game.boards().len() <= 3 { [640, 280] } else { [740, 520] };
        script
    }

    fn step(&self) -> BigUint {
        self.shown.turn.into()
    }

    fn seek(&mut self, step: &BigUint, budget: show::Work) -> Result<Seek, text::Error> {
        let turn = usize::try_from(step).unwrap_or(usize::MAX).min(self.game.draws().len());
        let begun = self.ranker.take().filter(|ranker| ranker.turn() == turn);
        Ok(
            match begun.unwrap_or_else(|| Ranker::new(turn)).run(
                &self.game,
                &self.countdowns,
                self.answers,
                budget,
            ) {
                Ok(standings) => {
                    self.shown = standings;
                    Seek::Arrived
                }
                Err(ranker) => Seek::Underway(self.ranker.insert(ranker).done(&self.game)),
            },
        )
    }

    fn draw(&mut self, frame: &mut Frame, view: &View, phase: f32) {
        let (turn, time) = (self.shown.turn, phase * self.length() as f32);
        let board = self.game.board(1).numbers().rect();
        let seating = Seating::new(frame, view, board, self.digits, self.game.boards().len());
        let ranking = self.ranking();
        self.seat(&ranking, seating.seats);
        let unseated = ranking[self.seats.len()..].iter().map(|&board| (board, 0));
        for (index, (board, since)) in self.seats.iter().copied().chain(unseated).enumerate() {
            if let Some(corner) = seating.corner(index) {
                let presence = if since == turn && turn > 0 { ease(time, -0.1..0.4) } else { 1.0 };
                let moment =
                    card::CardState { turn, time, presence, plays_on: self.pinned == Some(board) };
                card::draw(
                    frame,
                    &seating,
                    corner,
                    (self.game.board(board), &self.countdowns),
                    moment,
                );
            }
        }
        self.draw_calls(frame, &seating, time);
        let seat = self.seats.iter().position(|seat| Some(seat.0) == self.highlighted_board());
        if let Some(corner) = seat.and_then(|seat| seating.corner(seat)) {
            seating.outline(frame, corner, Hue::Leaf.at(0.8));
        }
    }

    fn status(&self) -> Status {
        let mut status = Status::new("turn");
        let boards = self.game.boards().len();
        status.counts.push(format!("{} of {} won", brief(self.shown.won), brief(boards)));
        for (part, win) in self.parts() {
            let answer = format!("part {part}: {}", win.score());
            if win.turn == self.shown.turn && status.news.is_none() {
                status.news = Some(format!("board {} wins, {answer}", win.board));
            } else {
                status.counts.push(answer);
            }
        }
        status
    }

    fn length(&self) -> f64 {
        match self.parts().any(|(_, win)| win.turn == self.shown.turn) {
            true => 5.0,
            false if self.shown.has_new_win => 1.8,
            false => 1.0,
        }
    }
}

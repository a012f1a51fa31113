//! One board: its numbers, its marks, and its winning line.

use grid::{Point, Rect};
use show::{Align, Frame, Hue, Ink, ease, mix};

use super::seating::Seating;
use super::standings::{Countdowns, gaps};
use crate::Board;

/// The beats on which a mark starts to show and is brightest, and on which a line is all alight.
const MARKED: f32 = 0.25;
const BRIGHTEST: f32 = 0.6;
const ALIGHT: f32 = 1.2;

#[derive(Clone, Copy)]
pub struct CardState {
    pub turn: usize,
    /// The beats since the turn began.
    pub time: f32,
    /// How far the board has faded in.
    pub presence: f32,
    /// Whether the board is still marked after it has won.
    pub plays_on: bool,
}

pub fn draw(
    frame: &mut Frame,
    seating: &Seating,
    corner: Point,
    (board, countdowns): (Board, &Countdowns),
    moment: CardState,
) {
    let (card, numbers, marks) = (seating.card, board.numbers(), board.marks());
    let win = board.win().filter(|win| win.turn <= moment.turn);
    // A board that has won stays as it was then.
    let turn = win.filter(|_| !moment.plays_on).map_or(moment.turn, |win| win.turn);
    let time = if turn == moment.turn { moment.time } else { f32::MAX };
    let dimmed = |ink: Ink| ink.hue().at(ink.level() * moment.presence);
    let [rows, columns] = gaps(&marks, turn);

    for at in numbers.rect().points() {
        let along = match (rows[at.y as usize], columns[at.x as usize]) {
            (0, _) => Some(at.x as f32 / columns.len() as f32),
            (_, 0) => Some(at.y as f32 / rows.len() as f32),
            _ => None,
        };
        let alight = along.map(|along| time - mix(BRIGHTEST, ALIGHT, along));
        let (paper, letters) = match (marks[at], alight) {
            (_, Some(age @ 0.0..)) => burning(age),
            (Some(mark), _) if mark < turn => marked(f32::MAX),
            (Some(mark), _) if mark == turn && time > MARKED => marked(time),
            _ => (Hue::Grey.at(0.13), Hue::Grey.at(0.62)),
        };
        let offset = Point::new(at.x * card.cell.x, card.title + at.y * card.cell.y);
        let cell = Rect::new(corner + offset, card.cell.x - card.gap, card.cell.y - card.gap);
        frame.tile(cell, dimmed(paper));
        if card.title > 0 && seating.is_clear(cell) {
            seating.write(frame, cell, numbers[at], dimmed(letters));
        }
    }

    let title = Rect::new(corner, card.size.x, card.title - 2 * card.gap);
    if seating.is_clear(title) {
        let name = format!("#{}", board.place());
        let told = if time > BRIGHTEST { turn } else { turn.saturating_sub(1) };
        let (state, ink) = match (win, countdowns.missing(board.place(), told)) {
            (Some(win), 0) => (format!("won {}", win.score()), Hue::Fire.at(0.8)),
            (_, 1) => ("1 to go".into(), Hue::Sea.at(0.8)),
            (_, missing) => (format!("{missing} to go"), Hue::Grey.at(0.5)),
        };
        let taken = seating.text_width(name.len() + 1, title.height);
        let rest = Rect::new(corner + Point::new(taken, 0), title.width - taken, title.height);
        frame.text(title, Align::Left, &name, dimmed(Hue::Grey.at(0.8)));
        frame.text(rest, Align::Right, &state, dimmed(ink));
    }
}

/// The tile and the number of a mark, so many beats into its turn.
fn marked(time: f32) -> (Ink, Ink) {
    let lit = ease(time, MARKED..BRIGHTEST);
    let level = mix(0.2, 0.72, lit) - 0.24 * ease(time, BRIGHTEST..1.0);
    (Hue::Sea.at(level), Hue::Sea.at(mix(0.75, 1.0, lit)))
}

/// The tile and the number in a winning line, so many beats after the fire reached it.
fn burning(age: f32) -> (Ink, Ink) {
    (Hue::Fire.at(mix(1.0, 0.8, ease(age, 0.0..0.6))), Hue::Fire.at(0.02))
}

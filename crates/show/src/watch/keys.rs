//! What each key does.

use crossterm::event::{Event, KeyCode, KeyModifiers};

use crate::{BigUint, Playback, Scene};

/// What `?` shows.
pub const HELP: [(&str, &str); 10] = [
    ("space", "pause or play"),
    (". ,", "step forward, back"),
    ("] [", "faster, slower"),
    ("arrows hjkl", "pan"),
    ("+ -", "zoom in, out"),
    ("z", "zoom to a part"),
    ("f", "fit and follow"),
    ("r", "back to the start"),
    ("?", "show or hide this"),
    ("q", "quit"),
];

/// What is left for the player to do about an event.
pub enum Request {
    Redraw,
    Quit,
    /// Ctrl-C, which a terminal in raw mode reports as a key.
    Interrupt,
}

pub fn handle(event: &Event, playback: &mut Playback<dyn Scene>, shows_help: &mut bool) -> Request {
    use KeyCode::{Char, Down, Esc, Home, Left, Right, Up};

    let Event::Key(key) = event else { return Request::Redraw };
    let [width, height] = playback.camera().view().size;
    let (stride, middle) = ((width.min(height) / 4.0).ceil(), [width / 2.0, height / 2.0]);
    match key.code {
        _ if key.is_release() => {}
        Char('c') if key.modifiers == KeyModifiers::CONTROL => return Request::Interrupt,
        Esc if *shows_help => *shows_help = false,
        Char('q') | Esc => return Request::Quit,
        Char('?') => *shows_help = !*shows_help,
        Char(' ') if playback.is_playing() => playback.pause(),
        Char(' ') => playback.play(),
        Char('.') => playback.step_forward(),
        Char(',') => playback.step_back(),
        Char(']') => playback.set_speed(playback.speed() * 2.0),
        Char('[') => playback.set_speed(playback.speed() / 2.0),
        Char('r') | Home => playback.go_to(BigUint::ZERO),
        Char('h') | Left => playback.camera_mut().pan([-stride, 0.0]),
        Char('l') | Right => playback.camera_mut().pan([stride, 0.0]),
        Char('k') | Up => playback.camera_mut().pan([0.0, -stride]),
        Char('j') | Down => playback.camera_mut().pan([0.0, stride]),
        Char('+' | '=') => playback.camera_mut().zoom(2.0, middle),
        Char('-' | '_') => playback.camera_mut().zoom(0.5, middle),
        Char('z') => playback.zoom_to_part(middle, f64::INFINITY),
        Char('f') => playback.camera_mut().fit(),
        _ => {}
    }
    Request::Redraw
}

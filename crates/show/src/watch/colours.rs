//! Ink as a terminal can show it: in full colour, in 256 colours, or in shades alone.

use std::env;

use crossterm::style::{Color, ContentStyle, Stylize};

use crate::{Hue, Ink, Palette, Theme};

const SHADES: [char; 5] = [' ', '░', '▒', '▓', '█'];

/// What a terminal can do.
pub enum Colours {
    Full(Box<Palette>),
    Indexed(Theme, Box<Palette>),
    None,
}

impl Colours {
    /// What the environment says that the terminal has.
    pub fn detect(theme: Theme, own: &[[u8; 3]]) -> Self {
        let palette = Box::new(theme.palette_with(own));
        match env::var("COLORTERM").as_deref() {
            _ if !shell::shows_colour() => Self::None,
            Ok("truecolor" | "24bit") => Self::Full(palette),
            _ => Self::Indexed(theme, palette),
        }
    }

    /// The character that shows two pixels, one above the other.
    pub fn pixels(&self, top: Ink, bottom: Ink) -> (char, ContentStyle) {
        if !matches!(self, Self::None) {
            // A blank has no seam, whatever the font.
            return (if top == bottom { ' ' } else { '▄' }, self.letters(bottom, top));
        }
        let symbol = match (shade(top), shade(bottom)) {
            (3.., 0..=1) | (4, 2) => '▀',
            (0..=1, 3..) | (2, 4) => '▄',
            (top, bottom) => SHADES[(top + bottom).div_ceil(2)],
        };
        (symbol, ContentStyle::new())
    }

    /// The style of text in `ink` on `paper`.
    pub fn letters(&self, ink: Ink, paper: Ink) -> ContentStyle {
        let plain = ContentStyle::new();
        let [fg, bg] = match self {
            Self::Full(palette) => [ink, paper].map(|ink| {
                let [r, g, b] = palette[usize::from(ink.index())];
                Color::Rgb { r, g, b }
            }),
            Self::Indexed(theme, palette) => [ink, paper].map(|ink| {
                let own = ink.is_own().then(|| in_cube(palette[usize::from(ink.index())]));
                Color::AnsiValue(own.unwrap_or_else(|| indexed(*theme, ink)))
            }),
            Self::None => {
                return match shade(paper) {
                    0..=1 => plain,
                    2..=3 => plain.reverse(),
                    _ => plain.reverse().bold().underlined(),
                };
            }
        };
        plain.with(fg).on(bg)
    }
}

/// An index into [`SHADES`].
fn shade(ink: Ink) -> usize {
    // With no colour to tell it by, fire must be brighter than everything else.
    let level = if ink.hue() == Hue::Fire { 1.5 * ink.level() } else { ink.level() };
    [0.18, 0.38, 0.58, 0.76].partition_point(|&least| least <= level)
}

/// The nearest colour in xterm's cube of 6×6×6.
fn in_cube(colour: [u8; 3]) -> u8 {
    let step =
        |channel: u8| [48, 115, 155, 195, 235].partition_point(|&least| least <= channel) as u8;
    16 + colour.into_iter().fold(0, |index, channel| 6 * index + step(channel))
}

/// One of xterm's 256 colours. The nearest ones would not do: dark blues would turn grey, and a
/// fade would jump from hue to hue.
fn indexed(theme: Theme, ink: Ink) -> u8 {
    let ramp = match (theme, ink.hue()) {
        (Theme::Dark, Hue::Grey) => [233, 235, 236, 238, 240, 242, 245, 247, 250, 253, 255],
        (Theme::Dark, Hue::Sea) => [233, 17, 18, 19, 25, 26, 32, 39, 81, 117, 195],
        (Theme::Dark, Hue::Fire) => [233, 53, 53, 89, 125, 161, 202, 208, 220, 222, 230],
        (Theme::Dark, Hue::Leaf) => [233, 23, 23, 29, 29, 36, 36, 42, 85, 121, 195],
        (Theme::Dark, Hue::Dusk) => [233, 17, 17, 54, 55, 56, 63, 69, 39, 44, 85],
        (Theme::Light, Hue::Grey) => [231, 255, 254, 252, 249, 246, 243, 241, 238, 236, 233],
        (Theme::Light, Hue::Sea) => [231, 195, 195, 153, 153, 117, 75, 33, 26, 25, 17],
        (Theme::Light, Hue::Fire) => [231, 230, 229, 222, 221, 214, 208, 202, 166, 160, 124],
        (Theme::Light, Hue::Leaf) => [231, 194, 194, 158, 115, 79, 36, 35, 29, 23, 22],
        (Theme::Light, Hue::Dusk) => [231, 189, 189, 189, 183, 147, 111, 69, 32, 30, 29],
    };
    ramp[(ink.level() * 10.0).round() as usize]
}

//! Ink as a terminal can show it: in full colour, in 256 colours, or in shades alone.

use std::env;

use ratatui::style::{Color, Modifier, Style};

use crate::{Hue, Ink, Theme};

const SHADES: [&str; 5] = [" ", "░", "▒", "▓", "█"];

/// The terminal's colour for each ink, or none under `NO_COLOR`.
pub struct Colours(Option<[Color; 256]>);

impl Colours {
    /// What the environment says that the terminal has.
    pub fn detect(theme: Theme) -> Self {
        let variable = |name| env::var(name).unwrap_or_default();
        let colour = match variable("COLORTERM").as_str() {
            "truecolor" | "24bit" => |[r, g, b]: [u8; 3]| Color::Rgb(r, g, b),
            _ => |rgb| Color::Indexed(nearest_of_256(rgb)),
        };
        Self(variable("NO_COLOR").is_empty().then(|| theme.palette().map(colour)))
    }

    /// The character that shows two pixels, one above the other.
    pub fn pixels(&self, top: Ink, bottom: Ink) -> (&'static str, Style) {
        if self.0.is_some() {
            // A blank has no seam, whatever the font.
            return (if top == bottom { " " } else { "▄" }, self.letters(bottom, top));
        }
        let symbol = match (shade(top), shade(bottom)) {
            (3.., 0..=1) | (4, 2) => "▀",
            (0..=1, 3..) | (2, 4) => "▄",
            (top, bottom) => SHADES[(top + bottom).div_ceil(2)],
        };
        (symbol, Style::reset())
    }

    /// The style of text in `ink` on `paper`.
    pub fn letters(&self, ink: Ink, paper: Ink) -> Style {
        let Some(colours) = &self.0 else {
            return Style::reset().add_modifier(match shade(paper) {
                0..=1 => Modifier::empty(),
                2..=3 => Modifier::REVERSED,
                _ => Modifier::REVERSED | Modifier::BOLD | Modifier::UNDERLINED,
            });
        };
        let colour = |ink: Ink| colours[usize::from(ink.index())];
        Style::new().fg(colour(ink)).bg(colour(paper))
    }
}

/// An index into [`SHADES`].
fn shade(ink: Ink) -> usize {
    // With no colour to tell it by, fire must outshine everything else.
    let level = if ink.hue() == Hue::Fire { 1.5 * ink.level() } else { ink.level() };
    [0.18, 0.38, 0.58, 0.76].partition_point(|&least| least <= level)
}

/// The nearest of xterm's colour cube and grey ramp. The first 16 colours are the user's own.
fn nearest_of_256(rgb: [u8; 3]) -> u8 {
    let colour = |index: u8| match index - 16 {
        cube @ ..216 => {
            [cube / 36, cube / 6 % 6, cube % 6].map(|n| if n == 0 { 0 } else { 55 + 40 * n })
        }
        grey => [8 + 10 * (grey - 216); 3],
    };
    let distance = |&index: &u8| {
        let colour = colour(index);
        let [r, g, b] = [0, 1, 2].map(|i| i32::from(rgb[i]) - i32::from(colour[i]));
        // Lightness counts most, or a fade would not run one way.
        2 * (3 * r + 6 * g + b).pow(2) + 25 * ((r - g).pow(2) + (b - g).pow(2))
    };
    (16..=255).min_by_key(distance).expect("there are colours")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn xterms_own_colours_find_themselves() {
        let colours = [[0, 0, 0], [255, 0, 0], [95, 135, 175], [8, 8, 8], [238, 238, 238]];
        assert_eq!(colours.map(nearest_of_256), [16, 196, 67, 232, 255]);
    }
}

//! Text as pixels, at any size: each pixel averages the part of one large glyph that it covers.
//!
//! Latin letters are Noto Sans Mono. Its bitmaps have no others, so Greek letters and signs are 8×8 pixels.

use font8x8::{GREEK_FONTS, UnicodeFonts};
use grid::{Grid, Point, Rect};
use noto_sans_mono_bitmap::{
    FontWeight, RasterHeight, RasterizedChar, get_raster, get_raster_width,
};

use crate::stencil::{Stencil, Stencils};
use crate::{Align, Ink};

const GLYPH_HEIGHT: f32 = 32.0;
const GLYPH_WIDTH: f32 = get_raster_width(FontWeight::Bold, RasterHeight::Size32) as f32;
/// A line of fewer pixels cannot be read.
const MIN_HEIGHT: i64 = 8;

/// Signs of 8×8 pixels. The top row is the highest byte, and a row's lowest bit is on the left.
const SIGNS: [(char, u64); 15] = [
    ('←', 0x0000_0406_7f06_0400),
    ('→', 0x0000_1030_7f30_1000),
    ('↑', 0x183c_7e18_1818_1800),
    ('↓', 0x1818_1818_7e3c_1800),
    ('↔', 0x0000_2442_ff42_2400),
    ('↖', 0x000f_070f_1d38_3000),
    ('↗', 0x0078_7078_5c0e_0600),
    ('↘', 0x0006_0e5c_7870_7800),
    ('↙', 0x0030_381d_0f07_0f00),
    ('≤', 0x701c_071c_7000_7f00),
    ('≥', 0x071c_701c_0700_7f00),
    ('≠', 0x2030_7f18_7f0c_0400),
    ('≈', 0x0000_4e39_004e_3900),
    ('∞', 0x0000_3649_4936_0000),
    ('…', 0x0000_0000_0000_db00),
];

enum Glyph {
    Fine(RasterizedChar),
    /// Rows of bits, as in [`SIGNS`].
    Coarse([u8; 8]),
}

/// The letters that have been written so far, by height.
#[derive(Clone, Debug, Default)]
pub struct Lettering(Stencils<(i64, char)>);

impl Lettering {
    /// Writes a line as large as fits in `rect`.
    pub fn write(
        &mut self,
        pixels: &mut Grid<Ink>,
        rect: Rect,
        align: Align,
        text: &str,
        ink: Ink,
    ) {
        let (room, length) = (rect.width as f32, text.chars().count() as f32);
        let Some(height) = fitting_height(rect, text) else { return };
        let scale = height as f32 / GLYPH_HEIGHT;
        let width = GLYPH_WIDTH * scale;
        let (left, top) = (align.indent(room - length * width), (rect.height - height) / 2);
        for (index, letter) in text.chars().enumerate() {
            let corner = rect.corner + Point::new((left + index as f32 * width) as i64, top);
            if !(-width as i64 - 1..pixels.rect().width).contains(&corner.x) {
                continue;
            }
            let make = || {
                let glyph = Glyph::of(letter);
                Stencil::new(width.ceil() as i64, height, |at| glyph.coverage(at, scale))
            };
            self.0.get((height, letter), make).draw(pixels, corner, ink);
        }
    }
}

impl Glyph {
    /// The glyph of a character, or else of one that looks like it, or else of `?`.
    fn of(letter: char) -> Self {
        let fine = get_raster(letter, FontWeight::Bold, RasterHeight::Size32).map(Self::Fine);
        let sign = SIGNS.iter().find(|it| it.0 == letter).map(|it| it.1.to_be_bytes());
        fine.or(sign.or(GREEK_FONTS.get(letter)).map(Self::Coarse)).unwrap_or_else(|| {
            Self::of(match letter {
                '‘' | '’' | '′' => '\'',
                '“' | '”' | '„' | '″' => '"',
                '‐'..='―' | '−' => '-',
                '•' | '⋅' => '·',
                '✕' | '✖' => '×',
                '⇒' | '⟶' | '➔' => '→',
                _ if letter.is_whitespace() && letter != ' ' => ' ',
                _ => '?',
            })
        })
    }

    /// How much of the pixel at `point` it covers, in a line that is `scale` times [`GLYPH_HEIGHT`].
    fn coverage(&self, point: Point, scale: f32) -> f32 {
        // A coarse glyph is as high as a fine one if it takes rows 3 to 10 of 13.
        let [across, down] = match self {
            Self::Fine(_) => [scale; 2],
            Self::Coarse(_) => [scale * GLYPH_WIDTH / 8.0, scale * GLYPH_HEIGHT / 13.0],
        };
        let ink = |x: usize, y: usize| match self {
            Self::Fine(raster) => Some(f32::from(raster.pixel(x, y)?) / 255.0),
            Self::Coarse(rows) => {
                Some(f32::from(rows.get(y.checked_sub(3)?)?.checked_shr(x as u32)? & 1))
            }
        };
        let mut sum = 0.0;
        for (y, height) in shares(point.y, down) {
            for (x, width) in shares(point.x, across) {
                sum += ink(x, y).map_or(0.0, |ink| ink * width * height);
            }
        }
        // Averaging blurs the edges, the more so when it magnifies, so the contrast is raised to match.
        0.5 + (sum - 0.45) * across.max(1.25)
    }
}

/// The height of the largest letters in which a line fits in `rect`, if those can be read.
pub fn fitting_height(rect: Rect, text: &str) -> Option<i64> {
    let widest = rect.width as f32 / text.chars().count() as f32;
    Some(rect.height.min((widest * GLYPH_HEIGHT / GLYPH_WIDTH) as i64))
        .filter(|&it| it >= MIN_HEIGHT)
}

/// Along one axis: the glyph's pixels under a pixel of the frame, and the share of each.
fn shares(pixel: i64, scale: f32) -> impl Iterator<Item = (usize, f32)> {
    let span = scale.recip().max(1.0);
    let start = (pixel as f32 + 0.5) / scale - span / 2.0;
    let end = start + span;
    (start as usize..end.ceil() as usize).map(move |source| {
        (source, (end.min(source as f32 + 1.0) - start.max(source as f32)) / span)
    })
}

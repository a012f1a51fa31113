//! Text as pixels, at any size: each pixel averages the part of one large glyph that it covers.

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
            let raster = |letter| get_raster(letter, FontWeight::Bold, RasterHeight::Size32);
            let Some(glyph) = raster(letter).or_else(|| raster(stand_in(letter))) else { continue };
            let make =
                || Stencil::new(width.ceil() as i64, height, |at| coverage(&glyph, at, scale));
            self.0.get((height, letter), make).draw(pixels, corner, ink);
        }
    }
}

/// What to draw for a character that the font lacks.
fn stand_in(letter: char) -> char {
    match letter {
        '‘' | '’' | '′' => '\'',
        '“' | '”' | '„' | '″' => '"',
        '‐'..='—' | '−' => '-',
        _ => '?',
    }
}

/// The height of the largest letters in which a line fits in `rect`, if those can be read.
pub fn fitting_height(rect: Rect, text: &str) -> Option<i64> {
    let widest = rect.width as f32 / text.chars().count() as f32;
    Some(rect.height.min((widest * GLYPH_HEIGHT / GLYPH_WIDTH) as i64))
        .filter(|&it| it >= MIN_HEIGHT)
}

/// How much of the pixel at `point` a glyph covers, when magnified by `scale`.
fn coverage(glyph: &RasterizedChar, point: Point, scale: f32) -> f32 {
    let mut sum = 0.0;
    for (y, height) in shares(point.y, scale) {
        for (x, width) in shares(point.x, scale) {
            let ink = glyph.pixel(x, y);
            sum += ink.map_or(0.0, |ink| f32::from(ink) / 255.0 * width * height);
        }
    }
    // Averaging blurs the edges, the more so when it magnifies, so the contrast is raised to match.
    0.5 + (sum - 0.45) * scale.max(1.25)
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

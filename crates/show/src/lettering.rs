//! Text as pixels, at any size: each pixel averages the part of one large glyph that it covers.

use grid::{Point, Rect};
use noto_sans_mono_bitmap::{
    FontWeight, RasterHeight, RasterizedChar, get_raster, get_raster_width,
};

use crate::{Align, Frame, Ink};

const GLYPH_HEIGHT: f32 = 32.0;
const GLYPH_WIDTH: f32 = get_raster_width(FontWeight::Bold, RasterHeight::Size32) as f32;
/// A line of fewer pixels cannot be read.
const LEAST_HEIGHT: f32 = 8.0;

/// Writes a line of ASCII as large as fits in `rect`.
pub fn write(frame: &mut Frame, rect: Rect, align: Align, text: &str, ink: Ink) {
    let (room, length) = (rect.width as f32, text.len() as f32);
    let scale = (rect.height as f32 / GLYPH_HEIGHT).min(room / (length * GLYPH_WIDTH));
    let (width, height) = (GLYPH_WIDTH * scale, GLYPH_HEIGHT * scale);
    if height < LEAST_HEIGHT {
        return;
    }
    let left = align.indent(room - length * width);
    let top = ((rect.height as f32 - height) / 2.0).round();
    for (index, letter) in text.chars().enumerate() {
        let Some(glyph) = get_raster(letter, FontWeight::Bold, RasterHeight::Size32) else {
            continue;
        };
        let corner = rect.corner + Point::new((left + index as f32 * width) as i64, top as i64);
        for point in Rect::new(Point::ORIGIN, width.ceil() as i64, height.ceil() as i64).points() {
            frame.blend(corner + point, ink, coverage(&glyph, point, scale));
        }
    }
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
    // Averaging blurs an edge, and the more so when it magnifies.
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

//! Frames, one above another, as one picture.

use std::io::Write;

use anyhow::Result;

use super::svg;
use crate::film::indices;
use crate::{Frame, Palette};

/// The usual search for matches would take seconds for a busy picture that is larger.
const MOST_PIXELS_PACKED_HARD: usize = 1_000_000;

/// Writes frames of shapes as an SVG, and frames of pixels as a PNG.
pub fn write(frames: &[&Frame], palette: &Palette, out: &mut dyn Write) -> Result<()> {
    if frames[0].shapes.is_some() {
        return Ok(svg::write(frames, palette, out)?);
    }
    let picture = indices(frames);
    let mut encoder = png::Encoder::new(out, picture.width() as u32, picture.height() as u32);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(palette.as_flattened());
    // Filters subtract neighbours, which means nothing for indices.
    encoder.set_filter(png::Filter::NoFilter);
    if picture.cells().len() > MOST_PIXELS_PACKED_HARD {
        encoder.set_deflate_compression(png::DeflateCompression::Level(2));
    }
    let mut writer = encoder.write_header()?;
    writer.write_image_data(picture.cells())?;
    Ok(writer.finish()?)
}

//! The limits on a picture's size.

use anyhow::Result;
use shell::Exit;
use text::grouped;

use crate::film::PictureFormat as Format;

/// The longest side that a GIF can state.
const MAX_GIF_SIDE: u64 = u16::MAX as u64;
/// The longest side that libpng, and so most viewers, will open. Drawing also takes some memory for
/// each column.
const MAX_PNG_SIDE: u64 = 1_000_000;
/// The most pixels in a picture: as many as 16,384 × 16,384.
const MAX_PIXELS: u64 = 1 << 28;

pub fn check_size([width, height]: [u64; 2], format: Format, is_resampled: bool) -> Result<()> {
    // Resampling draws a picture of up to twice the width and the height.
    let max_pixels = if is_resampled { MAX_PIXELS / 4 } else { MAX_PIXELS };
    let (name, max_side) = match format {
        Format::Gif => ("a GIF", MAX_GIF_SIDE),
        Format::Video => ("a video", MAX_GIF_SIDE),
        Format::Png => ("a PNG", MAX_PNG_SIDE),
        Format::Svg => ("an SVG", MAX_PNG_SIDE),
    };
    let limit = if width.max(height) > max_side {
        format!("{name} may have at most {} a side", grouped(max_side))
    } else if width.saturating_mul(height) > max_pixels {
        format!("it may have at most {} in all", grouped(max_pixels))
    } else {
        return Ok(());
    };
    let (width, height) = (grouped(width), grouped(height));
    Err(Exit::Limit.because(format!(
        "the picture would be {width}x{height} pixels, and {limit}; lower --size or --scale"
    )))
}

#[test]
fn the_limit_on_pixels_holds_on_both_sides() {
    for format in [Format::Gif, Format::Png] {
        assert!(check_size([16_384, 16_384], format, false).is_ok());
        assert!(check_size([16_384, 16_385], format, false).is_err());
        assert!(check_size([8_192, 8_192], format, true).is_ok());
        assert!(check_size([8_192, 8_193], format, true).is_err());
    }
    assert!(check_size([1_000_000, 1], Format::Png, false).is_ok());
    assert!(check_size([1, 1_000_001], Format::Png, false).is_err());
}

//! An image as a board, whose dark pixels live.

use std::io::Cursor;

use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader};
use text::{Setting, grouped};

use super::OpenOptions;
use crate::silhouette::scaled_down;
use crate::{Format, Grid, InputError, Pattern};

/// The most pixels in an image: more than any phone's camera gives by default.
const MAX_PIXELS: u64 = 1 << 27;

/// The board as RLE, if the bytes are a PNG, a GIF, a JPEG or a Netpbm file.
pub fn read(bytes: &[u8], options: &OpenOptions) -> Result<Option<String>, InputError> {
    let format = match image::guess_format(bytes) {
        Ok(format @ (ImageFormat::Png | ImageFormat::Gif | ImageFormat::Jpeg)) => format,
        Ok(ImageFormat::Pnm) if is_netpbm(bytes) => ImageFormat::Pnm,
        _ => return Ok(None),
    };
    let mut shades = on_white(&decode(bytes, format, options.max_input)?);
    if let Some(room) = options.fit {
        shades = scaled_down(&shades, room);
    }
    let board = Pattern::from_grid(&shades.map(|&it| u8::from((it < 128) != options.inverts)))?;
    let mut rle = Vec::new();
    Format::Rle.write(&board, &mut rle)?;
    Ok(Some(String::from_utf8_lossy(&rle).into_owned()))
}

/// Whether `P1` to `P7` is followed by a header, and not by the rest of a title such as `P3 oscillator`.
fn is_netpbm(bytes: &[u8]) -> bool {
    let start = String::from_utf8_lossy(&bytes[2..bytes.len().min(4096)]);
    let lines = start.lines().map(|line| line.split('#').next().unwrap_or_default());
    let first = lines.flat_map(str::split_whitespace).next();
    start.starts_with(char::is_whitespace)
        && first.is_some_and(|word| {
            bytes[1] == b'7' && word == "WIDTH" || word.bytes().all(|it| it.is_ascii_digit())
        })
}

/// The image the right way up, or the first frame of a film. Its size is checked first.
fn decode(bytes: &[u8], format: ImageFormat, limit: u64) -> Result<DynamicImage, InputError> {
    let damaged = |error: ImageError| {
        InputError::new(format!(
            "the image cannot be read: {}",
            text::printable(error.to_string().trim())
        ))
    };
    let mut decoder =
        ImageReader::with_format(Cursor::new(bytes), format).into_decoder().map_err(damaged)?;
    let (width, height) = decoder.dimensions();
    let past = |most: u64, unit| {
        format!("the image is {width}x{height}, which is over {} {unit}", grouped(most))
    };
    if u64::from(width) * u64::from(height) > MAX_PIXELS {
        return Err(InputError::limit(past(MAX_PIXELS, "pixels")));
    } else if decoder.total_bytes() > limit {
        return Err(InputError::past(Setting::MaxInput, past(limit, "bytes unpacked")));
    } else if width == 0 || height == 0 {
        return Err(InputError::new("the image has no pixels"));
    }
    let orientation = decoder.orientation().map_err(damaged)?;
    let mut image = DynamicImage::from_decoder(decoder).map_err(damaged)?;
    image.apply_orientation(orientation);
    Ok(image)
}

/// How light each pixel is on white paper, so that what is transparent is not dark.
fn on_white(image: &DynamicImage) -> Grid<u8> {
    let shades = image.to_luma_alpha8();
    Grid::from_fn(image.width() as usize, image.height() as usize, |at| {
        let [shade, opacity] = shades[(at.x as u32, at.y as u32)].0.map(u32::from);
        (255 - (255 - shade) * opacity / 255) as u8
    })
}

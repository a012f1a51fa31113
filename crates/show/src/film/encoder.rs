//! The two kinds of film, behind one set of calls.

use std::io::{self, Write};

use gif::EncodingError;
use grid::Grid;

use super::PictureFormat;
use super::animation::Animation;
use super::video::Video;
use crate::Palette;

pub enum Encoder<W: Write> {
    Gif(Box<Animation<W>>),
    Video(Box<Video<W>>),
}

impl<W: Write> Encoder<W> {
    /// Each picture lasts so many `seconds`.
    pub fn start(
        format: PictureFormat,
        out: W,
        palette: &Palette,
        first: Grid<u8>,
        seconds: f64,
    ) -> Result<Self, EncodingError> {
        Ok(match format {
            PictureFormat::Video => {
                Self::Video(Video::start(out, palette, &first, seconds)?.into())
            }
            _ => Self::Gif(Animation::start(out, palette, first, seconds)?.into()),
        })
    }

    pub fn add(&mut self, picture: Grid<u8>) -> Result<(), EncodingError> {
        match self {
            Self::Gif(gif) => gif.add(picture),
            Self::Video(video) => Ok(video.add(&picture)?),
        }
    }

    /// Shows the latest picture for so many more frames.
    pub fn hold(&mut self, frames: u16) -> io::Result<()> {
        match self {
            Self::Gif(gif) => gif.hold(frames),
            Self::Video(video) => video.hold(frames)?,
        }
        Ok(())
    }

    /// Whether it is a GIF of more than so many bytes.
    pub fn is_over(&self, bytes: f64) -> bool {
        matches!(self, Self::Gif(gif) if gif.bytes as f64 > bytes)
    }

    pub fn finish(self) -> Result<W, EncodingError> {
        match self {
            Self::Gif(gif) => gif.finish(),
            Self::Video(video) => Ok(video.finish()),
        }
    }
}

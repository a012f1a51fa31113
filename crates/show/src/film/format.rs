//! The kinds of picture file.

use std::path::Path;

/// A kind of picture file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PictureFormat {
    /// A film.
    Gif,
    /// One frame, in pixels.
    Png,
    /// One frame, in shapes.
    Svg,
    /// A film as uncompressed YUV4MPEG2, for a video encoder.
    Video,
}

impl PictureFormat {
    /// Whether it has many frames.
    pub fn is_film(self) -> bool {
        matches!(self, Self::Gif | Self::Video)
    }

    /// The GIF, PNG or SVG that a file's name ends in.
    pub fn of(path: &Path) -> Option<Self> {
        match path.extension()?.to_ascii_lowercase().to_str()? {
            "gif" => Some(Self::Gif),
            "png" => Some(Self::Png),
            "svg" => Some(Self::Svg),
            _ => None,
        }
    }
}

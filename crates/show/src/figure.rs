//! What a frame of shapes holds in place of pixels.

use grid::Rect;

use crate::Align;

/// The width of a [`Figure::Line`], in pixels.
#[cfg(feature = "render")]
pub const LINE_WIDTH: f64 = 2.0;

/// Something that was drawn, in the frame's pixels.
#[derive(Clone, Debug)]
#[cfg_attr(not(feature = "render"), expect(dead_code, reason = "only the SVG writer reads them"))]
pub enum Figure {
    /// With the radius of its corners.
    Rectangle(Rect, i64),
    /// Its middle, and half of its width.
    Hexagon([f64; 2], f64),
    /// One line, as large as fits in its box.
    Text(Rect, Align, String),
    /// The points that it joins.
    Line(Vec<[f64; 2]>),
    /// The shapes of another frame, how much they are magnified, and the pixel of theirs that is at the corner.
    #[cfg(feature = "film")]
    Scaled(Vec<(Figure, crate::Ink)>, f64, [f64; 2]),
}

//! The size and scale of a picture.

use super::PictureFormat as Format;
use crate::camera::{even_scale, fitting_scale};
use crate::{Pacing, Scene};

/// The space around a subject, in pixels.
const MARGIN: f64 = 8.0;
/// The least width at which a caption has room.
const CAPTION_WIDTH: f64 = 360.0;
const CAPTION_HEIGHT: u64 = 28;

pub struct Framing {
    pub format: Format,
    /// Pixels to a cell, unless the camera is to choose.
    pub scale: Option<f64>,
    /// The width and height of the whole picture.
    pub size: [u64; 2],
    /// How much of that height is the caption's.
    pub caption: u64,
    /// Whether the scale may be uneven, so that cells must be resampled.
    pub is_resampled: bool,
}

impl Framing {
    /// The framing for the step that the scene shows. The scene chooses whatever is not given.
    pub fn new(
        scene: &dyn Scene,
        format: Format,
        (size, scale): (Option<[u64; 2]>, Option<f64>),
        has_caption: bool,
    ) -> Self {
        // A count of steps would give away where a loop starts again.
        let is_loop = scene.script().pacing == Pacing::Loop;
        let caption = if has_caption && !is_loop { CAPTION_HEIGHT } else { 0 };
        let (size, scale) =
            size.map_or_else(|| natural_size(scene, format, scale, caption), |size| (size, scale));
        let is_uneven = scale.map_or(scene.script().has_shots(), |scale| even_scale(scale) < scale);
        let is_resampled = is_uneven && scene.subject().is_some();
        // A picture too low for both is better without its caption.
        Self {
            format,
            scale,
            size,
            caption: if size[1] > caption { caption } else { 0 },
            is_resampled,
        }
    }
}

/// The whole picture's size where none is given, and the scale that goes with it.
fn natural_size(
    scene: &dyn Scene,
    format: Format,
    scale: Option<f64>,
    caption: u64,
) -> ([u64; 2], Option<f64>) {
    let preferred = scene.script().size.map(|side| side as f64);
    let ([width, height], scale) = match scene.subject() {
        Some(subject) if subject.roams && format.is_film() || scene.script().has_shots() => {
            (preferred, scale)
        }
        Some(subject) => {
            let fitting = fitting_scale(&subject, preferred);
            // Where detail is being lost, one frame can afford to be larger.
            let is_coarse_still = fitting < 1.0 && !format.is_film();
            let scale = scale.unwrap_or(if is_coarse_still { 2.0 * fitting } else { fitting });
            let margin = if subject.is_window { 0.0 } else { MARGIN };
            (subject.padded_size().map(|cells| cells * scale + 2.0 * margin), Some(scale))
        }
        None => (preferred.map(|side| side * scale.unwrap_or(1.0)), None),
    };
    let has_words = caption > 0 || scene.footer(width) > 0.0;
    let width = if has_words { width.max(CAPTION_WIDTH) } else { width };
    let below = caption + scene.footer(width.ceil()) as u64;
    ([width.ceil() as u64, (height.ceil() as u64).saturating_add(below)], scale)
}

//! One picture: the scene, and under it a caption.

use grid::{Grid, Point, Rect};

use super::PictureFormat;
use super::framing::Framing;
use super::resample::Resampler;
use crate::camera::MAX_SCALE;
use crate::{Align, Frame, Hue, Ink, Playback, Scene, brief};

const TEXT_HEIGHT: i64 = 17;
const LETTER_WIDTH: i64 = 8;
const PADDING: i64 = 10;

pub struct Picture {
    scene: Frame,
    caption: Frame,
    resampler: Option<Resampler>,
}

impl Picture {
    /// An empty picture. It also sets the playback's camera up for it.
    pub fn new(framing: &Framing, playback: &mut Playback<dyn Scene>) -> Self {
        match framing.scale {
            Some(scale) if framing.is_resampled => playback.camera_mut().follow_exactly(scale),
            Some(scale) => playback.camera_mut().follow_exactly(scale.min(MAX_SCALE)),
            None => playback.camera_mut().fit(),
        }
        let [width, height] = framing.size;
        let part = |height: u64| blank([width as usize, height as usize], framing.format);
        let resampler = framing.is_resampled.then(|| Resampler::new(playback.scene().colours()));
        Self { scene: part(height - framing.caption), caption: part(framing.caption), resampler }
    }

    /// This moment: the scene, and then the caption.
    pub fn draw(&mut self, playback: &mut Playback<dyn Scene>) -> [&Frame; 2] {
        match &mut self.resampler {
            Some(resampler) => {
                playback.draw_with(&mut self.scene, true, |scene, frame, view, phase| {
                    resampler.draw(scene, frame, view, phase);
                });
            }
            None => playback.draw(&mut self.scene),
        }
        if let Some(window) = playback.scene().subject().filter(|subject| subject.is_window) {
            self.keep_middle(window.size.map(|cells| cells * playback.camera().view().scale));
        }
        self.write_caption(playback.scene(), playback.scale_in_words());
        [&self.scene, &self.caption]
    }

    /// Wipes all of the scene that lies around a rectangle of this size.
    fn keep_middle(&mut self, [width, height]: [f64; 2]) {
        let whole = self.scene.rect();
        let margin = |room: i64, side: f64| ((room as f64 - side) / 2.0).round().max(0.0) as i64;
        let corner = Point::new(margin(whole.width, width), margin(whole.height, height));
        let kept = Rect::new(corner, width.ceil() as i64, height.ceil() as i64);
        self.scene.outline(kept, corner.x.max(corner.y), Ink::NONE);
    }

    /// The step on the left; on the right the news, or else as much of the counts and the
    /// scale as fits.
    fn write_caption(&mut self, scene: &dyn Scene, scale: Option<String>) {
        let (mut status, whole) = (scene.status(), self.caption.rect());
        status.counts.extend(scale);
        let step = format!("{} {}", status.noun, brief(scene.step()));
        let corner = Point::new(PADDING, (whole.height - TEXT_HEIGHT) / 2);
        let line = Rect::new(corner, whole.width - 2 * PADDING, TEXT_HEIGHT);
        let taken = (step.len() as i64 + 2) * LETTER_WIDTH;
        let rest = Rect::new(corner + Point::new(taken, 0), line.width - taken, TEXT_HEIGHT);

        let counts = (1..=status.counts.len()).map(|kept| status.counts[..kept].join("   "));
        let counts = counts.rev().find(|text| text.len() as i64 * LETTER_WIDTH <= rest.width);
        let (text, ink) = match status.news {
            Some(news) => (news, Hue::Fire.at(0.8)),
            None => (counts.unwrap_or_default(), Hue::Grey.at(0.65)),
        };
        self.caption.clear();
        self.caption.text(line, Align::Left, &step, Hue::Grey.at(0.9));
        self.caption.text(rest, Align::Right, &text, ink);
    }
}

/// An empty frame that keeps what this format needs.
pub fn blank([width, height]: [usize; 2], format: PictureFormat) -> Frame {
    let mut frame = Frame::new(width, height);
    frame.shapes = (format == PictureFormat::Svg).then(Vec::new);
    frame
}

/// The pixels of frames of one width, as indices into a palette.
pub fn indices(frames: &[&Frame]) -> Grid<u8> {
    let mut pixels = Vec::new();
    for frame in frames {
        pixels.extend(frame.pixels().cells().iter().map(|ink| ink.index()));
    }
    let height = frames.iter().map(|frame| frame.pixels().height()).sum();
    Grid::new(frames[0].pixels().width(), height, pixels)
}

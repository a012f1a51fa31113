//! One picture: the scene, and under it a caption.

use grid::{Grid, Point, Rect};

use super::framing::Framing;
use crate::{Align, Frame, Hue, Playback, Scene, brief};

const TEXT_HEIGHT: i64 = 17;
const LETTER_WIDTH: i64 = 8;
const PADDING: i64 = 10;

pub struct Picture {
    scene: Frame,
    caption: Frame,
}

impl Picture {
    pub fn new(framing: &Framing) -> Self {
        let [width, height] = framing.size;
        Self { scene: Frame::new(width, height), caption: Frame::new(width, framing.caption) }
    }

    /// This moment, as indices into a palette.
    pub fn draw(&mut self, playback: &mut Playback<dyn Scene>) -> Grid<u8> {
        playback.draw(&mut self.scene);
        self.write_caption(playback.scene(), playback.scale_in_words());
        let (scene, caption) = (self.scene.pixels(), self.caption.pixels());
        let indices = scene.cells().iter().chain(caption.cells()).map(|ink| ink.index());
        Grid::new(scene.width(), scene.height() + caption.height(), indices.collect())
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

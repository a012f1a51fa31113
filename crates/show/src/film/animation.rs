//! A GIF that is written as it is made, holding one picture.
//!
//! Each frame stores only the rectangle that changed, and inside it, what did not change is
//! transparent. A picture equal to the one before only makes that one last longer.

use std::io::Write;

use gif::{DisposalMethod, Encoder, EncodingError, Repeat};
use grid::Grid;

use crate::Palette;

/// No ink has this index.
const TRANSPARENT: u8 = u8::MAX;

pub struct Animation<W: Write> {
    encoder: Encoder<W>,
    shown: Grid<u8>,
    /// How long a picture lasts, in hundredths of a second.
    delay: u16,
    /// The latest frame, which is written once its delay is known.
    pending: gif::Frame<'static>,
}

impl<W: Write> Animation<W> {
    pub fn start(
        out: W,
        palette: &Palette,
        first: Grid<u8>,
        delay: u16,
    ) -> Result<Self, EncodingError> {
        let side = |pixels| {
            u16::try_from(pixels).map_err(|_| EncodingError::FrameBufferTooSmallForDimensions)
        };
        let (width, height) = (side(first.width())?, side(first.height())?);
        let mut encoder = Encoder::new(out, width, height, palette.as_flattened())?;
        encoder.set_repeat(Repeat::Infinite)?;
        let pending = frame([0, 0, first.width(), first.height()], first.cells().to_vec());
        Ok(Self { encoder, shown: first, delay, pending: gif::Frame { delay, ..pending } })
    }

    pub fn add(&mut self, picture: Grid<u8>) -> Result<(), EncodingError> {
        if let Some(next) = change(&self.shown, &picture) {
            self.encoder.write_frame(&std::mem::replace(&mut self.pending, next))?;
        }
        self.hold(1);
        self.shown = picture;
        Ok(())
    }

    /// Shows the latest picture for so many more frames.
    pub fn hold(&mut self, frames: u16) {
        self.pending.delay = self.pending.delay.saturating_add(frames * self.delay);
    }

    pub fn finish(mut self) -> Result<W, EncodingError> {
        self.encoder.write_frame(&self.pending)?;
        self.encoder.into_inner()
    }
}

/// The frame that turns `old` into `new`, if they differ.
fn change(old: &Grid<u8>, new: &Grid<u8>) -> Option<gif::Frame<'static>> {
    let rows: Vec<_> = old.rows().zip(new.rows()).collect();
    let top = rows.iter().position(|(old, new)| old != new)?;
    let rows = &rows[top..=rows.iter().rposition(|(old, new)| old != new)?];
    let differs = |&x: &usize| rows.iter().any(|(old, new)| old[x] != new[x]);
    let columns = (0..new.width()).find(differs)?..(0..new.width()).rfind(differs)? + 1;

    let mut pixels = Vec::with_capacity(columns.len() * rows.len());
    for (old, new) in rows {
        let pairs = old[columns.clone()].iter().zip(&new[columns.clone()]);
        pixels.extend(pairs.map(|(old, &new)| if *old == new { TRANSPARENT } else { new }));
    }
    Some(frame([columns.start, top, columns.len(), rows.len()], pixels))
}

fn frame(rect: [usize; 4], pixels: Vec<u8>) -> gif::Frame<'static> {
    let [left, top, width, height] = rect.map(|side| side as u16);
    gif::Frame {
        delay: 0,
        dispose: DisposalMethod::Keep,
        transparent: Some(TRANSPARENT),
        left,
        top,
        width,
        height,
        buffer: pixels.into(),
        ..gif::Frame::default()
    }
}

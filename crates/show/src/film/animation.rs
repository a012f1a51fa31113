//! A GIF that is written as it is made, holding one picture.
//!
//! Each frame stores only the rectangle that changed, and inside it, what did not change is
//! transparent. A picture equal to the one before only makes that one last longer.
//!
//! A GIF's delays are whole hundredths of a second. So it is the time at which each picture ends
//! that is rounded, and not its delay, and the errors do not add up.

use std::io::Write;

use gif::{DisposalMethod, Encoder, EncodingError, Repeat};
use grid::Grid;

use super::lzw::{Lzw, TRANSPARENT};
use crate::Palette;

/// The longest delay of one frame. It is less than the format allows, so that what is left of a
/// longer one is never under 2, which browsers would stretch to 10.
const MAX_DELAY: u16 = u16::MAX - 2;

pub struct Animation<W: Write> {
    encoder: Encoder<W>,
    lzw: Lzw,
    shown: Grid<u8>,
    /// How long each picture lasts, in seconds.
    seconds: f64,
    /// How many pictures there have been, with those that were only held.
    pictures: u64,
    /// The sum of the delays that have been written.
    written: u64,
    /// The latest frame, which is written once its delay is known.
    pending: gif::Frame<'static>,
    /// The size of all frames so far, compressed.
    pub bytes: u64,
}

impl<W: Write> Animation<W> {
    pub fn start(
        out: W,
        palette: &Palette,
        first: Grid<u8>,
        seconds: f64,
    ) -> Result<Self, EncodingError> {
        let side = |pixels| {
            u16::try_from(pixels).map_err(|_| EncodingError::FrameBufferTooSmallForDimensions)
        };
        let (width, height) = (side(first.width())?, side(first.height())?);
        let mut encoder = Encoder::new(out, width, height, palette.as_flattened())?;
        encoder.set_repeat(Repeat::Infinite)?;
        let mut lzw = Lzw::new();
        let pending = frame([0, 0, first.width(), first.height()], lzw.encode(first.cells()));
        let bytes = pending.buffer.len() as u64;
        Ok(Self { encoder, lzw, shown: first, seconds, pictures: 1, written: 0, pending, bytes })
    }

    pub fn add(&mut self, picture: Grid<u8>) -> Result<(), EncodingError> {
        if let Some((rect, pixels)) = change(&self.shown, &picture) {
            self.write_pending()?;
            self.pending = frame(rect, self.lzw.encode(&pixels));
            self.bytes += self.pending.buffer.len() as u64;
        }
        self.hold(1);
        self.shown = picture;
        Ok(())
    }

    /// Shows the latest picture for so many more frames.
    pub fn hold(&mut self, frames: u16) {
        self.pictures += u64::from(frames);
    }

    pub fn finish(mut self) -> Result<W, EncodingError> {
        self.write_pending()?;
        self.encoder.into_inner()
    }

    /// Writes the latest frame. If it lasts too long for one delay, empty frames follow it.
    fn write_pending(&mut self) -> Result<(), EncodingError> {
        let end = (100.0 * self.seconds * self.pictures as f64).round() as u64;
        while self.written < end {
            self.pending.delay = u16::try_from(end - self.written).unwrap_or(MAX_DELAY);
            self.written += u64::from(self.pending.delay);
            self.encoder.write_lzw_pre_encoded_frame(&self.pending)?;
            self.pending = frame([0, 0, 1, 1], self.lzw.encode(&[TRANSPARENT]));
        }
        Ok(())
    }
}

/// The rectangle and the pixels that turn `old` into `new`, if they differ.
fn change(old: &Grid<u8>, new: &Grid<u8>) -> Option<([usize; 4], Vec<u8>)> {
    let rows: Vec<_> = old.rows().zip(new.rows()).collect();
    let top = rows.iter().position(|(old, new)| old != new)?;
    let rows = &rows[top..=rows.iter().rposition(|(old, new)| old != new)?];
    let mut changes = vec![0; new.width()];
    for (old, new) in rows {
        changes.iter_mut().zip(*old).zip(*new).for_each(|((any, old), new)| *any |= old ^ new);
    }
    let differs = |&any: &u8| any != 0;
    let columns = changes.iter().position(differs)?..changes.iter().rposition(differs)? + 1;

    let mut pixels = Vec::with_capacity(columns.len() * rows.len());
    for (old, new) in rows {
        let pairs = old[columns.clone()].iter().zip(&new[columns.clone()]);
        pixels.extend(pairs.map(|(old, &new)| if *old == new { TRANSPARENT } else { new }));
    }
    Some(([columns.start, top, columns.len(), rows.len()], pixels))
}

fn frame(rect: [usize; 4], compressed: Vec<u8>) -> gif::Frame<'static> {
    let [left, top, width, height] = rect.map(|side| side as u16);
    gif::Frame {
        dispose: DisposalMethod::Keep,
        transparent: Some(TRANSPARENT),
        left,
        top,
        width,
        height,
        buffer: compressed.into(),
        ..gif::Frame::default()
    }
}

//! A film as YUV4MPEG2: uncompressed frames, after a line that gives their size and rate.
//!
//! Video encoders read it with no flags. The colours are BT.601 at half the resolution, and the sides
//! are made even, because that is what every player takes.

use std::io::{self, Write};

use grid::Grid;

use crate::Palette;

pub struct Video<W> {
    out: W,
    /// The brightness, the blue and the red of each index.
    colours: [[u8; 3]; 256],
    /// The latest frame, as it is written.
    frame: Vec<u8>,
}

impl<W: Write> Video<W> {
    /// Each frame lasts so many `seconds`.
    pub fn start(
        mut out: W,
        palette: &Palette,
        first: &Grid<u8>,
        seconds: f64,
    ) -> io::Result<Self> {
        let [width, height] = [first.width(), first.height()].map(|side| side.next_multiple_of(2));
        let rate = (1000.0 / seconds).round();
        writeln!(out, "YUV4MPEG2 W{width} H{height} F{rate}:1000 Ip A1:1 C420jpeg")?;
        let mut video = Self { out, colours: palette.map(bt601), frame: Vec::new() };
        video.add(first).map(|()| video)
    }

    pub fn add(&mut self, picture: &Grid<u8>) -> io::Result<()> {
        let (width, height) = (picture.width(), picture.height());
        let row = |y: usize| &picture.cells()[y.min(height - 1) * width..][..width];
        let (frame, colours) = (&mut self.frame, &self.colours);
        frame.clear();
        frame.extend(b"FRAME\n");
        for row in (0..height.next_multiple_of(2)).map(row) {
            let padding = row.last().filter(|_| width % 2 == 1);
            frame.extend(row.iter().chain(padding).map(|&index| colours[usize::from(index)][0]));
        }
        for channel in [1, 2] {
            let value = |index: u8| u16::from(colours[usize::from(index)][channel]);
            let sum = |pair: &[u8]| value(pair[0]) + value(pair[pair.len() - 1]);
            for y in (0..height).step_by(2) {
                let squares = row(y).chunks(2).zip(row(y + 1).chunks(2));
                frame.extend(squares.map(|(top, bottom)| ((sum(top) + sum(bottom) + 2) / 4) as u8));
            }
        }
        self.hold(1)
    }

    /// Shows the latest picture for so many more frames.
    pub fn hold(&mut self, frames: u16) -> io::Result<()> {
        (0..frames).try_for_each(|_| self.out.write_all(&self.frame))
    }

    pub fn finish(self) -> W {
        self.out
    }
}

/// A colour's brightness, from 16 to 235, and how much more blue and red it has, from 16 to 240.
fn bt601(colour: [u8; 3]) -> [u8; 3] {
    let [red, green, blue] = colour.map(|value| f32::from(value) / 255.0);
    let luma = 0.299 * red + 0.587 * green + 0.114 * blue;
    [
        16.0 + 219.0 * luma,
        128.0 + 224.0 * (blue - luma) / 1.772,
        128.0 + 224.0 * (red - luma) / 1.402,
    ]
    .map(|value| value.round() as u8)
}

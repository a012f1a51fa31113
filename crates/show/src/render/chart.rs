//! A line chart with labelled axes, as a picture or as text.

use std::io::{self, Write};

use anyhow::Result;
use grid::{Point, Rect};

use super::axis::Axis;
use super::{size, still};
use crate::figure::{Figure, LINE_WIDTH};
use crate::film::{PictureFormat, blank};
use crate::{Align, Frame, Hue, Ink, Theme};

/// The columns and rows of a chart in text. They are fixed, so that it is the same wherever it goes.
const TEXT_SIZE: [usize; 2] = [80, 24];

/// One count against another. Pairs are `[x, y]`.
#[derive(Clone, Debug)]
pub struct Chart {
    /// What it is of.
    pub title: String,
    /// What each axis counts.
    pub names: [String; 2],
    /// Whether each is logarithmic.
    pub is_logarithmic: [bool; 2],
    /// From left to right. None is negative.
    pub points: Vec<[f64; 2]>,
}

impl Chart {
    /// Writes it as a PNG or an SVG.
    ///
    /// # Errors
    /// If the size is past a limit, or `out` fails.
    pub fn write(
        &self,
        format: PictureFormat,
        size: [u64; 2],
        theme: Theme,
        out: &mut dyn Write,
    ) -> Result<()> {
        size::check_size(size, format, false)?;
        let mut frame = blank(size.map(|side| side as usize), format);
        self.draw(&mut frame);
        still::write(&[&frame], &theme.palette(), out)
    }

    /// Writes it in block characters.
    ///
    /// # Errors
    /// If `out` fails.
    pub fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        let mut frame = Frame::for_terminal(TEXT_SIZE[0], TEXT_SIZE[1]);
        self.draw(&mut frame);
        for (y, pixels) in (0..).zip(frame.pixels().cells().chunks(2 * TEXT_SIZE[0])) {
            let halves = pixels.iter().zip(&pixels[TEXT_SIZE[0]..]);
            let symbol = |(top, bottom): (&Ink, &Ink)| match [top, bottom]
                .map(|ink| ink.hue() == Hue::Leaf)
            {
                [true, true] => '█',
                [true, false] => '▀',
                [false, true] => '▄',
                _ if [*top, *bottom] == [Ink::NONE; 2] => ' ',
                _ if top == bottom => '│',
                _ => '─',
            };
            let mut line: Vec<char> = halves.map(symbol).collect();
            for label in frame.labels().iter().filter(|label| label.at.y == y) {
                line.splice(
                    label.at.x as usize..label.at.x as usize + label.text.len(),
                    label.text.chars(),
                );
            }
            writeln!(out, "{}", String::from_iter(line).trim_end())?;
        }
        Ok(())
    }

    fn draw(&self, frame: &mut Frame) {
        // The size of a letter, and the space around the whole.
        let (letter, line, margin) = if frame.is_terminal() { (1, 2, 0) } else { (8, 17, 10) };
        let whole = frame.rect().grown(-margin);
        let values = |axis: usize| self.points.iter().map(move |point| point[axis]);
        let across = Axis::new(
            values(0),
            self.is_logarithmic[0],
            (whole.width / (12 * letter)).max(1) as f64,
        );
        let up =
            Axis::new(values(1), self.is_logarithmic[1], (whole.height / (4 * line)).max(1) as f64)
                .rounded();

        let widest = up.marks().iter().map(|(_, label)| label.len() as i64).max().unwrap_or(0);
        let (left, top) = ((widest + 1) * letter, 2 * line + margin);
        let (width, height) =
            (whole.width - left - 4 * letter, whole.height - top - 2 * line - margin);
        let area = Rect::new(whole.corner + Point::new(left, top), width, height);
        let column = |share: f64| area.corner.x as f64 + share * (area.width - 1) as f64;
        let row = |share: f64| area.corner.y as f64 + (1.0 - share) * (area.height - 1) as f64;
        let (faint, bottom) = (Hue::Grey.at(0.2), area.rows().end);

        let mut labels = Vec::new();
        for (share, label) in up.marks() {
            let y = row(share).round() as i64;
            if !frame.is_terminal() {
                frame.fill(Rect::new(Point::new(area.corner.x, y), width, 1), faint);
            }
            labels.push((
                Point::new(whole.corner.x, y - (line - 1) / 2),
                widest * letter,
                Align::Right,
                label,
            ));
        }
        for (share, label) in across.marks() {
            let x = column(share).round() as i64;
            if !frame.is_terminal() {
                frame.fill(Rect::new(Point::new(x, area.corner.y), 1, height), faint);
            }
            labels.push((
                Point::new(x - 4 * letter, bottom + margin / 2),
                8 * letter,
                Align::Centre,
                label,
            ));
        }
        let name = |axis: usize| {
            format!(
                "{}{}",
                self.names[axis],
                if self.is_logarithmic[axis] { " (log scale)" } else { "" }
            )
        };
        labels.push((whole.corner + Point::new(0, line), whole.width, Align::Left, name(1)));
        labels.push((
            Point::new(area.corner.x, bottom + line + margin),
            width,
            Align::Centre,
            name(0),
        ));
        for (corner, width, align, text) in labels {
            frame.text(Rect::new(corner, width, line), align, &text, Hue::Grey.at(0.7));
        }
        let title: String = self.title.chars().take((whole.width / letter) as usize).collect();
        frame.text(
            Rect::new(whole.corner, whole.width, line),
            Align::Centre,
            &title,
            Hue::Grey.at(1.0),
        );
        frame.fill(Rect::new(area.corner, 1, height), Hue::Grey.at(0.5));
        frame.fill(Rect::new(Point::new(area.corner.x, bottom - 1), width, 1), Hue::Grey.at(0.5));

        let pixel =
            |&[x, y]: &[f64; 2]| Some([column(across.share(x)?) + 0.5, row(up.share(y)?) + 0.5]);
        draw_line(
            frame,
            &self.points.iter().filter_map(pixel).collect::<Vec<_>>(),
            Hue::Leaf.at(0.75),
        );
    }
}

/// Joins points by straight lines.
fn draw_line(frame: &mut Frame, points: &[[f64; 2]], ink: Ink) {
    if frame.records(frame.rect(), || Figure::Line(points.into()), ink) {
        return;
    }
    // The share of each pixel that is covered is the most that any dot along the line covers.
    let (is_terminal, mut covered) = (frame.is_terminal(), frame.pixels.map(|_| 0f32));
    for (&[x, y], &[to_x, to_y]) in points.iter().zip(points.iter().skip(1).chain(points.last())) {
        let dots = (3.0 * (to_x - x).hypot(to_y - y)).ceil().max(1.0);
        for share in (0..dots as u64).map(|dot| dot as f64 / dots) {
            let (x, y) = (x + share * (to_x - x), y + share * (to_y - y));
            let middle = Rect::new(Point::new(x as i64, y as i64), 1, 1);
            for at in middle.grown(if is_terminal { 0 } else { 2 }).points() {
                let distance = (at.x as f64 + 0.5 - x).hypot(at.y as f64 + 0.5 - y);
                let part = if is_terminal { 1.0 } else { LINE_WIDTH / 2.0 + 0.5 - distance };
                if let Some(most) = covered.get_mut(at) {
                    *most = most.max(part as f32);
                }
            }
        }
    }
    for at in covered.rect().points() {
        ink.cover(&mut frame.pixels, at, covered[at]);
    }
}

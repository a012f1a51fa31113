//! A picture whose pixels are palette indices, and the few shapes that scenes draw on it.

use std::ops::Range;

use grid::{Grid, Point, Rect};
use unicode_width::UnicodeWidthChar;

use crate::figure::Figure;
use crate::lettering::Lettering;
use crate::stencil::{Stencil, Stencils};
use crate::{Ink, Palette};

/// From this many pixels a side, the cells of a mosaic have gaps between them.
const MIN_SIZE_FOR_GAPS: f64 = 4.0;

/// A picture in [`Ink`], with square pixels. Whatever is drawn past its edge is cut off.
///
/// In a terminal a character is one pixel wide and two high, and text stays text. Anywhere else,
/// text becomes pixels.
#[derive(Clone, Debug)]
pub struct Frame {
    pub(crate) pixels: Grid<Ink>,
    /// For an SVG: all that is drawn, which then leaves the pixels empty.
    pub(crate) shapes: Option<Vec<(Figure, Ink)>>,
    labels: Option<Vec<Label>>,
    lettering: Lettering,
    /// The corners of tiles: by radius, and by whether they are on the right and at the bottom.
    corners: Stencils<(i64, [bool; 2])>,
    pixel_ratio: f64,
}

/// Text for a terminal to write over the pixels.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Label {
    /// The column and row of the first character.
    pub at: Point,
    /// Printable characters that are each one column wide.
    pub text: String,
    /// The ink of the letters.
    pub ink: Ink,
}

/// Where text stands in its box.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Align {
    /// At the left edge.
    Left,
    /// In the middle.
    Centre,
    /// At the right edge.
    Right,
}

impl Frame {
    /// An empty frame of so many pixels.
    pub fn new(width: usize, height: usize) -> Self {
        Self {
            pixels: Grid::filled(width, height, Ink::NONE),
            shapes: None,
            labels: None,
            lettering: Lettering::default(),
            corners: Stencils::default(),
            pixel_ratio: 1.0,
        }
    }

    /// Sets how many of the frame's pixels make one CSS pixel on the screen. Scenes then
    /// draw their text and their marks that much larger. The ratio is kept between 1/4 and 16.
    #[must_use]
    pub fn with_pixel_ratio(self, ratio: f64) -> Self {
        Self { pixel_ratio: if ratio.is_nan() { 1.0 } else { ratio.clamp(0.25, 16.0) }, ..self }
    }

    /// Its pixels to a CSS pixel: 1, unless [`Frame::with_pixel_ratio`] says otherwise.
    pub fn pixel_ratio(&self) -> f64 {
        self.pixel_ratio
    }

    /// How many of its pixels show what one CSS pixel would: its pixel ratio, or in a terminal a quarter.
    /// A scale that a script names is multiplied by this.
    pub fn detail(&self) -> f64 {
        if self.is_terminal() { 0.25 } else { self.pixel_ratio }
    }

    /// A length in CSS pixels as a whole number of the frame's pixels, which is at least 1.
    pub fn scaled(&self, length: f64) -> i64 {
        ((length * self.pixel_ratio).round() as i64).max(1)
    }

    /// An empty frame of so many characters.
    pub fn for_terminal(columns: usize, rows: usize) -> Self {
        Self { labels: Some(Vec::new()), ..Self::new(columns, 2 * rows) }
    }

    /// Whether it was made by [`Frame::for_terminal`].
    pub fn is_terminal(&self) -> bool {
        self.labels.is_some()
    }

    /// All of its pixels' positions.
    pub fn rect(&self) -> Rect {
        self.pixels.rect()
    }

    /// What has been drawn.
    pub fn pixels(&self) -> &Grid<Ink> {
        &self.pixels
    }

    /// What has been written, if this is a terminal's frame.
    pub fn labels(&self) -> &[Label] {
        self.labels.as_deref().unwrap_or_default()
    }

    /// Writes red, green, blue and alpha for each pixel, as a canvas takes them.
    ///
    /// # Panics
    /// If `rgba` is not four bytes for each pixel.
    pub fn paint(&self, palette: &Palette, rgba: &mut [u8]) {
        assert_eq!(rgba.len(), 4 * self.pixels.cells().len(), "four bytes for each pixel");
        let colours = palette.map(|[r, g, b]| [r, g, b, u8::MAX]);
        for (pixel, ink) in rgba.as_chunks_mut().0.iter_mut().zip(self.pixels.cells()) {
            *pixel = colours[usize::from(ink.index())];
        }
    }

    /// Fills it with the background.
    pub fn clear(&mut self) {
        self.pixels.cells_mut().fill(Ink::NONE);
        self.labels.iter_mut().for_each(Vec::clear);
        self.shapes.iter_mut().for_each(Vec::clear);
    }

    /// A rectangle.
    pub fn fill(&mut self, rect: Rect, ink: Ink) {
        if self.records(rect, || Figure::Rectangle(rect, 0), ink) {
            return;
        }
        let width = self.pixels.width();
        let columns = clip(rect.columns(), width);
        for y in clip(rect.rows(), self.pixels.height()) {
            self.pixels.cells_mut()[y * width..][columns.clone()].fill(ink);
        }
    }

    /// A border around `rect`, and outside it.
    pub fn outline(&mut self, rect: Rect, thickness: i64, ink: Ink) {
        let Rect { corner, width, height } = rect.grown(thickness);
        for (x, y) in [(0, 0), (width - thickness, height - thickness)] {
            self.fill(Rect::new(corner + Point::new(0, y), width, thickness), ink);
            self.fill(Rect::new(corner + Point::new(x, 0), thickness, height), ink);
        }
    }

    /// A rectangle, with round corners if it is large enough for them.
    pub fn tile(&mut self, rect: Rect, ink: Ink) {
        let radius = if self.is_terminal() { 0 } else { rect.width.min(rect.height) / 5 };
        if self.records(rect, || Figure::Rectangle(rect, radius), ink) {
            return;
        }
        let Rect { corner, width, height } = rect;
        self.fill(Rect::new(corner + Point::new(0, radius), width, height - 2 * radius), ink);
        if radius <= 0 {
            return;
        }
        for y in [0, height - radius] {
            self.fill(Rect::new(corner + Point::new(radius, y), width - 2 * radius, radius), ink);
            for x in [0, width - radius] {
                let make = || round_corner(radius, [x > 0, y > 0]);
                let stencil = self.corners.get((radius, [x > 0, y > 0]), make);
                stencil.draw(&mut self.pixels, corner + Point::new(x, y), ink);
            }
        }
    }

    /// A grid of square cells, each `size` pixels a side, whose top-left is at the pixel `corner`.
    /// Draw it before anything else, because an empty cell may be drawn as background.
    pub fn mosaic(&mut self, cells: &Grid<Ink>, corner: [f64; 2], size: f64) {
        let has_gaps =
            if self.is_terminal() { size > MIN_SIZE_FOR_GAPS } else { size >= MIN_SIZE_FOR_GAPS };
        self.squares(cells, corner, size, if has_gaps { (size as i64 / 10).max(1) } else { 0 });
    }

    /// Draws a grid of square cells with `gap` pixels between them. A gap also rounds their corners.
    pub(crate) fn squares(&mut self, cells: &Grid<Ink>, corner: [f64; 2], size: f64, gap: i64) {
        let edge =
            |axis: usize, cell: usize| (corner[axis] + cell as f64 * size + 0.5).floor() as i64;
        let lefts: Vec<i64> = (0..=cells.width()).map(|x| edge(0, x)).collect();
        let width = self.pixels.width();
        let columns = clip(lefts[0]..lefts[cells.width()], width);
        let sources: Vec<usize> =
            columns.clone().map(|x| lefts.partition_point(|&left| left <= x as i64) - 1).collect();
        let is_one_to_one = sources.is_sorted_by(|a, b| a + 1 == *b);

        let earlier_shapes = self.shapes.as_ref().map_or(0, Vec::len);
        for (y, row) in cells.rows().enumerate() {
            let (top, bottom) = (edge(1, y), edge(1, y + 1));
            if gap > 0 {
                for (x, &ink) in row.iter().enumerate().filter(|&(_, &ink)| ink != Ink::NONE) {
                    let corner = Point::new(lefts[x] + gap / 2, top + gap / 2);
                    let (width, height) = (lefts[x + 1] - lefts[x] - gap, bottom - top - gap);
                    self.tile(Rect::new(corner, width, height), ink);
                }
                continue;
            }
            if self.shapes.is_some() {
                let mut x = 0;
                for run in row.chunk_by(Ink::eq) {
                    let (left, right) = (lefts[x], lefts[x + run.len()]);
                    if run[0] != Ink::NONE {
                        self.fill(
                            Rect::new(Point::new(left, top), right - left, bottom - top),
                            run[0],
                        );
                    }
                    x += run.len();
                }
                continue;
            }
            let mut lines =
                clip(top..bottom, self.pixels.height()).map(|y| y * width + columns.start);
            let (Some(line), pixels) = (lines.next(), self.pixels.cells_mut()) else { continue };
            let drawn = &mut pixels[line..][..columns.len()];
            match sources.first() {
                Some(&first) if is_one_to_one => {
                    drawn.copy_from_slice(&row[first..][..sources.len()]);
                }
                _ => drawn.iter_mut().zip(&sources).for_each(|(pixel, &x)| *pixel = row[x]),
            }
            lines.for_each(|copy| pixels.copy_within(line..line + columns.len(), copy));
        }
        // No cell covers another, and an SVG is far shorter if those of one ink come together.
        if let Some(shapes) = &mut self.shapes {
            shapes[earlier_shapes..].sort_by_key(|(_, ink)| ink.index());
        }
    }

    /// One cell of a hexagonal grid whose columns and rows are both `size` pixels apart.
    pub(crate) fn hexagon(&mut self, [x, y]: [f64; 2], size: f64, ink: Ink) {
        // Hexagons of this half-width would touch. Their tips are 4/3 as far from the middle.
        let half = (size - (size / 10.0).max(1.0)) / 2.0;
        let tip = half * 4.0 / 3.0;
        let around = Rect::new(Point::new(x as i64, y as i64), 1, 1).grown(size as i64);
        if self.records(around, || Figure::Hexagon([x, y], half), ink) {
            return;
        }
        for row in clip((y - tip).floor() as i64..(y + tip).ceil() as i64, self.pixels.height()) {
            let reach = half.min((tip - (row as f64 + 0.5 - y).abs()) * 1.5).max(0.0);
            let (left, right) = ((x - reach).ceil(), (x + reach).floor());
            let at = |column: f64| Point::new(column as i64, row as i64);
            self.fill(Rect::new(at(left), (right - left) as i64, 1), ink);
            ink.cover(&mut self.pixels, at(left - 1.0), (left - (x - reach)).min(reach) as f32);
            ink.cover(&mut self.pixels, at(right), (x + reach - right).min(reach) as f32);
        }
    }

    /// One line, as large as fits in `rect`. Text that would not be legible is left out, and never cut
    /// short, because part of a number would read as another number.
    ///
    /// A character that cannot be shown becomes `?`: a control character anywhere, in a terminal one that
    /// is not one column wide, and in pixels any but Latin and Greek letters, arrows and common signs.
    pub fn text(&mut self, rect: Rect, align: Align, text: &str, ink: Ink) {
        // XML has no place for the last two of these, and `printable` makes the first.
        let is_hidden = |c: char| {
            matches!(c, '\u{fffd}'..='\u{ffff}') || self.is_terminal() && c.width() != Some(1)
        };
        let text = text::printable(text).replace(is_hidden, "?");
        if self.records(rect, || Figure::Text(rect, align, text.clone()), ink) {
            return;
        }
        let Some(labels) = &mut self.labels else {
            return self.lettering.write(&mut self.pixels, rect, align, &text, ink);
        };
        let length = text.chars().count() as i64;
        let x = rect.corner.x + align.indent((rect.width - length) as f32).ceil() as i64;
        let y = rect.corner.y + (rect.height - 1) / 2;
        let is_whole = self.pixels.rect().covers(Rect::new(Point::new(x, y), length, 1));
        if length <= rect.width && rect.height >= 2 && is_whole {
            labels.push(Label { at: Point::new(x, y / 2), text, ink });
        }
    }

    /// Whether this is a frame of shapes. If so it keeps one, unless its `bounds` are out of sight.
    pub(crate) fn records(
        &mut self,
        bounds: Rect,
        shape: impl FnOnce() -> Figure,
        ink: Ink,
    ) -> bool {
        let Some(shapes) = &mut self.shapes else { return false };
        let (columns, rows) = (bounds.columns(), bounds.rows());
        if !clip(columns, self.pixels.width()).is_empty()
            && !clip(rows, self.pixels.height()).is_empty()
        {
            shapes.push((shape(), ink));
        }
        true
    }
}

impl Align {
    /// How much of the `spare` width comes before the text.
    pub(crate) fn indent(self, spare: f32) -> f32 {
        match self {
            Self::Left => 0.0,
            Self::Centre => spare / 2.0,
            Self::Right => spare,
        }
    }
}

/// A quarter of a disc, for a corner that is on the right or the left, and at the bottom or the top.
fn round_corner(radius: i64, [is_right, is_bottom]: [bool; 2]) -> Stencil {
    let from_centre =
        |at, is_far| if is_far { at as f32 + 0.5 } else { (radius - at) as f32 - 0.5 };
    Stencil::new(radius, radius, |Point { x, y }| {
        let (dx, dy) = (from_centre(x, is_right), from_centre(y, is_bottom));
        radius as f32 + 0.5 - (dx * dx + dy * dy).sqrt()
    })
}

/// The part of `range` that lies in `0..length`.
fn clip(range: Range<i64>, length: usize) -> Range<usize> {
    let start = range.start.clamp(0, length as i64);
    start as usize..range.end.clamp(start, length as i64) as usize
}

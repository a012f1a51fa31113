//! The labels of a pattern's script, as LifeViewer shows them: they grow with the cells, and fade in
//! and out with the zoom, the generation, and their distance from the middle.

use color::{Rgba8, Srgb, parse_color};
use grid::{Point, Rect};
use show::{Align, Frame, Hue, View, approximate, brief};

use super::snapshot::Snapshot;
use crate::{BigUint, Bounds, Label};

/// The hues for labels, each at a level that can be read in both themes.
const ORANGE: (Hue, f32) = (Hue::Fire, 0.85);
const GREY: (Hue, f32) = (Hue::Grey, 0.9);
const GREEN: (Hue, f32) = (Hue::Leaf, 0.65);
const BLUE: (Hue, f32) = (Hue::Sea, 0.8);
/// A label shows from this many times under its zoom to this many times over it, unless it says otherwise.
const ZOOM_RANGE: f64 = 4.0;
/// The width of a letter, as a share of its height.
pub const LETTER_WIDTH: f64 = 0.55;
/// The greatest height of a letter, in pixels.
const MAX_HEIGHT: f64 = 256.0;

#[derive(Debug)]
pub struct Labels {
    /// Each with its hue, and its level when it has faded in.
    all: Vec<(Label, (Hue, f32))>,
    /// The cells that the camera tracks in a generation. Most labels go with it.
    track: [f64; 2],
    is_hexagonal: bool,
}

impl Labels {
    pub fn new(all: Vec<Label>, track: [f64; 2], is_hexagonal: bool) -> Self {
        let inked = |label: Label| {
            let ink = label.style.colour.as_deref().and_then(rgb).map_or(ORANGE, nearest_ink);
            (label, ink)
        };
        Self { all: all.into_iter().map(inked).collect(), track, is_hexagonal }
    }

    /// The cells that they cover at the start, each at its own zoom.
    pub fn bounds(&self) -> Option<Bounds> {
        let covered = self.all.iter().map(|(label, _)| {
            let (lines, height) = (label.text.lines(), label.size / label.zoom);
            let letters = lines.clone().map(|line| line.chars().count()).max().unwrap_or(0);
            let size = [letters as f64 * LETTER_WIDTH, lines.count() as f64];
            let [width, height, above] =
                [size[0], size[1], 0.5].map(|it| (it * height).min(1e15).ceil() as i64);
            let corner = Point::new(label.x as i64 - width / 2, label.y as i64 - above);
            Rect::new(corner, width + 1, height + 1)
        });
        covered.reduce(Rect::union).map(Bounds::from)
    }

    /// Draws them as they are `now`, in a scene that starts at the generation `first`.
    pub fn draw(
        &self,
        frame: &mut Frame,
        view: &View,
        (first, now): (&BigUint, &Snapshot),
        phase: f32,
    ) {
        if self.all.is_empty() {
            return;
        }
        let elapsed = &now.generation - first;
        let time = (approximate(&elapsed) - 1.0 + f64::from(phase)).max(0.0);
        let counts = [("#G", &elapsed), ("#I", &now.generation), ("#P", &now.population)];
        let (origin, zoom) = (view.pixel_of(&Default::default()), view.scale() / frame.detail());
        let (room, mut taken) = (frame.rect(), Vec::new());
        for (label, (hue, level)) in &self.all {
            let place = self.place(label, time);
            let [x, y] = [0, 1].map(|axis| origin[axis] + place[axis] * view.scale());
            let [width, height] = view.size();
            let distance = (x - width / 2.0).hypot(y - height / 2.0) / view.scale();
            let strength = strength(label, zoom, time, distance);
            let size = if label.style.has_fixed_size {
                label.size
            } else {
                label.size * zoom / label.zoom
            };
            let size = if frame.is_terminal() { 2 } else { frame.scaled(size.min(MAX_HEIGHT)) };
            if strength <= 0.0 || x.abs().max(y.abs()) > 1e9 {
                continue;
            }
            for (row, line) in (0..).zip(with_counts(label, &counts).lines()) {
                let letters = line.chars().count() as i64;
                let width = if frame.is_terminal() { letters } else { letters * size };
                let corner = Point::new(x as i64 - width / 2, y as i64 - size / 2 + row * size);
                let rect = Rect::new(corner, width, size);
                let meets = |other: &Rect| rect.intersection(*other).is_some();
                // A terminal's letters cannot shrink, and would garble each other.
                if !meets(&room) || taken.iter().any(meets) {
                    continue;
                }
                taken.extend(frame.is_terminal().then_some(rect));
                frame.text(rect, Align::Centre, line, hue.at(level * strength as f32));
            }
        }
    }

    /// Where the middle of a label's first line is, in cells from the corner of the cell (0, 0).
    fn place(&self, Label { x, y, style, .. }: &Label, time: f64) -> [f64; 2] {
        let shown = time - style.times.map_or(0.0, |[first, ..]| first);
        let [x, y] = [x + style.velocity[0] * shown, y + style.velocity[1] * shown];
        let indent = if self.is_hexagonal { y / 2.0 } else { 0.0 };
        let tracked = if style.stays { 0.0 } else { time };
        [x - indent + 0.5 + self.track[0] * tracked, y + 0.5 + self.track[1] * tracked]
    }
}

/// The red, green and blue of a script's colour: a CSS name, `#RRGGBB` or three numbers.
fn rgb(colour: &str) -> Option<[u8; 3]> {
    let numbers: Vec<u8> = colour.split(' ').filter_map(|it| it.parse().ok()).collect();
    numbers.try_into().ok().or_else(|| {
        let Rgba8 { r, g, b, .. } = parse_color(colour).ok()?.to_alpha_color::<Srgb>().to_rgba8();
        Some([r, g, b])
    })
}

fn nearest_ink([red, green, blue]: [u8; 3]) -> (Hue, f32) {
    match red.max(green).max(blue) {
        most if most - red.min(green).min(blue) < 48 => GREY,
        most if most == blue => BLUE,
        most if most == red => ORANGE,
        _ => GREEN,
    }
}

/// A label's text, with the value of each count in place of its name.
fn with_counts(label: &Label, counts: &[(&str, &BigUint)]) -> String {
    let mut text = label.text.clone();
    for &at in label.style.counts.iter().rev() {
        if let Some((name, value)) = counts.iter().find(|it| text[at..].starts_with(it.0)) {
            text.replace_range(at..at + name.len(), &brief(value));
        }
    }
    text
}

/// How far a label has faded in, from 0 to 1, at so many cells from the middle of the view.
fn strength(label: &Label, zoom: f64, time: f64, distance: f64) -> f64 {
    let style = &label.style;
    let [least, most] = style.zooms.unwrap_or([label.zoom / ZOOM_RANGE, label.zoom * ZOOM_RANGE]);
    let along = (zoom / least).ln() / (most / least).ln();
    // It fades in the outer quarters of each range.
    let by_zoom = 4.0 * along.min(1.0 - along);
    let by_distance = style.max_distance.map_or(1.0, |most| 4.0 * (1.0 - distance / most));
    let by_time = style
        .times
        .map_or(1.0, |[first, last, fade]| ((time - first).min(last - time) + 1.0) / fade.max(1.0));
    [by_zoom, by_distance, by_time]
        .iter()
        .map(|part| if *part > 0.0 { part.min(1.0) } else { 0.0 })
        .product()
}

//! A heat map or a period map as a picture, with its legend below it.

use std::ops::RangeInclusive;

use grid::{Grid, Point, Rect};
use show::{Align, Frame, Hue, Ink, Script, Seek, Status, Subject, View, approximate, brief, mix};
use text::{grouped, plural};

use super::Look;
use super::exposure::Exposure;
use crate::{BigUint, Bounds, Cells, InputError, MapKind, Pattern, Position, Work, World};

/// The colours of periods, from the longest down. They stand out on a dark and on a white background.
const PERIOD_COLOURS: [[u8; 3]; 18] = [
    [0xf0, 0x50, 0x4a],
    [0x2f, 0x9b, 0xf0],
    [0xf2, 0xbd, 0x1d],
    [0x22, 0xb5, 0x73],
    [0xa6, 0x6c, 0xf2],
    [0xf5, 0x87, 0x1f],
    [0x2c, 0xd3, 0xd8],
    [0xf2, 0x7a, 0xc4],
    [0xa3, 0xcf, 0x2e],
    [0x44, 0x55, 0xe0],
    [0xa8, 0x68, 0x3a],
    [0xb5, 0x1f, 0x7a],
    [0x0f, 0x7d, 0x85],
    [0xb4, 0xb0, 0xf5],
    [0x7a, 0x80, 0x14],
    [0xf5, 0xb0, 0x96],
    [0x8a, 0xe0, 0xac],
    [0x9e, 0x24, 0x24],
];
/// So many shades of heat can be told apart, from this level of the ramp up.
const HEAT_SHADES: usize = 12;
const COOLEST: f32 = 0.3;
/// The size that a picture is fitted into, and the most pixels to a cell, unless more are asked for.
const SIZE: [usize; 2] = [1100, 760];
const MAX_SCALE: f64 = 24.0;
/// A bounded world is shown whole if it is at most this many times as long as what has lived in it.
const MAX_WORLD: u8 = 8;

/// The legend, in CSS pixels: the least width that it is laid out for, the space around it, the height
/// of a line and of its letters, the width of a letter, and the side of a sample of colour.
const LEGEND_WIDTH: f64 = 360.0;
const PADDING: f64 = 10.0;
const LINE: f64 = 21.0;
const TEXT: f64 = 17.0;
const LETTER: f64 = 8.0;
const SWATCH: f64 = 13.0;

/// Each cell's heat or period, as a [`Mapping`](super::Mapping) has measured it.
///
/// It is a [`show::Scene`] of one step, which draws its legend along the bottom of the frame. From afar a
/// pixel shows the highest value among its cells.
#[derive(Clone, Debug)]
pub struct Map {
    kind: MapKind,
    generations: RangeInclusive<BigUint>,
    classes: Vec<(RangeInclusive<u64>, Cells)>,
    world: World,
    is_hexagonal: bool,
    /// The cells that a picture shows.
    bounds: Bounds,
    look: Look,
}

impl Map {
    pub(super) fn new(
        kind: MapKind,
        generations: RangeInclusive<BigUint>,
        classes: Vec<(RangeInclusive<u64>, Cells)>,
        Pattern { world, rule, .. }: &Pattern,
        view: Option<Bounds>,
    ) -> Self {
        let bounds = view.unwrap_or_else(|| {
            let all = classes.iter().fold(Cells::default(), |all, it| all.with_unlimited(&it.1));
            let Bounds { corner, width, height } = all.bounds().unwrap_or_default();
            let most = (&width).max(&height) * MAX_WORLD;
            let whole = world.rect().map(Bounds::from);
            whole.filter(|whole| whole.width <= most && whole.height <= most).unwrap_or(Bounds {
                corner: &corner - &Position::from((1, 1)),
                width: width + 2u8,
                height: height + 2u8,
            })
        });
        let (world, is_hexagonal) = (world.clone(), rule.is_hexagonal());
        Self { kind, generations, classes, world, is_hexagonal, bounds, look: Look::default() }
    }

    /// How many classes of changing cells there are colours for.
    pub(super) fn most_classes(kind: MapKind) -> usize {
        if kind == MapKind::Heat { HEAT_SHADES } else { PERIOD_COLOURS.len() }
    }

    /// The map with flat colours or a grid, if the look has those.
    #[must_use]
    pub fn with_look(self, look: Look) -> Self {
        Self { look, ..self }
    }

    /// The first and the last generation that it covers.
    pub fn generations(&self) -> &RangeInclusive<BigUint> {
        &self.generations
    }

    /// The entries of the legend by rising value, each with its cells. Together they have every cell that
    /// lives at some time. An entry has one value, unless there are too many values for the colours.
    pub fn classes(&self) -> &[(RangeInclusive<u64>, Cells)] {
        &self.classes
    }

    /// The ink of each class. Cells that never change are grey.
    fn inks(&self) -> impl Iterator<Item = Ink> {
        let (is_heat, count) = (self.kind == MapKind::Heat, self.classes.len());
        let is_still = move |values: &RangeInclusive<u64>| *values.end() == u64::from(!is_heat);
        let steps = self.classes.iter().filter(|(values, _)| !is_still(values)).count().max(3) - 1;
        self.classes.iter().zip((0..count).rev()).map(move |((values, _), from_top)| {
            if is_still(values) {
                Hue::Grey.at(0.5)
            } else if is_heat {
                Hue::Fire.at(mix(0.95, COOLEST, from_top as f32 / steps as f32))
            } else {
                Ink::own(from_top)
            }
        })
    }

    /// The legend's words for each class.
    fn labels(&self) -> impl Iterator<Item = String> {
        self.classes.iter().map(|(values, _)| match (values.start(), values.end()) {
            (least, most) if least == most => grouped(least),
            (least, most) => format!("{}-{}", grouped(least), grouped(most)),
        })
    }

    /// The width of an entry of the legend, and how many fit in a line of this width, in CSS pixels.
    fn entries(&self, width: f64) -> (f64, usize) {
        let letters = self.labels().map(|label| label.len()).max().unwrap_or(0);
        let entry = SWATCH + LETTER * (letters as f64 + 2.5);
        (entry, (((width.max(LEGEND_WIDTH) - 2.0 * PADDING + LETTER) / entry) as usize).max(1))
    }

    fn draw_legend(&self, frame: &mut Frame) {
        let (ratio, whole) = (frame.pixel_ratio(), frame.rect());
        let [width, height] = [whole.width, whole.height].map(|side| side as f64 / ratio);
        let top = height - show::Scene::footer(self, width);
        // In a narrow frame all is squeezed, so that no entry is lost.
        let squeeze = (width / LEGEND_WIDTH).min(1.0);
        let place = |[x, y]: [f64; 2], size: [f64; 2]| {
            let [x, y, width, height] =
                [x * squeeze, top + y, size[0], size[1]].map(|it| (it * ratio).round() as i64);
            Rect::new(Point::new(x, y), width, height)
        };
        frame.fill(place([0.0; 2], [width, height]), Ink::NONE);
        let length = self.generations.end() - self.generations.start();
        let title = match self.kind {
            _ if self.classes.is_empty() => "No cell lives here".into(),
            MapKind::Heat => format!("Changes of each cell in {}", plural(length, "generation")),
            _ => "Period of each cell".into(),
        };
        let line = place([PADDING, PADDING / 2.0], [width - 2.0 * PADDING, TEXT]);
        frame.text(line, Align::Left, &title, Hue::Grey.at(0.9));
        let (entry, columns) = self.entries(width);
        for (index, (label, ink)) in self.labels().zip(self.inks()).enumerate() {
            let x = PADDING + (index % columns) as f64 * entry;
            let y = PADDING / 2.0 + (1 + index / columns) as f64 * LINE;
            frame.tile(place([x, y + (TEXT - SWATCH) / 2.0], [SWATCH * squeeze, SWATCH]), ink);
            let room = [(entry - SWATCH - LETTER) * squeeze, TEXT];
            let words = place([x + SWATCH + LETTER / 2.0, y], room);
            frame.text(words, Align::Left, &label, Hue::Grey.at(0.8));
        }
    }

    fn size(&self) -> [f64; 2] {
        [&self.bounds.width, &self.bounds.height].map(approximate)
    }
}

impl show::Scene for Map {
    fn script(&self) -> Script {
        let (step, [width, height]) = (self.step(), self.size());
        let mut script = Script::new(step.clone(), 1.0);
        (script.highlight, script.last) = (step.clone()..=step.clone(), Some(step.clone()));
        script.poster = step;
        let longest = (MAX_SCALE * (width.max(height) + 1.0)) as usize;
        script.size = SIZE.map(|side| side.min(longest));
        script
    }

    fn step(&self) -> BigUint {
        self.generations.start().clone()
    }

    fn seek(&mut self, _: &BigUint, _: Work) -> Result<Seek, InputError> {
        Ok(Seek::Arrived)
    }

    fn draw(&mut self, frame: &mut Frame, view: &View, _: f32) {
        let (blocks, mut inks) = (view.blocks(), [Ink::NONE; 256]);
        let [x, y] = blocks.corner.clone();
        let (corner, mut numbers) =
            (Position { x, y }, Grid::filled(blocks.columns, blocks.rows, 0));
        for (number, ((_, cells), ink)) in (1..).zip(self.classes.iter().zip(self.inks())) {
            inks[usize::from(number)] = ink;
            let shares = cells.density(&corner, blocks.zoom, blocks.columns, blocks.rows);
            for (shown, &share) in numbers.cells_mut().iter_mut().zip(shares.cells()) {
                *shown = if share > 0.0 { number } else { *shown };
            }
        }
        let mut exposure = Exposure::new(&blocks, &self.world);
        exposure.show_numbers(numbers);
        exposure.draw(frame, &blocks, &inks, &self.look);
    }

    fn annotate(&mut self, frame: &mut Frame, _: &View, _: f32) {
        self.draw_legend(frame);
    }

    fn status(&self) -> Status {
        let mut status = Status::new("generation");
        status.counts = vec![format!("up to {}", brief(self.generations.end()))];
        status
    }

    fn subject(&self) -> Option<Subject> {
        let Position { x, y } = self.bounds.corner.clone();
        Some(Subject::fixed([x, y], self.size()).hexagonal(self.is_hexagonal))
    }

    fn colours(&self) -> &[[u8; 3]] {
        &PERIOD_COLOURS
    }

    fn footer(&self, width: f64) -> f64 {
        PADDING + LINE * (1 + self.classes.len().div_ceil(self.entries(width).1)) as f64
    }
}

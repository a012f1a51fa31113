//! The cave as an animation: energy is brightness, and flashes spread wave by wave.
//!
//! Time within a step is counted in beats. A quiet step lasts one, and each wave adds a little:
//!
//! ```text
//! all       ░░░▒▒▒▒▒▒▒▒▒▒▒▒▒▓▓▓   gain their energy
//! wave 0      ▄██▓▓▓▒▒▒▒▒▒▒▒▒▒▒ ░░   flares, sinks to an ember, and goes out in the next step
//! wave 1         ▄██▓▓▓▒▒▒▒▒▒▒▒ ░░
//! wave 2            ▄██▓▓▓▒▒▒▒▒ ░░
//! ```

mod cascade;
mod reel;

use std::ops::Range;

use grid::{Grid, Point, Rect};
use show::{
    Align, BigUint, Blocks, Frame, Hue, Ink, Script, Seek, Status, Subject, View, brief, ease, mix,
};

use self::reel::{Reel, StepToDraw};
use crate::Cave;

/// The last step that can be shown.
const LAST_STEP: u64 = 1_000_000_000_000_000_000;
/// How many steps a film shows, unless it is told otherwise.
const FILM_STEPS: u64 = 30;
/// The least side of a cell that shows its digit: in a terminal, and in a picture's CSS pixels.
const DIGIT_SIZE: (f64, f64) = (2.0, 14.0);
/// The least side, in a picture's pixels, of a cell that fades. The fades of smaller ones are too fine to follow,
/// and would be most of a GIF.
const FADE_SIZE: f64 = 4.0;

/// A cave, for [`show`] to play.
#[derive(Clone, Debug)]
pub struct Scene {
    reel: Reel,
    step: u64,
    shown: StepToDraw,
    highlighted: Option<u64>,
}

impl Scene {
    /// The cave before its first step.
    pub fn new(cave: &Cave) -> Self {
        let reel = Reel::new(cave);
        Self { step: 0, shown: reel.start(), reel, highlighted: None }
    }

    /// Draws a border around the grid whenever this step is shown.
    pub fn highlight(&mut self, step: u64) {
        self.highlighted = Some(step);
    }

    /// The ink of each block, from the one at `corner` on. A block of many octopuses is shown by its first.
    fn inks(&self, corner: Point, blocks: &Blocks, time: f32, fades: bool) -> Grid<Ink> {
        let StepToDraw { before, now, .. } = &self.shown;
        let (side, whole) = (1 << blocks.zoom.min(31), now.cells.rect());
        let in_cave = |first: i64, count: usize, cells: Range<i64>| -> Vec<(usize, usize)> {
            let all = (0..count).map(|block| (block, first + block as i64 * side));
            all.filter(|(_, at)| cells.contains(at))
                .map(|(block, at)| (block, at as usize))
                .collect()
        };
        let columns = in_cave(corner.x, blocks.columns, whole.columns());
        let mut inks = Grid::filled(blocks.columns, blocks.rows, Ink::NONE);
        // An ink depends only on a cell's bytes before and now, and few pairs of those occur.
        let mut known = vec![Ink::NONE; 1 << 16];
        for (row, y) in in_cave(corner.y, blocks.rows, whole.rows()) {
            let [before, now] = [before, now].map(|it| &it.cells.cells()[y * it.cells.width()..]);
            let inks = &mut inks.cells_mut()[row * blocks.columns..];
            for &(column, x) in &columns {
                let ink = &mut known[usize::from(before[x]) << 8 | usize::from(now[x])];
                if *ink == Ink::NONE {
                    let cell = Point::new(x as i64, y as i64);
                    *ink = self
                        .ink(cell, if fades { time } else { self.shown.now.key_beat(cell, time) });
                }
                inks[column] = *ink;
            }
        }
        inks
    }

    fn ink(&self, cell: Point, time: f32) -> Ink {
        let StepToDraw { before, now, .. } = &self.shown;
        let (from, level) = (f32::from(before.level(cell)), now.level(cell));
        let brightness = |energy: f32| 0.13 + 0.062 * energy;

        if let Some(wave) = now.wave(cell) {
            if time >= now.onset(wave) {
                return Hue::Fire.at(now.glow(wave, time));
            }
            let charge = ease(time, 0.0..now.onset(wave));
            return Hue::Sea.at(brightness(mix(from, 10.0, charge * charge)));
        }
        let energy = brightness(mix(from, level.into(), ease(time, 0.0..now.beats())));
        let ember = before.wave(cell).map_or(0.0, |wave| before.glow(wave, before.beats()));
        let ember = ember * (1.0 - ease(time, -0.2..1.2));
        if ember > energy { Hue::Fire.at(ember) } else { Hue::Sea.at(energy) }
    }

    /// The level that a cell shows: the old one until it flashes or the step is half over.
    fn digit(&self, cell: Point, time: f32) -> u8 {
        let StepToDraw { before, now, .. } = &self.shown;
        let change = now.wave(cell).map_or(now.beats() / 2.0, |wave| now.onset(wave));
        if time < change { before.level(cell) } else { now.level(cell) }
    }

    fn draw_border(&self, frame: &mut Frame, view: &View, ink: Ink) {
        let rect = self.shown.now.cells.rect();
        let [near, far] = [(0, 0), (rect.width, rect.height)].map(|(x, y)| {
            let [x, y] = view.pixel_of(&[x.into(), y.into()]).map(|at| at.clamp(-1e9, 1e9).round());
            Point::new(x as i64, y as i64)
        });
        let inner = Rect::new(near, far.x - near.x, far.y - near.y);
        let thickness = if frame.is_terminal() { 1 } else { frame.scaled(3.0) };
        frame.outline(inner.grown(thickness), thickness, ink);
    }
}

/// Writes a digit on a cell of this `paper`, in an ink from the far end of the same hue.
fn write_digit(frame: &mut Frame, cell: Rect, digit: u8, paper: Ink) {
    let ink = paper.hue().at(if paper.level() < 0.55 { 0.95 } else { 0.03 });
    let margin = if frame.is_terminal() { 0 } else { cell.height / 7 };
    frame.text(cell.grown(-margin), Align::Centre, &digit.to_string(), ink);
}

impl show::Scene for Scene {
    fn script(&self) -> Script {
        let mut script = Script::new(0u8, 4.0);
        script.last = Some(LAST_STEP.into());
        let end = self.reel.synchronised.unwrap_or(FILM_STEPS);
        script.highlight = end.saturating_sub(FILM_STEPS).into()..=end.into();
        script.poster = 10u8.into();
        let is_large = self.shown.now.cells.cells().len() > 200 * 200;
        script.size = if is_large { [720, 720] } else { [600, 400] };
        script
    }

    fn step(&self) -> BigUint {
        self.step.into()
    }

    fn seek(&mut self, step: &BigUint, budget: show::Work) -> Result<Seek, text::Error> {
        let step = u64::try_from(step).unwrap_or(u64::MAX).min(LAST_STEP);
        Ok(match self.reel.wind(step, budget) {
            Ok(moment) => {
                (self.step, self.shown) = (step, moment);
                Seek::Arrived
            }
            Err(done) => Seek::Underway(done),
        })
    }

    fn draw(&mut self, frame: &mut Frame, view: &View, phase: f32) {
        let time = phase * self.shown.now.beats();
        let blocks = view.blocks();
        let [Ok(x), Ok(y)] = blocks.corner.each_ref().map(i32::try_from) else { return };
        let corner = Point::new(x.into(), y.into());
        let fades = frame.is_terminal() || blocks.size >= FADE_SIZE;
        let inks = self.inks(corner, &blocks, time, fades);
        frame.mosaic(&inks, blocks.pixel, blocks.size);
        let least =
            if frame.is_terminal() { DIGIT_SIZE.0 } else { DIGIT_SIZE.1 * frame.pixel_ratio() };
        if blocks.size >= least {
            for at in inks.rect().points().filter(|&at| inks[at] != Ink::NONE) {
                write_digit(frame, blocks.pixels(at), self.digit(corner + at, time), inks[at]);
            }
        }
        let now = &self.shown.now;
        if now.is_synchronised() {
            let end = now.onset(now.waves);
            self.draw_border(frame, view, Hue::Fire.at(0.8 * ease(time, end..end + 1.0)));
        } else if self.highlighted == Some(self.step) {
            self.draw_border(frame, view, Hue::Leaf.at(0.8));
        }
    }

    fn status(&self) -> Status {
        let now = &self.shown.now;
        let flashes = if now.flashes == 1 { "flash" } else { "flashes" };
        let mut status = Status::new("step");
        status.counts = vec![
            format!("{} {flashes}", brief(now.flashes)),
            format!("{} in all", brief(self.shown.flashes)),
        ];
        status.news = now.is_synchronised().then(|| "synchronised".into());
        status
    }

    fn subject(&self) -> Option<Subject> {
        let rect = self.shown.now.cells.rect();
        Some(Subject::fixed(Default::default(), [rect.width as f64, rect.height as f64]))
    }

    fn length(&self) -> f64 {
        self.shown.now.beats().into()
    }
}

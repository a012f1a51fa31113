//! A run as an animation: births fade in, deaths leave a trail, and from afar brightness is density.
//! In a rule of more than two states, each state has its colour instead.
//! A LifeViewer script in the pattern's comments gives labels, and a tour for the camera.
//!
//! The scene keeps the last few generations that it has shown. Nothing lists their cells, so the
//! cost of a frame follows its pixels, whatever the population.

mod body;
mod colouring;
mod exposure;
mod framing;
mod ground;
mod labels;
mod look;
mod looping;
mod map;
mod mapping;
mod marks;
mod parts;
mod snapshot;
mod tour;

use std::collections::VecDeque;
use std::sync::Arc;

use life_pattern::living;
use num_bigint::BigUint;
use show::{Frame, Pacing, Script, Seek, Status, Subject, Tour, View, approximate, brief};

use self::colouring::Colouring;
use self::exposure::Exposure;
use self::framing::Framing;
pub(crate) use self::labels::LETTER_WIDTH;
use self::labels::Labels;
pub use self::look::Look;
pub use self::looping::{Loop, LoopSearch};
pub use self::map::Map;
pub use self::mapping::{MapOptions, Mapping};
use self::snapshot::Snapshot;
use crate::{Cells, Error, InputError, Job, Pattern, Run, Settings, Timeline, Work};

/// Generations a second, and how many a film shows unless it is told otherwise.
const SPEED: f64 = 8.0;
const FILM_GENERATIONS: u8 = 120;
/// At a script's speed, a film has enough generations to last this many seconds.
const FILM_SECONDS: f64 = 5.0;
/// How many generations are kept for their trails, and the most memory for all but the last two.
const TRAIL: usize = 8;
const TRAIL_BYTES: u64 = 64 << 20;
/// How many populations are kept for the sparkline.
const TREND: usize = 128;
/// A leap that is this many times the one before is a cut, and leaves no trail.
const CUT: u8 = 16;
/// A loop lasts about this many seconds, at between these speeds.
const LOOP_SECONDS: f64 = 2.0;
const LOOP_SPEEDS: [f64; 2] = [4.0, 25.0];
/// The size that a picture is fitted into, and for a loop a smaller one.
const SIZE: [usize; 2] = [800, 560];
const LOOP_SIZE: [usize; 2] = [640, 480];
/// The most pixels to a cell in a loop.
const MAX_LOOP_SCALE: f64 = 24.0;

/// A timeline, for [`show`] to play.
#[derive(Debug)]
pub struct Scene {
    timeline: Timeline,
    last: Option<BigUint>,
    /// The generations shown lately, the present one first.
    shown: VecDeque<Snapshot>,
    /// How far the latest move forwards went.
    leap: BigUint,
    populations: VecDeque<(BigUint, f64)>,
    framing: Framing,
    look: Look,
    /// What the pattern's script gives: its labels, whether it asks for a grid, and its tour.
    labels: Labels,
    has_grid: bool,
    own_tour: Option<Arc<Tour>>,
    /// The tour that is played, in this look.
    tour: Option<Arc<Tour>>,
    /// The ships that are shown flying on the spot.
    held: Vec<Loop>,
    colouring: Option<Colouring>,
    exposure: Option<Exposure>,
}

impl Scene {
    /// A scene at the timeline's present.
    pub fn new(timeline: Timeline) -> Self {
        let (start, script) = (timeline.start(), timeline.start().viewer_script());
        let is_hexagonal = start.rule.is_hexagonal();
        let cells = parts::roaming(start.frame()).hexagonal(is_hexagonal);
        let tour = tour::of_script(&script, &start.generation, &cells).map(Arc::new);
        let labels = Labels::new(script.labels, script.track.unwrap_or_default(), is_hexagonal);
        let mut scene = Self {
            last: None,
            shown: VecDeque::new(),
            leap: 1u8.into(),
            populations: VecDeque::new(),
            framing: Framing::new(start, labels.bounds()),
            look: Look { has_grid: script.has_grid, ..Look::default() },
            labels,
            has_grid: script.has_grid,
            own_tour: tour.clone(),
            tour,
            held: Vec::new(),
            colouring: Colouring::of(timeline.start().rule),
            exposure: None,
            timeline,
        };
        scene.show_present();
        scene
    }

    /// A scene of a pattern, on a timeline whose checkpoints get a share of the memory.
    ///
    /// # Errors
    /// As for [`Timeline::new`].
    pub fn of(pattern: Pattern, mut settings: Settings) -> Result<Self, Error> {
        let checkpoints = (settings.max_memory / 8).min(256 << 20);
        settings.max_memory -= checkpoints;
        Ok(Self::new(Timeline::new(pattern, settings, checkpoints)?))
    }

    /// A scene of a history log with this first and last generation. Those between are run again.
    ///
    /// # Errors
    /// If that run does not end as the log does, and as for [`Scene::of`].
    pub fn of_log(first: Pattern, last: Pattern, settings: Settings) -> Result<Self, Error> {
        let generations = last.generation.max(first.generation.clone()) - &first.generation;
        let end = Run::new(first.clone(), generations, settings).finish()?.pattern;
        if end.cells != last.cells {
            return Err(InputError::new(format!(
                "the log's cells do not follow its rule, {}",
                first.rule
            ))
            .into());
        }
        Ok(Self::of(first, settings)?.ending_at(end.generation))
    }

    /// The scene with a last generation, as a history log has.
    #[must_use]
    pub fn ending_at(self, last: BigUint) -> Self {
        Self { last: Some(last), ..self }
    }

    /// The scene with these ships flying on the spot.
    pub(crate) fn holding(self, ships: Vec<Loop>) -> Self {
        Self { held: ships, ..self }
    }

    /// The scene, drawn in another way.
    #[must_use]
    pub fn with_look(self, mut look: Look) -> Self {
        let own = self.own_tour.as_deref();
        let tour = match (&look.cycle, &look.view, &look.to_view) {
            (Some(_), ..) => None,
            (_, view, Some((to_view, generations))) => {
                let window = |view| looping::window(view, [0.0; 2]);
                let from = view.as_ref().map_or_else(|| self.framing.subject.clone(), window);
                let views = [from, window(to_view)].map(|view| self.on_grid(view));
                Some(tour::between(views, generations).into())
            }
            (_, Some(_), None) => own.map(|own| tour::without_camera(own).into()),
            (_, None, None) => self.own_tour.clone(),
        };
        look.has_grid |= self.has_grid;
        Self { look, tour, ..self }
    }

    /// The timeline. During a seek, its present is not the generation shown.
    pub fn timeline(&self) -> &Timeline {
        &self.timeline
    }

    /// The cells of the generation shown.
    pub fn cells(&self) -> &Cells {
        &self.shown[0].cells
    }

    /// The generation shown, as a pattern that is ready to save.
    pub fn pattern(&self) -> Pattern {
        let (mut pattern, Snapshot { cells, generation, .. }) =
            (self.timeline.start().clone(), &self.shown[0]);
        (pattern.cells, pattern.generation) = (cells.clone(), generation.clone());
        pattern
    }

    fn on_grid(&self, subject: Subject) -> Subject {
        subject.hexagonal(self.timeline.start().rule.is_hexagonal())
    }

    /// Takes a snapshot of the timeline's present.
    fn show_present(&mut self) {
        let (generation, cells) = (self.timeline.now().generation(), self.timeline.now().cells());
        if let Some(before) = self.shown.front() {
            let leap = generation.max(&before.generation) - &before.generation;
            if leap == BigUint::ZERO || leap > &self.leap * CUT {
                (self.shown, self.exposure) = (VecDeque::new(), None);
            }
            self.leap = leap.max(1u8.into());
        }
        let kept = (TRAIL_BYTES / cells.bytes().max(1)).clamp(2, TRAIL as u64);
        let population = living(&cells, self.timeline.start().rule).population();
        self.shown.push_front(Snapshot { generation: generation.clone(), cells, population });
        self.shown.truncate(kept as usize);
        let later = self.shown.iter().filter(|it| it.generation > self.timeline.start().generation);
        self.timeline.set_aside(later.map(|it| it.cells.bytes()).sum());
        self.update_trend_and_subject(self.shown.len() == 1);
    }

    /// Brings the sparkline and the subject up to the generation shown.
    fn update_trend_and_subject(&mut self, is_jump: bool) {
        let Snapshot { generation, population, .. } = &self.shown[0];
        self.populations.retain(|(earlier, _)| earlier < generation);
        self.populations.push_front((generation.clone(), approximate(population)));
        self.populations.truncate(TREND);
        if self.look.view.is_none() && self.look.cycle.is_none() {
            self.framing.update(&self.shown[0], is_jump);
        }
    }
}

impl show::Scene for Scene {
    fn script(&self) -> Script {
        let first = &self.timeline.start().generation;
        let own = self.own_tour.as_deref();
        let speed = own.and_then(|tour| tour.waypoints[0].speed).unwrap_or(SPEED);
        let mut script = Script::new(first.clone(), speed);
        script.tour.clone_from(&self.tour);
        script.last.clone_from(&self.last);
        let length = ((speed * FILM_SECONDS) as u64).max(FILM_GENERATIONS.into());
        let end = self.last.as_ref().or_else(|| tour::end(own?));
        script.highlight = first.clone()..=end.cloned().unwrap_or_else(|| first + length);
        let is_still_zoom =
            self.look.to_view.as_ref().is_some_and(|(_, it)| it.start() >= it.end());
        script.poster.clone_from(self.last.as_ref().unwrap_or(first));
        script.size = SIZE;
        if let Some(cycle @ Loop { start, period, .. }) = &self.look.cycle {
            (script.highlight, script.poster) = (start.clone()..=start + period, start.clone());
            script.speed = (*period as f64 / LOOP_SECONDS).clamp(LOOP_SPEEDS[0], LOOP_SPEEDS[1]);
            let side =
                |axis: usize| LOOP_SIZE[axis].min((MAX_LOOP_SCALE * cycle.size()[axis]) as usize);
            (script.size, script.pacing) = ([0, 1].map(side), Pacing::Loop);
        } else if self.look.is_plain && !is_still_zoom {
            script.pacing = Pacing::Stepwise;
        }
        script
    }

    fn step(&self) -> BigUint {
        self.shown[0].generation.clone()
    }

    fn seek(&mut self, step: &BigUint, budget: Work) -> Result<Seek, text::Error> {
        if let Some(age) = self.shown.iter().position(|shown| shown.generation == *step) {
            self.shown.drain(..age);
            self.exposure = None;
            self.update_trend_and_subject(true);
            return Ok(Seek::Arrived);
        }
        if self.timeline.seek(step, budget)? {
            self.show_present();
            if !self.held.is_empty() {
                self.shown[0].cells = looping::held_in_place(&self.held, self.cells(), step)?;
            }
            return Ok(Seek::Arrived);
        }
        let first = &self.timeline.start().generation;
        let done = self.timeline.now().generation() - first;
        Ok(Seek::Underway(approximate(&done) / approximate(&(step - first))))
    }

    fn draw(&mut self, frame: &mut Frame, view: &View, phase: f32) {
        let (blocks, world) = (view.blocks(), &self.timeline.start().world);
        self.exposure.take_if(|exposure| !exposure.covers(&blocks));
        let exposure = self.exposure.get_or_insert_with(|| Exposure::new(&blocks, world));
        if let Some(colouring) = &self.colouring {
            exposure.show_states(&self.shown[0], colouring);
            exposure.draw(frame, &blocks, &colouring.inks, &self.look);
        } else {
            exposure.catch_up(&self.shown);
            exposure.draw(frame, &blocks, &exposure.inks(phase, &self.look), &self.look);
        }
        if let Some(side) = marks::side(frame, view.scale()).filter(|_| !self.look.is_plain) {
            marks::draw(frame, &blocks, exposure.isolated(side, self.colouring.as_ref()), side);
        }
    }

    fn annotate(&mut self, frame: &mut Frame, view: &View, phase: f32) {
        if self.look.cycle.is_none() {
            self.labels.draw(
                frame,
                view,
                (&self.timeline.start().generation, &self.shown[0]),
                phase,
            );
        }
    }

    fn status(&self) -> Status {
        let population = brief(&self.shown[0].population);
        let noun = if population == "1" { "cell" } else { "cells" };
        let mut status = Status::new("generation");
        status.counts = vec![format!("{population} {noun}")];
        status.trend = self.populations.iter().rev().map(|&(_, population)| population).collect();
        status
    }

    fn colours(&self) -> &[[u8; 3]] {
        self.colouring.as_ref().map_or(&[], |colouring| &colouring.colours)
    }

    fn subject(&self) -> Option<Subject> {
        Some(self.on_grid(match (&self.look.cycle, &self.look.view) {
            (Some(cycle), _) => cycle.subject(&self.shown[0].generation),
            (_, Some(view)) if self.look.to_view.is_none() => looping::window(view, [0.0; 2]),
            _ => self.framing.subject.clone(),
        }))
    }

    fn whole(&self) -> Option<Subject> {
        let bounds = self.cells().bounds().filter(|_| self.framing.has_let_ships_go())?;
        Some(self.on_grid(parts::roaming(bounds)))
    }

    fn part_near(&self, view: &View, pixel: [f64; 2], reach: f64) -> Option<Subject> {
        parts::nearest(self.cells(), view, pixel, reach).map(|part| self.on_grid(part))
    }
}

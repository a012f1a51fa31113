//! One period of a pattern, in a window that looks the same at its end as at its start.

use std::collections::VecDeque;

use grid::{Point, Rect};
use show::{Subject, approximate};

use crate::job::Budget;
use crate::{
    BigUint, Bounds, Cells, Error, Facts, Fate, Findings, Job, Pattern, Position, Settings,
    Universe, Work,
};

/// The empty cells around an oscillator or a ship, and around a gun or a puffer.
const MARGIN: i64 = 1;
const SOURCE_MARGIN: i64 = 3;
/// So many periods of a puffer's wake are shown behind it.
const WAKE_PERIODS: i64 = 2;
/// A window on a puffer is cut to twice its breadth, but not to fewer cells than this.
const MIN_FRONT: i64 = 150;
/// The most phases that are measured. A longer loop is shown in part of its frames anyway.
const MAX_PHASES: u64 = 20_000;
/// How many periods a window may take to fill with its steady stream of products.
const MAX_WAIT: u64 = 4096;
/// A bystander with a period of its own can make the loop up to this many times the source's period.
const MAX_MULTIPLE: usize = 30;
/// The least work to look at one generation.
const LOOK_WORK: Work = 20_000;

/// What a seamless film shows: exactly one period, in a window that moves with a ship or a puffer.
#[derive(Clone, Debug)]
pub struct Loop {
    pub(crate) start: BigUint,
    pub(super) period: u64,
    shift: Point,
    /// Where it is at the start.
    pub(crate) window: Bounds,
}

impl Loop {
    /// The loop of a pattern that recurs or grows, as a [`LoopSearch`] finds it.
    ///
    /// # Errors
    /// As for [`Universe::run`].
    pub fn find(
        pattern: &Pattern,
        settings: Settings,
        (fate, facts): (&Fate, &Facts),
        window: Option<Bounds>,
    ) -> Result<Option<Self>, Error> {
        let findings = Findings { fate: fate.clone(), facts: facts.clone() };
        LoopSearch::new(pattern, settings, &findings, window)?.finish()
    }

    /// The loop of a ship that lies in this window in generation 0.
    pub(crate) fn of_ship(window: Rect, shift: Point, period: u64) -> Self {
        Self { start: BigUint::ZERO, period, shift, window: window.into() }
    }

    /// The window's width and height.
    pub(super) fn size(&self) -> [f64; 2] {
        [&self.window.width, &self.window.height].map(approximate)
    }

    /// The window in this generation.
    pub(super) fn subject(&self, generation: &BigUint) -> Subject {
        let time = approximate(&(generation.max(&self.start) - &self.start));
        window(&self.window, self.way(time))
    }

    /// The bounds of a phase as they are seen from the window, which may be between two cells.
    fn phase_bounds(&self, phase: &Pattern, origin: &Position) -> impl Iterator<Item = Rect> {
        let bounds = phase.living().moved(&-origin).bounds();
        let [x, y] = self.way(approximate(&(&phase.generation - &self.start)));
        let ways = [[x.floor(), y.floor()], [x.ceil(), y.ceil()]]
            .map(|[x, y]| Point::new(x as i64, y as i64));
        let rect = bounds.and_then(|bounds| bounds.to_rect());
        ways.into_iter()
            .filter_map(move |way| rect.map(|rect| Rect { corner: rect.corner - way, ..rect }))
    }

    /// The cells that are in sight through the window, from its corner.
    fn contents(&self, pattern: &Pattern) -> Result<Cells, Error> {
        // A row of hexagons lies to one side of the next, so more of them are in sight.
        let beyond = 1 + side(&self.window.height) / 2 * i64::from(pattern.rule.is_hexagonal());
        let at_origin = pattern.cells.moved(&-&self.window.corner);
        at_origin.crop(&size(&self.window).grown(beyond).into())
    }

    /// How far the window has moved after this long.
    fn way(&self, time: f64) -> [f64; 2] {
        [self.shift.x, self.shift.y].map(|cells| cells as f64 * time / self.period as f64)
    }
}

/// The [`Job`] of finding a [`Loop`]. There is none unless the pattern recurs or grows.
#[derive(Debug)]
pub struct LoopSearch {
    universe: Universe,
    settings: Settings,
    /// The loop as far as it is known.
    cycle: Option<Loop>,
    /// The generation to look at next.
    next: BigUint,
    stage: Stage,
}

#[derive(Debug)]
enum Stage {
    /// Goes through one period, to find a window around all phases as they are seen from the ship.
    Measuring { first: Option<Box<Pattern>>, all: Option<Rect> },
    /// Runs on a period at a time, until the window shows what it has shown before. The latest is first.
    Waiting { seen: VecDeque<Cells>, periods: u64 },
}

impl LoopSearch {
    /// A search for the loop of a pattern that an [`Analysis`](crate::Analysis) has been through. A
    /// `window` is the part of the fate's first generation to show, in place of a tight one.
    ///
    /// # Errors
    /// As for [`Universe::new`].
    pub fn new(
        pattern: &Pattern,
        settings: Settings,
        Findings { fate, facts }: &Findings,
        window: Option<Bounds>,
    ) -> Result<Self, Error> {
        let (mut cycle, mut stage) = (None, Stage::Waiting { seen: VecDeque::new(), periods: 0 });
        if let &Fate::Recurs { ref start, period, dx, dy }
        | &Fate::Grows { ref start, period, dx, dy, .. } = fate
        {
            let shift = Point::new(dx, dy);
            let (start, window) = match (window, &facts.source) {
                (Some(window), _) => (start, window),
                (None, Some((generation, source))) => {
                    let near = size(source);
                    let wake = Rect { corner: shift * -WAKE_PERIODS, ..near };
                    (
                        generation,
                        placed(front(near.union(wake), shift).grown(SOURCE_MARGIN), &source.corner),
                    )
                }
                (None, None) => {
                    stage = Stage::Measuring { first: None, all: None };
                    (start, Bounds::default())
                }
            };
            cycle = Some(Loop { start: start.clone(), period, shift, window });
        }
        let next = cycle.as_ref().map_or(&pattern.generation, |cycle| &cycle.start).clone();
        Ok(Self {
            universe: Universe::new(pattern.clone(), settings)?,
            settings,
            cycle,
            next,
            stage,
        })
    }
}

impl Job for LoopSearch {
    type Output = Option<Loop>;

    fn resume(&mut self, budget: Work) -> Result<Option<Option<Loop>>, Error> {
        let Self { universe, settings, cycle: Some(cycle), next, stage } = self else {
            return Ok(Some(None));
        };
        let mut budget = Budget::new(budget);
        while budget.reach(universe, next)? {
            let now = universe.pattern();
            budget.spend(LOOK_WORK + now.cells.bytes());
            match stage {
                Stage::Measuring { first, all } => {
                    let first = first.get_or_insert_with(|| now.clone().into());
                    let origin = first.cells.bounds().unwrap_or_default().corner;
                    *all = cycle.phase_bounds(&now, &origin).chain(*all).reduce(Rect::union);
                    *next += cycle.period.div_ceil(MAX_PHASES);
                    if *next >= &cycle.start + cycle.period {
                        cycle.window = placed(
                            all.unwrap_or(Rect::new(Point::ORIGIN, 1, 1)).grown(MARGIN),
                            &origin,
                        );
                        (*universe, *next) =
                            (Universe::new((**first).clone(), *settings)?, cycle.start.clone());
                        *stage = Stage::Waiting { seen: VecDeque::new(), periods: 0 };
                    }
                }
                Stage::Waiting { periods: MAX_WAIT.., .. } => return Ok(Some(None)),
                Stage::Waiting { seen, periods } => {
                    let shown = cycle.contents(&now)?;
                    if let Some(back) = seen.iter().position(|then| *then == shown) {
                        // It starts at the second of these, so that the trails in its first frame are steady too.
                        let (period, shift) =
                            (cycle.period * (back as u64 + 1), cycle.shift * (back as i64 + 1));
                        return Ok(Some(Some(Loop {
                            start: now.generation,
                            period,
                            shift,
                            window: cycle.window.clone(),
                        })));
                    }
                    seen.push_front(shown);
                    seen.truncate(MAX_MULTIPLE);
                    (*next, *periods) = (&*next + cycle.period, *periods + 1);
                    cycle.window.corner = &cycle.window.corner + &cycle.shift.into();
                }
            }
        }
        Ok(None)
    }

    fn done(&self) -> f64 {
        match self.stage {
            Stage::Measuring { .. } => 0.0,
            Stage::Waiting { periods, .. } => periods as f64 / MAX_WAIT as f64,
        }
    }

    fn status(&self) -> String {
        format!("framing, at {}", text::grouped(self.universe.generation()))
    }
}

/// The cells of a generation, with those in each ship's window moved back to where that started.
pub fn held_in_place(ships: &[Loop], cells: &Cells, generation: &BigUint) -> Result<Cells, Error> {
    let (mut flown, mut held) = (Cells::default(), Cells::default());
    for ship in ships {
        let [x, y] = ship.way(approximate(&(generation - &ship.start)));
        let way = Position::from(Point::new(x.round() as i64, y.round() as i64));
        let own =
            cells.crop(&Bounds { corner: &ship.window.corner + &way, ..ship.window.clone() })?;
        (flown, held) = (flown.with(&own)?, held.with(&own.moved(&-&way))?);
    }
    cells.without(&flown)?.with(&held)
}

/// A rectangle as a subject that a picture is cut to, moved by `offset`.
pub fn window(Bounds { corner, width, height }: &Bounds, offset: [f64; 2]) -> Subject {
    let size = [approximate(width), approximate(height)];
    Subject::window([corner.x.clone(), corner.y.clone()], size, offset)
}

/// The leading part of a rectangle that moves by `shift`. A puffer's wake may burn for thousands of cells.
fn front(whole: Rect, shift: Point) -> Rect {
    let most = (2 * whole.width.min(whole.height)).max(MIN_FRONT);
    let cut = |start: i64, length: i64, shift: i64| match shift {
        0 => (start, length),
        ..0 => (start, length.min(most)),
        _ => (start + length - length.min(most), length.min(most)),
    };
    let (x, width) = cut(whole.corner.x, whole.width, shift.x);
    let (y, height) = cut(whole.corner.y, whole.height, shift.y);
    Rect::new(Point::new(x, y), width, height)
}

fn placed(rect: Rect, origin: &Position) -> Bounds {
    Bounds { corner: origin + &rect.corner.into(), ..rect.into() }
}

fn size(bounds: &Bounds) -> Rect {
    Rect::new(Point::ORIGIN, side(&bounds.width), side(&bounds.height))
}

fn side(length: &BigUint) -> i64 {
    i64::try_from(length).unwrap_or(i64::MAX).min(1 << 59)
}

//! Runs a collision until only separate objects are left.
//!
//! A steady population is the cue to try for a proof: that each piece returns when it is run alone, and that no
//! two of them will ever disturb each other.

use grid::Point;
use life_engine::{Arena, Simd, Work};
use life_rule::Rule;

use crate::Objects;
use crate::analysis::merged;
use crate::objects::{
    ListStepper, Member, Pieces, ShapeId, Shapes, Track, cells_at, pairs, population_at,
};

/// The generations between two looks at the population. It is a multiple of the commonest periods.
const STRIDE: i64 = 12;
/// The numbers of strides after which the population may repeat, which cover the periods 5, 7, 8 and 15 too.
const LAGS: [usize; 4] = [1, 5, 7, 10];
/// From this generation on, a proof is tried now and then whatever the population does, and with all effort.
const PATIENCE: i64 = 12_000;
/// A collision is given up after so many generations, or steps of the arena. That takes under 0.1 s.
const MAX_GENERATIONS: i64 = 100_000;
const MAX_STEPS: u64 = 2_000_000;
/// It is also given up at this population, since a proof compares each pair of objects.
const MAX_POPULATION: u64 = 20_000;

/// What a collision has left.
pub struct Ash {
    /// Each piece's shape and first cell.
    pieces: Vec<(ShapeId, Point)>,
    /// When they are so, counted from the start of the run.
    pub time: i64,
}

impl Ash {
    /// Its pieces, with time 0 at the start of the run.
    pub fn tracks<'a>(&self, shapes: &'a Shapes) -> Vec<Track<'a>> {
        let track = |&(shape, offset)| Track { body: shapes.body(shape), age: -self.time, offset };
        self.pieces.iter().map(track).collect()
    }

    /// The code of each object.
    pub fn apgcodes<'a>(&self, shapes: &'a Shapes) -> impl Iterator<Item = &'a str> {
        self.pieces.iter().flat_map(|&(shape, _)| &shapes.get(shape).members).map(|it| &*it.apgcode)
    }

    /// How many objects there are of each kind, the commonest first.
    pub fn objects(&self, shapes: &Shapes) -> Vec<Objects> {
        let members = self.pieces.iter().flat_map(|&(shape, _)| &shapes.get(shape).members);
        let one = |it: &Member| Objects {
            apgcode: it.apgcode.clone(),
            count: 1,
            name: it.name,
            direction: None,
        };
        merged(members.map(one).collect())
    }
}

/// Runs one collision after another. Each starts in an even generation.
pub struct Runner {
    arena: Arena,
    pub shapes: Shapes,
    /// The population after each stride of the latest run.
    populations: Vec<u64>,
}

impl Runner {
    pub fn new(rule: Rule, stepper: ListStepper, simd: Simd) -> Self {
        let arena = Arena::new(rule, simd).expect("it runs every rule that a stepper does");
        Self { arena, shapes: Shapes::new(rule, stepper, simd), populations: Vec::new() }
    }

    /// The work that has been done since this was last asked.
    pub fn take_work(&mut self) -> Work {
        self.load(&[]);
        std::mem::take(&mut self.shapes.work)
    }

    fn load(&mut self, cells: &[Point]) {
        self.shapes.work += Arena::STEP_WORK * self.arena.steps();
        self.arena.load(cells, false);
    }

    /// The cells of every other generation, from these on.
    pub fn even_generations(&mut self, start: &[Point]) -> impl Iterator<Item = Vec<Point>> {
        self.load(start);
        std::iter::repeat_with(|| {
            let cells = self.arena.cells();
            self.arena.advance(2);
            cells
        })
    }

    /// What some cells leave, if that is found within the limits.
    pub fn settle(&mut self, start: &[Point]) -> Option<Ash> {
        self.load(start);
        self.populations.clear();
        self.populations.push(start.len() as u64);
        let (mut next_try, mut next_full_try) = (0, PATIENCE);
        for time in (STRIDE..MAX_GENERATIONS).step_by(STRIDE as usize) {
            self.arena.advance(STRIDE as u64);
            self.populations.push(self.arena.population());
            if self.arena.steps() > MAX_STEPS || self.arena.population() > MAX_POPULATION {
                break;
            }
            let is_full = time >= next_full_try;
            if is_full || self.arena.is_asleep() || time >= next_try && self.seems_steady() {
                if let Some(ash) = self.prove(time, is_full) {
                    return Some(ash);
                }
                next_try = time + STRIDE + time / 8;
                next_full_try = if is_full { 2 * time + STRIDE } else { next_full_try };
            }
        }
        None
    }

    /// Whether the latest three populations are each the same as one lag before.
    fn seems_steady(&self) -> bool {
        LAGS.iter().any(|&lag| {
            let latest = self.populations.iter().rev();
            let repeats = latest.clone().zip(latest.skip(lag)).take(3).take_while(|(a, b)| a == b);
            repeats.count() == 3
        })
    }

    /// The ash, if the arena holds only pieces that return and will never disturb each other. Only a full try
    /// finds an object that is now in several pieces.
    fn prove(&mut self, time: i64, is_full: bool) -> Option<Ash> {
        let mut pieces = Pieces::new(&self.arena.cells());
        if is_full {
            while pieces.step(&mut self.shapes) {}
        } else if !pieces.all_return_alone(&mut self.shapes) {
            return None;
        }
        let pieces = pieces.all.iter().map(|piece| Some((piece.shape?, piece.cells[0])));
        let ash = Ash { pieces: pieces.collect::<Option<_>>()?, time: 0 };
        let tracks = ash.tracks(&self.shapes);
        let will_meet =
            pairs(&tracks).any(|(a, b)| a.will_disturb(b, &tracks, &self.shapes.stepper));
        (!will_meet).then_some(Ash { time, ..ash })
    }

    /// The first generation after `undisturbed` from which there is only the ash. `start` must be what was
    /// last [settled](Runner::settle).
    pub fn lifespan(&mut self, start: &[Point], undisturbed: i64, ash: &Ash) -> u64 {
        self.load(start);
        let Self { arena, shapes, populations } = self;
        let tracks = ash.tracks(shapes);
        let differs = |stride: &usize| {
            populations[*stride] != population_at(&tracks, *stride as i64 * STRIDE)
        };
        let stride = (0..populations.len()).rfind(differs).unwrap_or(0);
        let mut time = (stride as i64 * STRIDE).max(undisturbed & !1);
        arena.advance(time as u64);
        let mut before = arena.cells();
        while time < ash.time {
            arena.advance(2);
            let now = arena.cells();
            if now.len() as u64 == population_at(&tracks, time + 2)
                && now == cells_at(&tracks, time + 2)
            {
                let is_ash = shapes.stepper.step(&before, 0) == cells_at(&tracks, time + 1);
                return (time + 2 - i64::from(is_ash)) as u64;
            }
            (before, time) = (now, time + 2);
        }
        ash.time as u64
    }
}

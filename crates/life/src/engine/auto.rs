//! Chooses the engine, and goes on choosing as the pattern changes.
//!
//! The yardstick is the *pace* of tiles: their work for each generation, which can be measured.
//!
//! In a finite world the dense engine's pace is known beforehand, so the lower pace wins.
//!
//! On the plane HashLife's pace cannot be foreseen, so it is given trials. It starts one with a
//! stake, pays for its work out of that, and earns what tiles would have spent on the generations
//! that it covers. If it goes broke, tiles take over again. All the stakes together come to a small
//! share of what tiles would need to finish, so chaos loses little to the trials, and a long run
//! of a regular pattern is found out early.

use num_bigint::BigUint;

use super::{Dense, Engine, Running, Stepper, Tiles};
use crate::{Cells, Pattern, Settings, World};

/// The least work between two reviews.
const LEAST_STINT: f64 = 5e5;
/// The work to bring a square of 64×64 cells into tiles, and to measure its pace.
const LOAD_WORK: f64 = 3000.0;
/// A world of this dense pace is never left to tiles: they are slow at a seam, and it is all seam.
const SMALL_WORLD: f64 = 1000.0;
/// The most that the stakes come to: a share of the work that tiles have ahead of them, and a
/// multiple of the work that they have done.
const STAKES_IF_PROMISING: (f64, f64) = (1.0 / 5.0, 12.0);
const STAKES_OTHERWISE: (f64, f64) = (1.0 / 200.0, 3.0);
/// HashLife may save up this multiple of all the work so far.
const MOST_SAVED: f64 = 3.0;

#[derive(Default)]
pub struct Auto {
    /// Since the start, and since the last review.
    total: Tally,
    stint: Tally,
    /// The work that tiles did, and what they would have done had they run throughout.
    tiled: f64,
    reckoned: f64,
    /// The last known pace of tiles, and the total work when it was taken.
    pace: f64,
    paced_at: f64,
    /// The work after which a measure of that pace is cheap enough to repeat.
    patience: f64,
    staked: f64,
    balance: f64,
    /// On the plane, the greatest population that was seen, and whether a later one was well below it.
    peak: f64,
    has_burnt_down: bool,
    /// Whether an engine ran out of memory, which leaves no choice.
    has_fallen_back: bool,
}

#[derive(Clone, Copy, Default)]
struct Tally {
    work: f64,
    generations: f64,
}

impl Auto {
    /// The chooser for a pattern, and its first choice.
    pub fn new(pattern: &Pattern, settings: &Settings) -> (Self, Engine) {
        let blocks = weight(&pattern.cells, &pattern.world);
        let pace = blocks * Tiles::PACE as f64;
        let is_repetitive = blocks > 1000.0 + 8.0 * pattern.cells.tree().blocks.len() as f64;
        let engine = match dense_pace(&pattern.world, settings) {
            Some(dense) if dense < pace + SMALL_WORLD => Engine::Dense,
            _ if is_repetitive && pattern.world == World::PLANE => Engine::HashLife,
            _ => Engine::Tiles,
        };
        let is_plane = pattern.world == World::PLANE;
        let peak = if is_plane { approximate(&pattern.cells.population()) } else { 0.0 };
        let load = blocks * LOAD_WORK;
        let patience = 32.0 * load + LEAST_STINT;
        (Self { pace, peak, balance: load, patience, ..Self::default() }, engine)
    }

    /// The work that the engine may do before the next review.
    pub fn allowance(&self, engine: Engine, running: &Running, remaining: &BigUint) -> u64 {
        if self.has_fallen_back {
            return u64::MAX;
        }
        let until_measure = self.paced_at + self.patience - self.total.work;
        let allowance = match engine {
            Engine::Tiles => {
                LEAST_STINT.max((self.total.work - self.stint.work) / 2.0) - self.stint.work
            }
            Engine::HashLife => self.credit(running, remaining).min(until_measure),
            _ => until_measure,
        };
        allowance.ceil() as u64
    }

    pub fn record(&mut self, engine: Engine, work: u64, generations: &BigUint) {
        let (work, generations) = (work as f64, approximate(generations));
        for tally in [&mut self.total, &mut self.stint] {
            tally.work += work;
            tally.generations += generations;
        }
        if engine == Engine::Tiles {
            self.tiled += work;
            self.reckoned += work;
            return;
        }
        self.reckoned += self.pace * generations;
        // Savings from long ago say little about the pattern now.
        let most = (MOST_SAVED * self.total.work).max(self.balance);
        self.balance = (self.balance + self.pace * generations - work).min(most);
    }

    /// The engine to go on with, now that the allowance is spent.
    pub fn review(
        &mut self,
        engine: Engine,
        running: &Running,
        pattern: &Pattern,
        settings: &Settings,
        remaining: &BigUint,
    ) -> Engine {
        let stint = std::mem::take(&mut self.stint);
        let dense = dense_pace(&pattern.world, settings);
        if engine == Engine::Tiles {
            (self.pace, self.paced_at) = (stint.work / stint.generations, self.total.work);
            self.patience = 2.0 * self.total.work;
            if pattern.world == World::PLANE && !self.has_burnt_down {
                let population = approximate(&running.cells().population());
                self.peak = self.peak.max(population);
                self.has_burnt_down = population < 0.75 * self.peak;
            }
            match dense {
                Some(dense) if dense < self.pace => Engine::Dense,
                _ if pattern.world == World::PLANE
                    && self.stakes_a_trial(approximate(remaining)) =>
                {
                    Engine::HashLife
                }
                _ => engine,
            }
        } else {
            self.measure(&running.cells(), pattern, settings);
            let loses = dense.map_or_else(
                || self.credit(running, remaining) <= 0.0,
                |dense| 1.5 * self.pace + SMALL_WORLD < dense,
            );
            if loses { Engine::Tiles } else { engine }
        }
    }

    /// The engine to try now that `engine` is out of memory, unless both have been.
    pub fn fall_back(&mut self, engine: Engine, world: &World) -> Option<Engine> {
        let other = match engine {
            Engine::Tiles if *world == World::PLANE => Engine::HashLife,
            Engine::Tiles => Engine::Dense,
            _ => Engine::Tiles,
        };
        (!std::mem::replace(&mut self.has_fallen_back, true) && other.can_run(world))
            .then_some(other)
    }

    /// What HashLife may still spend: its balance, and what the leap under way will earn.
    fn credit(&self, running: &Running, remaining: &BigUint) -> f64 {
        let Running::Leaping(engine) = running else { return 0.0 };
        self.balance + self.pace * 2f64.powi(engine.next_leap(remaining).min(300) as i32)
    }

    fn stakes_a_trial(&mut self, remaining: f64) -> bool {
        // If the work so far grew as a power of time, this is that power, and it may go on so.
        let now = self.total.generations;
        let power = (self.pace * now / self.reckoned).clamp(0.5, 3.0);
        let future = self.pace * now * ((1.0 + remaining / now).powf(power) - 1.0) / power;
        // Chaos burns down, and repays next to nothing of a trial. A machine keeps its size, grows,
        // or repays more.
        let (earned, spent) = (self.reckoned - self.tiled, self.total.work - self.tiled);
        let is_promising = !self.has_burnt_down || power > 1.3 || earned > spent / 8.0;
        let (share, multiple) = if is_promising { STAKES_IF_PROMISING } else { STAKES_OTHERWISE };
        let stake = (share * future).min(multiple * self.tiled) - self.staked;
        // A trial no larger than the last ones would end as they did.
        let is_worthwhile = stake > self.staked.max(LEAST_STINT).max(50.0 * self.pace);
        if is_worthwhile {
            self.staked += stake;
            self.balance = stake;
        }
        is_worthwhile
    }

    /// Brings the pace of tiles up to date: by a short run on the side, if that is cheap enough.
    /// HashLife pays for this, so that it cannot live from one review to the next on small change.
    fn measure(&mut self, cells: &Cells, pattern: &Pattern, settings: &Settings) {
        let blocks = weight(cells, &pattern.world);
        let run = || {
            // The other engine keeps its memory meanwhile.
            let settings = Settings { max_memory: settings.max_memory / 4, ..*settings };
            let mut tiles = Tiles::new(cells, pattern.rule, &pattern.world, &settings).ok()?;
            // In the first step every tile is awake.
            tiles.step(tiles.stride()).ok()?;
            Some(tiles.step(tiles.stride()).ok()? as f64 / tiles.stride() as f64)
        };
        let measured = (blocks * LOAD_WORK < self.total.work / 4.0).then(run).flatten();
        self.pace = measured.unwrap_or(blocks * Tiles::PACE as f64);
        self.balance -= blocks * LOAD_WORK;
        self.paced_at = self.total.work;
        self.patience = (32.0 * blocks * LOAD_WORK).max(self.total.work);
    }
}

/// The squares of 64×64 that tiles would have to run. In a thin world that wraps, a tile sees the
/// world over and over, and counts for more.
fn weight(cells: &Cells, world: &World) -> f64 {
    let thinnest = world.rect().filter(|_| world.wraps()).map(|rect| rect.width.min(rect.height));
    cells.block_count() as f64 * thinnest.map_or(1.0, |side| (128.0 / side as f64).max(1.0))
}

/// The dense engine's work for each generation, if it can run this world.
fn dense_pace(world: &World, settings: &Settings) -> Option<f64> {
    world.rect().filter(|&rect| Dense::fits(rect, settings)).map(|rect| Dense::pace(rect) as f64)
}

/// A count, capped so that sums and products of it stay finite.
fn approximate(count: &BigUint) -> f64 {
    show::approximate(count).min(1e90)
}

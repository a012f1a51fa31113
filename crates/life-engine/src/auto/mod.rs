//! Chooses the engine, and goes on choosing as the pattern changes.
//!
//! `tiles` runs everything, so it is the engine to beat. Its *rate*, the work that it spends on a
//! generation, is measured while it runs and estimated while another engine does (`rate`). Each
//! world has at most one rival to it (`candidates`):
//!
//! - In a finite world the rival is `dense`, whose rate is known beforehand, and the lower rate
//!   wins (`finite`).
//! - On the plane the rival is `hashlife`, whose cost cannot be foreseen, so it is given trials
//!   with a limited budget (`trials`).
//!
//! The choice is reviewed at intervals that grow with the work done, so that reviews stay a small
//! part of any run.

mod candidates;
mod finite;
mod rate;
mod trials;

use grid::Work;
use life_pattern::{Cells, Engine};
use num_bigint::BigUint;

use crate::backend::{Backend, Setup};
use rate::{MIN_INTERVAL, Tally, TileRate, approximate};
use trials::Trials;

pub struct Auto {
    rival: Rival,
    tile_rate: TileRate,
    total: Tally,
    since_review: Tally,
    /// Whether an engine ran out of memory, which leaves no choice.
    has_fallen_back: bool,
}

enum Rival {
    /// No other engine fits, as in a tube.
    None,
    Dense {
        rate: f64,
    },
    HashLife(Trials),
}

/// The run as it stands.
#[derive(Clone, Copy)]
pub struct Progress<'a> {
    pub engine: Engine,
    pub backend: &'a dyn Backend,
    pub generation: &'a BigUint,
    pub target: &'a BigUint,
}

impl Auto {
    /// The chooser for a pattern, and its first choice.
    pub fn new(cells: &Cells, setup: &Setup) -> (Self, Engine) {
        let tile_rate = TileRate::estimate(cells, setup);
        let (rival, engine) = match (candidates::rival(setup), finite::dense_rate(setup)) {
            (Some(Engine::Dense), Some(rate)) => {
                (Rival::Dense { rate }, finite::first_choice(rate, &tile_rate))
            }
            (Some(Engine::HashLife), _) => {
                (Rival::HashLife(Trials::new(cells, &tile_rate)), trials::first_choice(cells))
            }
            _ => (Rival::None, Engine::Tiles),
        };
        let (total, since_review) = Default::default();
        (Self { rival, tile_rate, total, since_review, has_fallen_back: false }, engine)
    }

    /// The work that the engine may do before the next review.
    pub fn allowance(&self, progress: Progress<'_>) -> Work {
        if self.has_fallen_back {
            return Work::MAX;
        }
        let until_probe = self.tile_rate.next_probe - self.total.work;
        let allowance = match (progress.engine, &self.rival) {
            (Engine::Tiles, _) => {
                let interval = MIN_INTERVAL.max((self.total.work - self.since_review.work) / 2.0);
                interval - self.since_review.work
            }
            (_, Rival::HashLife(trials)) => {
                trials.credit(progress.pending_leap(), &self.tile_rate).min(until_probe)
            }
            _ => until_probe,
        };
        allowance.ceil() as Work
    }

    /// Notes that `engine` spent this work on these generations.
    pub fn record(&mut self, engine: Engine, work: Work, generations: &BigUint) {
        let done = Tally { work: work as f64, generations: approximate(generations) };
        self.total += done;
        self.since_review += done;
        match &mut self.rival {
            Rival::HashLife(trials) if engine == Engine::Tiles => trials.record_tiles(done),
            Rival::HashLife(trials) => trials.record_hashlife(done, self.total, &self.tile_rate),
            _ => {}
        }
    }

    /// The engine to go on with, now that the allowance is spent.
    pub fn review(&mut self, progress: Progress<'_>, setup: &Setup) -> Engine {
        let Progress { engine, backend, generation, target } = progress;
        let recent = std::mem::take(&mut self.since_review);
        if engine == Engine::Tiles {
            self.tile_rate.observe(recent, self.total);
        } else {
            self.tile_rate.probe(&backend.cells(), generation.bit(0), setup, self.total);
        }
        match &mut self.rival {
            Rival::None => engine,
            Rival::Dense { rate } => finite::review(engine, *rate, &self.tile_rate),
            Rival::HashLife(trials) if engine == Engine::Tiles => {
                trials.watch_population(backend);
                let remaining = approximate(&(target - generation));
                trials.review_tiles(remaining, self.total, &self.tile_rate)
            }
            Rival::HashLife(trials) => {
                trials.review_hashlife(progress.pending_leap(), &self.tile_rate)
            }
        }
    }

    /// The engine to try now that `engine` is out of memory, unless both have been.
    pub fn fall_back(&mut self, engine: Engine, setup: &Setup) -> Option<Engine> {
        let is_first_time = !std::mem::replace(&mut self.has_fallen_back, true);
        candidates::other_than(engine, setup).filter(|_| is_first_time)
    }
}

impl Progress<'_> {
    fn pending_leap(self) -> f64 {
        approximate(&self.backend.pending_leap(self.generation, self.target))
    }
}

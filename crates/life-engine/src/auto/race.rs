//! The race on the plane between `tiles`, `hashlife` and `streamlife`.
//!
//! Each engine has a lane, and the run is wherever the *leader* is. They take turns in slices that grow with the
//! run. A slice goes to a slower engine if that has not had its share (`shares`), and otherwise to the *favourite*,
//! which would finish first at its present pace. An engine that waits loses nothing: HashLife keeps its memo and its
//! unfinished leap.
//!
//! The pattern is looked at each time that the work doubles:
//!
//! - While its population reaches new lows it is taken for a soup, on which HashLife is not tried.
//! - While it does not spread it may recur, which gives tiles prospects if the target is very far.
//! - If it is mostly gliders that pass each other, StreamLife joins the race.

use life_pattern::{Cells, Engine, Error};
use num_bigint::BigUint;

use super::estimate::{Estimate, approximate, span};
use super::lane::Lane;
use super::shares::{allowance, head_start};
use super::streams::has_two_way_traffic;
use crate::Work;
use crate::backend::Backend;
use crate::setup::Setup;

const TILES: usize = 0;
const HASHLIFE: usize = 1;
const STREAMLIFE: usize = 2;

/// A slice is this share of all the work before it, or the least slice.
const SLICE: f64 = 1.0 / 16.0;
const LEAST_SLICE: f64 = 2e5;
/// A soup keeps under this share of its cells from one look to the next, until it has settled.
const DWINDLING: f64 = 0.93;
/// A cycle is worth finding if the target is this many times as far ahead as the start is behind.
const FAR_FOR_CYCLE: f64 = 1e6;
/// A look at HashLife's cells waits until it is this small a share of the work.
const LOOK_SHARE: f64 = 1.0 / 64.0;
/// StreamLife joins no sooner than after this much work.
const WORK_FOR_STREAMS: f64 = 1.5e8;
/// It takes no pattern that is much wider than this.
const WIDEST_FOR_STREAMS: f64 = 1e59;
/// It is slow to warm up, so it gets the largest share for a trial, which is this many times the work before it.
const STREAMS_TRIAL: f64 = 8.0;
/// An engine that has run out of memory is not tried again until the work has grown by this factor.
const REST: f64 = 3.0;

pub struct Race {
    setup: Setup,
    lanes: [Lane; 3],
    start: BigUint,
    next_look: f64,
    /// The cells as they were at the latest look.
    latest: Estimate,
    /// Their span at the start, and at the latest look.
    first_span: f64,
    span: f64,
    /// The least population so far, from the start and at any look at tiles.
    least_population: f64,
    is_dwindling: bool,
    /// The work for StreamLife's trial, once streams of gliders have been seen.
    streams_trial: Option<f64>,
    /// The generation at which an engine last failed though it had all the memory. A second failure there ends the run.
    failed_at: Option<BigUint>,
    /// If no engine could take the cells after a failure: those, and the engine that had them last.
    stranded: Option<(Cells, Engine)>,
}

/// The engine that starts. It is HashLife for a pattern of over a thousand blocks of 64×64, if a third of those
/// are copies of others or they have under 64 live cells each. Streams of gliders are that sparse, and the ash of a
/// soup is twice as dense.
pub fn first_choice(cells: &Cells) -> Engine {
    let (blocks, distinct) = (cells.block_count(), cells.tree().blocks.len() as u64);
    let is_repetitive = blocks > 1000 + distinct * 3 / 2;
    let is_sparse = || blocks > 1000 && cells.population() / 64u8 < blocks.into();
    if is_repetitive || is_sparse() { Engine::HashLife } else { Engine::Tiles }
}

impl Race {
    pub fn load(cells: &Cells, generation: &BigUint, setup: &Setup) -> Result<Self, Error> {
        let mut lanes = [Engine::Tiles, Engine::HashLife, Engine::StreamLife].map(Lane::new);
        let [one, other] = if first_choice(cells) == Engine::Tiles {
            [TILES, HASHLIFE]
        } else {
            [HASHLIFE, TILES]
        };
        let mut load = |index: usize| lanes[index].load(cells, generation, setup);
        load(one).or_else(|_| load(other))?;
        let first_span = span(cells);
        Ok(Self {
            setup: setup.clone(),
            lanes,
            start: generation.clone(),
            next_look: LEAST_SLICE,
            latest: Estimate::of(cells, setup),
            first_span,
            span: first_span,
            least_population: approximate(&cells.population()),
            is_dwindling: false,
            streams_trial: None,
            failed_at: None,
            stranded: None,
        })
    }

    fn loaded(&self) -> impl DoubleEndedIterator<Item = usize> {
        (0..self.lanes.len()).filter(|&lane| self.lanes[lane].engine.is_some())
    }

    /// The lane that is furthest on, or the first of those.
    fn leader(&self) -> usize {
        self.loaded()
            .rev()
            .max_by_key(|&lane| &self.lanes[lane].generation)
            .expect("one engine has the cells")
    }

    fn leading(&self) -> &dyn Backend {
        self.lanes[self.leader()].engine.as_deref().expect("the leader is loaded")
    }

    /// The lane that would be first at the `target`, if all kept their paces.
    fn favourite(&self, target: &BigUint) -> usize {
        let leader = self.leader();
        let rest = |index: usize| {
            let Lane { pace, generation, .. } = &self.lanes[index];
            if index == TILES || index == leader {
                // Tiles can take the leader's cells at little cost.
                pace.get() * approximate(&(target - &self.lanes[leader].generation))
            } else {
                // One that is behind must catch up, and if it is slowing down it will be slower by then.
                pace.get() * pace.trend().max(1.0).powi(2) * approximate(&(target - generation))
            }
        };
        self.loaded()
            .min_by(|&a, &b| rest(a).total_cmp(&rest(b)))
            .expect("one engine has the cells")
    }

    /// Whether the cells reach much further than at the start, as they do when ships leave them.
    fn has_spread(&self) -> bool {
        self.span > 1.5 * self.first_span + 200.0
    }

    fn work(&self) -> f64 {
        self.lanes.iter().map(|lane| lane.spent).sum()
    }

    fn look(&mut self, favourite: usize, left: f64) {
        let (leader, work) = (self.leader(), self.work());
        self.next_look = 2.0 * work;
        if favourite == TILES {
            let population = approximate(&self.leading().population());
            self.is_dwindling = population < DWINDLING * self.least_population;
            self.least_population = self.least_population.min(population);
            if self.is_dwindling && leader == TILES {
                self.lanes[HASHLIFE].engine = None;
            }
        } else if self.latest.look < LOOK_SHARE * work {
            let (cells, setup) = (self.cells(), self.setup.less_memory(self.bytes()));
            (self.latest, self.span) = (Estimate::of(&cells, &setup), span(&cells));
            // StreamLife gains only once the streams have had the time to pass each other.
            if self.streams_trial.is_none()
                && work > WORK_FOR_STREAMS
                && !self.lanes[HASHLIFE].pace.is_speeding_up()
                && left > self.span / 2.0
                && self.span < WIDEST_FOR_STREAMS
                && setup.check(Engine::StreamLife).is_ok()
                && has_two_way_traffic(&cells, &setup).unwrap_or(false)
            {
                self.streams_trial = Some(STREAMS_TRIAL * work);
            }
        }
    }

    /// The lane whose turn it is, and whether it is first to take the leader's cells, with so many generations `left`.
    fn next_turn(&self, favourite: usize, left: f64) -> (usize, bool) {
        let now = &self.lanes[self.leader()].generation;
        let Lane { ref pace, spent: done, .. } = self.lanes[favourite];
        let ahead = pace.get() * left;
        let may_recur =
            left > FAR_FOR_CYCLE * approximate(&(now - &self.start)).max(1.0) && !self.has_spread();
        // Tiles that have fallen behind are given the leader's cells, unless they are looking for a cycle.
        let tiles = &self.lanes[TILES];
        let are_tiles_behind = !may_recur
            && tiles.pace.get() * approximate(&(now - now.min(&tiles.generation)))
                > self.latest.load;
        let reloads =
            |index: usize| self.lanes[index].engine.is_none() || index == TILES && are_tiles_behind;
        let is_owed = |&index: &usize| {
            let lane = &self.lanes[index];
            let gain =
                pace.get() / lane.engine.as_ref().map_or(self.latest.rate, |_| lane.pace.get());
            let allowed = match (index, self.streams_trial) {
                (TILES, _) if may_recur => allowance(done, 0.0, gain, true) + head_start(done),
                (TILES, _) => allowance(done, 0.0, gain, false),
                (HASHLIFE, _) if favourite == STREAMLIFE => allowance(done, 0.0, gain, true),
                (HASHLIFE, _) if !self.is_dwindling => {
                    allowance(done, ahead, gain, true) + head_start(done).min(ahead / 2.0)
                }
                (STREAMLIFE, Some(trial)) if !pace.is_speeding_up() => {
                    allowance(done, ahead, 1.0, true).min(trial + allowance(done, 0.0, gain, true))
                }
                _ => 0.0,
            };
            // An engine is loaded only if that leaves it the time to show its pace.
            let least = if reloads(index) {
                LEAST_SLICE + 4.0 * self.latest.loading(lane.kind)
            } else {
                0.0
            };
            index != favourite && self.work() >= lane.rests_until && allowed > lane.spent + least
        };
        let index = (0..self.lanes.len()).find(is_owed).unwrap_or(favourite);
        (index, reloads(index))
    }

    /// Gives a lane the leader's cells. If they do not fit, it rests.
    fn reload(&mut self, index: usize) {
        let (cells, generation) = (self.cells(), self.lanes[self.leader()].generation.clone());
        self.lanes[index].engine = None;
        let setup = self.setup.less_memory(self.bytes());
        (self.latest, self.span) = (Estimate::of(&cells, &setup), span(&cells));
        self.lanes[index].spent += self.latest.loading(self.lanes[index].kind);
        if self.lanes[index].load(&cells, &generation, &setup).is_err() {
            self.rest(index);
        }
    }

    /// Drops a lane's engine, and keeps it from being loaded again soon.
    fn rest(&mut self, index: usize) {
        (self.lanes[index].engine, self.lanes[index].rests_until) = (None, REST * self.work());
    }

    /// Deals with an engine's failure. The leader gets all the memory, or if it had that, its cells go to another
    /// engine. The error is returned once both have failed on the same cells.
    fn recover(&mut self, error: Error) -> Result<(), Error> {
        let leader = self.leader();
        let other = self.loaded().rfind(|&lane| lane != leader);
        if let Some(other) = other {
            self.rest(other);
            return Ok(());
        }
        let generation = self.lanes[leader].generation.clone();
        if self.failed_at.replace(generation.clone()).as_ref() == Some(&generation) {
            return Err(error);
        }
        let (cells, engine) = (self.cells(), self.engine());
        self.rest(leader);
        let other = if leader == HASHLIFE { TILES } else { HASHLIFE };
        self.lanes[other].load(&cells, &generation, &self.setup).map_err(|_| {
            self.stranded = Some((cells, engine));
            error
        })
    }
}

impl Backend for Race {
    fn advance(
        &mut self,
        generation: &mut BigUint,
        target: &BigUint,
        budget: Work,
    ) -> Result<Work, Error> {
        if let Some((cells, _)) = &self.stranded {
            *self = Self::load(cells, generation, &self.setup)?;
        }
        let left = approximate(&(target - &*generation));
        if self.work() >= self.next_look {
            self.look(self.favourite(target), left);
        }
        let (index, reloads) = self.next_turn(self.favourite(target), left);
        if reloads {
            self.reload(index);
        }
        if self.lanes[index].engine.is_none() {
            return Ok(1);
        }
        let memory =
            self.setup.settings.max_memory.saturating_sub(self.bytes() - self.lanes[index].bytes());
        let slice = (SLICE * self.work()).max(LEAST_SLICE) as Work;
        let result = self.lanes[index].advance(target, budget.min(slice), memory);
        generation.clone_from(&self.lanes[self.leader()].generation);
        result.or_else(|error| self.recover(error).map(|()| 1))
    }

    fn engine(&self) -> Engine {
        self.stranded.as_ref().map_or_else(|| self.leading().engine(), |&(_, engine)| engine)
    }

    fn cells(&self) -> Cells {
        self.stranded.as_ref().map_or_else(|| self.leading().cells(), |(cells, _)| cells.clone())
    }

    fn population(&self) -> BigUint {
        self.stranded
            .as_ref()
            .map_or_else(|| self.leading().population(), |(cells, _)| cells.population())
    }

    fn bytes(&self) -> u64 {
        self.lanes.iter().map(Lane::bytes).sum()
    }

    fn limit_memory(&mut self, bytes: u64) {
        self.setup.settings.max_memory = bytes;
    }
}

#[cfg(test)]
mod tests {
    use life_pattern::{Pattern, ReadOptions, World};

    use super::*;
    use crate::Settings;

    const PUFFER: &str = "3bo$4bo$o3bo$b4o4$o$b2o$2bo$2bo$bo3$3bo$4bo$o3bo$b4o!";
    /// Only tiles can finish this in less than a leap for each bit of the target.
    const PENTADECATHLON: &str = "2bo4bo$2ob4ob2o$2bo4bo!";

    fn read(rle: &str) -> Pattern {
        Pattern::read(rle, &ReadOptions::default()).unwrap().0
    }

    /// The work of tiles and of HashLife, in a race to this generation.
    fn works(mut pattern: Pattern, target: &BigUint) -> (f64, f64) {
        pattern.world = World::PLANE;
        let mut now = BigUint::ZERO;
        let mut race =
            Race::load(&pattern.cells, &now, &Setup::new(&pattern, Settings::default())).unwrap();
        while now < *target {
            race.advance(&mut now, target, Work::MAX).unwrap();
        }
        (race.lanes[TILES].spent, race.lanes[HASHLIFE].spent)
    }

    #[test]
    fn hashlife_is_not_tried_on_a_young_soup() {
        let (tiles, hashlife) = works(Pattern::soup(512, 512, 0.5, 1).unwrap(), &2000u32.into());
        assert!(hashlife < tiles / 100.0);
    }

    #[test]
    fn a_regular_pattern_soon_goes_to_hashlife() {
        let (tiles, hashlife) = works(read(PUFFER), &1_000_000_000u32.into());
        assert!(tiles < hashlife, "{tiles} {hashlife}");
    }

    #[test]
    fn tiles_get_the_time_to_find_a_cycle() {
        let (tiles, hashlife) = works(read(PENTADECATHLON), &BigUint::from(10u8).pow(1000));
        assert!(tiles + hashlife < 2e6, "{tiles} {hashlife}");
    }
}

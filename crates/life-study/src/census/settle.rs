//! When a soup is taken to have settled.
//!
//! The test looks only at the population. It stops too early where gliders would collide later, in
//! about one soup of 30,000. apgsearch's counts depend on that, so it is kept just as it is there.

use life_engine::Arena;
use rustc_hash::FxHashMap;

/// A soup that needs more steps of a tile, or more memory, is given up. That takes a second or two.
const MAX_STEPS: u64 = 25_000_000;
const MAX_BYTES: u64 = 100 << 20;

/// If the population never seems steady, the cells within this distance of the origin are hashed after every
/// so many generations, until they repeat or the last generation is reached.
const HASHED_REACH: i64 = 3360;
const HASH_STRIDE: u64 = 30;
const HASHED_GENERATIONS: u64 = 120_000;
/// How long a soup is traced if its population has not repeated with its hash.
const LONG_WINDOW: u64 = 1280;

/// Most soups have settled before this check, and are not watched for a recurrence.
const FIRST_COMPARED_CHECK: u32 = 64;

/// An arena, and the generation that it is at.
pub struct SoupRun {
    pub arena: Arena,
    pub generation: u64,
    /// The caller's limit on the arena's memory. [`MAX_BYTES`] holds too.
    pub max_bytes: u64,
}

/// Watches for a soup to repeat, but for ships that have left. apgsearch's test can take thousands of generations
/// longer to notice, and the soup's lifespan need not be looked for in those.
#[derive(Default)]
struct Recurrence {
    /// The generation that the soup is compared with, and what it was like then.
    generation: u64,
    population: u64,
    hash: u64,
    ship_moves: u64,
    is_seen: bool,
}

impl Recurrence {
    /// Compares the soup with an earlier one, which is replaced whenever the number of checks has doubled.
    fn update(&mut self, check: u32, &SoupRun { ref arena, generation, .. }: &SoupRun) {
        let (population, ship_moves) = (arena.population(), arena.ship_moves());
        let is_comparable = self.generation > 0 && ship_moves == self.ship_moves;
        self.is_seen = is_comparable
            && (self.is_seen
                || population == self.population && arena.hash_but_for_ships() == self.hash);
        if !self.is_seen && check.is_power_of_two() {
            let hash = arena.hash_but_for_ships();
            *self = Self { generation, population, hash, ship_moves, is_seen: false };
        }
    }
}

/// How a soup has settled.
pub struct Settled {
    /// For how long to trace it, to see each object whole.
    pub window: u64,
    /// A generation from which it is known to repeat, but for ships that have left.
    pub repeats_from: Option<u64>,
}

/// Why a soup is given up.
pub enum GivenUp {
    /// It has outgrown a fixed limit.
    Exploded,
    /// It needs more memory than the caller allows.
    OutOfMemory,
}

/// On the plane, a step of a census can fail only for lack of memory.
impl From<life_pattern::Error> for GivenUp {
    fn from(_: life_pattern::Error) -> Self {
        Self::OutOfMemory
    }
}

impl SoupRun {
    pub fn load(&mut self, cells: &[grid::Point]) {
        self.arena.load(cells, false);
        self.generation = 0;
    }

    /// Runs an even number of generations.
    pub fn advance(&mut self, generations: u64) -> Result<(), GivenUp> {
        let end = self.generation + generations;
        while self.generation < end {
            let part =
                if self.arena.is_asleep() { u64::MAX } else { 32 }.min(end - self.generation);
            self.arena.advance(part);
            self.generation += part;
            if self.arena.steps() > MAX_STEPS || self.arena.bytes() > MAX_BYTES {
                return Err(GivenUp::Exploded);
            }
            if self.arena.bytes() > self.max_bytes {
                return Err(GivenUp::OutOfMemory);
            }
        }
        Ok(())
    }

    /// Runs until the soup seems settled.
    pub fn settle(&mut self) -> Result<Settled, GivenUp> {
        let mut recurrence = Recurrence::default();
        let window = self.wait_for_steady_population(&mut recurrence)?;
        let still_holds = recurrence.is_seen && recurrence.ship_moves == self.arena.ship_moves();
        Ok(Settled { window, repeats_from: still_holds.then_some(recurrence.generation) })
    }

    /// Returns the window to trace. The population is checked after each stride, and must stay the same for a streak of checks. Later
    /// checks use longer strides and need longer streaks. All these numbers are apgsearch's.
    fn wait_for_steady_population(&mut self, recurrence: &mut Recurrence) -> Result<u64, GivenUp> {
        let (mut stride, mut last, mut streak) = (12, 0, 0);
        for check in 0..1000 {
            stride = match check {
                400 => 18,
                500 => 24,
                600 => 30,
                _ => stride,
            };
            self.advance(stride)?;
            if self.arena.is_asleep() {
                return Ok(2);
            }
            if check >= FIRST_COMPARED_CHECK {
                recurrence.update(check, self);
            }
            let population = self.arena.population();
            // A change switches between two strides, such as 12 and 8, which suit different periods.
            (streak, stride) =
                if population == last { (streak + 1, stride) } else { (0, stride ^ 4) };
            last = population;
            let enough = match check {
                ..40 => 15,
                40..60 => 20,
                60..80 => 25,
                _ => 30,
            };
            if streak >= enough {
                return Ok(if self.arena.is_asleep_but_for_gliders() { 2 } else { stride });
            }
        }
        self.wait_for_repeat()
    }

    fn wait_for_repeat(&mut self) -> Result<u64, GivenUp> {
        let mut seen = FxHashMap::default();
        for _ in 0..HASHED_GENERATIONS / HASH_STRIDE {
            self.advance(HASH_STRIDE)?;
            let now = (self.generation, self.arena.population());
            if let Some((then, population)) = seen.insert(self.arena.hash(HASHED_REACH), now) {
                let period = now.0 - then;
                return Ok(if population == now.1 { period } else { period.max(LONG_WINDOW) });
            }
        }
        self.advance(LONG_WINDOW).map(|()| LONG_WINDOW)
    }

    /// The population in each of so many generations, given the cells of the first two.
    pub fn populations(
        &mut self,
        first_two: [&[grid::Point]; 2],
        count: u64,
    ) -> Result<Vec<u64>, GivenUp> {
        let mut populations = vec![0; count as usize];
        for (parity, cells) in first_two.into_iter().enumerate() {
            self.load(cells);
            for population in populations.iter_mut().skip(parity).step_by(2) {
                *population = self.arena.population();
                self.advance(2)?;
            }
        }
        Ok(populations)
    }
}

//! The population of every generation so far.

/// A period counts as likely once the population has kept to it for three periods and so many generations
/// more. It must also have done so for an eighth of the time that is searched.
const LEAST_GENERATIONS: usize = 12;
/// A leap is written out in full while that leaves at most so many populations in a row.
const MAX_WRITTEN: u64 = 1 << 20;

/// The populations from time 0 on, with no gaps. Those of a long leap are stored as one period.
#[derive(Default)]
pub struct Populations {
    /// The populations before the last long leap.
    earlier: Vec<Segment>,
    /// The population of each generation since.
    pub latest: Vec<u32>,
    /// How many of those came before the end of the last leap.
    leapt: usize,
    /// How many there must be for the next search of them all.
    next_search: usize,
}

/// Generations over which the populations go round and round a list.
struct Segment {
    length: u64,
    values: Vec<u32>,
}

impl Populations {
    /// How many generations it covers.
    pub fn len(&self) -> u64 {
        self.earlier.iter().map(|segment| segment.length).sum::<u64>() + self.latest.len() as u64
    }

    /// The memory in use.
    pub fn bytes(&self) -> u64 {
        let earlier = self.earlier.iter().map(|segment| 64 + size_of_val(&*segment.values));
        (earlier.sum::<usize>() + 2 * size_of_val(&*self.latest)) as u64
    }

    /// Adds so many periods of these values.
    pub fn leap(&mut self, values: Vec<u32>, periods: u64) {
        let length = periods * values.len() as u64;
        if self.latest.len() as u64 + length <= MAX_WRITTEN {
            self.latest.extend(values.iter().cycle().take(length as usize));
        } else {
            let latest = std::mem::take(&mut self.latest);
            self.earlier.push(Segment { length: latest.len() as u64, values: latest });
            self.earlier.push(Segment { length, values });
        }
        self.leapt = self.latest.len();
    }

    /// The populations since the last leap.
    pub fn since_leap(&self) -> &[u32] {
        &self.latest[self.leapt..]
    }

    /// A period of the population's gain. One that spans leaps is looked for only now and then, and comes first:
    /// a slow puffer may be only objects for most of its period.
    pub fn likely_period(&mut self) -> Option<usize> {
        if self.leapt > 0 && self.latest.len() >= self.next_search {
            if let found @ Some(_) = least_period(&self.latest) {
                return found;
            }
            self.next_search = self.latest.len() + self.latest.len() / 8;
        }
        least_period(self.since_leap())
    }

    /// The first time from which the population gains the same in each period. `next` has the populations of
    /// the two periods to come, and their trend is followed backwards until it fails.
    pub fn start_of(&self, next: [&[u32]; 2]) -> u64 {
        let (now, period) = (self.len(), next[0].len() as u64);
        let expected = |time: u64| {
            let periods = (now - time).div_ceil(period);
            let [first, second] =
                next.map(|values| values[(time + periods * period - now) as usize]);
            u64::from(first).checked_sub(periods.checked_mul((second - first).into())?)
        };
        self.agrees_from(expected, if next[0] == next[1] { next[0].len() } else { usize::MAX })
    }

    /// The first time from which the populations are as `expected`. Those are a sum of periodic sequences, whose
    /// periods add up to `order`.
    pub fn agrees_from(&self, expected: impl Fn(u64) -> Option<u64>, order: usize) -> u64 {
        let latest = (self.latest.len() as u64, &self.latest);
        let earlier = self.earlier.iter().rev().map(|segment| (segment.length, &segment.values));
        let mut end = self.len();
        for (length, values) in std::iter::once(latest).chain(earlier) {
            let start = end - length;
            let differs = |&time: &u64| {
                expected(time)
                    != Some(values[((time - start) % values.len() as u64) as usize].into())
            };
            // Two periodic sequences that agree for the sum of their periods always do.
            let enough = order.saturating_add(values.len());
            if let Some(time) = (start..end).rev().take(enough).find(differs) {
                return time + 1;
            }
            end = start;
        }
        0
    }
}

/// The least period over which the population has lately gained just what it did in the period
/// before. The gain may depend on the phase, as the cells of a ship do.
fn least_period(values: &[u32]) -> Option<usize> {
    let now = values.len();
    (1..=now.saturating_sub(LEAST_GENERATIONS) / 3).find(|&period| {
        let gain = |time: usize| values[time].wrapping_sub(values[time - period]);
        let times = (2 * period..now).rev().take((period + LEAST_GENERATIONS).max(now / 8));
        times.into_iter().all(|time| gain(time) == gain(time - period))
    })
}

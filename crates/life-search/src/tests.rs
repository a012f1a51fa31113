//! Both methods against brute force in tiny boxes, and against each other in larger ones.

use std::collections::BTreeSet;
use std::sync::Arc;

use grid::{Grid, Point, Rect};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};

use crate::sat::Portfolio;
use crate::*;

/// The built-in SAT solver, passed in as an external one so that it gets every problem.
#[derive(Default)]
struct OnlySat(Portfolio);

impl Solver for OnlySat {
    fn solve(&mut self, formula: &Cnf) -> Result<Reply, String> {
        let reply = self.0.round(formula, 2).0;
        if reply != Reply::Working {
            *self = Self::default();
        }
        Ok(reply)
    }
}

/// A question in a rule of so many neighbours for birth and survival, as bits, in even and in odd generations.
#[derive(Clone, Debug)]
struct Case {
    counts: [[u16; 2]; 2],
    /// Entries of the table that are changed, so that the arrangement matters.
    flipped: BTreeSet<u16>,
    region: Region,
    period: u64,
    shift: Point,
    symmetry: &'static str,
}

type Map = fn(i64, i64) -> (i64, i64);

const MAPS: [Map; 8] = [
    |x, y| (x, y),
    |x, y| (-x, y),
    |x, y| (x, -y),
    |x, y| (-x, -y),
    |x, y| (y, x),
    |x, y| (-y, -x),
    |x, y| (-y, x),
    |x, y| (y, -x),
];

/// Each symmetry, with the maps that generate it.
const SYMMETRIES: [(&str, &[usize]); 10] = [
    ("C1", &[]),
    ("C2", &[3]),
    ("C4", &[6]),
    ("D2|", &[1]),
    ("D2-", &[2]),
    ("D2\\", &[4]),
    ("D2/", &[5]),
    ("D4+", &[1, 2]),
    ("D4X", &[4, 5]),
    ("D8", &[1, 4]),
];

/// Rows of bits, in which the box's corner is at (`EDGE`, `EDGE`).
type Picture = [u16; 12];
const EDGE: i64 = 3;

fn picture(points: impl IntoIterator<Item = Point>) -> Picture {
    let mut rows = Picture::default();
    points.into_iter().for_each(|it| rows[(it.y + EDGE) as usize] |= 0x8000 >> (it.x + EDGE));
    rows
}

fn points(picture: &Picture) -> impl Iterator<Item = Point> + Clone {
    let all = (0..12).flat_map(|y| (0..12).map(move |x| Point::new(x, y)));
    all.filter(|it| picture[it.y as usize] << it.x >= 0x8000).map(|it| it - Point::new(EDGE, EDGE))
}

/// The index of the nine cells around a bit of a picture.
fn around(rows: &Picture, x: usize, y: usize) -> u16 {
    rows[y - 1..=y + 1].iter().fold(0, |index, row| index << 3 | row >> (14 - x) & 7)
}

/// The index of nine cells that have been turned.
fn image(index: u16, map: Map) -> u16 {
    let live = (0..9).filter(|bit| index >> bit & 1 == 1);
    live.map(|bit| map(1 - bit % 3, 1 - bit / 3)).map(|(x, y)| 1 << (4 - 3 * y - x)).sum()
}

impl Case {
    fn lives(&self, is_odd: bool, index: u16) -> bool {
        let counts = self.counts[usize::from(is_odd)][usize::from(index >> 4 & 1)];
        (counts >> (index & !16).count_ones() & 1 == 1) != self.flipped.contains(&index)
    }

    fn step(&self, rows: &Picture, generation: u64) -> Picture {
        let mut next = Picture::default();
        for (y, x) in (2..9).flat_map(|y| (2..9).map(move |x| (y, x))) {
            next[y] |= u16::from(self.lives(generation % 2 == 1, around(rows, x, y))) << (15 - x);
        }
        next
    }

    /// Changes the rule so that these phases follow one another, unless they contradict themselves. A rule that is
    /// simply drawn at random hardly ever has a tiny ship.
    fn plant(&mut self, phases: &[Vec<Point>], maps: &[Map]) {
        let mut pictures: Vec<_> = phases.iter().map(|it| picture(it.iter().copied())).collect();
        pictures.push(picture(phases[0].iter().map(|&it| it + self.shift)));
        for (pair, generation) in pictures.windows(2).zip(0..) {
            for (y, x) in (2..9).flat_map(|y| (2..9).map(move |x| (y, x))) {
                for index in maps.iter().map(|&map| image(around(&pair[0], x, y), map)) {
                    let is_wrong =
                        self.lives(generation % 2 == 1, index) != (pair[1][y] << x >= 0x8000);
                    if index > 0 && is_wrong && !self.flipped.remove(&index) {
                        self.flipped.insert(index);
                    }
                }
            }
        }
    }

    fn has_map(&self, map: Map) -> bool {
        let agrees = |is_odd| {
            (0..512).all(|it| self.lives(is_odd, it) == self.lives(is_odd, image(it, map)))
        };
        agrees(false) && agrees(true)
    }

    /// The first generation of every solution, by trying them all; and how many differ in more than place, phase and
    /// orientation.
    fn brute_force(&self) -> (BTreeSet<Picture>, u64) {
        let (width, height) = self.region.size();
        let mut frame = Rect::new(Point::ORIGIN, width as i64, height as i64);
        let generators = SYMMETRIES.iter().find(|it| it.0 == self.symmetry).unwrap().1;
        if generators.iter().any(|&map| map >= 4) && matches!(self.region, Region::Box(..)) {
            (frame.width, frame.height) =
                (frame.width.min(frame.height), frame.width.min(frame.height));
        }
        let mirrored = |map: Map, it: Point| {
            let (x, y) = map(2 * it.x + 1 - frame.width, 2 * it.y + 1 - frame.height);
            Point::new((x + frame.width - 1) / 2, (y + frame.height - 1) / 2)
        };
        let cycle = if self.counts[0] == self.counts[1] { 1 } else { 2 };
        let maps: Vec<_> = MAPS.into_iter().filter(|&map| self.has_map(map)).collect();
        let (inside, mut solutions, mut kinds) =
            (picture(frame.points()), BTreeSet::new(), BTreeSet::new());
        for bits in 1..1u32 << (frame.width * frame.height) {
            let live = || frame.points().zip(0..).filter(|it| bits >> it.1 & 1 == 1).map(|it| it.0);
            let mut phases = vec![picture(live())];
            let is_inside =
                |rows: &Picture| rows.iter().zip(inside).all(|(row, mask)| row & !mask == 0);
            while phases.len() as u64 <= self.period && is_inside(&phases[phases.len() - 1]) {
                phases.push(self.step(&phases[phases.len() - 1], phases.len() as u64 - 1));
            }
            if phases.get(self.period as usize) != Some(&picture(live().map(|it| it + self.shift)))
            {
                continue;
            }
            let shape = |rows: &Picture, map: Map| {
                let turned: BTreeSet<_> = points(rows).map(|it| map(it.x, it.y)).collect();
                let first = *turned.first().unwrap();
                turned.iter().map(|it| (it.0 - first.0, it.1 - first.1)).collect::<Vec<_>>()
            };
            let phases: Vec<_> = phases[..self.period as usize].iter().step_by(cycle).collect();
            let is_exact =
                phases[1..].iter().all(|it| shape(it, MAPS[0]) != shape(phases[0], MAPS[0]));
            let is_symmetric = generators
                .iter()
                .all(|&it| picture(live().map(|at| mirrored(MAPS[it], at))) == *phases[0]);
            let fits = |(at, cell): (Point, &Option<bool>)| {
                cell.is_none_or(|it| it == live().any(|it| it == at))
            };
            let is_filled = match &self.region {
                Region::Box(..) => true,
                Region::Template(grid) => frame.points().zip(grid.cells()).all(fits),
            };
            if is_exact && is_symmetric && is_filled {
                solutions.insert(*phases[0]);
                kinds.insert(
                    phases.iter().flat_map(|it| maps.iter().map(|&map| shape(it, map))).min(),
                );
            }
        }
        (solutions, kinds.len() as u64)
    }

    /// With no threads it uses the SAT solver.
    fn search(&self, goal: Goal, threads: usize, max_memory: u64) -> Result<Conclusion, Error> {
        let Self { period, shift, .. } = *self;
        let automaton = Arc::new(Automaton::new(|is_odd, index| self.lives(is_odd, index), false));
        let (region, symmetry) = (self.region.clone(), self.symmetry.parse().unwrap());
        let solver = (threads == 0).then(|| Box::new(OnlySat::default()) as Box<dyn Solver>);
        let resources = Resources { threads: threads.max(1), max_memory, solver };
        let mut search = Periodic { automaton, region, period, shift, symmetry, space: None }
            .search(goal, resources)?;
        while !search.advance(0)? {}
        assert!(search.conclusion().is_complete);
        Ok(search.conclusion().clone())
    }
}

fn life(width: u64, height: u64, period: u64, shift: Point) -> Case {
    let (counts, region) = ([[0b1000, 0b1100]; 2], Region::Box(width, height));
    Case { counts, flipped: BTreeSet::new(), region, period, shift, symmetry: "C1" }
}

fn cases(regions: impl Strategy<Value = Region>) -> impl Strategy<Value = Case> {
    let counts = || (0..128u16, 0..512u16).prop_map(|(birth, survival)| [birth << 2, survival]);
    let shifts =
        prop_oneof![Just((0, 0)), (-2..3i64, Just(0)), (Just(0), -2..3i64), (-1..2i64, -1..2i64)];
    let symmetries = prop_oneof![2 => Just(0), 1 => 0..SYMMETRIES.len()];
    // Up to four phases of a few cells, and how many of the maps the rule keeps.
    let phase = prop::collection::vec((0..3i64, 0..3i64).prop_map(|(x, y)| Point::new(x, y)), 1..4);
    let planted = (prop::collection::vec(phase, 4), prop::sample::select(vec![0, 0, 1, 1, 2, 8]));
    let rules = (counts(), prop::option::weighted(0.1, counts()), planted);
    (rules, regions, 1..5u64, shifts, symmetries).prop_map(
        |(rule, region, period, (x, y), symmetry)| {
            let (even, odd, (phases, maps)) = rule;
            let period = period
                .max(x.abs().max(y.abs()) as u64)
                .next_multiple_of(1 + u64::from(odd.is_some()));
            let (counts, symmetry) = ([even, odd.unwrap_or(even)], SYMMETRIES[symmetry].0);
            let mut case = Case {
                counts,
                flipped: BTreeSet::new(),
                region,
                period,
                shift: Point::new(x, y),
                symmetry,
            };
            case.plant(&phases[..period as usize], &MAPS[..maps]);
            case
        },
    )
}

/// Checks so many cases, the same on every run, and returns the sums of what each check returns.
fn tally<const N: usize>(
    count: u32,
    cases: impl Strategy<Value = Case>,
    check: impl Fn(&Case) -> [bool; N],
) -> [u32; N] {
    let config = Config {
        cases: count,
        rng_seed: RngSeed::Fixed(2021),
        failure_persistence: None,
        ..Config::default()
    };
    let sums = std::cell::RefCell::new([0; N]);
    let run = TestRunner::new(config).run(&cases, |case| {
        sums.borrow_mut().iter_mut().zip(check(&case)).for_each(|(sum, it)| *sum += u32::from(it));
        Ok(())
    });
    run.unwrap();
    sums.into_inner()
}

const PLENTY: u64 = 1 << 30;

#[test]
fn outcomes_counts_and_optima_are_those_of_brute_force() {
    let sizes = || {
        prop::sample::select(vec![(3, 3), (4, 3), (3, 4), (5, 2), (2, 5), (1, 4), (4, 3), (3, 4)])
    };
    let cell = prop::option::weighted(0.2, any::<bool>());
    let templates = (sizes(), prop::collection::vec(cell, 12))
        .prop_map(|((w, h), cells)| Region::Template(Grid::new(w, h, cells[..w * h].into())));
    let regions = prop_oneof![3 => sizes().prop_map(|(w, h)| Region::Box(w as u64, h as u64)), 1 => templates];
    let [found, ships, symmetric] = tally(700, cases(regions), |case| {
        if let Err(Error::Question(_)) = case.search(Goal::Any, 1, PLENTY) {
            assert_ne!(case.symmetry, "C1");
            return [false; 3];
        }
        let (solutions, count) = case.brute_force();
        let populations = || solutions.iter().map(|it| points(it).count());
        // It takes a while to state a rule as clauses, so only some cases go to the SAT solver too.
        let uses_sat =
            count < 9 && (case.flipped.is_empty() || case.counts[0][1] % 4 == 0 && count > 0);
        for threads in usize::from(!uses_sat)..2 {
            let search = |goal| case.search(goal, threads, PLENTY).unwrap();
            let population = |goal| search(goal).results.first().map(Vec::len);
            let all = search(Goal::All);
            assert_eq!((all.count, all.results.len() as u64), (count, count));
            assert!(all.results.into_iter().all(|it| solutions.contains(&picture(it))));
            assert_eq!(population(Goal::Any).is_some(), count > 0);
            assert_eq!(population(Goal::Smallest), populations().min());
            assert_eq!(population(Goal::Largest), populations().max());
        }
        [true, case.shift != Point::ORIGIN, case.symmetry != "C1"].map(|is_so| is_so && count > 0)
    });
    assert!(found > 80 && ships > 10 && symmetric > 10, "{found} {ships} {symmetric}");
}

/// These are long enough for the backtracker to meet a frontier again, also in another row.
#[test]
fn both_methods_agree_in_long_boxes() {
    let regions = (3..5u64, 6..9u64, any::<bool>()).prop_map(|(short, long, is_wide)| {
        if is_wide { Region::Box(long, short) } else { Region::Box(short, long) }
    });
    let cases = cases(regions)
        .prop_filter("quick", |case| case.period < 4 && case.counts[0] == case.counts[1]);
    let [found, ships] = tally(50, cases, |case| {
        let population = |goal, threads| {
            case.search(goal, threads, PLENTY).map(|it| it.results.first().map(Vec::len))
        };
        let smallest = population(Goal::Smallest, 0);
        assert_eq!(population(Goal::Smallest, 1), smallest);
        assert_eq!(
            population(Goal::Any, 1).map(|it| it.is_some()),
            smallest.clone().map(|it| it.is_some())
        );
        assert_eq!(population(Goal::Largest, 1), population(Goal::Largest, 0));
        [true, case.shift != Point::ORIGIN].map(|is_so| is_so && matches!(smallest, Ok(Some(_))))
    });
    assert!(found > 10 && ships > 2, "{found} {ships}");
}

#[test]
fn threads_and_a_full_memo_change_no_count() {
    // A template has none of a box's shortcuts.
    let boxed = life(6, 7, 2, Point::ORIGIN);
    let free = Case { region: Region::Template(Grid::filled(6, 7, None)), ..boxed.clone() };
    let count = free.search(Goal::Count, 1, PLENTY).unwrap().count;
    assert!(count > 100, "{count}");
    for (case, threads, memory) in [(&boxed, 1, PLENTY), (&boxed, 3, 1 << 18), (&free, 3, PLENTY)] {
        assert_eq!(case.search(Goal::Count, threads, memory).unwrap().count, count);
    }
}

#[test]
fn the_densest_still_lifes_have_their_published_populations() {
    for (side, population) in (2..).zip([4, 6, 8, 16, 18, 28, 36, 43]) {
        let found = life(side, side, 1, Point::ORIGIN).search(Goal::Largest, 3, PLENTY).unwrap();
        assert_eq!(found.results[0].len(), population, "{side}");
    }
}

//! The table of mistakes in taking a step. Those in counting the steps are in `explain`.

use grid::{Edges, Point};
use show::Work;
use text::Mistake;

use super::replay::{FaultyCave, Method, Order, RIGHT, Reset};
use crate::Cave;
use crate::engine::work_per_step;

struct KnownMistake {
    name: &'static str,
    cause: &'static str,
    remedy: &'static str,
    /// The ways in which people make this mistake, as far as they give different results.
    methods: &'static [Method],
}

const MISTAKES: &[KnownMistake] = &[
    KnownMistake {
        name: "no-diagonals",
        cause: "A flash raises only four neighbours, and not the diagonal ones.",
        remedy: "raise all eight, with dx and dy each from -1 to 1.",
        methods: &[lighting(|cell, to, _| (to.x == 0 || to.y == 0).then_some(cell + to))],
    },
    KnownMistake {
        name: "missing-neighbour",
        cause: "One of the eight neighbours is never raised.",
        remedy: "look for a missing or mistyped pair in your list of offsets.",
        methods: &[
            without::<0>(),
            without::<1>(),
            without::<2>(),
            without::<3>(),
            without::<4>(),
            without::<5>(),
            without::<6>(),
            without::<7>(),
        ],
    },
    KnownMistake {
        name: "short-range",
        cause: "The loops over the neighbours stop at 0, so none to the right or below is raised.",
        remedy: "include the offset 1, as range(-1, 2) or -1..=1 does.",
        methods: &[lighting(|cell, to, _| (to.x < 1 && to.y < 1).then_some(cell + to))],
    },
    KnownMistake {
        name: "no-spread",
        cause: "A flash never raises its neighbours.",
        remedy: "check that you add 1 to the grid's own cell, and not to a copy of its level.",
        methods: &[lighting(|_, _, _| None)],
    },
    KnownMistake {
        name: "one-gain",
        cause: "An octopus gains only 1, however many of its neighbours flash at once.",
        remedy: "add 1 for each neighbour that flashes; a set or a mask of neighbours merges them.",
        methods: &[
            spreading(Order::MergedWaves, Reset::AtEnd),
            Method { order: Order::OneSweepOfGains, counts_at_reset: true, ..RIGHT },
        ],
    },
    at_edges("wrap", &[Method { edges: Edges::Wrapped, ..RIGHT }]),
    at_edges("negative-index", &[Method { edges: Edges::NegativeWrapped, ..RIGHT }]),
    at_edges("row-leak", &[Method { edges: Edges::Leaking, ..RIGHT }]),
    KnownMistake {
        name: "tight-bounds",
        cause: "The test of the bounds is off by one, so cells at an edge are never raised.",
        remedy: "accept every index from 0 to the size minus 1, both included.",
        methods: &[
            lighting(|cell, to, _| Some(cell + to).filter(|at| at.x > 0 && at.y > 0)),
            lighting(|cell, to, size| {
                Some(cell + to).filter(|at| at.x < size.x - 1 && at.y < size.y - 1)
            }),
        ],
    },
    KnownMistake {
        name: "flash-at-9",
        cause: "An octopus flashes when it reaches 9.",
        remedy: "flash only above 9, with > and not >=.",
        methods: &[Method { flashes_at: |level| level >= 9, ..RIGHT }],
    },
    KnownMistake {
        name: "flash-at-11",
        cause: "An octopus flashes only above 10.",
        remedy: "flash above 9, which includes 10.",
        methods: &[Method { flashes_at: |level| level > 10, reset: Reset::OnlyFlashed, ..RIGHT }],
    },
    KnownMistake {
        name: "exactly-10",
        cause: "Only a level of exactly 10 flashes, so one that is raised past 10 is missed.",
        remedy: "flash at any level above 9, and keep a record of who has flashed.",
        methods: &[
            Method { flashes_at: |level| level == 10, order: Order::Sweeps, ..RIGHT },
            Method { flashes_at: |level| level == 10, order: Order::Waves, ..RIGHT },
        ],
    },
    KnownMistake {
        name: "loop-on-10",
        cause: "The flashes spread only while some level is exactly 10, though one may jump past it.",
        remedy: "go on while any octopus that has not flashed is above 9.",
        methods: &[
            spreading(Order::WavesWhileTen, Reset::OnlyFlashed),
            spreading(Order::SweepsWhileTen, Reset::OnlyFlashed),
            spreading(Order::WavesWhileTen, Reset::AtEnd),
            spreading(Order::SweepsWhileTen, Reset::AtEnd),
            Method { order: Order::WavesWhileTen, counts_at_reset: true, ..RIGHT },
            Method { order: Order::SweepsWhileTen, counts_at_reset: true, ..RIGHT },
        ],
    },
    KnownMistake {
        name: "no-flash",
        cause: "No octopus ever flashes, so the levels only rise.",
        remedy: "check that your code for a level above 9 is reached, and changes the grid itself.",
        methods: &[Method { flashes_at: |_| false, reset: Reset::Never, ..RIGHT }],
    },
    KnownMistake {
        name: "flash-twice",
        cause: "An octopus flashes twice in a step, because it is put in the queue twice.",
        remedy: "mark it when you put it in the queue, or skip it if it has flashed already.",
        methods: &[
            Method { repeats: true, ..RIGHT },
            Method { repeats: true, order: Order::Stack, ..RIGHT },
        ],
    },
    KnownMistake {
        name: "gain-after-flash",
        cause: "An octopus that has flashed gains energy again in the same step.",
        remedy: "set those that flashed to 0 only when all flashes of the step are over.",
        methods: &[
            spreading(Order::Queue, Reset::AtOnce),
            spreading(Order::Stack, Reset::AtOnce),
            spreading(Order::QueueOfAll, Reset::AtOnce),
            spreading(Order::StackOfAll, Reset::AtOnce),
            spreading(Order::Recursion, Reset::AtOnce),
            spreading(Order::RecursionWhileRaising, Reset::AtOnce),
            spreading(Order::Sweeps, Reset::AtOnce),
            spreading(Order::Waves, Reset::AtOnce),
            spreading(Order::Waves, Reset::AfterWave),
            spreading(Order::Queue, Reset::Remainder),
        ],
    },
    KnownMistake {
        name: "no-chain",
        cause: "The grid is searched for flashes only once in a step, so the chain is cut short.",
        remedy: "search again until no new octopus flashes.",
        methods: &[
            spreading(Order::OneSweep, Reset::AtEnd),
            spreading(Order::OneSweep, Reset::OnlyFlashed),
            spreading(Order::OneWave, Reset::AtEnd),
            spreading(Order::OneWave, Reset::OnlyFlashed),
            Method { order: Order::OneSweep, counts_at_reset: true, ..RIGHT },
            Method { order: Order::OneWave, counts_at_reset: true, ..RIGHT },
        ],
    },
    KnownMistake {
        name: "record-kept",
        cause: "The record of who has flashed is never cleared, so each flashes only once.",
        remedy: "start every step with an empty record.",
        methods: &[Method { forgets: false, ..RIGHT }],
    },
    KnownMistake {
        name: "no-reset",
        cause: "An octopus that has flashed is not set to 0.",
        remedy: "end each step by setting every level above 9 to 0.",
        methods: &[spreading(Order::Queue, Reset::Never)],
    },
    KnownMistake {
        name: "printed-early",
        cause: "The grid is printed before those that flashed are set to 0.",
        remedy: "print at the very end of the step; the steps themselves are right.",
        methods: &[spreading(Order::Queue, Reset::NextStep)],
    },
];

const fn at_edges(name: &'static str, methods: &'static [Method]) -> KnownMistake {
    let (cause, remedy) = text::wrong_edges(methods[0].edges, RIGHT.edges);
    KnownMistake { name, cause, remedy, methods }
}

const fn lighting(neighbour: fn(Point, Point, Point) -> Option<Point>) -> Method {
    Method { neighbour, ..RIGHT }
}

const fn without<const OFFSET: usize>() -> Method {
    lighting(|cell, to, _| (to != Point::AROUND[OFFSET]).then_some(cell + to))
}

const fn spreading(order: Order, reset: Reset) -> Method {
    Method { order, reset, ..RIGHT }
}

/// The mistakes that fit.
pub struct Fits {
    pub mistakes: Vec<Mistake>,
    /// Whether every replay was judged within its share of the work.
    pub is_complete: bool,
}

/// Finds the mistakes of which one method fits on all the caves, in about half the time that
/// `max_steps` right steps take. `judge` gets a cave's index and its replay. It says whether that
/// fits, or gives `None` if the replay ran out of work.
pub fn fitting(
    caves: &[&Cave],
    max_steps: u64,
    judge: &dyn Fn(usize, &mut FaultyCave) -> Option<bool>,
) -> Fits {
    let step = caves.first().map_or(0, |cave| work_per_step(cave.levels()));
    let mut budget = max_steps.saturating_mul(step) / 9;
    let mut methods_left: Work = MISTAKES.iter().map(|entry| entry.methods.len() as Work).sum();
    let mut fits = Fits { mistakes: Vec::new(), is_complete: true };
    for entry in MISTAKES {
        let mut is_fit = false;
        for &method in entry.methods {
            let mut share = budget / methods_left;
            budget -= share;
            let mut verdicts = caves.iter().enumerate().map(|(index, cave)| {
                let mut replay = FaultyCave::new(cave.levels(), method, share)?;
                let verdict = judge(index, &mut replay);
                share = replay.budget;
                verdict
            });
            let verdict = verdicts.find(|&verdict| verdict != Some(true)).unwrap_or(Some(true));
            (budget, methods_left) = (budget + share, methods_left - 1);
            fits.is_complete &= verdict.is_some();
            is_fit |= verdict == Some(true);
        }
        fits.mistakes.extend(is_fit.then(|| Mistake::new(entry.name, entry.cause, entry.remedy)));
    }
    fits
}

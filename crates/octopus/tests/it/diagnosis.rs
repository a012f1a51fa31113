//! Solutions with a bug each, written as people write them. Every bug must be named.

use std::collections::{HashSet, VecDeque};
use std::fmt::Write;

use octopus::{Cave, EXAMPLE, InputErrorKind, Mistake, Outcome, Point, Question};

/// Not square, so that a swap of width and height shows.
const W: i32 = 11;
const H: i32 = 9;

type Levels = Vec<i32>;
type Solution = fn(&mut Levels) -> u128;

fn at(x: i32, y: i32) -> Option<usize> {
    ((0..W).contains(&x) && (0..H).contains(&y)).then(|| (y * W + x) as usize)
}

/// The neighbours of a cell, as `find` gives them for its column and row and each offset.
fn around(cell: usize, find: fn(i32, i32, i32, i32) -> Option<usize>) -> Vec<usize> {
    let (x, y) = (cell as i32 % W, cell as i32 / W);
    let offsets = (-1..=1).flat_map(|dy| (-1..=1).map(move |dx| (dx, dy)));
    offsets.filter(|&to| to != (0, 0)).filter_map(|(dx, dy)| find(x, y, dx, dy)).collect()
}

fn eight(cell: usize) -> Vec<usize> {
    around(cell, |x, y, dx, dy| at(x + dx, y + dy))
}

fn add(levels: &mut Levels, cells: impl IntoIterator<Item = usize>) {
    for cell in cells {
        levels[cell] += 1;
    }
}

fn all() -> std::ops::Range<usize> {
    0..(W * H) as usize
}

fn reset(levels: &mut Levels, flashed: &HashSet<usize>) -> u128 {
    for &cell in flashed {
        levels[cell] = 0;
    }
    flashed.len() as u128
}

fn reset_high(levels: &mut Levels) -> u128 {
    reset(levels, &all().filter(|&cell| levels[cell] > 9).collect())
}

/// Scans until no new cell flashes, and leaves the resetting to the caller.
fn scan(
    levels: &mut Levels,
    test: fn(i32) -> bool,
    near: &dyn Fn(usize) -> Vec<usize>,
) -> HashSet<usize> {
    add(levels, all());
    let mut flashed = HashSet::new();
    loop {
        let before = flashed.len();
        for cell in all() {
            if test(levels[cell]) && flashed.insert(cell) {
                add(levels, near(cell));
            }
        }
        if flashed.len() == before {
            return flashed;
        }
    }
}

fn with_neighbours(levels: &mut Levels, find: fn(i32, i32, i32, i32) -> Option<usize>) -> u128 {
    scan(levels, |level| level > 9, &|cell| around(cell, find));
    reset_high(levels)
}

fn with_test(levels: &mut Levels, test: fn(i32) -> bool) -> u128 {
    let flashed = scan(levels, test, &eight);
    reset(levels, &flashed)
}

fn right(levels: &mut Levels) -> u128 {
    with_test(levels, |level| level > 9)
}

fn queued_twice(levels: &mut Levels) -> u128 {
    add(levels, all());
    let mut stack: Vec<_> = all().filter(|&cell| levels[cell] > 9).collect();
    let mut flashes = 0;
    while let Some(cell) = stack.pop() {
        (levels[cell], flashes) = (0, flashes + 1);
        for other in eight(cell) {
            if levels[other] != 0 {
                levels[other] += 1;
                stack.extend((levels[other] > 9).then_some(other));
            }
        }
    }
    flashes
}

fn bump(levels: &mut Levels, cell: usize) -> u128 {
    levels[cell] += 1;
    if levels[cell] <= 9 {
        return 0;
    }
    levels[cell] = 0;
    1 + eight(cell).into_iter().map(|other| bump(levels, other)).sum::<u128>()
}

fn reset_when_dequeued(levels: &mut Levels) -> u128 {
    add(levels, all());
    let mut queue: VecDeque<_> = all().filter(|&cell| levels[cell] == 10).collect();
    let mut flashes = 0;
    while let Some(cell) = queue.pop_front() {
        (levels[cell], flashes) = (0, flashes + 1);
        add(levels, eight(cell));
        queue.extend(eight(cell).into_iter().filter(|&other| levels[other] == 10));
    }
    flashes
}

fn reset_by_mask(levels: &mut Levels) -> u128 {
    add(levels, all());
    let mut flashes = 0;
    while levels.iter().any(|&level| level > 9) {
        let mask: HashSet<_> = all().filter(|&cell| levels[cell] > 9).collect();
        add(levels, mask.iter().flat_map(|&cell| eight(cell)));
        flashes += reset(levels, &mask);
    }
    flashes
}

fn one_pass(levels: &mut Levels) -> u128 {
    add(levels, all());
    let mut flashed = HashSet::new();
    for cell in all() {
        if levels[cell] > 9 {
            flashed.insert(cell);
            add(levels, eight(cell));
        }
    }
    reset(levels, &flashed)
}

fn while_some_is_10(levels: &mut Levels) -> u128 {
    add(levels, all());
    let mut flashes = 0;
    while levels.contains(&10) {
        let ready: HashSet<_> = all().filter(|&cell| levels[cell] > 9).collect();
        flashes += reset(levels, &ready);
        let raised: Vec<_> =
            ready.iter().flat_map(|&cell| eight(cell)).filter(|&it| levels[it] > 0).collect();
        add(levels, raised);
    }
    flashes
}

fn with_a_set_of_neighbours(levels: &mut Levels) -> u128 {
    add(levels, all());
    let mut flashed = HashSet::new();
    loop {
        let wave: Vec<_> = all().filter(|&cell| levels[cell] > 9 && flashed.insert(cell)).collect();
        if wave.is_empty() {
            return reset(levels, &flashed);
        }
        add(levels, wave.into_iter().flat_map(eight).collect::<HashSet<_>>());
    }
}

const BUGS: &[(&str, Solution)] = &[
    ("no-diagonals", |l| {
        with_neighbours(l, |x, y, dx, dy| at(x + dx, y + dy).filter(|_| dx * dy == 0))
    }),
    ("missing-neighbour", |l| {
        with_neighbours(l, |x, y, dx, dy| at(x + dx, y + dy).filter(|_| (dx, dy) != (-1, 1)))
    }),
    ("short-range", |l| {
        with_neighbours(l, |x, y, dx, dy| at(x + dx, y + dy).filter(|_| dx.max(dy) < 1))
    }),
    ("wrap", |l| with_neighbours(l, |x, y, dx, dy| at((x + dx + W) % W, (y + dy + H) % H))),
    ("negative-index", |l| {
        with_neighbours(l, |x, y, dx, dy| {
            let python = |index, length| if index < 0 { index + length } else { index };
            at(python(x + dx, W), python(y + dy, H))
        })
    }),
    ("row-leak", |l| {
        with_neighbours(l, |x, y, dx, dy| {
            usize::try_from((y + dy) * W + x + dx).ok().filter(|index| all().contains(index))
        })
    }),
    ("tight-bounds", |l| {
        with_neighbours(l, |x, y, dx, dy| at(x + dx, y + dy).filter(|_| x + dx > 0 && y + dy > 0))
    }),
    ("flash-at-9", |l| with_test(l, |level| level >= 9)),
    ("flash-at-11", |l| with_test(l, |level| level > 10)),
    ("exactly-10", |l| {
        let flashes = scan(l, |level| level == 10, &eight).len();
        reset_high(l);
        flashes as u128
    }),
    ("flash-twice", queued_twice),
    ("gain-after-flash", |l| all().map(|cell| bump(l, cell)).sum()),
    ("gain-after-flash", reset_when_dequeued),
    ("gain-after-flash", reset_by_mask),
    ("no-chain", one_pass),
    ("no-spread", |l| with_neighbours(l, |_, _, _, _| None)),
    ("one-gain", with_a_set_of_neighbours),
    ("loop-on-10", while_some_is_10),
    ("no-reset", |l| scan(l, |level| level > 9, &eight).len() as u128),
];

fn cave(seed: u64) -> Cave {
    let text: String = octopus::generate(W as u64, H as u64, seed).unwrap().collect();
    octopus::parse(&text).unwrap()
}

fn start(cave: &Cave) -> Levels {
    cave.levels().cells().iter().map(|&level| level.into()).collect()
}

fn printed(levels: &Levels) -> String {
    levels.chunks(W as usize).fold(String::new(), |text, row| format!("{text}{row:?}\n"))
}

/// What a solution prints, if `heading` gives it a heading for the steps that it shows.
fn trace(cave: &Cave, solution: Solution, heading: fn(u64) -> Option<String>) -> String {
    let (mut levels, mut text) = (start(cave), String::new());
    for step in 0..=30 {
        if let Some(heading) = heading(step) {
            writeln!(text, "{heading}\n{}", printed(&levels)).unwrap();
        }
        solution(&mut levels);
    }
    text
}

fn names(mistakes: &[Mistake]) -> Vec<&str> {
    mistakes.iter().map(|mistake| mistake.name).collect()
}

#[track_caller]
fn assert_named(cave: &Cave, question: Question, answer: u128, name: &str) {
    let found = octopus::explain(cave, question, answer, cave.step_limit()).unwrap();
    assert!(names(&found.mistakes).contains(&name) && found.is_complete, "{name}: {found:?}");
}

#[test]
fn each_bug_is_named_from_its_answers() {
    let mut synchronised = 0;
    for cave in (1..4).map(cave) {
        for (name, solution) in BUGS {
            let mut levels = start(&cave);
            let flashes = (0..100).map(|_| solution(&mut levels)).sum();
            assert_named(&cave, Question::Flashes(100), flashes, name);

            let mut levels = start(&cave);
            let step = (1..400).find(|_| solution(&mut levels) == all().len() as u128);
            if let Some(step) =
                step.filter(|&it| octopus::part2(&cave) != Outcome::Synchronised(it))
            {
                assert_named(&cave, Question::Synchronisation, step.into(), name);
                synchronised += 1;
            }
        }
    }
    assert!(synchronised > 10);
}

#[test]
fn each_bug_is_the_only_one_named_from_its_grids() {
    for cave in (1..4).map(cave) {
        for &(name, solution) in BUGS {
            let trace = trace(&cave, solution, |_| Some(String::new()));
            let wrong = octopus::check(&cave, &trace, cave.step_limit()).unwrap().mismatch.unwrap();
            assert_eq!((names(&wrong.mistakes), wrong.explained_to), (vec![name], 30));
        }
    }
}

/// Separate programs in Python give these answers.
#[test]
fn other_ways_to_make_a_mistake_are_named_on_the_example() {
    let example = octopus::parse(EXAMPLE).unwrap();
    for (answer, name) in
        [(1616, "no-chain"), (1723, "loop-on-10"), (3016, "gain-after-flash"), (1488, "one-gain")]
    {
        assert_named(&example, Question::Flashes(100), answer, name);
    }
}

#[test]
fn a_mistake_must_fit_every_grid() {
    let cave = cave(1);
    let mistakes = |solutions: [Solution; 2]| {
        let mut levels = start(&cave);
        let grids = (0..20).map(|step| {
            solutions[step / 10](&mut levels);
            printed(&levels) + "\n"
        });
        octopus::check(&cave, &grids.collect::<String>(), cave.step_limit())
            .unwrap()
            .mismatch
            .unwrap()
            .mistakes
    };
    assert_eq!(names(&mistakes([one_pass, one_pass])), ["no-chain"]);
    assert_eq!(mistakes([one_pass, right]), []);
    let only_rise: Solution = |levels| {
        add(levels, all());
        0
    };
    assert_eq!(names(&mistakes([only_rise; 2])), ["no-flash"]);

    let (cave, skips_a_step) = (octopus::parse("12\n34").unwrap(), "step 3\n56\n78\n\nstep 4\n");
    for (next, expected) in [("67\n89", &["step-count"][..]), ("67\n88", &[])] {
        let check = octopus::check(&cave, &format!("{skips_a_step}{next}"), cave.step_limit());
        assert_eq!(names(&check.unwrap().mismatch.unwrap().mistakes), expected);
    }
}

#[test]
fn mistakes_in_counting_are_named() {
    let (example, other) = (octopus::parse(EXAMPLE).unwrap(), cave(1));
    let flashes: Vec<u128> = example.steps().take(101).map(|step| step.flashes.into()).collect();
    for steps in [10, 99, 101] {
        assert_named(&example, Question::Flashes(100), flashes[..steps].iter().sum(), "step-count");
    }
    assert_named(&example, Question::Flashes(100), flashes[99], "last-step-only");
    assert_named(&example, Question::Flashes(100), 195, "other-part");
    assert_named(&other, Question::Flashes(100), 1656, "example-input");
    assert_named(&other, Question::Flashes(100), (W * H) as u128, "record-kept");
    for (answer, name) in [
        (194, "counted-from-0"),
        (196, "counted-past"),
        (95, "grid-reused"),
        (94, "grid-reused-from-0"),
    ] {
        assert_named(&example, Question::Synchronisation, answer, name);
    }
    // This flashes in steps 3, 13, 23 and so on.
    let early = octopus::parse("77").unwrap();
    assert_named(&early, Question::Synchronisation, 103, "searched-late");
}

#[test]
fn a_trace_may_number_its_steps_in_any_usual_way() {
    let cave = cave(1);
    let check = |heading, expected: &[u64]| {
        let found = octopus::check(&cave, &trace(&cave, right, heading), 1000).unwrap();
        assert_eq!((&found.steps[..], found.mismatch), (expected, None));
    };
    check(|step| (step < 3).then(String::new), &[0, 1, 2]);
    check(|step| (1..3).contains(&step).then(|| "35".into()), &[1, 2]);
    check(|step| (step % 10 == 1).then(|| format!("step {}", step - 1)), &[1, 11, 21]);
    check(|step| (step < 2).then(|| format!("Before step {}", step + 1)), &[0, 1]);
    check(|step| (step == 30).then(|| "After 30 steps".into()), &[30]);
    let puzzle = |step| match step {
        0 => Some("Before any steps:".into()),
        1 | 2 | 10 | 20 => Some(format!("After step {step}:")),
        _ => None,
    };
    check(puzzle, &[0, 1, 2, 10, 20]);
}

#[test]
fn mistakes_in_printing_are_named() {
    let cave = octopus::parse("129\n456\n780").unwrap();
    for (trace, step, cell, name) in [
        ("2 4 10\n5 7 8\n8 9 1\n\n4 7 3\n9 11 11\n11 13 5", 1, (2, 0), "printed-early"),
        ("258\n479\n081", 1, (1, 0), "transposed"),
        ("step 2\n240\n578\n891", 2, (0, 0), "step-count"),
        ("129\n456\n789", 0, (2, 2), "other-input"),
    ] {
        let wrong = octopus::check(&cave, trace, cave.step_limit()).unwrap().mismatch.unwrap();
        assert_eq!((wrong.step, wrong.cell), (step, Point::new(cell.0, cell.1)), "{name}");
        assert_eq!(names(&wrong.mistakes), [name]);
    }
}

#[test]
fn vast_steps_are_leapt() {
    let (cave, far) = (octopus::parse(EXAMPLE).unwrap(), 10u64.pow(18));
    // All are 0 after step 195, and after every tenth step from there.
    assert_eq!(octopus::levels_after(&cave, far).unwrap().cells(), [5; 100]);
    let trace = format!("step {far}\n{}", "5555555555\n".repeat(10));
    assert_eq!(octopus::check(&cave, &trace, 1000).unwrap().mismatch, None);
    assert_eq!(octopus::check(&cave, &trace, 100).unwrap_err().kind(), InputErrorKind::Limit);
    // At 9, a lone octopus flashes in every ninth step.
    let lone = octopus::parse("0").unwrap();
    assert_named(&lone, Question::Flashes(far), (far / 9).into(), "flash-at-9");
}

#[test]
fn a_search_ends_and_says_whether_it_was_cut_short() {
    let cave = octopus::parse(EXAMPLE).unwrap();
    let explain = |answer, steps| octopus::explain(&cave, Question::Synchronisation, answer, steps);
    let found = explain(u128::MAX, 100_000).unwrap();
    assert!(found.mistakes.is_empty() && !found.is_complete);
    assert!(explain(195, 200).unwrap().mistakes.is_empty());
    assert_eq!(explain(195, 194).unwrap_err().kind(), InputErrorKind::Limit);
}

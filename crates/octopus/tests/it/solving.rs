//! The solver against a walk that remembers every grid.

use std::collections::HashMap;

use octopus::{Cave, Cycle, Outcome, Solver};
use proptest::prelude::*;

/// Part 1 and part 2.
fn model(cave: &Cave, steps: u64) -> (u128, Outcome) {
    let mut seen = HashMap::from([(cave.levels().clone(), 0)]);
    let (mut totals, mut synchronised) = (vec![0], None);
    for step in cave.steps() {
        totals.push(totals[totals.len() - 1] + u128::from(step.flashes));
        synchronised = synchronised.or(step.is_synchronised().then_some(step.number));
        if let Some(start) = seen.insert(step.levels, step.number) {
            let period = step.number - start;
            let laps = steps.saturating_sub(start) / period;
            let per_lap = totals[step.number as usize] - totals[start as usize];
            let flashes = totals[(steps - laps * period) as usize] + u128::from(laps) * per_lap;
            let never = Outcome::Never(Cycle { start, period });
            return (flashes, synchronised.map_or(never, Outcome::Synchronised));
        }
    }
    unreachable!("the steps have no end")
}

proptest! {
    #![proptest_config(crate::seeded(200))]

    #[test]
    fn any_budget_gives_the_models_answer(
        (width, height) in prop_oneof![(1..11u64, 1..11u64), (17..22u64, 1..4u64)],
        seed: u64,
        steps in prop_oneof![0..600u64, any::<u64>()],
        budget in prop_oneof![0..100_000u64, Just(0), Just(u64::MAX)],
    ) {
        let cave = octopus::parse(&octopus::generate(width, height, seed)?.collect::<String>())?;
        let (flashes, outcome) = model(&cave, steps);
        let mut solver = Solver::new(&cave).part1(steps).part2();
        let answer = std::iter::repeat_with(|| solver.run(budget)).flatten().next().unwrap();
        prop_assert_eq!((answer.flashes, answer.outcome), (Some(flashes), outcome));
        prop_assert_eq!(octopus::part1(&cave, steps), Some(flashes));
        prop_assert_eq!(octopus::part2(&cave), outcome);
    }
}

#[test]
fn the_search_is_as_long_as_the_page_of_limits_says() {
    let square = |side| format!("{}\n", "0".repeat(side)).repeat(side);
    let limit = |side| octopus::parse(&square(side)).unwrap().step_limit();
    assert_eq!(limit(16), 281_250_000);
    assert!(limit(17) < limit(16));
    assert!((36_500..37_500).contains(&limit(1000)), "{}", limit(1000));
}

#[test]
fn a_budget_pauses_the_work() {
    let mut solver = Solver::new(&octopus::parse(octopus::EXAMPLE).unwrap()).part2().max_steps(500);
    assert_eq!((solver.run(0), solver.run(0)), (None, None));
    assert_eq!(solver.progress(), (2, 500));
}

#[test]
fn a_flash_is_one_wave_after_those_that_set_it_off() {
    let step = octopus::parse("9880\n8700").unwrap().steps().next().unwrap();
    let waves = [Some(0), Some(1), Some(2), None, Some(1), Some(2), None, None];
    assert_eq!((step.waves.cells(), step.flashes), (&waves[..], 5));
    assert_eq!(step.levels.cells(), [0, 0, 0, 2, 0, 0, 4, 2]);
}
